//! A dice battle at a choice, with its statuses by name, so that it can go on under later content.

use itertools::Itertools;
use ringside_engine::{Outcome, Progress, Restored, Rolls, Seat};
use serde::{Deserialize, Serialize};

use crate::content::Content;
use crate::event::Fate;
use crate::state::{ActiveStatus, Fighter, State};

/// A dice battle in the form in which it is stored.
#[derive(Debug, Serialize, Deserialize)]
pub struct Position {
    rolls: Rolls,
    progress: Progress,
    outcome: Option<Outcome>,
    fighters: Vec<FighterPosition>,
    order: Vec<Seat>,
    place: usize,
}

#[derive(Debug, Serialize, Deserialize)]
struct FighterPosition {
    hp: i32,
    statuses: Vec<StatusPosition>,
    #[serde(default)]
    marks: Vec<(String, u8)>,
    fate: Option<Fate>,
}

#[derive(Debug, Serialize, Deserialize)]
struct StatusPosition {
    name: String,
    turns: u8,
    is_running: bool,
}

impl Position {
    pub fn of(state: &State) -> Self {
        let State { rolls, progress, outcome, fighters, order, place } = state.clone();
        let status = |ActiveStatus { status, turns, is_running }| StatusPosition {
            name: status.name.clone(),
            turns,
            is_running,
        };
        let fighter = |Fighter { hp, statuses, marks, fate }| FighterPosition {
            marks,
            hp,
            statuses: statuses.into_iter().map(status).collect(),
            fate,
        };
        Self { rolls, progress, outcome, fighters: fighters.into_iter().map(fighter).collect(), order, place }
    }

    pub fn restore(self, content: &'static Content) -> Restored<State> {
        let Self { rolls, progress, outcome, fighters, order, place } = self;
        let names = fighters.iter().flat_map(|fighter| &fighter.statuses).map(|status| &status.name);
        let missing = names.filter(|name| content.status(name).is_none()).unique().cloned().collect();
        let status = |StatusPosition { name, turns, is_running }| {
            Some(ActiveStatus { status: content.status(&name)?, turns, is_running })
        };
        let fighter = |FighterPosition { hp, statuses, marks, fate }| Fighter {
            marks,
            hp,
            statuses: statuses.into_iter().filter_map(status).collect(),
            fate,
        };
        let fighters = fighters.into_iter().map(fighter).collect();
        Restored { state: State { rolls, progress, outcome, fighters, order, place }, missing }
    }
}
