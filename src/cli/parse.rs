//! `ringside parse`: what a paste means, with any screenshots.

use std::io::Write;
use std::path::{Path, PathBuf};

use itertools::Itertools;
use ringside_arena::content::Content;
use ringside_message::Markup;
use ringside_ocr::{OcrError, Reader};
use ringside_referee::typed::decode;
use ringside_roster::paste::{self, Accepted, Notes, PasteResult, filled_template, published};
use ringside_roster::screenshots::{Draft, Reading, Shot};
use ringside_roster::view::{receipt, screenshots};
use serde_json::{Value, json};

use super::args::Output;
use super::source::read_input;
use super::{CliError, Failure, Terminal};

/// What a fighter is called if nothing but pictures is given.
const NO_NAME: &str = "Unnamed";

pub fn parse(
    terminal: &Terminal,
    file: Option<&Path>,
    images: &[PathBuf],
    format: Output,
    out: &mut dyn Write,
) -> Result<(), Failure> {
    let glossary = terminal.glossary()?;
    let content = glossary.content;
    let bytes = file.map(|file| read_input(file, paste::MAX_BYTES)).transpose()?.unwrap_or_default();
    let typed = paste::read_bytes(&bytes, glossary);
    let (result, reading, is_a_part) = if images.is_empty() || typed.is_refused_whole() {
        (typed.complete(&[]), Reading::default(), false)
    } else {
        if !typed.is_extensible() {
            return Err(CliError::SeveralSheets.into());
        }
        let mut draft = Draft::new(glossary, &decode(&bytes), read_pictures(terminal, images)?);
        if !draft.has_a_sheet() {
            return Err(CliError::NoStats(screenshots::no_sheet(&draft)).into());
        }
        if !typed.gives("Name") {
            draft.answers[0] = NO_NAME.into();
        }
        let result = paste::read(&draft.text(glossary), glossary).complete(&[]);
        // A stat list alone makes no fighter, and is no mistake either.
        let is_a_part = file.is_none() && screenshots::lacks_identity(glossary, &draft, &result);
        (result, draft.reading(glossary), is_a_part)
    };

    if format.json {
        writeln!(out, "{:#}", report(content, &result, &reading))?;
    } else {
        for accepted in &result.accepted {
            writeln!(out, "{}\n", filled_template(content, &accepted.fighter))?;
        }
        for row in reading.rows.iter().filter(|_| result.accepted.is_empty()) {
            writeln!(out, "{}: {}", row.label, row.value)?;
        }
        if is_a_part {
            writeln!(out, "\nFor a whole fighter, also give a file with its Name, Class and Level.")?;
        } else {
            writeln!(out, "{}", receipt::page(Markup::Plain, content, &result, "Read"))?;
        }
        for line in screenshots::remarks(Markup::Plain, &reading) {
            writeln!(out, "{line}")?;
        }
    }
    result.problems.first().filter(|_| !is_a_part).map_or(Ok(()), |first| Err(CliError::Paste(first.clone()).into()))
}

fn read_pictures(terminal: &Terminal, paths: &[PathBuf]) -> Result<Vec<Shot>, Failure> {
    let (glossary, models) = (terminal.glossary()?, terminal.config.models().ok_or(CliError::NoOcr)?);
    let refusal = |path: &PathBuf, cause: OcrError| CliError::Picture { path: path.clone(), cause };
    ringside_ocr::check_count(paths.len())?;
    let mut files = Vec::new();
    for path in paths {
        let file = read_input(path, ringside_ocr::MAX_BYTES)?;
        ringside_ocr::check_header(&file).map_err(|why| refusal(path, why.into()))?;
        files.push((path, file));
        ringside_ocr::check_sizes(&files.iter().map(|(_, file)| file.len()).collect_vec())?;
    }
    tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(models.fetch())?;
    let reader = Reader::load(&models)?;
    let read =
        |(path, file): (_, Vec<u8>)| Ok(Shot::read(&reader.read(&file).map_err(|why| refusal(path, why))?, glossary));
    files.into_iter().map(read).collect()
}

fn report(content: &Content, result: &PasteResult, reading: &Reading) -> Value {
    let accepted = || result.accepted.iter();
    let notes = |list: fn(&Notes) -> &[String]| {
        let each = |Accepted { fighter, notes, .. }: &Accepted| {
            list(notes).iter().map(|message| json!({ "fighter": fighter.name, "message": message })).collect_vec()
        };
        accepted().flat_map(each).collect_vec()
    };
    let teams = result.teams.iter().map(|(_, team)| {
        json!({ "name": team.name, "fighters": team.members.iter().map(|member| &member.name).collect_vec() })
    });
    json!({
        "fighters": accepted().map(|accepted| published(content, &accepted.fighter)).collect_vec(),
        "corrections": accepted().flat_map(|accepted| &accepted.notes.corrections).collect_vec(),
        "assumptions": notes(|notes| &notes.assumptions),
        "warnings": notes(|notes| &notes.warnings),
        "problems": result.problems,
        "skipped": result.skipped.iter().map(|part| json!({ "line": part.line, "text": part.text })).collect_vec(),
        "teams": teams.collect_vec(),
        "read": reading.rows,
        "missing": reading.missing,
        "doubts": reading.doubts,
    })
}
