//! Autocomplete. A failure offers nothing, and the command itself then says what is wrong.

use std::sync::Arc;

use itertools::Itertools;
use poise::serenity_prelude::{AutocompleteChoice, CreateAutocompleteResponse as Choices, ResolvedValue};
use ringside_arena::fighter::Fighter;
use ringside_arena::rank::SkillRank;
use ringside_arena::setup::Team;
use ringside_engine::Rules;
use ringside_engine::names::{Index, ranked};

use super::call::Call;
use super::{Bot, Fault};
use crate::advice::lock_phrases;
use crate::host::{CompletionKind, library};
use crate::referee::Phase;
use crate::roster::{Roster, UserId, completions, continuations};
use crate::view::show::Section;
use crate::view::{self, MAX_OPTIONS, OPTION_LIMIT, length};

type Context<'a> = poise::Context<'a, Arc<Bot>, Fault>;

fn choices(values: impl IntoIterator<Item = impl Into<String>>) -> Choices {
    labelled(values.into_iter().map(Into::into).map(|value| (value.clone(), value)))
}

fn labelled(choices: impl Iterator<Item = (String, String)>) -> Choices {
    let choices = choices.filter(|(label, value)| length(label).max(length(value)) <= OPTION_LIMIT).take(MAX_OPTIONS);
    Choices::new().set_choices(choices.map(|(label, value)| AutocompleteChoice::new(label, value)).collect())
}

/// Sides, shown with the marks of their estimated fighters. A phone may send either, and both read the same.
fn marked(roster: &Roster, sides: impl IntoIterator<Item = String>) -> Choices {
    let title = |name: &str| roster.sheet(name).map_or(name.to_owned(), Fighter::title);
    labelled(sides.into_iter().map(|side| (side.split(", ").map(title).join(", "), side)))
}

fn call(context: Context<'_>) -> Option<Call<'_>> {
    if let poise::Context::Application(context) = context { Some(context.into()) } else { None }
}

async fn roster(context: Context<'_>) -> Roster {
    async { call(context)?.roster().await.ok() }.await.unwrap_or_default()
}

async fn from_battle(context: Context<'_>, asking: CompletionKind, typed: &str) -> Choices {
    let Some(call) = call(context) else { return Choices::new() };
    let (caller, typed) = (call.caller, typed.to_owned());
    choices(call.read_battle(None, move |battle| Ok(battle.suggest(caller, asking, &typed))).await.unwrap_or_default())
}

pub async fn act(context: Context<'_>, typed: &str) -> Choices {
    from_battle(context, CompletionKind::Act, typed).await
}

pub async fn preset(context: Context<'_>, typed: &str) -> Choices {
    from_battle(context, CompletionKind::Preset, typed).await
}

pub async fn entrant(context: Context<'_>, typed: &str) -> Choices {
    from_battle(context, CompletionKind::Entrant, typed).await
}

pub async fn unit(context: Context<'_>, typed: &str) -> Choices {
    from_battle(context, CompletionKind::Unit, typed).await
}

pub async fn effect(context: Context<'_>, typed: &str) -> Choices {
    from_battle(context, CompletionKind::Effect, typed).await
}

pub async fn reaction(context: Context<'_>, typed: &str) -> Choices {
    from_battle(context, CompletionKind::Reaction, typed).await
}

/// Those of the command's `rules` option.
fn named_rules(context: Context<'_>) -> Option<Rules> {
    let poise::Context::Application(command) = context else { return None };
    let ResolvedValue::Integer(choice) = command.args.iter().find(|option| option.name == "rules")?.value else {
        return None;
    };
    Rules::ALL.get(usize::try_from(choice).ok()?).copied()
}

async fn local_rules(context: Context<'_>) -> Option<Rules> {
    call(context)?.local_rules().await
}

fn entries(context: Context<'_>, roster: &Roster, rules: Rules, typed: &str) -> Vec<String> {
    library::entries(&context.data().glossary, roster, rules, UserId(context.author().id.get()), None, typed)
}

pub async fn own_fighter(context: Context<'_>, typed: &str) -> Choices {
    choices(entries(context, &roster(context).await, local_rules(context).await.unwrap_or_default(), typed))
}

fn side_under(context: Context<'_>, roster: Roster, rules: Rules, typed: &str) -> Choices {
    if rules.is_arena() {
        return marked(&roster, completions(&roster, typed, true));
    }
    let (done, last) = typed.split_at(typed.rfind([',', '|']).map_or(0, |at| at + 1));
    choices(entries(context, &roster, rules, last).iter().map(|entry| format!("{done} {entry}").trim().to_owned()))
}

/// A side in the lobby, and afterwards whoever can be brought in.
pub async fn filling(context: Context<'_>, typed: &str) -> Choices {
    let Some(call) = call(context) else { return Choices::new() };
    match call.read_battle(None, |battle| Ok((battle.settings().phase, battle.headline().rules))).await {
        Ok((Phase::Lobby, rules)) => side_under(context, roster(context).await, rules, typed),
        _ => from_battle(context, CompletionKind::Reinforcement, typed).await,
    }
}

pub async fn mode(_: Context<'_>, typed: &str) -> Choices {
    choices(ranked(["colosseum", "aggressor", "colosseum, aggressor"], typed))
}

pub async fn character(context: Context<'_>, typed: &str) -> Choices {
    choices(view::dice::characters(&roster(context).await).suggest(typed))
}

pub async fn card(context: Context<'_>, typed: &str) -> Choices {
    choices(view::cards::face::suggest(&context.data().glossary.books.cards, typed))
}

pub async fn theme(context: Context<'_>, typed: &str) -> Choices {
    choices(ranked(context.data().glossary.books.themes.0.iter().map(|theme| &theme.name), typed))
}

pub async fn boss(context: Context<'_>, typed: &str) -> Choices {
    let bosses = view::boss::bosses(&context.data().glossary.books.boss, &roster(context).await);
    choices(bosses.suggest(typed))
}

pub async fn timer(_: Context<'_>, typed: &str) -> Choices {
    let usual = ["1 minute", "5 minutes", "1 hour", "1 day", "off"].into_iter().filter(|timer| *timer != typed);
    choices(crate::host::timer(typed).ok().map(|_| typed).into_iter().chain(usual))
}

pub async fn side(context: Context<'_>, typed: &str) -> Choices {
    side_under(context, roster(context).await, named_rules(context).unwrap_or_default(), typed)
}

/// A side, for the commands that also take the samples.
pub async fn contestant(context: Context<'_>, typed: &str) -> Choices {
    let rules = named_rules(context).unwrap_or_default();
    let (roster, _) = async { call(context)?.contestants(rules).await.ok() }.await.unwrap_or_default();
    side_under(context, roster, rules, typed)
}

pub async fn fighters(context: Context<'_>, typed: &str) -> Choices {
    let roster = roster(context).await;
    marked(&roster, completions(&roster, typed, false))
}

pub async fn fighter(context: Context<'_>, typed: &str) -> Choices {
    let roster = roster(context).await;
    marked(&roster, roster.fighter_names().suggest(typed).map(String::from))
}

pub async fn opponents(context: Context<'_>, typed: &str) -> Choices {
    let roster = roster(context).await;
    let (done, last) =
        typed.rsplit_once('|').map_or((String::new(), typed), |(done, last)| (format!("{done}| "), last));
    let is_teams = last.split_once(',').is_some_and(|(first, _)| roster.team_names().exact(first).is_some());
    let sides =
        if is_teams { continuations(&roster.team_names(), last, usize::MAX) } else { completions(&roster, last, true) };
    choices(sides.into_iter().map(|side| format!("{done}{side}")))
}

pub async fn shortlist(context: Context<'_>, typed: &str) -> Choices {
    choices(continuations(&roster(context).await.fighter_names(), typed, usize::MAX))
}

/// The side in the command's `team` option.
async fn advised(context: Context<'_>) -> Option<Team> {
    let poise::Context::Application(command) = context else { return None };
    let ResolvedValue::String(typed) = command.args.iter().find(|option| option.name == "team")?.value else {
        return None;
    };
    roster(context).await.side(typed, &mut Vec::new()).ok()
}

pub async fn member(context: Context<'_>, typed: &str) -> Choices {
    let names = advised(context).await.map(|team| lock_phrases(context.data().glossary.content, &team, false));
    choices(names.unwrap_or_default().suggest(typed))
}

pub async fn lock(context: Context<'_>, typed: &str) -> Choices {
    let with_slots = context.command().name == "loadout";
    let phrases = advised(context).await.map(|team| lock_phrases(context.data().glossary.content, &team, with_slots));
    choices(continuations(&phrases.unwrap_or_default(), typed, usize::MAX))
}

pub async fn team(context: Context<'_>, typed: &str) -> Choices {
    choices(roster(context).await.team_names().suggest(typed))
}

/// `arena` are the arena's own names in that section.
async fn article(context: Context<'_>, section: Section, arena: impl Iterator<Item = &str>, typed: &str) -> Choices {
    let rules = if let Some(rules) = named_rules(context) { Some(rules) } else { local_rules(context).await };
    let roster = roster(context).await;
    let articles = library::manual(&context.data().glossary, &roster, rules, section);
    let arena = arena.filter(|_| rules.is_none_or(Rules::is_arena)).map(String::from);
    choices(ranked(arena.chain(articles.suggest(typed).take(MAX_OPTIONS).map(String::from)).unique(), typed))
}

pub async fn topic(context: Context<'_>, typed: &str) -> Choices {
    article(context, Section::Desc, context.data().glossary.topics.suggest(typed).take(MAX_OPTIONS), typed).await
}

pub async fn class(context: Context<'_>, typed: &str) -> Choices {
    article(context, Section::Class, context.data().glossary.classes.suggest(typed), typed).await
}

pub async fn item(context: Context<'_>, typed: &str) -> Choices {
    article(context, Section::Item, std::iter::empty(), typed).await
}

pub async fn rank(_: Context<'_>, typed: &str) -> Choices {
    let ranks: Index<()> = SkillRank::all().rev().map(|rank| (rank.to_string(), ())).collect();
    choices(ranks.suggest(typed))
}
