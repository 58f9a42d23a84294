//! Saved teams, and where their fighters start.

use itertools::Itertools;
use ringside_arena::content::Content;
use ringside_arena::setup::{Member, Team};
use ringside_engine::Side;
use ringside_message::figures::counted;
use ringside_message::themes::Theme;
use ringside_message::{Markup, Page, Post};

use super::picture::teams;
use super::sheet::standing;
use super::{changes, odds};
use crate::InvalidSetup;
use crate::roster::{Roster, SavedTeam};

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
fn builds(markup: Markup, content: &Content, roster: &Roster, team: &Team) -> Vec<String> {
    let mut lines = Vec::new();
    for (number, member) in (1..).zip(&team.members) {
        let build = &member.fighter;
        lines.push(format!("#{number} {}: {}", markup.bold(&member.title()), standing(content, build)));
        let edits =
            roster.sheet(&build.name).into_iter().flat_map(|sheet| changes::in_build(content, &sheet, build, true));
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
    Ok(post.with(teams::formation(content, team, &cells, None).png("formation", theme)))
}
