//! A unit's conditional bonuses, with the answers to their conditions for as long as those still hold.

use enum_map::{Enum, EnumMap};
use enumset::EnumSet;

use super::context::Parties;
use super::unit::copy_list;
use crate::bits::bits;
use crate::content::{Bonus, Reading};
use crate::formula;
use crate::stat::{Pair, Stat, StatSet};

/// A unit's bonuses beyond this many do not count.
const MAX_BONUSES: usize = u64::BITS as usize;

/// One stat of one bonus of a held status, with its size worked out.
#[derive(Debug, Clone, Copy)]
pub struct ActiveBonus {
    /// It is folded for its holder, and has all its stacks.
    pub size: Pair,
    /// Its size times its factor, when it was last asked and did apply.
    pub adds: Pair,
    pub bonus: &'static Bonus,
    /// They have no other unit, which depends on the moment.
    pub parties: Parties,
    pub stat: Stat,
}

/// A unit's part in a hit.
#[derive(Debug, Clone, Copy, Enum)]
pub enum HitRole {
    Attacker,
    Target,
}

impl HitRole {
    /// The stats that a hit reads of a unit in this role.
    #[inline]
    pub fn stats(self) -> StatSet {
        match self {
            Self::Attacker => formula::OFFENCE,
            Self::Target => formula::DEFENCE,
        }
    }
}

/// A unit's bonuses. They are listed anew when a status that has any changes.
#[derive(Debug, Clone, Default)]
pub struct UnitBonuses {
    list: Vec<ActiveBonus>,
    sets: BonusSets,
    /// The stats of them all.
    pub stats: StatSet,
}

/// Sets of a unit's bonuses, with a bit for each.
#[derive(Debug, Clone, Copy, Default)]
struct BonusSets {
    read_by: EnumMap<HitRole, u64>,
    /// The answers of these hold until the holder's statuses change, and those of the next until the board does.
    about_statuses: u64,
    about_board: u64,
    /// These have to be asked for each hit.
    unsteady: u64,
    /// These have to be asked before they next count. The others apply if they are in `applying`.
    stale: u64,
    applying: u64,
    /// The counts of changes that `stale` has been told of.
    status_changes: u32,
    board_changes: u32,
}

impl UnitBonuses {
    pub fn reserve(&mut self) {
        self.list.reserve(MAX_BONUSES);
    }

    /// Becomes a copy of others in the room that it has.
    #[inline(always)]
    pub fn copy_from(&mut self, other: &Self) {
        copy_list(&mut self.list, &other.list);
        (self.sets, self.stats) = (other.sets, other.stats);
    }

    #[inline]
    pub fn clear(&mut self) {
        self.list.clear();
        (self.sets, self.stats) = Default::default();
    }

    #[inline]
    pub fn list(&self) -> &[ActiveBonus] {
        &self.list
    }

    #[inline]
    pub fn push(&mut self, own: ActiveBonus, reads: EnumSet<Reading>) {
        if self.list.len() == MAX_BONUSES {
            return;
        }
        let (sets, bit) = (&mut self.sets, 1 << self.list.len());
        let bit_if = |is_in: bool| if is_in { bit } else { 0 };
        for (role, set) in &mut sets.read_by {
            *set |= bit_if(role.stats().contains(own.stat));
        }
        sets.about_statuses |= bit_if(reads.contains(Reading::Statuses));
        sets.about_board |= bit_if(reads.contains(Reading::Board));
        sets.unsteady |= bit_if(reads.contains(Reading::Anything));
        sets.stale |= bit;
        self.stats |= StatSet::of(&[own.stat]);
        self.list.push(own);
    }

    #[inline(always)]
    pub fn has(&self, role: HitRole) -> bool {
        self.sets.read_by[role] != 0
    }

    /// Those that a hit reads and that have to be asked again, given how often the holder's statuses and the board have
    /// changed.
    #[inline(always)]
    pub fn stale(&mut self, role: HitRole, status_changes: u32, board_changes: u32) -> u64 {
        let sets = &mut self.sets;
        if sets.status_changes != status_changes {
            sets.status_changes = status_changes;
            sets.stale |= sets.about_statuses;
        }
        if sets.board_changes != board_changes {
            sets.board_changes = board_changes;
            sets.stale |= sets.about_board;
        }
        sets.stale & sets.read_by[role]
    }

    #[inline(always)]
    pub fn answer(&mut self, number: usize, adds: Option<Pair>) {
        let (sets, bit) = (&mut self.sets, 1 << number);
        sets.stale &= !bit | sets.unsteady;
        sets.applying &= !bit;
        if let Some(adds) = adds {
            sets.applying |= bit;
            self.list[number].adds = adds;
        }
    }

    /// Those that a hit reads and that the state allowed when they were last asked.
    #[inline(always)]
    pub fn applying(&self, role: HitRole) -> u64 {
        self.sets.applying & self.sets.read_by[role]
    }

    /// Each that a hit reads, with what it added when it was last asked.
    pub fn answers(&self, role: HitRole) -> impl Iterator<Item = (&ActiveBonus, Option<Pair>)> {
        let answer = |number: usize| (self.sets.applying >> number & 1 == 1).then(|| self.list[number].adds);
        bits(self.sets.read_by[role]).map(move |number| (&self.list[number], answer(number)))
    }
}
