//! Saves, shows, places and removes teams.

use ringside_arena::grid::Cell;
use ringside_engine::{ItemId, Side};
use ringside_message::{Markup, Post};
use ringside_referee::typed::{MAX_NAME, tidy_name};
use ringside_roster::editor::EditorError;
use ringside_roster::roster::{NameHash, Spelling};
use ringside_roster::{InvalidSetup, view};

use super::versions;
use crate::{Answer, Denial, Error, Request};

/// Saves a team, or changes who is in it.
pub async fn set(request: Request<'_>, name: &str, fighters: String) -> Result<Answer, Error> {
    let name = tidy_name(name);
    if !(1..=MAX_NAME).contains(&name.chars().count()) {
        return Err(Denial::NameLength.into());
    }
    let saved = request.transact(move |access| {
        let roster = access.members_roster()?;
        let mut corrections = Vec::new();
        let team = roster.line_up(name, &roster.fighters_named(&fighters, &mut corrections)?);
        let id = access.save_team(&roster, &team)?;
        Ok((access.roster()?, id, corrections, access.receipt()?))
    });
    let (roster, id, corrections, receipt) = saved.await?;
    let text = format!("Saved. {}", view::odds::corrected(Markup::Markdown, &corrections));
    let post = Post { text, ..versions::team(request, roster, id).await? };
    let share = request.share_button(&post).await?;
    Ok(Answer::private(receipt.and(share).on(post)))
}

pub async fn list(request: Request<'_>) -> Result<Answer, Error> {
    let roster = request.members_roster().await?;
    request.shareable(Post::page(|markup| view::team::list(markup, &roster))).await
}

pub async fn show(request: Request<'_>, name: &str) -> Result<Answer, Error> {
    let roster = request.members_roster().await?;
    let id = roster.team(name, Spelling::Forgiving)?.id.ok_or(Denial::ItemGone)?;
    versions::show(request, id, None).await.map(Answer::private)
}

/// Shows the grid on which a team is placed.
pub async fn place(request: Request<'_>, name: String) -> Result<Answer, Error> {
    let content = request.glossary()?.content;
    let grid = request.transact(move |access| {
        let roster = access.members_roster()?;
        let (id, team) = access.own_team_named(&roster, &name, Spelling::Forgiving)?;
        Ok(view::team::grid(content, id, &roster.field(&team), 0)?)
    });
    Ok(Answer::private(grid.await?))
}

/// A tap on the grid: on a fighter, or on a cell for it. Whoever stood there swaps places with it.
pub(super) async fn arrange(
    request: Request<'_>,
    id: ItemId,
    fighter: NameHash,
    cell: Option<Cell>,
) -> Result<Answer, Error> {
    let content = request.glossary()?.content;
    let grid = request.transact(move |access| {
        let roster = access.members_roster()?;
        let mut team = access.own_team(&roster, id)?;
        let slot = team.slot_of(fighter).ok_or(EditorError::TeamGone)?;
        if let Some(cell) = cell {
            team.place(&roster.field(&team).cells(content, Side(0)).map_err(InvalidSetup)?, slot, cell);
            access.save_team(&roster, &team)?;
        }
        Ok(view::team::grid(content, id, &roster.field(&team), slot)?)
    });
    Ok(Answer::Update(grid.await?))
}

/// The team keeps the cells that it is shown on, even if nobody was moved.
pub(super) async fn finish_placing(request: Request<'_>, id: ItemId) -> Result<Answer, Error> {
    let content = request.glossary()?.content;
    let placed = request.transact(move |access| {
        let roster = access.members_roster()?;
        let mut team = access.own_team(&roster, id)?;
        let cells = roster.field(&team).cells(content, Side(0)).map_err(InvalidSetup)?;
        for (member, cell) in team.members.iter_mut().zip(cells) {
            member.cell = Some(cell);
        }
        access.save_team(&roster, &team)
    });
    versions::show(request, placed.await?, None).await.map(Answer::Update)
}

pub async fn remove(request: Request<'_>, name: String) -> Result<Answer, Error> {
    request
        .transact(move |access| {
            let (id, team) = access.own_team_named(&access.members_roster()?, &name, Spelling::Strict)?;
            access.remove(id)?;
            let text = format!("Removed the team {}.", Markup::Markdown.bold(&team.name));
            Ok(Answer::private(access.receipt()?.on(Post::text(text))))
        })
        .await
}
