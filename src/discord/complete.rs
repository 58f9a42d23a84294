//! Autocomplete. A failure offers nothing, and the command itself then says what is wrong.

use poise::ChoiceParameter;
use poise::serenity_prelude::{AutocompleteChoice, ResolvedValue};
use ringside_app::complete::{self, Suggestions};
use ringside_engine::RulesId;
use ringside_message::{MAX_OPTIONS, OPTION_LIMIT, length};
use ringside_referee::CompletionKind;
use ringside_referee::plugin::{Section, Suggestion};

use super::Context;
use super::options::{self, AnyRules, Choice};

pub type Response = poise::serenity_prelude::CreateAutocompleteResponse;

pub fn response(suggestions: Suggestions) -> Response {
    let fits = |Suggestion { label, value }: &Suggestion| length(label).max(length(value)) <= OPTION_LIMIT;
    let shown = suggestions.unwrap_or_default().into_iter().filter(fits).take(MAX_OPTIONS);
    Response::new()
        .set_choices(shown.map(|Suggestion { label, value }| AutocompleteChoice::new(label, value)).collect())
}

/// The rules in the command's `rules` option.
fn named_rules(context: Context<'_>) -> Option<RulesId> {
    let ResolvedValue::Integer(place) = options::argument(context, "rules")? else { return None };
    options::chosen(Choice::<AnyRules>::from_index(place.try_into().ok()?))
}

pub async fn act(context: Context<'_>, typed: &str) -> Response {
    response(complete::from_battle(context.data().request(), CompletionKind::Act, typed).await)
}

pub async fn preset(context: Context<'_>, typed: &str) -> Response {
    response(complete::from_battle(context.data().request(), CompletionKind::Preset, typed).await)
}

pub async fn entrant(context: Context<'_>, typed: &str) -> Response {
    response(complete::from_battle(context.data().request(), CompletionKind::Entrant, typed).await)
}

pub async fn unit(context: Context<'_>, typed: &str) -> Response {
    response(complete::from_battle(context.data().request(), CompletionKind::Unit, typed).await)
}

pub async fn effect(context: Context<'_>, typed: &str) -> Response {
    response(complete::from_battle(context.data().request(), CompletionKind::Effect, typed).await)
}

pub async fn reaction(context: Context<'_>, typed: &str) -> Response {
    response(complete::from_battle(context.data().request(), CompletionKind::Reaction, typed).await)
}

pub async fn own_fighter(context: Context<'_>, typed: &str) -> Response {
    response(complete::entrant(context.data().request(), typed).await)
}

pub async fn filling(context: Context<'_>, typed: &str) -> Response {
    response(complete::filling(context.data().request(), typed).await)
}

pub async fn side(context: Context<'_>, typed: &str) -> Response {
    response(complete::side(context.data().request(), named_rules(context), false, typed).await)
}

pub async fn side_or_sample(context: Context<'_>, typed: &str) -> Response {
    response(complete::side(context.data().request(), named_rules(context), true, typed).await)
}

pub async fn topic(context: Context<'_>, typed: &str) -> Response {
    response(complete::article(context.data().request(), named_rules(context), Section::Desc, typed).await)
}

pub async fn class(context: Context<'_>, typed: &str) -> Response {
    response(complete::article(context.data().request(), named_rules(context), Section::Class, typed).await)
}

pub async fn item(context: Context<'_>, typed: &str) -> Response {
    response(complete::article(context.data().request(), named_rules(context), Section::Item, typed).await)
}

pub async fn theme(context: Context<'_>, typed: &str) -> Response {
    response(complete::theme(context.data().request(), typed))
}

pub async fn timer(_: Context<'_>, typed: &str) -> Response {
    response(complete::timer(typed))
}
