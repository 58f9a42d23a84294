//! The arena's options, and what they do to a roster and to a setup.

use itertools::Itertools;
use ringside_arena::Planner;
use ringside_arena::setup::{Rules, Setup, SwitchChoices, Switches};
use ringside_engine::RulesId;
use ringside_engine::names::{Index, NotFound, identity};
use ringside_engine::stored::GuildLibrary;
use ringside_referee::typed::tidy_name;
use ringside_referee::{GameOption, OptionKind, OptionScope, OptionValue, Options, Refusal};

use crate::paste::{self, PasteError};
use crate::roster::{Remarks, Roster};
use crate::{Glossary, view};

pub const ARENA: RulesId = RulesId::new("arena");
pub const DUEL: RulesId = RulesId::new("duel");

pub const PETS: GameOption = GameOption::new("pets", "Fantomons", OptionKind::Switch).usually("on in the arena");
pub const BATTLEFIELD: GameOption =
    GameOption::new("battlefield", "The PvP stage's statuses", OptionKind::Switch).usually("on in the arena");
const ROUND_CAP: GameOption = GameOption::ROUND_CAP.usually("100 in the arena, 15 in a duel");
const SERVER_DAYS: GameOption =
    GameOption::new("server_days", "The game server's age, which the governor reads", OptionKind::Number)
        .usually("150");
const TEAM: GameOption =
    GameOption::new("team", "Name a team, as in \"Us = Brannock, Ysolde\"", OptionKind::List("NAME=FIGHTERS"))
        .only_in(OptionScope::Terminal);
const EDIT: GameOption = GameOption::new(
    "edit",
    "Try a change, as in \"Ysolde: Charm 2: Rebound\" or \"Ysolde: ATK +10%\"",
    OptionKind::List("FIGHTER: CHANGE"),
)
.only_in(OptionScope::TerminalMatch);
pub(super) const DETAILS: GameOption = GameOption::new(
    "details",
    "Add why a side wins or loses, damage by skill, who falls first, and the spread of lengths",
    OptionKind::Flag,
)
.only_in(OptionScope::TerminalOdds);
const PLANNER: GameOption = GameOption::new(
    "planner",
    "The plain one gives the same odds slowly, as the benchmark's baseline",
    OptionKind::OneOf(&["fast", "plain"]),
)
.usually("fast")
.only_in(OptionScope::TerminalOdds);

pub(super) const ALL: &[GameOption] = &[PETS, BATTLEFIELD, ROUND_CAP, SERVER_DAYS, TEAM, EDIT, DETAILS, PLANNER];

/// Why the text of a flag is refused.
#[derive(Debug, thiserror::Error)]
enum FlagError {
    #[error("--team is a name, an equals sign and fighters")]
    Team,
    #[error("--{0}: it starts with a fighter of this match and a colon, not with {1}")]
    NoFighter(&'static str, NotFound),
    #[error("--edit: {0}")]
    Edit(PasteError),
    #[error("--without: there is no skill {0}")]
    NoSkill(NotFound),
}

pub fn rules_id(rules: Rules) -> RulesId {
    match rules {
        Rules::Arena => ARENA,
        Rules::Duel => DUEL,
    }
}

pub fn switches(options: &Options) -> SwitchChoices {
    SwitchChoices {
        rules: options.rules.as_ref().map(|rules| if *rules == DUEL { Rules::Duel } else { Rules::Arena }),
        pets: options.switch(PETS),
        battlefield: options.switch(BATTLEFIELD),
        round_cap: options.round_cap(),
        server_days: options.number(SERVER_DAYS),
    }
}

/// The options that give these switches.
pub fn of(switches: Switches) -> Options {
    Options::under(rules_id(switches.rules))
        .with(PETS.name, OptionValue::Switch(switches.pets))
        .with(BATTLEFIELD.name, OptionValue::Switch(switches.battlefield))
        .with(ROUND_CAP.name, OptionValue::Number(switches.round_cap.into()))
        .with(SERVER_DAYS.name, OptionValue::Number(switches.server_days))
}

pub(super) fn planner(options: &Options) -> Planner {
    if options.text(PLANNER).is_some_and(|name| name.eq_ignore_ascii_case("plain")) {
        Planner::Plain
    } else {
        Planner::Fast
    }
}

/// A library's roster, with the teams that the options name.
pub fn roster(
    glossary: &'static Glossary,
    library: &GuildLibrary,
    options: &Options,
    corrections: &mut Remarks,
) -> Result<Roster, Refusal> {
    let mut roster = Roster::read(glossary, library)?;
    for text in options.list(TEAM) {
        let (name, fighters) = text.split_once('=').ok_or_else(|| Refusal::game(FlagError::Team))?;
        let team = roster.line_up(tidy_name(name), &roster.fighters_named(fighters, corrections)?);
        roster.teams.retain(|old| identity(&old.name) != identity(&team.name));
        roster.teams.push(team);
    }
    Ok(roster)
}

/// Keeps advice from trying a skill, which is given as `FIGHTER: SKILL`.
pub fn leave_out(glossary: &Glossary, roster: &mut Roster, text: &str) -> Result<(), Refusal> {
    let names = roster.fighter_names();
    let (fighter, skill) = split_fighter("without", &names, text)?;
    let fantomon = |unknown| glossary.fantomons.get(skill).map(|fantomon| fantomon.id).or(Err(unknown));
    let id = glossary.skills.get(skill).map(|skill| skill.id).or_else(fantomon);
    roster.lacked.push((identity(&fighter.name), id.map_err(|name| Refusal::game(FlagError::NoSkill(name)))?));
    Ok(())
}

/// Makes the options' edits, and returns what they did in plain text. A fighter on both sides is changed on the first.
pub(super) fn edit(glossary: &Glossary, setup: &mut Setup, options: &Options) -> Result<Vec<String>, Refusal> {
    let members = setup.members().map(|(_, member)| &member.fighter.name).enumerate().unique_by(|&(_, name)| name);
    let places: Index<usize> = members.map(|(place, name)| (name, place)).collect();
    let mut members = setup.teams.iter_mut().flat_map(|team| &mut team.members).collect_vec();
    let mut change_lines = Vec::new();
    for text in options.list(EDIT) {
        let (&place, change) = split_fighter(EDIT.name, &places, text)?;
        let member = &mut *members[place];
        let (build, notes) =
            paste::amend(change, &member.fighter, glossary).map_err(|why| Refusal::game(FlagError::Edit(why)))?;
        change_lines.extend(view::editor::edit(glossary.content, &member.fighter, &build));
        change_lines.extend(view::receipt::remarks(&notes));
        *member.build_mut() = build;
        member.is_edited = true;
    }
    Ok(change_lines)
}

/// Splits `FIGHTER: REST`. A name may have a colon in it.
fn split_fighter<'a, T>(flag: &'static str, names: &'a Index<T>, text: &'a str) -> Result<(&'a T, &'a str), Refusal> {
    let mut splits = text.match_indices(':').map(|(colon, _)| (&text[..colon], &text[colon + 1..]));
    splits.find_map(|(name, rest)| Some((names.find(name).value()?, rest))).ok_or_else(|| {
        Refusal::game(FlagError::NoFighter(flag, names.not_found(text.split(':').next().unwrap_or_default())))
    })
}
