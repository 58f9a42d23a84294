//! `ringside play` and `ringside replay`: the referee flow for people at one keyboard.

use std::io::{BufRead, Write};
use std::path::Path;

use itertools::Itertools;
use ringside_engine::{BattleSeed, FightNumber, Seed, Side};

use super::Failure;
use super::args::Play;
use super::contest::{matched, tell};
use crate::config::{Config, read_text};
use crate::glossary::Glossary;
use crate::host::{self, HostedBattle, Order};
use crate::referee::{BattleSettings, Note, Pace, Refusal, Stance, Time};
use crate::roster::{Caller, Roster, UserId};
use crate::store::BattleId;
use crate::view::Markup;

const KEYBOARD: Caller = Caller { id: UserId::KEYBOARD, is_manager: false };

const HELP: &str = "\
Type a choice's number, or a choice in words: Fireball at Garrow, move up 2, move 11,9, end, auto, auto on.
  list                    every choice, walks too
  status [UNIT]           order
  preset STEP; STEP       queues that fighter's next turn
  always|ask|never [SKILL]  what to do about a reaction in a boss battle
As the referee:
  undo    skip    say WORDS    hp UNIT = 50%    add UNIT = STATUS    remove UNIT = STATUS    quit
  bring ADD    award HERO";

pub fn play(
    config: &Config,
    glossary: &Glossary,
    play: &Play,
    input: impl BufRead,
    out: &mut dyn Write,
) -> Result<(), Failure> {
    if play.contest.source.roster.as_deref() == Some(Path::new("-")) {
        return Err("standard input is for the moves, so the roster has to be a file".into());
    }
    let dice =
        play.contest.terms.seed.map_or_else(host::sealed_dice, |seed| BattleSeed::Open(Seed(seed), FightNumber(0)));
    let played =
        (0..=play.contest.others.len() as u8).map(Side).filter(|side| !play.bot.contains(&(side.0 + 1))).collect_vec();
    let settings = BattleSettings::new(KEYBOARD.id, Pace::Instant, None, Time(0));
    let mut battle = matched(config, glossary, &play.contest, dice)?.stage(BattleId(0), dice, settings, &played)?;
    writeln!(out, "{}\n", battle.billing(Markup::Plain))?;
    eprintln!("{HELP}\n");
    let mut lines = input.lines();
    // The clock moves only when the battle has something due, so nobody is ever timed out.
    let mut now = Time(0);
    loop {
        let news = battle.news(Markup::Plain, now);
        news.iter()
            .filter(|queued_post| !queued_post.post.text.is_empty())
            .try_for_each(|queued_post| writeln!(out, "{}\n", queued_post.post.text))?;
        let Some(alarm) = battle.alarm() else { break };
        let Some((fighter, offers)) = battle.prompt().filter(|_| battle.settings().due.is_none()) else {
            now = now.max(alarm);
            battle.tick(now);
            continue;
        };
        if news.iter().any(|queued_post| queued_post.is_panel()) {
            list(offers.iter().enumerate().filter(|(_, offer)| !offer.starts_with("Move ")));
        }
        eprint!("{}> ", Markup::Plain.text(&fighter));
        let line = lines.next().transpose()?.unwrap_or("quit".into());
        match obey(&mut *battle, line.trim(), &offers, now) {
            Ok(Some(shown)) => writeln!(out, "{shown}\n")?,
            Ok(None) => {}
            Err(why) => eprintln!("{}", Markup::Plain.text(&why.to_string())),
        }
    }
    if let Some((path, record)) = play.record.as_ref().zip(battle.export()) {
        std::fs::write(path, record).map_err(|why| format!("cannot write {}: {why}", path.display()))?;
    }
    Ok(())
}

fn list<'a>(offers: impl Iterator<Item = (usize, &'a String)>) {
    offers.for_each(|(at, offer)| eprintln!("{:>3}  {}", at + 1, Markup::Plain.text(offer)));
}

/// Returns what there is to show at once.
fn obey(battle: &mut dyn HostedBattle, line: &str, offers: &[String], now: Time) -> Result<Option<String>, Refusal> {
    let (word, rest) = line.split_once(' ').map_or((line, ""), |(word, rest)| (word, rest.trim()));
    let pair = || {
        let pair = rest.rsplit_once('=').map(|(unit, value)| (unit.trim().to_owned(), value.trim().to_owned()));
        pair.ok_or_else(|| Refusal::rules(format!("write it as: {word} UNIT = VALUE")))
    };
    let named = || Some(rest.to_owned()).filter(|name| !name.is_empty());
    let order = match &*word.to_lowercase() {
        "" => return Ok(None),
        "help" | "?" => return Ok(Some(HELP.into())),
        "list" => return Ok(None).inspect(|_| list(offers.iter().enumerate())),
        "status" => {
            return Ok(Some(
                battle.status(Markup::Plain, Some(rest).filter(|unit| !unit.is_empty()), Some(KEYBOARD))?.to_string(),
            ));
        }
        "order" => return Ok(Some(battle.turn_order(Markup::Plain)?.to_string())),
        "preset" => Order::Preset { steps: rest.into(), fighter: None },
        "always" => Order::Stance { skill: named(), stance: Some(Stance::Always) },
        "ask" => Order::Stance { skill: named(), stance: Some(Stance::Ask) },
        "never" => Order::Stance { skill: named(), stance: Some(Stance::Never) },
        "bring" => Order::Fill { side: None, team: rest.into() },
        "award" => Order::Award { unit: rest.into(), points: 1 },
        "undo" => Order::Undo,
        "skip" => Order::Skip,
        "say" => Order::Administer(Note::Say(rest.into())),
        "hp" => pair().map(|(unit, hp)| Order::Hp { unit, hp })?,
        "add" => pair().map(|(unit, effect)| Order::AddEffect { unit, effect, turns: None })?,
        "remove" => pair().map(|(unit, effect)| Order::RemoveEffect { unit, effect })?,
        "quit" => Order::End(None),
        _ => {
            let numbered = line.parse::<usize>().ok().and_then(|number| offers.get(number.checked_sub(1)?));
            Order::Act(numbered.map_or(line, |offer| offer).to_owned())
        }
    };
    let is_preset = matches!(order, Order::Preset { .. } | Order::Stance { .. });
    battle.order(KEYBOARD, order, &Roster::default(), now).map(|answer| is_preset.then_some(answer))
}

pub fn replay(glossary: &Glossary, file: &Path, out: &mut dyn Write) -> Result<(), Failure> {
    let battle = host::verify(glossary, &read_text(file)?)?;
    tell(&*battle, Pace::Slow, out)?;
    writeln!(out, "\nVerified: these entries, dice and inputs give this fight.")?;
    Ok(battle.seal().map_or(Ok(()), |seal| writeln!(out, "Its thread should have begun with the hash {seal}"))?)
}
