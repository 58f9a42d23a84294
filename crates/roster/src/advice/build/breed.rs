//! A genetic search. Each build plays a single fight, so luck decides much of who breeds. But a change that helps is in
//! many builds, and spreads over the generations, as do changes that only help together.

use itertools::Itertools;
use ringside_engine::Rolls;

use super::{BestSoFar, Build, BuildSearch};
use crate::forecast::FightError;

/// The population is as large as leaves room for this many generations, within these limits.
const GENERATIONS: usize = 160;
const POPULATION: (u32, u32) = (32, 1_024);
/// One build in this many breeds.
const SELECTIVITY: usize = 4;
/// A build of the first generation has up to this many of the best single changes, and this many of any.
const FIRST_CHANGES: (usize, usize) = (6, 2);
/// A child gains a change with this chance, and then another with it, and so on.
const GAINS_CHANGE: f64 = 0.45;
const LOSES_CHANGE: f64 = 0.1;
const FINALISTS: usize = 16;

/// Returns the best builds of the last generation, and the number that were tried.
pub fn breed(
    search: &BuildSearch,
    share: f64,
    seeds: &[usize],
    draft: &dyn Fn(BestSoFar),
) -> Result<(Vec<Build>, usize), FightError> {
    let effort = search.effort;
    let size = effort.depth(share, GENERATIONS).clamp(POPULATION.0, POPULATION.1) as usize;
    let mut breeder = Breeder { search, rolls: search.brief.sampling_rolls() };
    let mut population = (0..size).map(|_| breeder.founder(seeds)).collect_vec();
    let (mut parents, mut tried) = (Vec::new(), 0);
    for _ in effort.waves(size, effort.depth(share, size)).flatten() {
        let (leads, wins) = search.try_out(&population)?;
        let ranked = population.into_iter().zip(leads).sorted_by(|a, b| b.1.total_cmp(&a.1));
        parents = ranked.take(size / SELECTIVITY).map(|(build, _)| build).collect();
        population = (0..size).map(|_| breeder.child(&parents)).collect();
        tried += size;
        draft(BestSoFar { steps: search.steps(&breeder.commonest(&parents, 0.5)), wins });
    }
    let common = [0.5, 0.3].map(|least| breeder.commonest(&parents, least));
    Ok((common.into_iter().chain(parents).unique().take(FINALISTS).collect(), tried))
}

struct Breeder<'a> {
    search: &'a BuildSearch<'a>,
    rolls: Rolls,
}

impl Breeder<'_> {
    /// The new change takes the place of those that it excludes.
    fn add(&self, build: &mut Build, single: usize) {
        build.retain(|&own| self.search.fit(own, single));
        build.insert(build.partition_point(|&own| own < single), single);
    }

    fn add_any(&mut self, build: &mut Build) {
        let single = self.rolls.below(self.search.singles.len());
        self.add(build, single);
    }

    fn founder(&mut self, seeds: &[usize]) -> Build {
        let mut build = Build::new();
        for _ in 0..self.rolls.below(FIRST_CHANGES.0 + 1) {
            let seed = seeds[self.rolls.below(seeds.len())];
            self.add(&mut build, seed);
        }
        for _ in 0..FIRST_CHANGES.1 {
            self.add_any(&mut build);
        }
        build
    }

    /// Each fighter comes whole from one parent, which keeps together what works together, or slot by slot from both.
    fn child(&mut self, parents: &[Build]) -> Build {
        let pair = [(); 2].map(|()| &parents[self.rolls.below(parents.len())]);
        let members = self.search.brief.team.members.iter();
        let leanings = members.map(|_| [0.0, 0.5, 1.0][self.rolls.below(3)]).collect_vec();
        let mut sources = Vec::new();
        let mut child = Build::new();
        for (parent, &single) in
            pair.into_iter().enumerate().flat_map(|(parent, build)| build.iter().map(move |own| (parent, own)))
        {
            let locus = self.search.singles[single].locus().unwrap_or_default();
            let known = sources.iter().find(|&&(own, _)| own == locus).map(|&(_, source)| source);
            let source = known.unwrap_or_else(|| usize::from(self.rolls.chance(leanings[locus.0])));
            sources.push((locus, source));
            if source == parent {
                self.add(&mut child, single);
            }
        }
        if !child.is_empty() && self.rolls.chance(LOSES_CHANGE) {
            child.remove(self.rolls.below(child.len()));
        }
        while self.rolls.chance(GAINS_CHANGE) {
            self.add_any(&mut child);
        }
        child
    }

    /// The build of the changes that at least this share of some builds have. Of two that do not fit, the commoner stays.
    fn commonest(&self, builds: &[Build], least: f64) -> Build {
        let counts = builds.iter().flatten().copied().sorted().dedup_with_count().sorted();
        let mut build = Build::new();
        for (_, single) in counts.filter(|&(count, _)| count as f64 >= least * builds.len() as f64) {
            self.add(&mut build, single);
        }
        build
    }
}
