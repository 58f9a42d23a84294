//! The bot is installed, removed and invited back, and the places of its battles change.

use std::fs;
use std::time::{Duration, SystemTime};

use serde_json::json;

use crate::fake::{BOT, GENERAL, MANAGER, MANAGERS, PERMISSIONS, Server, guild};
use crate::{ANN, BEN, REF, duel, eventually, with_samples};

async fn history(server: &Server) -> String {
    server.slash(ANN, GENERAL, "battle history", json!({})).await.text()
}

#[tokio::test]
async fn commands_install_to_servers_only_and_any_interaction_shows_that_a_server_has_not_left() {
    let (server, mut bot) = with_samples().await;
    let commands = server.world(|world| world.commands.as_array().unwrap().clone());
    assert!(commands.len() > 20 && commands.iter().all(|command| command["integration_types"] == json!([0])));

    bot.kill();
    server.world(|world| world.guilds.clear());
    bot.launch().await;
    let mark = bot.path("ringside-data/1.left");
    eventually(async || mark.exists()).await;
    let long_ago = SystemTime::now() - Duration::from_secs(31 * 86_400);
    fs::File::options().write(true).open(&mark).unwrap().set_modified(long_ago).unwrap();
    server.slash(ANN, GENERAL, "help", json!({})).await;
    eventually(async || !mark.exists()).await;
    bot.kill();
    bot.launch().await;
    assert!(server.slash(ANN, GENERAL, "roster list", json!({})).await.text().contains("8 fighters"));
}

#[tokio::test]
async fn a_removal_pauses_the_battles_and_an_invitation_resumes_all_but_those_that_their_referee_paused() {
    let (server, bot) = with_samples().await;
    let (running, paused) = (duel(&server, "1h").await, duel(&server, "1h").await);
    let panel = server.post(running, 0, "choose for").await;
    server.slash(REF, paused, "ref pause", json!({})).await;
    server.dispatch(1, "GUILD_DELETE", json!({ "id": "1" }));
    eventually(async || bot.path("ringside-data/1.left").exists()).await;

    server.dispatch(1, "GUILD_CREATE", guild(1, PERMISSIONS));
    let resumed = server.post(running, panel.id, "The bot resumes the battle").await;
    server.post(running, resumed.id - 1, "choose for").await;
    assert!(!server.slash(REF, paused, "ref resume", json!({})).await.is_refusal());
}

#[tokio::test]
async fn a_deleted_channel_ends_the_battles_under_it() {
    let (server, _bot) = with_samples().await;
    server.post(duel(&server, "off").await, 0, "choose for").await;
    server.dispatch(
        1,
        "CHANNEL_DELETE",
        json!({ "id": GENERAL.to_string(), "guild_id": "1", "type": 0, "name": "general" }),
    );
    eventually(async || history(&server).await.contains("Brannock vs Garrow: no winner")).await;
    assert!(!history(&server).await.contains("Going on"));
}

#[tokio::test]
async fn an_archived_thread_needs_no_pause_and_a_locked_one_does() {
    let (server, _bot) = with_samples().await;
    let (archived, locked) = (duel(&server, "off").await, duel(&server, "off").await);
    for thread in [archived, locked] {
        server.post(thread, 0, "choose for").await;
        let metadata = json!({ "archived": true, "locked": thread == locked, "auto_archive_duration": 60 });
        let update = json!({ "id": thread.to_string(), "guild_id": "1", "type": 11, "name": "Battle", "thread_metadata": metadata });
        server.dispatch(1, "THREAD_UPDATE", update);
    }
    eventually(async || history(&server).await.contains(&format!("held up in <#{locked}>"))).await;
    assert!(history(&server).await.contains(&format!("open in <#{archived}>")));

    let list = server.slash(MANAGER, GENERAL, "battle history", json!({})).await;
    let question = server.pick(MANAGER, &list, "End a battle or a replay", "#2 ").await;
    server.click(MANAGER, &question, "End it").await;
    assert!(!history(&server).await.contains(&format!("<#{locked}>")), "nothing waits to be posted there");
}

#[tokio::test]
async fn a_manager_is_known_in_chat_by_their_roles_even_without_the_message_content_intent() {
    let (server, mut bot) = Server::new().await;
    server.world(|world| world.has_intent = false);
    bot.launch().await;
    server
        .slash(ANN, GENERAL, "roster add", json!({ "text": "Name: Vex Class: Guardian Level: 113 Rating: 7M" }))
        .await;
    let update = format!("<@{BOT}> Name: Vex Rating: 7.1M");
    server.say(BEN, GENERAL, &update);
    let refusal = server.post(GENERAL, 0, "1 fighter refused").await;
    server.say_with(BEN, GENERAL, &update, json!({ "member": { "roles": [MANAGERS.to_string()] } }));
    server.post(GENERAL, refusal.id, "1 fighter updated").await;
}
