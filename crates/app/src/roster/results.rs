//! How matches really went in the game.

use ringside_arena::setup::SwitchChoices;
use ringside_engine::{PredictionId, Side};
use ringside_message::{Markup, Post};
use ringside_roster::view::results;

use crate::access::Access;
use crate::{Answer, Denial, Error, Request};

/// Records a result against the last odds that were given for its match.
pub async fn record(request: Request<'_>, winner: String, loser: String) -> Result<Answer, Error> {
    let post = request.transact(move |access| {
        let [winner, loser] = access.whole_roster()?.setup([&winner, &loser], SwitchChoices::default())?.0.teams;
        let (prediction, side) = access.last_prediction(&winner, &loser)?.ok_or(Denial::NoOdds)?;
        if prediction.winner.is_some() {
            return Err(Denial::HasResult(prediction.id).into());
        }
        enter(access, prediction.id, side)
    });
    Ok(Answer::private(post.await?))
}

/// The Real result button, and then the winner's.
pub(super) async fn tap(request: Request<'_>, id: PredictionId, winner: Option<Side>) -> Result<Answer, Error> {
    request
        .transact(move |access| match winner {
            None => Ok(Answer::private(results::ask(&access.prediction(id)?))),
            Some(winner) => enter(access, id, winner).map(Answer::Update),
        })
        .await
}

fn enter(access: &Access, id: PredictionId, winner: Side) -> Result<Post, Error> {
    access.record_result(id, Some(winner))?;
    let line = results::line(Markup::Markdown, &access.prediction(id)?).unwrap_or_default();
    Ok(Post::text(format!("Recorded. `/result show` has them all.\n{line}")))
}

pub async fn show(request: Request<'_>) -> Result<Answer, Error> {
    let results = request.transact(|access| {
        access.admit()?;
        Ok(access.guild.results()?)
    });
    let results = results.await?;
    request.shareable(Post::page(|markup| results::page(markup, &results))).await
}

pub async fn remove(request: Request<'_>, id: PredictionId) -> Result<Answer, Error> {
    request
        .transact(move |access| {
            access.admit()?;
            if access.guild.prediction(id)?.is_none_or(|prediction| prediction.winner.is_none()) {
                return Err(Denial::NoSuchResult(id).into());
            }
            access.record_result(id, None)?;
            Ok(Answer::private(Post::text("Removed.")))
        })
        .await
}
