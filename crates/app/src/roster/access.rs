//! Who may see and change a guild's fighters, teams and results.

use ringside_arena::fighter::Fighter;
use ringside_arena::setup::Team;
use ringside_engine::stored::{ItemKind, Prediction, SavedItem};
use ringside_engine::{PredictionId, Side, TeamId, UserId};
use ringside_roster::editor::EditorError;
use ringside_roster::forecast::team_key;
use ringside_roster::paste::{Paste, PasteResult};
use ringside_roster::roster::{MAX_FIGHTERS, MAX_TEAMS, Roster, SavedTeam, Spelling};

use crate::access::Access;
use crate::{Denial, Error};

impl Access<'_> {
    /// As much of it as the member may see.
    pub(super) fn roster(&self) -> Result<Roster, Error> {
        Ok(Roster::read(&self.library()?)?)
    }

    /// It is refused to a member who may not see all of it.
    pub(super) fn whole_roster(&self) -> Result<Roster, Error> {
        self.admit()?;
        self.roster()
    }

    /// Keeps each fighter that reads well and that the member may change. `author` wrote the text.
    pub(super) fn paste(&self, paste: Paste, author: UserId) -> Result<PasteResult, Error> {
        let known = Roster::read(&self.guild.library()?)?.fighters;
        let mut reading = if self.is_admitted()? {
            paste.complete(&known)
        } else {
            paste.complete_from(&known, &self.roster()?.fighters)
        };
        let mut count = known.len();
        for accepted in std::mem::take(&mut reading.accepted) {
            let denial = match &accepted.before {
                Some(before) if !self.owns_fighter(before)? => Some(Denial::NotYourFighter(before.name.clone())),
                None if count >= MAX_FIGHTERS => Some(Denial::RosterFull),
                _ => None,
            };
            if let Some(why) = denial {
                reading.problems.push(accepted.refused(why));
                continue;
            }
            let sheet = SavedItem::new(ItemKind::FIGHTER, &accepted.fighter.name, author, &accepted.fighter);
            self.guild.save_fighter(&SavedItem { added_by: self.caller().id, ..sheet })?;
            count += usize::from(accepted.before.is_none());
            reading.accepted.push(accepted);
        }
        Ok(reading)
    }

    fn owns_fighter(&self, fighter: &Fighter) -> Result<bool, Error> {
        Ok(self.caller().may_change(self.guild.fighter_owners(&fighter.name)?))
    }

    pub(super) fn check_owner(&self, fighter: &Fighter) -> Result<(), Error> {
        if self.owns_fighter(fighter)? { Ok(()) } else { Err(Denial::NotYourFighter(fighter.name.clone()).into()) }
    }

    /// Returns the teams that it was in.
    pub(super) fn remove_fighter(&self, fighter: &Fighter) -> Result<Vec<String>, Error> {
        self.check_owner(fighter)?;
        Ok(self.guild.remove_fighter(&fighter.name)?)
    }

    /// The id of the team of this name, if there is one. It is an error if the member may not change it.
    fn own_team_id(&self, name: &str) -> Result<Option<TeamId>, Error> {
        match self.guild.team_named(name)? {
            Some((_, owner)) if !self.caller().may_change([owner]) => Err(Denial::NotYourTeam(name.to_owned()).into()),
            found => Ok(found.map(|(id, _)| id)),
        }
    }

    /// The team that a button names, if the member may change it.
    pub(super) fn own_team(&self, id: TeamId) -> Result<SavedTeam, Error> {
        let team = self.guild.team(id)?.ok_or(EditorError::TeamGone)?;
        self.own_team_id(&team.name)?;
        Ok(team.read()?)
    }

    /// The team whose name was typed, if the member may change it.
    pub(super) fn own_team_named(
        &self,
        roster: &Roster,
        typed: &str,
        spelling: Spelling,
    ) -> Result<(TeamId, SavedTeam), Error> {
        let team = roster.team(typed, spelling)?;
        Ok((self.own_team_id(&team.name)?.ok_or(EditorError::TeamGone)?, team.clone()))
    }

    /// Adds the team, or replaces the one of its name.
    pub(super) fn save_team(&self, team: &SavedTeam) -> Result<TeamId, Error> {
        if self.own_team_id(&team.name)?.is_none() && self.guild.count_teams()? >= MAX_TEAMS {
            return Err(Denial::TooManyTeams.into());
        }
        Ok(self.guild.save_team(&team.item(self.caller().id))?)
    }

    pub(super) fn prediction(&self, id: PredictionId) -> Result<Prediction, Error> {
        self.admit()?;
        Ok(self.guild.prediction(id)?.ok_or(Denial::OldOdds)?)
    }

    /// The last odds between these fighters, and the side that `winner` had in them. Odds that name the same teams
    /// come first, since two teams can be builds of the same fighters.
    pub(super) fn last_prediction(&self, winner: &Team, loser: &Team) -> Result<Option<(Prediction, Side)>, Error> {
        let mut found = Vec::new();
        for (side, teams) in [(Side(1), [loser, winner]), (Side(0), [winner, loser])] {
            for prediction in self.guild.predictions_between(teams.map(team_key))? {
                let named =
                    teams.iter().zip(&prediction.titles).filter(|(team, title)| team.name.as_ref() == Some(title));
                found.push(((named.count(), prediction.id.0), (prediction, side)));
            }
        }
        Ok(found.into_iter().max_by_key(|&(order, _)| order).map(|(_, found)| found))
    }

    /// No winner takes the result back.
    pub(super) fn record_result(&self, id: PredictionId, winner: Option<Side>) -> Result<(), Error> {
        let recorder = self.prediction(id)?.recorded_by;
        if recorder.is_some() && !self.caller().may_change(recorder) {
            return Err(Denial::NotYourResult.into());
        }
        Ok(self.guild.set_result(id, winner.map(|winner| (winner, self.caller().id)))?)
    }
}
