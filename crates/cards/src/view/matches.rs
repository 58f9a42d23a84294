//! Cards that would make an even duel.

use itertools::Itertools;
use ringside_message::MAX_OPTIONS;

use super::face::LeveledCard;
use crate::content::{Content, Level};
use crate::power::battle_power;

/// Battle Powers within this share of each other count as alike.
const ALIKE: f64 = 0.03;

fn power(card: &LeveledCard) -> f64 {
    battle_power(card.content, card.card, card.level)
}

/// A menu's worth of cards, each at the level that brings it nearest to a rival's Battle Power. Those that need the
/// least change of level come first. With no rival, the collection's middle card stands in.
pub fn like<'a>(content: &'a Content, rival: Option<LeveledCard<'a>>) -> Vec<LeveledCard<'a>> {
    let usual = content.cards.iter().map(|card| LeveledCard { content, card, level: Level::USUAL });
    let middle = usual.clone().sorted_by(|a, b| power(a).total_cmp(&power(b))).nth(content.cards.len() / 2);
    let Some(rival) = rival.or(middle) else { return Vec::new() };
    let aim = power(&rival);
    let gap = |card: &LeveledCard| (power(card) / aim - 1.0).abs();
    let nearest = usual.filter_map(|card| {
        Level::all().map(|level| LeveledCard { level, ..card }).min_by(|a, b| gap(a).total_cmp(&gap(b)))
    });
    let alike = nearest.filter(|card| gap(card) <= ALIKE);
    alike.sorted_by_key(|card| card.level.distance(rival.level)).take(MAX_OPTIONS).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tests::content;

    #[test]
    fn every_card_on_offer_is_within_three_percent_of_the_rivals_battle_power() {
        for text in ["Attic Moth 1", "Fog Hare 50", "Absence 100"] {
            let rival = LeveledCard::read(content(), text).unwrap();
            let powers = like(content(), Some(rival)).iter().map(power).collect_vec();
            assert!(powers.len() > 1 && powers.iter().all(|own| (own / power(&rival) - 1.0).abs() <= 0.03), "{text}");
        }
    }
}
