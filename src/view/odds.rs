//! The odds between two teams, with what they rest on.

use std::time::Duration;

use itertools::Itertools;

use super::figures::{self, bar, counted, rounded_percent, short};
use super::markup::badge;
use super::{Markup, Page};
use crate::forecast::{DOUBT, Forecast, Swing};
use crate::odds::{Odds, Shift};
use crate::rules::arena::setup::{Member, Switches, Team};
use crate::rules::{Caveat, Fidelity, Rules, Side};

fn percent(share: f64) -> String {
    rounded_percent(share, 1)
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
        let (share, (low, high)) = (odds.share(side), odds.interval(side));
        page.line(format!("{} {}", badge(side), markup.bold(title)));
        let (bar, share) = (markup.mono(&bar(share)), markup.bold(&percent(share)));
        let (low, high) = ((1e3 * low).floor() / 1e3, (1e3 * high).ceil() / 1e3);
        page.line(format!("{bar} wins {share} ({} to {})", percent(low), percent(high)));
    }
    let capped =
        (odds.timed_out > 0).then(|| format!("{} go to the round cap", percent(odds.mean(odds.timed_out.into()))));
    let facts = [format!("Draws {}", percent(odds.draws())), format!("{:.1} rounds on average", odds.mean_rounds())];
    page.line(facts.into_iter().chain(capped).join(" · "));
    let method = [format!("{}, with 95% intervals", counted(odds.fights, "fight")), format!("seed {}", odds.seed.0)];
    page.footer = method.into_iter().chain(remarks).join(" · ");
    page
}

/// `stale` are the old sheets, with their ages in days.
pub fn page(markup: Markup, Forecast { matchup, odds, swings, hurry }: &Forecast, stale: &[(String, u64)]) -> Page {
    let (setup, governor) = (matchup.setup(), format!("governor {:.3}", matchup.governor()));
    let remarks = [governor].into_iter().chain(unusual(setup.switches)).chain(hurried(*hurry));
    let mut page = shares(markup, setup.switches.rules, &setup.teams.each_ref().map(Team::title), odds, remarks);
    page.gap();
    for Swing { fighters, weaker, stronger, .. } in swings {
        let (names, doubt) = (markup.text(&fighters.join(", ")), figures::percent(DOUBT));
        let [weaker, stronger] = [weaker, stronger].map(|&share| markup.bold(&percent(share)));
        page.line(format!(
            "≈ Estimated: {names}. {} wins {weaker} if they are {doubt} weaker, and {stronger} if {doubt} stronger.",
            badge(Side(0))
        ));
    }
    let edited =
        setup.members().filter(|(_, member)| member.is_edited).map(|(_, member)| &member.fighter.name).join(", ");
    page.lines.extend((!edited.is_empty()).then(|| format!("✎ Edited for their team: {}.", markup.text(&edited))));
    let stale = stale.iter().map(|(name, days)| format!("{name} ({days} days)")).join(", ");
    page.lines.extend((!stale.is_empty()).then(|| format!("⏳ Old sheets: {}.", markup.text(&stale))));
    page.gap();
    page.line(markup.bold("In an average fight"));
    for ((side, member), score) in setup.members().zip(odds.collected.scores()) {
        let healing = (score.healing > 0).then(|| format!(", heals {}", short(odds.mean(score.healing as f64))));
        page.line(format!(
            "{} {}: survives {}, deals {}{}",
            badge(side),
            markup.bold(&member.title()),
            rounded_percent(odds.mean(score.survived as f64), 0),
            short(odds.mean(score.damage as f64)),
            healing.unwrap_or_default(),
        ));
    }
    page.gap();
    page.lines.extend(caveats(matchup.caveats()).iter().map(|line| markup.text(line)));
    page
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
    let (before, after) = (rounded_percent(shift.before, 1), markup.bold(&rounded_percent(shift.after, 1)));
    let noise = if shift.is_clear() || shift.margin == 0.0 { "" } else { ", which may be noise" };
    format!("{before} → {after} ({:+.1} ± {:.1} points{noise})", 100.0 * shift.gain(), 100.0 * shift.margin)
}

/// What the marks on these members' names mean.
pub fn legend<'a>(members: impl Iterator<Item = &'a Member> + Clone) -> impl Iterator<Item = String> {
    let marks = [
        members.clone().any(|member| member.fighter.estimate.is_some()).then_some("≈ is estimated"),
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
