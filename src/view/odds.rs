//! The odds between two teams, with what they rest on.

use itertools::Itertools;

use super::figures::{bar, counted, rounded_percent, short};
use super::markup::badge;
use super::{Markup, Page};
use crate::odds::Odds;
use crate::rules::arena::Matchup;
use crate::rules::arena::setup::Switches;
use crate::rules::arena::tally::Tally;
use crate::rules::{Caveat, Fidelity, Rules, Side};

pub fn page(markup: Markup, matchup: &Matchup, odds: &Odds<Tally>) -> Page {
    let setup = matchup.setup();
    let mut page = Page::new(if setup.switches.rules == Rules::Duel { "Duel odds" } else { "Odds" });
    let percent = |share| rounded_percent(share, 1);
    for (side, team) in Side::BOTH.into_iter().zip(&setup.teams) {
        let (share, (low, high)) = (odds.share(side), odds.interval(side));
        page.line(format!("{} {}", badge(side), markup.bold(&team.title())));
        let (bar, share) = (markup.mono(&bar(share)), markup.bold(&percent(share)));
        let (low, high) = ((1e3 * low).floor() / 1e3, (1e3 * high).ceil() / 1e3);
        page.line(format!("{bar} wins {share} ({} to {})", percent(low), percent(high)));
    }
    let capped =
        (odds.timed_out > 0).then(|| format!("{} go to the round cap", percent(odds.mean(odds.timed_out.into()))));
    let facts = [format!("Draws {}", percent(odds.draws())), format!("{:.1} rounds on average", odds.mean_rounds())];
    page.line(facts.into_iter().chain(capped).join(" · "));
    page.gap();
    page.line(markup.bold("In an average fight"));
    for ((side, fighter), score) in setup.fighters().zip(odds.collected.scores()) {
        page.line(format!(
            "{} {}: survives {}, deals {}, heals {}",
            badge(side),
            markup.bold(&fighter.name),
            rounded_percent(odds.mean(score.survived as f64), 0),
            short(odds.mean(score.damage as f64)),
            short(odds.mean(score.healing as f64)),
        ));
    }
    page.gap();
    page.lines.extend(caveats(matchup.caveats()).iter().map(|line| markup.text(line)));
    let method = [
        format!("{}, with 95% intervals", counted(odds.fights, "fight")),
        format!("seed {}", odds.seed.0),
        format!("governor {:.3}", matchup.governor()),
    ];
    page.footer = method.into_iter().chain(unusual(setup.switches)).join(" · ");
    page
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
