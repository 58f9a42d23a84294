//! Lists, shows, edits, removes and exports the roster's fighters.

use itertools::Itertools;
use ringside_arena::fighter::Fighter;
use ringside_message::{Attachment, Markup, Post};
use ringside_roster::paste;
use ringside_roster::roster::Spelling;
use ringside_roster::roster::ranking::Ranking;
use ringside_roster::route::RosterRoute;
use ringside_roster::view::ranking;
use strum::{IntoStaticStr, VariantArray};

use super::{pastes, versions};
use crate::{Answer, Audience, Denial, Error, Request};

/// `is_scouting` asks for the short one, for a rival whose sheet is only partly known.
pub fn template(is_scouting: bool) -> Answer {
    Answer::public(Post::text(if is_scouting { paste::scouting_template().into() } else { paste::blank_template() }))
}

/// The ranking's class is as it was typed, and the page counts from 0.
pub async fn list(request: Request<'_>, mut ranking: Ranking, page: usize) -> Result<Answer, Error> {
    if let Some(class) = &mut ranking.class {
        *class = request.glossary()?.classes.look_up("class", class)?.name.clone();
    }
    ranked(request, ranking, page).await.map(Answer::private)
}

pub(super) async fn ranked(request: Request<'_>, ranking: Ranking, page: usize) -> Result<Post, Error> {
    let (post, turns) = ranking::page(request.glossary()?.content, &request.members_roster().await?, &ranking, page);
    let share = request.share_button(&post).await?;
    Ok(Post { buttons: vec![turns], ..post }.and(share))
}

pub async fn show(request: Request<'_>, name: &str) -> Result<Answer, Error> {
    let id = request.roster().await?.fighter(name, Spelling::Forgiving)?.id.ok_or(Denial::ItemGone)?;
    versions::show(request, id, None).await.map(Answer::private)
}

/// Opens a fighter's sheet in a form.
pub async fn edit(request: Request<'_>, name: String) -> Result<Answer, Error> {
    let content = request.glossary()?.content;
    request
        .transact(move |access| {
            let fighter = access.roster()?.fighter(&name, Spelling::Forgiving)?.clone();
            let id = fighter.id.ok_or(Denial::ItemGone)?;
            let template = paste::filled_template(content, &Fighter { name: access.own_item(id)?.name, ..fighter });
            Ok(Answer::Form(pastes::form(RosterRoute::EditSheet(id), "Edit a fighter", 1).filled([template])))
        })
        .await
}

pub async fn remove(request: Request<'_>, name: String) -> Result<Answer, Error> {
    request
        .transact(move |access| {
            let roster = access.roster()?;
            let fighter = roster.fighter(&name, Spelling::Strict)?;
            access.remove(fighter.id.ok_or(Denial::ItemGone)?)?;
            let teams =
                roster.teams.iter().filter(|team| team.members.iter().any(|member| member.name == fighter.name));
            let teams = teams.map(|team| &team.name).join(", ");
            let short = if teams.is_empty() { teams } else { format!(" Now a fighter short: {teams}.") };
            let text = Markup::Markdown.text(&format!("Removed {} from the roster.{short}", fighter.name));
            Ok(Answer::private(access.receipt()?.on(Post::text(text))))
        })
        .await
}

/// The kinds of file that the roster is exported as.
#[derive(Debug, Clone, Copy, PartialEq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum ExportFormat {
    Json,
    /// A table for a spreadsheet, with only what was seen.
    Csv,
}

pub async fn export(request: Request<'_>, format: ExportFormat) -> Result<Answer, Error> {
    request.defer(Audience::Caller).await?;
    let content = request.glossary()?.content;
    let roster = request.members_roster().await?;
    let file = match format {
        ExportFormat::Json => {
            let entries = roster.fighters.iter().map(|fighter| paste::published(content, fighter)).join(",\n");
            Attachment::text("roster.json", format!("[\n{entries}\n]\n"))
        }
        ExportFormat::Csv => Attachment::text("roster.csv", paste::spreadsheet(content, &roster.fighters)),
    };
    request.shareable(Post::text("`/roster add` and `ringside odds --roster` both read this file.").with(file)).await
}
