//! Where each button, menu and form leads.

use super::call::Call;
use super::commands::{advice, battle, bench, bracket, dice, forget, odds, play, result, roster, team};
use super::{Fault, intake, reports};
use crate::view::route::Route;

/// `values` are what was picked in a menu, or the fields of a form.
pub async fn follow(call: &Call<'_>, id: &str, values: Vec<String>) -> Result<(), Fault> {
    let read = |id: &str| serde_json::from_str(id).map_err(|_| Fault::refused("that button no longer means anything"));
    let route = match (read(id)?, values.first()) {
        (Route::Menu(_), Some(value)) => read(value)?,
        (route, _) => route,
    };
    match route {
        Route::Menu(_) => call.acknowledge().await,
        Route::Paste => intake::take_form(call, values).await,
        Route::Mend => intake::reopen_form(call).await,
        Route::List(ranking, page) => call.update(&roster::ranked(call, ranking, page).await?).await,
        Route::Share(id) => reports::share(call, id).await,
        Route::Watch(id, fight) => battle::watch_prediction(call, id, fight).await,
        Route::Read(id, fight) => battle::read_prediction(call, id, fight).await,
        Route::Show(id, fight) => battle::watch_request(call, id, fight).await,
        Route::Details(id) => odds::tell_details(call, odds::question(call, id).await?).await,
        Route::Result(id, winner) => result::tap(call, id, winner).await,
        Route::Lift(id, tag) => team::arrange(call, id, tag, None).await,
        Route::Place(id, tag, cell) => team::arrange(call, id, tag, Some(cell)).await,
        Route::Placed(id) => team::finish_placing(call, id).await,
        Route::Bench(spot, step) => bench::tap(call, spot, step, values).await,
        Route::Cancel(id) => call.cancel(id).await,
        Route::Advice(id, action) => advice::tap(call, id, action).await,
        Route::Pairings(id) => bracket::take_form(call, id, values).await,
        Route::Characters => dice::take_form(call, values).await,
        Route::MendCharacters => dice::open_form(call).await,
        Route::Reopen(id) => bracket::open_form(call, id).await,
        Route::Forget(user) => forget::member(call, user).await,
        Route::ForgetAll => forget::guild(call).await,
        Route::Battle(id, tap) => play::tap(call, id, tap, values.into_iter().next().unwrap_or_default()).await,
    }
}
