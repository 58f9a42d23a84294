//! Dice battles on the referee flow: four sides, role-play, and the payout.

use ringside_dice::character::Character;
use ringside_dice::{ITEM_KIND, MODE, RULES};
use ringside_referee::MatchRequest;

use super::*;

/// Ann owns Tamsin and Cinder, and Ben the other two.
fn lobby() -> Thread {
    let mut thread = Thread::open(&Options::under(RULES).with(MODE.name, OptionValue::Text("Agressor".into())), 7);
    let characters = games().get(&RULES).unwrap().read_file("", include_bytes!("../../data/characters.txt"));
    thread.library.items = characters.unwrap().items;
    for (item, owner) in thread.library.items.iter_mut().zip([ANN, ANN, BEN, BEN]) {
        item.owner = owner.id;
    }
    thread
}

impl Thread {
    /// Returns what the thread is told of it.
    fn settle(&mut self) -> Option<String> {
        let mut battle = self.battle();
        let (kept, queued_post) = battle.needs_payout().then(|| battle.pay_out(&self.library))?;
        self.saved = battle.save();
        for new in kept {
            *self.library.items.iter_mut().find(|old| old.name == new.name).unwrap() = new.clone();
        }
        queued_post.map(|queued_post| queued_post.post.text)
    }

    fn progress(&self) -> Vec<(u32, u16)> {
        self.library.readable::<Character>(ITEM_KIND).map(|(own, _)| (own.xp, own.hp())).collect()
    }
}

#[test]
fn each_enters_for_itself_up_to_four_and_the_sides_that_are_taken_close_ranks() {
    let mut thread = lobby();
    thread.must(ANN, enter("Tamsin", 1));
    assert_eq!(thread.order(REF, Order::Start), Err(Refusal::SideEmpty(1)));
    thread.must(BEN, enter("Brine", 3));
    thread.must(REF, Order::Start);
    assert_eq!(thread.battle().headline().teams, ["Tamsin", "Brine"]);

    let mut thread = lobby();
    ["Tamsin", "Cinder", "Brine", "Oswin"].into_iter().for_each(|name| _ = thread.must(ANN, join(name)));
    assert_eq!((thread.battle().headline().teams.len(), thread.order(BEN, join("Brine"))), (4, Err(Refusal::Full(4))));
}

#[test]
fn only_an_owner_consents_to_a_humakins_death() {
    let mut thread = lobby();
    assert!(
        thread.order(BEN, join("Tamsin to the death")).is_err()
            && thread.order(ANN, join("Cinder to the death")).is_err()
    );
    assert!(thread.must(ANN, join("cinder+tamsin, To The Death")).contains("Tamsin + Cinder, to the death"));
}

#[test]
fn role_play_is_posted_with_its_move_and_not_without_it() {
    let mut thread = lobby();
    thread.must(ANN, join("Tamsin"));
    thread.must(BEN, join("Brine"));
    thread.must(REF, Order::Start);
    let perform =
        |action: &str| Order::Perform { action: Some(action.into()), words: "She *lunges*.\n@everyone gasps".into() };
    assert!(thread.order(ANN, perform("Hyper Beam")).is_err());
    let told = thread.must(ANN, perform("headbut at brine"));
    assert!(
        told.trim_start().starts_with("🎭 **Tamsin**\n> She \\*lunges\\*.\n> @\u{200b}everyone gasps")
            && told.contains("🎲"),
        "{told}"
    );
}

#[test]
fn a_battle_pays_once_as_it_closes_for_what_stands_and_only_to_owners() {
    let mut thread = lobby();
    thread.must(ANN, join("Tamsin"));
    thread.must(ANN, join("Brine"));
    thread.must(REF, Order::Start);

    thread.must(REF, hp("Tamsin", "1"));
    thread.must(REF, Order::Undo);
    thread.must(REF, hp("Tamsin", "30"));
    assert_eq!(thread.settle(), None);
    thread.must(REF, hp("Brine", "0"));
    assert!(thread.settle().unwrap().contains("**Tamsin** +50 XP"));
    assert_eq!((thread.order(REF, Order::Undo), thread.settle()), (Err(Refusal::Over), None));
    assert_eq!(thread.progress(), [(50, 30), (0, 36), (0, 36), (0, 40)]);
}

#[test]
fn an_owner_is_paid_for_a_character_taken_over_in_the_lobby_and_for_their_half_of_a_fusion() {
    let mut thread = lobby();
    thread.must(REF, Order::Fill { side: Some(Side(0)), team: "Tamsin".into() });
    thread.must(ANN, join("Tamsin"));
    thread.must(BEN, join("Oswin + Cinder"));
    thread.must(REF, Order::Start);
    thread.must(REF, Order::End(Some(Side(0))));
    assert!(thread.settle().unwrap().ends_with("unchanged: Cinder"));
    assert_eq!(thread.progress().iter().map(|&(xp, _)| xp > 0).collect::<Vec<_>>(), [true, false, false, true]);
}

#[test]
fn a_move_that_leaves_its_target_open_is_refused_with_the_choices() {
    let mut thread = lobby();
    ["Tamsin", "Brine", "Oswin"].into_iter().for_each(|name| _ = thread.must(ANN, join(name)));
    thread.must(REF, Order::Start);
    let why = thread.order(ANN, Order::Act("Headbutt".into())).unwrap_err().to_string();
    assert!(why.contains("Headbutt → Brine") && why.contains("Headbutt → Oswin"), "{why}");
}

#[test]
fn a_match_with_an_empty_side_is_refused() {
    let request = MatchRequest { options: Options::under(RULES), sides: vec!["Tamsin".into(), "Brine||Oswin".into()] };
    assert_eq!(
        games().get(&RULES).unwrap().prepare(&lobby().library, &request, ANN).err(),
        Some(Refusal::SideEmpty(3))
    );
}
