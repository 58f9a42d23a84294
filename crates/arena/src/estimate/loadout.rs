//! The skills for the slots that nobody has seen.

use itertools::Itertools;
use ringside_engine::{Fidelity, Rolls};

use super::guess::Weighted;
use super::sample::Sample;
use crate::content::{Content, SkillKind};
use crate::fighter::{Fighter, GameId};

/// The chance that a player has another skill than the donor in a slot.
const OTHER_SKILL_CHANCE: f64 = 0.15;
/// The share of a loadout that each new tier's skills take. On the built-in tier 4 sheets it is 30%.
const NEW_TIER_SHARE: f64 = 0.3;
/// How popular a skill that no donor has is taken to be, against 1 for a skill that all have.
const UNUSED_POPULARITY: f64 = 0.01;

/// What one fighter's unseen Techniques, or its unseen Charms, can be.
#[derive(Debug)]
pub struct SkillPool {
    slots: usize,
    tier: u8,
    /// The skills of the class line that it is not known to have.
    candidates: Vec<Candidate>,
    /// These candidates were seen on the fighter that this one is like, and are in that fighter's order.
    lent: Vec<GameId>,
    /// The highest tier that most of the donors have reached.
    donors_tier: u8,
}

#[derive(Debug, Clone, Copy)]
struct Candidate {
    id: GameId,
    tier: u8,
    popularity: f64,
    /// Its mean place in the donors' loadouts.
    place: f64,
}

impl SkillPool {
    pub fn new(content: &Content, fighter: &Fighter, kind: SkillKind, donors: &Weighted) -> Self {
        let (guessed, seen): (Vec<_>, Vec<_>) =
            fighter.loadout(kind).iter().map(|skill| skill.id).partition(|id| fighter.unseen.skills.contains(id));
        let total: f64 = donors.iter().map(|(_, weight)| weight).sum();
        let candidate = |id: GameId, tier: u8| {
            let places = donors.iter().filter_map(|(donor, weight)| {
                Some((donor.skills.iter().position(|&(skill, _)| skill == id)? as f64, weight / total))
            });
            let (place, share) =
                places.fold((0.0, 0.0), |sums, (place, share)| (sums.0 + place * share, sums.1 + share));
            Candidate {
                id,
                tier,
                popularity: share + UNUSED_POPULARITY,
                place: if share > 0.0 { place / share } else { f64::MAX },
            }
        };
        let is_new = |id| !seen.contains(&id) && fighter.owned.iter().all(|spare| spare.id != id);
        let line = if guessed.is_empty() { Vec::new() } else { content.skills_of(&fighter.class, kind).collect() };
        let open =
            line.into_iter().filter(|skill| is_new(skill.id) && !matches!(skill.fidelity(), Fidelity::Missing(_)));
        let tiers: f64 = donors.iter().map(|(donor, weight)| f64::from(donor.tier) * weight / total).sum();
        let candidates = open.map(|skill| candidate(skill.id, skill.tier)).collect_vec();
        let lent = fighter.unseen.lent.iter().copied().filter(|&id| candidates.iter().any(|skill| skill.id == id));
        Self {
            lent: lent.take(guessed.len()).collect(),
            slots: guessed.len(),
            tier: content.tier_of(&fighter.class),
            candidates,
            donors_tier: tiers.round() as u8,
        }
    }

    /// The share of the slots that goes to the tiers above this one.
    fn newer_share(&self, tier: u8) -> f64 {
        1.0 - (tier..self.tier).fold(1.0, |left, _| left * (1.0 - NEW_TIER_SHARE))
    }

    /// Returns the lent skills, and then the most popular in their usual order, with a share for the tiers that the
    /// donors do not show.
    pub fn likeliest(&self) -> Vec<GameId> {
        let open = self.slots - self.lent.len();
        let others = self.candidates.iter().filter(|skill| !self.lent.contains(&skill.id));
        let ranked = others.sorted_by(|a, b| b.popularity.total_cmp(&a.popularity)).collect_vec();
        let newer = ranked.iter().filter(|skill| skill.tier > self.donors_tier);
        let newer = newer.take((self.newer_share(self.donors_tier) * open as f64).round() as usize);
        let picks = newer.chain(&ranked).unique_by(|skill| skill.id).take(open);
        self.lent
            .iter()
            .copied()
            .chain(picks.sorted_by(|a, b| a.place.total_cmp(&b.place)).map(|skill| skill.id))
            .collect()
    }

    /// Returns every candidate: the likeliest loadout, and then the rest by popularity, newer before older.
    pub fn by_likelihood(&self) -> Vec<GameId> {
        let ranked =
            self.candidates.iter().sorted_by(|a, b| b.popularity.total_cmp(&a.popularity).then(b.tier.cmp(&a.tier)));
        self.likeliest().into_iter().chain(ranked.map(|skill| skill.id)).unique().collect()
    }

    /// Draws the lent skills and then the donor's, in the donor's order. Some of them give way to other skills.
    pub fn draw(&self, donor: &Sample, rolls: &mut Rolls) -> Vec<GameId> {
        let donated =
            donor.skills.iter().map(|&(id, _)| id).filter(|&id| self.candidates.iter().any(|skill| skill.id == id));
        let mut borrowed = self.lent.iter().copied().chain(donated).unique();
        let mut picks: Vec<Option<GameId>> = Vec::new();
        let mut wants_newer = Vec::new();
        for slot in 0..self.slots {
            let is_newer = slot >= self.lent.len() && rolls.chance(self.newer_share(donor.tier));
            let strays = rolls.chance(OTHER_SKILL_CHANCE);
            let next = borrowed.next();
            picks.push(if is_newer || strays { None } else { next });
            wants_newer.push(is_newer);
        }
        for (slot, is_newer) in wants_newer.into_iter().enumerate() {
            if picks[slot].is_none() {
                let free = self.candidates.iter().filter(|skill| !picks.contains(&Some(skill.id)));
                let (newer, older): (Vec<&Candidate>, Vec<_>) =
                    free.partition(|skill| is_newer && skill.tier > donor.tier);
                let choices = if newer.is_empty() { older } else { newer };
                picks[slot] =
                    rolls.weighted(&choices.iter().map(|skill| (skill.id, skill.popularity)).collect_vec()).copied();
            }
        }
        picks.into_iter().flatten().collect()
    }
}
