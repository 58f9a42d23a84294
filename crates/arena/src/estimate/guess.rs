//! What one fighter may be, given what was seen of it.
//!
//! A draw picks a donor among the whole sheets of the class line, likelier the more it agrees with what was seen. The
//! fighter departs from the typical sheet partly as the donor does, and partly as some other player does or the
//! opposite way, so that a few donors give many builds and each still hangs together.

use std::array::from_fn;
use std::collections::BTreeMap;
use std::sync::Arc;

use libm::exp;
use ringside_engine::Rolls;

use super::Norms;
use super::figures::{Baselines, COUNT, Figures, MEAN_SKILL_RANK, SKILL_LEVEL_LEAD, mean};
use super::loadout::SkillPool;
use super::sample::Sample;
use crate::content::{Content, SkillKind};
use crate::fighter::{Fighter, GameId, Pet};
use crate::rank::{Level, SkillRank};
use crate::unseen::Unseen;

/// The shares of the donor's residuals and of the other player's. Their squares add up to more than 1, since a sheet is
/// nearer to a fit that it was part of than a stranger's is.
const FROM_DONOR: f64 = 0.5;
const FROM_OTHER: f64 = 1.2;
/// A sheet of a distant rank and level counts this much against one of the same.
const DISTANT_WEIGHT: f64 = 0.05;
/// Each seen skill that a donor also has makes it this many times as likely.
const SHARED_SKILL: f64 = 2.0;
/// The seen figures weigh on the choice of a donor as at most this many independent ones would.
const MAX_EVIDENCE: f64 = 3.0;
/// A seen figure says no more of the others than one that is this many standard deviations out.
const MAX_DEVIATIONS: f64 = 3.0;
/// The standard deviation of one skill's rank about what its owner's mean and the skill's own usual lead give.
const RANK_DEVIATION: f64 = 3.0;
/// The chance that a player has the Fantomon of a donor of the same standing.
const KEEPS_PET: f64 = 0.8;

/// Samples, each with its weight in a draw.
pub type Weighted = Vec<(Arc<Sample>, f64)>;

/// All that one fighter's unseen stats, skills, ranks and Fantomon are drawn from.
#[derive(Debug)]
pub struct Guess {
    content: &'static Content,
    baselines: Baselines,
    typical: Figures,
    /// How far the typical sheet may itself be off, in players' residuals. It is large where few sheets are known.
    typical_error: Figures,
    /// Each seen figure's place, its residual, and how far the others move with it.
    evidence: Vec<(usize, f64, Figures)>,
    donors: Weighted,
    /// The residuals of the fighter that it is like. They take the place of the donor's.
    model: Option<Figures>,
    lent_pet: Option<GameId>,
    /// These are the other players' whole sheets, of any class line.
    others: Weighted,
    /// These are the other players' whole sheets and profile cards. The cards tell of core stats at ranks that no whole
    /// sheet has.
    peers: Weighted,
    pools: [SkillPool; 2],
    rank_leads: BTreeMap<GameId, f64>,
    /// The Fantomons that the class line brings at about this standing.
    pets: Vec<(GameId, f64)>,
    own: Sample,
}

impl Guess {
    /// The skills that the fighter's unseen slots of a kind may hold, the likeliest first.
    pub fn likely_skills(&self, kind: SkillKind) -> Vec<GameId> {
        SkillKind::BOTH
            .iter()
            .zip(&self.pools)
            .filter(|(own, _)| **own == kind)
            .flat_map(|(_, pool)| pool.by_likelihood())
            .collect()
    }

    pub(super) fn new(content: &'static Content, norms: &Norms, fighter: &Fighter, model: Option<&Fighter>) -> Self {
        let mut own = Sample::of(content, norms, fighter);
        let lead = |id| norms.rank_leads.get(&id).copied().unwrap_or(0.0);
        let ranks = own.skills.iter().filter_map(|&(id, rank)| Some(f64::from(rank?.get()) - lead(id)));
        own.figures[MEAN_SKILL_RANK] = mean(ranks);
        own.residuals = norms.residuals(&own);

        let seen: Vec<_> = (0..COUNT).filter(|&figure| own.figures[figure].is_some()).collect();
        let evidence = seen.iter().zip(norms.covariance.gains(&seen)).map(|(&figure, gains)| {
            let limit = MAX_DEVIATIONS * norms.covariance.deviation(figure);
            (figure, own.residuals[figure].clamp(-limit, limit), gains)
        });
        let evidence: Vec<_> = evidence.collect();

        let strangers = norms.samples().filter(|sample| sample.name != own.name);
        let peers: Weighted = strangers
            .map(|sample| (Arc::clone(sample), own.progression.likeness(sample.progression) + DISTANT_WEIGHT))
            .collect();
        let others: Weighted = peers.iter().filter(|(sample, _)| !sample.is_card()).cloned().collect();
        let donors = donors(norms, &own, &evidence, &others);
        let pets = peers.iter().filter(|(sample, _)| sample.line == own.line);
        Self {
            content,
            baselines: Baselines { rating: own.rating, bases: fighter.bases },
            typical: norms.typical(own.progression, own.line, own.log_rating()),
            typical_error: norms.support(own.progression).map(|sheets| (1.0 / (sheets + 1.0)).sqrt()),
            model: model.map(|model| model_residuals(content, norms, model)),
            lent_pet: fighter.unseen.lent.iter().copied().find(|id| content.fantomons.contains_key(id)),
            pools: SkillKind::BOTH.map(|kind| SkillPool::new(content, fighter, kind, &donors)),
            pets: pets.filter_map(|(sample, weight)| Some((sample.pet?, *weight))).collect(),
            rank_leads: norms
                .rank_leads
                .clone()
                .into_iter()
                .chain(model.into_iter().flat_map(own_rank_leads))
                .collect(),
            evidence,
            donors,
            others,
            peers,
            own,
        }
    }

    /// Writes the central estimate of each unseen figure into the fighter that this is a guess at.
    pub(super) fn centre(&self, fighter: &mut Fighter) {
        let total: f64 = self.donors.iter().map(|(_, weight)| weight).sum();
        let borrowed = |figure| {
            self.donors.iter().map(move |(donor, weight): &(Arc<Sample>, f64)| weight * donor.residuals[figure])
        };
        let residuals =
            self.model.unwrap_or_else(|| from_fn(|figure: usize| FROM_DONOR * borrowed(figure).sum::<f64>() / total));
        let mut votes = BTreeMap::<GameId, f64>::new();
        for (donor, weight) in &self.donors {
            let kept = weight / total * self.keeps_pet_of(donor);
            *votes.entry(donor.pet.unwrap_or(GameId::UNKNOWN)).or_default() += kept;
            let pets_total: f64 = self.pets.iter().map(|(_, weight)| weight).sum();
            for &(pet, own) in &self.pets {
                *votes.entry(pet).or_default() += (weight / total - kept) * own / pets_total;
            }
        }
        let pet = self.lent_pet.or(votes.into_iter().max_by(|a, b| a.1.total_cmp(&b.1)).map(|(pet, _)| pet));
        self.write(fighter, self.conditioned(residuals), self.pools.each_ref().map(SkillPool::likeliest), pet, || 0.0);
    }

    /// Writes one draw. `shared` has to be the same for every fighter of a world, since they share the typical sheets' error.
    pub fn draw(&self, fighter: &mut Fighter, rolls: &mut Rolls, mut shared: Rolls) {
        let Some(donor) = rolls.weighted(&self.donors) else { return };
        let borrowed = self.model.unwrap_or_else(|| donor.residuals.map(|residual| FROM_DONOR * residual));
        let other = self.other_residuals(rolls);
        let error = self.other_residuals(&mut shared);
        let residuals = from_fn(|at| borrowed[at] + FROM_OTHER * other[at] + self.typical_error[at] * error[at]);
        let skills = self.pools.each_ref().map(|pool| pool.draw(donor, rolls));
        let pet = if rolls.chance(self.keeps_pet_of(donor)) { donor.pet } else { rolls.weighted(&self.pets).copied() };
        self.write(fighter, self.conditioned(residuals), skills, self.lent_pet.or(pet), || {
            RANK_DEVIATION * rolls.normal()
        });
    }

    /// A build keeps its Fantomon, unless the players of this fighter's own standing have moved on to others.
    fn keeps_pet_of(&self, donor: &Sample) -> f64 {
        KEEPS_PET * self.own.progression.likeness(donor.progression)
    }

    /// How some player departs from the typical sheet, or the opposite of that.
    fn other_residuals(&self, rolls: &mut Rolls) -> Figures {
        let sign = if rolls.chance(0.5) { 1.0 } else { -1.0 };
        let sources = [rolls.weighted(&self.peers), rolls.weighted(&self.others)];
        let source = |figure: usize| sources.iter().flatten().find(|sample| sample.figures[figure].is_some());
        from_fn(|figure| source(figure).map_or(0.0, |sample| sign * sample.residuals[figure]))
    }

    /// Moves the unseen figures by what the seen ones say of them, and gives the figures themselves.
    fn conditioned(&self, residuals: Figures) -> Figures {
        from_fn(|figure| {
            let moves =
                self.evidence.iter().map(|(seen, residual, gains)| gains[figure] * (residual - residuals[*seen]));
            self.own.figures[figure].unwrap_or_else(|| self.typical[figure] + residuals[figure] + moves.sum::<f64>())
        })
    }

    fn write(
        &self,
        fighter: &mut Fighter,
        figures: Figures,
        skills: [Vec<GameId>; 2],
        pet: Option<GameId>,
        mut rank_noise: impl FnMut() -> f64,
    ) {
        let Fighter { sheet, techniques, charms, unseen, level, .. } = fighter;
        for &stat in unseen.stats.iter().filter(|&&stat| (stat as usize) < MEAN_SKILL_RANK) {
            sheet[stat] = self.baselines.value(stat, figures[stat as usize]);
        }
        let skill_level = Level::nearest(f64::from(level.get()) + figures[SKILL_LEVEL_LEAD]);
        let mut guessed = Vec::new();
        for (loadout, picks) in [techniques, charms].into_iter().zip(skills) {
            let mut picks = picks.into_iter();
            loadout.retain(|skill| {
                let needs_rank = unseen.has_rank_of(skill.id);
                let needs_level = unseen.has_level_of(skill.id);
                if unseen.skills.contains(&skill.id) {
                    let Some(pick) = picks.next() else { return false };
                    skill.id = pick;
                    guessed.push(pick);
                }
                if needs_rank {
                    let lead = self.rank_leads.get(&skill.id).copied().unwrap_or(0.0);
                    skill.rank = SkillRank::nearest(figures[MEAN_SKILL_RANK] + lead + rank_noise());
                }
                if needs_level {
                    skill.level = skill_level;
                }
                true
            });
        }
        unseen.skills = guessed;
        if unseen.pet {
            fighter.pet = pet.and_then(|id| self.content.fantomons.get(&id)).map(|pet| Pet::usual(pet, fighter.level));
        }
    }
}

/// The whole sheets of the fighter's line, or of any if it has none, weighted by how well they agree with what was seen.
fn donors(norms: &Norms, own: &Sample, evidence: &[(usize, f64, Figures)], whole: &Weighted) -> Weighted {
    let has_line = whole.iter().any(|(sample, _)| sample.line == own.line);
    let weigh = |(donor, weight): &(Arc<Sample>, f64)| {
        let gaps = evidence
            .iter()
            .map(|&(figure, residual, _)| (residual - donor.residuals[figure]) / norms.covariance.deviation(figure));
        let misfit = mean(gaps.map(|gap| (gap * gap).min(4.0 * MAX_DEVIATIONS * MAX_DEVIATIONS))).unwrap_or(0.0);
        // The gap between two players' figures has twice the variance of one's.
        let agreement = exp(-misfit / 4.0 * MAX_EVIDENCE.min(evidence.len() as f64));
        let shared = own.skills.iter().filter(|&&(skill, _)| donor.equips(skill));
        (Arc::clone(donor), shared.fold(weight * agreement, |weight, _| weight * SHARED_SKILL))
    };
    whole.iter().filter(|(sample, _)| sample.line == own.line || !has_line).map(weigh).collect()
}

/// A model's own estimates count as its figures.
fn model_residuals(content: &Content, norms: &Norms, model: &Fighter) -> Figures {
    norms.residuals(&Sample::of(content, norms, &Fighter { unseen: Unseen::default(), ..model.clone() }))
}

fn own_rank_leads(model: &Fighter) -> BTreeMap<GameId, f64> {
    let mean = mean(model.skills().map(|skill| f64::from(skill.rank.get()))).unwrap_or(0.0);
    model.skills().map(|skill| (skill.id, f64::from(skill.rank.get()) - mean)).collect()
}
