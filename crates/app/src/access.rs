//! Who may see and change what. Every use case reaches a guild's file through an [`Access`].

use ringside_engine::stored::{GuildLibrary, ItemKind, SavedItem};
use ringside_engine::{Caller, RoleId, RulesId};
use ringside_store::GuildTransaction;

use crate::{Denial, Error};

/// A member of a guild, with their roles in it.
#[derive(Debug, Clone)]
pub struct Member {
    pub caller: Caller,
    pub roles: Vec<RoleId>,
}

/// One member's access to a guild's file, within a transaction.
pub struct Access<'a> {
    pub guild: &'a GuildTransaction<'a>,
    pub member: &'a Member,
}

impl Access<'_> {
    pub fn caller(&self) -> Caller {
        self.member.caller
    }

    /// Whether everybody's sheets and teams are open to the member.
    pub fn is_admitted(&self) -> Result<bool, Error> {
        let role = self.guild.settings()?.role;
        Ok(self.caller().is_manager || role.is_none_or(|role| self.member.roles.contains(&role)))
    }

    pub fn admit(&self) -> Result<(), Error> {
        if self.is_admitted()? { Ok(()) } else { Err(Denial::Closed.into()) }
    }

    /// Whether the guild trusts the member with everybody's progress.
    pub fn is_referee(&self) -> Result<bool, Error> {
        let role = self.guild.settings()?.referees;
        Ok(self.caller().is_manager || role.is_some_and(|role| self.member.roles.contains(&role)))
    }

    /// Refuses rules that the guild has switched off.
    pub fn allow(&self, rules: &RulesId) -> Result<(), Error> {
        if self.guild.settings()?.switched_off.contains(rules) {
            return Err(Denial::SwitchedOff(rules.clone()).into());
        }
        Ok(())
    }

    /// A member who is not admitted sees only their own fighters, and no teams.
    pub fn library(&self) -> Result<GuildLibrary, Error> {
        let mut library = self.guild.library()?;
        if !self.is_admitted()? {
            let is_own = |item: &SavedItem| [item.owner, item.added_by].contains(&self.caller().id);
            library
                .items
                .retain(|item| item.kind != ItemKind::TEAM && (item.kind != ItemKind::FIGHTER || is_own(item)));
            library.is_closed = true;
        }
        Ok(library)
    }
}
