//! Accuracy, damage and healing, and falling.

use super::action::Action;
use super::effect::Source;
use super::{Battle, StateView};
use crate::content::{NORM, Rule, TriggerEvent};
use crate::event::{Event, Roll, UnitId};
use crate::notation::{Aspect, Force, Style};

/// This is the chance of a critical hit when accuracy and evasion are equal.
const CRIT_CHANCE: f64 = 0.08;
const CRIT: f64 = 1.5;
/// Damage is up to this many hundredths more or less.
const SPREAD: usize = 10;
/// This is the chance that a Barrier which breaks takes the rest of the hit too.
const BARRIER_HOLD_CHANCE: f64 = 0.5;

impl StateView<'_> {
    pub(super) fn force(self, action: &Action) -> Option<Force> {
        self.skill(action.chosen.unit, action.chosen.skill).power.map(|power| power.force)
    }

    /// The user's accuracy stat over the target's evasion. A skill without a power reads the magic ones.
    fn accuracy_ratio(self, action: &Action, target: UnitId) -> f64 {
        let style = match self.force(action) {
            Some(Force::Attack(style)) => style,
            Some(Force::Fixed | Force::Healing) => return 1.0,
            None => Style::Magic,
        };
        self.state[action.chosen.unit].profile.stats[Aspect::Acc][style as usize]
            / self.state[target].profile.stats[Aspect::Evd][style as usize]
    }

    pub(super) fn hit_chance(self, action: &Action, target: UnitId) -> f64 {
        if self.force(action) == Some(Force::Healing) {
            return 1.0;
        }
        match action.accuracy {
            None => 1.0,
            Some(fixed) if fixed.is_fixed => f64::from(fixed.percent) / 100.0,
            Some(usual) => f64::from(usual.percent) / 100.0 * action.aim * self.accuracy_ratio(action, target),
        }
        .min(1.0)
    }

    /// The mean damage or healing of all of a skill's hits on one target, with its misses and criticals.
    pub(super) fn mean_size(self, action: &Action, target: UnitId) -> f64 {
        let crit_chance = match self.force(action) {
            Some(Force::Attack(_)) => (CRIT_CHANCE * self.accuracy_ratio(action, target)).min(1.0),
            _ => 0.0,
        };
        let hits = f64::from(self.skill(action.chosen.unit, action.chosen.skill).hits);
        hits * self.hit_chance(action, target) * self.size(action, target) * (1.0 + crit_chance * (CRIT - 1.0))
    }

    /// The damage or the healing of one hit, before any roll.
    pub(super) fn size(self, action: &Action, target: UnitId) -> f64 {
        let user = &self.state[action.chosen.unit].profile;
        let other = &self.state[target].profile;
        let bonus =
            self.skill(action.chosen.unit, action.chosen.skill).bonus.map_or(0.0, |bonus| bonus.of(&action.counts));
        let power = (action.power + bonus).max(0.0) * action.scale * action.strength;
        match self.force(action) {
            Some(Force::Attack(style)) => {
                power * user.stats[Aspect::Atk][style as usize] / other.stats[Aspect::Def][style as usize]
                    * user.dealt
                    * other.taken
            }
            Some(Force::Healing) => {
                power * user.stats[Aspect::Def].iter().sum::<f64>() / 3.0 / f64::from(NORM) * user.healing
            }
            Some(Force::Fixed) => power,
            None => 0.0,
        }
    }
}

impl Battle<'_> {
    /// Rolls all of a skill's hits on one target. Returns false if they all miss.
    pub(super) fn strike(&mut self, action: &mut Action, to: UnitId) -> bool {
        let by = action.chosen.unit;
        let skill = self.skill(action.chosen.unit, action.chosen.skill);
        let mut has_hit = false;
        for _ in 0..skill.hits {
            if has_hit && !self.state[to].can_be_reached() {
                break;
            }
            if !self.roll_to_hit(action, to) {
                self.emit(|view| Event::Hit {
                    by,
                    to,
                    roll: Roll::Miss,
                    amount: 0,
                    absorbed: 0,
                    vitals: view.vitals(to),
                });
                continue;
            }
            if !has_hit {
                self.explain(action, to);
            }
            has_hit = true;
            let size = self.view().size(action, to);
            let edge = self.view().accuracy_ratio(action, to);
            let (roll, size) = match self.view().force(action) {
                None => continue,
                Some(Force::Healing) => {
                    self.heal(by, to, size.round() as u32);
                    continue;
                }
                Some(Force::Fixed) => (Roll::Plain, size),
                Some(Force::Attack(_)) => {
                    let size = size * (100 - SPREAD + self.state.rolls.below(2 * SPREAD + 1)) as f64 / 100.0;
                    if self.state.rolls.chance(CRIT_CHANCE * edge) {
                        (Roll::Crit, CRIT * size)
                    } else {
                        (Roll::Plain, size)
                    }
                }
            };
            let (size, absorbed) = self.absorb(to, size.round() as u32);
            let amount = self.wound(to, size, |view, amount| Event::Hit {
                by,
                to,
                roll,
                amount,
                absorbed,
                vitals: view.vitals(to),
            });
            action.hurt.set(to, amount > 0 || action.hurt.contains(to));
            if self.state[to].side() != self.state[by].side() {
                self.fire(by, TriggerEvent::Hit, amount.into());
                if self.state[to].is_down() {
                    self.fire(by, TriggerEvent::Kill, 0.0);
                }
            }
        }
        has_hit
    }

    /// Rolls whether one hit lands. An Assist is spent only if it turns a miss into a hit.
    fn roll_to_hit(&mut self, action: &Action, to: UnitId) -> bool {
        let unit = action.chosen.unit;
        let chance = self.view().hit_chance(action, to);
        self.state.rolls.chance(chance)
            || self.state[unit].has(Rule::Assist) && self.state.rolls.chance(chance) && self.use_up(unit, Rule::Assist)
    }

    /// Spends the unit's status that has this rule. Returns false if it has none.
    fn use_up(&mut self, unit: UnitId, rule: Rule) -> bool {
        let Some(active) = self.view().status_with_rule(unit, rule).copied() else { return false };
        self.emit(|view| Event::Helped { unit, status: view.label(&active) });
        self.take_statuses(unit, |status| status.rule == Some(rule));
        true
    }

    /// Returns the damage that gets through a unit's Barrier, and the damage that is absorbed.
    pub(super) fn absorb(&mut self, unit: UnitId, size: u32) -> (u32, u32) {
        let Some(&barrier) = self.view().status_with_rule(unit, Rule::Barrier) else { return (size, 0) };
        let left = barrier.amount as u32;
        if size < left {
            for active in self.state[unit].statuses.iter_mut().filter(|active| active.status == barrier.status) {
                active.amount -= f64::from(size);
            }
            return (0, size);
        }
        self.take_statuses(unit, |status| status.rule == Some(Rule::Barrier));
        if self.state.rolls.chance(BARRIER_HOLD_CHANCE) { (0, size) } else { (size - left, left) }
    }

    /// Takes HP from a unit, and returns how much. `make_event` is given that amount.
    pub(super) fn wound(&mut self, unit: UnitId, size: u32, make_event: impl FnOnce(StateView, u32) -> Event) -> u32 {
        let own = &mut self.state[unit];
        let is_lethal = size >= own.hp && own.hp > 0;
        let is_clutch = own.has(Rule::Clutch);
        let is_braced = own.has(Rule::Brace);
        let amount = size.min(own.hp.saturating_sub(u32::from(is_clutch || is_braced)));
        own.hp -= amount;
        self.emit(|view| make_event(view, amount));
        if is_lethal && !is_clutch && !self.use_up(unit, Rule::Brace) {
            self.fall(unit);
        }
        if amount > 0 {
            self.fire(unit, TriggerEvent::Hurt, amount.into());
            self.fire_for_team(unit, TriggerEvent::TeamHurt, amount.into());
        }
        self.enter_phases(unit);
        amount
    }

    pub(super) fn fall(&mut self, unit: UnitId) {
        self.state[unit].hp = 0;
        self.state[unit].fell_in_turn = self.state.turns;
        self.emit(|_| Event::Fall { unit });
        self.cry(unit, &self.matchup.kits[self.state[unit].kit].lines.defeat);
        self.state[unit].marks.clear();
        self.cancel_delay(unit);
        self.state[unit].statuses.clear();
        self.refresh_profile(unit);
        self.fire_for_team(unit, TriggerEvent::TeamDown, 0.0);
    }

    pub(super) fn enter_phases(&mut self, unit: UnitId) {
        let is_boss = unit == self.view().boss();
        while let Some(phase) = self.matchup.boss.phase.get(usize::from(self.state[unit].phase)) {
            let own = &mut self.state[unit];
            if !is_boss || own.is_down() || f64::from(own.hp) > phase.at * f64::from(own.profile.max_hp) {
                return;
            }
            own.phase += 1;
            self.emit(|_| Event::Phase { unit, name: phase.name.clone() });
            self.cry(unit, &phase.line);
            self.refresh_profile(unit);
            let source = Source::of(self.view(), unit, &phase.name, 0.0);
            for effect in &phase.does {
                self.effect(&source, effect, unit);
            }
        }
    }

    pub(super) fn heal(&mut self, by: UnitId, to: UnitId, size: u32) {
        let own = &mut self.state[to];
        if !own.is_down() {
            let amount = size.min(own.profile.max_hp - own.hp);
            own.hp += amount;
            self.emit(|view| Event::Heal { by, to, amount, vitals: view.vitals(to) });
            self.fire(by, TriggerEvent::Heal, amount.into());
        }
    }
}
