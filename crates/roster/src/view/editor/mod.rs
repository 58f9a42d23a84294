//! `/team edit`: a team's builds, what the last edit did to its odds, and the controls for the next.

mod controls;

pub use controls::controls;
use itertools::Itertools;
use ringside_arena::change::Slot;
use ringside_arena::content::Content;
use ringside_arena::fighter::Fighter;
use ringside_arena::setup::Team;
use ringside_engine::ItemId;
use ringside_engine::odds::Shift;
use ringside_engine::odds::spread::Spread;
use ringside_message::figures::counted;
use ringside_message::{Markup, Page};
use ringside_referee::odds::headline;
use serde::{Deserialize, Serialize};

use super::{changes, odds, team};
use crate::editor::EditorError;
use crate::forecast::OddsQuestion;
use crate::roster::{NameHash, Roster};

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
    pub fn first(team: ItemId, fighter: &str) -> Self {
        Self(team, NameHash::of(fighter), Slot::Technique(0), SlotProperty::Entry)
    }
}

/// How a team fares against its last opponent.
pub struct EditTrial {
    pub question: OddsQuestion,
    pub fights: u32,
    /// The win chance of the team as it is now.
    pub spread: Spread,
    /// How the win chance has moved with the last edit, if there has just been one.
    pub last_edit: Option<Shift>,
    /// How the win chance has moved from that of the pasted sheets.
    pub all_edits: Shift,
}

/// What an edit did, in plain text.
pub fn edit(content: &Content, before: &Fighter, after: &Fighter) -> Vec<String> {
    let lines = changes::in_build(content, before, after, true);
    lines.into_iter().map(|line| format!("{}, {line}", after.name)).collect()
}

/// `news` is plain text. Without a trial there is a reason in its place.
pub fn page(
    markup: Markup,
    content: &Content,
    roster: &Roster,
    team: &Team,
    change_lines: &[String],
    trial: &Result<EditTrial, EditorError>,
) -> Page {
    let mut page = Page::new("Trying a build");
    let notes = match trial {
        Ok(EditTrial { question, fights, spread, last_edit, all_edits }) => {
            page.line(format!(
                "{} against {}",
                markup.bold(&team.title()),
                markup.bold(&question.setup.teams[1].title())
            ));
            page.lines.extend(change_lines.iter().map(|line| markup.text(line)));
            if let Some(shift) = last_edit {
                page.line(format!("This edit: {}", odds::shift(markup, *shift)));
            }
            let is_edited = team.members.iter().any(|member| member.is_edited);
            if is_edited && last_edit.as_ref() != Some(all_edits) {
                page.line(format!("All edits: {}", odds::shift(markup, *all_edits)));
            }
            page.line(format!(
                "As {}, it wins {}.",
                if is_edited { "edited" } else { "pasted" },
                headline(markup, *spread)
            ));
            let mut notes = odds::legend(question.setup.teams.iter().flat_map(|team| &team.members)).collect_vec();
            notes.push(format!("the same {} each time · seed {}", counted(*fights, "fight"), question.seed.0));
            notes.extend(odds::unusual(question.setup.switches));
            notes
        }
        Err(why) => {
            page.line(markup.bold(&team.title()));
            page.lines.extend(change_lines.iter().chain([&why.to_string()]).map(|line| markup.text(line)));
            odds::legend(team.members.iter()).collect()
        }
    };
    page.gap();
    page.lines.extend(team::builds(markup, content, roster, team));
    page.footer = notes.join(" · ");
    page
}
