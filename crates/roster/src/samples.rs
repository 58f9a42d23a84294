//! Invented fighters, for the demo and for trying things before there is a roster.

use ringside_arena::setup::TEAM_SIZE;

use crate::roster::{Roster, SavedTeam};
use crate::{Glossary, paste};

pub const TEAMS: [&str; 2] = ["Dawn", "Dusk"];

/// The fighters of the sample paste, in their two teams.
pub fn roster(glossary: &'static Glossary, text: &str) -> Roster {
    let fighters = paste::read(text, glossary).complete(&[]).into_fighters();
    let teams = TEAMS.iter().zip(fighters.chunks(TEAM_SIZE));
    let teams = teams.map(|(name, members)| SavedTeam::new(name, members.iter().map(|fighter| &*fighter.name)));
    Roster { teams: teams.collect(), fighters, ..Roster::empty(glossary) }
}

#[cfg(test)]
pub mod tests {
    use std::sync::LazyLock;

    use ringside_arena::Matchup;
    use ringside_arena::scenario::content;
    use ringside_arena::setup::{Rules, Setup, Switches};
    use ringside_arena::worlds::Worlds;

    use super::*;
    use crate::paste::PasteResult;

    const PASTE: &str = include_str!("../../../data/samples.txt");

    pub fn glossary() -> &'static Glossary {
        static GLOSSARY: LazyLock<Glossary> = LazyLock::new(|| Glossary::new(content()));
        &GLOSSARY
    }

    pub fn sample_roster() -> Roster {
        roster(glossary(), PASTE)
    }

    fn sample_matchup() -> Matchup {
        let roster = sample_roster();
        let teams = [0, 1].map(|team| roster.field(&roster.teams[team]));
        Matchup::new(content(), Setup { teams, switches: Switches::usual(Rules::Arena) }).unwrap()
    }

    pub fn sample_worlds() -> Worlds {
        Worlds::new(&sample_roster().estimator(content()), sample_matchup().setup().clone()).unwrap()
    }

    #[test]
    fn the_samples_are_two_full_teams_with_nothing_suspicious() {
        let PasteResult { accepted, problems, .. } = paste::read(PASTE, glossary()).complete(&[]);
        assert_eq!((accepted.len(), problems), (2 * TEAM_SIZE, vec![]));
        assert!(accepted.iter().all(|accepted| accepted.notes.warnings.is_empty()));
    }
}
