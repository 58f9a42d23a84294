//! Who may enter together, and who may agree to what.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use crate::character::{Character, Species};
use crate::content::Move;

/// A character, or a fused pair of them, that is entered in a battle.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Entrant {
    pub name: String,
    /// One character, or a Humakin and then the Kulgenki that it is fused with.
    pub parts: Vec<Character>,
    /// The names of the parts that their owner has entered. Only those take anything away from the battle.
    pub at_stake: Vec<String>,
    pub consents_to_death: bool,
    /// Copies of the guild's own moves that its parts know, so that a later change to those does not reach the battle.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub own_moves: Vec<Move>,
}

/// Why some characters cannot enter as they were named.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum EntryRefusal {
    /// A fusion is one Humakin and one Kulgenki.
    Fusion,
    /// Only a Humakin can die, and only its owner can agree to that.
    Consent,
}

impl Entrant {
    /// Each character comes with whether its owner is the one who enters it.
    pub fn new(characters: Vec<(Character, bool)>, consents_to_death: bool) -> Result<Self, EntryRefusal> {
        let at_stake = characters.iter().filter(|(_, is_owned)| *is_owned).map(|(part, _)| part.name.clone()).collect();
        let parts = characters
            .into_iter()
            .map(|(part, _)| part)
            .sorted_by_key(|part| part.kin == Species::Kulgenki)
            .collect_vec();
        if parts.len() != 1 && parts.iter().map(|part| part.kin).ne([Species::Humakin, Species::Kulgenki]) {
            return Err(EntryRefusal::Fusion);
        }
        let entrant = Self {
            name: parts.iter().map(|part| &part.name).join(" + "),
            parts,
            at_stake,
            consents_to_death,
            own_moves: Vec::new(),
        };
        if consents_to_death && !entrant.parts.iter().any(|part| part.kin == Species::Humakin && entrant.stakes(part)) {
            return Err(EntryRefusal::Consent);
        }
        Ok(entrant)
    }

    pub fn stakes(&self, part: &Character) -> bool {
        self.at_stake.contains(&part.name)
    }
}
