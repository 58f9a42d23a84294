//! The arena's rules, one scenario each. Expected numbers come from the game's formulas and cards.

mod creatures;
mod entries;
mod examples;
mod fantomons;
mod files;
mod grades;
mod hits;
mod moves;
mod one_hit;
mod properties;
mod saves;
pub mod scenario;
mod skills;
mod statuses;
mod summons;
mod tables;
mod targeting;
mod triggers;
mod turns;

use std::sync::LazyLock;

use super::content::Content;

pub fn content() -> &'static Content {
    static CONTENT: LazyLock<Content> = LazyLock::new(|| Content::load(&[]).unwrap());
    &CONTENT
}
