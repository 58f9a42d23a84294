//! The steps from an empty file to today's. Released steps are never edited: a change is a new step.

#[cfg(test)]
mod tests;
mod unseen;

use std::sync::LazyLock;

use rusqlite_migration::{M, Migrations};

pub static MIGRATIONS: LazyLock<Migrations> = LazyLock::new(|| {
    Migrations::new(vec![
        M::up(include_str!("1.sql")),
        M::up(include_str!("2.sql")),
        M::up_with_hook("", unseen::migrate),
    ])
});
