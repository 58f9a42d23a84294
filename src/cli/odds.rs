//! `ringside odds`.

use std::io::Write;
use std::time::Instant;

use itertools::Itertools;
use serde_json::{Value, json};

use super::{Failure, args, contest};
use crate::config::Config;
use crate::forecast::{Forecast, Question};
use crate::glossary::Glossary;
use crate::odds::{Odds, Shift, fresh_seed};
use crate::rules::arena::details::Details;
use crate::rules::arena::event::UnitId;
use crate::rules::arena::setup::Setup;
use crate::rules::{Seed, Side};
use crate::view::{self, Markup};

pub fn odds(config: &Config, glossary: &Glossary, asked: &args::Odds, out: &mut dyn Write) -> Result<(), Failure> {
    let args::Odds { trial, details, .. } = asked;
    let (roster, content) = (contest::roster(config, glossary, &trial.contest)?, glossary.content);
    let [stored, setup] = contest::setups(&roster, glossary, &trial.contest)?;
    let question = Question { setup, seed: trial.contest.seed.map_or_else(fresh_seed, Seed), fights: trial.fights };
    let pool = rayon::ThreadPoolBuilder::new().num_threads(trial.threads.map_or(0, usize::from)).build()?;
    let start = Instant::now();
    let forecast = pool.install(|| question.forecast_by(asked.planner(), content))?;
    let seconds = start.elapsed().as_secs_f64();
    let wins = |setup: &Setup| pool.install(|| question.wins_in(content, setup.clone()));
    let shift =
        if stored == question.setup { None } else { Some(Shift::between(&wins(&stored)?, &wins(&question.setup)?)) };
    let details = details.then(|| pool.install(|| question.details(content))).transpose()?;
    let stale = roster.stale(&question.setup);

    if !trial.format.json {
        let parts = [
            shift.map(|shift| {
                format!("With the edits, the first side's wins go {}", view::odds::shift(Markup::Plain, shift))
            }),
            Some(view::odds::page(Markup::Plain, &forecast, &stale).to_string()),
            details.map(|details| view::details::page(Markup::Plain, &question.setup, &details).to_string()),
        ];
        return Ok(writeln!(out, "{}", parts.into_iter().flatten().format("\n\n"))?);
    }
    let mut report = summary(&forecast);
    (report["seconds"], report["edit"]) = (json!(seconds), json!(shift));
    report["stale"] = stale.iter().map(|(name, days)| json!({ "name": name, "days": days })).collect();
    details.into_iter().for_each(|details| add_details(&mut report, &question.setup, &details));
    Ok(writeln!(out, "{report:#}")?)
}

fn summary(Forecast { matchup, odds, swings }: &Forecast) -> Value {
    let fighters = matchup.setup().members().zip(odds.collected.scores()).map(|((side, member), score)| {
        json!({
            "name": member.fighter.name,
            "side": side,
            "estimated": member.fighter.estimate.is_some(),
            "edited": member.is_edited,
            "survival": odds.mean(score.survived as f64),
            "damage": odds.mean(score.damage as f64),
            "healing": odds.mean(score.healing as f64),
        })
    });
    json!({
        "fights": odds.fights,
        "seed": odds.seed,
        "wins": Side::BOTH.map(|side| odds.share(side)),
        "intervals": Side::BOTH.map(|side| odds.interval(side)),
        "draws": odds.draws(),
        "turns": odds.turns,
        "meanRounds": odds.mean_rounds(),
        "governor": matchup.governor(),
        "fighters": fighters.collect_vec(),
        "estimates": swings,
        "typicalWins": Side::BOTH.map(|side| odds.typical_win(side)),
        "caveats": matchup.caveats().iter().map(ToString::to_string).collect_vec(),
    })
}

fn add_details(report: &mut Value, setup: &Setup, odds: &Odds<Details>) {
    for (unit, (side, _)) in (0..).map(UnitId).zip(setup.members()) {
        let (fighter, fall) = (&mut report["fighters"][unit.index()], odds.collected.first_fall(unit, side));
        fighter["skills"] =
            odds.collected.skills(unit).map(|(skill, damage)| (skill, odds.mean(damage as f64))).collect();
        fighter["fallsFirst"] = json!(fall.as_ref().map_or(0.0, |fall| odds.mean(fall.fights.into())));
        fighter["fallsFirstRound"] = json!(fall.map(|fall| fall.mean_round));
    }
    let lengths = odds.collected.lengths.iter();
    report["lengths"] = lengths
        .map(|((rounds, winner), fights)| json!({ "rounds": rounds, "winner": winner, "fights": fights }))
        .collect();
}
