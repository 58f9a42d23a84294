//! Plays real matches again under today's rules, and finds the classes and skills that go with the misses.

use std::collections::BTreeMap;

use itertools::Itertools;
use ringside_arena::content::Content;
use ringside_arena::estimate::Estimator;
use ringside_arena::fighter::Fighter;
use ringside_arena::worlds::Worlds;
use ringside_engine::odds::Effort;
use ringside_engine::{Seed, Side};
use serde::Serialize;

use super::RealMatch;
use super::battle_report::{Placing, Subject};
use super::export::ExportedResult;
use crate::forecast::FightError;

/// This many classes, and as many skills, are listed for each kind of miss.
const MAX_MISSES: usize = 5;
/// No chance is taken to be nearer to certainty than this, or one upset would outweigh all else.
const LEAST_CHANCE: f64 = 0.02;
/// Wins that are nearer than this to those expected, in standard errors, are no miss.
const LEAST_Z: f64 = 1.0;

/// How today's rules fare on some real matches.
pub struct Check {
    /// The matches with the chances that were given then, and with today's.
    pub then: Vec<RealMatch>,
    pub today: Vec<RealMatch>,
    /// Every figure of the battle reports, among today's fights.
    pub placings: Vec<Placing>,
    /// The results that today's rules cannot play, counted from 1, with the reasons.
    pub skipped: Vec<(usize, FightError)>,
    pub classes: Misses,
    /// Fantomons count as skills. Guesses do not count.
    pub skills: Misses,
}

/// The largest misses among classes or among skills, the largest first.
#[derive(Debug, Default, Serialize)]
pub struct Misses {
    pub wins: Vec<WinMiss>,
    pub damage: Vec<DamageMiss>,
}

/// How the side with more of something fared, in the matches where one side had more.
#[derive(Debug, Default, PartialEq, Serialize)]
pub struct WinMiss {
    pub name: String,
    pub matches: u32,
    pub won: u32,
    pub expected: f64,
    /// How many standard errors the wins are from those expected.
    pub z: f64,
}

/// The real damage of the fighters that have something, over their simulated median, as a geometric mean.
#[derive(Debug, PartialEq, Serialize)]
pub struct DamageMiss {
    pub name: String,
    pub fighters: usize,
    pub ratio: f64,
}

/// What has been seen of each class, or of each skill.
#[derive(Default)]
struct Evidence {
    /// Each match from the side of the team that had more of it.
    matches: BTreeMap<String, Vec<(f64, bool)>>,
    log_ratios: BTreeMap<String, Vec<f64>>,
}

impl Evidence {
    fn add(
        &mut self,
        result: &ExportedResult,
        chance: f64,
        placings: &[Placing],
        names: impl Fn(&Fighter) -> Vec<String>,
    ) {
        let mut leads = BTreeMap::<String, i32>::new();
        for (member, (side, fighter)) in result.setup.fighters().enumerate() {
            let damage = placings.iter().find(|placing| placing.subject == Subject::Damage(member));
            let ratio = damage
                .filter(|damage| damage.real > 0.0 && damage.median > 0.0)
                .map(|damage| damage.real / damage.median);
            for name in names(fighter) {
                self.log_ratios.entry(name.clone()).or_default().extend(ratio.map(f64::ln));
                *leads.entry(name).or_default() += if side == Side(0) { 1 } else { -1 };
            }
        }
        for (name, lead) in leads.into_iter().filter(|&(_, lead)| lead != 0) {
            let (side, chance) = if lead > 0 { (Side(0), chance) } else { (Side(1), 1.0 - chance) };
            self.matches.entry(name).or_default().push((chance, result.winner == side));
        }
    }

    fn misses(self) -> Misses {
        let wins = self.matches.into_iter().map(|(name, matches)| {
            let won = matches.iter().filter(|(_, won)| *won).count() as u32;
            let expected: f64 = matches.iter().map(|(chance, _)| chance).sum();
            let bounded = matches.iter().map(|(chance, _)| chance.clamp(LEAST_CHANCE, 1.0 - LEAST_CHANCE));
            let z = (f64::from(won) - expected) / bounded.map(|chance| chance * (1.0 - chance)).sum::<f64>().sqrt();
            WinMiss { name, matches: matches.len() as u32, won, expected, z }
        });
        let damage = self.log_ratios.into_iter().filter(|(_, ratios)| !ratios.is_empty()).map(|(name, ratios)| {
            DamageMiss { name, fighters: ratios.len(), ratio: (ratios.iter().sum::<f64>() / ratios.len() as f64).exp() }
        });
        let weight = |miss: &DamageMiss| miss.ratio.ln().abs() * (miss.fighters as f64).sqrt();
        Misses {
            wins: wins
                .filter(|miss| miss.z.abs() >= LEAST_Z)
                .sorted_by(|a, b| b.z.abs().total_cmp(&a.z.abs()))
                .take(MAX_MISSES)
                .collect(),
            damage: damage.sorted_by(|a, b| weight(b).total_cmp(&weight(a))).take(MAX_MISSES).collect(),
        }
    }
}

fn seen_skills(content: &Content, fighter: &Fighter) -> Vec<String> {
    let skills = fighter.seen_skills().filter_map(|skill| Some(content.skills.get(&skill.id)?.name().to_owned()));
    let pet =
        fighter.pet.filter(|_| !fighter.unseen.pet).and_then(|pet| Some(content.fantomons.get(&pet.id)?.name.clone()));
    skills.chain(pet).collect()
}

impl Check {
    /// Plays each match `fights` times, on the present rayon pool. The file's own whole sheets inform its estimates.
    pub fn play(
        content: &'static Content,
        results: &[ExportedResult],
        (seed, fights): (Seed, u32),
        effort: &Effort,
    ) -> Result<Self, FightError> {
        let sheets = results.iter().flat_map(|result| result.setup.members()).map(|(_, member)| member.pasted());
        let estimator = Estimator::new(content, sheets.unique_by(|sheet| &sheet.name));
        let (mut then, mut today, mut placings, mut skipped) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
        let (mut classes, mut skills) = (Evidence::default(), Evidence::default());
        for (number, result) in (1..).zip(results) {
            let worlds = match Worlds::new(&estimator, result.setup.clone()) {
                Ok(worlds) => worlds,
                Err(why) => {
                    skipped.push((number, why.into()));
                    continue;
                }
            };
            let odds = worlds.scores(seed, fights, effort)?;
            let chance = odds.share(Side(0));
            let own = result
                .report
                .as_ref()
                .map(|report| report.among(&result.setup, &worlds, &odds.collected))
                .unwrap_or_default();
            classes.add(result, chance, &own, |fighter| vec![fighter.class.clone()]);
            skills.add(result, chance, &own, |fighter| seen_skills(content, fighter));
            then.push(RealMatch { chance: result.chance, winner: result.winner });
            today.push(RealMatch { chance, winner: result.winner });
            placings.extend(own);
        }
        Ok(Self { then, today, placings, skipped, classes: classes.misses(), skills: skills.misses() })
    }
}

#[cfg(test)]
mod tests {
    use ringside_arena::scenario::{content_with_props, fight, fighter};
    use ringside_arena::setup::{Setup, Team};

    use super::*;
    use crate::calibration::battle_report::{BattleReport, Figures};

    #[test]
    fn a_skill_that_loses_in_the_game_what_it_wins_here_is_the_largest_miss() {
        let team = |name, skills| Team { name: None, members: vec![fighter(name, skills).fighter.into()] };
        let setup =
            Setup { teams: [team("A", &["Poke"]), team("B", &[])], switches: fight([], []).rounds(100).switches };
        let check = |damage| {
            let report = BattleReport { rounds: None, fighters: vec![Figures { damage: Some(damage), healing: None }] };
            let result = || ExportedResult {
                winner: Side(1),
                chance: 0.5,
                edition: String::new(),
                report: Some(report.clone()),
                setup: setup.clone(),
            };
            Check::play(content_with_props(), &[result(), result()], (Seed(1), 4), &Effort::new(8, None)).unwrap()
        };
        let [single, double] = [1e3, 2e3].map(check);
        let miss = &single.skills.wins[0];
        assert_eq!((&*miss.name, miss.matches, miss.won, miss.expected), ("Poke", 2, 0, 2.0));
        assert!(miss.z < -3.0 && single.classes.wins.is_empty());
        assert!((double.skills.damage[0].ratio / single.skills.damage[0].ratio - 2.0).abs() < 1e-9);
    }
}
