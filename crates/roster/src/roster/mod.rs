//! A guild's fighters and saved teams, as one member sees them.

mod items;
mod players;
pub mod ranking;
mod redact;
mod side;
mod sketch;
mod suggest;
mod team;
#[cfg(test)]
mod tests;

use std::collections::HashMap;
use std::fmt;
use std::time::Duration;

pub use items::{SideKey, StoredMember};
use itertools::Itertools;
pub use players::PlayerError;
pub(crate) use redact::ALIAS;
pub use redact::ForgottenFighters;
use ringside_arena::content::Content;
use ringside_arena::estimate::Estimator;
use ringside_arena::fighter::{Fighter, GameId};
use ringside_arena::setup::Setup;
use ringside_engine::names::{Index, NotFound, identity};
use ringside_engine::{ItemId, UserId};
pub use side::{Remark, Remarks, SideError};
pub use sketch::{Sketch, SketchError};
pub use suggest::{completions, marked, opponent_completions};
pub use team::{LastMatch, NameHash, SavedMember, SavedTeam};

use crate::Glossary;
pub use crate::paste::MAX_FIGHTERS;

pub const MAX_TEAMS: usize = 100;
const DAY: Duration = Duration::from_secs(24 * 60 * 60);
/// The odds point out any sheet that is older than this.
pub const STALE_AFTER: Duration = DAY.saturating_mul(14);
pub const CLOSED: &str = "this server's sheets and teams are open only to a role that you lack. You can still add and use \
    your own fighters";

/// A guild's fighters and saved teams, as one viewer may see them.
#[derive(Debug)]
pub struct Roster {
    pub glossary: &'static Glossary,
    pub fighters: Vec<Fighter>,
    pub teams: Vec<SavedTeam>,
    /// How long ago each sheet was last pasted and each team last saved, by its name's identity.
    pub ages: HashMap<String, Duration>,
    /// Skills that players are said not to have, by their names' identities.
    pub lacked: Vec<(String, GameId)>,
    /// The member whose view it is, if it is anybody's.
    pub viewer: Option<UserId>,
    /// Who wrote each stored sheet, and who saved each stored team.
    pub owners: HashMap<ItemId, UserId>,
    /// The fighter that each member has said they are.
    pub players: HashMap<UserId, ItemId>,
    /// Whether the roster is closed to the viewer, who then sees only their own part of it.
    pub is_closed: bool,
}

/// The error for a name that is not found in the roster.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
pub struct NotInRoster {
    what: &'static str,
    name: NotFound,
    is_closed: bool,
}

impl fmt::Display for NotInRoster {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_closed { f.write_str(CLOSED) } else { write!(f, "there is no {} {}", self.what, self.name) }
    }
}

/// How far a typed name may be from the one that it finds.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Spelling {
    Forgiving,
    /// Only letter case may differ, which suits a removal.
    Strict,
}

impl Roster {
    pub fn empty(glossary: &'static Glossary) -> Self {
        Self {
            glossary,
            fighters: Vec::new(),
            teams: Vec::new(),
            ages: HashMap::new(),
            lacked: Vec::new(),
            viewer: None,
            owners: HashMap::new(),
            players: HashMap::new(),
            is_closed: false,
        }
    }

    /// The roster's whole sheets join the built-in ones. A guest's roster has only their own, so nothing closed reaches
    /// them.
    pub fn estimator(&self, content: &'static Content) -> Estimator {
        Estimator::new(content, &self.fighters)
    }

    pub fn fighter_names(&self) -> Index<&Fighter> {
        self.fighters.iter().map(|fighter| (&fighter.name, fighter)).collect()
    }

    pub fn team_names(&self) -> Index<&SavedTeam> {
        self.teams.iter().map(|team| (&team.name, team)).collect()
    }

    pub fn fighter(&self, typed: &str, spelling: Spelling) -> Result<&Fighter, NotInRoster> {
        let found = self.look_up(&self.fighter_names(), "fighter", typed, spelling);
        found.or_else(|unknown| {
            self.me().ok().filter(|_| spelling == Spelling::Forgiving && identity(typed) == "me").ok_or(unknown)
        })
    }

    pub fn team(&self, typed: &str, spelling: Spelling) -> Result<&SavedTeam, NotInRoster> {
        if spelling == Spelling::Forgiving
            && let Some(team) = self.side(typed, &mut Vec::new()).ok().and_then(|side| self.saved(&side))
        {
            return Ok(team);
        }
        self.look_up(&self.team_names(), "team", typed, spelling)
    }

    /// The fighters of a setup whose sheets are old, with their ages in days.
    pub fn stale(&self, setup: &Setup) -> Vec<(String, u64)> {
        let names = setup.fighters().map(|(_, fighter)| &fighter.name).unique();
        let ages = names.map(|name| (name.clone(), self.age(name))).filter(|&(_, age)| age > STALE_AFTER);
        ages.map(|(name, age)| (name, age.as_secs() / DAY.as_secs())).collect()
    }

    pub fn age(&self, name: &str) -> Duration {
        self.ages.get(&identity(name)).copied().unwrap_or_default()
    }

    pub fn lacks(&self, name: &str, skill: GameId) -> bool {
        self.lacked.contains(&(identity(name), skill))
    }

    fn unknown(&self, what: &'static str, name: NotFound) -> NotInRoster {
        NotInRoster { what, name, is_closed: self.is_closed }
    }

    fn look_up<T: Copy>(
        &self,
        names: &Index<T>,
        what: &'static str,
        typed: &str,
        spelling: Spelling,
    ) -> Result<T, NotInRoster> {
        let found = match spelling {
            Spelling::Forgiving => names.find(typed).value(),
            // A phone may send an estimate's label, with its mark.
            Spelling::Strict => names.identical(typed).or_else(|| names.identical(typed.strip_prefix('≈')?)),
        };
        found.copied().ok_or_else(|| self.unknown(what, names.not_found(typed)))
    }
}
