//! A guild's library, for the commands that are a game's own.

use ringside_engine::RulesId;
use ringside_engine::stored::GuildLibrary;
use ringside_referee::{ItemChange, LibraryEdit, Refusal};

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

    /// Makes a game's changes in one transaction, or none of them if it refuses.
    pub async fn edit_library<T: Send + 'static>(
        self,
        change: impl FnOnce(&mut LibraryEdit) -> Result<T, Refusal> + Send + 'static,
    ) -> Result<T, Error> {
        self.transact(|access| {
            let mut edit = LibraryEdit::new(access.library()?, access.caller(), access.is_referee()?);
            let answer = change(&mut edit)?;
            for change in edit.into_changes() {
                match change {
                    ItemChange::Save(item) => access.guild.save_item(&item)?,
                    ItemChange::Remove(kind, name) => access.guild.remove_item(&kind, &name)?,
                }
            }
            Ok(answer)
        })
        .await
    }
}
