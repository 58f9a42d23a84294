//! The slash commands that all games share. A function's doc comment is what Discord shows as its description.

mod battle;
pub mod forget;
mod lookup;
mod odds;
pub mod play;
mod referee;
mod settings;

use poise::serenity_prelude::InstallationContext;

use super::games::{arena, boss, cards, dice};
use super::{Command, options};

pub fn all() -> Vec<Command> {
    let mut commands = vec![
        lookup::help(),
        lookup::desc(),
        lookup::item(),
        lookup::class(),
        lookup::classes(),
        arena::roster::roster(),
        arena::roster::add_message(),
        arena::roster::odds_against(),
        arena::team::team(),
        odds::odds(),
        arena::advise::advise(),
        arena::bracket::bracket(),
        arena::result::result(),
        battle::battle(),
        play::enter(),
        play::leave(),
        play::act(),
        play::preset(),
        play::status(),
        play::turnorder(),
        play::roll(),
        referee::referee(),
        boss::boss(),
        dice::dice(),
        cards::cards(),
        settings::settings(),
    ];
    for command in &mut commands {
        options::add_game_options(command);
        // Left open, it would let members install the bot for themselves and use it in servers that it is not in.
        command.install_context = Some(vec![InstallationContext::Guild]);
    }
    commands
}
