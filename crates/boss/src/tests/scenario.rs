//! Builds small battles in which nobody does anything unless told to.
//!
//! The party is filled up to five with Dummies, so the boss, a Post, has just the figures of its file.

use std::sync::{Arc, LazyLock};

use itertools::Itertools;
use ringside_engine::files::{ContentError, File};
use ringside_engine::{FightNumber, Rolls, Ruleset, Seed};
use ringside_referee::plugin::Game;

use crate::content::{Content, Foe};
use crate::event::{Event, Roll, UnitId};
use crate::{Choice, Entrant, Hero, Matchup, Ruling, State, StateView, Terms, USUAL_PARTY};

pub const A: UnitId = UnitId(0);
pub const B: UnitId = UnitId(1);
pub const POST: UnitId = UnitId(5);
pub const POST_HP: u32 = 100_000;

/// The game's content, with some files on top.
pub fn load_with(overrides: &[File]) -> Result<Content, ContentError> {
    static DATA: include_dir::Dir = include_dir::include_dir!("$CARGO_MANIFEST_DIR/../../data/boss");
    Content::load(&ringside_engine::files::embedded(&DATA), overrides)
}

pub fn file(path: &str, text: &str) -> File {
    File { path: path.into(), text: text.into() }
}

pub fn content() -> &'static Content {
    static CONTENT: LazyLock<Content> =
        LazyLock::new(|| load_with(&[file("props.toml", include_str!("props.toml"))]).unwrap());
    &CONTENT
}

pub fn post() -> Foe {
    Foe::read(content(), &file("post.toml", include_str!("post.toml"))).unwrap()
}

/// A hero is a class, with a Groove's letter after a slash unless it is N.
pub fn matchup(heroes: &[&str], boss: Foe) -> Matchup {
    let hero = |text: &&str| {
        let (class, groove) = text.split_once('/').unwrap_or((text, "N"));
        Entrant::Hero(Hero { name: class.into(), class: class.into(), groove: format!("{groove}-Groove") })
    };
    let entrants = heroes.iter().map(hero).chain([Entrant::Boss(boss.into())]).collect_vec();
    let sides = entrants.iter().map(|entrant| (Matchup::side_of(entrant).unwrap(), entrant)).collect_vec();
    Matchup::set_up(content(), &Terms::USUAL, &sides).unwrap()
}

#[derive(Clone)]
pub struct Ring {
    pub game: Arc<Matchup>,
    pub state: State,
    pub events: Vec<Event>,
}

/// It stands at the first hero's turn.
pub fn ring(heroes: &[&str]) -> Ring {
    let party = heroes.iter().copied().pad_using(USUAL_PARTY, |_| "Dummy").collect_vec();
    let (game, mut events) = (Arc::new(matchup(&party, post())), Vec::new());
    let state = game.start(Rolls::new(Seed(0), FightNumber(0)), &mut events);
    Ring { game, state, events }.turn(A)
}

impl Ring {
    pub fn view(&self) -> StateView<'_> {
        self.game.view(&self.state)
    }

    pub fn pass(mut self) -> Self {
        let seat = self.game.waiting(&self.state).next().expect("it is over");
        self.game.apply(&mut self.state, seat, Choice::Pass, &mut self.events).unwrap();
        self
    }

    /// Lets every open window go by.
    pub fn settled(mut self) -> Self {
        while self.state.window().is_some() {
            self = self.pass();
        }
        self
    }

    /// Passes until it is a unit's turn, which it may be already.
    pub fn turn(mut self, unit: UnitId) -> Self {
        while self.state.window().is_some() || self.state.acting().is_none_or(|acting| acting.0 != unit) {
            self = self.pass();
        }
        self
    }

    /// The acting unit's next turn.
    pub fn again(self) -> Self {
        let unit = self.state.acting().unwrap().0;
        self.settled().pass().turn(unit)
    }

    /// Each way that is open to a unit, as `Skill`, or `Skill with Extra`, and its targets.
    fn ways(&self, unit: UnitId) -> Vec<(String, Vec<UnitId>, Choice)> {
        let (view, legal) = (self.view(), self.game.legal(&self.state, self.view().seat(unit)));
        let way = |choice| {
            let Choice::Use(chosen) = choice else { return None };
            let name = [view.skill(chosen.unit, chosen.skill).name.clone()]
                .into_iter()
                .chain(view.extras(&chosen))
                .join(" with ");
            (chosen.unit == unit).then(|| (name, chosen.targets.iter().collect(), choice))
        };
        legal.into_iter().filter_map(way).collect()
    }

    pub fn can(&self, unit: UnitId, name: &str) -> bool {
        !self.targets(unit, name).is_empty()
    }

    pub fn targets(&self, unit: UnitId, name: &str) -> Vec<Vec<UnitId>> {
        self.ways(unit).into_iter().filter(|way| way.0 == name).map(|way| way.1).collect()
    }

    /// Leaves any window open.
    #[track_caller]
    pub fn declare(mut self, unit: UnitId, name: &str, target: UnitId) -> Self {
        let ways = self.ways(unit);
        let way = ways.iter().find(|way| way.0 == name && way.1.contains(&target));
        let choice =
            way.unwrap_or_else(|| panic!("no {name} in {:?}", ways.iter().map(|way| &way.0).dedup().collect_vec())).2;
        let seat = self.view().seat(unit);
        self.game.apply(&mut self.state, seat, choice, &mut self.events).unwrap();
        self
    }

    /// By whoever's turn it is, with nobody reacting.
    #[track_caller]
    pub fn cast(self, name: &str, target: UnitId) -> Self {
        let unit = self.state.acting().unwrap().0;
        self.declare(unit, name, target).settled()
    }

    #[track_caller]
    pub fn rule(mut self, ruling: Ruling) -> Self {
        self.game.rule(&mut self.state, &ruling, &mut self.events).unwrap();
        self
    }

    pub fn with(self, unit: UnitId, status: &str, figure: u16, turns: u8) -> Self {
        self.rule(Ruling::Add { unit, status: status.into(), figure: Some(figure), turns: Some(turns) })
    }

    pub fn at_hp(self, unit: UnitId, hp: u64) -> Self {
        self.rule(Ruling::Hp { unit, hp })
    }

    pub fn charged(mut self, unit: UnitId, name: &str, points: u16) -> Self {
        self.state[unit].gauges.iter_mut().find(|gauge| content().gauge(gauge.0).name == name).expect(name).1 = points;
        self
    }

    pub fn gauge(&self, unit: UnitId, name: &str) -> u16 {
        self.state[unit].gauges.iter().find(|gauge| content().gauge(gauge.0).name == name).expect(name).1
    }

    pub fn statuses(&self, unit: UnitId) -> Vec<String> {
        self.state[unit].statuses.iter().map(|active| self.view().label(active)).sorted().collect()
    }

    pub fn tp(&self) -> u8 {
        self.state.acting().unwrap().1
    }

    pub fn lost(&self, unit: UnitId) -> u32 {
        self.state[unit].profile.max_hp - self.state[unit].hp
    }

    pub fn rolls(&self) -> Vec<Roll> {
        self.events
            .iter()
            .filter_map(|event| if let Event::Hit { roll, .. } = event { Some(*roll) } else { None })
            .collect()
    }

    /// The same from here on, with other rolls.
    pub fn futures(&self, count: u32) -> impl Iterator<Item = Self> {
        (0..count).map(|fight| {
            let mut ring = Self { events: Vec::new(), ..self.clone() };
            ring.game.reseed(&mut ring.state, Rolls::new(Seed(1), FightNumber(fight)));
            ring
        })
    }

    pub fn mean(&self, figure: impl Fn(Self) -> f64) -> f64 {
        self.futures(2_000).map(figure).sum::<f64>() / 2_000.0
    }

    /// To the nearest 5%.
    pub fn frequency(&self, test: impl Fn(Self) -> bool) -> f64 {
        (20.0 * self.mean(|ring| test(ring).into())).round() / 20.0
    }

    /// The first future in which nothing misses or crits.
    pub fn plainly(&self, play: impl Fn(Self) -> Self) -> Self {
        self.futures(200).map(play).find(|ring| ring.rolls().iter().all(|&roll| roll == Roll::Plain)).unwrap()
    }
}

/// Within the spread of a hit's damage.
#[track_caller]
pub fn assert_about(found: u32, expected: f64) {
    assert!((f64::from(found) - expected).abs() <= 0.1 * expected + 0.5, "{found} is not about {expected}");
}
