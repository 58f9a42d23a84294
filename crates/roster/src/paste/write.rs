//! Templates for players to fill in or to edit.

use super::table::needs_apostrophe;
use itertools::Itertools;
use ringside_arena::content::{Content, Skill, SkillKind};
use ringside_arena::fighter::{Equipped, Fighter, Pet, SLOTS};
use ringside_arena::stat::{Notation, Pair, Stat};
use ringside_arena::unseen::{Detail, Unseen};
use ringside_message::figures::grouped;

use super::label::PVE_ROWS;

/// The rows are those of the game's screen, in its order.
pub fn blank_template() -> String {
    let mut labels = Vec::new();
    for stat in Stat::on_screen() {
        labels.push(stat.label());
        if stat == Stat::PvpRes {
            labels.extend(PVE_ROWS);
        }
    }
    let rows = labels.iter().map(|label| format!("{label}: ")).join("\n");
    format!("Name: \nClass: \nLevel: \nRank: \n\n{rows}\n\nTechniques:\n\nCharms:\n\nFantomon: ")
}

/// Returns the template for a rival whose sheet is only partly known.
pub fn scouting_template() -> &'static str {
    "Name: \nClass: \nLevel: \nRating: \nLike: \n\nATK: \nDEF: \nHP: \nSPD: \n\nTechniques:\n\nCharms:\n\nFantomon: "
}

/// The template has only what was seen, so that pasting it back changes nothing.
pub fn filled_template(content: &Content, fighter: &Fighter) -> String {
    let Fighter { name, class, level, listing, unseen, .. } = fighter;
    let head = [
        Some(format!("{}\nClass: {class}\nLevel: {level}", name_line(name))),
        (!unseen.has(Detail::Rank)).then(|| format!("Rank: {}", content.tables.rank(fighter.rank).name)),
        listing.rating.map(|rating| format!("Rating: {}", grouped(rating as f64))),
        unseen.like.as_ref().map(|like| format!("Like: {like}")),
        (listing.is_rival || fighter.is_scouted())
            .then(|| format!("Rival: {}", if listing.is_rival { "yes" } else { "no" })),
    ];
    let stats = Stat::on_screen().filter(|stat| !unseen.stats.contains(stat));
    let owned = fighter.owned.iter().map(|skill| seen_skill(content, fighter, skill)).join("\n");
    let parts = [
        head.into_iter().flatten().join("\n"),
        stats.map(|stat| stat_line(stat, fighter.sheet[stat])).join("\n"),
        seen_loadout(content, fighter, SkillKind::Technique),
        seen_loadout(content, fighter, SkillKind::Charm),
        if owned.is_empty() { owned } else { format!("Owns:\n{owned}") },
        format!("Fantomon: {}", seen(pet_parts(content, unseen, fighter.pet))),
    ];
    parts.iter().map(|part| part.trim_end()).filter(|part| !part.is_empty()).join("\n\n")
}

/// A name goes in quotes if a part of it could be read as a label with its value, or as formatting.
pub fn name_line(name: &str) -> String {
    let has_value =
        name.contains(' ') && name.contains(|c: char| c.is_numeric() || c == '?') || name.contains([':', '：', '=']);
    let has_heading = name.split(' ').count() > 2;
    if has_value || has_heading || name.starts_with(['*', '`', '"', '“', '-', ',', ';', '|', '>', '.', '%', '(', '['])
    {
        format!("Name: \"{name}\"")
    } else {
        format!("Name: {name}")
    }
}

/// Writes fighters as CSV, with only what was seen, so that reading it back changes nothing.
pub fn spreadsheet(content: &Content, fighters: &[Fighter]) -> String {
    let slots = || SkillKind::BOTH.into_iter().cartesian_product(0..SLOTS);
    let header = ["Name", "Class", "Level", "Rank", "Rating", "Rival", "Like"]
        .into_iter()
        .chain(Stat::on_screen().map(Stat::label))
        .map(str::to_owned);
    let header = header
        .chain(slots().map(|(kind, slot)| format!("{} {}", kind.word(), slot + 1)))
        .chain(["Owns", "Fantomon"].map(str::to_owned));
    let as_text = |text: &str| if needs_apostrophe(text) { format!("'{text}") } else { text.to_owned() };
    let row = |fighter: &Fighter| {
        let Fighter { listing, unseen, .. } = fighter;
        let mut cells = vec![
            as_text(&fighter.name),
            as_text(&fighter.class),
            fighter.level.to_string(),
            if unseen.has(Detail::Rank) { String::new() } else { content.tables.rank(fighter.rank).name.clone() },
            listing.rating.map(|rating| rating.to_string()).unwrap_or_default(),
            if listing.is_rival { "yes" } else { "no" }.to_owned(),
            unseen.like.as_deref().map(as_text).unwrap_or_default(),
        ];
        let stat = |stat| {
            if unseen.stats.contains(&stat) {
                String::new()
            } else {
                stat_text(stat, fighter.sheet[stat]).replace(',', "")
            }
        };
        cells.extend(Stat::on_screen().map(stat));
        cells.extend(slots().map(|(kind, slot)| match fighter.loadout(kind).get(slot) {
            Some(skill) if unseen.skills.contains(&skill.id) => String::new(),
            Some(skill) => seen_skill(content, fighter, skill),
            None => "none".to_owned(),
        }));
        cells.push(fighter.owned.iter().map(|skill| seen_skill(content, fighter, skill)).join("; "));
        cells.push(seen(pet_parts(content, unseen, fighter.pet)));
        cells
    };
    // The byte order mark tells Excel that it is UTF-8.
    let mut writer = csv::Writer::from_writer("\u{feff}".as_bytes().to_vec());
    for record in [header.collect()].into_iter().chain(fighters.iter().map(row)) {
        writer.write_record(&record).expect("every row has the header's length, and memory takes any write");
    }
    String::from_utf8_lossy(&writer.into_inner().expect("memory takes any write")).into_owned()
}

/// Numbered slots leave the guessed ones open, and `none` closes a short list.
fn seen_loadout(content: &Content, fighter: &Fighter, kind: SkillKind) -> String {
    let loadout = fighter.loadout(kind);
    let word = kind.word();
    let seen = (1..).zip(loadout).filter(|(_, skill)| !fighter.unseen.skills.contains(&skill.id));
    let seen = seen.map(|(slot, skill)| (slot, seen_skill(content, fighter, skill))).collect_vec();
    if (1..loadout.len()).contains(&seen.len()) {
        return seen.iter().map(|(slot, text)| format!("{word} {slot}: {text}")).join("\n");
    }
    let is_short = seen.len() == loadout.len() && loadout.len() < SLOTS;
    let mut lines = seen.into_iter().map(|(_, text)| text).collect_vec();
    if is_short && (loadout.is_empty() || !fighter.unseen.stats.is_empty()) {
        lines.push("none".to_owned());
    }
    format!("{word}s:\n{}", lines.join("\n"))
}

fn seen_skill(content: &Content, fighter: &Fighter, skill: &Equipped) -> String {
    seen(skill_parts(content, &fighter.unseen, skill))
}

fn seen(parts: Parts) -> String {
    parts.into_iter().filter_map(|(text, is_unseen)| (!is_unseen).then_some(text)).join(", ")
}

pub fn stat_line(stat: Stat, pair: Pair) -> String {
    format!("{}: {}", stat.label(), stat_text(stat, pair))
}

/// The pieces of a line of text. The flag beside each piece says whether it is unseen.
pub type Parts = Vec<(String, bool)>;

pub fn skill_parts(content: &Content, unseen: &Unseen, &Equipped { id, rank, level }: &Equipped) -> Parts {
    vec![
        (content.skills.get(&id).map_or("Unknown skill", Skill::name).to_owned(), unseen.skills.contains(&id)),
        (rank.to_string(), unseen.has_rank_of(id)),
        (format!("Lv {level}"), unseen.has_level_of(id)),
    ]
}

pub fn pet_parts(content: &Content, unseen: &Unseen, pet: Option<Pet>) -> Parts {
    let Some(Pet { id, form, level, quality }) = pet else { return vec![("none".to_owned(), unseen.pet)] };
    vec![
        (content.fantomons.get(&id).map_or("Unknown Fantomon", |fantomon| &fantomon.name).to_owned(), unseen.pet),
        (format!("{form:?}"), unseen.has(Detail::PetForm)),
        (format!("Lv {level}"), unseen.has(Detail::PetLevel)),
        (quality.to_string(), unseen.has(Detail::PetQuality)),
    ]
}

pub fn skill_text(content: &Content, skill: &Equipped) -> String {
    seen(skill_parts(content, &Unseen::default(), skill))
}

/// Writes a stat as the game's screen does, but with every digit.
pub fn stat_text(stat: Stat, pair: Pair) -> String {
    let groups = grouped(pair.flat);
    let percent = (pair.share * 1e4).round() / 100.0;
    match stat.unit() {
        Notation::Points => groups,
        Notation::Both if pair.flat >= 0.5 => format!("{percent}% + {groups}"),
        Notation::Percent | Notation::Both => format!("{percent}%"),
    }
}
