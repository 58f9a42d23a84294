//! The things that a match's worlds differ in, each of which somebody could go and find out.

use itertools::Itertools;
use ringside_engine::Side;
use ringside_engine::odds::influence::Features;

use super::Worlds;
use crate::estimate::is_cut;
use crate::event::UnitId;
use crate::factors::Factors;
use crate::fighter::{Fighter, Form};
use crate::setup::{Rules, Setup};
use crate::stat::{Notation, Stat};
use crate::unseen::Detail;
use crate::{Matchup, battle_sheet};

/// Something about a match that is not known.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Unknown {
    Stats(UnitId, StatGroup),
    /// The screen cut off the last digits of a fighter's stats.
    Digits(UnitId),
    Skills(UnitId),
    /// The skills' ranks and levels.
    Ranks(UnitId),
    /// A fighter's Fantomon is unseen, or else its form, level or quality is.
    Fantomon(UnitId),
    Formation(Side),
    /// Which of two fighters of equal SPD goes first.
    Tie(UnitId, UnitId),
}

/// Stats that players think of together.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum StatGroup {
    Core,
    Crit,
    Block,
    Damage,
    Healing,
    Effect,
    Elemental,
}

impl StatGroup {
    fn of(stat: Stat) -> Self {
        match stat {
            Stat::Atk | Stat::Def | Stat::Hp | Stat::Spd => Self::Core,
            Stat::CritRate | Stat::CritDmg | Stat::CritRes => Self::Crit,
            Stat::BlockRate | Stat::BlockEfficiency | Stat::Accuracy => Self::Block,
            Stat::DmgBoost | Stat::DmgRes | Stat::PvpBonus | Stat::PvpRes => Self::Damage,
            Stat::HealingBoost => Self::Healing,
            Stat::EffectHit | Stat::EffectRes => Self::Effect,
            _ => Self::Elemental,
        }
    }
}

pub fn list(central: &Matchup) -> impl Iterator<Item = Unknown> {
    let setup = central.setup();
    let of_members =
        (0..).map(UnitId).zip(setup.members()).flat_map(|(unit, (_, member))| of_fighter(setup, unit, member.pasted()));
    let is_unplaced = |side: &Side| setup.switches.rules == Rules::Arena && !setup.teams[side.index()].is_placed();
    of_members
        .chain(Side::BOTH.into_iter().filter(is_unplaced).map(Unknown::Formation))
        .chain(std::iter::once(central).flat_map(ties))
}

fn of_fighter(setup: &Setup, unit: UnitId, fighter: &Fighter) -> Vec<Unknown> {
    let unseen = &fighter.unseen;
    let has_pet_details =
        [Detail::PetForm, Detail::PetLevel, Detail::PetQuality].into_iter().any(|detail| unseen.has(detail));
    let groups = unseen.stats.iter().map(|&stat| StatGroup::of(stat)).unique().map(|group| Unknown::Stats(unit, group));
    let others = [
        (Unknown::Digits(unit), Stat::on_screen().any(|stat| is_cut(fighter, stat))),
        (Unknown::Skills(unit), !unseen.skills.is_empty()),
        (
            Unknown::Ranks(unit),
            fighter.skills().any(|skill| unseen.has_rank_of(skill.id) || unseen.has_level_of(skill.id)),
        ),
        (Unknown::Fantomon(unit), has_pet_details && setup.switches.pets),
    ];
    groups.chain(others.into_iter().filter_map(|(unknown, is_so)| is_so.then_some(unknown))).collect()
}

fn ties(central: &Matchup) -> Vec<Unknown> {
    let speeds = central.setup().fighters().map(|(_, fighter)| {
        let sheet = battle_sheet(central.content(), fighter);
        Factors::new(&sheet, &fighter.bases).core(Stat::Spd)
    });
    let pairs = (0..).map(UnitId).zip(speeds).collect_vec().into_iter().array_combinations();
    pairs.filter(|[a, b]| a.1 == b.1).map(|[a, b]| Unknown::Tie(a.0, b.0)).collect()
}

impl Worlds {
    pub fn unknowns(&self) -> Vec<Unknown> {
        list(&self.central).collect()
    }
}

impl Unknown {
    /// Returns the values that this unknown takes in one world.
    pub fn features(self, world: &Setup) -> Features {
        let member = |unit: UnitId| world.members().nth(unit.index()).map(|(_, member)| member);
        let of_fighter = |unit, features: &dyn Fn(&Fighter) -> Features| {
            member(unit).map(|member| features(&member.fighter)).unwrap_or_default()
        };
        match self {
            Self::Stats(unit, group) => of_fighter(unit, &|fighter| {
                stats(fighter, fighter.unseen.stats.iter().copied().filter(|&stat| StatGroup::of(stat) == group))
            }),
            Self::Digits(unit) => of_fighter(unit, &|fighter| {
                stats(fighter, Stat::on_screen().filter(|stat| !fighter.unseen.stats.contains(stat)))
            }),
            Self::Skills(unit) => {
                of_fighter(unit, &|fighter| fighter.skills().map(|skill| (skill.id.0, 1.0)).collect())
            }
            Self::Ranks(unit) => of_fighter(unit, &|fighter| {
                let levels = fighter.skills().map(|skill| f64::from(skill.level.get())).sum();
                (0..)
                    .zip([levels].into_iter().chain(fighter.skills().map(|skill| f64::from(skill.rank.get()))))
                    .collect()
            }),
            Self::Fantomon(unit) => of_fighter(unit, &|fighter| {
                let features = fighter.pet.into_iter().flat_map(|pet| {
                    let grades =
                        [f64::from(pet.form == Form::Adult), pet.level.get().into(), (pet.quality as u8).into()];
                    (0..).zip(grades).chain([(pet.id.0, 1.0)])
                });
                features.collect()
            }),
            Self::Formation(side) => {
                let cells = world.teams[side.index()].members.iter().filter_map(|member| member.cell?.index());
                (0u32..).zip(cells).map(|(member, cell)| (member << 16 | cell as u32, 1.0)).collect()
            }
            Self::Tie(a, b) => vec![(0, f64::from(member(a).map(|a| a.lot) < member(b).map(|b| b.lot)))],
        }
    }
}

fn stats(fighter: &Fighter, stats: impl Iterator<Item = Stat>) -> Features {
    let size =
        |stat: Stat| if stat.unit() == Notation::Points { fighter.sheet[stat].flat } else { fighter.sheet[stat].share };
    stats.map(|stat| (stat as u32, size(stat))).collect()
}
