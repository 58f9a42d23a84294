//! Dice battles on the referee flow: four sides, role-play, and the payout.

use ringside_dice::character::Character;

use super::*;
use crate::samples;

fn join(entrant: &str) -> Order {
    Order::Enter { fighter: entrant.into(), side: None }
}

/// Ann owns Tamsin and Cinder, and Ben the other two.
fn lobby() -> Ring {
    let switches = SwitchChoices { rules: Some(Rules::Dice), ..SwitchChoices::default() };
    let settings = BattleSettings::new(REF.id, Pace::Fast, Some(USUAL_TIMER), Time(0));
    let mut ring = Ring::of(
        open(
            glossary(),
            BattleId(1),
            &Options { switches, mode: "Agressor".into() },
            BattleSeed::Sealed([7; 32]),
            settings,
        )
        .unwrap(),
    );
    ring.roster.kept = library::read(glossary(), Rules::Dice, "", samples::CHARACTERS).unwrap();
    ring.roster.kept.iter_mut().zip([ANN, ANN, BEN, BEN]).for_each(|(kept, owner)| kept.owner = owner.id);
    ring
}

impl Ring {
    /// Returns what the thread is told of it.
    fn settle(&mut self) -> Option<String> {
        let mut battle = self.battle();
        let (kept, queued_post) = battle.is_owing().then(|| battle.settle(&self.roster))?;
        self.saved = battle.save();
        for new in kept {
            *self.roster.kept.iter_mut().find(|old| old.name == new.name).unwrap() = new.clone();
        }
        queued_post.map(|queued_post| queued_post.post.text)
    }

    fn progress(&self) -> Vec<(u32, u16)> {
        self.roster.kept::<Character>(Rules::Dice).map(|(own, _)| (own.xp, own.hp())).collect()
    }
}

#[test]
fn each_enters_for_itself_up_to_four_and_the_sides_that_are_taken_close_ranks() {
    let mut ring = lobby();
    ring.must(ANN, enter("Tamsin", 1));
    assert_eq!(ring.order(REF, Order::Start), Err(Refusal::SideEmpty(1)));
    ring.must(BEN, enter("Brine", 3));
    ring.must(REF, Order::Start);
    assert_eq!(ring.battle().headline().teams, ["Tamsin", "Brine"]);

    let mut ring = lobby();
    ["Tamsin", "Cinder", "Brine", "Oswin"].into_iter().for_each(|name| _ = ring.must(ANN, join(name)));
    assert_eq!((ring.battle().headline().teams.len(), ring.order(BEN, join("Brine"))), (4, Err(Refusal::Full(4))));
}

#[test]
fn only_an_owner_consents_to_a_humakins_death() {
    let mut ring = lobby();
    assert!(
        ring.order(BEN, join("Tamsin to the death")).is_err() && ring.order(ANN, join("Cinder to the death")).is_err()
    );
    assert!(ring.must(ANN, join("cinder+tamsin, To The Death")).contains("Tamsin + Cinder, to the death"));
}

#[test]
fn role_play_is_posted_with_its_move_and_not_without_it() {
    let mut ring = lobby();
    ring.must(ANN, join("Tamsin"));
    ring.must(BEN, join("Brine"));
    ring.must(REF, Order::Start);
    let perform =
        |action: &str| Order::Perform { action: Some(action.into()), words: "She *lunges*.\n@everyone gasps".into() };
    assert!(ring.order(ANN, perform("Hyper Beam")).is_err());
    let told = ring.must(ANN, perform("headbut at brine"));
    assert!(
        told.trim_start().starts_with("🎭 **Tamsin**\n> She \\*lunges\\*.\n> @\u{200b}everyone gasps")
            && told.contains("🎲"),
        "{told}"
    );
}

#[test]
fn a_battle_pays_once_as_it_closes_for_what_stands_and_only_to_owners() {
    let mut ring = lobby();
    ring.must(ANN, join("Tamsin"));
    ring.must(ANN, join("Brine"));
    ring.must(REF, Order::Start);
    let hp = |unit: &str, hp: &str| Order::Hp { unit: unit.into(), hp: hp.into() };
    ring.must(REF, hp("Tamsin", "1"));
    ring.must(REF, Order::Undo);
    ring.must(REF, hp("Tamsin", "30"));
    assert_eq!(ring.settle(), None);
    ring.must(REF, hp("Brine", "0"));
    assert!(ring.settle().unwrap().contains("**Tamsin** +50 XP"));
    assert_eq!((ring.order(REF, Order::Undo), ring.settle()), (Err(Refusal::Over), None));
    assert_eq!(ring.progress(), [(50, 30), (0, 36), (0, 36), (0, 40)]);
}

#[test]
fn an_owner_is_paid_for_a_character_taken_over_in_the_lobby_and_for_their_half_of_a_fusion() {
    let mut ring = lobby();
    ring.must(REF, Order::Fill { side: Some(Side(0)), team: "Tamsin".into() });
    ring.must(ANN, join("Tamsin"));
    ring.must(BEN, join("Oswin + Cinder"));
    ring.must(REF, Order::Start);
    ring.must(REF, Order::End(Some(Side(0))));
    assert!(ring.settle().unwrap().ends_with("unchanged: Cinder"));
    assert_eq!(ring.progress().iter().map(|&(xp, _)| xp > 0).collect::<Vec<_>>(), [true, false, false, true]);
}

#[test]
fn a_move_that_leaves_its_target_open_is_refused_with_the_choices() {
    let mut ring = lobby();
    ["Tamsin", "Brine", "Oswin"].into_iter().for_each(|name| _ = ring.must(ANN, join(name)));
    ring.must(REF, Order::Start);
    let why = ring.order(ANN, Order::Act("Headbutt".into())).unwrap_err().to_string();
    assert!(why.contains("Headbutt → Brine") && why.contains("Headbutt → Oswin"), "{why}");
}

#[test]
fn a_match_with_an_empty_side_is_refused() {
    let switches = SwitchChoices { rules: Some(Rules::Dice), ..SwitchChoices::default() };
    let request = MatchRequest::between("Tamsin", "Brine||Oswin", Options { switches, mode: String::new() });
    assert_eq!(request.read(glossary(), &lobby().roster, ANN).err(), Some(Refusal::rules("side 3 has nobody on it")));
}
