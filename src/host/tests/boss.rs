//! Boss battles on the referee flow, above all their windows.

use ringside_boss::content::Foe;
use ringside_engine::files::File;

use super::*;
use crate::referee::Stance;
use crate::roster::Kept;

const OGRE: &str = r#"
    name = "Ogre"
    hide_hp = true
    stats = { hp = 77777, speed = 50, tp = 1 }
    skill = [{ name = "Roar", power = "F1", target = "All E" }]
"#;

fn ogre(hp: f64) -> Kept {
    let boss = Foe::read(&glossary().books.boss, &File { path: String::new(), text: OGRE.into() }).unwrap();
    Kept::new(Rules::Boss, "Ogre", REF.id, &boss.scaled(hp, 1.0))
}

fn join(entrant: &str) -> Order {
    Order::Enter { fighter: entrant.into(), side: None }
}

fn lobby() -> Ring {
    let switches = SwitchChoices { rules: Some(Rules::Boss), ..SwitchChoices::default() };
    let settings = BattleSettings::new(REF.id, Pace::Fast, Some(USUAL_TIMER), Time(0));
    let mut ring = Ring::of(
        open(
            glossary(),
            BattleId(1),
            &Options { switches, mode: String::new() },
            BattleSeed::Sealed([7; 32]),
            settings,
        )
        .unwrap(),
    );
    ring.roster.kept.push(ogre(1.0));
    ring
}

/// Ann's and Ben's Scions, who can both Sidestep the Ogre's first Roar, and have been told to be asked.
fn at_window() -> Ring {
    let mut ring = lobby();
    [ANN, BEN].into_iter().for_each(|player| _ = ring.must(player, join("Scion")));
    ring.must(REF, Order::Fill { side: None, team: "Ogre".into() });
    ring.must(REF, Order::Start);
    [ANN, BEN]
        .into_iter()
        .for_each(|player| _ = ring.must(player, Order::Stance { skill: None, stance: Some(Stance::Ask) }));
    ring.next_window();
    ring
}

impl Ring {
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
    let mut ring = lobby();
    for (typed, read) in [
        ("profaner", "Profaner/H-Groove"),
        ("Profanr/l groove", "Profaner 2/L-Groove"),
        ("Vanguard Pilot z", "Decider/Z-Groove"),
        ("Scion/V-Grove/Kestrel", "Kestrel the Scion/V-Groove"),
    ] {
        assert!(ring.must(ANN, join(typed)).replace('\\', "").contains(read), "{typed}");
    }
    assert!(ring.order(ANN, join("Scion/Q-Groove")).unwrap_err().to_string().contains("no Groove \"Q-Groove\""));
    assert_eq!(ring.order(ANN, join("Kiln Warden")), Err(Refusal::NotReferee));
    assert!(matches!(ring.order(ANN, enter("Scion", 1)), Err(Refusal::WrongSide(..))));
    assert!(ring.must(REF, join("kiln wardn")).contains("🟥"));
}

#[test]
fn one_post_asks_everybody_and_a_pass_leaves_it_good_for_the_rest() {
    let mut ring = at_window();
    let (version, post) = (ring.version(), ring.queued_posts.last().unwrap().post.clone());
    assert!(
        post.text.contains("Ogre's Roar (F1) is aimed at")
            && (post.ping, post.more_pings) == (Some(ANN.id), vec![BEN.id])
    );
    assert_eq!(ring.battle().reactions(REF, version).err(), Some(Refusal::NoReaction));
    let (due, posts) = (ring.battle().alarm(), ring.queued_posts.len());
    ring.must(BEN, Order::Pass(version));
    assert_eq!((ring.battle().alarm(), ring.queued_posts.len()), (due, posts));
    assert_eq!(ring.battle().reactions(ANN, version).unwrap().menus[0].options[0][1], "Sidestep");
    assert!(ring.must(ANN, Order::Pick { version, offer: Some(0) }).contains("Scion reacts with **Sidestep**"));
    assert_eq!(ring.order(BEN, Order::Pass(version)), Err(Refusal::Stale));
}

#[test]
fn a_window_is_short_and_whoever_is_silent_passes() {
    let mut ring = at_window();
    let opened = ring.now;
    let told = ring.wait();
    assert!(opened.until(ring.now) < Duration::from_secs(25) && told.contains("Scion −1 · Scion 2 −1"), "{told}");
}

#[test]
fn a_stance_answers_for_its_player() {
    let mut ring = at_window();
    ring.must(ANN, Order::Stance { skill: Some("sidestep".into()), stance: Some(Stance::Always) });
    ring.must(BEN, Order::Stance { skill: None, stance: Some(Stance::Never) });
    let pings = ring.pings().len();
    let told = ring.wait();
    assert!(told.contains("Scion reacts") && !told.contains("Scion 2 reacts") && !told.contains("can react"), "{told}");
    assert!(ring.pings().len() <= pings + 1);
}

#[test]
fn an_undo_opens_the_window_again() {
    let mut ring = at_window();
    ring.must(ANN, Order::Act("Sidestep".into()));
    assert!(ring.must(REF, Order::Undo).contains(&format!("<@{}>, <@{}> can react", ANN.id.0, BEN.id.0)));
}

#[test]
fn hidden_hp_shows_only_to_the_referee_and_a_battle_keeps_its_version_of_the_boss() {
    let mut ring = at_window();
    ring.roster.kept = vec![ogre(2.0)];
    // Two fifths to the power 1.08.
    let sees = |viewer| ring.battle().status(Markup::Plain, None, Some(viewer)).unwrap().body().contains("/28912");
    assert_eq!([sees(REF), sees(ANN)], [true, false]);
    assert!(ring.must(REF, Order::Fill { side: None, team: "cinder imp".into() }).contains("**Cinder Imp A** joins"));
    let ring = ring.finish();
    let (story, summary) = ring.texts().into_iter().partition::<Vec<_>, _>(|text| !text.contains("dealt"));
    assert!(story.iter().any(|text| text.contains("? ? ?")) && summary.len() == 1);
    assert!(verify(glossary(), &ring.battle().export().unwrap()).is_ok());
}
