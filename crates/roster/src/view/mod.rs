//! The arena's reports and battles as text and pictures.

pub mod advice;
pub(crate) mod battle;
pub mod bracket;
mod changes;
pub(crate) mod classes;
pub(crate) mod description;
pub mod details;
pub mod editor;
pub mod odds;
pub mod picture;
pub mod ranking;
pub mod receipt;
pub mod results;
pub mod screenshots;
pub mod sheet;
pub mod team;
pub(crate) mod unknowns;

pub mod battle_report;
pub mod check;
pub mod why;
