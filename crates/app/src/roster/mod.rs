//! The use cases of the roster: sheets, teams, advice, brackets and real results.

mod access;
pub mod advice;
pub mod battle_reports;
pub mod bracket;
pub(crate) mod chat;
pub mod complete;
pub mod editor;
pub mod fighters;
pub mod pastes;
pub mod players;
mod predictions;
mod receipts;
mod recent;
pub mod results;
mod saving;
mod screenshots;
mod sheet_calls;
pub mod teams;
mod tournament;

mod versions;

use ringside_engine::stored::GuildLibrary;
use ringside_roster::roster::Roster;
use ringside_roster::route::RosterRoute;
use ringside_roster::view::editor::Screen;
use ringside_roster::{Arena, Glossary, options};

pub(crate) use self::recent::RecentSheets;
use self::results::Earlier;
pub(crate) use self::screenshots::OpenDrafts;
use crate::{Answer, Error, Request};

impl Request<'_> {
    fn glossary(self) -> Result<&'static Glossary, Error> {
        Ok(self.app.games.content::<Arena>()?)
    }

    /// As much of it as the caller may see.
    async fn roster(self) -> Result<Roster, Error> {
        self.transact(|access| access.roster()).await
    }

    fn sample_roster(self) -> Result<Roster, Error> {
        let samples = self.app.games.get(&options::ARENA)?.samples(&GuildLibrary::default());
        Ok(Roster::read(self.glossary()?, &samples.map(|samples| samples.library).unwrap_or_default())?)
    }

    /// What the caller may see, for the commands that are closed to a guest.
    async fn members_roster(self) -> Result<Roster, Error> {
        self.transact(|access| access.members_roster()).await
    }
}

/// `values` are what was picked in a menu, or the fields of a form.
pub(crate) async fn follow(request: Request<'_>, route: RosterRoute, values: Vec<String>) -> Result<Answer, Error> {
    match route {
        RosterRoute::Paste => pastes::take_form(request, None, values).await,
        RosterRoute::OwnSheet(card) => players::own_sheet(request, card, values).await,
        RosterRoute::Claim(id) => players::claim(request, id).await,
        RosterRoute::AskForSheets => sheet_calls::post(request).await,
        RosterRoute::SheetCall(id, step) => sheet_calls::tap(request, id, step, values).await,
        RosterRoute::Improve(id) => predictions::improve(request, id).await,
        RosterRoute::Advise(id) => advice::give_kept(request, id).await,
        RosterRoute::BattleReport(id, step) => battle_reports::tap(request, id, step, values).await,
        RosterRoute::Bracket(id, step) => tournament::tap(request, id, step).await,
        RosterRoute::EditSheet(id) => pastes::take_form(request, Some(id), values).await,
        RosterRoute::Version(id, change) => versions::show(request, id, change).await.map(Answer::Update),
        RosterRoute::Mend => pastes::reopen_form(request).await,
        RosterRoute::FixPaste(user, id, place) => pastes::fix(request, user, id, place).await,
        RosterRoute::Screenshot(user, id, step) => screenshots::tap(request, user, id, step, values).await,
        RosterRoute::List(ranking, page) => fighters::ranked(request, ranking, page).await.map(Answer::Update),
        RosterRoute::Watch(id, fight) => predictions::watch(request, id, fight).await,
        RosterRoute::Read(id, fight) => predictions::read(request, id, fight).await,
        RosterRoute::Details(id) => predictions::stored_details(request, id).await,
        RosterRoute::Result(id, None) => results::ask(request, id).await,
        RosterRoute::Result(id, Some(winner)) => results::tap(request, id, winner, Earlier::Ask).await,
        RosterRoute::Rematch(id, winner) => results::tap(request, id, winner, Earlier::Keep).await,
        RosterRoute::Correct(old, id, winner) => results::tap(request, id, winner, Earlier::Replace(old)).await,
        RosterRoute::Lift(id, tag) => editor::lift(request, id, tag).await,
        RosterRoute::Place(id, tag, cell) => editor::place(request, id, tag, cell).await,
        RosterRoute::Placed(id) => editor::save(request, id, Screen::Grid).await,
        RosterRoute::Editor(cursor, step) => editor::tap(request, cursor, step, values).await,
        RosterRoute::Advice(id, action) => advice::tap(request, id, action).await,
        RosterRoute::Pairings(id) => bracket::take_form(request, id, values).await,
        RosterRoute::Reopen(id) => bracket::open_form(request, id).await,
    }
}
