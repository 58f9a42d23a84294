//! What a button, a menu or a form means. Its id is this as JSON, so it still works after a restart.

use ringside_arena::change::Change;
use ringside_arena::grid::Cell;
use ringside_engine::{FightNumber, Side};
use serde::{Deserialize, Serialize};

use super::Button;
use super::bench::EditorCursor;
use crate::roster::ranking::Ranking;
use crate::roster::{Tag, UserId};
use crate::store::{BattleId, PredictionId, ReportId, TeamId};

/// What a button, a menu or a form means. Old messages keep their ids, so a variant never changes.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Route {
    /// A message's menu of this number, whose values are routes.
    Menu(u8),
    /// The form that takes templates.
    Paste,
    /// Opens that form again on what was last refused.
    Mend,
    /// A page of the roster, counted from 0.
    List(Ranking, usize),
    Share(ReportId),
    Watch(PredictionId, FightNumber),
    /// The same fight in private, as a file.
    Read(PredictionId, FightNumber),
    Details(PredictionId),
    /// Asks who won in the game, or records it.
    Result(PredictionId, Option<Side>),
    /// Chooses which of a team's fighters to place.
    Lift(TeamId, Tag),
    Place(TeamId, Tag, Cell),
    Placed(TeamId),
    Bench(EditorCursor, Step),
    Battle(BattleId, Tap),
    /// Stops the work for the interaction with this id.
    Cancel(u64),
    Advice(ReportId, AdviceAction),
    /// The form that takes pairings, with the options that the command had.
    Pairings(ReportId),
    /// Opens that form again.
    Reopen(ReportId),
    /// The form that takes dice characters, and the button that opens it again.
    Characters,
    MendCharacters,
    /// A fight of some odds under rules other than the arena's.
    Show(ReportId, FightNumber),
    /// Confirms that a member's data is to be deleted, or the guild's.
    Forget(UserId),
    ForgetAll,
}

/// What is done with some advice. A number is a place among the suggestions that were kept with it.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum AdviceAction {
    Apply(usize),
    Undo(usize),
    /// The player does not have the suggestion's skill.
    Lack(usize),
    /// Takes the skills that were left out back in.
    Readmit,
    Again,
}

/// What is done at a spot of `/team edit`.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Step {
    Go,
    /// To a page of the choices, counted from 0.
    Turn(usize),
    Make(Change),
    /// Opens the form that is [`Step::Stats`], on the build's stats or on what was last refused.
    Form,
    Mend,
    Stats,
    Reset,
    ResetAll,
    Details,
    Share,
}

/// What a button or a menu of a battle does.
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
    /// Opens a private panel of reactions, whose menus are [`Tap::Reply`] and [`Tap::Stance`].
    React(u32),
    Reply(u32),
    /// A pass from that panel, and one from the public post.
    Decline(u32),
    Pass(u32),
    /// A menu whose values are a stance's word and a skill.
    Stance,
    /// Opens the form that is [`Tap::Roleplay`].
    Write,
    Roleplay,
}

impl Route {
    pub fn id(&self) -> String {
        serde_json::to_string(self).expect("a route is plain data")
    }

    pub fn button(&self, label: impl Into<String>) -> Button {
        Button { id: self.id(), label: label.into(), lit: false }
    }
}
