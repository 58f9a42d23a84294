//! Discord, the disk and the content let the bot down.

use std::fs;

use axum::http::StatusCode;
use itertools::Itertools;
use serde_json::json;

use crate::fake::{GENERAL, Glitch, Sent, Server};
use crate::{ANN, REF, assert_says, duel, eventually, with_samples};

#[tokio::test]
async fn errors_a_hang_and_a_dropped_gateway_neither_lose_nor_double_a_post() {
    use Glitch::{Fails, FailsLate, TooMany};
    let (server, _bot) = with_samples().await;
    let story = async || {
        let options = json!({ "a": "Brannock", "b": "Garrow", "rules": 1, "seed": 3, "round_cap": 4 });
        let thread = server.thread_of(&server.slash(ANN, GENERAL, "battle watch", options).await);
        server.post(thread, 0, "").await;
        server.drop_gateway();
        server.post(thread, 0, "📈").await;
        // A busy bot leaves the win chance out.
        let posts = server.posts(thread).iter().map(Sent::text).collect_vec();
        posts.iter().map(|text| text.lines().filter(|line| !line.contains("Win chance")).join("\n")).collect_vec()
    };
    let calm = story().await;
    server.until(|world| (world.connections == 2).then_some(())).await;
    server.world(|world| {
        let glitches = [FailsLate, TooMany, FailsLate, Fails, FailsLate, TooMany, Fails, FailsLate];
        world.glitches = glitches.into_iter().flat_map(|glitch| [glitch, Glitch::None]).collect();
        world.hang_on = Some("Round 4".into());
    });
    assert_eq!(story().await, calm);
    assert!(server.world(|world| world.glitches.is_empty() && world.hang_on.is_none() && world.threads.len() == 2));
}

#[tokio::test]
async fn a_post_that_discord_refuses_gives_way_to_a_notice() {
    let (server, _bot) = with_samples().await;
    let thread = duel(&server, "off").await;
    server.world(|world| world.blocked = Some("rude".into()));
    for words in ["Something rude", "Something polite"] {
        server.slash(REF, thread, "ref say", json!({ "text": words })).await;
    }
    let notice = server.post(thread, 0, "Discord refused a post").await;
    server.post(thread, notice.id, "Something polite").await;
}

#[tokio::test]
async fn an_ending_that_could_not_be_posted_is_posted_on_resuming() {
    let (server, _bot) = with_samples().await;
    let thread = duel(&server, "off").await;
    server.post(thread, 0, "choose for").await;
    server.world(|world| world.refuse = Some((StatusCode::FORBIDDEN, 50_013)));
    server.slash(REF, thread, "ref end", json!({})).await;
    let resume = async || server.slash(REF, thread, "ref resume", json!({})).await;
    eventually(async || resume().await.text().contains("held up")).await;
    server.world(|world| world.refuse = None);
    eventually(async || {
        resume().await.is_refusal() && server.posts(thread).iter().any(|post| post.text().contains("No winner"))
    })
    .await;
}

#[tokio::test]
async fn a_write_that_does_not_fit_the_disk_is_refused_whole_and_a_smaller_one_is_taken() {
    let (server, mut bot) = Server::new().await;
    bot.prelude = "trap '' XFSZ; ulimit -f 400";
    bot.launch().await;
    let add = async |count: u32| {
        let text =
            (0..count).map(|number| format!("Name: Vex {number} Class: Guardian Level: 113 Rating: 7M")).join("\n");
        server.slash(ANN, GENERAL, "roster add", json!({ "file": { "file": text } })).await
    };
    assert_says(&add(500).await, &["disk is full", "nothing was changed"]);
    assert_says(&add(2).await, &["2 fighters added"]);
}

#[tokio::test]
async fn a_battle_whose_content_changed_says_so_and_goes_on() {
    let (server, mut bot) = with_samples().await;
    let thread = duel(&server, "off").await;
    let panel = server.post(thread, 0, "choose for").await;
    bot.kill();
    fs::create_dir_all(bot.path("patch/arena")).unwrap();
    fs::write(bot.path("patch/arena/patch.toml"), "# A patch").unwrap();
    fs::write(bot.path("config.toml"), "data = 'patch'").unwrap();
    bot.launch().await;
    let panel = server.post(thread, panel.id, "choose for").await;
    assert_says(&panel, &["The rules were updated"]);
    server.slash(REF, thread, "ref end", json!({})).await;
    let replay = server.slash(ANN, GENERAL, "battle replay", json!({ "id": 1 })).await;
    server.post(server.thread_of(&replay), 0, "Round 1").await;
}
