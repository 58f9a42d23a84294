//! Battle Power: one number for comparing cards. It is only ever shown.

use crate::content::{Attributes, BASE, Card, Content, Level};

/// A duel of equals takes about this many rounds, and a card regenerates in all but the first.
const ROUNDS: f64 = 11.0;
/// This factor makes a plain card of level 1 come to about 1,000.
const UNIT: f64 = 1.85;

/// The geometric mean of the damage that it deals in a round and of what it takes to wear it down, both against a
/// plain card of its own level and rarity.
pub fn battle_power(content: &Content, card: &Card, level: Level) -> f64 {
    let own = content.attributes(card, level);
    let [hp, attack, defense, speed] = BASE.map(|base| base * content.scale(card, level));
    let [accuracy, evasion, crit_rate, crit_damage, penetration, lifesteal, regeneration, volatility] = [0.0; 8];
    let plain = Attributes {
        hp,
        attack,
        defense,
        speed,
        accuracy,
        evasion,
        crit_rate,
        crit_damage,
        penetration,
        lifesteal,
        regeneration,
        volatility,
    };
    let dealt = |by: &Attributes, to: &Attributes| {
        by.base_damage(to) * by.hit_chance(to) * (1.0 + by.crit_rate * (by.crit_damage - 1.0))
    };
    let offence = dealt(&own, &plain);
    let stamina = own.hp * (1.0 + (ROUNDS - 1.0) * own.regeneration) + own.lifesteal * plain.hp;
    // Going first is worth a round's damage in the last round.
    let initiative = 1.0 + (own.speed / (own.speed + plain.speed) - 0.5) / ROUNDS;
    (UNIT * (offence * initiative * stamina * plain.attack / dealt(&plain, &own)).sqrt()).round()
}
