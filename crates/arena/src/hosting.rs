//! The arena and the duel as games that a referee can host.

use ringside_engine::{Game, Rules, Side};
use serde::{Deserialize, Serialize};

use super::Matchup;
use super::content::Content;
use super::setup::{Member, Setup, SetupError, Switches, TEAM_SIZE, Team};

/// It goes up when the same setup, rolls and choices would play out differently.
const ENGINE_VERSION: u32 = 2;

/// The settings that a hosted arena battle or duel fixes before anybody enters.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Terms {
    pub switches: Switches,
}

impl Terms {
    pub fn setup(&self, entrants: &[(Side, &Member)]) -> Setup {
        let teams = Side::BOTH.map(|side| {
            let members = entrants.iter().filter(|entrant| entrant.0 == side).map(|entrant| entrant.1.clone());
            Team { name: None, members: members.collect() }
        });
        Setup { teams, switches: self.switches }
    }
}

impl Game for Matchup {
    type Content = Content;
    type Terms = Terms;
    type Entrant = Member;
    type Objection = SetupError;

    fn edition(content: &Content) -> String {
        format!("{ENGINE_VERSION}-{}", content.hash)
    }

    fn sides(_: &Terms) -> u8 {
        2
    }

    fn room(terms: &Terms, _: Side) -> usize {
        if terms.switches.rules == Rules::Duel { 1 } else { TEAM_SIZE }
    }

    fn name(entrant: &Member) -> &str {
        &entrant.fighter.name
    }

    fn convene(content: &'static Content, terms: &Terms, entrants: &[(Side, &Member)]) -> Result<Self, SetupError> {
        Self::new(content, terms.setup(entrants))
    }

    fn caveats(&self) -> &[ringside_engine::Caveat] {
        Matchup::caveats(self)
    }
}
