//! A guild's fighters and saved teams, as one member sees them.

mod items;
pub mod ranking;
mod redact;
mod side;
mod team;
#[cfg(test)]
mod tests;

use std::collections::HashMap;
use std::fmt;
use std::time::Duration;

use itertools::Itertools;
pub use redact::ForgottenFighters;
use ringside_arena::content::Content;
use ringside_arena::estimate::Estimator;
use ringside_arena::fighter::{Fighter, GameId};
use ringside_arena::setup::Setup;
use ringside_engine::names::{Index, NotFound, identity};
pub use side::{Remark, Remarks, SideError, completions, marked, opponent_completions};
pub use team::{LastMatch, NameHash, SavedMember, SavedTeam};

pub use crate::paste::MAX_FIGHTERS;

pub const MAX_TEAMS: usize = 100;
const DAY: Duration = Duration::from_secs(24 * 60 * 60);
/// The odds point out any sheet that is older than this.
const STALE_AFTER: Duration = DAY.saturating_mul(14);
pub const CLOSED: &str = "this server's sheets and teams are open only to a role that you lack. You can still add and use \
    your own fighters";

/// A guild's fighters and saved teams, as one viewer may see them.
#[derive(Debug, Default)]
pub struct Roster {
    pub fighters: Vec<Fighter>,
    pub teams: Vec<SavedTeam>,
    /// How long ago each sheet was last pasted, by its name's identity.
    pub ages: HashMap<String, Duration>,
    /// Skills that players are said not to have, by their names' identities.
    pub lacked: Vec<(String, GameId)>,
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
        self.look_up(&self.fighter_names(), "fighter", typed, spelling)
    }

    pub fn team(&self, typed: &str, spelling: Spelling) -> Result<&SavedTeam, NotInRoster> {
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
