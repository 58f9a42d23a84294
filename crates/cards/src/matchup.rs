//! The duel itself. It reads a card's attributes, and nothing else of it.

use itertools::Itertools;
use ringside_engine::{Outcome, Progress, Restored, Rolls, Ruleset, Seat, Side, Sink, Vitals};
use ringside_referee::plugin::Game;
use serde::{Deserialize, Serialize};

use crate::content::{Attributes, Content, Level};
use crate::event::Event;

/// The version goes up when the same cards and rolls would play out differently.
const ENGINE_VERSION: u32 = 1;
/// At the round cap, shares of HP that are closer than this make a draw.
const DRAW_MARGIN: f64 = 0.01;
/// The steps in which Volatility's factor is drawn.
const VOLATILITY_STEPS: usize = 1 << 20;

/// The settings that a card duel fixes before anybody enters.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Terms {
    pub round_cap: u16,
}

impl Terms {
    pub const USUAL: Self = Self { round_cap: 120 };
}

/// A card that is entered in a duel, by its name and its level.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Entrant {
    pub card: String,
    pub level: Level,
}

/// What a card does with its action. Only one is ever open, so nobody is ever asked.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Choice {
    Strike,
    /// A card passes only when the referee skips its turn.
    Pass,
}

/// A referee's change to one card's HP.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Ruling {
    pub side: Side,
    pub hp: u64,
}

/// Why a card duel cannot be set up, or why a choice or a ruling in it is not allowed.
#[derive(Debug, Clone, PartialEq)]
pub enum SetupError {
    Sides,
    Unknown(String),
    Turn,
    AboveMaxHp,
}

/// Two cards with their attributes worked out, ready to be fought many times.
#[derive(Debug)]
pub struct Matchup {
    pub content: &'static Content,
    pub entrants: [Entrant; 2],
    pub cards: [Attributes; 2],
    pub(super) terms: Terms,
}

/// A card duel at one moment: both cards' HP, and whose action is next.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct State {
    rolls: Rolls,
    pub progress: Progress,
    outcome: Option<Outcome>,
    hp: [f64; 2],
    /// Whose action it is, and whether that is the round's second.
    pub next: (Side, bool),
}

impl Attributes {
    pub fn hit_chance(&self, target: &Self) -> f64 {
        (0.9 + 0.004 * (self.accuracy - target.evasion)).clamp(0.45, 0.99)
    }

    /// Returns the damage of a hit before any critical and Volatility.
    pub fn base_damage(&self, target: &Self) -> f64 {
        self.attack * self.attack / (self.attack + target.defense * (1.0 - self.penetration).max(0.05))
    }
}

fn other(side: Side) -> Side {
    Side(1 - side.0)
}

impl Matchup {
    pub fn vitals(&self, state: &State, side: Side) -> Vitals {
        Vitals { hp: state.hp[side.index()] as u64, max_hp: self.cards[side.index()].hp as u64, shield: 0 }
    }

    pub fn share(&self, state: &State, side: Side) -> f64 {
        state.hp[side.index()] / self.cards[side.index()].hp
    }

    fn begin_round(&self, state: &mut State, sink: &mut impl Sink<Event>) {
        let is_first = state.rolls.chance(self.cards[0].speed / (self.cards[0].speed + self.cards[1].speed));
        state.progress.round += 1;
        state.next = (Side(u8::from(!is_first)), false);
        sink.emit(&Event::Round { round: state.progress.round });
    }

    fn strike(&self, state: &mut State, side: Side, sink: &mut impl Sink<Event>) {
        let own = &self.cards[side.index()];
        let target = &self.cards[other(side).index()];
        let State { rolls, hp, .. } = state;
        let regenerated = (own.regeneration * own.hp).round().min(own.hp - hp[side.index()]);
        let is_hit = rolls.chance(own.hit_chance(target));
        let is_critical = is_hit && rolls.chance(own.crit_rate);
        let damage = is_hit.then(|| {
            let factor =
                1.0 + own.volatility * (2.0 * rolls.below(VOLATILITY_STEPS + 1) as f64 / VOLATILITY_STEPS as f64 - 1.0);
            (own.base_damage(target) * factor * if is_critical { own.crit_damage } else { 1.0 }).round().max(1.0)
        });
        let taken = damage.unwrap_or(0.0).min(hp[other(side).index()]);
        let stolen = (own.lifesteal * taken).round().min(own.hp - hp[side.index()] - regenerated);
        hp[other(side).index()] -= taken;
        hp[side.index()] += regenerated + stolen;
        let [regenerated, taken, stolen] = [regenerated, taken, stolen].map(|points| points as u64);
        sink.emit(&Event::Strike {
            side,
            regenerated,
            damage: damage.map(|damage| damage as u64),
            is_critical,
            taken,
            stolen,
        });
    }

    /// Ends the duel if a card has fallen, and returns whether one has.
    fn check_fall(&self, state: &mut State, sink: &mut impl Sink<Event>) -> bool {
        let Some(side) = Side::BOTH.into_iter().find(|side| state.hp[side.index()] == 0.0) else { return false };
        sink.emit(&Event::Fall { side });
        self.conclude(state, Some(other(side)), false, sink);
        true
    }

    fn report_standings(&self, state: &State, sink: &mut impl Sink<Event>) {
        for side in Side::BOTH {
            sink.emit(&Event::Standing { side, vitals: self.vitals(state, side) });
        }
    }

    fn conclude(&self, state: &mut State, winner: Option<Side>, timed_out: bool, sink: &mut impl Sink<Event>) {
        let outcome = Outcome { winner, rounds: state.progress.round, turns: state.progress.turn, timed_out };
        state.outcome = Some(outcome);
        self.report_standings(state, sink);
        sink.emit(&Event::End(outcome));
    }
}

impl Game for Matchup {
    type Content = Content;
    type Terms = Terms;
    type Entrant = Entrant;
    type Position = State;
    type SetupError = SetupError;

    const HAS_CHOICES: bool = false;

    fn edition(content: &Content) -> String {
        format!("{ENGINE_VERSION}-{}", content.hash)
    }

    fn side_capacity(_: &Terms, _: Side) -> usize {
        1
    }

    fn name(entrant: &Entrant) -> &str {
        &entrant.card
    }

    fn position(&self, state: &State) -> State {
        state.clone()
    }

    fn restore(&self, position: State) -> Option<Restored<State>> {
        let hp = [0, 1].map(|side| position.hp[side].min(self.cards[side].hp));
        Some(Restored { state: State { hp, ..position }, missing: Vec::new() })
    }

    fn set_up(content: &'static Content, terms: &Terms, entrants: &[(Side, &Entrant)]) -> Result<Self, SetupError> {
        let entrants: [Entrant; 2] =
            entrants.iter().map(|&(_, entrant)| entrant.clone()).collect_array().ok_or(SetupError::Sides)?;
        let [first, second] = entrants.each_ref().map(|Entrant { card, level }| {
            let found =
                content.cards.iter().find(|own| own.name == *card).ok_or_else(|| SetupError::Unknown(card.clone()));
            found.map(|card| content.attributes(card, *level))
        });
        Ok(Self { content, entrants, cards: [first?, second?], terms: terms.clone() })
    }
}

impl Ruleset for Matchup {
    type State = State;
    type Choice = Choice;
    type Ruling = Ruling;
    type Refusal = SetupError;
    type Event = Event;

    fn start(&self, rolls: Rolls, sink: &mut impl Sink<Event>) -> State {
        let progress = Progress { round: 0, turn: 0 };
        let hp = self.cards.map(|card| card.hp);
        let mut state = State { rolls, progress, outcome: None, hp, next: (Side(0), false) };
        for (side, entrant) in Side::BOTH.into_iter().zip(&self.entrants) {
            sink.emit(&Event::Appear { side, name: entrant.card.clone(), vitals: self.vitals(&state, side) });
        }
        self.begin_round(&mut state, sink);
        state
    }

    fn waiting(&self, state: &State) -> impl Iterator<Item = Seat> {
        state.outcome.is_none().then_some(Seat(state.next.0.0)).into_iter()
    }

    fn legal(&self, state: &State, seat: Seat) -> Vec<Choice> {
        self.waiting(state).filter(|&own| own == seat).map(|_| Choice::Strike).collect()
    }

    fn pass(&self, _: &State, _: Seat) -> Choice {
        Choice::Pass
    }

    fn choose(&self, _: &mut State, _: Seat) -> Choice {
        Choice::Strike
    }

    fn apply(
        &self,
        state: &mut State,
        seat: Seat,
        choice: Choice,
        sink: &mut impl Sink<Event>,
    ) -> Result<(), SetupError> {
        if !self.waiting(state).contains(&seat) {
            return Err(SetupError::Turn);
        }
        let (side, is_second) = state.next;
        state.progress.turn += 1;
        if choice == Choice::Strike {
            self.strike(state, side, sink);
        }
        let lead = self.share(state, Side(0)) - self.share(state, Side(1));
        match (self.check_fall(state, sink), is_second) {
            (true, _) => {}
            (_, false) => state.next = (other(side), true),
            _ if state.progress.round >= self.terms.round_cap => {
                self.conclude(state, (lead.abs() >= DRAW_MARGIN).then_some(Side(u8::from(lead < 0.0))), true, sink);
            }
            _ => {
                self.report_standings(state, sink);
                self.begin_round(state, sink);
            }
        }
        Ok(())
    }

    fn rule(
        &self,
        state: &mut State,
        &Ruling { side, hp }: &Ruling,
        sink: &mut impl Sink<Event>,
    ) -> Result<(), SetupError> {
        let most = self.cards.get(side.index()).ok_or(SetupError::Sides)?.hp;
        if hp as f64 > most {
            return Err(SetupError::AboveMaxHp);
        }
        state.hp[side.index()] = hp as f64;
        sink.emit(&Event::Ruled { side, vitals: self.vitals(state, side) });
        self.check_fall(state, sink);
        Ok(())
    }

    fn stop(&self, state: &mut State, winner: Option<Side>, sink: &mut impl Sink<Event>) {
        self.conclude(state, winner, false, sink);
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
