use itertools::Itertools;

use super::scenario::*;
use crate::content::{Effect, Kind, Rule};
use crate::event::{Event, UnitId};
use crate::{Ruling, Use};

fn is_exhausted(ring: &Ring) -> bool {
    ring.statuses(A).contains(&"Exhaust".into())
}

#[test]
fn each_class_has_a_mechanic_at_least_ten_skills_and_a_limit_mode_of_its_own() {
    let classes = content().classes.iter().filter(|class| class.name != "Dummy");
    let modes = classes.map(|class| {
        let of = |kind| class.skill.iter().filter(move |skill| skill.kind == kind);
        assert!(of(Kind::Mechanic).count() == 1 && class.skill.len() >= 10, "{}", class.name);
        let statuses = of(Kind::Limit).flat_map(|skill| &skill.does).filter_map(|effect| match effect {
            Effect::Apply(apply) => Some(content().status(apply.status.status())),
            _ => None,
        });
        &statuses.filter(|status| status.rule == Some(Rule::LimitMode)).exactly_one().ok().unwrap().name
    });
    assert_eq!(modes.unique().count(), 8);
}

#[test]
fn a_profaners_full_antiphoton_gauge_resets_clears_exhaust_and_gives_a_photon() {
    let spent = ring(&["Profaner"]).plainly(|ring| ring.cast("Gloom Bolt with Exhaust", POST));
    assert_about(spent.lost(POST), 27.0 * 1.7 * 1.52);
    assert!(is_exhausted(&spent) && !spent.can(A, "Umbral Tide with Exhaust") && !spent.can(A, "Starless Lance"));
    let full = spent.charged(A, "Antiphoton", 99).plainly(|ring| ring.cast("Blight Touch", POST));
    assert!(!is_exhausted(&full) && full.gauge(A, "Antiphoton") == 0 && full.can(A, "Starless Lance"));
}

#[test]
fn hunger_buys_a_photon_with_corruption_and_a_black_hole_takes_a_unit_off_the_field() {
    let hungry = ring(&["Profaner"]).cast("Hunger for Destruction", A);
    assert_eq!((hungry.gauge(A, "Shadow Photon"), hungry.statuses(A)), (1, vec!["Corrupted".into()]));
    let mut ring = hungry.plainly(|ring| ring.cast("Black Hole", B));
    (ring.state[B].ct, ring.state[POST].ct) = (50, 80);
    let ring = ring.turn(POST);
    assert!(ring.state[B].ct == 50 && !ring.targets(POST, "Quake")[0].contains(&B));
}

#[test]
fn a_bouncer_builds_combo_and_cashes_all_of_it_out() {
    let ring = ring(&["Bouncer"]).cast("Pogo", POST).cast("Spark Trail", POST).at_hp(POST, POST_HP.into());
    assert_eq!(ring.gauge(A, "Combo"), 5);
    let dropped = ring.plainly(|ring| ring.cast("Heel Drop", POST));
    assert_about(dropped.lost(POST), (16.0 + 5.0 * 5.0) * 1.5);
    assert_eq!(dropped.gauge(A, "Combo"), 0);
}

#[test]
fn a_bouncer_in_a_delay_is_hard_to_hit_and_can_cancel_it_to_dodge() {
    let mut ring = ring(&["Bouncer"]).charged(A, "Combo", 6).cast("Kingfisher Dive", POST);
    ring.state[POST].ct = 150;
    let aimed = ring.turn(POST).declare(POST, "Swipe", A);
    // 100 against 110 and four fifths more.
    assert_eq!(aimed.frequency(|ring| ring.settled().lost(A) > 0), 0.5);
    let escaped = aimed.declare(A, "Wiredrive Escape", A);
    assert!(escaped.lost(A) == 0 && escaped.view().delay(A).is_none() && escaped.gauge(A, "Combo") == 6);
}

#[test]
fn a_scions_skills_follow_each_other_and_voltage_is_spent_whole_or_gives_power_up_at_its_cap() {
    let ring = ring(&["Scion"]).charged(A, "Voltage", 5);
    assert!(!ring.can(A, "Point Blank") && !ring.can(A, "Arc Finale"));
    let combo = |ring: Ring| ring.cast("Draw Cut", POST).cast("Point Blank with Exhaust", POST);
    let finale = ring.plainly(combo).at_hp(POST, POST_HP.into()).plainly(|ring| ring.cast("Arc Finale", POST));
    assert_about(finale.lost(POST), (14.0 + 5.0 * 7.0) * 1.38);
    assert!(finale.gauge(A, "Voltage") == 1 && !is_exhausted(&finale.cast("Holster", A)));
    assert_eq!(ring.charged(A, "Voltage", 9).plainly(|ring| ring.cast("Draw Cut", POST)).statuses(A), ["Power Up"]);
}

#[test]
fn a_deciders_battery_charges_by_the_tick_and_clipazines_clear_exhaust() {
    let mut ring = ring(&["Decider"]).charged(A, "Battery", 0).cast("Rocket Pod", POST);
    assert!(is_exhausted(&ring) && !ring.can(A, "Railgun"));
    ring = ring.cast("Magdump", POST).cast("Call Supply Drop", A);
    assert!(!is_exhausted(&ring) && ring.gauge(A, "Clipazine") == 1);
    ring.state.ids().for_each(|unit| ring.state[unit].ct = 0);
    ring.state[B].ct = 70;
    let later = ring.pass();
    assert_eq!((later.gauge(A, "Battery"), later.turn(A).again().gauge(A, "Clipazine")), (3 * 4, 4));
}

#[test]
fn an_arcanimists_distaff_gives_its_boon_and_later_gives_it_again_or_heals() {
    let ring = ring(&["Arcanimist"]).at_hp(B, 500).at_hp(UnitId(2), 500);
    assert!(!ring.can(A, "Mending Hum"));
    let deployed = ring.cast("Deploy Red Thread", B);
    assert_eq!((deployed.statuses(B), deployed.gauge(A, "Distaff")), (vec!["Power Up".into()], 1));
    let reused = deployed.cast("Rewind", B).cast("Mending Hum", B);
    assert_eq!(
        (reused.statuses(B), reused.state[B].hp, reused.state[UnitId(2)].hp),
        (vec!["Power Up II".into()], 509, 500)
    );
}

#[test]
fn an_exhausted_wrathguard_takes_less_and_has_pommel_strike_for_rising_strike() {
    let aimed = |ring: Ring| ring.turn(POST).declare(POST, "Swipe", A);
    let (fresh, tired) = (aimed(ring(&["Wrathguard"])), aimed(ring(&["Wrathguard"]).cast("Hew with Exhaust", POST)));
    let has = |ring: &Ring| ["Rising Strike", "Pommel Strike"].map(|name| ring.can(A, name));
    assert_eq!([has(&fresh), has(&tired)], [[true, false], [false, true]]);
    let mean = |ring: &Ring| ring.mean(|ring| ring.settled().lost(A).into());
    assert_eq!((100.0 * mean(&tired) / mean(&fresh)).round(), 90.0);
}

#[test]
fn a_wrathguards_breath_builds_from_damage_and_is_spent_on_healing_or_zornhau() {
    let ring = ring(&["Wrathguard"]).turn(POST).cast("Thump", A).turn(A);
    assert_eq!(ring.gauge(A, "Breath"), 50);
    assert_about(ring.plainly(|ring| ring.cast("Zornhau", POST)).lost(POST), (14.0 + 0.6 * 50.0) * 0.9);
    // 8 and 0.35 for each point, by a mean defence of 103.
    assert_eq!(ring.cast("Deep Breath", A).lost(A), 50 - 26);
}

#[test]
fn a_readied_wrathguard_chains_two_reactions_to_one_action() {
    let between = |ring: Ring| ring.turn(POST).declare(POST, "Thump", B).declare(A, "Step Between", B);
    let unready = between(ring(&["Wrathguard"]));
    assert_eq!((unready.state.window(), unready.lost(A), unready.lost(B)), (None, 50, 0));
    let chained = between(ring(&["Wrathguard"]).cast("Prepare Reaction", A))
        .plainly(|ring| ring.declare(A, "Rising Strike", POST).settled());
    assert_eq!((chained.lost(A), chained.gauge(A, "Readied")), (40, 1));
}

/// An Arbiter whose only card is this one.
fn holding(name: &str) -> Ring {
    let mut ring = ring(&["Arbiter"]);
    ring.state[A].hand.truncate(1);
    ring.state[A].hand[0].callcard = content().callcards.iter().position(|card| card.name == name).unwrap();
    ring
}

#[test]
fn a_callcard_is_used_once_with_the_strength_of_its_rating_and_the_draw_comes_at_the_turns_end() {
    let thrown = holding("Gravel").plainly(|ring| ring.cast("Call to Arms with Gravel", POST));
    assert_about(thrown.lost(POST), 24.0 + 2.0 * 11.0);
    assert_eq!(
        [&thrown, &thrown.clone().cast("Redraw", A), &thrown.clone().pass()].map(|ring| ring.state[A].hand.len()),
        [0, 1, 2]
    );
    let played = holding("The First Caller").cast("Call the Play with The First Caller", B);
    assert_eq!(played.statuses(POST), ["Defend Down II"]);
}

#[test]
fn higher_ranks_are_rarer_and_a_destiny_draw_gives_only_the_best() {
    let ranks =
        |ring: Ring| ring.state[A].hand.iter().map(|card| content().callcards[card.callcard].rank()).collect_vec();
    let ring = holding("Gravel");
    // Of 105 lots, the eight Normal cards have 64 and the Perfect one has 1.
    assert_eq!(ring.frequency(|ring| ranks(ring.cast("Redraw", A))[1] <= 3), 0.6);
    assert!(ring.futures(30).all(|ring| matches!(ranks(ring.cast("Destiny Draw", A))[..], [7..=9, 7..=9])));
}

#[test]
fn a_sigil_overwrites_the_same_part_of_a_skill_for_one_use() {
    let sketched = ring(&["Correspondent"]).turn(B).cast("Tap", POST).turn(A).cast("Sketch with power 10", B);
    let written = sketched.clone().turn(POST).declare(POST, "Crush", B).declare(A, "Write with power 10", POST);
    assert_eq!((written.lost(B), written.cast("Thump", B).lost(B)), (10, 60));
    assert!(!sketched.clone().turn(POST).declare(POST, "Stare", B).can(A, "Write with power 10"));
    let inscribed =
        sketched.cast("Inscribe with power 10", POST).turn(POST).cast("Stare", B).cast("Crush", B).cast("Thump", B);
    assert_eq!(inscribed.lost(B), 60);
}

#[test]
fn too_many_sigils_burn_unless_they_are_written_down() {
    let sketch = |ring: Ring| ring.cast("Sketch with power 50", POST);
    let two = sketch(sketch(ring(&["Correspondent"])).again()).again();
    assert!(two.statuses(A).is_empty());
    assert_eq!(sketch(two.clone()).pass().statuses(A), ["Burn"]);
    assert!(sketch(two).cast("Leaden Study", A).pass().statuses(A).is_empty());
}

#[test]
fn a_choice_that_is_not_open_is_refused_and_changes_nothing() {
    use ringside_engine::{Ruleset, Seat};

    use crate::Choice;
    let mut ring = ring(&[]).rule(Ruling::Reinforce { add: "Peg".into() });
    let Choice::Use(tap) = ring.game.legal(&ring.state, Seat(0))[0] else { unreachable!() };
    let mut events = Vec::<Event>::new();
    for (seat, chosen) in [
        (1, tap),
        (0, Use { skill: 99, ..tap }),
        (0, Use { with: Some(9), ..tap }),
        (0, Use { unit: UnitId(200), ..tap }),
    ] {
        assert!(ring.game.apply(&mut ring.state, Seat(seat), Choice::Use(chosen), &mut events).is_err());
    }
    assert!(events.is_empty() && ring.tp() == 3);
}

#[test]
fn a_wrathguard_steps_between_neither_while_downed_nor_into_a_blow_that_it_takes_anyway() {
    let ring = ring(&["Wrathguard"]).turn(POST);
    let can_step = |ring: Ring, skill| ring.declare(POST, skill, B).can(A, "Step Between");
    let ways = [(ring.clone(), "Thump"), (ring.clone(), "Quake"), (ring.at_hp(A, 0), "Thump")];
    assert_eq!(ways.map(|(ring, skill)| can_step(ring, skill)), [true, false, false]);
}

#[test]
fn a_mode_at_half_power_gives_its_tp_within_its_one_turn() {
    assert_eq!(ring(&["Scion/V"]).cast("Perfect Circuit with 50%", A).tp(), 3 - 1 + 1);
}

#[test]
fn cards_that_are_only_lent_do_not_crowd_out_the_turns_draw() {
    let ring = ring(&["Arbiter/V"]).cast("Curtain Call with 50%", POST);
    assert_eq!([ring.clone(), ring.pass()].map(|ring| ring.state[A].hand.len()), [5, 5]);
}
