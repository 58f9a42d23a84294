//! A roster as a guild's library has it, and back.

use ringside_engine::UserId;
use ringside_engine::names::identity;
use ringside_engine::stored::{DamagedItem, GuildLibrary, ItemKind, SavedItem};

use super::{Roster, SavedTeam};

impl Roster {
    pub fn read(library: &GuildLibrary) -> Result<Self, DamagedItem> {
        let fighters = || library.of_kind(ItemKind::FIGHTER);
        let lack = |item: &SavedItem| Ok((identity(&item.name), item.read()?));
        Ok(Self {
            fighters: fighters().map(SavedItem::read).collect::<Result<_, _>>()?,
            ages: fighters().map(|item| (identity(&item.name), item.age)).collect(),
            teams: library.of_kind(ItemKind::TEAM).map(SavedItem::read).collect::<Result<_, _>>()?,
            lacked: library.of_kind(ItemKind::LACK).map(lack).collect::<Result<_, _>>()?,
            is_closed: library.is_closed,
        })
    }

    /// Returns the fighters and teams as library items, for a roster that no guild keeps.
    pub fn items(&self) -> Vec<SavedItem> {
        let owner = UserId::KEYBOARD;
        let fighters =
            self.fighters.iter().map(|fighter| SavedItem::new(ItemKind::FIGHTER, &fighter.name, owner, fighter));
        fighters.chain(self.teams.iter().map(|team| team.item(owner))).collect()
    }
}

impl SavedTeam {
    pub fn item(&self, owner: UserId) -> SavedItem {
        SavedItem::new(ItemKind::TEAM, &self.name, owner, self)
    }
}
