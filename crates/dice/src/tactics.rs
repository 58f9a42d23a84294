//! How the bot plays: the move that is worth the most HP on average.

use ringside_engine::Seat;

use crate::content::{Move, Style};
use crate::event::{DamageTerms, StatusOutcome};
use crate::{Choice, Matchup, State};

/// A turn of a status is taken to be worth this share of a plain attack.
const STATUS_TURN: f64 = 0.3;
/// Healing that only undoes damage wins nothing, so it counts for less until it is urgent.
const CALM_HEALING: f64 = 0.5;

impl Matchup {
    pub(super) fn best_choice(&self, state: &mut State, seat: Seat) -> Choice {
        let mut best = (0.0, Choice::Pass);
        for choice in self.moves(state, seat) {
            let Choice::Use(place, targets) = &choice else { continue };
            let worth: f64 =
                targets.iter().map(|&to| self.worth(state, seat, self.combatant(seat).moves[*place], to)).sum();
            // A little chance settles ties, so that no seat is always the one that is picked on.
            let worth = worth * (95 + state.rolls.below(11)) as f64;
            if worth > best.0 {
                best = (worth, choice);
            }
        }
        best.1
    }

    fn worth(&self, state: &State, by: Seat, own: &Move, to: Seat) -> f64 {
        let sum = self.sum(state, by, own, to);
        let hp = f64::from(state.of(to).hp);
        let most = f64::from(self.combatant(to).stats.hp);
        let middle = DamageTerms { roll: own.roll[0].midpoint(own.roll[1]), ..sum };
        let rider = own.status.iter().filter(|rider| state.of(to).landing(&rider.name) == StatusOutcome::Lands);
        let plain = 3.0 + f64::from(self.combatant(by).level) / 2.0;
        let status: f64 = rider
            .map(|rider| f64::from(rider.chance.unwrap_or(100)) / 100.0 * f64::from(rider.turns) * STATUS_TURN * plain)
            .sum();
        let damage = f64::from(middle.damage());
        match own.style {
            Style::Aid => status,
            Style::Heal => {
                f64::from(i16::from(middle.roll) + sum.modifier).min(most - hp)
                    * (CALM_HEALING + (1.0 - hp / most) / 2.0)
            }
            _ => {
                status
                    + f64::from(self.accuracy(state, by, own)) / 100.0
                        * if damage >= hp { hp + 2.0 * plain } else { damage }
            }
        }
    }
}
