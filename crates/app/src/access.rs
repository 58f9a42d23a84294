//! One member's way into a guild's file. Every use case goes through an [`Access`].

use std::cell::Cell;

use ringside_engine::stored::{Camp, GuildLibrary, SavedItem};
use ringside_engine::{Caller, ItemId, RoleId, RulesId};
use ringside_referee::Games;
use ringside_store::{CampRole, Change, GuildTransaction, Settings};

use crate::visibility::Viewer;
use crate::{Denial, Error};

/// A member of a guild, with their roles in it.
#[derive(Debug, Clone)]
pub struct Member {
    pub caller: Caller,
    /// What the chat calls them.
    pub name: String,
    pub roles: Vec<RoleId>,
}

/// One member's access to a guild's file, within a transaction.
pub struct Access<'a> {
    pub guild: &'a GuildTransaction<'a>,
    pub games: &'static Games,
    pub member: &'a Member,
    /// The settings as the transaction began.
    pub settings: Settings,
    pub viewer: Viewer,
    /// The change that this transaction makes, from its first write to an item.
    pub change: Cell<Option<Change>>,
}

impl<'a> Access<'a> {
    pub fn new(games: &'static Games, guild: &'a GuildTransaction<'a>, member: &'a Member) -> Result<Self, Error> {
        let settings = guild.settings()?;
        Ok(Self { guild, games, member, viewer: Viewer::member(member, &settings), settings, change: Cell::default() })
    }

    pub fn caller(&self) -> Caller {
        self.member.caller
    }

    /// The guild's camps that the member is in.
    pub fn camps(&self) -> impl Iterator<Item = &CampRole> {
        self.settings.camps.iter().filter(|camp| self.viewer.is_in(Camp::Role(camp.role)))
    }

    /// Refuses a guest, who has neither the guild's role nor a camp.
    pub fn admit(&self) -> Result<(), Error> {
        if self.viewer.is_admitted || self.camps().next().is_some() { Ok(()) } else { Err(Denial::Closed.into()) }
    }

    /// Whether the guild trusts the member with everybody's progress.
    pub fn is_referee(&self) -> bool {
        self.caller().is_manager || self.settings.referees.is_some_and(|role| self.member.roles.contains(&role))
    }

    /// Refuses rules that the guild has switched off.
    pub fn allow(&self, rules: &RulesId) -> Result<(), Error> {
        if self.settings.switched_off.contains(rules) {
            return Err(Denial::SwitchedOff(rules.clone()).into());
        }
        Ok(())
    }

    pub fn library(&self) -> Result<GuildLibrary, Error> {
        Ok(GuildLibrary {
            is_referee: self.is_referee(),
            viewer_name: self.member.name.clone(),
            ..self.viewer.library(self.guild, &self.settings)?
        })
    }

    /// An item that the member sees, under its own name.
    pub fn item(&self, id: ItemId) -> Result<SavedItem, Error> {
        let state = self.guild.item(id)?.filter(|state| !state.is_removed && self.viewer.sees(&state.item));
        Ok(state.ok_or(Denial::ItemGone)?.item)
    }

    /// An item that the member may change.
    pub fn own_item(&self, id: ItemId) -> Result<SavedItem, Error> {
        let item = self.item(id)?;
        if self.may_change(&item) { Ok(item) } else { Err(Denial::NotYours(item.name).into()) }
    }

    pub fn may_change(&self, item: &SavedItem) -> bool {
        let caller = self.caller();
        let is_captain = self.camps().any(|camp| Camp::Role(camp.role) == item.camp && camp.captain == Some(caller.id));
        self.viewer.sees(item) && (is_captain || caller.may_change([item.owner, item.added_by]))
    }

    /// Those of some items whose copies a viewer may not read.
    pub fn closed_to(&self, viewer: &Viewer, items: Vec<ItemId>) -> Result<Vec<ItemId>, Error> {
        let mut closed = Vec::new();
        for id in items {
            if !viewer.sees_copy_of(self.guild.item(id)?.as_ref()) {
                closed.push(id);
            }
        }
        Ok(closed)
    }

    /// The camp for something new of the member's that tells of things in `sources`. It is their role's if they have
    /// one, and is never wider than a source's.
    pub fn camp_for(&self, sources: impl IntoIterator<Item = Camp>) -> Camp {
        let usual = self.camps().next().map_or(Camp::Server, |camp| Camp::Role(camp.role));
        let own = Camp::Member(self.caller().id);
        let narrow = sources.into_iter().filter(|&camp| camp != Camp::Server);
        let shared = narrow.reduce(|first, second| if first == second { first } else { own });
        shared.map_or(usual, |camp| if self.viewer.is_in(camp) { camp } else { own })
    }
}
