//! The book's worked examples and its rules. A roll is had by trying fights until it comes up.

use std::sync::LazyLock;

use itertools::Itertools;
use proptest::prelude::*;
use ringside_engine::files::{ContentError, File};
use ringside_engine::{FightNumber, Rolls, Ruleset, Seat, Seed, Side};
use ringside_referee::plugin::Game;

use super::*;
use crate::character::{Character, MoveError, RoleplayWriting, Species, Stats, skill_points};
use crate::content::Content;
use crate::entrant::EntryRefusal;
use crate::event::{Affinity, DamageTerms, Event, Fate, StatusOutcome};

const PROPS: &str = r#"move = [
    { name = "Coal", tier = 1, element = "Fire", style = "magic", accuracy = 90, roll = [1, 3] },
    { name = "Jolt", tier = 1, element = "Neutral", style = "magic", accuracy = 90, roll = [1, 1], status = { name = "Stun", chance = 10, turns = 1 } },
    { name = "Singe", tier = 1, element = "Neutral", style = "magic", accuracy = 90, roll = [1, 1], status = { name = "Burn", chance = 25, turns = 2 } },
    { name = "Sweep", tier = 1, element = "Neutral", style = "physical", accuracy = 50, roll = [1, 9], targets = 2 },
    { name = "Maul", tier = 1, element = "Neutral", style = "physical", accuracy = 100, roll = [30, 30] },
]"#;
const FIRST: Seat = Seat(0);
const SECOND: Seat = Seat(1);

/// The game's content, with some files on top.
fn load_with(overrides: &[File]) -> Result<Content, ContentError> {
    static DATA: include_dir::Dir = include_dir::include_dir!("$CARGO_MANIFEST_DIR/../../data/dice");
    Content::load(&ringside_engine::files::embedded(&DATA), overrides)
}

pub fn content() -> &'static Content {
    static CONTENT: LazyLock<Content> =
        LazyLock::new(|| load_with(&[File { path: "props.toml".into(), text: PROPS.into() }]).unwrap());
    &CONTENT
}

/// With 20 HP, 1 defense and +2 for magic, as in the book's example.
fn character(kin: Species, level: u8, element: &str) -> Character {
    let mut character = Character::new(format!("{kin:?} {level} {element}"), kin, level, element.into());
    character.stats = Stats { hp: 20, speed: 0, defense: 1, physical: 1, magic: 2 };
    character.moves = ["Coal", "Jolt", "Singe", "Sweep", "Maul"].map(String::from).into();
    character
}

fn kulgenki(level: u8) -> Character {
    character(Species::Kulgenki, level, "Neutral")
}

fn entrant(parts: &[&Character]) -> Entrant {
    Entrant {
        name: parts[0].name.clone(),
        parts: parts.iter().copied().cloned().collect(),
        at_stake: Vec::new(),
        consents_to_death: false,
        own_moves: Vec::new(),
    }
}

/// The first is the aggressor, and is its owner's.
fn meet(mut entrants: Vec<(u8, Entrant)>, terms: Terms) -> Matchup {
    entrants[0].1.at_stake = entrants[0].1.parts.iter().map(|part| part.name.clone()).collect();
    Matchup::set_up(content(), &terms, &entrants.iter().map(|(side, entrant)| (Side(*side), entrant)).collect_vec())
        .unwrap()
}

const AGGRESSOR: Terms = Terms { has_aggressor: true, ..Terms::USUAL };

fn duel(first: &Character, second: &Character) -> Matchup {
    meet(vec![(0, entrant(&[first])), (1, entrant(&[second]))], AGGRESSOR)
}

fn start(matchup: &Matchup, fight: u32) -> State {
    matchup.start(Rolls::new(Seed(0), FightNumber(fight)), &mut ())
}

fn act(matchup: &Matchup, state: &mut State, name: &str, targets: &[Seat]) -> Vec<Event> {
    let (seat, mut events) = (state.acting().unwrap(), Vec::new());
    let place = matchup.combatant(seat).moves.iter().position(|own| own.name == name);
    matchup
        .apply(state, seat, place.map_or(Choice::Pass, |place| Choice::Use(place, targets.into())), &mut events)
        .unwrap();
    events
}

/// The first turn of many fights: the d100, its sum if it hit, and all the events.
fn attacks<'a>(matchup: &'a Matchup, name: &'a str) -> impl Iterator<Item = (u8, Option<DamageTerms>, Vec<Event>)> {
    (0..3_000).map(move |fight| {
        let events = act(matchup, &mut start(matchup, fight), name, &[SECOND]);
        let Event::Attack { d100, sum, .. } = events[1] else { unreachable!() };
        (d100, sum, events)
    })
}

fn rolls_where(matchup: &Matchup, name: &str, test: impl Fn(Option<DamageTerms>, &[Event]) -> bool) -> Vec<u8> {
    attacks(matchup, name)
        .filter(|(_, sum, events)| test(*sum, events))
        .map(|(d100, ..)| d100)
        .sorted()
        .dedup()
        .collect()
}

#[test]
fn a_roll_of_2_with_2_magic_against_1_defense_does_3_or_5_or_2() {
    let damage = |element, is_critical| {
        let matchup = duel(&kulgenki(1), &character(Species::Kulgenki, 1, element));
        let hit = attacks(&matchup, "Coal")
            .find(|(_, sum, _)| sum.is_some_and(|sum| sum.roll == 2 && sum.is_critical == is_critical));
        let Event::Attack { vitals, .. } = hit.unwrap().2[1] else { unreachable!() };
        20 - vitals.hp
    };
    assert_eq!(["Neutral", "Ice", "Water"].map(|element| damage(element, false)), [3, 5, 2]);
    assert_eq!(["Neutral", "Ice", "Water"].map(|element| damage(element, true)), [5, 9, 3]);
}

#[test]
fn an_attack_hits_at_or_under_its_accuracy_and_1_to_5_is_critical() {
    let matchup = duel(&kulgenki(1), &kulgenki(1));
    assert_eq!(rolls_where(&matchup, "Coal", |sum, _| sum.is_some()), Vec::from_iter(1..=90));
    assert_eq!(rolls_where(&matchup, "Coal", |sum, _| sum.is_some_and(|sum| sum.is_critical)), Vec::from_iter(1..=5));
}

#[test]
fn a_10_percent_status_lands_on_4_to_14_and_a_25_percent_one_on_4_to_29() {
    let matchup = duel(&kulgenki(1), &kulgenki(1));
    let lands = |name| {
        rolls_where(&matchup, name, |_, events| events.iter().any(|event| matches!(event, Event::Status { .. })))
    };
    assert_eq!(["Jolt", "Singe"].map(lands), [Vec::from_iter(4..=14), Vec::from_iter(4..=29)]);
}

#[test]
fn the_minimum_damage_is_a_fifth_of_the_level_rounded_up() {
    let mut wall = kulgenki(1);
    wall.stats.defense = 50;
    let least = |level| attacks(&duel(&kulgenki(level), &wall), "Coal").find_map(|(_, sum, _)| sum).unwrap().damage();
    assert_eq!([1, 2, 10, 15, 20].map(least), [1, 1, 2, 3, 4]);
}

#[test]
fn each_target_has_its_own_rolls() {
    let matchup = meet((0..3).map(|side| (side, entrant(&[&kulgenki(1)]))).collect(), AGGRESSOR);
    let outcomes = (0..200).map(|fight| {
        let events = act(&matchup, &mut start(&matchup, fight), "Sweep", &[SECOND, Seat(2)]);
        events
            .iter()
            .filter_map(
                |event| if let Event::Attack { sum, .. } = event { Some(sum.map(|sum| sum.roll)) } else { None },
            )
            .collect_vec()
    });
    let kinds = outcomes.map(|rolls| (rolls[0].is_some(), rolls[1].is_some(), rolls[0] == rolls[1])).unique();
    assert_eq!(kinds.count(), 5);
}

#[test]
fn the_order_is_by_speed_with_ties_by_d20_and_the_aggressor_before_all() {
    let with = |speed| entrant(&[&Character { stats: Stats { speed, ..kulgenki(1).stats }, ..kulgenki(1) }]);
    let orders = |terms: Terms| {
        let matchup = meet([1, 5, 5, 9].into_iter().zip(0..).map(|(speed, side)| (side, with(speed))).collect(), terms);
        (0..40)
            .map(|fight| start(&matchup, fight).order.iter().map(|seat| seat.0).collect_vec())
            .unique()
            .sorted()
            .collect_vec()
    };
    assert_eq!(orders(Terms::USUAL), [[3, 1, 2, 0], [3, 2, 1, 0]]);
    assert_eq!(orders(AGGRESSOR), [[0, 3, 1, 2], [0, 3, 2, 1]]);
}

#[test]
fn a_fighter_has_at_most_two_statuses_and_none_twice_and_each_lasts_its_turns() {
    let matchup = duel(&kulgenki(1), &kulgenki(1));
    let mut state = start(&matchup, 0);
    let mut add = |status: &str| {
        matchup.rule(&mut state, &Ruling::Add { seat: SECOND, status: status.into(), turns: 2 }, &mut ()).is_ok()
    };
    assert_eq!(["Burn", "Burn", "Stun", "Blind"].map(&mut add), [true, false, true, false]);
    let singed = (0..).map(|fight| {
        let mut state = state.clone();
        matchup.reseed(&mut state, Rolls::new(Seed(1), FightNumber(fight)));
        act(&matchup, &mut state, "Singe", &[SECOND])
            .into_iter()
            .find_map(|event| if let Event::Status { landing, .. } = event { Some(landing) } else { None })
    });
    assert_eq!(singed.flatten().next(), Some(StatusOutcome::HasIt));
    // It is stunned for two turns, in each of which it burns for 8% of 20, rounded up.
    let turns = [(); 3]
        .map(|()| (act(&matchup, &mut state, "pass", &[]), state.acting(), state.of(SECOND).hp))
        .map(|turn| (turn.1, turn.2));
    assert_eq!(turns, [(Some(FIRST), 18), (Some(FIRST), 16), (Some(SECOND), 16)]);
}

#[test]
fn a_kulgenki_fades_and_a_humakin_with_20_hp_dies_at_minus_10_only_by_consent() {
    let fate = |kin, hp, consents_to_death| {
        let victim = Entrant { consents_to_death, ..entrant(&[&character(kin, 1, "Fire")]) };
        let matchup = meet(vec![(0, entrant(&[&kulgenki(1)])), (1, victim)], AGGRESSOR);
        let maul = |fight| {
            let mut state = start(&matchup, fight);
            matchup.rule(&mut state, &Ruling::Hp { seat: SECOND, hp }, &mut ()).unwrap();
            (act(&matchup, &mut state, "Maul", &[SECOND]), state)
        };
        (0..)
            .map(maul)
            .find(|(events, _)| matches!(events[1], Event::Attack { d100: 6.., .. }))
            .unwrap()
            .1
            .of(SECOND)
            .fate
            .unwrap()
    };
    assert_eq!(
        [fate(Species::Kulgenki, 20, true), fate(Species::Humakin, 20, false), fate(Species::Humakin, 20, true)],
        [Fate::Fades, Fate::Unconscious, Fate::Dies]
    );
}

/// The first seat's, if a side is named the winner at once.
fn xp(entrants: Vec<(u8, Entrant)>, winner: Option<u8>) -> u32 {
    let matchup = meet(entrants, Terms::USUAL);
    let mut state = start(&matchup, 0);
    matchup.stop(&mut state, winner.map(Side), &mut ());
    matchup.payouts(&state)[0].xp
}

#[test]
fn a_win_pays_ten_a_level_for_each_opponent_a_loss_half_and_a_fusion_half_again() {
    let (own, humakin, pet) = (entrant(&[&kulgenki(4)]), character(Species::Humakin, 3, "Air"), kulgenki(3));
    let against = |others: &[&[&Character]], winner| {
        xp([(0, own.clone())].into_iter().chain(others.iter().map(|parts| (1, entrant(parts)))).collect(), winner)
    };
    assert_eq!([Some(0), Some(1), None].map(|winner| against(&[&[&pet]], winner)), [30, 15, 0]);
    assert_eq!(against(&[&[&humakin], &[&pet]], Some(0)), 60);
    assert_eq!([Some(0), Some(1)].map(|winner| against(&[&[&humakin, &pet]], winner)), [45, 23]);
}

#[test]
fn a_lone_fighter_gets_nothing_for_one_more_than_five_levels_away() {
    let of = |level| entrant(&[&kulgenki(level)]);
    assert_eq!([1, 2, 12, 13].map(|level| xp(vec![(0, of(7)), (1, of(level))], Some(0))), [0, 20, 120, 0]);
    assert_eq!(xp(vec![(0, of(7)), (0, of(6)), (1, of(13))], Some(0)), 130);
}

#[test]
fn a_fusion_has_the_best_of_both_and_shares_its_wounds() {
    let mut pet = character(Species::Kulgenki, 3, "Fire");
    (pet.stats.hp, pet.stats.magic) = (40, 7);
    let matchup = meet(
        vec![(0, entrant(&[&character(Species::Humakin, 2, "Air"), &pet])), (1, entrant(&[&kulgenki(1)]))],
        AGGRESSOR,
    );
    let combatant = matchup.combatant(FIRST);
    assert_eq!((combatant.stats.hp, combatant.stats.magic, combatant.level, &*combatant.element), (50, 8, 3, "Fire"));
    let mut state = start(&matchup, 0);
    matchup.rule(&mut state, &Ruling::Hp { seat: FIRST, hp: 25 }, &mut ()).unwrap();
    assert_eq!(matchup.payouts(&state).iter().map(|payout| payout.lost).collect_vec(), [10, 20]);
}

#[test]
fn a_fusion_is_one_humakin_and_one_kulgenki_named_in_either_order() {
    use Species::{Humakin, Kulgenki};
    let fuse = |kins: &[Species]| {
        let characters = kins.iter().map(|&kin| (character(kin, 1, "Air"), true)).collect();
        Entrant::new(characters, false).map(|entrant| entrant.name)
    };
    for kins in [[Humakin, Kulgenki], [Kulgenki, Humakin]] {
        assert_eq!(fuse(&kins), Ok("Humakin 1 Air + Kulgenki 1 Air".into()));
    }
    assert_eq!(fuse(&[Humakin, Humakin]), Err(EntryRefusal::Fusion));
    assert_eq!(fuse(&[Kulgenki, Kulgenki]), Err(EntryRefusal::Fusion));
    assert_eq!(fuse(&[Humakin, Kulgenki, Kulgenki]), Err(EntryRefusal::Fusion));
}

#[test]
fn only_a_humakins_owner_can_consent_to_its_death() {
    let humakin = |is_owned| (character(Species::Humakin, 1, "Air"), is_owned);
    let consent = |characters| Entrant::new(characters, true).map(|entrant| entrant.consents_to_death);
    assert_eq!(consent(vec![humakin(true)]), Ok(true));
    assert_eq!(consent(vec![humakin(true), (kulgenki(1), false)]), Ok(true));
    assert_eq!(consent(vec![humakin(false)]), Err(EntryRefusal::Consent));
    assert_eq!(consent(vec![humakin(false), (kulgenki(1), true)]), Err(EntryRefusal::Consent));
    assert_eq!(consent(vec![(kulgenki(1), true)]), Err(EntryRefusal::Consent));
}

#[test]
fn what_is_healed_in_a_battle_stays_healed() {
    let mut hurt = kulgenki(1);
    hurt.suffer(15);
    let matchup = duel(&hurt, &kulgenki(1));
    let mut state = start(&matchup, 0);
    matchup.rule(&mut state, &Ruling::Hp { seat: FIRST, hp: 12 }, &mut ()).unwrap();
    matchup.payouts(&state)[0].pay(&mut hurt);
    assert_eq!(hurt.hp(), 12);
}

#[test]
fn experience_rolls_over_and_stops_at_level_20() {
    let after = |level, is_npc, xp| {
        let mut character = Character { is_npc, ..kulgenki(level) };
        character.earn(xp);
        (character.level, character.xp, character.stats.hp)
    };
    assert_eq!(
        [after(1, false, 29), after(1, false, 95), after(19, false, 9_999), after(25, true, 9_999)],
        [(1, 29, 20), (3, 5, 28), (20, 0, 24), (25, 0, 20)]
    );
}

#[test]
fn a_page_is_worth_ten_a_level_and_a_journal_five_or_ten() {
    let writings = [
        RoleplayWriting::Pages(2),
        RoleplayWriting::Journal(299),
        RoleplayWriting::Journal(300),
        RoleplayWriting::Journal(500),
        RoleplayWriting::Journal(501),
    ];
    assert_eq!(writings.map(|writing| kulgenki(3).reward(writing)), [60, 0, 15, 15, 30]);
}

#[test]
fn a_kulgenki_heals_in_four_days_and_a_humakin_wakes_with_its_level_and_heals_a_fifteenth_a_day() {
    let after = |kin, lost, days| {
        let mut character = character(kin, 2, "Air");
        character.stats.hp = 30;
        character.suffer(lost);
        (0..days).for_each(|_| character.rest(1));
        character.hp()
    };
    assert_eq!([0, 1, 3, 4].map(|days| after(Species::Kulgenki, 99, days)), [0, 7, 22, 30]);
    assert_eq!([0, 1, 13, 14].map(|days| after(Species::Humakin, 99, days)), [2, 4, 28, 30]);
}

#[test]
fn wounds_come_along_except_to_the_colosseum() {
    let mut hurt = kulgenki(1);
    hurt.suffer(15);
    let colosseum =
        meet(vec![(0, entrant(&[&hurt])), (1, entrant(&[&hurt]))], Terms { is_colosseum: true, ..Terms::USUAL });
    assert_eq!([&duel(&hurt, &hurt), &colosseum].map(|matchup| start(matchup, 0).of(FIRST).hp), [5, 20]);
    hurt.suffer(5);
    assert!(Matchup::set_up(content(), &Terms::USUAL, &[(Side(0), &entrant(&[&hurt]))]).is_err());
}

#[test]
fn skill_points_and_tiers_follow_the_level() {
    assert_eq!([1, 9, 10, 20].map(skill_points), [3, 11, 13, 23]);
    let opens = |name: &str| {
        (1..).find(|&level| Character { moves: vec![name.into()], ..kulgenki(level) }.check_moves(content()).is_ok())
    };
    assert_eq!(["Glint", "Riptide", "Fault Line", "Wildfire"].map(opens), [1, 4, 8, 12].map(Some));
    assert_eq!(kulgenki(2).check_moves(content()), Err(MoveError::TooDear { spent: 5, level: 2, points: 4 }));
}

#[test]
fn a_multiplier_comes_after_the_modifiers_and_cannot_deepen_a_negative() {
    let sum = DamageTerms {
        roll: 1,
        range: [1, 3],
        modifier: 0,
        defense: 9,
        is_critical: true,
        affinity: Affinity::Strong,
        minimum: 2,
    };
    assert_eq!((sum.product(), sum.damage()), (-24, 2));
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 200, rng_seed: proptest::test_runner::RngSeed::Fixed(8), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_fight_ends_keeps_to_two_statuses_and_replays(
        fighters in prop::collection::vec((1..=20u8, 0..9usize, prop::collection::vec(0..content().moves.len(), 0..6)), 2..=4),
        seed: u64,
    ) {
        let entrants = fighters.iter().zip(0..).map(|((level, element, moves), side)| {
            let moves = moves.iter().map(|&at| content().moves[at].name.clone()).collect();
            (side, entrant(&[&Character { moves, ..character(Species::Humakin, *level, &content().elements[*element].name) }]))
        });
        let (matchup, rolls, mut events) = (meet(entrants.collect(), Terms::USUAL), Rolls::new(Seed(seed), FightNumber(0)), Vec::new());
        let mut state = matchup.start(rolls.clone(), &mut events);
        while let Some(seat) = state.acting() {
            let choice = matchup.choose(&mut state, seat);
            prop_assert!(matchup.apply(&mut state, seat, choice, &mut events).is_ok());
            prop_assert!(state.fighters.iter().all(|fighter| fighter.statuses.len() <= 2 && fighter.fate != Some(Fate::Dies)));
        }
        let mut again = Vec::new();
        prop_assert_eq!(Some(matchup.play(rolls, &mut again)), state.outcome);
        prop_assert_eq!(serde_json::from_str::<Vec<Event>>(&serde_json::to_string(&again).unwrap()).unwrap(), events);
    }
}

#[test]
fn of_two_with_equal_speed_one_rolls_and_goes_first_on_an_odd_number() {
    let matchup = meet(vec![(0, entrant(&[&kulgenki(1)])), (1, entrant(&[&kulgenki(2)]))], Terms::USUAL);
    let firsts = (0..40).map(|fight| {
        let mut events = Vec::new();
        let first = matchup.start(Rolls::new(Seed(0), FightNumber(fight)), &mut events).acting().unwrap();
        let d20s = events.iter().flat_map(|event| if let Event::Appear { d20s, .. } = event { &d20s[..] } else { &[] });
        assert_eq!(d20s.exactly_one().ok().unwrap() % 2 == 1, first == FIRST);
        first
    });
    assert!(!firsts.collect_vec().iter().all_equal());
}
