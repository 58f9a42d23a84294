//! No member takes all of a server's room, and a manager can clear it from anywhere.

use serde_json::json;

use crate::fake::{GENERAL, MANAGER, Server};
use crate::{ANN, BEN, assert_says, with_samples};

const END: &str = "End a battle or a replay";

#[tokio::test]
async fn a_member_has_five_battles_and_a_server_25_until_one_is_ended_from_the_list() {
    let (server, _bot) = Server::start().await;
    let open = async |user| server.slash(user, GENERAL, "battle open", json!({})).await;
    for (user, share, refusal) in [(ANN, 5, "You have 5 battles going"), (MANAGER, 20, "has 25 battles going")] {
        for _ in 0..share {
            assert!(!open(user).await.is_refusal());
        }
        assert_says(&open(user).await, &[refusal]);
    }

    let list = async |user| server.slash(user, GENERAL, "battle history", json!({})).await;
    let options =
        async |user| list(user).await.body["components"][0]["components"][0]["options"].as_array().map(Vec::len);
    assert_eq!([options(BEN).await, options(ANN).await, options(MANAGER).await], [None, Some(5), Some(25)]);
    let question = server.pick(MANAGER, &list(MANAGER).await, END, "#2 ").await;
    assert_says(&server.click(MANAGER, &question, "End it").await, &["Ended"]);
    crate::eventually(async || !open(ANN).await.is_refusal()).await;
}

#[tokio::test]
async fn a_replay_is_stopped_from_the_list_and_its_battle_stays_in_the_history() {
    let (server, _bot) = with_samples().await;
    server.slash(ANN, GENERAL, "battle watch", json!({ "a": "Brannock", "b": "Garrow", "rules": 1, "pace": 3 })).await;
    server.post(server.thread(1).await, 0, "📈").await;
    let thread = server.thread_of(&server.slash(BEN, GENERAL, "battle replay", json!({ "pace": 0 })).await);
    let list = async || server.slash(MANAGER, GENERAL, "battle history", json!({})).await;
    assert_says(&list().await, &[&format!("being told in <#{thread}> · <@{BEN}>")]);
    let question = server.pick(MANAGER, &list().await, END, "#1 ").await;
    server.click(MANAGER, &question, "Stop it").await;
    let after = list().await.text();
    assert!(!after.contains("Going on") && after.contains("`#1`"), "{after}");
}

#[tokio::test]
async fn one_members_advice_leaves_room_for_anothers_and_a_manager_cancels_it_from_the_list() {
    let (server, _bot) = with_samples().await;
    let ask = |user| {
        server.type_in(
            user,
            GENERAL,
            "advise loadout",
            json!({ "team": "Ysolde", "against": "Nerys", "fights": 1_000_000 }),
        )
    };
    let is_at_work =
        async |job| server.until(|world| world.at(format!("token{job}")).next().map(|sent| sent.is_progress())).await;
    let first = ask(ANN);
    assert!(is_at_work(first).await);
    assert_says(&server.reply(ask(ANN)).await, &["still at work on what you asked before"]);
    assert!(is_at_work(ask(BEN)).await);

    let list = async |user| server.slash(user, GENERAL, "battle history", json!({})).await;
    assert!(!list(BEN).await.text().contains(&format!("<@{ANN}>")));
    assert_says(&server.pick(MANAGER, &list(MANAGER).await, "Cancel some work", "Advice").await, &["Cancelled"]);
    assert_says(&server.reply(first).await, &["cancelled"]);
}
