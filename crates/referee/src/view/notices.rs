//! What a thread is told of rulings, timeouts and other inputs.

use itertools::Itertools;
use ringside_engine::{BattleId, Seat, UserId};
use ringside_message::{Markup, Post, Route, clip, length};

use super::lobby::timer_text;
use crate::BattleTap;
use crate::battle::{Cause, Input, LoggedInput, Note, Obstacle, Record};
use crate::plugin::Plugin;

/// What the thread is told of an input, beyond the events that it led to.
pub fn notice<G: Plugin>(markup: Markup, record: &Record<G>, index: usize) -> Option<String> {
    let LoggedInput { by, input } = record.inputs.get(index)?;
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
            let standing = record.standing_before(index);
            let what = match &record.inputs[*standing.get(standing.len().checked_sub(*count)?)?].input {
                Input::Choice(seat, ..) | Input::Auto(seat, _) => format!("{}'s move", name(seat)),
                Input::Skip(seat) => format!("the skip of {}'s turn", name(seat)),
                _ => "the last ruling".into(),
            };
            let since = if *count > 1 { ", and all that followed" } else { "" };
            ruling(format!("takes back {what}{since}. The fight goes on with fresh rolls."))
        }
        Input::Join(seat) => {
            format!("🎮 {who} enters as {}.", markup.bold(&G::title(&record.entries[seat.index()].entrant)))
        }
        Input::End(_) => ruling("ends the battle.".into()),
        Input::Note(note) => note_text(markup, &who, note, name),
    })
}

/// Strikes out the start of some story that has been taken back, which is given in plain text.
pub fn undone(blocks: &[String]) -> String {
    const LINE_LIMIT: usize = 120;
    const LIMIT: usize = 400;
    let mut struck = String::new();
    for line in blocks.iter().flat_map(|block| block.lines()).filter(|line| !line.is_empty()) {
        if length(&struck) > LIMIT {
            return struck + "…";
        }
        struck += &format!("{}\n", Markup::Markdown.struck(&clip(line, LINE_LIMIT)));
    }
    struck.trim_end().to_owned()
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
        Note::Absent(seat) => format!("🤖 Auto plays for {} until its player is back.", name(seat)),
        Note::Dropped(step, why) => {
            format!("⚠️ {}", markup.text(&format!("\"{step}\" and any later steps were left out: {why}.")))
        }
        Note::Unplayable(step) => format!("⏰ {}", markup.text(&format!("The preset's \"{step}\" is not open now."))),
        Note::Stalled => "⏸️ The battle is paused, since I could not post here. `/ref resume` goes on with it.".into(),
        Note::Abandoned => "⏰ Nobody is left to go on with this battle.".into(),
        Note::RulesChanged => "🔄 The rules were updated. The battle goes on under the new ones.".into(),
        Note::Halted(_) => "⏸️ The rules were updated, and the battle cannot simply go on under the new ones.".into(),
        Note::Broken => {
            "⚠️ This battle has hit a fault in the bot, and has to stop. What was told above stands.".into()
        }
    }
}

/// Asks a halted battle's referee what is to become of it.
pub fn halted(markup: Markup, id: BattleId, referee: UserId, obstacle: &Obstacle) -> Post {
    let (why, way_on) = match obstacle {
        Obstacle::Missing(names) => (format!("they no longer have {}", names.join(", ")), Some("Go on without")),
        Obstacle::Diverges => (
            "the same moves now lead to another position, with other HP. I can play them again as far as they fit"
                .into(),
            Some("Go on from there"),
        ),
        Obstacle::Setup(why) => (format!("{why}. It can go on only if the bot's host puts that back"), None),
    };
    let text = format!(
        "{}, {}. {}`/ref end` closes the battle as it stands, with or without a winner.",
        markup.person(referee),
        markup.text(&why),
        if way_on.is_some() { "Or " } else { "" },
    );
    let buttons = Vec::from_iter(way_on.map(|label| BattleTap::Resume.route(id).button(label).highlighted(true)));
    Post { pings: vec![referee], buttons: vec![buttons], ..Post::text(text) }
}
