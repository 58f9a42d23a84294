//! Who meets in a dice battle, with their sheets resolved.

use itertools::Itertools;
use ringside_engine::{Outcome, Progress, Restored, Rolls, Ruleset, Seat, Side, Sink};
use ringside_referee::plugin::Game;
use serde::{Deserialize, Serialize};

use super::Entrant;
use crate::character::{Character, Species, Stats};
use crate::content::{Content, Move};
use crate::event::Event;
use crate::fight::{Choice, Fight, Refusal, Ruling};
use crate::position::Position;
use crate::state::State;

/// The version goes up when the same entries, rolls and choices would play out differently.
const ENGINE_VERSION: u32 = 2;
const MAX_FIGHTERS: usize = 4;

/// The settings that a dice battle fixes before anybody enters.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Terms {
    /// Everybody starts whole, and takes no wounds away.
    pub is_colosseum: bool,
    /// The first to enter on the first side goes first.
    pub has_aggressor: bool,
    pub round_cap: u16,
}

impl Terms {
    pub const USUAL: Self = Self { is_colosseum: false, has_aggressor: false, round_cap: 50 };

    /// Refuses a character that is in no state to fight on these terms.
    pub(crate) fn admit(&self, character: &Character) -> Result<(), SetupError> {
        if character.is_dead {
            return Err(SetupError::Dead(character.name.clone()));
        }
        if character.hp() == 0 && !self.is_colosseum {
            return Err(SetupError::Spent(character.name.clone()));
        }
        Ok(())
    }
}

/// Why some entrants cannot make a dice battle.
#[derive(Debug, Clone, PartialEq)]
pub enum SetupError {
    Dead(String),
    Spent(String),
    Twice(String),
    Move(String, String),
}

/// An entrant with the side, stats and moves that it fights with.
#[derive(Debug)]
pub struct Combatant {
    pub entrant: Entrant,
    pub side: Side,
    pub level: u8,
    pub element: String,
    pub stats: Stats,
    pub start_hp: u16,
    pub moves: Vec<Move>,
}

/// The entrants of a dice battle with their sheets resolved, ready to be fought many times.
#[derive(Debug)]
pub struct Matchup {
    pub content: &'static Content,
    pub terms: Terms,
    pub combatants: Vec<Combatant>,
}

impl Combatant {
    /// A fusion has the higher of each figure and one more, the greater HP and half of the lesser, the moves of both,
    /// and the Kulgenki's element.
    fn of(content: &'static Content, terms: &Terms, side: Side, entrant: &Entrant) -> Result<Self, SetupError> {
        let parts = &entrant.parts;
        let name = || entrant.name.clone();
        let figure = |of: fn(&Stats) -> i16| {
            parts.iter().map(|part| of(&part.stats)).max().unwrap_or(0) + i16::from(parts.len() > 1)
        };
        let pooled = |of: fn(&Character) -> u16| {
            parts.iter().map(of).sorted().rev().zip([1, 2]).map(|(hp, share)| hp / share).sum::<u16>()
        };
        let stats = Stats {
            hp: pooled(|part| part.stats.hp),
            speed: figure(|stats| stats.speed),
            defense: figure(|stats| stats.defense),
            physical: figure(|stats| stats.physical),
            magic: figure(|stats| stats.magic),
        };
        parts.iter().try_for_each(|part| terms.admit(part))?;
        let find = |name: &String| content.find_move(name).or(entrant.own_moves.iter().find(|own| own.name == *name));
        let known = parts
            .iter()
            .flat_map(|part| &part.moves)
            .map(|own| find(own).ok_or_else(|| SetupError::Move(name(), own.clone())));
        let moves: Vec<_> = known.chain(content.moves.iter().filter(|own| own.tier == 0).map(Ok)).try_collect()?;
        Ok(Self {
            entrant: entrant.clone(),
            side,
            level: parts.iter().map(|part| part.level).max().unwrap_or(1),
            element: parts.last().map(|part| part.element.clone()).unwrap_or_default(),
            start_hp: if terms.is_colosseum { stats.hp } else { pooled(Character::hp) },
            stats,
            moves: moves.into_iter().unique_by(|own| &own.name).cloned().collect(),
        })
    }

    pub fn is_fused(&self) -> bool {
        self.entrant.parts.len() > 1
    }

    pub(super) fn is_humakin(&self) -> bool {
        self.entrant.parts.iter().any(|part| part.kin == Species::Humakin)
    }
}

impl Matchup {
    pub fn seats(&self) -> impl Iterator<Item = Seat> + Clone + use<> {
        (0..self.combatants.len() as u8).map(Seat)
    }

    pub fn combatant(&self, seat: Seat) -> &Combatant {
        &self.combatants[seat.index()]
    }
}

impl Game for Matchup {
    type Content = Content;
    type Terms = Terms;
    type Entrant = Entrant;
    type Position = Position;
    type SetupError = SetupError;

    const MAX_ENTRANTS: usize = MAX_FIGHTERS;

    fn edition(content: &Content) -> String {
        format!("{ENGINE_VERSION}-{}", content.hash)
    }

    fn sides(_: &Terms) -> u8 {
        MAX_FIGHTERS as u8
    }

    fn side_capacity(_: &Terms, _: Side) -> usize {
        MAX_FIGHTERS - 1
    }

    fn name(entrant: &Entrant) -> &str {
        &entrant.name
    }

    fn claim(seated: &mut Entrant, entered: Entrant) {
        *seated = entered;
    }

    fn position(&self, state: &State) -> Position {
        Position::of(state)
    }

    fn restore(&self, position: Position) -> Option<Restored<State>> {
        Some(position.restore(self.content))
    }

    fn set_up(content: &'static Content, terms: &Terms, entrants: &[(Side, &Entrant)]) -> Result<Self, SetupError> {
        if let Some(twice) = entrants.iter().flat_map(|(_, entrant)| &entrant.at_stake).duplicates().next() {
            return Err(SetupError::Twice(twice.clone()));
        }
        let combatants =
            entrants.iter().map(|&(side, entrant)| Combatant::of(content, terms, side, entrant)).try_collect()?;
        Ok(Self { content, terms: terms.clone(), combatants })
    }
}

impl Ruleset for Matchup {
    type State = State;
    type Choice = Choice;
    type Ruling = Ruling;
    type Refusal = Refusal;
    type Event = Event;

    fn start(&self, rolls: Rolls, sink: &mut impl Sink<Event>) -> State {
        let mut state = State::new(self, rolls);
        Fight::new(self, &mut state, sink).open();
        state
    }

    fn waiting(&self, state: &State) -> impl Iterator<Item = Seat> {
        state.acting().into_iter()
    }

    fn legal(&self, state: &State, seat: Seat) -> Vec<Choice> {
        if state.acting() == Some(seat) {
            self.moves(state, seat).into_iter().chain([Choice::Pass]).collect()
        } else {
            Vec::new()
        }
    }

    fn pass(&self, _: &State, _: Seat) -> Choice {
        Choice::Pass
    }

    fn choose(&self, state: &mut State, seat: Seat) -> Choice {
        self.best_choice(state, seat)
    }

    fn apply(&self, state: &mut State, seat: Seat, choice: Choice, sink: &mut impl Sink<Event>) -> Result<(), Refusal> {
        if !self.legal(state, seat).contains(&choice) {
            return Err(Refusal::Illegal);
        }
        Fight::new(self, state, sink).play(seat, choice);
        Ok(())
    }

    fn rule(&self, state: &mut State, ruling: &Ruling, sink: &mut impl Sink<Event>) -> Result<(), Refusal> {
        Fight::new(self, state, sink).rule(ruling)
    }

    fn stop(&self, state: &mut State, winner: Option<Side>, sink: &mut impl Sink<Event>) {
        Fight::new(self, state, sink).conclude(winner, false);
    }

    fn reseed(&self, state: &mut State, rolls: Rolls) {
        state.rolls = rolls;
    }

    fn progress(&self, state: &State) -> Progress {
        state.progress
    }

    fn outcome(&self, state: &State) -> Option<Outcome> {
        state.outcome
    }
}
