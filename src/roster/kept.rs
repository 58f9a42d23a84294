//! What a guild keeps for a ruleset of its own, such as its bosses. Only that ruleset looks inside.

use ringside_engine::Rules;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{Roster, UserId};

/// Something that a guild keeps for one ruleset, such as a boss or a character. Only that ruleset reads its body.
#[derive(Debug, Clone, PartialEq)]
pub struct Kept {
    pub rules: Rules,
    pub name: String,
    pub owner: UserId,
    /// JSON.
    pub body: String,
}

impl Kept {
    pub fn new(rules: Rules, name: &str, owner: UserId, body: &impl Serialize) -> Self {
        Self { rules, name: name.to_owned(), owner, body: serde_json::to_string(body).expect("it is plain data") }
    }

    /// How many a guild may have.
    pub fn most(rules: Rules) -> usize {
        if rules == Rules::Boss { 50 } else { super::MAX_FIGHTERS }
    }
}

impl Roster {
    /// Each with its owner.
    pub fn kept<T: DeserializeOwned>(&self, rules: Rules) -> impl Iterator<Item = (T, UserId)> {
        let own = self.kept.iter().filter(move |kept| kept.rules == rules);
        own.filter_map(|kept| Some((serde_json::from_str(&kept.body).ok()?, kept.owner)))
    }
}
