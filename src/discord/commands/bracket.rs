//! `/bracket`, and its form.

use poise::serenity_prelude::Attachment;
use ringside_arena::setup::Switches;
use ringside_engine::Seed;
use ringside_engine::odds::{Effort, STUDY_FIGHTS, USUAL_TIME, fresh_seed};
use serde::{Deserialize, Serialize};

use crate::bracket::{Draw, Format, MAX_BYTES, Tournament};
use crate::discord::call::{Audience, Call};
use crate::discord::intake;
use crate::discord::options::{self, ArenaChoice, FormatChoice, Switch};
use crate::discord::queue::Lane;
use crate::discord::{Context, Fault};
use crate::store::{FormKind, ReportId};
use crate::view::route::Route;
use crate::view::{self, Markup, Post, picture};

/// The command's options, which are kept while its form is open.
#[derive(Clone, Copy, Serialize, Deserialize)]
struct Terms {
    format: Format,
    switches: Switches,
    seed: Seed,
    fights: u32,
}

/// Project a knockout or a round robin of saved teams. With no pairings, it opens a form
#[poise::command(slash_command, guild_only)]
#[expect(clippy::too_many_arguments, reason = "each is one of the command's options")]
pub async fn bracket(
    context: Context<'_>,
    #[description = "In order, with results, such as: Dawn vs Dusk, Frost beat Gale"] pairings: Option<String>,
    #[description = "The same as a text file"] file: Option<Attachment>,
    #[description = "How the teams meet (knockout)"] format: Option<FormatChoice>,
    #[description = "The arena's grid, or duels, which fighters can enter by name"] rules: Option<ArenaChoice>,
    #[description = "The most fights to play, if 20 seconds allow (24,000)"]
    #[min = 1_000]
    #[max = 1_000_000]
    fights: Option<u32>,
    #[description = "The same seed gives the same chances"] seed: Option<u64>,
    #[description = "Fantomons (on in the arena)"] pets: Option<Switch>,
    #[description = "The PvP stage's statuses (on in the arena)"] battlefield: Option<Switch>,
    #[description = "When time runs out (100 in the arena, 15 in a duel)"]
    #[min = 1]
    #[max = 500]
    round_cap: Option<u16>,
    #[description = "The game server's age, which the governor reads (150)"] server_days: Option<u32>,
) -> Result<(), Fault> {
    let call = Call::from(context);
    let terms = Terms {
        format: format.map(Format::from).unwrap_or_default(),
        switches: options::switches(rules, pets, battlefield, round_cap, server_days).into(),
        seed: seed.map_or_else(fresh_seed, Seed),
        fights: fights.unwrap_or(STUDY_FIGHTS),
    };
    terms.switches.check()?;
    call.admitted(|_| Ok(())).await?;
    let text = match (pairings, file) {
        (None, None) => return open_form(&call, call.keep(terms).await?).await,
        (typed, file) => call.typed_and_attached(typed, file, MAX_BYTES).await?,
    };
    project(&call, terms, text).await
}

/// It holds the caller's last pairings, so that the week's results can be added as they come.
pub async fn open_form(call: &Call<'_>, terms: ReportId) -> Result<(), Fault> {
    let words = ["Bracket", "The pairings in order, and any results", "Dawn vs Dusk\nFrost beat Gale"];
    intake::ask_for_text(call, Route::Pairings(terms), FormKind::Pairings, words).await
}

pub async fn take_form(call: &Call<'_>, id: ReportId, fields: Vec<String>) -> Result<(), Fault> {
    let (user, text) = (call.caller.id, fields.concat());
    call.stored(move |guild| Ok(guild.keep_form(user, FormKind::Pairings, &fields)?)).await?;
    match project(call, call.kept(id).await?, text).await {
        Err(Fault::Refused(why)) => call.whisper(&intake::mendable(&why, Route::Reopen(id))).await,
        done => done,
    }
}

async fn project(call: &Call<'_>, Terms { format, switches, seed, fights }: Terms, text: String) -> Result<(), Fault> {
    let (roster, theme) = (call.whole_roster().await?, call.theme().await?);
    let tournament = call.bot.work(move |bot| {
        let draw = Draw::read(&text, format, switches.rules, &roster)?;
        let tournament = Tournament { estimator: roster.estimator(bot.glossary.content), draw, switches, seed };
        tournament.check().map(|_| tournament).map_err(Fault::from)
    });
    let tournament = tournament.await??;
    let post = call.run_job(Lane::Study, Audience::Caller, Effort::new(fights, Some(USUAL_TIME)), move |effort, _| {
        let outlook = tournament.project(effort)?;
        let text = view::clip(
            &view::odds::corrected(Markup::Discord, &outlook.tournament.draw.corrections),
            view::MESSAGE_LIMIT,
        );
        let post = Post::page(|markup| view::bracket::page(markup, &outlook));
        Ok(Post { text, ..post }.with(picture::bracket::draw(&outlook).png("bracket", theme)))
    });
    call.reply_privately(post.await?).await
}
