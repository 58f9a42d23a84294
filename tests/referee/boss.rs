//! Boss battles on the referee flow, above all their windows.

use ringside_boss::content::Foe;
use ringside_boss::{ITEM_KIND, Matchup, RULES};
use ringside_engine::files::File;
use ringside_engine::stored::SavedItem;
use ringside_referee::battle::ReactionStance;

use super::*;

const OGRE: &str = r#"
    name = "Ogre"
    hide_hp = true
    stats = { hp = 77777, speed = 50, tp = 1 }
    skill = [{ name = "Roar", power = "F1", target = "All E" }]
"#;

fn ogre(hp: f64) -> SavedItem {
    let boss =
        Foe::read(games().content::<Matchup>().unwrap(), &File { path: String::new(), text: OGRE.into() }).unwrap();
    SavedItem::new(ITEM_KIND, "Ogre", REF.id, &boss.scaled(hp, 1.0))
}

fn lobby() -> Thread {
    let mut thread = Thread::open(&Options::under(RULES), 7);
    thread.library.items.push(ogre(1.0));
    thread
}

/// Ann's and Ben's Scions, who can both Sidestep the Ogre's first Roar, and have been told to be asked.
fn at_window() -> Thread {
    let mut thread = lobby();
    [ANN, BEN].into_iter().for_each(|player| _ = thread.must(player, join("Scion")));
    thread.must(REF, Order::Fill { side: None, team: "Ogre".into() });
    thread.must(REF, Order::Start);
    [ANN, BEN]
        .into_iter()
        .for_each(|player| _ = thread.must(player, Order::Stance { skill: None, stance: Some(ReactionStance::Ask) }));
    thread.next_window();
    thread
}

impl Thread {
    /// The players end their turns meanwhile.
    fn next_window(&mut self) {
        while self.battle().settings().window.is_none() {
            let is_asked = self.battle().settings().asked.is_some();
            if !is_asked || [ANN, BEN].into_iter().all(|player| self.order(player, Order::Act("end".into())).is_err()) {
                self.wait();
            }
        }
    }

    fn version(&self) -> u32 {
        self.battle().settings().asked.unwrap()
    }
}

#[test]
fn heroes_enter_however_they_are_written_and_only_the_referee_is_the_boss() {
    let mut thread = lobby();
    for (typed, read) in [
        ("profaner", "Profaner/H-Groove"),
        ("Profanr/l groove", "Profaner 2/L-Groove"),
        ("Vanguard Pilot z", "Decider/Z-Groove"),
        ("wrath", "Wrathguard/H-Groove"),
        ("Scion/V-Grove/Kestrel", "Kestrel the Scion/V-Groove"),
    ] {
        assert!(thread.must(ANN, join(typed)).replace('\\', "").contains(read), "{typed}");
    }
    assert!(thread.order(ANN, join("Scion/Q-Groove")).unwrap_err().to_string().contains("no Groove \"Q-Groove\""));
    assert_eq!(thread.order(ANN, join("Kiln Warden")), Err(Refusal::NotReferee));
    assert!(matches!(thread.order(ANN, enter("Scion", 1)), Err(Refusal::WrongSide(..))));
    assert!(thread.must(REF, join("kiln wardn")).contains("🟥"));
    assert!(lobby().must(REF, Order::Fill { side: None, team: "scarecrow".into() }).contains("Scarecrow King"));
}

#[test]
fn one_post_asks_everybody_and_a_pass_leaves_it_good_for_the_rest() {
    let mut thread = at_window();
    let (version, post) = (thread.version(), thread.queued_posts.last().unwrap().post.clone());
    assert!(post.text.contains("Ogre's Roar (F1) is aimed at") && post.pings == [ANN.id, BEN.id]);
    assert_eq!(thread.battle().reactions(REF, version).err(), Some(Refusal::NoReaction));
    let (due, posts) = (thread.battle().alarm(), thread.shown().len());
    thread.must(BEN, Order::Pass(version));
    assert_eq!((thread.battle().alarm(), thread.shown().len()), (due, posts));
    assert_eq!(thread.battle().reactions(ANN, version).unwrap().menus[0].options[0][1], "Sidestep");
    assert!(thread.must(ANN, Order::Pick { version, offer: Some(0) }).contains("Scion reacts with **Sidestep**"));
    assert_eq!(thread.order(BEN, Order::Pass(version)), Err(Refusal::Stale));
}

#[test]
fn a_window_is_short_and_whoever_is_silent_passes() {
    let mut thread = at_window();
    let opened = thread.now;
    let told = thread.wait();
    assert!(opened.until(thread.now) < Duration::from_secs(25) && told.contains("Scion −1 · Scion 2 −1"), "{told}");
}

#[test]
fn a_stance_answers_for_its_player() {
    let mut thread = at_window();
    thread.must(ANN, Order::Stance { skill: Some("sidestep".into()), stance: Some(ReactionStance::Always) });
    thread.must(BEN, Order::Stance { skill: None, stance: Some(ReactionStance::Never) });
    let pings = thread.pings().len();
    let told = thread.wait();
    assert!(told.contains("Scion reacts") && !told.contains("Scion 2 reacts") && !told.contains("can react"), "{told}");
    assert!(thread.pings().len() <= pings + 1);
}

#[test]
fn an_undo_opens_the_window_again() {
    let mut thread = at_window();
    thread.must(ANN, Order::Act("Sidestep".into()));
    assert!(thread.must(REF, Order::Undo).contains(&format!("<@{}>, <@{}> can react", ANN.id.0, BEN.id.0)));
}

#[test]
fn hidden_hp_shows_only_to_the_referee_and_a_battle_keeps_its_version_of_the_boss() {
    let mut thread = at_window();
    thread.library.items = vec![ogre(2.0)];
    // Two fifths to the power 0.6.
    let sees = |is_referee| {
        thread
            .battle()
            .status(Markup::Plain, None, Onlooker { is_referee, closed_items: &[] })
            .unwrap()
            .body()
            .contains("/44884")
    };
    assert_eq!([sees(true), sees(false)], [true, false]);
    assert!(thread.must(REF, Order::Fill { side: None, team: "cinder imp".into() }).contains("**Cinder Imp A** joins"));
    let thread = thread.finish();
    let (story, summary) = thread.texts().into_iter().partition::<Vec<_>, _>(|text| !text.contains("dealt"));
    assert!(story.iter().any(|text| text.contains("? ? ?")) && summary.len() == 1);
    assert!(games().verify(&thread.battle().export().unwrap()).is_ok());
}

#[test]
fn a_skill_that_is_closed_is_refused_with_its_rule() {
    let refusal = at_window().order(ANN, act("Draw Cut")).unwrap_err();
    assert_eq!(refusal.to_string(), "Draw Cut can be used only in your own turn");
    let mut thread = lobby();
    thread.must(ANN, join("Scion"));
    thread.must(REF, Order::Fill { side: None, team: "Kiln Warden".into() });
    thread.must(REF, Order::Start);
    while thread.battle().settings().asked.is_none() || thread.battle().settings().window.is_some() {
        thread.wait();
    }
    let told = thread.must(ANN, act("Draw Cut at Warden; draw cut warden"));
    assert!(told.contains("**Draw Cut**") && told.contains("Draw Cut can be used only once a turn"), "{told}");
}

#[test]
fn a_ruling_on_all_heroes_rolls_for_each() {
    let mut thread = at_window();
    let told = thread.must(REF, hp("All Heroes", "2d6"));
    let set =
        told.lines().filter_map(|line| line.strip_suffix(" HP.")?.rsplit(' ').next()?.parse::<u8>().ok()).collect_vec();
    assert!(set.len() == 2 && set.iter().all(|hp| (2..=12).contains(hp)), "{told}");
}

#[test]
fn one_players_reaction_leaves_the_others_panel_good() {
    let mut thread = at_window();
    let version = thread.version();
    let pick = || Order::PickLabelled { version, label: "Sidestep".into() };
    thread.must(ANN, pick());
    assert!(thread.must(BEN, pick()).contains("Scion 2 reacts with"));
}

#[test]
fn a_referee_gives_a_status_of_their_own_but_a_typo_makes_none() {
    let mut thread = at_window();
    let effect = |status: &str, turns| {
        Order::Rule(RulingRequest::AddEffect { unit: "Scion 2".into(), effect: status.into(), turns })
    };
    thread.must(REF, effect("Covered in Bees", Some(2)));
    thread.must(REF, effect("Hsate", Some(2)));
    let sheet = thread.status("Scion 2");
    assert!(sheet.contains("Covered in Bees") && sheet.contains("Haste") && !sheet.contains("Hsate"), "{sheet}");
}
