//! Gives a fighter or a team another name. Its teams, results and battles follow it, since they go by its id.

use ringside_engine::ItemId;
use ringside_engine::stored::{ItemKind, SavedItem};
use ringside_message::{Field, Form, Markup, Post};
use ringside_referee::typed::{MAX_NAME, tidy_name};

use crate::route::AppRoute;
use crate::visibility::name_space;
use crate::{Answer, Denial, Error, Request};

/// With no name, it opens the form that asks for one.
pub async fn rename(request: Request<'_>, id: ItemId, typed: Option<String>) -> Result<Answer, Error> {
    request
        .transact(move |access| {
            let item = access.own_item(id)?;
            if name_space(&item.kind) != ItemKind::FIGHTER {
                return Err(Denial::UnknownRoute.into());
            }
            let Some(name) = typed.as_deref().map(tidy_name) else {
                let field =
                    Field { is_one_line: true, max_length: MAX_NAME as u16, ..Field::new("name", "New name", "") };
                return Ok(Answer::Form(Form::new(AppRoute::Rename(id), "Rename", [field]).filled([item.name])));
            };
            if !(1..=MAX_NAME).contains(&name.chars().count()) {
                return Err(Denial::NameLength.into());
            }
            let text = format!("Renamed {} to {}.", Markup::Markdown.bold(&item.name), Markup::Markdown.bold(&name));
            access.put(SavedItem { name, ..item })?;
            Ok(Answer::private(access.receipt()?.on(Post::text(text))))
        })
        .await
}
