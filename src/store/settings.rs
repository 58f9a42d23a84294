//! What a server manager has chosen.

use ringside_engine::Rules;

use super::{ChannelId, Denial, Guild, Json, StoreError};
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

    /// Those with it referee the dice characters' progress, as managers do.
    pub fn referees(&self) -> Result<Option<RoleId>, StoreError> {
        Ok(self.0.query_one("SELECT referees FROM settings", [], |row| row.get(0))?)
    }

    pub fn set_referees(&self, role: Option<RoleId>) -> Result<(), StoreError> {
        self.0.execute("UPDATE settings SET referees = ?1", [role])?;
        Ok(())
    }

    pub fn is_referee(&self, viewer: &Viewer) -> Result<bool, StoreError> {
        Ok(viewer.caller.is_manager || self.referees()?.is_some_and(|role| viewer.roles.contains(&role)))
    }

    pub fn theme(&self) -> Result<Option<String>, StoreError> {
        Ok(self.0.query_one("SELECT theme FROM settings", [], |row| row.get(0))?)
    }

    pub fn set_theme(&self, name: &str) -> Result<(), StoreError> {
        self.0.execute("UPDATE settings SET theme = ?1", [name])?;
        Ok(())
    }

    pub fn switched_off(&self) -> Result<Vec<Rules>, StoreError> {
        Ok(self.0.query_one("SELECT switched_off FROM settings", [], |row| row.get(0)).map(|Json(rules)| rules)?)
    }

    pub fn switch(&self, rules: Rules, on: bool) -> Result<(), StoreError> {
        let off = self.switched_off()?.into_iter().filter(|&other| other != rules).chain((!on).then_some(rules));
        self.0.execute("UPDATE settings SET switched_off = ?1", [Json(Vec::from_iter(off))])?;
        Ok(())
    }

    pub fn allow(&self, rules: Rules) -> Result<(), StoreError> {
        if self.switched_off()?.contains(&rules) { Err(Denial::SwitchedOff(rules).into()) } else { Ok(()) }
    }

    pub fn is_open_to(&self, viewer: &Viewer) -> Result<bool, StoreError> {
        Ok(viewer.caller.is_manager || self.role()?.is_none_or(|role| viewer.roles.contains(&role)))
    }

    pub fn admit(&self, viewer: &Viewer) -> Result<(), StoreError> {
        if self.is_open_to(viewer)? { Ok(()) } else { Err(Denial::Closed.into()) }
    }
}
