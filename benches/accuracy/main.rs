//! How near the odds come when parts of the opponents' sheets are hidden, and how near scouted core stats come.
//!
//! The sheets are the real ones of `data/arena/tables/typical.toml`. Whichever are being estimated, or are in the match,
//! are taken out of that file first.

mod program;
mod sheets;

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

use self::program::Program;
use self::sheets::{Sheet, Shown};

const MATCHES: usize = 200;
const FIGHTS: u32 = 1_000;
/// Two teams are evenly rated if their ratings differ by less than this share.
const EVEN: f64 = 0.02;
const CORE: [&str; 4] = ["atk", "def", "hp", "spd"];

/// The first side's chance with whole sheets, and what was said without them.
struct Answer {
    truth: f64,
    chance: f64,
    range: [f64; 2],
}

fn main() {
    let program = Program::new();
    profile_cards(&program);
    let matches = even_matches(&program.sheets);
    let answers: Vec<_> = (0..).zip(&matches).map(|(seed, places)| answer(&program, places, seed)).collect();
    println!(
        "\n{MATCHES} matches of {FIGHTS} fights   squared error  over 95% and wrong  truth in the range  mean width"
    );
    for (column, title) in ["core stats and skill names", "class, level and rating"].into_iter().enumerate() {
        let mean = |measure: &dyn Fn(&Answer) -> f64| {
            answers.iter().map(|both| measure(&both[column])).sum::<f64>() / MATCHES as f64
        };
        let error = mean(&|answer| (answer.chance - answer.truth).powi(2));
        let wrong = mean(&|answer| {
            f64::from((answer.chance - 0.5).abs() > 0.45 && (answer.chance > 0.5) != (answer.truth > 0.5))
        });
        let inside = mean(&|answer| f64::from((answer.range[0]..=answer.range[1]).contains(&answer.truth)));
        let width = mean(&|answer| answer.range[1] - answer.range[0]);
        println!(
            "{title:<28}{error:>15.3}{:>20.0}{:>19.0}%{:>12.0}",
            wrong * MATCHES as f64,
            100.0 * inside,
            100.0 * width
        );
    }
    let even = answers.iter().map(|both| (both[0].truth - 0.5).powi(2)).sum::<f64>() / MATCHES as f64;
    println!("{:<28}{even:>15.3}", "always saying 50%");
}

/// The places of eight different whole sheets for each match, the first side's first.
fn even_matches(sheets: &[Sheet]) -> Vec<Vec<usize>> {
    let mut random = ChaCha8Rng::seed_from_u64(13);
    let draw = || {
        let mut left: Vec<_> = (0..sheets.len()).filter(|&place| sheets[place].is_whole()).collect();
        (0..8).map(|_| left.swap_remove(random.next_u32() as usize % left.len())).collect::<Vec<_>>()
    };
    let rating = |places: &[usize]| places.iter().map(|&place| sheets[place].rating as f64).sum::<f64>();
    let is_even = |places: &Vec<usize>| (rating(&places[..4]) / rating(&places[4..]) - 1.0).abs() < EVEN;
    std::iter::repeat_with(draw).filter(is_even).take(MATCHES).collect()
}

fn answer(program: &Program, places: &[usize], seed: u32) -> [Answer; 2] {
    program.leave_out(places);
    let odds = |opponents: Shown| {
        let shown = [Shown::Whole, opponents].into_iter().flat_map(|shown| [shown; 4]);
        let templates =
            places.iter().zip(shown).zip('A'..).map(|((&place, shown), name)| program.template(place, name, shown));
        program.run(
            &format!("odds A,B,C,D E,F,G,H --fights {FIGHTS} --seed {seed} --roster"),
            &templates.collect::<String>(),
        )
    };
    let number = |value: &serde_json::Value| value.as_f64().expect("a number");
    let truth = number(&odds(Shown::Whole)["wins"][0]);
    [Shown::CoreAndSkillNames, Shown::Rating].map(odds).map(|report| Answer {
        truth,
        chance: number(&report["wins"][0]),
        range: [0, 1].map(|end| number(&report["range"][end])),
    })
}

fn profile_cards(program: &Program) {
    let cards: Vec<_> = program.sheets.iter().enumerate().filter(|(_, sheet)| !sheet.is_whole()).collect();
    let scouted = cards.iter().map(|&(place, card)| {
        program.leave_out(&[place]);
        (card, program.run("parse", &program.template(place, 'A', Shown::Rating))["fighters"][0].take())
    });
    let scouted: Vec<_> = scouted.collect();
    let ranked = scouted.iter().filter(|(card, estimate)| estimate["rank"] == card.rank).count();
    println!("{} profile cards from class, level and rating: {ranked} get the right rank", cards.len());
    println!("stat  mean error   bias");
    for stat in CORE {
        let errors = scouted
            .iter()
            .map(|(card, estimate)| estimate["sheet"][stat].as_f64().expect("a stat") / card.stats[stat] - 1.0);
        let percent = |sum: f64| 100.0 * sum / cards.len() as f64;
        println!("{stat:<5}{:>10.1}%{:>+6.1}%", percent(errors.clone().map(f64::abs).sum()), percent(errors.sum()));
    }
}
