//! A guild's characters, and what `/dice` does with them between battles.

use ringside_engine::names::Index;
use ringside_engine::stored::{GuildLibrary, ItemBody, ItemKind, SavedItem};
use ringside_engine::{ItemId, UserId};
use ringside_message::figures::counted;
use ringside_message::{Field, Form, Markup, Page, Post, Route};
use ringside_referee::{LibraryEdit, Receipt, Refusal};
use serde::{Deserialize, Serialize};

use crate::character::{Character, RoleplayWriting, Stats};
use crate::content::Content;
use crate::paste::{self, MAX_CHARACTERS, SheetError};
use crate::view::sheet;
use crate::{ITEM_KIND, own_moves};

/// What the controls of `/dice` mean.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum DiceRoute {
    /// The form that takes characters.
    Characters,
    /// Opens the form of characters again on what was last refused.
    MendCharacters,
    /// Allows a character these stats, which are over its budget.
    Approve(ItemId, [i16; 5]),
    /// The menu of the moves that wait for a referee.
    ApproveMove,
}

impl Route for DiceRoute {}

/// Why a change to characters' progress is refused.
#[derive(Debug, thiserror::Error)]
enum ProgressError {
    #[error("only a server manager, or someone with the role of /settings referees, can do that")]
    NotReferee,
    #[error("give the pages, or the words of the journal entry")]
    NoWriting,
    #[error("that character has changed or gone, so look at it again with /dice show")]
    Changed,
}

impl ItemBody for Character {
    const KIND: ItemKind = ITEM_KIND;

    fn identify(&mut self, id: Option<ItemId>, name: &str) {
        self.id = id;
        name.clone_into(&mut self.name);
    }
}

impl Character {
    /// Its stats in a form that is short enough for a button's id.
    fn figures(&self) -> [i16; 5] {
        let Stats { hp, speed, defense, physical, magic } = self.stats;
        [hp.cast_signed(), speed, defense, physical, magic]
    }

    pub(crate) fn item(&self, owner: UserId) -> SavedItem {
        SavedItem { id: self.id, ..SavedItem::new(ITEM_KIND, &self.name, owner, self) }
    }
}

/// Indexes a guild's characters by name, each with its owner.
pub fn all(library: &GuildLibrary) -> Index<(Character, UserId)> {
    library.readable::<Character>().map(|entry| (entry.0.name.clone(), entry)).collect()
}

pub fn form() -> Form {
    let field = Field::new("text", "One template or more", "Name: …\nKind: …\nLevel: …");
    Form::new(DiceRoute::Characters, "Characters", [field])
}

pub fn template() -> Post {
    let template = Markup::Markdown.block(paste::TEMPLATE);
    Post::text(format!("{template}\nFill it in and paste it into `/dice add`. `/dice moves` has the moves."))
}

/// Keeps each character that reads well and that the caller may change.
pub fn add(content: &Content, edit: &mut LibraryEdit, text: &str) -> Result<Receipt, Refusal> {
    let known = Vec::from_iter(edit.library.readable().map(|(known, _)| known));
    let mut sheets = paste::read(&own_moves::content_of(content, &edit.library), text, &known, edit.library.is_referee)
        .map_err(Refusal::game)?;
    edit.caller.is_manager = edit.library.is_referee;
    for sheet in &mut sheets {
        if let Ok(character) = &sheet.character
            && let Err(why) = edit.save(character.item(edit.caller.id), MAX_CHARACTERS)
        {
            sheet.character = Err(SheetError::NotKept(why));
        }
    }
    let has_refusal = sheets.iter().any(|sheet| sheet.character.is_err());
    Ok(Receipt { post: Post::page(|markup| sheet::receipt(markup, &sheets)), has_refusal })
}

pub fn list(library: &GuildLibrary) -> Post {
    let all = Vec::from_iter(library.readable::<Character>());
    Post::page(|markup| Page {
        lines: all.iter().map(|(character, _)| sheet::line(markup, character)).collect(),
        ..Page::new(counted(all.len() as u64, "character"))
    })
}

pub fn show(content: &Content, library: &GuildLibrary, name: &str) -> Result<Post, Refusal> {
    let (character, owner) = all(library).look_up("character", name)?.clone();
    let content = own_moves::content_of(content, library);
    let post = Post::page(|markup| sheet::page(markup, &content, &character, owner));
    Ok(match character.id.filter(|_| character.awaits_approval()) {
        Some(id) => post.and(DiceRoute::Approve(id, character.figures()).button("Approve, as a referee")),
        None => post,
    })
}

/// It is refused unless the character still has the stats that the referee was shown.
pub fn approve(edit: &mut LibraryEdit, id: ItemId, figures: [i16; 5]) -> Result<Post, Refusal> {
    act_as_referee(edit)?;
    let is_meant = |(own, _): &(Character, _)| own.id == Some(id) && own.figures() == figures;
    let (character, owner) = edit.library.readable().find(is_meant).ok_or(Refusal::game(ProgressError::Changed))?;
    edit.save(Character { is_approved: true, ..character.clone() }.item(owner), MAX_CHARACTERS)?;
    Ok(Post::text(format!(
        "Approved {}, with {}.",
        Markup::Markdown.bold(&character.name),
        sheet::stats(&character.stats)
    )))
}

/// Removes a character, or else one of the guild's own moves. A referee may remove any move.
pub fn remove(edit: &mut LibraryEdit, name: &str) -> Result<Post, Refusal> {
    match edit.remove(ITEM_KIND, "character", name) {
        Err(Refusal::NoSuchItem { .. }) => {
            edit.caller.is_manager |= edit.library.is_referee;
            edit.remove(own_moves::MOVE_KIND, "character or move", name)
        }
        removed => removed,
    }
}

pub fn award(edit: &mut LibraryEdit, name: &str, writings: &[RoleplayWriting]) -> Result<Post, Refusal> {
    if writings.is_empty() {
        return Err(Refusal::game(ProgressError::NoWriting));
    }
    act_as_referee(edit)?;
    let (before, owner) = all(&edit.library).look_up("character", name)?.clone();
    let mut after = before.clone();
    let xp = after.earn(writings.iter().map(|&writing| before.reward(writing)).sum());
    edit.save(after.item(owner), MAX_CHARACTERS)?;
    Ok(Post::text(sheet::progress(Markup::Markdown, &before, &after, xp)))
}

pub fn pass_days(edit: &mut LibraryEdit, days: u16) -> Result<Post, Refusal> {
    act_as_referee(edit)?;
    let mut hurt = Vec::from_iter(edit.library.readable::<Character>().filter(|(own, _)| own.is_hurt()));
    for (character, owner) in &mut hurt {
        character.rest(days);
        edit.save(character.item(*owner), MAX_CHARACTERS)?;
    }
    Ok(Post::page(|markup| {
        let mut page = Page::new(format!("{} later", counted(days, "day")));
        page.lines.extend(hurt.iter().map(|(character, _)| sheet::line(markup, character)));
        if hurt.is_empty() {
            page.line("Nobody was hurt.");
        }
        page
    }))
}

/// Refuses all but a referee, who may change anybody's character.
pub(crate) fn act_as_referee(edit: &mut LibraryEdit) -> Result<(), Refusal> {
    if !edit.library.is_referee {
        return Err(Refusal::game(ProgressError::NotReferee));
    }
    edit.caller.is_manager = true;
    Ok(())
}
