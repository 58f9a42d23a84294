//! The speed of `ringside odds` on the sample teams, which have tanks, casters, summons and Fantomons.
//! Both planners play the same fights, and have to give the same report of them.

use std::process::ExitCode;

use serde_json::Value;

const RUNS: usize = 5;

/// The report, and the median of the runs' fights a second.
fn measure(planner: &str, threads: u8, fights: u32) -> (Value, f64) {
    let line =
        format!("ringside odds Dawn Dusk --seed 1 --json --planner {planner} --threads {threads} --fights {fights}");
    let (mut report, mut rates) = (Value::Null, Vec::new());
    for _ in 0..RUNS {
        let mut out = Vec::new();
        assert_eq!(ringside::run(line.split(' '), &mut out), ExitCode::SUCCESS);
        report = serde_json::from_slice(&out).expect("JSON");
        rates.push(f64::from(fights) / report["seconds"].take().as_f64().expect("a duration"));
    }
    rates.sort_by(f64::total_cmp);
    println!("{planner:<8}{threads:>8}{fights:>9}{:>17.0}", rates[RUNS / 2]);
    (report, rates[RUNS / 2])
}

fn main() {
    println!("planner  threads   fights  fights a second");
    let (oracle, baseline) = measure("plain", 1, 2_000);
    let (report, fast) = measure("fast", 1, 2_000);
    assert_eq!(report, oracle, "the planners' fights differ");
    let (report, one) = measure("fast", 1, 10_000);
    let (shared, two) = measure("fast", 2, 10_000);
    assert_eq!(report, shared, "the threads change the fights");
    let (_, long) = measure("fast", 2, 100_000);
    println!("\nFast against plain: {:.1} times", fast / baseline);
    println!("Two threads against one: {:.2} times", two / one);
    println!("100,000 fights against 10,000: {:.1} times as long", 10.0 * two / long);
}
