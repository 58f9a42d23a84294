//! How things stand in a battle.

use ringside_engine::ItemId;
use ringside_message::picture::Drawing;
use ringside_message::{Markup, Page, Post};

use super::Game;
use crate::Refusal;

/// Whoever looks at a battle, by what may be shown to them.
#[derive(Debug, Clone, Copy, Default)]
pub struct Onlooker<'a> {
    /// The referee is shown what the game hides from its players.
    pub is_referee: bool,
    /// The guild's items in the battle that the onlooker may not read.
    pub closed_items: &'a [ItemId],
}

/// How one moment of a game's battle is shown.
pub trait Board: Game {
    /// Shows everybody in brief, or one unit in full.
    fn status(
        &self,
        markup: Markup,
        state: &Self::State,
        unit: Option<&str>,
        onlooker: Onlooker,
    ) -> Result<Page, Refusal>;

    /// What the thread is shown before the story begins.
    fn opening(&self, _: Markup) -> Vec<Post> {
        Vec::new()
    }

    fn turn_order(&self, markup: Markup, state: &Self::State) -> Page;

    /// Each side's share of its HP.
    fn health(&self, state: &Self::State) -> Vec<f64>;

    /// A picture of each state, all of one size and framed alike. `chances` are those of the last state.
    fn boards(&self, _states: &[&Self::State], _chances: Option<&[f64]>) -> Vec<Drawing> {
        Vec::new()
    }
}
