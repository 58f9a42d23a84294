//! Files that releases wrote. `tests/fixtures/v2` was written by the release whose schema is version 2.

mod common;

use std::io::Read;
use std::path::{Path, PathBuf};

use flate2::read::GzDecoder;
use itertools::Itertools;
use ringside_app::{host_library, open_store};
use ringside_arena::Matchup;
use ringside_arena::fighter::Fighter;
use ringside_arena::setup::SwitchChoices;
use ringside_arena::stat::{Pair, Stat};
use ringside_engine::stored::{Camp, ItemKind};
use ringside_engine::{BattleId, Caller, GuildId, PredictionId, Seed};
use ringside_message::{Markup, Post};
use ringside_referee::battle::{Note, Phase};
use ringside_referee::{MatchRequest, Order, Pace, QueuedPost, Time};
use ringside_roster::forecast::OddsQuestion;
use ringside_roster::roster::Roster;
use ringside_roster::{Arena, Glossary, paste};
use ringside_store::{Store, StoreError};
use rusqlite::Connection;
use rusqlite::types::Value;
use serde_json::json;
use tempfile::TempDir;

use self::common::{plain_games, sample_roster};

const GUILD: GuildId = GuildId(1);

fn glossary() -> &'static Glossary {
    plain_games().content::<Arena>().unwrap()
}

fn roster_of(store: &Store) -> Roster {
    Roster::read(glossary(), &store.with(GUILD, host_library).unwrap()).unwrap()
}

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/v2").join(name)
}

fn second_schema() -> (Store, TempDir) {
    let folder = TempDir::new().unwrap();
    let store = open_store(folder.path(), plain_games());
    std::fs::copy(fixture("guild.sqlite"), store.file(GUILD)).unwrap();
    (store, folder)
}

fn migrated_roster() -> Roster {
    let (store, _folder) = second_schema();
    roster_of(&store)
}

fn stored_sheets(store: &Store) -> Vec<Fighter> {
    let connection = Connection::open(store.file(GUILD)).unwrap();
    let mut query = connection.prepare("SELECT sheet FROM fighters ORDER BY key").unwrap();
    query
        .query_map([], |row| Ok(serde_json::from_str::<Fighter>(&row.get::<_, String>(0)?).unwrap()))
        .unwrap()
        .try_collect()
        .unwrap()
}

/// The rows of a query, without the file's being migrated.
fn rows(store: &Store, sql: &str) -> Vec<Vec<Value>> {
    let connection = Connection::open(store.file(GUILD)).unwrap();
    let mut query = connection.prepare(sql).unwrap();
    let columns = query.column_count();
    query.query_map([], |row| (0..columns).map(|at| row.get(at)).collect()).unwrap().try_collect().unwrap()
}

/// What the second schema has, and where that is today. The JSON that a migration reshapes has tests of its own.
const MOVED: [[&str; 2]; 10] = [
    [
        "SELECT key, author, added_by, pasted_at FROM fighters ORDER BY key",
        r#"SELECT key, owner, added_by, written_at FROM items WHERE kind = '"fighter"' AND NOT is_removed ORDER BY key"#,
    ],
    [
        "SELECT rules, name, owner, body FROM kept ORDER BY rules, key",
        r#"SELECT kind, name, owner, body FROM items WHERE kind IN ('"boss"', '"dice"') ORDER BY kind, key"#,
    ],
    [
        "SELECT id, name, saved_by, fighter, json(cell), json(edits) FROM teams JOIN members ON team = id ORDER BY id, slot",
        r#"SELECT team.id, team.name, team.owner, fighter.key, value -> 'cell', value -> 'edits'
           FROM items team, json_each(team.body, '$.members') member JOIN items fighter ON fighter.id = value ->> 'fighter'
           WHERE team.kind = '"team"' ORDER BY team.id, member.key"#,
    ],
    [
        "SELECT saved_by, id, last_match -> 'switches', last_match -> 'seed' FROM teams WHERE last_match != 'null' ORDER BY id",
        "SELECT user, team, body -> 'switches', body -> 'seed' FROM last_matches ORDER BY team",
    ],
    [
        "SELECT fighter, skill FROM lacks ORDER BY 1, 2",
        "SELECT key, skill FROM lacks JOIN items ON id = fighter ORDER BY 1, 2",
    ],
    [
        "SELECT id, given_at, json(titles), chance, question ISNULL FROM predictions",
        "SELECT id, given_at, body -> 'titles', body ->> 'chance', question ISNULL FROM predictions",
    ],
    [
        "SELECT CAST(id AS TEXT), winner, recorded_by, chance FROM predictions WHERE winner NOTNULL",
        r#"SELECT name, body ->> 'winner', owner, body ->> '$.prediction.chance' FROM items WHERE kind = '"result"'"#,
    ],
    [
        "SELECT id, id, opened_at, is_open, headline FROM battles",
        "SELECT id, number, opened_at, is_open, headline FROM battles",
    ],
    ["SELECT paste_channel, role, theme, referees, switched_off, battles FROM settings, counters"; 2],
    ["SELECT channel, battle, parent, announcement, last_post, panel, is_stalled, (SELECT count(*) FROM reports), (SELECT count(*) FROM forms), (SELECT count(*) FROM outbox) FROM threads";
        2],
];

#[test]
fn a_file_of_the_first_schema_opens_whole() {
    let (folder, fighter) = (TempDir::new().unwrap(), sample_roster().fighters.remove(0));
    let store = open_store(folder.path(), plain_games());
    let old = Connection::open(store.file(GUILD)).unwrap();
    old.execute_batch(concat!(include_str!("../crates/store/src/migrations/1.sql"), "PRAGMA user_version = 1"))
        .unwrap();
    old.execute("INSERT INTO fighters VALUES ('brannock', ?1, 1, 2, 0)", [json!(fighter).to_string()]).unwrap();
    let stored = roster_of(&store).fighters;
    assert_eq!(stored, [Fighter { id: stored[0].id, ..fighter }]);
}

#[test]
fn a_file_of_the_second_schema_keeps_every_row_and_all_that_was_pasted() {
    let (store, _folder) = second_schema();
    let (rows_before, sheets_before) = (MOVED.map(|[old, _]| rows(&store, old)), stored_sheets(&store));
    let roster = roster_of(&store);
    let library = store.with(GUILD, host_library).unwrap();
    let kept = ["boss", "dice"].into_iter().flat_map(|kind| library.of_kind(ItemKind::new(kind)));
    assert_eq!(MOVED.map(|[_, new]| rows(&store, new)), rows_before);
    assert_eq!((roster.fighters.len(), roster.teams.len(), kept.count()), (15, 3, 3));
    assert!(
        library.items.iter().all(|item| item.camp == Camp::Server)
            && roster.teams.iter().any(|team| team.last_match.is_some())
    );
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
            let battle = plain_games().get(&headline.rules).unwrap().resume(id, &body).unwrap();
            assert_eq!(battle.headline().teams, headline.teams);
            assert_eq!(battle.events().is_empty(), id.0 == 4, "only the lobby has no story");
            assert!(
                id.0 != 1 || battle.retell(Markup::Plain, Pace::Slow).last().unwrap().post.text.contains("Victory")
            );
        }
        Ok::<_, StoreError>((
            guild.items_of_kind(&ItemKind::RESULT)?.len(),
            guild.question::<OddsQuestion>(PredictionId(1))?.unwrap().fights.is_some(),
        ))
    });
    assert_eq!(read.unwrap(), (1, true));
}

#[test]
fn a_battle_that_the_second_schema_left_running_is_carried_over_or_waits_for_its_referee_and_then_goes_on() {
    let (store, _folder) = second_schema();
    for id in [2, 3].map(BattleId) {
        let (headline, body) = store.with(GUILD, |guild| guild.battle(id)).unwrap().unwrap();
        let game = plain_games().get(&headline.rules).unwrap();
        let mut battle = game.resume(id, &body).unwrap();
        assert!(headline.is_open && battle.alarm().is_some() && !battle.items().is_empty(), "{headline:?}");
        if battle.settings().phase == Phase::Paused {
            let referee = Caller { id: battle.settings().referee, is_manager: false };
            battle.order(referee, Order::Administer(Note::Resume), &Default::default(), Time(0)).unwrap();
        }
        while let Some(alarm) = battle.alarm() {
            battle.tick(alarm);
            battle.news(Markup::Markdown, alarm);
            battle = game.resume(id, &battle.save()).unwrap();
        }
        let story = battle.retell(Markup::Plain, Pace::Slow).into_iter().map(|queued| queued.post.text).join("\n");
        assert!(battle.headline().outcome.is_some() && !story.contains("fault in the bot"), "{story}");
    }
}

#[test]
fn a_file_that_is_only_read_stays_as_it_is() {
    let (store, _folder) = second_schema();
    assert_eq!(Roster::read(glossary(), &store.read(GUILD, host_library).unwrap()).unwrap().fighters.len(), 15);
    assert!(std::fs::read(store.file(GUILD)).unwrap() == std::fs::read(fixture("guild.sqlite")).unwrap());
}

/// Every value in some JSON that is neither a list nor an object, in any order.
fn leaves(value: &serde_json::Value) -> Vec<String> {
    match value {
        serde_json::Value::Array(items) => items.iter().flat_map(leaves).collect(),
        serde_json::Value::Object(keys) => keys.values().flat_map(leaves).collect(),
        leaf => vec![leaf.to_string()],
    }
}

#[test]
fn a_battle_of_the_second_schema_loses_no_value_and_a_damaged_one_stays_as_it_is() {
    let (store, _folder) = second_schema();
    let file = || Connection::open(store.file(GUILD)).unwrap();
    let body = |id: u8| {
        file().query_one("SELECT body FROM battles WHERE id = ?1", [id], |row| row.get::<_, Vec<u8>>(0)).unwrap()
    };
    let values = |id| {
        let mut text = String::new();
        GzDecoder::new(&body(id)[..]).read_to_string(&mut text).unwrap();
        leaves(&serde_json::from_str(&text).unwrap()).into_iter().counts()
    };
    file().execute("UPDATE battles SET body = x'00' WHERE id = 4", []).unwrap();
    let before = [1, 2, 3].map(values);
    roster_of(&store);
    for (before, after) in before.iter().zip([1, 2, 3].map(values)) {
        assert!(before.iter().all(|(value, count)| after.get(value) >= Some(count)));
    }
    assert_eq!(body(4), [0]);
}

#[test]
fn the_waiting_posts_and_kept_answers_of_the_second_schema_still_read() {
    let (store, _folder) = second_schema();
    let post =
        json!({ "text": "Hi", "ping": 5, "more_pings": [6], "menus": [], "buttons": [], "page": null, "files": [] });
    let queued = json!({ "wait": { "secs": 0, "nanos": 0 }, "post": post, "extra": "window" });
    let switches = json!({ "rules": "cards", "pets": null, "battlefield": null, "round_cap": 9, "server_days": null });
    let kept_match = json!([{ "options": { "switches": switches, "mode": "" }, "sides": ["Fog Hare", "Fog Hare"] }, 7]);
    let old = Connection::open(store.file(GUILD)).unwrap();
    old.execute("INSERT INTO threads VALUES (9, 1, 1, 1, 1, NULL, 0)", []).unwrap();
    old.execute("INSERT INTO outbox (channel, post) VALUES (9, ?1)", [queued.to_string()]).unwrap();
    let reports = [post.to_string(), kept_match.to_string()];
    old.execute("INSERT INTO reports (id, user, post) VALUES (901, 5, ?1), (902, 5, ?2)", reports).unwrap();

    let read = store.with(GUILD, |guild| {
        let waiting = guild.next_post::<QueuedPost>(9.into())?.unwrap().post.post;
        let shared: Post = guild.report(901.into(), 5.into())?.unwrap();
        Ok::<_, StoreError>((
            waiting,
            shared,
            guild.report::<(MatchRequest, Seed, Vec<()>, String)>(902.into(), 5.into())?.unwrap(),
        ))
    });
    let (waiting, shared, (request, seed, ..)) = read.unwrap();
    assert!(waiting == shared && waiting == Post { pings: vec![5.into(), 6.into()], ..Post::text("Hi") });
    assert_eq!(
        (request.options.rules.clone(), request.options.round_cap(), seed),
        (Some(ringside_cards::RULES), Some(9), Seed(7))
    );
    assert!(plain_games().choose(&request.options).is_ok());
}

#[test]
fn a_record_of_the_second_schema_reads_and_names_the_rules_that_it_needs() {
    let verdict = plain_games().verify(&std::fs::read_to_string(fixture("record.json")).unwrap());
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
