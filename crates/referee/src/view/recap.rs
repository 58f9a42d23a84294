//! Who did most in a battle that people played, and each one's best moment.

use itertools::Itertools;
use ringside_engine::Side;
use ringside_message::Markup;
use ringside_message::figures::short;

use crate::plugin::Deed;

fn worth(deed: &Deed) -> u64 {
    deed.damage.saturating_add(deed.healing)
}

fn amounts(damage: u64, healing: u64) -> String {
    let parts = [("dealt", damage), ("healed", healing)].into_iter().filter(|&(_, amount)| amount > 0);
    parts.map(|(verb, amount)| format!("{verb} {}", short(amount as f64))).join(" and ")
}

/// The MVP is whoever dealt and healed the most, among the winners if they did anything.
pub fn honours(markup: Markup, deeds: &[Deed], winner: Option<Side>) -> Vec<String> {
    let deeds = deeds.iter().filter(|deed| worth(deed) > 0).sorted_by_key(|deed| (deed.side, &deed.who)).collect_vec();
    let doers = deeds.chunk_by(|a, b| (a.side, &a.who) == (b.side, &b.who)).collect_vec();
    let sum = |deeds: &[&Deed]| deeds.iter().map(|deed| worth(deed)).fold(0, u64::saturating_add);
    let Some(mvp) = doers.iter().max_by_key(|deeds| (Some(deeds[0].side) == winner, sum(deeds))) else {
        return Vec::new();
    };
    let moments = doers.iter().filter_map(|deeds| deeds.iter().max_by_key(|deed| worth(deed))).map(|best| {
        let Deed { who, skill, round, .. } = best;
        markup.text(&format!("{who}: {skill} {}, round {round}", amounts(best.damage, best.healing)))
    });
    let lead = [format!("🏅 MVP: {}", markup.bold(&mvp[0].who)), markup.bold("Best moments")];
    lead.into_iter().chain(moments).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_mvp_is_a_winner_and_healing_counts_as_much_as_damage() {
        let deed = |who: &str, side, skill: &str, damage, healing| Deed {
            who: who.into(),
            side: Side(side),
            skill: skill.into(),
            round: 2,
            damage,
            healing,
        };
        let deeds = [
            deed("Al", 0, "Jab", 30, 0),
            deed("Bo", 0, "Mend", 0, 25),
            deed("Cy", 1, "Smash", 99, 0),
            deed("Bo", 0, "Poke", 10, 0),
        ];
        let lines = honours(Markup::Plain, &deeds, Some(Side(0)));
        assert_eq!(lines[0], "🏅 MVP: Bo");
        assert_eq!(
            lines[2..],
            ["Al: Jab dealt 30, round 2", "Bo: Mend healed 25, round 2", "Cy: Smash dealt 99, round 2"]
        );
    }
}
