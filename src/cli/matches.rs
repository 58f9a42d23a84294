//! `ringside odds` and `ringside battle`, under any rules.

use std::io::Write;

use itertools::Itertools;
use ringside_engine::odds::Effort;
use ringside_engine::{BattleSeed, Caller, FightNumber};
use ringside_message::Markup;
use ringside_referee::odds::OddsRun;
use ringside_referee::{HostedBattle, Match, MatchRequest, Pace};
use serde_json::json;

use super::args::{MatchArgs, OddsArgs};
use super::jobs::run_job;
use super::{Failure, Terminal, note};

pub fn prepare(terminal: &Terminal, asked: &MatchArgs) -> Result<Box<dyn Match>, Failure> {
    let game = terminal.content.games.choose(&terminal.options)?;
    let sides = [&asked.a].into_iter().chain(&asked.others).cloned().collect();
    let request = MatchRequest { options: terminal.options.clone(), sides };
    let matched = game.prepare(&terminal.library(game, &asked.source)?, &request, Caller::HOST)?;
    note(matched.notes());
    Ok(matched)
}

pub fn odds(terminal: &Terminal, asked: &OddsArgs, out: &mut dyn Write) -> Result<(), Failure> {
    let matched = prepare(terminal, &asked.matched)?;
    let (seed, fights) = (asked.matched.seed.or_fresh(), asked.fights);
    let effort = || Effort::for_odds(fights, None);
    let (report, seconds) =
        run_job(asked.threads, effort(), |effort| matched.odds(OddsRun { seed, fights, effort, drafts: None }))?;
    if !asked.format.json {
        return Ok(writeln!(out, "{}", run_job(asked.threads, effort(), |effort| report.text(effort))?.0)?);
    }
    let (mut json, _) = run_job(asked.threads, effort(), |effort| report.json(effort))?;
    json["seconds"] = json!(seconds);
    Ok(writeln!(out, "{json:#}")?)
}

pub fn battle(terminal: &Terminal, asked: &OddsArgs, fight: FightNumber, out: &mut dyn Write) -> Result<(), Failure> {
    let seed = asked.matched.seed.or_fresh();
    let battle = prepare(terminal, &asked.matched)?.play_to_end(BattleSeed::Open(seed, fight))?;
    if !asked.format.json {
        return tell(&*battle, Pace::Slow, out);
    }
    writeln!(out, "{}", json!({ "type": "start", "seed": seed, "fight": fight }))?;
    for event in battle.events() {
        writeln!(out, "{event}")?;
    }
    Ok(())
}

/// Prints the whole of a finished battle.
pub fn tell(battle: &dyn HostedBattle, pace: Pace, out: &mut dyn Write) -> Result<(), Failure> {
    let story = battle.retell(Markup::Plain, pace).into_iter().map(|queued| queued.post.text);
    Ok(writeln!(out, "{}", [battle.line_up(Markup::Plain)].into_iter().chain(story).format("\n\n"))?)
}
