//! The slash commands that are one game's own.

pub mod arena;
pub mod boss;
pub mod cards;
pub mod dice;

use ringside_app::{Answer, Error, Request};
use ringside_boss::bosses::BossRoute;
use ringside_dice::characters::DiceRoute;
use serde::Deserialize;

/// The routes of the controls that these commands make. All others are the app's.
#[derive(Deserialize)]
#[serde(untagged)]
pub enum GameRoute {
    Boss(BossRoute),
    Dice(DiceRoute),
}

pub async fn follow(request: Request<'_>, route: GameRoute, values: Vec<String>) -> Result<Answer, Error> {
    match route {
        GameRoute::Boss(route) => boss::follow(request, route).await,
        GameRoute::Dice(route) => dice::follow(request, route, values).await,
    }
}
