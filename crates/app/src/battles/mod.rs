//! Battles in threads, under any rules: opening, playing and replaying them.

mod history;
pub(crate) mod ongoing;
mod open;
mod play;
mod records;
mod rematch;
mod threads;
pub(crate) mod transaction;

pub use history::{history, replay};
pub use open::{challenge, open, watch};
pub(crate) use open::{change_note, choose_rules, show, watch_confirmed, watch_kept};
pub(crate) use play::tap;
pub use play::{first_in_battle, hint, order, reactions, referee, roll, status, turn_order};
pub use threads::is_busy;
pub(crate) use threads::{MAX_THREADS, MAX_THREADS_OF_MEMBER};
