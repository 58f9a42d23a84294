//! Who may see and change a guild's fighters, teams and results.

use itertools::Itertools;
use ringside_arena::fighter::Fighter;
use ringside_arena::setup::Team;
use ringside_engine::names::identity;
use ringside_engine::stored::{ItemKind, Prediction, SavedItem};
use ringside_engine::{PredictionId, Side, TeamId, UserId};
use ringside_roster::editor::EditorError;
use ringside_roster::forecast::team_key;
use ringside_roster::paste::Problem;
use ringside_roster::paste::{Paste, PasteResult};
use ringside_roster::roster::{MAX_FIGHTERS, MAX_TEAMS, Roster, SavedTeam, Spelling};
use std::collections::HashSet;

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

    /// What a paste would do to the roster. A fighter that the member may not change is refused, so its stored sheet is
    /// not shown either. Nothing is kept.
    pub(super) fn preview(&self, paste: Paste) -> Result<PasteResult, Error> {
        let whole = Roster::read(&self.guild.library()?)?;
        let own = if self.is_admitted()? { None } else { Some(self.roster()?) };
        let readable = own.as_ref().unwrap_or(&whole);
        let mut reading = paste.complete_from(&whole.fighters, &readable.fighters, &readable.teams);
        let mut count = whole.fighters.len();
        for accepted in std::mem::take(&mut reading.accepted) {
            match &accepted.before {
                Some(before) if !self.owns_fighter(before)? => {
                    let why = Denial::NotYourFighter(before.name.clone());
                    reading.problems.push(accepted.refused(why));
                }
                None if count >= MAX_FIGHTERS => reading.problems.push(accepted.refused(Denial::RosterFull)),
                before => {
                    count += usize::from(before.is_none());
                    reading.accepted.push(accepted);
                }
            }
        }
        // A doubt quotes the stored figure, so it too gives way to the refusal of somebody else's fighter.
        let refused: HashSet<_> =
            reading.problems.iter().filter_map(|problem| problem.fighter.as_deref().map(identity)).collect();
        for fighter in whole.fighters.iter().filter(|fighter| refused.contains(&identity(&fighter.name))) {
            let key = identity(&fighter.name);
            let is_about = |problem: &Problem| problem.fighter.as_ref().is_some_and(|name| identity(name) == key);
            if let Some(first) = reading.problems.iter().position(is_about)
                && !self.owns_fighter(fighter)?
            {
                let refusal = Problem::new(reading.problems[first].line, Denial::NotYourFighter(fighter.name.clone()));
                reading.problems.retain(|problem| !is_about(problem));
                reading.problems.insert(first, Problem { fighter: Some(fighter.name.clone()), ..refusal });
            }
        }
        Ok(reading)
    }

    /// Keeps each fighter and team that reads well and that the member may change. `author` wrote the text.
    pub(super) fn paste(&self, paste: Paste, author: UserId) -> Result<PasteResult, Error> {
        let mut reading = self.preview(paste)?;
        for accepted in &reading.accepted {
            let sheet = SavedItem::new(ItemKind::FIGHTER, &accepted.fighter.name, author, &accepted.fighter);
            self.guild.save_fighter(&SavedItem { added_by: self.caller().id, ..sheet })?;
        }
        let turned_away = reading.problems.iter().filter_map(|problem| problem.fighter.clone()).collect_vec();
        for (line, team) in std::mem::take(&mut reading.teams) {
            let saved = if team.members.iter().any(|member| turned_away.contains(&member.name)) {
                Err(Denial::TeamMemberRefused.into())
            } else {
                self.admit().and_then(|()| self.save_team(&team))
            };
            match saved {
                Ok(_) => reading.teams.push((line, team)),
                Err(Error::Refused(why)) => {
                    reading.problems.push(Problem::new(line, format!("the team {} is not saved: {why}", team.name)))
                }
                Err(fault) => return Err(fault),
            }
        }
        Ok(reading)
    }

    /// The names of the guild's own fighters whose sheets the member wrote, the last pasted first.
    pub(super) fn own_fighters(&self) -> Result<Vec<String>, Error> {
        let library = self.library()?;
        let written = library.of_kind(ItemKind::FIGHTER).filter(|item| item.owner == self.caller().id);
        let fighters: Vec<Fighter> = written.sorted_by_key(|item| item.age).map(SavedItem::read).try_collect()?;
        Ok(fighters.into_iter().filter(|fighter| !fighter.listing.is_rival).map(|fighter| fighter.name).collect())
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
