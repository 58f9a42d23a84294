//! A guild's fighters and saved teams, and who may change them.

mod side;

use std::fmt;

use serde::{Deserialize, Serialize};

pub use side::{SideError, completions};

use crate::names::{Index, Match, NotFound, identity};
pub use crate::paste::MAX_FIGHTERS;
use crate::rules::arena::fighter::Fighter;
use crate::rules::arena::grid::Cell;
use crate::rules::arena::setup::{Member, Team};

pub const MAX_TEAMS: usize = 100;

#[derive(Debug, Default)]
pub struct Roster {
    pub fighters: Vec<Fighter>,
    pub teams: Vec<SavedTeam>,
}

/// It names its fighters, so it follows their sheets as they are pasted again.
#[derive(Debug, Clone, PartialEq)]
pub struct SavedTeam {
    pub name: String,
    pub members: Vec<(String, Option<Cell>)>,
}

impl SavedTeam {
    /// `cells` are where the members start now. Whoever is on `cell` swaps places with the slot.
    pub fn place(&mut self, cells: &[Cell], slot: usize, cell: Cell) {
        for ((_, start), &old) in self.members.iter_mut().zip(cells) {
            *start = Some(if old == cell {
                cells[slot]
            } else if old == cells[slot] {
                cell
            } else {
                old
            });
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct UserId(pub u64);

impl UserId {
    /// Whoever runs the command line.
    pub const KEYBOARD: Self = Self(0);
}

/// Someone who asks for a change.
#[derive(Debug, Clone, Copy)]
pub struct Caller {
    pub id: UserId,
    pub is_manager: bool,
}

impl Caller {
    pub fn may_change(self, owners: impl IntoIterator<Item = UserId>) -> bool {
        self.is_manager || owners.into_iter().any(|owner| owner == self.id)
    }
}

#[derive(Debug, Clone, PartialEq, thiserror::Error)]
pub struct Unknown {
    what: &'static str,
    name: NotFound,
}

impl fmt::Display for Unknown {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "there is no {} {}", self.what, self.name)
    }
}

/// How far a typed name may be from the one that it finds.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Spelling {
    Forgiving,
    /// For changes that cannot be taken back.
    Strict,
}

impl Roster {
    pub fn fighter_names(&self) -> Index<&Fighter> {
        self.fighters.iter().map(|fighter| (&fighter.name, fighter)).collect()
    }

    pub fn team_names(&self) -> Index<&SavedTeam> {
        self.teams.iter().map(|team| (&team.name, team)).collect()
    }

    pub fn fighter(&self, typed: &str, spelling: Spelling) -> Result<&Fighter, Unknown> {
        look_up(&self.fighter_names(), "fighter", typed, spelling)
    }

    pub fn team(&self, typed: &str, spelling: Spelling) -> Result<&SavedTeam, Unknown> {
        look_up(&self.team_names(), "team", typed, spelling)
    }

    /// A team to save. A fighter that was in the team of that name keeps its cell.
    pub fn line_up(&self, name: String, fighters: &Team) -> SavedTeam {
        let old = self.teams.iter().filter(|old| identity(&old.name) == identity(&name)).flat_map(|old| &old.members);
        let cell = |fighter: &String| old.clone().find(|(known, _)| known == fighter).and_then(|&(_, cell)| cell);
        let members = fighters.members.iter().map(|member| (member.fighter.name.clone(), cell(&member.fighter.name)));
        SavedTeam { members: members.collect(), name }
    }

    /// A saved team with its members' present sheets.
    pub fn field(&self, team: &SavedTeam) -> Team {
        let members = team.members.iter().filter_map(|(name, cell)| {
            let fighter = self.fighters.iter().find(|fighter| identity(&fighter.name) == identity(name))?;
            Some(Member { fighter: fighter.clone(), cell: *cell })
        });
        Team { name: Some(team.name.clone()), members: members.collect() }
    }
}

fn look_up<T: Copy>(names: &Index<T>, what: &'static str, typed: &str, spelling: Spelling) -> Result<T, Unknown> {
    match (names.find(typed), spelling) {
        (Match::Exact(&found), _) | (Match::Corrected(&found, _), Spelling::Forgiving) => Ok(found),
        _ => Err(Unknown { what, name: names.not_found(typed) }),
    }
}
