//! The buttons under the arena's odds. They use the sheets as they were then.

use itertools::Itertools;
use ringside_arena::fighter::Fighter;
use ringside_engine::odds::USUAL_TIME;
use ringside_engine::{BattleSeed, FightNumber, PredictionId, Side};
use ringside_message::{Markup, Page, Post, Route};
use ringside_referee::plugin::Game;
use ringside_referee::{Pace, PostExtra, Refusal};
use ringside_roster::advice::AdviceRequest;
use ringside_roster::forecast::OddsQuestion;
use ringside_roster::roster::Sketch;
use ringside_roster::route::RosterRoute;
use ringside_roster::{Arena, in_world, view};
use ringside_store::StoredPrediction;

use super::advice::{self, Source};
use crate::access::Access;
use crate::items::append;
use crate::matches::PreparedMatch;
use crate::queue::Lane;
use crate::{Answer, Audience, Denial, Error, Request, battles};

impl Access<'_> {
    /// Some odds that the member was shown, or could have been.
    pub(super) fn prediction(&self, id: PredictionId) -> Result<StoredPrediction, Error> {
        let stored = self.guild.prediction(id)?.ok_or(Denial::OldOdds)?;
        if stored.asker.private_to.is_some() && stored.asker.user != self.caller().id {
            return Err(Denial::NotYourOdds.into());
        }
        Ok(stored)
    }
}

/// What some odds answered, and whether under today's rules. Their buttons tell of skills, so they are for those who may
/// read all of the sheets.
async fn question(request: Request<'_>, id: PredictionId) -> Result<(OddsQuestion, bool), Error> {
    let edition = Arena::edition(request.glossary()?);
    request
        .transact(move |access| {
            let prediction = access.prediction(id)?.prediction;
            let question: OddsQuestion = access.guild.question(id)?.ok_or(Denial::OldOdds)?;
            access.check_sheets(&question.setup)?;
            Ok((question, prediction.edition == edition))
        })
        .await
}

/// The match of a typical win under some odds, and its seed.
async fn typical_win(
    request: Request<'_>,
    id: PredictionId,
    fight: FightNumber,
) -> Result<(PreparedMatch, BattleSeed), Error> {
    let glossary = request.glossary()?;
    let (question, is_same_edition) = question(request, id).await?;
    let roster = request.roster().await?;
    let items = question.setup.teams.iter().flat_map(|team| roster.items_in(team)).collect_vec();
    let camps = request.transact(move |access| {
        let stored = items.into_iter().filter_map(|id| access.guild.item(id).transpose());
        Ok(stored.map_ok(|state| state.item.camp).try_collect()?)
    });
    let camps = camps.await?;
    let found = request.queued(Lane::Odds, move || {
        let worlds = question.worlds(&roster.estimator(glossary.content))?;
        let seed = question.like_typical_win(&worlds, fight).ok_or(Denial::MovedOdds)?;
        let note = battles::change_note(is_same_edition, seed == BattleSeed::Open(question.seed, fight)).into();
        Ok((PreparedMatch { matched: in_world(glossary, &worlds, seed)?, note, camps }, seed))
    });
    found.await?
}

pub async fn watch(request: Request<'_>, id: PredictionId, fight: FightNumber) -> Result<Answer, Error> {
    let (prepared, seed) = typical_win(request, id, fight).await?;
    battles::show(request, prepared, seed, Pace::Highlights).await
}

/// Tells the same fight in private, with its whole ledger as a file.
pub async fn read(request: Request<'_>, id: PredictionId, fight: FightNumber) -> Result<Answer, Error> {
    let (PreparedMatch { matched, note, .. }, seed) = typical_win(request, id, fight).await?;
    request.defer(Audience::Caller).await?;
    let theme = request.theme().await?;
    let told = request.queued(Lane::Odds, move || {
        let battle = matched.play_to_end(seed)?;
        let lines =
            |markup| battle.retell(markup, Pace::Highlights).into_iter().map(|queued| queued.post.text).collect();
        let ledger = battle
            .retell(Markup::Markdown, Pace::Instant)
            .into_iter()
            .find(|queued| queued.extra == PostExtra::Transcript);
        let files = ledger.map(|queued| battle.attach_images(queued, theme).files).unwrap_or_default();
        let post = Post::page(|markup| Page { lines: lines(markup), ..Page::new("A typical fight") });
        Ok::<_, Refusal>(files.into_iter().fold(post, Post::with))
    });
    request.shareable(append(told.await??, &note)).await
}

/// It speaks to the caller's own side, and leads on to a win and a loss of that side's.
pub async fn stored_details(request: Request<'_>, id: PredictionId) -> Result<Answer, Error> {
    let (question, is_same_edition) = question(request, id).await?;
    let note = if is_same_edition {
        ""
    } else {
        "The rules have been updated since those odds. These fights are under today's."
    };
    let found =
        request.transact(move |access| Ok((access.roster()?, access.prediction(id)?.asker.private_to.is_some())));
    let (roster, is_private) = found.await?;
    let side = roster.my_side(&question.setup);
    let watch = if is_private { RosterRoute::Read } else { RosterRoute::Watch };
    let fights = [(side.index(), "Watch a win"), (1 - side.index(), "Watch a loss")];
    let watches =
        fights.into_iter().filter_map(|(side, label)| Some(watch(id, question.typical_wins[side]?).button(label)));
    let buttons = [RosterRoute::Improve(id).button("Improve").highlighted(true)].into_iter().chain(watches).collect();
    let post = append(why(request, question, side).await?, note);
    let share = request.share_button(&post).await?;
    Ok(Answer::private(Post { buttons: vec![buttons], ..post }.and(share)))
}

pub async fn why(request: Request<'_>, question: OddsQuestion, side: Side) -> Result<Post, Error> {
    let (roster, theme) = (request.roster().await?, request.theme().await?);
    let job = request.run_job(Lane::Odds, Audience::Caller, question.effort(Some(USUAL_TIME)), move |effort, _| {
        let worlds = question.worlds(&roster.estimator(roster.glossary.content))?;
        Ok(view::why::post(&worlds, &question.details(&worlds, effort)?, side, theme))
    });
    job.await
}

/// Searches builds for the caller's own side of some odds.
pub async fn improve(request: Request<'_>, id: PredictionId) -> Result<Answer, Error> {
    let (OddsQuestion { setup, seed, .. }, _) = question(request, id).await?;
    let glossary = request.glossary()?;
    let is_sample = |fighter: &Fighter| fighter.id.is_none() && Sketch::find_all(glossary, &fighter.name).is_empty();
    let source = if setup.fighters().any(|(_, fighter)| is_sample(fighter)) { Source::Samples } else { Source::Guild };
    let roster = source.roster(request).await?;
    let own = roster.my_side(&setup).index();
    let asked = AdviceRequest::for_build(&roster, &setup.teams[own], &[&setup.teams[1 - own]], setup.switches, seed);
    let fights = asked.topic.usual_fights();
    advice::give_from(request, source, asked, fights).await
}
