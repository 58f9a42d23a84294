//! A match of the roster's fighters, with all that is not known about them.

use ringside_arena::Matchup;
use ringside_arena::setup::Setup;
use ringside_arena::worlds::Worlds;
use ringside_engine::stored::GuildLibrary;
use ringside_engine::{BattleId, BattleSeed, ItemId, Seed, Side};
use ringside_referee::battle::BattleSettings;
use ringside_referee::odds::{OddsReport, OddsRun};
use ringside_referee::plugin::{Game, Party};
use ringside_referee::{HostedBattle, KnownMatch, Match, MatchRequest, Options, Refusal};

use super::report::ArenaOdds;
use super::{Arena, Terms, options};
use crate::forecast::OddsQuestion;
use crate::roster::Roster;
use crate::{Glossary, InvalidSetup, view};

/// The error for a request with another number of sides.
#[derive(Debug, thiserror::Error)]
#[error("the arena and the duel have two sides")]
struct NotTwoSides;

/// Two teams of a roster. Its odds are over many worlds, and a battle of it is fought in one.
pub struct ArenaMatch {
    glossary: &'static Glossary,
    roster: Roster,
    setup: Setup,
    /// The setup before the edits that the options make.
    unedited: Setup,
    options: Options,
    notes: Vec<String>,
}

impl ArenaMatch {
    pub fn read(glossary: &'static Glossary, library: &GuildLibrary, request: &MatchRequest) -> Result<Self, Refusal> {
        let MatchRequest { options, sides } = request;
        let [first, second] = &sides[..] else { return Err(Refusal::game(NotTwoSides)) };
        let mut corrections = Vec::new();
        let roster = options::roster(glossary, library, options, &mut corrections)?;
        let (unedited, in_sides) = roster.setup([first, second], options::switches(options))?;
        corrections.extend(in_sides);
        let mut setup = unedited.clone();
        let edits = options::edit(glossary, &mut setup, options)?;
        Matchup::new(glossary.content, setup.clone()).map_err(InvalidSetup)?;
        let notes = view::odds::correction_notes(&corrections).chain(edits).collect();
        Ok(Self { glossary, roster, setup, unedited, options: options.clone(), notes })
    }
}

impl Match for ArenaMatch {
    fn stage(
        &self,
        id: BattleId,
        seed: BattleSeed,
        settings: BattleSettings,
        played: &[Side],
    ) -> Result<Box<dyn HostedBattle>, Refusal> {
        let worlds =
            Worlds::new(&self.roster.estimator(self.glossary.content), self.setup.clone()).map_err(InvalidSetup)?;
        in_world(self.glossary, &worlds, seed)?.stage(id, seed, settings, played)
    }

    fn odds(&self, run: OddsRun) -> Result<Box<dyn OddsReport>, Refusal> {
        let estimator = self.roster.estimator(self.glossary.content);
        let worlds = Worlds::planned_by(options::planner(&self.options), &estimator, self.setup.clone())
            .map_err(InvalidSetup)?;
        let question = OddsQuestion::new(self.setup.clone(), run.seed, run.fights);
        let forecast = question.forecast(worlds, run.effort, |setup, odds| {
            run.show_draft(&view::odds::title(setup), &view::odds::titles(setup), odds);
        })?;
        Ok(Box::new(ArenaOdds {
            question: question.answered(&forecast.odds),
            forecast,
            estimator,
            stale: self.roster.stale(&self.setup),
            unedited: (self.unedited != self.setup).then(|| self.unedited.clone()),
            edition: Arena::edition(self.glossary),
            wants_details: self.options.switch(options::DETAILS) == Some(true),
        }))
    }

    fn notes(&self) -> Vec<String> {
        self.notes.clone()
    }

    fn items(&self) -> Vec<ItemId> {
        self.setup.teams.iter().flat_map(|team| self.roster.items_in(team)).collect()
    }

    fn last_matches(&self, seed: Seed) -> Vec<(ItemId, serde_json::Value)> {
        self.roster.last_matches(&self.setup, seed)
    }
}

/// Returns the match in the world that this seed draws. The match must then be staged with the same seed.
pub fn in_world(glossary: &'static Glossary, worlds: &Worlds, seed: BattleSeed) -> Result<Box<dyn Match>, Refusal> {
    let Setup { teams, switches } = worlds.draw(seed);
    let sides = teams.map(|team| Party { name: team.name, entrants: team.members });
    Ok(Box::new(KnownMatch::<Arena>::new(
        glossary,
        options::rules_id(switches.rules),
        Terms { switches },
        sides.into(),
    )?))
}
