//! The sides that `/odds` and `/battle watch` name. A guild that has nobody yet can name the samples.

use ringside_arena::setup::Setup;
use ringside_engine::Rules;

use super::Fault;
use super::call::Call;
use crate::host::{self, Match, MatchRequest};
use crate::roster::Roster;
use crate::samples;
use crate::view::show::Options;
use crate::view::{self, Markup};

const SAMPLES: &str = "These are sample fighters. `/roster add` takes your own.";

fn refuse(why: impl std::fmt::Display, are_samples: bool) -> Fault {
    let hint = if are_samples {
        ". This server has added nobody yet, so there are only the samples. /help has the first steps"
    } else {
        ""
    };
    Fault::refused(format!("{why}{hint}"))
}

impl Call<'_> {
    /// The samples, and true, while the guild has nobody of its own for these rules.
    pub async fn contestants(&self, rules: Rules) -> Result<(Roster, bool), Fault> {
        let roster = self.roster().await?;
        if !samples::are_needed(&roster, rules) {
            return Ok((roster, false));
        }
        Ok((self.bot.work(|bot| samples::roster(&bot.glossary)).await?, true))
    }

    /// For the arena and the duel. It comes with a note on how the names were read.
    pub async fn line_up(&self, sides: [&str; 2], options: &Options) -> Result<(Roster, Setup, String), Fault> {
        host::check(options)?;
        let (roster, are_samples) = self.contestants(options.rules()).await?;
        let (setup, corrections) = roster.setup(sides, options.switches).map_err(|why| refuse(why, are_samples))?;
        let note = format!(
            "{} {}",
            if are_samples { SAMPLES } else { "" },
            view::odds::corrected(Markup::Discord, &corrections)
        );
        Ok((roster, setup, note.trim().into()))
    }

    /// For other rules.
    pub async fn prepare_match(&self, request: MatchRequest) -> Result<Box<dyn Match>, Fault> {
        self.allow(request.options.rules()).await?;
        let (roster, are_samples) = self.contestants(request.options.rules()).await?;
        let caller = self.caller;
        self.bot
            .work(move |bot| request.read(&bot.glossary, &roster, caller))
            .await?
            .map_err(|why| refuse(why, are_samples))
    }
}
