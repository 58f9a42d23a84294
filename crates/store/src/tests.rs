use std::fs;
use std::time::{Duration, SystemTime};

use itertools::Itertools;
use ringside_engine::stored::{BattleSummary, Camp, ItemKind, SavedItem};
use ringside_engine::{ItemId, RulesId, UserId};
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
        home.with(|guild| save(guild, fighter()));
        home
    }

    #[track_caller]
    fn with<T>(&self, work: impl FnOnce(&GuildTransaction) -> Result<T, StoreError>) -> T {
        self.store.with(GUILD, work).unwrap()
    }

    /// Without their ids and their ages.
    fn items(&self) -> Vec<SavedItem> {
        self.with(|guild| guild.items())
            .into_iter()
            .map(|item| SavedItem { id: None, age: Duration::ZERO, ..item })
            .collect()
    }
}

fn fighter() -> SavedItem {
    SavedItem::new(ItemKind::FIGHTER, "Ysolde", ANN, &json!({ "name": "Ysolde", "hp": 0.1 + 0.2 }))
}

fn save(guild: &GuildTransaction, item: SavedItem) -> Result<ItemId, StoreError> {
    guild.write_item(guild.begin_change(item.owner)?, &ItemState { item, is_removed: false })
}

fn team(name: &str) -> SavedItem {
    SavedItem { camp: Camp::Member(BEN), ..SavedItem::new(ItemKind::TEAM, name, BEN, &json!({ "members": [] })) }
}

#[test]
fn what_is_stored_is_there_when_the_store_opens_again_and_no_other_guild_sees_it() {
    let home = Home::new();
    let headline = BattleSummary {
        rules: RulesId::new("duel"),
        teams: vec!["A".into()],
        is_open: true,
        outcome: None,
        players: Vec::new(),
        boss: None,
    };
    let (team, boss) = (team("Duo'; --"), SavedItem::new(ItemKind::new("boss"), "Ogre", BEN, &[1, 2]));
    let (battle, number) =
        home.with(|guild| save(guild, team.clone()).and(save(guild, boss.clone())).and(guild.number_battle()));
    home.with(|guild| guild.save_battle(battle, number, &headline, b"body"));

    let again = Home { store: Store::at(home.folder.path(), |_| ()), ..home };
    assert_eq!(again.items(), [team, boss, fighter()]);
    assert_eq!(again.with(|guild| guild.battle(battle)), Some((headline, b"body".to_vec())));
    let other = again.store.with(GuildId(7), |guild| Ok::<_, StoreError>((guild.items()?, guild.battle(battle)?)));
    assert_eq!(other.unwrap(), (vec![], None));
}

#[test]
fn work_that_fails_leaves_no_trace() {
    let home = Home::new();
    let failed = home.store.with(GUILD, |guild| save(guild, team("Duo")).and(Err::<(), _>(StoreError::Newer)));
    assert!(failed.is_err() && home.items() == [fighter()]);
}

#[test]
fn an_item_keeps_its_last_ten_versions_and_a_removed_one_its_body_for_thirty_days() {
    let home = Home::new();
    let item = home.with(|guild| guild.items()).remove(0);
    let id = item.id.unwrap();
    for body in 1..=12 {
        home.with(|guild| save(guild, SavedItem { body: body.to_string(), ..item.clone() }));
    }
    let mut bodies = home.with(|guild| guild.versions(id)).into_iter().map(|version| version.state.item.body);
    assert_eq!(bodies.join(" "), "11 10 9 8 7 6 5 4 3 2");
    home.with(|guild| guild.write_item(guild.begin_change(ANN)?, &ItemState { item: item.clone(), is_removed: true }));
    for (days, is_kept) in [(29, true), (31, false)] {
        let state = home.with(|guild| {
            guild.0.execute("UPDATE versions SET changed_at = unixepoch() - ?1 * 86400", [days])?;
            guild.begin_change(BEN).and_then(|_| guild.item(id))
        });
        assert_eq!(state.map(|state| (state.item.owner, state.item.body == item.body)), Some((ANN, is_kept)));
    }
}

#[test]
fn an_empty_file_is_damaged_and_is_neither_read_nor_copied_nor_replaced() {
    let (home, other) = (Home::new(), Home::new());
    fs::write(home.store.file(GUILD), "").unwrap();
    let items = |guild: &GuildTransaction| guild.items().map(drop);
    for failed in [home.store.with(GUILD, items), home.store.read(GUILD, items), home.store.copy(GUILD, &other.store)] {
        assert!(matches!(failed, Err(StoreError::Empty)), "{failed:?}");
    }
    assert_eq!((fs::read(home.store.file(GUILD)).unwrap(), other.items()), (vec![], vec![fighter()]));
}

/// A folder in the place of the index cannot be opened, as a file on a full disk cannot be written.
#[test]
fn a_file_is_copied_though_its_disk_takes_no_index_for_its_log() {
    let (home, folder) = (Home::new(), TempDir::new().unwrap());
    fs::create_dir(home.store.file(GUILD).with_extension("sqlite-shm")).unwrap();
    assert!(matches!(home.store.with(GUILD, |guild| guild.items()), Err(StoreError::Disk(_))));
    let copy = Home { store: Store::at(folder.path(), |_| ()), folder };
    home.store.copy(GUILD, &copy.store).unwrap();
    assert_eq!(copy.items(), [fighter()]);
}

#[test]
fn a_file_from_a_newer_version_is_refused_untouched() {
    let home = Home::new();
    let path = home.folder.path().join(format!("{}.sqlite", GUILD.0));
    Connection::open(&path).unwrap().pragma_update(None, "user_version", 99).unwrap();
    let before = fs::read(&path).unwrap();
    assert!(matches!(home.store.with(GUILD, |guild| guild.items()), Err(StoreError::Newer)));
    assert_eq!(fs::read(&path).unwrap(), before);
}

#[test]
fn a_guilds_file_goes_thirty_days_after_the_bot_unless_the_bot_comes_back() {
    let home = Home::new();
    let left = |days: u64| {
        home.store.note_absence(GUILD).unwrap();
        let mark = fs::File::options().write(true).open(home.store.file(GUILD).with_extension("left")).unwrap();
        mark.set_modified(SystemTime::now() - Duration::from_secs(days * 86_400)).unwrap();
    };
    let files_after_a_sweep = || home.store.expire(GUILD).map(|()| home.folder.path().read_dir().unwrap().count());
    left(29);
    assert_eq!(files_after_a_sweep().unwrap(), 2);
    left(31);
    assert!(home.store.note_presence(GUILD).unwrap());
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
