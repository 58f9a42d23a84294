//! The fighters and slots that advice has to leave alone.

use itertools::Itertools;
use ringside_arena::change::Slot;
use ringside_arena::content::{Content, SkillKind};
use ringside_arena::fighter::SLOTS;
use ringside_arena::setup::Team;
use ringside_engine::names::{Index, NotFound};
use ringside_referee::typed::items;

/// A lock names a member by its place in the team, and one of its slots. With no slot, the whole member is locked.
type Lock = (usize, Option<Slot>);

/// The fighters and slots that advice has to leave alone.
#[derive(Debug, Default)]
pub struct Locks(Vec<Lock>);

impl Locks {
    /// Reads a list of [`phrases`]. A phrase that follows another about the same fighter can leave the name out, as in
    /// `Ysolde: T1, C2`.
    pub fn read(phrases: &Index<Vec<Lock>>, team: &Team, text: &str) -> Result<Self, NotFound> {
        let mut locks: Vec<Lock> = Vec::new();
        for item in items(text) {
            let after =
                |&(member, _): &Lock| phrases.get(&format!("{} {item}", team.members[member].fighter.name)).ok();
            locks.extend(phrases.get(item).or_else(|unknown| locks.last().and_then(after).ok_or(unknown))?);
        }
        Ok(Self(locks))
    }

    /// Says in plain text what is locked of each member that has a lock.
    pub fn describe(&self, team: &Team) -> impl Iterator<Item = String> {
        team.members.iter().enumerate().filter_map(|(place, member)| {
            let shown =
                |slot: Slot| slot.skill().map_or(slot, |(kind, place)| Slot::holding(&member.fighter, kind, place));
            let slots = Slot::all().filter(|&slot| self.is_locked(place, Some(slot))).map(shown).join(", ");
            let name = &member.fighter.name;
            if self.is_locked(place, None) {
                Some(name.clone())
            } else {
                (!slots.is_empty()).then(|| format!("{name} ({slots})"))
            }
        })
    }

    pub fn is_locked(&self, member: usize, slot: Option<Slot>) -> bool {
        self.0.contains(&(member, None)) || self.0.contains(&(member, slot))
    }
}

/// The ways to name a lock: `Ysolde`, and with slots also `Ysolde: Charms`, `Ysolde: Charm 2`, `Ysolde: Fireball`, `Ysolde: Fantomon`,
/// and `Fireball` for whoever has it.
pub fn phrases(content: &Content, team: &Team, with_slots: bool) -> Index<Vec<Lock>> {
    let fighters = || team.members.iter().map(|member| &member.fighter).enumerate();
    let mut phrases: Index<_> = fighters().map(|(member, fighter)| (&fighter.name, vec![(member, None)])).collect();
    if !with_slots {
        return phrases;
    }
    for (member, fighter) in fighters().filter(|(_, fighter)| fighter.pet.is_some()) {
        let own = fighter
            .pet
            .and_then(|pet| content.fantomons.get(&pet.id))
            .map(|own| format!("{}: {}", fighter.name, own.name));
        phrases.add(&format!("{}: Fantomon", fighter.name), own, vec![(member, Some(Slot::Fantomon))]);
    }
    let mut holders = Vec::new();
    for ((member, fighter), kind) in fighters().cartesian_product(SkillKind::BOTH) {
        let name = &fighter.name;
        let word = kind.word();
        let lock = |place| (member, Some(Slot::of(kind, place)));
        phrases.add(&format!("{name}: {word}s"), [""; 0], (0..SLOTS).map(lock).collect());
        for place in 0..SLOTS {
            let number = Slot::holding(fighter, kind, place).skill().map_or(place, |(_, slot)| slot) + 1;
            let slots = [word, &word[..1]].map(|word| format!("{name}: {word} {number}"));
            let skill = fighter.loadout(kind).get(place).and_then(|skill| content.skills.get(&skill.id));
            let label = skill.map_or(slots[0].clone(), |skill| format!("{name}: {}", skill.name()));
            phrases.add(&label, slots, vec![lock(place)]);
            if let Some(skill) = skill {
                holders.push((skill.name(), lock(place)));
            }
        }
    }
    for (skill, locks) in holders.into_iter().into_group_map().into_iter().sorted_by_key(|&(skill, _)| skill) {
        phrases.add(skill, [""; 0], locks);
    }
    phrases
}
