//! The match that a request names. A guild that has nobody yet can name the samples.

use itertools::Itertools;
use ringside_engine::ItemId;
use ringside_engine::stored::{Camp, GuildLibrary};
use ringside_message::Markup;
use ringside_referee::{AnyGame, Match, MatchRequest};

use crate::access::Access;
use crate::{Denial, Error, Request};

/// A match that is ready for its odds or its battle.
pub struct PreparedMatch {
    pub matched: Box<dyn Match>,
    /// How its names were read, marked up.
    pub note: String,
    /// The camps of the things that it was made of.
    pub camps: Vec<Camp>,
}

impl PreparedMatch {
    /// Whether all of it is the whole server's.
    pub fn is_common(&self) -> bool {
        self.camps.iter().all(|&camp| camp == Camp::Server)
    }
}

pub async fn prepare(request: Request<'_>, asked: MatchRequest) -> Result<PreparedMatch, Error> {
    let rules = request.app.games.rules(asked.options.rules.as_ref());
    request.app.games.choose(&asked.options)?;
    let library = request.transact(move |access| access.allow(&rules).and_then(|()| access.library())).await?;
    prepare_from(request, asked, library).await
}

/// An empty library gives the samples, unless the match needs nobody who is stored.
pub async fn prepare_from(
    request: Request<'_>,
    asked: MatchRequest,
    library: GuildLibrary,
) -> Result<PreparedMatch, Error> {
    let (game, caller) = (request.app.games.choose(&asked.options)?, request.caller());
    let prepared = request.app.work(move || {
        let (matched, samples_note) = match (game.prepare(&library, &asked, caller), game.samples(&library)) {
            (Err(_), Some(samples)) => {
                (game.prepare(&samples.library, &asked, caller).map_err(Denial::OnlySamples)?, Some(samples.note))
            }
            (matched, _) => (matched?, None),
        };
        let notes = matched.notes().into_iter().map(|note| Markup::Markdown.text(&note));
        let note = samples_note.map(String::from).into_iter().chain(notes).join(" ");
        let camps = matched.items().into_iter().filter_map(|id| Some(library.get(id)?.camp)).collect();
        Ok(PreparedMatch { matched, note, camps })
    });
    prepared.await?
}

/// The library, or the game's samples if it has nobody for that game.
pub fn or_samples(game: &dyn AnyGame, library: GuildLibrary) -> GuildLibrary {
    game.samples(&library).map_or(library, |samples| samples.library)
}

/// Keeps a match as the caller's last with each of its saved teams.
pub fn remember(access: &Access, last_matches: &[(ItemId, serde_json::Value)]) -> Result<(), Error> {
    for (team, last_match) in last_matches {
        access.guild.set_last_match(access.caller().id, *team, last_match)?;
    }
    Ok(())
}
