//! `/odds`.

use ringside_app::{Audience, Error};
use ringside_referee::MatchRequest;

use crate::discord::options::{self, AnyRules, Choice, OptionsOf};
use crate::discord::{Context, complete};
use crate::games::GAMES;

/// Work out the odds between two sides
#[poise::command(slash_command, guild_only, custom_data = "OptionsOf(GAMES)")]
pub async fn odds(
    context: Context<'_>,
    #[description = "A team, \"my team\", or up to four fighters with commas between them"]
    #[autocomplete = "complete::side_or_sample"]
    a: String,
    #[description = "Its opponents: names, or classes and ratings such as Guardian 7.8M, Destroyer 6M"]
    #[autocomplete = "complete::side_or_sample"]
    b: String,
    #[description = "Which game (arena)"] rules: Option<Choice<AnyRules>>,
    #[description = "How many fights to play (enough to know the chance to a point)"]
    #[min = 1]
    #[max = 100_000]
    fights: Option<u32>,
    #[description = "The same seed gives the same odds"] seed: Option<u64>,
    #[description = "Show the odds to you alone (only if they have a camp's sheets)"] private: Option<bool>,
) -> Result<(), Error> {
    let asked = MatchRequest { options: options::read(context, rules), sides: vec![a, b] };
    let audience = private.map(|is_private| if is_private { Audience::Caller } else { Audience::Everyone });
    let call = context.data();
    call.answer(ringside_app::odds::odds(call.request(), asked, options::seed(seed), fights, audience)).await
}
