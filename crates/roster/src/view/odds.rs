//! The odds between two teams, with what they rest on.

use itertools::Itertools;
use ringside_arena::setup::{Member, Rules, Setup, Switches, Team};
use ringside_arena::worlds::{Unknown, Worlds};
use ringside_engine::odds::{Odds, Shift};
use ringside_engine::{Side, UncertainMatch};
use ringside_message::figures::{chance, counted, short};
use ringside_message::{Markup, Page, badge, clip, length};
use ringside_referee::odds::{caveat_lines, headline, hurried, odds_title, shares};

use super::unknowns;
use crate::forecast::MatchForecast;
use crate::options::rules_id;
use crate::roster::Remark;

/// A range of fewer points than this is not worth narrowing.
const NARROW_RANGE: f64 = 0.05;
/// The summary has at most this many characters, which leaves its message room for the notes on how it was asked.
const SUMMARY_LIMIT: usize = 380;
const SHORT_NAME: usize = 24;

pub fn title(setup: &Setup) -> String {
    if setup.switches.rules == Rules::Arena { "Odds".into() } else { odds_title(&rules_id(setup.switches.rules)) }
}

pub fn titles(setup: &Setup) -> [String; 2] {
    setup.teams.each_ref().map(Team::title)
}

/// Names a side in a few words. A picture or a list has all of its fighters.
pub fn short_title(team: &Team) -> String {
    let names = team.members.iter().map(|member| clip(&member.fighter.title(), SHORT_NAME)).collect_vec();
    match (&team.name, &names[..]) {
        (Some(name), _) => name.clone(),
        (None, [first, _, _, ..]) => format!("{first}'s side"),
        (None, _) => names.join(", "),
    }
}

/// The odds on one screen of a phone. The picture has the fighters, and Why has the rest.
pub fn summary(markup: Markup, forecast: &MatchForecast, stale: &[(String, u64)]) -> Page {
    let MatchForecast { worlds, odds, key_unknowns, time_limit_hit } = forecast;
    let setup = worlds.central().setup();
    let mut page = Page::new(title(setup));
    for (side, team) in Side::BOTH.into_iter().zip(&setup.teams) {
        page.line(format!(
            "{} {} wins {}",
            badge(side),
            markup.bold(&short_title(team)),
            headline(markup, odds.spread(side))
        ));
    }
    let method = [counted(odds.fights, "fight"), format!("seed {}", odds.seed.0)];
    page.footer = method.into_iter().chain(unusual(setup.switches)).chain(hurried(*time_limit_hit)).join(" · ");
    let (low, high) = odds.spread(Side(0)).range();
    let unknown = key_unknowns.first().filter(|_| high - low >= NARROW_RANGE);
    let remarks = [
        (odds.draws() >= 0.005).then(|| format!("Draws {}", chance(odds.draws(), 0))),
        match stale {
            [] => None,
            [(name, days)] => Some(format!("⏳ {}'s sheet is {days} days old.", markup.text(name))),
            [(name, _), others @ ..] => {
                Some(format!("⏳ Old sheets: {} and {} more.", markup.text(name), others.len()))
            }
        },
        unknown.map(|&unknown| format!("🔎 It depends most on {}.", markup.text(&unknowns::name(setup, unknown)))),
        Some(legend(setup.teams.iter().flat_map(|team| &team.members)).join(" · "))
            .filter(|marks| !marks.is_empty())
            .map(|marks| markup.small(&marks)),
    ];
    for remark in remarks.into_iter().flatten() {
        if length(&page.to_string()) + length(&remark) < SUMMARY_LIMIT {
            page.line(remark);
        }
    }
    page
}

/// All of the odds, for a terminal. `stale` are the old sheets, with their ages in days.
pub fn page(markup: Markup, forecast: &MatchForecast, stale: &[(String, u64)]) -> Page {
    let MatchForecast { worlds, odds, time_limit_hit, .. } = forecast;
    let matchup = worlds.central();
    let setup = worlds.central().setup();
    let governor = format!("governor {:.3}", matchup.governor());
    let remarks = [governor].into_iter().chain(unusual(setup.switches)).chain(hurried(*time_limit_hit));
    let mut page = shares(markup, &title(setup), &titles(setup), odds, remarks);
    page.gap();
    page.lines.extend(key_unknowns(markup, worlds, odds, &forecast.key_unknowns));
    let names = |is_marked: fn(&Member) -> bool| {
        setup
            .members()
            .filter(|(_, member)| is_marked(member))
            .map(|(_, member)| &member.fighter.name)
            .unique()
            .join(", ")
    };
    let marks = [
        ("≈ Estimated", names(|member| member.fighter.is_estimated())),
        ("✎ Edited for their team", names(|member| member.is_edited)),
        ("⏳ Old sheets", stale.iter().map(|(name, days)| format!("{name} ({days} days)")).join(", ")),
    ];
    let marks = marks.into_iter().filter(|(_, names)| !names.is_empty());
    page.lines.extend(marks.map(|(mark, names)| format!("{mark}: {}.", markup.text(&names))));
    page.gap();
    page.line(markup.bold("In an average fight"));
    for ((side, member), score) in setup.members().zip(odds.collected.scores()) {
        let healing = (score.healing > 0).then(|| format!(", heals {}", short(odds.mean(score.healing as f64))));
        page.line(format!(
            "{} {}: survives {}, deals {}{}",
            badge(side),
            markup.bold(&member.title()),
            chance(odds.mean(score.survived as f64), 0),
            short(odds.mean(score.damage as f64)),
            healing.unwrap_or_default(),
        ));
    }
    page.gap();
    page.line(
        markup.small("The true chance is in the range 4 times in 5. The range does not cover errors in the rules."),
    );
    page.lines.extend(caveat_lines(matchup.caveats()).iter().map(|line| markup.small(line)));
    page
}

/// Says what to find out next. There is nothing to say of a match in which everything is known.
pub(super) fn key_unknowns<C>(
    markup: Markup,
    worlds: &Worlds,
    odds: &Odds<C>,
    key_unknowns: &[Unknown],
) -> Option<String> {
    let spread = odds.spread(Side(0));
    let setup = worlds.central().setup();
    let (low, high) = spread.range();
    let names = key_unknowns.iter().map(|&unknown| markup.bold(&unknowns::name(setup, unknown))).join(", then ");
    let line = if high - low < NARROW_RANGE {
        "🔎 What is not known does not seem to change much.".to_owned()
    } else if spread.variance == 0.0 {
        "🔎 These are too few fights to tell what the range depends on.".to_owned()
    } else if names.is_empty() {
        "🔎 No one unknown stands out from the rest.".to_owned()
    } else {
        let way = |unknown: &Unknown| match unknown {
            Unknown::Formation(_) => Some("`/team place` sets a saved team's formation."),
            Unknown::Tie(..) => None,
            _ => Some("Paste what you learn into `/roster add`."),
        };
        let mut sentences = vec![format!("🔎 The range depends most on {names}.")];
        if markup == Markup::Markdown {
            sentences.extend(key_unknowns.iter().filter_map(way).unique().map(String::from));
        }
        sentences.join(" ")
    };
    worlds.has_unknowns().then_some(line)
}

/// Writes a shift such as `52.1% → 58.3% (+6.2 ± 2.1 points)`.
pub fn shift(markup: Markup, shift: Shift) -> String {
    let before = chance(shift.before, 1);
    let after = markup.bold(&chance(shift.after, 1));
    let noise = if shift.is_clear() || shift.margin == 0.0 { "" } else { ", which may be noise" };
    format!("{before} → {after} ({:+.1} ± {:.1} points{noise})", 100.0 * shift.gain(), 100.0 * shift.margin)
}

/// What the marks on these members' names mean.
pub fn legend<'a>(members: impl Iterator<Item = &'a Member> + Clone) -> impl Iterator<Item = String> {
    let marks = [
        members.clone().any(|member| member.fighter.is_estimated()).then_some("≈ is estimated"),
        members.clone().any(|member| member.is_edited).then_some("✎ is edited for its team"),
    ];
    marks.into_iter().flatten().map(String::from)
}

/// The switches that differ from the usual ones for their rules.
pub fn unusual(switches: Switches) -> impl Iterator<Item = String> {
    let usual = Switches::usual(switches.rules);
    let state = |on| if on { "on" } else { "off" };
    [
        (switches.pets != usual.pets).then(|| format!("Fantomons {}", state(switches.pets))),
        (switches.battlefield != usual.battlefield).then(|| format!("battlefield {}", state(switches.battlefield))),
        (switches.round_cap != usual.round_cap).then(|| format!("round cap {}", switches.round_cap)),
        (switches.server_days != usual.server_days).then(|| format!("server day {}", switches.server_days)),
    ]
    .into_iter()
    .flatten()
}

/// A sentence in plain text for each remark on how a side was read.
pub fn correction_notes(remarks: &[Remark]) -> impl Iterator<Item = String> {
    let levels =
        remarks.iter().filter_map(|remark| if let Remark::GuessedLevel(level) = remark { Some(level) } else { None });
    let levels = levels.minmax().into_option().map(|(low, high)| {
        format!("Level guessed: {}. If you know it, add Lv and the number.", [low, high].iter().dedup().format(" to "))
    });
    let others = remarks.iter().unique().filter_map(|remark| match remark {
        Remark::Typo { typed, name } => Some(format!("Read \"{typed}\" as {name}.")),
        Remark::GuessedLevel(_) => None,
        Remark::StandIn(team) => Some(format!("⚠️ {team} is removed, or not open to you, so it plays as an estimate.")),
        Remark::ShortTeam { team, absent } => {
            Some(format!("⚠️ {team} is {} short: removed, or not open to you.", counted(*absent as u64, "fighter")))
        }
    });
    others.chain(levels)
}

pub fn corrected(markup: Markup, corrections: &[Remark]) -> String {
    correction_notes(corrections).map(|note| markup.text(&note)).join(" ")
}
