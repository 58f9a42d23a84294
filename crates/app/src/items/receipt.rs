//! The foot of every receipt: who can see the things, and the buttons that change that or undo it all.

use itertools::Itertools;
use ringside_engine::stored::{Camp, SavedItem};
use ringside_engine::{ChangeId, ItemId};
use ringside_message::{BODY_LIMIT, Button, MESSAGE_LIMIT, Markup, Post, Route, clip, length};

use super::Subject;
use crate::Error;
use crate::access::Access;
use crate::route::AppRoute;

const WHO_SEES: &str = "Who sees it";

/// What is added to an answer about some items. It is empty if there is nothing to say.
#[derive(Debug, Default)]
pub struct ChangeReceipt {
    line: String,
    buttons: Vec<Button>,
    /// Whether any of the items is not the whole server's.
    has_private_item: bool,
}

impl ChangeReceipt {
    pub fn on(self, post: Post) -> Post {
        self.buttons.into_iter().fold(append(post, &self.line), Post::and)
    }

    /// The foot for a change that was asked for in chat.
    pub fn in_public(mut self) -> Self {
        if self.has_private_item {
            self.line += "\nBut anybody in this channel can read the paste. /roster add is private.";
        }
        self
    }

    pub fn and(mut self, button: impl Into<Option<Button>>) -> Self {
        self.buttons.extend(button.into());
        self
    }
}

/// Adds a marked-up line at the end of a post, in small print.
pub fn append(mut post: Post, line: &str) -> Post {
    let line = Markup::Markdown.aside(line);
    match &mut post.page {
        _ if line.is_empty() => {}
        Some(page) if length(&page.body()) + length(&line) < BODY_LIMIT => page.line(line),
        _ => post.text = clip(format!("{}\n{line}", post.text.trim_end()).trim(), MESSAGE_LIMIT),
    }
    post
}

impl Access<'_> {
    /// The foot for what this transaction has changed.
    pub fn receipt(&self) -> Result<ChangeReceipt, Error> {
        let Some(change) = self.change.get() else { return Ok(ChangeReceipt::default()) };
        let items = self.changed_by(change.id)?;
        let receipt = ChangeReceipt {
            line: self.audience_line(&items),
            buttons: vec![AppRoute::Undo(change.id).button("Undo")],
            has_private_item: items.iter().any(|item| item.camp != Camp::Server),
        };
        Ok(receipt.and((!items.is_empty()).then(|| AppRoute::Camp(Subject::Change(change.id)).button(WHO_SEES))))
    }

    /// The foot for an item that is only shown. Its buttons are for those who may change it.
    pub fn item_foot(&self, id: ItemId) -> Result<ChangeReceipt, Error> {
        let item = self.item(id)?;
        let mut buttons = Vec::new();
        if self.may_change(&item) {
            buttons = vec![AppRoute::Rename(id).button("Rename"), AppRoute::Camp(Subject::Item(id)).button(WHO_SEES)];
        }
        Ok(ChangeReceipt { has_private_item: item.camp != Camp::Server, line: self.audience_line(&[item]), buttons })
    }

    /// The items that a change touched, as they are now, as far as they have a camp and the member may change it.
    pub(super) fn changed_by(&self, change: ChangeId) -> Result<Vec<SavedItem>, Error> {
        let mut items = Vec::new();
        for id in self.guild.versions_before(change)?.into_iter().filter_map(|version| version.state.item.id) {
            items.extend(self.guild.item(id)?.filter(|state| !state.is_removed).map(|state| state.item));
        }
        items.retain(|item| item.kind.has_camps() && self.may_change(item));
        Ok(items)
    }

    pub(super) fn audience_line(&self, items: &[SavedItem]) -> String {
        const MOST_NAMED: usize = 3;
        let camps =
            items.iter().into_group_map_by(|item| item.camp).into_iter().sorted_by_key(|&(camp, _)| camp).collect_vec();
        let line = |(camp, items): &(Camp, Vec<&SavedItem>)| {
            let more = items.len().checked_sub(MOST_NAMED + 1).map(|more| format!(" and {} more", more + 1));
            let names = items.iter().take(MOST_NAMED).map(|item| &item.name).join(", ") + &more.unwrap_or_default();
            let names = if camps.len() > 1 { format!(": {}", Markup::Markdown.text(&names)) } else { String::new() };
            format!("👁 Seen by {}{names}", self.audience(*camp))
        };
        camps.iter().map(line).join("\n")
    }

    fn audience(&self, camp: Camp) -> String {
        match (camp, self.settings.role) {
            (Camp::Server, None) => "everybody in this server".into(),
            (Camp::Server, Some(role)) => format!("<@&{}> and the server's managers", role.0),
            (Camp::Role(role), _) => format!("<@&{}> only", role.0),
            (Camp::Member(user), _) => format!("{} only", Markup::Markdown.person(user)),
        }
    }
}
