//! A side as users write it: a saved team's name, or fighters with commas between them. A fighter is a name, the start
//! of one, "me", or a class with a rating.

use itertools::Itertools;
use ringside_arena::fighter::Fighter;
use ringside_arena::rank::Level;
use ringside_arena::setup::{Member, Setup, SwitchChoices, TEAM_SIZE, Team};
use ringside_engine::names::{Index, Match, identity};
use ringside_referee::typed::{items, list_item};

use super::{NotInRoster, PlayerError, Roster, SavedTeam, Sketch, SketchError};

pub(super) const MY_TEAM: &str = "my team";
const WORDS_FOR_ME: [&str; 2] = ["me", "myself"];
const WORDS_FOR_MY_TEAM: [&str; 3] = [MY_TEAM, "myteam", "our team"];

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
    #[error(transparent)]
    Sketch(#[from] SketchError),
    #[error(transparent)]
    Player(#[from] PlayerError),
}

/// A way in which a side is not quite what its user may think that they named.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Remark {
    Typo {
        typed: String,
        name: String,
    },
    /// A fighter was given by class and rating alone, and is taken to have this level.
    GuessedLevel(Level),
    /// A team of a bracket is gone or out of the user's sight, and plays as an estimate.
    StandIn(String),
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
                (_, Match::Exact(_)) => self.fighters_named(text, corrections),
                _ if WORDS_FOR_MY_TEAM.contains(&&*identity(name)) => {
                    let team = self.my_team()?;
                    corrections.extend(self.saved(&team).and_then(SavedTeam::shortfall));
                    Ok(team)
                }
                _ if WORDS_FOR_ME.contains(&&*identity(name)) => self.fighters_named(text, corrections),
                _ if teams.starting_with(name).next().is_some() => match teams.starting_with(name).exactly_one() {
                    Ok(team) if fighters.starting_with(name).next().is_none() => self.field_whole(team, corrections),
                    _ => Err(self.unknown("team or fighter", self.names().not_found(name)).into()),
                },
                (Match::Corrected(team, known), Match::Unknown) if fighters.starting_with(name).next().is_none() => {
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
        check(items(&self.without_commas_in_ratings(text)).len())?;
        let found = self.fighters_listed(text, corrections)?;
        check(found.len())?;
        Ok(Team { name: None, members: found.into_iter().map(Member::from).collect() })
    }

    /// Reads a list of any number of fighters, and refuses one that is named twice.
    pub fn fighters_listed(&self, text: &str, corrections: &mut Remarks) -> Result<Vec<Fighter>, SideError> {
        let fighters = self.fighter_names();
        let mut found = Vec::new();
        for name in items(&self.without_commas_in_ratings(text)) {
            if let Some(&fighter) = fighters.exact(name) {
                found.push(fighter.clone());
            } else if let Some(sketches) = Sketch::read_all(self.glossary, name) {
                for sketch in sketches? {
                    let fighter = self.estimate(&sketch, &found)?;
                    corrections.extend(sketch.level.is_none().then_some(Remark::GuessedLevel(fighter.level)));
                    found.push(fighter);
                }
            } else {
                found.extend(self.meant_by(&fighters, name, corrections)?.into_iter().cloned());
            }
        }
        if let Some(twice) = found.iter().map(|fighter| &fighter.name).duplicates().next() {
            return Err(SideError::Twice(twice.clone()));
        }
        Ok(found)
    }

    /// Reads an item of a list that is not quite a name. A start comes before a typo, and one that several names have
    /// is refused.
    fn meant_by<'a>(
        &'a self,
        fighters: &Index<&'a Fighter>,
        name: &str,
        corrections: &mut Remarks,
    ) -> Result<Vec<&'a Fighter>, SideError> {
        if WORDS_FOR_ME.contains(&&*identity(name)) {
            return Ok(vec![self.me()?]);
        }
        let starts_with_class =
            || name.split_whitespace().next().and_then(|word| self.glossary.classes.exact(word)).is_some();
        match (fighters.starting_with(name).at_most_one(), fighters.find(name)) {
            (Ok(Some(&fighter)), _) => return Ok(vec![fighter]),
            (Ok(None), _) if starts_with_class() && fighters.find(name) == Match::Unknown => {
                return Err(SketchError::Rating(name.to_owned()).into());
            }
            (Ok(None), Match::Corrected(&fighter, known)) => {
                corrections.push(Remark::Typo { typed: name.to_owned(), name: known.to_owned() });
                return Ok(vec![fighter]);
            }
            _ if self.fighters.is_empty() && !self.is_closed => return Err(SideError::EmptyRoster),
            _ => {}
        }
        Ok(run_together(fighters, self.me().ok(), name)
            .ok_or_else(|| self.unknown("fighter", fighters.not_found(name)))?)
    }

    /// Respells `Guardian 7,8M`, which a list would cut in two.
    fn without_commas_in_ratings(&self, text: &str) -> String {
        let mut respelt = text.to_owned();
        for (at, sketch) in Sketch::find_all(self.glossary, text).into_iter().rev() {
            if let (Ok(sketch), true) = (sketch, text[at.clone()].contains(',')) {
                respelt.replace_range(at, &sketch.to_string());
            }
        }
        respelt
    }

    /// A side as a user would write it.
    pub fn text_of(&self, team: &Team) -> String {
        let listed = || team.members.iter().map(|member| list_item(&member.fighter.name)).join(", ");
        self.saved_as_is(team).map_or_else(listed, |saved| saved.name.clone())
    }

    pub(super) fn names(&self) -> Index<()> {
        let teams = self.teams.iter().map(|team| &team.name);
        teams.chain(self.fighters.iter().map(|fighter| &fighter.name)).map(|name| (name, ())).collect()
    }
}

/// Reads names or their starts with only spaces, a plus or an "and" between them.
fn run_together<'a>(fighters: &Index<&'a Fighter>, me: Option<&'a Fighter>, text: &str) -> Option<Vec<&'a Fighter>> {
    let words = text.split([' ', '+', '&', '/']).filter(|word| !word.is_empty() && !word.eq_ignore_ascii_case("and"));
    let found = words.map(|word| match fighters.exact(word) {
        None if WORDS_FOR_ME.contains(&&*identity(word)) => me,
        found => found.or_else(|| fighters.starting_with(word).exactly_one().ok()).copied(),
    });
    found.collect::<Option<Vec<_>>>().filter(|found| !found.is_empty())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::roster::completions;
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
    fn a_start_that_only_one_name_has_is_enough() {
        let mut roster = sample_roster();
        assert_eq!([names(&roster, "bra,yso"), names(&roster, "Bra Yso")].map(Result::unwrap), ["Brannock|Ysolde"; 2]);
        assert_eq!(roster.side("daw", &mut Vec::new()).unwrap().title(), "Dawn");
        roster.fighters[7].name = "Bram".into();
        assert!(names(&roster, "bra,yso").unwrap_err().to_string().contains("Brannock"));
    }

    #[test]
    fn classes_and_ratings_read_the_same_however_they_are_written() {
        let roster = Roster::empty(sample_roster().glossary);
        let clean = roster.side("Guardian 7.8M, Conqueror 6.6M", &mut Vec::new()).unwrap();
        assert_eq!(clean.members[0].fighter.listing.rating, Some(7_800_000));
        // The real sheets of tier 4 near those ratings are of levels 110 to 114.
        assert!(clean.members.iter().all(|member| (110..=114).contains(&member.fighter.level.get())));
        for text in [
            "guardian 7.8m conqueror 6.6m",
            "Guardian 7,8M, Conqueror 6,6 M",
            "Guardian 7,800,000; Conqueror 6600K",
            "7.8M Guardian, 6.6M Conqueror",
            "Gaurdian: 7.8M + conq (6.6M)",
            "≈Guardian 7.8M, ≈Conqueror 6.6M",
        ] {
            assert_eq!(roster.side(text, &mut Vec::new()).as_ref(), Ok(&clean), "{text}");
        }
    }

    #[test]
    fn a_sketch_takes_a_level_and_can_be_saved_beside_its_twin() {
        let roster = sample_roster();
        let team = roster.side("Guardian 140 7.8M, Guardian 7.8M lv140, Ysolde", &mut Vec::new()).unwrap();
        assert_eq!(
            names(&roster, &roster.text_of(&team)).unwrap(),
            "Guardian 7.8M Lv 140|Guardian 7.8M Lv 140 (2)|Ysolde"
        );
        assert_eq!(team.members[1].fighter.level.get(), 140);
        let saving = Roster { teams: vec![roster.line_up("Them".into(), &team)], ..sample_roster() };
        let read = Roster::read(roster.glossary, &saving.items().into()).unwrap();
        assert_eq!(read.side("Them", &mut Vec::new()).unwrap().members, team.members);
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
        assert!(refusal("Ysolde, Brawn").starts_with("there is no fighter \"Brawn\""));
        assert!(
            refusal("Guardian 7.8").contains("needs its whole rating")
                && refusal("Ysolde, Sage").contains("whole rating")
        );
        assert!(refusal("Knight 900K").contains("as in Knight 900K Lv 60"));
        assert!(refusal("me").contains("which fighter is you"));
        assert!(refusal("Dawnbreak").starts_with("there is no team or fighter \"Dawnbreak\" (nearest: Dawn"));
        assert_eq!(refusal("Ysolde, ysolde"), "Ysolde is on the same side twice");
        assert!(refusal("a,b,c,d,e").ends_with("not 5"));
    }
}
