//! `/roster forget`, which deletes what any game keeps.

use poise::serenity_prelude::User;
use ringside_app::Error;

use crate::discord::Context;
use crate::discord::call::user_id;

/// Delete what I keep about you in this server. It asks first
#[poise::command(slash_command)]
pub async fn forget(
    context: Context<'_>,
    #[description = "For managers: another member's data"] member: Option<User>,
    #[description = "For managers: all of this server's data (no)"] everything: Option<bool>,
) -> Result<(), Error> {
    let call = context.data();
    call.answer(ringside_app::forget::ask(call.request(), member.as_ref().map(user_id), everything == Some(true))).await
}
