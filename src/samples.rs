//! Invented fighters, for the demo and for trying things before there is a roster.

use ringside_arena::setup::TEAM_SIZE;
use ringside_engine::Rules;

use crate::glossary::Glossary;
use crate::host::library;
use crate::paste::{self, Reading};
use crate::roster::{Roster, SavedTeam};

/// As a team captain might collect them from chat, slips and all.
pub const PASTE: &str = include_str!("../data/samples.txt");
/// For dice battles.
pub const CHARACTERS: &str = include_str!("../data/characters.txt");
pub const TEAMS: [&str; 2] = ["Dawn", "Dusk"];

pub fn reading(glossary: &Glossary) -> Reading {
    paste::read(PASTE, glossary).complete(&[])
}

pub fn roster(glossary: &Glossary) -> Roster {
    let fighters = reading(glossary).into_fighters();
    let teams = TEAMS.iter().zip(fighters.chunks(TEAM_SIZE));
    let teams = teams.map(|(name, members)| SavedTeam::new(name, members.iter().map(|fighter| &*fighter.name)));
    let kept = library::read(glossary, Rules::Dice, "", CHARACTERS).unwrap_or_default();
    Roster { teams: teams.collect(), fighters, kept, ..Roster::default() }
}

/// Whether a guild has nobody yet for rules that the samples can play.
pub fn are_needed(roster: &Roster, rules: Rules) -> bool {
    match rules {
        Rules::Arena | Rules::Duel => roster.fighters.is_empty() && !roster.is_closed,
        Rules::Dice => roster.kept.iter().all(|kept| kept.rules != rules),
        Rules::Boss | Rules::Cards => false,
    }
}

#[cfg(test)]
pub mod tests {
    use std::sync::LazyLock;

    use ringside_arena::Matchup;
    use ringside_arena::scenario::content;
    use ringside_arena::setup::{Setup, Switches};
    use ringside_arena::worlds::Worlds;

    use super::*;

    pub fn glossary() -> &'static Glossary {
        static GLOSSARY: LazyLock<Glossary> =
            LazyLock::new(|| Glossary::new(content(), crate::glossary::Books::built_in()));
        &GLOSSARY
    }

    pub fn sample_roster() -> Roster {
        roster(glossary())
    }

    pub fn sample_matchup() -> Matchup {
        let roster = sample_roster();
        let teams = [0, 1].map(|team| roster.field(&roster.teams[team]));
        Matchup::new(content(), Setup { teams, switches: Switches::usual(Rules::Arena) }).unwrap()
    }

    pub fn sample_worlds() -> Worlds {
        Worlds::new(&sample_roster().estimator(content()), sample_matchup().setup().clone()).unwrap()
    }

    #[test]
    fn the_samples_are_two_full_teams_with_nothing_suspicious() {
        let Reading { accepted, problems } = reading(glossary());
        assert_eq!((accepted.len(), problems), (2 * TEAM_SIZE, vec![]));
        assert!(accepted.iter().all(|accepted| accepted.notes.warnings.is_empty()));
    }
}
