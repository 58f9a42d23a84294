//! Finds the labels of a template, and the values that follow them.

use std::sync::LazyLock;

use regex::{Captures, Regex};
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

/// After one of these words a label is about something other than the character, as in `Guild Name`.
const OTHER_OWNERS: [&str; 12] =
    ["guild", "clan", "server", "discord", "player", "user", "real", "team", "pet", "weapon", "favourite", "favorite"];

/// A label in a line: where it begins, where its value does, and what it stands for. Several labels share a value of
/// several parts, as in `Speed/Defense: 3/1`. Any other word with a colon has none.
struct Head {
    start: usize,
    end: usize,
    labels: Vec<Label>,
}

fn marked_heads(line: &str) -> Vec<Head> {
    static MARKED: LazyLock<Regex> =
        LazyLock::new(|| pattern(r"(?:(\p{L}+) )?((?:\p{L}+ ?/ ?){0,4}\p{L}+)[*_` ]*[:=：\t][*_`]*"));
    let head = |found: Captures| {
        let whole = found.get_match();
        let last = found.get(2)?;
        let with_first_word = |labels| Some(Head { start: whole.start(), end: whole.end(), labels });
        if let Some(first) = found.get(1) {
            // In `Name: Dark Magic Level: 4` the word before a label is a value, and not a part of it.
            let is_value = line[..first.start()].trim_end().ends_with(':');
            match LABELS.exact(&line[first.start()..last.end()]) {
                Some(&label) if !is_value => return with_first_word(vec![label]),
                None if !is_value && OTHER_OWNERS.contains(&first.as_str().to_lowercase().as_str()) => {
                    return with_first_word(Vec::new());
                }
                _ => {}
            }
        }
        let labels = last.as_str().split('/').map(|part| LABELS.find(part).value().copied()).collect::<Option<_>>();
        Some(Head { start: last.start(), end: whole.end(), labels: labels.unwrap_or_default() })
    };
    MARKED.captures_iter(line).filter_map(head).collect()
}

/// Chat may begin with a label's word, so without a colon a name needs its dash, and any other value is one word.
fn bare_head(line: &str) -> Option<Head> {
    static BARE: LazyLock<Regex> =
        LazyLock::new(|| pattern(r"^[^\p{L}\d]*((?:\p{L}+ )??\p{L}+)[*_`]*(?:\.| [-–—] | |$)"));
    let found = BARE.captures(line)?;
    let label = *LABELS.exact(&found[1])?;
    let end = found[0].len();
    let is_field = match label {
        Label::Name => line[..end].contains(['-', '–', '—']),
        Label::Moves => true,
        _ => line[end..].split_whitespace().count() <= 1,
    };
    is_field.then(|| Head { start: 0, end, labels: vec![label] })
}

/// The whole of a line, as values with their labels and stretches that have none.
pub fn fields(line: &str) -> Vec<(Option<Label>, &str)> {
    let mut heads = marked_heads(line);
    if heads.is_empty() {
        heads.extend(bare_head(line));
    }
    let lead = &line[..heads.first().map_or(line.len(), |head| head.start)];
    let mut fields = Vec::new();
    if lead.contains(char::is_alphabetic) || heads.is_empty() {
        fields.push((None, lead));
    }
    let ends = heads.iter().skip(1).map(|head| head.start).chain([line.len()]);
    for (head, end) in heads.iter().zip(ends) {
        let value = &line[head.end..end];
        match head.labels[..] {
            [label] => fields.push((Some(label), value)),
            [_, _, ..] if value.split('/').count() == head.labels.len() => {
                fields.extend(head.labels.iter().copied().map(Some).zip(value.split('/')))
            }
            _ => fields.push((None, &line[head.start..end])),
        }
    }
    fields
}

/// Figures with no colon, as in `Stats: HP 20, Speed 3` or `Modifiers: +2 magic, +1 for physical attacks`, and the
/// words that are left. Those are empty if they only head the figures.
pub fn loose_figures(text: &str) -> (Vec<(Label, String)>, String) {
    static PAIR: LazyLock<Regex> = LazyLock::new(|| {
        pattern(r"(?i)([+-]\d+) (?:for |to )?(\p{L}+)(?: attacks?)?|(\p{L}+)\.? ([+-]?\d+(?:/\d+)?\w*)")
    });
    let mut figures = Vec::new();
    let rest = PAIR.replace_all(text, |found: &Captures| {
        let pair = found.get(2).zip(found.get(1)).or(found.get(3).zip(found.get(4)));
        let figure = pair.and_then(|(word, figure)| Some((*LABELS.exact(word.as_str())?, figure.as_str().to_owned())));
        match figure {
            Some(figure) if (Label::Level..=Label::Magic).contains(&figure.0) => {
                figures.push(figure);
                String::new()
            }
            _ => found[0].to_owned(),
        }
    });
    let unread = rest.split_once(':').map_or(&*rest, |(_, unread)| unread);
    let is_all_read = !figures.is_empty() && !unread.contains(char::is_alphanumeric);
    (figures, if is_all_read { String::new() } else { rest.into_owned() })
}

/// The names in a list, without its numbering and its remarks in brackets.
pub fn list(text: &str) -> impl Iterator<Item = &str> {
    static BETWEEN: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?i)\([^)]*\)?|[,;/|•、&，]| - | and |\b\d[.)]"));
    let items = BETWEEN.split(text).map(|item| item.trim_matches(|c: char| !c.is_alphabetic()));
    items.filter(|item| !item.is_empty() && !item.eq_ignore_ascii_case("none"))
}
