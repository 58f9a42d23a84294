//! How a battle that nobody plays is told.

use super::*;

#[test]
fn a_turn_tells_who_did_what_to_whom() {
    // 1% of a fighter's ATK is 10M here. A block halves, and Rebound is 28.4% of DEF.
    let guard = fighter("Bo", &["Rebound"]).hp(60.0).share(Stat::BlockRate, 1.0).amount(Stat::Def, 100.0);
    let setup = fight([fighter("Al", &["Drag", "Jab"]).at(11, 8).hp(1_000.0)], [guard.asleep()]);
    let queued_posts = staged(setup).play_to_end(OPEN).unwrap().retell(Markup::Plain, Pace::Slow);
    let [first, second, third, end] =
        queued_posts.into_iter().map(|queued_post| queued_post.post.text).collect_array().unwrap();
    let told = "Round 1\n🔵 Al\n✨ Drag: Bo ▼ Slow 2\n👣 walks 2 cells\n⚔️ Jab: Bo −250M (blocked) → 58%\n↳ Bo's Rebound: Al −284M → 97%";
    assert_eq!(first, told);
    assert!(second.ends_with("🟥 ██░░░░░░░░  17% Bo") && third.ends_with("💀 Bo falls"), "{second}\n{third}");
    assert!(end.starts_with("🏆 Victory for 🔵 Al in 2 rounds"), "{end}");
}

#[test]
fn the_same_seed_gives_the_fight_of_the_odds_at_every_pace() {
    let mut events = Vec::new();
    let outcome = Worlds::new(&Estimator::new(glossary().content, []), sample_setup()).unwrap().fight(
        Seed(1),
        FightNumber(0),
        &mut events,
    );
    let threads = [Pace::Slow, Pace::Fast, Pace::Highlights, Pace::Instant]
        .map(|pace| Thread::watched(sample_setup(), pace).finish());
    assert!(threads.iter().all(|thread| serde_json::json!(thread.battle().events()) == serde_json::json!(events)));

    let [slow, fast, highlights, instant] = threads.each_ref().map(Thread::texts);
    let lines = |texts: &[&str]| texts.iter().flat_map(|text| text.lines()).filter(|line| !line.is_empty()).join("\n");
    let retold = threads[0].battle().retell(Markup::Markdown, Pace::Slow);
    assert_eq!(lines(&slow), lines(&fast));
    assert_eq!(lines(&slow), lines(&retold.iter().map(|queued_post| &*queued_post.post.text).collect_vec()));
    // One post for each round, one before the battle, and the summary.
    assert_eq!((fast.len() < slow.len(), highlights.len(), instant.len()), (true, usize::from(outcome.rounds) + 2, 1));
}

#[test]
fn the_longest_and_most_awkward_names_stay_within_a_message_and_ping_nobody() {
    let mut setup = sample_setup();
    for (member, mark) in setup.teams.iter_mut().flat_map(|team| &mut team.members).zip("*_~`|<>#".chars()) {
        member.fighter.name = format!("@everyone{}", mark.to_string().repeat(31));
    }
    let battle = staged(setup).play_to_end(OPEN).unwrap();
    for queued_post in [Pace::Fast, Pace::Highlights].into_iter().flat_map(|pace| battle.retell(Markup::Markdown, pace))
    {
        assert!(
            length(&queued_post.post.text) <= MESSAGE_LIMIT && !queued_post.post.text.contains("@everyone"),
            "{}",
            queued_post.post.text
        );
    }
}
