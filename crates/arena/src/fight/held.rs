//! The statuses that a unit holds, filed by group so that a fight looks only at those that it asks about.

use std::ops::{Index, IndexMut};

use super::unit::copy_list;
use super::{ScaleId, Serial};
use crate::bits::{bits, count_bits};
use crate::content::{Family, Status, StatusFlags, StatusGroup};
use crate::event::UnitId;

/// A unit that holds this many statuses takes no more.
pub const MAX_HELD: usize = 40;
const PLACES: usize = u64::BITS as usize;

const _: () = assert!(size_of::<ActiveStatus>() <= 32);

/// A status that a unit holds, with its stacks, its expiry and who applied it.
#[derive(Debug, Clone, Copy)]
pub struct ActiveStatus {
    pub status: &'static Status,
    pub serial: Serial,
    pub creator: UnitId,
    pub scale: ScaleId,
    pub stacks: u8,
    /// The status ends at this turn of its holder or of its creator, whichever its clock counts.
    pub until_turn: Option<u16>,
    pub until_round: Option<u16>,
    /// This is a shield's pool, the size of a bonus taken from the caster's stat, or a tally.
    pub amount: f64,
}

/// Where a status is among those of its holder. It may be elsewhere once another has landed.
#[derive(Debug, Clone, Copy)]
pub struct Place(usize);

/// Some of a unit's statuses, as one bit for each place. They are visited with the oldest first.
#[derive(Debug, Clone, Copy, Default)]
pub struct Places(u64);

/// A unit's statuses in the order in which they landed. One that ends leaves a gap, so that the others stay in place.
#[derive(Debug, Clone)]
pub struct HeldStatuses {
    list: Vec<ActiveStatus>,
    groups: [Places; StatusGroup::COUNT],
    /// The flags of them all.
    pub flags: StatusFlags,
    /// It goes up whenever one of them may have changed.
    pub changes: u32,
}

impl Places {
    #[inline]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline(always)]
    pub fn first(mut self) -> Option<Place> {
        self.next()
    }

    #[inline(always)]
    pub fn has_several(self) -> bool {
        self.0 & self.0.wrapping_sub(1) != 0
    }
}

impl Iterator for Places {
    type Item = Place;

    #[inline]
    fn next(&mut self) -> Option<Place> {
        let place = bits(self.0).next()?;
        self.0 &= self.0 - 1;
        Some(Place(place))
    }

    #[inline]
    fn count(self) -> usize {
        count_bits(self.0)
    }
}

impl HeldStatuses {
    pub fn reserve(&mut self) {
        self.list.reserve(PLACES);
    }

    /// Becomes a copy of others in the room that it has.
    #[inline]
    pub fn copy_from(&mut self, other: &Self) {
        copy_list(&mut self.list, &other.list);
        self.groups = other.groups;
        (self.flags, self.changes) = (other.flags, other.changes);
    }

    #[inline]
    pub fn clear(&mut self) {
        self.list.clear();
        self.forget_groups();
    }

    #[inline]
    fn forget_groups(&mut self) {
        self.groups.fill(Places(0));
        self.flags = StatusFlags::default();
        self.note_change();
    }

    #[inline(always)]
    fn note_change(&mut self) {
        self.changes = self.changes.wrapping_add(1);
    }

    #[inline(always)]
    pub fn places(&self, group: StatusGroup) -> Places {
        self.groups[group.number()]
    }

    #[inline(always)]
    pub fn get(&self, place: Place) -> Option<&ActiveStatus> {
        self.list.get(place.0)
    }

    #[inline(always)]
    pub fn has(&self, group: StatusGroup) -> bool {
        !self.places(group).is_empty()
    }

    #[inline(always)]
    pub fn of(&self, group: StatusGroup) -> impl Iterator<Item = &ActiveStatus> + Clone {
        self.places(group).map(|place| &self[place])
    }

    #[inline(always)]
    pub fn of_family(&self, family: Family) -> impl Iterator<Item = &ActiveStatus> {
        self.of(StatusGroup::Near(family)).filter(move |held| held.status.summary.family == family)
    }

    /// The place of the oldest status of a group that fits.
    #[inline(always)]
    pub fn find(&self, group: StatusGroup, fits: impl Fn(&ActiveStatus) -> bool) -> Option<Place> {
        self.places(group).find(|&place| fits(&self[place]))
    }

    #[inline(always)]
    pub fn filter(&self, group: StatusGroup, fits: impl Fn(&ActiveStatus) -> bool) -> Places {
        Places(self.places(group).filter(|&place| fits(&self[place])).fold(0, |all, place| all | 1 << place.0))
    }

    /// No condition asks about an amount, so changing one is not counted among the changes.
    #[inline(always)]
    pub fn amount_mut(&mut self, place: Place) -> &mut f64 {
        &mut self.list[place.0].amount
    }

    #[inline]
    pub fn is_full(&self) -> bool {
        self.list.len() >= MAX_HELD && self.places(StatusGroup::All).count() >= MAX_HELD
    }

    /// Adds the newest status. The statuses must not be full.
    #[inline(always)]
    pub fn push(&mut self, held: ActiveStatus) -> Place {
        if self.list.len() == PLACES {
            self.retain(|_| true);
        }
        let place = self.list.len();
        self.list.push(held);
        self.file(place, held.status);
        self.note_change();
        Place(place)
    }

    #[inline(always)]
    fn file(&mut self, place: usize, status: &Status) {
        for group in bits(status.summary.groups) {
            self.groups[group].0 |= 1 << place;
        }
        self.flags |= status.summary.flags;
    }

    #[inline(always)]
    pub fn remove(&mut self, place: Place) -> ActiveStatus {
        let held = self[place];
        let summary = &held.status.summary;
        self.note_change();
        for group in bits(summary.groups) {
            self.groups[group].0 &= !(1 << place.0);
        }
        if summary.is_in(StatusGroup::WithTriggers) || summary.is_in(StatusGroup::WithRules) {
            let flagged = Places(self.places(StatusGroup::WithTriggers).0 | self.places(StatusGroup::WithRules).0);
            self.flags = StatusFlags::default();
            for place in flagged {
                self.flags |= self.list[place.0].status.summary.flags;
            }
        }
        held
    }

    /// Keeps the statuses that fit, and closes all gaps.
    #[cold]
    #[inline(never)]
    pub fn retain(&mut self, keep: impl Fn(&ActiveStatus) -> bool) {
        let kept = self.filter(StatusGroup::All, keep);
        self.forget_groups();
        let mut count = 0;
        for place in kept {
            self.list[count] = self[place];
            self.file(count, self.list[count].status);
            count += 1;
        }
        self.list.truncate(count);
    }
}

impl Default for HeldStatuses {
    fn default() -> Self {
        Self { list: Vec::new(), groups: [Places(0); StatusGroup::COUNT], flags: StatusFlags::default(), changes: 0 }
    }
}

impl Index<Place> for HeldStatuses {
    type Output = ActiveStatus;

    #[inline(always)]
    fn index(&self, place: Place) -> &ActiveStatus {
        &self.list[place.0]
    }
}

/// A status may be changed in anything but which status it is.
impl IndexMut<Place> for HeldStatuses {
    #[inline(always)]
    fn index_mut(&mut self, place: Place) -> &mut ActiveStatus {
        self.note_change();
        &mut self.list[place.0]
    }
}

impl FromIterator<ActiveStatus> for HeldStatuses {
    fn from_iter<I: IntoIterator<Item = ActiveStatus>>(statuses: I) -> Self {
        let mut all = Self::default();
        for held in statuses.into_iter().take(MAX_HELD) {
            all.push(held);
        }
        all
    }
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;
    use crate::scenario::content;

    #[test]
    fn statuses_keep_their_order_and_their_groups_when_the_gaps_are_closed() {
        let statuses = content().statuses.iter().cycle().step_by(7).take(5 * PLACES);
        let (mut held, mut expected) = (HeldStatuses::default(), Vec::new());
        for (serial, status) in (1..).map(Serial).zip(statuses) {
            let (creator, scale) = (UnitId(0), ScaleId(0));
            let new = ActiveStatus {
                status,
                serial,
                creator,
                scale,
                stacks: 1,
                until_turn: None,
                until_round: None,
                amount: 0.0,
            };
            held.push(new);
            expected.push(new);
            if expected.len() > 20 {
                let ending = expected.remove(serial.0 as usize % 13).serial;
                held.remove(held.find(StatusGroup::All, |held| held.serial == ending).unwrap());
            }
            let harmful = expected.iter().filter(|held| held.status.is_harmful()).map(|held| held.serial);
            assert_eq!(held.of(StatusGroup::Harmful).map(|held| held.serial).collect_vec(), harmful.collect_vec());
            let events = expected.iter().flat_map(|held| &held.status.triggers).map(|trigger| trigger.event);
            assert_eq!(held.flags.listens, events.collect::<enumset::EnumSet<_>>());
        }
    }
}
