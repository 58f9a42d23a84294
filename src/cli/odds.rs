//! `ringside odds`.

use std::io::Write;

use itertools::Itertools;
use ringside_arena::details::Details;
use ringside_arena::event::UnitId;
use ringside_arena::setup::{Member, Setup};
use ringside_arena::worlds::Worlds;
use ringside_engine::odds::{Effort, Odds};
use ringside_engine::{BattleSeed, FightNumber, Side};
use serde_json::{Value, json};

use super::jobs::run_job;
use super::{Failure, args, contest};
use crate::config::Config;
use crate::forecast::{Forecast, Question};
use crate::glossary::Glossary;
use crate::view::{self, Markup};

pub fn odds(config: &Config, glossary: &Glossary, asked: &args::Odds, out: &mut dyn Write) -> Result<(), Failure> {
    let args::Odds { trial, details, .. } = asked;
    if !trial.contest.request().options.rules().is_arena() {
        return odds_of_other_game(config, glossary, asked, out);
    }
    let (roster, content) = (contest::roster(config, glossary, &trial.contest.source)?, glossary.content);
    let [stored, setup] = contest::setups(&roster, glossary, &trial.contest)?;
    let (question, estimator) =
        (Question::new(setup, trial.contest.terms.seed(), trial.fights), roster.estimator(content));
    let (forecast, seconds) = run_job(trial.threads, question.effort(None), |effort| {
        question.forecast(Worlds::planned_by(asked.planner(), &estimator, question.setup.clone())?, effort, |_, _| ())
    })?;
    let (question, worlds) = (question.answered(&forecast.odds), &forecast.worlds);
    let unedited = (stored != question.setup).then(|| Worlds::new(&estimator, stored)).transpose()?;
    let before = unedited
        .map(|unedited| run_job(trial.threads, question.effort(None), |effort| question.wins(&unedited, effort)));
    let shift = before.transpose()?.map(|(before, _)| forecast.odds.shift_from(&before));
    let details =
        details.then(|| run_job(trial.threads, question.effort(None), |effort| question.details(worlds, effort)));
    let details = details.transpose()?.map(|(details, _)| details);
    let stale = roster.stale(&question.setup);

    if !trial.format.json {
        let parts = [
            shift.map(|shift| {
                format!("With the edits, the first side's wins go {}", view::odds::shift(Markup::Plain, shift))
            }),
            Some(view::odds::page(Markup::Plain, &forecast, &stale).to_string()),
            details.map(|details| view::details::page(Markup::Plain, worlds.central().setup(), &details).to_string()),
        ];
        return Ok(writeln!(out, "{}", parts.into_iter().flatten().format("\n\n"))?);
    }
    let mut report = summary(&forecast, &question.setup);
    report["estimates"] = json!(run_job(trial.threads, question.effort(None), |_| question.swings(&estimator))?.0);
    (report["seconds"], report["edit"]) = (json!(seconds), json!(shift));
    report["stale"] = stale.iter().map(|(name, days)| json!({ "name": name, "days": days })).collect();
    details.into_iter().for_each(|details| add_details(&mut report, units(worlds, &question.setup), &details));
    Ok(writeln!(out, "{report:#}")?)
}

/// Under rules that are not the arena's.
fn odds_of_other_game(
    config: &Config,
    glossary: &Glossary,
    asked: &args::Odds,
    out: &mut dyn Write,
) -> Result<(), Failure> {
    let (trial, rules) = (&asked.trial, asked.trial.contest.request().options.rules());
    if asked.details {
        return Err("--details is only for the arena and the duel".into());
    }
    let (seed, effort) = (trial.contest.terms.seed(), Effort::for_odds(trial.fights, None));
    let matched = contest::matched(config, glossary, &trial.contest, BattleSeed::Open(seed, FightNumber(0)))?;
    let (odds, seconds) =
        run_job(trial.threads, effort, |effort| matched.odds(seed, trial.fights, effort, &mut |_| ()))?;
    if !trial.format.json {
        return Ok(writeln!(
            out,
            "{}",
            view::odds::shares(Markup::Plain, rules, &matched.titles(), &odds, matched.remarks())
        )?);
    }
    let mut report = shares(&odds, matched.titles().len());
    (report["seconds"], report["caveats"]) = (json!(seconds), json!([]));
    Ok(writeln!(out, "{report:#}")?)
}

/// The keys that odds have under any rules.
fn shares<C>(odds: &Odds<C>, sides: usize) -> Value {
    let sides = || (0..sides as u8).map(Side);
    let (low, high) = odds.spread(Side(0)).range();
    json!({
        "fights": odds.fights,
        "seed": odds.seed,
        "wins": sides().map(|side| odds.share(side)).collect_vec(),
        "intervals": sides().map(|side| odds.spread(side).interval()).collect_vec(),
        "range": ([(100.0 * low).floor() / 100.0, (100.0 * high).ceil() / 100.0]),
        "draws": odds.draws(),
        "turns": odds.turns,
        "meanRounds": odds.mean_rounds(),
        "typicalWins": sides().map(|side| odds.typical_win(side)).collect_vec(),
    })
}

/// The members in the order in which they were named.
fn units<'a>(worlds: &Worlds, asked: &'a Setup) -> Vec<(UnitId, Side, &'a Member)> {
    asked
        .members()
        .filter_map(|(side, member)| Some((worlds.unit(side, &member.fighter.name)?, side, member)))
        .collect()
}

fn summary(Forecast { worlds, odds, hangs_on, .. }: &Forecast, asked: &Setup) -> Value {
    let matchup = worlds.central();
    let fighters = units(worlds, asked).into_iter().map(|(unit, side, member)| {
        let score = odds.collected.scores()[unit.index()];
        json!({
            "name": member.fighter.name,
            "side": side,
            "estimated": member.fighter.is_estimated(),
            "edited": member.is_edited,
            "survival": odds.mean(score.survived as f64),
            "damage": odds.mean(score.damage as f64),
            "healing": odds.mean(score.healing as f64),
        })
    });
    let mut report = shares(odds, Side::BOTH.len());
    report["governor"] = json!(matchup.governor());
    report["hangsOn"] = hangs_on.iter().map(|&unknown| view::unknowns::name(matchup.setup(), unknown)).collect();
    (report["fighters"], report["caveats"]) =
        (fighters.collect(), matchup.caveats().iter().map(ToString::to_string).collect());
    report
}

fn add_details(report: &mut Value, units: Vec<(UnitId, Side, &Member)>, odds: &Odds<Details>) {
    for (place, (unit, side, _)) in units.into_iter().enumerate() {
        let (fighter, fall) = (&mut report["fighters"][place], odds.collected.first_fall(unit, side));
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
