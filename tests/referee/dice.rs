//! Dice battles on the referee flow: four sides, role-play, and the payout.

use ringside_dice::character::Character;
use ringside_dice::{MODE, RULES, characters};
use ringside_engine::ItemId;
use ringside_referee::{LibraryEdit, MatchRequest};

use super::*;

/// Ann owns Tamsin and Cinder, and Ben the other two.
pub fn lobby() -> Thread {
    let mut thread = Thread::open(&Options::under(RULES).with(MODE.name, OptionValue::Text("Agressor".into())), 7);
    let characters = games().get(&RULES).unwrap().read_file("", include_bytes!("../../data/characters.txt"));
    thread.library.items = characters.unwrap().items;
    for ((item, owner), id) in thread.library.items.iter_mut().zip([ANN, ANN, BEN, BEN]).zip(1..) {
        item.owner = owner.id;
        item.id = Some(ItemId(id));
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

    /// From now on, anybody may enter any character, and the referee's rulings count.
    fn trust(&mut self) {
        let mut battle = self.battle();
        battle.trust(REF.id);
        self.library.is_referee = true;
        self.saved = battle.save();
    }

    fn progress(&self) -> Vec<(u32, u16)> {
        self.library.readable::<Character>().map(|(own, _)| (own.xp, own.hp())).collect()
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
    thread.trust();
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
        told.contains("🎭 **Tamsin**\n> She \\*lunges\\*.\n> @\u{200b}everyone gasps") && told.contains("🎲"),
        "{told}"
    );
}

#[test]
fn a_battle_pays_once_as_it_closes_for_what_stands_and_only_to_owners() {
    let mut thread = lobby();
    thread.trust();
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
    thread.trust();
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
    thread.trust();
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

fn duel() -> Thread {
    let mut thread = lobby();
    thread.must(ANN, join("Tamsin"));
    thread.must(BEN, join("Brine"));
    thread.must(REF, Order::Start);
    thread
}

#[test]
fn an_untrusted_referees_battle_pays_only_if_it_had_no_ruling() {
    let before = lobby().progress();
    for ruling in [hp("Brine", "0"), Order::End(Some(Side(0))), Order::Skip, Order::ActFor("Auto".into())] {
        let mut thread = duel();
        thread.must(REF, ruling);
        let mut thread = thread.finish();
        assert!(thread.settle().unwrap().contains("Nobody gains or loses anything"));
        assert_eq!(thread.progress(), before);
    }
    let mut thread = duel().finish();
    thread.settle();
    assert!(thread.progress()[0].0 > 0);
}

#[test]
fn a_namesake_takes_nothing_from_a_removed_characters_battle() {
    let mut thread = duel();
    thread.library.items[0].id = Some(ItemId(9));
    let mut thread = thread.finish();
    assert!(!thread.settle().unwrap().contains("Tamsin"));
    assert_eq!(thread.progress()[0], lobby().progress()[0]);
}

#[test]
fn nobody_enters_somebody_elses_character_or_takes_it_over() {
    let mut thread = lobby();
    thread.must(REF, Order::Fill { side: Some(Side(0)), team: "Tamsin".into() });
    for text in ["Tamsin", "Cinder", "Oswin + Cinder"] {
        assert!(thread.order(BEN, join(text)).unwrap_err().to_string().contains("somebody else's character"), "{text}");
    }
}

#[test]
fn a_sheet_over_its_budget_waits_for_a_referee_each_time_that_its_stats_change() {
    let content = games().content::<ringside_dice::Matchup>().unwrap();
    let mut thread = lobby();
    let edit = |thread: &mut Thread, caller, is_referee, change: &dyn Fn(&mut LibraryEdit) -> Result<(), Refusal>| {
        let mut edit = LibraryEdit::new(GuildLibrary { is_referee, ..thread.library.clone() }, caller);
        change(&mut edit)?;
        for change in edit.into_changes() {
            let ringside_referee::ItemChange::Save(item) = change else { unreachable!() };
            thread.library.items[0] = ringside_engine::stored::SavedItem { owner: ANN.id, ..item };
        }
        Ok::<_, Refusal>(thread.order(ANN, join("Tamsin")).and_then(|_| thread.order(ANN, Order::Leave)).is_ok())
    };
    let paste = |text: &'static str| move |edit: &mut LibraryEdit| characters::add(content, edit, text).map(drop);
    let approve = |edit: &mut LibraryEdit| {
        let shown = characters::show(content, &edit.library, "Tamsin")?;
        let characters::DiceRoute::Approve(id, stats) = serde_json::from_str(&shown.buttons[0][0].id).unwrap() else {
            unreachable!()
        };
        characters::approve(edit, id, stats).map(drop)
    };
    assert_eq!(edit(&mut thread, ANN, false, &paste("Name: Tamsin Physical: 20 Magic: -20")), Ok(false));
    assert!(edit(&mut thread, ANN, false, &approve).is_err());
    assert_eq!(edit(&mut thread, REF, true, &approve), Ok(true));
    assert_eq!(edit(&mut thread, ANN, false, &paste("Name: Tamsin Element: Fire")), Ok(true));
    assert_eq!(edit(&mut thread, ANN, false, &paste("Name: Tamsin HP: 900")), Ok(false));
}
