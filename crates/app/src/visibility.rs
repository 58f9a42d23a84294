//! Who sees what. [`Viewer::sees`] decides it, and every item that reaches a member has passed through it.

use std::collections::HashSet;

use itertools::Itertools;
use ringside_engine::names::identity;
use ringside_engine::stored::{Camp, GuildLibrary, ItemKind, SavedItem};
use ringside_engine::{RoleId, UserId};
use ringside_store::{GuildTransaction, ItemState, Settings, StoreError};

use crate::Member;

/// Somebody to whom a guild's things may be shown.
#[derive(Debug, Clone)]
pub(crate) struct Viewer {
    /// There is none where everybody can read along.
    user: Option<UserId>,
    roles: Vec<RoleId>,
    /// Whether the whole server's fighters, teams and results are open to them.
    pub is_admitted: bool,
}

impl Viewer {
    /// A manager is always admitted, but sees a camp only from within it.
    pub fn member(Member { caller, roles, .. }: &Member, settings: &Settings) -> Self {
        let is_admitted = caller.is_manager || settings.role.is_none_or(|role| roles.contains(&role));
        Self { user: Some(caller.id), roles: roles.clone(), is_admitted }
    }

    /// Everybody who can read a channel.
    pub fn public(settings: &Settings) -> Self {
        Self { user: None, roles: Vec::new(), is_admitted: settings.role.is_none() }
    }

    pub fn is_in(&self, camp: Camp) -> bool {
        match camp {
            Camp::Member(member) => self.user == Some(member),
            Camp::Role(role) => self.roles.contains(&role),
            Camp::Server => self.is_admitted,
        }
    }

    pub fn sees(&self, item: &SavedItem) -> bool {
        let has_handed_in = item.camp == Camp::Server && self.user == Some(item.added_by);
        !item.kind.has_camps() || self.is_in(item.camp) || self.user == Some(item.owner) || has_handed_in
    }

    /// Whether they may read the copy that a battle or some odds have of an item. Removing a sheet withdraws those
    /// from all but its owner.
    pub fn sees_copy_of(&self, original: Option<&ItemState>) -> bool {
        original.is_some_and(|ItemState { item, is_removed }| {
            if *is_removed && item.kind.has_camps() { self.user == Some(item.owner) } else { self.sees(item) }
        })
    }

    /// A name means the nearest of the things that they see.
    pub fn library(&self, guild: &GuildTransaction, settings: &Settings) -> Result<GuildLibrary, StoreError> {
        let mut items = guild.items()?;
        items.retain(|item| self.sees(item));
        tell_namesakes_apart(&mut items, settings, |item| item.camp);
        let ids: HashSet<_> = items.iter().map(|item| item.id).collect();
        let notes = guild.notes(self.user.unwrap_or(UserId::KEYBOARD))?;
        items.extend(notes.into_iter().filter(|note| ids.contains(&note.id)));
        Ok(GuildLibrary {
            items,
            viewer: self.user,
            is_closed: !self.is_admitted,
            viewer_name: String::new(),
            is_referee: false,
        })
    }
}

/// All that a guild keeps, for whoever has its file. A name means the whole server's thing first, and a team's last
/// match is its owner's.
pub fn host_library(guild: &GuildTransaction) -> Result<GuildLibrary, StoreError> {
    let mut items = guild.items()?;
    tell_namesakes_apart(&mut items, &guild.settings()?, |item| std::cmp::Reverse(item.camp));
    let mut notes = Vec::new();
    for owner in items.iter().map(|item| item.owner).unique() {
        let is_own = |note: &SavedItem| items.iter().any(|item| item.id == note.id && item.owner == owner);
        notes.extend(guild.notes(owner)?.into_iter().filter(is_own));
    }
    Ok([items, notes].concat().into())
}

/// The kinds whose names are typed in the same places share their names.
pub(crate) fn name_space(kind: &ItemKind) -> ItemKind {
    if *kind == ItemKind::TEAM { ItemKind::FIGHTER } else { kind.clone() }
}

/// The first of some namesakes keeps the name, and each of the others gets its camp after it, as in `Vex (server)`. A
/// fighter comes before any team, so that no team can stand in for one.
fn tell_namesakes_apart<K: Ord>(items: &mut [SavedItem], settings: &Settings, rank: impl Fn(&SavedItem) -> K) {
    let key = |kind: &ItemKind, name: &str| (name_space(kind), identity(name));
    let by_rank = items.iter_mut().sorted_by_key(|item| (item.kind == ItemKind::TEAM, rank(item)));
    let mut taken = HashSet::new();
    let namesakes = by_rank.filter(|item| !taken.insert(key(&item.kind, &item.name))).collect_vec();
    for item in namesakes {
        let mark = match item.camp {
            Camp::Server if item.kind == ItemKind::TEAM => "team",
            Camp::Server => "server",
            Camp::Role(role) => settings.camps.iter().find(|camp| camp.role == role).map_or("role", |camp| &camp.name),
            Camp::Member(_) => "private",
        };
        let numbers = [String::new()].into_iter().chain((2..).map(|number| format!(" {number}")));
        let mut labels = numbers.map(|number| format!("{} ({mark}{number})", item.name));
        item.name = labels.find(|label| taken.insert(key(&item.kind, label))).unwrap_or_default();
    }
}
