//! The command line. Results go to standard output, and everything else to standard error.

mod advise;
mod args;
mod backup;
mod bracket;
mod catalog;
mod check;
mod demo;
mod doctor;
mod jobs;
mod matches;
mod options;
mod parse;
mod play;
mod source;

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches};
use ringside_engine::{FightNumber, GuildId};
use ringside_message::Markup;
use ringside_message::figures::counted;
use ringside_referee::Options;
use ringside_roster::paste::Problem;
use ringside_store::StoreError;

use self::args::{Cli, Command};
use crate::config::Config;
use crate::content::Content;
use crate::serve::serve;

/// Whatever stops a command. It is only ever shown.
type Failure = Box<dyn std::error::Error + Send + Sync>;

/// Why the command line itself stops a command.
#[derive(Debug, thiserror::Error)]
enum CliError {
    #[error("cannot read {}: {cause}", path.display())]
    Read { path: PathBuf, cause: io::Error },
    #[error("cannot write {}: {cause}", path.display())]
    Write { path: PathBuf, cause: io::Error },
    #[error("{} has no file for the guild {}", home.display(), guild.0)]
    NoGuild { home: PathBuf, guild: GuildId },
    #[error("standard input can hold the pairings or the roster, and not both")]
    InputForPairings,
    #[error("standard input is for the moves, so the roster has to be a file")]
    InputForMoves,
    #[error("the picture cannot be drawn")]
    NoPicture,
    #[error("refused {0}")]
    Paste(Problem),
    #[error("write it as: {0} UNIT = VALUE")]
    NotAPair(String),
    #[error("{0}. Set RINGSIDE_HOME to the bot's folder")]
    NoHome(StoreError),
    #[error("{} is not empty, and a backup overwrites nothing", .0.display())]
    NotEmpty(PathBuf),
    #[error("{} could not be copied", counted(*.0 as u64, "server"))]
    NotCopied(usize),
    #[error("{} to mend", counted(*.0, "thing"))]
    Faults(u64),
    #[error("a record has at most {} MB", play::MAX_RECORD_BYTES >> 20)]
    LongRecord,
    #[error("the reading of pictures is switched off by `ocr = false` in the settings")]
    NoOcr,
    #[error("{}: {cause}", path.display())]
    Picture { path: PathBuf, cause: ringside_ocr::OcrError },
    #[error("pictures are of one fighter, so the file can have only that one's lines, and no JSON")]
    SeveralSheets,
    #[error("{0}")]
    NoStats(&'static str),
}

/// What every command has at hand.
struct Terminal {
    config: Config,
    content: &'static Content,
    /// The rules and the games' options that were given.
    options: Options,
}

/// Runs the `ringside` command, whose own name is the first of `args`, and writes its results to
/// `out`. The exit code is 0 when it is done, 1 for refused input and 2 for wrong usage.
pub fn run(args: impl IntoIterator<Item = impl Into<OsString> + Clone>, out: &mut dyn Write) -> ExitCode {
    let parsed = options::add_flags(Cli::command()).try_get_matches_from(args);
    let (cli, options) =
        match parsed.and_then(|matches| Ok((Cli::from_arg_matches(&matches)?, options::read(&matches)))) {
            Ok(parsed) => parsed,
            Err(usage) => {
                _ = usage.print();
                return ExitCode::from(if usage.use_stderr() { 2 } else { 0 });
            }
        };
    match carry_out(cli, options, out) {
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

fn carry_out(cli: Cli, options: Options, out: &mut dyn Write) -> Result<(), Failure> {
    let config = Config::load(cli.config.as_deref())?;
    let content = config.content();
    if let Some(Command::Doctor { channel }) = cli.command {
        return doctor::doctor(&config, content, channel, out);
    }
    let terminal = Terminal { content: content?, config, options };
    match cli.command {
        None if terminal.config.token.is_none() && terminal.config.irc.is_none() => {
            demo::show(&terminal, out).inspect(|()| eprintln!("\n{}", demo::NEXT_STEPS))
        }
        None | Some(Command::Serve) => Ok(serve(&terminal.config, terminal.content)?),
        Some(Command::Doctor { .. }) => unreachable!("it runs even if the content does not load"),
        Some(Command::Demo) => demo::show(&terminal, out),
        Some(Command::Parse { file, images, format }) => parse::parse(&terminal, file.as_deref(), &images, format, out),
        Some(Command::Odds(asked)) => matches::odds(&terminal, &asked, out),
        Some(Command::Advise(asked)) => advise::advise(&terminal, &asked, out),
        Some(Command::Bracket(asked)) => bracket::bracket(&terminal, &asked, out),
        Some(Command::Check(asked)) => check::check(&terminal, &asked, out),
        Some(Command::Battle { asked, fight }) => matches::battle(&terminal, &asked, FightNumber(fight), out),
        Some(Command::Play(play)) => play::play(&terminal, &play, io::stdin().lock(), out),
        Some(Command::Replay { file }) => play::replay(&terminal.content.games, &file, out),
        Some(Command::Catalog(format)) => catalog::catalog(terminal.glossary()?.content, format, out),
        Some(Command::Backup { folder }) => backup::backup(&terminal, &folder, out),
    }
}

/// Prints lines that may hold what users wrote, on standard error.
fn note(lines: impl IntoIterator<Item = String>) {
    for line in lines {
        eprintln!("{}", Markup::Plain.text(&line));
    }
}
