//! Events and reports as text, for Discord or a terminal. It knows Discord's size limits, and
//! nothing of serenity.

pub mod card;
pub mod classes;
mod figures;
pub mod help;
pub mod history;
mod markup;
pub mod odds;
mod post;
pub mod receipt;
pub mod sheet;
pub mod story;
pub mod team;

pub use markup::Markup;
pub use post::{Attachment, Button, Page, Post, clip, length};
