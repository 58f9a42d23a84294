//! A sheet from pictures, while it waits to be confirmed.

use itertools::Itertools;
use ringside_arena::content::{Skill, SkillKind};
use ringside_arena::estimate::Estimator;
use ringside_arena::fighter::{Fighter, GameId, SLOTS};
use serde::{Deserialize, Serialize};

use super::merge::{Reading, agreement, are_of_two_fighters};
use super::shot::{Shot, ShotKind};
use crate::{Glossary, paste};

/// What a new fighter needs, and a stat list does not show.
pub const IDENTITY_LABELS: [&str; 3] = ["Name", "Class", "Level"];

/// Some pictures, with what their sender has typed and picked. What is typed wins over what was read.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Draft {
    /// The text that came with the pictures, if it says anything of a fighter.
    typed: String,
    shots: Vec<Shot>,
    /// The values for [`IDENTITY_LABELS`] that were given since. Any may be empty.
    pub answers: [String; 3],
    /// The skills that were picked, in slot order.
    skills: Vec<GameId>,
}

impl Draft {
    pub fn new(glossary: &Glossary, typed: &str, shots: Vec<Shot>) -> Self {
        let typed = if paste::read(typed, glossary).has_facts() { typed.trim_end() } else { "" };
        Self { typed: typed.into(), shots, ..Self::default() }
    }

    pub fn pictures(&self) -> usize {
        self.shots.len()
    }

    pub fn has_a_sheet(&self) -> bool {
        self.shots.iter().any(Shot::has_a_sheet)
    }

    pub fn shows(&self, kind: ShotKind) -> bool {
        self.shots.iter().any(|shot| shot.kind == kind)
    }

    /// Returns this draft with a later one's pictures, if those are more of the same list and came with no sheet of
    /// their own.
    pub fn continued_by(&self, later: &Self) -> Option<Self> {
        let overlap = |(old, new): (&Shot, &Shot)| new.kind == ShotKind::List && agreement(old, new).is_gt();
        let shots = [&self.shots[..], &later.shots].concat();
        let goes_on = self.shots.iter().cartesian_product(&later.shots).any(overlap) && !are_of_two_fighters(&shots);
        (later.typed.is_empty() && goes_on).then(|| Self { shots, ..self.clone() })
    }

    /// Takes the pictures that have been added since, if the other is a continuation of this draft.
    pub fn catch_up(&mut self, latest: Self) {
        if latest.shots.starts_with(&self.shots) {
            self.shots = latest.shots;
        }
    }

    /// Whether the text that came with the pictures has a value under a label.
    pub fn is_typed(&self, glossary: &Glossary, label: &str) -> bool {
        paste::read(&self.typed, glossary).gives(label)
    }

    fn answered(&self) -> impl Iterator<Item = (&'static str, &str)> {
        IDENTITY_LABELS
            .into_iter()
            .zip(self.answers.iter().map(|answer| answer.trim()))
            .filter(|(_, answer)| !answer.is_empty())
    }

    pub fn reading(&self, glossary: &Glossary) -> Reading {
        let typed = paste::read(&self.typed, glossary);
        Reading::of(&self.shots, |label| typed.gives(label) || self.answered().any(|(own, _)| own == label))
    }

    /// The sheet as a template. A row that was not read is not in it, and so stays unknown.
    pub fn text(&self, glossary: &Glossary) -> String {
        let (name, details): (Vec<_>, Vec<_>) = self.answered().partition(|(label, _)| *label == "Name");
        let rows = self.reading(glossary).rows.into_iter().map(|row| format!("{}: {}", row.label, row.value));
        let levels = self.shots.iter().map(|shot| &shot.skill_levels[..]).find(|levels| !levels.is_empty());
        let list = |(kind, place): (SkillKind, usize)| {
            let skill = |(slot, skill): (usize, &Skill)| match levels {
                Some(levels) => format!("{} Lv.{}", skill.name(), levels[place * SLOTS + slot]),
                None => skill.name().to_owned(),
            };
            let skills = self.picked(glossary, kind).into_iter().enumerate().map(skill).join("\n");
            if skills.is_empty() { skills } else { format!("{}s:\n{skills}", kind.word()) }
        };
        let lines = name.iter().map(|(_, name)| paste::name_line(name)).chain([self.typed.clone()]);
        let lines = lines.chain(details.iter().map(|(label, answer)| format!("{label}: {answer}"))).chain(rows);
        lines.chain(SkillKind::BOTH.into_iter().zip(0..).map(list)).filter(|line| !line.is_empty()).join("\n")
    }

    pub fn picked(&self, glossary: &Glossary, kind: SkillKind) -> Vec<&'static Skill> {
        self.skills
            .iter()
            .filter_map(|id| glossary.content.skills.get(id))
            .filter(|skill| skill.kind() == kind)
            .collect()
    }

    /// Puts a skill in the next free slot, or takes it out if it is in one.
    pub fn toggle(&mut self, glossary: &Glossary, skill: &Skill) {
        if self.skills.contains(&skill.id) {
            self.skills.retain(|&id| id != skill.id);
        } else if self.picked(glossary, skill.kind()).len() < SLOTS {
            self.skills.push(skill.id);
        }
    }

    /// Skills belong to a class, so they go when the fighter may have changed.
    pub fn identify(&mut self, answers: [String; 3]) {
        if answers[..2] != self.answers[..2] {
            self.skills.clear();
        }
        self.answers = answers;
    }

    /// The skills to offer for a fighter's free slots, the likeliest first. `before` is the fighter as it is stored.
    /// There are none to offer if some have been seen or typed, since a list replaces the whole loadout.
    pub fn offers(
        &self,
        glossary: &Glossary,
        kind: SkillKind,
        fighter: &Fighter,
        before: Option<&Fighter>,
    ) -> Option<Vec<&'static Skill>> {
        let is_known =
            |before: &Fighter| before.loadout(kind).iter().any(|skill| !before.unseen.skills.contains(&skill.id));
        if before.is_some_and(is_known) || self.is_typed(glossary, &format!("{}s", kind.word())) {
            return None;
        }
        // The order may be shown in public, so it rests on nobody's stored sheets.
        let likely = Estimator::new(glossary.content, []).guess(fighter).map(|guess| guess.likely_skills(kind));
        Some(likely.into_iter().flatten().filter_map(|id| glossary.content.skills.get(&id)).collect())
    }
}
