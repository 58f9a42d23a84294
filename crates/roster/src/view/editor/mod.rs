//! `/team edit` and `/team place`: a team's drafts with their odds, and the controls for the next edit.

mod builds;
mod drafts;

pub(crate) use builds::builds_controls;
pub(crate) use drafts::{compare_controls, grid_controls};
use itertools::Itertools;
use ringside_arena::change::Slot;
use ringside_arena::content::Content;
use ringside_arena::fighter::Fighter;
use ringside_arena::setup::Member;
use ringside_engine::ItemId;
use ringside_message::figures::{chance, counted};
use ringside_message::themes::Theme;
use ringside_message::{Markup, Page, Post};
use ringside_referee::odds::headline;
use serde::{Deserialize, Serialize};

use super::picture::teams;
use super::{changes, odds};
use crate::editor::{EditTrial, EditorError, TeamEditor};
use crate::roster::{NameHash, SavedTeam};

/// What the editor shows: the fighters' builds, their cells, or the drafts side by side.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Screen {
    Builds,
    Grid,
    Compare,
}

/// The team, fighter, slot and aspect that the editor has open. It is a tuple to keep the ids that hold it short.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct EditorCursor(pub ItemId, pub NameHash, pub Slot, pub SlotProperty);

/// Which property of a slot the editor is choosing.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum SlotProperty {
    Entry,
    /// For a Fantomon, this aspect is its quality and its form.
    Rank,
    Level,
}

impl EditorCursor {
    /// The cursor on a fighter's first slot.
    pub fn on(team: ItemId, fighter: NameHash) -> Self {
        Self(team, fighter, Slot::Technique(0), SlotProperty::Entry)
    }
}

/// What an edit did, in plain text.
pub fn edit(content: &Content, before: &Fighter, after: &Fighter) -> Vec<String> {
    let lines = changes::in_build(content, before, after, true);
    lines.into_iter().map(|line| format!("{}, {line}", after.name)).collect()
}

/// What a draft is called, by its place.
fn draft_name(place: usize) -> String {
    format!("Draft {}", char::from(b'A' + place as u8))
}

/// Without a trial there is a reason in its place.
pub(crate) fn post(editor: &TeamEditor, screen: Screen, trial: &Result<EditTrial, EditorError>, theme: &Theme) -> Post {
    let post = Post::page(|markup| page(markup, editor, screen, trial));
    let (Screen::Grid, Ok(cells)) = (screen, editor.cells()) else { return post };
    let enemy = trial.as_ref().ok().map(|trial| &trial.question.setup.teams[1]);
    let team = editor.roster.field(editor.drafts.current());
    post.with(teams::formation(editor.content(), &team, &cells, enemy).png("formation", theme))
}

fn page(markup: Markup, editor: &TeamEditor, screen: Screen, trial: &Result<EditTrial, EditorError>) -> Page {
    let TeamEditor { roster, drafts, .. } = editor;
    let team = roster.field(drafts.current());
    let mut page = Page::new(match screen {
        Screen::Builds => "Trying a build",
        Screen::Grid => "Trying a formation",
        Screen::Compare => "Drafts side by side",
    });
    let enemy = trial.as_ref().ok().map(|trial| &trial.question.setup.teams[1]);
    let against = enemy.map(|enemy| format!(" against {}", markup.bold(&odds::short_title(enemy))));
    page.line(markup.bold(&team.title()) + &against.unwrap_or_default());
    page.lines.extend(editor.news.iter().map(|line| markup.text(line)));
    let mut notes =
        odds::legend(team.members.iter().chain(enemy.iter().flat_map(|enemy| &enemy.members))).collect_vec();
    match trial {
        Ok(EditTrial { question, fights, saved, drafts: shifts, last_edit }) => {
            let last_edit = last_edit.filter(|&shift| shift != shifts[drafts.open]);
            page.lines.extend(last_edit.map(|shift| format!("This edit: {}", odds::shift(markup, shift))));
            page.gap();
            page.line(format!("As saved, it wins {}.", headline(markup, *saved)));
            for (place, shift) in shifts.iter().enumerate().filter(|_| shifts.len() > 1 || drafts.is_changed()) {
                let noise = if shift.is_clear() || shift.margin == 0.0 { "" } else { ", maybe luck" };
                page.line(format!(
                    "{}{}: {} ({:+.1} ± {:.1}{noise})",
                    if place == drafts.open { "▶ " } else { "" },
                    draft_name(place),
                    markup.bold(&chance(shift.after, 0)),
                    100.0 * shift.gain(),
                    100.0 * shift.margin
                ));
            }
            notes.push(format!("the same {} each time · seed {}", counted(*fights, "fight"), question.seed.0));
            notes.extend(odds::unusual(question.setup.switches));
        }
        Err(why) => page.line(markup.text(&why.to_string())),
    }
    if drafts.is_outdated() {
        page.line("⚠️ The team has been saved anew since this draft was begun. Save replaces that.");
    } else if drafts.is_changed() {
        page.line(markup.small("The team stays as it is until you tap Save."));
    }
    page.gap();
    match screen {
        Screen::Builds => {
            page.line(markup.text(&team.members.iter().map(Member::title).join(", ")));
            let earlier = differences(editor, drafts.current())
                .into_iter()
                .filter(|line| drafts.is_changed() && !editor.news.contains(line));
            page.lines.extend(earlier.map(|line| markup.small(&line)));
            page.lines.extend(drafts.current().shortfall().map(|remark| odds::corrected(markup, &[remark])));
        }
        Screen::Grid => page.line("Tap a fighter's number, then a free cell."),
        Screen::Compare => {
            for (place, draft) in drafts.teams.iter().enumerate() {
                page.line(markup.bold(&draft_name(place)));
                page.lines.extend(differences(editor, draft).iter().map(|line| markup.text(line)));
            }
        }
    }
    page.footer = notes.join(" · ");
    page
}

/// How a draft differs from the saved team, in plain text.
fn differences(editor: &TeamEditor, draft: &SavedTeam) -> Vec<String> {
    let [saved, draft] = [&editor.drafts.saved, draft].map(|team| editor.roster.field(team));
    let mut lines = Vec::new();
    let mut moved = Vec::new();
    for member in &draft.members {
        let name = &member.fighter.name;
        match saved.members.iter().find(|old| old.fighter.name == *name) {
            Some(old) => {
                lines.extend(edit(editor.content(), &old.fighter, &member.fighter));
                moved.extend(member.cell.filter(|_| old.cell != member.cell).map(|cell| format!("{name} {cell}")));
            }
            None => lines.push(format!("With {name}")),
        }
    }
    lines.extend((!moved.is_empty()).then(|| format!("Cells: {}", moved.join(", "))));
    if lines.is_empty() { vec!["As saved, so far".into()] } else { lines }
}
