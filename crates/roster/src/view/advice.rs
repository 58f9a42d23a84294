//! Advice: what to change, what that gains, and what the answer rests on.

use itertools::Itertools;
use ringside_arena::change::Slot;
use ringside_arena::content::Content;
use ringside_arena::fighter::GameId;
use ringside_arena::setup::{Member, Team};
use ringside_arena::stat::Stat;
use ringside_engine::Side;
use ringside_engine::odds::Shift;
use ringside_message::figures::{chance, counted, grouped};
use ringside_message::themes::Theme;
use ringside_message::{Markup, Page, Post};
use ringside_referee::odds::{caveat_lines, hurried};

use super::odds;
use super::picture::teams;
use crate::advice::{Advice, AdviceSetup, MeasuredChange, Metric, SearchSpace, Step};
use crate::paste::stat_text;

pub fn skill_name(content: &Content, id: GameId) -> &str {
    content.skills.get(&id).map_or("", |skill| skill.name())
}

/// The best formation comes as a picture too.
pub fn post(advice: &Advice, theme: &Theme) -> Post {
    let best = advice.suggestions().next().and_then(|best| Some((&best.team, best.steps.first()?.cells()?)));
    let picture =
        best.and_then(|(team, cells)| teams::formation(advice.brief.content, team, cells).png("formation", theme));
    Post::page(|markup| page(markup, advice)).with(picture)
}

pub fn page(markup: Markup, advice: &Advice) -> Page {
    let brief = &advice.brief;
    let (topic, noun) = match brief.space {
        SearchSpace::Loadout(_) => ("loadout", "change"),
        SearchSpace::Formation => ("formation", "formation"),
        SearchSpace::Lineup { .. } => ("lineup", "lineup"),
        SearchSpace::Stats { .. } => ("stats", "stat"),
    };
    let mut page = Page::new(format!("Advice: {topic}"));
    let opponents = brief.opponents.iter().map(|team| markup.bold(&team.title())).join(" | ");
    page.line(format!("{} against {opponents}", markup.bold(&brief.team.title())));
    page.line(format!("As it is, it wins {} on average.", markup.bold(&chance(advice.wins, 1))));
    if advice.metric == Metric::HpMargin {
        page.line(format!(
            "That is one-sided, so this goes by the HP margin: its share of HP at the end, less theirs. That is {:+.1}%.",
            100.0 * advice.hp_margin
        ));
    }
    page.gap();
    page.lines.extend(match brief.space {
        SearchSpace::Stats { member } => stat_value_lines(markup, advice, &brief.team.members[member]),
        _ => suggestions(markup, advice),
    });
    page.gap();
    page.lines.extend(untried_notes(brief).iter().chain(&caveat_lines(&advice.caveats)).map(|line| markup.small(line)));
    let everybody = brief.opponents.iter().chain([&brief.team]).flat_map(|team| &team.members);
    let method = [
        format!("{} tried in {}", counted(advice.tried as u64, noun), counted(advice.played, "fight")),
        format!("each figure from {}, with its 95% margin", counted(advice.measured as u64, "fresh fight")),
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
    if finding.wins.is_clear() { format!("{wins}. {margin}") } else { margin }
}

fn suggestions(markup: Markup, advice: &Advice) -> Vec<String> {
    let describe = |finding: &MeasuredChange| {
        finding.steps.iter().map(|one| step(markup, &advice.brief, one, &finding.team)).join("; ")
    };
    let mut lines = Vec::new();
    for (number, finding) in (1..).zip(advice.suggestions()) {
        lines.extend([
            format!("{} {}", markup.bold(&format!("#{number}")), describe(finding)),
            gain(markup, advice, finding),
        ]);
        lines.push(String::new());
    }
    if let Some(together) = &advice.together {
        let parts = (1..).zip(advice.suggestions()).filter(|(_, part)| together.steps.contains(&part.steps[0]));
        let numbers = parts.map(|(number, _)| format!("#{number}")).join(" + ");
        lines.extend([markup.bold(&format!("{numbers} together")), gain(markup, advice, together)]);
    }
    if lines.is_empty() {
        lines.push(markup.bold("Nothing helps beyond noise."));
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

fn stat_value_lines(markup: Markup, advice: &Advice, member: &Member) -> Vec<String> {
    let unit = if advice.metric == Metric::Wins { "wins" } else { "HP margin" };
    let mut lines =
        vec![format!("What a little more is worth to {}, in points of {unit}:", markup.bold(&member.title()))];
    let (clear, unclear): (Vec<_>, Vec<_>) = advice.findings.iter().partition(|finding| finding.helps);
    let worth = |finding: &MeasuredChange| points(finding.shift(advice.metric));
    let raise = |finding: &MeasuredChange| step(Markup::Plain, &advice.brief, &finding.steps[0], &finding.team);
    lines.extend(clear.iter().map(|finding| format!("{}: {}", markup.bold(&raise(finding)), worth(finding))));
    if clear.is_empty() {
        lines.push(markup.bold("Nothing helps beyond noise."));
    }
    if !unclear.is_empty() {
        lines.push("\nWithin the noise:".to_owned());
    }
    lines.extend(unclear.iter().map(|finding| format!("{}: {}", raise(finding), worth(finding))));
    let changes_a_fight = |stat| {
        advice
            .findings
            .iter()
            .any(|finding| matches!(finding.steps[0], Step::Raise { stat: raised, .. } if raised == stat))
    };
    let idle = Stat::on_screen().filter(|&stat| !changes_a_fight(stat)).map(Stat::label).join(", ");
    if !idle.is_empty() {
        lines.push(format!("\nChanged nothing in a first look: {idle}."));
    }
    lines
}

/// Describes a step. `after` is the team once the step is taken.
pub fn step(markup: Markup, brief: &AdviceSetup, step: &Step, after: &Team) -> String {
    let before = &brief.team;
    let name = |id| skill_name(brief.content, id);
    match step {
        &Step::Swap { member, kind, place, skill, is_assumed } => {
            let member = &before.members[member];
            let slot = Slot::of(kind, place);
            let mark = |id| if member.fighter.unseen.skills.contains(&id) { "≈" } else { "" };
            let old = slot
                .equipped(&member.fighter)
                .map_or("none".to_owned(), |old| format!("{}{}", mark(old.id), name(old.id)));
            format!(
                "{}, {slot}: {} → {} ({}{}, Lv {})",
                markup.text(&member.fighter.title()),
                markup.text(&old),
                markup.bold(name(skill.id)),
                if is_assumed { "assumed " } else { "" },
                skill.rank,
                skill.level,
            )
        }
        &Step::Reorder { member, .. } => {
            let fighter = &after.members[member].fighter;
            let order = fighter.techniques.iter().map(|skill| name(skill.id)).join(", ");
            format!("{}, Techniques in this order: {}", markup.text(&fighter.title()), markup.bold(&order))
        }
        Step::Place(cells) => {
            let old = before.cells(brief.content, Side(0)).unwrap_or_default();
            let moves = before
                .members
                .iter()
                .zip(old)
                .zip(cells)
                .filter(|((member, from), to)| from != *to || member.cell.is_none());
            moves.map(|((member, _), to)| format!("{} to {to}", markup.text(&member.fighter.title()))).join(", ")
        }
        Step::Lineup(members) => {
            let is_in =
                |team: &Team, member: &Member| team.members.iter().any(|own| own.fighter.name == member.fighter.name);
            let names = members.iter().map(|member| {
                if is_in(before, member) { markup.text(&member.title()) } else { markup.bold(&member.title()) }
            });
            let gone = before.members.iter().filter(|member| !is_in(after, member)).map(Member::title).join(", ");
            let gone = (!gone.is_empty()).then(|| markup.text(&format!(" (out: {gone})")));
            format!("{}{}", names.format(", "), gone.unwrap_or_default())
        }
        &Step::Raise { stat, by, .. } if by.flat > 0.0 => format!("{} +{}", stat.label(), grouped(by.flat)),
        &Step::Raise { stat, by, .. } => format!("{} +{}", stat.label(), stat_text(stat, by)),
    }
}

/// Says what was not tried, in plain text.
fn untried_notes(brief: &AdviceSetup) -> Vec<String> {
    match &brief.space {
        SearchSpace::Loadout(choices) => {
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
