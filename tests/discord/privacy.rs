//! Deleting data, and what becomes of it when the bot is removed.

use std::fs::{self, File};
use std::time::{Duration, SystemTime};

use serde_json::{Value, json};

use crate::fake::{GENERAL, MANAGER, Sent, Server};
use crate::{ANN, BEN, REF, assert_says, eventually, with_samples};

async fn forget(server: &Server, user: u64, options: Value) -> Sent {
    let question = server.slash(user, GENERAL, "roster forget", options).await;
    server.sequel(server.click(user, &question, "Delete for good").await).await
}

#[tokio::test]
async fn a_member_deletes_their_own_data_and_a_manager_the_servers() {
    let (server, mut bot) = with_samples().await;
    let slash = async |user, path, options| server.slash(user, GENERAL, path, options).await;
    slash(BEN, "roster add", json!({ "text": "Name: Zephrine Like: Garrow" })).await;
    slash(BEN, "dice add", json!({ "text": "Name: Zephrine Kind: Humakin Level: 1 Element: Fire" })).await;
    // A namesake under other rules is somebody else.
    slash(BEN, "dice add", json!({ "text": "Name: Garrow Kind: Humakin Level: 1 Element: Fire" })).await;
    slash(ANN, "team set", json!({ "name": "Us", "fighters": "Brannock" })).await;
    slash(ANN, "roster list", json!({})).await;
    slash(ANN, "odds", json!({ "a": "Us", "b": "Zephrine", "fights": 5 })).await;
    for opponent in ["Zephrine", "Garrow"] {
        let watch =
            slash(ANN, "battle watch", json!({ "a": "Ysolde", "b": opponent, "pace": 3, "round_cap": 1 })).await;
        server.post(server.thread_of(&watch), 0, "").await;
    }
    let lobby = server.thread_of(&slash(REF, "battle open", json!({})).await);
    server.slash(BEN, lobby, "enter", json!({ "as": "Nerys" })).await;

    assert_says(
        &forget(&server, BEN, json!({})).await,
        &["3 sheets, and made their owner anonymous in 1 battle", "end of battle 3"],
    );
    assert_says(&slash(ANN, "battle history", json!({})).await, &["Garrow", "Anonymous"]);
    assert_says(&slash(ANN, "roster list", json!({})).await, &["8 fighters"]);
    server.slash(REF, lobby, "ref end", json!({})).await;
    server.post(lobby, 0, "closes the lobby").await;
    let store = || rusqlite::Connection::open(bot.path("ringside-data/1.sqlite")).unwrap();
    let waiting = "SELECT count(*) FROM battles WHERE forgotten NOTNULL";
    eventually(async || store().query_one(waiting, [], |row| row.get(0)) == Ok(0)).await;
    bot.terminate().await;
    let file = bot.path("ringside-data/1.sqlite");
    let holds = |name: &str| String::from_utf8_lossy(&fs::read(&file).unwrap()).to_lowercase().contains(name);
    assert_eq!(["zephrine", "brannock"].map(holds), [false, true]);

    bot.launch().await;
    assert_says(&forget(&server, MANAGER, json!({ "everything": true })).await, &["I keep nothing"]);
    assert_says(&slash(REF, "battle open", json!({})).await, &["Battle 4"]);
    bot.terminate().await;
    assert!(!holds("brannock"));
}

#[tokio::test]
async fn a_server_that_removed_the_bot_is_deleted_after_thirty_days() {
    let (server, mut bot) = with_samples().await;
    let [file, mark] = ["sqlite", "left"].map(|end| bot.path(&format!("ringside-data/1.{end}")));
    server.world(|world| world.guilds.clear());
    server.dispatch(1, "GUILD_DELETE", json!({ "id": "1" }));
    server.until(|_| mark.exists().then_some(())).await;
    assert!(file.exists());
    bot.kill();
    let long_ago = SystemTime::now() - Duration::from_secs(31 * 86_400);
    File::options().write(true).open(&mark).unwrap().set_modified(long_ago).unwrap();
    bot.launch().await;
    server.until(|_| (!file.exists() && !mark.exists()).then_some(())).await;
}
