//! What a button, a menu or a form means. Its id is this as JSON, so it still works after a restart.

use serde::{Deserialize, Serialize};

use super::Button;
use crate::rules::arena::grid::Cell;
use crate::rules::{FightNumber, Seed, Side};
use crate::store::{BattleId, OfferId, TeamId};

/// Old messages keep their ids, so a variant never changes.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Route {
    /// The form that takes templates.
    Paste,
    /// Opens that form again on what was last refused.
    Mend,
    Watch(OfferId, Seed, FightNumber),
    /// Chooses which of a team's slots to place.
    Lift(TeamId, usize),
    Place(TeamId, usize, Cell),
    Battle(BattleId, Tap),
}

/// A number is the version of the battle's record that the panel was made for.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Tap {
    /// Opens a menu of fighters, which is [`Tap::Enter`].
    Join(Side),
    Enter(Side),
    Leave,
    Start,
    /// One of a panel's menus, whose values are places in the list of offers.
    Menu(u32, usize),
    Offer(u32, usize),
    Auto(u32),
    Autopilot(bool),
    Status,
}

impl Route {
    pub fn id(self) -> String {
        serde_json::to_string(&self).expect("a route is plain data")
    }

    pub fn button(self, label: impl Into<String>) -> Button {
        Button { id: self.id(), label: label.into(), lit: false }
    }
}
