//! The line to Discord hangs, goes dead, or carries what serenity cannot read.

use std::fs;
use std::time::Duration;

use serde_json::json;

use crate::fake::{DECORATED, GENERAL, Process, Server};
use crate::{ANN, BEN, REF, assert_says, duel, eventually, with_samples};

/// The status and the text of one of the pages that the `metrics` setting switches on.
async fn scrape(bot: &Process, path: &str) -> (u16, String) {
    let log = bot.log();
    let address = log.split("/metrics on ").nth(1).and_then(|rest| rest.lines().next()).unwrap();
    let client = reqwest::Client::builder().no_proxy().build().unwrap();
    let response = client.get(format!("http://{address}{path}")).send().await.unwrap();
    (response.status().as_u16(), response.text().await.unwrap())
}

#[tokio::test]
async fn a_handshake_that_hangs_is_logged_shows_as_ill_health_and_is_given_up_for_a_new_one() {
    let (server, mut bot) = Server::new().await;
    fs::write(bot.path("config.toml"), "metrics = '127.0.0.1:0'").unwrap();
    bot.launch().await;
    server.slash(REF, GENERAL, "battle open", json!({})).await;
    eventually(async || scrape(&bot, "/health").await.0 == 200).await;

    server.world(|world| world.hung_handshakes = 1);
    server.drop_gateway();
    eventually(async || scrape(&bot, "/health").await == (503, "no answer from Discord on shard 0\n".into())).await;
    server.until(|world| (world.connections == 2).then_some(())).await;
    assert!(bot.log().contains("Discord has not answered for 25 seconds"), "{}", bot.log());
    assert!(!server.slash(ANN, GENERAL, "help", json!({})).await.is_refusal());

    eventually(async || scrape(&bot, "/health").await.0 == 200).await;
    let (_, metrics) = scrape(&bot, "/metrics").await;
    for line in [
        r#"ringside_shard_up{shard="0"} 1"#,
        r#"ringside_shard_sessions_total{shard="0"} 2"#,
        r#"ringside_queue_length{queue="odds"} 0"#,
        "ringside_first_response_seconds_count 2",
        "ringside_battles 1",
    ] {
        assert!(metrics.lines().any(|own| own == line), "no {line} in {metrics}");
    }
}

#[tokio::test]
async fn nobodys_time_runs_out_on_a_line_that_has_gone_dead_in_silence() {
    let (server, _bot) = with_samples().await;
    let thread = duel(&server, "off").await;
    server.post(thread, 0, "choose for").await;
    server.slash(REF, thread, "ref timer", json!({ "timer": "5s" })).await;
    server.world(|world| world.silent_sessions = 1);
    // The timer would have run out four times by then.
    server.until(|world| (world.connections == 2).then_some(())).await;
    assert!(server.posts(thread).iter().all(|post| !post.text().contains("Time is up")));
    server.post(thread, 0, "Time is up").await;
}

#[tokio::test]
async fn nobodys_time_runs_out_while_the_gateway_is_down() {
    let (server, _bot) = with_samples().await;
    let thread = duel(&server, "off").await;
    server.post(thread, 0, "choose for").await;
    server.slash(REF, thread, "ref timer", json!({ "timer": "5s" })).await;
    server.world(|world| world.is_gateway_down = true);
    server.drop_gateway();
    server.post(thread, 0, "sets the turn timer").await;
    // Only waiting shows that nothing happens.
    tokio::time::sleep(Duration::from_secs(14)).await;
    assert!(server.posts(thread).iter().all(|post| !post.text().contains("Time is up")));
    server.world(|world| world.is_gateway_down = false);
    server.post(thread, 0, "Time is up").await;
}

#[tokio::test]
async fn a_user_whom_serenity_cannot_decode_plays_and_holds_up_no_post_even_after_a_restart() {
    let (server, mut bot) = with_samples().await;
    let thread =
        server.thread_of(&server.slash(REF, GENERAL, "battle open", json!({ "rules": 1, "timer": "off" })).await);
    assert_says(&server.slash(DECORATED, thread, "enter", json!({ "as": "Brannock" })).await, &["You play Brannock"]);
    server.say(DECORATED, thread, "!desc Fireball");
    server.post(thread, 0, "Fireball").await;
    server.slash(BEN, thread, "enter", json!({ "as": "Garrow" })).await;
    server.slash(REF, thread, "battle start", json!({})).await;
    let panel = server.post(thread, 0, "choose for").await;

    // The fake's history always has a message of that user's.
    bot.kill();
    bot.launch().await;
    server.slash(DECORATED, thread, "act", json!({ "action": "auto on" })).await;
    server.slash(REF, thread, "ref say", json!({ "text": "Still here" })).await;
    server.post(thread, panel.id, "Still here").await;
    assert_eq!(server.posts(thread).iter().filter(|post| post.text().contains("leaves their turns")).count(), 1);
    assert!(!bot.log().contains("held up"), "{}", bot.log());
}

#[tokio::test]
async fn an_interaction_that_cannot_be_read_at_all_is_logged_and_answered() {
    let (server, bot) = Server::start().await;
    let reply = server.interact(ANN, GENERAL, 2, json!({ "id": "1", "name": ["help"], "type": 1 })).await;
    assert!(reply.is_private() && reply.text().contains("cannot read"), "{}", reply.text());
    assert!(bot.log().contains("INTERACTION_CREATE from Discord cannot be read: invalid type"), "{}", bot.log());
}
