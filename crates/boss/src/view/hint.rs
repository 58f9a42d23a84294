//! What a use of a skill is expected to do, and why the AI picks it.

use itertools::Itertools;
use ringside_engine::Seat;

use super::wording;
use crate::{Choice, StateView, Use};

/// As in `≈31 damage`.
pub fn forecast(view: StateView, chosen: &Use) -> Option<String> {
    let skill = view.skill(chosen.unit, chosen.skill);
    skill.power?;
    Some(format!("≈{:.0} {}", view.mean_total(chosen), if skill.is_attack() { "damage" } else { "healing" }))
}

fn power_reason(view: StateView, chosen: &Use) -> Option<String> {
    let skill = view.skill(chosen.unit, chosen.skill);
    skill.power?;
    let total = view.mean_total(chosen);
    // A hidden figure is not given away.
    let target = chosen.targets.iter().exactly_one().ok().and_then(|unit| Some((view.name(unit), view.vitals(unit)?)));
    Some(match target {
        Some((name, vitals)) if !skill.is_attack() => {
            format!("It heals about {total:.0}, and {name} is down to {} of {} HP.", vitals.hp, vitals.max_hp)
        }
        Some((name, vitals)) if total >= vitals.hp as f64 => {
            format!("It should finish {name}, who has {} HP.", vitals.hp)
        }
        _ => format!("It {} about {total:.0}.", if skill.is_attack() { "deals" } else { "heals" }),
    })
}

pub fn reason(view: StateView, seat: Seat, choice: &Choice) -> String {
    let Choice::Use(chosen) = choice else { return "Nothing that is left is worth what it costs.".into() };
    let effect = view
        .main_effect(chosen)
        .and_then(|(effect, to)| wording::effects(&view.name(to), std::slice::from_ref(effect)));
    let others = view
        .legal(seat)
        .into_iter()
        .filter_map(|other| if let Choice::Use(other) = other { Some(other) } else { None });
    let others = others.filter(|other| other.skill != chosen.skill);
    let runner_up = others.max_by(|a, b| view.rate(a).total_cmp(&view.rate(b))).map(|other| {
        format!("That is worth more for its cost than {}, the next best.", view.skill(other.unit, other.skill).name)
    });
    let verdict = runner_up.unwrap_or_else(|| "That is worth what it costs.".into());
    power_reason(view, chosen).into_iter().chain(effect).chain([verdict]).join(" ")
}
