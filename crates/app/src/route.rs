//! Where each button, menu and form leads.

use ringside_engine::{FightNumber, ReportId, UserId};
use ringside_message::{Route, RouteMenu};
use ringside_referee::BattleRoute;
use ringside_roster::route::RosterRoute;
use serde::{Deserialize, Serialize};

use crate::{Answer, Denial, Error, Request, battles, forget, reports, roster};

/// What a control that belongs to no game means.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum AppRoute {
    Share(ReportId),
    /// Stops the work for the request with this id.
    Cancel(u64),
    /// A fight of a match that was kept with its odds.
    Show(ReportId, FightNumber),
    /// Confirms that a member's data is to be deleted.
    Forget(UserId),
    /// Confirms that all of the guild's is.
    ForgetAll,
}

impl Route for AppRoute {}

#[derive(Deserialize)]
#[serde(untagged)]
enum AnyRoute {
    Menu(RouteMenu),
    App(AppRoute),
    Battle(BattleRoute),
    Roster(RosterRoute),
}

/// `values` are what was picked in a menu, or the fields of a form.
pub async fn follow(request: Request<'_>, id: &str, values: Vec<String>) -> Result<Answer, Error> {
    let read = |id: &str| serde_json::from_str(id).map_err(|_| Denial::UnknownRoute);
    let route = match (read(id)?, values.first()) {
        (AnyRoute::Menu(RouteMenu { .. }), Some(value)) => read(value)?,
        (route, _) => route,
    };
    match route {
        AnyRoute::Menu(_) => Ok(Answer::Acknowledge),
        AnyRoute::App(AppRoute::Share(id)) => reports::share(request, id).await,
        AnyRoute::App(AppRoute::Cancel(id)) => request.cancel(id),
        AnyRoute::App(AppRoute::Show(id, fight)) => battles::watch_kept(request, id, fight).await,
        AnyRoute::App(AppRoute::Forget(user)) => forget::member(request, user).await,
        AnyRoute::App(AppRoute::ForgetAll) => forget::guild(request).await,
        AnyRoute::Battle(BattleRoute { battle: (id, tap) }) => {
            battles::tap(request, id, tap, values.into_iter().next().unwrap_or_default()).await
        }
        AnyRoute::Roster(route) => roster::follow(request, route, values).await,
    }
}
