//! Deletes a member's data or a guild's, once that has been confirmed.

use itertools::Itertools;
use ringside_engine::{BattleId, UserId};
use ringside_message::figures::counted;
use ringside_message::{Markup, Post, Route};
use ringside_store::GuildTransaction;

use crate::route::AppRoute;
use crate::{Answer, Denial, Error, Request};

const ALL_GONE: &str = "Deleted. I keep nothing of this server now. What I have posted stays in Discord.";

/// What was deleted when a member asked to be forgotten, and what has to wait.
struct Forgotten {
    /// Fighters, characters and bosses.
    sheets: usize,
    battles: usize,
    /// The battles that go only at their end, since they are under way.
    open: Vec<BattleId>,
}

/// Asks first. With neither a member nor everything, it is the caller's own data.
pub fn ask(request: Request<'_>, member: Option<UserId>, everything: bool) -> Result<Answer, Error> {
    let user = match (member, everything) {
        (Some(_), true) => return Err(Denial::MemberAndEverything.into()),
        (member, false) => Some(member.unwrap_or(request.caller().id)),
        (None, true) => None,
    };
    check(request, user)?;
    Ok(Answer::private(question(user)))
}

/// No user means the whole guild.
fn check(request: Request<'_>, user: Option<UserId>) -> Result<(), Denial> {
    if request.caller().may_change(user) { Ok(()) } else { Err(Denial::NotYourData) }
}

pub(crate) async fn member(request: Request<'_>, user: UserId) -> Result<Answer, Error> {
    check(request, Some(user))?;
    let games = request.app.games;
    erase(request, move |guild| {
        let items = guild.forget_member(user)?;
        let mut forgotten = Forgotten { sheets: items.len(), battles: 0, open: Vec::new() };
        for id in guild.battle_ids()? {
            let Some((headline, body)) = guild.battle(id)? else { continue };
            if games.get(&headline.rules)?.involves(&body, user, &items)? {
                guild.forget_battle(id)?;
                if headline.is_open { forgotten.open.push(id) } else { forgotten.battles += 1 }
            }
        }
        Ok(receipt(&forgotten))
    })
    .await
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

/// No user means the whole guild.
fn question(user: Option<UserId>) -> Post {
    let (what, route) = match user {
        None => (
            "**all** of this server's fighters, teams, characters, bosses, results, battles and settings".into(),
            AppRoute::ForgetAll,
        ),
        Some(user) => {
            let what = format!(
                "the fighters that {} wrote, their teams, characters and bosses, the odds and results of those \
                 fighters, and the battles that they or those fighters were in",
                Markup::Markdown.person(user)
            );
            (what, AppRoute::Forget(user))
        }
    };
    let text = format!("This deletes {what}. It cannot be undone. `/roster export` saves the fighters first.");
    Post::text(text).and(route.button("Delete for good"))
}

fn receipt(Forgotten { sheets, battles, open }: &Forgotten) -> Post {
    let mut text = format!(
        "Deleted, with {} and {}. What I have posted stays in Discord.",
        counted(*sheets as u64, "sheet"),
        counted(*battles as u64, "battle")
    );
    if !open.is_empty() {
        text += &format!(
            "\nWhat is in a battle under way goes with the end of battle {}.",
            open.iter().map(|id| id.0).format(", ")
        );
    }
    Post::text(text)
}
