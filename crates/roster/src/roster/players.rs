//! Which fighter and which team are a member's own, so that they can say "me" and "my team".

use std::cmp::Reverse;

use itertools::Itertools;
use ringside_arena::fighter::Fighter;
use ringside_arena::setup::{Setup, TEAM_SIZE, Team};
use ringside_engine::{Side, UserId};

use super::{Roster, SavedTeam};

/// Why a member has no fighter or no team.
#[derive(Debug, Clone, Copy, PartialEq, thiserror::Error)]
pub enum PlayerError {
    #[error("I do not know which fighter is you. Tap Add my sheet under /help, or This is me under /roster show")]
    UnknownViewer,
    #[error("you are in no saved team, and have saved none. /team set saves one")]
    NoTeam,
    #[error(
        "I do not know which fighter that member is. They can tap Add my sheet under /help, or This is me under /roster show"
    )]
    UnknownMember,
}

impl Roster {
    /// The guild's own sheets that a member wrote.
    fn sheets_of(&self, user: UserId) -> impl Iterator<Item = &Fighter> {
        let is_own = move |fighter: &&Fighter| fighter.id.and_then(|id| self.owners.get(&id)) == Some(&user);
        self.fighters.iter().filter(is_own).filter(|fighter| !fighter.listing.is_rival)
    }

    /// The fighter that a member has said they are, or else the only one that they wrote.
    pub fn fighter_of(&self, user: UserId) -> Option<&Fighter> {
        let named = self.players.get(&user).and_then(|&id| self.fighters.iter().find(|fighter| fighter.id == Some(id)));
        named.or_else(|| self.sheets_of(user).exactly_one().ok())
    }

    /// Whether a fighter plays for the guild. One that a member says they are does, wherever its sheet came from.
    pub fn is_own(&self, fighter: &Fighter) -> bool {
        !fighter.listing.is_rival || self.players.values().any(|&id| fighter.id == Some(id))
    }

    /// The latest saved team that a member is in, or else that they made of the guild's own fighters. With neither, it
    /// is the sheets that they wrote, if those make one team.
    pub fn team_of(&self, user: UserId) -> Option<Team> {
        let own = self.fighter_of(user);
        let is_in = |team: &SavedTeam| own.is_some_and(|own| team.members.iter().any(|member| member.name == own.name));
        let is_made = |team: &SavedTeam| {
            let mut sheets =
                self.fighters.iter().filter(|sheet| team.members.iter().any(|member| member.name == sheet.name));
            team.id.and_then(|id| self.owners.get(&id)) == Some(&user) && sheets.any(|sheet| self.is_own(sheet))
        };
        let teams = self.teams.iter().filter(|team| is_in(team) || is_made(team));
        if let Some(team) =
            teams.max_by_key(|team| (is_in(team), is_made(team), Reverse(self.age(&team.name)), team.id))
        {
            return Some(self.field(team));
        }
        let members = self.sheets_of(user).map(|fighter| fighter.clone().into()).collect_vec();
        (2..=TEAM_SIZE).contains(&members.len()).then_some(Team { name: None, members })
    }

    pub fn me(&self) -> Result<&Fighter, PlayerError> {
        self.viewer.and_then(|user| self.fighter_of(user)).ok_or(PlayerError::UnknownViewer)
    }

    pub fn my_team(&self) -> Result<Team, PlayerError> {
        self.viewer.and_then(|user| self.team_of(user)).ok_or(PlayerError::NoTeam)
    }

    /// Whether the viewer is in a team. One who has said of no fighter that it is theirs is in [`Self::my_team`].
    pub fn is_mine(&self, team: &Team) -> bool {
        match self.me() {
            Ok(me) => team.members.iter().any(|member| member.fighter.id == me.id),
            Err(_) => self.my_team().is_ok_and(|own| own.title() == team.title()),
        }
    }

    /// The side of a match that the viewer is on. It is the first, unless only the second is known to be theirs, or only
    /// the second has any of the guild's own sheets.
    pub fn my_side(&self, Setup { teams: [first, second], .. }: &Setup) -> Side {
        let claim = |team: &Team| (self.is_mine(team), team.members.iter().any(|member| self.is_own(&member.fighter)));
        Side(u8::from(claim(second) > claim(first)))
    }
}
