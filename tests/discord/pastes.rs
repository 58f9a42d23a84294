//! Sheets in chat, and the buttons that put a paste right.

use poise::serenity_prelude::Timestamp;
use serde_json::json;

use crate::fake::{BOT, GENERAL, MANAGER, Process, Sent, Server, message};
use crate::{ANN, BEN, assert_says};

const HEAD: &str = "Name: Ovrin\nClass: Guardian\nLevel: 114\nATK: 402K\nDEF: 468K";
const TAIL: &str = "HP: 2.14M\nSPD: 331K\nTechniques: Valor Surge";

/// A server with a paste channel, in which Ann has added Ovrin. It returns the receipt too.
async fn with_ovrin() -> (Server, Process, Sent) {
    let (server, bot) = Server::start().await;
    server.slash(MANAGER, GENERAL, "settings paste", json!({ "channel": { "channel": GENERAL } })).await;
    server.say(ANN, GENERAL, &format!("{HEAD}\n{TAIL}"));
    let receipt = server.post(GENERAL, 0, "1 fighter added").await;
    (server, bot, receipt)
}

async fn sheet(server: &Server) -> Sent {
    server.slash(ANN, GENERAL, "roster show", json!({ "name": "Ovrin" })).await
}

#[tokio::test]
async fn each_typo_costs_one_tap_and_only_its_sender_may_tap() {
    let (server, _bot) = Server::start().await;
    let text = format!("{HEAD}\n{TAIL}").replace("Valor Surge", "Valiant Urge").replace("402K", "402 mil");
    let refusal = server.slash(ANN, GENERAL, "roster add", json!({ "text": text })).await;
    assert_says(&server.click(BEN, &refusal, "Valor Surge").await, &["for whoever sent"]);
    let second = server.sequel(server.click(ANN, &refusal, "Valor Surge").await).await;
    let receipt = server.sequel(server.click(ANN, &second, "ATK 402K").await).await;
    assert_says(&receipt, &["1 fighter added", "ATK 402K", "Valor Surge"]);
}

#[tokio::test]
async fn a_sheet_over_two_messages_is_one_sheet() {
    let (server, _bot) = Server::start().await;
    server.slash(MANAGER, GENERAL, "settings paste", json!({ "channel": { "channel": GENERAL } })).await;
    server.say(ANN, GENERAL, HEAD);
    let first = server.post(GENERAL, 0, "missing: HP, SPD").await;
    server.say(ANN, GENERAL, TAIL);
    assert_says(&server.post(GENERAL, first.id, "1 fighter added").await, &["ATK 402K", "HP 2.14M"]);
}

#[tokio::test]
async fn a_near_miss_and_a_quoted_sheet_change_nothing_until_they_are_confirmed() {
    let (server, _bot, receipt) = with_ovrin().await;
    server.say(ANN, GENERAL, "Ovrin hp 2.3m");
    let proposal = server.post(GENERAL, receipt.id, "Save this?").await;
    assert_says(&proposal, &["2,140,000 → 2,300,000"]);
    assert_says(&sheet(&server).await, &["2.14M"]);
    server.sequel(server.click(ANN, &proposal, "Save as Ovrin").await).await;

    server.say(ANN, GENERAL, "> Name: Ovrin\n> HP: 2.14M\nthat was last week");
    assert_says(&server.post(GENERAL, proposal.id, "Save this?").await, &["2,300,000 → 2,140,000"]);
    assert_says(&sheet(&server).await, &["2.30M"]);
}

#[tokio::test]
async fn a_forward_and_an_edit_are_read_but_an_outdated_edit_is_asked_about() {
    let (server, _bot, receipt) = with_ovrin().await;
    let id = server.say_with(
        ANN,
        GENERAL,
        "",
        json!({ "message_snapshots": [{ "message": message(5, BEN, "Name: Ovrin HP: 2.2M") }] }),
    );
    let forwarded = server.post(GENERAL, receipt.id, "→ 2,200,000").await;
    server.say_with(
        ANN,
        GENERAL,
        "Name: Ovrin HP: 2.3M",
        json!({ "id": id.to_string(), "edited_timestamp": Timestamp::now() }),
    );
    let edited = server.post(GENERAL, forwarded.id, "1 fighter updated").await;

    let old = json!({ "timestamp": "2020-01-01T00:00:00Z", "edited_timestamp": Timestamp::now() });
    server.say_with(ANN, GENERAL, "Name: Ovrin HP: 1.9M", old);
    assert_says(&server.post(GENERAL, edited.id, "Save this?").await, &["2,300,000 → 1,900,000"]);
}

#[tokio::test]
async fn a_mention_takes_a_sheet_in_any_channel_and_shows_nothing_of_somebody_elses() {
    let (server, _bot) = Server::start().await;
    server.say(ANN, GENERAL, &format!("<@{BOT}> {HEAD}\n{TAIL}"));
    let receipt = server.post(GENERAL, 0, "1 fighter added").await;
    server.say(BEN, GENERAL, &format!("Name: Ovrin HP: 2 <@{BOT}>"));
    let refusal = server.post(GENERAL, receipt.id, "1 fighter refused").await;
    assert!(!refusal.text().contains("2.14M"), "{}", refusal.text());
}

#[tokio::test]
async fn a_team_line_saves_the_team_and_the_exported_table_reads_back() {
    let (server, _bot, _) = with_ovrin().await;
    assert_says(&server.slash(ANN, GENERAL, "roster add", json!({ "text": "Team: Red = Ovrin" })).await, &["1 team"]);
    assert_says(&server.slash(ANN, GENERAL, "team list", json!({})).await, &["Red", "Ovrin"]);
    let export = server.slash(ANN, GENERAL, "roster export", json!({ "format": 1 })).await;
    let table = String::from_utf8(export.files[0].1.to_vec()).unwrap();
    assert_says(
        &server.slash(ANN, GENERAL, "roster add", json!({ "file": { "file": table } })).await,
        &["nothing has changed"],
    );
}

#[tokio::test]
async fn a_look_up_and_its_autocomplete_take_a_translation_or_a_short_name() {
    let (server, _bot) = Server::start().await;
    for name in ["战阵鼓舞", "승리의 외침", "valor sur"] {
        assert_says(&server.slash(ANN, GENERAL, "desc", json!({ "name": name })).await, &["Valor Surge"]);
    }
    let typed = json!({ "id": "1", "name": "desc", "type": 1, "options": [{ "name": "name", "type": 3, "value": "战阵", "focused": true }] });
    assert_eq!(server.interact(ANN, GENERAL, 4, typed).await.body["choices"][0]["value"], "Valor Surge");
}
