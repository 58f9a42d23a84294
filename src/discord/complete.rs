//! Autocomplete. A failure offers nothing, and the command itself then says what is wrong.

use std::sync::Arc;

use poise::serenity_prelude::{AutocompleteChoice, CreateAutocompleteResponse as Choices};

use super::call::Call;
use super::{Bot, Fault};
use crate::roster::{Roster, completions};
use crate::rules::arena::rank::SkillRank;
use crate::view::length;

const MOST_CHOICES: usize = 25;
const CHOICE_LIMIT: usize = 100;

type Context<'a> = poise::Context<'a, Arc<Bot>, Fault>;

fn choices(values: impl IntoIterator<Item = impl Into<String>>) -> Choices {
    let values = values.into_iter().map(Into::into).filter(|value| length(value) <= CHOICE_LIMIT);
    Choices::new().set_choices(values.take(MOST_CHOICES).map(AutocompleteChoice::from).collect())
}

async fn roster(context: Context<'_>) -> Roster {
    let poise::Context::Application(context) = context else { return Roster::default() };
    Call::from(context).roster().await.unwrap_or_default()
}

pub async fn side(context: Context<'_>, typed: &str) -> Choices {
    choices(completions(&roster(context).await, typed, true))
}

pub async fn fighters(context: Context<'_>, typed: &str) -> Choices {
    choices(completions(&roster(context).await, typed, false))
}

pub async fn fighter(context: Context<'_>, typed: &str) -> Choices {
    choices(roster(context).await.fighter_names().suggest(typed))
}

pub async fn team(context: Context<'_>, typed: &str) -> Choices {
    choices(roster(context).await.team_names().suggest(typed))
}

pub async fn topic(context: Context<'_>, typed: &str) -> Choices {
    choices(context.data().glossary.topics.suggest(typed))
}

pub async fn class(context: Context<'_>, typed: &str) -> Choices {
    choices(context.data().glossary.classes.suggest(typed))
}

pub async fn rank(_: Context<'_>, typed: &str) -> Choices {
    let ranks: crate::names::Index<()> = SkillRank::all().rev().map(|rank| (rank.to_string(), ())).collect();
    choices(ranks.suggest(typed))
}
