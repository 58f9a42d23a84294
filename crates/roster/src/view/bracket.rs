//! A tournament's outlook in words.

use itertools::Itertools;
use ringside_message::figures::{chance, counted, rounded_percent};
use ringside_message::themes::Theme;
use ringside_message::{MESSAGE_LIMIT, Markup, Page, Post, clip};
use ringside_referee::odds::{caveat_lines, hurried};

use super::{odds, picture};
use crate::bracket::{BracketForecast, Format, Tournament};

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

pub fn page(markup: Markup, outlook: &BracketForecast) -> Page {
    let Tournament { draw, switches, seed, .. } = &outlook.tournament;
    let kind = if draw.format == Format::Knockout { "Knockout" } else { "Round robin" };
    let mut page = Page::new(format!("{kind} of {}", counted(draw.teams.len() as u64, "team")));
    let mut headings = outlook.stages.iter().map(|&teams| stage(draw.format, teams)).collect_vec();
    if outlook.mean_wins.is_some() {
        headings.push("mean wins".into());
    }
    page.line(headings.join(" · "));
    for team in outlook.ranking() {
        let chances = (0..outlook.stages.len()).map(|stage| chance_of(outlook, team, stage));
        let figures = chances.chain(outlook.mean_wins.as_ref().map(|wins| format!("{:.1}", wins[team]))).join(" · ");
        page.line(format!("{}: {figures}", markup.bold(&draw.teams[team].title())));
    }
    page.gap();
    let mut skipped = draw.skipped.iter().take(MAX_SKIPPED).map(|line| format!("\"{}\"", clip(line, 40))).collect_vec();
    if draw.skipped.len() > MAX_SKIPPED {
        skipped.push("…".into());
    }
    if !skipped.is_empty() {
        page.line(markup.text(&format!("Not read as teams or matches: {}", skipped.join(", "))));
    }
    let estimated = draw.teams.iter().filter(|team| team.members.iter().any(|member| member.fighter.is_estimated()));
    let estimated = estimated.map(|team| team.title()).join(", ");
    if !estimated.is_empty() {
        page.line(markup.small(&format!("With estimated fighters: {estimated}")));
    }
    page.lines.extend(caveat_lines(&outlook.caveats).iter().map(|line| markup.small(line)));
    let method = [
        format!("{} locked", counted(draw.finished as u64, "result")),
        format!(
            "{} · with all that is not known, each chance is within {} points at 95%",
            counted(outlook.played, "fight"),
            (100.0 * outlook.margin).ceil()
        ),
        format!("seed {}", seed.0),
    ];
    page.footer = method.into_iter().chain(odds::unusual(*switches)).chain(hurried(outlook.time_limit_hit)).join(" · ");
    page
}

pub fn post(outlook: &BracketForecast, theme: &Theme) -> Post {
    let text = clip(&odds::corrected(Markup::Markdown, &outlook.tournament.draw.corrections), MESSAGE_LIMIT);
    let post = Post::page(|markup| page(markup, outlook));
    Post { text, ..post }.with(picture::bracket::draw(outlook).png("bracket", theme))
}
