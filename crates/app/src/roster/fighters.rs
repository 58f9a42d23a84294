//! Lists, shows, edits, removes and exports the roster's fighters.

use itertools::Itertools;
use ringside_message::{Attachment, Markup, Post};
use ringside_roster::paste;
use ringside_roster::roster::Spelling;
use ringside_roster::roster::ranking::Ranking;
use ringside_roster::view::{ranking, sheet};
use strum::{IntoStaticStr, VariantArray};

use super::pastes;
use crate::{Answer, Audience, Error, Request};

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
    let (post, turns) = ranking::page(request.glossary()?.content, &request.whole_roster().await?, &ranking, page);
    let share = request.share_button(&post).await?;
    Ok(Post { buttons: vec![turns], ..post }.and(share))
}

pub async fn show(request: Request<'_>, name: &str) -> Result<Answer, Error> {
    let content = request.glossary()?.content;
    let roster = request.roster().await?;
    let fighter = roster.fighter(name, Spelling::Forgiving)?;
    request.shareable(Post::page(|markup| sheet::page(markup, content, fighter, roster.age(&fighter.name)))).await
}

/// Opens a fighter's sheet in a form.
pub async fn edit(request: Request<'_>, name: String) -> Result<Answer, Error> {
    let content = request.glossary()?.content;
    let template = request.transact(move |access| {
        let roster = access.roster()?;
        let fighter = roster.fighter(&name, Spelling::Forgiving)?;
        access.check_owner(fighter)?;
        Ok(paste::filled_template(content, fighter))
    });
    Ok(Answer::Form(pastes::form("Edit a fighter", 1).filled([template.await?])))
}

pub async fn remove(request: Request<'_>, name: String) -> Result<Answer, Error> {
    let report = request.transact(move |access| {
        let roster = access.roster()?;
        let fighter = roster.fighter(&name, Spelling::Strict)?;
        let teams = access.remove_fighter(fighter)?;
        let teams = if teams.is_empty() || roster.is_closed {
            String::new()
        } else {
            format!(" and from {}", teams.join(", "))
        };
        Ok(format!("Removed {} from the roster{teams}.", fighter.name))
    });
    Ok(Answer::private(Post::text(Markup::Markdown.text(&report.await?))))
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
    let roster = request.whole_roster().await?;
    let file = match format {
        ExportFormat::Json => {
            let entries = roster.fighters.iter().map(|fighter| paste::published(content, fighter)).join(",\n");
            Attachment::text("roster.json", format!("[\n{entries}\n]\n"))
        }
        ExportFormat::Csv => Attachment::text("roster.csv", paste::spreadsheet(content, &roster.fighters)),
    };
    request.shareable(Post::text("`/roster add` and `ringside odds --roster` both read this file.").with(file)).await
}
