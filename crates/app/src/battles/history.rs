//! A guild's past battles, under a list of what is going on.

use itertools::Itertools;
use ringside_engine::BattleNumber;
use ringside_engine::stored::BattleSummary;
use ringside_message::figures::counted;
use ringside_message::{Attachment, Markup, Page, Post};
use ringside_referee::Pace;
use ringside_store::ListedBattle;

use super::ongoing::Ongoing;
use super::threads::{self, ThreadContent, home_channel};
use super::{records, transaction};
use crate::access::Access;
use crate::{Answer, Denial, Error, Request};

const LISTED: u32 = 15;
const RECORD: &str = "Only you see this record, since it has the sheets. `ringside replay` verifies it.";
const NO_RECORD: &str = "You get no record of this battle, since it has a sheet that is gone or is not open to you.";

pub async fn history(request: Request<'_>) -> Result<Answer, Error> {
    let channel = request.channel;
    let battles = request
        .transact(move |Access { guild, .. }| Ok(guild.finished_battles(home_channel(guild, channel)?, LISTED)?))
        .await?;
    let ongoing = Ongoing::read(request).await?;
    let played = request.transact(|access| Ok(access.guild.played_battles()?)).await?;
    let page = |markup| {
        let mut page = page(markup, &ongoing, &battles);
        let records = records::lines(markup, &played, request.caller().id);
        if !records.is_empty() {
            page.gap();
            page.line(markup.bold("Records"));
            page.lines.extend(records);
        }
        page
    };
    Ok(Answer::private(Post { menus: ongoing.menus(), ..Post::page(page) }))
}

/// Tells a finished battle again in a thread. With no number, it is the latest.
pub async fn replay(request: Request<'_>, number: Option<BattleNumber>, pace: Pace) -> Result<Answer, Error> {
    let (games, channel) = (request.app.games, request.channel);
    let found = request.transact(move |access| {
        let home = home_channel(access.guild, channel)?;
        let latest = access.guild.finished_battles(home, 1)?.pop().map(|latest| latest.number);
        let number = number.or(latest).ok_or(Denial::NoFinishedBattle)?;
        let id = access.guild.battle_numbered(number)?.ok_or(Denial::NoSuchBattle(number))?;
        if access.guild.listed_battle(id)?.is_some_and(|listed| !listed.may_be_shown_in(home)) {
            return Err(Denial::ConfinedBattle(number).into());
        }
        let battle = transaction::load(games, access.guild, id)?;
        if battle.headline().outcome.is_none() {
            return Err(Denial::Unfinished(number).into());
        }
        let may_read = access.closed_to(&access.viewer, battle.items())?.is_empty()
            && battle.check_record_reader(&access.library()?, access.caller()).is_ok();
        Ok((id, number, battle, may_read))
    });
    let (id, number, battle, may_read) = found.await?;
    let told = request.app.work(move || {
        let rules =
            if battle.is_of_earlier_rules() { "\nIt was fought under rules that have since been updated." } else { "" };
        let heading = format!("Battle {} again.\n{}{rules}", number.0, battle.line_up(Markup::Markdown));
        let record = battle.export().filter(|_| may_read);
        (record, heading, format!("Replay: {}", battle.title()), battle.retell(Markup::Markdown, pace))
    });
    let (record, heading, name, posts) = told.await?;
    threads::prepare(request).await?;
    threads::open(request, Post::text(heading), &name, id, ThreadContent::Replay(posts)).await?;
    Ok(Answer::Whisper(match record {
        Some(record) => Post::text(RECORD).with(Attachment::text(&format!("battle-{}.json", number.0), record)),
        None => Post::text(NO_RECORD),
    }))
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

fn page(markup: Markup, ongoing: &Ongoing, battles: &[ListedBattle]) -> Page {
    let mut page = Page::new("Latest battles");
    if !ongoing.is_empty() {
        page.line(markup.bold("Going on"));
        ongoing.list(markup, &mut page);
        page.gap();
        page.line(markup.bold("Finished"));
    }
    for ListedBattle { number, opened_at, headline, .. } in battles {
        page.line(format!(
            "{} {} · <t:{opened_at}:R>",
            markup.mono(&format!("#{}", number.0)),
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
