//! What a thread is told of rulings, timeouts and other inputs.

use itertools::Itertools;
use ringside_engine::Seat;
use ringside_message::Markup;
use ringside_message::figures::counted;

use super::lobby::timer_text;
use crate::battle::{Cause, Input, LoggedInput, Note, Record};
use crate::plugin::Plugin;

/// What the thread is told of an input, beyond the events that it led to.
pub fn notice<G: Plugin>(
    markup: Markup,
    record: &Record<G>,
    LoggedInput { by, input }: &LoggedInput<G>,
) -> Option<String> {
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
        Note::Pace(pace) => format!("⚖️ {who} sets the pace to {pace}."),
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
