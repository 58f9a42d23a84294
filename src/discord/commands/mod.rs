//! The slash commands. A function's doc comment is what Discord shows as its description.

pub mod advice;
mod advise;
pub mod battle;
pub mod bench;
mod boss;
pub mod bracket;
mod cards;
pub mod dice;
pub mod forget;
pub mod lookup;
pub mod odds;
pub mod play;
mod referee;
pub mod result;
pub mod roster;
mod settings;
pub mod team;

use std::sync::Arc;

use super::{Bot, Fault};

pub fn all() -> Vec<poise::Command<Arc<Bot>, Fault>> {
    vec![
        lookup::help(),
        lookup::desc(),
        lookup::item(),
        lookup::class(),
        lookup::classes(),
        roster::roster(),
        roster::add_message(),
        team::team(),
        odds::odds(),
        advise::advise(),
        bracket::bracket(),
        result::result(),
        battle::battle(),
        play::enter(),
        play::leave(),
        play::act(),
        play::preset(),
        play::status(),
        play::turnorder(),
        referee::referee(),
        boss::boss(),
        dice::dice(),
        cards::cards(),
        settings::settings(),
    ]
}
