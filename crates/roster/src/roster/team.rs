//! Saved teams: who is in them, where they start, and how their builds differ from their sheets.

use std::borrow::Cow;

use ringside_arena::fighter::Fighter;
use ringside_arena::grid::Cell;
use ringside_arena::overlay::Overlay;
use ringside_arena::setup::{Member, Setup, Switches, Team};
use ringside_engine::names::identity;
use ringside_engine::odds::QUICK_FIGHTS;
use ringside_engine::{ItemId, Seed};
use ringside_message::clip;
use ringside_referee::typed::MAX_NAME;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::items::StoredMember;
use super::{Remark, Roster, SideError};
use crate::forecast::OddsQuestion;

/// A team that a guild has saved. It follows its fighters' sheets as they are pasted again.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct SavedTeam {
    /// A team that no guild has stored has none.
    pub id: Option<ItemId>,
    pub name: String,
    pub members: Vec<SavedMember>,
    /// The members that have been removed, or that the viewer may not see.
    pub absent: Vec<StoredMember>,
    /// The match that the viewer last asked about with it, in which its edits are tried.
    pub last_match: Option<LastMatch>,
}

/// A fighter in a saved team, with its starting cell and the team's edits to its build.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct SavedMember {
    pub name: String,
    pub cell: Option<Cell>,
    pub edits: Overlay,
}

/// A saved team's last match: the opponent, the switches and the seed.
#[derive(Debug, Clone, PartialEq)]
pub struct LastMatch {
    /// The opponent as a user would write that side.
    pub opponent: String,
    pub switches: Switches,
    pub seed: Seed,
}

/// A stand-in for a fighter's name, short enough for a button's id.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct NameHash(u32);

impl NameHash {
    pub fn of(name: &str) -> Self {
        let hash = Sha256::digest(identity(name));
        Self(u32::from_le_bytes([hash[0], hash[1], hash[2], hash[3]]))
    }
}

impl SavedMember {
    pub fn new(name: &str) -> Self {
        Self { name: name.to_owned(), cell: None, edits: Overlay::default() }
    }
}

impl SavedTeam {
    pub fn new<'a>(name: &str, members: impl IntoIterator<Item = &'a str>) -> Self {
        Self { name: name.to_owned(), members: members.into_iter().map(SavedMember::new).collect(), ..Self::default() }
    }

    /// Says that the team plays short, if it does.
    pub fn shortfall(&self) -> Option<Remark> {
        (!self.absent.is_empty()).then(|| Remark::ShortTeam { team: self.name.clone(), absent: self.absent.len() })
    }

    pub fn slot_of(&self, tag: NameHash) -> Option<usize> {
        self.members.iter().position(|member| NameHash::of(&member.name) == tag)
    }

    /// Whether the two have the same fighters, cells and edits.
    pub fn is_same_as(&self, other: &Self) -> bool {
        self.members == other.members
    }

    /// `cells` are where the members start now. Whoever is on `cell` swaps places with the slot.
    pub fn place(&mut self, cells: &[Cell], slot: usize, cell: Cell) {
        for (member, &old) in self.members.iter_mut().zip(cells) {
            member.cell = Some(if old == cell {
                cells[slot]
            } else if old == cells[slot] {
                cell
            } else {
                old
            });
        }
    }

    pub fn unedited(&self) -> Self {
        let members =
            self.members.iter().map(|member| SavedMember { cell: member.cell, ..SavedMember::new(&member.name) });
        Self { members: members.collect(), ..self.clone() }
    }
}

impl Roster {
    /// Builds a team to save. A fighter that was in the team of that name keeps its cell and its edits.
    pub fn line_up(&self, name: String, fighters: &Team) -> SavedTeam {
        let old = self.teams.iter().find(|old| identity(&old.name) == identity(&name));
        let members = fighters.members.iter().map(|Member { fighter, .. }| {
            let kept = old.and_then(|old| old.members.iter().find(|old| old.name == fighter.name));
            kept.cloned().unwrap_or_else(|| SavedMember::new(&fighter.name))
        });
        SavedTeam { members: members.collect(), name, absent: Vec::new(), ..old.cloned().unwrap_or_default() }
    }

    /// A team to save for fighters that have none. It is named for the first, and is the viewer's own team of that name
    /// if that has the same fighters.
    pub fn unnamed_team(&self, members: Vec<SavedMember>) -> SavedTeam {
        let first = clip(members.first().map_or("", |member| &member.name), MAX_NAME - "'s team 100".len());
        let is_same = |team: &&SavedTeam| {
            let owner = team.id.and_then(|id| self.owners.get(&id)).copied();
            owner == self.viewer && team.members.iter().map(|old| &old.name).eq(members.iter().map(|new| &new.name))
        };
        let mut names =
            [format!("{first}'s team")].into_iter().chain((2..).map(|number| format!("{first}'s team {number}")));
        let (teams, all) = (self.team_names(), self.names());
        let team = names.find_map(|name| match all.identical(&name) {
            None => Some(SavedTeam::new(&name, [])),
            Some(()) => teams.identical(&name).copied().filter(is_same).cloned(),
        });
        SavedTeam { members, ..team.unwrap_or_default() }
    }

    /// The saved team that a side was fielded from, if any.
    pub fn saved(&self, team: &Team) -> Option<&SavedTeam> {
        self.teams.iter().find(|saved| Some(&saved.name) == team.name.as_ref())
    }

    /// The same, if that team has these very fighters. A bracket can define another of its name.
    pub(super) fn saved_as_is(&self, team: &Team) -> Option<&SavedTeam> {
        let names = || team.members.iter().map(|member| &member.fighter.name);
        self.saved(team).filter(|saved| saved.members.iter().map(|member| &member.name).eq(names()))
    }

    /// The members to save, so that [`Self::field`] gives this team.
    pub fn members_of(&self, team: &Team) -> Vec<SavedMember> {
        let saved = |Member { fighter, cell, .. }: &Member| {
            let edits = Overlay::between(self.sheet(&fighter.name).as_deref().unwrap_or(fighter), fighter);
            SavedMember { name: fighter.name.clone(), cell: *cell, edits }
        };
        team.members.iter().map(saved).collect()
    }

    /// Returns a fighter's sheet as it was pasted or sketched, without any team's edits.
    pub fn sheet(&self, name: &str) -> Option<Cow<'_, Fighter>> {
        let stored = self.fighters.iter().find(|fighter| fighter.name == name);
        stored.map(Cow::Borrowed).or_else(|| self.sketch_named(name).map(Cow::Owned))
    }

    /// Fields a saved team with its members' present sheets, and its edits on them.
    pub fn field(&self, team: &SavedTeam) -> Team {
        let members = team.members.iter().filter_map(|SavedMember { name, cell, edits }| {
            let sheet = self.sheet(name)?;
            let fighter = edits.on(&sheet);
            let is_edited = Overlay::between(&sheet, &fighter) != Overlay::default();
            Some(Member {
                is_edited,
                cell: *cell,
                before_edits: is_edited.then(|| Box::new(sheet.into_owned())),
                ..fighter.into()
            })
        });
        Team { name: Some(team.name.clone()), members: members.collect() }
    }

    /// Sets up the team's last match again, between both sides as they are now.
    pub fn rematch(&self, team: &SavedTeam) -> Option<Result<OddsQuestion, SideError>> {
        let &LastMatch { ref opponent, switches, seed } = team.last_match.as_ref()?;
        let setup = self
            .side(opponent, &mut Vec::new())
            .map(|opponent| Setup { teams: [self.field(team), opponent], switches });
        Some(setup.map(|setup| OddsQuestion::new(setup, seed, Some(QUICK_FIGHTS))))
    }
}
