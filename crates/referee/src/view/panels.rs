//! The messages that ask players to choose.

use itertools::Itertools;
use ringside_engine::{BattleId, Seat, UserId};
use ringside_message::{MAX_OPTIONS, Markup, Menu, Post, Route, clip};

use crate::BattleTap;
use crate::battle::{Battle, ReactionStance, Replay};
use crate::plugin::{OfferedChoice, PanelPlace, Plugin};

pub fn panel<G: Plugin>(
    markup: Markup,
    id: BattleId,
    battle: &Battle<G>,
    (seat, player): (Seat, UserId),
    offers: &[OfferedChoice<G::Choice>],
) -> Post {
    if markup == Markup::Plain {
        // A terminal has a prompt of its own.
        return Post::default();
    }
    let version = battle.panel_version();
    let actor = battle.replay.as_ref().and_then(|replay| replay.game.actor(&replay.state, seat));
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
        offers.iter().filter_map(|offer| if let PanelPlace::Menu(prompt) = offer.shelf { Some(prompt) } else { None });
    let menus = prompts.unique().enumerate().map(|(number, prompt)| {
        let options = shelved(PanelPlace::Menu(prompt))
            .map(|(at, offer)| [at.to_string(), offer.label.clone(), offer.detail.clone()]);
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
    if G::INVITES_ROLEPLAY {
        row.push(button(BattleTap::Write, "Role-play"));
    }
    row.extend([
        button(BattleTap::Auto(version), "Auto"),
        button(BattleTap::Autopilot(true), "Leave on Auto"),
        button(BattleTap::Status, "Status"),
    ]);
    row.into_iter().fold(Post { menus, ..Post::text(text) }, Post::and)
}

/// One page of every choice, for a player whose panel has no room for them all.
pub fn all_choices<C>(id: BattleId, version: u32, offers: &[OfferedChoice<C>], page: usize) -> Post {
    const MENUS: usize = 4;
    let pages = offers.len().div_ceil(MENUS * MAX_OPTIONS).max(1);
    let page = page % pages;
    let sorted = offers.iter().enumerate().sorted_by_key(|(_, offer)| &offer.label).collect_vec();
    let menus = sorted.chunks(MAX_OPTIONS).enumerate().skip(page * MENUS).take(MENUS).map(|(number, offers)| {
        let ends = [offers.first(), offers.last()].into_iter().flatten().map(|(_, offer)| clip(&offer.label, 24));
        let options = offers.iter().map(|(at, offer)| [at.to_string(), offer.label.clone(), offer.detail.clone()]);
        Menu::new(BattleTap::Listed(version, number).route(id), &ends.dedup().join(" to "), options)
    });
    let post = Post { menus: menus.collect(), ..Post::text("All that you can do now, from A to Z.") };
    if pages > 1 { post.and(BattleTap::Choices(version, page + 1).route(id).button("More ▶")) } else { post }
}

/// A window's public post. Each player's choices are behind its button.
pub fn window<G: Plugin>(markup: Markup, id: BattleId, battle: &Battle<G>, replay: &Replay<G>) -> Post {
    let awaited = battle.all_awaited();
    let version = battle.panel_version();
    let occasion = format!("⚡ {}", markup.text(&replay.game.occasion(&replay.state)));
    if markup == Markup::Plain {
        return Post::text(occasion);
    }
    let players = awaited.iter().map(|&(_, player)| player).unique().collect_vec();
    let clock =
        battle.settings.due.map(|due| format!(" The chance passes <t:{}:R>.", due.0 / 1000)).unwrap_or_default();
    let text =
        format!("{occasion} {} can react.{clock}", players.iter().map(|&player| markup.person(player)).format(", "));
    let button = |tap: BattleTap, label: &str| tap.route(id).button(label);
    let buttons = vec![vec![
        button(BattleTap::React(version), "React").highlighted(true),
        button(BattleTap::Pass(version), "Pass"),
    ]];
    Post { buttons, pings: players, ..Post::text(text) }
}

/// One seat's choices in a window, and the way to stop being asked.
pub fn reactions<G: Plugin>(id: BattleId, version: u32, replay: &Replay<G>, seat: Seat) -> Post {
    let offers = replay.game.offers(&replay.state, seat).into_iter().enumerate();
    let offers = offers
        .filter_map(|(at, offer)| Some((replay.game.reaction(&replay.state, &offer.choice)?.skill, at, offer)))
        .collect_vec();
    let choices = offers.iter().map(|(_, at, offer)| [at.to_string(), offer.label.clone(), offer.detail.clone()]);
    let stances = offers
        .iter()
        .map(|&(skill, ..)| skill)
        .unique()
        .cartesian_product([ReactionStance::Always, ReactionStance::Never]);
    let stances =
        stances.map(|(skill, stance)| [format!("{stance} {skill}"), format!("{stance} use {skill}"), String::new()]);
    let menus = vec![
        Menu::new(BattleTap::Reply(version).route(id), "React with", choices),
        Menu::new(BattleTap::Stance.route(id), "Stop asking me", stances),
    ];
    let post = Post { menus, ..Post::text(Markup::Markdown.text(&replay.game.occasion(&replay.state))) };
    let more = (offers.len() > MAX_OPTIONS).then(|| BattleTap::Choices(version, 0).route(id).button("All choices"));
    more.into_iter().fold(post, Post::and).and(BattleTap::Decline(version).route(id).button("Pass"))
}
