//! Every swap of one skill, and every order of a fighter's Techniques.

use itertools::Itertools;
use ringside_arena::change::Slot;
use ringside_arena::content::{Content, Skill, SkillKind};
use ringside_arena::fighter::{Equipped, Fighter, Form, GameId, Pet, SLOTS};
use ringside_engine::Fidelity;
use ringside_engine::odds::Effort;
use ringside_engine::odds::race::RaceEntry;

use super::{AdviceSetup, FINALISTS, Found, SEARCH_SHARE, Step};
use crate::forecast::FightError;
use crate::roster::Roster;

/// The skills that one fighter may swap in.
#[derive(Clone)]
pub struct SwapCandidates {
    /// Only the search of whole builds tries these.
    pub(super) fantomons: Vec<Pet>,
    /// The flag beside each skill says whether its rank is assumed.
    skills: Vec<(SkillKind, Equipped, bool)>,
    /// Whether the skills are limited to the ones that the fighter's sheet lists as owned.
    pub is_owned_only: bool,
    /// These skills are left out because the player is said not to have them.
    pub lacked: Vec<GameId>,
}

impl SwapCandidates {
    /// With `assume`, the whole class line is tried even if the sheet lists which skills are owned.
    pub(super) fn of(content: &Content, roster: &Roster, build: &Fighter, assume: bool) -> Self {
        let sheet = roster.sheet(&build.name);
        let sheet = sheet.as_deref().unwrap_or(build);
        let is_owned_only = !assume && !sheet.owned.is_empty();
        let is_known = |skill: &Skill| sheet.known(skill.id).is_some();
        let line = SkillKind::BOTH.into_iter().flat_map(|kind| content.skills_of(&build.class, kind));
        let (lacked, open): (Vec<_>, Vec<_>) = line
            .filter(|skill| !matches!(skill.fidelity(), Fidelity::Missing(_)) && (is_known(skill) || !is_owned_only))
            .filter(|skill| build.skills().all(|equipped| equipped.id != skill.id))
            .partition(|skill| !is_known(skill) && roster.lacks(&build.name, skill.id));
        let (lacked_pets, fantomons): (Vec<_>, Vec<_>) = other_fantomons(content, build)
            .filter(|_| !is_owned_only)
            .partition(|pet| roster.lacks(&build.name, pet.id));
        Self {
            fantomons,
            skills: open.into_iter().map(|skill| (skill.kind(), sheet.equipping(skill.id), !is_known(skill))).collect(),
            is_owned_only,
            lacked: lacked.into_iter().map(|skill| skill.id).chain(lacked_pets.iter().map(|pet| pet.id)).collect(),
        }
    }
}

/// Each is taken to have the level and the quality of the one that the fighter has, and to be no further grown.
fn other_fantomons(content: &Content, build: &Fighter) -> impl Iterator<Item = Pet> {
    build.pet.into_iter().flat_map(|own| {
        let may_grow = content.fantomons.get(&own.id).is_some_and(|fantomon| fantomon.adult.is_some());
        let others = content
            .fantomons
            .values()
            .filter(move |other| other.id != own.id && !matches!(other.fidelity, Fidelity::Missing(_)));
        others.map(move |other| {
            let usual = Pet::usual(other, own.level);
            Pet {
                quality: own.quality,
                form: if may_grow && own.form == Form::Baby { Form::Baby } else { usual.form },
                ..usual
            }
        })
    })
}

/// With `fills_all`, a skill can go in any empty slot, and not only in the first.
pub fn runners(brief: &AdviceSetup, choices: &[SwapCandidates], fills_all: bool) -> Vec<RaceEntry<Step>> {
    let mut runners = Vec::new();
    for (member, choice) in choices.iter().enumerate() {
        let fighter = &brief.team.members[member].fighter;
        let is_free = |kind, place| !brief.locks.is_locked(member, Some(Slot::of(kind, place)));
        for &(kind, skill, is_assumed) in &choice.skills {
            let group = 3 * member + kind as usize;
            let slots = if fills_all { SLOTS } else { SLOTS.min(fighter.loadout(kind).len() + 1) };
            for place in (0..slots).filter(|&place| is_free(kind, place)) {
                let traits = vec![[group, 0, place], [group, 1, skill.id.0 as usize]];
                runners.push(RaceEntry {
                    candidate: Step::Swap { member, kind, place, skill, is_assumed },
                    group,
                    traits,
                });
            }
        }
        let group = 3 * member + 2;
        let count = fighter.techniques.len();
        let keeps_locks = |places: &Vec<usize>| {
            places.iter().enumerate().all(|(to, &from)| to == from || is_free(SkillKind::Technique, to))
        };
        runners.extend((0..count).permutations(count).skip(1).filter(keeps_locks).map(|places| RaceEntry {
            traits: places.iter().enumerate().map(|(to, &from)| [group, to, from]).collect(),
            candidate: Step::Reorder { member, places },
            group,
        }));
    }
    runners
}

pub fn search(brief: &AdviceSetup, effort: &Effort, choices: &[SwapCandidates]) -> Result<Found, FightError> {
    let runners = runners(brief, choices, false);
    let tried = runners.len();
    Ok(Found::of(brief.race(effort, SEARCH_SHARE, runners, FINALISTS)?, tried))
}
