//! A guild's library, for the commands that are a game's own.

use ringside_engine::RulesId;
use ringside_engine::stored::{GuildLibrary, SavedItem};
use ringside_referee::{ItemChange, LibraryEdit, Receipt, Refusal};
use ringside_store::{GuildTransaction, ItemState};

use crate::{Error, Request};

impl Request<'_> {
    /// As much of it as the caller may see.
    pub async fn library(self) -> Result<GuildLibrary, Error> {
        self.transact(|access| access.library()).await
    }

    /// Refuses rules that the guild has switched off.
    pub async fn allow(self, rules: RulesId) -> Result<(), Error> {
        self.transact(move |access| access.allow(&rules)).await
    }

    /// Makes a game's changes in one transaction, or none of them if it refuses. The receipt gets an Undo button.
    pub async fn edit_library<T: Into<Receipt>>(
        self,
        change: impl FnOnce(&mut LibraryEdit) -> Result<T, Refusal> + Send + 'static,
    ) -> Result<Receipt, Error> {
        self.transact(|access| {
            let mut edit = LibraryEdit::new(access.library()?, access.caller());
            let receipt: Receipt = change(&mut edit)?.into();
            for change in edit.into_changes() {
                let state = match change {
                    ItemChange::Save(item) => ItemState { item: in_place(access.guild, item)?, is_removed: false },
                    ItemChange::Remove(id) => ItemState { item: access.item(id)?, is_removed: true },
                };
                access.write(&state)?;
            }
            Ok(Receipt { post: access.receipt()?.on(receipt.post), ..receipt })
        })
        .await
    }
}

/// A game's item, with the id and the owners of the one that it replaces.
fn in_place(guild: &GuildTransaction, item: SavedItem) -> Result<SavedItem, Error> {
    let stored = guild.items_named(&item.name)?.into_iter().find(|stored| stored.kind == item.kind);
    Ok(stored.map_or_else(
        || item.clone(),
        |SavedItem { id, owner, added_by, .. }| SavedItem { id, owner, added_by, ..item.clone() },
    ))
}
