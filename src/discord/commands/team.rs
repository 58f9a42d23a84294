//! `/team`.

use crate::discord::call::{Audience, Call};
use crate::discord::{Context, Fault, complete};
use crate::paste::{MAX_NAME, tidy_name};
use crate::roster::{SavedTeam, Spelling};
use crate::rules::Side;
use crate::rules::arena::content::Content;
use crate::rules::arena::grid::Cell;
use crate::rules::arena::setup::Team;
use crate::store::TeamId;
use crate::view::picture::cards;
use crate::view::route::Route;
use crate::view::{self, Button, Markup, Post};

/// Saved teams
#[poise::command(slash_command, guild_only, subcommands("set", "list", "show", "place", "remove"))]
pub async fn team(_: Context<'_>) -> Result<(), Fault> {
    Ok(())
}

fn team_post(content: &Content, team: &Team) -> Result<Post, Fault> {
    let cells = team.cells(content, Side(0))?;
    Ok(Post::page(|markup| view::team::page(markup, content, team, &cells))
        .with(cards::formation(content, team, &cells).png("formation")))
}

/// Save a team, or change who is in it
#[poise::command(slash_command)]
async fn set(
    context: Context<'_>,
    #[description = "The team's name"] name: String,
    #[description = "One to four fighters, with commas between them"]
    #[autocomplete = "complete::fighters"]
    fighters: String,
) -> Result<(), Fault> {
    let call = Call::from(context);
    let (caller, content, name) = (call.caller, call.bot.glossary.content, tidy_name(&name));
    if !(1..=MAX_NAME).contains(&name.chars().count()) {
        return Err(Fault::refused(format!("a team needs a name of 1 to {MAX_NAME} characters")));
    }
    let post = call.stored(move |guild| {
        let (roster, mut corrections) = (guild.roster()?, Vec::new());
        let team = roster.line_up(name, &roster.fighters_named(&fighters, &mut corrections)?);
        guild.save_team(&team, caller)?;
        let text = format!("Saved. {}", view::odds::corrected(Markup::Discord, &corrections));
        Ok(Post { text, ..team_post(content, &roster.field(&team))? })
    });
    call.reply(Audience::Caller, &post.await?).await
}

/// List the saved teams
#[poise::command(slash_command)]
async fn list(context: Context<'_>) -> Result<(), Fault> {
    let call = Call::from(context);
    let roster = call.roster().await?;
    call.reply(Audience::Caller, &Post::page(|markup| view::team::list(markup, &roster.teams))).await
}

/// Show a team and where it starts
#[poise::command(slash_command)]
async fn show(
    context: Context<'_>,
    #[description = "The team"]
    #[autocomplete = "complete::team"]
    name: String,
) -> Result<(), Fault> {
    let call = Call::from(context);
    let roster = call.roster().await?;
    let team = roster.field(roster.team(&name, Spelling::Forgiving)?);
    call.reply(Audience::Caller, &call.bot.work(move |bot| team_post(bot.glossary.content, &team)).await??).await
}

/// Choose where a team's fighters start
#[poise::command(slash_command)]
async fn place(
    context: Context<'_>,
    #[description = "The team"]
    #[autocomplete = "complete::team"]
    name: String,
) -> Result<(), Fault> {
    let call = Call::from(context);
    let (caller, content) = (call.caller, call.bot.glossary.content);
    let post = call.stored(move |guild| {
        let roster = guild.roster()?;
        let team = roster.team(&name, Spelling::Forgiving)?;
        let id = guild.own_team(&team.name, caller)?.ok_or_else(gone)?;
        grid(content, id, &roster.field(team), 0)
    });
    call.reply(Audience::Caller, &post.await?).await
}

fn gone() -> Fault {
    Fault::refused("that team has changed or gone, so run /team place again")
}

/// A tap on the grid: on a fighter, or on a cell for it. Whoever stood there swaps places with it.
pub async fn arrange(call: &Call<'_>, id: TeamId, slot: usize, cell: Option<Cell>) -> Result<(), Fault> {
    let (caller, content) = (call.caller, call.bot.glossary.content);
    let post = call.stored(move |guild| {
        let roster = guild.roster()?;
        let mut team: SavedTeam = guild.team(id)?.filter(|team| slot < team.members.len()).ok_or_else(gone)?;
        if let Some(cell) = cell {
            team.place(&roster.field(&team).cells(content, Side(0))?, slot, cell);
            guild.save_team(&team, caller)?;
        }
        grid(content, id, &roster.field(&team), slot)
    });
    call.update(&post.await?).await
}

fn grid(content: &Content, id: TeamId, team: &Team, lifted: usize) -> Result<Post, Fault> {
    let cells = team.cells(content, Side(0))?;
    let square = |cell| Button {
        lit: cells[lifted] == cell,
        ..Route::Place(id, lifted, cell).button(view::team::occupant(&cells, cell))
    };
    let fighters = team.members.iter().enumerate().map(|(slot, member)| Button {
        lit: slot == lifted,
        ..Route::Lift(id, slot).button(format!("{} {}", slot + 1, member.fighter.name))
    });
    let rows = content.tables.stage.box_rows().map(|row| row.into_iter().map(square).collect());
    let text = format!(
        "{}: tap a fighter below, then its cell. The enemy is at the top.",
        Markup::Discord.bold(&team.title())
    );
    Ok(Post { buttons: rows.chain([fighters.collect()]).collect(), ..Post::text(text) })
}

/// Remove a saved team. Its fighters stay
#[poise::command(slash_command)]
async fn remove(
    context: Context<'_>,
    #[description = "The team"]
    #[autocomplete = "complete::team"]
    name: String,
) -> Result<(), Fault> {
    let call = Call::from(context);
    let caller = call.caller;
    let report = call.stored(move |guild| {
        let roster = guild.roster()?;
        let team = roster.team(&name, Spelling::Strict)?;
        guild.remove_team(team, caller)?;
        Ok(format!("Removed the team {}.", Markup::Discord.bold(&team.name)))
    });
    call.reply(Audience::Caller, &Post::text(report.await?)).await
}
