//! What a server manager has chosen.

use super::{ChannelId, Denial, Guild, StoreError};
use crate::roster::{RoleId, Viewer};

impl Guild<'_> {
    /// Where a pasted template is picked up by itself.
    pub fn paste_channel(&self) -> Result<Option<ChannelId>, StoreError> {
        Ok(self.0.query_one("SELECT paste_channel FROM settings", [], |row| row.get(0))?)
    }

    pub fn set_paste_channel(&self, channel: Option<ChannelId>) -> Result<(), StoreError> {
        self.0.execute("UPDATE settings SET paste_channel = ?1", [channel])?;
        Ok(())
    }

    /// Without it, a member sees only their own fighters.
    pub fn role(&self) -> Result<Option<RoleId>, StoreError> {
        Ok(self.0.query_one("SELECT role FROM settings", [], |row| row.get(0))?)
    }

    pub fn set_role(&self, role: Option<RoleId>) -> Result<(), StoreError> {
        self.0.execute("UPDATE settings SET role = ?1", [role])?;
        Ok(())
    }

    pub fn is_open_to(&self, viewer: &Viewer) -> Result<bool, StoreError> {
        Ok(viewer.caller.is_manager || self.role()?.is_none_or(|role| viewer.roles.contains(&role)))
    }

    pub fn admit(&self, viewer: &Viewer) -> Result<(), StoreError> {
        if self.is_open_to(viewer)? { Ok(()) } else { Err(Denial::Closed.into()) }
    }
}
