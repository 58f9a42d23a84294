//! Gives advice, and follows its buttons.

use itertools::Itertools;
use ringside_arena::fighter::GameId;
use ringside_engine::ReportId;
use ringside_engine::odds::{Effort, USUAL_TIME};
use ringside_message::{Button, Markup, Post, Route};
use ringside_roster::advice::{Advice, AdviceRequest, MeasuredChange, SearchSpace, Step};
use ringside_roster::roster::{Roster, SavedMember, SavedTeam};
use ringside_roster::route::{AdviceAction, RosterRoute};
use ringside_roster::view;
use serde::{Deserialize, Serialize};

use crate::queue::Lane;
use crate::{Answer, Audience, Denial, Error, Request};

/// What is kept for the buttons under some advice.
#[derive(Clone, Serialize, Deserialize)]
struct KeptAdvice {
    request: AdviceRequest,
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

impl KeptAdvice {
    fn new(request: AdviceRequest, fights: u32, roster: &Roster, advice: &Advice, share: Button) -> Self {
        let (brief, name) = (&advice.brief, |member: usize| advice.brief.team.members[member].fighter.name.clone());
        let suggestion = |(label, finding): (String, &MeasuredChange)| Suggestion {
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
        let choices = if let SearchSpace::Loadout(choices) = &brief.space { &choices[..] } else { &[] };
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
        let button = |action, label: String| RosterRoute::Advice(id, action).button(label);
        let suggestions = || self.suggestions.iter().enumerate();
        let buttons = if let Some((at, suggestion)) = suggestions().find(|&(at, _)| Some(at) == applied) {
            let undo = button(AdviceAction::Undo(at), format!("Applied {}. Undo", suggestion.label));
            vec![vec![undo, button(AdviceAction::Again, "Advise again".into()).highlighted(true)]]
        } else {
            // A suggestion is applied to a saved team, so a side that was only typed has no such buttons.
            let applicable = if self.team.is_some() { &self.suggestions[..] } else { &[] };
            let applies = applicable.iter().enumerate();
            let lacks = suggestions().filter_map(|(at, suggestion)| Some((at, suggestion.assumed.as_ref()?)));
            let lacks = lacks.unique_by(|&(_, assumed)| assumed);
            vec![
                applies
                    .map(|(at, suggestion)| {
                        button(AdviceAction::Apply(at), format!("Apply {}", suggestion.label)).highlighted(true)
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

pub async fn give(request: Request<'_>, asked: AdviceRequest, fights: u32) -> Result<Answer, Error> {
    let content = request.glossary()?.content;
    let roster = request.roster().await?;
    let theme = request.theme().await?;
    let read = request.app.work(move || {
        let mut corrections = Vec::new();
        asked.brief(content, &roster, &mut corrections).map(|brief| (asked, roster, brief, corrections))
    });
    let (asked, roster, brief, corrections) = read.await??;
    let job =
        request.run_job(Lane::Study, Audience::Caller, Effort::new(fights, Some(USUAL_TIME)), move |effort, _| {
            let advice = brief.advise(effort)?;
            let text = view::odds::corrected(Markup::Markdown, &corrections);
            Ok((Post { text, ..view::advice::post(&advice, theme) }, advice))
        });
    let (post, advice) = job.await?;
    let kept = KeptAdvice::new(asked, fights, &roster, &advice, request.share_button(&post).await?);
    let buttons = kept.controls(request.keep(kept.clone()).await?, None).buttons;
    Ok(Answer::private(Post { buttons, ..post }))
}

pub(super) async fn tap(request: Request<'_>, id: ReportId, action: AdviceAction) -> Result<Answer, Error> {
    let kept: KeptAdvice = request.kept(id).await?;
    let suggestion = |at: usize| kept.suggestions.get(at).cloned().ok_or(Denial::OldAdvice);
    let (skills, is_lacked) = match action {
        AdviceAction::Apply(at) | AdviceAction::Undo(at) => {
            let (name, before) = kept.team.clone().ok_or(Denial::OldAdvice)?;
            let after = suggestion(at)?.members;
            let applied = (action == AdviceAction::Apply(at)).then_some(at);
            let (from, to) = if applied.is_some() { (before, after) } else { (after, before) };
            replace_members(request, name, from, to).await?;
            return Ok(Answer::UpdateControls(kept.controls(id, applied)));
        }
        AdviceAction::Lack(at) => (Vec::from_iter(suggestion(at)?.assumed.map(|(name, skill, _)| (name, skill))), true),
        AdviceAction::Readmit => (kept.lacked, false),
        AdviceAction::Again => (Vec::new(), false),
    };
    let noted = request.transact(move |access| {
        let roster = access.roster()?;
        for (fighter, skill) in skills.iter().filter_map(|(name, skill)| Some((roster.sheet(name)?.id?, skill))) {
            access.guild.set_lack(fighter, skill.0, is_lacked)?;
        }
        Ok(())
    });
    noted.await?;
    give(request, kept.request, kept.fights).await
}

/// It is refused unless the team is still as `from` has it.
async fn replace_members(
    request: Request<'_>,
    name: String,
    from: Vec<SavedMember>,
    to: Vec<SavedMember>,
) -> Result<(), Error> {
    request
        .transact(move |access| {
            let roster = access.members_roster()?;
            let team =
                roster.teams.iter().find(|team| team.name == name && team.members == from).ok_or(Denial::OldAdvice)?;
            if to.iter().any(|member| roster.sheet(&member.name).is_none()) {
                return Err(Denial::OldAdvice.into());
            }
            access.save_team(&roster, &SavedTeam { members: to, ..team.clone() }).map(drop)
        })
        .await
}
