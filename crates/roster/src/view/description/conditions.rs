//! Conditions, counts and shapes in words.

use itertools::Itertools;
use ringside_arena::content::{Condition, Conditions, Count, Fact, Scaling, Shape};
use ringside_message::figures::percent;

use super::effects::Referents;

pub fn area(shape: &Shape, centre: &str) -> String {
    match *shape {
        Shape::Diamond(0) => format!("at {centre}"),
        Shape::Ring(1, 1) => format!("beside {centre}"),
        Shape::Diamond(steps) | Shape::Ring(..=1, steps) => format!("within {steps} of {centre}"),
        Shape::Ring(from, to) => format!("{from} to {to} cells from {centre}"),
        Shape::Square(half) => format!("in the {0}×{0} around {centre}", 2 * u16::from(half) + 1),
        Shape::Cross(arm) => format!("in a cross with arms of {arm} around {centre}"),
        Shape::Disc(radius) => format!("in a circle of radius {radius} around {centre}"),
        Shape::Line(1) => format!("just ahead of {centre}"),
        Shape::Line(length) => format!("in a line of {length} ahead of {centre}"),
        Shape::Box { wide, deep } => format!("in a block {wide} wide and {deep} deep ahead of {centre}"),
        Shape::Cells(ref cells) => format!("in a pattern of {} cells around {centre}", cells.len()),
        Shape::Everywhere => "anywhere".into(),
    }
}

pub fn range(shape: &Shape) -> String {
    match *shape {
        Shape::Diamond(steps) | Shape::Ring(..=1, steps @ 2..) => format!("within {steps}"),
        _ => area(shape, "the caster"),
    }
}

pub fn clauses(conditions: &Conditions, referents: Referents) -> String {
    conditions.iter().map(|test| clause(&test.question, referents, test.answer)).join(" and ")
}

fn clause(condition: &Condition, referents: Referents, holds: bool) -> String {
    let is = if holds { "is" } else { "is not" };
    let Referents { own, other, actor, .. } = referents;
    match condition {
        Condition::Not(inner) => clause(inner, referents, !holds),
        Condition::Own(fact) => format!("{own} {}", predicate(fact, holds)),
        Condition::Other(fact) => format!("{other} {}", predicate(fact, holds)),
        Condition::Within(steps) => format!("{other} {is} within {steps}"),
        Condition::Entered(shape) => format!("{other} {is} newly {}", area(shape, own)),
        Condition::ByCreator => format!("{other} {is} {actor}"),
        Condition::Technique => format!("the hit {is} a Technique's"),
        Condition::Element(element) => format!("the element {is} {element:?}"),
        Condition::Damaging => format!("the Technique {is} a damaging one"),
        Condition::Supportive => format!("the Technique {is} for the caster's own side"),
        Condition::Summoning => format!("the Technique {is} a summoning one"),
        Condition::SingleHit => format!("the Technique {is} a single hit"),
        Condition::Recast => format!("it {is} a recast"),
        Condition::Counterattack => format!("the hit {is} a counterattack"),
        Condition::Spirit => format!("the hit {is} a Blast Spirit's"),
        Condition::TrueDamage => format!("it {is} true damage"),
        Condition::Crit => format!("the hit {is} a crit"),
        Condition::Blocked => format!("the hit {is} blocked"),
        Condition::OnShield => format!("the hit {is} on a shield"),
        Condition::Status(family) => format!("the status {is} {}", family.name),
        Condition::Debuff => format!("the status {is} a debuff"),
        Condition::Crossed(share) => format!("HP {is} taken below {} by it", percent(share.get())),
    }
}

fn predicate(fact: &Fact, holds: bool) -> String {
    let (is, has, lacks) = if holds { ("is", "has", "lacks") } else { ("is not", "lacks", "has") };
    let at_least = if holds { "at least" } else { "fewer than" };
    match fact {
        Fact::Has(family) => format!("{has} {}", family.name),
        Fact::Lacks(family) => format!("{lacks} {}", family.name),
        Fact::Stacks(family, stacks) => format!("has {at_least} {stacks} stacks of {}", family.name),
        Fact::HpBelow(share) => format!("{is} below {} HP", percent(share.get())),
        Fact::HpAbove(share) => format!("{is} above {} HP", percent(share.get())),
        Fact::Debuffed => format!("{has} a debuff"),
        Fact::Alive => format!("{is} standing"),
        Fact::Fighter => format!("{is} a fighter"),
        Fact::Permanent => format!("{is} a summon with no time limit"),
        Fact::Unlinked => format!("{lacks} a Clone"),
        Fact::HasSummon => format!("{has} a summon"),
        Fact::Acting => format!("{is} taking its turn"),
        Fact::Idle => format!("cast {} Technique this turn", if holds { "no" } else { "a" }),
        Fact::Turn(turns) => format!("has begun {at_least} {turns} turns"),
        Fact::Crowded { within, enemies } => format!("has {at_least} {enemies} enemies within {within}"),
    }
}

pub fn scaling(Scaling { per, beyond, up_to, by }: &Scaling, Referents { own, other, actor, .. }: Referents) -> String {
    let each = match per {
        Count::OwnStacks(family) => format!("stack of {} on {own}", family.name),
        Count::OtherStacks(family) => format!("stack of {} on {other}", family.name),
        Count::Stack => "stack".into(),
        Count::OwnBuffs => format!("buff on {own}"),
        Count::OwnDebuffs => format!("debuff on {own}"),
        Count::OtherDebuffs => format!("debuff on {other}"),
        Count::OwnHpLost(step) => format!("{} of HP that {own} has lost", percent(step.get())),
        Count::OtherHpLost(step) => format!("{} of HP that {other} has lost", percent(step.get())),
        Count::Lead(stat, step) => format!("{} by which {own} leads {other} in {}", percent(step.get()), stat.label()),
        Count::Elements => "element among the damaging Techniques equipped".into(),
        Count::Techniques(element) => format!("damaging {element:?} Technique equipped"),
        Count::BurningCellsWithin(steps) => format!("burning cell within {steps}"),
        Count::AlliesWithin(steps) => format!("allied fighter within {steps} of {actor}"),
        Count::Amount(1) => "one of them".into(),
        Count::Amount(size) => format!("{size} of them"),
    };
    let by = by.map_or("once".into(), |by| format!("{} more", percent(by.get())));
    let beyond = if *beyond > 0 { format!(" beyond {beyond}") } else { String::new() };
    format!("{by} for each {each}{beyond}, up to {up_to}")
}
