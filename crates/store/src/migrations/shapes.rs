//! Schema version 4. It brings the JSON of battles, posts and questions to one shape each, so that the code has no
//! defaults for keys that an earlier version did not write. A row that cannot be read stays as it is.

use rusqlite::types::{FromSql, ToSql};
use rusqlite::{Transaction, params};
use rusqlite_migration::HookResult;
use serde_json::{Map, Value, json};

use crate::sql::{Gzip, Json};

pub fn migrate(transaction: &Transaction) -> HookResult {
    rewrite(transaction, "battles", "body", |Gzip(body): Gzip<Vec<u8>>| {
        Some(Gzip(battle(serde_json::from_slice(&body).ok()?).to_string()))
    })?;
    let columns: [(_, _, fn(&mut Value)); 3] =
        [("outbox", "post", queued_post), ("reports", "post", report), ("predictions", "question", question)];
    for (table, column, convert) in columns {
        rewrite(transaction, table, column, |Json(mut value)| {
            convert(&mut value);
            Some(Json(value))
        })?;
    }
    Ok(())
}

/// Converts a column's values one at a time, since a guild may have any number of battles.
fn rewrite<Old: FromSql, New: ToSql>(
    transaction: &Transaction,
    table: &str,
    column: &str,
    convert: impl Fn(Old) -> Option<New>,
) -> rusqlite::Result<()> {
    let mut ids = transaction.prepare(&format!("SELECT id FROM {table} WHERE {column} NOTNULL"))?;
    let ids: Vec<i64> = ids.query_map([], |row| row.get(0))?.collect::<Result<_, _>>()?;
    let mut read = transaction.prepare(&format!("SELECT {column} FROM {table} WHERE id = ?1"))?;
    let mut write = transaction.prepare(&format!("UPDATE {table} SET {column} = ?2 WHERE id = ?1"))?;
    for id in ids {
        if let Some(new) = read.query_one([id], |row| Ok(row.get(0).ok()))?.and_then(&convert) {
            write.execute(params![id, new])?;
        }
    }
    Ok(())
}

fn add_missing(object: Option<&mut Value>, defaults: Value) {
    if let (Some(Value::Object(object)), Value::Object(defaults)) = (object, defaults) {
        for (key, default) in defaults {
            object.entry(key).or_insert(default);
        }
    }
}

pub(super) fn list(value: Option<&mut Value>) -> impl Iterator<Item = &mut Value> {
    value.and_then(Value::as_array_mut).into_iter().flatten()
}

fn member(member: Option<&mut Value>) {
    add_missing(member.filter(|member| member.get("fighter").is_some()), json!({ "is_edited": false, "lot": 0 }));
}

fn battle(mut saved: Map<String, Value>) -> Value {
    if let Some(Value::Object(mut battle)) = saved.remove("bout") {
        let settings = battle.remove("desk");
        battle.insert("settings".into(), settings.unwrap_or_default());
        saved.insert("battle".into(), battle.into());
    }
    let mut saved = Value::Object(saved);
    add_missing(saved.pointer_mut("/battle/settings"), json!({ "window": null, "stances": [], "handed": null }));
    add_missing(saved.get_mut("told"), json!({ "payout": false }));
    for entry in list(saved.pointer_mut("/battle/record/entries")) {
        member(entry.get_mut("entrant"));
    }
    saved
}

fn question(question: &mut Value) {
    for team in list(question.pointer_mut("/setup/teams")) {
        for own in list(team.get_mut("members")) {
            member(Some(own));
        }
    }
    add_missing(Some(question), json!({ "typical_wins": [null, null] }));
}

fn post(post: &mut Value) {
    let Some(post) = post.as_object_mut().filter(|post| post.contains_key("ping")) else { return };
    let mut pings = Vec::from_iter(post.remove("ping").filter(|ping| !ping.is_null()));
    if let Some(Value::Array(more)) = post.remove("more_pings") {
        pings.extend(more);
    }
    post.insert("pings".into(), pings.into());
}

fn queued_post(queued: &mut Value) {
    if let Some(own) = queued.get_mut("post") {
        post(own);
    }
}

/// A report is a post to share, a match with its seed, or something whose shape stays.
fn report(report: &mut Value) {
    post(report);
    let Some(options) = report.pointer_mut("/0/options") else { return };
    let Some(Value::Object(mut values)) = options.get("switches").cloned() else { return };
    let rules = values.remove("rules");
    values.insert("mode".into(), options.get("mode").cloned().unwrap_or_default());
    values.retain(|_, value| !value.is_null() && *value != "");
    *options = json!({ "rules": rules, "values": values });
}

#[cfg(test)]
mod tests {
    use super::*;

    fn converted(convert: fn(&mut Value), mut value: Value) -> Value {
        convert(&mut value);
        value
    }

    #[test]
    fn a_posts_pings_become_one_list() {
        for (old, pings) in [
            (json!({ "ping": null }), json!([])),
            (json!({ "ping": 5, "more_pings": [] }), json!([5])),
            (json!({ "ping": 5, "more_pings": [6, 7] }), json!([5, 6, 7])),
        ] {
            assert_eq!(converted(report, old.clone()), json!({ "pings": pings }));
            assert_eq!(converted(queued_post, json!({ "post": old })), json!({ "post": { "pings": pings } }));
        }
    }

    #[test]
    fn a_kept_match_keeps_its_rules_and_the_options_that_were_given() {
        let switches = json!({ "rules": "dice", "pets": null, "round_cap": 9 });
        for (mode, values) in
            [("", json!({ "round_cap": 9 })), ("aggressor", json!({ "round_cap": 9, "mode": "aggressor" }))]
        {
            let old = json!([{ "options": { "switches": switches, "mode": mode }, "sides": ["A", "B"] }, 7]);
            let new = json!([{ "options": { "rules": "dice", "values": values }, "sides": ["A", "B"] }, 7]);
            assert_eq!(converted(report, old), new);
        }
    }
}
