//! The buttons under the arena's odds. They use the sheets as they were then.

use itertools::Itertools;
use ringside_engine::odds::USUAL_TIME;
use ringside_engine::{BattleSeed, FightNumber, PredictionId};
use ringside_message::{Markup, Post};
use ringside_referee::plugin::Game;
use ringside_referee::{Pace, Refusal};
use ringside_roster::forecast::OddsQuestion;
use ringside_roster::{Arena, in_world, view};
use ringside_store::StoredPrediction;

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
            let fighters = question.setup.fighters().filter_map(|(_, fighter)| fighter.id).collect();
            if !access.closed_to(&access.viewer, fighters)?.is_empty() {
                access.admit()?;
                return Err(Denial::ClosedOdds.into());
            }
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
    battles::show(request, prepared, seed, Pace::default()).await
}

/// Tells the same fight in private, as a file.
pub async fn read(request: Request<'_>, id: PredictionId, fight: FightNumber) -> Result<Answer, Error> {
    let (PreparedMatch { matched, note, .. }, seed) = typical_win(request, id, fight).await?;
    request.defer(Audience::Caller).await?;
    let theme = request.theme().await?;
    let summary = request.queued(Lane::Odds, move || {
        let battle = matched.play_to_end(seed)?;
        let first = battle.retell(Markup::Markdown, Pace::Instant).into_iter().next();
        Ok::<_, Refusal>(first.map(|post| battle.attach_images(post, theme)).unwrap_or_default())
    });
    request.shareable(append(summary.await??, &note)).await
}

pub async fn stored_details(request: Request<'_>, id: PredictionId) -> Result<Answer, Error> {
    let (question, is_same_edition) = question(request, id).await?;
    let note = if is_same_edition {
        ""
    } else {
        "The rules have been updated since those odds. These fights are under today's."
    };
    details(request, question, note).await
}

pub async fn details(request: Request<'_>, question: OddsQuestion, note: &str) -> Result<Answer, Error> {
    let content = request.glossary()?.content;
    let roster = request.roster().await?;
    let post = request.run_job(Lane::Odds, Audience::Caller, question.effort(Some(USUAL_TIME)), move |effort, _| {
        let worlds = question.worlds(&roster.estimator(content))?;
        let details = question.details(&worlds, effort)?;
        Ok(Post::page(|markup| view::details::page(markup, worlds.central().setup(), &details)))
    });
    request.shareable(append(post.await?, note)).await
}
