//! What a server manager has chosen for the guild, and each member for themselves.

use ringside_engine::{ChannelId, RoleId, RulesId, UserId};
use rusqlite::{OptionalExtension, params};
use serde::{Deserialize, Serialize};

use crate::sql::{Id, Json};
use crate::{GuildTransaction, StoreError};

/// A guild's settings.
#[derive(Debug, Clone, PartialEq)]
pub struct Settings {
    /// Where a pasted template is picked up by itself.
    pub paste_channel: Option<ChannelId>,
    /// Without it, a member sees only their own fighters.
    pub role: Option<RoleId>,
    /// Members with this role referee the characters' progress, as managers do.
    pub referees: Option<RoleId>,
    pub theme: Option<String>,
    pub switched_off: Vec<RulesId>,
    pub camps: Vec<CampRole>,
}

/// A role whose members keep their things to themselves.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct CampRole {
    pub role: RoleId,
    /// The role's name when it was made a camp, for where a mention cannot be shown.
    pub name: String,
    /// This member may change all that is the camp's.
    pub captain: Option<UserId>,
}

impl GuildTransaction<'_> {
    pub fn settings(&self) -> Result<Settings, StoreError> {
        Ok(self.0.query_one(
            "SELECT paste_channel, role, referees, theme, switched_off, camps FROM settings",
            [],
            |row| {
                let (paste_channel, role, referees, theme, Json(switched_off), Json(camps)) = row.try_into()?;
                Ok(Settings {
                    paste_channel: Option::map(paste_channel, Id::get),
                    role: Option::map(role, Id::get),
                    referees: Option::map(referees, Id::get),
                    theme,
                    switched_off,
                    camps,
                })
            },
        )?)
    }

    pub fn member_theme(&self, user: UserId) -> Result<Option<String>, StoreError> {
        Ok(self
            .0
            .query_one("SELECT theme FROM member_themes WHERE user = ?1", [Id(user)], |row| row.get(0))
            .optional()?)
    }

    pub fn set_member_theme(&self, user: UserId, theme: Option<&str>) -> Result<(), StoreError> {
        match theme {
            Some(theme) => self.0.execute("REPLACE INTO member_themes VALUES (?1, ?2)", params![Id(user), theme])?,
            None => self.0.execute("DELETE FROM member_themes WHERE user = ?1", [Id(user)])?,
        };
        Ok(())
    }

    pub fn save_settings(&self, settings: &Settings) -> Result<(), StoreError> {
        let Settings { paste_channel, role, referees, theme, switched_off, camps } = settings;
        self.0.execute(
            "UPDATE settings SET paste_channel = ?1, role = ?2, referees = ?3, theme = ?4, switched_off = ?5, camps = ?6",
            params![paste_channel.map(Id), role.map(Id), referees.map(Id), theme, Json(switched_off), Json(camps)],
        )?;
        Ok(())
    }
}
