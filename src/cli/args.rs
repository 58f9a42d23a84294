//! The command line's grammar, but for the flags that the games add.

use std::num::NonZero;
use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, Parser, Subcommand, value_parser};
use ringside_engine::Seed;
use ringside_engine::odds::{QUICK_FIGHTS, USUAL_TIME, fresh_seed};
use ringside_roster::bracket;
use strum::VariantNames;

const MAX_FIGHTS: i64 = 1_000_000;
const MAX_CHECK_FIGHTS: i64 = 100_000;
const MAX_THREADS: u16 = 256;

/// Referees Sword x Staff battles. With no command, it runs the bot if a token or IRC is set, and
/// otherwise the demo.
#[derive(Debug, Parser)]
#[command(name = "ringside", version)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Option<Command>,
    /// The settings [default: config.toml, if there is one]
    #[arg(long, global = true, value_name = "FILE")]
    pub config: Option<PathBuf>,
}

#[derive(Debug, Subcommand)]
pub enum Command {
    /// Run the bot
    Serve,
    /// Check the content, the data folder, the token, the intents and the permissions in each server
    Doctor {
        /// Also post, edit, attach and open a thread in this text channel, and report what Discord does differently
        #[arg(long, value_name = "ID")]
        channel: Option<NonZero<u64>>,
    },
    /// Show sample pastes, their odds and one battle
    Demo,
    /// Show what a paste or some screenshots mean
    Parse {
        /// Player Info text or a roster JSON, or - for standard input
        #[arg(required_unless_present = "images")]
        file: Option<PathBuf>,
        /// A screenshot of one fighter's stat list or profile card. Repeat it for each. What FILE has wins over them
        #[arg(long = "image", value_name = "PICTURE")]
        images: Vec<PathBuf>,
        #[command(flatten)]
        format: Output,
    },
    /// Work out the odds between two sides
    Odds(OddsArgs),
    /// Find what a side should change to win
    #[command(subcommand)]
    Advise(Advise),
    /// Project a knockout or a round robin
    Bracket(Bracket),
    /// Play real results under today's rules, and say how well the odds hold and where they miss
    Check(Check),
    /// Tell one fight between two sides
    Battle {
        #[command(flatten)]
        asked: OddsArgs,
        /// Which of the seed's fights, from 0
        #[arg(long, default_value_t = 0, value_name = "N")]
        fight: u32,
    },
    /// Play a battle turn by turn, with everybody at this keyboard
    Play(Play),
    /// Verify a battle's record, and tell the battle
    Replay {
        /// As /battle replay attaches it, or `play --record` writes it
        file: PathBuf,
    },
    /// List every skill and Fantomon, and how faithfully it is played
    Catalog(Output),
    /// Copy every server's data, even while the bot runs
    Backup {
        /// A new or empty folder
        folder: PathBuf,
    },
}

#[derive(Debug, Clone, Copy, Args)]
pub struct Output {
    /// Print JSON
    #[arg(long)]
    pub json: bool,
}

#[derive(Debug, Args)]
pub struct Play {
    #[command(flatten)]
    pub matched: MatchArgs,
    /// Have the bot play the side of this number. It can be given many times
    #[arg(long, value_name = "SIDE", value_parser = value_parser!(u8).range(1..=4))]
    pub bot: Vec<u8>,
    /// Write the battle's record there when it ends
    #[arg(long, value_name = "FILE")]
    pub record: Option<PathBuf>,
}

/// `battle` takes the flags of `odds`, so that one line serves for both.
#[derive(Debug, Args)]
pub struct OddsArgs {
    #[command(flatten)]
    pub matched: MatchArgs,
    /// How many fights the odds rest on [default: enough to know the chance to about a point]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=MAX_FIGHTS))]
    pub fights: Option<u32>,
    #[command(flatten)]
    pub threads: Threads,
    #[command(flatten)]
    pub format: Output,
}

#[derive(Debug, Clone, Copy, Args)]
pub struct Threads {
    /// [default: one for each core]
    #[arg(long, value_name = "T", value_parser = value_parser!(u16).range(1..=i64::from(MAX_THREADS)))]
    pub threads: Option<u16>,
}

#[derive(Debug, Subcommand)]
pub enum Advise {
    /// The best whole build: skills, their order and Fantomons, of all fighters together
    Build(SwapArgs),
    /// The best swaps of skills, and the best order of Techniques
    Loadout(SwapArgs),
    /// The best starting cells
    Formation(AdviceArgs),
    /// The best four of the roster
    Lineup {
        #[command(flatten)]
        asked: AdviceArgs,
        /// Choose among these fighters, with commas between them
        #[arg(long, value_name = "FIGHTERS")]
        shortlist: Option<String>,
    },
    /// What a little more of each stat is worth
    Stats {
        #[command(flatten)]
        asked: AdviceArgs,
        /// Whose [default: the whole side's]
        #[arg(long, value_name = "NAME")]
        fighter: Option<String>,
    },
}

#[derive(Debug, Args)]
pub struct SwapArgs {
    #[command(flatten)]
    pub asked: AdviceArgs,
    /// Try the whole class line even where a sheet lists the skills that are owned
    #[arg(long)]
    pub assume: bool,
    /// Leave a skill or a Fantomon out, as in "Ysolde: Fireball". It can be given many times
    #[arg(long, value_name = "FIGHTER: SKILL")]
    pub without: Vec<String>,
}

#[derive(Debug, Args)]
pub struct AdviceArgs {
    /// A saved team, or fighters with commas between them
    #[arg(value_name = "SIDE")]
    pub side: String,
    /// Up to eight sides [default: a saved team's last opponent]
    #[arg(value_name = "OPPONENT")]
    pub against: Vec<String>,
    /// Leave a fighter or a slot alone, as in "Ysolde" or "Ysolde: Charm 2". It can be given many times
    #[arg(long, value_name = "WHAT")]
    pub lock: Vec<String>,
    #[command(flatten)]
    pub study: StudyArgs,
}

#[derive(Debug, Args)]
pub struct Bracket {
    /// The pairings in order, and any results, or - for standard input
    pub file: PathBuf,
    #[arg(long, value_name = "NAME", default_value = "knockout", ignore_case = true)]
    #[arg(value_parser = PossibleValuesParser::new(bracket::Format::VARIANTS).try_map(|name| name.parse::<bracket::Format>()))]
    pub format: bracket::Format,
    /// Write the picture there, as a PNG
    #[arg(long, value_name = "FILE")]
    pub picture: Option<PathBuf>,
    #[command(flatten)]
    pub study: StudyArgs,
}

#[derive(Debug, Args)]
pub struct Check {
    /// As /result export attaches it, or - for standard input
    pub file: PathBuf,
    /// How many fights each result is compared with
    #[arg(long, value_name = "N", default_value_t = QUICK_FIGHTS, value_parser = value_parser!(u32).range(1..=MAX_CHECK_FIGHTS))]
    pub fights: u32,
    /// The same seed gives the same fights
    #[arg(long, value_name = "S", default_value_t = 1)]
    pub seed: u64,
    #[command(flatten)]
    pub threads: Threads,
    #[command(flatten)]
    pub output: Output,
}

/// What advice and brackets have in common.
#[derive(Debug, Args)]
pub struct StudyArgs {
    #[command(flatten)]
    pub source: Source,
    #[command(flatten)]
    pub seed: SeedFlag,
    /// The most fights to play [default: 24,000, and more for a formation or a build]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=MAX_FIGHTS))]
    pub fights: Option<u32>,
    /// Answer in about this time, with fewer fights if need be
    #[arg(long, value_name = "N", default_value_t = USUAL_TIME.as_secs(), value_parser = value_parser!(u64).range(1..))]
    pub seconds: u64,
    #[command(flatten)]
    pub threads: Threads,
    #[command(flatten)]
    pub output: Output,
}

#[derive(Debug, Args)]
pub struct MatchArgs {
    /// A saved team, or fighters with commas between them
    #[arg(value_name = "SIDE")]
    pub a: String,
    /// Its opponents. Dice battles can have up to three sides of them
    #[arg(value_name = "SIDE", required = true, num_args = 1..)]
    pub others: Vec<String>,
    #[command(flatten)]
    pub source: Source,
    #[command(flatten)]
    pub seed: SeedFlag,
}

/// Where the fighters and teams come from.
#[derive(Debug, Args)]
pub struct Source {
    /// Player Info text or a roster JSON, or else a boss or dice characters, or - for standard input [default: the samples]
    #[arg(long, value_name = "FILE")]
    pub roster: Option<PathBuf>,
    /// Take the fighters and saved teams of a Discord server that the bot has stored
    #[arg(long, value_name = "ID", conflicts_with = "roster")]
    pub guild: Option<u64>,
}

#[derive(Debug, Clone, Copy, Args)]
pub struct SeedFlag {
    /// The same seed gives the same fights [default: a random one]
    #[arg(long, value_name = "S")]
    pub seed: Option<u64>,
}

impl SeedFlag {
    pub fn or_fresh(self) -> Seed {
        self.seed.map_or_else(fresh_seed, Seed)
    }
}
