//! Why a side wins or loses, found by comparing its wins with its losses.

use std::collections::BTreeMap;

use itertools::Itertools;
use ringside_arena::details::{Details, Measure, TurnKind};
use ringside_arena::event::UnitId;
use ringside_arena::setup::Setup;
use ringside_engine::Side;
use ringside_engine::odds::Odds;

const MAX_CONCLUSIONS: usize = 4;
/// Two groups of fights are compared only if each has this many, and this share of all.
const MIN_FIGHTS: u32 = 10;
const MIN_SHARE: f64 = 0.03;
/// Their shares of wins have to differ by this many standard errors, since some thirty splits are tried.
const CLEAR_SPLIT: f64 = 3.0;
/// Control that costs a side less of its turns than this is not worth a line.
const MIN_CONTROL: f64 = 0.03;

/// One finding about a match. Wins and losses are those of the side that asks, and a draw counts as a loss.
#[derive(Debug, Clone, PartialEq)]
pub enum Conclusion {
    /// The early fall that tells wins from losses best, with the share of wins without it and with it.
    Decider { unit: UnitId, round: u16, wins: [f64; 2] },
    /// Who is most often the first to fall in the wins or in the losses, in what share of them, and mostly to whom.
    FirstFall { in_wins: bool, unit: UnitId, share: f64, round: f64, by: Option<UnitId> },
    /// Who most often has the first turn. Where it matters, the share of wins when the side has it and when not.
    Opener { unit: UnitId, share: f64, wins: Option<[f64; 2]> },
    /// The share of a side's turns that control takes, in the wins and in the losses, and its main cause.
    Control { side: Side, cause: TurnKind, shares: [Option<f64>; 2] },
    /// The share of its side's damage that the hardest hitter deals, and its main skill.
    Damage { unit: UnitId, share: f64, skill: String },
}

/// Some fights, and how many of them were won.
#[derive(Debug, Clone, Copy, Default)]
struct Group {
    fights: u32,
    wins: u32,
}

impl Group {
    fn share(self) -> f64 {
        f64::from(self.wins) / f64::from(self.fights)
    }
}

struct Comparison<'a> {
    details: &'a Details,
    /// Each fighter's side, in the order of the units.
    sides: Vec<Side>,
    side: Side,
    all: Group,
}

/// Returns the conclusions that say most, the weightiest first. `setup` has the fighters in the order of their units.
pub fn conclusions(setup: &Setup, odds: &Odds<Details>, side: Side) -> Vec<Conclusion> {
    let details = &odds.collected;
    let mut comparison =
        Comparison { details, sides: setup.members().map(|(side, _)| side).collect(), side, all: Group::default() };
    comparison.all = comparison.group(details.lengths.iter().map(|(&(_, winner), &fights)| (winner, fights)));
    let other = Side(1 - side.0);
    let found = [
        comparison.decider(odds.mean_rounds()),
        comparison.first_fall(false),
        comparison.opener(),
        comparison.control(),
        comparison.first_fall(true),
        comparison.damage(other),
        comparison.damage(side),
    ];
    found.into_iter().flatten().take(MAX_CONCLUSIONS).collect()
}

/// The key with the largest sum, and that sum.
fn commonest<K: Ord>(counts: impl Iterator<Item = (K, u64)>) -> Option<(K, u64)> {
    let mut sums = BTreeMap::new();
    for (key, count) in counts {
        *sums.entry(key).or_insert(0) += count;
    }
    sums.into_iter().max_by_key(|&(_, sum)| sum)
}

impl Comparison<'_> {
    fn is_win(&self, winner: Option<Side>) -> bool {
        winner == Some(self.side)
    }

    fn units(&self) -> impl Iterator<Item = UnitId> + use<> {
        (0..self.sides.len() as u8).map(UnitId)
    }

    fn group(&self, counts: impl Iterator<Item = (Option<Side>, u32)>) -> Group {
        counts.fold(Group::default(), |group, (winner, fights)| Group {
            fights: group.fights + fights,
            wins: group.wins + if self.is_win(winner) { fights } else { 0 },
        })
    }

    /// How many fights were wins, or were not, if those are enough to speak of.
    fn enough(&self, are_wins: bool) -> Option<u32> {
        let fights = if are_wins { self.all.wins } else { self.all.fights - self.all.wins };
        Some(fights).filter(|&fights| fights >= MIN_FIGHTS.min(self.all.fights))
    }

    /// Compares some fights with the rest. Returns how clearly they differ, and the shares of wins in the rest and in them.
    fn split(&self, some: Group) -> Option<(f64, [f64; 2])> {
        let rest = Group { fights: self.all.fights - some.fights, wins: self.all.wins - some.wins };
        let fewest = some.fights.min(rest.fights);
        let variance =
            self.all.share() * (1.0 - self.all.share()) * (1.0 / f64::from(some.fights) + 1.0 / f64::from(rest.fights));
        let clarity = (some.share() - rest.share()).abs() / variance.sqrt();
        let is_fair = fewest >= MIN_FIGHTS && f64::from(fewest) >= MIN_SHARE * f64::from(self.all.fights);
        (is_fair && clarity >= CLEAR_SPLIT).then_some((clarity, [rest.share(), some.share()]))
    }

    /// Only the first half of a usual fight counts, since the last fall always tells the winner.
    fn decider(&self, mean_rounds: f64) -> Option<Conclusion> {
        let early = 1..=(mean_rounds / 2.0).ceil() as u16;
        let splits = self.units().cartesian_product(early).filter_map(|(unit, round)| {
            let falls = self.details.falls.iter().filter(|((fall, _), _)| fall.unit == unit && fall.round <= round);
            let (clarity, wins) = self.split(self.group(falls.map(|(&(_, winner), &fights)| (winner, fights))))?;
            Some((clarity, Conclusion::Decider { unit, round, wins }))
        });
        // Of two that are as clear, the first is the earlier.
        splits.reduce(|best, next| if next.0 > best.0 { next } else { best }).map(|(_, decider)| decider)
    }

    fn first_fall(&self, in_wins: bool) -> Option<Conclusion> {
        let fights = self.enough(in_wins)?;
        let firsts =
            self.details.falls.iter().filter(|&(&(fall, winner), _)| fall.is_first && self.is_win(winner) == in_wins);
        let firsts = firsts.map(|(&(fall, _), &count)| (fall, u64::from(count)));
        let (unit, count) = commonest(firsts.clone().map(|(fall, count)| (fall.unit, count)))?;
        let own = firsts.filter(|(fall, _)| fall.unit == unit);
        let rounds: u64 = own.clone().map(|(fall, count)| u64::from(fall.round) * count).sum();
        let by = commonest(own.map(|(fall, count)| (fall.by, count)))
            .filter(|&(_, most)| 2 * most >= count)
            .and_then(|(by, _)| by);
        Some(Conclusion::FirstFall {
            in_wins,
            unit,
            share: count as f64 / f64::from(fights),
            round: rounds as f64 / count as f64,
            by,
        })
    }

    fn opener(&self) -> Option<Conclusion> {
        let openers = self.details.openers.iter();
        let (unit, count) = commonest(openers.clone().map(|(&(unit, _), &count)| (unit, count.into())))?;
        let others = openers.filter(|((unit, _), _)| self.sides[unit.index()] != self.side);
        let split = self.split(self.group(others.map(|(&(_, winner), &fights)| (winner, fights))));
        Some(Conclusion::Opener {
            unit,
            share: count as f64 / f64::from(self.all.fights),
            wins: split.map(|(_, wins)| wins),
        })
    }

    /// It is of the side that loses more of its turns.
    fn control(&self) -> Option<Conclusion> {
        let of_side = |side: Side| {
            let turns = self.details.turns.iter().filter(move |((unit, ..), _)| self.sides[unit.index()] == side);
            let held = turns.clone().filter(|((_, kind, _), _)| *kind != TurnKind::Free);
            let share = |in_wins: bool| {
                let count = |((.., winner), &count): (&(UnitId, TurnKind, Option<Side>), &u64)| {
                    if self.is_win(*winner) == in_wins { count as f64 } else { 0.0 }
                };
                self.enough(in_wins)
                    .map(|_| held.clone().map(count).sum::<f64>() / turns.clone().map(count).sum::<f64>().max(1.0))
            };
            let shares = [share(true), share(false)];
            let (cause, _) = commonest(held.clone().map(|((_, kind, _), &count)| (kind.clone(), count)))?;
            Some((shares.into_iter().flatten().fold(0.0, f64::max), Conclusion::Control { side, cause, shares }))
        };
        let found = Side::BOTH.into_iter().filter_map(of_side).filter(|&(share, _)| share >= MIN_CONTROL);
        found.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, control)| control)
    }

    fn damage(&self, side: Side) -> Option<Conclusion> {
        let dealt = |unit| self.details.skills(unit, Measure::Dealt).map(|(_, amount)| amount).sum::<u128>();
        let own = || self.units().filter(|unit| self.sides[unit.index()] == side);
        let unit = own().max_by_key(|&unit| dealt(unit))?;
        let (skill, _) = self.details.skills(unit, Measure::Dealt).next()?;
        Some(Conclusion::Damage {
            unit,
            share: dealt(unit) as f64 / own().map(dealt).sum::<u128>() as f64,
            skill: skill.to_owned(),
        })
    }
}

#[cfg(test)]
mod tests {
    use ringside_arena::details::Fall;

    use super::*;

    const WON: Option<Side> = Some(Side(0));
    const LOST: Option<Side> = Some(Side(1));

    /// Of 200 fights of two against two, the first side wins 100.
    fn comparison(details: &Details) -> Comparison<'_> {
        Comparison {
            details,
            sides: [0, 0, 1, 1].map(Side).into(),
            side: Side(0),
            all: Group { fights: 200, wins: 100 },
        }
    }

    #[test]
    fn the_deciding_fall_is_the_early_one_that_parts_wins_from_losses() {
        let fall = |unit, round| Fall { unit: UnitId(unit), round, by: Some(UnitId(3)), is_first: true };
        let mut details = Details::default();
        // The second fighter falls in round 2 of 10 wins and 80 losses. The first falls as often in both, and the
        // third falls in every win, but late.
        details.falls.extend([
            ((fall(1, 2), WON), 10),
            ((fall(1, 2), LOST), 80),
            ((fall(0, 1), WON), 20),
            ((fall(0, 1), LOST), 20),
        ]);
        details.falls.insert((Fall { is_first: false, ..fall(2, 6) }, WON), 100);
        let expected = Conclusion::Decider { unit: UnitId(1), round: 2, wins: [90.0 / 110.0, 10.0 / 90.0] };
        assert_eq!(comparison(&details).decider(6.0), Some(expected));
        let expected =
            Conclusion::FirstFall { in_wins: false, unit: UnitId(1), share: 0.8, round: 2.0, by: Some(UnitId(3)) };
        assert_eq!(comparison(&details).first_fall(false), Some(expected));
        details.falls.retain(|(fall, _), _| fall.unit != UnitId(1));
        assert_eq!(comparison(&details).decider(6.0), None);
    }

    #[test]
    fn the_first_turn_and_control_are_compared_between_wins_and_losses() {
        let mut details = Details::default();
        details.openers.extend([
            ((UnitId(0), WON), 90),
            ((UnitId(0), LOST), 30),
            ((UnitId(2), WON), 10),
            ((UnitId(2), LOST), 70),
        ]);
        let expected = Conclusion::Opener { unit: UnitId(0), share: 0.6, wins: Some([0.75, 0.125]) };
        assert_eq!(comparison(&details).opener(), Some(expected));
        let turns = [
            (TurnKind::Free, WON, 900),
            (TurnKind::Taunted, WON, 100),
            (TurnKind::Free, LOST, 300),
            (TurnKind::Taunted, LOST, 100),
        ];
        details.turns.extend(turns.map(|(kind, winner, turns)| ((UnitId(1), kind, winner), turns)));
        let expected = Conclusion::Control { side: Side(0), cause: TurnKind::Taunted, shares: [Some(0.1), Some(0.25)] };
        assert_eq!(comparison(&details).control(), Some(expected));
    }
}
