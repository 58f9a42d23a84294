//! Leaps, forced moves, and what lies on the ground.

use crate::event::{Event, Motion};
use crate::scenario::{cell, fight, fighter};

#[test]
fn a_leap_costs_no_movement() {
    let log = fight([fighter("A", &["Leap Attack", "Rapid Cast"]).at(11, 7)], [fighter("B", &[]).at(12, 14)])
        .rounds(1)
        .play();
    assert_eq!(log.moves("A").iter().map(|(motion, _)| *motion).collect::<Vec<_>>(), [Motion::Walk, Motion::Leap]);
    assert_eq!(log.victims("Leap Attack"), ["B"]);
}

#[test]
fn an_immobilized_casters_leap_does_not_happen_but_its_skill_lands() {
    let log =
        fight([fighter("A", &["Root"]).at(11, 7)], [fighter("B", &["Doom Blade", "Rapid Cast"])]).rounds(1).play();
    assert_eq!((log.moves("B"), log.victims("Doom Blade")), (vec![], vec!["A"]));
}

#[test]
fn a_knockback_slides_along_one_axis() {
    let log = fight([fighter("A", &["Shove"])], [fighter("B", &[]).at(12, 13)]).rounds(1).play();
    assert_eq!(log.moves("B"), [(Motion::Push, cell(12, 15))]);
}

#[test]
fn a_knockback_stops_before_an_obstacle_and_the_collision_hurts() {
    let log = fight([fighter("A", &["Shove"])], [fighter("B", &[]), fighter("Wall", &[]).at(11, 13)]).rounds(1).play();
    assert_eq!((log.moves("B"), log.hits("Collision")), (vec![(Motion::Push, cell(11, 12))], vec![("B", 60.0)]));
}

#[test]
fn a_frozen_unit_is_not_moved() {
    assert_eq!(fight([fighter("A", &["Chill", "Shove"])], [fighter("B", &[])]).rounds(1).play().moves("B"), []);
}

#[test]
fn a_unit_pulled_to_a_taken_cell_lands_on_the_nearest_free_one_in_ring_order() {
    let enemies = [fighter("B", &[]).at(11, 14), fighter("C", &[]).at(12, 14)];
    let log = fight([fighter("A", &["Gravity Pull"])], enemies).rounds(1).play();
    assert_eq!([log.moves("B"), log.moves("C")], [[(Motion::Pull, cell(11, 9))], [(Motion::Pull, cell(10, 10))]]);
}

#[test]
fn the_hits_after_a_pull_find_their_targets_where_they_were_dragged() {
    let log = fight([fighter("A", &["Hunter's Judgment", "Rapid Cast"]).rooted()], [fighter("B", &[]).at(11, 14)])
        .rounds(1)
        .play();
    assert_eq!((log.moves("B"), log.hits("Hunter's Judgment").len()), (vec![(Motion::Pull, cell(11, 11))], 3));
}

#[test]
fn a_fallen_fighter_keeps_its_cell() {
    let enemies = [fighter("Body", &[]).hp(50.0), fighter("C", &[]).at(11, 12)];
    let log = fight([fighter("A", &["Jab", "Edge Strike"])], enemies).rounds(1).play();
    assert_eq!((log.moves("A")[0].1.distance(cell(11, 10)), log.victims("Edge Strike")[0]), (3, "C"));
}

#[test]
fn repelling_wind_answers_an_enemys_own_move_into_its_zone_three_times_in_four() {
    let wind = |wearer: &[&str], enemy: &[&str]| {
        let log = fight([fighter("A", wearer)], [fighter("B", enemy).at(11, 14)]).rounds(1);
        log.frequency(|log| !log.hits("Repelling Wind").is_empty())
    };
    assert_eq!(wind(&["Repelling Wind"], &["Jab"]), 0.75);
    assert_eq!(wind(&["Repelling Wind", "Gravity Pull"], &[]), 0.0);
}

#[test]
fn a_burning_cell_fires_as_it_appears_and_as_a_turn_starts_on_it_for_three_of_its_casters_turns() {
    let log = fight([fighter("A", &["Kindle"])], [fighter("B", &[])]).rounds(6).play();
    assert_eq!(log.hit_turns("B", "Burn"), [0, 1, 2, 3]);
}

#[test]
fn a_burning_cell_fires_on_arrival_and_spares_its_own_side() {
    let first = [fighter("A", &["Kindle"]).at(11, 9), fighter("Friend", &["Jab"]).at(9, 9)];
    let log =
        fight(first, [fighter("B", &["Jab"]).asleep(), fighter("C", &["Shove"]).at(13, 14).asleep()]).rounds(1).play();
    assert_eq!((log.moves("Friend").len(), log.victims("Burn")), (1, vec!["B"]));

    let log = fight([fighter("A", &["Kindle"]).at(11, 9)], [fighter("B", &["Jab"])]).rounds(1).play();
    assert_eq!((log.moves("B"), log.hits("Burn").len()), (vec![(Motion::Walk, cell(11, 10))], 3));
}

#[test]
fn each_cell_of_meteoric_flames_catches_fire_six_times_in_ten() {
    let meteor = fight([fighter("A", &["Meteoric Flames", "Rapid Cast"])], [fighter("B", &[])]).rounds(1);
    let burns = |event: &Event| matches!(event, Event::Ground { cell: lit, .. } if *lit == cell(11, 11));
    assert_eq!(meteor.frequency(|log| log.events.iter().any(burns)), 0.6);
}

#[test]
fn blast_spirits_wait_for_an_enemy_and_burst_as_their_makers_turn_ends() {
    let blasts = |row| {
        let log = fight(
            [fighter("A", &["Blast Spirit"]).at(11, 7).rooted()],
            [fighter("B", &["Jab"]).at(11, row).spd(1_000.0)],
        );
        log.rounds(3).play().hit_turns("A", "Blast Spirit")
    };
    // They are placed on A's third turn, and B walks up after it.
    assert_eq!(blasts(14), [4]);
}
