//! Files that releases wrote. `tests/fixtures/v2` was written by the release whose schema is version 2.

use std::path::{Path, PathBuf};

use itertools::Itertools;
use ringside_arena::Matchup;
use ringside_arena::fighter::Fighter;
use ringside_arena::setup::SwitchChoices;
use ringside_arena::stat::{Pair, Stat};
use rusqlite::Connection;
use rusqlite::types::Value;
use tempfile::TempDir;

use super::MIGRATIONS;
use crate::host;
use crate::paste;
use crate::referee::Pace;
use crate::roster::Roster;
use crate::samples::tests::{glossary, sample_roster};
use crate::store::{BattleId, GuildId, Json, PredictionId, Store, StoreError};
use crate::view::Markup;

const GUILD: GuildId = GuildId(1);

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/v2").join(name)
}

fn second_schema() -> (Store, TempDir) {
    let folder = TempDir::new().unwrap();
    let store = Store::at(folder.path());
    std::fs::copy(fixture("guild.sqlite"), store.file(GUILD)).unwrap();
    (store, folder)
}

fn migrated_roster() -> Roster {
    let (store, _folder) = second_schema();
    store.with(GUILD, |guild| guild.roster()).unwrap()
}

fn stored_sheets(store: &Store) -> Vec<Fighter> {
    let connection = Connection::open(store.file(GUILD)).unwrap();
    let mut query = connection.prepare("SELECT sheet FROM fighters ORDER BY key").unwrap();
    query.query_map([], |row| row.get(0).map(|Json(fighter)| fighter)).unwrap().try_collect().unwrap()
}

/// Every row of every table, without the fighters' sheets.
fn rows(store: &Store) -> Vec<Vec<Value>> {
    let connection = Connection::open(store.file(GUILD)).unwrap();
    let all = |sql: &str| -> Vec<Vec<Value>> {
        let mut query = connection.prepare(sql).unwrap();
        let columns = (0..query.column_count()).filter(|&at| query.column_name(at) != Ok("sheet")).collect_vec();
        query.query_map([], |row| columns.iter().map(|&at| row.get(at)).collect()).unwrap().try_collect().unwrap()
    };
    let tables = all("SELECT name FROM sqlite_schema WHERE type = 'table' ORDER BY name").concat();
    tables
        .iter()
        .flat_map(|table| if let Value::Text(name) = table { all(&format!("SELECT * FROM {name}")) } else { vec![] })
        .collect()
}

#[test]
fn a_file_of_the_first_schema_opens_whole() {
    let (folder, fighter) = (TempDir::new().unwrap(), sample_roster().fighters.remove(0));
    let store = Store::at(folder.path());
    let mut old = Connection::open(store.file(GUILD)).unwrap();
    MIGRATIONS.to_version(&mut old, 1).unwrap();
    old.execute("INSERT INTO fighters VALUES ('brannock', ?1, 1, 2, 0)", [Json(&fighter)]).unwrap();
    assert_eq!(store.with(GUILD, |guild| guild.roster()).unwrap().fighters, [fighter]);
}

#[test]
fn a_file_of_the_second_schema_keeps_every_row_and_all_that_was_pasted() {
    let (store, _folder) = second_schema();
    let (rows_before, sheets_before) = (rows(&store), stored_sheets(&store));
    let roster = store.with(GUILD, |guild| guild.roster()).unwrap();
    assert_eq!((rows(&store), roster.fighters.len(), roster.teams.len(), roster.kept.len()), (rows_before, 15, 3, 3));
    for (old, new) in sheets_before.iter().zip(&roster.fighters) {
        let pasted =
            |stat: &Stat| !old.unseen.stats.contains(stat) && old.sheet[*stat] != Fighter::blank_sheet()[*stat];
        assert!(
            Stat::on_screen()
                .filter(pasted)
                .all(|stat| new.sheet[stat] == old.sheet[stat] && !new.unseen.stats.contains(&stat))
        );
        let seen = |one: &Fighter| {
            one.skills().map(|skill| skill.id).filter(|id| !one.unseen.skills.contains(id)).collect_vec()
        };
        assert_eq!((seen(new), new.level, new.listing, &new.owned), (seen(old), old.level, old.listing, &old.owned));
        let (setup, _) = roster.setup([&new.name, "Dawn"], SwitchChoices::default()).unwrap();
        assert!(Matchup::new(glossary().content, setup).is_ok(), "{}", new.name);
    }
}

#[test]
fn a_short_sheets_zeros_become_unseen_and_typed_zeros_stay() {
    let roster = migrated_roster();
    let [short, whole] = ["Ovrin", "Zero"].map(|name| roster.sheet(name).unwrap());
    // Of the screen's 31 stats it gave the core ones and Block Rate, with four skills and no ranks.
    assert_eq!((short.unseen.stats.len(), short.unseen.skills.len(), short.unseen.ranks.len()), (26, 4, 4));
    assert!(short.unseen.pet && short.sheet[Stat::PhysicalRes].flat > 1_000.0);
    assert_eq!((whole.sheet[Stat::EffectRes], whole.sheet[Stat::HealingBoost]), Default::default());
    assert!(!whole.is_estimated() && whole.sheet[Stat::Atk] != Pair::default());
}

#[test]
fn a_master_that_was_taken_for_a_paragon_gets_its_rank_and_bases() {
    let (roster, tables) = (migrated_roster(), &glossary().content.tables);
    for fighter in ["Tessaly", "Vex"].map(|name| roster.sheet(name).unwrap()) {
        assert_eq!(tables.rank(fighter.rank).name, "Master III");
        assert_eq!(fighter.bases, tables.bases(fighter.rank, fighter.level));
    }
}

#[test]
fn the_battles_and_odds_of_the_second_schema_still_read() {
    let (store, _folder) = second_schema();
    let read = store.with(GUILD, |guild| {
        for id in (1..=4).map(BattleId) {
            let (headline, body) = guild.battle(id)?.unwrap();
            let battle = host::load(glossary(), id, headline.rules, &body).unwrap();
            assert_eq!(battle.headline().teams, headline.teams);
            assert_eq!(battle.events().is_empty(), id.0 == 4, "only the lobby has no story");
            assert!(
                id.0 != 1 || battle.retell(Markup::Plain, Pace::Slow).last().unwrap().post.text.contains("Victory")
            );
        }
        Ok::<_, StoreError>((guild.results()?.len(), guild.question(PredictionId(1))?.fights.is_some()))
    });
    assert_eq!(read.unwrap(), (1, true));
}

#[test]
fn a_record_of_the_second_schema_reads_and_names_the_rules_that_it_needs() {
    let verdict = host::verify(glossary(), &std::fs::read_to_string(fixture("record.json")).unwrap());
    assert!(verdict.is_err_and(|why| why.to_string().contains("it was made with engine and content 1-")));
}

#[test]
fn an_export_of_the_second_schema_reads_with_the_same_figures_and_marks() {
    let (store, _folder) = second_schema();
    let reading = paste::read(&std::fs::read_to_string(fixture("export.json")).unwrap(), glossary()).complete(&[]);
    assert_eq!((reading.problems.len(), reading.accepted.len()), (0, 15));
    for (read, stored) in
        reading.into_fighters().into_iter().sorted_by_key(|read| read.name.to_lowercase()).zip(stored_sheets(&store))
    {
        assert_eq!(Fighter { bases: stored.bases, ..read }, stored);
    }
}
