//! Finds the labels of a template, and the values that follow them.

use std::sync::LazyLock;

use regex::Regex;
use ringside_engine::names::Index;

/// A field of a character's template, whichever way the player spelt it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Label {
    Name,
    Kind,
    Element,
    Npc,
    Level,
    Xp,
    Hp,
    Speed,
    Defense,
    Physical,
    Magic,
    Moves,
}

pub static LABELS: LazyLock<Index<Label>> = LazyLock::new(|| {
    let mut labels = Index::default();
    let spellings: [(Label, &[&str]); 12] = [
        (Label::Name, &["Name", "Character", "Character Name"]),
        (Label::Kind, &["Kind", "Type", "Species", "Race"]),
        (Label::Element, &["Element"]),
        (Label::Npc, &["NPC"]),
        (Label::Level, &["Level", "Lv", "Lvl"]),
        (Label::Xp, &["XP", "Exp", "Experience"]),
        (Label::Hp, &["HP", "Health", "Max HP", "Hit Points"]),
        (Label::Speed, &["Speed", "Spd"]),
        (Label::Defense, &["Defense", "Def", "Defence"]),
        (
            Label::Physical,
            &[
                "Physical",
                "Phys",
                "Attack",
                "Atk",
                "Strength",
                "Str",
                "Physical Attack",
                "Physical Attacks",
                "Physical Modifier",
            ],
        ),
        (Label::Magic, &["Magic", "Mag", "Magical", "Magic Attack", "Magic Attacks", "Magic Modifier"]),
        (Label::Moves, &["Moves", "Skills", "Skill List", "Move List", "Attacks"]),
    ];
    for (label, names) in spellings {
        labels.add(names[0], &names[1..], label);
    }
    labels
});

pub fn pattern(pattern: &str) -> Regex {
    Regex::new(pattern).expect("a valid pattern")
}

/// A line's labels with their values. Any other word with a colon has no label, and ends the value before it.
pub fn fields(line: &str) -> Vec<(Option<Label>, &str)> {
    static MARKED: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?:(\p{L}+) )?(\p{L}+)[*_` ]*[:=：\t][*_`]*"));
    static BARE: LazyLock<Regex> =
        LazyLock::new(|| pattern(r"^[^\p{L}\d]*((?:\p{L}+ )??\p{L}+)[*_`]*(?:\.| [-–—] | |$)"));
    let mut heads = Vec::new();
    for found in MARKED.captures_iter(line) {
        let Some(last) = found.get(2) else { continue };
        let whole = found.get_match();
        let pair =
            found.get(1).and_then(|first| Some((first.start(), *LABELS.exact(&line[first.start()..last.end()])?)));
        heads.push(
            pair.map_or((last.start(), whole.end(), LABELS.find(last.as_str()).value().copied()), |(start, label)| {
                (start, whole.end(), Some(label))
            }),
        );
    }
    if heads.is_empty()
        && let Some(found) = BARE.captures(line)
        && let Some(&label) = LABELS.exact(&found[1])
    {
        let end = found[0].len();
        // Chat may begin with a label's word, so without a colon a name needs its dash and a figure its digits.
        let is_field = match label {
            Label::Name => line[..end].contains(['-', '–', '—']),
            Label::Moves => true,
            _ => line[end..].split_whitespace().count() <= 1,
        };
        if is_field {
            heads.push((0, end, Some(label)));
        }
    }
    let ends = heads.iter().skip(1).map(|head| head.0).chain([line.len()]);
    heads.iter().zip(ends).map(|(&(_, start, label), end)| (label, &line[start..end])).collect()
}

/// Figures with no colon, as in `Stats: HP 20, Speed 3` or `Modifiers: +2 magic, +1 for physical attacks`.
pub fn loose_figures(text: &str) -> impl Iterator<Item = (Label, String)> {
    static PAIR: LazyLock<Regex> =
        LazyLock::new(|| pattern(r"(?i)([+-]\d+) (?:for |to )?(\p{L}+)|(\p{L}+)\.? ([+-]?\d+(?:/\d+)?)"));
    PAIR.captures_iter(text).filter_map(|found| {
        let (word, figure) = found.get(2).zip(found.get(1)).or(found.get(3).zip(found.get(4)))?;
        LABELS
            .exact(word.as_str())
            .filter(|label| (Label::Level..=Label::Magic).contains(label))
            .map(|&label| (label, figure.as_str().to_owned()))
    })
}

pub fn list(text: &str) -> impl Iterator<Item = &str> {
    let items = text
        .split([',', ';', '/', '|', '•', '、'])
        .flat_map(|item| item.split(" - "))
        .map(|item| item.split('(').next().unwrap_or_default());
    items
        .map(|item| item.trim_matches(|c: char| !c.is_alphabetic()))
        .filter(|item| !item.is_empty() && !item.eq_ignore_ascii_case("none"))
}
