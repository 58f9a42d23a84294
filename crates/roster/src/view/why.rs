//! The answer to Why: the conclusions, each skill's share as a picture, and what the odds rest on.

use itertools::Itertools;
use ringside_arena::details::{Details, TurnKind};
use ringside_arena::event::UnitId;
use ringside_arena::setup::{Member, Setup};
use ringside_arena::worlds::Worlds;
use ringside_engine::odds::Odds;
use ringside_engine::{Fidelity, Side};
use ringside_message::figures::{chance, counted, rounded_percent};
use ringside_message::themes::Theme;
use ringside_message::{Markup, Page, Post, badge};

use super::odds::{self, short_title};
use super::picture;
use crate::forecast::key_unknowns;
use crate::forecast::why::{Conclusion, conclusions};

/// `side` is the one that is spoken to.
pub fn post(worlds: &Worlds, odds: &Odds<Details>, side: Side, theme: &Theme) -> Post {
    let setup = worlds.central().setup();
    let unknowns = odds::key_unknowns(Markup::Markdown, worlds, odds, &key_unknowns(worlds, odds));
    let post = Post::page(|markup| {
        let mut page = Page::new("Why");
        let title = markup.bold(&short_title(&setup.teams[side.index()]));
        page.line(format!("{} {title} wins {}.", badge(side), markup.bold(&chance(odds.share(side), 0))));
        for line in lines(markup, setup, odds, side) {
            page.gap();
            page.line(line);
        }
        page.gap();
        page.lines.extend(unknowns.iter().map(|line| markup.aside(line)));
        page.lines.extend(footing(worlds).iter().map(|line| markup.small(line)));
        page.footer = format!("{} · seed {}", counted(odds.fights, "fight"), odds.seed.0);
        page
    });
    post.with(picture::skills::draw(setup, odds).png("skills", theme))
}

/// One sentence or two for each conclusion.
pub fn lines(markup: Markup, setup: &Setup, odds: &Odds<Details>, side: Side) -> Vec<String> {
    let members = setup.members().collect_vec();
    let name = |unit: UnitId| {
        let (side, member) = members[unit.index()];
        let has_twin = members.iter().filter(|(_, other)| other.fighter.name == member.fighter.name).count() > 1;
        format!("{}{}", if has_twin { badge(side) } else { "" }, markup.bold(&member.fighter.name))
    };

    let (own, share) = (markup.text(&short_title(&setup.teams[side.index()])), |share| rounded_percent(share, 0));
    let wins = |share| markup.bold(&chance(share, 0));
    let line = |conclusion| match conclusion {
        Conclusion::Decider { unit, round, wins: [alive, fallen] } => {
            format!(
                "🎯 If {} lives through round {round}, {own} wins {}; if not, {}.",
                name(unit),
                wins(alive),
                wins(fallen)
            )
        }
        Conclusion::FirstFall { in_wins, unit, share: part, round, by } => format!(
            "💀 In {} of the {}, {} falls first, around round {round:.0}{}.",
            share(part),
            if in_wins { "wins" } else { "losses" },
            name(unit),
            by.filter(|&by| by != unit).map(|by| format!(", mostly to {}", name(by))).unwrap_or_default(),
        ),
        Conclusion::Opener { unit, share: part, wins: split } => {
            let often = if part < 1.0 { format!(" in {} of fights", share(part)) } else { String::new() };
            let split = split.map(|[first, second]| {
                format!(" With the first turn {own} wins {}; without, {}.", wins(first), wins(second))
            });
            format!("⚡ {} acts first{often}.{}", name(unit), split.unwrap_or_default())
        }
        Conclusion::Control { side: held, cause, shares } => {
            let cause = if let TurnKind::Lost(status) = &cause { markup.text(status) } else { "taunts".into() };
            let cases = shares.into_iter().zip(["wins", "losses"]);
            let shares = cases.filter_map(|(part, case)| Some(format!("{} of its turns in the {case}", share(part?))));
            let (verb, who) = if held == side { ("hurts", "it") } else { ("helps", "the enemy") };
            format!("🌀 Control {verb} {own}: {who} is held, mostly by {cause}, for {}.", shares.format(", and "))
        }
        Conclusion::Damage { unit, share: part, skill } => {
            format!(
                "⚔️ {} deals {} of that side's damage, most of all with {}.",
                name(unit),
                share(part),
                markup.text(&skill)
            )
        }
    };
    conclusions(setup, odds, side).into_iter().map(line).collect()
}

/// What the odds rest on, in plain text.
fn footing(worlds: &Worlds) -> Vec<String> {
    let matchup = worlds.central();
    let members = |is_meant: fn(&Member) -> bool| {
        let members = matchup.setup().members().filter(|(_, member)| is_meant(member));
        members.map(|(_, member)| &member.fighter.name).unique().join(", ")
    };
    let entries = |is_missing: bool| {
        let caveats =
            matchup.caveats().iter().filter(|caveat| matches!(caveat.fidelity, Fidelity::Missing(_)) == is_missing);
        caveats.map(|caveat| &caveat.name).join(", ")
    };
    let lists = [
        ("≈ Partly guessed from similar players", members(|member| member.fighter.is_estimated())),
        ("✎ Playing their team's edits", members(|member| member.is_edited)),
        ("Left out, since nobody knows how they work", entries(true)),
        ("Played by our best guess (/desc says how)", entries(false)),
    ];
    let lists =
        lists.into_iter().filter(|(_, names)| !names.is_empty()).map(|(lead, names)| format!("{lead}: {names}."));
    let general = [
        "The true chance is in the odds' range 4 times in 5, if our rules match the game's.".to_owned(),
        format!(
            "The game's PvP balancing (the governor) sets most skills to {} strength in this match.",
            rounded_percent(matchup.governor(), 0)
        ),
    ];
    general.into_iter().chain(lists).collect()
}
