//! The buttons under the arena's odds. They use the sheets as they were then.

use ringside_engine::odds::USUAL_TIME;
use ringside_engine::{BattleSeed, FightNumber, PredictionId};
use ringside_message::{Markup, Post};
use ringside_referee::{Match, Pace, Refusal};
use ringside_roster::forecast::OddsQuestion;
use ringside_roster::{in_world, view};

use crate::matches::PreparedMatch;
use crate::queue::Lane;
use crate::{Answer, Audience, Denial, Error, Request, battles};

/// What some odds answered. Their buttons tell of skills, so a guest gets only what is all their own.
pub async fn question(request: Request<'_>, id: PredictionId) -> Result<OddsQuestion, Error> {
    request
        .transact(move |access| {
            let roster = access.roster()?;
            let question: OddsQuestion = access.guild.question(id)?.ok_or(Denial::OldOdds)?;
            if roster.is_closed && question.setup.fighters().any(|(_, fighter)| roster.sheet(&fighter.name).is_none()) {
                return Err(Denial::Closed.into());
            }
            Ok(question)
        })
        .await
}

/// The match of a typical win under some odds, and its seed.
async fn typical_win(
    request: Request<'_>,
    id: PredictionId,
    fight: FightNumber,
) -> Result<(Box<dyn Match>, BattleSeed), Error> {
    let glossary = request.glossary()?;
    let question = question(request, id).await?;
    let roster = request.roster().await?;
    let found = request.app.work(move || {
        let worlds = question.worlds(&roster.estimator(glossary.content))?;
        let seed = question.like_typical_win(&worlds, fight).ok_or(Denial::MovedOdds)?;
        Ok((in_world(glossary, &worlds, seed)?, seed))
    });
    found.await?
}

pub async fn watch(request: Request<'_>, id: PredictionId, fight: FightNumber) -> Result<Answer, Error> {
    let (matched, seed) = typical_win(request, id, fight).await?;
    battles::show(request, PreparedMatch { matched, note: String::new() }, seed, Pace::default()).await
}

/// Tells the same fight in private, as a file.
pub async fn read(request: Request<'_>, id: PredictionId, fight: FightNumber) -> Result<Answer, Error> {
    let (matched, seed) = typical_win(request, id, fight).await?;
    request.defer(Audience::Caller).await?;
    let theme = request.theme().await?;
    let summary = request.app.work(move || {
        let battle = matched.play_to_end(seed)?;
        let first = battle.retell(Markup::Markdown, Pace::Instant).into_iter().next();
        Ok::<_, Refusal>(first.map(|post| battle.attach_images(post, theme)).unwrap_or_default())
    });
    request.shareable(summary.await??).await
}

pub async fn details(request: Request<'_>, question: OddsQuestion) -> Result<Answer, Error> {
    let content = request.glossary()?.content;
    let roster = request.roster().await?;
    let post = request.run_job(Lane::Odds, Audience::Caller, question.effort(Some(USUAL_TIME)), move |effort, _| {
        let worlds = question.worlds(&roster.estimator(content))?;
        let details = question.details(&worlds, effort)?;
        Ok(Post::page(|markup| view::details::page(markup, worlds.central().setup(), &details)))
    });
    request.shareable(post.await?).await
}
