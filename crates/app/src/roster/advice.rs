//! Gives advice, and follows its buttons.

use std::mem::discriminant;

use itertools::Itertools;
use ringside_arena::fighter::GameId;
use ringside_arena::setup::Setup;
use ringside_engine::ReportId;
use ringside_engine::odds::{Effort, USUAL_TIME};
use ringside_message::{Button, Markup, Menu, Post, Route, RouteMenu};
use ringside_roster::advice::{Advice, AdviceRequest, MeasuredChange, Step, Topic};
use ringside_roster::roster::{Roster, SavedMember, SavedTeam};
use ringside_roster::route::{AdviceAction, RosterRoute};
use ringside_roster::view;
use serde::{Deserialize, Serialize};

use super::versions;
use crate::queue::Lane;
use crate::route::AppRoute;
use crate::{Answer, Audience, Denial, Error, Request, matches};

/// More assumed skills than this go in a menu.
const MAX_LACK_BUTTONS: usize = 4;

/// The other questions that can be asked of the same match.
const TOPICS: [(Topic, &str); 5] = [
    (Topic::Build { assume: false }, "The best whole build"),
    (Topic::Loadout { assume: false }, "Single swaps of skills"),
    (Topic::Formation, "Where to stand"),
    (Topic::Lineup { shortlist: None }, "Who should play"),
    (Topic::Stats { fighter: None }, "Which stats to raise"),
];

/// Where the fighters of some advice come from.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub(super) enum Source {
    #[default]
    Guild,
    Samples,
}

impl Source {
    pub async fn roster(self, request: Request<'_>) -> Result<Roster, Error> {
        if self == Self::Guild { request.roster().await } else { request.sample_roster() }
    }
}

/// What is kept for the buttons under some advice.
#[derive(Clone, Serialize, Deserialize)]
struct KeptAdvice {
    request: AdviceRequest,
    #[serde(default)]
    source: Source,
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
            source: Source::Guild,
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
            .filter(|_| self.source == Source::Guild)
            .enumerate()
            .map(|(at, (name, _, skill))| (AdviceAction::Lack(at), format!("{name}: don't have {skill}")));
        let has_menu = applied.is_none() && lacks.clone().count() > MAX_LACK_BUTTONS;
        let options = lacks.clone().map(|(action, label)| [RosterRoute::Advice(id, action).id(), label, String::new()]);
        let mut menus = Vec::from_iter(
            has_menu.then(|| Menu::new(RouteMenu { menu: 0 }, "Don't have one? Advise without it", options)),
        );
        let is_other =
            |(_, (topic, _)): &(usize, (Topic, &str))| discriminant(topic) != discriminant(&self.request.topic);
        let topics = TOPICS.into_iter().enumerate().filter(is_other);
        let topics = topics.map(|(at, (_, label))| {
            [RosterRoute::Advice(id, AdviceAction::Topic(at)).id(), label.into(), String::new()]
        });
        menus.push(Menu::new(RouteMenu { menu: 1 }, "Other advice", topics));
        let buttons = if let Some((at, suggestion)) = suggestions().find(|&(at, _)| Some(at) == applied) {
            let undo = button(AdviceAction::Undo(at), format!("Applied {}. Undo", suggestion.label));
            vec![vec![undo, button(AdviceAction::Again, "Advise again".into()).highlighted(true)]]
        } else {
            let applicable = if self.source == Source::Guild { &self.suggestions[..] } else { &[] };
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
    give_from(request, Source::Guild, asked, fights).await
}

/// Gives the advice whose request was kept for a button.
pub(super) async fn give_kept(request: Request<'_>, id: ReportId) -> Result<Answer, Error> {
    let asked: AdviceRequest = request.kept(id).await?;
    let fights = asked.topic.usual_fights();
    give(request, asked, fights).await
}

pub(super) async fn give_from(
    request: Request<'_>,
    source: Source,
    asked: AdviceRequest,
    fights: u32,
) -> Result<Answer, Error> {
    let content = request.glossary()?.content;
    let roster = source.roster(request).await?;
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
    let kept =
        KeptAdvice { source, ..KeptAdvice::new(asked, fights, &roster, &advice, request.share_button(&post).await?) };
    let Post { buttons, menus, .. } = kept.controls(request.keep(kept.clone()).await?, None);
    Ok(Answer::private(Post { buttons, menus, ..post }))
}

pub(super) async fn tap(request: Request<'_>, id: ReportId, action: AdviceAction) -> Result<Answer, Error> {
    let kept: KeptAdvice = request.kept(id).await?;
    let suggestion = |at: usize| kept.suggestions.get(at).cloned().ok_or(Denial::OldAdvice);
    let (skills, is_lacked) = match action {
        AdviceAction::Apply(at) if kept.team.is_none() => {
            return save_as_team(request, kept.request.clone(), suggestion(at)?.members).await;
        }
        AdviceAction::Topic(at) => {
            let (topic, _) = TOPICS.into_iter().nth(at).ok_or(Denial::UnknownRoute)?;
            let fights = topic.usual_fights().min(kept.fights.saturating_mul(2));
            return give_from(request, kept.source, AdviceRequest { topic, ..kept.request }, fights).await;
        }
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
    give_from(request, kept.source, kept.request, kept.fights).await
}

/// A side that was only typed becomes a saved team, with the advice's first opponent as its last.
async fn save_as_team(request: Request<'_>, asked: AdviceRequest, members: Vec<SavedMember>) -> Result<Answer, Error> {
    let saved = request.transact(move |access| {
        let roster = access.members_roster()?;
        if members.iter().any(|member| roster.sheet(&member.name).is_none()) {
            return Err(Denial::OldAdvice.into());
        }
        let id = access.save_team(&roster, &roster.unnamed_team(members))?;
        let roster = access.roster()?;
        let opponent =
            asked.against.first().and_then(|text| roster.sides(text, &mut Vec::new()).ok()?.into_iter().next());
        if let Some(opponent) = opponent {
            let teams = [roster.field(&access.own_team(&roster, id)?), opponent];
            matches::remember(
                access,
                &roster.last_matches(&Setup { teams, switches: asked.switches.into() }, asked.seed)[..1],
            )?;
        }
        Ok((roster, id, access.receipt()?))
    });
    let (roster, id, receipt) = saved.await?;
    let post = Post { text: "Applied, and saved as a team.".into(), ..versions::team(request, roster, id).await? };
    Ok(Answer::private(receipt.and(AppRoute::Rename(id).button("Rename")).on(post)))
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
