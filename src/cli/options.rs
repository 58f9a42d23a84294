//! The flags that follow from the list of games: the rules, and each game's options.

use clap::builder::{BoolishValueParser, PossibleValuesParser};
use clap::{Arg, ArgAction, ArgMatches, Command, value_parser};
use ringside_referee::{GameOption, GameRegistration, MAX_ROUND_CAP, OptionKind, OptionScope, OptionValue, Options};

use crate::games::{ARENA, GAMES};

const RULES: &str = "rules";

/// The games whose options a command takes, and which of those options.
fn offered(command: &str) -> Option<(&'static [GameRegistration], OptionScope)> {
    match command {
        "odds" => Some((GAMES, OptionScope::TerminalOdds)),
        "battle" | "play" => Some((GAMES, OptionScope::TerminalMatch)),
        "advise" | "bracket" => Some((&[ARENA], OptionScope::Terminal)),
        _ => None,
    }
}

/// Adds their games' flags to the program's commands.
pub fn add_flags(program: Command) -> Command {
    program.mut_subcommands(|command| match offered(command.get_name()) {
        Some((games, scope)) => add_to(command, games, scope),
        None => command,
    })
}

fn add_to(command: Command, games: &[GameRegistration], scope: OptionScope) -> Command {
    if command.has_subcommands() {
        return command.mut_subcommands(|subcommand| add_to(subcommand, games, scope));
    }
    let rules = GameRegistration::rules_of(games);
    let choice =
        Arg::new(RULES).long(RULES).value_name("NAME").help(format!("[default: {}]", rules[0])).ignore_case(true);
    let choice = choice.value_parser(PossibleValuesParser::new(rules.iter().map(ToString::to_string)));
    command.arg(choice).args(GameRegistration::options_of(games, scope).into_iter().map(flag))
}

fn flag(option: GameOption) -> Arg {
    let usual = option.usual.map(|usual| format!(" [default: {usual}]")).unwrap_or_default();
    let flag = Arg::new(option.name).long(option.name.replace('_', "-")).help(format!("{}{usual}", option.about));
    match option.kind {
        OptionKind::Switch => {
            flag.value_name("on|off").value_parser(BoolishValueParser::new()).hide_possible_values(true)
        }
        OptionKind::Flag => flag.action(ArgAction::SetTrue),
        OptionKind::Number => flag.value_name("N").value_parser(value_parser!(u32)),
        OptionKind::Rounds => flag.value_name("N").value_parser(value_parser!(u32).range(1..=i64::from(MAX_ROUND_CAP))),
        OptionKind::Words(_) => flag.value_name("WORDS"),
        OptionKind::OneOf(words) => {
            flag.value_name("NAME").value_parser(PossibleValuesParser::new(words)).ignore_case(true)
        }
        OptionKind::List(pattern) => flag
            .value_name(pattern)
            .action(ArgAction::Append)
            .help(format!("{}. It can be given many times", option.about)),
    }
}

/// What was given for the flags that [`add_flags`] added.
pub fn read(program: &ArgMatches) -> Options {
    let Some((name, command)) = program.subcommand() else { return Options::default() };
    let Some((games, scope)) = offered(name) else { return Options::default() };
    let matches = command.subcommand().map_or(command, |(_, subcommand)| subcommand);
    let given = |GameOption { name, kind, .. }| {
        let value = match kind {
            OptionKind::Switch => OptionValue::Switch(*matches.get_one(name)?),
            OptionKind::Flag => matches.get_flag(name).then_some(OptionValue::Switch(true))?,
            OptionKind::Number | OptionKind::Rounds => OptionValue::Number(*matches.get_one(name)?),
            OptionKind::Words(_) | OptionKind::OneOf(_) => {
                OptionValue::Text(matches.get_one::<String>(name).filter(|text| !text.trim().is_empty())?.clone())
            }
            OptionKind::List(_) => OptionValue::List(matches.get_many(name)?.cloned().collect()),
        };
        Some((name.to_owned(), value))
    };
    let named = |word: &String| {
        GameRegistration::rules_of(games).into_iter().find(|rules| rules.as_str().eq_ignore_ascii_case(word))
    };
    Options {
        rules: matches.get_one(RULES).and_then(named),
        values: GameRegistration::options_of(games, scope).into_iter().filter_map(given).collect(),
    }
}
