//! How the bot plays. It puts a worth in HP on each way to use a skill, and takes the most for its TP.

use ringside_engine::{Rolls, Seat};

use super::action::Action;
use super::effect::{MAX_CARDS, Source};
use super::state_view::Counts;
use super::{Choice, Sigil, StateView, Use};
use crate::Tactics;
use crate::content::{Apply, Count, Effect, Kind, Rule, Status};
use crate::event::UnitId;
use crate::notation::Force;

/// An ordinary skill is worth this much HP for each TP.
const TP_WORTH: f64 = 28.0;
const KILL_WORTH: f64 = 30.0;
const REVIVAL_WORTH: f64 = 110.0;
const CARD_WORTH: f64 = 16.0;
const SIGIL_WORTH: f64 = 14.0;
const SUMMON_WORTH: f64 = 70.0;
/// These three discount an effect that comes after a Delay, that is gone with the turn, or that is there already.
const DELAYED_FACTOR: f64 = 0.85;
const FLEETING_FACTOR: f64 = 0.2;
const RENEWED_FACTOR: f64 = 0.3;
/// Only this share of a cancelled Delay's worth is lost, since its price comes back.
const REFUNDED_FACTOR: f64 = 0.4;

impl<'a> StateView<'a> {
    /// Picks the choice that is worth the most for its TP. A foe weights each one at random, so that it spreads its
    /// blows and cannot be foreseen.
    pub(crate) fn choose(self, seat: Seat, rolls: &mut Rolls) -> Choice {
        let mut best = (0.0, Choice::Pass);
        let uses = self.uses_of(seat);
        if self.matchup.tactics == Tactics::Simple && seat != self.seat(self.boss()) {
            return self.strongest_attack(uses);
        }
        let counts = uses.first().map(|first| self.counts(first.unit)).unwrap_or_default();
        for chosen in uses {
            let random_weight = if self.state[chosen.unit].is_hero { 1.0 } else { (rolls.below(100) + 20) as f64 };
            let rate = random_weight * self.worth_with(&chosen, counts) / self.price(&chosen);
            if rate > best.0 {
                best = (rate, Choice::Use(chosen));
            }
        }
        best.1
    }

    /// Picks as a beginner does: the most damage, whatever it costs, and no reaction.
    fn strongest_attack(self, uses: Vec<Use>) -> Choice {
        let attacks = uses
            .into_iter()
            .filter(|chosen| self.state.window().is_none() && self.skill(chosen.unit, chosen.skill).is_attack());
        let strongest =
            attacks.map(|chosen| (self.mean_total(&chosen), chosen)).rev().max_by(|a, b| a.0.total_cmp(&b.0));
        strongest.map_or(Choice::Pass, |(_, chosen)| Choice::Use(chosen))
    }

    /// The mean damage or healing of a use, on all its targets together.
    pub fn mean_total(self, chosen: &Use) -> f64 {
        let action = self.action(chosen, self.counts(chosen.unit));
        chosen.targets.iter().map(|to| self.mean_size(&action, to)).sum()
    }

    /// The effect that a use gains the most by, with whom it happens to.
    pub(crate) fn main_effect(self, chosen: &Use) -> Option<(&'a Effect, UnitId)> {
        let action = self.action(chosen, self.counts(chosen.unit));
        let skill = self.skill(chosen.unit, chosen.skill);
        let source = self.source(&action);
        let on_targets = chosen.targets.iter().flat_map(|to| skill.does.iter().map(move |effect| (effect, to)));
        let effects = on_targets.chain(skill.own.iter().map(|effect| (effect, chosen.unit)));
        let worths = effects.map(|(effect, to)| (self.effect_worth(&source, effect, to), (effect, to)));
        worths.filter(|(worth, _)| *worth > 0.0).max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, best)| best)
    }

    fn source(self, action: &Action) -> Source<'a> {
        let (user, skill) = (action.chosen.unit, self.skill(action.chosen.unit, action.chosen.skill));
        let scale = if skill.kind == Kind::Limit { action.scale } else { 1.0 };
        Source { user, name: &skill.name, counts: action.counts, scale, sigil: action.sigil }
    }

    /// A skill that takes no TP still has a price, since it is used only once a turn.
    fn price(self, chosen: &Use) -> f64 {
        f64::from(self.tp(chosen)).max(0.4)
    }

    /// What a use is worth for each TP.
    pub(crate) fn rate(self, chosen: &Use) -> f64 {
        self.worth(chosen) / self.price(chosen)
    }

    pub fn worth(self, chosen: &Use) -> f64 {
        self.worth_with(chosen, self.counts(chosen.unit))
    }

    fn worth_with(self, chosen: &Use, counts: Counts) -> f64 {
        let user = chosen.unit;
        let matchup = self.matchup;
        let action = self.action(chosen, counts);
        let skill = self.skill(user, chosen.skill);
        let source = self.source(&action);
        let effects =
            |effects: &[Effect], to| effects.iter().map(|effect| self.effect_worth(&source, effect, to)).sum::<f64>();
        let on_targets = chosen
            .targets
            .iter()
            .map(|to| self.power_worth(&action, to) + self.hit_chance(&action, to) * effects(&skill.does, to));
        let gain = (on_targets.sum::<f64>() + effects(&skill.own, user))
            * skill.favour
            * if skill.delay > 0 { DELAYED_FACTOR } else { 1.0 };

        let gauges: f64 = action
            .drawn
            .iter()
            .flatten()
            .map(|&(gauge, points)| matchup.content.gauge(gauge).worth * f64::from(points))
            .sum();
        let exhaust = if self.exhausts(chosen) { matchup.content.status_with(Rule::Exhaust) } else { None };
        let rank: f64 =
            [Count::Selfless, Count::Dangerous, Count::Tactical].map(|rating| action.counts[rating]).iter().sum();
        let material = match chosen.with {
            Some(_) if skill.card => CARD_WORTH / 2.0 + 2.0 * rank,
            Some(_) if !skill.has(&Effect::Sketch) => SIGIL_WORTH,
            _ => 0.0,
        };
        gain - gauges - material - exhaust.map_or(0.0, |exhaust| matchup.status(exhaust).worth)
    }

    /// 1 for an ally of `user`, and -1 for an enemy.
    fn side_sign(self, user: UnitId, other: UnitId) -> f64 {
        if self.state[user].side() == self.state[other].side() { 1.0 } else { -1.0 }
    }

    fn healing_worth(self, to: UnitId, size: f64) -> f64 {
        let own = &self.state[to];
        if own.is_down() {
            0.0
        } else {
            size.min(f64::from(own.profile.max_hp - own.hp)) * (0.4 + 1.6 * own.missing_hp_share())
        }
    }

    /// What a skill's power is worth to its user on one target.
    fn power_worth(self, action: &Action, to: UnitId) -> f64 {
        let user = action.chosen.unit;
        let skill = self.skill(action.chosen.unit, action.chosen.skill);
        let size = self.size(action, to) * f64::from(skill.hits);
        let hp = f64::from(self.state[to].hp);
        let good = match skill.power.map(|power| power.force) {
            Some(Force::Healing) => self.healing_worth(to, size),
            // Adds are dealt with first, so one is seldom there when a Delay goes off.
            Some(_) if self.is_add(to) && skill.delay > 0 && self.state.action.is_none() => -size.min(hp) / 3.0,
            Some(_) if size >= hp && hp > 0.0 => -(hp + KILL_WORTH) * self.hit_chance(action, to),
            Some(_) => -size.min(hp) * self.hit_chance(action, to) * if self.is_add(to) { 1.15 } else { 1.0 },
            None => 0.0,
        };
        good * self.side_sign(user, to)
    }

    /// What the skill that is being reacted to is worth to `judge`, as it is or as it would be.
    fn pending_action_worth(self, judge: UnitId, change: impl FnOnce(&mut Action)) -> f64 {
        let Some(mut action) = self.state.action.clone() else { return 0.0 };
        change(&mut action);
        action.chosen.targets.iter().map(|to| self.power_worth(&action, to)).sum::<f64>()
            * self.side_sign(judge, action.chosen.unit)
    }

    /// Returns what a level of a status is worth to its bearer.
    fn status_worth(self, status: &Status, bearer: UnitId) -> f64 {
        let is_burden = status.ailment || status.rule == Some(Rule::Exhaust);
        status.worth * if is_burden { -1.0 } else { 1.0 } * if bearer == self.boss() { 2.0 } else { 1.0 }
    }

    fn apply_worth(self, source: &Source, apply: &Apply, to: UnitId) -> f64 {
        let status = self.matchup.status(apply.status.status());
        let level = source.level(apply);
        let size = match status.rule {
            Some(Rule::Barrier) => source.amount(apply, status) * (0.6 + self.state[to].missing_hp_share()),
            Some(Rule::Multiplier) => source.amount(apply, status) - 1.0,
            Some(Rule::Brace | Rule::Clutch) => self.state[to].missing_hp_share() * self.state[to].missing_hp_share(),
            // A Limit Mode pays off over what is left of the battle.
            Some(Rule::LimitMode) => 1.2 - self.state[self.boss()].missing_hp_share(),
            _ => level.into(),
        };
        let novelty = match self.state[to].statuses.iter().find(|active| active.status == apply.status.status()) {
            Some(_) if status.levels() == 1 => 0.0,
            Some(active) if active.level > level || active.level == status.levels() => RENEWED_FACTOR,
            _ => 1.0,
        };
        self.status_worth(status, to)
            * size
            * novelty
            * apply.chance.unwrap_or(1.0)
            * if source.scale < 1.0 { FLEETING_FACTOR } else { 1.0 }
    }

    /// How far a sigil is from an ordinary skill's figure, up or down, in HP.
    fn sigil_worth(sigil: Sigil) -> f64 {
        match sigil {
            Sigil::Power(points) => f64::from(points) - TP_WORTH,
            Sigil::Accuracy(accuracy) => (f64::from(accuracy.percent.min(100)) / 90.0 - 1.0) * TP_WORTH,
        }
    }

    fn effect_worth(self, source: &Source, effect: &Effect, to: UnitId) -> f64 {
        let user = source.user;
        let own = &self.state[to];
        let matchup = self.matchup;
        let losing = |fits: &dyn Fn(&Status) -> bool| {
            let statuses = own
                .statuses
                .iter()
                .map(|active| (matchup.status(active.status), active.level))
                .filter(|(status, _)| fits(status));
            -statuses.map(|(status, level)| self.status_worth(status, to) * f64::from(level)).sum::<f64>()
        };
        let change = |change: &dyn Fn(&mut Action)| {
            self.side_sign(user, to)
                * (self.pending_action_worth(user, change) - self.pending_action_worth(user, |_| {}))
        };
        let max_hp = f64::from(own.profile.max_hp);
        let distaves = &self.state[user].distaves;
        let good_for_target = match effect {
            Effect::Apply(apply) | Effect::Deploy(apply) => self.apply_worth(source, apply, to),
            Effect::Reapply => distaves
                .iter()
                .filter(|distaff| distaff.beside == to)
                .map(|distaff| self.apply_worth(source, &distaff.gives, to))
                .sum(),
            Effect::Remove(named) => losing(&|status| status.name == named.name),
            Effect::Cure => losing(&|status| status.ailment),
            Effect::Dispel => {
                losing(&|status| !status.ailment && !matches!(status.rule, Some(Rule::LimitMode | Rule::Exhaust)))
            }
            Effect::Gain { gauge, by } => {
                let kind = matchup.content.gauge(gauge.gauge());
                let has = own.gauge(gauge.gauge());
                has.map_or(0.0, |has| kind.worth * by.of(&source.counts).min(f64::from(kind.max - has)))
            }
            Effect::Ct(by) => by.of(&source.counts) * if to == self.boss() { 1.0 } else { 0.7 },
            Effect::Tp(points) => TP_WORTH * f64::from(*points),
            Effect::Recover(share) => self.healing_worth(to, share * source.scale * max_hp),
            Effect::Pay(share) => -share * max_hp * (0.4 + 2.0 * own.missing_hp_share()) * f64::from(!own.is_down()),
            Effect::Lose(size) => -f64::from(*size),
            Effect::Revive(share) => f64::from(own.is_down()) * (REVIVAL_WORTH + share * source.scale * max_hp / 2.0),
            Effect::Draw { cards, rank } => {
                usize::from(*cards).min(MAX_CARDS.saturating_sub(own.hand.len())) as f64
                    * (CARD_WORTH + 2.0 * f64::from(*rank))
            }
            Effect::Discard => -CARD_WORTH * own.hand.len() as f64,
            Effect::Recall(_) => -4.0 * distaves.len() as f64,
            Effect::Sketch => {
                let room = if self.state[user].sigils.iter().filter(|sigil| !sigil.1).count() < 2 { 1.0 } else { -1.0 };
                return source.sigil.map_or(0.0, |sigil| {
                    room * Self::sigil_worth(sigil).abs() * if Self::sigil_worth(sigil) < 0.0 { 3.0 } else { 1.0 }
                });
            }
            Effect::Inscribe if own.inscribed.is_some() => 0.0,
            Effect::Inscribe => source.sigil.map_or(0.0, Self::sigil_worth),
            Effect::Study => SIGIL_WORTH * own.sigils.iter().filter(|sigil| !sigil.1).count().saturating_sub(1) as f64,
            Effect::Write => {
                let hits = self.pending().map_or(1, |(cast, _)| self.skill(cast.unit, cast.skill).hits);
                change(&|action| {
                    if let Some(sigil) = source.sigil {
                        action.overwrite(sigil, hits);
                    }
                })
            }
            Effect::Weaken(share) => change(&|action| action.strength *= 1.0 - share.of(&source.counts)),
            // The cancelled skill's user gets the TP back for something else.
            Effect::Cancel => {
                change(&|action| action.strength = 0.0) + TP_WORTH * 1.5 * -self.side_sign(user, to).min(0.0)
            }
            Effect::Dodge => change(&|action| action.chosen.targets.set(to, false)),
            Effect::Intercept => {
                let swap = |action: &mut Action| {
                    action.chosen.targets.set(to, false);
                    action.chosen.targets.set(user, true);
                };
                change(&swap) + TP_WORTH * (own.missing_hp_share() - self.state[user].missing_hp_share())
            }
            Effect::CancelDelay => own.delay.as_ref().map_or(0.0, |(action, _)| {
                -REFUNDED_FACTOR
                    * action.chosen.targets.iter().map(|target| self.power_worth(action, target)).sum::<f64>()
            }),
            Effect::Summon(_) => SUMMON_WORTH / self.team(own.side()).count().pow(2) as f64,
        };
        good_for_target * self.side_sign(user, to)
    }
}
