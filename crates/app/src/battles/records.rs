//! Each player's wins and losses, and how often each boss has fallen. Both are counted from the finished battles.

use std::fmt;

use itertools::Itertools;
use ringside_engine::stored::BattleSummary;
use ringside_engine::{RulesId, Side, UserId};
use ringside_message::Markup;
use ringside_message::figures::{capitalized, counted};

const LISTED_BOSSES: usize = 10;

#[derive(Debug, Default, PartialEq)]
struct Tally {
    wins: u32,
    losses: u32,
    draws: u32,
}

impl Tally {
    /// Counts battles, each from one side. One that was called off with no winner does not count.
    fn of<'a>(battles: impl Iterator<Item = (&'a BattleSummary, Side)>) -> Self {
        let mut tally = Self::default();
        for (outcome, side) in battles.filter_map(|(battle, side)| Some((battle.outcome?, side))) {
            match outcome.winner {
                Some(winner) if winner == side => tally.wins += 1,
                Some(_) => tally.losses += 1,
                None => tally.draws += u32::from(outcome.timed_out),
            }
        }
        tally
    }

    /// A battle in which the player had more than one side does not count.
    fn of_player(battles: &[BattleSummary], rules: &RulesId, user: UserId) -> Self {
        let side = |battle: &BattleSummary| {
            battle.players.iter().filter(|(player, _)| *player == user).map(|&(_, side)| side).exactly_one().ok()
        };
        Self::of(
            battles.iter().filter(|battle| battle.rules == *rules).filter_map(|battle| Some((battle, side(battle)?))),
        )
    }

    fn battles(&self) -> u32 {
        self.wins + self.losses + self.draws
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} won, {} lost", self.wins, self.losses)?;
        if self.draws > 0 { write!(f, ", {} drawn", self.draws) } else { Ok(()) }
    }
}

fn kills(markup: Markup, battles: &[BattleSummary], name: &str) -> String {
    let met = battles.iter().filter_map(|battle| Some((battle, battle.boss.as_ref().filter(|boss| boss.0 == name)?.1)));
    let tally = Tally::of(met);
    let (name, battles) = (markup.bold(name), counted(tally.battles(), "battle"));
    match tally.losses {
        0 => format!("{name} is unbeaten in {battles} here"),
        losses => format!("{name} has fallen in {losses} of {battles} here"),
    }
}

/// What a thread is told as its battle ends. `battles` has that one too.
pub fn after(ended: &BattleSummary, battles: &[BattleSummary]) -> Option<String> {
    let markup = Markup::Markdown;
    ended.outcome?.winner?;
    let tallies = ended.players.iter().map(|&(user, _)| (user, Tally::of_player(battles, &ended.rules, user)));
    let tallies = tallies.filter(|(_, tally)| tally.battles() > 0);
    let players = tallies.map(|(user, tally)| format!("{}: {tally}", markup.person(user))).unique().join("\n");
    let lead = ended.boss.as_ref().map_or("The record so far".into(), |(name, _)| kills(markup, battles, name));
    (!players.is_empty()).then(|| format!("📊 {lead}\n{}", markup.aside(&players)))
}

/// One member's record under each of the rules, and the bosses that were met last.
pub fn lines(markup: Markup, battles: &[BattleSummary], user: UserId) -> Vec<String> {
    let tallies = battles.iter().map(|battle| &battle.rules).unique_by(|rules| rules.as_str());
    let tallies = tallies.map(|rules| (rules, Tally::of_player(battles, rules, user)));
    let own = tallies.filter(|(_, tally)| tally.battles() > 0);
    let own = own.map(|(rules, tally)| format!("{}: you have {tally}", capitalized(rules.as_str())));
    let bosses = battles.iter().rev().filter_map(|battle| Some(&battle.boss.as_ref()?.0)).unique().take(LISTED_BOSSES);
    own.chain(bosses.map(|name| kills(markup, battles, name))).collect()
}

#[cfg(test)]
mod tests {
    use ringside_engine::Outcome;

    use super::*;

    #[test]
    fn a_battle_that_was_called_off_or_played_on_both_sides_is_on_nobodys_record() {
        let battle = |sides: &[u8], winner: Option<u8>, timed_out| BattleSummary {
            rules: RulesId::new("boss"),
            teams: Vec::new(),
            is_open: false,
            outcome: Some(Outcome { winner: winner.map(Side), rounds: 1, turns: 1, timed_out }),
            players: sides.iter().map(|&side| (UserId(7), Side(side))).collect(),
            boss: Some(("Ogre".into(), Side(1))),
        };
        let battles = [
            battle(&[0], Some(0), false),
            battle(&[0], Some(1), false),
            battle(&[0], None, true),
            battle(&[0], None, false),
            battle(&[0, 1], Some(0), false),
        ];
        let expected = ["Boss: you have 1 won, 1 lost, 1 drawn", "Ogre has fallen in 2 of 4 battles here"];
        assert_eq!(lines(Markup::Plain, &battles, UserId(7)), expected);
    }
}
