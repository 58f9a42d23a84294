//! `/team edit`: a saved team with one edit made to it, and the trial that shows what the edit is worth.

use std::rc::Rc;

use itertools::Itertools;
use ringside_arena::content::Content;
use ringside_arena::fighter::Fighter;
use ringside_arena::overlay::Overlay;
use ringside_arena::stat::Stat;
use ringside_engine::Side;
use ringside_engine::odds::{Effort, Odds, QUICK_FIGHTS, USUAL_TIME};
use ringside_message::{Field, Form, Post, Route};

use crate::Glossary;
use crate::forecast::{FightError, OddsQuestion};
use crate::paste::{self, PasteError, stat_line, stat_text};
use crate::roster::{Roster, SavedTeam, SideError};
use crate::route::{EditorStep, RosterRoute};
use crate::view::editor::{self as view, EditTrial, EditorCursor};
use crate::view::receipt;

/// Why an edit is refused, or why it cannot be tried.
#[derive(Debug, thiserror::Error)]
pub enum EditorError {
    #[error("that team has changed or gone, so run the command again")]
    TeamGone,
    #[error("that change does not fit the slot as it is now")]
    InvalidChange,
    #[error(transparent)]
    Stats(#[from] PasteError),
    #[error("It has no opponent yet. Name one with against:, or ask /odds, and each edit shows what it is worth")]
    NoOpponent,
    #[error("Its last match cannot be played: {0}. Name an opponent with against:.")]
    OpponentGone(#[from] SideError),
    #[error("Its last match cannot be played: {0}. Name an opponent with against:.")]
    Unplayable(#[from] FightError),
}

/// A saved team in the editor.
pub struct TeamEditor {
    glossary: &'static Glossary,
    pub roster: Roster,
    pub team: SavedTeam,
    cursor: EditorCursor,
    /// The slot of the cursor's fighter.
    member: usize,
    sheet: Fighter,
    /// The team as it was before the latest edit, and the lines that describe that edit.
    edit: Option<(SavedTeam, Vec<String>)>,
}

/// What the editor shows once its trial has been played.
pub struct EditorReport {
    pub page: Post,
    pub controls: Post,
}

impl TeamEditor {
    pub fn new(
        glossary: &'static Glossary,
        roster: Roster,
        team: SavedTeam,
        cursor: EditorCursor,
    ) -> Result<Self, EditorError> {
        let member = team.slot_of(cursor.1).ok_or(EditorError::TeamGone)?;
        let sheet = roster.sheet(&team.members[member].name).ok_or(EditorError::TeamGone)?.clone();
        Ok(Self { glossary, roster, team, cursor, member, sheet, edit: None })
    }

    fn content(&self) -> &'static Content {
        self.glossary.content
    }

    fn build(&self) -> Fighter {
        self.team.members[self.member].edits.on(&self.sheet)
    }

    /// Makes the edit that a step asks for. `fields` are the values of the stats form, and only that step reads them.
    pub fn take(&mut self, step: EditorStep, fields: &[String]) -> Result<(), EditorError> {
        let before = self.team.clone();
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
                let (amended, notes) = paste::amend(&text, &old, self.glossary)?;
                build = amended;
                remarks.extend(receipt::remarks(&notes));
            }
            _ => build = self.sheet.clone(),
        }
        self.team.members[self.member].edits = Overlay::between(&self.sheet, &build);
        let mut change_lines = view::edit(self.content(), &old, &build);
        if step == EditorStep::ResetAll {
            self.team = self.team.unedited();
            change_lines = vec!["Every edit is taken back.".to_owned()];
        } else if change_lines.is_empty() {
            change_lines.push("Nothing has changed.".to_owned());
        }
        change_lines.extend(remarks);
        self.edit = Some((before, change_lines));
        Ok(())
    }

    /// With no page, the menu of choices shows the one that has the present choice.
    pub fn controls(&self, page: Option<usize>) -> Post {
        view::controls(self.content(), &self.roster.field(&self.team), (&self.sheet, &self.build()), self.cursor, page)
    }

    /// The team's last match, with the team as it is now.
    pub fn rematch(&self) -> Result<OddsQuestion, EditorError> {
        Ok(self.roster.rematch(&self.team).ok_or(EditorError::NoOpponent)??)
    }

    /// Plays the same fights with the team as it is, as it was pasted, and as it was before the last edit.
    fn trial(&self) -> Result<EditTrial, EditorError> {
        let question = self.rematch()?;
        let builds = [Some(self.team.clone()), Some(self.team.unedited()), self.edit.clone().map(|(before, _)| before)];
        let teams = builds.iter().flatten().map(|team| self.roster.field(team)).collect_vec();
        let effort = Effort::new(teams.len() as u32 * QUICK_FIGHTS, Some(USUAL_TIME));
        let estimator = self.roster.estimator(self.content());
        let mut played: Vec<Rc<Odds<()>>> = Vec::new();
        for team in &teams {
            if let Some(earlier) = teams[..played.len()].iter().position(|earlier| earlier == team) {
                played.push(Rc::clone(&played[earlier]));
                continue;
            }
            let mut build = question.clone();
            build.setup.teams[0] = team.clone();
            played.push(Rc::new(build.wins(&build.worlds(&estimator)?, &effort)?));
        }
        let shift = |before: &Rc<Odds<()>>| played[0].shift_from(before);
        Ok(EditTrial {
            fights: played[0].fights,
            spread: played[0].spread(Side(0)),
            last_edit: played.get(2).map(shift),
            all_edits: shift(&played[1]),
            question: question.answered(&played[0]),
        })
    }

    /// Plays the trial on the present rayon pool.
    pub fn report(&self) -> EditorReport {
        let team = self.roster.field(&self.team);
        let trial = self.trial();
        let change_lines = self.edit.as_ref().map_or(&[][..], |(_, change_lines)| change_lines);
        let mut controls = self.controls(None);
        if self.edit.as_ref().is_some_and(|(before, _)| *before != self.team) {
            controls.buttons[0].push(RosterRoute::Editor(self.cursor, EditorStep::Undo).button("Undo"));
        }
        EditorReport {
            page: Post::page(|markup| view::page(markup, self.content(), &self.roster, &team, change_lines, &trial)),
            controls,
        }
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
