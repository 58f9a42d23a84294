//! Buttons and forms. Each carries its meaning in its id, so it still works after a restart.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use poise::FrameworkError;
use poise::serenity_prelude::{ActionRowComponent, FullEvent, Interaction};
use serde::{Deserialize, Serialize};

use super::call::{Call, call};
use super::commands::{battle, team};
use super::{Bot, Fault, intake};
use crate::rules::arena::grid::Cell;
use crate::rules::{FightNumber, Seed};
use crate::store::{OfferId, TeamId};
use crate::view::Button;

/// An id is this as JSON. Old messages keep theirs, so a variant never changes.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Route {
    /// The form that takes templates.
    Paste,
    /// Opens that form again on what was last refused.
    Mend,
    Watch(OfferId, Seed, FightNumber),
    /// Chooses which of a team's slots to place.
    Lift(TeamId, usize),
    Place(TeamId, usize, Cell),
}

impl Route {
    pub fn id(self) -> String {
        serde_json::to_string(&self).expect("a route is plain data")
    }

    pub fn button(self, label: impl Into<String>) -> Button {
        Button { id: self.id(), label: label.into(), lit: false }
    }
}

pub async fn hear(bot: &Arc<Bot>, event: &FullEvent) -> Result<(), Fault> {
    let answered = AtomicBool::new(false);
    let (call, id, values) = match event {
        FullEvent::InteractionCreate { interaction: Interaction::Component(click) } => {
            (call!(bot, click, &answered), &click.data.custom_id, Vec::new())
        }
        FullEvent::InteractionCreate { interaction: Interaction::Modal(form) } => {
            let fields = form.data.components.iter().flat_map(|row| &row.components);
            let text =
                |field: &_| if let ActionRowComponent::InputText(field) = field { field.value.clone() } else { None };
            (call!(bot, form, &answered), &form.data.custom_id, fields.filter_map(text).collect())
        }
        _ => return Ok(()),
    };
    if let Err(fault) = follow(&call, id, values).await {
        call.report(&fault).await;
    }
    Ok(())
}

async fn follow(call: &Call<'_>, id: &str, values: Vec<String>) -> Result<(), Fault> {
    match serde_json::from_str(id).map_err(|_| Fault::refused("that button no longer means anything"))? {
        Route::Paste => intake::take_form(call, values).await,
        Route::Mend => intake::reopen_form(call).await,
        Route::Watch(offer, seed, fight) => battle::watch_offer(call, offer, seed, fight).await,
        Route::Lift(id, slot) => team::arrange(call, id, slot, None).await,
        Route::Place(id, slot, cell) => team::arrange(call, id, slot, Some(cell)).await,
    }
}

/// Every failed command gets an answer, which poise alone would not see to.
pub async fn report(error: FrameworkError<'_, Arc<Bot>, Fault>) {
    let Some(poise::Context::Application(context)) = error.ctx() else { return tracing::warn!("{error}") };
    let fault = match error {
        FrameworkError::Command { error, .. } => error,
        FrameworkError::GuildOnly { .. } => Fault::refused("this works only in a server"),
        error => {
            tracing::error!("{error}");
            Fault::refused("I could not carry that command out. Try it again in a minute")
        }
    };
    Call::from(context).report(&fault).await;
}
