//! Holds each game's seeded fights and the main answers still. These snapshots prove nothing right: they show what a
//! change alters. `INSTA_UPDATE=always cargo test --test snapshots` takes new ones.

use assert_cmd::Command;
use insta::assert_snapshot;
use tempfile::TempDir;

/// Each game's rules, and two sides that it has built in.
const MATCHES: [(&str, [&str; 2]); 5] = [
    ("arena", ["Brannock, Ysolde", "Nerys, Quillon"]),
    ("duel", ["Halvard", "Tamsin"]),
    ("boss", ["Scion, Bouncer/A", "Kiln Warden"]),
    ("dice", ["Tamsin", "Brine"]),
    ("cards", ["Fog Hare 30", "Barrel Guard 45"]),
];

fn run(args: &[&str], input: &str) -> String {
    let folder = TempDir::new().unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_ringside"));
    let finished = command.env_clear().current_dir(&folder).args(args).write_stdin(input).assert().success();
    String::from_utf8(finished.get_output().stdout.clone()).unwrap()
}

fn assert_each_game(name: &str, command: &[&str]) {
    for (rules, [first, second]) in MATCHES {
        let args = [command, &[first, second, "--rules", rules, "--seed", "1", "--round-cap", "6"]].concat();
        assert_snapshot!(format!("{name}_{rules}"), run(&args, ""));
    }
}

#[test]
fn event_logs() {
    assert_each_game("events", &["battle", "--json"]);
}

#[test]
fn stories() {
    assert_each_game("story", &["battle"]);
}

#[test]
fn odds() {
    assert_each_game("odds", &["odds", "--fights", "40"]);
}

#[test]
fn details() {
    assert_snapshot!(run(&["odds", "Dawn", "Dusk", "--seed", "1", "--fights", "40", "--details"], ""));
}

#[test]
fn receipt() {
    let paste = "Name: Ann\nClass: Kinght\nLevel: 60\nATK: 9k\nDEF: 5k\nHP: 90k\nSPD: 4k\n\
                 Techniques: Edge Strike, none\nCharms: none\nFantomon: none";
    assert_snapshot!(run(&["parse", "-"], paste));
}

#[test]
fn advice() {
    let effort = ["--seed", "1", "--fights", "600", "--seconds", "600"];
    assert_snapshot!(run(&[&["advise", "stats", "Halvard", "Tamsin", "--rules", "duel"][..], &effort].concat(), ""));
}

#[test]
fn bracket() {
    let args = ["bracket", "-", "--rules", "duel", "--seed", "1", "--fights", "200", "--seconds", "600"];
    assert_snapshot!(run(&args, "Halvard vs Tamsin\nYsolde beat Nerys"));
}
