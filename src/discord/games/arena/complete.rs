//! Autocomplete for the arena's own commands.

use poise::serenity_prelude::ResolvedValue;
use ringside_app::roster::complete;

use crate::discord::complete::{Response, response};
pub use crate::discord::complete::{class, side};
use crate::discord::{Context, options};

/// The side in the command's `team` option.
fn advised(context: Context<'_>) -> &str {
    if let Some(ResolvedValue::String(side)) = options::argument(context, "team") { side } else { "" }
}

pub async fn fighter(context: Context<'_>, typed: &str) -> Response {
    response(complete::fighter(context.data().request(), typed).await)
}

pub async fn fighters(context: Context<'_>, typed: &str) -> Response {
    response(complete::fighters(context.data().request(), typed).await)
}

pub async fn shortlist(context: Context<'_>, typed: &str) -> Response {
    response(complete::shortlist(context.data().request(), typed).await)
}

pub async fn team(context: Context<'_>, typed: &str) -> Response {
    response(complete::team(context.data().request(), typed).await)
}

pub async fn opponents(context: Context<'_>, typed: &str) -> Response {
    response(complete::opponents(context.data().request(), typed).await)
}

pub async fn member(context: Context<'_>, typed: &str) -> Response {
    response(complete::member(context.data().request(), advised(context), typed).await)
}

pub async fn lock(context: Context<'_>, typed: &str) -> Response {
    response(
        complete::locks(
            context.data().request(),
            advised(context),
            ["build", "loadout"].contains(&&*context.command().name),
            typed,
        )
        .await,
    )
}

pub async fn rank(_: Context<'_>, typed: &str) -> Response {
    response(complete::skill_rank(typed))
}

pub async fn bracket(context: Context<'_>, typed: &str) -> Response {
    response(complete::bracket(context.data().request(), typed).await)
}
