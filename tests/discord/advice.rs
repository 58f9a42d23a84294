//! Advice, brackets, and the queue that they wait in.

use serde_json::json;

use crate::fake::{GENERAL, MANAGER, Server};
use crate::{ANN, BEN, REF, assert_says, with_samples};

/// Ann has no Technique, so any attack beats Weak.
const DUELLISTS: &str = "Name: Ann Class: Warrior Level: 60 ATK: 9k DEF: 5k HP: 90k SPD: 4k Techniques: none \
    Charms: none Fantomon: none \
    Name: Weak Class: Warrior Level: 60 ATK: 1k DEF: 5k HP: 90k SPD: 4k \
    Techniques: Edge Strike, Rare +0, Lv 1, none Charms: none Fantomon: none";

#[tokio::test]
async fn a_captain_rules_a_skill_out_applies_another_and_takes_it_back() {
    let (server, _bot) = Server::start().await;
    let slash = async |path, options| server.slash(REF, GENERAL, path, options).await;
    slash("roster add", json!({ "text": DUELLISTS })).await;
    slash("team set", json!({ "name": "Us", "fighters": "Ann" })).await;
    let first = slash("advise loadout", json!({ "team": "Us", "against": "Weak", "rules": 1, "fights": 1000 })).await;
    assert!(first.is_private());
    assert_says(&first, &["it wins **0.1%**", "**\\#1** ≈Ann, Technique 1: none → ", "(assumed ", "**99.9%**"]);
    let best = |text: String| text.split("→ **").nth(1).unwrap().split("**").next().unwrap().to_owned();

    let second = server.click(REF, &first, &format!("Ann: don't have {}", best(first.text()))).await;
    assert_says(&second, &[&format!("Ann does not have {}", best(first.text()))]);
    assert_ne!(best(second.text()), best(first.text()));
    let applied = server.click(REF, &second, "Apply #1").await;
    assert_says(&slash("team show", json!({ "name": "Us" })).await, &[&format!("none → {}", best(second.text()))]);
    assert_says(&server.click(REF, &first, "Apply #1").await, &["The team has changed"]);
    server.click(REF, &applied, "Applied #1. Undo").await;
    assert!(!slash("team show", json!({ "name": "Us" })).await.text().contains('✎'));
    assert!(!server.click(REF, &second, "Share").await.is_private());

    let anothers =
        server.slash(BEN, GENERAL, "advise loadout", json!({ "team": "Us", "against": "Weak", "fights": 1000 })).await;
    assert_says(&server.click(BEN, &anothers, "Apply #1").await, &["Only whoever added Us"]);
}

#[tokio::test]
async fn a_whole_build_is_applied_with_one_tap_and_its_assumed_skills_are_in_a_menu() {
    let (server, _bot) = Server::start().await;
    let slash = async |path, options| server.slash(REF, GENERAL, path, options).await;
    // Its HP keeps the match from being decided, so every further attack counts.
    slash(
        "roster add",
        json!({ "text": DUELLISTS.replace("ATK: 1k DEF: 5k HP: 90k", "ATK: 9k DEF: 5k HP: 900k (sure)") }),
    )
    .await;
    slash("team set", json!({ "name": "Us", "fighters": "Ann" })).await;
    let advice = slash("advise build", json!({ "team": "Us", "against": "Weak", "rules": 1, "fights": 6000 })).await;
    assert_says(&advice, &["Advice: build", "· Techniques: **", "Why: ", "At worst"]);
    let again = server.pick(REF, &advice, "Don't have one? Advise without it", "Ann: don't have").await;
    assert_says(&again, &["Ann does not have"]);
    server.click(REF, &again, "Apply #1").await;
    assert_says(&slash("team show", json!({ "name": "Us" })).await, &["Technique 2: none → "]);
}

#[tokio::test]
async fn a_brackets_form_keeps_its_text_through_a_refusal() {
    let (server, _bot) = with_samples().await;
    let form = server.slash(REF, GENERAL, "bracket", json!({ "rules": 1, "fights": 1000 })).await;
    let refusal = server.submit(REF, &form, &["Brannock vs Nobody"]).await;
    let again = server.click(REF, &refusal, "Fix it").await;
    assert!(
        refusal.text().contains("no saved team \"Nobody\"") && again.body.to_string().contains("Brannock vs Nobody")
    );
    let outlook = server.submit(REF, &again, &["Brannock beat Garrow\nYsolde vs Nerys"]).await;
    assert_says(&outlook, &["Knockout of 4 teams", "🏆 ", "**Brannock** beat **Garrow**"]);
    assert!(outlook.is_private() && outlook.files[0].0 == "bracket.png");
}

#[tokio::test]
async fn long_work_shows_progress_lets_odds_through_fills_the_queue_and_is_cancelled() {
    let (server, _bot) = with_samples().await;
    let options = json!({ "team": "Brannock, Ysolde", "against": "Garrow, Nerys", "fights": 1_000_000 });
    let advise = |user| server.slash(user, GENERAL, "advise loadout", options.clone());
    let meanwhile = async {
        let shown = |text: &'static str| {
            server.until(move |world| {
                world.messages.iter().find(|sent| sent.is_progress() && sent.text().contains(text)).cloned()
            })
        };
        let (running, waiting) = (shown("%").await, shown("Waiting").await);
        assert_says(&advise(ANN).await, &["busy with 2 requests"]);
        assert_says(
            &server.slash(ANN, GENERAL, "odds", json!({ "a": "Brannock", "b": "Garrow", "fights": 5 })).await,
            &["wins"],
        );
        assert_says(&server.click(ANN, &running, "Cancel").await, &["Only whoever asked"]);
        server.click(MANAGER, &waiting, "Cancel").await;
        server.click(MANAGER, &running, "Cancel").await;
    };
    let (first, second, ()) = tokio::join!(advise(REF), advise(BEN), meanwhile);
    [first, second].iter().for_each(|answer| assert_says(answer, &["cancelled"]));
}
