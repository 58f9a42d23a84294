//! The small unknowns that no other sheet can tell: the digits that the screen cut off, and a Fantomon's details.

use ringside_engine::Rolls;

use crate::content::Content;
use crate::fighter::{Fighter, Form, Pet};
use crate::rank::{Level, Quality};
use crate::stat::{Notation, Stat};
use crate::unseen::{Detail, Unseen};

/// The screen keeps this many digits of a number, and drops the rest without rounding.
const SHOWN_DIGITS: u32 = 3;
/// Percentages are kept in the game as whole ten-thousandths.
const SHARE_UNITS: f64 = 1e4;
/// No source gives Fantomons' levels. One is taken to be within this many of its owner's.
const PET_LEVEL_SPAN: usize = 8;
/// No source gives Fantomons' qualities, but guides ask for Mythic before a Fantomon grows up.
const ADULT_QUALITIES: &[Quality] = &[Quality::Mythic, Quality::Mythic, Quality::Divine];
const BABY_QUALITIES: &[Quality] = &[Quality::Legendary, Quality::Mythic, Quality::Mythic, Quality::Divine];

/// Draws the cut digits and the Fantomon's details into a fighter whose stats are still as they were pasted.
pub fn draw_details(content: &Content, fighter: &mut Fighter, rolls: &mut Rolls) {
    let is_from_screen = !fighter.unseen.digits.is_empty();
    for stat in Stat::on_screen().take_while(|_| is_from_screen) {
        let (share, flat) = cut_off(fighter, stat);
        if share > 1 {
            fighter.sheet[stat].share += rolls.below(share) as f64 / SHARE_UNITS;
        }
        if flat > 1 {
            fighter.sheet[stat].flat += rolls.below(flat) as f64;
        }
    }
    fighter.pet = fighter.pet.map(|pet| draw_pet(content, pet, &fighter.unseen, rolls));
}

/// Whether a stat may be higher than it was pasted.
pub fn is_cut(fighter: &Fighter, stat: Stat) -> bool {
    cut_off(fighter, stat) != (1, 1)
}

/// Whether this number may be a larger one whose last digits the screen cut off.
pub fn could_be_cut(points: f64) -> bool {
    let cut = digits_cut(points as u64);
    cut > 0 && (points as u64).is_multiple_of(10u64.pow(cut))
}

/// How many of a number's digits the screen does not show.
fn digits_cut(number: u64) -> u32 {
    number.checked_ilog10().map_or(0, |first| (first + 1).saturating_sub(SHOWN_DIGITS))
}

/// How many values of a stat's share, and of its points, the screen prints as it was pasted.
fn cut_off(Fighter { sheet, unseen, .. }: &Fighter, stat: Stat) -> (usize, usize) {
    // A sheet with a `402K` in it was read off the screen, which cuts its percentages too.
    let is_from_screen = !unseen.digits.is_empty() && !unseen.stats.contains(&stat) && stat.unit() != Notation::Points;
    (
        if is_from_screen { last_place(sheet[stat].share * SHARE_UNITS) } else { 1 },
        if unseen.digits.contains(&stat) { last_place(sheet[stat].flat) } else { 1 },
    )
}

/// The place value of a number's third digit, or of its last that is not zero if it has more.
fn last_place(number: f64) -> usize {
    let number = number.round() as usize;
    let cut = digits_cut(number as u64);
    (0..=cut).rev().map(|zeros| 10usize.pow(zeros)).find(|&place| number.is_multiple_of(place)).unwrap_or(1)
}

fn draw_pet(content: &Content, mut pet: Pet, unseen: &Unseen, rolls: &mut Rolls) -> Pet {
    if unseen.has(Detail::PetLevel) {
        let level = f64::from(pet.level.get()) + rolls.below(2 * PET_LEVEL_SPAN + 1) as f64 - PET_LEVEL_SPAN as f64;
        let is_known_adult = pet.form == Form::Adult && !unseen.has(Detail::PetForm);
        pet.level = Level::nearest(if is_known_adult { level.max(Level::ADULT_FANTOMON.get().into()) } else { level });
    }
    if unseen.has(Detail::PetForm)
        && let Some(fantomon) = content.fantomons.get(&pet.id)
    {
        pet.form = Pet::usual(fantomon, pet.level).form;
    }
    if unseen.has(Detail::PetQuality) {
        let qualities = if pet.form == Form::Adult { ADULT_QUALITIES } else { BABY_QUALITIES };
        pet.quality = qualities[rolls.below(qualities.len())];
    }
    pet
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_screen_keeps_three_digits_and_drops_trailing_zeros() {
        let numbers = [402_000.0, 1_000_000.0, 2_140_000.0, 402_500.0, 680.0, 1_530.0, 0.0];
        assert_eq!(numbers.map(last_place), [1_000, 10_000, 10_000, 100, 1, 10, 1]);
    }
}
