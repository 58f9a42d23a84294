//! Saves, shows, places and removes teams.

use ringside_arena::grid::Cell;
use ringside_engine::{Side, TeamId};
use ringside_message::{Markup, Post};
use ringside_referee::typed::{MAX_NAME, tidy_name};
use ringside_roster::editor::EditorError;
use ringside_roster::roster::{NameHash, Roster, SavedTeam, Spelling};
use ringside_roster::{InvalidSetup, view};

use crate::{Answer, Denial, Error, Request};

async fn draw(request: Request<'_>, roster: Roster, team: SavedTeam) -> Result<Post, Error> {
    let content = request.glossary()?.content;
    let theme = request.theme().await?;
    Ok(request.app.work(move || view::team::post(content, &roster, &roster.field(&team), theme)).await??)
}

/// Saves a team, or changes who is in it.
pub async fn set(request: Request<'_>, name: &str, fighters: String) -> Result<Answer, Error> {
    let name = tidy_name(name);
    if !(1..=MAX_NAME).contains(&name.chars().count()) {
        return Err(Denial::TeamName.into());
    }
    let saved = request.transact(move |access| {
        let roster = access.whole_roster()?;
        let mut corrections = Vec::new();
        let team = roster.line_up(name, &roster.fighters_named(&fighters, &mut corrections)?);
        access.save_team(&team)?;
        Ok((roster, team, corrections))
    });
    let (roster, team, corrections) = saved.await?;
    let text = format!("Saved. {}", view::odds::corrected(Markup::Markdown, &corrections));
    request.shareable(Post { text, ..draw(request, roster, team).await? }).await
}

pub async fn list(request: Request<'_>) -> Result<Answer, Error> {
    let roster = request.whole_roster().await?;
    request.shareable(Post::page(|markup| view::team::list(markup, &roster))).await
}

pub async fn show(request: Request<'_>, name: &str) -> Result<Answer, Error> {
    let roster = request.whole_roster().await?;
    let team = roster.team(name, Spelling::Forgiving)?.clone();
    request.shareable(draw(request, roster, team).await?).await
}

/// Shows the grid on which a team is placed.
pub async fn place(request: Request<'_>, name: String) -> Result<Answer, Error> {
    let content = request.glossary()?.content;
    let grid = request.transact(move |access| {
        let roster = access.whole_roster()?;
        let (id, team) = access.own_team_named(&roster, &name, Spelling::Forgiving)?;
        Ok(view::team::grid(content, id, &roster.field(&team), 0)?)
    });
    Ok(Answer::private(grid.await?))
}

/// A tap on the grid: on a fighter, or on a cell for it. Whoever stood there swaps places with it.
pub(super) async fn arrange(
    request: Request<'_>,
    id: TeamId,
    fighter: NameHash,
    cell: Option<Cell>,
) -> Result<Answer, Error> {
    let content = request.glossary()?.content;
    let grid = request.transact(move |access| {
        let roster = access.whole_roster()?;
        let mut team = access.own_team(id)?;
        let slot = team.slot_of(fighter).ok_or(EditorError::TeamGone)?;
        if let Some(cell) = cell {
            team.place(&roster.field(&team).cells(content, Side(0)).map_err(InvalidSetup)?, slot, cell);
            access.save_team(&team)?;
        }
        Ok(view::team::grid(content, id, &roster.field(&team), slot)?)
    });
    Ok(Answer::Update(grid.await?))
}

/// The team keeps the cells that it is shown on, even if nobody was moved.
pub(super) async fn finish_placing(request: Request<'_>, id: TeamId) -> Result<Answer, Error> {
    let content = request.glossary()?.content;
    let placed = request.transact(move |access| {
        let roster = access.whole_roster()?;
        let mut team = access.own_team(id)?;
        let cells = roster.field(&team).cells(content, Side(0)).map_err(InvalidSetup)?;
        for (member, cell) in team.members.iter_mut().zip(cells) {
            member.cell = Some(cell);
        }
        access.save_team(&team)?;
        Ok((roster, team))
    });
    let (roster, team) = placed.await?;
    let post = draw(request, roster, team).await?;
    let share = request.share_button(&post).await?;
    Ok(Answer::Update(post.and(share)))
}

pub async fn remove(request: Request<'_>, name: String) -> Result<Answer, Error> {
    let report = request.transact(move |access| {
        let (id, team) = access.own_team_named(&access.whole_roster()?, &name, Spelling::Strict)?;
        access.guild.remove_team(id)?;
        Ok(format!("Removed the team {}.", Markup::Markdown.bold(&team.name)))
    });
    Ok(Answer::private(Post::text(report.await?)))
}
