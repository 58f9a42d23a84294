//! Ringside's use cases, each written once.
//!
//! A front end makes a [`Request`] of what a user did, calls a use case, and shows its [`Answer`]. It lends the app a
//! [`Responder`] for that one request and a [`ChatService`] for battles' threads, and the app knows no more of it.
//! `visibility` decides who sees what and `access` who changes it, a battle changes only in `battles::transaction`, and
//! simulation and SQLite never run on the async runtime's threads.

mod access;
mod app;
pub mod backups;
pub mod battles;
mod chat;
pub mod complete;
mod error;
pub mod forget;
pub mod forms;
pub mod guilds;
pub mod help;
mod items;
mod jobs;
mod keyed_mutex;
mod library;
pub mod lookup;
mod matches;
pub mod odds;
pub mod outbox;
pub mod overhear;
mod pictures;
mod queue;
mod rate_limit;
mod reports;
mod request;
pub mod roster;
pub mod route;
pub mod settings;
mod visibility;

pub use access::Member;
pub use app::{App, Workload, open_store};
pub use chat::{ChatError, ChatErrorKind, ChatService};
pub use error::{Denial, Error};
pub use keyed_mutex::KeyedMutex;
pub use pictures::{Ocr, ReadPicture};
pub use request::{Answer, Audience, Request, Responder, Upload};
pub use visibility::host_library;
