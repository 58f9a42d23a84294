//! Prints the balance tables of `docs/boss.md`, from the fights of random parties against each built-in boss.

use include_dir::Dir;
use include_dir::include_dir;
use itertools::Itertools;
use ringside_boss::Entrant;
use ringside_boss::FOES;
use ringside_boss::HEROES;
use ringside_boss::Hero;
use ringside_boss::Matchup;
use ringside_boss::Terms;
use ringside_boss::USUAL_PARTY;
use ringside_boss::content::Content;
use ringside_boss::content::Foe;
use ringside_engine::FightNumber;
use ringside_engine::Rolls;
use ringside_engine::Seed;
use ringside_engine::files;
use ringside_engine::odds::Effort;
use ringside_engine::odds::Odds;
use ringside_engine::odds::spread::mean;
use ringside_referee::plugin::Game;

static DATA: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../data/boss");

const FIGHTS: u32 = 10;
/// Each size of party, and how many parties of it are drawn.
const PARTIES: [(usize, u64); 4] = [(1, 150), (3, 150), (USUAL_PARTY, 1_500), (8, 150)];

/// A party, and its share of wins against each boss.
struct Trial {
    party: Vec<Hero>,
    wins: Vec<f64>,
}

fn main() {
    let content = Content::load(&files::embedded(&DATA), &[]).expect("the built-in content is sound");
    let content: &'static Content = Box::leak(content.into());
    let trials = PARTIES.map(|(size, count)| (0..count).map(|seed| trial(content, size, Seed(seed))).collect_vec());

    print_heading(["Heroes"].into_iter().chain(content.bosses.iter().map(|boss| boss.name.as_str())));
    for trials in &trials {
        let wins = |boss: usize| mean(&trials.iter().map(|trial| trial.wins[boss]).collect_vec());
        let shares = (0..content.bosses.len()).map(|boss| format!("{:.0}%", 100.0 * wins(boss)));
        println!("| {} | {} |", trials[0].party.len(), shares.format(" | "));
    }
    let usual = trials.iter().flatten().filter(|trial| trial.party.len() == USUAL_PARTY).collect_vec();
    print_worth(&usual, content.classes.iter().map(|class| class.name.as_str()).collect(), |hero| &hero.class);
    print_worth(&usual, content.grooves.iter().map(|groove| groove.name.as_str()).collect(), |hero| &hero.groove);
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

fn wins(content: &'static Content, party: &[Hero], boss: &Foe, seed: Seed) -> f64 {
    let (heroes, boss) = (party.iter().cloned().map(Entrant::Hero).collect_vec(), Entrant::Boss(boss.clone().into()));
    let entrants = heroes.iter().map(|hero| (HEROES, hero)).chain([(FOES, &boss)]).collect_vec();
    let matchup = Matchup::set_up(content, &Terms::USUAL, &entrants).expect("the party is of the content");
    let odds = Odds::<()>::of(&matchup, seed, Some(FIGHTS), &Effort::new(FIGHTS, None));
    odds.expect("nothing limits the time").share(HEROES)
}

/// For each name, the points by which the parties that have it win more than the rest.
fn print_worth(trials: &[&Trial], names: Vec<&str>, name_of: fn(&Hero) -> &String) {
    let wins = |name: &str, has_it: bool| {
        let parties = trials.iter().filter(|trial| trial.party.iter().any(|hero| name_of(hero) == name) == has_it);
        mean(&parties.map(|trial| mean(&trial.wins)).collect_vec())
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
