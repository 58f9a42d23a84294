//! The bosses that a guild can field, and what `/boss` does with its own.

use ringside_engine::files::{ContentError, File};
use ringside_engine::names::{Index, identity};
use ringside_engine::stored::{GuildLibrary, SavedItem};
use ringside_engine::{Caller, ItemId, UserId};
use ringside_message::picture::Portrait;
use ringside_message::{Post, Route};
use ringside_referee::typed::tidy_name;
use ringside_referee::{LibraryEdit, Refusal};
use serde::{Deserialize, Serialize};

use crate::ITEM_KIND;
use crate::content::{Content, Foe};
use crate::entries::classes;
use crate::view::manual;

/// A boss's file may have at most this many bytes.
pub const MAX_BYTES: usize = 64_000;
/// A guild may have at most this many bosses of its own.
const MAX_BOSSES: usize = 50;

/// Why a boss is not taken.
#[derive(Debug, thiserror::Error)]
enum BossError {
    #[error("a boss's file has at most {} KB", MAX_BYTES / 1000)]
    TooLong,
    #[error("in {0}")]
    File(ContentError),
    #[error("name: {0} is a class or a built-in boss, so give yours another")]
    NameTaken(String),
    #[error("that boss's HP is hidden, so only whoever added it or a server manager can copy it")]
    Hidden,
    #[error("that boss is no longer there")]
    Gone,
}

/// How a copy differs from the boss that it is made from.
#[derive(Debug, Clone)]
pub struct Variation {
    pub name: String,
    pub hp_percent: u16,
    pub power_percent: u16,
    /// With no value, the copy hides its HP if the original does.
    pub hide_hp: Option<bool>,
    pub portrait: Option<Portrait>,
}

/// What the controls of `/boss` mean.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum BossRoute {
    /// Lets the whole guild look up a secret boss.
    ShowBoss(ItemId),
}

impl Route for BossRoute {}

/// The built-in bosses, which have no owner, and then those of the guild's that are no secret to the library's viewer.
pub fn all(content: &Content, library: &GuildLibrary) -> Index<(Foe, Option<UserId>)> {
    let built_in = content.bosses.iter().map(|boss| (Foe { id: None, ..boss.clone() }, None));
    let is_open = |(boss, owner): &(Foe, UserId)| {
        !boss.is_secret || library.is_referee || library.viewer.is_none_or(|viewer| viewer == *owner)
    };
    let own = library.readable::<Foe>().filter(is_open).map(|(boss, owner)| (boss, Some(owner)));
    built_in.chain(own).map(|entry| (entry.0.name.clone(), entry)).collect()
}

pub fn list(content: &Content, library: &GuildLibrary) -> Post {
    let bosses = all(content, library);
    Post::page(|markup| manual::bosses(markup, &bosses))
}

/// The boss of a name, and whether the caller may see its HP.
fn find(content: &Content, library: &GuildLibrary, caller: Caller, name: &str) -> Result<(Foe, bool), Refusal> {
    let bosses = all(content, library);
    let (boss, owner) = bosses.look_up("boss", name)?;
    Ok((boss.clone(), !boss.hide_hp || caller.may_change(*owner)))
}

pub fn show(content: &Content, library: &GuildLibrary, caller: Caller, name: &str) -> Result<Post, Refusal> {
    let (boss, shows_hp) = find(content, library, caller, name)?;
    let show = boss.id.filter(|_| boss.is_secret).map(|id| BossRoute::ShowBoss(id).button("Show it to the server"));
    Ok(show.into_iter().fold(sheet(&boss, shows_hp), Post::and))
}

fn sheet(boss: &Foe, shows_hp: bool) -> Post {
    let portrait = boss.portrait.as_ref().map(|portrait| portrait.attachment(&boss.name));
    Post::page(|markup| manual::boss(markup, boss, shows_hp)).with(portrait)
}

/// Ends a boss's secrecy, and returns its sheet as everybody sees it.
pub fn reveal(content: &Content, edit: &mut LibraryEdit, id: ItemId) -> Result<Post, Refusal> {
    let bosses = all(content, &edit.library);
    let (boss, _) = bosses.values().find(|(boss, _)| boss.id == Some(id)).ok_or(Refusal::game(BossError::Gone))?;
    let boss = Foe { is_secret: false, ..boss.clone() };
    edit.save(SavedItem::new(ITEM_KIND, &boss.name, edit.caller.id, &boss), MAX_BOSSES)?;
    Ok(sheet(&boss, !boss.hide_hp))
}

pub fn copy(content: &Content, edit: &mut LibraryEdit, from: &str, variation: &Variation) -> Result<Post, Refusal> {
    let (original, shows_hp) = find(content, &edit.library, edit.caller, from)?;
    if !shows_hp {
        return Err(Refusal::game(BossError::Hidden));
    }
    let [hp, power] = [variation.hp_percent, variation.power_percent].map(|percent| f64::from(percent) / 100.0);
    let hide_hp = variation.hide_hp.unwrap_or(original.hide_hp);
    let mut boss = Foe { name: tidy_name(&variation.name), hide_hp, ..original.scaled(hp, power) };
    boss.link(content).map_err(Refusal::game)?;
    check_name(content, &boss.name)?;
    boss.portrait = variation.portrait.clone().or(boss.portrait);
    keep(edit, boss)
}

pub fn upload(
    content: &Content,
    edit: &mut LibraryEdit,
    file_name: &str,
    text: &str,
    portrait: Option<Portrait>,
) -> Result<Post, Refusal> {
    keep(edit, Foe { portrait, ..read(content, file_name, text)? })
}

pub fn remove(edit: &mut LibraryEdit, name: &str) -> Result<Post, Refusal> {
    edit.remove(ITEM_KIND, "boss", name)
}

/// A new boss is secret. One that replaces another stays as that was, and keeps its portrait unless it brings one.
fn keep(edit: &mut LibraryEdit, mut boss: Foe) -> Result<Post, Refusal> {
    let earlier = edit.library.readable::<Foe>().find(|(own, _)| identity(&own.name) == identity(&boss.name));
    boss.is_secret = earlier.as_ref().is_none_or(|(earlier, _)| earlier.is_secret);
    boss.portrait = boss.portrait.or(earlier.and_then(|(earlier, _)| earlier.portrait));
    edit.save(SavedItem::new(ITEM_KIND, &boss.name, edit.caller.id, &boss), MAX_BOSSES)?;
    let secrecy =
        if boss.is_secret { " It is your secret, even in battle, until you show it under `/boss show`." } else { "" };
    Ok(Post {
        text: format!("Kept.{secrecy} `/odds rules:boss` says how a party fares against it."),
        ..sheet(&boss, true)
    })
}

pub fn check_size(bytes: usize) -> Result<(), Refusal> {
    if bytes <= MAX_BYTES { Ok(()) } else { Err(Refusal::game(BossError::TooLong)) }
}

/// `/enter` has to be able to tell a guild's boss from the classes and the built-in bosses.
fn check_name(content: &Content, name: &str) -> Result<(), Refusal> {
    if classes(content).exact(name).is_some() || all(content, &GuildLibrary::default()).exact(name).is_some() {
        return Err(Refusal::game(BossError::NameTaken(name.to_owned())));
    }
    Ok(())
}

pub(crate) fn read(content: &Content, file_name: &str, text: &str) -> Result<Foe, Refusal> {
    check_size(text.len())?;
    let file = File { path: file_name.into(), text: text.into() };
    let boss = Foe::read(content, &file).map_err(|why| Refusal::game(BossError::File(why)))?;
    check_name(content, &boss.name)?;
    Ok(boss)
}
