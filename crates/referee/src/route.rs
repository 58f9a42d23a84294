//! What the buttons, menus and forms of a battle mean.

use ringside_engine::{BattleId, Side};
use ringside_message::Route;
use serde::{Deserialize, Serialize};

/// The route of a control of a battle.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct BattleRoute {
    pub battle: (BattleId, BattleTap),
}

impl Route for BattleRoute {}

/// What a button or a menu of a battle does.
/// A number is the version of the battle's record that the panel was made for.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum BattleTap {
    /// Opens a menu of fighters, which is [`BattleTap::Enter`].
    Join(Side),
    Enter(Side),
    /// The same menu, for the bot to play what is picked.
    Fill(Side),
    /// Closes the lobby of a challenge.
    CallOff,
    /// Opens a lobby like that of a finished battle, or enters that lobby as before.
    Rematch,
    Leave,
    Start,
    /// Goes on with a battle that a change of rules has halted.
    Resume,
    /// One of a panel's menus, whose values are places in the list of offers.
    Menu(u32, usize),
    Offer(u32, usize),
    /// Opens a private page of all the offers, whose menus are [`BattleTap::Listed`].
    Choices(u32, usize),
    Listed(u32, usize),
    /// Shows the AI's move in private, under which [`BattleTap::Follow`] plays that offer.
    Hint,
    Follow(u32, usize),
    Auto(u32),
    Autopilot(bool),
    Status,
    /// Opens a private panel of reactions, whose menus are [`BattleTap::Reply`] and [`BattleTap::Stance`].
    React(u32),
    Reply(u32),
    /// `Decline` passes from the private panel of reactions, and `Pass` from the public post.
    Decline(u32),
    Pass(u32),
    /// A menu whose values are a stance's word and a skill.
    Stance,
    /// Opens the form that is [`BattleTap::Roleplay`].
    Write,
    Roleplay,
}

impl BattleTap {
    pub fn route(self, battle: BattleId) -> BattleRoute {
        BattleRoute { battle: (battle, self) }
    }
}
