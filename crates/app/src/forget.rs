//! Deletes a member's data or a guild's, once that has been confirmed. What is anybody else's stays.

use itertools::Itertools;
use ringside_engine::stored::ItemKind;
use ringside_engine::{BattleId, BattleNumber, UserId};
use ringside_message::figures::counted;
use ringside_message::{Markup, Post, Route, clip};
use ringside_referee::{Forgotten, Games};
use ringside_roster::bracket::SavedBracket;
use ringside_roster::roster::ForgottenFighters;
use ringside_store::{GuildTransaction, ItemState};

use crate::access::Access;
use crate::route::AppRoute;
use crate::{Answer, Denial, Error, Request};

const ALL_GONE: &str = "Deleted. I keep nothing of this server now. What I have posted stays in Discord.";
const NO_UNDO: &str = "It cannot be undone. `/roster export` saves the fighters first.";
const NAMES_LIMIT: usize = 400;

/// Asks first. With neither a member nor everything, it is the caller's own data.
pub async fn ask(request: Request<'_>, member: Option<UserId>, everything: bool) -> Result<Answer, Error> {
    let user = match (member, everything) {
        (Some(_), true) => return Err(Denial::MemberAndEverything.into()),
        (member, false) => Some(member.unwrap_or(request.caller().id)),
        (None, true) => None,
    };
    check(request, user)?;
    let (text, route) = match user {
        Some(user) => (request.transact(move |access| consequences(access, user)).await?, AppRoute::Forget(user)),
        None => {
            let all = "This deletes **all** of this server's fighters, teams, characters, bosses, results, battles and \
                settings, in every camp.";
            (all.to_owned(), AppRoute::ForgetAll)
        }
    };
    Ok(Answer::private(Post::text(format!("{text}\n{NO_UNDO}")).and(route.button("Delete for good"))))
}

/// No user means the whole guild.
fn check(request: Request<'_>, user: Option<UserId>) -> Result<(), Denial> {
    if request.caller().may_change(user) { Ok(()) } else { Err(Denial::NotYourData) }
}

/// It names only what the caller may see.
fn consequences(access: &Access, user: UserId) -> Result<String, Error> {
    let items = access.guild.items_of(user)?;
    let is_named =
        |state: &&ItemState| !state.is_removed && !is_unnamed(&state.item.kind) && access.viewer.sees(&state.item);
    let names = items.iter().filter(is_named).map(|state| &state.item.name).join(", ");
    let lead = if items.iter().all(|state| is_named(&state)) { ":" } else { ", among them" };
    let names =
        if names.is_empty() { names } else { format!("{lead} {}", Markup::Markdown.text(&clip(&names, NAMES_LIMIT))) };
    let fighters = forgotten_fighters(access.guild, &items)?;
    let teams = access.guild.items_of_kind(&ItemKind::TEAM)?;
    let short = teams.iter().filter(|team| team.owner != user && fighters.redact_team(&team.body).is_some()).count();
    let lines = [
        Some(format!("This deletes {} of {}{names}.", tally(&items), Markup::Markdown.person(user))),
        Some("Their earlier versions go too, with any that were removed, and their copies in odds and battles.".into()),
        Some("Others keep their results and their battles' stories, with this member made anonymous.".into()),
        (short > 0).then(|| {
            format!("{} of other people's will be marked as short of a fighter.", counted(short as u64, "team"))
        }),
    ];
    Ok(lines.into_iter().flatten().join("\n"))
}

/// Whether the names of a kind are only numbers.
fn is_unnamed(kind: &ItemKind) -> bool {
    [ItemKind::RESULT, ItemKind::SHEET_CALL].contains(kind)
}

fn tally(items: &[ItemState]) -> String {
    let nouns = [
        (ItemKind::TEAM, "team"),
        (ItemKind::RESULT, "private result"),
        (ItemKind::BRACKET, "bracket"),
        (ItemKind::SHEET_CALL, "list"),
    ];
    let others = nouns.map(|(kind, noun)| (items.iter().filter(|state| state.item.kind == kind).count() as u64, noun));
    let sheets = items.len() as u64 - others.iter().map(|(count, _)| count).sum::<u64>();
    let others = others.into_iter().filter(|&(count, _)| count > 0);
    [(sheets, "sheet")].into_iter().chain(others).map(|(count, noun)| counted(count, noun)).join(" and ")
}

fn forgotten_fighters(guild: &GuildTransaction, items: &[ItemState]) -> Result<ForgottenFighters, Error> {
    let mut names = Vec::new();
    for ItemState { item, .. } in items.iter().filter(|state| state.item.kind == ItemKind::FIGHTER) {
        let Some(id) = item.id else { continue };
        let earlier = guild.versions(id)?.into_iter().map(|version| version.state.item.name);
        names.extend(earlier.chain([item.name.clone()]).unique().map(|name| (id, name)));
    }
    Ok(ForgottenFighters(names))
}

pub(crate) async fn member(request: Request<'_>, user: UserId) -> Result<Answer, Error> {
    check(request, Some(user))?;
    let games = request.app.games;
    erase(request, move |guild| {
        let deleted = tally(&forget_items(guild, user)?);
        let (finished, open) = forget_in_battles(games, guild, user)?;
        let mut text = format!(
            "Deleted {deleted}, and made their owner anonymous in {}. What I have posted stays in Discord.",
            counted(finished, "battle")
        );
        if !open.is_empty() {
            let numbers = open.iter().map(|number| number.0).format(", ");
            text += &format!("\nWhat is in a battle under way goes with the end of battle {numbers}.");
        }
        Ok(Post::text(text))
    })
    .await
}

/// Returns the items that went.
fn forget_items(guild: &GuildTransaction, user: UserId) -> Result<Vec<ItemState>, Error> {
    let items = guild.items_of(user)?;
    let fighters = forgotten_fighters(guild, &items)?;
    guild.forget_member(user)?;
    guild.redact_items(&ItemKind::TEAM, |body| fighters.redact_team(body))?;
    guild.redact_items(&ItemKind::FIGHTER, |body| fighters.redact_estimate(body))?;
    guild.redact_items(&ItemKind::RESULT, |body| fighters.redact_result(body))?;
    guild.redact_items(&ItemKind::SHEET_CALL, |body| fighters.redact_sheet_call(body))?;
    let gone = items.iter().filter_map(|state| state.item.id).collect_vec();
    guild.redact_items(&ItemKind::BRACKET, |body| SavedBracket::redact(body, &gone))?;
    guild.redact_predictions(|prediction| fighters.redact_prediction(prediction))?;
    let others = items.iter().filter(|state| !is_unnamed(&state.item.kind)).map(|state| &state.item.name);
    for name in fighters.0.iter().map(|(_, name)| name).chain(others).unique() {
        guild.forget_reports_naming(name)?;
    }
    let mut settings = guild.settings()?;
    for camp in &mut settings.camps {
        camp.captain.take_if(|captain| *captain == user);
    }
    guild.save_settings(&settings)?;
    Ok(items)
}

/// Returns how many finished battles had the member, and those under way that have them.
fn forget_in_battles(games: &Games, guild: &GuildTransaction, user: UserId) -> Result<(u64, Vec<BattleNumber>), Error> {
    let (mut finished, mut open) = (0, Vec::new());
    for id in guild.battle_ids()? {
        match anonymize(games, guild, id, &[user]) {
            Ok(Anonymized::Now) => finished += 1,
            Ok(Anonymized::AtItsEnd(number)) => {
                guild.forget_later(id, user)?;
                open.push(number);
            }
            Ok(Anonymized::Never) => {}
            Err(Error::DamagedBattle(why)) => tracing::warn!(battle = id.0, "a damaged battle is left as it is: {why}"),
            Err(fault) => return Err(fault),
        }
    }
    Ok((finished, open))
}

/// When a battle loses what is forgotten.
enum Anonymized {
    /// It has none of that.
    Never,
    Now,
    AtItsEnd(BattleNumber),
}

/// Takes some users out of a finished battle, with its copies of every item that the guild no longer has.
fn anonymize(games: &Games, guild: &GuildTransaction, id: BattleId, users: &[UserId]) -> Result<Anonymized, Error> {
    let Some((headline, body)) = guild.battle(id)? else { return Ok(Anonymized::Never) };
    let game = games.get(&headline.rules)?;
    let has_item = &|item| guild.item(item).is_ok_and(|state| state.is_none());
    let Some(body) = game.anonymize(&body, Forgotten { users, has_item })? else { return Ok(Anonymized::Never) };
    let battle = game.resume(id, &body)?;
    if headline.is_open {
        return Ok(Anonymized::AtItsEnd(battle.settings().number));
    }
    guild.save_battle(id, battle.settings().number, &battle.headline(), &body)?;
    Ok(Anonymized::Now)
}

/// Once a battle is over, it loses whoever was forgotten while it was under way.
pub(crate) fn finish(games: &Games, guild: &GuildTransaction, id: BattleId) -> Result<(), Error> {
    guild.take_forgotten(id)?.map_or(Ok(()), |users| anonymize(games, guild, id, &users).map(drop))
}

pub(crate) async fn guild(request: Request<'_>) -> Result<Answer, Error> {
    check(request, None)?;
    erase(request, |guild| Ok(guild.forget_all().map(|()| Post::text(ALL_GONE))?)).await
}

async fn erase(
    request: Request<'_>,
    delete: impl FnOnce(&GuildTransaction) -> Result<Post, Error> + Send + 'static,
) -> Result<Answer, Error> {
    request.responder.send(Answer::Acknowledge).await?;
    let guild = request.guild()?;
    let receipt = request.app.with_file(guild, move |store| {
        let receipt = store.with(guild, delete)?;
        if let Err(why) = store.compact(guild) {
            tracing::warn!("what was deleted is still in free pages: {why}");
        }
        Ok(receipt)
    });
    Ok(Answer::Revise(receipt.await?))
}
