//! A round in a few rows that each fit a phone. However long a fight lasts, all of its highlights fit three messages.

use itertools::Itertools;
use ringside_arena::event::Role;
use ringside_engine::Side;
use ringside_message::figures::{ROW_NAME, rounded_percent, short};
use ringside_message::{badge, clip, length};

use super::chronicle::{ActorId, Beat, Round};
use super::narrator::Narrator;

/// Each round up to this one is told. After it only falls are, and every tenth round.
const FULL_ROUNDS: u16 = 10;
/// How many of a round's hardest hits are told.
const BIG_HITS: usize = 3;
/// The characters that a row has for a name and a skill.
const ROW_WORDS: usize = 28;

impl Narrator<'_> {
    /// Tells the hardest hits and what befell the fighters, in the order that they came, and the HP that each side has
    /// left. Returns `None` for a round that is passed over.
    pub fn highlights(&self, round: &Round) -> Option<String> {
        let big_hits =
            if round.number <= FULL_ROUNDS { BIG_HITS } else { round.number.is_multiple_of(FULL_ROUNDS).into() };
        let beats = || round.turns.iter().flat_map(|turn| &turn.beats).enumerate();
        let damage = |beat: &Beat| beat.skill_use().map_or(0, |skill_use| self.chronicle.damage_to_fighters(skill_use));
        let hits = beats().map(|(at, beat)| (damage(beat), at)).filter(|&(damage, _)| damage > 0);
        let hardest = hits.k_largest(big_hits).map(|(_, at)| at).collect_vec();
        let name = |id: ActorId| clip(&self.chronicle.actor(id).name, ROW_NAME);
        let side = |id: ActorId| badge(self.chronicle.actor(id).side);
        let is_fighter = |id: ActorId| self.chronicle.actor(id).role == Role::Fighter;
        let mut rows = beats()
            .filter_map(|(at, beat)| match *beat {
                Beat::SkillUse(ref hit) if hardest.contains(&at) => {
                    let name = name(self.chronicle.actor(hit.by).owner);
                    let words = format!("{name}: {}", clip(hit.skill, ROW_WORDS.saturating_sub(length(&name)).max(1)));
                    Some(format!("{} {} {}", side(hit.by), self.markup.text(&words), short(damage(beat) as f64)))
                }
                Beat::Fall(id) if is_fighter(id) => {
                    Some(format!("💀 {} {} falls", side(id), self.markup.bold(&name(id))))
                }
                Beat::Revive(_, id, _) => Some(format!("🌟 {} {} is revived", side(id), self.markup.bold(&name(id)))),
                Beat::Ruled(..) => Some(self.beat(beat, None)),
                _ => None,
            })
            .collect_vec();
        if rows.is_empty() && (round.number == 0 || big_hits == 0) {
            return None;
        }
        rows.extend(self.health(round));
        let heading = round.is_new.then(|| self.title(round));
        Some(heading.into_iter().chain(rows).join("\n"))
    }

    fn health(&self, round: &Round) -> Option<String> {
        let left = |side: Side| {
            let own = round.standings.iter().filter(|&&(id, _)| self.chronicle.actor(id).side == side);
            let (hp, full) =
                own.fold((0.0, 0.0), |(hp, full), (_, vitals)| (hp + vitals.hp as f64, full + vitals.max_hp as f64));
            format!("{} {}", badge(side), rounded_percent(hp / f64::max(full, 1.0), 0))
        };
        (!round.standings.is_empty()).then(|| self.markup.small(&format!("HP: {}", Side::BOTH.map(left).join(" · "))))
    }
}
