//! The steps from an empty file to today's. Released steps are never edited: a change is a new step.

mod ids;
mod shapes;

use rusqlite::{Transaction, params};
use rusqlite_migration::{HookResult, M, Migrations};

pub fn all(mark_unseen: impl Fn(&mut [String]) + Clone + Send + Sync + 'static) -> Migrations<'static> {
    Migrations::new(vec![
        M::up(include_str!("1.sql")),
        M::up(include_str!("2.sql")),
        M::up_with_hook("", move |transaction: &Transaction| convert_sheets(transaction, &mark_unseen)),
        M::up_with_hook("", shapes::migrate),
        M::up_with_hook(include_str!("5.sql"), ids::migrate).foreign_key_check(),
        M::up(include_str!("6.sql")),
        M::up(include_str!("7.sql")),
    ])
}

fn convert_sheets(transaction: &Transaction, convert: impl Fn(&mut [String])) -> HookResult {
    let mut query = transaction.prepare("SELECT key, sheet FROM fighters ORDER BY key")?;
    let rows = query.query_map([], |row| <(String, String)>::try_from(row))?;
    let (keys, mut sheets): (Vec<String>, Vec<String>) = rows.collect::<Result<_, _>>()?;
    convert(&mut sheets);
    for (key, sheet) in keys.iter().zip(&sheets) {
        transaction.execute("UPDATE fighters SET sheet = ?2 WHERE key = ?1", params![key, sheet])?;
    }
    Ok(())
}
