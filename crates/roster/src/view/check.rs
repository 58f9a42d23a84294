//! What `ringside check` found.

use ringside_message::figures::{counted, rounded_percent};
use ringside_message::{Markup, Page};
use serde_json::{Value, json};

use super::results::calibration_lines;
use crate::calibration::battle_report::{Placing, Subject};
use crate::calibration::check::{Check, DamageMiss, WinMiss};
use crate::calibration::{Calibration, RealMatch};

/// For the rounds, the damage and the healing: how many figures there are, and how many are in their usual range.
fn coverage(placings: &[Placing]) -> [(&'static str, usize, usize); 3] {
    let word = |placing: &Placing| match placing.subject {
        Subject::Rounds => "rounds",
        Subject::Damage(_) => "damage",
        Subject::Healing(_) => "healing",
    };
    ["rounds", "damage", "healing"].map(|kind| {
        let own = placings.iter().filter(|placing| word(placing) == kind);
        (kind, own.clone().count(), own.filter(|placing| placing.is_usual()).count())
    })
}

pub fn page(markup: Markup, check: &Check) -> Page {
    let mut page = Page::new(format!("{} under today's rules", counted(check.today.len() as u64, "real result")));
    if !check.today.is_empty() {
        page.lines.extend(calibration_lines(markup, &check.today));
        page.line(format!(
            "The odds that were given at the time score {:.3}.",
            Calibration::of(check.then.iter().copied()).brier
        ));
    }
    page.gap();
    for (kind, figures, usual) in coverage(&check.placings).into_iter().filter(|&(_, figures, _)| figures > 0) {
        page.line(format!("Reported {kind}: {usual} of {figures} in the range where 80% should be"));
    }
    for (kind, misses) in [("class", &check.classes), ("skill", &check.skills)] {
        page.gap();
        page.line(markup.bold(&format!("Largest misses by {kind}")));
        for WinMiss { name, matches, won, expected, z } in &misses.wins {
            page.line(format!(
                "{}: the side with more won {won} of {matches}, where {expected:.1} were expected (z {z:+.1})",
                markup.text(name)
            ));
        }
        for DamageMiss { name, fighters, ratio } in &misses.damage {
            let fighters = counted(*fighters as u64, "report");
            page.line(format!(
                "{}: real damage is {} of the simulated, in {fighters}",
                markup.text(name),
                rounded_percent(*ratio, 0)
            ));
        }
        if misses.wins.is_empty() && misses.damage.is_empty() {
            page.line("None can be told apart.");
        }
    }
    page.gap();
    page.lines.extend(
        check.skipped.iter().map(|(number, why)| markup.text(&format!("Result {number} cannot be played: {why}"))),
    );
    page.footer =
        "Among many skills, luck alone gives a z of 2 or 3. Skills that are worn together share their misses.".into();
    page
}

pub fn json(check: &Check) -> Value {
    let calibration = |matches: &[RealMatch]| {
        let Calibration { matches, won, expected, brier } = Calibration::of(matches.iter().copied());
        json!({ "matches": matches, "favouriteWon": won, "expected": expected, "brier": brier })
    };
    let bands = Calibration::by_band(&check.today).map(|((from, to), band)| {
        json!({ "from": from, "to": to, "matches": band.matches, "favouriteWon": band.won, "expected": band.expected })
    });
    let figures =
        coverage(&check.placings).map(|(kind, figures, usual)| (kind, json!({ "figures": figures, "usual": usual })));
    json!({
        "today": calibration(&check.today),
        "then": calibration(&check.then),
        "bands": Value::from_iter(bands),
        "chances": Value::from_iter(check.today.iter().map(|real| real.chance)),
        "figures": Value::from_iter(figures),
        "classes": check.classes,
        "skills": check.skills,
        "skipped": Value::from_iter(check.skipped.iter().map(|(number, why)| json!({ "result": number, "why": why.to_string() }))),
    })
}
