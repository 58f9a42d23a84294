//! The messages that ask players to choose.

use itertools::Itertools;
use ringside_engine::{BattleId, FightNumber, Rolls, Seat, Seed, UserId};
use ringside_message::{MAX_OPTIONS, Markup, Menu, MenuOption, Post, Route, clip};

use crate::BattleTap;
use crate::battle::{Battle, Phase, ReactionStance, Replay};
use crate::plugin::{OfferedChoice, PanelPlace, Plugin};

const MARKUP: Markup = Markup::Markdown;
/// What a prompt quotes is cut at this length, so that the prompt fits under a screen of story.
const QUOTE_LIMIT: usize = 140;

/// The live panel: some story, whom the battle waits for, and their controls.
pub fn panel<G: Plugin>(id: BattleId, battle: &Battle<G>, replay: &Replay<G>, story: &str) -> Post {
    let mut post = match battle.awaited() {
        Some(_) if replay.window().is_some() => window(id, battle, replay),
        Some(awaited) => turn(id, battle, replay, awaited),
        None if battle.settings.phase == Phase::Paused => Post::text(MARKUP.small("Paused")),
        None => Post::text(MARKUP.small("The bot is playing…")),
    };
    post.text = format!("{story}\n\n{}", post.text).trim().to_owned();
    let others = [
        Some((BattleTap::Status, "Status")),
        (!battle.settings.autopilots.is_empty()).then_some((BattleTap::Autopilot(false), "Take my turns back")),
        battle.open_side().map(|side| (BattleTap::Join(side), "Join")),
    ];
    others.into_iter().flatten().map(|(tap, label)| tap.route(id).button(label)).fold(post, Post::and)
}

fn option<G: Plugin>(replay: &Replay<G>, seat: Seat, value: String, offer: &OfferedChoice<G::Choice>) -> MenuOption {
    let forecast = replay.game.forecast(&replay.state, seat, &offer.choice);
    let detail = forecast.iter().chain([&offer.detail]).filter(|part| !part.is_empty()).join(" · ");
    [value, offer.label.clone(), detail]
}

fn turn<G: Plugin>(id: BattleId, battle: &Battle<G>, replay: &Replay<G>, (seat, player): (Seat, UserId)) -> Post {
    let version = battle.panel_version();
    let offers = replay.game.offers(&replay.state, seat);
    let actor = replay.game.actor(&replay.state, seat);
    let preset = battle.preset(seat).map(|steps| MARKUP.text(&clip(&steps.join("; "), QUOTE_LIMIT)));
    let fallback = preset.map_or("Auto".into(), |steps| format!("your preset ({steps})"));
    let clock = battle.settings.due.map(|due| format!(" Otherwise {fallback} plays <t:{}:R>.", due.0 / 1000));
    let actor = MARKUP.bold(actor.as_deref().unwrap_or(battle.record.name(seat)));
    let text = format!("{}, choose for {actor}.{}", MARKUP.person(player), clock.unwrap_or_default());

    let shelved = |shelf| offers.iter().enumerate().filter(move |(_, offer)| offer.shelf == shelf);
    let prompts =
        offers.iter().filter_map(|offer| if let PanelPlace::Menu(prompt) = offer.shelf { Some(prompt) } else { None });
    let menus = prompts.unique().enumerate().map(|(number, prompt)| {
        let options = shelved(PanelPlace::Menu(prompt)).map(|(at, offer)| option(replay, seat, at.to_string(), offer));
        Menu::new(BattleTap::Menu(version, number).route(id), prompt, options)
    });
    let menus = menus.collect_vec();
    let button = |tap: BattleTap, label: &str| tap.route(id).button(label);
    let mut row = shelved(PanelPlace::Button)
        .map(|(at, offer)| button(BattleTap::Offer(version, at), &offer.label))
        .collect_vec();
    if menus.iter().map(|menu| menu.options.len()).sum::<usize>() + row.len() < offers.len() {
        row.push(button(BattleTap::Choices(version, 0), &format!("All {} choices", offers.len())));
    }
    row.extend(G::INVITES_ROLEPLAY.then(|| button(BattleTap::Write, "Role-play")));
    row.extend(G::GIVES_HINTS.then(|| button(BattleTap::Hint, "Hint")));
    row.extend([button(BattleTap::Auto(version), "Auto"), button(BattleTap::Autopilot(true), "Leave on Auto")]);
    row.into_iter().fold(Post { menus, ..Post::text(text) }, Post::and)
}

/// What the AI would do in a seat, and why. It chooses on rolls of its own, so it gives away nothing of the real ones.
pub fn hint<G: Plugin>(id: BattleId, version: u32, replay: &Replay<G>, seat: Seat) -> Option<Post> {
    let Replay { game, state, .. } = replay;
    let mut copy = state.clone();
    game.reseed(&mut copy, Rolls::new(Seed(0), FightNumber(0)));
    let choice = game.choose(&mut copy, seat);
    let (place, offer) = game.offers(state, seat).into_iter().find_position(|offer| offer.choice == choice)?;
    let reason = game.reason(state, seat, &choice)?;
    let post = Post::text(format!("💡 {}\n{}", MARKUP.bold(&offer.label), MARKUP.text(&reason)));
    let play = replay.window().is_none().then(|| BattleTap::Follow(version, place).route(id).button("Play it"));
    Some(play.into_iter().fold(post, Post::and))
}

/// One page of every choice, for a player whose panel has no room for them all.
pub fn all_choices<G: Plugin>(id: BattleId, version: u32, replay: &Replay<G>, seat: Seat, page: usize) -> Post {
    const MENUS: usize = 4;
    let offers = replay.game.offers(&replay.state, seat);
    let pages = offers.len().div_ceil(MENUS * MAX_OPTIONS).max(1);
    let page = page % pages;
    let sorted = offers.iter().sorted_by_key(|offer| &offer.label).collect_vec();
    let menus = sorted.chunks(MAX_OPTIONS).enumerate().skip(page * MENUS).take(MENUS).map(|(number, offers)| {
        let ends = [offers.first(), offers.last()].into_iter().flatten().map(|offer| clip(&offer.label, 24));
        let options = offers.iter().map(|offer| option(replay, seat, offer.label.clone(), offer));
        Menu::new(BattleTap::Listed(version, number).route(id), &ends.dedup().join(" to "), options)
    });
    let post = Post { menus: menus.collect(), ..Post::text("All that you can do now, from A to Z.") };
    if pages > 1 { post.and(BattleTap::Choices(version, page + 1).route(id).button("More ▶")) } else { post }
}

/// What the open window is a chance to react to.
pub fn occasion<G: Plugin>(markup: Markup, replay: &Replay<G>) -> String {
    format!("⚡ {}", markup.text(&clip(&replay.game.occasion(&replay.state), QUOTE_LIMIT)))
}

/// A window's public prompt. Each player's choices are behind its button.
fn window<G: Plugin>(id: BattleId, battle: &Battle<G>, replay: &Replay<G>) -> Post {
    let version = battle.panel_version();
    let players = battle.all_awaited().into_iter().map(|(_, player)| MARKUP.person(player)).unique().join(", ");
    let clock = battle.settings.due.map(|due| format!(" Otherwise Auto decides <t:{}:R>.", due.0 / 1000));
    Post::text(format!("{} {players} can react.{}", occasion(MARKUP, replay), clock.unwrap_or_default()))
        .and(BattleTap::React(version).route(id).button("React").highlighted(true))
        .and(BattleTap::Pass(version).route(id).button("Pass"))
}

/// One seat's choices in a window, and the way to give a standing order. The choices go by their labels, which still
/// hold after somebody else has reacted.
pub fn reactions<G: Plugin>(id: BattleId, version: u32, replay: &Replay<G>, seat: Seat) -> Post {
    let offers = replay.game.offers(&replay.state, seat).into_iter();
    let offers = offers
        .filter_map(|offer| Some((replay.game.reaction(&replay.state, &offer.choice)?.skill, offer)))
        .collect_vec();
    let choices = offers.iter().map(|(_, offer)| option(replay, seat, offer.label.clone(), offer));
    let orders = [
        (ReactionStance::Always, "Always use"),
        (ReactionStance::Ask, "Ping me for"),
        (ReactionStance::Never, "Never use"),
    ];
    let stances = offers.iter().map(|&(skill, _)| skill).unique().cartesian_product(orders);
    let stances = stances
        .map(|(skill, (stance, order))| [format!("{stance} {skill}"), format!("{order} {skill}"), String::new()]);
    let menus = vec![
        Menu::new(BattleTap::Reply(version).route(id), "React with", choices),
        Menu::new(BattleTap::Stance.route(id), "From now on", stances),
    ];
    let post = Post { menus, ..Post::text(MARKUP.text(&replay.game.occasion(&replay.state))) };
    let more = (offers.len() > MAX_OPTIONS).then(|| BattleTap::Choices(version, 0).route(id).button("All choices"));
    more.into_iter().fold(post, Post::and).and(BattleTap::Decline(version).route(id).button("Pass"))
}
