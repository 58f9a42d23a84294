//! Saved teams, and where their fighters start.

use itertools::Itertools;
use ringside_arena::content::Content;
use ringside_arena::setup::{Member, Team};
use ringside_engine::{ItemId, Side};
use ringside_message::figures::counted;
use ringside_message::themes::Theme;
use ringside_message::{Markup, Page, Post, Route, clip};

use super::picture::teams;
use super::sheet::standing;
use super::{changes, odds};
use crate::InvalidSetup;
use crate::roster::{NameHash, Roster, SavedTeam};
use crate::route::RosterRoute;

pub fn list(markup: Markup, roster: &Roster) -> Page {
    let teams = &roster.teams;
    let mut page = Page::new(counted(teams.len() as u64, "saved team"));
    for saved in teams {
        let team = roster.field(saved);
        let members = team.members.iter().map(Member::title).join(", ");
        page.line(format!("{}: {}", markup.bold(&team.title()), markup.text(&members)));
        page.lines.extend(shortfall(markup, saved));
    }
    if teams.is_empty() {
        page.line("`/team set` saves one.");
    }
    page
}

/// Lists a team's members, each followed by the team's edits to its build.
pub fn builds(markup: Markup, content: &Content, roster: &Roster, team: &Team) -> Vec<String> {
    let mut lines = Vec::new();
    for (number, member) in (1..).zip(&team.members) {
        let build = &member.fighter;
        lines.push(format!("#{number} {}: {}", markup.bold(&member.title()), standing(content, build)));
        let edits =
            roster.sheet(&build.name).into_iter().flat_map(|sheet| changes::in_build(content, sheet, build, true));
        lines.extend(edits.map(|edit| markup.text(&format!("✎ {edit}"))));
    }
    lines.extend(roster.saved(team).and_then(|saved| shortfall(markup, saved)));
    lines
}

fn shortfall(markup: Markup, team: &SavedTeam) -> Option<String> {
    team.shortfall().map(|remark| odds::corrected(markup, &[remark]))
}

pub fn post(content: &Content, roster: &Roster, team: &Team, theme: &Theme) -> Result<Post, InvalidSetup> {
    if team.members.is_empty() {
        return Ok(Post::page(|markup| Page { lines: builds(markup, content, roster, team), ..Page::new("Team") }));
    }
    let cells = team.cells(content, Side(0)).map_err(InvalidSetup)?;
    let post = Post::page(|markup| {
        let mut page = Page::new("Team");
        page.line(markup.bold(&team.title()));
        page.lines.extend(builds(markup, content, roster, team));
        if !team.is_placed() {
            page.line(
                "Nobody has placed this team, so odds try a few usual formations, such as this one. \
                 `/team place` fixes it.",
            );
        }
        let mirror = "On the far side of the board, the team stands mirrored".to_owned();
        page.footer = odds::legend(team.members.iter()).chain([mirror]).join(" · ");
        page
    });
    Ok(post.with(teams::formation(content, team, &cells).png("formation", theme)))
}

/// The deployment box as buttons, on which a tap places the member in the slot `lifted`.
pub fn grid(content: &Content, id: ItemId, team: &Team, lifted: usize) -> Result<Post, InvalidSetup> {
    let cells = team.cells(content, Side(0)).map_err(InvalidSetup)?;
    let tag = |slot: usize| NameHash::of(&team.members[slot].fighter.name);
    let square = |cell| {
        let occupant =
            cells.iter().position(|&taken| taken == cell).map_or("·".to_owned(), |slot| (slot + 1).to_string());
        RosterRoute::Place(id, tag(lifted), cell).button(occupant).highlighted(cells[lifted] == cell)
    };
    let fighters = team.members.iter().enumerate().map(|(slot, member)| {
        RosterRoute::Lift(id, tag(slot))
            .button(format!("{} {}", slot + 1, clip(&member.fighter.title(), 12)))
            .highlighted(slot == lifted)
    });
    let rows = content.tables.stage.box_rows().map(|row| row.into_iter().map(square).collect());
    let text = format!(
        "{}: tap a fighter below, then its cell. The enemy is at the top.",
        Markup::Markdown.bold(&team.title())
    );
    Ok(Post { buttons: rows.chain([fighters.collect()]).collect(), ..Post::text(text) }
        .and(RosterRoute::Placed(id).button("Done")))
}
