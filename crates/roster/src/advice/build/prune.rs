//! Cuts a build down to the changes that earn their place. A bred build carries some that only came along.

use itertools::Itertools;
use ringside_engine::odds::spread::{mean, variance_of_mean};

use super::{Build, BuildSearch};
use crate::forecast::FightError;

const ROUNDS: usize = 2;
/// Each fight leaves this many changes out on average, but not more than half of them.
const LEFT_OUT: f64 = 3.0;
const BATCH: usize = 64;

/// Plays the build with changes left out at random, and keeps those without which it does worse by more than a standard
/// error. The one that matters most comes first.
pub fn prune(search: &BuildSearch, share: f64, mut build: Build) -> Result<Build, FightError> {
    let (effort, mut rolls) = (search.effort, search.brief.sampling_rolls());
    for _ in 0..ROUNDS {
        let batches = effort.depth(share / ROUNDS as f64, BATCH);
        // A single batch tells too little to go by.
        if build.len() < 2 || batches < 2 {
            break;
        }
        let chance = (LEFT_OUT / build.len() as f64).min(0.5);
        let mut trials = Vec::new();
        for _ in effort.waves(BATCH, batches).flatten() {
            let part = |_| build.iter().copied().filter(|_| !rolls.chance(chance)).collect_vec();
            let parts = (0..BATCH).map(part).collect_vec();
            let (leads, _) = search.try_out(&parts)?;
            trials.extend(parts.into_iter().zip(leads));
        }
        let worth = |single: usize| {
            let [with, without] = [true, false].map(|has| {
                trials.iter().filter(|(part, _)| part.contains(&single) == has).map(|&(_, lead)| lead).collect_vec()
            });
            let worth = mean(&with) - mean(&without);
            (worth > (variance_of_mean(&with) + variance_of_mean(&without)).sqrt()).then_some((single, worth))
        };
        let kept = build.into_iter().filter_map(worth).sorted_by(|a, b| b.1.total_cmp(&a.1));
        build = kept.map(|(single, _)| single).collect();
    }
    Ok(build)
}
