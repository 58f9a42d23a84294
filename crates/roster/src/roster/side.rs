//! A side as users write it: a saved team's name, or fighters with commas between them.

use itertools::Itertools;
use ringside_arena::fighter::Fighter;
use ringside_arena::setup::{Member, Setup, SwitchChoices, TEAM_SIZE, Team};
use ringside_engine::names::{Index, Match};
use ringside_referee::plugin::Suggestion;
use ringside_referee::typed::{SEPARATORS, continuations, items, list_item};

use super::{NotInRoster, Roster, SavedTeam};

/// Why a side, as a user wrote it, does not make a team.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
pub enum SideError {
    #[error("the roster is empty, so add some fighters first")]
    EmptyRoster,
    #[error("a side is a saved team, or 1 to {TEAM_SIZE} fighters with commas between them, not {0}")]
    Size(usize),
    #[error("{0} is on the same side twice")]
    Twice(String),
    #[error("the fighters of {0} have been removed, or are not open to you. /team set gives it others")]
    Deserted(String),
    #[error(transparent)]
    Unknown(#[from] NotInRoster),
}

/// A way in which a side is not quite what its user may think that they named.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Remark {
    Typo {
        typed: String,
        name: String,
    },
    /// Some of a saved team's fighters have been removed, or are out of the user's sight.
    ShortTeam {
        team: String,
        absent: usize,
    },
}

pub type Remarks = Vec<Remark>;

impl Roster {
    pub fn setup(&self, sides: [&str; 2], switches: SwitchChoices) -> Result<(Setup, Remarks), SideError> {
        let mut corrections = Vec::new();
        let [a, b] = sides.map(|side| self.side(side, &mut corrections));
        Ok((Setup { teams: [a?, b?], switches: switches.into() }, corrections))
    }

    pub fn side(&self, text: &str, corrections: &mut Remarks) -> Result<Team, SideError> {
        let teams = self.team_names();
        let fighters = self.fighter_names();
        let typed = items(text);
        let named = teams.identical(text).copied();
        match (named, &typed[..]) {
            (Some(team), _) => self.field_whole(team, corrections),
            (None, &[name]) => match (teams.find(name), fighters.find(name)) {
                // "Ace!" may be a team beside the fighter "Ace".
                (Match::Exact(team), _) if fighters.identical(name).is_none() => self.field_whole(team, corrections),
                (Match::Corrected(team, known), Match::Unknown) => {
                    corrections.push(Remark::Typo { typed: name.to_owned(), name: known.to_owned() });
                    self.field_whole(team, corrections)
                }
                _ => self.fighters_named(text, corrections).map_err(|why| match why {
                    SideError::Unknown(_) => self.unknown("team or fighter", self.names().not_found(name)).into(),
                    why => why,
                }),
            },
            (None, _) => self.fighters_named(text, corrections),
        }
    }

    fn field_whole(&self, team: &SavedTeam, corrections: &mut Remarks) -> Result<Team, SideError> {
        if team.members.is_empty() {
            return Err(SideError::Deserted(team.name.clone()));
        }
        corrections.extend(team.shortfall());
        Ok(self.field(team))
    }

    /// Reads one side or more: saved teams with commas between them, or any sides with `|` between them.
    pub fn sides(&self, text: &str, corrections: &mut Remarks) -> Result<Vec<Team>, SideError> {
        let teams = self.team_names();
        let fighters = self.fighter_names();
        let is_team = |name: &&str| {
            matches!(
                (teams.find(name), fighters.find(name)),
                (Match::Exact(_), _) | (Match::Corrected(..), Match::Unknown)
            )
        };
        let is_one_name = matches!(self.names().find(text), Match::Exact(_));
        let parts =
            if is_one_name { vec![text] } else { text.split('|').filter(|part| !part.trim().is_empty()).collect() };
        let sides = parts.into_iter().flat_map(|part| {
            let names = items(part);
            if !is_one_name && names.iter().all(is_team) { names } else { vec![part] }
        });
        sides.map(|side| self.side(side, corrections)).collect()
    }

    pub fn fighters_named(&self, text: &str, corrections: &mut Remarks) -> Result<Team, SideError> {
        let check = |size| if (1..=TEAM_SIZE).contains(&size) { Ok(()) } else { Err(SideError::Size(size)) };
        check(items(text).len())?;
        let found = self.fighters_listed(text, corrections)?;
        check(found.len())?;
        Ok(Team { name: None, members: found.into_iter().map(|fighter| Member::from(fighter.clone())).collect() })
    }

    /// Reads a list of any number of fighters, and refuses one that is named twice.
    pub fn fighters_listed(&self, text: &str, corrections: &mut Remarks) -> Result<Vec<&Fighter>, SideError> {
        if self.fighters.is_empty() && !self.is_closed {
            return Err(SideError::EmptyRoster);
        }
        let fighters = self.fighter_names();
        let mut found = Vec::new();
        for name in items(text) {
            match fighters.find(name) {
                Match::Exact(&fighter) => found.push(fighter),
                Match::Corrected(&fighter, known) => {
                    corrections.push(Remark::Typo { typed: name.to_owned(), name: known.to_owned() });
                    found.push(fighter);
                }
                _ => {
                    let unknown = || self.unknown("fighter", fighters.not_found(name));
                    found.extend(run_together(&fighters, name).ok_or_else(unknown)?);
                }
            }
        }
        if let Some(twice) = found.iter().map(|fighter| &fighter.name).duplicates().next() {
            return Err(SideError::Twice(twice.clone()));
        }
        Ok(found)
    }

    fn names(&self) -> Index<()> {
        let teams = self.teams.iter().map(|team| &team.name);
        teams.chain(self.fighters.iter().map(|fighter| &fighter.name)).map(|name| (name, ())).collect()
    }
}

/// Reads names with only spaces, a plus or an "and" between them.
fn run_together<'a>(fighters: &Index<&'a Fighter>, text: &str) -> Option<Vec<&'a Fighter>> {
    let words = text.split([' ', '+', '&', '/']).filter(|word| !word.is_empty() && !word.eq_ignore_ascii_case("and"));
    let found = words.map(|word| if let Match::Exact(&fighter) = fighters.find(word) { Some(fighter) } else { None });
    found.collect::<Option<Vec<_>>>().filter(|found| !found.is_empty())
}

/// Returns the sides that complete what has been typed so far, best first.
pub fn completions(roster: &Roster, typed: &str, with_teams: bool) -> Vec<String> {
    if with_teams && !typed.contains(SEPARATORS) {
        let is_team = |name: &str| roster.teams.iter().any(|team| team.name == name);
        return roster
            .names()
            .suggest(typed)
            .map(|name| if is_team(name) { name.to_owned() } else { list_item(name) })
            .collect();
    }
    continuations(&roster.fighter_names(), typed, TEAM_SIZE)
}

/// Works like [`completions`], for several sides with `|` between them, or several saved teams with commas.
pub fn opponent_completions(roster: &Roster, typed: &str) -> Vec<String> {
    let (done, last) =
        typed.rsplit_once('|').map_or((String::new(), typed), |(done, last)| (format!("{done}| "), last));
    let teams = roster.team_names();
    let is_teams = last.split_once(',').is_some_and(|(first, _)| teams.exact(first).is_some());
    let sides = if is_teams { continuations(&teams, last, usize::MAX) } else { completions(roster, last, true) };
    sides.into_iter().map(|side| format!("{done}{side}")).collect()
}

/// Labels each side with the marks of its estimated fighters. A phone may send the label in place of the value, and
/// both are read the same.
pub fn marked(roster: &Roster, sides: impl IntoIterator<Item = String>) -> Vec<Suggestion> {
    let title = |name: &str| roster.sheet(name).map_or(name.to_owned(), Fighter::title);
    sides.into_iter().map(|side| Suggestion { label: side.split(", ").map(title).join(", "), value: side }).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::samples::tests::sample_roster;

    fn names(roster: &Roster, text: &str) -> Result<String, SideError> {
        let team = roster.side(text, &mut Vec::new())?;
        Ok(team.members.iter().map(|member| &member.fighter.name).join("|"))
    }

    #[test]
    fn a_list_reads_the_same_however_it_is_separated() {
        for text in
            ["Brannock,Ysolde", " brannock , YSOLDE, ", "Brannock; Ysolde", "Brannock Ysolde", "Brannock and Ysolde"]
        {
            assert_eq!(names(&sample_roster(), text).as_deref(), Ok("Brannock|Ysolde"), "{text}");
        }
    }

    #[test]
    fn quotes_keep_a_name_with_a_comma_whole() {
        let mut roster = sample_roster();
        roster.fighters[0].name = "Ann, the Bold".into();
        assert_eq!(names(&roster, "Ysolde, \"Ann, the Bold\"").as_deref(), Ok("Ysolde|Ann, the Bold"));
        assert_eq!(completions(&roster, "Ysolde, ann", true)[0], "Ysolde, \"Ann, the Bold\"");
    }

    #[test]
    fn a_team_with_nearly_a_fighters_name_does_not_take_its_place() {
        let mut roster = sample_roster();
        roster.teams[0].name = "Ysolde!".into();
        let size = |text| roster.side(text, &mut Vec::new()).unwrap().members.len();
        assert_eq!([size("ysolde"), size("ysolde!")], [1, 4]);
    }

    #[test]
    fn a_typo_is_corrected_and_listed() {
        let mut corrections = Vec::new();
        sample_roster().side("Branock, Ysolde", &mut corrections).unwrap();
        assert_eq!(corrections, [Remark::Typo { typed: "Branock".into(), name: "Brannock".into() }]);
    }

    #[test]
    fn a_refusal_names_its_cause() {
        let refusal = |text| names(&sample_roster(), text).unwrap_err().to_string();
        assert!(refusal("Ysolde, Bran").starts_with("there is no fighter \"Bran\" (nearest: Brannock"));
        assert!(refusal("Dawnbreak").starts_with("there is no team or fighter \"Dawnbreak\" (nearest: Dawn"));
        assert_eq!(refusal("Ysolde, ysolde"), "Ysolde is on the same side twice");
        assert!(refusal("a,b,c,d,e").ends_with("not 5"));
    }

    #[test]
    fn completion_offers_teams_first_and_nobody_twice() {
        let roster = sample_roster();
        assert_eq!(completions(&roster, "", true)[..3], ["Dawn", "Dusk", "Brannock"]);
        assert_eq!(completions(&roster, "Brannock,", true).len(), 7);
    }
}
