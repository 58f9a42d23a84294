//! The roster as a leaderboard.

use itertools::Itertools;
use ringside_arena::content::Content;
use ringside_arena::fighter::Fighter;
use ringside_engine::names::identity;
use serde::{Deserialize, Serialize};

use super::Roster;

/// How the roster is filtered and sorted when it is listed as a leaderboard.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Ranking {
    /// Only this class is listed, with the classes that it is promoted to.
    pub class: Option<String>,
    /// `Some(true)` lists only rivals, and `Some(false)` only the guild's own fighters.
    pub rivals: Option<bool>,
    pub by: SortKey,
}

/// What the roster's leaderboard is ordered by.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize, strum::IntoStaticStr, strum::VariantArray)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "lowercase")]
pub enum SortKey {
    #[default]
    Rating,
    Level,
    Name,
    /// The oldest sheet comes first.
    #[strum(serialize = "oldest")]
    Age,
}

impl Roster {
    pub fn ranked(&self, content: &Content, ranking: &Ranking) -> Vec<&Fighter> {
        let fighters = self.fighters.iter().filter(|fighter| {
            ranking.class.as_ref().is_none_or(|class| content.is_in_line(&fighter.class, class))
                && ranking.rivals.is_none_or(|rivals| rivals == fighter.listing.is_rival)
        });
        let measure = |fighter: &Fighter| match ranking.by {
            SortKey::Rating => content.rating(fighter) as u64,
            SortKey::Level => fighter.level.get().into(),
            SortKey::Name => 0,
            SortKey::Age => self.age(&fighter.name).as_secs(),
        };
        fighters
            .sorted_by_cached_key(|fighter| (std::cmp::Reverse(measure(fighter)), identity(&fighter.name)))
            .collect()
    }
}
