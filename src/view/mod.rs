//! Events and reports as text and pictures, for Discord or a terminal. It knows Discord's size limits, and
//! nothing of serenity.

pub mod advice;
mod arena;
pub mod bench;
pub mod boss;
pub mod bracket;
pub mod card;
pub mod cards;
mod changes;
pub mod classes;
pub mod details;
pub mod dice;
pub mod figures;
pub mod forget;
pub mod help;
pub mod history;
mod markup;
pub mod odds;
pub mod picture;
mod post;
pub mod ranking;
pub mod receipt;
pub mod results;
pub mod ring;
pub mod route;
pub mod sheet;
pub mod show;
mod tale;
pub mod team;
pub mod unknowns;

pub use markup::{Markup, badge};
pub use post::{Attachment, Button, MAX_OPTIONS, MESSAGE_LIMIT, Menu, OPTION_LIMIT, Page, Post, clip, length, pack};
