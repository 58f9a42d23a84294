//! What the odds hang on, as things that somebody could go and find out.

use ringside_arena::event::UnitId;
use ringside_arena::setup::Setup;
use ringside_arena::worlds::{StatGroup, Unknown};

/// Names an unknown in plain text.
pub fn name(setup: &Setup, unknown: Unknown) -> String {
    let fighter = |unit: UnitId| setup.fighters().nth(unit.index()).map_or("", |(_, fighter)| &fighter.name);
    let of = |unit, what: &str| format!("{}'s {what}", fighter(unit));
    match unknown {
        Unknown::Stats(unit, group) => of(unit, stats(group)),
        Unknown::Digits(unit) => of(unit, "stats in full digits"),
        Unknown::Skills(unit) => of(unit, "skills"),
        Unknown::Ranks(unit) => of(unit, "skill ranks"),
        Unknown::Fantomon(unit) => of(unit, "Fantomon"),
        Unknown::Formation(side) => match &setup.teams[side.index()].name {
            Some(name) => format!("the formation of {name}"),
            None => format!("the formation of side {}", side.0 + 1),
        },
        Unknown::Tie(first, second) if fighter(first) == fighter(second) => {
            format!("which {} goes first", fighter(first))
        }
        Unknown::Tie(first, second) => format!("whether {} or {} goes first", fighter(first), fighter(second)),
    }
}

fn stats(group: StatGroup) -> &'static str {
    match group {
        StatGroup::Core => "ATK, DEF, HP and SPD",
        StatGroup::Crit => "crit stats",
        StatGroup::Block => "Block and Accuracy",
        StatGroup::Damage => "DMG Boost and RES",
        StatGroup::Healing => "Healing Boost",
        StatGroup::Effect => "Effect Hit Rate and RES",
        StatGroup::Elemental => "masteries and resistances",
    }
}
