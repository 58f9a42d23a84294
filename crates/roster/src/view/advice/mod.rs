//! Advice: what to change, what that gains, and what the answer rests on.

mod reasons;
mod stats;
mod steps;

use itertools::Itertools;
pub use reasons::why;
use ringside_engine::odds::Shift;
use ringside_message::figures::{bar, chance, counted, percent, rounded_percent};
use ringside_message::themes::Theme;
use ringside_message::{Markup, Page, Post, clip};
use ringside_referee::odds::{caveat_lines, hurried};
pub use steps::{skill_name, step};

use super::odds;
use super::picture::teams;
use crate::advice::{Advice, AdviceSetup, BestSoFar, CONFIDENCE, MeasuredChange, Metric, Reply, SearchSpace, Step};

const NOTHING_HELPS: &str = "Nothing helps beyond noise.";
/// A plan of more steps than this is shown as the builds that it makes.
const MAX_LISTED_STEPS: usize = 3;
const SHORT_TITLE: usize = 20;

/// What stands in for the answer while builds are searched.
pub fn draft(brief: &AdviceSetup, best: &BestSoFar, progress: f64) -> Post {
    let text = format!("⏳ {} {}", Markup::Markdown.mono(&bar(progress)), rounded_percent(progress, 0));
    let page = |markup: Markup| {
        let mut page = Page::new("The best so far");
        let wins = markup.bold(&rounded_percent(best.wins, 0));
        page.line(format!("Builds like this one win about {wins}. The answer keeps only the changes that matter."));
        page.lines.extend(steps::builds(markup, brief.content, &best.steps, &brief.changed(&best.steps)));
        page
    };
    if best.steps.is_empty() { Post::text(text) } else { Post { text, ..Post::page(page) } }
}

/// The best formation comes as a picture too.
pub fn post(advice: &Advice, theme: &Theme) -> Post {
    let best = advice.suggestions().next().and_then(|best| Some((&best.team, best.steps.first()?.cells()?)));
    let picture = best.and_then(|(team, cells)| {
        teams::formation(advice.brief.content, team, cells, advice.brief.opponents.iter().exactly_one().ok())
            .png("formation", theme)
    });
    Post::page(|markup| page(markup, advice)).with(picture)
}

pub fn page(markup: Markup, advice: &Advice) -> Page {
    let brief = &advice.brief;
    let (topic, noun) = match brief.space {
        SearchSpace::Loadout(_) => ("loadout", "change"),
        SearchSpace::Build(_) => ("build", "build"),
        SearchSpace::Formation => ("formation", "formation"),
        SearchSpace::Lineup { .. } => ("lineup", "lineup"),
        SearchSpace::Stats { .. } => ("stats", "stat"),
    };
    let mut page = Page::new(format!("Advice: {topic}"));
    let opponents = brief.opponents.iter().map(|team| markup.bold(&odds::short_title(team))).join(" | ");
    page.line(format!("{} against {opponents}", markup.bold(&brief.team.title())));
    page.line(format!("As it is, it wins {} on average.", markup.bold(&chance(advice.wins, 1))));

    if advice.metric == Metric::HpMargin {
        page.line(format!(
            "That is one-sided, so changes are also judged by the HP margin: the share of your HP that is left at the end, minus the share of theirs. That is {:+.1}%.",
            100.0 * advice.hp_margin
        ));
    }
    page.lines.extend(each_opponent(markup, brief, &advice.by_opponent));
    let worse = advice.reply.iter().filter(|reply| reply.wins < advice.wins);
    page.lines.extend(worse.map(|reply| worst_case(markup, brief, reply)));
    page.gap();
    page.lines.extend(match brief.space {
        SearchSpace::Stats { member } => stats::lines(markup, advice, member),
        _ => suggestions(markup, advice),
    });
    page.gap();
    let locked = brief.locks.describe(&brief.team).join(", ");
    page.lines.extend((!locked.is_empty()).then(|| markup.small(&format!("Left alone: {locked}."))));
    page.lines.extend(
        assumptions(advice)
            .iter()
            .chain(&untried_notes(brief))
            .chain(&caveat_lines(&advice.caveats))
            .map(|line| markup.small(line)),
    );
    let everybody = brief.opponents.iter().chain([&brief.team]).flat_map(|team| &team.members);
    let method = [
        format!("{} tried in {}", counted(advice.tried as u64, noun), counted(advice.played, "fight")),
        format!(
            "each figure from {}, with its {} margin",
            counted(advice.measured as u64, "fresh fight"),
            percent(CONFIDENCE)
        ),
        format!("seed {}", brief.seed.0),
    ];
    let notes = odds::legend(everybody).chain(method).chain(odds::unusual(brief.switches));
    page.footer = notes.chain(hurried(advice.time_limit_hit)).join(" · ");
    page
}

fn points(shift: Shift) -> String {
    format!("{:+.1} ± {:.1}", 100.0 * shift.gain(), 100.0 * shift.margin)
}

fn gain(markup: Markup, advice: &Advice, finding: &MeasuredChange) -> String {
    let wins = format!("Wins {}", odds::shift(markup, finding.wins));
    if advice.metric == Metric::Wins {
        return wins;
    }
    let after = markup.bold(&format!("{:+.1}%", 100.0 * finding.hp_margin.after));
    let margin =
        format!("HP margin {:+.1}% → {after} ({} points)", 100.0 * advice.hp_margin, points(finding.hp_margin));
    let wins = if finding.wins.is_clear() { wins } else { format!("It wins {}", chance(finding.wins.after, 1)) };
    format!("{wins}. {margin}")
}

/// The shares of wins, where there are several opponents.
fn each_opponent(markup: Markup, brief: &AdviceSetup, wins: &[f64]) -> Option<String> {
    let mut each = brief
        .opponents
        .iter()
        .zip(wins)
        .map(|(team, &wins)| format!("{} {}", clip(&team.title(), SHORT_TITLE), chance(wins, 0)));
    (wins.len() > 1).then(|| markup.small(&format!("Against {}", each.join(" · "))))
}

/// Says how the team does against the opponent's best answer, and what that is.
fn worst_case(markup: Markup, brief: &AdviceSetup, reply: &Reply) -> String {
    let who =
        if brief.opponents.len() > 1 { markup.text(&clip(&reply.before.title(), SHORT_TITLE)) } else { "they".into() };
    let worst = format!("At worst {}, if {who} knew this plan and answered it", markup.bold(&chance(reply.wins, 1)));
    let mut steps = reply.steps.iter().map(|one| {
        let text = step(Markup::Plain, brief.content, one, [&reply.before, &reply.after]);
        if one.cells().is_some() { format!("On their own grid: {text}") } else { text }
    });
    if reply.steps.is_empty() { format!("{worst}.") } else { format!("{worst}:\n{}", markup.small(&steps.join(". "))) }
}

fn suggestions(markup: Markup, advice: &Advice) -> Vec<String> {
    let brief = &advice.brief;
    let describe = |finding: &MeasuredChange| {
        let mut listed = finding.steps.iter().map(|one| step(markup, brief.content, one, [&brief.team, &finding.team]));
        let count = counted(finding.steps.len() as u64, "change");
        match finding.steps.len() {
            1 => listed.join(""),
            ..=MAX_LISTED_STEPS => format!("{count}\n· {}", listed.join("\n· ")),
            _ => format!("{count}\n{}", steps::builds(markup, brief.content, &finding.steps, &finding.team).join("\n")),
        }
    };
    let mut lines = Vec::new();
    for (number, finding) in (1..).zip(advice.suggestions()) {
        lines.push(format!("{} {}", markup.bold(&format!("#{number}")), describe(finding)));
        lines.push(gain(markup, advice, finding));
        lines.extend(each_opponent(markup, brief, &finding.by_opponent));
        lines.extend(why(&finding.reasons).map(|why| format!("Why: {}", markup.text(&why))));
        lines.extend(finding.reply.iter().map(|reply| worst_case(markup, brief, reply)));
        lines.push(String::new());
    }
    if let Some(together) = &advice.together {
        let parts = (1..).zip(advice.suggestions()).filter(|(_, part)| together.steps.contains(&part.steps[0]));
        let numbers = parts.map(|(number, _)| format!("#{number}")).join(" + ");
        lines.extend([markup.bold(&format!("{numbers} together")), gain(markup, advice, together)]);
    }
    if lines.is_empty() {
        lines.push(markup.bold(NOTHING_HELPS));
        let nearest = advice.findings.first().filter(|nearest| nearest.shift(advice.metric).gain() > 0.0);
        if let Some(nearest) = nearest {
            lines.push(format!(
                "The nearest, at {} points: {}",
                points(nearest.shift(advice.metric)),
                describe(nearest)
            ));
        }
    }
    lines
}

/// A long plan does not mark each skill that is assumed, so this says in plain text whose they are.
fn assumptions(advice: &Advice) -> Option<String> {
    let long = advice.suggestions().filter(|finding| finding.steps.len() > MAX_LISTED_STEPS);
    let members = long.flat_map(|finding| &finding.steps).filter_map(Step::assumed).map(|(member, _)| member).unique();
    let names = members.map(|member| &advice.brief.team.members[member].fighter.name).join(", ");
    (!names.is_empty()).then(|| format!("What is new for {names} is assumed to be owned, at the ranks and levels of what they have. To keep advice to what they own, list that under Owns: with /roster edit."))
}

/// Says what was not tried, in plain text.
fn untried_notes(brief: &AdviceSetup) -> Vec<String> {
    match &brief.space {
        SearchSpace::Loadout(choices) | SearchSpace::Build(choices) => {
            let fighters = || brief.team.members.iter().map(|member| &member.fighter.name).zip(choices);
            let owners = fighters().filter(|(_, choice)| choice.is_owned_only).map(|(name, _)| name).join(", ");
            let lacked = fighters().filter(|(_, choice)| !choice.lacked.is_empty()).map(|(name, choice)| {
                format!(
                    "{name} does not have {}.",
                    choice.lacked.iter().map(|&id| skill_name(brief.content, id)).format(", ")
                )
            });
            let mut lines = Vec::new();
            if !owners.is_empty() {
                lines.push(format!("Only the skills on their sheets were tried for {owners}."));
            }
            lines.extend(lacked);
            lines
        }
        SearchSpace::Lineup { pool, passed_over: passed_over @ 1.. } => {
            vec![format!("It chose among {} fighters, and passed over {passed_over} with lower ratings.", pool.len())]
        }
        _ => Vec::new(),
    }
}
