//! A battle under each of the other rulesets.

use serde_json::json;

use crate::fake::{GENERAL, MANAGER, Sent, Server};
use crate::{ANN, BEN, REF, assert_says};

const BOSS: u8 = 2;
const DICE: u8 = 3;
const CARDS: u8 = 4;

/// The first panel or window after a post.
pub async fn question(server: &Server, thread: u64, after: u64) -> Sent {
    let fits = |sent: &&Sent| {
        sent.place == thread.to_string()
            && sent.id > after
            && ["choose for", "can react"].iter().any(|text| sent.text().contains(text))
    };
    server.until(|world| world.messages.iter().find(fits).cloned()).await
}

#[tokio::test]
async fn five_players_react_break_a_limit_revive_and_beat_the_referees_own_boss() {
    let (server, _bot) = Server::start().await;
    let copy = json!({ "from": "Kiln Warden", "name": "Teapot", "hp": 1000, "power": 10, "hide_hp": true });
    assert_says(&server.slash(REF, GENERAL, "boss copy", copy).await, &["Teapot", "P10"]);
    let show = async |user| server.slash(user, GENERAL, "boss show", json!({ "name": "teapot" })).await;
    assert_says(&show(ANN).await, &["There is no boss"]);
    assert_says(&server.click(REF, &show(REF).await, "Show it to the server").await, &["HP hidden"]);
    assert_says(&show(ANN).await, &["HP hidden"]);
    let peek = json!({ "a": "Scion", "b": "Teapot", "rules": BOSS });
    assert_says(&server.slash(ANN, GENERAL, "battle watch", peek).await, &["HP is hidden"]);
    server.slash(REF, GENERAL, "battle open", json!({ "rules": BOSS, "timer": "1d", "pace": 3 })).await;
    let (thread, players) = (server.thread(1).await, [41, 42, 43, 44, 45]);
    for (player, hero) in players.into_iter().zip(["Profaner/V", "Wrathgard", "Scion", "Bouncer", "Decider"]) {
        assert_says(&server.slash(player, thread, "enter", json!({ "as": hero })).await, &["You play"]);
    }
    server.slash(REF, thread, "ref add", json!({ "team": "Teapot" })).await;
    server.slash(REF, thread, "battle start", json!({})).await;
    assert_says(
        &server.slash(ANN, thread, "desc", json!({ "name": "hydraulic shove" })).await,
        &["(Vanguard Pilot): \\[80%\\], P20.", "(1E, 1 TP)"],
    );
    assert_says(&server.slash(ANN, thread, "item", json!({ "name": "Shadow Photon" })).await, &["holds up to 3"]);
    for player in [41, 43, 44, 45] {
        server.slash(player, thread, "boss react", json!({ "stance": 2 })).await;
    }
    server.slash(42, thread, "boss react", json!({ "stance": 1 })).await;
    server.slash(REF, thread, "ref hp", json!({ "unit": "Bouncer", "hp": "0" })).await;

    let (mut seen, mut deeds) = (server.post(thread, 0, "is Downed").await.id - 1, [false; 3]);
    while deeds != [true; 3] {
        let post = question(&server, thread, seen).await;
        seen = post.id;
        if post.text().contains("can react") {
            let panel = server.click(42, &post, "React").await;
            assert!(panel.is_private());
            deeds[0] |= !panel.is_refusal() && server.pick(42, &panel, "React with", "").await.text().contains("Done");
            continue;
        }
        let player = players.into_iter().find(|player| post.text().contains(&format!("<@{player}>, choose"))).unwrap();
        let (deed, action) = [(1, "Last Light Out"), (2, "Help Up")][usize::from(player != 41)];
        if !deeds[deed]
            && server.slash(player, thread, "act", json!({ "action": action })).await.text().contains("Done")
        {
            deeds[deed] = true;
        } else {
            server.click(player, &post, "End turn").await;
        }
    }
    server.slash(REF, thread, "ref hp", json!({ "unit": "boss", "hp": "0" })).await;
    server.post(thread, seen, "Victory for 🔵").await;
    let story = server.posts(thread).iter().map(Sent::text).collect::<String>();
    assert!(
        ["user42 reacts with", "user41 unleashes", "**user44** is back up"].iter().all(|part| story.contains(part)),
        "{story}"
    );
}

#[tokio::test]
async fn two_characters_fight_are_paid_once_through_a_kill_and_heal_by_the_day() {
    let (server, mut bot) = Server::start().await;
    let sheets = include_str!("../../data/characters.txt").split("\n\n").collect::<Vec<_>>();
    let form = server.slash(ANN, GENERAL, "dice add", json!({})).await;
    assert_says(
        &server.submit(ANN, &form, &[&sheets[0].replace("Headbutt", "Headbut")]).await,
        &["1 character kept", "as Headbutt"],
    );
    server.slash(BEN, GENERAL, "dice add", json!({ "text": sheets[2].replace('\n', " ") })).await;
    assert_says(
        &server.slash(BEN, GENERAL, "dice add", json!({ "text": "Name: Tamsin Speed: 0" })).await,
        &["only whoever added Tamsin"],
    );
    assert_says(
        &server.slash(ANN, GENERAL, "odds", json!({ "a": "Tamsin", "b": "Brine", "rules": DICE, "fights": 50 })).await,
        &["Dice odds"],
    );

    let lobby = server.slash(REF, GENERAL, "battle open", json!({ "rules": DICE, "timer": "off" })).await;
    let thread = server.thread(1).await;
    assert_says(&server.slash(ANN, thread, "enter", json!({ "as": "Tamsin" })).await, &["You play"]);
    server.select(BEN, &server.click(BEN, &lobby, "Join 🟥 side 2").await, "A character", "Brine").await;
    server.click(REF, &lobby, "Start").await;
    let panel = server.post(thread, 0, "choose for").await;
    server.slash(ANN, thread, "act", json!({ "action": "Shear Wind", "say": "The air splits." })).await;
    assert_says(&server.post(thread, panel.id, "> The air splits.").await, &["uses **Shear Wind**", "🎲"]);
    server.slash(MANAGER, thread, "ref hp", json!({ "unit": "Brine", "hp": "0" })).await;
    bot.kill();
    bot.launch().await;
    assert_says(&server.post(thread, panel.id, "⭐").await, &["**Tamsin** +50 XP", "**Brine** +25 XP", "0\\/36 HP"]);

    assert_says(&server.slash(BEN, GENERAL, "dice day", json!({})).await, &["Only a server manager"]);
    assert_says(&server.slash(MANAGER, GENERAL, "dice day", json!({ "days": 2 })).await, &["18\\/36 HP, 25\\/150 XP"]);
    assert_says(
        &server.slash(MANAGER, GENERAL, "dice award", json!({ "name": "Tamsin", "pages": 2 })).await,
        &["Level up", "level 6", "0\\/180 XP"],
    );
}

#[tokio::test]
async fn two_cards_duel_the_same_in_any_theme_until_the_rules_are_switched_off() {
    let (server, _bot) = Server::start().await;
    let mut told = Vec::new();
    for (number, theme) in [(1, "Midnight"), (2, "parchmnt")] {
        server.slash(MANAGER, GENERAL, "settings theme", json!({ "name": theme })).await;
        let card = server.slash(ANN, GENERAL, "cards compare", json!({ "a": "Fog Hare", "b": "Pit Boar 52" })).await;
        server
            .slash(
                ANN,
                GENERAL,
                "battle watch",
                json!({ "a": "Fog Hare", "b": "Pit Boar 52", "rules": CARDS, "seed": 5, "pace": 3 }),
            )
            .await;
        told.push((
            card.files[0].1.clone(),
            server.post(server.thread(number).await, 0, "Victory").await.files[0].1.clone(),
        ));
    }
    assert!(told[0].0 != told[1].0 && told[0].1 == told[1].1);

    server.slash(REF, GENERAL, "battle open", json!({ "rules": CARDS, "pace": 3 })).await;
    let thread = server.thread(3).await;
    assert_says(&server.slash(ANN, thread, "enter", json!({ "as": "Absence 100" })).await, &["You play"]);
    server.slash(BEN, thread, "enter", json!({ "as": "Attic Moth 1" })).await;
    server.slash(REF, thread, "battle start", json!({})).await;
    server.post(thread, 0, "Victory for 🔵 Absence").await;

    server.slash(MANAGER, GENERAL, "settings rules", json!({ "rules": 2, "state": 1 })).await;
    for (path, options) in [
        ("cards list", json!({})),
        ("battle open", json!({ "rules": CARDS })),
        ("odds", json!({ "a": "x", "b": "y", "rules": CARDS })),
    ] {
        assert_says(&server.slash(ANN, GENERAL, path, options).await, &["switched off"]);
    }
}

#[tokio::test]
async fn a_player_enters_beside_the_lobby_and_types_a_turn_in_the_thread() {
    let (server, _bot) = crate::with_samples().await;
    let lobby = server.slash(REF, GENERAL, "battle open", json!({ "rules": 1, "timer": "off" })).await;
    let thread = server.thread_of(&lobby);
    server.say(crate::ANN, GENERAL, "!enter Nerys side 1");
    server.post(GENERAL, 0, "You play Nerys").await;
    server.slash(REF, thread, "ref add", json!({ "team": "Brannock", "side": 2 })).await;
    server.click(REF, &lobby, "Start").await;
    let panel = server.post(thread, 0, "choose for").await;
    server.say(crate::ANN, thread, "wait");
    server.say(crate::ANN, thread, &format!("<@{}> roll 1d2+40", crate::fake::BOT));
    let rolled = server.post(thread, panel.id, "rolls **4").await;
    assert!(server.posts(thread).iter().all(|post| post.id <= panel.id || post.id == rolled.id));
    server.say(crate::ANN, thread, "starlight burst; end");
    server.post(thread, rolled.id, "**Starlight Burst**").await;
}
