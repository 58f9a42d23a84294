//! `/odds`.

use crate::discord::call::{Audience, Call};
use crate::discord::options::{self, RulesChoice, Switch};
use crate::discord::{Context, Fault, complete};
use crate::odds::{Odds, USUAL_FIGHTS, fresh_seed};
use crate::rules::arena::Matchup;
use crate::rules::{Seed, Side};
use crate::view::picture::cards;
use crate::view::route::Route;
use crate::view::{self, Markup, Post};

/// Work out the odds between two sides
#[poise::command(slash_command, guild_only)]
#[expect(clippy::too_many_arguments, reason = "each is one of the command's options")]
pub async fn odds(
    context: Context<'_>,
    #[description = "A saved team, or up to four fighters with commas between them"]
    #[autocomplete = "complete::side"]
    a: String,
    #[description = "Its opponents"]
    #[autocomplete = "complete::side"]
    b: String,
    #[description = "The arena's grid, or a duel of one against one"] rules: Option<RulesChoice>,
    #[description = "How many fights to play (1,000)"]
    #[min = 1]
    #[max = 20_000]
    fights: Option<u32>,
    #[description = "The same seed gives the same odds"] seed: Option<u64>,
    #[description = "Fantomons (on in the arena)"] pets: Option<Switch>,
    #[description = "The PvP stage's statuses (on in the arena)"] battlefield: Option<Switch>,
    #[description = "When time runs out (100 in the arena, 15 in a duel)"]
    #[min = 1]
    #[max = 500]
    round_cap: Option<u16>,
    #[description = "The game server's age, which the governor reads (150)"] server_days: Option<u32>,
) -> Result<(), Fault> {
    let call = Call::from(context);
    let switches = options::switches(rules, pets, battlefield, round_cap, server_days);
    let (setup, corrections) = call.roster().await?.setup([&a, &b], switches)?;
    let matchup = Matchup::new(call.bot.glossary.content, setup.clone())?;
    call.defer(Audience::Everyone).await?;

    let seed = seed.map_or_else(fresh_seed, Seed);
    let (post, typical) = call
        .bot
        .work(move |_| {
            let odds = Odds::of(&matchup, seed, fights.unwrap_or(USUAL_FIGHTS));
            (
                Post::page(|markup| view::odds::page(markup, &matchup, &odds))
                    .with(cards::odds(matchup.setup(), &odds).png("odds")),
                Side::BOTH.map(|side| odds.typical_win(side)),
            )
        })
        .await?;
    let offer = call.stored(move |guild| Ok(guild.save_offer(&setup)?)).await?;
    let buttons = typical.into_iter().zip(["Watch a typical win", "Watch a typical loss"]);
    let buttons = buttons.filter_map(|(fight, label)| Some(Route::Watch(offer, seed, fight?).button(label)));
    let text = view::odds::corrected(Markup::Discord, &corrections);
    call.reply(Audience::Everyone, &Post { text, buttons: vec![buttons.collect()], ..post }).await
}
