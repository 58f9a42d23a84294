//! What a receipt says of a completed sheet: what was assumed, and what is possible but more often a slip.

use itertools::Itertools;

use super::{Parts, pet_parts, skill_parts};
use crate::rules::arena::content::Content;
use crate::rules::arena::estimate::Estimator;
use crate::rules::arena::fighter::{Fighter, Form};
use crate::rules::arena::rank::Level;
use crate::rules::arena::stat::Stat;
use crate::rules::arena::unseen::Detail;

/// The unseen figures of things that the paste names, where `before` did not have the same.
pub fn assumptions(content: &Content, fighter: &Fighter, before: Option<&Fighter>) -> Vec<String> {
    let told = before.map(|before| all_assumptions(content, before)).unwrap_or_default();
    all_assumptions(content, fighter).into_iter().filter(|assumption| !told.contains(assumption)).collect()
}

fn all_assumptions(content: &Content, fighter: &Fighter) -> Vec<String> {
    let (unseen, rank) = (&fighter.unseen, content.tables.rank(fighter.rank).name.clone());
    let skills = fighter.skills().chain(&fighter.owned).map(|skill| skill_parts(content, unseen, skill));
    let rank = vec![("rank".to_owned(), false), (rank, unseen.has(Detail::Rank))];
    let assumed = |parts: Parts| {
        let ((name, is_guess), details) = parts.split_first()?;
        let details = details.iter().filter_map(|(text, is_unseen)| is_unseen.then_some(text)).join(" ");
        (!is_guess && !details.is_empty()).then(|| format!("{name} {details}"))
    };
    [rank].into_iter().chain(skills).chain([pet_parts(content, unseen, fighter.pet)]).filter_map(assumed).collect()
}

/// Where the estimates have little to go on.
pub fn doubts(estimator: &Estimator, fighter: &Fighter) -> Vec<String> {
    let is_far = !fighter.unseen.stats.is_empty() && !estimator.knows_peers_of(fighter);
    let is_new = !fighter.unseen.skills.is_empty() && !estimator.knows_skills_of(&fighter.class);
    let doubts = [
        is_far.then(|| "I know no sheet of about this level, so the estimate is rough".to_owned()),
        is_new.then(|| {
            format!("I know no whole sheet of this {}'s tier, so the guessed skills are rough", fighter.class)
        }),
    ];
    doubts.into_iter().flatten().filter(|_| fighter.unseen.like.is_none()).collect()
}

pub fn suspicions(content: &Content, fighter: &Fighter) -> Vec<String> {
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
