use std::fs;
use std::time::{Duration, SystemTime};

use itertools::Itertools;
use ringside_arena::overlay::Overlay;
use ringside_arena::scenario::cell;
use ringside_arena::setup::SwitchChoices;
use ringside_arena::stat::Stat;
use ringside_engine::{Rules, Seed, Side};
use tempfile::TempDir;

use super::*;
use crate::forecast::Question;
use crate::paste::{self, Reading};
use crate::roster::{self, Caller, SavedMember, SavedTeam, Spelling, Viewer};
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
        let home = Self { store: Store::at(folder.path()), folder };
        home.with(|guild| guild.paste(paste::read(samples::PASTE, glossary()), &guest(ADDER), AUTHOR.id));
        home
    }

    #[track_caller]
    fn with<T>(&self, work: impl FnOnce(&Guild) -> Result<T, StoreError>) -> T {
        self.store.with(GUILD, work).unwrap()
    }

    fn paste(&self, text: &str, caller: Caller) -> Reading {
        self.with(|guild| guild.paste(paste::read(text, glossary()), &guest(caller), caller.id))
    }

    fn hp(&self, name: &str) -> f64 {
        self.with(|guild| guild.roster()).fighter(name, Spelling::Strict).unwrap().sheet[Stat::Hp].flat
    }
}

fn duo(name: &str) -> SavedTeam {
    let (mut team, sheet) = (SavedTeam::new(name, ["Ysolde", "Brannock"]), &sample_roster().fighters[1]);
    let build = paste::amend("ATK +5%, Fantomon: none", sheet, glossary()).unwrap().0;
    (team.members[0].cell, team.members[0].edits) = (Some(cell(9, 7)), Overlay::between(sheet, &build));
    team
}

fn guest(caller: Caller) -> Viewer {
    Viewer { caller, roles: vec![RoleId(1)] }
}

fn question(home: &Home, sides: [&str; 2]) -> Question {
    let (setup, _) = home.with(|guild| guild.roster()).setup(sides, SwitchChoices::default()).unwrap();
    Question::new(setup, Seed(1), Some(1))
}

#[test]
fn what_is_stored_is_there_when_the_store_opens_again_and_no_other_guild_sees_it() {
    let home = Home::new();
    let headline = Headline { rules: Rules::Duel, teams: vec!["A".into()], is_open: true, outcome: None };
    let battle = home.with(|guild| guild.save_team(&duo("Duo'; --"), ADDER).and_then(|_| guild.number_battle()));
    home.with(|guild| guild.save_battle(battle, &headline, b"body"));

    let again = Store::at(home.folder.path());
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
    assert_eq!(teams()[0].members, [SavedMember::new("Brannock")]);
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
    assert!(matches!(home.store.with(GUILD, |guild| guild.roster()), Err(StoreError::Newer)));
    assert_eq!(fs::read(&path).unwrap(), before);
}

#[test]
fn without_the_role_a_member_sees_and_can_be_like_only_their_own_fighters() {
    let home = Home::new();
    home.with(|guild| guild.save_team(&duo("Duo"), ADDER).and(guild.set_role(Some(RoleId(7)))));
    assert_eq!(home.paste("Name: Spy\nLike: Ysolde", STRANGER).problems.len(), 1);
    home.paste("Name: Mine\nClass: Sage\nLevel: 100\nRating: 5M", STRANGER);
    let sight = |viewer: Viewer| {
        let roster = home.with(|guild| guild.roster_for(&viewer));
        let names = &roster.nearest;
        (roster.fighters.len(), names.len(), roster.teams.len())
    };
    let member = Viewer { caller: STRANGER, roles: vec![RoleId(1), RoleId(7)] };
    assert_eq!(
        [guest(STRANGER), guest(AUTHOR), guest(MANAGER), member].map(sight),
        [(1, 1, 0), (8, 8, 0), (9, 9, 1), (9, 9, 1)]
    );
}

#[test]
fn a_sheet_is_old_after_two_weeks_and_fresh_again_when_it_is_pasted() {
    let home = Home::new();
    let age = "UPDATE fighters SET pasted_at = unixepoch('now', iif(key = 'ysolde', '-15 days', '-13 days'))";
    home.with(|guild| Ok(guild.0.execute(age, [])?));
    let stale = || home.with(|guild| guild.roster()).stale(&question(&home, ["Ysolde, Brannock", "Ysolde"]).setup);
    assert_eq!(stale(), [("Ysolde".to_owned(), 15)]);
    home.paste("Name: Ysolde\nHP: 5M", ADDER);
    assert_eq!(stale(), []);
}

#[test]
fn a_team_remembers_its_last_opponent_from_either_side() {
    let home = Home::new();
    let id = home.with(|guild| guild.save_team(&duo("Duo"), ADDER));
    for (sides, opponent) in [(["Duo", "garrow nerys"], "Garrow, Nerys"), (["Tamsin", "Duo"], "Tamsin")] {
        let setup = question(&home, sides).setup;
        let team = home.with(|guild| guild.note_match(&setup, Seed(4)).and(guild.team(id))).unwrap();
        assert_eq!(team.last_match.map(|last| (last.opponent, last.seed)), Some((opponent.to_owned(), Seed(4))));
    }
}

#[test]
fn a_result_goes_with_the_last_odds_of_that_match_however_it_is_named() {
    let home = Home::new();
    home.with(|guild| guild.save_team(&duo("Duo"), ADDER));
    let given = [
        (["Duo", "Garrow"], 0.1),
        (["Garrow", "Duo"], 0.2),
        (["Brannock, Ysolde", "Garrow"], 0.3),
        (["Duo", "Nerys"], 0.4),
    ];
    for (sides, chance) in given {
        let question = question(&home, sides);
        home.with(|guild| guild.save_prediction(&question, chance));
    }
    let last = |sides| {
        let [winner, loser] = question(&home, sides).setup.teams;
        home.with(|guild| guild.last_prediction(&winner, &loser)).map(|(prediction, side)| (prediction.chance, side))
    };
    let found = [["Duo", "Garrow"], ["Garrow", "Ysolde, Brannock"], ["Duo", "Tamsin"]].map(last);
    assert_eq!(found, [Some((0.2, Side(1))), Some((0.3, Side(1))), None]);
}

#[test]
fn a_result_is_its_recorders_and_outlives_the_buttons_of_its_odds() {
    let home = Home::new();
    let question = question(&home, ["Ysolde", "Garrow"]);
    let id = home.with(|guild| guild.save_prediction(&question, 0.8));
    let record =
        |winner, caller| home.store.with(GUILD, |guild| guild.record_result(id, Some(Side(winner)), caller)).is_ok();
    assert_eq!([record(0, ADDER), record(1, STRANGER), record(1, ADDER)], [true, false, true]);
    assert_eq!(home.with(|guild| guild.question(id)), question);

    home.with(|guild| (0..500).try_for_each(|_| guild.save_prediction(&question, 0.5).map(drop)));
    assert!(matches!(home.store.with(GUILD, |guild| guild.question(id)), Err(StoreError::Denied(Denial::OldOdds))));
    let results = home.with(|guild| guild.results());
    assert_eq!(results.iter().map(|result| (result.chance, result.winner)).collect_vec(), [(0.8, Some(Side(1)))]);
}

#[test]
fn a_user_can_share_their_last_twenty_answers_and_nobody_elses() {
    let home = Home::new();
    let ids = (0..21).map(|report| home.with(|guild| guild.keep_report(ADDER.id, &report))).collect_vec();
    let read = |at: usize, caller: Caller| home.with(|guild| guild.report::<u8>(ids[at], caller.id));
    assert_eq!([read(0, ADDER), read(1, ADDER), read(1, STRANGER)], [None, Some(1), None]);
}

#[test]
fn a_closed_rosters_sheets_lend_nothing_to_a_guests_estimates() {
    const SCOUTED: &str = "Name: Vex Class: Guardian Level: 114 Rating: 7M";
    let alone = paste::read(SCOUTED, glossary()).complete(&[]).into_fighters();
    assert_ne!(Home::new().paste(SCOUTED, STRANGER).into_fighters(), alone);

    let home = Home::new();
    home.with(|guild| guild.set_role(Some(RoleId(2))));
    assert_eq!(home.paste(SCOUTED, STRANGER).into_fighters(), alone);
    let mut estimate = alone[0].clone();
    home.with(|guild| guild.roster_for(&guest(STRANGER))).estimator(glossary().content).fill_in(&mut estimate, None);
    assert_eq!(estimate, alone[0]);
}

#[test]
fn a_lacked_skill_outlasts_a_new_paste_and_goes_with_its_fighter() {
    let (home, skill) = (Home::new(), ringside_arena::fighter::GameId(10_009));
    home.with(|guild| guild.set_lack("BRANNOCK", skill, true));
    home.paste("Name: Brannock HP: 3M", AUTHOR);
    let roster = home.with(|guild| guild.roster());
    assert!(roster.lacks("Brannock", skill) && !roster.lacks("Ysolde", skill));
    home.with(|guild| guild.remove_fighter(roster.sheet("Brannock").unwrap(), AUTHOR));
    assert_eq!(home.with(|guild| guild.roster()).lacked, []);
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
fn a_sheet_that_a_forgotten_member_only_passed_on_stays_its_authors() {
    let home = Home::new();
    assert_eq!(home.with(|guild| guild.forget_member(ADDER.id)), []);
    assert_eq!([ADDER, AUTHOR].map(|caller| home.paste("Name: Ysolde HP: 5M", caller).accepted.len()), [0, 1]);
}

#[test]
fn a_full_disk_is_known_for_one_and_loses_nothing() {
    let home = Home::new();
    let filled = home.store.with(GUILD, |guild| {
        guild.0.pragma_update(None, "max_page_count", 1)?;
        guild.forget_member(AUTHOR.id)?;
        guild.keep_form(AUTHOR.id, FormKind::Paste, &["x".repeat(100_000)])
    });
    assert!(matches!(filled, Err(StoreError::Disk(_))), "{filled:?}");
    assert_eq!(home.with(|guild| guild.roster()).fighters.len(), 8);
}
