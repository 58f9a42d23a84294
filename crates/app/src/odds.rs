//! The odds of a match, under any rules.

use ringside_engine::odds::{Effort, USUAL_TIME, fresh_seed};
use ringside_engine::stored::{Camp, GuildLibrary};
use ringside_engine::{FightNumber, Seed, Side};
use ringside_message::{Post, Route, badge, clip};
use ringside_referee::odds::{OddsButtons, OddsRun};
use ringside_referee::{MatchRequest, Options};
use ringside_roster::samples;
use ringside_store::Asker;
use serde::{Deserialize, Serialize};

use crate::matches::{self, PreparedMatch};
use crate::queue::Lane;
use crate::reports::ANYBODY;
use crate::route::AppRoute;
use crate::{Answer, Audience, Error, Request};

const KEPT_PRIVATE: &str = "Only you see this, since it has sheets that are not the whole server's.";
/// The notes on how the sides were read are cut here, so that the odds stay on one screen.
const NOTE_LIMIT: usize = 145;

/// What is kept for the buttons that show typical wins: the match, its seed, the wins, and the edition that they were
/// won under.
#[derive(Serialize, Deserialize)]
pub(crate) struct KeptMatch(pub MatchRequest, pub Seed, pub Vec<(Side, FightNumber)>, pub String);

/// With no number of fights, it plays as many as it takes. With no audience, it is everybody unless the match has
/// something of a camp's in it.
pub async fn odds(
    request: Request<'_>,
    asked: MatchRequest,
    seed: Seed,
    fights: Option<u32>,
    chosen: Option<Audience>,
) -> Result<Answer, Error> {
    let prepared = matches::prepare(request, asked.clone()).await?;
    play(request, (asked, prepared), seed, fights, chosen).await
}

/// The odds of the sample teams, whatever fighters the guild has.
pub(crate) async fn of_samples(request: Request<'_>) -> Result<Answer, Error> {
    let asked = MatchRequest { options: Options::default(), sides: samples::TEAMS.map(String::from).into() };
    let prepared = matches::prepare_from(request, asked.clone(), GuildLibrary::default()).await?;
    play(request, (asked, prepared), fresh_seed(), None, None).await
}

async fn play(
    request: Request<'_>,
    (asked, prepared): (MatchRequest, PreparedMatch),
    seed: Seed,
    fights: Option<u32>,
    chosen: Option<Audience>,
) -> Result<Answer, Error> {
    let is_common = prepared.is_common();
    let PreparedMatch { matched, note, camps } = prepared;
    let mut note = clip(&note, NOTE_LIMIT);
    let audience = chosen.unwrap_or(if is_common { Audience::Everyone } else { Audience::Caller });
    let last_matches = matched.last_matches(seed);
    let theme = request.theme().await?;
    let shared_note = note.clone();
    if chosen.is_none() && !is_common {
        note = format!("{note} {KEPT_PRIVATE}").trim().to_owned();
    }
    let job =
        request.run_job(Lane::Odds, audience, Effort::for_odds(fights, Some(USUAL_TIME)), move |effort, drafts| {
            let report = matched.odds(OddsRun { seed, fights, effort, drafts: Some(&|draft| drafts.show(draft)) })?;
            Ok((Post { text: shared_note, ..report.post(theme) }, report.buttons()))
        });
    let (post, buttons) = job.await?;
    let (odds, public, private) = match buttons {
        OddsButtons::Prediction(prediction, question, buttons) => {
            let (user, channel) = (request.caller().id, request.channel);
            let saved = request.transact(move |access| {
                let camp = if chosen.is_some() { Camp::Member(user) } else { access.camp_for(camps) };
                let asker = Asker { user, channel, private_to: (audience == Audience::Caller).then_some(camp) };
                matches::remember(access, &last_matches)?;
                Ok(access.guild.save_prediction(asker, &prediction, &question)?)
            });
            let id = saved.await?;
            (Some(id), buttons(id, false), buttons(id, true))
        }
        // What is kept for anybody's button must not be a private question.
        OddsButtons::TypicalWins(_) if audience == Audience::Caller => (None, Vec::new(), Vec::new()),
        OddsButtons::TypicalWins(wins) => {
            let edition = request.app.games.choose(&asked.options)?.edition();
            let id = request.keep_for(ANYBODY, KeptMatch(asked, seed, wins.clone(), edition)).await?;
            let watch =
                |(side, fight)| AppRoute::Show(id, fight).button(format!("Watch a typical {} win", badge(side)));
            (None, vec![wins.into_iter().map(watch).collect()], Vec::new())
        }
    };
    let public = Post { buttons: public, ..post };
    if audience == Audience::Everyone {
        return Ok(Answer::public(public));
    }
    let kept = request.keep(public.clone()).await?;
    let share = odds.map_or(AppRoute::Share(kept), |odds| AppRoute::ShareOdds(kept, odds)).button("Share");
    Ok(Answer::private(Post { text: note, buttons: private, ..public }.and(share)))
}
