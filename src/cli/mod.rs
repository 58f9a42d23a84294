//! The command line. Results go to standard output, and everything else to standard error.

mod advise;
mod args;
mod backup;
mod bracket;
mod contest;
mod demo;
mod jobs;
mod listing;
mod odds;
mod play;

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;
use std::process::ExitCode;

use clap::Parser;

use self::args::{Cli, Command};
use crate::config::Config;
use crate::discord;
use crate::glossary::Glossary;
use crate::paste::{self, Reading};
use crate::view::Markup;

/// Whatever stops a command. It is only ever shown.
type Failure = Box<dyn std::error::Error + Send + Sync>;

/// Runs the `ringside` command, whose own name is the first of `args`, and writes its results to
/// `out`. The exit code is 0 when it is done, 1 for refused input and 2 for wrong usage.
pub fn run(args: impl IntoIterator<Item = impl Into<OsString> + Clone>, out: &mut dyn Write) -> ExitCode {
    let cli = match Cli::try_parse_from(args) {
        Ok(cli) => cli,
        Err(usage) => {
            _ = usage.print();
            return ExitCode::from(if usage.use_stderr() { 2 } else { 0 });
        }
    };
    match carry_out(cli, out) {
        Ok(()) => ExitCode::SUCCESS,
        // Whoever was reading, such as `head`, has seen enough.
        Err(why) if why.downcast_ref::<io::Error>().is_some_and(|why| why.kind() == io::ErrorKind::BrokenPipe) => {
            ExitCode::SUCCESS
        }
        Err(why) => {
            eprintln!("ringside: {}", Markup::Plain.text(&why.to_string()));
            ExitCode::FAILURE
        }
    }
}

fn carry_out(cli: Cli, out: &mut dyn Write) -> Result<(), Failure> {
    let config = Config::load(cli.config.as_deref())?;
    let glossary = config.glossary()?;
    match cli.command {
        None if config.token.is_none() => demo::show(&glossary, out).inspect(|()| eprintln!("\n{}", demo::NEXT_STEPS)),
        None | Some(Command::Serve) => Ok(discord::serve(config, glossary)?),
        Some(Command::Demo) => demo::show(&glossary, out),
        Some(Command::Parse { file, format }) => listing::parse(&glossary, &file, format, out),
        Some(Command::Odds(asked)) => odds::odds(&config, &glossary, &asked, out),
        Some(Command::Advise(asked)) => advise::advise(&config, &glossary, &asked, out),
        Some(Command::Bracket(asked)) => bracket::bracket(&config, &glossary, &asked, out),
        Some(Command::Battle { trial, fight }) => contest::battle(&config, &glossary, &trial, fight, out),
        Some(Command::Play(play)) => play::play(&config, &glossary, &play, io::stdin().lock(), out),
        Some(Command::Replay { file }) => play::replay(&glossary, &file, out),
        Some(Command::Catalog(format)) => listing::catalog(glossary.content, format, out),
        Some(Command::Backup { folder }) => backup::backup(&config, &folder, out),
    }
}

/// A file, or standard input for `-`. It stops one byte past the limit, which its reader then refuses.
fn read_input(path: &Path, limit: usize) -> Result<Vec<u8>, Failure> {
    let read = || {
        let source: Box<dyn Read> = if path == "-" { Box::new(io::stdin()) } else { Box::new(File::open(path)?) };
        let mut bytes = Vec::new();
        source.take(limit as u64 + 1).read_to_end(&mut bytes).map(|_| bytes)
    };
    Ok(read().map_err(|why| format!("cannot read {}: {why}", path.display()))?)
}

fn read_paste(glossary: &Glossary, path: &Path) -> Result<Reading, Failure> {
    Ok(paste::read_bytes(&read_input(path, paste::MAX_BYTES)?, glossary).complete(&[]))
}
