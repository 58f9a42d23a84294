//! A foe's figures, which are written for five heroes, for a party of another size.

use crate::USUAL_PARTY;
use crate::content::Foe;
use crate::notation::{Among, Force, MAX_POWER, Targets};

/// HP and power go by the party's size to this power. With it, parties of three to eight win about equally often,
/// whether they play simply or carefully. `examples/balance.rs` measures that.
const GROWTH: f64 = 0.6;

/// A foe's Speed is in step with the party, so that it acts as often between two turns of heroes. Its attacks grow as
/// well, because a large party gets more out of each heal and buff. One that reaches more heroes is spread among them.
pub fn for_party(foe: &Foe, heroes: usize) -> Foe {
    let size = heroes as f64 / USUAL_PARTY as f64;
    let growth = libm::pow(size, GROWTH);
    let mut scaled = foe.scaled(growth, 1.0);
    scaled.add = foe.add.iter().map(|add| for_party(add, heroes)).collect();
    let speed = f64::from(foe.stats.speed) * size;
    scaled.stats.speed = (speed.round() as u8).max(2);
    let lost_to_rounding = speed / f64::from(scaled.stats.speed);
    for skill in &mut scaled.skill {
        let reach = |heroes: usize| match skill.target {
            Targets::Some { count, among: Among::Enemies | Among::Anybody, .. } => {
                count.map_or(heroes, |count| heroes.min(count.into())) as f64
            }
            _ => 1.0,
        };
        let factor = growth * lost_to_rounding * reach(USUAL_PARTY) / reach(heroes);
        if let Some(power) = skill.power.as_mut().filter(|power| power.force != Force::Healing) {
            power.points = ((f64::from(power.points) * factor).round() as u16).clamp(power.points.min(1), MAX_POWER);
        }
    }
    scaled
}
