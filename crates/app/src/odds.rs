//! The odds of a match, under any rules.

use ringside_engine::Seed;
use ringside_engine::odds::{Effort, USUAL_TIME};
use ringside_message::{Post, Route, badge};
use ringside_referee::MatchRequest;
use ringside_referee::odds::{OddsButtons, OddsRun};

use crate::matches::{self, PreparedMatch};
use crate::queue::Lane;
use crate::reports::ANYBODY;
use crate::route::AppRoute;
use crate::{Answer, Audience, Error, Request};

/// With no number of fights, it plays as many as it takes.
pub async fn odds(
    request: Request<'_>,
    asked: MatchRequest,
    seed: Seed,
    fights: Option<u32>,
    audience: Audience,
) -> Result<Answer, Error> {
    let PreparedMatch { matched, note } = matches::prepare(request, asked.clone()).await?;
    let last_matches = matched.last_matches(seed);
    let theme = request.theme().await?;
    let job =
        request.run_job(Lane::Odds, audience, Effort::for_odds(fights, Some(USUAL_TIME)), move |effort, drafts| {
            let report = matched.odds(OddsRun { seed, fights, effort, drafts: Some(&|draft| drafts.show(draft)) })?;
            Ok((Post { text: note, ..report.post(theme) }, report.buttons()))
        });
    let (post, buttons) = job.await?;

    let (public, private) = match buttons {
        OddsButtons::Prediction(prediction, buttons) => {
            let saved = request.transact(move |access| {
                matches::remember(access, &last_matches)?;
                Ok(access.guild.save_prediction(&prediction)?)
            });
            let id = saved.await?;
            (buttons(id, false), buttons(id, true))
        }
        // What is kept for anybody's button must not be a private question.
        OddsButtons::TypicalWins(_) if audience == Audience::Caller => (Vec::new(), Vec::new()),
        OddsButtons::TypicalWins(wins) => {
            let id = request.keep_for(ANYBODY, (asked, seed)).await?;
            let watch =
                |(side, fight)| AppRoute::Show(id, fight).button(format!("Watch a typical {} win", badge(side)));
            (vec![wins.into_iter().map(watch).collect()], Vec::new())
        }
    };
    let public = Post { buttons: public, ..post };
    if audience == Audience::Everyone {
        return Ok(Answer::public(public));
    }
    let share = request.share_button(&public).await?;
    Ok(Answer::private(Post { buttons: private, ..public }.and(share)))
}
