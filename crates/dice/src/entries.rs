//! Characters as users name them when they enter.

use itertools::Itertools;
use ringside_engine::names::{NotFound, identity, ranked};
use ringside_engine::stored::GuildLibrary;
use ringside_engine::{Side, UserId};
use ringside_referee::Refusal;
use ringside_referee::plugin::{EntrantReader, EntryMenu, MenuRequest, Party};
use ringside_referee::typed::items;

use crate::character::{Character, Species};
use crate::content::{Content, Move};
use crate::matchup::Terms;
use crate::view::sheet;
use crate::{Entrant, Matchup, characters, own_moves};

const CONSENT: &str = "to the death";

/// The error for a name that is none of a guild's characters.
#[derive(Debug, thiserror::Error)]
#[error("there is no character {0}. /dice add makes one")]
struct NoSuchCharacter(NotFound);

/// Why a character cannot enter a battle that people play.
#[derive(Debug, thiserror::Error)]
enum EntryError {
    #[error("{0} is somebody else's character. /dice add makes your own")]
    NotYours(String),
    #[error("{0} is over its level's budget. Lower its stats, or have a referee approve it under /dice show")]
    Unapproved(String),
}

/// `Name`, or `Humakin + Kulgenki` for a fusion, and after either `to the death`.
fn entrant(library: &GuildLibrary, text: &str, player: Option<UserId>) -> Result<Entrant, Refusal> {
    let characters = characters::all(library);
    let text = identity(text);
    let mortal = text.trim_end_matches([')', '!', '.']).strip_suffix(CONSENT);
    let names = mortal.map_or(&*text, |names| names.trim_end_matches([' ', '(']));
    let find = |name: &str| match characters.get(name) {
        Ok((character, owner)) => Ok((character.clone(), Some(*owner) == player)),
        Err(name) => Err(Refusal::game(NoSuchCharacter(name))),
    };
    let entrant = Entrant::new(names.split('+').map(find).try_collect()?, mortal.is_some()).map_err(Refusal::game)?;
    let is_known = |own: &Move| entrant.parts.iter().any(|part| part.moves.contains(&own.name));
    Ok(Entrant { own_moves: own_moves::approved(library).filter(is_known).collect(), ..entrant })
}

impl EntrantReader for Matchup {
    fn read_side(
        _: &Content,
        library: &GuildLibrary,
        text: &str,
        player: Option<UserId>,
    ) -> Result<Party<Entrant>, Refusal> {
        let names = items(text).into_iter().map(String::from).coalesce(|name, next| {
            if identity(&next) == CONSENT { Ok(format!("{name} {next}")) } else { Err((name, next)) }
        });
        Ok(Party { name: None, entrants: names.map(|name| entrant(library, &name, player)).try_collect()? })
    }

    fn suggest(_: &Content, library: &GuildLibrary, user: UserId, _: Option<Side>, typed: &str) -> Vec<String> {
        let (own, others): (Vec<_>, Vec<_>) =
            library.readable::<Character>().filter(|(own, _)| !own.is_dead).partition(|&(_, owner)| owner == user);
        let of = |kin| own.iter().filter(move |(own, _)| own.kin == kin).map(|(own, _)| &own.name).take(5);
        let fusions = of(Species::Humakin)
            .cartesian_product(of(Species::Kulgenki))
            .map(|(humakin, kulgenki)| format!("{humakin} + {kulgenki}"));
        let mortal = if typed.is_empty() {
            Vec::new()
        } else {
            of(Species::Humakin).map(|name| format!("{name} {CONSENT}")).collect()
        };
        let name = |(character, _): &(Character, _)| character.name.clone();
        ranked(own.iter().map(name).chain(fusions).chain(mortal).chain(others.iter().map(name)), typed)
    }

    fn menu(content: &Content, request: &MenuRequest<Entrant>) -> EntryMenu {
        let characters = characters::all(request.library);
        let option = |name: String| {
            let about = characters.exact(&name).map_or("A fusion".into(), |(character, _)| sheet::standing(character));
            [name.clone(), name, about]
        };
        let names = Self::suggest(content, request.library, request.user, None, "");
        EntryMenu {
            question: "Who do you enter as?".into(),
            prompt: "A character",
            options: names.into_iter().map(option).collect(),
        }
    }

    /// A trusted referee may play anybody's character, which is then not at stake.
    fn check_entry(
        terms: &Terms,
        library: &GuildLibrary,
        entrant: &Entrant,
        player: Option<UserId>,
    ) -> Result<(), Refusal> {
        for part in &entrant.parts {
            if player.is_some() && !entrant.stakes(part) && !library.is_referee {
                return Err(Refusal::game(EntryError::NotYours(part.name.clone())));
            }
            terms.admit(part).map_err(Refusal::game)?;
            if part.awaits_approval() {
                return Err(Refusal::game(EntryError::Unapproved(part.name.clone())));
            }
        }
        Ok(())
    }

    fn title(entrant: &Entrant) -> String {
        entrant.name.clone() + if entrant.consents_to_death { ", to the death" } else { "" }
    }
}
