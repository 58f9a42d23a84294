//! Takes a change back, or brings an earlier version back. Either is a change that can be undone in turn.

use itertools::Itertools;
use ringside_engine::stored::{ItemKind, SavedItem};
use ringside_engine::{ChangeId, ItemId};
use ringside_message::{Markup, Post, clip};
use ringside_store::{ItemState, Version};

use crate::access::Access;
use crate::{Answer, Denial, Error, Request};

pub(super) const NAMES_LIMIT: usize = 500;

fn is_same_but_for_camp(one: &ItemState, other: &ItemState) -> bool {
    (&one.item.name, &one.item.body, one.is_removed) == (&other.item.name, &other.item.body, other.is_removed)
}

impl Access<'_> {
    /// It is refused if any of the items has been changed again since. A move to another camp and a change of any
    /// other kind do not stand in each other's way.
    /// Returns the items as they are afterwards.
    pub fn undo(&self, change: ChangeId) -> Result<Vec<ItemState>, Error> {
        let versions = self.guild.versions_before(change)?;
        let by = versions.first().ok_or(Denial::TooOldToUndo)?.change.by;
        if !self.caller().may_change([by]) {
            return Err(Denial::NotYourChange.into());
        }
        let mut restored = Vec::new();
        // What goes makes room for what comes back under its name.
        for Version { state: mut before, .. } in versions.into_iter().sorted_by_key(|version| !version.state.is_removed)
        {
            let id = before.item.id.ok_or(Denial::ItemGone)?;
            let now = self.guild.item(id)?.filter(|now| self.viewer.sees(&now.item)).ok_or(Denial::ItemGone)?;
            let later = self.guild.versions(id)?.into_iter().rfind(|version| version.change.id > change);
            let after = later.map_or_else(|| now.clone(), |version| version.state);
            if is_same_but_for_camp(&before, &after) {
                before = ItemState { item: SavedItem { camp: before.item.camp, ..now.item.clone() }, ..now };
            } else if !is_same_but_for_camp(&after, &now) {
                return Err(Denial::ChangedSince(now.item.name).into());
            }
            if before.is_removed {
                before.item = now.item;
            } else if before.item.camp == after.item.camp {
                before.item.camp = now.item.camp;
            } else if after.item.camp != now.item.camp {
                return Err(Denial::ChangedSince(now.item.name).into());
            }
            self.write(&before)?;
            restored.push(before);
        }
        Ok(restored)
    }

    /// The earlier versions of an item that differ from the next, the newest first. They are for those who may change it.
    pub fn earlier_versions(&self, id: ItemId) -> Result<Vec<Version>, Error> {
        let item = self.item(id)?;
        let mut versions = if self.may_change(&item) { self.guild.versions(id)? } else { Vec::new() };
        versions.retain(|Version { state, .. }| !state.is_removed && self.viewer.sees(&state.item));
        versions.dedup_by(|older, newer| older.state.item.body == newer.state.item.body);
        Ok(versions.into_iter().skip_while(|version| version.state.item.body == item.body).collect())
    }

    /// An item as it was before a change.
    pub fn earlier_version(&self, id: ItemId, change: ChangeId) -> Result<SavedItem, Error> {
        self.own_item(id)?;
        let version = self.earlier_versions(id)?.into_iter().find(|version| version.change.id == change);
        Ok(version.ok_or(Denial::TooOldToUndo)?.state.item)
    }
}

pub async fn undo(request: Request<'_>, change: ChangeId) -> Result<Answer, Error> {
    request
        .transact(move |access| {
            let (gone, back): (Vec<_>, Vec<_>) = access.undo(change)?.into_iter().partition(|state| state.is_removed);
            let name = |ItemState { item, .. }: &ItemState| {
                if item.kind == ItemKind::RESULT { format!("result #{}", item.name) } else { item.name.clone() }
            };
            let parts = [("Removed", gone), ("As before", back)].into_iter().filter(|(_, states)| !states.is_empty());
            let mut parts = parts
                .map(|(what, states)| format!("{what}: {}.", clip(&states.iter().map(name).join(", "), NAMES_LIMIT)));
            let text = format!("↩️ Undone. {}", Markup::Markdown.text(&parts.join(" ")));
            Ok(Answer::Update(access.receipt()?.on(Post::text(text))))
        })
        .await
}

/// The item keeps its name and its camp.
pub async fn restore(request: Request<'_>, id: ItemId, change: ChangeId) -> Result<Answer, Error> {
    request
        .transact(move |access| {
            let SavedItem { body, age, .. } = access.earlier_version(id, change)?;
            let item = SavedItem { body, age, ..access.own_item(id)? };
            let text = format!("↩️ {} is back to that version.", Markup::Markdown.bold(&item.name));
            access.put(item)?;
            Ok(Answer::Update(access.receipt()?.on(Post::text(text))))
        })
        .await
}
