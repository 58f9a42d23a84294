//! `ringside bracket`.

use std::io::Write;
use std::path::Path;

use itertools::Itertools;
use ringside_arena::setup::Switches;
use serde_json::json;

use super::jobs::run_job;
use super::{Failure, args, contest, read_input};
use crate::bracket::{Draw, MAX_BYTES, Mistake, Tournament};
use crate::config::Config;
use crate::glossary::Glossary;
use crate::paste::decode;
use crate::view::{self, Markup, picture};

pub fn bracket(
    config: &Config,
    glossary: &Glossary,
    asked: &args::Bracket,
    out: &mut dyn Write,
) -> Result<(), Failure> {
    let study = &asked.study;
    if asked.file == Path::new("-") && study.source.roster.as_ref() == Some(&asked.file) {
        return Err("standard input can hold the pairings or the roster, and not both".into());
    }
    let (roster, switches) =
        (contest::roster(config, glossary, &study.source)?, Switches::from(study.terms.switches()));
    let bytes =
        Some(read_input(&asked.file, MAX_BYTES)?).filter(|bytes| bytes.len() <= MAX_BYTES).ok_or(Mistake::TooLong)?;
    let draw = Draw::read(&decode(&bytes), asked.format(), switches.rules, &roster)?;
    contest::report(&draw.corrections);
    let tournament =
        Tournament { estimator: roster.estimator(glossary.content), draw, switches, seed: study.terms.seed() };
    tournament.check()?;
    let (outlook, seconds) = run_job(study.threads, study.effort(), |effort| tournament.project(effort))?;
    if let Some(path) = &asked.picture {
        let png = picture::bracket::draw(&outlook)
            .png("bracket", glossary.books.themes.named(None))
            .ok_or("the picture cannot be drawn")?;
        std::fs::write(path, png.bytes).map_err(|why| format!("cannot write {}: {why}", path.display()))?;
    }
    if !study.output.json {
        return Ok(writeln!(out, "{}", view::bracket::page(Markup::Plain, &outlook))?);
    }
    let Tournament { draw, seed, .. } = &outlook.tournament;
    let teams = draw.teams.iter().zip(&outlook.chances).enumerate().map(|(at, (team, chances))| {
        json!({ "name": team.title(), "chances": chances, "meanWins": outlook.mean_wins.as_ref().map(|wins| wins[at]) })
    });
    let report = json!({
        "format": draw.format,
        "stages": outlook.stages,
        "teams": teams.collect_vec(),
        "margin": outlook.margin,
        "finished": draw.finished,
        "skipped": draw.skipped,
        "fights": outlook.played,
        "seed": seed,
        "seconds": seconds,
        "cutShort": outlook.hurry.is_some(),
        "caveats": outlook.caveats.iter().map(ToString::to_string).collect_vec(),
    });
    Ok(writeln!(out, "{report:#}")?)
}
