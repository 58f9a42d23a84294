//! What a little more of each stat is worth.

use itertools::Itertools;
use ringside_arena::stat::Stat;
use ringside_message::Markup;

use super::{NOTHING_HELPS, points, step};
use crate::advice::{Advice, MeasuredChange, Metric, Step};

fn stat_of(finding: &MeasuredChange) -> Option<Stat> {
    if let Some(&Step::Raise { stat, .. }) = finding.steps.first() { Some(stat) } else { None }
}

/// With no member, all of the team's have gained the stat.
pub fn lines(markup: Markup, advice: &Advice, member: Option<usize>) -> Vec<String> {
    let team = &advice.brief.team;
    let unit = if advice.metric == Metric::Wins { "wins" } else { "HP margin" };
    let whom = member.map_or("on every fighter is worth".into(), |member| {
        format!("is worth to {}", markup.bold(&team.members[member].title()))
    });
    let raise = |finding: &MeasuredChange| match finding.steps[..] {
        // Each fighter gains a tenth of its own points.
        [Step::Raise { stat, by, .. }, _, ..] if by.flat > 0.0 => format!("{}, a tenth more", stat.label()),
        [Step::Raise { stat, .. }, _, ..] => format!("{}, 10 points more", stat.label()),
        _ => step(Markup::Plain, advice.brief.content, &finding.steps[0], [team, &finding.team]),
    };
    let worth = |finding: &MeasuredChange| {
        let turns_fights = advice.metric == Metric::HpMargin && finding.wins.is_clear();
        let wins = if turns_fights { format!(", and {} of wins", points(finding.wins)) } else { String::new() };
        points(finding.shift(advice.metric)) + &wins
    };
    let mut lines = vec![format!("What a little more {whom}, in points of {unit}:")];
    lines.extend(
        advice
            .findings
            .iter()
            .filter(|finding| finding.helps)
            .map(|finding| format!("{}: {}", markup.bold(&raise(finding)), worth(finding))),
    );
    if lines.len() == 1 {
        lines.push(markup.bold(NOTHING_HELPS));
    }
    let (losses, unclear): (Vec<_>, Vec<_>) =
        advice.findings.iter().filter(|finding| !finding.helps).partition(|finding| finding.hurts);
    lines.extend(losses.first().map(|_| "\nThese make it worse:".to_owned()));
    lines.extend(losses.into_iter().map(|finding| format!("{}: {}", raise(finding), worth(finding))));
    if let Some(widest) = unclear.iter().map(|finding| finding.shift(advice.metric).margin).reduce(f64::max) {
        let names = unclear.into_iter().filter_map(stat_of).map(Stat::label).join(", ");
        lines.push(format!(
            "\nWithin the noise, of up to ± {:.1}, the likeliest first: {names}. More fights would tell them apart.",
            100.0 * widest
        ));
    }
    let is_idle = |&stat: &Stat| advice.findings.iter().all(|finding| stat_of(finding) != Some(stat));
    let idle = Stat::on_screen().filter(is_idle).map(Stat::label).join(", ");
    if !idle.is_empty() {
        lines.push(format!("\nChanged nothing in a first look: {idle}."));
    }
    lines
}
