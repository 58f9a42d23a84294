//! Saves, shows and removes teams.

use ringside_message::{Markup, Post};
use ringside_referee::typed::{MAX_NAME, tidy_name};
use ringside_roster::roster::Spelling;
use ringside_roster::view;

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
