//! Who manages each guild. An interaction says so itself, but a line of chat comes with only its author's roles.
//!
//! serenity's cache would know too, at the cost of keeping every channel, role and emoji of every guild.

use std::collections::HashMap;
use std::sync::{Mutex, PoisonError};

use poise::serenity_prelude::{Event, GuildId, Role, RoleId, UserId};

use super::call::makes_a_manager;

#[derive(Default)]
struct GuildManagers {
    owner: Option<UserId>,
    roles: Vec<RoleId>,
}

impl GuildManagers {
    fn note_role(&mut self, role: &Role) {
        self.roles.retain(|&other| other != role.id);
        self.roles.extend(makes_a_manager(role.permissions).then_some(role.id));
    }
}

/// Each guild's owner, and its roles that make a member a manager.
#[derive(Default)]
pub struct Managers(Mutex<HashMap<GuildId, GuildManagers>>);

impl Managers {
    pub fn note(&self, event: &Event) {
        let mut guilds = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let mut replace = |guild, owner, roles: &HashMap<RoleId, Role>| {
            let roles = roles.values().filter(|role| makes_a_manager(role.permissions)).map(|role| role.id).collect();
            guilds.insert(guild, GuildManagers { owner: Some(owner), roles });
        };
        match event {
            Event::GuildCreate(event) => replace(event.guild.id, event.guild.owner_id, &event.guild.roles),
            Event::GuildUpdate(event) => replace(event.guild.id, event.guild.owner_id, &event.guild.roles),
            Event::GuildDelete(event) => _ = guilds.remove(&event.guild.id),
            // A deleted role needs no note, since no member has it.
            Event::GuildRoleCreate(event) => guilds.entry(event.role.guild_id).or_default().note_role(&event.role),
            Event::GuildRoleUpdate(event) => guilds.entry(event.role.guild_id).or_default().note_role(&event.role),
            _ => {}
        }
    }

    pub fn includes(&self, guild: GuildId, user: UserId, roles: &[RoleId]) -> bool {
        let has = |role: &RoleId| roles.contains(role) || *role == guild.everyone_role();
        let guilds = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        guilds.get(&guild).is_some_and(|managers| managers.owner == Some(user) || managers.roles.iter().any(has))
    }
}
