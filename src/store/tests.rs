use itertools::Itertools;
use tempfile::TempDir;

use super::*;
use crate::paste::{self, Reading};
use crate::roster::{Caller, SavedTeam, Spelling};
use crate::rules::Rules;
use crate::rules::arena::stat::Stat;
use crate::rules::arena::tests::scenario::cell;
use crate::samples;
use crate::samples::tests::{glossary, sample_roster};

const GUILD: GuildId = GuildId(u64::MAX);
const ADDER: Caller = Caller { id: UserId(1), is_manager: false };
const AUTHOR: Caller = Caller { id: UserId(2), is_manager: false };
const STRANGER: Caller = Caller { id: UserId(3), is_manager: false };
const MANAGER: Caller = Caller { id: UserId(4), is_manager: true };

struct Home {
    store: Store,
    folder: TempDir,
}

impl Home {
    /// With the sample fighters in it.
    fn new() -> Self {
        let folder = TempDir::new().unwrap();
        let home = Self { store: Store::open(folder.path()).unwrap(), folder };
        home.with(|guild| guild.paste(paste::read(samples::PASTE, glossary()), ADDER, AUTHOR.id));
        home
    }

    #[track_caller]
    fn with<T>(&self, work: impl FnOnce(&Guild) -> Result<T, StoreError>) -> T {
        self.store.with(GUILD, work).unwrap()
    }

    fn paste(&self, text: &str, caller: Caller) -> Reading {
        self.with(|guild| guild.paste(paste::read(text, glossary()), caller, caller.id))
    }

    fn hp(&self, name: &str) -> f64 {
        self.with(|guild| guild.roster()).fighter(name, Spelling::Strict).unwrap().sheet[Stat::Hp].flat
    }
}

fn duo(name: &str) -> SavedTeam {
    SavedTeam { name: name.into(), members: vec![("Ysolde".into(), Some(cell(9, 7))), ("Brannock".into(), None)] }
}

#[test]
fn what_is_stored_is_there_when_the_store_opens_again_and_no_other_guild_sees_it() {
    let home = Home::new();
    let headline = Headline { rules: Rules::Duel, teams: vec!["A".into()], is_open: true, outcome: None };
    let battle = home.with(|guild| guild.save_team(&duo("Duo'; --"), ADDER).and_then(|_| guild.number_battle()));
    home.with(|guild| guild.save_battle(battle, &headline, b"body"));

    let again = Store::open(home.folder.path()).unwrap();
    let read =
        |guild| again.with(guild, |guild| Ok::<_, StoreError>((guild.roster()?, guild.battle(battle)?))).unwrap();
    let ((roster, stored), (other, none)) = (read(GUILD), read(GuildId(7)));
    assert_eq!(
        roster.fighters,
        sample_roster().fighters.into_iter().sorted_by_key(|fighter| fighter.name.clone()).collect_vec()
    );
    assert_eq!((roster.teams, stored), (vec![duo("Duo'; --")], Some((headline, b"body".to_vec()))));
    assert_eq!((other.fighters, other.teams, none), (vec![], vec![], None));
}

#[test]
fn only_the_adder_the_author_and_a_manager_may_change_a_fighter() {
    let home = Home::new();
    for (caller, hp, stored) in [(ADDER, 1e6, 1e6), (STRANGER, 2e6, 1e6), (MANAGER, 3e6, 3e6), (AUTHOR, 4e6, 4e6)] {
        let reading = home.paste(&format!("Name: Ysolde\nHP: {hp}"), caller);
        assert_eq!((home.hp("Ysolde"), reading.problems.len()), (stored, usize::from(hp != stored)));
    }
    let ysolde = &sample_roster().fighters[1];
    let removal = home.store.with(GUILD, |guild| guild.remove_fighter(ysolde, STRANGER));
    assert!(matches!(removal, Err(StoreError::Denied(Denial::NotYourFighter(_)))));
}

#[test]
fn a_refused_update_loses_nothing() {
    let home = Home::new();
    let before = home.with(|guild| guild.roster()).fighters;
    assert_eq!(home.paste("Name: Ysolde\nHP: 5M\nTechniques: Banana Cannon", ADDER).problems.len(), 1);
    assert_eq!(home.with(|guild| guild.roster()).fighters, before);
}

#[test]
fn work_that_fails_leaves_no_trace() {
    let home = Home::new();
    let failed = home
        .store
        .with(GUILD, |guild| guild.save_team(&duo("Duo"), ADDER).and(Err::<(), _>(Denial::RosterFull.into())));
    assert!(failed.is_err() && home.with(|guild| guild.roster()).teams.is_empty());
}

#[test]
fn a_team_keeps_a_fighter_that_is_pasted_again_loses_one_that_is_removed_and_goes_with_the_last() {
    let home = Home::new();
    let (fighters, teams) = (sample_roster().fighters, || home.with(|guild| guild.roster()).teams);
    home.with(|guild| guild.save_team(&duo("Duo"), STRANGER));
    home.paste("Name: Ysolde\nHP: 5M", ADDER);
    assert_eq!(teams(), [duo("Duo")]);
    assert_eq!(home.with(|guild| guild.remove_fighter(&fighters[1], ADDER)), ["Duo"]);
    assert_eq!(teams()[0].members, [("Brannock".to_owned(), None)]);
    home.with(|guild| guild.remove_fighter(&fighters[0], ADDER));
    assert_eq!(teams(), []);
}

#[test]
fn only_whoever_saved_a_team_or_a_manager_may_replace_it() {
    let home = Home::new();
    let save = |caller| home.store.with(GUILD, |guild| guild.save_team(&duo("DUO"), caller)).is_ok();
    assert_eq!([ADDER, STRANGER, MANAGER, ADDER].map(save), [true, false, true, true]);
}

#[test]
fn a_full_roster_refuses_a_new_fighter_and_still_takes_an_update() {
    let home = Home::new();
    let sheet = |number| format!("Name: F{number}\nClass: Mage\nLevel: 9\nATK: 9\nDEF: 9\nHP: 9\nSPD: 9\n");
    let reading = home.paste(&((8..=roster::MAX_FIGHTERS).map(sheet).join("") + "Name: Ysolde\nHP: 5M"), ADDER);
    assert_eq!(
        reading.problems.iter().map(|problem| &problem.message).collect_vec(),
        [&Denial::RosterFull.to_string()]
    );
    assert_eq!(home.hp("Ysolde"), 5e6);
}

#[test]
fn a_file_from_a_newer_version_is_refused_untouched() {
    let home = Home::new();
    let path = home.folder.path().join(format!("{}.sqlite", GUILD.0));
    Connection::open(&path).unwrap().pragma_update(None, "user_version", 99).unwrap();
    let before = fs::read(&path).unwrap();
    assert!(matches!(home.store.with(GUILD, |guild| guild.roster()), Err(StoreError::Migration(_))));
    assert_eq!(fs::read(&path).unwrap(), before);
}
