//! What is possible on a sheet, and more often a slip.

use crate::rules::arena::content::Content;
use crate::rules::arena::fighter::{Fighter, Form};
use crate::rules::arena::rank::Level;
use crate::rules::arena::stat::Stat;

pub fn suspicions(content: &Content, fighter: &Fighter) -> Vec<String> {
    let mut warnings = Vec::new();
    if fighter.sheet[Stat::Hp].flat < fighter.sheet[Stat::Atk].flat {
        warnings.push("HP is below ATK".to_owned());
    }
    if fighter.techniques.is_empty() {
        warnings.push("with no Techniques, this fighter never attacks".to_owned());
    }
    for (equipped, skill) in fighter.skills().filter_map(|equipped| Some((equipped, content.skills.get(&equipped.id)?)))
    {
        if !content.is_in_line(&fighter.class, &skill.class) {
            warnings.push(format!("{} is a {} skill, outside the {}'s line", skill.name(), skill.class, fighter.class));
        }
        if equipped.level > fighter.level {
            warnings.push(format!("{} is above the fighter's own level", skill.name()));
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
