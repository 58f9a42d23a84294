//! What a receipt says of a completed sheet: what was assumed, and what is possible but more often a slip.

use itertools::Itertools;
use ringside_arena::content::{Content, SkillKind};
use ringside_arena::estimate::Estimator;
use ringside_arena::fighter::{Fighter, Form, GameId};
use ringside_arena::rank::Level;
use ringside_arena::stat::Stat;
use ringside_arena::unseen::Detail;

use super::{Parts, pet_parts, skill_parts};

/// Lists the figures that were assumed for things that the paste names, except those already assumed in `before`.
pub fn assumptions(content: &Content, fighter: &Fighter, before: Option<&Fighter>) -> Vec<String> {
    let told = before.map(|before| all_assumptions(content, before)).unwrap_or_default();
    all_assumptions(content, fighter).into_iter().filter(|assumption| !told.contains(assumption)).collect()
}

fn all_assumptions(content: &Content, fighter: &Fighter) -> Vec<String> {
    let unseen = &fighter.unseen;
    let rank = content.tables.rank(fighter.rank).name.clone();
    let skills = fighter.skills().chain(&fighter.owned).map(|skill| skill_parts(content, unseen, skill));
    let rank = vec![("rank".to_owned(), false), (rank, unseen.has(Detail::Rank))];
    let assumed = |parts: Parts| {
        let ((name, is_guess), details) = parts.split_first()?;
        let details = details.iter().filter_map(|(text, is_unseen)| is_unseen.then_some(text)).join(" ");
        (!is_guess && !details.is_empty()).then(|| format!("{name} {details}"))
    };
    [rank].into_iter().chain(skills).chain([pet_parts(content, unseen, fighter.pet)]).filter_map(assumed).collect()
}

/// Returns a warning for each estimate that has little to go on.
pub fn estimate_warnings(estimator: &Estimator, fighter: &Fighter) -> Vec<String> {
    let unseen = &fighter.unseen;
    let is_far = unseen.like.is_none() && !unseen.stats.is_empty() && !estimator.knows_peers_of(fighter);
    let is_new = unseen.like.is_none() && !unseen.skills.is_empty() && !estimator.knows_skills_of(&fighter.class);
    let estimate_warnings = [
        (
            !unseen.stats.is_empty() && estimator.is_rating_odd(fighter),
            "check the Rating. It is far from those of players of this level",
        ),
        (is_far, "I know no sheet of about this level, so the estimate is rough"),
        (is_new, "I have seen nobody's skills for this class, so the guessed ones are rough"),
    ];
    estimate_warnings.into_iter().filter(|&(holds, _)| holds).map(|(_, doubt)| doubt.to_owned()).collect()
}

/// A short list takes off the skills that it does not name, which somebody who only meant to add one does not expect.
pub fn lost_skills(content: &Content, fighter: &Fighter, before: &Fighter) -> Vec<String> {
    let lost = |kind: SkillKind| {
        let has_guesses = fighter.loadout(kind).iter().any(|skill| fighter.unseen.skills.contains(&skill.id));
        let is_lost = |id: &GameId| {
            !before.unseen.skills.contains(id) && (fighter.known(*id).is_none() || fighter.unseen.skills.contains(id))
        };
        let lost = before.loadout(kind).iter().map(|skill| skill.id).filter(is_lost);
        let names = lost.filter_map(|id| content.skills.get(&id)).map(|skill| skill.name()).join(", ");
        (has_guesses && !names.is_empty()).then(|| {
            format!(
                "this takes off {names}. To add one skill and keep the rest, name a free slot, as in \"{} 4:\"",
                kind.word()
            )
        })
    };
    SkillKind::BOTH.into_iter().filter_map(lost).collect()
}

pub fn sheet_warnings(content: &Content, fighter: &Fighter) -> Vec<String> {
    let mut warnings = Vec::new();
    if fighter.sheet[Stat::Hp].flat < fighter.sheet[Stat::Atk].flat {
        warnings.push("HP is below ATK".to_owned());
    }
    if fighter.techniques.is_empty() {
        warnings.push("with no Techniques, this fighter never attacks".to_owned());
    }
    for skill in fighter.skills().filter_map(|equipped| content.skills.get(&equipped.id)) {
        if !content.is_in_line(&fighter.class, &skill.class) {
            warnings.push(format!("{} is a {} skill, outside the {}'s line", skill.name(), skill.class, fighter.class));
        }
    }
    if let Some((pet, fantomon)) = fighter.pet.and_then(|pet| Some((pet, content.fantomons.get(&pet.id)?))) {
        match pet.form {
            Form::Adult if fantomon.adult.is_none() => warnings.push(format!("{} has no adult form", fantomon.name)),
            Form::Adult if pet.level < Level::ADULT_FANTOMON => {
                warnings.push(format!("an adult Fantomon is at least level {}", Level::ADULT_FANTOMON));
            }
            _ => {}
        }
    }
    warnings
}
