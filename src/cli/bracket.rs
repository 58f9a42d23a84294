//! `ringside bracket`.

use std::io::Write;
use std::path::Path;

use itertools::Itertools;
use ringside_engine::odds::STUDY_FIGHTS;
use ringside_message::Markup;
use ringside_referee::typed::decode;
use ringside_roster::bracket::{BracketTerms, DrawError, MAX_BYTES, Tournament};
use ringside_roster::options;
use ringside_roster::view::{self, picture};
use serde_json::json;

use super::jobs::run_job;
use super::source::read_input;
use super::{CliError, Failure, Terminal, args, note};

pub fn bracket(terminal: &Terminal, asked: &args::Bracket, out: &mut dyn Write) -> Result<(), Failure> {
    let study = &asked.study;
    if asked.file == Path::new("-") && study.source.roster.as_ref() == Some(&asked.file) {
        return Err(CliError::InputForPairings.into());
    }
    let roster = terminal.roster(&study.source)?;
    let bytes = read_input(&asked.file, MAX_BYTES)?;
    if bytes.len() > MAX_BYTES {
        return Err(DrawError::TooLong.into());
    }
    let switches = options::switches(&terminal.options).into();
    let terms = BracketTerms {
        format: asked.format,
        switches,
        seed: study.seed.or_fresh(),
        fights: study.fights.unwrap_or(STUDY_FIGHTS),
    };
    let tournament = Tournament::read(terminal.glossary()?.content, &roster, &decode(&bytes), terms)?;
    note(view::odds::correction_notes(&tournament.draw.corrections));
    let (outlook, seconds) = run_job(study.threads, study.effort(STUDY_FIGHTS), |effort| tournament.project(effort))?;
    if let Some(path) = &asked.picture {
        let png = picture::bracket::draw(&outlook, None)
            .png("bracket", terminal.content.themes.named(None))
            .ok_or(CliError::NoPicture)?;
        std::fs::write(path, png.bytes).map_err(|cause| CliError::Write { path: path.clone(), cause })?;
    }
    if !study.output.json {
        return Ok(writeln!(out, "{}", view::bracket::page(Markup::Plain, &outlook))?);
    }
    let Tournament { draw, seed, .. } = &outlook.tournament;
    let teams = draw.teams.iter().zip(&outlook.chances).enumerate().map(|(at, (team, chances))| {
        let [third, wins] =
            [&outlook.thirds, &outlook.mean_wins].map(|figures| figures.as_ref().map(|figures| figures[at]));
        json!({ "name": team.title(), "chances": chances, "third": third, "meanWins": wins })
    });
    let report = json!({
        "format": draw.format,
        "stages": outlook.stages,
        "teams": teams.collect_vec(),
        "margin": outlook.margin,
        "finished": draw.finished(),
        "skipped": draw.skipped,
        "fights": outlook.played,
        "seed": seed,
        "seconds": seconds,
        "cutShort": outlook.time_limit_hit.is_some(),
        "caveats": outlook.caveats.iter().map(ToString::to_string).collect_vec(),
    });
    Ok(writeln!(out, "{report:#}")?)
}
