//! The line that says why a change works.

use itertools::Itertools;
use ringside_message::figures::{rounded_percent, short};

use crate::advice::{Fact, Reason};

/// In plain text. It is `None` if no fight has shown why.
pub fn why(reasons: &[Reason]) -> Option<String> {
    (!reasons.is_empty()).then(|| format!("{}.", reasons.iter().map(clause).join(". ")))
}

fn clause(&Reason { ref fact, before, after }: &Reason) -> String {
    let shares = format!("in {} of fights (was {})", rounded_percent(after, 0), rounded_percent(before, 0));
    let amounts = format!("{} a round (was {})", short(after), short(before));
    let turns = format!("{after:.1} turns a fight to control (was {before:.1})");
    match fact {
        Fact::ActsFirst(name) => format!("{name} acts before any enemy {shares}"),
        Fact::ActsBeforeTaunt(name) => format!("{name} acts before being taunted {shares}"),
        Fact::OwnTurnsLost => format!("You lose {turns}"),
        Fact::EnemyTurnsLost => format!("They lose {turns}"),
        Fact::Deals(name) => format!("{name} deals {amounts}"),
        Fact::HealsAndShields(name) => format!("{name} heals and shields {amounts}"),
        Fact::DamageTaken => format!("They deal {amounts}"),
        Fact::Survives(name, round) => format!("{name} lives through round {round} {shares}"),
        Fact::EnemyFalls(name, round) => format!("Their {name} falls by round {round} {shares}"),
    }
}
