//! What the bot says, for any front end: text, pages, controls and pictures.
//!
//! Whatever a user wrote goes through [`Markup::text`] or one of its kin, and so stays text. A [`Post`] keeps to the size
//! limits of Discord, which are the tightest that we serve.

mod controls;
pub mod figures;
mod markup;
pub mod picture;
mod post;
pub mod story;
pub mod themes;

pub use controls::{Button, FIELD_LIMIT, Field, Form, MAX_OPTIONS, Menu, MenuOption, OPTION_LIMIT, Route, RouteMenu};
pub use markup::{Markup, Tint, badge};
pub use post::{Attachment, BODY_LIMIT, MESSAGE_LIMIT, Page, Post, clip, length, pack};
