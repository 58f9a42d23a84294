use ringside_engine::{FightNumber, Outcome, Rolls, Ruleset, Seed};

use super::scenario::*;
use crate::HEROES;
use crate::content::Foe;

#[test]
fn a_bad_boss_is_refused_with_the_key_and_the_cause() {
    for (right, wrong, refusal) in [
        ("F50", "X50", "skill[0].power: \"X50\" is not a power"),
        ("hp = 100000", "hp = 0", "stats.hp: it runs from 1 to 1000000, and is 0"),
        ("hp = 100000", "hp = 9, sped = 9", "stats.sped: unknown field `sped`"),
        ("\"Slow\"", "\"Sloow\"", "skill[5].does[0]: there is no status \"Sloow\" (nearest: Slow"),
        ("summon = \"Peg\"", "summon = \"Imp\"", "phase[0].does[0]: there is no add \"Imp\""),
        ("at = 0.5", "at = nan", "phase[0].at: it is a share of HP"),
        ("\"F1\", target = \"1E\"", "\"F1\"", "add[0].skill[0].target: an attack needs one"),
        ("\"Whack\"", "\"thump\"", "skill: two are called"),
        ("when = [\"threatened\"], ", "", "skill[7].when: a Reaction has it"),
    ] {
        let why = Foe::read(content(), &file("my.toml", &include_str!("post.toml").replacen(right, wrong, 1)))
            .unwrap_err()
            .to_string();
        assert!(why.starts_with("my.toml: ") && why.contains(refusal), "{why}");
    }
}

#[test]
fn a_boss_comes_back_whole_from_its_stored_form() {
    for boss in &content().bosses {
        let mut stored: Foe = serde_json::from_str(&serde_json::to_string(boss).unwrap()).unwrap();
        assert_eq!((stored.link(content()), &stored), (Ok(()), boss));
    }
}

#[test]
fn a_copy_has_its_adds_scaled_with_it() {
    let copy = post().scaled(1.5, 2.0);
    let figures = |foe: &Foe| (foe.stats.hp, foe.skill[0].power.unwrap().points);
    assert_eq!([figures(&copy), figures(&copy.add[0])], [(150_000, 100), (15, 2)]);
}

#[test]
fn a_hosts_entry_replaces_the_one_of_its_name() {
    let patched =
        load_with(&[file("mine.toml", "[[status]]\nname = \"quick\"\naura = { tp = 2 }\nworth = 1")]).unwrap();
    let quick = patched.status(patched.status_named("quick").unwrap());
    assert!(
        quick.aura.tp == 2 && patched.status_named("Quick").is_none() && patched.hash != load_with(&[]).unwrap().hash
    );
}

/// How a boss of a guild's own ends against two heroes, and how many events that takes.
fn fought(boss: &str) -> (Outcome, usize) {
    let (boss, mut events) = (Foe::read(content(), &file("my.toml", boss)).unwrap(), Vec::new());
    let outcome = matchup(&["Scion", "Bouncer"], boss).play(Rolls::new(Seed(1), FightNumber(0)), &mut events);
    (outcome, events.len())
}

#[test]
fn an_add_that_dies_summoning_keeps_its_place_until_its_skill_is_over() {
    let (outcome, _) = fought(
        r#"name = "Brood"
        stats = { hp = 900000, speed = 30 }
        skill = [{ name = "Lay", own = [{ summon = "Egg" }], favour = 50 }]
        [[add]]
        name = "Egg"
        stats = { hp = 20, speed = 30 }
        skill = [
            { name = "Shell", kind = "support" },
            { name = "Hatch", favour = 50, own = [{ lose = 99 }, { summon = "Husk" }] },
        ]
        [[add]]
        name = "Husk"
        stats = { hp = 1 }
        skill = [{ name = "Crumble", favour = 50, own = [{ lose = 99 }] }]"#,
    );
    assert_eq!(outcome.winner, None);
}

#[test]
fn triggers_that_set_each_other_off_end_the_battle_as_a_draw() {
    let trigger = r#"{ event = "team_hurt", does = [{ lose = 1 }, { recover = 1.0 }, { lose = 1 }, { lose = 1 }] },"#;
    let skill =
        |number| format!(r#"{{ name = "Ache {number}", kind = "support", aura.on = [{}] }},"#, trigger.repeat(8));
    let skills = String::from_iter((0..8).map(skill));
    let (outcome, events) =
        fought(&format!("name = \"Echo\"\nstats.hp = 1000000\nskill = [{skills}{{ name = \"Wait\" }}]"));
    assert!(outcome.timed_out && outcome.rounds <= 2 && events < 60_000);
}

#[test]
fn a_boss_that_is_swallowed_for_a_turn_comes_back() {
    let (outcome, _) = fought(
        r#"name = "Diver"
        stats.hp = 1000
        skill = [{ name = "Wait" }]
        phase = [{ name = "Dives", at = 0.9, does = [{ apply = { status = "Swallowed", turns = 1 } }] }]"#,
    );
    assert_eq!(outcome.winner, Some(HEROES));
}
