//! A member and their own fighter: adding it, saying which it is, and its odds against another member's.

use ringside_engine::odds::fresh_seed;
use ringside_engine::stored::ItemKind;
use ringside_engine::{ItemId, UserId};
use ringside_message::{Markup, Post};
use ringside_referee::typed::list_item;
use ringside_referee::{MatchRequest, Options};
use ringside_roster::roster::PlayerError;
use ringside_roster::route::RosterRoute;
use ringside_roster::{options, paste};

use super::receipts::Submission;
use super::{pastes, sheet_calls};
use crate::{Answer, Audience, Denial, Error, Request, odds};

/// What a first sheet starts from. All that is left empty is estimated.
const SHORT_SHEET: &str =
    "Name: \nClass: \nLevel: \nRating: \nATK: \nDEF: \nHP: \nSPD: \nTechniques: \nCharms: \nFantomon: ";

/// With no fields it opens the form, on the member's sheet if they have one. `card` is the one that asked for it.
pub(super) async fn own_sheet(
    request: Request<'_>,
    card: Option<ItemId>,
    fields: Vec<String>,
) -> Result<Answer, Error> {
    if fields.is_empty() {
        let roster = request.roster().await?;
        let sheet =
            roster.me().map_or(SHORT_SHEET.to_owned(), |own| paste::filled_template(roster.glossary.content, own));
        return Ok(Answer::Form(
            pastes::form(RosterRoute::OwnSheet(card), "My sheet: fill in what you know", 1).filled([sheet]),
        ));
    }
    let submission = Submission { is_own: true, ..Submission::new(String::new(), request.caller().id) };
    let Some(card) = card else {
        request.defer(Audience::Caller).await?;
        return pastes::answer_form(request, submission, fields).await.map(Answer::private);
    };
    request.responder.send(Answer::Acknowledge).await?;
    let receipt = pastes::answer_form(request, submission, fields).await?;
    request.responder.send(Answer::Whisper(receipt)).await?;
    sheet_calls::list_caller(request, card).await.map(Answer::Revise)
}

/// It gives no right to change the sheet.
pub(super) async fn claim(request: Request<'_>, id: ItemId) -> Result<Answer, Error> {
    let name = request.transact(move |access| {
        let item = Some(access.item(id)?).filter(|item| item.kind == ItemKind::FIGHTER).ok_or(Denial::ItemGone)?;
        access.guild.set_player(access.caller().id, id)?;
        Ok(item.name)
    });
    let name = Markup::Markdown.bold(&name.await?);
    Ok(Answer::private(Post::text(format!(
        "You are {name}. As a side, `me` and `my team` now mean that fighter and its team."
    ))))
}

/// The two members' teams if each has one of their own, and otherwise a duel of their fighters.
pub async fn odds_against(request: Request<'_>, other: UserId) -> Result<Answer, Error> {
    if other == request.caller().id {
        return Err(Denial::OwnOpponent.into());
    }
    let roster = request.roster().await?;
    let teams = roster
        .my_team()
        .ok()
        .zip(roster.team_of(other))
        .map(|(own, others)| [own, others].map(|team| roster.text_of(&team)));
    let (rules, sides) = match teams.filter(|[own, others]| own != others) {
        Some(teams) => (options::ARENA, teams),
        None => {
            let fighters = [roster.me()?, roster.fighter_of(other).ok_or(PlayerError::UnknownMember)?];
            (options::DUEL, fighters.map(|fighter| list_item(&fighter.name)))
        }
    };
    odds::odds(request, MatchRequest { options: Options::under(rules), sides: sides.into() }, fresh_seed(), None, None)
        .await
}
