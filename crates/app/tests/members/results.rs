//! Which odds a real result is held against.

use super::*;

const SIDES: [&str; 2] = ["Anna", "Benno"];

async fn with_fighters() -> Server {
    let server = server().await;
    server.paste(&ANN, &[sheet("Anna", 401), sheet("Benno", 402)].concat()).await;
    server
}

#[tokio::test]
async fn somebody_elses_private_odds_take_no_result_and_show_nothing() {
    let server = with_fighters().await;
    let private = server.odds(&ANN, SIDES, Some(Audience::Caller)).await;
    server.record(&BEN, "Anna", "Benno").await.says("you were given no odds");
    for button in ["Real result", "Why"] {
        server.click(&BEN, &private, button).await.says("given to somebody else in private");
    }
    server.record(&ANN, "Benno", "Anna").await.says("Benno** beat").says("Seen by <@2> only");
    server.results(&BEN).await.says("No result yet");
    let shared = server.click(&ANN, &private, "Share").await;
    server.click(&BEN, &shared, "Real result").await.says("Who won");
}

#[tokio::test]
async fn ones_own_odds_come_first_and_any_others_are_chosen_by_a_tap() {
    let server = with_fighters().await;
    server.odds(&ANN, SIDES, None).await;
    let duel =
        MatchRequest { options: Options::under(ringside_roster::options::DUEL), sides: SIDES.map(String::from).into() };
    server.ask(&BEN, async |request| odds::odds(request, duel, Seed(1), Some(1), None).await).await;
    server.record(&MANAGER, "Anna", "Benno").await.says("Which odds").says("duel, 1 fight").says("4 fights");
    server.results(&ANN).await.says("No result yet");
    server.record(&ANN, "Anna", "Benno").await.says("Recorded");
    server.record(&ANN, "Anna", "Benno").await.says("/result remove id:1");
    server.record(&MANAGER, "Anna", "Benno").await.says("duel").omits("4 fights");
}

#[tokio::test]
async fn a_what_if_takes_no_result() {
    let server = with_fighters().await;
    server.set_team(&ANN, "Solo", "Anna").await;
    let editor = server
        .ask(&ANN, async |request| {
            editor::open(request, "Solo".into(), Some("Benno".into()), editor::Screen::Builds).await
        })
        .await;
    let form = server.click(&ANN, &editor, "Stats").await.form.unwrap();
    server.click(&ANN, server.follow(&ANN, &form.id, &["+50%"]).await.says("Draft A"), "Save").await;
    server.odds(&ANN, ["Solo", "Benno"], None).await.omits("Real result");
    server.record(&ANN, "Solo", "Benno").await.says("for edited stats");
}

#[tokio::test]
async fn opposite_results_of_one_match_do_not_both_count_unless_the_sides_met_again() {
    let server = with_fighters().await;
    server.odds(&ANN, SIDES, None).await;
    server.odds(&BEN, ["Benno", "Anna"], None).await;
    server.odds(&MANAGER, SIDES, None).await;
    server.record(&ANN, "Anna", "Benno").await;
    let question = server.record(&BEN, "Benno", "Anna").await;
    question.says("already have a result").omits("Correct it");
    server.click(&MANAGER, &server.record(&MANAGER, "Benno", "Anna").await, "Correct it").await;
    server.results(&ANN).await.says(" of 1,").says("Benno** beat").omits("Anna** beat");
    server.click(&BEN, &question, "They met again").await;
    server.results(&ANN).await.says(" of 2,");
}

#[tokio::test]
async fn a_result_is_its_recorders_and_outlives_its_odds() {
    let server = with_fighters().await;
    let question = server.click(&ANN, &server.odds(&ANN, SIDES, None).await, "Real result").await;
    server.click(&ANN, &question, "Anna").await;
    server.click(&BEN, &question, "Benno").await.says("only whoever recorded");
    server.click(&ANN, &question, "Benno").await;
    rusqlite::Connection::open(server.store().file(GUILD)).unwrap().execute("DELETE FROM predictions", []).unwrap();
    server.results(&BEN).await.says(" of 1,").says("Benno** beat");
}
