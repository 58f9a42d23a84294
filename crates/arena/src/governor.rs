//! The PvP governor: one factor, fixed before the fight, on the skills that grow with rank.

use super::content::Tables;
use super::fight::Sheet;
use super::fighter::Fighter;

use super::rank::SkillRank;
use super::setup::Setup;
use super::stat::Stat;

/// The least bursty fighter's full hit may be worth at most this share of a health bar.
const SURVIVAL_RATIO: f64 = 0.1;

/// `sheets` are the fighters' sheets with their passive stats and without statuses.
pub fn governor(tables: &Tables, setup: &Setup, sheets: &[&Sheet]) -> f64 {
    let fighters = || setup.fighters().map(|(_, fighter)| fighter);
    let balance: f64 = fighters().map(|fighter| tables.balance(fighter.rank, fighter.level)).sum();
    survival(sheets) * rank_factor(tables, setup) * balance / fighters().count() as f64
}

fn survival(sheets: &[&Sheet]) -> f64 {
    let lowest = |of: &dyn Fn(&Sheet) -> f64| sheets.iter().map(|sheet| of(sheet)).fold(f64::INFINITY, f64::min);
    let crit_res = lowest(&|sheet| sheet.factors.share(Stat::CritRes));
    let accuracy = lowest(&|sheet| sheet.factors.share(Stat::Accuracy));
    (SURVIVAL_RATIO / lowest(&|sheet| burst(sheet, crit_res, accuracy))).min(1.0)
}

/// The share of its own health bar that a fighter's full hit would take.
fn burst(Sheet { factors: own, bases, .. }: &Sheet, crit_res: f64, accuracy: f64) -> f64 {
    let atk = own.core(Stat::Atk);
    let def = own.core(Stat::Def);
    let hp = own.core(Stat::Hp);
    let crit = (0.05 + own.share(Stat::CritRate) - crit_res).clamp(0.0, 1.0);
    let block = (own.share(Stat::BlockRate) - accuracy).clamp(0.0, 1.0);
    // Unlike a real hit, the game adds no 1 to these two multipliers.
    let crit = 1.0 + crit * ((own.share(Stat::CritDmg) - crit_res).max(1.3) - 1.0);
    let block = 1.0 + block * ((own.share(Stat::BlockEfficiency) - accuracy).max(1.5) - 1.0);
    let (affinity, aegis) = (own.mean_affinity(), own.mean_aegis());
    let elemental = |element: f64, magical, physical| {
        1.0 + element / bases.affinity + (own.get(magical).flat + own.get(physical).flat) / 2.0 / bases.mastery
    };
    let elements = elemental(affinity, Stat::ElementalMastery, Stat::PhysicalMastery)
        / elemental(aegis, Stat::ElementalRes, Stat::PhysicalRes);
    let boost = (1.0 + own.share(Stat::DmgBoost) + own.share(Stat::PvpBonus))
        / (1.0 + own.share(Stat::DmgRes) + own.share(Stat::PvpRes));
    atk * atk / ((atk + def) * hp) * crit / block * elements * boost
}

/// Cuts skills whose ranks are ahead of what a server of this age is expected to have.
fn rank_factor(tables: &Tables, setup: &Setup) -> f64 {
    let mean = |fighter: &Fighter| SkillRank::mean(fighter.skills().map(|skill| skill.rank));
    let best = setup.teams.iter().map(|team| team.members.iter().filter_map(|member| mean(&member.fighter)).max());
    let fight_rank = best.map(|rank| rank.map_or(0, |rank| u64::from(rank.get()))).sum::<u64>() / 2;
    match (tables.stage.expected_rank(setup.switches.server_days), SkillRank::try_from(fight_rank)) {
        (Some(expected), Ok(actual)) => {
            (tables.skill_rank(expected).weight / tables.skill_rank(actual).weight).min(1.0)
        }
        _ => 1.0,
    }
}
