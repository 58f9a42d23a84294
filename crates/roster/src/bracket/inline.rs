//! Teams that the pairings themselves define, by class and rating: `Frost: Guardian 7.8M, Sage 6.1M`.

use std::ops::Range;
use std::sync::LazyLock;

use itertools::Itertools;
use regex::Regex;
use ringside_arena::fighter::Fighter;
use ringside_arena::setup::{Member, TEAM_SIZE, Team};
use ringside_engine::names::{Index, identity};
use ringside_message::clip;
use ringside_referee::typed::{MAX_NAME, tidy_name};

use super::{DrawError, MAX_TEAMS};
use crate::roster::{Remark, Remarks, Roster, Sketch};

/// What comes before a team's name and is no part of it: another team and its "vs", a separator, or a number in a list.
static LEAD: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?i)^(?:.*(?:^|\s)(?:vs?\.?|versus|beat|bye)\s+|.*[,;|]\s*|[\s)]*#?\d+[.)]\s+|[\s)]*[-*•]\s+|[\s)]*)")
        .expect("a valid pattern")
});

/// A figure with a unit. One that is left beside a team's fighters belongs to a class that could not be read.
static RATING: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"(?i)(?:\p{L}+\s+)?\d[\d.,]*\s?[kmb]\b").expect("a valid pattern"));

/// A reader that takes the definitions out of pairings, and leaves each team's name in its place.
pub struct InlineTeams<'a> {
    roster: &'a Roster,
    /// A known team or fighter may have a name that reads like a class and a rating.
    known: Index<()>,
    pub teams: Vec<Team>,
    pub remarks: Remarks,
}

impl<'a> InlineTeams<'a> {
    pub fn new(roster: &'a Roster, known: &[Team]) -> Self {
        Self {
            roster,
            known: known.iter().map(|team| (team.title(), ())).collect(),
            teams: Vec::new(),
            remarks: Vec::new(),
        }
    }

    /// Returns the line with only the names of the teams that it defines, and those teams' places in [`Self::teams`].
    pub fn take_from(&mut self, line: &str) -> Result<(String, Vec<usize>), DrawError> {
        let mut runs: Vec<(Range<usize>, Vec<Sketch>)> = Vec::new();
        for (at, sketch) in Sketch::find_all(self.roster.glossary, line) {
            if self.known.exact(&line[at.clone()]).is_some() {
                continue;
            }
            match runs.last_mut() {
                Some((run, sketches)) if Sketch::is_joiner(&line[run.end..at.start]) => {
                    run.end = at.end;
                    sketches.push(sketch?);
                }
                _ => runs.push((at, vec![sketch?])),
            }
        }
        let mut rest = String::new();
        let (mut read, mut defined) = (0, Vec::new());
        for (run, sketches) in runs {
            let before = line[read..run.start].trim_end_matches(|c: char| !c.is_alphanumeric());
            // The space lets a "vs" with no name after it count as a lead.
            let before = format!("{before} ");
            let (lead, name) = before.split_at(LEAD.find(&before).map_or(0, |lead| lead.end()));
            let place = self.define(name, &sketches)?;
            rest += &format!("{lead} {} ", self.teams[place].title());
            defined.push(place);
            read = run.end;
        }
        rest += &line[read..];
        match RATING.find(&rest).filter(|stray| !defined.is_empty() && self.known.exact(stray.as_str()).is_none()) {
            Some(stray) => Err(DrawError::NoClass(stray.as_str().to_owned())),
            None => Ok((rest, defined)),
        }
    }

    /// Returns the team's place. One that has no name is numbered.
    fn define(&mut self, name: &str, sketches: &[Sketch]) -> Result<usize, DrawError> {
        let name = clip(&tidy_name(name.trim_matches(|c: char| c.is_whitespace() || "*_\"".contains(c))), MAX_NAME);
        let name = if name.is_empty() { format!("Team {}", self.teams.len() + 1) } else { name };
        if sketches.len() > TEAM_SIZE {
            return Err(DrawError::TeamSize(name, sketches.len()));
        }
        if self.teams.len() == MAX_TEAMS {
            return Err(DrawError::Places);
        }
        let mut fighters: Vec<Fighter> = Vec::new();
        for sketch in sketches {
            let fighter = self.roster.estimate(sketch, &fighters)?;
            self.remarks.extend(sketch.level.is_none().then_some(Remark::GuessedLevel(fighter.level)));
            fighters.push(fighter);
        }
        let members = fighters.into_iter().map(Member::from).collect_vec();
        match self.teams.iter().position(|team| identity(&team.title()) == identity(&name)) {
            Some(earlier) if self.teams[earlier].members != members => Err(DrawError::Redefined(name)),
            Some(earlier) => Ok(earlier),
            None => {
                self.teams.push(Team { name: Some(name), members });
                Ok(self.teams.len() - 1)
            }
        }
    }
}
