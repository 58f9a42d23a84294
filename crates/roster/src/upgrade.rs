//! The conversion of stored sheets to schema version 3. Up to version 2, a sheet had a default in place of each figure that
//! its paste left out, and nothing said which those were. This marks as unseen the ones that can only have been defaults.

use std::sync::LazyLock;

use itertools::Itertools;
use ringside_arena::content::{Content, SkillKind};
use ringside_arena::estimate::Estimator;
use ringside_arena::fighter::{Equipped, Fighter, GameId, SLOTS};
use ringside_arena::stat::Stat;
use ringside_arena::unseen::{Detail, Unseen};
use ringside_engine::names::identity;

/// Real sheets often have these stats at their lowest value, so a default in one of them proves nothing by itself.
const OFTEN_BLANK: [Stat; 6] =
    [Stat::CritDmg, Stat::BlockRate, Stat::BlockEfficiency, Stat::HealingBoost, Stat::PvpBonus, Stat::PvpRes];
/// One or two zeros among the other stats may have been typed. This many or more are taken to have been left out.
const FEWEST_LEFT_OUT: usize = 3;
/// Every skill got this rank, Divine +1, on a sheet that gave none.
const DEFAULT_SKILL_RANK: u16 = 17;

/// Rewrites the JSON of all of a guild's sheets. A damaged one stays as it is, and does not keep the rest from opening.
pub fn mark_unseen(content: &'static Content, sheets: &mut [String]) {
    let readable = sheets.iter_mut().filter_map(|json| Some((serde_json::from_str::<Fighter>(json).ok()?, json)));
    let (mut fighters, mut sheets): (Vec<_>, Vec<_>) = readable.unzip();
    for fighter in &mut fighters {
        mark(content, fighter);
    }
    // It is not known here who may read which sheet, so none lends to another but by `Like:`.
    let estimator = LazyLock::new(|| Estimator::new(content, []));
    let unmodelled_first = (0..fighters.len()).sorted_by_key(|&place| fighters[place].unseen.like.is_some());
    for place in unmodelled_first {
        let model = fighters[place].unseen.like.as_ref().map(|like| {
            fighters.iter().find(|model| identity(&model.name) == identity(like)).unwrap_or(&fighters[place]).clone()
        });
        estimator.fill_in(&mut fighters[place], model.as_ref());
        *sheets[place] = serde_json::to_string(&fighters[place]).expect("a sheet is plain data");
    }
}

fn mark(content: &Content, fighter: &mut Fighter) {
    let tables = &content.tables;
    let usual_rank = tables.usual_rank(fighter.level);
    let from_tables = [fighter.rank, usual_rank].map(|rank| tables.bases(rank, fighter.level).divisors());
    let has_table_bases = from_tables.contains(&fighter.bases.divisors());
    // Only a roster JSON gives a player's id, and its zeros are meant.
    if fighter.listing.player_id.is_none() {
        let found = left_out(fighter);
        let is_partial = fighter.is_estimated() || !found.stats.is_empty();
        fighter.unseen = std::mem::take(&mut fighter.unseen).with(found).of(fighter);
        if is_partial && has_table_bases && fighter.rank == usual_rank {
            fighter.rank = content.likely_rank(&fighter.class, fighter.level);
            if fighter.rank != usual_rank {
                fighter.unseen.details.push(Detail::Rank);
            }
        }
    }
    let is_by_level = content.are_of_a_later_band(&fighter.bases, fighter.rank, fighter.level);
    if is_by_level || (has_table_bases && fighter.listing.player_id.is_none()) {
        fighter.bases = tables.bases(fighter.rank, fighter.level);
    }
}

/// Finds the figures that a sheet's paste must have left out. The empty slots of a short sheet get placeholders.
fn left_out(fighter: &mut Fighter) -> Unseen {
    let blank = Fighter::blank_sheet();
    let secondary = || Stat::on_screen().filter(|stat| !Stat::CORE.contains(stat));
    let (often, never): (Vec<_>, Vec<_>) =
        secondary().filter(|&stat| fighter.sheet[stat] == blank[stat]).partition(|stat| OFTEN_BLANK.contains(stat));
    let is_short = 2 * never.len() >= secondary().count() - OFTEN_BLANK.len();
    let mut unseen = Unseen::default();
    let seen = fighter.seen_skills().collect_vec();
    if (is_short || seen.len() > 2) && seen.iter().all(|skill| skill.rank.get() == DEFAULT_SKILL_RANK) {
        unseen.ranks = seen.iter().map(|skill| skill.id).collect();
    }
    if never.len() >= FEWEST_LEFT_OUT {
        unseen.stats = never;
    }
    if is_short {
        unseen.stats.extend(often);
        unseen.pet = fighter.pet.is_none();
        let unknown = Equipped { id: GameId::UNKNOWN, rank: fighter.mean_rank(), level: fighter.level };
        for kind in SkillKind::BOTH {
            let loadout = fighter.loadout_mut(kind);
            loadout.extend(std::iter::repeat_n(unknown, SLOTS - loadout.len()));
        }
        unseen.skills.push(GameId::UNKNOWN);
    }
    unseen
}
