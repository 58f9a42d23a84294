//! `/team edit` and `/team place`: edits to the drafts of a saved team, and the trial that shows what they are worth.

mod drafts;
mod trial;

pub use drafts::{Drafts, MAX_DRAFTS, StoredDrafts};
use itertools::Itertools;
use ringside_arena::content::Content;
use ringside_arena::fighter::Fighter;
use ringside_arena::grid::Cell;
use ringside_arena::overlay::Overlay;
use ringside_arena::stat::Stat;
use ringside_engine::Side;
use ringside_message::themes::Theme;
use ringside_message::{Field, Form, Post};
pub use trial::EditTrial;

use crate::InvalidSetup;
use crate::forecast::{FightError, OddsQuestion};
use crate::paste::{self, PasteError, stat_line, stat_text};
use crate::roster::{NameHash, Roster, SideError};
use crate::route::{EditorStep, RosterRoute};
use crate::view::editor::{self as view, EditorCursor, Screen};
use crate::view::receipt;

/// Why an edit is refused, or why it cannot be tried.
#[derive(Debug, thiserror::Error)]
pub enum EditorError {
    #[error("that team has changed or gone, so run the command again")]
    TeamGone,
    #[error("that change does not fit the slot as it is now")]
    InvalidChange,
    #[error("there is room for {MAX_DRAFTS} drafts, so discard one first")]
    TooManyDrafts,
    #[error(transparent)]
    Setup(#[from] InvalidSetup),
    #[error(transparent)]
    Stats(#[from] PasteError),
    #[error("It has no opponent yet. Name one with against:, or ask /odds, and each edit shows what it is worth")]
    NoOpponent,
    #[error("Its last match cannot be played: {0}. Name an opponent with against:.")]
    OpponentGone(#[from] SideError),
    #[error("Its last match cannot be played: {0}. Name an opponent with against:.")]
    Unplayable(#[from] FightError),
}

/// A member's drafts of a team, in the editor.
pub struct TeamEditor {
    pub roster: Roster,
    pub drafts: Drafts,
    pub(crate) cursor: EditorCursor,
    /// The cursor's fighter, as its place in the open draft and as its sheet.
    pub(crate) member: usize,
    pub(crate) sheet: Fighter,
    /// What the last tap did, in plain text.
    pub(crate) news: Vec<String>,
    is_just_edited: bool,
}

impl TeamEditor {
    pub fn new(roster: Roster, drafts: Drafts, cursor: EditorCursor) -> Result<Self, EditorError> {
        let member = drafts.current().slot_of(cursor.1).ok_or(EditorError::TeamGone)?;
        let sheet = roster.sheet(&drafts.current().members[member].name).ok_or(EditorError::TeamGone)?.into_owned();
        Ok(Self { roster, drafts, cursor, member, sheet, news: Vec::new(), is_just_edited: false })
    }

    /// Opens the editor on the first fighter of the open draft.
    pub fn at_start(roster: Roster, drafts: Drafts) -> Result<Self, EditorError> {
        let team = drafts.current();
        let (id, first) = team.id.zip(team.members.first()).ok_or(EditorError::TeamGone)?;
        let cursor = EditorCursor::on(id, NameHash::of(&first.name));
        Self::new(roster, drafts, cursor)
    }

    pub(crate) fn content(&self) -> &'static Content {
        self.roster.glossary.content
    }

    pub(crate) fn build(&self) -> Fighter {
        self.drafts.current().members[self.member].edits.on(&self.sheet)
    }

    /// Where the open draft's members start.
    pub(crate) fn cells(&self) -> Result<Vec<Cell>, InvalidSetup> {
        self.roster.field(self.drafts.current()).cells(self.content(), Side(0)).map_err(InvalidSetup)
    }

    /// Does to the drafts what a step asks for. `fields` are the values of the stats form.
    pub fn take(mut self, step: EditorStep, fields: &[String]) -> Result<Self, EditorError> {
        match step {
            EditorStep::Open(place) => self.drafts.switch_to(place)?,
            EditorStep::Copy => self.drafts.copy()?,
            EditorStep::Discard => self.drafts.discard(),
            EditorStep::Undo => {
                self.news.push(if self.drafts.undo() { "Taken back." } else { "There is nothing to take back." }.into())
            }
            EditorStep::ResetAll => {
                self.drafts.replace(self.drafts.current().unedited());
                self.news.push("Every fighter is as pasted again.".into());
            }
            _ => return self.edit_build(step, fields),
        }
        // Another draft may have other fighters.
        let Self { roster, drafts, cursor, news, .. } = self;
        let has_fighter = drafts.current().slot_of(cursor.1).is_some();
        Ok(Self {
            news,
            ..if has_fighter { Self::new(roster, drafts, cursor) } else { Self::at_start(roster, drafts) }?
        })
    }

    fn edit_build(mut self, step: EditorStep, fields: &[String]) -> Result<Self, EditorError> {
        let old = self.build();
        let mut build = old.clone();
        let mut remarks = Vec::new();
        match step {
            EditorStep::Make(change) => {
                change
                    .make(self.content(), self.cursor.2, &self.sheet, &mut build)
                    .map_err(|_| EditorError::InvalidChange)?;
            }
            EditorStep::Stats => {
                let labels = Stat::CORE.map(|stat| format!("{}: ", stat.label())).into_iter().chain([String::new()]);
                let text = labels.zip(fields).map(|(label, value)| label + value).join("\n");
                let (amended, notes) = paste::amend(&text, &old, self.roster.glossary)?;
                build = amended;
                remarks.extend(receipt::remarks(&notes));
            }
            _ => build = self.sheet.clone(),
        }
        let mut team = self.drafts.current().clone();
        team.members[self.member].edits = Overlay::between(&self.sheet, &build);
        self.is_just_edited = !team.is_same_as(self.drafts.current());
        self.drafts.replace(team);
        self.news = view::edit(self.content(), &old, &build);
        if self.news.is_empty() {
            self.news.push("Nothing has changed.".to_owned());
        }
        self.news.extend(remarks);
        Ok(self)
    }

    /// Moves the cursor's fighter. Whoever stood on the cell swaps places with it.
    pub fn place(mut self, cell: Cell) -> Result<Self, EditorError> {
        let mut team = self.drafts.current().clone();
        team.place(&self.cells()?, self.member, cell);
        self.roster.field(&team).cells(self.content(), Side(0)).map_err(InvalidSetup)?;
        self.is_just_edited = !team.is_same_as(self.drafts.current());
        self.drafts.replace(team);
        Ok(self)
    }

    /// Keeps everybody on the cells that they are shown on, even if nobody was moved.
    pub fn fix_cells(self) -> Result<Self, EditorError> {
        let cell = self.cells()?[self.member];
        self.place(cell)
    }

    pub(crate) fn tag_of(&self, member: usize) -> NameHash {
        NameHash::of(&self.drafts.current().members[member].name)
    }

    /// With no page, the menu of choices shows the one that has the present choice.
    pub fn controls(&self, screen: Screen, page: Option<usize>) -> Result<Post, EditorError> {
        Ok(match screen {
            Screen::Builds => view::builds_controls(self, page),
            Screen::Grid => view::grid_controls(self, &self.cells()?),
            Screen::Compare => view::compare_controls(self),
        })
    }

    /// The team's last match, with the open draft as the team.
    pub fn rematch(&self) -> Result<OddsQuestion, EditorError> {
        Ok(self.roster.rematch(self.drafts.current()).ok_or(EditorError::NoOpponent)??)
    }

    /// Plays the trial on the present rayon pool, and shows a screen without its controls.
    pub fn report(&self, screen: Screen, theme: &Theme) -> Post {
        view::post(self, screen, &EditTrial::play(&self.roster, &self.drafts, self.is_just_edited), theme)
    }

    /// Builds the stats form, whose fields start with the build's stats in them.
    pub fn form(&self) -> Form {
        let build = self.build();
        let field = |label: &str, text: String, is_one_line| Field {
            text,
            is_one_line,
            is_required: false,
            ..Field::new(label, label, "A figure, or a step such as +10%")
        };
        let core = Stat::CORE.map(|stat| field(stat.label(), stat_text(stat, build.sheet[stat]), true));
        let others = Stat::on_screen().filter(|stat| !Stat::CORE.contains(stat));
        let others = field("Other stats", others.map(|stat| stat_line(stat, build.sheet[stat])).join("\n"), false);
        Form::new(
            RosterRoute::Editor(self.cursor, EditorStep::Stats),
            "Stats in this team",
            core.into_iter().chain([others]),
        )
    }
}
