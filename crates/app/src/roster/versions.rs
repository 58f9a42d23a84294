//! Shows a fighter or a team, as it is or as it was.

use ringside_engine::stored::{ItemKind, SavedItem};
use ringside_engine::{ChangeId, ItemId};
use ringside_message::{Post, Route};
use ringside_roster::roster::Roster;
use ringside_roster::route::RosterRoute;
use ringside_roster::view;

use crate::items::append;
use crate::route::AppRoute;
use crate::{Denial, Error, Request};

/// With no change, it is the present version, which can be shared.
pub(super) async fn show(request: Request<'_>, id: ItemId, before: Option<ChangeId>) -> Result<Post, Error> {
    let found = request.transact(move |access| {
        let mut library = access.library()?;
        let shown = library.items.iter_mut().find(|item| item.id == Some(id)).ok_or(Denial::ItemGone)?;
        if let Some(change) = before {
            let SavedItem { body, age, .. } = access.earlier_version(id, change)?;
            (shown.body, shown.age) = (body, age);
        }
        let is_team = shown.kind == ItemKind::TEAM;
        let earlier = access.earlier_versions(id)?.into_iter().map(|version| Some(version.change.id));
        Ok((
            access.roster_of(&library)?,
            is_team,
            Vec::from_iter([None].into_iter().chain(earlier)),
            access.item_foot(id)?,
        ))
    });
    let (roster, is_team, versions, foot) = found.await?;
    let claim = (!is_team && !roster.me().is_ok_and(|own| own.id == Some(id)))
        .then(|| RosterRoute::Claim(id).button("This is me"));
    let post = if is_team { team(request, roster, id).await? } else { fighter(request, &roster, id)? };
    let place = versions.iter().position(|&version| version == before).unwrap_or(0);
    let step = |to: usize, label| versions.get(to).map(|&version| RosterRoute::Version(id, version).button(label));
    let earlier = step(place + 1, "◀ Earlier");
    let Some(change) = before else {
        let share = request.share_button(&post).await?;
        return Ok(foot.and(earlier).and(claim).and(share).on(post));
    };
    let restore = AppRoute::Restore(id, change).button("Go back to this").highlighted(true);
    let buttons = [earlier, step(place.saturating_sub(1), "Later ▶"), Some(restore)].into_iter().flatten().collect();
    let post = append(post, &format!("🕘 An earlier version, {place} of {} back", versions.len() - 1));
    Ok(Post { buttons: vec![buttons], ..post })
}

fn fighter(request: Request<'_>, roster: &Roster, id: ItemId) -> Result<Post, Error> {
    let content = request.glossary()?.content;
    let fighter = roster.fighters.iter().find(|fighter| fighter.id == Some(id)).ok_or(Denial::ItemGone)?;
    Ok(Post::page(|markup| view::sheet::page(markup, content, fighter, roster.age(&fighter.name))))
}

pub(super) async fn team(request: Request<'_>, roster: Roster, id: ItemId) -> Result<Post, Error> {
    let content = request.glossary()?.content;
    let theme = request.theme().await?;
    let team = roster.teams.iter().find(|team| team.id == Some(id)).ok_or(Denial::ItemGone)?;
    let team = roster.field(team);
    Ok(request.app.work(move || view::team::post(content, &roster, &team, theme)).await??)
}
