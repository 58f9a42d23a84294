//! The main job in a terminal, on the sample fighters.

use std::io::Write;

use itertools::Itertools;
use ringside_arena::setup::SwitchChoices;
use ringside_engine::odds::QUICK_FIGHTS;
use ringside_engine::{BattleSeed, FightNumber, Seed, Side};
use ringside_message::Markup;
use ringside_referee::Pace;
use ringside_roster::forecast::OddsQuestion;
use ringside_roster::view::{self, receipt};
use ringside_roster::{in_world, paste, samples};

use super::matches::tell;
use super::{Failure, Terminal};
use crate::games::SAMPLE_FIGHTERS;

pub const NEXT_STEPS: &str = "\
That was the demo. To run Ringside in your Discord server:
  1. At https://discord.com/developers/applications, choose New Application.
  2. On its Bot page, choose Reset Token and copy the token. No privileged intent is needed.
  3. Put the token in the DISCORD_TOKEN variable, or in config.toml as token = \"...\".
  4. Run this again. It prints a link that invites the bot to your server.
  5. In the server, type /help.";

pub fn show(terminal: &Terminal, out: &mut dyn Write) -> Result<(), Failure> {
    let glossary = terminal.glossary()?;
    let content = glossary.content;
    let opening = SAMPLE_FIGHTERS.lines().take(10).join("\n");
    writeln!(out, "== A captain pastes eight players' sheets, which begin like this ==\n\n{opening}\n...\n")?;
    writeln!(
        out,
        "{}\n",
        receipt::page(Markup::Plain, content, &paste::read(SAMPLE_FIGHTERS, glossary).complete(&[]), "Added")
    )?;

    let roster = samples::roster(glossary, SAMPLE_FIGHTERS);
    let question =
        OddsQuestion::new(roster.setup(samples::TEAMS, SwitchChoices::default())?.0, Seed(1), Some(QUICK_FIGHTS));
    let forecast =
        question.forecast(question.worlds(&roster.estimator(content))?, &question.effort(None), |_, _| ())?;
    let ([a, b], odds) = (samples::TEAMS, &forecast.odds);
    writeln!(out, "== /odds {a} {b} ==\n\n{}\n", view::odds::page(Markup::Plain, &forecast, &[]))?;

    let fight = odds.typical_win(Side(0)).unwrap_or(FightNumber(0));
    writeln!(out, "== /battle watch {a} {b} pace:highlights ==\n")?;
    let dice = BattleSeed::Open(odds.seed, fight);
    tell(&*in_world(glossary, &forecast.worlds, dice)?.play_to_end(dice)?, Pace::Highlights, out)?;
    writeln!(out, "\nEvery turn of it: ringside battle {a} {b} --seed {} --fight {}", odds.seed.0, fight.0)?;
    Ok(writeln!(out, "Play it yourself: ringside play {a} {b} --bot 2")?)
}
