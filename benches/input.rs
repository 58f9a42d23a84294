//! Whether reading a paste, and finding fighters in a roster, take time in proportion to their size.

use std::process::ExitCode;
use std::time::{Duration, Instant};

const SAMPLES: &str = include_str!("../data/samples.txt");
const RUNS: usize = 9;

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

fn main() {
    let start = time(&["catalog"]);
    println!("Loading the content takes {start:.0?}, which the times below leave out.\nfighters    parse     odds");
    for copies in [1, 6, 10, 60] {
        let (sheets, file) = (&SAMPLES[SAMPLES.find("Name:").unwrap()..], tempfile::NamedTempFile::new().unwrap());
        let text: String = (0..copies).map(|copy| sheets.replace("Name: ", &format!("Name: No{copy} "))).collect();
        std::fs::write(&file, text).unwrap();
        let path = file.path().to_str().unwrap();
        let [parse, odds] = [
            &["parse", "--json", path][..],
            &["odds", "No0 Brannock", "No0 Garrow", "--fights", "1", "--roster", path],
        ]
        .map(|arguments| time(arguments).saturating_sub(start).as_millis());
        println!("{:>8}{parse:>6} ms{odds:>6} ms", 8 * copies);
    }
}
