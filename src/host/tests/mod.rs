//! The referee flow, as its people meet it. The battle is saved and loaded between any two steps.

mod boss;
mod dice;
mod watched;

use itertools::Itertools;
use ringside_arena::estimate::Estimator;
use ringside_arena::scenario::{fight, fighter, stocked};
use ringside_arena::setup::{Setup, SwitchChoices};
use ringside_arena::stat::Stat;
use ringside_arena::worlds::Worlds;
use ringside_engine::{FightNumber, Rolls, Ruleset, Seed, Side, Uncertain};

use super::*;
use crate::referee::Note;
use crate::roster::UserId;
use crate::samples::tests::{sample_matchup, sample_worlds};
use crate::view::{MESSAGE_LIMIT, length};

const REF: Caller = Caller { id: UserId(1), is_manager: false };
const ANN: Caller = Caller { id: UserId(2), is_manager: false };
const BEN: Caller = Caller { id: UserId(3), is_manager: false };
const MANAGER: Caller = Caller { id: UserId(4), is_manager: true };
const OPEN: BattleSeed = BattleSeed::Open(Seed(1), FightNumber(0));

fn glossary() -> &'static Glossary {
    static GLOSSARY: std::sync::LazyLock<Glossary> =
        std::sync::LazyLock::new(|| Glossary::new(stocked(), crate::glossary::Books::built_in()));
    &GLOSSARY
}

fn staged(setup: Setup) -> Box<dyn Match> {
    arena(&Worlds::new(&Estimator::new(stocked(), []), setup).unwrap(), OPEN).unwrap()
}

/// A thread, and what has been posted in it.
struct Ring {
    saved: Vec<u8>,
    now: Time,
    queued_posts: Vec<QueuedPost>,
    roster: Roster,
    rules: Rules,
}

impl Ring {
    fn of(battle: Box<dyn HostedBattle>) -> Self {
        let fighters = [
            fighter("Al", &["Jab", "Drag"]).hp(1_000.0).spd(10_002.0),
            fighter("Bo", &["Poke", "Heavy Impact"]).hp(1_000.0).spd(10_001.0),
            fighter("Cy", &["Poke"]).hp(1_000.0).share(Stat::CritRate, 0.5),
        ];
        let mut roster = Roster { fighters: fighters.map(|member| member.fighter).into(), ..Roster::default() };
        // By its role, Cy stands behind Bo.
        roster.fighters[2].class = "Sage".into();
        let mut ring =
            Self { saved: Vec::new(), now: Time(0), queued_posts: Vec::new(), roster, rules: battle.headline().rules };
        ring.commit(battle);
        ring
    }

    fn lobby() -> Self {
        let options = Options {
            switches: SwitchChoices { battlefield: Some(false), ..SwitchChoices::default() },
            ..Options::default()
        };
        let settings = BattleSettings::new(REF.id, Pace::Fast, Some(USUAL_TIMER), Time(0));
        Self::of(open(glossary(), BattleId(1), &options, BattleSeed::Sealed([7; 32]), settings).unwrap())
    }

    /// Ann's Al against Ben's Bo and the bot's Cy, who act in that order.
    fn started() -> Self {
        let mut ring = Self::lobby();
        ring.must(ANN, enter("Al", 0));
        ring.must(BEN, enter("Bo", 1));
        ring.must(REF, Order::Fill { side: Some(Side(1)), team: "Cy".into() });
        ring.must(REF, Order::Start);
        ring
    }

    fn watched(setup: Setup, pace: Pace) -> Self {
        Self::of(staged(setup).stage(BattleId(1), OPEN, BattleSettings::new(REF.id, pace, None, Time(0)), &[]).unwrap())
    }

    fn battle(&self) -> Box<dyn HostedBattle> {
        load(glossary(), BattleId(1), self.rules, &self.saved).unwrap()
    }

    /// Returns the text that it adds to the thread.
    fn commit(&mut self, mut battle: Box<dyn HostedBattle>) -> String {
        let news = battle.news(Markup::Discord, self.now);
        self.saved = battle.save();
        self.queued_posts.extend(news.clone());
        news.into_iter().map(|queued_post| queued_post.post.text).join("\n")
    }

    fn order(&mut self, caller: Caller, order: Order) -> Result<String, Refusal> {
        let mut battle = self.battle();
        battle.order(caller, order, &self.roster, self.now).map(|_| self.commit(battle))
    }

    #[track_caller]
    fn must(&mut self, caller: Caller, order: Order) -> String {
        self.order(caller, order).unwrap()
    }

    /// Lets time pass until the battle's next alarm.
    fn wait(&mut self) -> String {
        let mut battle = self.battle();
        self.now = self.now.max(battle.alarm().expect("it is not over"));
        battle.tick(self.now);
        self.commit(battle)
    }

    fn finish(mut self) -> Self {
        while self.battle().alarm().is_some() {
            self.wait();
        }
        self
    }

    fn status(&self, unit: &str) -> String {
        self.battle().status(Markup::Plain, Some(unit), None).unwrap().body()
    }

    fn pings(&self) -> Vec<UserId> {
        self.queued_posts.iter().filter_map(|queued_post| queued_post.post.ping).collect()
    }

    fn texts(&self) -> Vec<&str> {
        self.queued_posts
            .iter()
            .map(|queued_post| queued_post.post.text.as_str())
            .filter(|text| !text.is_empty())
            .collect()
    }
}

fn enter(fighter: &str, side: u8) -> Order {
    Order::Enter { fighter: fighter.into(), side: Some(Side(side)) }
}

fn act(text: &str) -> Order {
    Order::Act(text.into())
}

fn hp(unit: &str, hp: &str) -> Order {
    Order::Hp { unit: unit.into(), hp: hp.into() }
}

#[test]
fn a_lobby_draws_what_is_unseen_from_its_own_dice_as_it_starts() {
    let max_hp = |seed: u8| {
        let settings = BattleSettings::new(REF.id, Pace::Fast, None, Time(0));
        let mut ring = Ring::of(
            open(glossary(), BattleId(1), &Options::default(), BattleSeed::Sealed([seed; 32]), settings).unwrap(),
        );
        let scouted = crate::paste::read("Name: Vex\nClass: Guardian\nLevel: 112\nRating: 5.5M", glossary());
        ring.roster.fighters.extend(scouted.complete(&[]).into_fighters());
        ring.must(ANN, enter("Al", 0));
        ring.must(BEN, enter("Vex", 1));
        ring.must(REF, Order::Start);
        let appearances = ring.battle().events().into_iter().filter(|event| event["name"] == "≈Vex");
        appearances.exactly_one().unwrap()["vitals"]["max_hp"].as_u64().unwrap()
    };
    assert!(max_hp(1) == max_hp(1) && max_hp(1) != max_hp(2));
}

#[test]
fn a_lobby_takes_entries_within_its_rules_and_only_its_referee_starts_it() {
    let mut ring = Ring::lobby();
    ring.must(ANN, enter("al", 0));
    assert_eq!(ring.order(BEN, enter("Al", 0)), Err(Refusal::Entered("Al".into())));
    assert_eq!(ring.order(BEN, enter("Bo", 2)), Err(Refusal::NoSuchSide(2)));
    assert_eq!(ring.order(REF, Order::Start), Err(Refusal::SideEmpty(2)));
    ring.must(BEN, Order::Enter { fighter: "Bo".into(), side: None });
    ring.must(REF, Order::Place { fighter: "Bo".into(), side: None, cell: "9,14".into() });
    assert!(ring.order(REF, Order::Place { fighter: "Bo".into(), side: None, cell: "9,7".into() }).is_err());
    assert_eq!(ring.order(ANN, Order::Start), Err(Refusal::NotReferee));
    ring.must(MANAGER, Order::Start);
    assert!(ring.status("Bo").contains("at (9,14)"));
}

#[test]
fn an_unused_lobby_closes_after_an_hour() {
    let mut ring = Ring::lobby();
    assert!(ring.wait().contains("went unused"));
    assert_eq!((ring.now, ring.order(ANN, enter("Al", 0))), (Time(3_600_000), Err(Refusal::Over)));
}

#[test]
fn a_latecomer_can_take_over_a_fighter_of_the_bots_and_nothing_else() {
    let mut ring = Ring::started();
    assert_eq!(ring.order(MANAGER, enter("Cy", 0)), Err(Refusal::NoLatecomers));
    assert!(ring.must(MANAGER, enter("Cy", 1)).contains("takes over Cy"));
    ring.must(ANN, act("end"));
    ring.must(BEN, act("end"));
    assert_eq!(ring.pings(), [ANN.id, BEN.id, MANAGER.id]);
}

#[test]
fn a_player_is_pinged_once_a_turn_and_offered_only_what_is_legal() {
    let mut ring = Ring::started();
    let offers = |ring: &Ring| {
        ring.battle().prompt().unwrap().1.into_iter().filter(|offer| !offer.starts_with("Move")).collect_vec()
    };
    assert_eq!(offers(&ring), ["Jab → Bo", "Jab → Cy", "Drag → Bo", "Drag → Cy", "End turn"]);
    assert!(ring.must(ANN, act("drag at cy")).contains("Cy ▼ Slow 2"));
    assert!(ring.order(ANN, act("Drag")).is_err() && ring.order(ANN, act("move down 5")).is_err());
    ring.must(ANN, act("move down 4"));
    // With no Movement left, Jab is out of range, and the turn ends by itself.
    ring.wait();
    assert_eq!(ring.pings(), [ANN.id, BEN.id]);
    assert_eq!(offers(&ring), ["Poke → Al", "End turn"]);
}

#[test]
fn auto_after_a_cast_still_casts_the_earlier_slots() {
    let mut ring = Ring::started();
    ring.must(ANN, act("Drag"));
    assert!(ring.must(ANN, act("auto")).contains("**Jab**"));
}

#[test]
fn a_pick_by_the_wrong_person_on_an_old_panel_or_twice_changes_nothing() {
    let mut ring = Ring::started();
    let pick = Order::Pick { version: 0, offer: Some(0) };
    assert_eq!(ring.order(BEN, pick.clone()), Err(Refusal::NotYourTurn));
    ring.must(ANN, pick.clone());
    assert_eq!(ring.order(ANN, pick), Err(Refusal::Stale));
    assert_eq!(ring.order(ANN, Order::Pick { version: 1, offer: Some(999) }), Err(Refusal::Illegal));
    assert!(ring.status("Bo").contains(" 90%"));
}

#[test]
fn the_timer_falls_back_to_the_preset_and_then_to_auto() {
    let mut ring = Ring::started();
    ring.must(BEN, Order::Preset { steps: "heavy impact, end".into(), fighter: None });
    let timed_out = ring.wait();
    assert!(
        ring.now == Time(60_000) && timed_out.contains("Time is up") && timed_out.contains("**Jab**"),
        "{timed_out}"
    );
    // A preset waits only 15 seconds. Its first step is on cooldown, and its second keeps Auto from casting Poke.
    let preset = ring.wait();
    assert!(
        ring.now == Time(75_000) && preset.contains("\"Heavy Impact\" is not open") && !preset.contains("Poke"),
        "{preset}"
    );
    assert!(ring.order(BEN, Order::Preset { steps: "Jab".into(), fighter: None }).is_err());
}

#[test]
fn a_player_on_auto_is_not_asked_until_they_take_their_turns_back() {
    let mut ring = Ring::started();
    ring.must(BEN, act("auto on"));
    ring.must(ANN, act("end"));
    assert!(ring.wait().contains("**Poke**"));
    ring.must(BEN, Order::Autopilot(false));
    ring.must(ANN, act("end"));
    assert_eq!(ring.pings(), [ANN.id, ANN.id, BEN.id]);
}

#[test]
fn undo_restores_hp_statuses_and_cooldowns_and_goes_back_past_the_bots_turns() {
    let mut ring = Ring::started();
    let sheets = |ring: &Ring| ["Al", "Bo", "Cy"].map(|unit| ring.status(unit));
    let at_first = sheets(&ring);
    ring.must(ANN, act("auto"));
    let at_bens_turn = sheets(&ring);
    ring.must(BEN, act("auto"));
    ring.wait();
    assert_eq!(ring.order(BEN, Order::Undo), Err(Refusal::NotReferee));
    assert!(ring.must(REF, Order::Undo).contains("takes back 2 steps"));
    assert_eq!(sheets(&ring), at_bens_turn);
    ring.must(REF, Order::Undo);
    assert!(sheets(&ring) == at_first && at_first != at_bens_turn);
    assert_eq!(ring.order(REF, Order::Undo), Err(Refusal::NothingToUndo));
}

#[test]
fn after_an_undo_the_rolls_are_fresh() {
    let mut ring = Ring::watched(
        fight([fighter("A", &["Poke"]).share(Stat::CritRate, 0.5)], [fighter("B", &[]).asleep()]),
        Pace::Slow,
    );
    ring.must(REF, Order::Administer(Note::Pause));
    let mut step = || {
        let crit = ring.must(REF, Order::Administer(Note::Step)).contains("crit");
        ring.must(REF, Order::Undo);
        crit
    };
    assert!(!(0..20).map(|_| step()).all_equal());
}

#[test]
fn the_referee_sets_hp_and_statuses_and_each_ruling_shows() {
    let mut ring = Ring::started();
    assert!(ring.must(REF, hp("Bo", "25%")).contains("<@1> rules:\n🟥 `███░░░░░░░  25%` Bo"));
    ring.must(REF, hp("2", "-500M"));
    assert!(ring.status("Bo").contains("HP 2,000,000,000 of") && ring.order(REF, hp("Bo", "101%")).is_err());
    assert!(ring.must(REF, hp("Cy", "0")).contains("Cy falls"));
    ring.must(REF, hp("Cy", "10%"));
    ring.must(REF, Order::AddEffect { unit: "Cy".into(), effect: "weakend 2".into(), turns: Some(5) });
    assert!(ring.status("Cy").contains("ATK 700M") && ring.status("Cy").contains("▼Weakened 2, 5 turns left"));
    ring.must(REF, Order::RemoveEffect { unit: "Cy".into(), effect: "Weakened 2".into() });
    assert!(ring.status("Cy").contains("ATK 1.00B"));
    // A Stun on whoever is choosing ends the turn.
    ring.must(REF, Order::AddEffect { unit: "Al".into(), effect: "Stun".into(), turns: None });
    assert_eq!(ring.pings(), [ANN.id, BEN.id]);
}

#[test]
fn the_referee_pauses_moves_for_a_player_kicks_hands_over_and_ends() {
    let mut ring = Ring::started();
    ring.must(REF, Order::Administer(Note::Pause));
    assert_eq!(
        (ring.order(ANN, act("end")), ring.battle().alarm() > Some(Time(86_400_000))),
        (Err(Refusal::Paused), true)
    );
    assert!(ring.must(REF, Order::ActFor("jab cy".into())).contains("moves for Al"));
    ring.must(REF, Order::Skip);
    ring.must(REF, Order::Administer(Note::Kick(BEN.id)));
    ring.must(REF, Order::Administer(Note::Handover(ANN.id)));
    assert_eq!(ring.order(REF, Order::Administer(Note::Resume)), Err(Refusal::NotReferee));
    ring.must(ANN, Order::Administer(Note::Resume));
    assert!(ring.wait().contains("🟥 **Bo**\n⚔️ **Poke**"));
    assert!(ring.must(ANN, Order::End(Some(Side(1)))).contains("Victory for 🟥 Bo, Cy"));
}

#[test]
fn the_seed_is_sealed_until_the_end_and_the_record_then_verifies() {
    // printf 07%.0s {1..32} | sha256sum
    const SEAL: &str = "1967c0fdaed0b8f2618d3b1f4a9f8541ed315505acc26f5a41f382da8bdd9954";
    let mut ring = Ring::started();
    ring.must(ANN, act("jab cy"));
    ring.must(REF, Order::Undo);
    ring.must(ANN, act("jab bo"));
    ring.must(REF, hp("Al", "30%"));
    let (secret, before) = ("07".repeat(32), ring.texts().join("\n"));
    assert!(before.contains(SEAL) && !before.contains(&secret) && ring.battle().export().is_none());

    let ring = ring.finish();
    let record = ring.battle().export().unwrap();
    assert!(ring.texts().last().unwrap().contains(&secret));
    assert_eq!(verify(glossary(), &record).unwrap().events(), ring.battle().events());
    for (true_part, forged, flaw) in [
        (&*secret, &*"08".repeat(32), "seed does not have the hash"),
        ("\"hp\":3000000000", "\"hp\":3000000001", "another fight"),
        ("\"slot\":0", "\"slot\":3", "not open now"),
        ("\"edition\":\"", "\"edition\":\"0", "cannot be verified here"),
    ] {
        let refusal = verify(glossary(), &record.replace(true_part, forged)).map(drop).unwrap_err().to_string();
        assert!(refusal.contains(flaw), "{refusal}");
    }
}

#[test]
fn the_win_chance_does_not_depend_on_the_real_rolls() {
    let matchup = sample_matchup();
    let state = matchup.start(Rolls::new(Seed(1), FightNumber(0)), &mut ());
    let mut other = state.clone();
    matchup.reseed(&mut other, Rolls::new(Seed(2), FightNumber(0)));
    let chances = ringside_engine::odds::chances(&matchup, &state, 2);
    assert!(
        chances == ringside_engine::odds::chances(&matchup, &other, 2) && chances.iter().all(|&chance| chance > 0.0)
    );
}

#[test]
fn a_battle_whose_content_changed_is_stopped_with_its_past_as_it_was() {
    let mut ring = Ring::started();
    ring.must(ANN, act("jab"));
    let mut battle = load(crate::samples::tests::glossary(), BattleId(1), Rules::Arena, &ring.saved).unwrap();
    battle.tick(Time(0));
    assert_eq!((battle.alarm(), battle.events()), (None, ring.battle().events()));
    assert!(ring.commit(battle).contains("<@1>, the battle cannot go on, since its rules or content have changed"));
}

#[test]
fn a_delay_gives_a_player_their_minute_back() {
    let mut ring = Ring::started();
    let (mut battle, late) = (ring.battle(), Time(600_000));
    battle.interrupt(Interruption::Delay, late);
    battle.tick(late);
    assert_eq!(battle.alarm(), Some(Time(660_000)));
    assert_eq!(ring.commit(battle), "");
}

#[test]
fn a_breakdown_ends_the_battle_and_says_so() {
    let mut ring = Ring::started();
    let mut battle = ring.battle();
    battle.interrupt(Interruption::Breakdown, Time(0));
    assert!(battle.alarm().is_none() && ring.commit(battle).contains("has hit a fault in the bot"));
}

#[test]
fn a_finished_battle_has_a_chart_and_an_animation_with_alt_text() {
    let ring = Ring::started().finish();
    let review =
        ring.battle().attach_images(ring.queued_posts.last().unwrap().clone(), glossary().books.themes.named(None));
    let files = review.files.iter().map(|file| (&*file.name, &file.bytes[..4], file.alt.is_some())).collect_vec();
    assert_eq!(files, [("chart.png", &b"\x89PNG"[..], true), ("replay.gif", b"GIF8", true)]);
}

#[test]
fn a_timer_reads_as_people_write_it() {
    let seconds =
        ["90s", "1 minute", "A Day", "1h 30m", "OFF"].map(|text| timer(text).unwrap().map(|timer| timer.as_secs()));
    assert_eq!(seconds, [Some(90), Some(60), Some(86_400), Some(5_400), None]);
    assert!(["5", "1s", "8 days", "soon"].iter().all(|text| timer(text).is_err()));
}
