//! Prints the tables of boss balance in `docs/measurements.md`, from the fights of random parties.

use include_dir::{Dir, include_dir};
use itertools::Itertools;
use ringside_boss::content::{Content, Foe};
use ringside_boss::{Entrant, FOES, HEROES, Hero, MAX_HEROES, Matchup, Terms, USUAL_PARTY};
use ringside_engine::odds::spread::mean;
use ringside_engine::odds::{Effort, Odds};
use ringside_engine::{FightNumber, Rolls, Seed, files};
use ringside_referee::plugin::Game;

static DATA: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../data/boss");

const FIGHTS: u32 = 8;
/// How many parties are drawn of the usual size, and of each other one.
const USUAL_PARTIES: u64 = 1_500;
const OTHER_PARTIES: u64 = 400;

/// A party, and its shares of wins against each boss with careful and with simple play.
struct Trial {
    party: Vec<Hero>,
    wins: Vec<[f64; 2]>,
}

fn main() {
    let content = Content::load(&files::embedded(&DATA), &[]).expect("the built-in content is sound");
    let content: &'static Content = Box::leak(content.into());
    let trials = |size| {
        let count = if size == USUAL_PARTY { USUAL_PARTIES } else { OTHER_PARTIES };
        (0..count).map(|seed| trial(content, size, Seed(seed))).collect_vec()
    };
    let trials = (1..=MAX_HEROES).map(trials).collect_vec();

    print_heading(["Heroes"].into_iter().chain(content.bosses.iter().map(|boss| boss.name.as_str())));
    for trials in &trials {
        let wins =
            |boss: usize, play: usize| 100.0 * mean(&trials.iter().map(|trial| trial.wins[boss][play]).collect_vec());
        let shares = (0..content.bosses.len()).map(|boss| format!("{:.0}% / {:.0}%", wins(boss, 0), wins(boss, 1)));
        println!("| {} | {} |", trials[0].party.len(), shares.format(" | "));
    }
    let usual = &trials[USUAL_PARTY - 1];
    print_worth(usual, content.classes.iter().map(|class| class.name.as_str()).collect(), |hero| &hero.class);
    print_worth(usual, content.grooves.iter().map(|groove| groove.name.as_str()).collect(), |hero| &hero.groove);
}

/// The heroes have different classes, and any Grooves.
fn trial(content: &'static Content, size: usize, seed: Seed) -> Trial {
    // No fight of the seed has this stream.
    let mut rolls = Rolls::new(seed, FightNumber(u32::MAX));
    let mut classes = content.classes.iter().collect_vec();
    let draw_hero = |_| {
        let class = &classes.swap_remove(rolls.below(classes.len())).name;
        let groove = &content.grooves[rolls.below(content.grooves.len())].name;
        Hero { name: class.clone(), class: class.clone(), groove: groove.clone() }
    };
    let party = (0..size).map(draw_hero).collect_vec();
    Trial { wins: content.bosses.iter().map(|boss| wins(content, &party, boss, seed)).collect(), party }
}

fn wins(content: &'static Content, party: &[Hero], boss: &Foe, seed: Seed) -> [f64; 2] {
    let (heroes, boss) = (party.iter().cloned().map(Entrant::Hero).collect_vec(), Entrant::Boss(boss.clone().into()));
    let entrants = heroes.iter().map(|hero| (HEROES, hero)).chain([(FOES, &boss)]).collect_vec();
    let careful = Matchup::set_up(content, &Terms::USUAL, &entrants).expect("the party is of the content");
    let simple = careful.with_simple_play().expect("a boss battle has simple play");
    [careful, simple].map(|matchup| {
        let odds = Odds::<()>::of(&matchup, seed, Some(FIGHTS), &Effort::new(FIGHTS, None));
        odds.expect("nothing limits the time").share(HEROES)
    })
}

/// For each name, the points by which the parties that have it win more than the rest, with careful play.
fn print_worth(trials: &[Trial], names: Vec<&str>, name_of: fn(&Hero) -> &String) {
    let wins = |name: &str, has_it: bool| {
        let parties = trials.iter().filter(|trial| trial.party.iter().any(|hero| name_of(hero) == name) == has_it);
        mean(&parties.flat_map(|trial| &trial.wins).map(|[careful, _]| *careful).collect_vec())
    };
    println!();
    print_heading(names.iter().copied());
    let points =
        names.iter().map(|name| format!("{:+}", (100.0 * (wins(name, true) - wins(name, false))).round() as i32));
    println!("| {} |", points.format(" | "));
}

fn print_heading<'a>(titles: impl Iterator<Item = &'a str>) {
    let titles = titles.collect_vec();
    println!("| {} |\n|{}", titles.join(" | "), "---|".repeat(titles.len()));
}
