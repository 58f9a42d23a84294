//! Why a change works: what differs most between the same fights with it and without.

use std::collections::BTreeMap;

use itertools::Itertools;
use ringside_arena::content::Rule;
use ringside_arena::event::{Event, Role, UnitId};
use ringside_arena::setup::Team;
use ringside_engine::Side;
use ringside_engine::odds::Effort;

use super::AdviceSetup;
use super::trial::fresh;
use crate::forecast::FightError;

/// More fights than this tell nothing more of differences that are large enough to mention.
const MAX_FIGHTS: u32 = 400;
/// Falls are looked at up to the end of this round.
const LAST_EARLY_ROUND: u16 = 4;
/// A difference that weighs less than this is mentioned only if there is no other.
const NOTABLE: f64 = 0.1;

/// Something that can be told of one fight: 1 or 0 for whether it is so, or else an amount. Fighters go by name.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fact {
    /// The fighter's first turn comes before that of any of the opponents' fighters.
    ActsFirst(String),
    /// The fighter's first turn begins before it has been taunted.
    ActsBeforeTaunt(String),
    /// The turns that the team's fighters lose, and that the opponents' do.
    OwnTurnsLost,
    EnemyTurnsLost,
    /// These three are for each round, and count what a fighter's creatures do as its own.
    Deals(String),
    HealsAndShields(String),
    DamageTaken,
    /// The fighter is standing when this round ends, or when the fight does.
    Survives(String, u16),
    EnemyFalls(String, u16),
}

/// A fact's mean without a change, and with it.
#[derive(Debug, Clone, PartialEq)]
pub struct Reason {
    pub fact: Fact,
    pub before: f64,
    pub after: f64,
}

impl Fact {
    /// Falls are what the other facts lead to.
    fn is_outcome(&self) -> bool {
        matches!(self, Self::Survives(..) | Self::EnemyFalls(..))
    }
}

impl Reason {
    /// How much it speaks for the change, on a scale on which 1 is all the difference. `damage` is what the two sides
    /// deal in a round.
    fn weight(&self, damage: f64) -> f64 {
        let rise = self.after - self.before;
        match self.fact {
            Fact::ActsFirst(_) | Fact::ActsBeforeTaunt(_) => rise,
            // Of two falls that tell as much, the earlier says more.
            Fact::Survives(_, round) | Fact::EnemyFalls(_, round) => rise * (1.0 - 0.05 * f64::from(round)),
            Fact::EnemyTurnsLost => rise / 4.0,
            Fact::OwnTurnsLost => -rise / 4.0,
            Fact::Deals(_) | Fact::HealsAndShields(_) => 2.0 * rise / damage,
            Fact::DamageTaken => -rise / damage,
        }
    }
}

/// Returns the reasons for each team: at most one cause, and one fall that it prevents or brings about.
pub fn find(brief: &AdviceSetup, effort: &Effort, share: f64, teams: &[&Team]) -> Result<Vec<Vec<Reason>>, FightError> {
    let teams = [&[&brief.team], teams].concat();
    let taunts = brief.content.statuses.iter().filter(|status| status.rules.contains(&Rule::Taunt));
    let taunts = taunts.map(|status| status.label()).collect_vec();
    let mut sums = vec![BTreeMap::<Fact, (f64, f64)>::new(); teams.len()];
    for wave in effort.waves(teams.len(), effort.depth(share, teams.len()).min(MAX_FIGHTS)) {
        for (team, sums) in teams.iter().zip(&mut sums) {
            let fights = brief.each_fight(effort, (team, &brief.opponents), fresh(wave.clone()), |worlds, fight| {
                facts(&worlds.events(brief.seed, fight), &taunts)
            })?;
            for (fact, value) in fights.into_iter().flatten() {
                let (sum, count) = sums.entry(fact).or_default();
                (*sum, *count) = (*sum + value, *count + 1.0);
            }
        }
    }
    let mean = |&(sum, count): &(f64, f64)| sum / count;
    let is_damage = |fact: &Fact| matches!(fact, Fact::Deals(_) | Fact::DamageTaken);
    let damage = sums[0].iter().filter(|(fact, _)| is_damage(fact)).map(|(_, sum)| mean(sum)).sum::<f64>().max(1.0);
    let explain = |own: &BTreeMap<Fact, (f64, f64)>| {
        let reason = |(fact, sum): (&Fact, _)| {
            Some(Reason { fact: fact.clone(), before: mean(sums[0].get(fact)?), after: mean(sum) })
        };
        let ranked = own.iter().filter_map(reason).sorted_by(|a, b| b.weight(damage).total_cmp(&a.weight(damage)));
        let telling = ranked
            .enumerate()
            .filter(|(place, reason)| reason.weight(damage) > if *place == 0 { 0.0 } else { NOTABLE });
        let telling = telling.map(|(_, reason)| reason).unique_by(|reason| reason.fact.is_outcome());
        telling.sorted_by_key(|reason| reason.fact.is_outcome()).collect()
    };
    Ok(sums[1..].iter().map(explain).collect())
}

/// What one fighter has done and been through.
#[derive(Default)]
struct Record {
    name: String,
    is_own: bool,
    first_turn: Option<usize>,
    first_taunt: Option<usize>,
    turns_lost: f64,
    dealt: f64,
    supplied: f64,
    fell_in: Option<u16>,
}

/// `taunts` are the labels of the statuses that taunt.
fn facts(events: &[Event], taunts: &[&str]) -> Vec<(Fact, f64)> {
    let (mut fighters, mut owners) = (Vec::<Record>::new(), BTreeMap::<UnitId, (UnitId, Role)>::new());
    let mut round = 0;
    for (moment, event) in events.iter().enumerate() {
        let owner = |unit| owners.get(unit).map_or(usize::MAX, |(owner, _)| owner.index());
        let is_clone = |unit| owners.get(unit).is_some_and(|&(_, role)| role == Role::Clone);
        let mut note = |place: usize, change: &dyn Fn(&mut Record)| fighters.get_mut(place).map(change);
        match event {
            Event::Appear { unit, name, side, role, owner, .. } => {
                owners.insert(*unit, (*owner, *role));
                if *role == Role::Fighter {
                    fighters.push(Record { name: name.to_string(), is_own: *side == Side(0), ..Record::default() });
                }
            }
            Event::Round { round: number, .. } => round = *number,
            Event::Turn { unit, .. } => _ = note(unit.index(), &|own| _ = own.first_turn.get_or_insert(moment)),
            Event::Skip { unit, .. } => _ = note(unit.index(), &|own| own.turns_lost += 1.0),
            Event::Status { to, status, .. } if taunts.contains(&&**status) => {
                note(to.index(), &|own| _ = own.first_taunt.get_or_insert(moment));
            }
            Event::Damage { by, to, absorbed, lost, .. } if !is_clone(to) => {
                note(owner(by), &|own| own.dealt += *absorbed as f64 + *lost as f64);
            }
            Event::Heal { by, amount, .. } | Event::Shield { by, amount, .. } => {
                note(owner(by), &|own| own.supplied += *amount as f64);
            }
            Event::Fall { unit } => _ = note(unit.index(), &|own| own.fell_in = Some(round)),
            Event::Revive { unit, .. } => _ = note(unit.index(), &|own| own.fell_in = None),
            _ => {}
        }
    }
    let rounds = f64::from(round.max(1));
    let (own, enemies): (Vec<_>, Vec<_>) = fighters.into_iter().partition(|fighter| fighter.is_own);
    let sum = |side: &[Record], part: fn(&Record) -> f64| side.iter().map(part).sum::<f64>();
    let mut facts = vec![
        (Fact::OwnTurnsLost, sum(&own, |fighter| fighter.turns_lost)),
        (Fact::EnemyTurnsLost, sum(&enemies, |fighter| fighter.turns_lost)),
        (Fact::DamageTaken, sum(&enemies, |fighter| fighter.dealt) / rounds),
    ];
    let first_enemy_turn = enemies.iter().filter_map(|enemy| enemy.first_turn).min();
    for Record { name, first_turn, first_taunt, dealt, supplied, .. } in &own {
        let acts_before =
            |other: Option<usize>| f64::from(first_turn.is_some_and(|turn| other.is_none_or(|other| turn < other)));
        facts.extend([
            (Fact::ActsFirst(name.clone()), acts_before(first_enemy_turn)),
            (Fact::Deals(name.clone()), dealt / rounds),
            (Fact::HealsAndShields(name.clone()), supplied / rounds),
        ]);
        // One that never acts says nothing of taunts.
        facts.extend(first_turn.map(|_| (Fact::ActsBeforeTaunt(name.clone()), acts_before(*first_taunt))));
    }
    for (Record { name, is_own, fell_in, .. }, round) in
        own.iter().chain(&enemies).cartesian_product(1..=LAST_EARLY_ROUND)
    {
        let has_fallen = fell_in.is_some_and(|fell_in| fell_in <= round);
        facts.push(if *is_own {
            (Fact::Survives(name.clone(), round), f64::from(!has_fallen))
        } else {
            (Fact::EnemyFalls(name.clone(), round), f64::from(has_fallen))
        });
    }
    facts
}
