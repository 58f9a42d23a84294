//! Where the AI stands and what it aims at.

use crate::event::Motion;
use crate::scenario::{cell, fight, fighter};

#[test]
fn the_most_targets_come_before_the_shorter_walk() {
    let enemies = [fighter("B", &[]).at(9, 11), fighter("C", &[]).at(13, 13), fighter("D", &[]).at(13, 14)];
    let log = fight([fighter("A", &["Fireball", "Rapid Cast", "Poke"]).at(9, 10)], enemies).rounds(1).play();
    assert_eq!(log.victims("Fireball"), ["C", "D"]);
}

#[test]
fn the_shorter_walk_comes_before_the_lowest_hp() {
    let enemies = [fighter("Near", &[]), fighter("Hurt", &["Soulfire Protection"]).at(13, 12)];
    assert_eq!(fight([fighter("A", &["Jab"])], enemies).rounds(1).play().victims("Jab"), ["Near"]);
}

#[test]
fn the_lowest_hp_is_the_lowest_share_and_comes_before_the_nearer_aim() {
    let enemies = [fighter("Small", &[]).hp(1_000.0), fighter("Hurt", &["Soulfire Protection"]).at(13, 14)];
    assert_eq!(fight([fighter("A", &["Poke"])], enemies).rounds(1).play().victims("Poke"), ["Hurt"]);
}

#[test]
fn between_two_equally_good_taunts_the_one_whose_targets_have_less_hp_in_total_wins() {
    let taunted = |left_hp| {
        // Three steps reach the corner and either neighbour, and no cell reaches all three.
        let left = fighter("Left", &[]).at(9, 14).hp(left_hp);
        let right = fighter("Right", &[]).at(13, 11).hp(1_620.0);
        let log = fight([fighter("A", &["Heart of Challenge"])], [fighter("Corner", &[]).at(13, 14), left, right]);
        log.rounds(1).play().victims("Heart of Challenge").join(" ")
    };
    assert_eq!([1_600.0, 1_640.0].map(taunted), ["Corner Left", "Corner Right"]);
}

#[test]
fn a_marked_target_comes_first() {
    let enemies = [fighter("Marked", &[]), fighter("Hurt", &["Soulfire Protection"]).at(13, 14)];
    let log = fight([fighter("A", &["Shattering Sigil", "Poke", "Rapid Cast"]).rooted()], enemies).rounds(1).play();
    assert_eq!([log.holders("Shattering Sigil"), log.victims("Poke")], [["Marked"], ["Marked"]]);
}

#[test]
fn a_buff_counts_an_ally_that_holds_it_as_less_so_it_spreads() {
    let allies = [fighter("A", &["Spirit Aegis"]), fighter("B", &["Soulfire Protection"])];
    assert_eq!(fight(allies, [fighter("C", &[])]).rounds(4).play().holders("Spirit Mark"), ["B", "A"]);
}

#[test]
fn the_last_cast_of_a_ranged_skill_seeks_the_safer_cell() {
    let gap = |skills| {
        let log = fight([fighter("A", skills)], [fighter("B", &[])]).rounds(1).play();
        log.moves("A").last().map_or(1, |(_, to)| to.distance(cell(11, 11)))
    };
    assert_eq!([gap(&["Water Shot"]), gap(&["Water Shot", "Poke"])], [4, 1]);
}

#[test]
fn with_a_technique_ready_but_out_of_range_a_fighter_approaches_and_with_none_it_stays() {
    let moves =
        |skill| fight([fighter("A", &[skill]).at(11, 7)], [fighter("B", &[]).at(11, 14)]).rounds(1).play().moves("A");
    assert_eq!([moves("Jab"), moves("Heavy Impact")], [vec![(Motion::Walk, cell(11, 11))], vec![]]);
}

#[test]
fn the_walks_of_a_turn_share_one_pool_of_movement() {
    let enemies = [fighter("Frail", &[]).at(9, 11).hp(50.0), fighter("Far", &[]).at(13, 13)];
    let first = [fighter("A", &["Jab", "Edge Strike"]).at(9, 7), fighter("B", &[]).spd(20_000.0)];
    let log = fight(first, enemies).rounds(1).play();
    let walked = log
        .moves("A")
        .iter()
        .scan(cell(9, 7), |at, &(_, to)| Some(std::mem::replace(at, to).distance(to)))
        .collect::<Vec<_>>();
    assert_eq!((walked, log.casts()), (vec![3, 1], vec!["Jab"]));
}

#[test]
fn an_area_turns_to_face_the_aim() {
    let enemies = [fighter("B", &[]).at(9, 11), fighter("C", &[]).at(10, 11), fighter("D", &[]).at(11, 11)];
    let log = fight([fighter("A", &["Flame Jet", "Rapid Cast"]).at(12, 10)], enemies).rounds(1).play();
    assert_eq!((log.moves("A"), log.hits("Flame Jet").len()), (vec![(Motion::Walk, cell(12, 11))], 9));
}

#[test]
fn a_stealthed_unit_is_never_the_main_target_but_still_sits_under_areas() {
    let log = fight([fighter("A", &["Treantling Summon"])], [fighter("B", &["Quake", "Poke"])]).rounds(1).play();
    assert_eq!([log.victims("Quake"), log.victims("Poke")], [vec!["A", "Treantling"], vec!["A"]]);
}

#[test]
fn a_clone_counts_as_two_targets() {
    let allies = [fighter("A", &["Decoy Clone"]), fighter("Archer", &["Poke"])];
    let log = fight(allies, [fighter("B", &["Soulfire Protection"]).at(9, 14)]).rounds(1).play();
    assert_eq!(log.victims("Poke"), ["Clone"]);
}
