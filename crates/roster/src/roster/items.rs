//! A roster as a guild's library has it, and back.

use std::borrow::Cow;

use itertools::Itertools;
use ringside_arena::fighter::Fighter;
use ringside_arena::grid::Cell;
use ringside_arena::overlay::Overlay;
use ringside_arena::setup::{Member, Setup, Switches, TEAM_SIZE, Team};
use ringside_engine::names::identity;
use ringside_engine::stored::{DamagedItem, GuildLibrary, ItemKind, SavedItem};
use ringside_engine::{ItemId, Seed, UserId};

use serde::{Deserialize, Serialize};

use super::{LastMatch, Roster, SavedMember, SavedTeam};
use crate::Glossary;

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

/// A guild's fighter goes by its id. A sketch, or one from a file or from the samples, has only its name.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(untagged)]
pub(super) enum FighterKey {
    Id(ItemId),
    Name(String),
}

/// A side as it is stored: one team's id, or some fighters.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct SideKey(Vec<FighterKey>);

impl SideKey {
    pub fn has(&self, id: ItemId) -> bool {
        self.0.contains(&FighterKey::Id(id))
    }
}

/// A last match as it is stored.
#[derive(Serialize, Deserialize)]
struct StoredMatch {
    opponent: SideKey,
    switches: Switches,
    seed: Seed,
}

impl FighterKey {
    fn of(fighter: &Fighter) -> Self {
        fighter.id.map_or_else(|| Self::Name(fighter.name.clone()), Self::Id)
    }
}

impl Roster {
    pub fn read(glossary: &'static Glossary, library: &GuildLibrary) -> Result<Self, DamagedItem> {
        let items = || library.of_kind(ItemKind::FIGHTER).chain(library.of_kind(ItemKind::TEAM));
        let mut roster = Self {
            fighters: library.of_kind(ItemKind::FIGHTER).map(SavedItem::identified).try_collect()?,
            ages: items().map(|item| (identity(&item.name), item.age)).collect(),
            viewer: library.viewer,
            owners: items().filter_map(|item| Some((item.id?, item.owner))).collect(),
            players: library.of_kind(ItemKind::PLAYER).filter_map(|note| Some((note.owner, note.id?))).collect(),
            is_closed: library.is_closed,
            ..Self::empty(glossary)
        };
        for lack in library.of_kind(ItemKind::LACK) {
            if let Some(fighter) = lack.id.and_then(|id| roster.fighter_of_key(&FighterKey::Id(id))) {
                roster.lacked.push((identity(&fighter.name), lack.read()?));
            }
        }
        for item in library.of_kind(ItemKind::TEAM) {
            let team = SavedTeam { id: item.id, ..SavedTeam::new(&item.name, []) };
            roster.teams.push(roster.with_members(&team, item.read::<TeamBody>()?.members));
        }
        for note in library.of_kind(ItemKind::LAST_MATCH) {
            let StoredMatch { opponent, switches, seed } = note.read()?;
            let last_match =
                roster.side_of(&opponent).map(|side| LastMatch { opponent: roster.text_of(&side), switches, seed });
            if let Some(team) = roster.teams.iter_mut().find(|team| team.id == note.id) {
                team.last_match = last_match;
            }
        }
        Ok(roster)
    }

    fn fighter_of_key(&self, key: &FighterKey) -> Option<Cow<'_, Fighter>> {
        match key {
            FighterKey::Id(id) => self.fighters.iter().find(|fighter| fighter.id == Some(*id)).map(Cow::Borrowed),
            FighterKey::Name(name) => self.sheet(name),
        }
    }

    /// Returns a team with stored members in place of its own.
    pub fn with_members(&self, team: &SavedTeam, members: Vec<StoredMember>) -> SavedTeam {
        let mut team = SavedTeam { members: Vec::new(), absent: Vec::new(), ..team.clone() };
        for member in members {
            match member.fighter.as_ref().and_then(|key| self.fighter_of_key(key)) {
                Some(fighter) => {
                    // Somebody may have taken its cell while it was absent.
                    let cell = member.cell.filter(|&cell| team.members.iter().all(|other| other.cell != Some(cell)));
                    team.members.push(SavedMember { name: fighter.name.clone(), cell, edits: member.edits });
                }
                None => team.absent.push(member),
            }
        }
        team
    }

    /// The absent members keep their places, as far as there is room for them.
    pub fn stored_members(&self, team: &SavedTeam) -> Vec<StoredMember> {
        let stored = |SavedMember { name, cell, edits }: &SavedMember| StoredMember {
            fighter: self.sheet(name).as_deref().map(FighterKey::of),
            cell: *cell,
            edits: edits.clone(),
        };
        team.members.iter().map(stored).chain(team.absent.iter().cloned()).take(TEAM_SIZE).collect()
    }

    pub fn key_of(&self, team: &Team) -> SideKey {
        let fighters = || team.members.iter().map(|member| FighterKey::of(&member.fighter)).collect();
        SideKey(self.saved_as_is(team).and_then(|saved| saved.id).map_or_else(fighters, |id| vec![FighterKey::Id(id)]))
    }

    /// Fields a stored side as it is now. Returns `None` if any of it is gone or out of sight.
    pub fn side_of(&self, key: &SideKey) -> Option<Team> {
        if let Some(team) = self.teams.iter().find(|team| team.id.is_some_and(|id| key.has(id))) {
            return Some(self.field(team));
        }
        let members = key.0.iter().map(|key| Some(Member::from(self.fighter_of_key(key)?.into_owned())));
        Some(Team { name: None, members: members.collect::<Option<_>>()? }).filter(|team| !team.members.is_empty())
    }

    /// Returns the fighters and teams as library items, for a roster that no guild keeps.
    pub fn items(&self) -> Vec<SavedItem> {
        let owner = UserId::KEYBOARD;
        let fighters =
            self.fighters.iter().map(|fighter| SavedItem::new(ItemKind::FIGHTER, &fighter.name, owner, fighter));
        fighters.chain(self.teams.iter().map(|team| self.team_item(team, owner))).collect()
    }

    pub fn team_item(&self, team: &SavedTeam, owner: UserId) -> SavedItem {
        let body = TeamBody { members: self.stored_members(team) };
        SavedItem { id: team.id, ..SavedItem::new(ItemKind::TEAM, &team.name, owner, &body) }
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
            let opponent = self.key_of(opponent);
            Some((self.saved(team)?.id?, serde_json::json!(StoredMatch { opponent, switches: setup.switches, seed })))
        };
        [(first, second), (second, first)].into_iter().filter_map(remember).collect()
    }
}
