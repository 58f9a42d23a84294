//! Walks the table of `docs/permissions.md`. Each request in each role gets its own copy of one server.

use std::collections::HashMap;
use std::fs;
use std::path::Path;

use axum::http::StatusCode;
use itertools::Itertools;
use regex::{Captures, Regex};
use ringside_engine::{GuildId, ReportId, UserId};
use ringside_store::Store;
use serde_json::{Value, json};

use crate::fake::{GENERAL, MANAGER, ROLE, Sent, Server};
use crate::hosting::run;
use crate::{ANN, BEN, REF};

const TABLE: &str = include_str!("../../docs/permissions.md");
const REQUESTS: &str = include_str!("requests.txt");
/// Every name in the server begins with it.
const SECRET: &str = "Hush";
/// A member whom the others ask the odds against.
const STRANGER: u64 = 99;

/// Each command or button, with the five verdicts of its row.
fn table() -> Vec<(&'static str, Vec<&'static str>)> {
    let name = Regex::new(r"`([^`]+)`|\*\*([^*]+)\*\*").unwrap();
    let rows = TABLE.lines().map(|line| line.split('|').map(str::trim).collect_vec()).filter(|cells| cells.len() == 8);
    let named = |cells: Vec<&'static str>| {
        name.captures_iter(cells[1]).map(|found| (found.extract::<1>().1[0], cells[2..7].to_vec())).collect_vec()
    };
    rows.flat_map(named).collect()
}

/// Ann owns everything, and the referee has a battle in each state. Returns what the requests' `$WORDS` stand for.
async fn furnish(server: &Server) -> HashMap<&'static str, String> {
    let must = async |user, channel, path, options| {
        let reply = server.slash(user, channel, path, options).await;
        assert!(!reply.is_refusal(), "{path}: {}", reply.text());
        reply
    };
    let ann = async |path, options| must(ANN, GENERAL, path, options).await;
    let sheet = "Class: Warrior Level: 60 DEF: 5k HP: 90k SPD: 4k";
    let text = format!(
        "Name: Hushpuppy {sheet} ATK: 9k Techniques: none Name: Hushweak {sheet} ATK: 1k Techniques: Edge Strike \
         Name: Hushtwo {sheet} ATK: 2k Techniques: none"
    );
    ann("roster add", json!({ "text": text })).await;
    let update = ann("roster add", json!({ "text": "Name: Hushpuppy HP: 91K" })).await;
    let sheet = ann("roster show", json!({ "name": "Hushpuppy" })).await;
    ann("dice add", json!({ "text": "Name: Hushpip Kind: Humakin Level: 1 Element: Fire HP: 99" })).await;
    let character = ann("dice show", json!({ "name": "Hushpip" })).await;
    ann("boss copy", json!({ "from": "Kiln Warden", "name": "Hushboss", "hp": 1000, "power": 10 })).await;
    let secret = ann("boss show", json!({ "name": "Hushboss" })).await;
    server.click(ANN, &secret, "Show it to the server").await;
    must(MANAGER, GENERAL, "settings referees", json!({ "role": { "role": ROLE } })).await;
    ann("dice propose", json!({ "name": "Hushmove", "style": 1, "roll": "1-3" })).await;
    let moves = must(REF, GENERAL, "dice moves", json!({})).await;
    let team = ann("team set", json!({ "name": "Hushteam", "fighters": "Hushpuppy" })).await;
    let odds = json!({ "a": "Hushteam", "b": "Hushweak", "fights": 5, "round_cap": 1 });
    must(MANAGER, GENERAL, "team edit", json!({ "name": "Hushteam", "against": "Hushweak" })).await;
    let first_odds = ann("odds", odds.clone()).await;
    let recorded = ann("result record", json!({ "winner": "Hushteam", "loser": "Hushweak" })).await;
    let second_odds = ann("odds", odds).await;
    let result = ann("result record", json!({ "winner": "Hushweak", "loser": "Hushteam" })).await;
    let advice = json!({ "team": "Hushteam", "against": "Hushweak", "rules": 1, "fights": 1000 });
    let (advice, grid) = (ann("advise loadout", advice).await, ann("team place", json!({ "name": "Hushteam" })).await);
    let (bench, form) = (
        ann("team edit", json!({ "name": "Hushteam" })).await,
        ann("bracket", json!({ "rules": 1, "fights": 1000 })).await,
    );
    let bracket =
        json!({ "pairings": "Hushpuppy vs Hushweak", "name": "Hushcup", "rules": 1, "fights": 1000, "round_cap": 1 });
    let bracket = ann("bracket", bracket).await;
    let path = server.pick(ANN, &server.click(ANN, &bracket, "My path").await, "Whose path?", "Hushpuppy").await;
    let card = server.click(ANN, &ann("help", json!({})).await, "Ask my guild for sheets").await;
    for user in [BEN, ANN, REF, MANAGER, STRANGER] {
        server.click(user, &must(user, GENERAL, "roster show", json!({ "name": "Hushtwo" })).await, "This is me").await;
    }
    let cards = ann("odds", json!({ "a": "Absence 100", "b": "Attic Moth 1", "rules": 4, "fights": 5 })).await;
    let typo = server.slash(ANN, GENERAL, "roster add", json!({ "text": "Name: Hushpupy HP: 95K" })).await;
    ann("battle watch", json!({ "a": "Hushpuppy", "b": "Hushweak", "pace": 3, "round_cap": 1 })).await;

    let own = ann("roster add", json!({ "text": "Name: Loner Like: Hushweak" })).await;
    server.click(ANN, &server.click(ANN, &own, "Who sees it").await, "Only me").await;
    let watch = ann("battle watch", json!({ "a": "Loner", "b": "Hushweak", "pace": 3, "round_cap": 1 })).await;

    let (mut threads, mut lobbies) = (Vec::new(), Vec::new());
    for (rules, own, other) in [
        (0, "Hushpuppy", "Hushweak"),
        (1, "Hushweak", "Hushpuppy"),
        (1, "Hushweak", "Hushpuppy"),
        (2, "Wrathguard/N", "Hushboss"),
        (1, "Hushweak", "Hushpuppy"),
    ] {
        let lobby = must(REF, GENERAL, "battle open", json!({ "rules": rules, "timer": "7d", "pace": 3 })).await;
        let thread = server.thread_of(&lobby);
        lobbies.push(lobby);
        must(ANN, thread, "enter", json!({ "as": own, "side": 1 })).await;
        must(REF, thread, "ref add", json!({ "team": other, "side": 2 })).await;
        if rules > 0 {
            must(REF, thread, "battle start", json!({})).await;
        }
        threads.push(thread);
    }
    let [lobby, fight, paused, window, over] = threads[..] else { unreachable!() };
    must(REF, over, "ref end", json!({})).await;
    server.post(over, 0, "No winner").await;
    let first = server.post(fight, 0, "choose for").await;
    must(REF, fight, "ref hp", json!({ "unit": "Hushpuppy", "hp": "90%" })).await;
    let panel = server.post(fight, first.id, "choose for").await;
    must(REF, paused, "ref pause", json!({})).await;
    must(ANN, window, "boss react", json!({ "stance": 1 })).await;
    let mut asked = crate::games::question(server, window, 0).await;
    while !asked.text().contains("can react") {
        server.click(ANN, &asked, "End turn").await;
        asked = crate::games::question(server, window, asked.id).await;
    }
    let reactions = server.click(ANN, &asked, "React").await;
    server.post(paused, 0, "pauses the battle").await;
    server.post(server.thread(1).await, 0, "📈").await;

    let find = |sent: &Sent, pattern: &str| {
        let body = sent.body.to_string().replace(r#"\""#, "'");
        let found = Regex::new(pattern).unwrap().captures(&body).unwrap_or_else(|| panic!("no {pattern} in {body}"));
        found[1].replace('\'', "\"")
    };
    let battle = |place: usize| find(&lobbies[place], r"'battle':\[(\d+)");
    let boss = include_str!("../../data/boss/bosses/1-kiln-warden.toml").replace("Kiln Warden", "Teapot");
    HashMap::from([
        ("SHARE", find(&team, r"'share':(\d+)")),
        ("BRACKET", find(&bracket, r"'bracket':\[(\d+)")),
        ("FIELD", find(&path, r"'advise':(\d+)")),
        ("CARD", find(&card, r"'own_sheet':(\d+)")),
        ("REPORTED", find(&recorded, r"'battle_report':\[(\d+)")),
        ("WATCH", find(&watch, r"'watch_here':(\d+)")),
        ("FIX", find(&typo, r"'fix_paste':\[22,(\d+)")),
        ("ADVICE", find(&advice, r"'advice':\[(\d+)")),
        ("TAG", find(&grid, r"'lift':\[\d+,(\d+)")),
        ("TEAM", find(&grid, r"'lift':\[(\d+)")),
        ("FIGHTER", find(&sheet, r"'rename':(\d+)")),
        ("UPDATE", find(&update, r"'undo':(\d+)")),
        ("STRONG", find(&character, r"'approve':(\[.*?\]\])")),
        ("FIRST", find(&first_odds, r"'details':(\d+)")),
        ("SECOND", find(&second_odds, r"'details':(\d+)")),
        ("RESULT", find(&result, r"'correct':\[(\d+)")),
        ("LOBBY", battle(0)),
        ("FIGHT", battle(1)),
        ("THREAD", fight.to_string()),
        ("PAUSED", battle(2)),
        ("BOSSFIGHT", battle(3)),
        ("OVER", battle(4)),
        ("BOSS", find(&secret, r"'show_boss':(\d+)")),
        ("MOVE", find(&moves, r#""value":"([\d.]+)""#)),
        ("REACTION", find(&reactions, r#""value":"([^"]+)""#)),
        ("SPOT", find(&bench, r"'bench':\[(\[.*?\])")),
        ("CHANGE", find(&bench, r"'make':(\{.*?\})")),
        ("TERMS", find(&form, r"'pairings':(\d+)")),
        ("BILL", find(&cards, r"'show':(\[.*?\])")),
        ("PANEL", find(&panel, r"'auto':(\d+)")),
        ("WINDOW", find(&asked, r"'react':(\d+)")),
        ("STANCE", find(&reactions, r#""value":"(Never [^"]+)""#)),
        ("TOML", json!(boss).to_string()),
        ("general", GENERAL.to_string()),
        ("lobby", lobby.to_string()),
        ("fight", fight.to_string()),
        ("paused", paused.to_string()),
        ("window", window.to_string()),
    ])
}

/// Gives Ann the draft that she would have from screenshots, if there were models to read them.
fn keep_draft(home: &Path) -> ReportId {
    let draft = json!({ "typed": "Name: Hushpuppy HP: 92K", "shots": [], "answers": ["", "", ""], "skills": [] });
    let kept = json!({ "draft": draft, "author": ANN, "is_public": false });
    Store::at(home, |_| ()).with(GuildId(1), |guild| guild.keep_report(UserId(ANN), &kept)).unwrap()
}

async fn send(server: &Server, user: u64, channel: u64, name: &str, request: &str) -> Sent {
    let mut words = request.splitn(3, ' ');
    match (words.next(), words.next(), words.next()) {
        (Some("tap"), id, None) => {
            server.interact(user, channel, 3, json!({ "custom_id": id, "component_type": 2 })).await
        }
        (Some("tap"), id, value) => {
            server.interact(user, channel, 3, json!({ "custom_id": id, "component_type": 3, "values": [value] })).await
        }
        // Long work counts as allowed once it has begun.
        (Some("begin"), id, None) => {
            let job = server.send(user, channel, 3, json!({ "custom_id": id, "component_type": 2 }));
            let (kind, first) = server.until(|world| world.responses.get(&format!("token{job}")).cloned()).await;
            if kind != 5 {
                return server.reply(job).await;
            }
            server
                .interact(
                    user,
                    channel,
                    3,
                    json!({ "custom_id": format!(r#"{{"cancel":{job}}}"#), "component_type": 2 }),
                )
                .await;
            server.reply(job).await;
            first
        }
        _ if name == "Odds against them" => server.odds_against(user, STRANGER).await,
        (Some("form"), Some(id), Some(text)) => server.submit_to(user, id, &[text]).await,
        _ if name.starts_with('/') => {
            server.slash(user, channel, &name[1..], serde_json::from_str(request).unwrap()).await
        }
        _ => server.add_message(user, user, request).await,
    }
}

/// `home` is the copy, which an outsider is not in.
async fn attempt(home: &Server, (server, user): (&Server, u64), channel: u64, name: &str, request: &str) -> Sent {
    let (before, request) = request.split_once(" then ").unwrap_or(("", request));
    if !before.is_empty() {
        send(home, ANN, channel, name, before).await;
    }
    if !request.contains("$JOB") {
        return send(server, user, channel, name, request).await;
    }
    let job = home.type_in(
        ANN,
        GENERAL,
        "advise loadout",
        json!({ "team": "Hushteam", "against": "Hushweak", "fights": 1_000_000 }),
    );
    home.until(|world| world.responses.get(&format!("token{job}")).map(drop)).await;
    let request = request.replace("$JOB", &job.to_string());
    let reply = send(server, user, channel, name, &request).await;
    send(home, ANN, channel, name, &request).await;
    home.reply(job).await;
    reply
}

#[tokio::test]
async fn every_request_is_allowed_or_refused_in_each_role_as_the_manual_says() {
    let (mut server, bot) = Server::start().await;
    server.trusted.push(REF);
    let mut words = furnish(&server).await;
    run(&bot, &["backup", "copy"]).await;
    words.insert("DRAFT", keep_draft(&bot.path("copy")).0.to_string());
    // The copies' battles need not be told.
    server.world(|world| world.refuse = Some((StatusCode::NOT_FOUND, 10_003)));

    let (mut guilds, mut wrong) = (2.., Vec::new());
    let word = Regex::new(r"\$([A-Z]+)").unwrap();
    let lines = REQUESTS.lines().filter(|line| !line.starts_with('#'));
    for ((name, verdicts), line) in table().into_iter().zip_eq(lines) {
        let (own_name, place, requests) = line.splitn(3, " | ").collect_tuple().unwrap();
        assert_eq!(own_name, name);
        let roles = [BEN, ANN, REF, MANAGER, MANAGER].into_iter().zip(verdicts).enumerate();
        for (request, (column, (user, verdict))) in requests.split(" & ").cartesian_product(roles) {
            let (home, is_outsider) = (server.other(guilds.next().unwrap()), column == 4);
            let file = bot.path(&format!("ringside-data/{}.sqlite", home.guild));
            fs::copy(bot.path("copy/1.sqlite"), &file).unwrap();
            let there = if is_outsider { server.other(guilds.next().unwrap()) } else { home.clone() };
            let fill = |found: &Captures| words.get(&found[1]).cloned().unwrap_or_else(|| found[0].to_owned());
            let request = word.replace_all(request, fill);
            let reply = attempt(&home, (&there, user), words[place].parse().unwrap(), name, &request).await;
            let is_refused = reply.is_refusal() || reply.text().contains(" refused");
            let is_broken =
                ["on my side", "a bug in", "no longer means"].iter().any(|text| reply.text().contains(text));
            let leaks = is_outsider && reply.body.to_string().contains(SECRET) && !request.contains(SECRET);
            if is_refused != (verdict == "no") || is_broken || leaks {
                wrong.push(format!("{name} {request:.80} in column {}: {:.200}", column + 1, reply.text()));
            }
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));

    let names = table().into_iter().map(|(name, _)| name.trim_start_matches('/').to_owned()).collect_vec();
    for command in server.world(|world| world.commands.as_array().unwrap().clone()) {
        let name = |command: &Value| command["name"].as_str().unwrap().to_owned();
        let parts = command["options"].as_array().into_iter().flatten().filter(|option| option["type"] == 1);
        for path in parts.map(|part| format!("{} {}", name(&command), name(part))).pad_using(1, |_| name(&command)) {
            assert!(names.contains(&path), "the table lacks /{path}");
        }
    }
}

#[test]
fn the_table_has_every_kind_of_button() {
    let sources = [
        include_str!("../../crates/app/src/route.rs"),
        include_str!("../../crates/boss/src/bosses.rs"),
        include_str!("../../crates/dice/src/characters.rs"),
        include_str!("../../crates/referee/src/route.rs"),
        include_str!("../../crates/roster/src/route.rs"),
    ];
    let routes = Regex::new(r"(?ms)^pub(?:\(crate\))? enum \w+ \{$(.*?)^\}").unwrap();
    let variant = Regex::new(r#"(?m)^    (?:#\[serde\(rename = "(\w+)"\)\]\n.*|([A-Z]\w+)[(,])"#).unwrap();
    let walked = REQUESTS.replace('_', "");
    for source in sources {
        let variants = routes.captures_iter(source).map(|route| route[1].to_owned()).join("");
        assert!(variant.is_match(&variants));
        for (_, [name]) in variant.captures_iter(&variants).map(|found| found.extract()) {
            assert!(walked.contains(&format!("\"{}\"", name.to_lowercase())), "no request has {name}");
        }
    }
}
