//! The command line's grammar.

use std::path::PathBuf;

use clap::builder::{BoolishValueParser, PossibleValuesParser, TypedValueParser};
use clap::{Args, Parser, Subcommand, ValueEnum, value_parser};
use ringside_arena::Planner;
use ringside_arena::setup::{MAX_ROUND_CAP, SwitchChoices};
use ringside_engine::odds::{STUDY_FIGHTS, USUAL_TIME};
use ringside_engine::{Rules, Seed};

use crate::bracket;
use crate::host::MatchRequest;
use crate::view::show::Options;

const MAX_FIGHTS: i64 = 1_000_000;
const MAX_THREADS: u16 = 256;

/// Referees Sword x Staff battles. With no command, it runs the bot if a token is set, and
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
    /// Show sample pastes, their odds and one battle
    Demo,
    /// Show what a paste means
    Parse {
        /// Player Info text or a roster JSON, or - for standard input
        file: PathBuf,
        #[command(flatten)]
        format: Format,
    },
    /// Work out the odds between two sides
    Odds(Odds),
    /// Find what a side should change to win
    #[command(subcommand)]
    Advise(Advise),
    /// Project a knockout or a round robin
    Bracket(Bracket),
    /// Tell one fight between two sides
    Battle {
        #[command(flatten)]
        trial: Trial,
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
    Catalog(Format),
    /// Copy every server's data, even while the bot runs
    Backup {
        /// A new or empty folder
        folder: PathBuf,
    },
}

#[derive(Debug, Clone, Copy, Args)]
pub struct Format {
    /// Print JSON
    #[arg(long)]
    pub json: bool,
}

#[derive(Debug, Args)]
pub struct Odds {
    #[command(flatten)]
    pub trial: Trial,
    /// Add damage by skill, who falls first, and the spread of lengths
    #[arg(long)]
    pub details: bool,
    /// The plain one gives the same odds slowly, as the benchmark's baseline
    #[arg(long, value_name = "NAME", default_value = "fast", ignore_case = true)]
    planner: PlannerName,
}

#[derive(Debug, Clone, Copy, ValueEnum)]
enum PlannerName {
    Fast,
    Plain,
}

impl Odds {
    pub fn planner(&self) -> Planner {
        match self.planner {
            PlannerName::Fast => Planner::Fast,
            PlannerName::Plain => Planner::Plain,
        }
    }
}

#[derive(Debug, Args)]
pub struct Play {
    #[command(flatten)]
    pub contest: Contest,
    /// Have the bot play the side of this number. It can be given many times
    #[arg(long, value_name = "SIDE", value_parser = value_parser!(u8).range(1..=4))]
    pub bot: Vec<u8>,
    /// Write the battle's record there when it ends
    #[arg(long, value_name = "FILE")]
    pub record: Option<PathBuf>,
}

/// `battle` takes the flags of `odds`, so that one line serves for both.
#[derive(Debug, Args)]
pub struct Trial {
    #[command(flatten)]
    pub contest: Contest,
    /// How many fights the odds rest on [default: enough to know the chance to about a point]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=MAX_FIGHTS))]
    pub fights: Option<u32>,
    #[command(flatten)]
    pub threads: Threads,
    #[command(flatten)]
    pub format: Format,
}

#[derive(Debug, Clone, Copy, Args)]
pub struct Threads {
    /// [default: one for each core]
    #[arg(long, value_name = "T", value_parser = value_parser!(u16).range(1..=i64::from(MAX_THREADS)))]
    pub threads: Option<u16>,
}

#[derive(Debug, Subcommand)]
pub enum Advise {
    /// The best swaps of skills, and the best order of Techniques
    Loadout {
        #[command(flatten)]
        asked: Advised,
        /// Try the whole class line even where a sheet lists the skills that are owned
        #[arg(long)]
        assume: bool,
        /// Leave a skill out, as in "Ysolde: Fireball". It can be given many times
        #[arg(long, value_name = "FIGHTER: SKILL")]
        without: Vec<String>,
    },
    /// The best starting cells
    Formation(Advised),
    /// The best four of the roster
    Lineup {
        #[command(flatten)]
        asked: Advised,
        /// Choose among these fighters, with commas between them
        #[arg(long, value_name = "FIGHTERS")]
        shortlist: Option<String>,
    },
    /// What a little more of each stat is worth
    Stats {
        #[command(flatten)]
        asked: Advised,
        /// Whose, unless the side is one fighter
        #[arg(long, value_name = "NAME")]
        fighter: Option<String>,
    },
}

#[derive(Debug, Args)]
pub struct Advised {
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
    pub study: Study,
}

#[derive(Debug, Args)]
pub struct Bracket {
    /// The pairings in order, and any results, or - for standard input
    pub file: PathBuf,
    #[arg(long, value_name = "NAME", default_value = "knockout", ignore_case = true)]
    format: FormatName,
    /// Write the picture there, as a PNG
    #[arg(long, value_name = "FILE")]
    pub picture: Option<PathBuf>,
    #[command(flatten)]
    pub study: Study,
}

#[derive(Debug, Clone, Copy, ValueEnum)]
enum FormatName {
    Knockout,
    RoundRobin,
}

impl Bracket {
    pub fn format(&self) -> bracket::Format {
        match self.format {
            FormatName::Knockout => bracket::Format::Knockout,
            FormatName::RoundRobin => bracket::Format::RoundRobin,
        }
    }
}

/// What advice and brackets have in common.
#[derive(Debug, Args)]
pub struct Study {
    #[command(flatten)]
    pub source: Source,
    #[command(flatten)]
    pub terms: Terms,
    /// The most fights to play
    #[arg(long, value_name = "N", default_value_t = STUDY_FIGHTS)]
    #[arg(value_parser = value_parser!(u32).range(1..=MAX_FIGHTS))]
    pub fights: u32,
    /// Answer in about this time, with fewer fights if need be
    #[arg(long, value_name = "N", default_value_t = USUAL_TIME.as_secs(), value_parser = value_parser!(u64).range(1..))]
    pub seconds: u64,
    #[command(flatten)]
    pub threads: Threads,
    #[command(flatten)]
    pub output: Format,
}

#[derive(Debug, Args)]
pub struct Contest {
    /// A saved team, or fighters with commas between them
    #[arg(value_name = "SIDE")]
    pub a: String,
    /// Its opponents. Dice battles can have up to three sides of them
    #[arg(value_name = "SIDE", required = true, num_args = 1..)]
    pub others: Vec<String>,
    /// For dice: colosseum, aggressor or both
    #[arg(long, value_name = "WORDS", default_value = "", hide_default_value = true)]
    pub mode: String,
    #[command(flatten)]
    pub source: Source,
    /// Try a change, as in "Ysolde: Charm 2: Rebound" or "Ysolde: ATK +10%". It can be given many times
    #[arg(long = "edit", value_name = "FIGHTER: CHANGE")]
    pub edits: Vec<String>,
    #[command(flatten)]
    pub terms: Terms,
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
    /// Name a team, as in "Us = Brannock, Ysolde". It can be given many times
    #[arg(long = "team", value_name = "NAME=FIGHTERS")]
    pub teams: Vec<String>,
}

#[derive(Debug, Args)]
pub struct Terms {
    /// [default: arena]
    #[arg(long, value_name = "NAME", ignore_case = true, value_parser = rules_parser())]
    rules: Option<Rules>,
    /// The same seed gives the same fights [default: a random one]
    #[arg(long, value_name = "S")]
    pub seed: Option<u64>,
    /// Fantomons [default: on in the arena]
    #[arg(long, value_name = "on|off", value_parser = BoolishValueParser::new(), hide_possible_values = true)]
    pets: Option<bool>,
    /// The PvP stage's statuses [default: on in the arena, off in a duel]
    #[arg(long, value_name = "on|off", value_parser = BoolishValueParser::new(), hide_possible_values = true)]
    battlefield: Option<bool>,
    /// [default: 100 in the arena, 15 in a duel]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=i64::from(MAX_ROUND_CAP)))]
    round_cap: Option<u16>,
    /// The game server's age, which the governor reads [default: 150]
    #[arg(long, value_name = "N")]
    server_days: Option<u32>,
}

fn rules_parser() -> impl TypedValueParser<Value = Rules> {
    let named = |word: String| Rules::ALL.into_iter().find(|rules| rules.word().eq_ignore_ascii_case(&word));
    PossibleValuesParser::new(Rules::ALL.map(Rules::word))
        .try_map(move |word| named(word).ok_or("there are no such rules"))
}

impl Contest {
    pub fn request(&self) -> MatchRequest {
        let options = Options { switches: self.terms.switches(), mode: self.mode.clone() };
        MatchRequest { options, sides: [&self.a].into_iter().chain(&self.others).cloned().collect() }
    }
}

impl Terms {
    pub fn seed(&self) -> Seed {
        self.seed.map_or_else(ringside_engine::odds::fresh_seed, Seed)
    }

    pub fn switches(&self) -> SwitchChoices {
        let Self { rules, pets, battlefield, round_cap, server_days, .. } = *self;
        SwitchChoices { rules, pets, battlefield, round_cap, server_days }
    }
}
