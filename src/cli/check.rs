//! `ringside check`.

use std::io::Write;

use ringside_engine::Seed;
use ringside_engine::odds::Effort;
use ringside_message::Markup;
use ringside_referee::typed::decode;
use ringside_roster::calibration::check::Check;
use ringside_roster::calibration::export::{FileError, MAX_BYTES, ResultsFile};
use ringside_roster::view;

use super::jobs::run_job;
use super::source::read_input;
use super::{Failure, Terminal, args};

pub fn check(terminal: &Terminal, asked: &args::Check, out: &mut dyn Write) -> Result<(), Failure> {
    let bytes = read_input(&asked.file, MAX_BYTES)?;
    if bytes.len() > MAX_BYTES {
        return Err(FileError::TooLong.into());
    }
    let results = ResultsFile::read(&decode(&bytes))?.results;
    let content = terminal.glossary()?.content;
    let effort = Effort::new(asked.fights * results.len() as u32, None);
    let (check, _) = run_job(asked.threads, effort, |effort| {
        Check::play(content, &results, (Seed(asked.seed), asked.fights), effort)
    })?;
    if asked.output.json {
        return Ok(writeln!(out, "{:#}", view::check::json(&check))?);
    }
    Ok(writeln!(out, "{}", view::check::page(Markup::Plain, &check))?)
}
