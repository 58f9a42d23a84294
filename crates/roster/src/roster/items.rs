//! A roster as a guild's library has it, and back.

use std::collections::HashMap;

use itertools::Itertools;
use ringside_arena::fighter::Fighter;
use ringside_arena::grid::Cell;
use ringside_arena::overlay::Overlay;
use ringside_arena::setup::{Setup, Switches, TEAM_SIZE, Team};
use ringside_engine::names::identity;
use ringside_engine::stored::{DamagedItem, GuildLibrary, ItemKind, SavedItem};
use ringside_engine::{ItemId, Seed, UserId};
use ringside_referee::typed::list_item;
use serde::{Deserialize, Serialize};

use super::{LastMatch, Roster, SavedMember, SavedTeam};

/// The body of a team's item.
#[derive(Serialize, Deserialize)]
pub(super) struct TeamBody {
    pub members: Vec<StoredMember>,
}

/// A member of a team as it is stored.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct StoredMember {
    /// There is none once the fighter has been forgotten.
    pub(super) fighter: Option<FighterKey>,
    pub(super) cell: Option<Cell>,
    pub(super) edits: Overlay,
}

/// A guild's fighter goes by its id. One from a file or from the samples has only its name.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(untagged)]
pub(super) enum FighterKey {
    Id(ItemId),
    Name(String),
}

/// A last match as it is stored.
#[derive(Serialize, Deserialize)]
struct StoredMatch {
    /// One team, or some fighters.
    opponent: Vec<ItemId>,
    switches: Switches,
    seed: Seed,
}

impl FighterKey {
    fn of(fighter: &Fighter) -> Self {
        fighter.id.map_or_else(|| Self::Name(fighter.name.clone()), Self::Id)
    }
}

impl Roster {
    pub fn read(library: &GuildLibrary) -> Result<Self, DamagedItem> {
        let items = || library.of_kind(ItemKind::FIGHTER);
        let fighters: Vec<Fighter> = items().map(SavedItem::identified).try_collect()?;
        let names: HashMap<_, _> = fighters.iter().map(|fighter| (FighterKey::of(fighter), &*fighter.name)).collect();
        let mut lacked = Vec::new();
        for lack in library.of_kind(ItemKind::LACK) {
            if let Some(name) = lack.id.and_then(|id| names.get(&FighterKey::Id(id))) {
                lacked.push((identity(name), lack.read()?));
            }
        }
        Ok(Self {
            teams: library.of_kind(ItemKind::TEAM).map(|team| read_team(library, team, &names)).try_collect()?,
            ages: items().map(|item| (identity(&item.name), item.age)).collect(),
            is_closed: library.is_closed,
            lacked,
            fighters,
        })
    }

    /// Returns the fighters and teams as library items, for a roster that no guild keeps.
    pub fn items(&self) -> Vec<SavedItem> {
        let owner = UserId::KEYBOARD;
        let fighters =
            self.fighters.iter().map(|fighter| SavedItem::new(ItemKind::FIGHTER, &fighter.name, owner, fighter));
        fighters.chain(self.teams.iter().map(|team| self.team_item(team, owner))).collect()
    }

    /// The absent members keep their places, as far as there is room for them.
    pub fn team_item(&self, team: &SavedTeam, owner: UserId) -> SavedItem {
        let stored = |SavedMember { name, cell, edits }: &SavedMember| StoredMember {
            fighter: self.sheet(name).map(FighterKey::of),
            cell: *cell,
            edits: edits.clone(),
        };
        let members = team.members.iter().map(stored).chain(team.absent.iter().cloned()).take(TEAM_SIZE).collect();
        SavedItem { id: team.id, ..SavedItem::new(ItemKind::TEAM, &team.name, owner, &TeamBody { members }) }
    }

    /// The stored items that a side consists of: its saved team if it has one, and its fighters.
    pub fn items_in<'a>(&'a self, team: &'a Team) -> impl Iterator<Item = ItemId> + 'a {
        let saved = self.saved(team).and_then(|saved| saved.id);
        saved.into_iter().chain(team.members.iter().filter_map(|member| member.fighter.id))
    }

    /// Returns each stored team of a setup, with this match from its point of view in the form that is stored.
    pub fn last_matches(&self, setup: &Setup, seed: Seed) -> Vec<(ItemId, serde_json::Value)> {
        let [first, second] = &setup.teams;
        let remember = |(team, opponent): (&Team, &Team)| {
            let count = if opponent.name.is_some() { 1 } else { TEAM_SIZE };
            let opponent = self.items_in(opponent).take(count).collect();
            Some((self.saved(team)?.id?, serde_json::json!(StoredMatch { opponent, switches: setup.switches, seed })))
        };
        [(first, second), (second, first)].into_iter().filter_map(remember).collect()
    }
}

fn read_team(
    library: &GuildLibrary,
    item: &SavedItem,
    names: &HashMap<FighterKey, &str>,
) -> Result<SavedTeam, DamagedItem> {
    let mut team = SavedTeam { id: item.id, ..SavedTeam::new(&item.name, []) };
    for member in item.read::<TeamBody>()?.members {
        match member.fighter.as_ref().and_then(|key| names.get(key)) {
            Some(name) => {
                // Somebody may have taken its cell while it was absent.
                let cell = member.cell.filter(|&cell| team.members.iter().all(|other| other.cell != Some(cell)));
                team.members.push(SavedMember { name: (*name).to_owned(), cell, edits: member.edits });
            }
            None => team.absent.push(member),
        }
    }
    if let Some(note) = library.of_kind(ItemKind::LAST_MATCH).find(|note| note.id == item.id) {
        team.last_match = read_match(library, note.read()?);
    }
    Ok(team)
}

/// Returns `None` if any of the opponent is gone or out of sight.
fn read_match(library: &GuildLibrary, StoredMatch { opponent, switches, seed }: StoredMatch) -> Option<LastMatch> {
    let written =
        |item: &SavedItem| if item.kind == ItemKind::TEAM { item.name.clone() } else { list_item(&item.name) };
    let names: Vec<_> = opponent.into_iter().map(|id| library.get(id).map(written)).collect::<Option<_>>()?;
    Some(LastMatch { opponent: names.join(", "), switches, seed })
}
