//! The two sides that a command names, and `ringside battle`.

use std::io::Write;

use itertools::Itertools;
use ringside_arena::setup::Setup;
use ringside_arena::worlds::Worlds;
use ringside_engine::names::{Index, identity};
use ringside_engine::{BattleSeed, FightNumber};
use serde_json::json;

use super::args::{Contest, Source, Trial};
use super::{Failure, read_input, read_paste};
use crate::config::Config;
use crate::glossary::Glossary;
use crate::host::{self, HostedBattle, Match, library};
use crate::paste;
use crate::referee::Pace;
use crate::roster::{Caller, Corrections, Roster};
use crate::samples;
use crate::store::{GuildId, Store};
use crate::view::{self, Markup};

pub fn roster(config: &Config, glossary: &Glossary, source: &Source) -> Result<Roster, Failure> {
    let mut roster = stored(config, glossary, source)?;
    for text in &source.teams {
        let (name, fighters) = text.split_once('=').ok_or("--team is a name, an equals sign and fighters")?;
        let mut corrections = Vec::new();
        let team = roster.line_up(paste::tidy_name(name), &roster.fighters_named(fighters, &mut corrections)?);
        report(&corrections);
        roster.teams.retain(|old| identity(&old.name) != identity(&team.name));
        roster.teams.push(team);
    }
    Ok(roster)
}

pub fn report(corrections: &Corrections) {
    if !corrections.is_empty() {
        eprintln!("{}", view::odds::corrected(Markup::Plain, corrections));
    }
}

fn stored(config: &Config, glossary: &Glossary, source: &Source) -> Result<Roster, Failure> {
    match (&source.roster, source.guild.map(GuildId)) {
        (Some(file), _) => {
            let reading = read_paste(glossary, file)?;
            for problem in &reading.problems {
                eprintln!("{}: {}", file.display(), Markup::Plain.text(&problem.to_string()));
            }
            Ok(Roster { fighters: reading.into_fighters(), ..Roster::default() })
        }
        (None, Some(guild)) => {
            let store = Store::at(&config.home);
            if !store.has(guild) {
                return Err(format!("{} has no file for the guild {}", config.home.display(), guild.0).into());
            }
            Ok(store.with(guild, |guild| guild.roster())?)
        }
        (None, None) => Ok(samples::roster(glossary)),
    }
}

/// The two sides as they are stored, and with the command's edits.
pub fn setups(roster: &Roster, glossary: &Glossary, contest: &Contest) -> Result<[Setup; 2], Failure> {
    host::check(&contest.request().options)?;
    let [other] = &contest.others[..] else { return Err("the arena and the duel have two sides".into()) };
    let (stored, corrections) = roster.setup([&contest.a, other], contest.terms.switches())?;
    report(&corrections);
    let mut edited = stored.clone();
    contest
        .edits
        .iter()
        .try_for_each(|text| edit(glossary, &mut edited, text).map_err(|why| format!("--edit: {why}")))?;
    Ok([stored, edited])
}

/// Under any rules. The dice draw what is not known of the roster's fighters.
pub fn matched(
    config: &Config,
    glossary: &Glossary,
    contest: &Contest,
    dice: BattleSeed,
) -> Result<Box<dyn Match>, Failure> {
    let (request, source) = (contest.request(), &contest.source);
    let rules = request.options.rules();
    if rules.is_arena() {
        let roster = roster(config, glossary, source)?;
        let [_, edited] = setups(&roster, glossary, contest)?;
        return Ok(host::arena(&Worlds::new(&roster.estimator(glossary.content), edited)?, dice)?);
    }
    if !contest.edits.is_empty() || !source.teams.is_empty() {
        return Err("--edit and --team are only for the arena and the duel".into());
    }
    let roster = match &source.roster {
        Some(file) => {
            let text = paste::decode(&read_input(file, paste::MAX_BYTES)?);
            Roster { kept: library::read(glossary, rules, &file.to_string_lossy(), &text)?, ..Roster::default() }
        }
        None => stored(config, glossary, source)?,
    };
    Ok(request.read(glossary, &roster, Caller::HOST)?)
}

/// A fighter that is on both sides is changed on the first.
fn edit(glossary: &Glossary, setup: &mut Setup, text: &str) -> Result<(), String> {
    let members = setup.members().map(|(_, member)| &member.fighter.name).enumerate().unique_by(|&(_, name)| name);
    let names: Index<usize> = members.map(|(at, name)| (name, at)).collect();
    let (&at, change) = addressed(&names, text)?;
    for member in setup.teams.iter_mut().flat_map(|team| &mut team.members).skip(at).take(1) {
        let (build, notes) = paste::amend(change, &member.fighter, glossary)?;
        let news = view::bench::edit(glossary.content, &member.fighter, &build);
        news.into_iter()
            .chain(view::receipt::remarks(&notes))
            .for_each(|line| eprintln!("{}", Markup::Plain.text(&line)));
        *member.build_mut() = build;
        member.is_edited = true;
    }
    Ok(())
}

/// Splits `FIGHTER: REST`. A name may have a colon in it.
pub fn addressed<'a, T>(names: &'a Index<T>, text: &'a str) -> Result<(&'a T, &'a str), String> {
    let mut splits = text.match_indices(':').map(|(colon, _)| (&text[..colon], &text[colon + 1..]));
    splits.find_map(|(name, rest)| Some((names.find(name).value()?, rest))).ok_or_else(|| {
        let name = names.not_found(text.split(':').next().unwrap_or_default());
        format!("it starts with a fighter of this match and a colon, not with {name}")
    })
}

pub fn battle(
    config: &Config,
    glossary: &Glossary,
    trial: &Trial,
    fight: u32,
    out: &mut dyn Write,
) -> Result<(), Failure> {
    let seed = trial.contest.terms.seed();
    let dice = BattleSeed::Open(seed, FightNumber(fight));
    let battle = matched(config, glossary, &trial.contest, dice)?.fought(dice)?;
    if !trial.format.json {
        return tell(&*battle, Pace::Slow, out);
    }
    writeln!(out, "{}", json!({ "type": "start", "seed": seed, "fight": fight }))?;
    Ok(battle.events().iter().try_for_each(|event| writeln!(out, "{event}"))?)
}

/// The whole of a finished battle.
pub fn tell(battle: &dyn HostedBattle, pace: Pace, out: &mut dyn Write) -> Result<(), Failure> {
    let story = battle.retell(Markup::Plain, pace).into_iter().map(|queued_post| queued_post.post.text);
    Ok(writeln!(out, "{}", [battle.billing(Markup::Plain)].into_iter().chain(story).format("\n\n"))?)
}
