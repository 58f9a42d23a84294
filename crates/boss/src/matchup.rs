//! A party and a boss with their names resolved, ready to be fought many times.

use itertools::Itertools;
use ringside_engine::{Outcome, Progress, Reaction, Restored, Rolls, Ruleset, Seat, Side, Sink};
use ringside_referee::plugin::Game;
use serde::{Deserialize, Serialize};

use crate::battle::{Battle, Choice, Position, Refusal, Ruling, State, StateView};
use crate::content::{Content, Foe, GaugeId, Groove, LinkError, Skill, Stats};
use crate::event::Event;
use crate::{FOES, HEROES, MAX_HEROES, USUAL_PARTY};

/// The version goes up when the same entries, rolls and choices would play out differently.
const ENGINE_VERSION: u32 = 1;
/// A foe's figures are multiplied by the party's size relative to the usual one, raised to these powers.
const HP_GROWTH: f64 = 1.08;
const SPEED_GROWTH: f64 = 0.5;
const POWER_GROWTH: f64 = 0.45;

/// The settings that a boss battle fixes before anybody enters.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Terms {
    pub round_cap: u16,
}

impl Terms {
    pub const USUAL: Self = Self { round_cap: 60 };
}

/// A member of the party as it is entered: a name, a class and a Groove.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Hero {
    pub name: String,
    pub class: String,
    pub groove: String,
}

/// A hero or a boss that is entered in a battle.
/// A battle holds the whole of its boss, so a later change to the guild's does not reach it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Entrant {
    Hero(Hero),
    Boss(Box<Foe>),
}

/// Why some entrants cannot make a boss battle.
#[derive(Debug, Clone, PartialEq)]
pub enum SetupError {
    Sides,
    Unknown(String),
    Boss(LinkError),
}

/// All that does not change of a hero or of one kind of foe.
#[derive(Debug)]
pub struct Kit {
    pub name: String,
    /// A hero's class.
    pub class: Option<&'static str>,
    pub groove: Option<&'static Groove>,
    pub stats: Stats,
    pub skills: Vec<Skill>,
    /// The class's gauges come first, and then the Groove's.
    pub gauges: Vec<GaugeId>,
}

/// A party and a boss with their names resolved, ready to be fought many times.
#[derive(Debug)]
pub struct Matchup {
    pub content: &'static Content,
    /// The heroes' kits come first, then the boss's, and then those of the adds.
    pub kits: Vec<Kit>,
    pub heroes: usize,
    /// The boss is already scaled for this party's size.
    pub boss: Foe,
    pub terms: Terms,
}

impl Kit {
    fn hero(content: &'static Content, hero: &Hero) -> Result<Self, SetupError> {
        let unknown = |name: &String| SetupError::Unknown(name.clone());
        let class =
            content.classes.iter().find(|class| class.name == hero.class).ok_or_else(|| unknown(&hero.class))?;
        let groove =
            content.grooves.iter().find(|groove| groove.name == hero.groove).ok_or_else(|| unknown(&hero.groove))?;
        Ok(Self {
            name: hero.name.clone(),
            class: Some(&class.name),
            groove: Some(groove),
            stats: class.stats,
            skills: class.skill.iter().chain(&groove.skill).chain(&content.common).cloned().collect(),
            gauges: class.gauges.iter().chain([&groove.gauge]).map(|gauge| gauge.gauge()).collect(),
        })
    }

    fn foe(foe: &Foe) -> Self {
        Self {
            name: foe.name.clone(),
            class: None,
            groove: None,
            stats: foe.stats,
            skills: foe.skill.clone(),
            gauges: Vec::new(),
        }
    }
}

impl Matchup {
    pub fn view<'a>(&'a self, state: &'a State) -> StateView<'a> {
        StateView { matchup: self, state }
    }

    /// What the referee can bring in: the boss's own adds, and those of the built-in bosses.
    pub fn adds(&self) -> impl Iterator<Item = (usize, &Kit)> {
        self.kits.iter().enumerate().skip(self.heroes + 1)
    }
}

impl Game for Matchup {
    type Content = Content;
    type Terms = Terms;
    type Entrant = Entrant;
    type Position = Position;
    type SetupError = SetupError;

    fn edition(content: &Content) -> String {
        format!("{ENGINE_VERSION}-{}", content.hash)
    }

    fn side_capacity(_: &Terms, side: Side) -> usize {
        if side == HEROES { MAX_HEROES } else { 1 }
    }

    fn name(entrant: &Entrant) -> &str {
        match entrant {
            Entrant::Hero(hero) => &hero.name,
            Entrant::Boss(boss) => &boss.name,
        }
    }

    fn side_of(entrant: &Entrant) -> Option<Side> {
        Some(if matches!(entrant, Entrant::Hero(_)) { HEROES } else { FOES })
    }

    fn is_referee_only(entrant: &Entrant) -> bool {
        matches!(entrant, Entrant::Boss(_))
    }

    fn twin(entrant: &Entrant, number: usize) -> Option<Entrant> {
        let Entrant::Hero(hero) = entrant else { return None };
        Some(Entrant::Hero(Hero { name: format!("{} {number}", hero.name), ..hero.clone() }))
    }

    fn position(&self, state: &State) -> Position {
        Position::of(self, state)
    }

    fn restore(&self, position: Position) -> Option<Restored<State>> {
        position.restore(self)
    }

    fn set_up(content: &'static Content, terms: &Terms, entrants: &[(Side, &Entrant)]) -> Result<Self, SetupError> {
        let Some((&(FOES, Entrant::Boss(boss)), party)) = entrants.split_last() else { return Err(SetupError::Sides) };
        let hero = |entrant: &(Side, &Entrant)| match entrant {
            (HEROES, Entrant::Hero(hero)) => Kit::hero(content, hero),
            _ => Err(SetupError::Sides),
        };
        let mut kits: Vec<_> = party.iter().map(hero).try_collect()?;
        if !(1..=MAX_HEROES).contains(&kits.len()) {
            return Err(SetupError::Sides);
        }
        let size = kits.len() as f64 / USUAL_PARTY as f64;
        let scaled = |foe: &Foe| {
            let mut foe = foe.scaled(libm::pow(size, HP_GROWTH), libm::pow(size, POWER_GROWTH));
            for stats in foe.add.iter_mut().map(|add| &mut add.stats).chain([&mut foe.stats]) {
                stats.speed = ((f64::from(stats.speed) * libm::pow(size, SPEED_GROWTH)).round() as u8).max(2);
            }
            foe
        };
        let mut boss = Foe::clone(boss);
        boss.link(content).map_err(SetupError::Boss)?;
        let boss = scaled(&boss);
        let others = content.bosses.iter().map(scaled).collect_vec();
        let adds = boss.add.iter().chain(others.iter().flat_map(|other| &other.add)).unique_by(|add| &add.name);
        kits.extend([&boss].into_iter().chain(adds).map(Kit::foe));
        Ok(Self { content, heroes: party.len(), kits, boss, terms: terms.clone() })
    }
}

impl Ruleset for Matchup {
    type State = State;
    type Choice = Choice;
    type Ruling = Ruling;
    type Refusal = Refusal;
    type Event = Event;

    fn start(&self, rolls: Rolls, sink: &mut impl Sink<Event>) -> State {
        let mut state = State::new(rolls);
        Battle::new(self, &mut state, sink).open();
        state
    }

    fn waiting(&self, state: &State) -> impl Iterator<Item = Seat> {
        let view = self.view(state);
        view.choosers().map(|unit| view.seat(unit)).dedup().collect_vec().into_iter()
    }

    fn legal(&self, state: &State, seat: Seat) -> Vec<Choice> {
        self.view(state).legal(seat)
    }

    fn pass(&self, _: &State, _: Seat) -> Choice {
        Choice::Pass
    }

    fn choose(&self, state: &mut State, seat: Seat) -> Choice {
        let mut rolls = state.rolls.clone();
        let choice = self.view(state).choose(seat, &mut rolls);
        state.rolls = rolls;
        choice
    }

    fn apply(&self, state: &mut State, seat: Seat, choice: Choice, sink: &mut impl Sink<Event>) -> Result<(), Refusal> {
        Battle::new(self, state, sink).play(seat, choice)
    }

    fn rule(&self, state: &mut State, ruling: &Ruling, sink: &mut impl Sink<Event>) -> Result<(), Refusal> {
        Battle::new(self, state, sink).rule(ruling)
    }

    fn stop(&self, state: &mut State, winner: Option<Side>, sink: &mut impl Sink<Event>) {
        Battle::new(self, state, sink).conclude(winner, false);
    }

    fn reseed(&self, state: &mut State, rolls: Rolls) {
        state.rolls = rolls;
    }

    fn progress(&self, state: &State) -> Progress {
        state.progress()
    }

    fn outcome(&self, state: &State) -> Option<Outcome> {
        state.outcome
    }

    fn window(&self, state: &State) -> Option<u32> {
        state.window()
    }

    fn reaction(&self, state: &State, choice: &Choice) -> Option<Reaction<'_>> {
        let Choice::Use(chosen) = choice else { return None };
        let skill = &self.kits[state[chosen.unit].kit].skills[usize::from(chosen.skill)];
        Some(Reaction { skill: &skill.name, is_timely: self.view(state).worth(chosen) > 0.0 })
    }
}
