//! Builds small fights and reads their events.
//!
//! A fighter here has no DEF, never crits or blocks, always lands a stat roll, and has Rare level 1
//! skills. Its ATK dwarfs their flat parts, so a hit is worth just its card's percentage, and
//! amounts are given in percent of that ATK. Max HP is 100,000 of those.

use std::collections::HashMap;
use std::sync::LazyLock;

use itertools::Itertools;
use ringside_engine::files::{ContentError, File};
use ringside_engine::{FightNumber, Outcome, Rolls, Ruleset, Seed, Side};

use crate::content::{Content, SkillKind};
use crate::event::{Event, Motion, Roll, UnitId};
use crate::fighter::{Equipped, Fighter, Form, Listing, Loadout, Pet};
use crate::grid::Cell;
use crate::rank::{Level, Quality, Rank};
use crate::setup::{Member, Rules, Setup, Switches, Team};
use crate::stat::{Bases, Pair, Stat};
use crate::{Matchup, Snapshot};

/// One percent of ATK.
pub const UNIT: f64 = 1e7;

/// The game's content, with some files on top.
pub fn load_with(overrides: &[File]) -> Result<Content, ContentError> {
    static DATA: include_dir::Dir = include_dir::include_dir!("$CARGO_MANIFEST_DIR/../../data/arena");
    Content::load(&ringside_engine::files::embedded(&DATA), overrides)
}

/// The game's content alone.
pub fn content() -> &'static Content {
    static CONTENT: LazyLock<Content> = LazyLock::new(|| load_with(&[]).unwrap());
    &CONTENT
}

/// The files of the props: skills and statuses that do one simple thing each.
pub fn props() -> [File; 2] {
    let files = [("props.toml", include_str!("props.toml")), ("specimens.toml", include_str!("specimens.toml"))];
    files.map(|(path, text)| File { path: path.into(), text: text.into() })
}

/// The game's content, and the props.
pub fn content_with_props() -> &'static Content {
    static CONTENT: LazyLock<Content> = LazyLock::new(|| load_with(&props()).unwrap());
    &CONTENT
}

pub fn level(level: u64) -> Level {
    level.try_into().unwrap()
}

pub fn rank(name: &str) -> Rank {
    Rank::all().find(|&rank| content_with_props().tables.rank(rank).name == name).expect(name)
}

pub fn cell(column: i8, row: i8) -> Cell {
    Cell::try_from([column, row]).unwrap()
}

pub fn fighter(name: &str, skills: &[&str]) -> Member {
    let loadout = |kind: SkillKind| -> Loadout {
        let skills = skills
            .iter()
            .map(|&name| content_with_props().skills.values().find(|skill| skill.name() == name).expect(name));
        let skills = skills.filter(|skill| skill.kind() == kind);
        skills.map(|skill| Equipped { id: skill.id, rank: Quality::Rare.first_rank(), level: level(1) }).collect()
    };
    let fighter = Fighter {
        id: None,
        gaps: Default::default(),
        owned: Vec::new(),
        unseen: Default::default(),
        name: name.into(),
        class: "Prop".into(),
        level: level(1),
        rank: Rank::try_from(11).unwrap(),
        listing: Listing::default(),
        sheet: Fighter::blank_sheet(),
        bases: Bases { mastery: 1e12, affinity: 1e12, value: 1e12, effect: 1.0, pvp_scale: 0.0, class_scale: 0.0 },
        techniques: loadout(SkillKind::Technique),
        charms: loadout(SkillKind::Charm),
        pet: None,
    };
    let member = Member::from(fighter);
    member.amount(Stat::Atk, 100.0).hp(100_000.0).spd(10_000.0).share(Stat::CritRes, 0.05).points(Stat::EffectHit, 1e3)
}

impl Member {
    pub fn points(mut self, stat: Stat, points: f64) -> Self {
        self.fighter.sheet[stat] = Pair::flat(points);
        self
    }

    pub fn share(mut self, stat: Stat, share: f64) -> Self {
        self.fighter.sheet[stat] = Pair::share(share);
        self
    }

    pub fn amount(self, stat: Stat, amount: f64) -> Self {
        self.points(stat, amount * UNIT)
    }

    pub fn hp(self, amount: f64) -> Self {
        self.amount(Stat::Hp, amount)
    }

    pub fn spd(self, spd: f64) -> Self {
        self.points(Stat::Spd, spd)
    }

    /// It takes no turn in a short fight.
    pub fn asleep(self) -> Self {
        self.spd(1.0)
    }

    pub fn rooted(self) -> Self {
        self.points(Stat::Movement, 0.0)
    }

    /// A cell of the board itself, whichever side it is on.
    pub fn at(self, column: i8, row: i8) -> Self {
        Self { cell: Some(cell(column, row).seen_by(Side((row > 10).into()))), ..self }
    }

    pub fn pet(mut self, name: &str, form: Form) -> Self {
        let id = content_with_props().fantomons.values().find(|pet| pet.name == name).expect(name).id;
        self.fighter.pet = Some(Pet { id, form, level: level(1), quality: Quality::Rare });
        self
    }

    /// Sets the level and quality of its Fantomon.
    pub fn raised(mut self, at: u64, quality: Quality) -> Self {
        self.fighter.pet = self.fighter.pet.map(|pet| Pet { level: level(at), quality, ..pet });
        self
    }

    pub fn skill_level(mut self, at: u64) -> Self {
        for skill in self.fighter.techniques.iter_mut().chain(&mut self.fighter.charms) {
            skill.level = level(at);
        }
        self
    }
}

/// Three rounds with the battlefield's statuses off, unless it is told otherwise.
pub fn fight(first: impl Into<Vec<Member>>, second: impl Into<Vec<Member>>) -> Setup {
    let switches = Switches { battlefield: false, round_cap: 3, ..Switches::usual(Rules::Arena) };
    Setup { teams: [first.into(), second.into()].map(|members| Team { name: None, members }), switches }
}

impl Setup {
    pub fn rounds(mut self, rounds: u16) -> Self {
        self.switches.round_cap = rounds;
        self
    }

    pub fn with_battlefield(mut self) -> Self {
        self.switches.battlefield = true;
        self
    }

    pub fn dueling(mut self) -> Self {
        (self.switches.rules, self.switches.pets) = (Rules::Duel, false);
        self
    }

    pub fn matchup(self) -> Matchup {
        Matchup::new(content_with_props(), self).unwrap()
    }

    pub fn play(self) -> Log {
        Log::of(&self.matchup(), 0)
    }

    /// The fight after fighters have passed so many turns.
    pub fn after_passes(self, turns: u16) -> Snapshot {
        let matchup = self.rounds(turns + 1).matchup();
        let mut state = matchup.start(Rolls::new(Seed(0), FightNumber(0)), &mut ());
        for _ in 0..turns {
            let seat = matchup.waiting(&state).next().unwrap();
            let pass = matchup.pass(&state, seat);
            matchup.apply(&mut state, seat, pass, &mut ()).unwrap();
        }
        state.snapshot()
    }

    /// The share of 8,000 fights of which something is true, to the nearest 5%.
    pub fn frequency(self, test: impl Fn(&Log) -> bool) -> f64 {
        let matchup = self.matchup();
        let count = (0..8_000).filter(|&fight| test(&Log::of(&matchup, fight))).count();
        (count as f64 / 400.0).round() / 20.0
    }

    /// The first fight of which something is true.
    pub fn play_until(self, test: impl Fn(&Log) -> bool) -> Log {
        let matchup = self.matchup();
        (0..1_000).map(|fight| Log::of(&matchup, fight)).find(test).expect("a fight in which it happens")
    }
}

/// The events and the outcome of a fight that a scenario has played.
pub struct Log {
    pub events: Vec<Event>,
    pub outcome: Outcome,
}

#[track_caller]
pub fn assert_near(found: f64, expected: f64, margin: f64) {
    assert!((found - expected).abs() <= margin, "{found} is not {expected}");
}

pub fn in_units(amount: u64) -> f64 {
    (amount as f64 / UNIT * 100.0).round() / 100.0
}

impl Log {
    pub fn of(matchup: &Matchup, fight: u32) -> Self {
        let mut events = Vec::new();
        let outcome = matchup.play(Rolls::new(Seed(0), FightNumber(fight)), &mut events);
        Self { events, outcome }
    }

    /// What `read` makes of each event, given the names that units have at that moment.
    pub fn read<'a, T>(&'a self, mut read: impl FnMut(&'a Event, &dyn Fn(&UnitId) -> &'a str) -> Option<T>) -> Vec<T> {
        let mut names = HashMap::new();
        let each = |event: &'a Event| {
            if let Event::Appear { unit, name, .. } = event {
                names.insert(*unit, name.as_ref());
            }
            read(event, &|unit| names[unit])
        };
        self.events.iter().filter_map(each).collect()
    }

    /// Whom a skill damaged, hit by hit, and for how much.
    pub fn hits(&self, of: &str) -> Vec<(&str, f64)> {
        self.read(|event, name| match event {
            Event::Damage { to, skill, amount, .. } if skill == of => Some((name(to), in_units(*amount))),
            _ => None,
        })
    }

    pub fn victims(&self, of: &str) -> Vec<&str> {
        self.hits(of).into_iter().map(|(victim, _)| victim).collect()
    }

    pub fn amounts(&self, of: &str) -> Vec<f64> {
        self.hits(of).into_iter().map(|(_, amount)| amount).collect()
    }

    pub fn rolls(&self, of: &str) -> Vec<Roll> {
        self.read(|event, _| match event {
            Event::Damage { skill, roll, .. } if skill == of => Some(*roll),
            _ => None,
        })
    }

    pub fn heals(&self, of: &str) -> Vec<(&str, f64)> {
        self.read(|event, name| match event {
            Event::Heal { to, skill, amount, .. } if skill == of => Some((name(to), in_units(*amount))),
            _ => None,
        })
    }

    pub fn shields(&self, of: &str) -> Vec<f64> {
        self.read(|event, _| match event {
            Event::Shield { skill, amount, .. } if skill == of => Some(in_units(*amount)),
            _ => None,
        })
    }

    /// A skill's damage, heals and shields in the game's own points, for tests of flat numbers.
    pub fn points(&self, of: &str) -> Vec<f64> {
        self.read(|event, _| match event {
            Event::Damage { skill, amount, .. }
            | Event::Heal { skill, amount, .. }
            | Event::Shield { skill, amount, .. }
                if skill == of =>
            {
                Some(*amount as f64)
            }
            _ => None,
        })
    }

    /// Who was kept standing, and by what.
    pub fn saves(&self) -> Vec<(&str, &str)> {
        self.read(
            |event, name| if let Event::Saved { unit, skill } = event { Some((name(unit), &**skill)) } else { None },
        )
    }

    /// Who was given a status.
    pub fn holders(&self, of: &str) -> Vec<&str> {
        self.read(|event, name| match event {
            Event::Status { to, status, .. } if status == of => Some(name(to)),
            _ => None,
        })
    }

    pub fn moves(&self, of: &str) -> Vec<(Motion, Cell)> {
        self.read(|event, name| match event {
            Event::Move { unit, to, motion, .. } if name(unit) == of => Some((*motion, *to)),
            _ => None,
        })
    }

    /// Each unit of this name that appeared: where, and with how much HP.
    pub fn arrivals(&self, of: &str) -> Vec<(Cell, f64)> {
        self.read(|event, _| match event {
            Event::Appear { name, cell, vitals, .. } if name == of => Some((*cell, in_units(vitals.max_hp))),
            _ => None,
        })
    }

    pub fn order(&self) -> Vec<&str> {
        self.read(|event, name| if let Event::Turn { unit, .. } = event { Some(name(unit)) } else { None })
    }

    pub fn casts(&self) -> Vec<&str> {
        self.read(|event, _| if let Event::Cast { skill, .. } = event { Some(skill.as_ref()) } else { None })
    }

    pub fn fallen(&self) -> Vec<&str> {
        self.read(|event, name| if let Event::Fall { unit } = event { Some(name(unit)) } else { None })
    }

    /// How many turns a unit had begun at each event that fits.
    pub fn turns_of(&self, clock: &str, fits: impl Fn(&Event) -> bool) -> Vec<u16> {
        let mut turns = 0;
        self.read(|event, name| {
            turns += u16::from(matches!(event, Event::Turn { unit, .. } if name(unit) == clock));
            fits(event).then_some(turns)
        })
    }

    /// The caster's own turns in which it cast a skill, with 0 for before the battle.
    pub fn cast_turns(&self, caster: &str, of: &str) -> Vec<u16> {
        self.turns_of(caster, |event| matches!(event, Event::Cast { skill, .. } if skill == of))
    }

    pub fn hit_turns(&self, clock: &str, of: &str) -> Vec<u16> {
        self.turns_of(clock, |event| matches!(event, Event::Damage { skill, .. } if skill == of))
            .into_iter()
            .dedup()
            .collect()
    }
}
