//! What brings people back: the live panel, challenges, rematches, records and a server's own moves.

use serde_json::json;

use crate::fake::{GENERAL, MANAGER, Server};
use crate::{ANN, BEN, REF, assert_says, duel, eventually, with_samples};

#[tokio::test]
async fn the_panel_is_edited_in_place_and_moves_down_when_chat_has_buried_it_or_it_is_deleted() {
    let (server, _bot) = with_samples().await;
    let thread = duel(&server, "off").await;
    let first = server.post(thread, 0, "choose for").await;
    assert!([ANN, BEN].iter().all(|&user| server.world(|world| world.thread_members.contains(&(thread, user)))));
    let set_timer = async |timer| {
        server.slash(REF, thread, "ref timer", json!({ "timer": timer })).await;
        server.post(thread, 0, &format!("timer to {timer}")).await
    };
    assert_eq!(set_timer("1h").await.edit_of, Some(first.id));

    ["nice", "go on", "any day now"].into_iter().for_each(|line| _ = server.say(REF, thread, line));
    server.say(REF, thread, "!roll 1d6");
    server.post(thread, 0, "rolls").await;
    let moved = set_timer("2h").await;
    assert!(moved.edit_of.is_none() && server.world(|world| world.removed == [first.id]));

    server.world(|world| world.removed.push(moved.id));
    assert_says(&set_timer("3h").await, &["to 1h", "to 2h", "choose for"]);
    assert_eq!(server.posts(thread).iter().filter(|post| post.text().contains("choose for")).count(), 1);
}

#[tokio::test]
async fn a_challenge_on_a_new_server_needs_no_referee_and_leads_to_a_record_and_a_rematch() {
    let (server, _bot) = Server::start().await;
    let lobby =
        server.slash(ANN, GENERAL, "battle challenge", json!({ "user": { "user": BEN }, "timer": "off" })).await;
    let thread = server.thread_of(&lobby);
    let enter = async |user, fighter| server.slash(user, thread, "enter", json!({ "as": fighter })).await;
    assert!(enter(REF, "Nerys").await.is_refusal());
    assert_says(&enter(BEN, "Garrow").await, &["side 2"]);
    assert_says(&enter(ANN, "Brannock").await, &["side 1"]);
    server.post(thread, 0, "choose for").await;
    assert!(server.slash(ANN, thread, "ref hp", json!({ "unit": "Garrow", "hp": "0" })).await.is_refusal());

    // The challenger can only concede.
    server.slash(ANN, thread, "ref end", json!({ "winner": 1 })).await;
    let ending = server.post(thread, 0, "Victory for 🟥 Garrow").await;
    assert_says(&server.post(thread, 0, "📊").await, &["<@22>: 0 won, 1 lost", "<@23>: 1 won, 0 lost"]);
    assert_says(&server.slash(BEN, GENERAL, "battle history", json!({})).await, &["you have 1 won, 0 lost"]);

    assert!(server.click(REF, &ending, "Rematch").await.is_refusal());
    server.click(BEN, &ending, "Rematch").await;
    let again = server.thread(2).await;
    server.post(again, 0, "enters as **Garrow**").await;
    eventually(async || server.click(ANN, &ending, "Rematch").await.text().contains("You play Brannock")).await;
    server.post(again, 0, "choose for").await;
    server.say(REF, again, &format!("<@{}> meteoric", crate::fake::BOT));
    assert!(server.post(again, 0, "⚠️").await.is_refusal());
}

#[tokio::test]
async fn the_books_example_move_is_played_once_a_referee_has_approved_it() {
    let (server, _bot) = Server::start().await;
    let coal = json!({
        "name": "Burning Coal", "style": 0, "element": "fire", "roll": "1-3", "status": "burn", "chance": 10,
    });
    assert_says(&server.slash(ANN, GENERAL, "dice propose", coal).await, &["waits for a referee"]);
    let sheet = json!({ "text": "Name: Pip Kind: Humakin Level: 1 Element: Fire Moves: Burning Coal" });
    assert_says(&server.slash(ANN, GENERAL, "dice add", sheet.clone()).await, &["refused"]);
    let moves = server.slash(MANAGER, GENERAL, "dice moves", json!({})).await;
    assert_says(&server.pick(MANAGER, &moves, "Approve a move", "Burning Coal").await, &["It is approved"]);
    assert_says(&server.slash(ANN, GENERAL, "dice add", sheet).await, &["1 character kept"]);
    server.slash(BEN, GENERAL, "dice add", json!({ "text": "Name: Pop Kind: Humakin Level: 1 Element: Ice" })).await;

    let thread = server.thread_of(&server.slash(REF, GENERAL, "battle open", json!({ "rules": 3 })).await);
    server.slash(ANN, thread, "enter", json!({ "as": "Pip" })).await;
    server.slash(REF, thread, "ref add", json!({ "team": "Pop", "side": 2 })).await;
    server.slash(REF, thread, "battle start", json!({})).await;
    let panel = server.post(thread, 0, "choose for").await;
    assert!(!panel.text().contains("<t:"), "a dice battle has no timer: {}", panel.text());
    assert!(server.posts(thread).iter().any(|post| post.id < panel.id && post.text().contains("Burning Coal")));
    server.say(ANN, thread, "burning coal");
    let mut told = server.post(thread, panel.id, "uses **Burning Coal**").await;
    for post in ["*Pip winds up.*\n!act strike", "!act strike\n*And again, harder.*"] {
        let panel = server.post(thread, told.id - 1, "choose for").await;
        server.say(ANN, thread, post);
        told = server.post(thread, panel.id, "Pip uses **Strike**").await;
    }
}

#[tokio::test]
async fn a_members_theme_colours_their_own_pictures_and_nobody_elses() {
    let (server, _bot) = Server::start().await;
    let card = async |user| server.slash(user, GENERAL, "cards show", json!({ "card": "Fog Hare" })).await.files;
    let usual = card(ANN).await;
    server.slash(ANN, GENERAL, "cards theme", json!({ "name": "Parchment" })).await;
    assert!(card(ANN).await != usual && card(BEN).await == usual);
    server.slash(ANN, GENERAL, "cards theme", json!({})).await;
    assert!(card(ANN).await == usual);
}
