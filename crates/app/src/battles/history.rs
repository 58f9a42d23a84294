//! A guild's past battles.

use itertools::Itertools;
use ringside_engine::BattleId;
use ringside_engine::stored::BattleSummary;
use ringside_message::figures::counted;
use ringside_message::{Attachment, Markup, Page, Post};
use ringside_referee::Pace;
use ringside_store::ListedBattle;

use super::threads::{self, ThreadContent};
use crate::{Answer, Denial, Error, Request};

const LISTED: u32 = 15;
const VERIFIABLE: &str = "`ringside replay` verifies its record.";

pub async fn history(request: Request<'_>) -> Result<Answer, Error> {
    let battles = request.transact(|access| Ok(access.guild.finished_battles(LISTED)?)).await?;
    Ok(Answer::private(Post::page(|markup| page(markup, &battles))))
}

/// Tells a finished battle again in a thread. With no id, it is the latest.
pub async fn replay(request: Request<'_>, id: Option<BattleId>, pace: Pace) -> Result<Answer, Error> {
    let facts = request.transact(|access| {
        let latest = access.guild.finished_battles(1)?.pop().map(|latest| latest.id);
        Ok((latest, access.guild.settings()?.role.is_none(), access.is_admitted()?))
    });
    let (latest, is_open_to_all, is_admitted) = facts.await?;
    let id = id.or(latest).ok_or(Denial::NoFinishedBattle)?;
    let told = request.read_battle(Some(id), move |battle| {
        let record = battle.export().ok_or(Denial::Unfinished(id))?;
        let heading = format!("Battle {} again.\n{}", id.0, battle.line_up(Markup::Markdown));
        Ok((record, heading, format!("Replay: {}", battle.title()), battle.retell(Markup::Markdown, pace)))
    });
    let (record, heading, name, posts) = told.await?;
    threads::prepare(request).await?;

    // The record holds the sheets, so it goes only to those to whom they are open.
    let record = Attachment::text(&format!("battle-{}.json", id.0), record);
    let (announcement, answer) = match (is_open_to_all, is_admitted) {
        (true, _) => (Post::text(format!("{heading}\n{VERIFIABLE}")).with(record), Answer::Nothing),
        (false, true) => (Post::text(heading), Answer::Whisper(Post::text(VERIFIABLE).with(record))),
        (false, false) => (Post::text(heading), Answer::Nothing),
    };
    threads::open(request, announcement, &name, id, ThreadContent::Replay(posts)).await?;
    Ok(answer)
}

/// In plain text.
fn result(BattleSummary { teams, outcome, .. }: &BattleSummary) -> String {
    let rounds = counted(outcome.map_or(0, |outcome| outcome.rounds), "round");
    let winner = outcome.and_then(|outcome| outcome.winner).map(|side| side.index());
    let mut losers = teams.iter().enumerate().filter(|&(side, _)| Some(side) != winner).map(|(_, team)| team);
    match winner.and_then(|side| teams.get(side)) {
        Some(winner) => format!("{winner} beat {} in {rounds}", losers.join(" and ")),
        None => format!("{}: no winner after {rounds}", losers.join(" vs ")),
    }
}

fn page(markup: Markup, battles: &[ListedBattle]) -> Page {
    let mut page = Page::new("Latest battles");
    for ListedBattle { id, opened_at, headline } in battles {
        page.line(format!(
            "{} {} · <t:{opened_at}:R>",
            markup.mono(&format!("#{}", id.0)),
            markup.text(&result(headline))
        ));
    }
    if battles.is_empty() {
        page.line("None has finished yet. `/battle watch` or `/battle open` starts one.");
    } else {
        page.footer = "/battle replay shows one again.".into();
    }
    page
}
