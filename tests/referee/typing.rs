//! Turns that are typed, and what the room does about those who are away.

use super::*;

fn chat(text: &str) -> Order {
    Order::Chat(text.into())
}

#[test]
fn one_line_plays_a_whole_turn_and_one_with_a_step_that_means_nothing_plays_none_of_it() {
    let mut thread = Thread::started();
    let untouched = thread.saved.clone();
    assert!(thread.order(ANN, act("Jab Bo; dance")).is_err() && thread.order(ANN, chat("Jab is weak, wait")).is_err());
    assert!(thread.order(BEN, chat("Jab Bo")).is_err() && thread.saved == untouched);
    assert!(thread.must(ANN, chat("jab bo, end")).contains("Jab"));
    assert_eq!(thread.order(ANN, act("end")), Err(Refusal::NotYourTurn));
}

#[test]
fn a_step_that_has_closed_by_its_time_gives_the_rule_and_leaves_the_turn_open() {
    let mut thread = Thread::started();
    let told = thread.must(ANN, act("Jab; Jab; end"));
    assert!(told.contains("were left out: Jab is ready in 1 turn"), "{told}");
    assert!(matches!(thread.order(ANN, act("Jab at Bo")), Err(Refusal::Closed { .. })));
    thread.must(ANN, act("end"));
}

#[test]
fn the_list_of_all_choices_has_every_one_and_a_full_panel_leads_to_it() {
    let thread = Thread::started();
    let (battle, panel) = (thread.battle(), &thread.queued_posts.last().unwrap().post);
    let all = battle.prompt().unwrap().choices.into_iter().map(|(label, _)| label).sorted().collect_vec();
    assert!(panel.buttons.concat().iter().any(|button| button.label == format!("All {} choices", all.len())));
    let page = battle.choices(ANN, battle.settings().asked.unwrap(), 0).unwrap();
    assert_eq!(page.menus.into_iter().flat_map(|menu| menu.options).map(|[_, label, _]| label).collect_vec(), all);
}

#[test]
fn a_second_addition_adds_and_only_a_replacement_replaces() {
    let mut thread = Thread::lobby();
    for team in ["Bo", "Cy"] {
        thread.must(REF, Order::Fill { side: Some(Side(1)), team: team.into() });
    }
    assert_eq!(thread.battle().headline().teams[1], "Bo, Cy");
    thread.must(REF, Order::Refill { side: Some(Side(1)), team: "Al".into() });
    assert_eq!(thread.battle().headline().teams[1], "Al");
}

#[test]
fn two_missed_turns_in_a_row_leave_a_player_to_auto_and_so_does_the_referees_word() {
    let mut thread = Thread::started();
    thread.must(REF, Order::StandIn(BEN.id));
    while thread.battle().settings().autopilots == [BEN.id] {
        thread.wait();
    }
    let missed = thread.texts().concat().matches("Time is up").count();
    assert_eq!((missed, &thread.battle().settings().autopilots[..]), (2, &[BEN.id, ANN.id][..]));
    thread.must(ANN, Order::Autopilot(false));
    assert_eq!(thread.battle().settings().autopilots, [BEN.id]);
}
