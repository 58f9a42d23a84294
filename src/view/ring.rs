//! The messages that every hosted battle has: its lobby, panels, rulings and verdict.

use std::ops::Range;
use std::time::Duration;

use itertools::Itertools;
use ringside_engine::{BattleSeed, FightNumber, Seat, Side};

use super::figures::{counted, rounded_percent};
use super::markup::badge;
use super::route::{Route, Tap};
use super::show::{GameView, Offer, Shelf};
use super::{MAX_OPTIONS, Markup, Menu, Post, odds};
use crate::referee::{Battle, Cause, Input, Logged, Note, Past, Phase, Record, Replay};
use crate::roster::UserId;
use crate::store::BattleId;

pub fn title<G: GameView>(record: &Record<G>) -> String {
    record.sides().map(|side| record.title(side)).join(" vs ")
}

fn timer_text(timer: Option<Duration>) -> String {
    timer.map_or("off".into(), |timer| humantime::format_duration(timer).to_string())
}

/// Who meets whom, and on what terms.
pub fn billing<G: GameView>(markup: Markup, record: &Record<G>) -> String {
    let sides = record.sides().map(|side| {
        let entries = record.entries.iter().filter(|entry| entry.side == side).map(|entry| {
            let player = entry.player.map(|player| format!(" ({})", markup.person(player))).unwrap_or_default();
            format!("{}{player}", markup.text(&G::title(&entry.entrant)))
        });
        let team = record.team(side).map(|team| format!("{}: ", markup.bold(team))).unwrap_or_default();
        let entries = Some(entries.collect_vec().join(", ")).filter(|entries| !entries.is_empty());
        format!("{} {team}{}", badge(side), entries.as_deref().unwrap_or("nobody yet"))
    });
    let dice = match record.dice {
        BattleSeed::Open(seed, FightNumber(0)) => Some(format!("seed {}", seed.0)),
        BattleSeed::Open(seed, fight) => Some(format!("seed {} · fight {}", seed.0, fight.0)),
        BattleSeed::Sealed(_) => None,
    };
    let is_drawn = record.entries.iter().any(|entry| G::is_estimated(&entry.entrant));
    let drawn = is_drawn.then(|| "≈ plays as one draw of its estimate, and the win chance is for that draw".to_owned());
    let terms = [format!("{:?}", record.rules)].into_iter().chain(dice).chain(G::remarks(&record.terms)).chain(drawn);
    let terms = terms.collect_vec().join(" · ");
    format!("{}\n{}", sides.format("\n"), markup.small(&terms))
}

/// The message that the battle's thread hangs from.
pub fn lobby<G: GameView>(id: BattleId, battle: &Battle<G>) -> Post {
    let (markup, settings) = (Markup::Discord, &battle.settings);
    let heading = match (settings.phase, battle.past()) {
        (Phase::Lobby, _) => "entries are open",
        (Phase::Over, None) => "closed without a fight",
        _ => "entries are closed",
    };
    let text = format!(
        "{}\n{}\nReferee {} · turn timer {}",
        markup.heading(&format!("Battle {}: {heading}", id.0)),
        billing(markup, &battle.record),
        markup.person(settings.referee),
        timer_text(settings.timer),
    );
    let button = |tap, label: &str| Route::Battle(id, tap).button(label);
    let joins =
        battle.record.sides().map(|side| button(Tap::Join(side), &format!("Join {} side {}", badge(side), side.0 + 1)));
    let buttons = vec![joins.collect(), vec![button(Tap::Leave, "Leave"), button(Tap::Start, "Start").lit(true)]];
    Post { buttons: if settings.phase == Phase::Lobby { buttons } else { Vec::new() }, ..Post::text(text) }
}

pub fn panel<G: GameView>(
    markup: Markup,
    id: BattleId,
    battle: &Battle<G>,
    (seat, player): (Seat, UserId),
    offers: &[Offer<G::Choice>],
) -> Post {
    if markup == Markup::Plain {
        // A terminal has a prompt of its own.
        return Post::default();
    }
    let (version, actor) =
        (battle.panel_version(), battle.replay.as_ref().and_then(|replay| replay.game.actor(&replay.state, seat)));
    let fallback =
        battle.preset(seat).map_or("Auto".into(), |steps| format!("your preset ({})", markup.text(&steps.join("; "))));
    let clock = battle
        .settings
        .due
        .map(|due| format!(" Otherwise {fallback} plays <t:{}:R>.", due.0 / 1000))
        .unwrap_or_default();
    let text = format!(
        "{}, choose for {}.{clock}",
        markup.person(player),
        markup.bold(actor.as_deref().unwrap_or(battle.record.name(seat)))
    );

    let shelved = |shelf| offers.iter().enumerate().filter(move |(_, offer)| offer.shelf == shelf);
    let prompts =
        offers.iter().filter_map(|offer| if let Shelf::Menu(prompt) = offer.shelf { Some(prompt) } else { None });
    let menus = prompts.unique().enumerate().map(|(number, prompt)| {
        let options =
            shelved(Shelf::Menu(prompt)).map(|(at, offer)| [at.to_string(), offer.label.clone(), offer.detail.clone()]);
        let more = if options.clone().count() > MAX_OPTIONS { " (/act has more)" } else { "" };
        Menu::new(Route::Battle(id, Tap::Menu(version, number)), &format!("{prompt}{more}"), options)
    });
    let button = |tap, label: &str| Route::Battle(id, tap).button(label);
    let own = shelved(Shelf::Button).map(|(at, offer)| button(Tap::Offer(version, at), &offer.label));
    let common = [
        button(Tap::Auto(version), "Auto").lit(true),
        button(Tap::Autopilot(true), "Leave on Auto"),
        button(Tap::Status, "Status"),
    ];
    Post {
        menus: menus.collect(),
        buttons: vec![own.chain(G::INVITES_WORDS.then(|| button(Tap::Write, "Role-play"))).chain(common).collect()],
        ..Post::text(text)
    }
}

/// A window's public post. Each player's choices are behind its button.
pub fn window<G: GameView>(markup: Markup, id: BattleId, battle: &Battle<G>, replay: &Replay<G>) -> Post {
    let (awaited, version) = (battle.all_awaited(), battle.panel_version());
    let occasion = format!("⚡ {}", markup.text(&replay.game.occasion(&replay.state)));
    if markup == Markup::Plain {
        return Post::text(occasion);
    }
    let players = awaited.iter().map(|&(_, player)| player.0).unique().map(UserId).collect_vec();
    let clock =
        battle.settings.due.map(|due| format!(" The chance passes <t:{}:R>.", due.0 / 1000)).unwrap_or_default();
    let text =
        format!("{occasion} {} can react.{clock}", players.iter().map(|&player| markup.person(player)).format(", "));
    let button = |tap, label: &str| Route::Battle(id, tap).button(label);
    let buttons = vec![vec![button(Tap::React(version), "React").lit(true), button(Tap::Pass(version), "Pass")]];
    Post {
        buttons,
        ping: players.first().copied(),
        more_pings: players.into_iter().skip(1).collect(),
        ..Post::text(text)
    }
}

/// One seat's choices in a window, and the way to stop being asked.
pub fn reactions<G: GameView>(id: BattleId, version: u32, replay: &Replay<G>, seat: Seat) -> Post {
    let offers = replay.game.offers(&replay.state, seat).into_iter().enumerate();
    let offers = offers
        .filter_map(|(at, offer)| Some((replay.game.reaction(&replay.state, &offer.choice)?.skill, at, offer)))
        .collect_vec();
    let choices = offers.iter().map(|(_, at, offer)| [at.to_string(), offer.label.clone(), offer.detail.clone()]);
    let stances = offers.iter().map(|&(skill, ..)| skill).unique().cartesian_product(["Always", "Never"]);
    let stances =
        stances.map(|(skill, stance)| [format!("{stance} {skill}"), format!("{stance} use {skill}"), String::new()]);
    let menus = vec![
        Menu::new(Route::Battle(id, Tap::Reply(version)), "React with", choices),
        Menu::new(Route::Battle(id, Tap::Stance), "Stop asking me", stances),
    ];
    let post = Post { menus, ..Post::text(Markup::Discord.text(&replay.game.occasion(&replay.state))) };
    post.and(Route::Battle(id, Tap::Decline(version)).button("Pass"))
}

/// What the thread is told of an input, beyond the events that it led to.
pub fn notice<G: GameView>(markup: Markup, record: &Record<G>, Logged { by, input }: &Logged<G>) -> Option<String> {
    let who = by.map_or("The bot".into(), |by| markup.person(by));
    let name = |seat: &Seat| markup.text(record.name(*seat));
    let ruling = |what: String| format!("⚖️ {who} {what}");
    Some(match input {
        Input::Choice(seat, _, Cause::Referee) | Input::Auto(seat, Cause::Referee) => {
            ruling(format!("moves for {}.", name(seat)))
        }
        Input::Choice(seat, _, Cause::Preset) => markup.aside(&format!("⏰ From {}'s preset:", name(seat))),
        Input::Auto(seat, Cause::Timeout) => format!("⏰ Time is up, so Auto plays for {}.", name(seat)),
        Input::Choice(..) | Input::Auto(..) | Input::Note(Note::Step) => return None,
        Input::Skip(seat) => ruling(format!("skips the rest of {}'s turn.", name(seat))),
        Input::Ruling(_) => ruling("rules:".into()),
        Input::Undo(count) => {
            ruling(format!("takes back {}. The fight goes on with fresh rolls.", counted(*count as u64, "step")))
        }
        Input::End(_) => ruling("ends the battle.".into()),
        Input::Note(note) => note_text(markup, &who, note, name),
    })
}

pub fn note_text(markup: Markup, who: &str, note: &Note, name: impl Fn(&Seat) -> String) -> String {
    match note {
        Note::Pause => format!("⏸️ {who} pauses the battle."),
        Note::Resume => format!("▶️ {who} resumes the battle."),
        Note::Step => format!("⚖️ {who} steps on."),
        Note::Pace(pace) => format!("⚖️ {who} sets the pace to {}.", format!("{pace:?}").to_lowercase()),
        Note::Timer(timer) => format!("⚖️ {who} sets the turn timer to {}.", timer_text(*timer)),
        Note::Say(words) => format!("📜 {who}: {}", markup.text(words)),
        Note::Roleplay(seat, words) => {
            let lines = words.lines().filter(|line| !line.trim().is_empty()).map(|line| markup.quote(line.trim()));
            format!("🎭 {}\n{}", markup.strong(&name(seat)), lines.format("\n"))
        }
        Note::TakeOver(seat) => format!("🎮 {who} takes over {}.", name(seat)),
        Note::Leave => format!("🚪 {who} leaves."),
        Note::Kick(player) => format!("⚖️ {who} removes {} from the battle.", markup.person(*player)),
        Note::Handover(referee) => format!("⚖️ {who} hands the battle over to {}.", markup.person(*referee)),
        Note::Autopilot(true) => format!("🤖 {who} leaves their turns to Auto."),
        Note::Autopilot(false) => format!("🎮 {who} takes their turns again."),
        Note::Unplayable(step) => format!("⏰ {}", markup.text(&format!("The preset's \"{step}\" is not open now."))),
        Note::Stalled => "⏸️ The battle is paused, since I could not post here. `/ref resume` goes on with it.".into(),
        Note::Abandoned => "⏰ Nobody is left to go on with this battle.".into(),
        Note::Broken => {
            "⚠️ This battle has hit a fault in the bot, and has to stop. What was told above stands.".into()
        }
    }
}

pub fn chances(chances: &[f64]) -> String {
    let sides = (0..).map(Side).zip(chances);
    format!(
        "Win chance: {}",
        sides.map(|(side, &chance)| format!("{} {}", badge(side), rounded_percent(chance, 0))).format(" · ")
    )
}

/// A label for the chart, and a sentence in plain text.
pub fn turning_point(rounds: Range<u16>, moment: Option<String>, winner: Side, chances: [f64; 2]) -> (String, String) {
    let when = if rounds.len() > 1 {
        format!("rounds {} to {}", rounds.start, rounds.end - 1)
    } else {
        format!("round {}", rounds.start)
    };
    let (moment, [from, to]) =
        (moment.map(|moment| format!(", when {moment}")), chances.map(|chance| rounded_percent(chance, 0)));
    let sentence = format!(
        "The turning point was {when}{}: {} went from {from} to {to}.",
        moment.unwrap_or_default(),
        badge(winner)
    );
    (format!("Turning point: {when}"), sentence)
}

pub fn seal(markup: Markup, dice: BattleSeed) -> Option<String> {
    dice.seal().map(|seal| format!("🔒 The dice are sealed. The SHA-256 of their seed is {}", markup.mono(&seal)))
}

/// The verdict, everybody's score, and the seed if it was sealed.
pub fn summary<G: GameView>(markup: Markup, record: &Record<G>, past: &Past<G>) -> String {
    let verdict = past.outcome.map_or("Stopped, since its rules or content changed".into(), |outcome| {
        let rounds = counted(outcome.rounds, "round");
        outcome.winner.map_or(format!("No winner after {rounds}"), |side| {
            format!("🏆 Victory for {} {} in {rounds}", badge(side), record.title(side))
        })
    });
    let cap = past.outcome.filter(|outcome| outcome.timed_out).map(|_| "It went to the round cap.".to_owned());
    let scores = past.outcome.iter().flat_map(|_| G::scores(markup, &past.events));
    let seed = record.dice.secret().map(|secret| format!("🔓 The seed was {}", markup.mono(&secret)));
    let caveats = odds::caveats(&past.caveats).into_iter().map(|line| markup.small(&line));
    [markup.heading(&verdict)].into_iter().chain(cap).chain(scores).chain(seed).chain(caveats).join("\n")
}
