//! What is not exact about a match: its entries, and the levels that the tables do not cover.

use itertools::Itertools;
use ringside_engine::{Caveat, Fidelity};

use super::content::{Accuracy, Content};
use super::fighter::Fighter;
use super::setup::Setup;

pub fn list(content: &Content, setup: &Setup) -> Vec<Caveat> {
    let mut caveats: Vec<Caveat> = Vec::new();
    let tables = &content.tables;
    for (_, fighter) in setup.fighters() {
        let skills = fighter.skills().filter_map(|equipped| {
            let skill = content.skills.get(&equipped.id)?;
            Some((skill.name(), skill.fidelity(), skill.scale(tables, fighter.rank, equipped).accuracy(&skill.flats)))
        });
        let pet = fighter.pet.filter(|_| setup.switches.pets).and_then(|pet| {
            let fantomon = content.fantomons.get(&pet.id)?;
            Some((&*fantomon.name, &fantomon.fidelity, pet.scale(tables, fighter.rank).accuracy(&fantomon.flats)))
        });
        // An estimate that an entry's own grade admits is not mentioned again.
        let mut worst = Accuracy::Stated;
        for (name, fidelity, accuracy) in skills.chain(pet) {
            let is_exact = *fidelity == Fidelity::Exact;
            if !is_exact && !caveats.iter().map(|caveat| caveat.name.as_str()).contains(name) {
                caveats.push(Caveat { name: name.to_owned(), fidelity: fidelity.clone() });
            }
            if is_exact || accuracy == Accuracy::PastTables {
                worst = worst.max(accuracy);
            }
        }
        caveats.extend(about_levels(content, fighter, worst).filter(|caveat| !caveats.contains(caveat)));
    }
    caveats
}

/// Its name says enough alone, since most reports show only names.
fn about_levels(Content { tables, .. }: &Content, fighter: &Fighter, worst: Accuracy) -> Option<Caveat> {
    let (subject, reason) = match worst {
        _ if tables.is_past_bases(fighter.rank, fighter.level) => {
            ("level (past the tables)", "the last known bases stand in")
        }
        Accuracy::PastTables => ("skill level (past the tables)", "the last known flat numbers stand in"),
        Accuracy::Estimated => ("skill level (outside the tables)", "some flat numbers are estimated"),
        Accuracy::Stated => return None,
    };
    let reason = format!("at that level, {reason} for {}", tables.rank(fighter.rank).name);
    Some(Caveat { name: format!("{}'s {subject}", fighter.name), fidelity: Fidelity::Approximate(reason) })
}
