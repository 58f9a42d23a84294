//! Battles that are under way when the rules or the content change.

use ringside_engine::files::File;
use serde_json::{Value, json};

use super::*;

/// The games of these tests, with the arena's props rewritten and one more file in a folder.
fn changed(props_change: impl Fn(String) -> String, folder: &str, text: &str) -> &'static Games {
    let props = props().map(|file| ("arena", File { text: props_change(file.text), ..file }));
    let extra = (folder, File { path: "update.toml".into(), text: text.into() });
    Box::leak(Box::new(common::load_games(&props.into_iter().chain([extra]).collect_vec())))
}

fn with_weaker_skills() -> &'static Games {
    changed(|text| text.replace("percent = 100 }", "percent = 50 }"), "arena", "")
}

impl Thread {
    /// Returns what the thread is told of it.
    fn update(&mut self, games: &'static Games) -> String {
        self.games = games;
        let battle = self.battle();
        assert!(battle.has_news());
        let told = self.commit(battle);
        assert!(!self.battle().has_news());
        told
    }

    fn rewrite(&mut self, change: impl FnOnce(&mut Value)) {
        let mut saved: Value = serde_json::from_slice(&self.saved).unwrap();
        change(&mut saved["battle"]);
        self.saved = saved.to_string().into();
    }

    fn overview(&self) -> String {
        self.battle().status(Markup::Plain, None, Onlooker::default()).unwrap().body()
    }

    fn after_a_hit() -> Self {
        let mut thread = Self::started();
        thread.must(ANN, act("jab"));
        thread.wait();
        thread
    }
}

fn resume() -> Order {
    Order::Administer(Note::Resume)
}

#[test]
fn a_tap_goes_on_from_the_position_and_plays_no_input_again() {
    let mut thread = Thread::after_a_hit();
    let before = thread.status("Bo");
    thread.rewrite(|battle| battle["record"]["inputs"][0]["input"] = json!({ "skip": 7 }));
    assert_eq!(thread.status("Bo"), before);
    assert!(thread.must(BEN, act("poke")).contains("Poke"));
}

#[test]
fn a_change_that_leaves_the_fight_alone_leaves_its_undo_and_its_proof() {
    let mut thread = Thread::after_a_hit();
    let told = thread.update(changed(|text| text, "arena", "# Only a comment."));
    assert!(told.contains("The rules were updated. The battle goes on") && told.contains("choose for"), "{told}");
    thread.must(REF, Order::Undo);
    let record = thread.finish().battle().export().unwrap();
    assert!(games().verify(&record).is_ok());
    let refusal = with_weaker_skills().verify(&record).map(drop).unwrap_err().to_string();
    assert!(refusal.contains("it was made with engine and content"), "{refusal}");
}

#[test]
fn after_a_change_of_numbers_a_battle_goes_on_from_where_it_stood() {
    let mut thread = Thread::after_a_hit();
    let (standing, events) = (thread.overview(), thread.battle().events());
    let stale = thread.battle().settings().asked.unwrap();
    assert!(thread.update(with_weaker_skills()).contains("The battle goes on"));
    assert_eq!((thread.overview(), thread.battle().events()), (standing.clone(), events));
    assert_eq!(thread.order(BEN, Order::Pick { version: stale, offer: None }), Err(Refusal::Stale));
    assert_eq!(thread.order(REF, Order::Undo), Err(Refusal::NothingToUndo));
    thread.must(BEN, act("poke"));
    thread.must(REF, Order::Undo);
    assert_eq!(thread.overview(), standing);

    let battle = thread.finish().battle();
    assert!(battle.headline().outcome.is_some() && battle.is_of_earlier_rules());
    let refusal = with_weaker_skills().verify(&battle.export().unwrap()).map(drop).unwrap_err().to_string();
    assert!(refusal.contains("updated in the middle of its battle"), "{refusal}");
}

#[test]
fn a_battle_whose_skill_is_gone_waits_for_its_referee_and_can_be_ended_into_the_history() {
    let mut thread = Thread::after_a_hit();
    let events = thread.battle().events();
    let told = thread.update(common::plain_games());
    assert!(
        told.contains("<@1>") && told.contains("which the game data lacks") && thread.pings().ends_with(&[REF.id]),
        "{told}"
    );
    assert_eq!(
        [thread.order(BEN, act("poke")), thread.order(REF, resume())],
        [Err(Refusal::RulesChanged), Err(Refusal::Unplayable)]
    );
    let halted = thread.saved.clone();
    assert!(thread.must(REF, Order::End(Some(Side(0)))).contains("Victory for 🔵 Al"));
    assert_eq!((thread.battle().headline().outcome.unwrap().winner, thread.battle().events()), (Some(Side(0)), events));

    (thread.saved, thread.games) = (halted, games());
    assert!(thread.must(REF, resume()).contains("choose for"), "the host has put the content back");
}

#[test]
fn a_battle_with_no_position_goes_on_if_its_inputs_lead_there_and_else_at_its_referees_word() {
    let without_position = || {
        let mut thread = Thread::after_a_hit();
        thread.rewrite(|battle| battle["position"] = Value::Null);
        thread
    };
    assert!(without_position().must(BEN, act("poke")).contains("Poke"));

    let mut thread = without_position();
    let standing = thread.overview();
    assert!(thread.update(with_weaker_skills()).contains("the same moves now lead to another position"));
    assert_eq!(thread.order(BEN, resume()), Err(Refusal::NotReferee));
    assert!(thread.must(REF, resume()).contains("choose for"));
    assert_ne!(thread.overview(), standing);
    assert!(thread.finish().battle().headline().outcome.is_some());
}

#[test]
fn a_status_that_the_content_loses_is_named_and_the_battle_can_go_on_without_it() {
    let mut thread = dice::lobby();
    thread.games = changed(|text| text, "dice", "[[status]]\nname = \"Hiccups\"\naccuracy = -1");
    thread.must(ANN, join("Tamsin"));
    thread.must(BEN, join("Brine"));
    thread.must(REF, Order::Start);
    thread.must(
        REF,
        Order::Rule(RulingRequest::AddEffect { unit: "Brine".into(), effect: "Hiccups".into(), turns: Some(5) }),
    );
    thread.must(REF, hp("Brine", "7"));
    assert!(thread.update(games()).contains("no longer have Hiccups"));
    thread.must(REF, resume());
    assert!(thread.overview().contains("7/") && !thread.overview().contains("Hiccups"), "{}", thread.overview());
}

/// The boss's status comes last in the one content, and next to last in the other.
#[test]
fn a_boss_battles_statuses_follow_their_names_when_their_places_change() {
    let status = |name: &str| format!("[[status]]\nname = \"{name}\"\ntext = \"A test.\"\nworth = 0\n");
    let mut thread = Thread::open(&Options::under(ringside_boss::RULES), 7);
    thread.games = changed(|text| text, "boss", &(status("Drowsy") + &status("Soggy")));
    thread.must(ANN, join("Wrathguard"));
    thread.must(REF, Order::Fill { side: None, team: "Kiln Warden".into() });
    thread.must(REF, Order::Start);
    thread.must(
        REF,
        Order::Rule(RulingRequest::AddEffect { unit: "Kiln Warden".into(), effect: "Soggy".into(), turns: Some(5) }),
    );
    let standing = thread.overview();
    // With another first event the record cannot be replayed alike, as after a change of numbers.
    thread.rewrite(|battle| battle["past"]["events"][0]["name"] = json!("Somebody"));
    assert!(
        thread
            .update(changed(|text| text, "boss", &(status("Soggy") + &status("Drowsy"))))
            .contains("The battle goes on")
    );
    assert!(standing.contains("Soggy") && thread.overview() == standing && thread.battle().is_of_earlier_rules());
}
