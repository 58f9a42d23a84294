//! An edited build in one world. The world is drawn from the pasted sheet and the edits go on top, so that an edit
//! changes only what it names and is measured against the same worlds as the sheet.

use crate::content::SkillKind;
use crate::fighter::{Equipped, Fighter, Loadout};
use crate::stat::Pair;

/// Makes `drawn` differ from what was drawn as `build` differs from `pasted`.
pub fn carry_over(pasted: &Fighter, build: &Fighter, mut drawn: Fighter) -> Fighter {
    for (stat, value) in &mut drawn.sheet {
        let old = pasted.sheet[stat];
        let new = build.sheet[stat];
        if *value == old {
            *value = new;
        } else if new != old {
            let flat = if old.flat > 0.0 { (value.flat * new.flat / old.flat).round() } else { value.flat + new.flat };
            *value = Pair { share: (value.share + new.share - old.share).max(0.0), flat };
        }
    }
    for kind in SkillKind::BOTH {
        let is_put_in = |skill: &Equipped| !pasted.loadout(kind).contains(skill);
        let counterpart = |skill: &Equipped| {
            let place = pasted.loadout(kind).iter().position(|old| old == skill);
            let drawn = place.and_then(|place| drawn.loadout(kind).get(place));
            // A guess gives way where the edit has put in that very skill.
            let is_free =
                |drawn: &&Equipped| !build.loadout(kind).iter().any(|new| new.id == drawn.id && is_put_in(new));
            *drawn.filter(is_free).unwrap_or(skill)
        };
        let mut loadout = Loadout::new();
        for skill in build.loadout(kind).iter().map(counterpart) {
            if loadout.iter().all(|earlier| earlier.id != skill.id) {
                loadout.push(skill);
            }
        }
        *drawn.loadout_mut(kind) = loadout;
    }
    if build.pet != pasted.pet {
        drawn.pet = build.pet;
    }
    drawn
}
