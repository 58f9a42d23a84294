//! `/team`.

use ringside_arena::grid::Cell;
use ringside_arena::setup::Switches;
use ringside_engine::odds::fresh_seed;
use ringside_engine::{Rules, Side};

use super::bench::Bench;
use crate::discord::call::{Audience, Call};
use crate::discord::{Context, Fault, complete};
use crate::paste::{MAX_NAME, tidy_name};
use crate::roster::{Caller, LastMatch, Roster, SavedTeam, Spelling, Tag, written};
use crate::store::{Guild, TeamId};
use crate::view::bench::EditorCursor;
use crate::view::{self, Markup, Post};

/// Saved teams
#[poise::command(slash_command, guild_only, subcommands("set", "list", "show", "edit", "place", "remove"))]
pub async fn team(_: Context<'_>) -> Result<(), Fault> {
    Ok(())
}

pub fn gone() -> Fault {
    Fault::refused("that team has changed or gone, so run the command again")
}

/// The team that a button names, if the caller may change it.
pub fn own_team(guild: &Guild, id: TeamId, caller: Caller) -> Result<SavedTeam, Fault> {
    let team = guild.team(id)?.ok_or_else(gone)?;
    guild.own_team(&team.name, caller)?;
    Ok(team)
}

/// Likewise for one that was typed.
pub fn named_team(guild: &Guild, name: &str, caller: Caller) -> Result<(Roster, TeamId, SavedTeam), Fault> {
    let roster = guild.roster()?;
    let team = roster.team(name, Spelling::Forgiving)?.clone();
    Ok((roster, guild.own_team(&team.name, caller)?.ok_or_else(gone)?, team))
}

async fn draw(call: &Call<'_>, roster: Roster, team: SavedTeam) -> Result<Post, Fault> {
    let theme = call.theme().await?;
    Ok(call.bot.work(move |bot| view::team::post(bot.glossary.content, &roster, &roster.field(&team), theme)).await??)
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
    let (caller, name) = (call.caller, tidy_name(&name));
    if !(1..=MAX_NAME).contains(&name.chars().count()) {
        return Err(Fault::refused(format!("a team needs a name of 1 to {MAX_NAME} characters")));
    }
    let saved = call.admitted(move |guild| {
        let (roster, mut corrections) = (guild.roster()?, Vec::new());
        let team = roster.line_up(name, &roster.fighters_named(&fighters, &mut corrections)?);
        guild.save_team(&team, caller)?;
        Ok((roster, team, corrections))
    });
    let (roster, team, corrections) = saved.await?;
    let text = format!("Saved. {}", view::odds::corrected(Markup::Discord, &corrections));
    call.reply_privately(Post { text, ..draw(&call, roster, team).await? }).await
}

/// List the saved teams
#[poise::command(slash_command)]
async fn list(context: Context<'_>) -> Result<(), Fault> {
    let call = Call::from(context);
    let roster = call.whole_roster().await?;
    call.reply_privately(Post::page(|markup| view::team::list(markup, &roster))).await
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
    let roster = call.whole_roster().await?;
    let team = roster.team(&name, Spelling::Forgiving)?.clone();
    call.reply_privately(draw(&call, roster, team).await?).await
}

/// Try other skills, ranks, Fantomons and stats in a team. The pasted sheets stay as they are
#[poise::command(slash_command)]
async fn edit(
    context: Context<'_>,
    #[description = "The team"]
    #[autocomplete = "complete::team"]
    name: String,
    #[description = "Whom each edit is tried against (its last opponent)"]
    #[autocomplete = "complete::side"]
    against: Option<String>,
) -> Result<(), Fault> {
    let call = Call::from(context);
    let caller = call.caller;
    let bench = call.admitted(move |guild| {
        let (roster, id, mut team) = named_team(guild, &name, caller)?;
        if let Some(against) = against {
            let opponent = written(&roster.side(&against, &mut Vec::new())?);
            team.last_match = Some(LastMatch { opponent, switches: Switches::usual(Rules::Arena), seed: fresh_seed() });
            guild.save_team(&team, caller)?;
        }
        let spot = EditorCursor::first(id, &team.members.first().ok_or_else(gone)?.name);
        Bench::new(roster, team, spot)
    });
    let bench = bench.await?;
    call.defer(Audience::Caller).await?;
    bench.show(&call).await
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
    let post = call.admitted(move |guild| {
        let (roster, id, team) = named_team(guild, &name, caller)?;
        Ok(view::team::grid(content, id, &roster.field(&team), 0)?)
    });
    call.reply(Audience::Caller, &post.await?).await
}

/// A tap on the grid: on a fighter, or on a cell for it. Whoever stood there swaps places with it.
pub async fn arrange(call: &Call<'_>, id: TeamId, fighter: Tag, cell: Option<Cell>) -> Result<(), Fault> {
    let (caller, content) = (call.caller, call.bot.glossary.content);
    let post = call.admitted(move |guild| {
        let (roster, mut team) = (guild.roster()?, own_team(guild, id, caller)?);
        let slot = team.slot_of(fighter).ok_or_else(gone)?;
        if let Some(cell) = cell {
            team.place(&roster.field(&team).cells(content, Side(0))?, slot, cell);
            guild.save_team(&team, caller)?;
        }
        Ok(view::team::grid(content, id, &roster.field(&team), slot)?)
    });
    call.update(&post.await?).await
}

/// The team keeps the cells that it is shown on, even if nobody was moved.
pub async fn finish_placing(call: &Call<'_>, id: TeamId) -> Result<(), Fault> {
    let (caller, content) = (call.caller, call.bot.glossary.content);
    let placed = call.admitted(move |guild| {
        let (roster, mut team) = (guild.roster()?, own_team(guild, id, caller)?);
        let cells = roster.field(&team).cells(content, Side(0))?;
        team.members.iter_mut().zip(cells).for_each(|(member, cell)| member.cell = Some(cell));
        guild.save_team(&team, caller)?;
        Ok((roster, team))
    });
    let (roster, team) = placed.await?;
    let post = draw(call, roster, team).await?;
    let share = call.share_button(&post).await?;
    call.update(&post.and(share)).await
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
    let report = call.admitted(move |guild| {
        let roster = guild.roster()?;
        let team = roster.team(&name, Spelling::Strict)?;
        guild.remove_team(team, caller)?;
        Ok(format!("Removed the team {}.", Markup::Discord.bold(&team.name)))
    });
    call.reply(Audience::Caller, &Post::text(report.await?)).await
}
