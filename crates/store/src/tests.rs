use std::fs;
use std::time::{Duration, SystemTime};

use itertools::Itertools;
use ringside_engine::stored::{BattleSummary, ItemKind, SavedItem};
use ringside_engine::{RulesId, UserId};
use serde_json::json;
use tempfile::TempDir;

use super::*;

const GUILD: GuildId = GuildId(u64::MAX);
const ANN: UserId = UserId(u64::MAX);
const BEN: UserId = UserId(2);

struct Home {
    store: Store,
    folder: TempDir,
}

impl Home {
    /// With one fighter in it.
    fn new() -> Self {
        let folder = TempDir::new().unwrap();
        let home = Self { store: Store::at(folder.path(), |_| ()), folder };
        home.with(|guild| guild.save_fighter(&fighter()));
        home
    }

    #[track_caller]
    fn with<T>(&self, work: impl FnOnce(&GuildTransaction) -> Result<T, StoreError>) -> T {
        self.store.with(GUILD, work).unwrap()
    }

    /// Without their ages.
    fn items(&self) -> Vec<SavedItem> {
        self.with(|guild| guild.library())
            .items
            .into_iter()
            .map(|item| SavedItem { age: Duration::ZERO, ..item })
            .collect()
    }
}

fn fighter() -> SavedItem {
    SavedItem::new(ItemKind::FIGHTER, "Ysolde", ANN, &json!({ "name": "Ysolde", "hp": 0.1 + 0.2 }))
}

fn team(name: &str) -> SavedItem {
    let members = [json!({ "name": "Ysolde", "cell": [9, 7], "edits": { "atk": 0.1 + 0.2 } })];
    SavedItem::new(ItemKind::TEAM, name, BEN, &json!({ "name": name, "members": members, "last_match": null }))
}

#[test]
fn what_is_stored_is_there_when_the_store_opens_again_and_no_other_guild_sees_it() {
    let home = Home::new();
    let headline = BattleSummary { rules: RulesId::new("duel"), teams: vec!["A".into()], is_open: true, outcome: None };
    let (team, boss) = (team("Duo'; --"), SavedItem::new(ItemKind::new("boss"), "Ogre", BEN, &[1, 2]));
    let battle = home.with(|guild| guild.save_team(&team).and(guild.save_item(&boss)).and(guild.number_battle()));
    home.with(|guild| guild.save_battle(battle, &headline, b"body"));

    let again = Home { store: Store::at(home.folder.path(), |_| ()), ..home };
    assert_eq!(again.items(), [fighter(), team, boss]);
    assert_eq!(again.with(|guild| guild.battle(battle)), Some((headline, b"body".to_vec())));
    let other =
        again.store.with(GuildId(7), |guild| Ok::<_, StoreError>((guild.library()?.items, guild.battle(battle)?)));
    assert_eq!(other.unwrap(), (vec![], None));
}

#[test]
fn work_that_fails_leaves_no_trace() {
    let home = Home::new();
    let failed = home.store.with(GUILD, |guild| guild.save_team(&team("Duo")).and(Err::<(), _>(StoreError::Newer)));
    assert!(failed.is_err() && home.items() == [fighter()]);
}

#[test]
fn a_damaged_sheet_comes_as_it_is_under_its_key() {
    let home = Home::new();
    home.with(|guild| guild.save_fighter(&SavedItem { body: "{oops".into(), ..fighter() }));
    assert_eq!(home.items(), [SavedItem { name: "ysolde".into(), body: "{oops".into(), ..fighter() }]);
}

#[test]
fn a_file_from_a_newer_version_is_refused_untouched() {
    let home = Home::new();
    let path = home.folder.path().join(format!("{}.sqlite", GUILD.0));
    Connection::open(&path).unwrap().pragma_update(None, "user_version", 99).unwrap();
    let before = fs::read(&path).unwrap();
    assert!(matches!(home.store.with(GUILD, |guild| guild.library()), Err(StoreError::Newer)));
    assert_eq!(fs::read(&path).unwrap(), before);
}

#[test]
fn a_guilds_file_goes_thirty_days_after_the_bot_unless_the_bot_comes_back() {
    let home = Home::new();
    let left = |days: u64| {
        home.store.note_membership(GUILD, false).unwrap();
        let mark = fs::File::options().write(true).open(home.store.file(GUILD).with_extension("left")).unwrap();
        mark.set_modified(SystemTime::now() - Duration::from_secs(days * 86_400)).unwrap();
    };
    let files_after_a_sweep = || home.store.expire(GUILD).map(|()| home.folder.path().read_dir().unwrap().count());
    left(29);
    assert_eq!(files_after_a_sweep().unwrap(), 2);
    left(31);
    home.store.note_membership(GUILD, true).unwrap();
    assert_eq!(files_after_a_sweep().unwrap(), 1);
    left(31);
    assert_eq!(files_after_a_sweep().unwrap(), 0);
}

#[test]
fn a_user_can_share_their_last_twenty_answers_and_nobody_elses() {
    let home = Home::new();
    let ids = (0..21).map(|report| home.with(|guild| guild.keep_report(ANN, &report))).collect_vec();
    let read = |at: usize, user: UserId| home.with(|guild| guild.report::<u8>(ids[at], user));
    assert_eq!([read(0, ANN), read(1, ANN), read(1, BEN)], [None, Some(1), None]);
}

#[test]
fn a_full_disk_is_known_for_one_and_loses_nothing() {
    let home = Home::new();
    let filled = home.store.with(GUILD, |guild| {
        guild.0.pragma_update(None, "max_page_count", 1)?;
        guild.forget_member(ANN)?;
        guild.keep_form(ANN, FormKind("paste"), &["x".repeat(100_000)])
    });
    assert!(matches!(filled, Err(StoreError::Disk(_))), "{filled:?}");
    assert_eq!(home.items(), [fighter()]);
}
