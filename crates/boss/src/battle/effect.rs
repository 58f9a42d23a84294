//! Carries out one effect on one unit.

use super::clock::FULL_CT;
use super::state_view::Counts;
use super::unit::{Card, Distaff};
use super::{Battle, Sigil, StateView};
use crate::content::{Count, Effect, Rule};
use crate::event::{Event, UnitId};

pub(super) const MAX_CARDS: usize = 5;
/// TP is capped so that skills which give TP cannot make a turn endless.
const MAX_TP: u8 = 9;

/// Where an effect comes from.
pub(super) struct Source<'a> {
    pub user: UnitId,
    pub name: &'a str,
    pub counts: Counts,
    /// This is a Limit Break's scale, and 1 for any other source.
    pub scale: f64,
    pub sigil: Option<Sigil>,
}

impl<'a> Source<'a> {
    pub fn of(view: StateView, user: UnitId, name: &'a str, size: f64) -> Self {
        let mut counts = view.counts(user);
        counts[Count::Size] = size;
        Self { user, name, counts, scale: 1.0, sigil: None }
    }
}

impl Battle<'_> {
    pub(super) fn effect(&mut self, source: &Source, effect: &Effect, to: UnitId) {
        self.state.work += 1;
        let user = source.user;
        let max_hp = f64::from(self.state[to].profile.max_hp);
        let lost = |view: StateView, amount| Event::Lose {
            unit: to,
            cause: source.name.to_owned(),
            amount,
            vitals: view.vitals(to),
        };
        match effect {
            _ if self.state.is_over_work_limit() => {}
            // A hit that Downs leaves no status behind.
            Effect::Apply(_) if self.state[to].is_down() && to != user => {}
            Effect::Apply(apply) => self.apply(source, apply, to),
            Effect::Remove(status) => _ = self.remove(to, |own| own.name == status.name),
            Effect::Cure => _ = self.remove(to, |status| status.ailment),
            Effect::Dispel => {
                _ = self.remove(to, |status| {
                    !status.ailment && !matches!(status.rule, Some(Rule::LimitMode | Rule::Exhaust))
                });
            }
            Effect::Gain { gauge, by } => {
                let id = gauge.gauge();
                let before = self.state[to].gauge(gauge.gauge()).unwrap_or(0);
                self.gain(to, id, by.of(&source.counts));
                let lent = self.state[to].gauge(id).unwrap_or(0).saturating_sub(before);
                if source.scale < 1.0
                    && let Some(turn) = self.state.turn_of(to)
                {
                    turn.loans.push((id, before, lent));
                }
            }
            Effect::Ct(by) => {
                let before = self.state[to].ct;
                let by = by.of(&source.counts).round();
                let after = ((f64::from(before) + by) as u16).min(before.max(FULL_CT));
                self.state[to].ct = after;
                if after != before {
                    self.emit(|_| Event::Ct { to, by: after.cast_signed() - before.cast_signed() });
                }
            }
            Effect::Tp(points) => {
                if let Some(turn) = self.state.turn_of(to) {
                    turn.tp = turn.tp.saturating_add(*points).min(MAX_TP);
                    self.emit(|_| Event::Gain { unit: to, what: format!("{points} TP") });
                }
            }
            Effect::Recover(share) => self.heal(user, to, (share * source.scale * max_hp).round() as u32),
            Effect::Pay(share) => {
                let amount = ((share * max_hp).round() as u32).min(self.state[to].hp.saturating_sub(1));
                self.state[to].hp -= amount;
                self.emit(|view| lost(view, amount));
            }
            Effect::Lose(_) if self.state[to].is_down() => {}
            Effect::Lose(size) => {
                let (size, _) = self.absorb(to, (*size).into());
                self.wound(to, size, lost);
            }
            Effect::Revive(share) => {
                if self.state[to].is_down() && self.state[to].is_hero && !self.state[user].is_down() {
                    self.state[to].hp = ((share * source.scale * max_hp).round() as u32).max(1);
                    self.refresh_profile(to);
                    self.emit(|view| Event::Revive { by: user, unit: to, vitals: view.vitals(to) });
                }
            }
            Effect::Summon(add) => self.summon(add),
            Effect::CancelDelay => self.cancel_delay(to),
            Effect::Write | Effect::Dodge | Effect::Intercept | Effect::Weaken(_) | Effect::Cancel => {
                self.alter_pending_action(source, effect, to)
            }
            _ => self.change_resources(source, effect, to),
        }
    }

    /// Carries out an effect on the user's callcards, distaves or sigils.
    fn change_resources(&mut self, source: &Source, effect: &Effect, to: UnitId) {
        let unit = source.user;
        let callcards = &self.matchup.content.callcards;
        self.note_resource(unit);
        match (effect, source.sigil) {
            (&Effect::Draw { cards, rank }, _) => {
                let lots = callcards.iter().enumerate().filter(|(_, card)| card.rank() >= rank);
                let lots = lots.flat_map(|(at, card)| std::iter::repeat_n(at, card.rarity().1));
                for _ in 0..usize::from(cards).min(MAX_CARDS.saturating_sub(self.state[unit].hand.len())) {
                    let Some(callcard) = self.state.rolls.pick(lots.clone()) else { break };
                    self.state[unit].hand.push(Card { callcard, is_lent: source.scale < 1.0 });
                    self.emit(|_| Event::Gain { unit, what: callcards[callcard].name.clone() });
                }
            }
            (Effect::Discard, _) => self.state[unit].hand.clear(),
            (Effect::Deploy(gives), _) => {
                self.state[unit].distaves.push(Distaff { beside: to, gives: gives.clone() });
                self.apply(source, gives, to);
            }
            (Effect::Reapply, _) => {
                let distaves = self.state[unit].distaves.clone();
                for distaff in distaves.iter().filter(|distaff| distaff.beside == to) {
                    self.apply(source, &distaff.gives, to);
                }
            }
            (Effect::Recall(gauge), _) => {
                let count = self.state[unit].distaves.drain(..).count();
                self.gain(unit, gauge.gauge(), count as f64);
            }
            (Effect::Sketch, Some(sigil)) => {
                self.state[unit].sigils.push((sigil, false));
                self.emit(|_| Event::Gain { unit, what: format!("a sigil of {sigil}") });
            }
            (Effect::Inscribe, Some(sigil)) => {
                self.state[to].inscribed = Some(sigil);
                self.emit(|_| Event::Rewrite { unit: to, skill: None, figure: sigil.to_string() });
            }
            (Effect::Study, _) => {
                for (_, is_written) in &mut self.state[unit].sigils {
                    *is_written = true;
                }
            }
            _ => {}
        }
    }

    /// Changes the skill that is being reacted to, unless it has landed.
    fn alter_pending_action(&mut self, source: &Source, effect: &Effect, to: UnitId) {
        let Some(mut action) = self.state.action.take_if(|action| !action.has_landed) else { return };
        let unit = action.chosen.unit;
        let skill = self.skill(action.chosen.unit, action.chosen.skill);
        let rewritten =
            |figure: String| move |_: StateView| Event::Rewrite { unit, skill: Some(skill.name.clone()), figure };
        match (effect, source.sigil) {
            (Effect::Cancel, _) => return self.cancel(&action),
            (Effect::Write, Some(sigil)) => {
                action.overwrite(sigil, skill.hits);
                self.emit(rewritten(sigil.to_string()));
            }
            (Effect::Weaken(share), _) => {
                action.strength *= 1.0 - share.of(&source.counts).clamp(0.0, 1.0);
                self.emit(rewritten(format!("{:.0}% of its power", 100.0 * action.strength)));
            }
            (Effect::Dodge, _) => {
                action.chosen.targets.set(to, false);
                self.emit(|_| Event::Dodge { unit: to });
            }
            (Effect::Intercept, _) => {
                action.chosen.targets.set(to, false);
                action.chosen.targets.set(source.user, true);
                self.emit(|_| Event::Intercept { unit: source.user });
            }
            _ => {}
        }
        self.state.action = Some(action);
    }
}
