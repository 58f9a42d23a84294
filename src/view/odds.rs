//! The odds between two teams, with what they rest on.

use std::time::Duration;

use itertools::Itertools;
use ringside_arena::setup::{Member, Setup, Switches, Team};
use ringside_arena::worlds::Unknown;
use ringside_engine::odds::spread::Spread;
use ringside_engine::odds::{Odds, Shift};
use ringside_engine::{Caveat, Fidelity, Rules, Side, Uncertain};

use super::figures::{bar, chance, counted, rounded_percent, short};
use super::markup::badge;
use super::{Markup, Page, unknowns};
use crate::forecast::Forecast;

/// A range of fewer points than this is not worth narrowing.
const NARROW: f64 = 0.05;

/// The ends of the range in whole points, rounded outward, and short of certainty.
pub fn range_ends(spread: Spread) -> [f64; 2] {
    let (low, high) = spread.range();
    [(100.0 * low).floor(), (100.0 * high).ceil()].map(|end| end.clamp(1.0, 99.0))
}

/// `62% (40 to 81)`
pub fn headline(markup: Markup, spread: Spread) -> String {
    let chance = markup.bold(&chance(spread.chance, 0));
    match range_ends(spread) {
        [99.0, _] => format!("{chance} or more"),
        [_, 1.0] => format!("{chance} or less"),
        [low, high] => format!("{chance} ({low} to {high})"),
    }
}

/// What odds say under any rules. `remarks` end the footer.
pub fn shares<C>(
    markup: Markup,
    rules: Rules,
    titles: &[String],
    odds: &Odds<C>,
    remarks: impl IntoIterator<Item = String>,
) -> Page {
    let mut page = Page::new(if rules == Rules::Arena { "Odds".into() } else { format!("{rules:?} odds") });
    for (side, title) in (0..).map(Side).zip(titles) {
        page.line(format!("{} {}", badge(side), markup.bold(title)));
        page.line(format!("{} wins {}", markup.mono(&bar(odds.share(side))), headline(markup, odds.spread(side))));
    }
    let facts = [
        (odds.draws() > 0.0).then(|| format!("Draws {}", chance(odds.draws(), 0))),
        Some(format!("{:.1} rounds on average", odds.mean_rounds())),
        (odds.timed_out > 0).then(|| format!("{} go to the round cap", chance(odds.mean(odds.timed_out.into()), 0))),
    ];
    page.line(facts.into_iter().flatten().join(" · "));
    let method = [counted(odds.fights, "fight"), format!("seed {}", odds.seed.0)];
    page.footer = method.into_iter().chain(remarks).join(" · ");
    page
}

/// What stands in for the answer while more fights are played.
pub fn draft<C>(markup: Markup, rules: Rules, titles: &[String], odds: &Odds<C>) -> Page {
    let mut page = shares(markup, rules, titles, odds, []);
    page.line("⏳ Sharpening…");
    page
}

pub fn titles(setup: &Setup) -> [String; 2] {
    setup.teams.each_ref().map(Team::title)
}

/// `stale` are the old sheets, with their ages in days.
pub fn page(markup: Markup, forecast: &Forecast, stale: &[(String, u64)]) -> Page {
    let Forecast { worlds, odds, hurry, .. } = forecast;
    let (matchup, setup) = (worlds.central(), worlds.central().setup());
    let governor = format!("governor {:.3}", matchup.governor());
    let remarks = [governor].into_iter().chain(unusual(setup.switches)).chain(hurried(*hurry));
    let mut page = shares(markup, setup.switches.rules, &titles(setup), odds, remarks);
    page.gap();
    page.lines.extend(hangs_on(markup, forecast));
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
    page.lines.extend(caveats(matchup.caveats()).iter().map(|line| markup.small(line)));
    page
}

/// What to find out next. There is nothing to say of a match in which everything is known.
fn hangs_on(markup: Markup, Forecast { worlds, odds, hangs_on, .. }: &Forecast) -> Option<String> {
    let (spread, setup) = (odds.spread(Side(0)), worlds.central().setup());
    let (low, high) = spread.range();
    let names = hangs_on.iter().map(|&unknown| markup.bold(&unknowns::name(setup, unknown))).join(", then ");
    let line = if high - low < NARROW {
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
        let ways = hangs_on.iter().filter_map(way).unique().filter(|_| markup == Markup::Discord);
        [format!("🔎 The range depends most on {names}.").as_str()].into_iter().chain(ways).join(" ")
    };
    worlds.has_unknowns().then_some(line)
}

pub fn hurried(limit: Option<Duration>) -> Option<String> {
    limit.map(|limit| format!("cut short to answer in about {}", counted(limit.as_secs(), "second")))
}

/// Of work that is under way, or else waiting its turn.
pub fn progress(share: Option<f64>) -> String {
    share.map_or("⏳ Waiting for other requests.".into(), |share| {
        format!("⏳ {} {}", Markup::Discord.mono(&bar(share)), rounded_percent(share, 0))
    })
}

/// `52.1% → 58.3% (+6.2 ± 2.1 points)`
pub fn shift(markup: Markup, shift: Shift) -> String {
    let (before, after) = (chance(shift.before, 1), markup.bold(&chance(shift.after, 1)));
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

/// Names alone. `/desc` and `ringside catalog` have the reasons.
pub fn caveats(caveats: &[Caveat]) -> Vec<String> {
    let (missing, approximate): (Vec<_>, Vec<_>) =
        caveats.iter().partition(|caveat| matches!(caveat.fidelity, Fidelity::Missing(_)));
    let kinds = [("Missing, so it does not act", missing), ("Approximate", approximate)];
    let kinds = kinds.into_iter().filter(|(_, caveats)| !caveats.is_empty());
    kinds.map(|(kind, caveats)| format!("{kind}: {}", caveats.iter().map(|caveat| &caveat.name).format(", "))).collect()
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

/// Names in a side that were not taken as they were typed.
pub fn corrected(markup: Markup, corrections: &[(String, String)]) -> String {
    corrections.iter().map(|(typed, name)| markup.text(&format!("Read \"{typed}\" as {name}."))).join(" ")
}
