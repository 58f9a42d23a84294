//! The versions of a saved team that one member is trying. Nobody else meets them until one is saved.

use serde::{Deserialize, Serialize};

use super::EditorError;
use crate::roster::{Roster, SavedTeam, StoredMember};

pub const MAX_DRAFTS: usize = 3;

/// A member's drafts of a team. There is always one, even if it is the same as the team.
pub struct Drafts {
    pub saved: SavedTeam,
    pub teams: Vec<SavedTeam>,
    /// The place of the draft that is being edited.
    pub open: usize,
    /// The open draft as it was before its last edit.
    pub before_edit: Option<SavedTeam>,
    /// The team as it was when the drafts were begun, if somebody has saved another since.
    outdated_base: Option<Vec<StoredMember>>,
}

/// Drafts as they are stored.
#[derive(Serialize, Deserialize)]
pub struct StoredDrafts {
    base: Vec<StoredMember>,
    teams: Vec<Vec<StoredMember>>,
    open: usize,
    before_edit: Option<Vec<StoredMember>>,
}

impl Drafts {
    /// A draft that had no changes follows the saved team, and one whose fighters are all gone is left out.
    pub fn read(roster: &Roster, saved: SavedTeam, stored: Option<StoredDrafts>) -> Self {
        let mut drafts = Self { teams: vec![saved.clone()], saved, open: 0, before_edit: None, outdated_base: None };
        let Some(StoredDrafts { base, teams, open, before_edit }) = stored else { return drafts };
        let read = |members: Vec<StoredMember>| {
            let team = if members == base { drafts.saved.clone() } else { roster.with_members(&drafts.saved, members) };
            Some(team).filter(|team| !team.members.is_empty())
        };
        let (teams, before_edit): (Vec<_>, _) =
            (teams.into_iter().filter_map(read).collect(), before_edit.and_then(read));
        if !teams.is_empty() {
            drafts.outdated_base = Some(base).filter(|base| *base != roster.stored_members(&drafts.saved));
            drafts = Self { open: open.min(teams.len() - 1), teams, before_edit, ..drafts };
        }
        drafts
    }

    /// Returns `None` if there is nothing to keep.
    pub fn stored(&self, roster: &Roster) -> Option<StoredDrafts> {
        let base = self.outdated_base.clone().filter(|_| self.is_outdated());
        (self.teams.len() > 1 || self.is_changed() || self.before_edit.is_some()).then(|| StoredDrafts {
            base: base.unwrap_or_else(|| roster.stored_members(&self.saved)),
            teams: self.teams.iter().map(|team| roster.stored_members(team)).collect(),
            open: self.open,
            before_edit: self.before_edit.as_ref().map(|team| roster.stored_members(team)),
        })
    }

    pub fn current(&self) -> &SavedTeam {
        &self.teams[self.open]
    }

    /// Whether the open draft differs from the saved team.
    pub fn is_changed(&self) -> bool {
        !self.current().is_same_as(&self.saved)
    }

    /// Whether a draft was made from a team that has been saved anew since.
    pub fn is_outdated(&self) -> bool {
        self.outdated_base.is_some() && self.teams.iter().any(|team| !team.is_same_as(&self.saved))
    }

    /// Puts an edited team in place of the open draft.
    pub fn replace(&mut self, team: SavedTeam) {
        if !team.is_same_as(self.current()) {
            self.before_edit = Some(std::mem::replace(&mut self.teams[self.open], team));
        }
    }

    /// Returns whether there was an edit to take back.
    pub fn undo(&mut self) -> bool {
        self.before_edit.take().map(|before| self.teams[self.open] = before).is_some()
    }

    pub fn switch_to(&mut self, place: usize) -> Result<(), EditorError> {
        self.open = Some(place).filter(|&place| place < self.teams.len()).ok_or(EditorError::TeamGone)?;
        self.before_edit = None;
        Ok(())
    }

    pub fn copy(&mut self) -> Result<(), EditorError> {
        if self.teams.len() == MAX_DRAFTS {
            return Err(EditorError::TooManyDrafts);
        }
        self.teams.push(self.current().clone());
        self.switch_to(self.teams.len() - 1)
    }

    /// The last draft goes back to the saved team.
    pub fn discard(&mut self) {
        if self.teams.len() == 1 {
            return self.replace(self.saved.clone());
        }
        self.teams.remove(self.open);
        (self.open, self.before_edit) = (0, None);
    }

    /// Notes that the open draft is now the saved team. Any other that differs from the old team stays.
    pub fn note_saved(&mut self) {
        let new = self.teams.remove(self.open);
        self.teams.retain(|team| !team.is_same_as(&self.saved) && !team.is_same_as(&new));
        self.teams.insert(0, new.clone());
        (self.saved, self.open, self.before_edit, self.outdated_base) = (new, 0, None, None);
    }
}
