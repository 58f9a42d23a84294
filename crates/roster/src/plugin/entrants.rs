//! The roster's fighters as the entrants of a battle.

use itertools::Itertools;
use ringside_arena::event::{Event, Role};
use ringside_arena::fighter::Fighter;
use ringside_arena::setup::Member;
use ringside_arena::worlds::Worlds;
use ringside_engine::names::ranked;
use ringside_engine::stored::{GuildLibrary, ItemKind};
use ringside_engine::{ItemId, Side, UserId};
use ringside_referee::Refusal;
use ringside_referee::battle::Record;
use ringside_referee::plugin::{EntrantReader, FileItems, Party, Samples, SavedItems, Suggestion};

use super::Arena;
use crate::roster::{Roster, completions, marked};
use crate::{Glossary, paste, samples, view};

impl EntrantReader for Arena {
    fn read_side(
        glossary: &'static Glossary,
        library: &GuildLibrary,
        text: &str,
        _: Option<UserId>,
    ) -> Result<Party<Member>, Refusal> {
        let team = Roster::read(glossary, library)?.side(text, &mut Vec::new())?;
        Ok(Party { name: team.name, entrants: team.members })
    }

    /// The user's own sheets come first, and then those that they added.
    fn suggest(_: &Glossary, library: &GuildLibrary, user: UserId, _: Option<Side>, typed: &str) -> Vec<String> {
        let fighters =
            library.of_kind(ItemKind::FIGHTER).sorted_by_key(|item| (item.owner != user, item.added_by != user));
        ranked(fighters.map(|item| &item.name), typed)
    }

    fn suggest_side(glossary: &'static Glossary, library: &GuildLibrary, _: UserId, typed: &str) -> Vec<Suggestion> {
        let Ok(roster) = Roster::read(glossary, library) else { return Vec::new() };
        marked(&roster, completions(&roster, typed, true))
    }

    fn title(member: &Member) -> String {
        member.title()
    }

    fn is_estimated(member: &Member) -> bool {
        member.fighter.is_estimated()
    }

    fn draw_unknowns(
        glossary: &'static Glossary,
        library: &GuildLibrary,
        record: &mut Record<Self>,
    ) -> Result<(), Refusal> {
        let estimator = Roster::read(glossary, library)?.estimator(glossary.content);
        let entrants = record.entries.iter().map(|entry| (entry.side, &entry.entrant)).collect_vec();
        // A match that cannot be played is left for the start to refuse.
        let Ok(worlds) = Worlds::new(&estimator, record.terms.setup(&entrants)) else { return Ok(()) };
        for (side, drawn) in worlds.draw(record.dice).members() {
            let mut entries = record.entries.iter_mut().filter(|entry| entry.side == side);
            if let Some(entry) = entries.find(|entry| entry.entrant.fighter.name == drawn.fighter.name) {
                entry.entrant = drawn.clone();
            }
        }
        Ok(())
    }

    fn place(
        glossary: &Glossary,
        side: Side,
        member: &mut Member,
        others: Vec<&mut Member>,
        text: &str,
    ) -> Result<(), Refusal> {
        view::battle::place(glossary.content, side, member, others, text)
    }
}

impl SavedItems for Arena {
    fn read_file(glossary: &'static Glossary, _: &str, bytes: &[u8]) -> Result<FileItems, Refusal> {
        let reading = paste::read_bytes(bytes, glossary).complete(&[]);
        let teams = reading.teams.iter().map(|(_, team)| team.clone()).collect();
        let problems = reading.problems.iter().map(ToString::to_string).collect();
        Ok(FileItems {
            problems,
            items: Roster { fighters: reading.into_fighters(), teams, ..Roster::empty(glossary) }.items(),
        })
    }

    fn samples(glossary: &'static Glossary, library: &GuildLibrary, text: &str) -> Option<Samples> {
        if library.is_closed || library.of_kind(ItemKind::FIGHTER).next().is_some() {
            return None;
        }
        let library = samples::roster(glossary, text).items().into();
        Some(Samples { library, note: "These are sample fighters. `/roster add` takes your own." })
    }

    fn items_in(member: &Member) -> Vec<ItemId> {
        Vec::from_iter(member.fighter.id)
    }

    fn anonymize(member: &mut Member, _: &[ItemId], alias: &mut dyn FnMut() -> String) -> Vec<(String, String)> {
        let old = std::mem::replace(member, Fighter::blank(&alias()).into());
        vec![(old.fighter.name, member.fighter.name.clone())]
    }

    fn newcomer(event: &mut Event) -> Option<(Side, &mut String)> {
        if let Event::Appear { side, name, role: Role::Fighter, .. } = event {
            Some((*side, name.to_mut()))
        } else {
            None
        }
    }
}
