//! Whole builds: any number of changes to all fighters' Techniques, their order, Charms and Fantomons at once.
//!
//! Single changes race first. A population of builds is then bred from the best of them, its winner is cut down to the
//! changes that earn their place, and the best few are chosen among those.

mod breed;
mod prune;

use itertools::Itertools;
use rayon::prelude::*;
use ringside_arena::change::Slot;
use ringside_engine::odds::Effort;
use ringside_engine::odds::race::RaceEntry;

use super::loadout::{self, SwapCandidates};
use super::{AdviceSetup, Found, Step};
use crate::forecast::FightError;

/// The stages' shares of the fights. The rest goes to measuring what they find.
const SINGLES: f64 = 0.11;
const BREEDING: f64 = 0.46;
const FINAL: f64 = 0.03;
const PRUNING: f64 = 0.09;
const CHOOSING_FEW: f64 = 0.06;
const PRUNING_FEW: f64 = 0.01;

/// This many of the best single changes are spread through the first generation.
const SEEDS: usize = 24;
/// The middle rung of the ladder has at most this many changes.
const FEW: usize = 3;
/// The few are chosen among this many changes of the best build, and as many as `FEW` of the best single ones.
const SHORTLIST: usize = 7;

/// Some changes that all fit together, as their places among the single changes, in rising order.
type Build = Vec<usize>;

/// The build that a search leans to while it goes on.
pub struct BestSoFar {
    pub steps: Vec<Step>,
    /// The share of their fights that the builds of the last generation won. It is no measurement of this one.
    pub wins: f64,
}

/// A search of builds, with every single change that they can be made of.
struct BuildSearch<'a> {
    brief: &'a AdviceSetup,
    effort: &'a Effort,
    singles: Vec<Step>,
}

pub fn singles(brief: &AdviceSetup, choices: &[SwapCandidates]) -> Vec<RaceEntry<Step>> {
    let mut runners = loadout::runners(brief, choices, true);
    for (member, choice) in choices.iter().enumerate() {
        if brief.switches.pets && !brief.locks.is_locked(member, Some(Slot::Fantomon)) {
            let group = 3 * choices.len() + member;
            let runner =
                |&pet| RaceEntry { candidate: Step::Fantomon { member, pet }, group, traits: vec![[group; 3]] };
            runners.extend(choice.fantomons.iter().map(runner));
        }
    }
    runners
}

/// Returns a ladder: the best single change, the best few, and the best of all.
pub fn search(
    brief: &AdviceSetup,
    effort: &Effort,
    choices: &[SwapCandidates],
    draft: &dyn Fn(BestSoFar),
) -> Result<Found, FightError> {
    let runners = singles(brief, choices);
    let search =
        BuildSearch { brief, effort, singles: runners.iter().map(|runner| runner.candidate.clone()).collect() };
    let runners = brief.affordable(effort, SINGLES, runners, 0);
    let mut tried = runners.len();
    let leaders = brief.race(effort, 0.7 * SINGLES, runners, SEEDS)?;
    let place = |runner: &RaceEntry<Step>| search.singles.iter().position(|step| *step == runner.candidate);
    let seeds = leaders.iter().filter_map(place).collect_vec();
    let single = search.best(0.3 * SINGLES, seeds.iter().map(|&seed| vec![seed]).collect())?;

    let (finalists, bred) = breed::breed(&search, BREEDING, &seeds, draft)?;
    tried += bred;
    let whole = prune::prune(&search, PRUNING, search.best(FINAL, finalists)?)?;

    let shortlist =
        whole.iter().take(SHORTLIST).chain(&single).chain(seeds.iter().take(FEW)).copied().unique().collect_vec();
    let sets = (2..=FEW).flat_map(|size| shortlist.iter().copied().combinations(size));
    let sets =
        sets.filter(|set| set.iter().array_combinations().all(|[&one, &other]| search.fit(one, other))).collect_vec();
    let few = prune::prune(&search, PRUNING_FEW, search.best(CHOOSING_FEW, sets)?)?;

    let rungs = [single, few, whole].into_iter().filter(|rung| !rung.is_empty());
    let rungs = rungs.map(|rung| rung.into_iter().sorted().collect_vec()).unique().sorted_by_key(Vec::len);
    Ok(Found { finalists: rungs.map(|rung| (search.steps(&rung), 0)).collect(), tried })
}

impl BuildSearch<'_> {
    fn fit(&self, one: usize, other: usize) -> bool {
        !self.singles[one].excludes(&self.singles[other])
    }

    /// The steps are in the order in which they are made. A skill that goes in an empty slot takes the first.
    fn steps(&self, build: &[usize]) -> Vec<Step> {
        let mut steps = build.iter().map(|&single| self.singles[single].clone()).collect_vec();
        steps.sort_by_cached_key(Step::order);
        let mut added = Vec::new();
        for step in &mut steps {
            if let Step::Swap { member, kind, place, .. } = step {
                let equipped = self.brief.team.members[*member].fighter.loadout(*kind).len();
                if *place >= equipped {
                    *place = equipped + added.iter().filter(|&&own| own == (*member, *kind)).count();
                    added.push((*member, *kind));
                }
            }
        }
        steps
    }

    /// The winner of a race. With no builds, it is the one that changes nothing.
    fn best(&self, share: f64, builds: Vec<Build>) -> Result<Build, FightError> {
        let runner = |build: Build| RaceEntry {
            traits: build.iter().map(|&single| [single; 3]).collect(),
            candidate: self.steps(&build),
            group: 0,
        };
        let runners = self.brief.affordable(self.effort, share, builds, 1).into_iter().map(runner).collect();
        let winner = self.brief.race(self.effort, share, runners, 1)?.pop();
        Ok(winner.map(|winner| winner.traits.iter().map(|shared| shared[0]).collect()).unwrap_or_default())
    }

    /// Plays each build once, and returns by how much each did better than the others of its fight, with the share won.
    /// The builds share their fights in small groups, so that a world's luck is not taken for their merit.
    fn try_out(&self, builds: &[Build]) -> Result<(Vec<f64>, f64), FightError> {
        const GROUP: usize = 8;

        // No earlier stage has played a fight of so high a number.
        let first = self.effort.played();
        let (brief, effort) = (self.brief, self.effort);
        let play = |(place, build): (usize, &Build)| {
            let fight = first + (place / GROUP) as u32;
            Ok(brief.play(effort, &self.steps(build), fight..fight + 1)?[0])
        };
        let scores: Vec<_> = builds.par_iter().enumerate().map(play).collect::<Result<_, FightError>>()?;
        let leads = scores.chunks(GROUP).flat_map(|group| {
            let mean = group.iter().map(|score| score.merit()).sum::<f64>() / group.len() as f64;
            group.iter().map(move |score| score.merit() - mean)
        });
        Ok((leads.collect(), scores.iter().map(|score| score.win).sum::<f64>() / scores.len() as f64))
    }
}
