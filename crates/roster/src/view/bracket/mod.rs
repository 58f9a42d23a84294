//! A tournament's outlook in words.

pub mod controls;
pub mod path;

use itertools::Itertools;
use ringside_message::figures::{chance, counted, rounded_percent};
use ringside_message::themes::Theme;
use ringside_message::{Attachment, MESSAGE_LIMIT, Markup, Page, Post, clip};
use ringside_referee::odds::{caveat_lines, hurried};

use super::{odds, picture};
use crate::bracket::{BracketForecast, Entrant, Format, Tournament};

const MAX_SKIPPED: usize = 8;

/// The heading of the stage that has this many teams left.
pub fn stage(format: Format, teams: usize) -> String {
    match (format, teams) {
        (_, 1) => "Title".into(),
        (Format::Knockout, 2) => "Final".into(),
        (Format::Knockout, _) => format!("Last {teams}"),
        (Format::RoundRobin, _) => format!("Top {teams}"),
    }
}

/// A chance is shown as 0% or 100% only if no match that is left can change it.
pub fn chance_of(outlook: &BracketForecast, team: usize, stage: usize) -> String {
    let share = outlook.chances[team][stage];
    if outlook.is_certain[team][stage] { rounded_percent(share.round(), 0) } else { chance(share, 0) }
}

fn heading(outlook: &BracketForecast) -> Page {
    let draw = &outlook.tournament.draw;
    let kind = if draw.format == Format::Knockout { "Knockout" } else { "Round robin" };
    Page::new(format!("{kind} of {}", counted(draw.teams.len() as u64, "team")))
}

/// Every team's chance of every stage.
pub fn page(markup: Markup, outlook: &BracketForecast) -> Page {
    let draw = &outlook.tournament.draw;
    let mut page = heading(outlook);
    let headings = outlook.stages.iter().map(|&teams| stage(draw.format, teams));
    let extras =
        [outlook.thirds.as_ref().map(|_| "Third".into()), outlook.mean_wins.as_ref().map(|_| "mean wins".into())];
    page.line(headings.chain(extras.into_iter().flatten()).join(" · "));
    for team in outlook.ranking() {
        let chances = (0..outlook.stages.len()).map(|stage| chance_of(outlook, team, stage));
        let extras = [third_of(outlook, team), outlook.mean_wins.as_ref().map(|wins| format!("{:.1}", wins[team]))];
        page.line(format!(
            "{}: {}",
            markup.bold(&draw.teams[team].title()),
            chances.chain(extras.into_iter().flatten()).join(" · ")
        ));
    }
    page.gap();
    page.lines.extend(skipped(markup, outlook));
    let estimated = draw.teams.iter().filter(|team| team.members.iter().any(|member| member.fighter.is_estimated()));
    let estimated = estimated.map(|team| team.title()).join(", ");
    if !estimated.is_empty() {
        page.line(markup.small(&format!("With estimated fighters: {estimated}")));
    }
    page.lines.extend(caveat_lines(&outlook.caveats).iter().map(|line| markup.small(line)));
    page.footer = method(outlook);
    page
}

/// A team's chance to come third, if there is a match for that.
pub fn third_of(outlook: &BracketForecast, team: usize) -> Option<String> {
    let share = outlook.thirds.as_ref()?[team];
    let is_settled = outlook.is_certain[team].iter().rev().nth(1) == Some(&true) && share.fract() == 0.0;
    Some(if is_settled { rounded_percent(share, 0) } else { chance(share, 0) })
}

fn skipped(markup: Markup, outlook: &BracketForecast) -> Option<String> {
    let lines = &outlook.tournament.draw.skipped;
    let shown = lines.iter().take(MAX_SKIPPED).map(|line| format!("\"{}\"", clip(line, 40)));
    let shown = shown.chain((lines.len() > MAX_SKIPPED).then(|| "…".into())).join(", ");
    (!lines.is_empty()).then(|| markup.text(&format!("Not read as teams or matches: {shown}")))
}

fn method(outlook: &BracketForecast) -> String {
    let Tournament { draw, switches, seed, .. } = &outlook.tournament;
    let method = [
        format!("{} locked", counted(draw.finished() as u64, "result")),
        format!(
            "{} · with all that is not known, even the least sure chance is within {} points at 95%",
            counted(outlook.played, "fight"),
            (100.0 * outlook.margin).ceil()
        ),
        format!("seed {}", seed.0),
    ];
    method.into_iter().chain(odds::unusual(*switches)).chain(hurried(outlook.time_limit_hit)).join(" · ")
}

/// Who is likely to win, and what comes next for the marked team.
fn summary(markup: Markup, outlook: &BracketForecast, name: &str, own: Option<Entrant>) -> Page {
    let draw = &outlook.tournament.draw;
    let title = |team: usize| markup.bold(&draw.teams[team].title());
    let last = outlook.stages.len() - 1;
    let mut page = heading(outlook);
    page.line(markup.text(name));
    page.lines.extend(outlook.ranking().next().map(|team| match outlook.is_certain[team][last] {
        true => format!("🏆 {} has won.", title(team)),
        false => format!("🏆 Favourite: {}, {}", title(team), chance_of(outlook, team, last)),
    }));
    if let Some(own) = own {
        let next = draw
            .open_matches()
            .into_iter()
            .find(|pair| pair.contains(&own))
            .into_iter()
            .flatten()
            .find(|&team| team != own);
        let when =
            if draw.match_for_third().is_some_and(|pair| pair.contains(&own)) { "for third place" } else { "next" };
        page.lines.extend(next.map(|next| format!("★ {} meets {} {when}.", title(own.index()), title(next.index()))));
    }
    page.lines.extend(
        draw.last_result()
            .map(|[winner, loser]| format!("Latest: {} beat {}.", title(winner.index()), title(loser.index()))),
    );
    page.lines.extend(skipped(markup, outlook));
    page.footer = method(outlook);
    page
}

/// A bracket that has more teams than its picture comes whole as a file.
pub fn post(outlook: &BracketForecast, name: &str, own: Option<Entrant>, theme: &Theme) -> Post {
    let draw = &outlook.tournament.draw;
    let text = clip(&odds::corrected(Markup::Markdown, &draw.corrections), MESSAGE_LIMIT);
    let post = Post::page(|markup| summary(markup, outlook, name, own));
    let whole = (draw.teams.len() > picture::bracket::MAX_ROWS)
        .then(|| Attachment::text("bracket.txt", page(Markup::Plain, outlook).to_string()));
    Post { text, ..post }.with(picture::bracket::draw(outlook, own).png("bracket", theme)).with(whole)
}
