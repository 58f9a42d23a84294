//! The messages that announce a battle.

use std::time::Duration;

use itertools::Itertools;
use ringside_engine::{BattleId, BattleSeed, FightNumber};
use ringside_message::figures::capitalized;
use ringside_message::{Markup, Post, Route, badge};

use crate::BattleTap;
use crate::battle::{Battle, Phase, Record};
use crate::plugin::Plugin;

pub fn title<G: Plugin>(record: &Record<G>) -> String {
    record.sides().map(|side| record.title(side)).join(" vs ")
}

pub fn timer_text(timer: Option<Duration>) -> String {
    timer.map_or("off".into(), |timer| humantime::format_duration(timer).to_string())
}

/// Says who meets whom, and on what terms.
pub fn line_up<G: Plugin>(markup: Markup, record: &Record<G>) -> String {
    let sides = record.sides().map(|side| {
        let entries = record.entries.iter().filter(|entry| entry.side == side).map(|entry| {
            let player = entry.player.map(|player| format!(" ({})", markup.person(player))).unwrap_or_default();
            format!("{}{player}", markup.text(&G::title(&entry.entrant)))
        });
        let team = record.team(side).map(|team| format!("{}: ", markup.bold(team))).unwrap_or_default();
        let entries = entries.collect_vec().join(", ");
        format!("{} {team}{}", badge(side), if entries.is_empty() { "nobody yet" } else { &entries })
    });
    let seed_remark = match record.dice {
        BattleSeed::Open(seed, FightNumber(0)) => Some(format!("seed {}", seed.0)),
        BattleSeed::Open(seed, fight) => Some(format!("seed {} · fight {}", seed.0, fight.0)),
        BattleSeed::Sealed(_) => None,
    };
    let is_drawn = record.entries.iter().any(|entry| G::is_estimated(&entry.entrant));
    let drawn = is_drawn.then(|| "≈ plays as one draw of its estimate, and the win chance is for that draw".to_owned());
    let terms = [capitalized(record.rules.as_str())]
        .into_iter()
        .chain(seed_remark)
        .chain(G::remarks(&record.terms))
        .chain(drawn);
    let terms = terms.collect_vec().join(" · ");
    format!("{}\n{}", sides.format("\n"), markup.small(&terms))
}

/// The message that the battle's thread hangs from.
pub fn lobby<G: Plugin>(id: BattleId, battle: &Battle<G>) -> Post {
    let markup = Markup::Markdown;
    let settings = &battle.settings;
    let heading = match (settings.phase, battle.past()) {
        (Phase::Lobby, _) => "entries are open",
        (Phase::Over, None) => "closed without a fight",
        _ => "entries are closed",
    };
    let text = format!(
        "{}\n{}\nReferee {} · turn timer {}",
        markup.heading(&format!("Battle {}: {heading}", settings.number.0)),
        line_up(markup, &battle.record),
        markup.person(settings.referee),
        timer_text(settings.timer),
    );
    let button = |tap: BattleTap, label: &str| tap.route(id).button(label);
    let joins = battle
        .record
        .sides()
        .map(|side| button(BattleTap::Join(side), &format!("Join {} side {}", badge(side), side.0 + 1)));
    let buttons = vec![
        joins.collect(),
        vec![button(BattleTap::Leave, "Leave"), button(BattleTap::Start, "Start").highlighted(true)],
    ];
    Post { buttons: if settings.phase == Phase::Lobby { buttons } else { Vec::new() }, ..Post::text(text) }
}

pub fn seal(markup: Markup, seed: BattleSeed) -> Option<String> {
    seed.seal().map(|seal| format!("🔒 The dice are sealed. The SHA-256 of their seed is {}", markup.mono(&seal)))
}
