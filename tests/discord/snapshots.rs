//! Holds the registered commands and the main answers still, with their buttons' ids, which old messages keep.
//! These snapshots prove nothing right: they show what a change alters. `INSTA_UPDATE=always cargo test` takes new ones.

use std::fmt::Write;

use insta::assert_snapshot;
use itertools::Itertools;
use regex::Regex;
use serde_json::{Value, json};

use crate::fake::{GENERAL, MANAGER, Sent, Server};
use crate::{ANN, BEN, REF, with_samples};

/// How many of a menu's options a transcript shows.
const OPTIONS_SHOWN: usize = 3;

/// What was asked of the bot and what it answered, as text.
struct Transcript<'a> {
    server: &'a Server,
    text: String,
}

impl<'a> Transcript<'a> {
    fn new(server: &'a Server) -> Self {
        Self { server, text: String::new() }
    }

    fn add(&mut self, asked: &str, sent: Sent) -> Sent {
        let (body, audience) = (&sent.body, if sent.is_private() { " (private)" } else { "" });
        let words = [&body["title"], &body["embeds"][0]["footer"]["text"]].into_iter().filter_map(Value::as_str);
        let files = sent.files.iter().map(|(name, _)| format!("file {name}"));
        let controls = list(&body["components"]).flat_map(|row| list(&row["components"])).map(control);
        let lines = [sent.text()].into_iter().chain(words.map(String::from)).chain(files).chain(controls);
        writeln!(self.text, "> {asked}{audience}\n{}\n", lines.format("\n").to_string().trim()).unwrap();
        sent
    }

    async fn slash(&mut self, user: u64, channel: u64, path: &str, options: Value) -> Sent {
        self.add(&format!("/{path} {options}"), self.server.slash(user, channel, path, options).await)
    }

    async fn click(&mut self, user: u64, message: &Sent, label: &str) -> Sent {
        self.add(label, self.server.click(user, message, label).await)
    }

    async fn commands<const N: usize>(&mut self, user: u64, commands: [(&str, Value); N]) {
        for (path, options) in commands {
            self.slash(user, GENERAL, path, options).await;
        }
    }

    /// Without the times and the ids that follow the clock, which differ from run to run.
    fn finish(self) -> String {
        Regex::new(r"(<t:)\d+|([:\[,])\d{16}\b").unwrap().replace_all(&self.text, "$1$2#").into_owned()
    }
}

fn list(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().into_iter().flatten()
}

fn control(control: &Value) -> String {
    let label = control["label"].as_str().or(control["placeholder"].as_str()).unwrap();
    let options = list(&control["options"]).take(OPTIONS_SHOWN).map(|option| format!(" {}", option["label"]));
    format!("[{label}] {}{}", control["custom_id"].as_str().unwrap(), options.format(""))
}

fn outline(option: &Value, depth: usize) -> String {
    let keys = ["type", "required", "autocomplete", "min_value", "max_value", "max_length"];
    let set = keys.into_iter().filter(|&key| !option[key].is_null() && option[key] != false);
    let facts = set.map(|key| format!("{key}={}", option[key]));
    let choices = list(&option["choices"]).map(|choice| format!("{}={}", choice["name"], choice["value"]));
    let below = list(&option["options"]).map(|option| outline(option, depth + 1)).join("");
    let indent = "  ".repeat(depth);
    format!("{indent}{} {} {}\n{below}", option["name"], option["description"], facts.chain(choices).format(" "))
}

#[tokio::test]
async fn commands() {
    let (server, _bot) = Server::start().await;
    let commands = server.world(|world| world.commands.clone());
    assert_snapshot!(list(&commands).map(|command| outline(command, 0)).join(""));
}

#[tokio::test]
async fn a_captains_answers() {
    let (server, _bot) = with_samples().await;
    let mut log = Transcript::new(&server);
    let commands = [
        ("help", json!({})),
        ("roster add", json!({})),
        ("roster add", json!({ "text": "Name: Brannock HP: 3M\nName: Bad HP: lots" })),
        ("roster list", json!({ "sort": 1 })),
        ("roster show", json!({ "name": "ysold" })),
        ("roster remove", json!({ "name": "Nobody" })),
        ("team set", json!({ "name": "Duo", "fighters": "Branock, Ysolde" })),
        ("team place", json!({ "name": "Duo" })),
        ("team edit", json!({ "name": "Duo" })),
        ("team list", json!({})),
        ("desc", json!({ "name": "rebond", "rank": "divine 3", "level": 90 })),
        ("desc", json!({ "name": "zzz" })),
        ("item", json!({ "name": "Potion", })),
        ("roster forget", json!({})),
    ];
    log.commands(ANN, commands).await;
    let mut asked = json!({ "a": "Duo", "b": "Garow, Nerys", "seed": 1, "fights": 40, "round_cap": 8 });
    let odds = log.slash(ANN, GENERAL, "odds", asked.clone()).await;
    log.click(ANN, &odds, "Why").await;
    let question = log.click(ANN, &odds, "Real result").await;
    log.click(ANN, &question, "🔵 Duo").await;
    asked["private"] = true.into();
    let odds = log.slash(ANN, GENERAL, "odds", asked).await;
    log.click(ANN, &odds, "Share").await;
    log.commands(MANAGER, [("result show", json!({})), ("settings rules", json!({ "rules": 2, "state": 1 }))]).await;
    assert_snapshot!(log.finish());
}

#[tokio::test]
async fn the_other_games_answers() {
    let (server, _bot) = Server::start().await;
    let mut log = Transcript::new(&server);
    let odds = |rules: u8, a: &str, b: &str| json!({ "a": a, "b": b, "rules": rules, "seed": 1, "fights": 20 });
    let character = "Name: Pip Kind: Kulgenki Level: 2 Element: Fier\nName: Bad Level: 2";
    let commands = [
        ("odds", odds(1, "Halvard", "Nobody")),
        ("odds", odds(2, "Scion, Bouncer/A", "Kiln Warden")),
        ("odds", odds(3, "Tamsin", "Brine | Oswin")),
        ("odds", odds(4, "Fog Hare 30", "Barrel Guard 45")),
        ("odds", json!({ "a": "Scion", "b": "Kiln Warden", "rules": 2, "pets": 0 })),
        ("desc", json!({ "name": "Sidestep" })),
        ("class", json!({ "name": "zzz", "rules": 2 })),
        ("boss copy", json!({ "from": "Kiln Warden", "name": "Ember", "hp": 50 })),
        ("boss remove", json!({ "name": "Ember" })),
        ("boss remove", json!({ "name": "Ember" })),
        ("dice add", json!({})),
        ("dice add", json!({ "text": character })),
        ("dice award", json!({ "name": "Pip", "pages": 2 })),
        ("dice show", json!({ "name": "Pip" })),
        ("cards compare", json!({ "a": "Fog Hare 30", "b": "Barrel Guard" })),
    ];
    log.commands(ANN, commands).await;
    log.commands(MANAGER, [("dice award", json!({ "name": "Pip", "pages": 2 })), ("dice day", json!({}))]).await;
    assert_snapshot!(log.finish());
}

#[tokio::test]
async fn a_lobbys_answers() {
    let (server, _bot) = with_samples().await;
    let mut log = Transcript::new(&server);
    let lobby = log.slash(REF, GENERAL, "battle open", json!({ "timer": "off", "round_cap": 9 })).await;
    let thread = server.thread_of(&lobby);
    log.click(ANN, &lobby, "Join 🔵 side 1").await;
    for (user, path, options) in [
        (ANN, "enter", json!({ "as": "Brannock" })),
        (BEN, "enter", json!({ "as": "Brannock, Garrow" })),
        (BEN, "battle start", json!({})),
        (REF, "battle start", json!({})),
        (REF, "ref add", json!({ "team": "Garrow", "side": 2 })),
        (REF, "ref place", json!({ "fighter": "Garrow", "cell": "1,1" })),
        (REF, "ref timer", json!({ "timer": "soon" })),
        (REF, "battle start", json!({})),
        (REF, "ref hp", json!({ "unit": "Nobody", "hp": "1" })),
        (REF, "ref hp", json!({ "unit": "Garrow", "hp": "lots" })),
        (REF, "ref award", json!({ "unit": "Garrow" })),
        (ANN, "preset", json!({ "actions": "dance" })),
    ] {
        log.slash(user, thread, path, options).await;
    }
    assert_snapshot!(log.finish());
}
