//! A captain's card that asks for sheets, and says who is in, missing or stale.

use std::time::Duration;

use itertools::Itertools;
use ringside_engine::ItemId;
use ringside_engine::names::identity;
use ringside_engine::stored::Camp;
use ringside_message::{Field, Form, Markup, Page, Post, Route, clip};
use ringside_referee::typed::{MAX_NAME, items, list_item, tidy_name};
use serde::{Deserialize, Serialize};

use crate::roster::{Roster, STALE_AFTER};
use crate::route::{CallStep, RosterRoute};

/// A card lists at most this many names, which is more than a guild has.
pub const MAX_NAMES: usize = 80;

/// The body of a card's item.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct SheetCall {
    /// The sheets that count are the whole server's and this camp's, whoever looks.
    pub camp: Camp,
    pub names: Vec<String>,
}

/// The error for a list that a card has no room for.
#[derive(Debug, thiserror::Error)]
#[error("a card lists at most {MAX_NAMES} names, not {0}")]
pub struct TooManyNames(usize);

/// Where a listed player's sheet stands.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Standing {
    Missing,
    Partial,
    Stale,
    In,
}

impl SheetCall {
    /// Reads names on lines or with commas between them. The start of one fighter's name stands for that name.
    pub fn set_names(&mut self, text: &str, roster: &Roster) -> Result<(), TooManyNames> {
        let names =
            text.lines().flat_map(items).map(|name| clip(&tidy_name(name), MAX_NAME)).filter(|name| !name.is_empty());
        let fighters = roster.fighter_names();
        let meant = |name: &str| fighters.exact(name).or_else(|| fighters.starting_with(name).exactly_one().ok());
        let names = names.map(|name| meant(&name).map_or(name, |fighter| fighter.name.clone()));
        let names = names.unique_by(|name| identity(name)).collect_vec();
        if names.len() > MAX_NAMES {
            return Err(TooManyNames(names.len()));
        }
        self.names = names;
        Ok(())
    }

    /// Lists a name, unless it is there already or the card is full.
    pub fn add(&mut self, name: &str) {
        if self.names.len() < MAX_NAMES && self.names.iter().all(|listed| identity(listed) != identity(name)) {
            self.names.push(name.to_owned());
        }
    }

    pub fn form(&self, id: ItemId) -> Form {
        let field = Field { is_required: false, ..Field::new("names", "Their names in the game, one on a line", "") };
        let names = self.names.iter().map(|name| list_item(name)).join("\n");
        Form::new(RosterRoute::SheetCall(id, CallStep::Names), "Who should send a sheet?", [field]).filled([names])
    }

    /// `roster` has the sheets that count.
    pub fn post(&self, id: ItemId, roster: &Roster) -> Post {
        let buttons = vec![
            RosterRoute::OwnSheet(Some(id)).button("Submit my sheet").highlighted(true),
            RosterRoute::SheetCall(id, CallStep::Refresh).button("Refresh"),
            RosterRoute::SheetCall(id, CallStep::Names).button("Edit list"),
        ];
        Post { buttons: vec![buttons], ..Post::page(|markup| self.page(markup, roster)) }
    }

    fn page(&self, markup: Markup, roster: &Roster) -> Page {
        let sheets = roster.fighter_names();
        let standing = |name: &String| match sheets.exact(name) {
            None => Standing::Missing,
            Some(sheet) if sheet.is_scouted() => Standing::Partial,
            Some(sheet) if roster.age(&sheet.name) > STALE_AFTER => Standing::Stale,
            Some(_) => Standing::In,
        };
        let mut page = Page::new("Submit your sheet");
        page.line("Tap below and fill in your Player Info. Your guild's odds rest on it.");
        if self.names.is_empty() {
            page.line(markup.small("Captain: name your players under Edit list, and this card says who is missing."));
        }
        let groups = self.names.iter().into_group_map_by(|name| standing(name));
        for (standing, names) in groups.into_iter().sorted_by_key(|&(standing, _)| standing) {
            let heading = match standing {
                Standing::Missing => "❌ Missing".to_owned(),
                Standing::Partial => "❔ Only estimated".to_owned(),
                Standing::Stale => {
                    format!("⏳ Over {} days old", STALE_AFTER.div_duration_f64(Duration::from_secs(86_400)))
                }
                Standing::In => "✅ In".to_owned(),
            };
            page.gap();
            page.line(markup.bold(&format!("{heading}: {}", names.len())));
            page.line(markup.text(&names.iter().join(", ")));
        }
        page
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::samples::tests::sample_roster;

    #[test]
    fn a_card_tells_who_is_missing_stale_or_in() {
        let mut roster = sample_roster();
        roster.ages.insert(identity("Ysolde"), STALE_AFTER + Duration::from_secs(1));
        let mut call = SheetCall { camp: Camp::Server, names: Vec::new() };
        call.set_names("bran, Ysolde\n\nZed\nzed", &roster).unwrap();
        let body = call.page(Markup::Plain, &roster).body();
        assert!(body.ends_with("Missing: 1\nZed\n\n⏳ Over 14 days old: 1\nYsolde\n\n✅ In: 1\nBrannock"), "{body}");
    }
}
