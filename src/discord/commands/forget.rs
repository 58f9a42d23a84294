//! `/roster forget`, and the button that confirms it.

use poise::serenity_prelude::User;

use crate::discord::call::{Audience, Call};
use crate::discord::{Context, Fault};
use crate::host;
use crate::roster::UserId;
use crate::store::Guild;
use crate::view::Post;
use crate::view::forget::{self as view, Forgotten};

/// Delete what I keep about you in this server. It asks first
#[poise::command(slash_command)]
pub async fn forget(
    context: Context<'_>,
    #[description = "For managers: another member's data"] member: Option<User>,
    #[description = "For managers: all of this server's data (no)"] everything: Option<bool>,
) -> Result<(), Fault> {
    let call = Call::from(context);
    let user = match (member, everything == Some(true)) {
        (Some(_), true) => return Err(Fault::refused("choose a member or everything, not both")),
        (member, false) => Some(member.map_or(call.caller.id, |member| UserId(member.id.get()))),
        (None, true) => None,
    };
    check(&call, user)?;
    call.reply(Audience::Caller, &view::question(user)).await
}

/// No user means the whole guild.
fn check(call: &Call<'_>, user: Option<UserId>) -> Result<(), Fault> {
    let refusal = || Fault::refused("only a server manager can delete more than their own data");
    call.caller.may_change(user).then_some(()).ok_or_else(refusal)
}

pub async fn member(call: &Call<'_>, user: UserId) -> Result<(), Fault> {
    check(call, Some(user))?;
    erase(call, move |guild| {
        let keys = guild.forget_member(user)?;
        let mut forgotten = Forgotten { sheets: keys.len(), battles: 0, open: Vec::new() };
        for id in guild.battle_ids()? {
            let Some((headline, body)) = guild.battle(id)? else { continue };
            if host::involves(headline.rules, &body, user, &keys)? {
                guild.forget_battle(id)?;
                if headline.is_open { forgotten.open.push(id) } else { forgotten.battles += 1 }
            }
        }
        Ok(view::receipt(&forgotten))
    })
    .await
}

pub async fn guild(call: &Call<'_>) -> Result<(), Fault> {
    check(call, None)?;
    erase(call, |guild| Ok(guild.forget_all().map(|()| Post::text(view::ALL_GONE))?)).await
}

async fn erase(
    call: &Call<'_>,
    delete: impl FnOnce(&Guild) -> Result<Post, Fault> + Send + 'static,
) -> Result<(), Fault> {
    call.acknowledge().await?;
    let guild = call.guild()?;
    let receipt = call.bot.filed(guild, move |store| {
        let receipt = store.with(guild, delete)?;
        store.compact(guild).unwrap_or_else(|why| tracing::warn!("what was deleted is still in free pages: {why}"));
        Ok(receipt)
    });
    call.revise(&receipt.await?).await.map(drop)
}
