//! Templates for players to fill in or to edit.

use itertools::Itertools;

use super::label::PVE_ROWS;
use crate::rules::arena::content::{Content, Skill};
use crate::rules::arena::fighter::{Equipped, Fighter, Loadout, Pet};
use crate::rules::arena::stat::{Notation, Pair, Stat};

/// The rows are those of the game's screen, in its order.
pub fn blank_template() -> String {
    let rows = Stat::on_screen().flat_map(|stat| {
        let pve = PVE_ROWS.into_iter().filter(move |_| stat == Stat::PvpRes);
        [stat.label()].into_iter().chain(pve)
    });
    let rows = rows.map(|label| format!("{label}: ")).join("\n");
    format!("Name: \nClass: \nLevel: \nRank: \n\n{rows}\n\nTechniques:\n\nCharms:\n\nFantomon: ")
}

pub fn filled_template(content: &Content, fighter: &Fighter) -> String {
    let Fighter { name, class, level, .. } = fighter;
    let rank = &content.tables.rank(fighter.rank).name;
    let rows = Stat::on_screen().map(|stat| format!("{}: {}", stat.label(), stat_text(stat, fighter.sheet[stat])));
    let list = |loadout: &Loadout| {
        let lines = loadout.iter().map(|equipped| skill_text(content, equipped)).join("\n");
        if lines.is_empty() { "none".to_owned() } else { lines }
    };
    format!(
        "Name: {name}\nClass: {class}\nLevel: {level}\nRank: {rank}\n\n{}\n\nTechniques:\n{}\n\nCharms:\n{}\n\nFantomon: {}",
        rows.format("\n"),
        list(&fighter.techniques),
        list(&fighter.charms),
        pet_text(content, fighter.pet),
    )
}

pub fn skill_text(content: &Content, Equipped { id, rank, level }: &Equipped) -> String {
    format!("{}, {rank}, Lv {level}", content.skills.get(id).map_or("Unknown skill", Skill::name))
}

pub fn pet_text(content: &Content, pet: Option<Pet>) -> String {
    pet.map_or("none".to_owned(), |Pet { id, form, level, quality }| {
        let name = content.fantomons.get(&id).map_or("Unknown Fantomon", |fantomon| &fantomon.name);
        format!("{name}, {form:?}, Lv {level}, {quality}")
    })
}

/// A whole number with commas between its thousands.
pub fn grouped(number: f64) -> String {
    let digits = format!("{:.0}", number.abs());
    let groups = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).join(",");
    if number <= -0.5 { format!("-{groups}") } else { groups }
}

/// As the game's screen has it, with every digit.
pub fn stat_text(stat: Stat, pair: Pair) -> String {
    let groups = grouped(pair.flat);
    let percent = (pair.share * 1e4).round() / 100.0;
    match stat.unit() {
        Notation::Points => groups,
        Notation::Both if pair.flat >= 0.5 => format!("{percent}% + {groups}"),
        Notation::Percent | Notation::Both => format!("{percent}%"),
    }
}
