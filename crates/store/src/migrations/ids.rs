//! Schema version 5. It gives fighters, teams, results and the games' other things ids and the whole server's camp, and
//! has whatever named one of them refer to its id. A row that cannot be read keeps what it has.

use std::collections::HashMap;

use itertools::Itertools;
use ringside_engine::UserId;
use ringside_engine::names::identity;
use rusqlite::{Params, Result, Row, Transaction, params};
use rusqlite_migration::HookResult;
use serde_json::{Value, json};

use super::shapes::list;
use crate::sql::{Gzip, Id, Json};

const ANONYMOUS: i64 = UserId::ANONYMOUS.0.cast_signed();
/// No item has this id, so a copy with it counts as forgotten.
const FORGOTTEN: i64 = 0;

struct Migration<'a> {
    file: &'a Transaction<'a>,
    /// Each item's id, by its kind and its key.
    ids: HashMap<(String, String), i64>,
}

/// What an item has besides its id and its camp.
struct NewItem<'a> {
    kind: &'a str,
    name: &'a str,
    owners: [i64; 2],
    written_at: i64,
    body: &'a str,
}

pub fn migrate(file: &Transaction) -> HookResult {
    let mut migration = Migration { file, ids: HashMap::new() };
    migration.fighters_and_kept_things()?;
    migration.teams()?;
    migration.battles()?;
    migration.predictions()?;
    Ok(file.execute_batch(
        "DROP TABLE members; DROP TABLE old_lacks; DROP TABLE teams; DROP TABLE fighters; DROP TABLE kept;
         DROP TABLE old_predictions; ALTER TABLE battles DROP is_unwanted",
    )?)
}

fn parsed(json: &str) -> Value {
    serde_json::from_str(json).unwrap_or_default()
}

impl Migration<'_> {
    fn rows<T: for<'r> TryFrom<&'r Row<'r>, Error = rusqlite::Error>>(
        &self,
        sql: &str,
        params: impl Params,
    ) -> Result<Vec<T>> {
        self.file.prepare(sql)?.query_map(params, |row| T::try_from(row))?.collect()
    }

    fn id(&self, kind: &str, name: &str) -> Option<i64> {
        self.ids.get(&(kind.to_owned(), identity(name))).copied()
    }

    fn add(&mut self, id: Option<i64>, item: NewItem) -> Result<i64> {
        let NewItem { kind, name, owners: [owner, added_by], written_at, body } = item;
        let fresh =
            || self.file.query_one("UPDATE counters SET last_id = last_id + 1 RETURNING last_id", [], |row| row.get(0));
        let id = id.map_or_else(fresh, Ok)?;
        self.file.execute(
            r#"INSERT INTO items VALUES (?1, ?2, ?3, ?4, '"server"', ?5, ?6, ?7, ?8, ?8 = 'null')"#,
            params![id, Json(kind), identity(name), name, owner, added_by, written_at, body],
        )?;
        self.ids.insert((kind.to_owned(), identity(name)), id);
        Ok(id)
    }

    fn fighters_and_kept_things(&mut self) -> Result<()> {
        let fighters: Vec<(String, String, i64, i64, i64)> =
            self.rows("SELECT key, sheet, author, added_by, pasted_at FROM fighters ORDER BY key", [])?;
        for (key, body, author, added_by, written_at) in &fighters {
            let sheet = parsed(body);
            let name = sheet["name"].as_str().filter(|name| identity(name) == *key).unwrap_or(key);
            let owners = [*author, *added_by];
            let id = self.add(None, NewItem { kind: "fighter", name, owners, written_at: *written_at, body })?;
            self.file
                .execute("INSERT INTO lacks SELECT ?1, skill FROM old_lacks WHERE fighter = ?2", params![id, key])?;
        }
        let kept: Vec<(Json<String>, String, i64, String, i64)> =
            self.rows("SELECT rules, name, owner, body, unixepoch() FROM kept ORDER BY rules, key", [])?;
        for (Json(kind), name, owner, body, now) in &kept {
            self.add(None, NewItem { kind, name, owners: [*owner; 2], written_at: *now, body })?;
        }
        Ok(())
    }

    /// A team keeps its id, which old buttons have. Its last match becomes that of whoever saved it.
    fn teams(&mut self) -> Result<()> {
        let teams: Vec<(i64, String, i64, String, i64)> =
            self.rows("SELECT id, name, saved_by, last_match, unixepoch() FROM teams", [])?;
        for (id, name, owner, _, now) in &teams {
            let members: Vec<(String, String, String)> =
                self.rows("SELECT fighter, cell, edits FROM members WHERE team = ?1 ORDER BY slot", [id])?;
            let members = members.iter().map(|(fighter, cell, edits)| {
                json!({ "fighter": self.id("fighter", fighter), "cell": parsed(cell), "edits": parsed(edits) })
            });
            let body = json!({ "members": members.collect_vec() }).to_string();
            self.add(Some(*id), NewItem { kind: "team", name, owners: [*owner; 2], written_at: *now, body: &body })?;
        }
        for (id, _, owner, last_match, _) in &teams {
            let mut last_match = parsed(last_match);
            if let Some(opponent) = last_match["opponent"].as_str().and_then(|side| self.side(side)) {
                last_match["opponent"] = json!(opponent);
                self.file
                    .execute("INSERT INTO last_matches VALUES (?1, ?2, ?3)", params![owner, id, Json(last_match)])?;
            }
        }
        Ok(())
    }

    /// A side was a team's name, or fighters' names with commas between them and in quotes if they had one.
    fn side(&self, text: &str) -> Option<Vec<i64>> {
        if let Some(team) = self.id("team", text) {
            return Some(vec![team]);
        }
        let is_in_quotes = |piece: &str| piece.starts_with('"') && !piece.ends_with('"');
        let names = text
            .split(", ")
            .map(String::from)
            .coalesce(|name, next| if is_in_quotes(&name) { Ok(format!("{name}, {next}")) } else { Err((name, next)) });
        names.map(|name| self.id("fighter", &name).or(self.id("fighter", name.trim_matches('"')))).collect()
    }

    /// The id of a fighter that a battle or some odds have a copy of. One that has since left the roster gets a removed
    /// item, so that its sheet is not for everybody to read.
    fn copied_fighter(&mut self, name: &str, player: Option<u64>) -> Result<i64> {
        let owners = [player.map_or(ANONYMOUS, u64::cast_signed); 2];
        match self.id("fighter", name) {
            Some(id) => Ok(id),
            None => self.add(None, NewItem { kind: "fighter", name, owners, written_at: 0, body: "null" }),
        }
    }

    fn battles(&mut self) -> Result<()> {
        let battles: Vec<(i64, bool, String)> = self.rows("SELECT id, is_unwanted, headline FROM battles", [])?;
        for (id, is_unwanted, headline) in battles {
            let read = |row: &Row| Ok(row.get::<_, Gzip<Vec<u8>>>(0).ok());
            let body = self.file.query_one("SELECT body FROM battles WHERE id = ?1", [id], read)?;
            let Some(mut saved) = body.and_then(|Gzip(body)| serde_json::from_slice::<Value>(&body).ok()) else {
                continue;
            };
            let Some(battle) = saved.get("battle").filter(|battle| battle["settings"].is_object()) else { continue };
            let (is_over, past) = (battle["settings"]["phase"] == "over", &battle["past"]);
            let was_stopped = is_over && past.is_object() && past["outcome"].is_null();
            let mut people = vec![battle["settings"]["referee"].clone()];
            let round = saved["told"]["round"].as_u64().unwrap_or(0);
            for entry in list(saved.pointer_mut("/battle/record/entries")) {
                people.push(entry["player"].clone());
                self.link_entry(entry, is_unwanted)?;
            }
            let battle = &mut saved["battle"];
            battle["round"] = json!(round);
            battle["is_redacted"] = json!(false);
            battle["settings"]["number"] = json!(id);
            battle["settings"]["trusted"] = json!([]);
            let mut headline = parsed(&headline);
            // A battle that an update stopped had no outcome, and so was missing from the history.
            if was_stopped && headline.is_object() {
                headline["outcome"] = json!({ "winner": null, "rounds": round, "turns": 0, "timed_out": false });
                battle["past"]["outcome"] = headline["outcome"].clone();
            }
            // It was not noted who asked to be forgotten.
            people.retain(|person| !person.is_null());
            self.file.execute(
                "UPDATE battles SET body = ?2, headline = ?3, forgotten = ?4 WHERE id = ?1",
                params![id, Gzip(saved.to_string()), Json(headline), is_unwanted.then_some(Json(people))],
            )?;
        }
        Ok(())
    }

    fn link_entry(&mut self, entry: &mut Value, is_unwanted: bool) -> Result<()> {
        let player = entry["player"].as_u64();
        let Some(Value::Object(entrant)) = entry.get_mut("entrant") else { return Ok(()) };
        for (key, copies) in entrant {
            let (kind, copies) = match key.as_str() {
                "fighter" | "before_edits" => ("fighter", vec![copies]),
                "boss" => ("boss", vec![copies]),
                "parts" => ("dice", list(Some(copies)).collect()),
                _ => continue,
            };
            for copy in copies {
                let Some(name) = copy["name"].as_str() else { continue };
                let id = match self.id(kind, name) {
                    None if is_unwanted => Some(FORGOTTEN),
                    None if kind == "fighter" => Some(self.copied_fighter(name, player)?),
                    id => id,
                };
                if let Some(id) = id {
                    copy["id"] = json!(id);
                }
            }
        }
        Ok(())
    }

    /// Nobody noted who asked for these or whether in private, so only their own buttons lead to them.
    fn predictions(&mut self) -> Result<()> {
        type Old = (i64, i64, String, String, String, f64, Option<String>, Option<u8>, Option<Id<UserId>>);
        let columns = "id, given_at, first, second, titles, chance, question, winner, recorded_by";
        for old in self.rows::<Old>(&format!("SELECT {columns} FROM old_predictions ORDER BY id"), [])? {
            let (id, given_at, first, second, titles, chance, question, winner, recorder) = old;
            let mut question = question.map(|question| parsed(&question));
            for team in list(question.as_mut().and_then(|question| question.pointer_mut("/setup/teams"))) {
                for member in list(team.get_mut("members")) {
                    let mut entry = json!({ "entrant": member.take() });
                    self.link_entry(&mut entry, false)?;
                    *member = entry["entrant"].take();
                }
            }
            let fighters = [first, second]
                .map(|keys| keys.lines().filter_map(|key| self.id("fighter", key)).sorted().collect_vec());
            let body = json!({
                "fighters": fighters, "titles": parsed(&titles), "chance": chance, "terms": "", "is_what_if": false, "edition": "",
            });
            self.file.execute(
                "INSERT INTO predictions VALUES (?1, ?2, ?3, 0, 'null', '[]', ?4, ?5)",
                params![id, given_at, ANONYMOUS, Json(&body), question.map(Json)],
            )?;
            if let Some(winner) = winner {
                let recorder = recorder.map(Id::get).filter(|user| user.0 != 0).unwrap_or(UserId::ANONYMOUS);
                let body =
                    json!({ "odds": id, "given_at": given_at, "prediction": body, "winner": winner }).to_string();
                let owners = [recorder.0.cast_signed(); 2];
                self.add(
                    None,
                    NewItem { kind: "result", name: &id.to_string(), owners, written_at: given_at, body: &body },
                )?;
            }
        }
        Ok(())
    }
}
