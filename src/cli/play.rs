//! `ringside play` and `ringside replay`: the referee flow for people at one keyboard.

use std::io::{BufRead, Write};
use std::path::Path;

use itertools::Itertools;
use ringside_engine::stored::GuildLibrary;
use ringside_engine::{BattleId, BattleSeed, Caller, FightNumber, Seed, Side, UserId};
use ringside_message::Markup;
use ringside_referee::battle::{BattleSettings, Note, ReactionStance};
use ringside_referee::plugin::{Onlooker, RulingRequest};
use ringside_referee::typed::decode;
use ringside_referee::{Games, HostedBattle, Order, Pace, Prompt, QueuedPost, Time};

use super::args::Play;
use super::matches::{prepare, tell};
use super::source::read_input;
use super::{CliError, Failure, Terminal, note};

/// A record with the most inputs that a battle can have takes a few megabytes.
pub const MAX_RECORD_BYTES: usize = 16 << 20;
const KEYBOARD: Caller = Caller { id: UserId::KEYBOARD, is_manager: false };

const HELP: &str = "\
Type a choice's number, or steps in words: Fireball at Garrow; move up 2; move 11,9; end. Also auto, or auto on.
  list                    every choice, walks too
  status [UNIT]           order
  preset STEP; STEP       queues that fighter's next turn
  always|ask|never [SKILL]  what to do about a reaction in a boss battle
As the referee:
  undo    skip    say WORDS    hp UNIT = 50%    add UNIT = STATUS    remove UNIT = STATUS    quit
  bring ADD    award HERO";

pub fn play(terminal: &Terminal, play: &Play, input: impl BufRead, out: &mut dyn Write) -> Result<(), Failure> {
    let asked = &play.matched;
    if asked.source.roster.as_deref() == Some(Path::new("-")) {
        return Err(CliError::InputForMoves.into());
    }
    let seed =
        asked.seed.seed.map_or_else(BattleSeed::fresh_sealed, |seed| BattleSeed::Open(Seed(seed), FightNumber(0)));
    let played =
        (0..=asked.others.len() as u8).map(Side).filter(|side| !play.bot.contains(&(side.0 + 1))).collect_vec();
    let mut battle = prepare(terminal, asked)?.stage(BattleId(0), seed, BattleSettings::untimed(), &played)?;
    writeln!(out, "{}\n", battle.line_up(Markup::Plain))?;
    eprintln!("{HELP}\n");

    let mut lines = input.lines();
    // The clock moves only when the battle has something due, so nobody is ever timed out.
    let mut now = Time(0);
    loop {
        let news = battle.news(Markup::Plain, now);
        for queued in news.iter().filter(|queued| !queued.post.text.is_empty()) {
            writeln!(out, "{}\n", queued.post.text)?;
        }
        let Some(alarm) = battle.alarm() else { break };
        let prompt = if battle.settings().due.is_none() { battle.prompt() } else { None };
        let Some(prompt) = prompt else {
            now = now.max(alarm);
            battle.tick(now);
            continue;
        };
        if news.iter().any(QueuedPost::is_panel) {
            list(&prompt, false);
        }
        eprint!("{}> ", Markup::Plain.text(&prompt.name));
        let line = lines.next().transpose()?.unwrap_or("quit".into());
        match obey(&mut *battle, line.trim(), &prompt, now) {
            Ok(Some(shown)) => writeln!(out, "{shown}\n")?,
            Ok(None) => {}
            Err(why) => note([why.to_string()]),
        }
    }
    if let Some((path, record)) = play.record.as_ref().zip(battle.export()) {
        std::fs::write(path, record).map_err(|cause| CliError::Write { path: path.clone(), cause })?;
    }
    Ok(())
}

fn list(prompt: &Prompt, with_minor: bool) {
    let shown = (1..).zip(&prompt.choices).filter(|(_, (_, is_minor))| with_minor || !is_minor);
    note(shown.map(|(number, (label, _))| format!("{number:>3}  {label}")));
}

/// Returns what there is to show at once.
fn obey(battle: &mut dyn HostedBattle, line: &str, prompt: &Prompt, now: Time) -> Result<Option<String>, Failure> {
    let (word, rest) = line.split_once(' ').map_or((line, ""), |(word, rest)| (word, rest.trim()));
    let pair = || {
        let pair = rest.rsplit_once('=').map(|(unit, value)| (unit.trim().to_owned(), value.trim().to_owned()));
        pair.ok_or_else(|| CliError::NotAPair(word.to_owned()))
    };
    let name = if rest.is_empty() { None } else { Some(rest) };
    let named = || name.map(str::to_owned);
    let order = match &*word.to_lowercase() {
        "" => return Ok(None),
        "help" | "?" => return Ok(Some(HELP.into())),
        "list" => {
            list(prompt, true);
            return Ok(None);
        }
        "status" => {
            return Ok(Some(
                battle.status(Markup::Plain, name, Onlooker { is_referee: true, closed_items: &[] })?.to_string(),
            ));
        }
        "order" => return Ok(Some(battle.turn_order(Markup::Plain)?.to_string())),
        "preset" => Order::Preset { steps: rest.into(), fighter: None },
        "always" => Order::Stance { skill: named(), stance: Some(ReactionStance::Always) },
        "ask" => Order::Stance { skill: named(), stance: Some(ReactionStance::Ask) },
        "never" => Order::Stance { skill: named(), stance: Some(ReactionStance::Never) },
        "bring" => Order::Fill { side: None, team: rest.into() },
        "award" => Order::Rule(RulingRequest::Award { unit: rest.into(), points: 1 }),
        "undo" => Order::Undo,
        "skip" => Order::Skip,
        "say" => Order::Administer(Note::Say(rest.into())),
        "hp" => pair().map(|(unit, hp)| Order::Rule(RulingRequest::Hp { unit, hp }))?,
        "add" => pair().map(|(unit, effect)| Order::Rule(RulingRequest::AddEffect { unit, effect, turns: None }))?,
        "remove" => pair().map(|(unit, effect)| Order::Rule(RulingRequest::RemoveEffect { unit, effect }))?,
        "quit" => Order::End(None),
        _ => {
            let numbered = line.parse::<usize>().ok().and_then(|number| prompt.choices.get(number.checked_sub(1)?));
            Order::Act(numbered.map_or(line, |(label, _)| label).to_owned())
        }
    };
    let is_preset = matches!(order, Order::Preset { .. } | Order::Stance { .. });
    let answer = battle.order(KEYBOARD, order, &GuildLibrary::default(), now)?;
    Ok(is_preset.then_some(answer))
}

pub fn replay(games: &Games, file: &Path, out: &mut dyn Write) -> Result<(), Failure> {
    let bytes = read_input(file, MAX_RECORD_BYTES)?;
    if bytes.len() > MAX_RECORD_BYTES {
        return Err(CliError::LongRecord.into());
    }
    let battle = games.verify(&decode(&bytes))?;
    tell(&*battle, Pace::Slow, out)?;
    writeln!(out, "\nVerified: these entries, dice and inputs give this fight.")?;
    Ok(battle.seal().map_or(Ok(()), |seal| writeln!(out, "Its thread should have begun with the hash {seal}"))?)
}
