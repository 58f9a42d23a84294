//! The changes that advice suggests, one by one or as whole builds.

use itertools::Itertools;
use ringside_arena::change::Slot;
use ringside_arena::content::{Content, SkillKind};
use ringside_arena::fighter::GameId;
use ringside_arena::setup::{Member, Team};
use ringside_engine::Side;
use ringside_message::Markup;
use ringside_message::figures::grouped;

use crate::advice::Step;
use crate::paste::stat_text;

/// The name of a skill or a Fantomon.
pub fn skill_name(content: &Content, id: GameId) -> &str {
    let fantomon = || content.fantomons.get(&id).map(|fantomon| fantomon.name.as_str());
    content.skills.get(&id).map(|skill| skill.name()).or_else(fantomon).unwrap_or_default()
}

/// Describes a step. The teams are as they are before and after all of its plan.
pub fn step(markup: Markup, content: &Content, step: &Step, [before, after]: [&Team; 2]) -> String {
    let name = |id| skill_name(content, id);
    match step {
        &Step::Swap { member, kind, place, skill, is_assumed } => {
            let member = &before.members[member];
            let slot = Slot::holding(&member.fighter, kind, place);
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
        &Step::Fantomon { member, pet } => {
            let fighter = &before.members[member].fighter;
            let old = fighter.pet.map_or("none", |old| name(old.id));
            let mark = if fighter.unseen.pet { "≈" } else { "" };
            format!(
                "{}, Fantomon: {mark}{} → {} (assumed {}, Lv {})",
                markup.text(&fighter.title()),
                markup.text(old),
                markup.bold(name(pet.id)),
                pet.quality,
                pet.level
            )
        }
        Step::Place(cells) => {
            let old = before.cells(content, Side(0)).unwrap_or_default();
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

/// Lists the parts of each fighter's build that some steps change, as they are afterwards. What is new is in bold, or in
/// plain text has a `+`.
pub fn builds(markup: Markup, content: &Content, steps: &[Step], after: &Team) -> Vec<String> {
    let mut lines = Vec::new();
    for (place, member) in after.members.iter().enumerate() {
        let own = steps.iter().filter(|step| step.locus().is_some_and(|(member, _)| member == place)).collect_vec();
        let name = |id| {
            let is_new = |step: &&Step| {
                matches!(**step, Step::Swap { skill, .. } if skill.id == id) || step.assumed() == Some((place, id))
            };
            let is_guess = member.fighter.unseen.skills.contains(&id);
            match (own.iter().any(is_new), skill_name(content, id)) {
                (true, name) if markup == Markup::Plain => format!("+{name}"),
                (true, name) => markup.bold(name),
                (false, name) => markup.text(&format!("{}{name}", if is_guess { "≈" } else { "" })),
            }
        };
        let changes = |kind| {
            own.iter().any(|step| match step {
                Step::Swap { kind: own, .. } => *own == kind,
                step => kind == SkillKind::Technique && matches!(step, Step::Reorder { .. }),
            })
        };
        if !own.is_empty() {
            lines.push(format!("{}:", markup.text(&member.fighter.title())));
        }
        for kind in SkillKind::BOTH.into_iter().filter(|&kind| changes(kind)) {
            lines.push(format!(
                "· {}s: {}",
                kind.word(),
                member.fighter.loadout(kind).iter().map(|skill| name(skill.id)).join(", ")
            ));
        }
        for step in &own {
            if let Step::Fantomon { pet, .. } = step {
                lines.push(format!("· Fantomon: {}", name(pet.id)));
            }
        }
    }
    lines
}
