//! Saved teams, and where their fighters start.

use itertools::Itertools;

use super::figures::counted;
use super::sheet::standing;
use super::{Markup, Page};
use crate::roster::SavedTeam;
use crate::rules::arena::content::Content;
use crate::rules::arena::grid::Cell;
use crate::rules::arena::setup::Team;

pub fn list(markup: Markup, teams: &[SavedTeam]) -> Page {
    let mut page = Page::new(counted(teams.len() as u64, "saved team"));
    for team in teams {
        page.line(format!(
            "{}: {}",
            markup.bold(&team.name),
            markup.text(&team.members.iter().map(|(name, _)| name).join(", "))
        ));
    }
    page.lines.extend(teams.is_empty().then(|| "`/team set` saves one.".to_owned()));
    page
}

/// The number of whoever starts on a cell, or a dot.
pub fn occupant(cells: &[Cell], cell: Cell) -> String {
    cells.iter().position(|&taken| taken == cell).map_or("·".to_owned(), |slot| (slot + 1).to_string())
}

/// `cells` are its members' starting cells as Team 1.
pub fn page(markup: Markup, content: &Content, team: &Team, cells: &[Cell]) -> Page {
    let mut page = Page::new("Team");
    page.line(markup.bold(&team.title()));
    for ((number, member), cell) in (1..).zip(&team.members).zip(cells) {
        let fighter = &member.fighter;
        page.line(format!("#{number} {} at {cell}: {}", markup.bold(&fighter.name), standing(content, fighter)));
    }
    page.footer = "Cells are (column,row). On the far side of the board, the team stands mirrored.".into();
    page
}
