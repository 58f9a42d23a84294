//! Whether reading a paste, and finding fighters in a roster, take time in proportion to their size.

use std::process::ExitCode;
use std::time::{Duration, Instant};

const SAMPLES: &str = include_str!("../data/samples.txt");
const RUNS: usize = 5;
/// Just under the limit of a paste.
const BYTES: usize = 2_090_000;
const SHEET: &str = "Name: Ovrin\nClass: Guardian\nLevel: 114\nRating: 7M\n";
const CHAT: &str = "so my attack went up after reset, anyone know if block mastery is worth it";

/// The median of some runs.
fn time(arguments: &[&str]) -> Duration {
    let mut times = [(); RUNS].map(|()| {
        let began = Instant::now();
        assert_eq!(ringside::run(["ringside"].iter().chain(arguments), &mut Vec::new()), ExitCode::SUCCESS);
        began.elapsed()
    });
    times.sort();
    times[RUNS / 2]
}

/// The milliseconds of a command whose last argument is a file with this text, after the content has loaded.
fn time_with_file(arguments: &[&str], text: &str, loading: Duration) -> u128 {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, text).unwrap();
    time(&[arguments, &[file.path().to_str().unwrap()]].concat()).saturating_sub(loading).as_millis()
}

/// A start, and then a piece again and again, up to a share of the limits.
fn filled(start: &str, piece: &str, share: f64) -> String {
    let most = BYTES / piece.len();
    start.to_owned() + &piece.repeat((most as f64 * share) as usize)
}

fn main() {
    let loading = time(&["catalog"]);
    println!("Loading the content takes {loading:.0?}, which the times below leave out.\nfighters    parse     odds");
    let sheets = &SAMPLES[SAMPLES.find("Name:").unwrap()..];
    for copies in [1, 6, 60] {
        let text: String = (0..copies).map(|copy| sheets.replace("Name: ", &format!("Name: No{copy} "))).collect();
        let parse = time_with_file(&["parse", "--json"], &text, loading);
        let odds = time_with_file(&["odds", "No0 Brannock", "No0 Garrow", "--fights", "1", "--roster"], &text, loading);
        println!("{:>8}{parse:>6} ms{odds:>6} ms", 8 * copies);
    }
    let rivals = (0..500).map(|number| format!("Rival {number},Guardian,114,7M\n"));
    let table: String = ["Name,Class,Level,Rating\n".to_owned()].into_iter().chain(rivals).collect();
    println!("A table of 500 rivals, all estimated: {} ms", time_with_file(&["parse", "--json"], &table, loading));

    println!("{:<32}a quarter     half     all of the limit", "");
    let in_list = format!("{SHEET}Charms:\nRebound\n");
    for (name, start, piece) in [
        ("chat after a sheet", SHEET, &*format!("{CHAT}\n")),
        ("chat in an open list", &in_list, &format!("{CHAT}\n")),
        ("chat on one line", SHEET, &format!("{CHAT} ")),
        ("one-letter words", &in_list, "a "),
        ("unknown labels", SHEET, "abcde: 1 "),
        ("Chinese chat", &in_list, "今天的公会战大家记得上线，"),
    ] {
        let times =
            [0.25, 0.5, 1.0].map(|share| time_with_file(&["parse", "--json"], &filled(start, piece, share), loading));
        println!("{name:<32}{:>6} ms{:>6} ms{:>6} ms", times[0], times[1], times[2]);
    }
}
