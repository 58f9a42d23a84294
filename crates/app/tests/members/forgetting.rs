//! A member who is forgotten takes their own things with them, and nobody else's.

use super::*;

#[tokio::test]
async fn others_keep_their_results_teams_and_stories_with_the_member_made_anonymous() {
    let server = server().await;
    server.paste(&ANN, &[sheet("Zephrine", 401), sheet("Quillon", 403)].concat()).await;
    server.paste(&BEN, &(sheet("Benno", 402) + "Name: Twin\nLike: Zephrine\nATK: 390,000")).await;
    server.set_team(&BEN, "Duo", "Zephrine, Benno").await;
    let odds = server.odds(&BEN, ["Zephrine", "Benno"], None).await;
    server.record(&BEN, "Benno", "Zephrine").await;
    server.watch(&BEN, ["Zephrine, Quillon", "Benno"]).await;
    server.export(&BEN).await;
    server.remove(&ANN, "Quillon").await;

    server.ask_to_forget(&ANN).await.says("2 sheets of <@2>, among them Zephrine.").says("1 team of other people's");
    server.forget(&ANN).await.says("Deleted 2 sheets, and made their owner anonymous in 1 battle");
    server.results(&BEN).await.says("Benno** beat").says("Anonymous");
    server.teams(&BEN).await.says("Duo is 1 fighter short");
    server.click(&BEN, &odds, "Why").await.says("no longer kept");
    server.replay(&BEN, 1).await.says("Anonymous 1").says("Benno").says("You get no record");
    server.post("1 round", 0).await.says("Anonymous 2").omits("Zephrine");

    let battle = server.store().with(GUILD, |guild| guild.battle(guild.battle_ids()?[0])).unwrap().unwrap().1;
    let kept = [std::fs::read(server.store().file(GUILD)).unwrap(), battle].concat();
    let kept = String::from_utf8_lossy(&kept).to_lowercase();
    let is_kept = |text: &str| {
        kept.contains(text) || kept.contains(&text.bytes().map(|byte| format!("{byte:x}")).collect::<String>())
    };
    assert_eq!(["zephrine", "quillon", "401017", "403017", "402017"].map(is_kept), [false, false, false, false, true]);
}

#[tokio::test]
async fn an_earlier_namesakes_results_and_battles_are_left_alone() {
    let server = server().await;
    server.paste(&BEN, &[sheet("Vex", 401), sheet("Benno", 402)].concat()).await;
    server.odds(&BEN, ["Vex", "Benno"], None).await;
    server.record(&BEN, "Vex", "Benno").await;
    server.watch(&BEN, ["Vex", "Benno"]).await;
    server.remove(&BEN, "Vex").await;
    server.paste(&ANN, &sheet("Vex", 403)).await;
    server.forget(&ANN).await.says("anonymous in 0 battles");
    server.results(&BEN).await.says("Vex** beat");
    server.replay(&BEN, 1).await.says("401017");
}

#[tokio::test]
async fn a_sheet_that_a_forgotten_member_only_passed_on_stays_its_authors() {
    let server = server().await;
    server.paste_for(&ANN, &BEN, &sheet("Benno", 402)).await;
    server.forget(&ANN).await.says("Deleted 0 sheets");
    server.paste(&ANN, "Name: Benno ATK: 410K").await.says("refused");
    server.paste(&BEN, "Name: Benno ATK: 410K").await.says("updated");
}
