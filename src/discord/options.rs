//! The commands' options that follow from types and from the list of games.

use std::borrow::Cow;
use std::marker::PhantomData;

use poise::serenity_prelude::{CommandOptionType, CreateAutocompleteResponse, ResolvedValue};
use poise::{BoxFuture, ChoiceParameter, CommandParameter, CommandParameterChoice, SlashArgument};
use ringside_app::Error;
use ringside_app::complete::plain;
use ringside_engine::names::ranked;
use ringside_engine::odds::fresh_seed;
use ringside_engine::{RulesId, Seed, Side};
use ringside_referee::{GameOption, GameRegistration, MAX_ROUND_CAP, OptionKind, OptionScope, OptionValue, Options};
use strum::{IntoStaticStr, VariantArray};

use super::{Call, Command, Context, complete};
use crate::games::{ARENA, GAMES};

/// A list of values that a user picks one of.
pub trait Choices {
    type Value;

    /// Every value with its name. Discord sends the index of the one that was picked.
    fn all() -> Vec<(&'static str, Self::Value)>;
}

impl<T: VariantArray + Copy + Into<&'static str>> Choices for T {
    type Value = T;

    fn all() -> Vec<(&'static str, T)> {
        T::VARIANTS.iter().map(|&variant| (variant.into(), variant)).collect()
    }
}

/// What a user picked of some choices.
pub struct Choice<C: Choices> {
    name: &'static str,
    pub value: C::Value,
    list: PhantomData<fn() -> C>,
}

impl<C: Choices> ChoiceParameter for Choice<C> {
    fn list() -> Cow<'static, [CommandParameterChoice]> {
        C::all().into_iter().map(|(name, _)| choice(name)).collect()
    }

    fn from_index(index: usize) -> Option<Self> {
        C::all().into_iter().nth(index).map(|(name, value)| Self { name, value, list: PhantomData })
    }

    fn from_name(name: &str) -> Option<Self> {
        Self::from_index(C::all().iter().position(|(own, _)| own.eq_ignore_ascii_case(name))?)
    }

    fn name(&self) -> &'static str {
        self.name
    }

    fn localized_name(&self, _: &str) -> Option<&'static str> {
        None
    }
}

fn choice(name: &'static str) -> CommandParameterChoice {
    CommandParameterChoice { name: name.into(), localizations: Cow::default(), __non_exhaustive: () }
}

/// The value of an option that may be left out.
pub fn chosen<C: Choices>(choice: Option<Choice<C>>) -> Option<C::Value> {
    choice.map(|choice| choice.value)
}

#[derive(Debug, Clone, Copy, PartialEq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum Switch {
    On,
    Off,
}

/// The rules of every game.
pub struct AnyRules;
/// The rules that a guild can switch off.
pub struct OptionalRules;
/// The rules that the roster's fighters play.
pub struct ArenaRules;

fn rules_of(games: impl IntoIterator<Item = &'static GameRegistration>) -> Vec<(&'static str, RulesId)> {
    games.into_iter().flat_map(|game| game.rules).map(|rules| (rules.as_str(), rules.clone())).collect()
}

impl Choices for AnyRules {
    type Value = RulesId;

    fn all() -> Vec<(&'static str, RulesId)> {
        rules_of(GAMES)
    }
}

impl Choices for OptionalRules {
    type Value = RulesId;

    fn all() -> Vec<(&'static str, RulesId)> {
        rules_of(GAMES.iter().filter(|game| game.is_optional))
    }
}

impl Choices for ArenaRules {
    type Value = RulesId;

    fn all() -> Vec<(&'static str, RulesId)> {
        rules_of([&ARENA])
    }
}

/// Users count sides from 1.
pub fn side(number: u8) -> Side {
    Side(number.saturating_sub(1))
}

pub fn seed(number: Option<u64>) -> Seed {
    number.map_or_else(fresh_seed, Seed)
}

/// As a command's `custom_data`, it gives the command these games' options.
pub struct OptionsOf(pub &'static [GameRegistration]);

fn game_options(command: &Command) -> Vec<GameOption> {
    let games = command.custom_data.downcast_ref().map_or(&[][..], |OptionsOf(games)| games);
    GameRegistration::options_of(games, OptionScope::Everywhere)
}

/// Adds their games' options to a command and its subcommands. `private` stays the last.
pub fn add_game_options(command: &mut Command) {
    let parameters = game_options(command).into_iter().map(parameter);
    let at = command.parameters.iter().position(|own| own.name == "private").unwrap_or(command.parameters.len());
    command.parameters.splice(at..at, parameters);
    for subcommand in &mut command.subcommands {
        add_game_options(subcommand);
    }
}

fn parameter(option: GameOption) -> CommandParameter<Call, Error> {
    let usual = option.usual.map(|usual| format!(" ({usual})")).unwrap_or_default();
    let mut parameter = CommandParameter {
        name: option.name.into(),
        name_localizations: Cow::default(),
        description: Some(format!("{}{usual}", option.about).into()),
        description_localizations: Cow::default(),
        required: false,
        channel_types: None,
        choices: Cow::default(),
        type_setter: Some(String::create),
        autocomplete_callback: None,
        __non_exhaustive: (),
    };
    match option.kind {
        OptionKind::Switch => {
            parameter.type_setter = Some(Choice::<Switch>::create);
            parameter.choices = Choice::<Switch>::list();
        }
        OptionKind::OneOf(words) => {
            parameter.type_setter = Some(|option| option.kind(CommandOptionType::Integer));
            parameter.choices = words.iter().copied().map(choice).collect();
        }
        OptionKind::Flag => parameter.type_setter = Some(bool::create),
        OptionKind::Number => parameter.type_setter = Some(u32::create),
        OptionKind::Rounds => {
            parameter.type_setter =
                Some(|option| u16::create(option).min_number_value(1.0).max_number_value(MAX_ROUND_CAP.into()));
        }
        OptionKind::Words(_) => parameter.autocomplete_callback = Some(suggest_words),
        OptionKind::List(_) => {}
    }
    parameter
}

fn suggest_words<'a>(context: Context<'a>, typed: &'a str) -> BoxFuture<'a, CreateAutocompleteResponse> {
    let focused = context.interaction.data.autocomplete().map(|option| option.name);
    let option = game_options(context.command()).into_iter().find(|option| Some(option.name) == focused);
    let words = if let Some(GameOption { kind: OptionKind::Words(words), .. }) = option { words } else { &[] };
    Box::pin(std::future::ready(complete::response(plain(ranked(words, typed)))))
}

/// What a user gave for the command's rules and for its games' options.
pub fn read<C: Choices<Value = RulesId>>(context: Context<'_>, rules: Option<Choice<C>>) -> Options {
    let given = |option: GameOption| {
        let value = match (option.kind, argument(context, option.name)?) {
            (OptionKind::Switch, ResolvedValue::Integer(place)) => {
                OptionValue::Switch(Choice::<Switch>::from_index(place.try_into().ok()?)?.value == Switch::On)
            }
            (OptionKind::OneOf(words), ResolvedValue::Integer(place)) => {
                OptionValue::Text((*words.get(usize::try_from(place).ok()?)?).to_owned())
            }
            (OptionKind::List(_), ResolvedValue::String(text)) => OptionValue::List(vec![text.to_owned()]),
            (_, ResolvedValue::Boolean(is_on)) => OptionValue::Switch(is_on),
            (_, ResolvedValue::Integer(number)) => OptionValue::Number(number.try_into().ok()?),
            (_, ResolvedValue::String(text)) if !text.trim().is_empty() => OptionValue::Text(text.to_owned()),
            _ => return None,
        };
        Some((option.name.to_owned(), value))
    };
    Options { rules: chosen(rules), values: game_options(context.command()).into_iter().filter_map(given).collect() }
}

/// The value of one of the command's options as it stands, even while another is still being typed.
pub fn argument<'a>(context: Context<'a>, name: &str) -> Option<ResolvedValue<'a>> {
    context.args.iter().find(|option| option.name == name).map(|option| option.value.clone())
}
