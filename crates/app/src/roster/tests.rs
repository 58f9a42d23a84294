//! Who may see and change what, on a real file.

use std::sync::LazyLock;

use itertools::Itertools;
use ringside_arena::overlay::Overlay;
use ringside_arena::scenario::{cell, content};
use ringside_arena::setup::SwitchChoices;
use ringside_arena::stat::Stat;
use ringside_engine::{Caller, GuildId, RoleId, Seed, Side, UserId};
use ringside_referee::plugin::EntrantReader;
use ringside_roster::forecast::OddsQuestion;
use ringside_roster::paste::{self, PasteResult};
use ringside_roster::roster::{self, LastMatch, Roster, SavedMember, SavedTeam, Spelling};
use ringside_roster::{Arena, Glossary, samples};
use ringside_store::{Settings, Store};
use tempfile::TempDir;

use crate::access::Access;
use crate::{Denial, Error, Member};

const SAMPLES: &str = include_str!("../../../../data/samples.txt");
const GUILD: GuildId = GuildId(u64::MAX);
const ADDER: Caller = Caller { id: UserId(1), is_manager: false };
const AUTHOR: Caller = Caller { id: UserId(2), is_manager: false };
const STRANGER: Caller = Caller { id: UserId(3), is_manager: false };
const MANAGER: Caller = Caller { id: UserId(4), is_manager: true };

fn glossary() -> &'static Glossary {
    static GLOSSARY: LazyLock<Glossary> = LazyLock::new(|| Glossary::new(content()));
    &GLOSSARY
}

fn sample_roster() -> Roster {
    samples::roster(glossary(), SAMPLES)
}

struct Home {
    store: Store,
    _folder: TempDir,
}

impl Home {
    /// With the sample fighters in it.
    fn new() -> Self {
        let folder = TempDir::new().unwrap();
        let home = Self { store: Store::at(folder.path(), |_| ()), _folder: folder };
        home.must(ADDER, |access| access.paste(paste::read(SAMPLES, glossary()), AUTHOR.id));
        home
    }

    fn attempt<T>(&self, member: &Member, work: impl FnOnce(&Access) -> Result<T, Error>) -> Result<T, Error> {
        self.store.with(GUILD, |guild| work(&Access { guild, member }))
    }

    #[track_caller]
    fn must<T>(&self, caller: Caller, work: impl FnOnce(&Access) -> Result<T, Error>) -> T {
        self.attempt(&guest(caller), work).unwrap()
    }

    fn roster(&self) -> Roster {
        self.must(MANAGER, |access| access.roster())
    }

    fn close_to_all_but(&self, role: RoleId) {
        self.must(MANAGER, |access| {
            Ok(access.guild.save_settings(&Settings { role: Some(role), ..access.guild.settings()? })?)
        });
    }

    fn paste(&self, text: &str, caller: Caller) -> PasteResult {
        self.must(caller, |access| access.paste(paste::read(text, glossary()), caller.id))
    }

    fn hp(&self, name: &str) -> f64 {
        self.roster().fighter(name, Spelling::Strict).unwrap().sheet[Stat::Hp].flat
    }
}

fn duo(name: &str) -> SavedTeam {
    let (mut team, sheet) = (SavedTeam::new(name, ["Ysolde", "Brannock"]), &sample_roster().fighters[1]);
    let build = paste::amend("ATK +5%, Fantomon: none", sheet, glossary()).unwrap().0;
    (team.members[0].cell, team.members[0].edits) = (Some(cell(9, 7)), Overlay::between(sheet, &build));
    team
}

fn guest(caller: Caller) -> Member {
    Member { caller, roles: vec![RoleId(1)] }
}

fn question(home: &Home, sides: [&str; 2]) -> OddsQuestion {
    let (setup, _) = home.roster().setup(sides, SwitchChoices::default()).unwrap();
    OddsQuestion::new(setup, Seed(1), Some(1))
}

#[test]
fn only_the_adder_the_author_and_a_manager_may_change_a_fighter() {
    let home = Home::new();
    for (caller, hp, stored) in [(ADDER, 1e6, 1e6), (STRANGER, 2e6, 1e6), (MANAGER, 3e6, 3e6), (AUTHOR, 4e6, 4e6)] {
        let reading = home.paste(&format!("Name: Ysolde\nHP: {hp}"), caller);
        assert_eq!((home.hp("Ysolde"), reading.problems.len()), (stored, usize::from(hp != stored)));
    }
    let ysolde = &sample_roster().fighters[1];
    let removal = home.attempt(&guest(STRANGER), |access| access.remove_fighter(ysolde));
    assert_eq!(removal.unwrap_err().to_string(), Denial::NotYourFighter("Ysolde".into()).to_string());
}

#[test]
fn a_refused_update_loses_nothing() {
    let home = Home::new();
    let before = home.roster().fighters;
    assert_eq!(home.paste("Name: Ysolde\nHP: 5M\nTechniques: Banana Cannon", ADDER).problems.len(), 1);
    assert_eq!(home.roster().fighters, before);
}

#[test]
fn a_team_keeps_a_fighter_that_is_pasted_again_loses_one_that_is_removed_and_goes_with_the_last() {
    let home = Home::new();
    let (fighters, teams) = (sample_roster().fighters, || home.roster().teams);
    home.must(STRANGER, |access| access.save_team(&duo("Duo")));
    home.paste("Name: Ysolde\nHP: 5M", ADDER);
    assert_eq!(teams(), [duo("Duo")]);
    assert_eq!(home.must(ADDER, |access| access.remove_fighter(&fighters[1])), ["Duo"]);
    assert_eq!(teams()[0].members, [SavedMember::new("Brannock")]);
    home.must(ADDER, |access| access.remove_fighter(&fighters[0]));
    assert_eq!(teams(), []);
}

#[test]
fn only_whoever_saved_a_team_or_a_manager_may_replace_it() {
    let home = Home::new();
    let save = |caller| home.attempt(&guest(caller), |access| access.save_team(&duo("DUO"))).is_ok();
    assert_eq!([ADDER, STRANGER, MANAGER, ADDER].map(save), [true, false, true, true]);
}

#[test]
fn a_full_roster_refuses_a_new_fighter_and_still_takes_an_update() {
    let home = Home::new();
    let sheet = |number| format!("Name: F{number}\nClass: Mage\nLevel: 9\nATK: 900\nDEF: 900\nHP: 4K\nSPD: 700\n");
    let reading = home.paste(&((8..=roster::MAX_FIGHTERS).map(sheet).join("") + "Name: Ysolde\nHP: 5M"), ADDER);
    assert_eq!(
        reading.problems.iter().map(|problem| &problem.message).collect_vec(),
        [&Denial::RosterFull.to_string()]
    );
    assert_eq!(home.hp("Ysolde"), 5e6);
}

#[test]
fn without_the_role_a_member_sees_and_can_be_like_only_their_own_fighters() {
    let home = Home::new();
    home.must(ADDER, |access| access.save_team(&duo("Duo")));
    home.close_to_all_but(RoleId(7));
    assert_eq!(home.paste("Name: Spy\nLike: Ysolde", STRANGER).problems.len(), 1);
    home.paste("Name: Mine\nClass: Sage\nLevel: 100\nRating: 5M", STRANGER);
    let sight = |member: Member| {
        let library = home.attempt(&member, |access| access.library()).unwrap();
        let (roster, names) =
            (Roster::read(&library).unwrap(), Arena::suggest(glossary(), &library, member.caller.id, None, ""));
        (roster.fighters.len(), names.len(), roster.teams.len())
    };
    let member = Member { caller: STRANGER, roles: vec![RoleId(1), RoleId(7)] };
    assert_eq!(
        [guest(STRANGER), guest(AUTHOR), guest(MANAGER), member].map(sight),
        [(1, 1, 0), (8, 8, 0), (9, 9, 1), (9, 9, 1)]
    );
}

#[test]
fn a_sheet_is_old_after_two_weeks_and_fresh_again_when_it_is_pasted() {
    let home = Home::new();
    let age = "UPDATE fighters SET pasted_at = unixepoch('now', iif(key = 'ysolde', '-15 days', '-13 days'))";
    rusqlite::Connection::open(home.store.file(GUILD)).unwrap().execute(age, []).unwrap();
    let stale = || home.roster().stale(&question(&home, ["Ysolde, Brannock", "Ysolde"]).setup);
    assert_eq!(stale(), [("Ysolde".to_owned(), 15)]);
    home.paste("Name: Ysolde\nHP: 5M", ADDER);
    assert_eq!(stale(), []);
}

#[test]
fn a_team_remembers_its_last_opponent_from_either_side() {
    let home = Home::new();
    let id = home.must(ADDER, |access| access.save_team(&duo("Duo")));
    for (sides, opponent) in [(["Duo", "garrow nerys"], "Garrow, Nerys"), (["Tamsin", "Duo"], "Tamsin")] {
        let setup = question(&home, sides).setup;
        let team = home.must(ADDER, |access| {
            for (team, last) in LastMatch::of_teams(&setup, Seed(4)) {
                access.guild.set_last_match(&team, &last)?;
            }
            access.own_team(id)
        });
        assert_eq!(team.last_match.map(|last| (last.opponent, last.seed)), Some((opponent.to_owned(), Seed(4))));
    }
}

#[test]
fn a_result_goes_with_the_last_odds_of_that_match_however_it_is_named() {
    let home = Home::new();
    home.must(ADDER, |access| access.save_team(&duo("Duo")));
    let given = [
        (["Duo", "Garrow"], 0.1),
        (["Garrow", "Duo"], 0.2),
        (["Brannock, Ysolde", "Garrow"], 0.3),
        (["Duo", "Nerys"], 0.4),
    ];
    for (sides, chance) in given {
        let question = question(&home, sides);
        home.must(ADDER, |access| Ok(access.guild.save_prediction(&question.prediction(chance))?));
    }
    let last = |sides| {
        let [winner, loser] = question(&home, sides).setup.teams;
        home.must(ADDER, |access| access.last_prediction(&winner, &loser))
            .map(|(prediction, side)| (prediction.chance, side))
    };
    let found = [["Duo", "Garrow"], ["Garrow", "Ysolde, Brannock"], ["Duo", "Tamsin"]].map(last);
    assert_eq!(found, [Some((0.2, Side(1))), Some((0.3, Side(1))), None]);
}

#[test]
fn a_result_is_its_recorders_and_outlives_the_buttons_of_its_odds() {
    let home = Home::new();
    let question = question(&home, ["Ysolde", "Garrow"]);
    let id = home.must(ADDER, |access| Ok(access.guild.save_prediction(&question.prediction(0.8))?));
    let record =
        |winner, caller| home.attempt(&guest(caller), |access| access.record_result(id, Some(Side(winner)))).is_ok();
    assert_eq!([record(0, ADDER), record(1, STRANGER), record(1, ADDER)], [true, false, true]);
    let kept = || home.must(ADDER, |access| Ok(access.guild.question::<OddsQuestion>(id)?));
    assert_eq!(kept().as_ref(), Some(&question));
    let later = question.prediction(0.5);

    home.must(ADDER, |access| Ok((0..500).try_for_each(|_| access.guild.save_prediction(&later).map(drop))?));
    assert_eq!(kept(), None);
    let results = home.must(ADDER, |access| Ok(access.guild.results()?));
    assert_eq!(results.iter().map(|result| (result.chance, result.winner)).collect_vec(), [(0.8, Some(Side(1)))]);
}

#[test]
fn a_closed_rosters_sheets_lend_nothing_to_a_guests_estimates() {
    const SCOUTED: &str = "Name: Vex Class: Guardian Level: 114 Rating: 7M";
    let alone = paste::read(SCOUTED, glossary()).complete(&[]).into_fighters();
    assert_ne!(Home::new().paste(SCOUTED, STRANGER).into_fighters(), alone);

    let home = Home::new();
    home.close_to_all_but(RoleId(2));
    assert_eq!(home.paste(SCOUTED, STRANGER).into_fighters(), alone);
    let mut estimate = alone[0].clone();
    home.must(STRANGER, |access| access.roster()).estimator(glossary().content).fill_in(&mut estimate, None);
    assert_eq!(estimate, alone[0]);
}

#[test]
fn a_lacked_skill_outlasts_a_new_paste_and_goes_with_its_fighter() {
    let (home, skill) = (Home::new(), ringside_arena::fighter::GameId(10_009));
    home.must(ADDER, |access| Ok(access.guild.set_lack("BRANNOCK", skill.0, true)?));
    home.paste("Name: Brannock HP: 3M", AUTHOR);
    let roster = home.roster();
    assert!(roster.lacks("Brannock", skill) && !roster.lacks("Ysolde", skill));
    home.must(AUTHOR, |access| access.remove_fighter(roster.sheet("Brannock").unwrap()));
    assert_eq!(home.roster().lacked, []);
}

#[test]
fn a_sheet_that_a_forgotten_member_only_passed_on_stays_its_authors() {
    let home = Home::new();
    assert_eq!(home.must(ADDER, |access| Ok(access.guild.forget_member(ADDER.id)?)), []);
    assert_eq!([ADDER, AUTHOR].map(|caller| home.paste("Name: Ysolde HP: 5M", caller).accepted.len()), [0, 1]);
}
