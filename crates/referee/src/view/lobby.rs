//! The messages that announce a battle.

use std::time::Duration;

use itertools::Itertools;
use ringside_engine::{BattleId, BattleSeed, FightNumber, Side};
use ringside_message::figures::capitalized;
use ringside_message::{MAX_OPTIONS, Markup, Menu, Post, Route, badge};

use crate::BattleTap;
use crate::battle::{Battle, BattleSettings, Phase, Record};
use crate::plugin::{EntryMenu, Plugin};

pub fn title<G: Plugin>(record: &Record<G>) -> String {
    record.sides().map(|side| record.title(side)).join(" vs ")
}

pub fn timer_text(timer: Option<Duration>) -> String {
    timer.map_or("off".into(), |timer| humantime::format_duration(timer).to_string())
}

/// Says who meets whom, and on what terms.
pub fn line_up<G: Plugin>(markup: Markup, record: &Record<G>) -> String {
    line_up_of(markup, record, record.sides())
}

fn line_up_of<G: Plugin>(markup: Markup, record: &Record<G>, sides: impl Iterator<Item = Side>) -> String {
    let sides = sides.map(|side| {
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
    let is_open = settings.phase == Phase::Lobby;
    let heading = match battle.past() {
        _ if is_open => "entries are open",
        None => "closed without a fight",
        Some(_) if battle.open_side().is_some() => "under way, and open to latecomers",
        Some(_) => "entries are closed",
    };
    let host = match settings.challenge {
        Some([first, second]) => format!("{} challenges {}", markup.person(first), markup.person(second)),
        None => format!("Referee {}", markup.person(settings.referee)),
    };
    let help = if settings.challenge.is_some() { "It starts when both have chosen." } else { G::LOBBY_HELP };
    let lines = [
        markup.heading(&format!("Battle {}: {heading}", settings.number.0)),
        line_up_of(markup, &battle.record, battle.sides()),
        format!("{host} · turn timer {}", timer_text(settings.timer)),
    ];
    let text = lines.into_iter().chain(is_open.then(|| markup.aside(help))).join("\n");

    let button = |tap: BattleTap, label: &str| tap.route(id).button(label);
    let join = |side: Side| {
        let label = match settings.challenge {
            Some(_) => format!("{} {}", badge(side), if side == Side(0) { "Choose" } else { "Accept" }),
            None => G::join_label(side),
        };
        button(BattleTap::Join(side), &label)
    };
    let again = settings.rematch_of.map(|earlier| BattleTap::Rematch.route(earlier).button("Same as before"));
    let others = match settings.challenge {
        Some(_) => vec![button(BattleTap::CallOff, "Call it off")],
        None => vec![button(BattleTap::Leave, "Leave"), button(BattleTap::Start, "Start").highlighted(true)],
    };
    let buttons = if is_open {
        vec![battle.sides().map(join).collect(), again.into_iter().chain(others).collect()]
    } else {
        vec![Vec::from_iter(battle.open_side().map(join))]
    };
    Post { buttons, ..Post::text(text) }
}

/// Calls the other player of a challenge, since a lobby's message is an edit and so pings nobody.
pub fn invitation(settings: &BattleSettings) -> Option<Post> {
    let other = settings.challenge?.into_iter().find(|&duellist| duellist != settings.referee)?;
    let [caller, called] = [settings.referee, other].map(|user| Markup::Markdown.person(user));
    let text = format!("⚔️ {called}, {caller} challenges you. The buttons above take it up or call it off.");
    Some(Post { pings: vec![other], ..Post::text(text) })
}

/// A private menu of entrants. With `may_fill`, the same follow for the bot to play.
pub fn entry_menu(id: BattleId, side: Side, menu: EntryMenu, may_fill: bool) -> Post {
    let more = if menu.options.len() > MAX_OPTIONS { " `/enter` reaches those that do not fit here." } else { "" };
    let own = Menu::new(BattleTap::Enter(side).route(id), menu.prompt, menu.options.clone());
    let bots = may_fill.then(|| Menu::new(BattleTap::Fill(side).route(id), "Or one for the bot to play", menu.options));
    Post { menus: [own].into_iter().chain(bots).collect(), ..Post::text(format!("{}{more}", menu.question)) }
}

pub fn seal(markup: Markup, seed: BattleSeed) -> Option<String> {
    seed.seal().map(|seal| format!("🔒 The dice are sealed. The SHA-256 of their seed is {}", markup.mono(&seal)))
}
