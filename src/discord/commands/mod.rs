//! The slash commands. A function's doc comment is what Discord shows as its description.

pub mod battle;
mod lookup;
mod odds;
mod roster;
pub mod team;

use std::sync::Arc;

use super::{Bot, Fault};

pub fn all() -> Vec<poise::Command<Arc<Bot>, Fault>> {
    vec![
        lookup::help(),
        lookup::desc(),
        lookup::class(),
        lookup::classes(),
        roster::roster(),
        roster::add_message(),
        team::team(),
        odds::odds(),
        battle::battle(),
    ]
}
