//! An interaction's deadline, its placeholder, and requests about it that fail.

use axum::http::StatusCode;
use itertools::Itertools;
use serde_json::json;

use crate::fake::{GENERAL, Glitch, PRIVATE_THREAD, Process, RETRY_AFTER, Sent, Server};
use crate::{ANN, REF, assert_says, with_samples};

const DEFERRED: u64 = 5;
const ACKNOWLEDGED: u64 = 6;

/// Keeps the server's file locked until the interaction has had its first response. Returns that one's kind, and the reply.
async fn on_a_slow_disk(server: &Server, bot: &Process, send: impl FnOnce() -> u64) -> (u64, Sent) {
    let file = rusqlite::Connection::open(bot.path("ringside-data/1.sqlite")).unwrap();
    file.execute_batch("BEGIN IMMEDIATE").unwrap();
    let interaction = send();
    let kind = server.until(|world| world.responses.get(&format!("token{interaction}")).map(|first| first.0)).await;
    drop(file);
    (kind, server.reply(interaction).await)
}

fn was_withdrawn(server: &Server, reply: &Sent) -> bool {
    server.world(|world| world.deleted.contains(&reply.place))
}

#[tokio::test]
async fn an_answer_that_is_not_ready_in_time_is_deferred_and_still_reaches_its_own_audience() {
    let (server, bot) = with_samples().await;
    let slash =
        async |path, options| on_a_slow_disk(&server, &bot, || server.type_in(ANN, GENERAL, path, options)).await;
    let (kind, saved) = slash("team set", json!({ "name": "Us", "fighters": "Brannock" })).await;
    assert!(kind == DEFERRED && saved.is_private() && saved.text().contains("Saved"), "{}", saved.text());

    let (kind, odds) = slash("odds", json!({ "a": "Us", "b": "Garrow", "fights": 5 })).await;
    assert!(kind == DEFERRED && !odds.is_private() && was_withdrawn(&server, &odds));
    let (_, lobby) = slash("battle open", json!({})).await;
    assert!(!lobby.is_private() && server.thread_of(&lobby) > 0);
    let (_, form) = slash("roster edit", json!({ "name": "Brannock" })).await;
    assert!(form.is_private() && form.text().contains("too slow to open that form"));

    let tap = async |user, message: &Sent, label| {
        let data = json!({ "custom_id": message.control(label), "component_type": 2 });
        on_a_slow_disk(&server, &bot, || server.send(user, GENERAL, 3, data)).await
    };
    let (kind, refusal) = tap(REF, &saved, "Undo").await;
    assert!(kind == ACKNOWLEDGED && refusal.is_private() && refusal.is_refusal());
    let (_, shared) = tap(ANN, &saved, "Share").await;
    assert!(shared.body["flags"] == 0 && shared.text().contains("Shared by"));
    let (_, undone) = tap(ANN, &saved, "Undo").await;
    assert_says(&undone, &["Undone"]);
    let edit = format!("PATCH webhooks/900/{}/messages/@original", undone.place);
    assert!(server.world(|world| world.requests.iter().any(|(request, _)| *request == edit)));
}

#[tokio::test]
async fn an_edit_of_only_the_controls_says_nothing_of_the_files() {
    let (server, _bot) = with_samples().await;
    server.slash(ANN, GENERAL, "team set", json!({ "name": "Us", "fighters": "Brannock, Ysolde" })).await;
    let editor = server.slash(ANN, GENERAL, "team edit", json!({ "name": "Us" })).await;
    let edit = server.pick(ANN, &editor, "Fighter", "Ysolde").await;
    assert!(edit.body["components"].is_array() && edit.body.get("attachments").is_none(), "{}", edit.body);
}

#[tokio::test]
async fn a_refused_thread_takes_its_public_placeholder_away_and_is_told_in_private() {
    let (server, _bot) = Server::start().await;
    server.world(|world| world.traps.push(("threads", Glitch::Refused(StatusCode::BAD_REQUEST, 160_006))));
    let refusal = server.slash(ANN, GENERAL, "battle open", json!({})).await;
    assert!(refusal.is_private() && was_withdrawn(&server, &refusal));
    assert_says(&refusal, &["Discord would not open one here"]);
}

#[tokio::test]
async fn a_private_thread_that_the_bot_is_not_in_asks_for_a_mention() {
    let (mut server, _bot) = Server::start().await;
    server.world(|world| world.traps.push(("GET channels/12/", Glitch::Refused(StatusCode::FORBIDDEN, 50_001))));
    for permissions in [server.permissions, 0] {
        server.permissions = permissions;
        let refusal = server.slash(ANN, PRIVATE_THREAD, "battle open", json!({})).await;
        assert!(refusal.is_private() && refusal.text().contains("Mention me here"), "{}", refusal.text());
    }
}

#[tokio::test]
async fn a_429_is_waited_out_and_a_follow_up_that_may_have_arrived_is_not_sent_again() {
    let (server, bot) = with_samples().await;
    server
        .slash(ANN, GENERAL, "battle watch", json!({ "a": "Brannock", "b": "Garrow", "pace": 3, "round_cap": 1 }))
        .await;
    server.post(server.thread(1).await, 0, "📈").await;
    server.world(|world| world.traps = vec![("POST webhooks", Glitch::TooMany), ("POST webhooks", Glitch::FailsLate)]);
    let replay = server.slash(ANN, GENERAL, "battle replay", json!({ "pace": 3 })).await;
    server.until(|world| world.at(&replay.place).find(|sent| sent.is_refusal()).map(drop)).await;

    server.world(|world| {
        assert_eq!(world.at(&replay.place).filter(|sent| !sent.files.is_empty()).count(), 1);
        let mut follow_ups = world.requests.iter().filter(|(request, _)| request.starts_with("POST webhooks"));
        let (first, second) = follow_ups.next_tuple().unwrap();
        assert!(second.1 - first.1 >= RETRY_AFTER);
    });
    assert!(!bot.log().contains(&replay.place));
}

#[tokio::test]
async fn a_kill_leaves_no_progress_bar_standing_and_overwrites_no_answer() {
    let (server, mut bot) = with_samples().await;
    let answered = server.slash(ANN, GENERAL, "odds", json!({ "a": "Brannock", "b": "Garrow", "fights": 5 })).await;
    let asked = json!({ "team": "Ysolde", "against": "Nerys", "fights": 1_000_000 });
    let advice = server.type_in(ANN, GENERAL, "advise loadout", asked);
    server.until(|world| world.at(format!("token{advice}")).find(|sent| sent.is_progress()).map(drop)).await;
    bot.kill();
    bot.launch().await;
    let notice = server.reply(advice).await;
    assert!(notice.text().contains("I was restarted") && notice.body["components"] == json!([]));
    assert_eq!(server.world(|world| world.at(&answered.place).last().unwrap().id), answered.id);
    assert_eq!(bot.path("ringside-data/unfinished").read_dir().unwrap().count(), 0);
}
