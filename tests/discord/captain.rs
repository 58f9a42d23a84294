//! A captain's week.

use serde_json::json;

use crate::fake::{GENERAL, MANAGER, ROLE, Sent, Server};
use crate::{ANN, BEN, REF, SAMPLES, assert_says, with_samples};

const CAPTAIN: u64 = REF;
const SCOUTED: &str = "Name: Vex Class: Guardian Level: 113 Rating: 7M Techniques: Valor Surge \
    Name: Wren Like: Ysolde Name: Xan Class: Conqueror Level: 113 Rating: 6.8M HP: 1.7M Name: Yara Like: Pemberly Rating: 7M";

/// The percentage that follows some words.
fn figure(sent: &Sent, after: &str) -> f64 {
    let text = sent.text();
    text.split_once(after)
        .and_then(|(_, rest)| rest.split_once('%'))
        .unwrap_or_else(|| panic!("{text}"))
        .0
        .replace('*', "")
        .parse()
        .unwrap()
}

#[tokio::test]
async fn a_captain_scouts_tries_two_builds_places_the_team_shares_it_and_records_the_result() {
    let (server, _bot) = Server::start().await;
    let slash = async |path, options| server.slash(CAPTAIN, GENERAL, path, options).await;
    server.add_message(CAPTAIN, ANN, &SAMPLES[..SAMPLES.find("Name: Garrow").unwrap()]).await;
    slash("roster add", json!({ "text": "Name: Ysolde Owns: Fireball, Epic +1, Lv 90" })).await;
    assert_says(
        &slash("roster add", json!({ "text": SCOUTED })).await,
        &["4 fighters added", "≈Wren", "Estimated from Ysolde"],
    );
    assert_says(&slash("roster list", json!({ "whose": 1 })).await, &["Rivals: 4 fighters", "≈Xan"]);

    slash("team set", json!({ "name": "Us", "fighters": "Brannock, Ysolde" })).await;
    let odds = slash("odds", json!({ "a": "Us", "b": "Vex, Wren", "seed": 1, "fights": 1000, "private": true })).await;
    assert!(odds.is_private());
    assert_says(&odds, &["≈Vex, ≈Wren", "≈ is estimated"]);
    assert_says(&server.click(CAPTAIN, &odds, "Why").await, &["falls first", "similar players: Vex, Wren", "🔎 "]);

    let bench = slash("team edit", json!({ "name": "us" })).await;
    let as_pasted = figure(&bench, "As saved, it wins ");
    assert!(bench.is_private() && as_pasted == figure(&odds, "wins "));
    let ysolde = server.pick(CAPTAIN, &bench, "Fighter", "Ysolde").await;
    let slot = server.pick(CAPTAIN, &ysolde, "Slot", "Technique 2").await;
    let first = server.sequel(server.pick(CAPTAIN, &slot, "Swap in a skill, or reorder", "Fireball").await).await;
    assert_says(&first, &["Ysolde ✎", "Technique 2: Lightning Chain, Divine +7, Lv 113 → Fireball, Epic +1, Lv 90"]);
    assert_says(&first, &["▶ Draft A: ", "until you tap Save"]);
    assert!(!slash("team show", json!({ "name": "Us" })).await.text().contains('✎'));
    let reset = server.sequel(server.click(CAPTAIN, &first, "Reset").await).await;
    assert!(figure(&reset, "As saved, it wins ") == as_pasted && !reset.text().contains("Draft A"));

    let form = server.click(CAPTAIN, &reset, "Stats").await;
    let refused = server.submit(CAPTAIN, &form, &["+100%", "lots", "", "", ""]).await;
    assert!(server.click(CAPTAIN, &refused, "Fix it").await.body.to_string().contains("+100%"));
    let second = server.sequel(server.submit(CAPTAIN, &form, &["+100%", "", "", "", ""]).await).await;
    assert_says(&second, &["ATK: 452,253 → 904,506"]);
    assert_says(&slash("roster show", json!({ "name": "Ysolde" })).await, &["452K", "Also owns"]);

    let as_shown = server.click(CAPTAIN, &slash("team place", json!({ "name": "Us" })).await, "Save").await;
    assert!(!as_shown.text().contains("Nobody has placed"), "{}", as_shown.text());
    let grid = server.click(CAPTAIN, &slash("team place", json!({ "name": "Us" })).await, "2").await;
    let moved = server.sequel(server.click(CAPTAIN, &grid, "·").await).await;
    assert!(moved.body["attachments"].to_string().contains("≈Vex at") && moved.text().contains("Draft A"));
    let placed = server.click(CAPTAIN, &moved, "Save").await;
    let shared = server.click(CAPTAIN, &placed, "Share").await;
    assert!(
        !shared.is_private() && shared.body["attachments"].to_string().contains("Ysolde ✎ at (9,10)"),
        "{}",
        shared.body
    );

    let what_if = slash("odds", json!({ "a": "Vex, Wren", "b": "Us", "fights": 20 })).await;
    assert!(!what_if.is_private() && what_if.text().contains("✎ is edited"));
    let compare =
        server.sequel(server.click(CAPTAIN, &slash("team edit", json!({ "name": "Us" })).await, "Compare").await).await;
    let copied = server.sequel(server.click(CAPTAIN, &compare, "Copy draft").await).await;
    let plain = server.sequel(server.click(CAPTAIN, &copied, "Reset all").await).await;
    assert_says(&plain, &["Draft A: ", "(+0.0 ± 0.0)", "▶ Draft B: ", "ATK: 904,506 → 452,253"]);
    server.click(CAPTAIN, &plain, "Save").await;
    let odds = slash("odds", json!({ "a": "Vex, Wren", "b": "Us", "fights": 20 })).await;
    let which = slash("result record", json!({ "winner": "Us", "loser": "Wren, Vex" })).await;
    let latest = which.body["components"][0]["components"][0]["label"].as_str().unwrap();
    assert_says(&server.click(CAPTAIN, &which, latest).await, &["**Us** beat ≈Vex, ≈Wren"]);
    let asked = server.click(CAPTAIN, &odds, "Real result").await;
    server.click(CAPTAIN, &asked, "🔵 ≈Vex, ≈Wren").await;
    assert_says(&slash("result show", json!({})).await, &["of 1,", "**≈Vex, ≈Wren** beat Us"]);
}

#[tokio::test]
async fn long_odds_show_a_draft_that_is_edited_in_place() {
    let (server, _bot) = with_samples().await;
    let sides = json!({ "a": "Brannock, Ysolde, Halvard", "b": "Garrow, Nerys, Tamsin", "fights": 100_000 });
    let place = format!("token{}", server.type_in(CAPTAIN, GENERAL, "odds", sides));
    let draft = server.until(|world| world.at(&place).find(|sent| sent.text().contains("Sharpening")).cloned()).await;
    assert_says(&draft, &["wins **", "rounds on average"]);
    server.click(CAPTAIN, &draft, "Cancel").await;
    server.until(|world| world.at(&place).find(|sent| sent.text().contains("cancelled")).cloned()).await;
}

#[tokio::test]
async fn a_role_closes_sheets_teams_the_export_and_their_autocomplete() {
    let (mut server, _bot) = with_samples().await;
    server.slash(CAPTAIN, GENERAL, "team set", json!({ "name": "Us", "fighters": "Brannock" })).await;
    let odds = server.slash(CAPTAIN, GENERAL, "odds", json!({ "a": "Us", "b": "Garrow", "fights": 5 })).await;
    let closed = json!({ "role": { "role": ROLE } });
    assert_says(&server.slash(BEN, GENERAL, "settings role", closed.clone()).await, &["Only a server manager"]);
    assert_says(&server.slash(MANAGER, GENERAL, "settings role", closed).await, &["open only to <@&30>"]);

    for is_trusted in [false, true] {
        server.trusted.extend(is_trusted.then_some(BEN));
        let mut answers = vec![server.click(BEN, &odds, "Why").await];
        for (path, options) in [
            ("roster show", json!({ "name": "Brannock" })),
            ("roster list", json!({})),
            ("roster export", json!({})),
            ("team list", json!({})),
            ("team show", json!({ "name": "Us" })),
            ("odds", json!({ "a": "Us", "b": "Garrow", "fights": 5, "private": true })),
        ] {
            answers.push(server.slash(BEN, GENERAL, path, options).await);
        }
        for answer in answers {
            assert!(
                answer.is_private() && answer.text().contains("a role that you lack") != is_trusted,
                "{}",
                answer.text()
            );
        }
        let offered =
            [server.suggestions(BEN, "roster show", "name").await, server.suggestions(BEN, "odds", "a").await];
        assert_eq!(offered, if is_trusted { [8, 9] } else { [0, 0] });
    }
}
