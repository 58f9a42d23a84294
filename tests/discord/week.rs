//! From a new server to a recorded result, by the buttons that lead on.

use serde_json::{Value, json};

use crate::fake::{BOT, GENERAL, PERMISSIONS, Sent, Server, guild};
use crate::{ANN, BEN, REF, assert_says, with_samples};

const RIVALS: &str = "Guardian 7.8M, Conqueror 6.6M, Destroyer 6.1M, Dominator 5.9M";

fn sheet(name: &str, atk: &str, techniques: &str) -> String {
    format!(
        "Name: {name}\nClass: Warrior\nLevel: 60\nRating: \nATK: {atk}\nDEF: 5k\nHP: 90k\nSPD: 4k\nTechniques: {techniques}\nCharms: none\nFantomon: none"
    )
}

/// All the characters of a message that a reader sees.
fn length(sent: &Sent) -> usize {
    let embed = &sent.body["embeds"][0];
    let parts = [&sent.body["content"], &embed["title"], &embed["description"], &embed["footer"]["text"]];
    parts.into_iter().filter_map(Value::as_str).map(|text| text.chars().count()).sum()
}

#[tokio::test]
async fn the_bot_greets_a_new_server_once_and_whoever_mentions_it() {
    let (server, _bot) = Server::start().await;
    let mut invited = guild(1, PERMISSIONS);
    invited["joined_at"] = json!(poise::serenity_prelude::Timestamp::now());
    invited["system_channel_id"] = "17".into();
    server.dispatch(1, "GUILD_CREATE", invited);
    let welcome = server.post(17, 0, "I am Ringside").await;
    assert!(welcome.text().contains("</help:500>") && server.posts(GENERAL).is_empty());
    server.say(ANN, GENERAL, &format!("<@{BOT}>"));
    let again = server.post(GENERAL, 0, "I am Ringside").await;
    let kinds = server.click(ANN, &again, "Start a battle").await;
    server.thread_of(&server.click(ANN, &kinds, "Boss").await);
}

#[tokio::test]
async fn members_send_their_sheets_through_a_card_and_are_known_from_then_on() {
    let (server, _bot) = Server::start().await;
    let card = server.click(REF, &server.slash(REF, GENERAL, "help", json!({})).await, "Ask my guild for sheets").await;
    let card = server.submit(REF, &server.click(REF, &card, "Edit list").await, &["Ann, Ben\nZed"]).await;
    assert_says(&card, &["Missing: 3"]);
    for (user, text) in [(ANN, sheet("Ann", "9k", "none")), (BEN, sheet("Ben", "1k", "Edge Strike"))] {
        let sent = server.submit(user, &server.click(user, &card, "Submit my sheet").await, &[&text]).await;
        server.until(|world| world.at(&sent.place).find(|sent| sent.text().contains("✅ In")).cloned()).await;
    }
    assert_says(&server.click(BEN, &card, "Refresh").await, &["Missing: 1**\nZed", "In: 2**\nAnn, Ben"]);
    assert_says(&server.odds_against(ANN, REF).await, &["which fighter that member is"]);

    // Ann asks from the second side, and three taps improve hers.
    let odds = server.slash(ANN, GENERAL, "odds", json!({ "a": "Ben", "b": "me", "rules": 1, "round_cap": 1 })).await;
    let advice = server.click(ANN, &odds, "Improve").await;
    assert_says(
        &server.click(ANN, &advice, "Apply #1").await,
        &["saved as a team", "Ann's team", "✎ Technique 1: none → "],
    );
    assert_says(&server.slash(ANN, GENERAL, "team edit", json!({ "name": "my team" })).await, &["against **≈Ben**"]);
    assert_says(&server.odds_against(BEN, ANN).await, &["Duel odds", "Ben** wins"]);
}

#[tokio::test]
async fn odds_against_classes_fit_a_screen_and_lead_to_why_a_fight_and_a_checked_result() {
    let (server, _bot) = with_samples().await;
    let asked = json!({ "a": "bra,hal,yso,pem", "b": RIVALS, "seed": 1, "fights": 200 });
    let odds = server.slash(REF, GENERAL, "odds", asked).await;
    assert!(length(&odds) <= 600 && odds.files.len() == 1, "{}", odds.text());
    let why = server.click(REF, &odds, "Why").await;
    assert!(why.text().contains("acts first") && why.files[0].0 == "skills.png", "{}", why.text());

    server.click(REF, &odds, "Watch").await;
    let thread = server.thread(1).await;
    server.post(thread, 0, "📈").await;
    let posts = server.posts(thread);
    assert!(posts.iter().map(length).sum::<usize>() <= 6_000);
    assert!(posts.iter().flat_map(|post| &post.files).any(|(name, _)| name == "battle.txt"));

    let asked = server.click(REF, &odds, "Real result").await;
    let recorded =
        server.click(REF, &asked, asked.body["components"][0]["components"][0]["label"].as_str().unwrap()).await;
    let form = server.click(REF, &recorded, "Add the battle report").await;
    let refused = server.submit(REF, &form, &["99", "Nobody: 1M", ""]).await;
    let form = server.click(REF, &refused, "Fix it").await;
    let placed = server.submit(REF, &form, &["99", "Ysolde: 1 0", "Guardian 7.8M: 900B"]).await;
    assert_says(&placed, &["🔺 Rounds: 99", "🔻 dealt 1 ", "✅ healed 0", "🔺 dealt 900B"]);

    let export = server.slash(BEN, GENERAL, "result export", json!({})).await;
    let file = String::from_utf8(export.files[0].1.clone()).unwrap();
    assert!(export.is_private() && !file.contains("Ysolde") && file.contains("Fighter 8"));
    let checked = assert_cmd::cargo_bin_cmd!("ringside")
        .args(["check", "-", "--json", "--fights", "50"])
        .write_stdin(file)
        .unwrap();
    let checked: Value = serde_json::from_slice(&checked.stdout).unwrap();
    assert_eq!(
        (&checked["today"]["matches"], &checked["figures"]["damage"]),
        (&json!(1), &json!({ "figures": 2, "usual": 0 }))
    );

    // A result keeps nothing of a sheet whose owner is forgotten.
    server.click(ANN, &server.slash(ANN, GENERAL, "roster forget", json!({})).await, "Delete for good").await;
    crate::eventually(async || server.slash(BEN, GENERAL, "result export", json!({})).await.is_refusal()).await;
}

#[tokio::test]
async fn a_bracket_is_saved_takes_its_results_by_taps_and_outlives_a_team() {
    let (server, _bot) = with_samples().await;
    let slash = async |path, options| server.slash(REF, GENERAL, path, options).await;
    slash("team set", json!({ "name": "Us", "fighters": "Ysolde" })).await;
    let pairings = "Us vs Frost: Guardian 5M\nGale: Destroyer 6M vs Jade: Conqueror 6M";
    let bracket =
        slash("bracket", json!({ "pairings": pairings, "name": "Cup", "fights": 1000, "round_cap": 2 })).await;
    assert_says(&bracket, &["★ **Us** meets **Frost** next"]);
    let path = server.click(REF, &bracket, "My path").await;
    assert_says(&path, &["Semi-final", "Frost: you win", "Final", " likely): you win"]);

    assert_says(&server.click(REF, &path, "Next match's odds").await, &["**Us** wins", "Guardian 5M** wins"]);

    let mut shown = bracket;
    for result in ["Us beat Frost", "Jade beat Gale", "Gale beat Frost"] {
        let tapped = server.pick(REF, &shown, "Who won?", result).await;
        shown =
            server.until(|world| world.at(&tapped.place).find(|sent| sent.text().contains("Latest")).cloned()).await;
    }
    slash("team remove", json!({ "name": "Us" })).await;
    let reopened = server.slash(BEN, GENERAL, "bracket", json!({ "name": "cup" })).await;
    assert_says(&reopened, &["**Us** meets **Jade** next", "Latest: **Gale** beat **Frost**", "Us is removed"]);
}
