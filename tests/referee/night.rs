//! A boss night as a whole: what the thread holds at the end, who was pinged, and who came late.

use ringside_boss::RULES;
use ringside_referee::{BattleRoute, BattleTap, Forgotten};

use super::*;

const HEROES: [(&str, &str); 5] =
    [("Ash", "Scion"), ("Bex", "Wrathguard"), ("Cal", "Arbiter"), ("Dot", "Profaner"), ("Eli", "Arcanimist")];

fn player(place: usize) -> Caller {
    Caller { id: UserId(40 + place as u64), is_manager: false }
}

impl Thread {
    fn night(heroes: usize, boss: &str, seed: u8) -> Self {
        let mut thread = Self::open(&Options::under(RULES), seed);
        (0..heroes).for_each(|place| _ = thread.arrive(place));
        thread.must(REF, Order::Fill { side: None, team: boss.into() });
        thread.must(REF, Order::Start);
        thread
    }

    fn arrive(&mut self, place: usize) -> String {
        let (name, class) = HEROES[place];
        self.library.viewer_name = name.into();
        self.must(player(place), join(class))
    }

    /// Waits for a player's turn, and returns their hint. None if the battle ends first.
    fn next_hint(&mut self) -> Option<(Caller, Post)> {
        loop {
            let battle = self.battle();
            battle.alarm()?;
            let hint = |caller| Some((caller, battle.hint(caller).ok()?));
            match (0..HEROES.len()).map(player).find_map(hint).filter(|_| battle.settings().window.is_none()) {
                None => self.wait(),
                found => return found,
            };
        }
    }

    /// Takes the step under a hint.
    fn follow(&mut self, caller: Caller, hint: &Post) {
        let route: BattleRoute = serde_json::from_str(&hint.buttons[0][0].id).unwrap();
        let BattleTap::Follow(version, offer) = route.battle.1 else { panic!("{route:?}") };
        self.must(caller, Order::Pick { version, offer: Some(offer) });
    }

    fn play_out(&mut self) {
        while let Some((caller, hint)) = self.next_hint() {
            self.follow(caller, &hint);
        }
    }
}

#[test]
fn five_players_need_at_most_90_messages_and_a_ping_a_turn_and_leave_no_stale_prompt() {
    let mut thread = Thread::night(5, "Kiln Warden", 7);
    thread.play_out();
    let (shown, story) = (thread.shown(), thread.texts().concat());
    let turns: usize = HEROES.iter().map(|(name, _)| story.matches(&format!("**{name}**\n")).count()).sum();
    let pings: usize = thread.queued_posts.iter().map(|queued| queued.post.pings.len()).sum();
    assert!(
        shown.len() <= 90 && (1..=turns).contains(&pings),
        "{} messages, {pings} pings, {turns} turns\n{story}",
        shown.len()
    );
    let controls = shown.iter().flat_map(|post| post.buttons.concat()).map(|button| button.label).collect_vec();
    assert!(controls == ["Rematch"] && shown.iter().all(|post| post.menus.is_empty()));
    assert!(!story.contains("choose for") && !story.contains("can react") && story.contains("MVP"), "{story}");
}

#[test]
fn the_story_has_the_bosss_own_lines_each_once_and_in_order() {
    let boss: toml::Table = include_str!("../../data/boss/bosses/0-scarecrow-king.toml").parse().unwrap();
    let mut thread = Thread::night(3, "Scarecrow King", 7);
    thread.play_out();
    let story = thread.texts().concat().replace('\\', "");
    let lines = [&boss["lines"]["entrance"], &boss["phase"][0]["line"], &boss["lines"]["defeat"]];
    let places = lines.map(|line| story.match_indices(line.as_str().unwrap()).exactly_one().ok().map(|found| found.0));
    assert!(places[0].is_some() && places.is_sorted(), "{story}");
    assert!(story.contains(boss["skill"][2]["windup"].as_str().unwrap()), "{story}");
}

#[test]
fn a_latecomer_gets_turns_against_the_boss_of_the_larger_party_and_the_record_verifies() {
    let max_hp = |thread: &Thread| {
        let sheet = thread.status("Scarecrow King");
        sheet.split_once('/').unwrap().1.chars().take_while(char::is_ascii_digit).collect::<String>()
    };
    let mut thread = Thread::night(3, "Scarecrow King", 7);
    let (caller, hint) = thread.next_hint().unwrap();
    thread.follow(caller, &hint);
    assert!(thread.arrive(3).contains("enters as **Dot the Profaner"));
    assert_eq!(max_hp(&thread), max_hp(&Thread::night(4, "Scarecrow King", 7)));
    assert_ne!(max_hp(&thread), max_hp(&Thread::night(3, "Scarecrow King", 7)));
    assert!(thread.order(REF, Order::Undo).is_err());
    thread.play_out();
    assert!(thread.pings().contains(&player(3).id));
    assert!(games().verify(&thread.battle().export().unwrap()).is_ok());
}

#[test]
fn a_hero_who_is_named_after_a_player_loses_the_name_when_the_player_is_forgotten() {
    let mut thread = Thread::night(2, "Scarecrow King", 7);
    thread.play_out();
    assert!(thread.battle().export().unwrap().contains("\"Bex\""));
    let forgotten = Forgotten { users: &[player(1).id], has_item: &|_| false };
    thread.saved = games().get(&RULES).unwrap().anonymize(&thread.saved, forgotten).unwrap().unwrap();
    let saved = String::from_utf8_lossy(&thread.saved);
    assert!(!saved.contains("Bex") && saved.contains("Ash") && saved.contains("Anonymous 2"));
}

#[test]
fn a_chance_to_react_that_pings_nobody_holds_up_even_a_battle_by_post_for_only_seconds() {
    let mut thread = Thread::night(5, "Kiln Warden", 7);
    thread.must(REF, Order::Administer(Note::Timer(Some(Duration::from_secs(86_400)))));
    while thread.battle().settings().window.is_none() {
        thread.wait();
    }
    assert!(thread.queued_posts.last().unwrap().post.pings.is_empty());
    assert_eq!(thread.battle().alarm(), Some(thread.now.after(Duration::from_secs(12))));
}

#[test]
fn a_ruling_takes_a_part_of_a_name_and_only_the_referee_opens_the_rematch() {
    let mut thread = Thread::night(1, "Scarecrow King", 7);
    assert!(thread.must(REF, hp("king", "0")).contains("Victory for 🔵"));
    let settings = || BattleSettings::new(REF.id, Pace::Fast, None, Time(0));
    let refusal = |caller| thread.battle().rematch(caller, BattleId(2), OPEN, settings()).err();
    assert_eq!([REF, player(0), ANN].map(refusal), [None, Some(Refusal::RematchNotOpen), Some(Refusal::NotInRematch)]);
}
