//! Hits and their effects in words.

use itertools::Itertools;
use ringside_arena::content::{
    Anchor, ApplyStatus, Basis, Damage, Decay, Effect, Hit, HitTargets, Leap, Measure, Pick, PullTo, Revisit, Share,
    Technique,
};
use ringside_arena::stat::{Element, Pair};
use ringside_message::figures;
use ringside_message::figures::{counted, grouped, percent};

use super::Writer;
use super::conditions::{area, clauses, scaling};

/// A cleanse or dispel of this many takes everything.
const REMOVES_ALL: u8 = 40;

/// What to call those whom a hit or a condition can refer to.
#[derive(Clone, Copy)]
pub struct Referents {
    /// Whoever cast the Technique, wears the Charm or applied the status.
    pub actor: &'static str,
    pub own: &'static str,
    pub other: &'static str,
    pub aim: &'static str,
    /// The words for the amount that an effect works from, such as "the damage".
    pub amount: &'static str,
    pub element: Element,
}

impl Referents {
    pub fn casting(technique: &Technique) -> Self {
        let aim = if technique.aim.range.extent() == 0 { "the caster" } else { "the aim" };
        let element = technique.element;
        Self { actor: "the caster", own: "the caster", other: "the target", aim, amount: "that amount", element }
    }
}

/// Writes a size such as `28% of ATK + 1,200`.
pub fn amount(size: Pair, of: &str) -> String {
    let mut parts = Vec::new();
    if size.share != 0.0 || size.flat == 0.0 {
        parts.push(format!("{}{of}", percent(size.share)));
    }
    if size.flat != 0.0 {
        parts.push(grouped(size.flat));
    }
    parts.join(" + ")
}

fn amount_of_basis(size: Pair, basis: Basis, referents: Referents) -> String {
    let of = match basis {
        Basis::Atk => "ATK".into(),
        Basis::Def => "DEF".into(),
        Basis::Hp => format!("{}'s max HP", referents.actor),
        Basis::TargetHp => "its max HP".into(),
        Basis::MissingHp => "its missing HP".into(),
        Basis::Amount => referents.amount.into(),
    };
    amount(size, &format!(" of {of}"))
}

fn remarks(remarks: impl IntoIterator<Item = Option<String>>) -> String {
    let remarks = remarks.into_iter().flatten().join("; ");
    if remarks.is_empty() { remarks } else { format!(" ({remarks})") }
}

fn in_pvp(share: Share) -> Option<String> {
    (share != Share::whole()).then(|| format!("{} of that in PvP", percent(share.get())))
}

fn decay(decay: Option<Decay>) -> Option<String> {
    decay.map(|Decay { by, steps, each_turn }| {
        let most = steps.map(|steps| format!(", up to {}", figures::times(steps))).unwrap_or_default();
        format!(
            "{} less for each repeat on a unit{}{most}",
            percent(by.get()),
            if each_turn { " in a turn" } else { "" }
        )
    })
}

fn base_chance_prefix(chance: Option<Share>) -> String {
    chance.map(|chance| format!("{} base chance of ", percent(chance.get()))).unwrap_or_default()
}

impl<'a> Writer<'a> {
    pub(super) fn hit(&mut self, hit: &'a Hit, referents: Referents) -> String {
        let times = if hit.times > 1 { format!(", {} times", hit.times) } else { String::new() };
        let each = Referents { other: "it", ..referents };
        let only = if hit.when.is_empty() { String::new() } else { format!(", if {}", clauses(&hit.when, each)) };
        match (hit.to, &hit.does[..]) {
            // These effects name their own subject.
            (HitTargets::Caster, [Effect::Leap(_) | Effect::Burn { .. } | Effect::Recast(_)])
            | (HitTargets::Holder, [Effect::End])
                if only.is_empty() =>
            {
                self.effects(&hit.does, each)
            }
            _ => format!("{}{only}{times}: {}", targets_text(hit, referents), self.effects(&hit.does, each)),
        }
    }

    fn effects(&mut self, effects: &'a [Effect], referents: Referents) -> String {
        effects
            .iter()
            .map(|effect| self.effect(effect, referents))
            .dedup_with_count()
            .map(|(count, text)| if count > 1 { format!("{text}, {count} times") } else { text })
            .join("; ")
    }

    fn effect(&mut self, effect: &'a Effect, referents: Referents) -> String {
        let some =
            |count: u8, noun: &str| if count >= REMOVES_ALL { format!("every {noun}") } else { counted(count, noun) };
        match effect {
            Effect::Damage(damage) => self.damage(damage, referents),
            Effect::TrueDamage(share) => format!("{} of {} as true damage", percent(share.get()), referents.amount),
            Effect::Heal(heal) => {
                let size = self.scale.pair(&heal.percent, &heal.flat, Measure::Healing);
                let fixed = (!heal.boosted).then(|| "Healing Boost does not change it".into());
                let notes =
                    [in_pvp(heal.pvp), fixed, decay(heal.decay), heal.scale.as_ref().map(|by| scaling(by, referents))];
                format!("heals {}{}", amount_of_basis(size, heal.of.unwrap_or(Basis::Hp), referents), remarks(notes))
            }
            Effect::Shield(shield) => {
                let size = self.scale.pair(&shield.percent, &shield.flat, Measure::Shield);
                self.mention(shield.status.id());
                let turns = shield.turns.or(self.content.status(shield.status.id()).turns);
                let cap = shield.cap.map(|cap| format!("at most {} of its max HP", percent(cap.get())));
                let notes = [
                    in_pvp(shield.pvp),
                    turns.map(|turns| counted(turns, "turn")),
                    cap,
                    shield.scale.as_ref().map(|by| scaling(by, referents)),
                ];
                format!("a shield of {}{}", amount_of_basis(size, shield.of, referents), remarks(notes))
            }
            Effect::Inflict(apply) => format!("{}{}", base_chance_prefix(Some(apply.chance)), self.applied(apply)),
            Effect::Grant(apply) if apply.chance == Share::whole() => format!("gets {}", self.applied(apply)),
            Effect::Grant(apply) => format!("{} chance of {}", percent(apply.chance.get()), self.applied(apply)),
            Effect::Remove(family) => format!("loses {}", family.name),
            Effect::AddStack(family) => format!("one more stack of its {}", family.name),
            Effect::Spend(family, stacks) => format!("spends {} of {}", counted(*stacks, "stack"), family.name),
            Effect::End => "this status ends".into(),
            Effect::Tally(status) => format!("{} is added to its {}", referents.amount, self.mention(status.id())),
            Effect::SetOff { status, times: Some(times) } => {
                format!("its {} acts {}", status.name, figures::times(*times))
            }
            Effect::SetOff { status, times: None } => {
                format!("its {} acts once for each turn left, and ends", status.name)
            }
            Effect::Cleanse(count) => format!("removes {}", some(*count, "debuff")),
            Effect::Dispel(count) => format!("removes {}", some(*count, "buff")),
            Effect::Push(push) => {
                let way = match (push.aside, push.inward) {
                    (true, _) => "aside".into(),
                    (_, true) => format!("towards {}", referents.own),
                    _ => "back".into(),
                };
                format!("{}a push {way} by {}", base_chance_prefix(push.chance), counted(push.cells, "cell"))
            }
            Effect::Pull(pull) => {
                let place = match pull.to {
                    PullTo::Caster => referents.own.to_owned(),
                    PullTo::Front => format!("the cell ahead of {}", referents.own),
                    PullTo::Aim => referents.aim.to_owned(),
                };
                let way = pull.cells.map_or("to".into(), |cells| format!("{} towards", counted(cells, "cell")));
                format!("{}a pull {way} {place}", base_chance_prefix(pull.chance))
            }
            Effect::Leap(leap) => {
                let way = match *leap {
                    Leap::Aim => "to the aim".into(),
                    Leap::Beside => "to its side".into(),
                    Leap::Back(cells) => format!("back {}", counted(cells, "cell")),
                    Leap::Anywhere(within) => format!("to a random cell within {within}"),
                };
                format!("{} leaps {way}", referents.actor)
            }
            Effect::Advance(share) => format!("its next turn comes {} sooner", percent(share.get())),
            Effect::Delay { by, chance } => {
                format!("{}a {} delay to its next turn", base_chance_prefix(Some(*chance)), percent(by.get()))
            }
            Effect::CutCooldowns { by, one: true } => format!("one random cooldown drops by {by}"),
            Effect::CutCooldowns { by, one: false } => format!("every cooldown drops by {by}"),
            Effect::Recast(most) => format!("the Technique is cast again, up to {} a turn", figures::times(*most)),
            Effect::Summon { creature, at } => {
                self.creatures.push(self.content.creature(creature.id()));
                if at.len() > 1 {
                    format!("summons {} ×{}", creature.name, at.len())
                } else {
                    format!("summons a {}", creature.name)
                }
            }
            Effect::Shorten(turns) => format!("its life is {} shorter", counted(*turns, "turn")),
            Effect::Burn { chance, area: shape, damage } => format!(
                "each cell {} burns for 3 turns, {} of the time, dealing {} to an enemy that is caught on it, steps on it or starts a turn on it",
                shape.as_ref().map_or("that it covers".into(), |shape| area(shape, "it")),
                percent(chance.get()),
                self.damage(damage, referents),
            ),
            Effect::ConsumeBurns(within) => format!("puts out its side's burning cells within {within} of the aim"),
            Effect::Spirits { at, damage, .. } => format!(
                "leaves {}. As its maker's turn ends, each with an enemy within 2 bursts for {} on all within 2",
                counted(at.len() as u64, "Blast Spirit"),
                self.damage(damage, referents),
            ),
            Effect::PayHp { share, of_max } => {
                format!("pays {} of its {}HP", percent(share.get()), if *of_max { "max " } else { "" })
            }
            Effect::SpendShields => "gives up its shields".into(),
            Effect::Revive => "returns to the fight".into(),
            Effect::Die => "falls".into(),
            Effect::If { when, chance, then } => {
                let when = (!when.is_empty()).then(|| format!("if {}", clauses(when, referents)));
                let chance = (*chance != Share::whole()).then(|| format!("{} of the time", percent(chance.get())));
                format!("{}, {}", [when, chance].into_iter().flatten().join(" and "), self.nested(then, referents))
            }
            Effect::OneOf(choices) => {
                format!("at random, {}", choices.iter().map(|one| self.effect(one, referents)).join(" or "))
            }
            Effect::Repeat { times, does } => {
                format!("{}, {}", scaling(times, referents), self.nested(does, referents))
            }
            Effect::Burst(hit) => format!("then {}", self.hit(hit, Referents { aim: "it", ..referents })),
        }
    }

    fn nested(&mut self, effects: &'a [Effect], referents: Referents) -> String {
        let text = self.effects(effects, referents);
        if effects.len() > 1 { format!("({text})") } else { text }
    }

    fn applied(&mut self, apply: &ApplyStatus) -> String {
        let stacks = if apply.stacks > 1 { format!(" ×{}", apply.stacks) } else { String::new() };
        let on_creatures = apply.on_creatures.map(|chance| format!("{} on creatures", percent(chance.get())));
        let notes = remarks([apply.turns.map(|turns| counted(turns, "turn")), on_creatures]);
        format!("{}{stacks}{notes}", self.mention(apply.status.id()))
    }

    fn damage(&self, damage: &Damage, referents: Referents) -> String {
        let size = self.scale.pair(&damage.percent, &damage.flat, Measure::Damage);
        let notes = [
            in_pvp(damage.pvp),
            damage.doom.then(|| "Doom: double on shields and summons".into()),
            (damage.lifesteal.get() > 0.0).then(|| format!("{} Lifesteal", percent(damage.lifesteal.get()))),
            decay(damage.decay),
            damage.scale.as_ref().map(|by| scaling(by, referents)),
        ];
        let element = damage.element.unwrap_or(referents.element);
        format!(
            "{} as {element:?} damage{}",
            amount_of_basis(size, damage.of.unwrap_or(Basis::Atk), referents),
            remarks(notes)
        )
    }
}

/// Says whom a hit lands on.
fn targets_text(hit: &Hit, referents: Referents) -> String {
    let (one, many) = match hit.to {
        HitTargets::Caster => return referents.actor.into(),
        HitTargets::Holder => return referents.own.into(),
        HitTargets::Other => return referents.other.into(),
        HitTargets::Owner => return "its owner".into(),
        HitTargets::Enemies => ("enemy", "enemies"),
        HitTargets::Allies => ("ally", "allies"),
        HitTargets::OtherAllies => ("other ally", "other allies"),
        HitTargets::Fighters => ("allied fighter", "allied fighters"),
        HitTargets::OtherFighters => ("other allied fighter", "other allied fighters"),
        HitTargets::OwnSummons => ("own summon", "own summons"),
    };
    let centre = match hit.around {
        Anchor::Aim => referents.aim,
        Anchor::Own => referents.own,
        Anchor::Owner => "its owner",
    };
    let place = area(&hit.area, centre);
    match &hit.pick {
        None if hit.area.is_one_cell() => format!("the {one} {place}"),
        None => format!("each {one} {place}"),
        Some(Pick::Sweep) => format!("each {one} {place}, cell by cell outward"),
        Some(Pick::LowestHp) => format!("the {one} with the lowest HP share {place}"),
        Some(Pick::HighestAtk) => format!("the {one} with the highest ATK {place}"),
        Some(Pick::Nearest) => format!("the nearest {one} {place}"),
        Some(Pick::LeastShielded) => format!("the least shielded {one} {place}"),
        Some(Pick::Most(tally)) => format!("the {one} with the most {} {place}", tally.name),
        Some(Pick::Random(1)) => format!("a random {one} {place}"),
        Some(Pick::Random(count)) => format!("{count} random {many} {place}"),
        Some(Pick::Scatter { cells, at_least, distinct }) => {
            let sure = (*at_least > 0).then(|| format!("at least {at_least} find {many}"));
            format!(
                "{} {place}{}",
                counted(*cells, "random cell"),
                remarks([sure, distinct.then(|| "none twice".into())])
            )
        }
        Some(Pick::Chain { jumps, within, forks, revisit }) => {
            let revisit = match revisit {
                Revisit::Never => Some("nobody twice"),
                Revisit::Last => Some("new ones first"),
                Revisit::NotBack => Some("never straight back"),
                Revisit::Freely => None,
            };
            let notes = remarks([(*forks > 1).then(|| format!("{forks} ways each time")), revisit.map(String::from)]);
            format!("the {one} {place}, then up to {} to {many} within {within}{notes}", counted(*jumps, "jump"))
        }
    }
}
