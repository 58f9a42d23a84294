//! The arena and the duel as a game that the referee hosts.

mod entrants;
mod manual;
mod matches;
pub mod options;
mod report;
mod ruleset;

pub use matches::in_world;
use ringside_arena::content::Content;
use ringside_arena::setup::{Member, Rules, Setup, Switches, TEAM_SIZE, Team};
use ringside_arena::{ENGINE_VERSION, Matchup, Position, State};
use ringside_engine::files::{ContentError, File};
use ringside_engine::stored::GuildLibrary;
use ringside_engine::{Caller, Caveat, Restored, RulesId, Side};
use ringside_referee::plugin::{Game, Plugin};
use ringside_referee::{GameOption, Match, MatchRequest, Options, Refusal};
use serde::{Deserialize, Serialize};

use self::matches::ArenaMatch;
use crate::{Glossary, InvalidSetup, view};

/// An arena matchup as the referee hosts it. The arena's own crate knows nothing of the referee.
#[derive(Debug)]
pub struct Arena(pub(crate) Matchup);

/// The settings that a hosted arena battle or duel fixes before anybody enters.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Terms {
    pub switches: Switches,
}

impl Terms {
    fn setup(&self, entrants: &[(Side, &Member)]) -> Setup {
        let teams = Side::BOTH.map(|side| {
            let members = entrants.iter().filter(|entrant| entrant.0 == side).map(|entrant| entrant.1.clone());
            Team { name: None, members: members.collect() }
        });
        Setup { teams, switches: self.switches }
    }
}

impl Game for Arena {
    type Content = Glossary;
    type Terms = Terms;
    type Entrant = Member;
    type Position = Position;
    type SetupError = InvalidSetup;

    fn edition(glossary: &Glossary) -> String {
        format!("{ENGINE_VERSION}-{}", glossary.content.hash)
    }

    fn side_capacity(terms: &Terms, _: Side) -> usize {
        if terms.switches.rules == Rules::Duel { 1 } else { TEAM_SIZE }
    }

    fn name(entrant: &Member) -> &str {
        &entrant.fighter.name
    }

    fn position(&self, state: &State) -> Position {
        Position::of(state, self.0.setup())
    }

    fn restore(&self, position: Position) -> Option<Restored<State>> {
        self.0.restore(position)
    }

    fn set_up(glossary: &'static Glossary, terms: &Terms, entrants: &[(Side, &Member)]) -> Result<Self, InvalidSetup> {
        Matchup::new(glossary.content, terms.setup(entrants)).map(Self).map_err(InvalidSetup)
    }

    fn caveats(&self) -> &[Caveat] {
        self.0.caveats()
    }
}

impl Plugin for Arena {
    const FOLDER: &str = "arena";
    const RULES: &[RulesId] = &[options::ARENA, options::DUEL];
    const OPTIONS: &[GameOption] = options::ALL;
    const IS_OPTIONAL: bool = false;

    fn load(built_in: &[File], overrides: &[File]) -> Result<Glossary, ContentError> {
        Ok(Glossary::new(Box::leak(Box::new(Content::load(built_in, overrides)?))))
    }

    fn terms(options: &Options) -> Result<Terms, Refusal> {
        let switches = Switches::from(options::switches(options));
        switches.check().map_err(InvalidSetup)?;
        Ok(Terms { switches })
    }

    fn remarks(terms: &Terms) -> Vec<String> {
        view::odds::unusual(terms.switches).collect()
    }

    fn prepare(
        glossary: &'static Glossary,
        library: &GuildLibrary,
        request: &MatchRequest,
        _: Caller,
    ) -> Result<Box<dyn Match>, Refusal> {
        Ok(Box::new(ArenaMatch::read(glossary, library, request)?))
    }
}
