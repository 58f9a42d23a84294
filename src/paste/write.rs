//! Templates for players to fill in or to edit.

use itertools::Itertools;

use super::label::PVE_ROWS;
use super::scout::TYPICAL;
use crate::rules::arena::content::{Content, Skill};
use crate::rules::arena::fighter::{Equipped, Fighter, Pet};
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

/// For a rival whose sheet is only partly known.
pub fn scouting_template() -> &'static str {
    "Name: \nClass: \nLevel: \nRating: \nLike: \n\nATK: \nDEF: \nHP: \nSPD: \n\nTechniques:\n\nCharms:\n\nFantomon: "
}

/// Of an estimate, it has only what was seen.
pub fn filled_template(content: &Content, fighter: &Fighter) -> String {
    let Fighter { name, class, level, listing, estimate, .. } = fighter;
    let rank = &content.tables.rank(fighter.rank).name;
    let head = [
        Some(format!("Name: {name}\nClass: {class}\nLevel: {level}\nRank: {rank}")),
        listing.rating.map(|rating| format!("Rating: {}", grouped(rating as f64))),
        estimate.as_ref().map(|estimate| format!("Like: {}", estimate.like.as_deref().unwrap_or(TYPICAL))),
        (listing.is_rival || estimate.is_some())
            .then(|| format!("Rival: {}", if listing.is_rival { "yes" } else { "no" })),
    ];
    let guessed = estimate.clone().unwrap_or_default();
    let stats = Stat::on_screen().filter(|stat| !guessed.stats.contains(stat));
    let list = |heading: &str, skills: &[Equipped]| {
        let seen = skills.iter().filter(|skill| !guessed.skills.contains(&skill.id));
        let lines = seen.map(|equipped| skill_text(content, equipped)).join("\n");
        format!("{heading}:\n{}", if skills.is_empty() { "none" } else { &lines })
    };
    let parts = [
        head.into_iter().flatten().join("\n"),
        stats.map(|stat| stat_line(stat, fighter.sheet[stat])).join("\n"),
        list("Techniques", &fighter.techniques),
        list("Charms", &fighter.charms),
        if fighter.owned.is_empty() { String::new() } else { list("Owns", &fighter.owned) },
        format!("Fantomon: {}", if guessed.pet { String::new() } else { pet_text(content, fighter.pet) }),
    ];
    parts.iter().map(|part| part.trim_end()).filter(|part| !part.is_empty()).join("\n\n")
}

pub fn stat_line(stat: Stat, pair: Pair) -> String {
    format!("{}: {}", stat.label(), stat_text(stat, pair))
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
