//! Dice battles as a game that the referee hosts.

use std::time::Duration;

use itertools::Itertools;
use ringside_engine::files::{ContentError, File};
use ringside_engine::names::Index;
use ringside_engine::stored::{GuildLibrary, ItemKind, SavedItem};
use ringside_engine::{ItemId, RulesId, Side, UserId};
use ringside_message::Markup;
use ringside_referee::plugin::{Article, DrawPage, FileItems, Lookup, Manual, Plugin, Samples, SavedItems};
use ringside_referee::typed::decode;
use ringside_referee::{GameOption, OptionKind, Options, Refusal, round_cap_remark};

use crate::character::Character;
use crate::content::Content;
use crate::event::Event;
use crate::paste::{self, SheetError};
use crate::view::sheet;
use crate::{Entrant, Matchup, State, Terms, own_moves};

pub const RULES: RulesId = RulesId::new("dice");
/// A guild's characters are stored as items of this kind.
pub const ITEM_KIND: ItemKind = ItemKind::new("dice");

pub const MODE: GameOption = GameOption::new(
    "mode",
    "For dice: colosseum, aggressor or both",
    OptionKind::Words(&["colosseum", "aggressor", "colosseum, aggressor"]),
);

#[derive(Clone, Copy)]
enum Mode {
    Colosseum,
    Aggressor,
}

/// The error for a word of the mode option.
#[derive(Debug, thiserror::Error)]
#[error("the dice modes are colosseum and aggressor, and not \"{0}\"")]
struct NoSuchMode(String);

/// The error for a file with a character that is refused.
#[derive(Debug, thiserror::Error)]
#[error("{file}: line {line}, {name}: {cause}")]
struct FileError {
    file: String,
    line: usize,
    name: String,
    cause: SheetError,
}

impl Plugin for Matchup {
    const FOLDER: &str = "dice";
    const RULES: &[RulesId] = &[RULES];
    const OPTIONS: &[GameOption] = &[GameOption::ROUND_CAP, MODE];
    /// Role-play takes as long as it takes.
    const USUAL_TIMER: Option<Duration> = None;
    const LOBBY_HELP: &str = "Two to four characters, each on a side of its own or together. `/dice add` makes yours, and the referee starts.";

    fn load(built_in: &[File], overrides: &[File]) -> Result<Content, ContentError> {
        Content::load(built_in, overrides)
    }

    fn terms(options: &Options) -> Result<Terms, Refusal> {
        let mut modes: Index<Mode> = [("aggressor", Mode::Aggressor)].into_iter().collect();
        modes.add("colosseum", ["coliseum"], Mode::Colosseum);
        let mut terms = Terms { round_cap: options.round_cap().unwrap_or(Terms::USUAL.round_cap), ..Terms::USUAL };
        let words = options.text(MODE).unwrap_or_default().split([' ', ',', '+']);
        for word in words.filter(|word| !["", "and"].contains(word)) {
            match modes.get(word).map_err(|_| Refusal::game(NoSuchMode(word.to_owned())))? {
                Mode::Colosseum => terms.is_colosseum = true,
                Mode::Aggressor => terms.has_aggressor = true,
            }
        }
        Ok(terms)
    }

    fn remarks(terms: &Terms) -> Vec<String> {
        let remarks = [
            terms.is_colosseum.then(|| "Colosseum".into()),
            terms.has_aggressor.then(|| "the first on side 1 is the aggressor".into()),
            round_cap_remark(terms.round_cap, Terms::USUAL.round_cap),
        ];
        remarks.into_iter().flatten().collect()
    }
}

impl SavedItems for Matchup {
    fn read_file(content: &'static Content, file: &str, bytes: &[u8]) -> Result<FileItems, Refusal> {
        let mut items = Vec::new();
        let sheets = paste::read(content, &decode(bytes), &[], true).map_err(Refusal::game)?;
        for paste::Sheet { name, line, character, .. } in sheets {
            let character =
                character.map_err(|cause| Refusal::game(FileError { file: file.into(), line, name, cause }))?;
            items.push(character.item(UserId::KEYBOARD));
        }
        Ok(items.into())
    }

    fn samples(content: &'static Content, library: &GuildLibrary, text: &str) -> Option<Samples> {
        if library.of_kind(ITEM_KIND).next().is_some() {
            return None;
        }
        let items = Self::read_file(content, "", text.as_bytes()).ok()?.items;
        // They are nobody's, so anybody may play them as a referee would.
        let library = GuildLibrary { is_referee: true, ..items.into() };
        Some(Samples { library, note: "These are sample characters. `/dice add` takes your own." })
    }

    fn items_in(entrant: &Entrant) -> Vec<ItemId> {
        entrant.parts.iter().filter_map(|part| part.id).collect()
    }

    fn anonymize(entrant: &mut Entrant, items: &[ItemId], alias: &mut dyn FnMut() -> String) -> Vec<(String, String)> {
        let mut names = Vec::new();
        for part in entrant.parts.iter_mut().filter(|part| part.id.is_some_and(|id| items.contains(&id))) {
            let old = std::mem::replace(part, Character::new(alias(), part.kin, 1, String::new()));
            entrant.at_stake.retain(|name| *name != old.name);
            names.push((old.name, part.name.clone()));
        }
        entrant.name = entrant.parts.iter().map(|part| &part.name).join(" + ");
        names
    }

    fn newcomer(event: &mut Event) -> Option<(Side, &mut String)> {
        if let Event::Appear { side, name, .. } = event { Some((*side, name)) } else { None }
    }

    fn pay_out(&self, markup: Markup, state: &State, library: &GuildLibrary) -> (Vec<SavedItem>, Vec<String>) {
        let mut items = Vec::new();
        let mut lines = Vec::new();
        for payout in self.payouts(state) {
            let mut characters = library.readable::<Character>();
            let Some((before, owner)) =
                characters.find(|(own, _)| own.id == payout.id && (own.id.is_some() || own.name == payout.name))
            else {
                continue;
            };
            let mut after = before.clone();
            let xp = payout.pay(&mut after);
            items.push(after.item(owner));
            lines.push(sheet::progress(markup, &before, &after, xp));
        }
        let entrants = self.combatants.iter().map(|combatant| &combatant.entrant);
        let stand_ins = entrants.flat_map(|entrant| entrant.parts.iter().filter(|part| !entrant.stakes(part)));
        let stand_ins = stand_ins.map(|part| &part.name).join(", ");
        if !stand_ins.is_empty() {
            lines.push(markup.small(&format!("Not entered by their owners, and so unchanged: {stand_ins}")));
        }
        (items, lines)
    }
}

impl Manual for Matchup {
    fn pages(content: &'static Content, library: &GuildLibrary, lookup: &Lookup) -> Result<Index<DrawPage>, Refusal> {
        Ok(Article::index(sheet::articles(&own_moves::content_of(content, library)), lookup.section))
    }
}
