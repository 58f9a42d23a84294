//! Whether a figure fits the others that were read with it. A lost point makes one ten or a hundred times too large.
//!
//! The bounds are tighter than those for a typed sheet, and still well outside what any known sheet has.

use itertools::Itertools;
use ringside_arena::stat::{Element, Notation, Pair, Stat};

/// The usual size of each core stat, as a multiple of ATK. On real sheets each is within a factor of 1.7 of that.
const CORE: [(Stat, f64); 4] = [(Stat::Atk, 1.0), (Stat::Def, 0.9), (Stat::Hp, 4.7), (Stat::Spd, 0.8)];
const FROM_CORE: f64 = 4.0;
/// On real sheets no other plain number is above 0.44 of ATK, or above 30 times the middle one of them.
const MAX_SHARE_OF_ATK: f64 = 0.55;
const FROM_SECONDARY: f64 = 40.0;
/// On real sheets an Affinity or an Aegis is within a factor of 2 of the middle one of the ten.
const FROM_ELEMENTS: f64 = 5.0;

/// The middle one, of at least three.
fn median(values: impl Iterator<Item = f64>) -> Option<f64> {
    let values = values.filter(|&value| value > 0.0).sorted_by(f64::total_cmp).collect_vec();
    values.get(values.len() / 2).copied().filter(|_| values.len() >= 3)
}

fn is_elemental(stat: Stat) -> bool {
    Element::MAGICAL
        .iter()
        .filter_map(|element| element.stats())
        .any(|(affinity, aegis)| stat == affinity || stat == aegis)
}

fn max_share(stat: Stat) -> f64 {
    match stat {
        Stat::CritDmg | Stat::BlockEfficiency => 3.0,
        Stat::PvpBonus | Stat::PvpRes => 0.45,
        _ => 1.25,
    }
}

/// `sheet` has all that was read, with the figure itself.
pub fn is_plausible(stat: Stat, Pair { share, flat }: Pair, sheet: &[(Stat, Pair)]) -> bool {
    let size = |stat: Stat| CORE.iter().find(|(core, _)| *core == stat).map(|&(_, size)| size);
    let middle_of =
        |is_meant: &dyn Fn(Stat) -> bool| median(sheet.iter().filter(|row| is_meant(row.0)).map(|row| row.1.flat));
    let is_within = |factor: f64, usual: f64| (usual / factor..=usual * factor).contains(&flat);
    let atk = median(sheet.iter().filter_map(|&(stat, pair)| Some(pair.flat / size(stat)?)));
    if let Some(size) = size(stat) {
        return flat > 0.0 && atk.is_none_or(|atk| is_within(FROM_CORE, atk * size));
    }
    let usual = middle_of(&|other| other.unit() == Notation::Points && size(other).is_none());
    let most = atk.map(|atk| atk * MAX_SHARE_OF_ATK).or(usual.map(|usual| usual * FROM_SECONDARY));
    let peers = middle_of(&is_elemental).filter(|_| is_elemental(stat) && flat > 0.0);
    share <= max_share(stat)
        && most.is_none_or(|most| flat <= most)
        && peers.is_none_or(|usual| is_within(FROM_ELEMENTS, usual))
}
