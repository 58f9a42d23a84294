//! Prints the table of `docs/measurements.md` on whether a dice battle's choices matter: how the bot fares against its
//! own double, who repeats the one move that does best.

use include_dir::{Dir, include_dir};
use itertools::Itertools;
use ringside_dice::character::{Character, Species, skill_points, stat_points};
use ringside_dice::content::Content;
use ringside_dice::{Choice, Entrant, Matchup, Terms};
use ringside_engine::odds::spread::mean;
use ringside_engine::{FightNumber, Rolls, Ruleset, Seat, Seed, Side, files};
use ringside_referee::plugin::Game;

static DATA: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../data/dice");

const CHARACTERS: u64 = 200;
const FIGHTS: u32 = 200;
const REPEATER: Seat = Seat(1);

fn main() {
    let content = Content::load(&files::embedded(&DATA), &[]).expect("the built-in content is sound");
    let content: &'static Content = Box::leak(content.into());
    println!("| Level | The bot wins |\n|---|---|");
    for level in [1, 5, 10, 20] {
        let wins = (0..CHARACTERS).map(|seed| wins(content, level, Seed(seed))).collect_vec();
        println!("| {level} | {:.0}% |", 100.0 * mean(&wins));
    }
}

/// It spends all its stat points at random, and as many of its skill points as it can.
fn character(content: &Content, level: u8, seed: Seed) -> Character {
    let mut rolls = Rolls::new(seed, FightNumber(u32::MAX));
    let element = content.elements[rolls.below(content.elements.len())].name.clone();
    let mut character = Character::new("Double".into(), Species::Kulgenki, level, element);
    for _ in 0..stat_points(level) {
        let stats = &mut character.stats;
        *[&mut stats.speed, &mut stats.defense, &mut stats.physical, &mut stats.magic][rolls.below(4)] += 1;
    }
    let mut moves = content.moves.iter().filter(|own| own.tier > 0).collect_vec();
    while character.spent_skill_points(content) < skill_points(level) && !moves.is_empty() {
        character.moves.push(moves.swap_remove(rolls.below(moves.len())).name.clone());
        if character.check_moves(content).is_err() {
            character.moves.pop();
        }
    }
    character
}

/// The move is chosen on some fights, and the wins are counted on others.
fn wins(content: &'static Content, level: u8, seed: Seed) -> f64 {
    let entrant = Entrant::new(vec![(character(content, level, seed), false)], false).expect("one character can enter");
    let matchup =
        Matchup::set_up(content, &Terms::USUAL, &Side::BOTH.map(|side| (side, &entrant))).expect("it is whole");
    let wins = |place, first: u32| {
        (first..first + FIGHTS).filter(|&fight| bot_wins(&matchup, place, Rolls::new(seed, FightNumber(fight)))).count()
    };
    let attacks = matchup.combatant(REPEATER).moves.iter().positions(|own| own.is_attack());
    let best = attacks.min_by_key(|&place| wins(place, 0)).expect("everybody has an attack");
    wins(best, FIGHTS) as f64 / f64::from(FIGHTS)
}

fn bot_wins(matchup: &Matchup, repeated: usize, rolls: Rolls) -> bool {
    let mut state = matchup.start(rolls, &mut ());
    while let Some(seat) = state.acting() {
        let choice =
            if seat == REPEATER { Choice::Use(repeated, vec![Seat(0)]) } else { matchup.choose(&mut state, seat) };
        matchup.apply(&mut state, seat, choice, &mut ()).expect("both make legal choices");
    }
    matchup.outcome(&state).is_some_and(|outcome| outcome.winner == Some(Side(0)))
}
