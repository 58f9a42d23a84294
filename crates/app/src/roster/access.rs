//! A guild's fighters and teams, as one member may see and change them.

use itertools::Itertools;
use ringside_arena::fighter::Fighter;
use ringside_arena::setup::Setup;
use ringside_engine::ItemId;
use ringside_engine::stored::{GuildLibrary, ItemKind, SavedItem};
use ringside_roster::Arena;
use ringside_roster::editor::EditorError;
use ringside_roster::roster::{Roster, SavedTeam, Spelling};

use crate::access::Access;
use crate::{Denial, Error};

impl Access<'_> {
    /// As much of it as the member may see.
    pub(super) fn roster(&self) -> Result<Roster, Error> {
        self.roster_of(&self.library()?)
    }

    pub(super) fn roster_of(&self, library: &GuildLibrary) -> Result<Roster, Error> {
        Ok(Roster::read(self.games.content::<Arena>()?, library)?)
    }

    /// Refuses a member who may not read all of the sheets that a match has copies of.
    pub(super) fn check_sheets(&self, setup: &Setup) -> Result<(), Error> {
        let fighters = setup.fighters().filter_map(|(_, fighter)| fighter.id).collect();
        if !self.closed_to(&self.viewer, fighters)?.is_empty() {
            self.admit()?;
            return Err(Denial::ClosedOdds.into());
        }
        Ok(())
    }

    /// The same, for the commands that are closed to a guest.
    pub(super) fn members_roster(&self) -> Result<Roster, Error> {
        self.admit()?;
        self.roster()
    }

    /// The names of the guild's own fighters whose sheets the member wrote, the last pasted first.
    pub(super) fn own_fighters(&self) -> Result<Vec<String>, Error> {
        let library = self.library()?;
        let written = library.of_kind(ItemKind::FIGHTER).filter(|item| item.owner == self.caller().id);
        let fighters: Vec<Fighter> = written.sorted_by_key(|item| item.age).map(SavedItem::identified).try_collect()?;
        Ok(fighters.into_iter().filter(|fighter| !fighter.listing.is_rival).map(|fighter| fighter.name).collect())
    }

    /// The team that a button names, if the member may change it.
    pub(super) fn own_team(&self, roster: &Roster, id: ItemId) -> Result<SavedTeam, Error> {
        let team = roster.teams.iter().find(|team| team.id == Some(id)).ok_or(EditorError::TeamGone)?;
        self.own_item(id)?;
        Ok(team.clone())
    }

    /// The team whose name was typed, if the member may change it.
    pub(super) fn own_team_named(
        &self,
        roster: &Roster,
        typed: &str,
        spelling: Spelling,
    ) -> Result<(ItemId, SavedTeam), Error> {
        let id = roster.team(typed, spelling)?.id.ok_or(EditorError::TeamGone)?;
        Ok((id, self.own_team(roster, id)?))
    }

    /// Updates a stored team, or adds a new one in a camp that may see all of its fighters.
    pub(super) fn save_team(&self, roster: &Roster, team: &SavedTeam) -> Result<ItemId, Error> {
        let (library, item) = (self.library()?, roster.team_item(team, self.caller().id));
        let Some(id) = team.id else {
            let fighters = team.members.iter().filter_map(|member| library.get(roster.sheet(&member.name)?.id?));
            return self.add(SavedItem { camp: self.camp_for(fighters.map(|fighter| fighter.camp)), ..item });
        };
        let (before, after) = (self.own_item(id)?, self.updated(&library, id, item)?);
        if (&before.name, &before.body) == (&after.name, &after.body) { Ok(id) } else { self.put(after) }
    }
}
