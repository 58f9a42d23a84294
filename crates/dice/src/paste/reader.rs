//! Makes a character of one template's values.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use itertools::Itertools;
use regex::Regex;
use ringside_engine::names::{Index, Match, UnknownName};
use ringside_referee::typed::{MAX_NAME, quoted, unit_exponent};
use unicode_normalization::UnicodeNormalization;

use super::SheetError;
use super::labels::{LABELS, Label, list, pattern};
use crate::character::{Character, LEVEL_CAP, NPC_CAP, Species, stat_points, usual_hp, xp_for_next};
use crate::content::Content;

/// One template's values by their labels, and the notes on how they have been read so far.
pub struct Reader<'a> {
    pub content: &'a Content,
    pub fields: BTreeMap<Label, String>,
    pub notes: Vec<String>,
}

impl Reader<'_> {
    fn text(&self, label: Label) -> Option<String> {
        let text: String = self.fields.get(&label)?.nfkc().collect();
        let text = text.trim_matches(|c: char| c.is_whitespace() || "*_`,;|".contains(c));
        (!text.is_empty()).then(|| text.to_owned())
    }

    fn named<T: Clone>(&mut self, noun: &'static str, typed: &str, names: &Index<T>) -> Result<T, SheetError> {
        let found = names.find_short(typed);
        if let Match::Corrected(_, name) = found {
            self.notes.push(format!("Read \"{typed}\" as {name}"));
        }
        Ok(found.value().ok_or_else(|| UnknownName { noun, name: names.not_found(typed) })?.clone())
    }

    /// Of `12/20`, HP takes the second and the rest take the first. A remark may follow, but no unit and no other number
    /// outside brackets.
    fn number(&mut self, label: Label, least: i32, most: i32) -> Result<Option<i32>, SheetError> {
        static NUMBER: LazyLock<Regex> = LazyLock::new(|| {
            pattern(r"^([+−-]?) ?(\d+(?:[,. ]\d{3})*)(?:\.0+)?(?: ?/ ?(\d+))?( *[^\d.,].*|[.,]\D*)?$")
        });
        let Some(text) = self.text(label) else { return Ok(None) };
        let figure = NUMBER.captures(&text).and_then(|found| {
            let remark = found.get(4).map_or("", |remark| remark.as_str().trim());
            let outside_brackets = remark.split('(').next().unwrap_or_default();
            let first_word = outside_brackets.split(|c: char| !c.is_alphabetic()).next().unwrap_or_default();
            if unit_exponent(first_word).is_some() || outside_brackets.contains(char::is_numeric) {
                return None;
            }
            if remark.contains(char::is_alphanumeric) {
                self.notes.push(format!("Skipped {}", quoted(remark)));
            }
            let digits = match found.get(3) {
                Some(max_hp) if label == Label::Hp => max_hp,
                _ => found.get(2)?,
            };
            let digits = digits.as_str().replace([',', '.', ' '], "");
            digits.parse::<i32>().ok().map(|size| if matches!(&found[1], "-" | "−") { -size } else { size })
        });
        let refusal = || SheetError::Number {
            label: LABELS.name(label as usize),
            least,
            most,
            typed: text.chars().take(30).collect(),
        };
        figure.filter(|figure| (least..=most).contains(figure)).map(Some).ok_or_else(refusal)
    }

    pub fn character(
        &mut self,
        name: &str,
        known: Option<&Character>,
        is_referee: bool,
    ) -> Result<Character, SheetError> {
        if !(1..=MAX_NAME).contains(&name.chars().count()) || name.contains(['+', ',', ';', '|']) {
            return Err(SheetError::Name);
        }
        let kins = [("Kulgenki", Species::Kulgenki), ("Humakin", Species::Humakin)].into_iter().collect();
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
                let kin = kin.ok_or(SheetError::NoKind)?;
                Character::new(
                    name.into(),
                    kin,
                    level.ok_or(SheetError::NoLevel)?,
                    element.clone().ok_or(SheetError::NoElement)?,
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
        let level = if is_outdated { character.level } else { level.unwrap_or(character.level) };
        if level > LEVEL_CAP && !is_npc {
            return Err(SheetError::OverCap);
        }
        let xp =
            self.number(Label::Xp, 0, xp_for_next(level).cast_signed() - 1)?.map_or(character.xp, i32::cast_unsigned);
        if is_npc != character.is_npc && !is_referee {
            return Err(SheetError::NotReferee);
        }
        if is_referee || known.is_none() {
            character.level = level;
            character.xp = xp;
            character.is_npc = is_npc;
        } else if (level, xp) != (character.level, character.xp) {
            self.notes.push(format!(
                "Only a referee changes a level or XP, so it stays at level {} with {} XP",
                character.level, character.xp
            ));
        }
        character.name = name.into();
        character.kin = kin.unwrap_or(character.kin);
        character.element = element.unwrap_or(character.element);
        self.stats(&mut character, known.is_none())?;
        character.stats.hp = character.stats.hp.max(least_hp);
        let is_as_approved = known.is_some_and(|known| known.is_approved && known.stats == character.stats);
        character.is_approved = character.is_over_budget() && (is_referee || is_as_approved);
        if character.is_over_budget() {
            let (hp, points) = (usual_hp(character.level), stat_points(character.level));
            let wait =
                if character.is_approved { "" } else { ". It can enter a battle once a referee has approved it" };
            let level = character.level;
            self.notes
                .push(format!("It is stronger than usual: level {level} has {hp} HP and {points} stat points{wait}"));
        }
        if let Some(text) = self.text(Label::Moves) {
            let moves = self.content.moves.iter().map(|own| (&own.name, own.name.clone())).collect();
            let named: Vec<_> = list(&text).map(|typed| self.named("move", typed, &moves)).try_collect()?;
            character.moves = named.into_iter().unique().collect();
        }
        character.check_moves(self.content)?;
        Ok(character)
    }

    fn stats(&mut self, character: &mut Character, is_new: bool) -> Result<(), SheetError> {
        let stats = &mut character.stats;
        let hp = self.number(Label::Hp, 1, 9_999)?;
        stats.hp = hp.map_or(stats.hp, |hp| hp as u16);
        let mut missing = Vec::new();
        if hp.is_none() {
            missing.push(format!("HP {}", stats.hp));
        }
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
        if is_new && !missing.is_empty() {
            self.notes.push(format!("Assumed {}", missing.join(", ")));
        }
        Ok(())
    }
}
