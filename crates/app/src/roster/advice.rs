//! Gives advice, and follows its buttons.

use itertools::Itertools;
use ringside_arena::fighter::GameId;
use ringside_engine::ReportId;
use ringside_engine::odds::{Effort, USUAL_TIME};
use ringside_message::{Button, Markup, Menu, Post, Route, RouteMenu};
use ringside_roster::advice::{Advice, AdviceRequest, MeasuredChange, Step};
use ringside_roster::roster::{Roster, SavedMember, SavedTeam};
use ringside_roster::route::{AdviceAction, RosterRoute};
use ringside_roster::view;
use serde::{Deserialize, Serialize};

use crate::queue::Lane;
use crate::{Answer, Audience, Denial, Error, Request};

/// More assumed skills than this go in a menu.
const MAX_LACK_BUTTONS: usize = 4;

/// What is kept for the buttons under some advice.
#[derive(Clone, Serialize, Deserialize)]
struct KeptAdvice {
    request: AdviceRequest,
    fights: u32,
    /// The saved team that it is for, as it was then.
    team: Option<(String, Vec<SavedMember>)>,
    suggestions: Vec<Suggestion>,
    /// Each fighter and skill that a suggestion assumes, with the skill's name.
    assumed: Vec<(String, GameId, String)>,
    lacked: Vec<(String, GameId)>,
    share: Button,
}

#[derive(Clone, Serialize, Deserialize)]
struct Suggestion {
    label: String,
    members: Vec<SavedMember>,
}

impl KeptAdvice {
    fn new(request: AdviceRequest, fights: u32, roster: &Roster, advice: &Advice, share: Button) -> Self {
        let (brief, name) = (&advice.brief, |member: usize| advice.brief.team.members[member].fighter.name.clone());
        let suggestion = |(label, finding): (String, &MeasuredChange)| Suggestion {
            label,
            members: roster.members_of(&finding.team),
        };
        // The shortest plans come first, since a menu may have no room for all.
        let steps =
            advice.suggestions().sorted_by_key(|finding| finding.steps.len()).flat_map(|finding| &finding.steps);
        let assumed = steps
            .filter_map(Step::assumed)
            .unique()
            .map(|(member, id)| (name(member), id, view::advice::skill_name(brief.content, id).to_owned()));
        let singles = (1..).map(|number| format!("#{number}")).zip(advice.suggestions());
        let lacked = brief
            .space
            .swaps()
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
            assumed: assumed.collect(),
            lacked: lacked.collect(),
            share,
        }
    }

    /// Only what was measured can be applied, so after one suggestion the rest give way to asking again.
    fn controls(&self, id: ReportId, applied: Option<usize>) -> Post {
        let button = |action, label: String| RosterRoute::Advice(id, action).button(label);
        let suggestions = || self.suggestions.iter().enumerate();
        let lacks = self
            .assumed
            .iter()
            .enumerate()
            .map(|(at, (name, _, skill))| (AdviceAction::Lack(at), format!("{name}: don't have {skill}")));
        let has_menu = applied.is_none() && self.assumed.len() > MAX_LACK_BUTTONS;
        let options = lacks.clone().map(|(action, label)| [RosterRoute::Advice(id, action).id(), label, String::new()]);
        let menus = Vec::from_iter(
            has_menu.then(|| Menu::new(RouteMenu { menu: 0 }, "Don't have one? Advise without it", options)),
        );
        let buttons = if let Some((at, suggestion)) = suggestions().find(|&(at, _)| Some(at) == applied) {
            let undo = button(AdviceAction::Undo(at), format!("Applied {}. Undo", suggestion.label));
            vec![vec![undo, button(AdviceAction::Again, "Advise again".into()).highlighted(true)]]
        } else {
            // A suggestion is applied to a saved team, so a side that was only typed has no such buttons.
            let applicable = if self.team.is_some() { &self.suggestions[..] } else { &[] };
            let applies = applicable.iter().enumerate();

            vec![
                applies
                    .map(|(at, suggestion)| {
                        button(AdviceAction::Apply(at), format!("Apply {}", suggestion.label)).highlighted(true)
                    })
                    .collect(),
                lacks.filter(|_| !has_menu).map(|(action, label)| button(action, label)).collect(),
                Vec::from_iter(
                    (!self.lacked.is_empty()).then(|| button(AdviceAction::Readmit, "Try the left-out skills".into())),
                ),
            ]
        };
        Post { buttons, menus, ..Post::default() }.and(self.share.clone())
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
        request.run_job(Lane::Study, Audience::Caller, Effort::new(fights, Some(USUAL_TIME)), move |effort, drafts| {
            let advice = brief.advise(effort, &|brief, best| {
                drafts.show(view::advice::draft(brief, &best, effort.progress().unwrap_or(0.0)))
            })?;
            let text = view::odds::corrected(Markup::Markdown, &corrections);
            Ok((Post { text, ..view::advice::post(&advice, theme) }, advice))
        });
    let (post, advice) = job.await?;
    let kept = KeptAdvice::new(asked, fights, &roster, &advice, request.share_button(&post).await?);
    let Post { buttons, menus, .. } = kept.controls(request.keep(kept.clone()).await?, None);
    Ok(Answer::private(Post { buttons, menus, ..post }))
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
        AdviceAction::Lack(at) => {
            let (name, skill, _) = kept.assumed.get(at).ok_or(Denial::OldAdvice)?;
            (vec![(name.clone(), *skill)], true)
        }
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
