//! Where each button, menu and form leads.

use ringside_engine::stored::Camp;
use ringside_engine::{BattleId, ChangeId, ChannelId, FightNumber, ItemId, PredictionId, ReportId, RulesId, UserId};
use ringside_message::{Route, RouteMenu};
use ringside_referee::{BattleRoute, Options, Pace};
use ringside_roster::route::RosterRoute;
use serde::{Deserialize, Serialize};

use crate::battles::ongoing;
use crate::help::HelpTopic;
use crate::items::{self, Subject};
use crate::{Answer, Denial, Error, Request, battles, forget, help, odds, reports, roster};

/// What a control that belongs to no game means.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum AppRoute {
    Help(HelpTopic),
    SampleOdds,
    /// Opens a lobby under some rules, or else asks which.
    OpenLobby(Option<RulesId>),
    Share(ReportId),
    /// Shares private odds, whose buttons are then everybody's.
    ShareOdds(ReportId, PredictionId),
    /// Shows this member an answer that could not be posted.
    Reveal(UserId, ReportId),
    Undo(ChangeId),
    /// Gives an item the body that it had before a change.
    Restore(ItemId, ChangeId),
    /// Opens the form that takes a new name, and is that form.
    Rename(ItemId),
    /// Asks which camp some things are to be in.
    Camp(Subject),
    Move(Subject, Camp),
    /// Stops the work for the request with this id.
    Cancel(u64),
    /// The same from a list, where the work's own reply is not in sight.
    Dequeue(u64),
    /// Asks whether the battle or the replay in a thread is to end.
    AskEnd(ChannelId, BattleId),
    End(ChannelId, BattleId),
    /// A fight of a match that was kept with its odds.
    Show(ReportId, FightNumber),
    /// Confirms that a fight with something of a camp's in it is to be told in the channel.
    WatchHere(ReportId),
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
        AnyRoute::App(AppRoute::Help(topic)) => Ok(Answer::Update(help::page(request.app, topic))),
        AnyRoute::App(AppRoute::SampleOdds) => odds::of_samples(request).await,
        AnyRoute::App(AppRoute::OpenLobby(None)) => battles::choose_rules(request).await,
        AnyRoute::App(AppRoute::OpenLobby(Some(rules))) => {
            battles::open(request, Options::under(rules), None, Pace::default()).await
        }
        AnyRoute::App(AppRoute::Share(id)) => reports::share(request, id, None).await,
        AnyRoute::App(AppRoute::ShareOdds(id, odds)) => reports::share(request, id, Some(odds)).await,
        AnyRoute::App(AppRoute::Reveal(user, id)) => reports::reveal(request, user, id).await,
        AnyRoute::App(AppRoute::Undo(change)) => items::undo(request, change).await,
        AnyRoute::App(AppRoute::Restore(id, change)) => items::restore(request, id, change).await,
        AnyRoute::App(AppRoute::Rename(id)) => items::rename(request, id, values.into_iter().next()).await,
        AnyRoute::App(AppRoute::Camp(subject)) => items::choose_camp(request, subject).await,
        AnyRoute::App(AppRoute::Move(subject, camp)) => items::move_to(request, subject, camp).await,
        AnyRoute::App(AppRoute::Cancel(id)) => request.cancel(id),
        AnyRoute::App(AppRoute::Dequeue(id)) => ongoing::dequeue(request, id),
        AnyRoute::App(AppRoute::AskEnd(channel, battle)) => ongoing::ask_to_end(request, channel, battle).await,
        AnyRoute::App(AppRoute::End(channel, battle)) => ongoing::end(request, channel, battle).await,
        AnyRoute::App(AppRoute::Show(id, fight)) => battles::watch_kept(request, id, fight).await,
        AnyRoute::App(AppRoute::WatchHere(id)) => battles::watch_confirmed(request, id).await,
        AnyRoute::App(AppRoute::Forget(user)) => forget::member(request, user).await,
        AnyRoute::App(AppRoute::ForgetAll) => forget::guild(request).await,
        AnyRoute::Battle(BattleRoute { battle: (id, tap) }) => {
            battles::tap(request, id, tap, values.into_iter().next().unwrap_or_default()).await
        }
        AnyRoute::Roster(route) => roster::follow(request, route, values).await,
    }
}
