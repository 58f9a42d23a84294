//! Changes to what a guild keeps, as a game's own commands make them.

use std::collections::HashMap;

use ringside_engine::names::identity;
use ringside_engine::stored::{GuildLibrary, ItemKind, SavedItem};
use ringside_engine::{Caller, ItemId, UserId};
use ringside_message::{Markup, Post};

use crate::Refusal;

/// One change for the store to make.
#[derive(Debug, Clone, PartialEq)]
pub enum ItemChange {
    /// Adds the item, or replaces the one of its name, whose owner stays.
    Save(SavedItem),
    Remove(ItemId),
}

/// The answer to a paste, and whether any part of the paste was refused.
#[derive(Debug)]
pub struct Receipt {
    pub post: Post,
    pub has_refusal: bool,
}

impl From<Post> for Receipt {
    fn from(post: Post) -> Self {
        Self { post, has_refusal: false }
    }
}

/// One member's changes to a guild's library. It refuses those that the member may not make, and collects the rest.
#[derive(Debug)]
pub struct LibraryEdit {
    /// The library stays as it was before the changes.
    pub library: GuildLibrary,
    pub caller: Caller,

    /// The owners are keyed by each item's kind and the identity of its name, and reflect the changes so far.
    owners: HashMap<(ItemKind, String), UserId>,
    changes: Vec<ItemChange>,
}

impl LibraryEdit {
    pub fn new(library: GuildLibrary, caller: Caller) -> Self {
        let owners = library.items.iter().map(|item| ((item.kind.clone(), identity(&item.name)), item.owner)).collect();
        Self { library, caller, owners, changes: Vec::new() }
    }

    /// Adds or replaces an item. `limit` is how many items of its kind a guild may have.
    pub fn save(&mut self, item: SavedItem, limit: usize) -> Result<(), Refusal> {
        let key = (item.kind.clone(), identity(&item.name));
        match self.owners.get(&key) {
            Some(&owner) if !self.caller.may_change([owner]) => return Err(Refusal::NotYours(item.name)),
            None if self.owners.keys().filter(|(kind, _)| *kind == item.kind).count() >= limit => {
                return Err(Refusal::TooManyItems(limit));
            }
            _ => {}
        }
        self.owners.entry(key).or_insert(item.owner);
        self.changes.push(ItemChange::Save(item));
        Ok(())
    }

    /// Removes an item by its exact name, and says so.
    pub fn remove(&mut self, kind: ItemKind, noun: &'static str, name: &str) -> Result<Post, Refusal> {
        let key = (kind.clone(), identity(name));
        let &owner = self.owners.get(&key).ok_or_else(|| Refusal::NoSuchItem { noun, name: name.to_owned() })?;
        if !self.caller.may_change([owner]) {
            return Err(Refusal::NotYours(name.to_owned()));
        }
        self.owners.remove(&key);
        let stored = self.library.of_kind(kind).find(|item| identity(&item.name) == key.1);
        self.changes.extend(stored.and_then(|item| item.id).map(ItemChange::Remove));
        Ok(Post::text(format!("Removed {}.", Markup::Markdown.bold(name))))
    }

    pub fn into_changes(self) -> Vec<ItemChange> {
        self.changes
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const KIND: ItemKind = ItemKind::new("thing");

    fn edit_by(user: u64, is_manager: bool) -> LibraryEdit {
        let library =
            GuildLibrary::from(vec![SavedItem { id: Some(ItemId(1)), ..SavedItem::new(KIND, "Old", UserId(1), &0) }]);
        LibraryEdit::new(library, Caller { id: UserId(user), is_manager })
    }

    #[test]
    fn only_its_owner_or_a_manager_replaces_or_removes_an_item() {
        for (user, is_manager, may) in [(1, false, true), (2, false, false), (2, true, true)] {
            let mut edit = edit_by(user, is_manager);
            assert_eq!(edit.save(SavedItem::new(KIND, "OLD", UserId(user), &1), 9).is_ok(), may);
            assert_eq!(edit.remove(KIND, "thing", "old").is_ok(), may);
            assert_eq!(edit.into_changes().len(), if may { 2 } else { 0 });
        }
    }

    #[test]
    fn a_full_library_refuses_a_new_item_and_still_takes_an_update() {
        let mut edit = edit_by(1, false);
        let saved = ["New", "Newer", "New"].map(|name| edit.save(SavedItem::new(KIND, name, UserId(1), &1), 2));
        assert_eq!(saved, [Ok(()), Err(Refusal::TooManyItems(2)), Ok(())]);
    }
}
