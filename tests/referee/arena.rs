//! Arena battles on the referee flow: lobbies, turns, timers, rulings and records.

use super::*;

#[test]
fn a_lobby_draws_what_is_unseen_from_its_own_dice_as_it_starts() {
    let max_hp = |seed: u8| {
        let mut thread = Thread::open(&Options::default(), seed);
        let scouted = ringside_roster::paste::read("Name: Vex\nClass: Guardian\nLevel: 112\nRating: 5.5M", glossary());
        thread
            .library
            .items
            .extend(Roster { fighters: scouted.complete(&[]).into_fighters(), ..Roster::empty(glossary()) }.items());
        thread.must(ANN, enter("Al", 0));
        thread.must(BEN, enter("Vex", 1));
        thread.must(REF, Order::Start);
        let appearances = thread.battle().events().into_iter().filter(|event| event["name"] == "≈Vex");
        appearances.exactly_one().unwrap()["vitals"]["max_hp"].as_u64().unwrap()
    };
    assert!(max_hp(1) == max_hp(1) && max_hp(1) != max_hp(2));
}

#[test]
fn a_lobby_takes_entries_within_its_rules_and_only_its_referee_starts_it() {
    let mut thread = Thread::lobby();
    thread.must(ANN, enter("al", 0));
    assert_eq!(thread.order(BEN, enter("Al", 0)), Err(Refusal::Entered("Al".into())));
    assert_eq!(thread.order(BEN, enter("Bo", 2)), Err(Refusal::NoSuchSide(2)));
    assert_eq!(thread.order(REF, Order::Start), Err(Refusal::SideEmpty(2)));
    thread.must(BEN, Order::Enter { fighter: "Bo".into(), side: None });
    thread.must(REF, Order::Place { fighter: "Bo".into(), side: None, cell: "9,14".into() });
    assert!(thread.order(REF, Order::Place { fighter: "Bo".into(), side: None, cell: "9,7".into() }).is_err());
    assert_eq!(thread.order(ANN, Order::Start), Err(Refusal::NotReferee));
    thread.must(MANAGER, Order::Start);
    assert!(thread.status("Bo").contains("at (9,14)"));
}

#[test]
fn an_unused_lobby_closes_after_an_hour() {
    let mut thread = Thread::lobby();
    assert!(thread.wait().contains("went unused"));
    assert_eq!((thread.now, thread.order(ANN, enter("Al", 0))), (Time(3_600_000), Err(Refusal::Over)));
}

#[test]
fn a_latecomer_can_take_over_a_fighter_of_the_bots_and_nothing_else() {
    let mut thread = Thread::started();
    assert_eq!(thread.order(MANAGER, enter("Cy", 0)), Err(Refusal::NoLatecomers));
    assert!(thread.must(MANAGER, enter("Cy", 1)).contains("takes over Cy"));
    thread.must(ANN, act("end"));
    thread.must(BEN, act("end"));
    assert_eq!(thread.pings(), [ANN.id, BEN.id, MANAGER.id]);
}

#[test]
fn a_player_is_pinged_once_a_turn_and_offered_only_what_is_legal() {
    let mut thread = Thread::started();
    let offers = |thread: &Thread| {
        thread
            .battle()
            .prompt()
            .unwrap()
            .choices
            .into_iter()
            .filter(|(_, is_minor)| !is_minor)
            .map(|(label, _)| label)
            .collect_vec()
    };
    assert_eq!(offers(&thread), ["Jab → Bo", "Jab → Cy", "Drag → Bo", "Drag → Cy", "End turn"]);
    assert!(thread.must(ANN, act("drag at cy")).contains("Cy ▼ Slow 2"));
    assert!(thread.order(ANN, act("Drag")).is_err() && thread.order(ANN, act("move down 5")).is_err());
    thread.must(ANN, act("move down 4"));
    // With no Movement left, Jab is out of range, and the turn ends by itself.
    thread.wait();
    assert_eq!(thread.pings(), [ANN.id, BEN.id]);
    assert_eq!(offers(&thread), ["Poke → Al", "End turn"]);
}

#[test]
fn auto_after_a_cast_still_casts_the_earlier_slots() {
    let mut thread = Thread::started();
    thread.must(ANN, act("Drag"));
    assert!(thread.must(ANN, act("auto")).contains("**Jab**"));
}

#[test]
fn a_pick_by_the_wrong_person_on_an_old_panel_or_twice_changes_nothing() {
    let mut thread = Thread::started();
    let pick = Order::Pick { version: 0, offer: Some(0) };
    assert_eq!(thread.order(BEN, pick.clone()), Err(Refusal::NotYourTurn));
    thread.must(ANN, pick.clone());
    assert_eq!(thread.order(ANN, pick), Err(Refusal::Stale));
    assert_eq!(thread.order(ANN, Order::Pick { version: 1, offer: Some(999) }), Err(Refusal::Illegal));
    assert!(thread.status("Bo").contains(" 90%"));
}

#[test]
fn the_timer_falls_back_to_the_preset_and_then_to_auto() {
    let mut thread = Thread::started();
    thread.must(BEN, Order::Preset { steps: "heavy impact, end".into(), fighter: None });
    let timed_out = thread.wait();
    assert!(
        thread.now == Time(60_000) && timed_out.contains("Time is up") && timed_out.contains("**Jab**"),
        "{timed_out}"
    );
    // A preset waits only 15 seconds. Its first step is on cooldown, and its second keeps Auto from casting Poke.
    let preset = thread.wait();
    assert!(
        thread.now == Time(75_000) && preset.contains("\"Heavy Impact\" is not open") && !preset.contains("Poke"),
        "{preset}"
    );
    assert!(thread.order(BEN, Order::Preset { steps: "Jab".into(), fighter: None }).is_err());
}

#[test]
fn a_player_on_auto_is_not_asked_until_they_take_their_turns_back() {
    let mut thread = Thread::started();
    thread.must(BEN, act("auto on"));
    thread.must(ANN, act("end"));
    assert!(thread.wait().contains("**Poke**"));
    thread.must(BEN, Order::Autopilot(false));
    thread.must(ANN, act("end"));
    assert_eq!(thread.pings(), [ANN.id, ANN.id, BEN.id]);
}

#[test]
fn undo_restores_hp_statuses_and_cooldowns_and_goes_back_past_the_bots_turns() {
    let mut thread = Thread::started();
    let sheets = |thread: &Thread| ["Al", "Bo", "Cy"].map(|unit| thread.status(unit));
    let at_first = sheets(&thread);
    thread.must(ANN, act("auto"));
    let at_bens_turn = sheets(&thread);
    thread.must(BEN, act("auto"));
    thread.wait();
    assert_eq!(thread.order(BEN, Order::Undo), Err(Refusal::NotReferee));
    assert!(thread.must(REF, Order::Undo).contains("takes back Bo's move, and all that followed"));
    assert!(thread.texts().iter().any(|text| text.contains("~~")), "{:#?}", thread.texts());
    assert_eq!(sheets(&thread), at_bens_turn);
    thread.must(REF, Order::Undo);
    assert!(sheets(&thread) == at_first && at_first != at_bens_turn);
    assert_eq!(thread.order(REF, Order::Undo), Err(Refusal::NothingToUndo));
}

#[test]
fn after_an_undo_the_rolls_are_fresh() {
    let mut thread = Thread::watched(
        fight([fighter("A", &["Poke"]).share(Stat::CritRate, 0.5)], [fighter("B", &[]).asleep()]),
        Pace::Slow,
    );
    thread.must(REF, Order::Administer(Note::Pause));
    let mut step = || {
        let crit = thread.must(REF, Order::Administer(Note::Step)).contains("crit");
        thread.must(REF, Order::Undo);
        crit
    };
    assert!(!(0..20).map(|_| step()).all_equal());
}

#[test]
fn the_referee_sets_hp_and_statuses_and_each_ruling_shows() {
    let mut thread = Thread::started();
    assert!(thread.must(REF, hp("Bo", "25%")).contains("<@1> rules:\n🟥 `███░░░░░░░  25%` Bo"));
    thread.must(REF, hp("2", "-500M"));
    assert!(thread.status("Bo").contains("HP 2,000,000,000 of") && thread.order(REF, hp("Bo", "101%")).is_err());
    assert!(thread.must(REF, hp("Cy", "0")).contains("Cy falls"));
    thread.must(REF, hp("Cy", "10%"));
    thread.must(
        REF,
        Order::Rule(RulingRequest::AddEffect { unit: "Cy".into(), effect: "weakend 2".into(), turns: Some(5) }),
    );
    assert!(thread.status("Cy").contains("ATK 700M") && thread.status("Cy").contains("▼Weakened 2, 5 turns left"));
    thread.must(REF, Order::Rule(RulingRequest::RemoveEffect { unit: "Cy".into(), effect: "Weakened 2".into() }));
    assert!(thread.status("Cy").contains("ATK 1.00B"));
    // A Stun on whoever is choosing ends the turn.
    thread.must(REF, Order::Rule(RulingRequest::AddEffect { unit: "Al".into(), effect: "Stun".into(), turns: None }));
    assert_eq!(thread.pings(), [ANN.id, BEN.id]);
}

#[test]
fn the_referee_pauses_moves_for_a_player_kicks_hands_over_and_ends() {
    let mut thread = Thread::started();
    thread.must(REF, Order::Administer(Note::Pause));
    assert_eq!(
        (thread.order(ANN, act("end")), thread.battle().alarm() > Some(Time(86_400_000))),
        (Err(Refusal::Paused), true)
    );
    assert!(thread.must(REF, Order::ActFor("jab cy".into())).contains("moves for Al"));
    thread.must(REF, Order::Skip);
    thread.must(REF, Order::Administer(Note::Kick(BEN.id)));
    thread.must(REF, Order::Administer(Note::Handover(ANN.id)));
    assert_eq!(thread.order(REF, Order::Administer(Note::Resume)), Err(Refusal::NotReferee));
    thread.must(ANN, Order::Administer(Note::Resume));
    assert!(thread.wait().contains("🟥 **Bo**\n⚔️ **Poke**"));
    assert!(thread.must(ANN, Order::End(Some(Side(1)))).contains("Victory for 🟥 Bo, Cy"));
}

#[test]
fn the_seed_is_sealed_until_the_end_and_the_record_then_verifies() {
    // printf 07%.0s {1..32} | sha256sum
    const SEAL: &str = "1967c0fdaed0b8f2618d3b1f4a9f8541ed315505acc26f5a41f382da8bdd9954";
    let mut thread = Thread::started();
    thread.must(ANN, act("jab cy"));
    thread.must(REF, Order::Undo);
    thread.must(ANN, act("jab bo"));
    thread.must(REF, hp("Al", "30%"));
    let (secret, before) = ("07".repeat(32), thread.texts().join("\n"));
    assert!(before.contains(SEAL) && !before.contains(&secret) && thread.battle().export().is_none());

    let thread = thread.finish();
    let record = thread.battle().export().unwrap();
    assert!(thread.texts().last().unwrap().contains(&secret));
    assert_eq!(games().verify(&record).unwrap().events(), thread.battle().events());
    for (true_part, forged, flaw) in [
        (&*secret, &*"08".repeat(32), "seed does not have the hash"),
        ("\"hp\":3000000000", "\"hp\":3000000001", "another fight"),
        ("\"slot\":0", "\"slot\":3", "not open now"),
    ] {
        let refusal = games().verify(&record.replace(true_part, forged)).map(drop).unwrap_err().to_string();
        assert!(refusal.contains(flaw), "{refusal}");
    }
}

#[test]
fn the_win_chance_does_not_depend_on_the_real_rolls() {
    let matchup = ringside_arena::Matchup::new(glossary().content, sample_setup()).unwrap();
    let state = matchup.start(Rolls::new(Seed(1), FightNumber(0)), &mut ());
    let mut other = state.clone();
    matchup.reseed(&mut other, Rolls::new(Seed(2), FightNumber(0)));
    let chances = ringside_engine::odds::chances(&matchup, &state, 2, 1_000);
    assert!(
        chances == ringside_engine::odds::chances(&matchup, &other, 2, 1_000)
            && chances.iter().all(|&chance| chance > 0.0)
    );
}

#[test]
fn a_delay_gives_a_player_their_minute_back() {
    let mut thread = Thread::started();
    let (mut battle, late) = (thread.battle(), Time(600_000));
    battle.interrupt(Interruption::Delay, late);
    battle.tick(late);
    assert_eq!(battle.alarm(), Some(Time(660_000)));
    assert_eq!(thread.commit(battle), "");
}

#[test]
fn a_breakdown_ends_the_battle_and_says_so() {
    let mut thread = Thread::started();
    let mut battle = thread.battle();
    battle.interrupt(Interruption::Breakdown, Time(0));
    assert!(battle.alarm().is_none() && thread.commit(battle).contains("has hit a fault in the bot"));
}

#[test]
fn a_finished_battle_has_a_chart_and_an_animation_with_alt_text() {
    let thread = Thread::started().finish();
    let themes = ringside_message::themes::Themes::load(&common::built_in("themes"), &[]).unwrap();
    let review = thread.battle().attach_images(thread.queued_posts.last().unwrap().clone(), themes.named(None));
    let files = review.files.iter().map(|file| (&*file.name, &file.bytes[..4], file.alt.is_some())).collect_vec();
    assert_eq!(files, [("chart.png", &b"\x89PNG"[..], true), ("replay.gif", b"GIF8", true)]);
}
