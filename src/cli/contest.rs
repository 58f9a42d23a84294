//! `ringside odds` and `ringside battle`.

use std::io::Write;
use std::time::Instant;

use itertools::Itertools;
use serde_json::json;

use super::args::{Contest, Trial};
use super::{Failure, read_paste};
use crate::config::Config;
use crate::glossary::Glossary;
use crate::host::{self, Battle};
use crate::odds::{Odds, fresh_seed};
use crate::referee::Pace;
use crate::roster::Roster;
use crate::rules::arena::Matchup;
use crate::rules::arena::setup::Setup;
use crate::rules::arena::tally::Tally;
use crate::rules::{Dice, FightNumber, Seed, Side};
use crate::samples;
use crate::store::{GuildId, Store};
use crate::view::{self, Markup};

fn roster(config: &Config, glossary: &Glossary, contest: &Contest) -> Result<Roster, Failure> {
    match (&contest.roster, contest.guild.map(GuildId)) {
        (Some(file), _) => {
            let reading = read_paste(glossary, file)?;
            for problem in &reading.problems {
                eprintln!("{}: {}", file.display(), Markup::Plain.text(&problem.to_string()));
            }
            Ok(Roster { fighters: reading.into_fighters(), teams: Vec::new() })
        }
        (None, Some(guild)) => {
            let store = Store::open(&config.home)?;
            if !store.guilds()?.contains(&guild) {
                return Err(format!("{} has no file for the guild {}", config.home.display(), guild.0).into());
            }
            Ok(store.with(guild, |guild| guild.roster())?)
        }
        (None, None) => Ok(samples::roster(glossary)),
    }
}

pub fn setup(config: &Config, glossary: &Glossary, contest: &Contest) -> Result<Setup, Failure> {
    let (setup, corrections) =
        roster(config, glossary, contest)?.setup([&contest.a, &contest.b], contest.switches())?;
    if !corrections.is_empty() {
        eprintln!("{}", view::odds::corrected(Markup::Plain, &corrections));
    }
    Ok(setup)
}

pub fn odds(config: &Config, glossary: &Glossary, trial: &Trial, out: &mut dyn Write) -> Result<(), Failure> {
    let matchup = Matchup::new(glossary.content, setup(config, glossary, &trial.contest)?)?;
    let seed = trial.contest.seed.map_or_else(fresh_seed, Seed);
    let pool = rayon::ThreadPoolBuilder::new().num_threads(trial.threads.map_or(0, usize::from)).build()?;
    let start = Instant::now();
    let odds: Odds<Tally> = pool.install(|| Odds::of(&matchup, seed, trial.fights));
    let seconds = start.elapsed().as_secs_f64();
    if !trial.format.json {
        return Ok(writeln!(out, "{}", view::odds::page(Markup::Plain, &matchup, &odds))?);
    }
    let fighters = matchup.setup().fighters().zip(odds.collected.scores()).map(|((side, fighter), score)| {
        json!({
            "name": fighter.name,
            "side": side,
            "survival": odds.mean(score.survived as f64),
            "damage": odds.mean(score.damage as f64),
            "healing": odds.mean(score.healing as f64),
        })
    });
    let report = json!({
        "fights": odds.fights,
        "seed": seed,
        "wins": Side::BOTH.map(|side| odds.share(side)),
        "intervals": Side::BOTH.map(|side| odds.interval(side)),
        "draws": odds.draws(),
        "turns": odds.turns,
        "meanRounds": odds.mean_rounds(),
        "governor": matchup.governor(),
        "fighters": fighters.collect_vec(),
        "typicalWins": Side::BOTH.map(|side| odds.typical_win(side)),
        "seconds": seconds,
        "caveats": matchup.caveats().iter().map(ToString::to_string).collect_vec(),
    });
    Ok(writeln!(out, "{report:#}")?)
}

pub fn battle(
    config: &Config,
    glossary: &Glossary,
    trial: &Trial,
    fight: u32,
    out: &mut dyn Write,
) -> Result<(), Failure> {
    let seed = trial.contest.seed.map_or_else(fresh_seed, Seed);
    let battle =
        host::fought(glossary, setup(config, glossary, &trial.contest)?, Dice::Open(seed, FightNumber(fight)))?;
    if !trial.format.json {
        return tell(&*battle, Pace::Slow, out);
    }
    writeln!(out, "{}", json!({ "type": "start", "seed": seed, "fight": fight }))?;
    Ok(battle.events().iter().try_for_each(|event| writeln!(out, "{event}"))?)
}

/// The whole of a finished battle.
pub fn tell(battle: &dyn Battle, pace: Pace, out: &mut dyn Write) -> Result<(), Failure> {
    let story = battle.retell(Markup::Plain, pace).into_iter().map(|cue| cue.post.text);
    Ok(writeln!(out, "{}", [battle.billing(Markup::Plain)].into_iter().chain(story).format("\n\n"))?)
}
