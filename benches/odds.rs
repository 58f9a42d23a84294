//! How long `ringside odds` takes on the sample teams, loading the content included.

use std::process::ExitCode;

fn main() {
    divan::main();
}

#[divan::bench(args = ["1", "2"], sample_count = 10)]
fn a_thousand_fights_on_threads(threads: &str) {
    let args = ["ringside", "odds", "Dawn", "Dusk", "--fights", "1000", "--seed", "1", "--threads", threads];
    assert_eq!(ringside::run(args, &mut std::io::sink()), ExitCode::SUCCESS);
}
