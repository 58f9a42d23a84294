//! How the bot plays: the move that is worth the most HP on average, with what its status does over the coming turns.

use ringside_engine::Seat;

use crate::content::{Move, MoveStatus, Style};
use crate::event::{DamageTerms, StatusOutcome};
use crate::{Choice, Matchup, State};

/// Healing that only undoes damage wins nothing, so it counts for less until it is urgent.
const CALM_HEALING: f64 = 0.5;
/// About this share of attacks hit, and so feel a point of modifier or of defense.
const USUAL_HIT_RATE: f64 = 0.9;

/// What a move is worth on one target, in HP.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Worth {
    pub at_once: f64,
    pub from_status: f64,
}

impl Matchup {
    pub(super) fn best_choice(&self, state: &mut State, seat: Seat) -> Choice {
        let mut best = (0.0, Choice::Pass);
        for choice in self.moves(state, seat) {
            let Choice::Use(place, targets) = &choice else { continue };
            let worths = targets.iter().map(|&to| self.worth(state, seat, &self.combatant(seat).moves[*place], to));
            let worth: f64 = worths.map(|worth| worth.at_once + worth.from_status).sum();
            // A little chance settles ties, so that no seat is always the one that is picked on.
            let worth = worth * (98 + state.rolls.below(5)) as f64;
            if worth > best.0 {
                best = (worth, choice);
            }
        }
        best.1
    }

    /// The mean damage of an attack with its misses, or the mean of a heal. Criticals are left out.
    pub(crate) fn mean_size(&self, state: &State, by: Seat, own: &Move, to: Seat) -> f64 {
        let sum = self.sum(state, by, own, to);
        let size = |roll: u8| match own.style {
            Style::Aid => 0.0,
            Style::Heal => f64::from((i16::from(roll) + sum.modifier).max(0)),
            _ => f64::from(DamageTerms { roll, ..sum }.damage()) * f64::from(self.accuracy(state, by, own)) / 100.0,
        };
        (own.roll[0]..=own.roll[1]).map(size).sum::<f64>() / (f64::from(own.roll[1] - own.roll[0]) + 1.0)
    }

    /// The mean damage of the best attack that one fighter has against another.
    fn threat(&self, state: &State, by: Seat, to: Seat) -> f64 {
        let attacks = self.combatant(by).moves.iter().filter(|own| own.is_attack());
        attacks.map(|own| self.mean_size(state, by, own, to)).fold(0.1, f64::max)
    }

    /// What a status does for its bearer, in HP, for as long as it and the fight are likely to last.
    fn status_worth(&self, state: &State, rider: &MoveStatus, bearer: Seat) -> f64 {
        let is_enemy =
            |&other: &Seat| state.of(other).fate.is_none() && self.combatant(other).side != self.combatant(bearer).side;
        let (Some(status), Some(enemy)) = (self.content.status(&rider.name), self.seats().find(is_enemy)) else {
            return 0.0;
        };
        let (dealt, taken) = (self.threat(state, bearer, enemy), self.threat(state, enemy, bearer));
        let turns_left = (f64::from(state.of(enemy).hp) / dealt).min(f64::from(state.of(bearer).hp) / taken) - 1.0;
        let each_turn = f64::from(status.hp) / 100.0 * f64::from(self.combatant(bearer).stats.hp)
            + (f64::from(status.defense) * USUAL_HIT_RATE).min(taken - 1.0)
            + (f64::from(status.modifier) * USUAL_HIT_RATE).max(1.0 - dealt)
            + f64::from(status.accuracy.min(10)) / 100.0 * dealt
            - f64::from(status.stuns) * dealt;
        each_turn * f64::from(rider.turns).min(turns_left.max(0.0))
    }

    pub(crate) fn worth(&self, state: &State, by: Seat, own: &Move, to: Seat) -> Worth {
        let size = self.mean_size(state, by, own, to);
        let (hp, most) = (f64::from(state.of(to).hp), f64::from(self.combatant(to).stats.hp));
        let rider = own.status.as_ref().filter(|rider| state.of(to).landing(&rider.name) == StatusOutcome::Lands);
        let from_status = rider.map_or(0.0, |rider| {
            let chance = rider.chance.unwrap_or(100).min(self.accuracy(state, by, own));
            f64::from(chance) / 100.0 * self.status_worth(state, rider, to) * if own.is_attack() { -1.0 } else { 1.0 }
        });
        let at_once = match own.style {
            Style::Heal => size.min(most - hp) * (CALM_HEALING + (1.0 - hp / most) / 2.0),
            _ if own.is_attack() && size >= hp => size + self.threat(state, to, by),
            _ => size,
        };
        Worth { at_once, from_status }
    }
}
