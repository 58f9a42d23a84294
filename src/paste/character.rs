//! Reads the templates of dice characters, with or without their line breaks.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use itertools::Itertools;
use regex::Regex;
use ringside_dice::character::{Character, Kin, LEVEL_CAP, NPC_CAP, stat_points, usual_hp, xp_for_next};
use ringside_dice::content::Content;
use ringside_engine::names::{Index, Match, identity};
use unicode_normalization::UnicodeNormalization;

use super::{MAX_FIGHTERS, MAX_NAME, tidy_name};

pub const TEMPLATE: &str = "Name:\nKind: Kulgenki or Humakin\nLevel: 1\nElement:\nHP: 20\nSpeed: 1\nDefense: 1\nPhysical: +1\nMagic: +1\nMoves:";
pub const MAX_BYTES: usize = 500_000;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Label {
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

static LABELS: LazyLock<Index<Label>> = LazyLock::new(|| {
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
    spellings.into_iter().for_each(|(label, names)| labels.add(names[0], &names[1..], label));
    labels
});

/// One dice character's template, as it was read from a paste.
#[derive(Debug, Clone, PartialEq)]
pub struct Sheet {
    pub name: String,
    pub line: usize,
    /// Or else why it is refused.
    pub character: Result<Character, String>,
    /// Corrections, assumptions and warnings.
    pub notes: Vec<String>,
}

fn pattern(pattern: &str) -> Regex {
    Regex::new(pattern).expect("a valid pattern")
}

/// A line's labels with their values. Any other word with a colon has no label, and ends the value before it.
fn fields(line: &str) -> Vec<(Option<Label>, &str)> {
    static MARKED: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?:(\p{L}+) )?(\p{L}+)[*_` ]*[:=：\t][*_`]*"));
    static BARE: LazyLock<Regex> =
        LazyLock::new(|| pattern(r"^[^\p{L}\d]*((?:\p{L}+ )??\p{L}+)[*_`]*(?:\.| [-–—] | |$)"));
    let mut heads = Vec::new();
    for found in MARKED.captures_iter(line) {
        let (whole, Some(last)) = (found.get_match(), found.get(2)) else { continue };
        let pair =
            found.get(1).and_then(|first| Some((first.start(), *LABELS.exact(&line[first.start()..last.end()])?)));
        heads.push(
            pair.map_or((last.start(), whole.end(), LABELS.find(last.as_str()).value().copied()), |(start, label)| {
                (start, whole.end(), Some(label))
            }),
        );
    }
    let bare = BARE
        .captures(line)
        .filter(|_| heads.is_empty())
        .and_then(|found| Some((0, found[0].len(), Some(*LABELS.exact(&found[1])?))));
    // Chat may begin with a label's word, so without a colon a name needs its dash and a figure its digits.
    heads.extend(bare.filter(|&(_, end, label)| match label {
        Some(Label::Name) => line[..end].contains(['-', '–', '—']),
        _ => line[end..].split_whitespace().count() <= 1 || label == Some(Label::Moves),
    }));
    let ends = heads.iter().skip(1).map(|head| head.0).chain([line.len()]);
    heads.iter().zip(ends).map(|(&(_, start, label), end)| (label, &line[start..end])).collect()
}

/// Figures with no colon, as in `Stats: HP 20, Speed 3` or `Modifiers: +2 magic, +1 for physical attacks`.
fn loose_figures(text: &str) -> impl Iterator<Item = (Label, String)> {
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

/// `known` are the guild's characters, which a template of the same name updates. Only a referee may change a level
/// or experience, or make an NPC.
pub fn read(content: &Content, text: &str, known: &[Character], is_referee: bool) -> Result<Vec<Sheet>, String> {
    if text.len() > MAX_BYTES {
        return Err(format!("a paste of characters has at most {} KB", MAX_BYTES / 1000));
    }
    let moves: Index<&String> = content.moves.iter().map(|own| (&own.name, &own.name)).collect();
    let (mut drafts, mut last): (Vec<(usize, BTreeMap<Label, String>)>, _) = (Vec::new(), None);
    for (line, number) in text.split("\r\n").flat_map(|line| line.split(['\n', '\r'])).zip(1..) {
        let mut found = fields(line).into_iter().map(|(label, value)| (label, value.to_owned())).collect_vec();
        // In a list of moves, a colon may lead to what the move does.
        let head = line.split([':', '：']).next().unwrap_or_default();
        let is_described = found.first().is_some_and(|(label, _)| label.is_none())
            && list(head).exactly_one().is_ok_and(|name| moves.find(name).value().is_some());
        let is_listed = line.trim_start().starts_with(['-', '*', '•']) && !line.trim_start().starts_with("**")
            || list(line).any(|item| moves.find(item).value().is_some());
        if last == Some(Label::Moves) && (is_described || found.is_empty() && is_listed) {
            found = vec![(Some(Label::Moves), head.to_owned())];
        }
        let loose =
            found.iter().filter(|(label, _)| label.is_none()).flat_map(|(_, value)| loose_figures(value).collect_vec());
        let loose = loose.map(|(label, value)| (Some(label), value)).collect_vec();
        for (label, value) in found.into_iter().chain(loose) {
            last = label;
            match (label, drafts.last_mut()) {
                (Some(Label::Name), _) => drafts.push((number, [(Label::Name, value)].into())),
                (Some(Label::Moves), Some((_, draft))) => {
                    *draft.entry(Label::Moves).or_default() += &format!(",{value}")
                }
                (Some(label), Some((_, draft))) => _ = draft.entry(label).or_insert(value),
                _ => {}
            }
        }
    }
    if !(1..=MAX_FIGHTERS).contains(&drafts.len()) {
        return Err(format!(
            "a paste has 1 to {MAX_FIGHTERS} characters, each beginning with Name:, and this has {}",
            drafts.len()
        ));
    }
    let sheet = |(line, fields): (usize, BTreeMap<Label, String>)| {
        let name = tidy_name(fields[&Label::Name].trim_matches(|c: char| c.is_whitespace() || "*_`,;|\"".contains(c)));
        let mut reader = Reader { content, fields, notes: Vec::new() };
        let character =
            reader.character(&name, known.iter().find(|known| identity(&known.name) == identity(&name)), is_referee);
        Sheet { name: name.chars().take(MAX_NAME).collect(), line, character, notes: reader.notes }
    };
    Ok(drafts.into_iter().map(sheet).collect())
}

fn list(text: &str) -> impl Iterator<Item = &str> {
    let items = text
        .split([',', ';', '/', '|', '•', '、'])
        .flat_map(|item| item.split(" - "))
        .map(|item| item.split('(').next().unwrap_or_default());
    items
        .map(|item| item.trim_matches(|c: char| !c.is_alphabetic()))
        .filter(|item| !item.is_empty() && !item.eq_ignore_ascii_case("none"))
}

struct Reader<'a> {
    content: &'a Content,
    fields: BTreeMap<Label, String>,
    notes: Vec<String>,
}

impl Reader<'_> {
    fn text(&self, label: Label) -> Option<String> {
        let text: String = self.fields.get(&label)?.nfkc().collect();
        Some(text.trim_matches(|c: char| c.is_whitespace() || "*_`,;|".contains(c)).to_owned())
            .filter(|text| !text.is_empty())
    }

    fn named<T: Clone>(&mut self, what: &str, typed: &str, names: &Index<T>) -> Result<T, String> {
        if let Match::Corrected(_, name) = names.find(typed) {
            self.notes.push(format!("Read \"{typed}\" as {name}"));
        }
        names.get(typed).cloned().map_err(|name| format!("there is no {what} {name}"))
    }

    /// Of `12/20`, HP takes the second and the rest take the first.
    fn number(&self, label: Label, least: i32, most: i32) -> Result<Option<i32>, String> {
        static NUMBER: LazyLock<Regex> = LazyLock::new(|| {
            pattern(r"^([+−-]?) ?(\d+(?:[,. ]\d{3})*)(?:\.0+)?(?: ?/ ?(\d+))?(?: *[^\d.,].*|[.,]\D*)?$")
        });
        let Some(text) = self.text(label) else { return Ok(None) };
        let figure = NUMBER.captures(&text).and_then(|found| {
            let digits =
                found.get(3).filter(|_| label == Label::Hp).or(found.get(2))?.as_str().replace([',', '.', ' '], "");
            digits.parse::<i32>().ok().map(|size| if matches!(&found[1], "-" | "−") { -size } else { size })
        });
        let refusal = || {
            format!(
                "{} is a whole number from {least} to {most}, not \"{}\"",
                LABELS.name(label as usize),
                text.chars().take(30).collect::<String>()
            )
        };
        figure.filter(|figure| (least..=most).contains(figure)).map(Some).ok_or_else(refusal)
    }

    fn character(&mut self, name: &str, known: Option<&Character>, is_referee: bool) -> Result<Character, String> {
        if !(1..=MAX_NAME).contains(&name.chars().count()) || name.contains(['+', ',', ';', '|']) {
            return Err(format!("a name has 1 to {MAX_NAME} characters, and no plus sign, comma, semicolon or bar"));
        }
        let kins = [("Kulgenki", Kin::Kulgenki), ("Humakin", Kin::Humakin)].into_iter().collect();
        let kin = self.text(Label::Kind).map(|typed| self.named("kind", &typed, &kins)).transpose()?;
        let elements = self.content.elements.iter().map(|element| (&element.name, element.name.clone())).collect();
        let element = self.text(Label::Element).map(|typed| self.named("element", &typed, &elements)).transpose()?;
        let answers = [("yes", true), ("no", false), ("true", true), ("false", false)].into_iter().collect();
        let is_npc = self.text(Label::Npc).map(|typed| self.named("answer", &typed, &answers)).transpose()?;
        let is_npc = is_npc.unwrap_or(known.is_some_and(|known| known.is_npc));
        let level =
            self.number(Label::Level, 1, if is_npc { NPC_CAP } else { LEVEL_CAP }.into())?.map(|level| level as u8);

        let mut character = match known {
            Some(known) => known.clone(),
            None => {
                let kin = kin.ok_or("it needs Kind: Kulgenki or Humakin")?;
                Character::new(
                    name.into(),
                    kin,
                    level.ok_or("it needs a Level")?,
                    element.clone().ok_or("it needs an Element")?,
                )
            }
        };
        // A sheet from before a level-up takes nothing back. A referee who means to lower a level gives the XP too.
        let is_outdated =
            level.is_some_and(|level| level < character.level) && !(is_referee && self.text(Label::Xp).is_some());
        let least_hp = if is_outdated { character.stats.hp } else { 1 };
        if is_outdated {
            self.fields.remove(&Label::Xp);
            self.notes
                .push(format!("It keeps the level {} and the HP that it has earned since that sheet", character.level));
        }
        let level = level.filter(|_| !is_outdated).unwrap_or(character.level);
        if level > LEVEL_CAP && !is_npc {
            return Err(format!("only an NPC is over level {LEVEL_CAP}, so give its new Level and XP"));
        }
        let xp =
            self.number(Label::Xp, 0, xp_for_next(level).cast_signed() - 1)?.map_or(character.xp, i32::cast_unsigned);
        if is_npc != character.is_npc && !is_referee {
            return Err("only a referee can make an NPC".into());
        }
        if is_referee || known.is_none() {
            (character.level, character.xp, character.is_npc) = (level, xp, is_npc);
        } else if (level, xp) != (character.level, character.xp) {
            self.notes.push(format!(
                "Only a referee changes a level or XP, so it stays at level {} with {} XP",
                character.level, character.xp
            ));
        }
        (character.name, character.kin, character.element) =
            (name.into(), kin.unwrap_or(character.kin), element.unwrap_or(character.element));
        self.stats(&mut character, known.is_none())?;
        character.stats.hp = character.stats.hp.max(least_hp);
        if let Some(text) = self.text(Label::Moves) {
            let moves = self.content.moves.iter().map(|own| (&own.name, own.name.clone())).collect();
            let named: Vec<_> = list(&text).map(|typed| self.named("move", typed, &moves)).try_collect()?;
            character.moves = named.into_iter().unique().collect();
        }
        character.check_moves(self.content).map(|()| character)
    }

    fn stats(&mut self, character: &mut Character, is_new: bool) -> Result<(), String> {
        let (level, stats, hp) = (character.level, &mut character.stats, self.number(Label::Hp, 1, 9_999)?);
        stats.hp = hp.map_or(stats.hp, |hp| hp as u16);
        let mut missing = Vec::from_iter(hp.is_none().then(|| format!("HP {}", stats.hp)));
        for (label, stat) in [
            (Label::Speed, &mut stats.speed),
            (Label::Defense, &mut stats.defense),
            (Label::Physical, &mut stats.physical),
            (Label::Magic, &mut stats.magic),
        ] {
            match self.number(label, -20, 999)? {
                Some(figure) => *stat = figure as i16,
                None => missing.push(format!("{} 0", LABELS.name(label as usize))),
            }
        }
        self.notes.extend((is_new && !missing.is_empty()).then(|| format!("Assumed {}", missing.join(", "))));
        if !character.is_npc
            && (character.stats.hp > usual_hp(level) || character.spent_stat_points() > stat_points(level))
        {
            self.notes.push(format!(
                "It is stronger than usual: level {level} has {} HP and {} stat points",
                usual_hp(level),
                stat_points(level)
            ));
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::glossary::Books;

    const CLEAN: &str = "Name: Ser Pip\nKind: Kulgenki\nLevel: 4\nElement: Fire\nHP: 32\nSpeed: 3\nDefense: 1\nPhysical: 1\nMagic: 2\nMoves: Spark Flick, Kiln Breath";

    fn sheet(text: &str, known: &[Character], is_referee: bool) -> Sheet {
        read(&Books::built_in().dice, text, known, is_referee).unwrap().into_iter().exactly_one().unwrap()
    }

    fn character(text: &str) -> Character {
        sheet(text, &[], false).character.unwrap_or_else(|why| panic!("{text}: {why}"))
    }

    #[test]
    fn a_template_reads_the_same_however_it_is_written() {
        let clean = character(CLEAN);
        assert_eq!(
            (&*clean.name, clean.level, clean.stats.hp, clean.stats.magic, clean.moves.len()),
            ("Ser Pip", 4, 32, 2, 2)
        );
        for text in [
            CLEAN.replace('\n', " "),
            CLEAN.replace('\n', " | ").replace(": ", " = "),
            CLEAN.replace('\n', "\r\n\r\n").replace("Name:", "NAME:").replace("Fire", "FIRE"),
            format!("here is mine, level up soon!\n{CLEAN}\nthanks all"),
            "**Name:** Ser Pip\n> Species: kulgenky\nAge: 12\nLv. 4\nElemnt: Fier\nHP 20/32\nStats: Spd 3, Def 1\n\
             Modifiers: +2 for magic attacks, +1 physical\nSkills:\n- Spark Flik (tier 1)\n- kiln breath"
                .into(),
            CLEAN
                .replace(" Spark Flick, Kiln Breath", "\n- Spark Flick: 1-3 fire\n**Kiln Breath:** hot. Accuracy: 85%"),
        ] {
            assert_eq!(character(&text), clean, "{text}");
        }
    }

    #[test]
    fn a_typo_is_corrected_and_listed() {
        assert_eq!(sheet(&CLEAN.replace("Kiln", "Klin"), &[], false).notes, ["Read \"Klin Breath\" as Kiln Breath"]);
    }

    #[test]
    fn a_refusal_names_its_cause() {
        for (right, wrong, cause) in [
            ("Kind: Kulgenki\n", "", "needs Kind"),
            ("Level: 4", "Level: 21", "Level is a whole number from 1 to 20"),
            ("Level: 4", "Level: 3", "Kiln Breath opens at level 4"),
            ("HP: 32", "HP: 3.5", "HP is a whole number"),
            ("Spark Flick", "Riptide, Sunlance, Glint", "cost 7 skill points, and level 4 has 6"),
            ("Spark Flick", "Hyper Beam", "there is no move \"Hyper Beam\""),
            ("Fire", "Fire\nNPC: yes", "only a referee"),
        ] {
            let why = sheet(&CLEAN.replace(right, wrong), &[], false).character.unwrap_err();
            assert!(why.contains(cause), "{why}");
        }
    }

    #[test]
    fn an_update_keeps_the_rest_and_only_a_referee_sets_a_level_or_passes_the_cap() {
        let known = [character(CLEAN)];
        let update = |text, is_referee| {
            sheet(text, &known, is_referee).character.map(|own| (own.level, own.stats.speed, own.moves.len()))
        };
        assert_eq!(
            [false, true].map(|is_referee| update("Name: ser pip Level: 9 Speed: 4", is_referee)),
            [Ok((4, 4, 2)), Ok((9, 4, 2))]
        );
        assert_eq!(update("Name: Ser Pip NPC: yes Level: 35", true), Ok((35, 3, 2)));
        let npc = [sheet("Name: Ser Pip NPC: yes Level: 35", &known, true).character.unwrap()];
        assert!(sheet("Name: Ser Pip NPC: no", &npc, true).character.unwrap_err().contains("over level 20"));
    }

    #[test]
    fn a_sheet_from_before_a_level_up_takes_nothing_back() {
        let mut known = [character(CLEAN)];
        known[0].earn(130);
        let update = |text: &str, is_referee| {
            let own = sheet(text, &known, is_referee).character.unwrap();
            (own.level, own.xp, own.stats.hp, own.stats.speed)
        };
        let faster = CLEAN.replace("Speed: 3", "Speed: 4");
        assert_eq!([false, true].map(|is_referee| update(&faster, is_referee)), [(5, 10, 36, 4); 2]);
        assert_eq!(update(&format!("{faster}\nXP: 0"), true), (4, 0, 32, 4));
    }
}
