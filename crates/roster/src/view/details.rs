//! The details for a terminal: the conclusions, damage by skill, who falls first and when, and the spread of fight lengths.

use std::cmp::Reverse;

use itertools::Itertools;
use ringside_arena::details::{Details, Measure};
use ringside_arena::event::UnitId;
use ringside_arena::setup::Setup;
use ringside_engine::Side;
use ringside_engine::odds::Odds;
use ringside_message::figures::{bar, chance, counted, short};
use ringside_message::{Markup, Page, badge};

/// This many skills are listed for each fighter, and the rest are summed.
const MAX_SKILLS: usize = 5;
const MAX_BARS: u16 = 8;

pub fn page(markup: Markup, setup: &Setup, odds: &Odds<Details>) -> Page {
    let mut page = Page::new("Details");
    let teams = Side::BOTH.map(|side| format!("{} {}", badge(side), markup.bold(&setup.teams[side.index()].title())));
    page.line(teams.join(" vs "));
    page.gap();
    page.lines.extend(super::why::lines(markup, setup, odds, Side(0)));
    let fighters = (0..).map(UnitId).zip(setup.members());
    let fighters = fighters
        .map(|(unit, (side, member))| (unit, side, format!("{} {}", badge(side), markup.bold(&member.title()))));
    let fighters = fighters.collect_vec();

    page.gap();
    page.line(markup.bold("Who falls first"));
    let falls = fighters.iter().filter_map(|(unit, side, name)| Some((odds.collected.first_fall(*unit, *side)?, name)));
    let falls =
        falls.sorted_by_key(|(fall, _)| Reverse(fall.fights)).filter(|(fall, _)| odds.mean(fall.fights.into()) >= 0.01);
    let falls = falls.map(|(fall, name)| {
        let share = chance(odds.mean(fall.fights.into()), 0);
        let wins = chance(fall.side_wins, 0);
        format!("{name} in {share}, around round {:.0}. That side then wins {wins}", fall.mean_round)
    });
    let falls = falls.collect_vec();
    if falls.is_empty() {
        page.line("Hardly anybody falls.");
    }
    page.lines.extend(falls);

    page.gap();
    page.line(markup.bold("Damage by skill, in an average fight"));
    for (unit, _, name) in &fighters {
        let skills = odds
            .collected
            .skills(*unit, Measure::Dealt)
            .map(|(skill, damage)| (skill, odds.mean(damage as f64)))
            .collect_vec();
        let (top, rest) = skills.split_at(MAX_SKILLS.min(skills.len()));
        let mut shown = top.to_vec();
        if !rest.is_empty() {
            shown.push(("the rest", rest.iter().map(|skill| skill.1).sum()));
        }
        let list = if shown.is_empty() {
            "none".to_owned()
        } else {
            shown.iter().map(|&(skill, damage)| format!("{skill} {}", short(damage))).join(", ")
        };
        page.line(format!("{name}: {}", markup.text(&list)));
    }

    page.gap();
    page.line(markup.bold("How long the fights last"));
    page.line(markup.block(&lengths(odds)));
    page.footer = format!(
        "\"Wins\" are the first side's. Summons and Fantomons count for their owners · {} · seed {}",
        counted(odds.fights, "fight"),
        odds.seed.0
    );
    page
}

/// The shortest and the longest hundredth of the fights join the bars at either end.
fn lengths(odds: &Odds<Details>) -> String {
    let lengths = &odds.collected.lengths;
    let quantile = |share: f64| {
        let mut seen = 0;
        lengths.iter().find_or_last(|&(_, fights)| {
            seen += fights;
            odds.mean(seen.into()) >= share
        })
    };
    let [low, high] = [0.01, 0.99].map(|share| quantile(share).map_or(0, |(&(rounds, _), _)| rounds));
    let width = (high - low) / MAX_BARS + 1;
    let mut bars = Vec::new();
    for (_, group) in &lengths.iter().chunk_by(|&(&(rounds, _), _)| (rounds.clamp(low, high) - low) / width) {
        let group = group.collect_vec();
        let count = |only_wins: bool| {
            let counted = group.iter().filter(|((_, winner), _)| !only_wins || *winner == Some(Side(0)));
            f64::from(counted.map(|(_, fights)| **fights).sum::<u32>())
        };
        let ends = [group.first(), group.last()].into_iter().flatten().map(|((rounds, _), _)| rounds);
        bars.push((ends.dedup().join("-"), count(false), count(true)));
    }
    let most = bars.iter().map(|bar| bar.1).fold(1.0, f64::max);
    let rows = bars.iter().map(|(rounds, fights, wins)| {
        let share = chance(odds.mean(*fights), 0);
        let wins = chance(wins / fights, 0);
        format!("{rounds:>6} {} {share:>4} {wins:>5}", bar(fights / most))
    });
    [format!("Rounds {:>15} {:>5}", "Fights", "Wins")].into_iter().chain(rows).join("\n")
}
