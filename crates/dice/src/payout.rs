//! What characters take away from a battle that is over.

use ringside_engine::{ItemId, Seat};

use crate::character::{Character, Species};
use crate::event::Fate;
use crate::{Matchup, State};

/// A lone fighter gets nothing for an opponent more levels from it than this.
const LEVEL_GAP: u8 = 5;

/// What one character takes away from a finished battle: experience, wounds or death.
#[derive(Debug, Clone, PartialEq)]
pub struct Payout {
    pub id: Option<ItemId>,
    pub name: String,
    pub xp: u32,
    /// This is the HP lost, which is negative for a character that was healed. It is a change and not a state, so that
    /// it also holds for a character who has rested or fought since.
    pub lost: i32,
    pub dies: bool,
}

impl Payout {
    /// Applies the payout to a character, and returns the experience that the character took.
    pub fn pay(&self, character: &mut Character) -> u32 {
        character.is_dead |= self.dies;
        character.suffer(self.lost);
        character.earn(self.xp)
    }
}

impl Matchup {
    pub fn payouts(&self, state: &State) -> Vec<Payout> {
        let parts =
            self.seats().flat_map(|seat| self.combatant(seat).entrant.parts.iter().map(move |part| (seat, part)));
        let payout = |(seat, part): (Seat, &Character)| {
            let combatant = self.combatant(seat);
            let fighter = state.of(seat);
            // The two of a fusion each lose the same share of what they came with.
            let left = i32::from(part.hp()) * fighter.hp.max(0) / i32::from(combatant.start_hp);
            Payout {
                id: part.id,
                name: part.name.clone(),
                xp: self.xp(state, seat),
                lost: if self.terms.is_colosseum { 0 } else { i32::from(part.hp()) - left },
                dies: fighter.fate == Some(Fate::Dies) && part.kin == Species::Humakin,
            }
        };
        parts.filter(|&(seat, part)| self.combatant(seat).entrant.stakes(part)).map(payout).collect()
    }

    /// A seat earns ten for each level of each opponent, half as much again for a fused one, and half of that for a
    /// loss.
    fn xp(&self, state: &State, seat: Seat) -> u32 {
        let Some(winner) = state.outcome.and_then(|outcome| outcome.winner) else { return 0 };
        let own = self.combatant(seat);
        let is_alone =
            !own.is_fused() && self.combatants.iter().filter(|combatant| combatant.side == own.side).count() == 1;
        let opponents = self.combatants.iter().filter(|combatant| {
            combatant.side != own.side && !(is_alone && combatant.level.abs_diff(own.level) > LEVEL_GAP)
        });
        let values = opponents.map(|combatant| u32::from(combatant.level) * if combatant.is_fused() { 15 } else { 10 });
        values.map(|value| if own.side == winner { value } else { value.div_ceil(2) }).sum()
    }
}
