use std::sync::LazyLock;

use itertools::Itertools;
use proptest::prelude::*;
use ringside_engine::files::{ContentError, File};
use ringside_engine::{FightNumber, Rolls, Ruleset, Seed, Side};
use ringside_referee::plugin::Game;

use super::*;
use crate::content::{Attributes, Content, Level};
use crate::event::Event;
use crate::power::battle_power;

/// It deals 100 to one like it.
const PLAIN: Attributes = Attributes {
    hp: 1_000.0,
    attack: 200.0,
    defense: 200.0,
    speed: 20.0,
    accuracy: 0.0,
    evasion: 0.0,
    crit_rate: 0.0,
    crit_damage: 1.5,
    penetration: 0.0,
    lifesteal: 0.0,
    regeneration: 0.0,
    volatility: 0.0,
};

/// The game's content, with some files on top.
fn load_with(overrides: &[File]) -> Result<Content, ContentError> {
    static DATA: include_dir::Dir = include_dir::include_dir!("$CARGO_MANIFEST_DIR/../../data/cards");
    Content::load(&ringside_engine::files::embedded(&DATA), overrides)
}

pub fn content() -> &'static Content {
    static CONTENT: LazyLock<Content> = LazyLock::new(|| load_with(&[]).unwrap());
    &CONTENT
}

/// Returns the indices of each rarity's cards.
fn cards_by_rarity() -> Vec<Vec<usize>> {
    let cards_of = |rarity: &str| content().cards.iter().positions(|card| card.rarity == rarity).collect();
    content().rarities.iter().map(|rarity| cards_of(&rarity.name)).collect()
}

fn level(level: u64) -> Level {
    level.try_into().unwrap()
}

fn dealt(cards: [(usize, Level); 2]) -> Matchup {
    let entrants = cards.map(|(card, level)| Entrant { card: content().cards[card].name.clone(), level });
    Matchup::set_up(content(), &Terms::USUAL, &[(Side(0), &entrants[0]), (Side(1), &entrants[1])]).unwrap()
}

fn between(first: Attributes, second: Attributes) -> Matchup {
    Matchup { cards: [first, second], ..dealt([(0, Level::USUAL); 2]) }
}

fn log(matchup: &Matchup, fight: u32) -> Vec<Event> {
    let mut events = Vec::new();
    matchup.play(Rolls::new(Seed(0), FightNumber(fight)), &mut events);
    events
}

/// The first card's, over 400 duels: what it regenerated, dealt and stole.
fn strikes(first: Attributes, second: Attributes) -> Vec<(u64, Option<u64>, u64)> {
    let events = (0..400).flat_map(|fight| log(&between(first, second), fight));
    let own = |event| match event {
        Event::Strike { side: Side(0), regenerated, damage, stolen, .. } => Some((regenerated, damage, stolen)),
        _ => None,
    };
    events.filter_map(own).collect()
}

fn damages(first: Attributes) -> Vec<u64> {
    strikes(first, PLAIN).into_iter().filter_map(|strike| strike.1).sorted().dedup().collect()
}

#[test]
fn growth_and_rarity_match_the_books_checks() {
    assert_eq!(
        [1, 40, 70, 100].map(|at| format!("{:.1}", 10.0 * level(at).growth())),
        ["10.2", "33.8", "135.2", "811.3"]
    );
    let rarest = content().cards.iter().find(|card| card.rarity == "XS Collector").unwrap();
    assert_eq!(format!("{:.1}", content().scale(rarest, level(55))), "84.8");
    assert!([0, 101].map(Level::try_from).iter().all(Result::is_err));
}

#[test]
fn there_are_at_least_eight_cards_of_each_of_twelve_rarities() {
    let counts = cards_by_rarity().iter().map(Vec::len).collect_vec();
    assert!(counts.len() == 12 && counts.iter().all(|&count| count >= 8), "{counts:?}");
}

#[test]
fn damage_is_attack_squared_over_attack_and_what_penetration_leaves_of_defense() {
    let with = |penetration| damages(Attributes { penetration, ..PLAIN });
    assert_eq!([0.0, 0.5, 1.0].map(with), [[100], [133], [190]]);
    assert_eq!(damages(Attributes { attack: 1.0, ..PLAIN }), [1]);
}

#[test]
fn a_critical_multiplies_and_volatility_spreads_evenly() {
    assert_eq!(damages(Attributes { crit_rate: 0.5, crit_damage: 2.5, ..PLAIN }), [100, 250]);
    assert_eq!(damages(Attributes { volatility: 0.2, ..PLAIN }), Vec::from_iter(80..=120));
}

#[test]
fn the_hit_chance_is_90_and_0_4_for_each_point_between_45_and_99() {
    let chance = |accuracy| {
        (100.0 * Attributes { accuracy, ..PLAIN }.hit_chance(&Attributes { evasion: 20.0, ..PLAIN })).round()
    };
    assert_eq!([20.0, 30.0, -30.0, 99.0, -200.0].map(chance), [90.0, 94.0, 70.0, 99.0, 45.0]);
    let strikes = strikes(PLAIN, Attributes { evasion: 100.0, ..PLAIN });
    assert_eq!(
        (20.0 * strikes.iter().filter(|strike| strike.1.is_some()).count() as f64 / strikes.len() as f64).round(),
        10.0
    );
}

#[test]
fn a_card_goes_first_by_its_share_of_the_speed() {
    let matchup = between(Attributes { speed: 60.0, ..PLAIN }, PLAIN);
    let firsts =
        (0..2_000).filter(|&fight| matches!(log(&matchup, fight)[3], Event::Strike { side: Side(0), .. })).count();
    assert_eq!((firsts as f64 / 100.0).round(), 15.0);
}

#[test]
fn regeneration_is_of_max_hp_and_lifesteal_of_the_hp_really_taken() {
    let strikes =
        strikes(Attributes { regeneration: 0.02, lifesteal: 0.2, ..PLAIN }, Attributes { hp: 550.0, ..PLAIN });
    let seen = |part: fn(&(u64, Option<u64>, u64)) -> u64| strikes.iter().map(part).sorted().dedup().collect_vec();
    assert_eq!([seen(|strike| strike.0), seen(|strike| strike.2)], [vec![0, 20], vec![0, 10, 20]]);
}

#[test]
fn after_120_rounds_the_greater_share_of_hp_wins_unless_it_is_within_a_point() {
    // Each loses about 10,800 HP.
    let end = |hp| {
        between(Attributes { hp: 1e7, ..PLAIN }, Attributes { hp, ..PLAIN })
            .play(Rolls::new(Seed(0), FightNumber(0)), &mut ())
    };
    assert_eq!(
        [2e6, 5e5].map(end).map(|outcome| (outcome.rounds, outcome.timed_out, outcome.winner)),
        [(120, true, None), (120, true, Some(Side(0)))]
    );
}

/// Spearman's, of Battle Power and of wins in a round robin of `fights` duels for each pair.
fn rank_correlation(cards: &[usize], fights: u32) -> f64 {
    let mut wins = vec![0.0; cards.len()];
    for pair in (0..cards.len()).array_combinations::<2>() {
        let matchup = dealt(pair.map(|at| (cards[at], Level::USUAL)));
        let winners = (0..fights)
            .filter_map(|fight| matchup.play(Rolls::new(Seed(pair[0] as u64), FightNumber(fight)), &mut ()).winner);
        winners.for_each(|winner| wins[pair[winner.index()]] += 1.0);
    }
    let powers = cards.iter().map(|&card| battle_power(content(), &content().cards[card], Level::USUAL)).collect_vec();
    let rank = |values: &[f64], at: usize| {
        values.iter().map(|other| f64::from(other.total_cmp(&values[at]) as i8)).sum::<f64>() / 2.0
    };
    let (count, squares) =
        (cards.len() as f64, (0..cards.len()).map(|at| (rank(&wins, at) - rank(&powers, at)).powi(2)).sum::<f64>());
    1.0 - 6.0 * squares / (count * (count * count - 1.0))
}

/// docs/cards.md quotes what this prints.
#[test]
fn battle_power_ranks_the_cards_as_their_duels_do() {
    let overall = rank_correlation(&(0..content().cards.len()).collect_vec(), 20);
    let within = cards_by_rarity().iter().map(|cards| rank_correlation(cards, 200)).sum::<f64>() / 12.0;
    println!("all cards: {overall:.3}, within a rarity: {within:.3}");
    assert!(overall >= 0.95 && within >= 0.8);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 300, rng_seed: proptest::test_runner::RngSeed::Fixed(9), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_duel_ends_within_its_hp_and_is_the_same_again(
        cards in prop::array::uniform2((0..content().cards.len(), 1..=100u64)),
        fight: u32,
    ) {
        let matchup = || dealt(cards.map(|(card, at)| (card, level(at))));
        let events = log(&matchup(), fight);
        let is_sound = |event: &Event| !matches!(event, Event::Standing { vitals, .. } if vitals.hp > vitals.max_hp);
        prop_assert!(matches!(events.last(), Some(Event::End(outcome)) if outcome.rounds <= 120) && events.iter().all(is_sound));
        prop_assert_eq!(log(&matchup(), fight), events);
    }
}
