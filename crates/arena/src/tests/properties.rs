//! What holds in every fight, over random legal teams.

use std::collections::HashMap;

use itertools::Itertools;
use proptest::prelude::*;
use proptest::sample::{select, subsequence};
use proptest::test_runner::{Config, RngSeed};
use ringside_engine::{FightNumber, Rolls, Ruleset, Seed};

use super::content;
use crate::content::SkillKind;
use crate::event::{Event, Role, UnitId};
use crate::fighter::{Equipped, Form, Pet, SLOTS};
use crate::rank::Quality;
use crate::scenario::{Log, fight, fighter, level};
use crate::setup::{Member, Setup, TEAM_SIZE};
use crate::stat::Stat;
use crate::{Matchup, Planner, Position};

fn loadout(class: &str, kind: SkillKind) -> impl Strategy<Value = Vec<Equipped>> + use<> {
    let line = content().class_line(class).map(|class| &class.name).collect_vec();
    let skills = content().skills.values().filter(|skill| skill.kind() == kind && line.contains(&&skill.class));
    let equipped = skills.map(|skill| Equipped { id: skill.id, rank: Quality::Divine.first_rank(), level: level(110) });
    subsequence(equipped.collect_vec(), 2..=SLOTS).prop_shuffle()
}

fn member() -> impl Strategy<Value = Member> {
    let classes =
        content().classes.iter().filter(|class| class.tier >= 4).map(|class| class.name.clone()).collect_vec();
    let skills = select(classes)
        .prop_flat_map(|class| (loadout(&class, SkillKind::Technique), loadout(&class, SkillKind::Charm)));
    let pet = (select(content().fantomons.keys().copied().collect_vec()), select(&[Form::Baby, Form::Adult][..]));
    let stats = [2e5..6e5, 1e5..5e5, 1e6..3e7, 1e5..6e5, 0.0..1.0, 0.0..1.0];
    (skills, proptest::option::of(pet), stats).prop_map(
        |((techniques, charms), pet, [atk, def, hp, spd, crit, block])| {
            let mut member =
                fighter("Fighter", &[]).points(Stat::Atk, atk).points(Stat::Def, def).points(Stat::Hp, hp).spd(spd);
            let fighter = &mut member.fighter;
            fighter.techniques = techniques.into_iter().collect();
            fighter.charms = charms.into_iter().collect();
            fighter.pet = pet.map(|(id, form)| Pet { id, form, level: level(110), quality: Quality::Mythic });
            fighter.bases = content().tables.bases(fighter.rank, level(110));
            member.share(Stat::CritRate, crit).share(Stat::BlockRate, block)
        },
    )
}

fn team() -> impl Strategy<Value = Vec<Member>> {
    let cells = subsequence(content().tables.stage.box_rows().flatten().collect_vec(), TEAM_SIZE).prop_shuffle();
    (proptest::collection::vec(member(), 1..=TEAM_SIZE), cells).prop_map(|(members, cells)| {
        members.into_iter().zip(cells).map(|(member, cell)| Member { cell: Some(cell), ..member }).collect()
    })
}

pub fn setup() -> impl Strategy<Value = Setup> {
    (team(), team(), 0..5).prop_map(|(first, second, kind)| match kind {
        0 => fight(&first[..1], &second[..1]).dueling().rounds(15),
        1 => fight(first, second).rounds(30),
        _ => fight(first, second).rounds(100).with_battlefield(),
    })
}

fn check_board(log: &Log) -> Result<(), TestCaseError> {
    let mut cells = HashMap::<UnitId, _>::new();
    let mut fighters = Vec::new();
    let mut down = Vec::new();
    for event in &log.events {
        match *event {
            Event::Appear { unit, cell, role, .. } => {
                if role == Role::Fighter {
                    fighters.push(unit);
                }
                down.retain(|&fallen| fallen != unit);
                prop_assert!(cells.insert(unit, cell).is_none(), "{unit:?} is already on the board");
            }
            Event::Move { unit, from, to, .. } => prop_assert_eq!(cells.insert(unit, to), Some(from)),
            Event::Fall { unit } | Event::Fade { unit } => {
                prop_assert!(!down.contains(&unit), "{unit:?} falls twice");
                down.push(unit);
                cells.retain(|known, _| *known != unit || fighters.contains(known));
            }
            Event::Revive { unit, .. } => down.retain(|&fallen| fallen != unit),
            Event::Turn { unit, .. } | Event::Cast { unit, .. } => {
                prop_assert!(!down.contains(&unit), "{unit:?} acts while down")
            }
            Event::Damage { to: unit, vitals, .. } | Event::Heal { to: unit, vitals, .. } => {
                prop_assert!(vitals.hp <= vitals.max_hp && !down.contains(&unit), "{event:?}");
            }
            Event::Standing { unit, vitals } => {
                prop_assert!(vitals.hp <= vitals.max_hp && (vitals.hp == 0) == down.contains(&unit), "{event:?}");
            }
            _ => continue,
        }
        prop_assert!(cells.values().all_unique(), "two units share a cell after {event:?}");
        prop_assert!(cells.values().all(|cell| !content().tables.stage.walls.contains(cell)));
    }
    Ok(())
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn a_fight_that_is_stored_and_restored_at_some_choices_goes_on_as_it_would_have(setup in setup(), fight in 0..100u32) {
        let matchup = Matchup::new(content(), setup).unwrap();
        let mut events = Vec::new();
        let mut state = matchup.start(Rolls::new(Seed(1), FightNumber(fight)), &mut events);
        let mut whole = events.clone();
        matchup.play_out(state.clone(), &mut whole);
        for choice in fight.. {
            let Some(seat) = matchup.waiting(&state).next() else { break };
            if choice % 9 == 0 {
                let json = serde_json::to_string(&Position::of(&state, matchup.setup())).unwrap();
                let restored = matchup.restore(serde_json::from_str(&json).unwrap()).unwrap();
                prop_assert_eq!(restored.missing, [""; 0]);
                state = restored.state;
            }
            let choice = matchup.choose(&mut state, seat);
            matchup.apply(&mut state, seat, choice, &mut events).unwrap();
        }
        prop_assert_eq!(events.iter().zip(&whole).find(|(own, other)| own != other), None);
        prop_assert_eq!(events.len(), whole.len());
    }

    #[test]
    fn a_fight_ends_by_its_cap_with_hp_in_range_and_no_cell_shared(setup in setup(), fight in 0..100u32) {
        let cap = setup.switches.round_cap;
        let log = Log::of(&Matchup::new(content(), setup).unwrap(), fight);
        prop_assert!(log.outcome.rounds <= cap);
        prop_assert_eq!(log.events.last(), Some(&Event::End(log.outcome)));
        check_board(&log)?;
    }

    #[test]
    fn the_same_seed_gives_the_same_events_and_a_silent_run_the_same_end(setup in setup(), fight in 0..100u32) {
        let [first, second] = [setup.clone(), setup].map(|setup| Matchup::new(content(), setup).unwrap());
        let log = Log::of(&first, fight);
        prop_assert!(log.events == Log::of(&second, fight).events);
        prop_assert_eq!(log.outcome, second.play(Rolls::new(Seed(0), FightNumber(fight)), &mut ()));
    }

    #[test]
    fn fights_that_share_an_opening_have_the_events_of_fights_that_are_played_from_the_start(setup in setup()) {
        let matchup = Matchup::new(content(), setup).unwrap();
        for fight in 0..2 {
            let (rolls, mut shared, mut own) = (Rolls::new(Seed(1), FightNumber(fight)), Vec::new(), Vec::new());
            matchup.play(rolls.clone(), &mut shared);
            matchup.play_out(matchup.start(rolls, &mut own), &mut own);
            prop_assert!(shared == own);
        }
    }

    #[test]
    fn a_fight_allocates_nothing_once_its_matchup_has_had_one(setup in setup()) {
        let matchup = Matchup::new(content(), setup).unwrap();
        let play = |fight| _ = matchup.play(Rolls::new(Seed(1), FightNumber(fight)), &mut ());
        // This builds the content's tables for that fight. The room that a thread keeps is not carried over.
        play(1);
        let measure = || (play(0), allocation_counter::measure(|| play(1))).1;
        prop_assert_eq!(std::thread::scope(|scope| scope.spawn(measure).join()).unwrap().count_total, 0);
    }

    #[test]
    fn the_fast_planner_makes_the_choices_of_the_plain_one(setup in setup(), fight in 0..100u32) {
        let play = |planner| Log::of(&Matchup::planned_by(planner, content(), setup.clone()).unwrap(), fight).events;
        let pairs = play(Planner::Fast).into_iter().zip_longest(play(Planner::Plain));
        prop_assert_eq!(pairs.into_iter().find(|pair| pair.as_ref().left() != pair.as_ref().right()), None);
    }
}
