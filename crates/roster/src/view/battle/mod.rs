//! How arena battles and duels are shown and played.

mod board;
mod offers;
mod rulings;
mod status;
mod story;

use itertools::Itertools;
use ringside_arena::event::{Role, UnitId};
use ringside_arena::{Matchup, Snapshot, State, UnitSnapshot};
use ringside_engine::names::{Index, UnknownName};
pub use rulings::place;

/// A moment of a fight, with its units' names.
struct BattleView<'a> {
    matchup: &'a Matchup,
    snapshot: Snapshot,
}

impl<'a> BattleView<'a> {
    fn new(matchup: &'a Matchup, state: &State) -> Self {
        Self { matchup, snapshot: state.snapshot() }
    }

    /// Returns the number that the board shows on a unit's token.
    fn number(unit: UnitId) -> usize {
        unit.index() + 1
    }

    fn name(&self, id: UnitId) -> String {
        if let Some(UnitSnapshot { creature: Some(creature), owner, .. }) = self.snapshot.unit(id) {
            return format!("{}'s {creature}", self.name(*owner));
        }
        let names =
            self.matchup.setup().fighters().map(|(_, fighter)| fighter.title()).take(id.index() + 1).collect_vec();
        match names.split_last() {
            Some((name, earlier)) if earlier.contains(name) => format!("{name} (2)"),
            _ => names.last().cloned().unwrap_or_default(),
        }
    }

    /// Twins, such as two wolves, are told apart by their numbers.
    fn label(&self, unit: &UnitSnapshot) -> String {
        if unit.role == Role::Fighter {
            self.name(unit.id)
        } else {
            format!("{} #{}", self.name(unit.id), Self::number(unit.id))
        }
    }

    /// Finds a unit by its name or its number.
    fn find(&self, typed: &str) -> Result<&UnitSnapshot, UnknownName> {
        let mut units = Index::default();
        for unit in &self.snapshot.units {
            units.add(&self.label(unit), [Self::number(unit.id).to_string(), self.name(unit.id)], unit);
        }
        Ok(*units.look_up_short("unit", typed)?)
    }
}
