//! What the buttons, menus and forms of the roster, its teams and its odds mean.

use ringside_arena::change::Change;
use ringside_arena::grid::Cell;
use ringside_engine::{ChangeId, FightNumber, ItemId, PredictionId, ReportId, Side, UserId};
use ringside_message::Route;
use serde::{Deserialize, Serialize};

use crate::roster::NameHash;
use crate::roster::ranking::Ranking;
use crate::view::editor::EditorCursor;

/// What a control of the roster, its teams or its odds means.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum RosterRoute {
    /// The form that takes templates.
    Paste,
    /// The form that has one fighter's sheet. Another name in it renames that fighter.
    EditSheet(ItemId),
    /// Shows a fighter or a team as it was before a change, or else as it is.
    Version(ItemId, Option<ChangeId>),
    /// Opens the form that takes templates again, on what was last refused.
    Mend,
    /// Applies a fix to this member's kept paste, by its place among those that were offered.
    FixPaste(UserId, ReportId, usize),
    /// A page of the roster, counted from 0.
    List(Ranking, usize),
    Watch(PredictionId, FightNumber),
    /// Sends the fight that `Watch` would show, in private and as a file.
    Read(PredictionId, FightNumber),
    Details(PredictionId),
    /// Asks who won in the game, or records it.
    Result(PredictionId, Option<Side>),
    /// Records a winner though the same sides have just had a result.
    Rematch(PredictionId, Side),
    /// Records a winner in place of an earlier result.
    Correct(ItemId, PredictionId, Side),
    /// Chooses which of a team's fighters to place.
    Lift(ItemId, NameHash),
    Place(ItemId, NameHash, Cell),
    Placed(ItemId),
    #[serde(rename = "bench")]
    Editor(EditorCursor, EditorStep),
    Advice(ReportId, AdviceAction),
    /// The form that takes pairings, with the options that the command had.
    Pairings(ReportId),
    /// Opens the form that takes pairings again.
    Reopen(ReportId),
}

/// What is done with some advice. A number is a place among the suggestions that were kept with it.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum AdviceAction {
    Apply(usize),
    Undo(usize),
    /// The player does not have a skill. The number is its place among those that were assumed.
    Lack(usize),
    /// Lets advice try the skills that were left out again.
    Readmit,
    Again,
}

/// What is done at a cursor of `/team edit`.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum EditorStep {
    Go,
    /// Turns to a page of the choices, counted from 0.
    Turn(usize),
    Make(Change),
    /// Opens the form that is [`EditorStep::Stats`], on the build's stats or on what was last refused.
    Form,
    Mend,
    Stats,
    Reset,
    ResetAll,
    /// Takes back the last edit.
    Undo,
    Details,
    Share,
}

impl Route for RosterRoute {}
