//! The arena's rules, one scenario each. Expected numbers come from the game's formulas and cards.

mod creatures;
mod entries;
mod examples;
mod fantomons;
mod files;
mod grades;
mod hits;
mod known_entries;
mod moves;
mod one_hit;
mod properties;
mod saves;
mod skills;
mod statuses;
mod summons;
mod tables;
mod targeting;
mod triggers;
mod turns;

use crate::scenario::content;
