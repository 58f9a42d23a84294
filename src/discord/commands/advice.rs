//! Gives advice, and follows its buttons.

use itertools::Itertools;
use ringside_arena::fighter::GameId;
use ringside_engine::odds::{Effort, USUAL_TIME};
use serde::{Deserialize, Serialize};

use crate::advice::{Advice, Field, Finding, Request, Step};
use crate::discord::Fault;
use crate::discord::call::{Audience, Call};
use crate::discord::queue::Lane;
use crate::roster::{Roster, SavedMember, SavedTeam};
use crate::store::ReportId;
use crate::view::route::{AdviceAction, Route};
use crate::view::{self, Button, Markup, Post};

/// What is kept for the buttons under some advice.
#[derive(Clone, Serialize, Deserialize)]
struct Consultation {
    request: Request,
    fights: u32,
    /// The saved team that it is for, as it was then.
    team: Option<(String, Vec<SavedMember>)>,
    suggestions: Vec<Suggestion>,
    lacked: Vec<(String, GameId)>,
    share: Button,
}

#[derive(Clone, Serialize, Deserialize)]
struct Suggestion {
    label: String,
    members: Vec<SavedMember>,
    /// The fighter, and the skill that it is assumed to have, with its name.
    assumed: Option<(String, GameId, String)>,
}

impl Consultation {
    fn new(request: Request, fights: u32, roster: &Roster, advice: &Advice, share: Button) -> Self {
        let (brief, name) = (&advice.brief, |member: usize| advice.brief.team.members[member].fighter.name.clone());
        let suggestion = |(label, finding): (String, &Finding)| Suggestion {
            label,
            members: roster.members_of(&finding.team),
            assumed: match finding.steps[..] {
                [Step::Swap { member, skill, is_assumed: true, .. }] => {
                    Some((name(member), skill.id, view::advice::skill_name(brief.content, skill.id).to_owned()))
                }
                _ => None,
            },
        };
        let singles = (1..).map(|number| format!("#{number}")).zip(advice.suggestions());
        let choices = if let Field::Loadout(choices) = &brief.field { &choices[..] } else { &[] };
        let lacked = choices
            .iter()
            .enumerate()
            .flat_map(|(member, choice)| choice.lacked.iter().map(move |&id| (name(member), id)));
        Self {
            request,
            fights,
            team: roster.saved(&brief.team).map(|saved| (saved.name.clone(), saved.members.clone())),
            suggestions: singles
                .chain(advice.together.iter().map(|all| ("together".into(), all)))
                .map(suggestion)
                .collect(),
            lacked: lacked.collect(),
            share,
        }
    }

    /// Only what was measured can be applied, so after one suggestion the rest give way to asking again.
    fn controls(&self, id: ReportId, applied: Option<usize>) -> Post {
        let button = |action, label: String| Route::Advice(id, action).button(label);
        let suggestions = || self.suggestions.iter().enumerate();
        let buttons = if let Some((at, suggestion)) = suggestions().find(|&(at, _)| Some(at) == applied) {
            let undo = button(AdviceAction::Undo(at), format!("Applied {}. Undo", suggestion.label));
            vec![vec![undo, button(AdviceAction::Again, "Advise again".into()).lit(true)]]
        } else {
            let applies = suggestions().filter(|_| self.team.is_some());
            let lacks = suggestions().filter_map(|(at, suggestion)| Some((at, suggestion.assumed.as_ref()?)));
            let lacks = lacks.unique_by(|&(_, assumed)| assumed);
            vec![
                applies
                    .map(|(at, suggestion)| {
                        button(AdviceAction::Apply(at), format!("Apply {}", suggestion.label)).lit(true)
                    })
                    .collect(),
                lacks
                    .map(|(at, (name, _, skill))| button(AdviceAction::Lack(at), format!("{name}: don't have {skill}")))
                    .collect(),
                Vec::from_iter(
                    (!self.lacked.is_empty()).then(|| button(AdviceAction::Readmit, "Try the left-out skills".into())),
                ),
            ]
        };
        Post { buttons, ..Post::default() }.and(self.share.clone())
    }
}

pub async fn give(call: &Call<'_>, request: Request, fights: u32) -> Result<(), Fault> {
    let (roster, asked, theme) = (call.roster().await?, request.clone(), call.theme().await?);
    let (roster, brief, corrections) = call
        .bot
        .work(move |bot| {
            let mut corrections = Vec::new();
            asked.brief(bot.glossary.content, &roster, &mut corrections).map(|brief| (roster, brief, corrections))
        })
        .await??;
    let (advice, post) = call
        .run_job(Lane::Study, Audience::Caller, Effort::new(fights, Some(USUAL_TIME)), move |effort, _| {
            let advice = brief.advise(effort)?;
            let post = Post {
                text: view::odds::corrected(Markup::Discord, &corrections),
                ..view::advice::post(&advice, theme)
            };
            Ok((advice, post))
        })
        .await?;
    let consultation = Consultation::new(request, fights, &roster, &advice, call.share_button(&post).await?);
    let buttons = consultation.controls(call.keep(consultation.clone()).await?, None).buttons;
    call.reply(Audience::Caller, &Post { buttons, ..post }).await
}

pub async fn tap(call: &Call<'_>, id: ReportId, action: AdviceAction) -> Result<(), Fault> {
    let consultation: Consultation = call.kept(id).await?;
    let stale = || Fault::refused("the team has changed since that advice, so ask for it again");
    let suggestion = |at: usize| consultation.suggestions.get(at).cloned().ok_or_else(stale);
    let (skills, is_lacked) = match action {
        AdviceAction::Apply(at) | AdviceAction::Undo(at) => {
            let ((name, before), after) = (consultation.team.clone().ok_or_else(stale)?, suggestion(at)?.members);
            let (caller, applied) = (call.caller, (action == AdviceAction::Apply(at)).then_some(at));
            let (from, members) = if applied.is_some() { (before, after) } else { (after, before) };
            call.admitted(move |guild| {
                let roster = guild.roster()?;
                let team = roster.teams.iter().find(|team| team.name == name && team.members == from);
                let team = team.filter(|_| members.iter().all(|member| roster.sheet(&member.name).is_some()));
                Ok(guild.save_team(&SavedTeam { members, ..team.ok_or_else(stale)?.clone() }, caller)?)
            })
            .await?;
            return call.update_controls(&consultation.controls(id, applied)).await;
        }
        AdviceAction::Lack(at) => (Vec::from_iter(suggestion(at)?.assumed.map(|(name, skill, _)| (name, skill))), true),
        AdviceAction::Readmit => (consultation.lacked, false),
        AdviceAction::Again => (Vec::new(), false),
    };
    call.stored(move |guild| {
        Ok(skills.iter().try_for_each(|(name, skill)| guild.set_lack(name, *skill, is_lacked))?)
    })
    .await?;
    give(call, consultation.request, consultation.fights).await
}
