//! A party and a boss with their names resolved, ready to be fought many times.

use itertools::Itertools;
use ringside_engine::names::identity;
use ringside_engine::{Outcome, Progress, Reaction, Restored, Rolls, Ruleset, Seat, Side, Sink};
use ringside_referee::plugin::Game;
use ringside_referee::typed::{SEPARATORS, tidy_name};
use serde::{Deserialize, Serialize};

use crate::battle::{Battle, Choice, Position, Refusal, Ruling, State, StateView};
use crate::content::{Content, Foe, GaugeId, Groove, Lines, LinkError, Linker, Skill, Stats, Status, StatusId};
use crate::event::Event;
use crate::{FOES, HEROES, MAX_HEROES, scaling};

/// The version goes up when the same entries, rolls and choices would play out differently.
const ENGINE_VERSION: u32 = 2;
/// A hero takes this much of its player's name.
const PLAYER_NAME_LENGTH: usize = 20;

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
    /// A hero's own seat, or for a foe the boss's.
    pub seat: Seat,
    /// A hero's class.
    pub class: Option<&'static str>,
    pub groove: Option<&'static Groove>,
    pub stats: Stats,
    pub lines: Lines,
    pub skills: Vec<Skill>,
    /// The class's gauges come first, and then the Groove's.
    pub gauges: Vec<GaugeId>,
}

/// A party and a boss with their names resolved, ready to be fought many times.
#[derive(Debug)]
pub struct Matchup {
    pub content: &'static Content,
    /// The kits are those of the heroes who started, the boss, the adds and the latecomers, in that order.
    pub kits: Vec<Kit>,
    /// How many heroes the battle started with.
    pub starters: usize,
    /// The boss is already scaled for this party's size.
    pub boss: Foe,
    pub terms: Terms,
    pub(crate) tactics: Tactics,
    /// The statuses of the foes' own, whose ids follow those of the content's.
    own_statuses: Vec<Status>,
    party: Vec<Hero>,
    unscaled_boss: Foe,
}

/// How the AI plays the heroes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Tactics {
    Careful,
    /// It always takes the strongest attack, and never reacts.
    Simple,
}

impl Kit {
    fn hero(content: &'static Content, hero: &Hero, seat: Seat) -> Result<Self, SetupError> {
        let unknown = |name: &String| SetupError::Unknown(name.clone());
        let class =
            content.classes.iter().find(|class| class.name == hero.class).ok_or_else(|| unknown(&hero.class))?;
        let groove =
            content.grooves.iter().find(|groove| groove.name == hero.groove).ok_or_else(|| unknown(&hero.groove))?;
        Ok(Self {
            name: hero.name.clone(),
            seat,
            class: Some(&class.name),
            groove: Some(groove),
            lines: Lines::default(),
            stats: class.stats,
            skills: class.skill.iter().chain(&groove.skill).chain(&content.common).cloned().collect(),
            gauges: class.gauges.iter().chain([&groove.gauge]).map(|gauge| gauge.gauge()).collect(),
        })
    }

    fn foe(foe: &Foe, seat: Seat) -> Self {
        Self {
            name: foe.name.clone(),
            seat,
            lines: foe.lines.clone(),
            class: None,
            groove: None,
            stats: foe.stats,
            skills: foe.skill.clone(),
            gauges: Vec::new(),
        }
    }
}

impl Matchup {
    /// The first `starters` of the party have the seats before the boss's, and the rest those after it.
    fn new(
        content: &'static Content,
        terms: &Terms,
        party: Vec<Hero>,
        starters: usize,
        boss: &Foe,
    ) -> Result<Self, SetupError> {
        if !(1..=MAX_HEROES).contains(&party.len()) {
            return Err(SetupError::Sides);
        }
        // Any built-in boss's adds can be brought in, so all their statuses need ids.
        let written = || [boss].into_iter().chain(&content.bosses);
        let mut linker = Linker::new(content)
            .with_statuses(written().flat_map(|foe| &foe.status).unique_by(|own| identity(&own.name)));
        let mut foes = written().map(|foe| scaling::for_party(foe, party.len())).collect_vec();
        for foe in &mut foes {
            foe.link_with(&mut linker).map_err(SetupError::Boss)?;
        }
        let own_statuses =
            foes.iter().flat_map(|foe| &foe.status).unique_by(|own| identity(&own.name)).cloned().collect();

        let seats = (0..).filter(|&seat| usize::from(seat) != starters).map(Seat);
        let mut kits: Vec<_> =
            party.iter().zip(seats).map(|(hero, seat)| Kit::hero(content, hero, seat)).try_collect()?;
        let adds = foes.iter().flat_map(|foe| &foe.add).unique_by(|add| &add.name);
        kits.splice(starters..starters, foes[..1].iter().chain(adds).map(|foe| Kit::foe(foe, Seat(starters as u8))));
        Ok(Self {
            content,
            kits,
            starters,
            boss: foes.swap_remove(0),
            terms: terms.clone(),
            tactics: Tactics::Careful,
            own_statuses,
            party,
            unscaled_boss: boss.clone(),
        })
    }

    /// The content's statuses and then the foes' own, in the order of their ids.
    pub fn statuses(&self) -> impl Iterator<Item = &Status> {
        self.content.statuses.iter().chain(&self.own_statuses)
    }

    pub fn status(&self, id: StatusId) -> &Status {
        let common = &self.content.statuses;
        common.get(id.0).unwrap_or_else(|| &self.own_statuses[id.0 - common.len()])
    }

    pub fn status_named(&self, name: &str) -> Option<StatusId> {
        self.statuses().position(|status| status.name == name).map(StatusId)
    }

    pub fn view<'a>(&'a self, state: &'a State) -> StateView<'a> {
        StateView { matchup: self, state }
    }

    /// What the referee can bring in: the boss's own adds, and those of the built-in bosses.
    pub fn adds(&self) -> impl Iterator<Item = (usize, &Kit)> {
        self.kits.iter().enumerate().skip(self.starters + 1).filter(|(_, kit)| kit.class.is_none())
    }
}

impl Game for Matchup {
    type Content = Content;
    type Terms = Terms;
    type Entrant = Entrant;
    type Position = Position;
    type SetupError = SetupError;

    const LATECOMERS_SIDE: Option<Side> = Some(HEROES);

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

    fn name_after(entrant: &mut Entrant, player: &str) -> bool {
        // These would part the name in a list, in an entry or in a line of orders.
        let name = player.replace(|c| SEPARATORS.contains(&c) || "/\\|\"".contains(c), " ");
        let name = tidy_name(&name.chars().take(PLAYER_NAME_LENGTH).collect::<String>());
        match entrant {
            Entrant::Hero(hero) if hero.name == hero.class && name.contains(char::is_alphabetic) => hero.name = name,
            _ => return false,
        }
        true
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
            (HEROES, Entrant::Hero(hero)) => Ok(hero.clone()),
            _ => Err(SetupError::Sides),
        };
        Self::new(content, terms, party.iter().map(hero).try_collect()?, party.len(), boss)
    }

    fn with_latecomer(&self, entrant: &Entrant) -> Option<Self> {
        let Entrant::Hero(hero) = entrant else { return None };
        let party = self.party.iter().chain([hero]).cloned().collect();
        Self::new(self.content, &self.terms, party, self.starters, &self.unscaled_boss).ok()
    }

    fn admit(&self, state: &mut State, events: &mut Vec<Event>) -> Result<(), Refusal> {
        Battle::new(self, state, events).admit_latecomer()
    }

    fn with_simple_play(&self) -> Option<Self> {
        let same = Self::new(self.content, &self.terms, self.party.clone(), self.starters, &self.unscaled_boss).ok()?;
        Some(Self { tactics: Tactics::Simple, ..same })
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
        view.choosers().map(|unit| view.seat(unit)).unique_by(|seat| seat.0).collect_vec().into_iter()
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
