//! Moves things from one camp to another.

use itertools::Itertools;
use ringside_engine::stored::{Camp, SavedItem};
use ringside_engine::{ChangeId, ItemId};
use ringside_message::{Markup, Post, Route, clip};
use serde::{Deserialize, Serialize};

use super::append;
use super::undo::NAMES_LIMIT;
use crate::access::Access;
use crate::route::AppRoute;
use crate::{Answer, Denial, Error, Request};

/// The things that a button is about: one item, or all that a change touched.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Subject {
    Item(ItemId),
    Change(ChangeId),
}

impl Access<'_> {
    fn movable(&self, subject: Subject) -> Result<Vec<SavedItem>, Error> {
        let mut items = match subject {
            Subject::Item(id) => vec![self.own_item(id)?],
            Subject::Change(change) => self.changed_by(change)?,
        };
        items.retain(|item| item.kind.has_camps());
        if items.is_empty() { Err(Denial::NothingToMove.into()) } else { Ok(items) }
    }

    /// The camps that the member can put some things in, with their labels. Nobody can keep what is another's to themselves.
    fn destinations(&self, items: &[SavedItem]) -> Vec<(Camp, String)> {
        let user = self.caller().id;
        let roles = self.camps().map(|camp| (Camp::Role(camp.role), camp.name.clone()));
        let own = items.iter().all(|item| item.owner == user).then(|| (Camp::Member(user), "Only me".into()));
        [(Camp::Server, "The whole server".into())].into_iter().chain(roles).chain(own).collect()
    }
}

pub async fn choose_camp(request: Request<'_>, subject: Subject) -> Result<Answer, Error> {
    request
        .transact(move |access| {
            let items = access.movable(subject)?;
            let text = if access.settings.camps.is_empty() {
                "Who is to see it? A manager can give a role a camp of its own with `/settings camp`."
            } else {
                "Who is to see it?"
            };
            let button = |(camp, label)| {
                AppRoute::Move(subject, camp).button(label).highlighted(items.iter().all(|item| item.camp == camp))
            };
            let post = append(Post::text(text), &access.audience_line(&items));
            Ok(Answer::private(access.destinations(&items).into_iter().map(button).fold(post, Post::and)))
        })
        .await
}

pub async fn move_to(request: Request<'_>, subject: Subject, camp: Camp) -> Result<Answer, Error> {
    request
        .transact(move |access| {
            let items = access.movable(subject)?;
            if access.destinations(&items).iter().all(|&(own, _)| own != camp) {
                return Err(Denial::NotYourCamp.into());
            }
            let names = clip(&items.iter().map(|item| &item.name).join(", "), NAMES_LIMIT);
            for item in items.into_iter().filter(|item| item.camp != camp) {
                access.put(SavedItem { camp, ..item })?;
            }
            let text = if access.change.get().is_some() {
                format!("Moved {}.", Markup::Markdown.text(&names))
            } else {
                "It is there already.".into()
            };
            Ok(Answer::Update(access.receipt()?.on(Post::text(text))))
        })
        .await
}
