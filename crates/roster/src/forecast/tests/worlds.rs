//! What one world draws, and what it leaves alone.

use std::collections::BTreeSet;

use ringside_arena::Matchup;
use ringside_arena::fighter::Fighter;
use ringside_arena::grid::Cell;
use ringside_arena::scenario::{cell, content};
use ringside_arena::setup::{Rules, Switches, Team};
use ringside_arena::stat::Stat;
use ringside_engine::{FightNumber, Seed};

use super::*;
use crate::paste;
use crate::samples::tests::{glossary, sample_roster};

const SCOUTED: &str = "Name: Vex\nClass: Guardian\nLevel: 112\nRating: 5.5M\nHP: 1,912,345\nTechniques: Valor Surge";

fn pasted(text: &str) -> Member {
    paste::read(text, glossary()).complete(&[]).into_fighters().remove(0).into()
}

fn sample(place: usize) -> Member {
    sample_roster().fighters.swap_remove(place).into()
}

fn draws(first: impl Into<Vec<Member>>, second: impl Into<Vec<Member>>) -> Vec<Setup> {
    let teams = [first.into(), second.into()].map(|members| Team { name: None, members });
    let worlds =
        Worlds::new(&Estimator::new(content(), []), Setup { teams, switches: Switches::usual(Rules::Arena) }).unwrap();
    (0..200).map(|world| worlds.draw(BattleSeed::Open(Seed(1), FightNumber::first_of_world(world)))).collect()
}

fn first_fighters(worlds: &[Setup]) -> Vec<&Fighter> {
    worlds.iter().map(|world| &world.teams[0].members[0].fighter).collect()
}

#[test]
fn a_world_changes_all_that_is_unseen_and_nothing_that_was_seen() {
    let vex = pasted(SCOUTED);
    let worlds = draws([vex.clone()], [sample(4)]);
    let drawn = first_fighters(&worlds);
    let varies = |read: &dyn Fn(&Fighter) -> u64| !drawn.iter().map(|fighter| read(fighter)).all_equal();
    assert!(
        varies(&|fighter| fighter.sheet[Stat::Atk].flat as u64)
            && varies(&|fighter| fighter.sheet[Stat::CritRate].share.to_bits())
    );
    assert!(
        varies(&|fighter| fighter.techniques[0].rank.get().into()) && varies(&|fighter| fighter.charms[0].id.0.into())
    );
    assert!(varies(&|fighter| fighter.pet.map_or(0, |pet| pet.id.0.into())));
    for fighter in drawn {
        assert_eq!(
            (fighter.sheet[Stat::Hp].flat, fighter.techniques[0].id),
            (1_912_345.0, vex.fighter.techniques[0].id)
        );
        let in_line =
            fighter.skills().filter(|skill| content().is_in_line("Guardian", &content().skills[&skill.id].class));
        assert_eq!(in_line.unique_by(|skill| skill.id).count(), 8);
    }
}

#[test]
fn every_world_of_every_class_can_be_fought() {
    for class in &content().classes {
        let scouted = pasted(&format!(
            "Name: Vex\nClass: {}\nLevel: {}\nRating: 9M (sure)",
            class.name,
            35 * u16::from(class.tier)
        ));
        for world in draws([scouted], [sample(4)]).into_iter().take(20) {
            assert!(
                world.teams[0].members[0].fighter.sheet.values().all(|pair| pair.flat.is_finite() && pair.share >= 0.0)
            );
            assert!(Matchup::new(content(), world).is_ok(), "{}", class.name);
        }
    }
}

#[test]
fn a_fighter_is_the_same_in_a_world_whomever_it_meets() {
    assert_eq!(
        first_fighters(&draws([pasted(SCOUTED)], [sample(4)])),
        first_fighters(&draws([pasted(SCOUTED)], [sample(5), sample(6)]))
    );
}

#[test]
fn an_edit_goes_on_top_of_each_world_and_changes_nothing_else() {
    let mut edited = pasted(SCOUTED);
    edited.build_mut().sheet[Stat::Atk].flat *= 2.0;
    let plain = draws([pasted(SCOUTED)], [sample(4)]);
    let edited = draws([edited], [sample(4)]);
    for (plain, edited) in first_fighters(&plain).into_iter().zip(first_fighters(&edited)) {
        let mut expected = plain.clone();
        expected.sheet[Stat::Atk].flat *= 2.0;
        assert_eq!(*edited, expected);
    }
}

#[test]
fn a_figure_from_the_screen_is_drawn_within_its_last_digit() {
    let worlds = draws(
        [pasted("Name: Cut\nClass: Sage\nLevel: 99\nATK: 402K\nDEF: 300,123\nHP: 2.14M\nSPD: 9K (sure)")],
        [sample(4)],
    );
    let ends = |stat: Stat| {
        first_fighters(&worlds).iter().map(|fighter| fighter.sheet[stat].flat as u64).minmax().into_option().unwrap()
    };
    assert!(
        matches!(ends(Stat::Atk), (402_000..402_100, 402_900..403_000))
            && matches!(ends(Stat::Hp), (2_140_000..2_141_000, 2_149_000..2_150_000))
    );
    assert_eq!(ends(Stat::Def), (300_123, 300_123));
}

#[test]
fn an_unplaced_side_has_its_knight_in_front_and_a_placed_one_keeps_its_cells() {
    let [knight, sage] =
        ["Guardian", "Dominator"].map(|class| pasted(&SCOUTED.replace("Guardian", class).replace("Vex", class)));
    let worlds = draws([sage.clone(), sample(1), sample(2), knight], [Member { cell: Some(cell(9, 7)), ..sage }]);
    let row = |member: &Member| <[i8; 2]>::from(member.cell.unwrap())[1];
    for Setup { teams: [unplaced, placed], .. } in &worlds {
        let knight = unplaced.members.iter().find(|member| member.fighter.name == "Guardian").unwrap();
        assert!(unplaced.members.iter().all(|member| row(member) <= row(knight)));
        assert_eq!(placed.members[0].cell, Some(cell(9, 7)));
    }
    let cells = |world: &Setup| {
        world.teams[0].members.iter().filter_map(|member| member.cell.and_then(Cell::index)).collect::<BTreeSet<_>>()
    };
    // Of the three formations, the first is its own mirror image.
    assert_eq!(worlds.iter().map(cells).collect::<BTreeSet<_>>().len(), 5);
}
