//! Every write to an item. It keeps names unique, and makes all of one request's writes one change.

use std::time::Duration;

use ringside_engine::ItemId;
use ringside_engine::names::identity;
use ringside_engine::stored::{Camp, GuildLibrary, ItemKind, SavedItem};
use ringside_roster::roster::{MAX_FIGHTERS, MAX_TEAMS};
use ringside_store::ItemState;

use crate::access::Access;
use crate::visibility::name_space;
use crate::{Denial, Error};

impl Access<'_> {
    /// It is for the caller to have checked the member's right.
    pub fn write(&self, state: &ItemState) -> Result<ItemId, Error> {
        let item = &state.item;
        let stored = item.id.map(|id| self.guild.item(id)).transpose()?.flatten().filter(|stored| !stored.is_removed);
        if !state.is_removed {
            let is_renamed = stored.as_ref().is_some_and(|stored| identity(&stored.item.name) != identity(&item.name));
            if is_renamed || stored.as_ref().is_none_or(|stored| stored.item.camp != item.camp) {
                self.check_name(item, is_renamed)?;
            }
            if stored.is_none() {
                self.check_room(&item.kind)?;
            }
        }
        let change = self.change.get().map_or_else(|| self.guild.begin_change(self.caller().id), Ok)?;
        self.change.set(Some(change));
        Ok(self.guild.write_item(change, state)?)
    }

    pub fn put(&self, item: SavedItem) -> Result<ItemId, Error> {
        self.write(&ItemState { item, is_removed: false })
    }

    /// Adds something of the member's. A name that is taken by what they cannot see puts it in their own camp.
    pub fn add(&self, mut item: SavedItem) -> Result<ItemId, Error> {
        if self.namesakes(&item)?.iter().any(|other| other.camp == item.camp && !self.viewer.sees(other)) {
            item.camp = Camp::Member(self.caller().id);
        }
        self.put(item)
    }

    /// Gives a stored item the body of `new`, and its name too unless that is just how `library` tells it apart.
    pub fn updated(&self, library: &GuildLibrary, id: ItemId, new: SavedItem) -> Result<SavedItem, Error> {
        let stored = self.own_item(id)?;
        let is_label = library
            .get(id)
            .is_some_and(|shown| shown.name != stored.name && identity(&shown.name) == identity(&new.name));
        let name = if is_label { stored.name.clone() } else { new.name };
        Ok(SavedItem { name, body: new.body, age: Duration::ZERO, ..stored })
    }

    pub fn remove(&self, id: ItemId) -> Result<(), Error> {
        self.write(&ItemState { item: self.own_item(id)?, is_removed: true }).map(drop)
    }

    fn namesakes(&self, item: &SavedItem) -> Result<Vec<SavedItem>, Error> {
        let mut others = self.guild.items_named(&item.name)?;
        others.retain(|other| other.id != item.id && name_space(&other.kind) == name_space(&item.kind));
        Ok(others)
    }

    /// Only on purpose does a thing share its name with one in another camp, and a team never does with a fighter.
    fn check_name(&self, item: &SavedItem, is_renamed: bool) -> Result<(), Error> {
        let clashes = |other: &SavedItem| {
            other.camp == item.camp || self.viewer.sees(other) && (is_renamed || other.kind != item.kind)
        };
        match self.namesakes(item)?.into_iter().find(clashes) {
            Some(other) => Err(Denial::NameTaken { name: item.name.clone(), by: other.kind }.into()),
            None => Ok(()),
        }
    }

    /// A game's own kinds have their own limits, none of which is above the fighters'.
    fn check_room(&self, kind: &ItemKind) -> Result<(), Error> {
        let limit = if *kind == ItemKind::TEAM { MAX_TEAMS } else { MAX_FIGHTERS };
        if *kind != ItemKind::RESULT && self.guild.count_items(kind)? >= limit {
            return Err(Denial::NoRoom { kind: kind.clone(), limit }.into());
        }
        Ok(())
    }
}
