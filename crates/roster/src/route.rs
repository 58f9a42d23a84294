//! What the buttons, menus and forms of the roster, its teams and its odds mean.

use ringside_arena::change::Change;
use ringside_arena::grid::Cell;
use ringside_engine::{ChangeId, FightNumber, ItemId, PredictionId, ReportId, Side, UserId};
use ringside_message::Route;
use serde::{Deserialize, Serialize};

use crate::bracket::Entrant;
use crate::roster::NameHash;
use crate::roster::ranking::Ranking;
use crate::view::editor::{EditorCursor, Screen};

/// What a control of the roster, its teams or its odds means.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum RosterRoute {
    /// The form that takes templates.
    Paste,
    /// Opens the form for the member's own sheet, and is that form. The id is of the card that asked for it.
    OwnSheet(Option<ItemId>),
    /// Says that the member is this fighter.
    Claim(ItemId),
    /// Posts a card that asks for sheets.
    AskForSheets,
    SheetCall(ItemId, CallStep),
    /// The form that has one fighter's sheet. Another name in it renames that fighter.
    EditSheet(ItemId),
    /// Shows a fighter or a team as it was before a change, or else as it is.
    Version(ItemId, Option<ChangeId>),
    /// Opens the form that takes templates again, on what was last refused.
    Mend,
    /// Applies a fix to this member's kept paste, by its place among those that were offered.
    FixPaste(UserId, ReportId, usize),
    /// A control under this member's kept draft of a sheet from pictures.
    Screenshot(UserId, ReportId, ScreenshotStep),
    /// A page of the roster, counted from 0.
    List(Ranking, usize),
    Watch(PredictionId, FightNumber),
    /// Sends the fight that `Watch` would show, in private and as a file.
    Read(PredictionId, FightNumber),
    /// Says why a side wins or loses.
    Details(PredictionId),
    /// Asks for advice for the member's side of some odds.
    Improve(PredictionId),
    /// Asks for the advice whose request was kept.
    Advise(ReportId),
    /// Asks who won in the game, or records it.
    Result(PredictionId, Option<Side>),
    /// Records a winner though the same sides have just had a result.
    Rematch(PredictionId, Side),
    /// Records a winner in place of an earlier result.
    Correct(ItemId, PredictionId, Side),
    /// Adds the game's battle report to a result.
    BattleReport(ItemId, ReportStep),
    /// Chooses which of a team's fighters to place.
    Lift(ItemId, NameHash),
    Place(ItemId, NameHash, Cell),
    /// Saves the open draft, on the cells that it is shown on.
    Placed(ItemId),
    #[serde(rename = "bench")]
    Editor(EditorCursor, EditorStep),
    Advice(ReportId, AdviceAction),
    /// The form that takes pairings, with the options that the command had.
    Pairings(ReportId),
    /// Opens the form that takes pairings again.
    Reopen(ReportId),
    Bracket(ItemId, BracketStep),
}

/// What is done with a draft of a sheet from pictures.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ScreenshotStep {
    Save,
    /// Opens the form that asks whose sheet it is, and is that form.
    Identify,
    /// Opens a form with the whole sheet, and is that form, which saves it.
    Correct,
    /// A menu whose values are skills' names.
    Technique,
    Charm,
}

/// What is done with a card that asks for sheets.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum CallStep {
    Refresh,
    /// Opens the form with the list, and is that form.
    Names,
}

/// How a result's battle report comes in.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ReportStep {
    /// Opens the form that is [`ReportStep::Figures`], on the result's own figures or on what was last refused.
    Form,
    Mend,
    Figures,
}

/// What is done with a saved bracket. A number is a page of a menu, counted from 0.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum BracketStep {
    /// Records that the first beat the second.
    Won(Entrant, Entrant),
    TakeBack,
    Matches(usize),
    Refresh,
    Share,
    /// The path of a team, or else of the member's own.
    Path(Option<Entrant>),
    Teams(usize),
    /// The odds of the first against the second.
    Odds(Entrant, Entrant),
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
    /// Asks about the same match with the topic at this place in the menu.
    Topic(usize),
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
    Show(Screen),
    /// Opens the draft at this place.
    Open(usize),
    /// Opens a copy of the open draft.
    Copy,
    Discard,
    Save,
}

impl Route for RosterRoute {}
