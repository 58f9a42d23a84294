//! End to end: the real binary and its serenity client, against a fake Discord on loopback.

mod advice;
mod captain;
mod connection;
mod doctor;
mod fairness;
mod fake;
mod faults;
mod games;
mod hosting;
mod irc;
mod kills;
mod limits;
mod membership;
mod nights;
mod pastes;
mod privacy;
mod replies;
mod rights;
mod screenshots;
mod snapshots;
mod week;

use std::time::Duration;

use axum::http::StatusCode;
use backon::{BackoffBuilder, ExponentialBuilder};
use serde_json::json;

use self::fake::{GENERAL, Process, Sent, Server};

const SAMPLES: &str = include_str!("../../data/samples.txt");
const REF: u64 = 21;
const ANN: u64 = 22;
const BEN: u64 = 23;

/// Polls for what only a request can find out. The pauses grow, so that a slow machine stays under the limit on
/// requests.
async fn eventually(holds: impl AsyncFn() -> bool) {
    for pause in ExponentialBuilder::new()
        .with_min_delay(Duration::from_millis(20))
        .with_max_delay(Duration::from_secs(1))
        .with_max_times(180)
        .build()
    {
        if holds().await {
            return;
        }
        tokio::time::sleep(pause).await;
    }
    panic!("it never happened");
}

#[track_caller]
fn assert_says(sent: &Sent, parts: &[&str]) {
    assert!(parts.iter().all(|part| sent.text().contains(part)), "{}", sent.text());
}

async fn with_samples() -> (Server, Process) {
    let (server, bot) = Server::start().await;
    assert!(server.add_message(REF, ANN, SAMPLES).await.text().contains("8 fighters added"));
    (server, bot)
}

/// Ann's Brannock against Ben's Garrow. Returns the thread.
async fn duel(server: &Server, timer: &str) -> u64 {
    let lobby = server.slash(REF, GENERAL, "battle open", json!({ "rules": 1, "timer": timer })).await;
    let thread = server.thread_of(&lobby);
    assert_says(&server.slash(BEN, thread, "enter", json!({ "as": "garow", "side": 2 })).await, &["You play Garrow"]);
    let fighters = server.click(ANN, &lobby, "Join 🔵 side 1").await;
    server.select(ANN, &fighters, "A fighter", "Brannock").await;
    server.click(REF, &lobby, "Start").await;
    thread
}

fn pinged(post: &Sent) -> Vec<u64> {
    let users = post.body["allowed_mentions"]["users"].as_array().unwrap();
    users.iter().map(|user| user.as_str().unwrap().parse().unwrap()).collect()
}

#[tokio::test]
async fn a_captain_pastes_asks_the_odds_and_watches_the_fight_of_the_command_line() {
    let (server, _bot) = Server::start().await;
    let form = server.slash(REF, GENERAL, "roster add", json!({})).await;
    let (first, second) = SAMPLES.split_at(SAMPLES.find("Name: Ysolde").unwrap());
    let receipt = server.submit(REF, &form, &[first, second, "Name: @everyone\nHP: lots"]).await;
    assert!(
        receipt.text().contains("8 fighters added, 1 fighter refused")
            && receipt.text().contains("Gaurdian → Guardian")
    );
    assert!(server.click(REF, &receipt, "Fix it").await.body.to_string().contains("HP: lots"));

    server.slash(REF, GENERAL, "team set", json!({ "name": "Dawn", "fighters": "Brannock, Ysolde" })).await;
    let odds =
        server.slash(ANN, GENERAL, "odds", json!({ "a": "dawn", "b": "Garrow,Nerys", "seed": 3, "fights": 50 })).await;
    assert!(odds.text().contains("**Dawn**") && odds.files[0].0 == "odds.png", "{}", odds.text());
    server.click(ANN, &server.click(ANN, &odds, "Why").await, "Watch a win").await;
    let summary = server.post(server.thread(1).await, 0, "Victory").await;
    assert!(summary.text().contains("Victory for 🔵 Dawn"));

    server
        .slash(
            ANN,
            GENERAL,
            "battle watch",
            json!({ "a": "Brannock,Ysolde", "b": "Garrow,Nerys", "seed": 3, "pace": 3 }),
        )
        .await;
    let instant = server.post(server.thread(2).await, 0, "Victory").await;
    let terminal =
        assert_cmd::cargo_bin_cmd!("ringside").args(["battle", "Brannock,Ysolde", "Garrow,Nerys", "--seed", "3"]).ok();
    assert_eq!(instant.files[0].1.trim_ascii(), terminal.unwrap().stdout.trim_ascii());
    for sent in server.world(|world| world.messages.clone()) {
        assert!(sent.body["allowed_mentions"]["parse"] == json!([]) && pinged(&sent).is_empty(), "{}", sent.body);
    }
}

#[tokio::test]
async fn a_fighter_is_its_owners_and_its_guilds_alone() {
    let (mut server, _bot) = with_samples().await;
    let update = async |server: &Server, user| {
        server.slash(user, GENERAL, "roster add", json!({ "text": "Name: Brannock HP: 3M" })).await.text()
    };
    assert!(update(&server, BEN).await.contains("only whoever added Brannock"));
    assert!(update(&server, ANN).await.contains("HP: 2,140,000 → 3,000,000"));
    server.guild = 2;
    assert!(server.slash(REF, GENERAL, "roster list", json!({})).await.text().contains("Nobody yet"));
}

#[tokio::test]
async fn without_the_permission_for_a_thread_it_says_which_is_missing() {
    let (mut server, _bot) = with_samples().await;
    server.permissions &= !(1 << 35);
    let refusal = server.slash(REF, GENERAL, "battle watch", json!({ "a": "Brannock", "b": "Garrow" })).await;
    assert!(refusal.is_private() && refusal.text().contains(": Create Public Threads."), "{}", refusal.text());
}

#[tokio::test]
async fn two_players_fight_through_a_timeout_an_undo_and_a_kill() {
    let (server, mut bot) = with_samples().await;
    let thread = duel(&server, "1h").await;
    let first = server.post(thread, 0, "choose for").await;
    let (player, other) = if pinged(&first) == [ANN] { (ANN, BEN) } else { (BEN, ANN) };
    assert!(first.files[0].0 == "board.png" && first.body["attachments"][0]["description"].is_string());
    let refusal = server.click(other, &first, "End turn").await;
    assert!(refusal.is_private() && refusal.text().contains("not your turn"));

    let (one, two) =
        tokio::join!(server.select(player, &first, "Cast a Technique", "0"), server.click(player, &first, "End turn"));
    assert_eq!([one, two].iter().filter(|answer| answer.text().contains("That turn has passed")).count(), 1);
    server.world(|world| world.hang_on = Some("takes back".into()));
    server.slash(REF, thread, "ref undo", json!({})).await;
    let again = server.post(thread, first.id, "takes back").await;
    assert_eq!(
        again.body["components"][0]["components"][0]["options"],
        first.body["components"][0]["components"][0]["options"]
    );

    // That post arrived, and the bot dies without having heard so.
    bot.kill();
    bot.launch().await;
    server.click(player, &again, "Auto").await;
    server.post(thread, again.id, "choose for").await;
    server.slash(REF, thread, "ref timer", json!({ "timer": "3s" })).await;
    server.post(thread, again.id, "Time is up").await;
    server.say(ANN, thread, "!STATS garrow");
    server.post(thread, again.id, "Guardian Ring: ready").await;
    server.slash(REF, thread, "ref hp", json!({ "unit": "Garrow", "hp": "0" })).await;
    let summary = server.post(thread, again.id, "Victory for 🔵 Brannock").await;
    assert_eq!(server.posts(thread).iter().filter(|post| post.text().contains("takes back")).count(), 1);

    let replay = server.slash(BEN, GENERAL, "battle replay", json!({ "pace": 3 })).await;
    let record = tempfile::NamedTempFile::new().unwrap();
    let whisper = server.until(|world| world.at(&replay.place).find(|sent| !sent.files.is_empty()).cloned()).await;
    assert!(whisper.is_private() && replay.files.is_empty());
    std::fs::write(&record, &whisper.files[0].1).unwrap();
    let verified =
        String::from_utf8(assert_cmd::cargo_bin_cmd!("ringside").arg("replay").arg(record.path()).unwrap().stdout)
            .unwrap();
    let seal = verified.split_whitespace().last().unwrap();
    assert!(server.post(thread, 0, "sealed").await.text().contains(seal) && summary.text().contains("The seed was"));
}

#[tokio::test]
async fn a_thread_that_takes_no_posts_pauses_its_battle_and_a_deleted_one_ends_it() {
    let (server, _bot) = with_samples().await;
    let thread = duel(&server, "off").await;
    let panel = server.post(thread, 0, "choose for").await;
    server.world(|world| world.refuse = Some((StatusCode::FORBIDDEN, 160_005)));
    server.slash(REF, thread, "ref say", json!({ "text": "Held back" })).await;
    eventually(async || server.slash(REF, GENERAL, "ref step", json!({})).await.text().contains("Done")).await;
    server.world(|world| world.refuse = None);
    server.slash(REF, thread, "ref resume", json!({})).await;
    let held = server.post(thread, panel.id, "Held back").await;
    server.post(thread, held.id, "The battle is paused, since I could not post").await;

    server.dispatch(
        1,
        "THREAD_DELETE",
        json!({ "id": thread.to_string(), "guild_id": "1", "parent_id": "10", "type": 11 }),
    );
    eventually(async || {
        server.slash(ANN, GENERAL, "battle history", json!({})).await.text().contains("Brannock vs Garrow: no winner")
    })
    .await;
}
