//! The command line's promises: its JSON, its streams and its exit codes.

use std::fs;

use assert_cmd::Command;
use serde_json::{Value, json};
use tempfile::TempDir;

const SHEET: &str =
    "Name: Ann, the Bold\nClass: Kinght\nLevel: 60\nATK: 9k\nDEF: 5k\nHP: 90k\nSPD: 4k\nTechniques: Edge Strike\n";

struct Run {
    code: i32,
    out: String,
    err: String,
}

/// In a folder of its own, with no token.
fn run_in(folder: &TempDir, args: &[&str], input: &str) -> Run {
    let mut command = Command::new(env!("CARGO_BIN_EXE_ringside"));
    let output = command.env_clear().current_dir(folder).args(args).write_stdin(input).output().unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Run { code: output.status.code().unwrap(), out, err }
}

fn run(args: &str, input: &str) -> Run {
    run_in(&TempDir::new().unwrap(), &args.split_whitespace().collect::<Vec<_>>(), input)
}

impl Run {
    #[track_caller]
    fn json(&self) -> Value {
        serde_json::from_str(&self.out).unwrap_or_else(|_| panic!("{}", self.err))
    }
}

#[test]
fn with_no_token_it_shows_the_demo_and_how_to_connect() {
    let Run { code, out, err } = run("", "");
    assert!(
        code == 0 && ["Gaurdian → Guardian", "wins ", "Victory for"].iter().all(|part| out.contains(part)),
        "{out}"
    );
    assert!(err.contains("DISCORD_TOKEN") && run("serve", "").err.contains("there is no token"));
}

#[test]
fn parse_keeps_the_good_fighters_and_exits_1_for_the_bad() {
    let parsed = run("parse - --json", &format!("{SHEET}Name: Bad\nHP: 5"));
    let report = parsed.json();
    assert_eq!(
        (parsed.code, &report["fighters"][0]["sheet"]["hp"], &report["problems"][0]["line"]),
        (1, &json!(90_000), &json!(9))
    );
    assert_eq!(report["corrections"], json!([{ "line": 2, "from": "Kinght", "to": "Knight" }]));
    assert_eq!(run("parse -", SHEET).code, 0);
}

#[test]
fn odds_have_the_promised_keys_and_do_not_depend_on_threads() {
    let odds = |threads| run(&format!("odds dawn dusk --fights 40 --seed 9 --threads {threads} --json"), "").json();
    let (mut one, mut three) = (odds(1), odds(3));
    assert!(one["seconds"].take().is_f64() && three["seconds"].take().is_f64() && one == three);
    let share = |value: &Value| value.as_f64().unwrap();
    assert!((share(&one["wins"][0]) + share(&one["wins"][1]) + share(&one["draws"]) - 1.0).abs() < 1e-9);
    assert!(
        share(&one["intervals"][0][0]) < share(&one["wins"][0])
            && share(&one["wins"][0]) < share(&one["intervals"][0][1])
    );
    assert!((share(&one["range"][0])..=share(&one["range"][1])).contains(&share(&one["wins"][0])));
    assert!(one["fights"] == 40 && one["seed"] == 9 && one["caveats"].to_string().contains("Nyxarchon is approximate"));
}

#[test]
fn a_hopeless_match_takes_few_fights_and_is_not_called_certain() {
    let odds = |format| run(&format!("odds Brannock,Ysolde,Halvard,Pemberly Quillon --seed 1 {format}"), "");
    let (report, text) = (odds("--json").json(), odds("--threads 1").out);
    assert!(report["wins"][0] == 1.0 && report["fights"].as_u64() < Some(1_000), "{report}");
    assert!(text.contains("wins 99% or more") && text.contains("wins 1% or less"), "{text}");
    assert!(!text.contains("100%") && !text.contains(" 0%"), "{text}");
}

#[test]
fn the_switches_reach_the_fight() {
    let odds = run("odds dawn dusk --fights 5 --round-cap 1 --pets OFF --json", "").json();
    assert!(odds["turns"] == 5 * 8 && !odds["caveats"].to_string().contains("Nyxarchon"));
    let governor = |days| {
        run(&format!("odds dawn dusk --fights 1 --server-days {days} --json"), "").json()["governor"].as_f64().unwrap()
    };
    // The weights of the expected ranks 7 and 17.
    assert!((governor(0) / governor(150) - 1.24 / 2.945).abs() < 1e-9);
}

#[test]
fn an_edit_is_measured_against_the_same_fights_without_it() {
    let odds = |edits: &[&str]| {
        let args = ["odds", "dawn", "dusk", "--fights", "40", "--seed", "9", "--json", "--details"];
        run_in(&TempDir::new().unwrap(), &[&args, edits].concat(), "")
    };
    let (plain, edited) = (odds(&[]).json(), odds(&["--edit", "ysolde: ATK +400%", "--edit", "Ysolde: Charm 1: none"]));
    assert!(edited.err.contains("Ysolde, ATK: 452,253 → 2,261,265"), "{}", edited.err);
    let edited = edited.json();
    assert_eq!([&edited["edit"]["before"], &edited["edit"]["after"]], [&plain["wins"][0], &edited["wins"][0]]);
    let flames = |odds: &Value| odds["fighters"][1]["skills"]["Meteoric Flames"].as_f64().unwrap();
    assert!(edited["fighters"][1]["edited"] == true && plain["edit"].is_null() && flames(&edited) > flames(&plain));
    assert!(odds(&["--edit", "Nobody: ATK 5"]).err.contains("a fighter of this match"));
}

#[test]
fn a_battle_is_an_event_a_line_and_ends_with_its_winner() {
    // With no skill that is a guess, the one who cannot attack loses on any seed.
    let weak = SHEET.replace("Ann, the Bold", "Weak").replace("Edge Strike", "none");
    let roster = format!("{SHEET}Charms: none\n{weak}Charms: none");
    let args = ["battle", "Weak", "\"Ann, the Bold\"", "--roster", "-", "--rules", "duel", "--json"];
    let battle = run_in(&TempDir::new().unwrap(), &args, &roster);
    let events: Vec<Value> = battle.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert!(events.iter().all(|event| event["type"].is_string()));
    assert_eq!(events.last().map(|end| (&end["type"], &end["winner"])), Some((&json!("end"), &json!(1))));
}

#[test]
fn the_catalog_lists_every_entry_with_a_reason_for_each_doubt() {
    let catalog = run("catalog --json", "").json();
    let entries = catalog.as_array().unwrap();
    assert!(
        entries.len() == 328 + 19
            && entries.iter().all(|entry| (entry["fidelity"] == "exact") == (entry["note"] == ""))
    );
    let strike = json!({
        "id": 10009, "name": "Heavy Impact", "kind": "technique", "class": "Warrior", "tier": 1, "cooldown": 2,
        "fidelity": "exact", "note": "",
    });
    assert!(entries.contains(&strike));
}

#[test]
fn refused_input_exits_1_and_wrong_usage_exits_2() {
    for (args, code, cause) in [
        ("odds dawn Nobody", 1, "there is no team or fighter \"Nobody\""),
        ("odds dawn dusk --rules duel", 1, "a duel is one fighter against one"),
        ("parse missing.txt", 1, "cannot read missing.txt"),
        ("odds dawn", 2, "<SIDE>"),
        ("odds dawn dusk --fights 0", 2, "--fights"),
    ] {
        let run = run(args, "");
        assert!(run.code == code && run.out.is_empty() && run.err.contains(cause), "{args}: {}", run.err);
    }
}

#[test]
fn the_configs_data_folder_overrides_the_content_and_a_mistake_stops_start_up() {
    let folder = TempDir::new().unwrap();
    fs::create_dir_all(folder.path().join("mine/arena")).unwrap();
    let catalog = |config: &str, patch: &str| {
        fs::write(folder.path().join("config.toml"), config).unwrap();
        fs::write(folder.path().join("mine/arena/patch.toml"), patch).unwrap();
        run_in(&folder, &["catalog"], "")
    };
    let patch = "[[charm]]\nname = \"Patched Armor\"\nid = 10501\nstats.def = { percent = 5 }";
    assert!(catalog("data = 'mine'", patch).out.contains("10501  Patched Armor"));
    let typo = catalog("data = 'mine'", &patch.replace("def", "dfe"));
    assert!(
        typo.code == 1
            && typo.err.contains("mine/arena/patch.toml: line 4, charm[0].stats")
            && typo.err.contains("dfe"),
        "{}",
        typo.err
    );
    let unknown = catalog("tokn = 'secret'", patch);
    assert!(unknown.err.contains("line 1: unknown field `tokn`") && !unknown.err.contains("secret"));
    assert_eq!(catalog(include_str!("../config.example.toml"), patch).code, 0);
}

#[test]
fn a_battle_played_at_the_keyboard_leaves_a_record_that_verifies() {
    let folder = TempDir::new().unwrap();
    let moves = "nonsense\n1\nundo\nstatus garrow\nhp Garrow = 50%\nauto on\n";
    let played = run_in(&folder, &["play", "Ysolde", "Garrow", "--bot", "2", "--record", "r.json"], moves);
    assert!(played.code == 0 && played.err.contains("there is no such choice now: \"nonsense\""), "{}", played.err);
    assert!(
        ["takes back", "The referee rules:", "Victory for"].iter().all(|part| played.out.contains(part)),
        "{}",
        played.out
    );
    let replayed = run_in(&folder, &["replay", "r.json"], "");
    let seal = replayed.out.split_whitespace().last().unwrap();
    assert!(replayed.code == 0 && played.out.contains(&format!("their seed is {seal}")));

    fs::write(folder.path().join("r.json"), "{}").unwrap();
    assert_eq!(run_in(&folder, &["replay", "r.json"], "").code, 1);
    fs::File::create(folder.path().join("r.json")).unwrap().set_len(17 << 20).unwrap();
    assert!(run_in(&folder, &["replay", "r.json"], "").err.contains("a record has at most 16 MB"));
}

/// Ann has no Technique, and owns one.
fn unarmed() -> String {
    let ann = SHEET
        .replace("Ann, the Bold", "Ann")
        .replace("Techniques: Edge Strike", "Techniques: none\nCharms: none\nOwns: Edge Strike");
    let weak = SHEET.replace("Ann, the Bold", "Weak").replace("9k", "1k");
    format!("{ann}{}", weak.replace("Edge Strike", "Edge Strike, Rare +0, Lv 1, none\nCharms: none"))
}

#[test]
fn advice_finds_the_owned_skill_that_wins_and_a_lock_rules_it_out() {
    let advise = |more: &str| {
        run(&format!("advise loadout Ann Weak --roster - --rules duel --fights 400 --seconds 600 {more}"), &unarmed())
    };
    let advice = advise("--json").json();
    let (best, change) = (&advice["findings"][0], &advice["findings"][0]["changes"][0]);
    assert_eq!(
        [&change["type"], &change["to"], &change["assumed"]],
        [&json!("swap"), &json!("Edge Strike"), &json!(false)]
    );
    assert!(
        best["helps"] == true
            && best["wins"]["after"] == 1.0
            && advice["wins"] == 0.0
            && advice["fights"].as_u64() <= Some(400)
    );
    let locked = advise("--lock ann");
    assert!(locked.code == 1 && locked.err.contains("nothing to try"), "{}", locked.err);
}

#[test]
fn a_bracket_has_each_teams_chance_of_each_round_and_a_picture() {
    let folder = TempDir::new().unwrap();
    let args =
        "bracket - --team Solo=Ysolde --fights 40 --seconds 600 --picture b.png --json".split(' ').collect::<Vec<_>>();
    let outlook = run_in(&folder, &args, "Solo beat Dusk\nDawn\n").json();
    let chances = outlook["teams"].as_array().unwrap().iter().map(|team| team["chances"].clone()).collect::<Value>();
    assert_eq!((chances, &outlook["stages"]), (json!([[1.0, 0.0], [0.0, 0.0], [1.0, 1.0]]), &json!([2, 1])));
    assert!(fs::read(folder.path().join("b.png")).unwrap().starts_with(b"\x89PNG"));
}

#[test]
fn odds_and_a_battle_answer_for_every_ruleset() {
    for (rules, sides) in [
        ("boss", &["Profaner/L, Scion, Arcanimist/Z", "Kiln Warden"][..]),
        ("dice", &["Tamsin + Cinder", "Brine", "Oswin"]),
        ("cards", &["Fog Hare 30", "Barrel Guard lv 45"]),
    ] {
        let run = |command, more: &[&str]| {
            run_in(&TempDir::new().unwrap(), &[&[command, "--rules", rules, "--seed", "4"], sides, more].concat(), "")
        };
        let odds = run("odds", &["--fights", "1", "--json"]).json();
        let (wins, battle) = (odds["wins"].as_array().unwrap(), run("battle", &["--json"]));
        let end: Value = serde_json::from_str(battle.out.lines().last().unwrap()).unwrap();
        assert!(wins.len() == sides.len() && wins[end["winner"].as_u64().unwrap() as usize] == 1.0, "{rules}");
        assert!(run("battle", &[]).out.contains("Victory for") && run("odds", &["--pets", "off"]).code == 1);
    }
}
