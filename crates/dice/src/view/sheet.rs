//! Characters, moves and the element chart as pages.

use itertools::Itertools;
use ringside_engine::UserId;
use ringside_message::figures::{capitalized, counted};
use ringside_message::{Markup, Page};
use ringside_referee::plugin::{Article, Section};

use crate::character::{Character, LEVEL_CAP, Stats, skill_points, stat_points, xp_for_next};
use crate::content::{Content, Element, Move, Status, Style, TIER_LEVELS};
use crate::paste::Sheet;

pub fn stats(stats: &Stats) -> String {
    format!("Speed {} · Def {} · Phys {:+} · Magic {:+}", stats.speed, stats.defense, stats.physical, stats.magic)
}

pub fn figures(own: &Move) -> String {
    let [least, most] = own.roll;
    let does = match own.style {
        Style::Physical => Some(format!("{least}–{most} physical")),
        Style::Magic => Some(format!("{least}–{most} magic")),
        Style::Heal => Some(format!("heals {least}–{most}")),
        Style::Aid => None,
    };
    let status = own.status.as_ref().map(|rider| {
        format!(
            "{}{} for {}",
            rider.chance.map(|chance| format!("{chance}% ")).unwrap_or_default(),
            rider.name,
            counted(rider.turns, "turn")
        )
    });
    let parts = [
        Some(own.element.clone()),
        own.accuracy.map(|accuracy| format!("accuracy {accuracy}")),
        does,
        own.targets.map(|count| format!("{count} targets")),
        status,
    ];
    parts.into_iter().flatten().join(", ")
}

pub fn move_line(markup: Markup, own: &Move) -> String {
    format!("{}: {}", markup.bold(&own.name), markup.text(&figures(own)))
}

pub fn standing(character: &Character) -> String {
    let xp = (character.level < LEVEL_CAP && !character.is_npc)
        .then(|| format!("{}/{} XP", character.xp, xp_for_next(character.level)));
    let health =
        if character.is_dead { "dead".into() } else { format!("{}/{} HP", character.hp(), character.stats.hp) };
    let what = format!(
        "level {} {} {:?}{}",
        character.level,
        character.element,
        character.kin,
        if character.is_npc { " NPC" } else { "" }
    );
    let waiting = character.awaits_approval().then(|| "waiting for a referee's approval".into());
    [what, health].into_iter().chain(xp).chain(waiting).join(", ")
}

pub fn line(markup: Markup, character: &Character) -> String {
    format!("{}: {}", markup.bold(&character.name), markup.text(&standing(character)))
}

pub fn page(markup: Markup, content: &Content, character: &Character, owner: UserId) -> Page {
    let mut page = Page::new("Character");
    page.lines.extend([
        line(markup, character),
        stats(&character.stats),
        format!("Played by {}", markup.person(owner)),
        String::new(),
    ]);
    let moves = content.moves.iter().filter(|own| own.tier == 0 || character.moves.contains(&own.name));
    page.lines.extend(moves.map(|own| move_line(markup, own)));
    let skills = character.spent_skill_points(content);
    let stats = character.spent_stat_points();
    page.footer = format!(
        "{skills} of {} skill points · {stats} of {} stat points",
        skill_points(character.level),
        stat_points(character.level)
    );
    page
}

/// Says what a battle or an award has done to a character.
pub fn progress(markup: Markup, before: &Character, after: &Character, xp: u32) -> String {
    let level = (after.level > before.level)
        .then(|| format!(" {} Paste it again to spend its new points.", markup.bold("Level up!")));
    format!(
        "⭐ {} +{xp} XP, and is now {}.{}",
        markup.bold(&after.name),
        markup.text(&standing(after)),
        level.unwrap_or_default()
    )
}

pub fn receipt(markup: Markup, sheets: &[Sheet]) -> Page {
    let kept = sheets.iter().filter(|sheet| sheet.character.is_ok()).count();
    let refused = if kept < sheets.len() { format!(", {} refused", sheets.len() - kept) } else { String::new() };
    let mut page = Page::new(format!("{} kept{refused}", counted(kept as u64, "character")));
    for Sheet { name, line: number, character, notes } in sheets {
        page.line(match character {
            Ok(character) => format!("✅ {}", line(markup, character)),
            Err(why) => format!("⚠️ {}, line {number}: {}", markup.bold(name), markup.text(&why.to_string())),
        });
        page.lines.extend(notes.iter().map(|note| markup.small(note)));
    }
    page
}

pub fn moves(markup: Markup, content: &Content) -> Page {
    let mut page = Page::new("Moves");
    for (tier, opens) in (0..).zip(TIER_LEVELS) {
        page.line(markup.heading(&if tier == 0 {
            "Everybody has".into()
        } else {
            format!("Tier {tier}: from level {opens}, for {}", counted(tier, "point"))
        }));
        page.lines.extend(content.moves.iter().filter(|own| own.tier == tier).map(|own| move_line(markup, own)));
    }
    page
}

fn element(element: &Element) -> String {
    let list = |names: &[String]| if names.is_empty() { "nothing".into() } else { names.join(" and ") };
    format!("strong against {}, resisted by {}", list(&element.strong), list(&element.resisted))
}

pub fn elements(markup: Markup, content: &Content) -> Page {
    let lines =
        content.elements.iter().map(|own| format!("{}: {}", markup.bold(&own.name), markup.text(&element(own))));
    Page {
        lines: lines.collect(),
        footer: "A move's element meets the target's. Strong is × 1.5, and resisted × 0.5.".into(),
        ..Page::new("Elements")
    }
}

fn status(status: &Status) -> String {
    let figures = [
        (status.hp, "% of max HP as each turn starts"),
        (status.accuracy, " accuracy"),
        (status.modifier, " to both modifiers"),
        (status.defense, " defense"),
    ];
    let figures = figures.into_iter().filter(|&(by, _)| by != 0).map(|(by, what)| format!("{by:+}{what}"));
    let stun = status.stuns.then(|| "loses its turns".into());
    capitalized(&stun.into_iter().chain(figures).join(", "))
}

pub fn articles(content: &Content) -> Vec<Article> {
    let moves = content.moves.iter().map(|own| (&own.name, format!("Tier {}. {}", own.tier, figures(own))));
    let statuses = content.statuses.iter().map(|own| (&own.name, status(own)));
    let elements = content.elements.iter().map(|own| (&own.name, capitalized(&element(own))));
    let article = |(name, text): (&String, String)| {
        let line = (name.clone(), format!("{text}."));
        Article::new(Section::Desc, name, move |markup| Page {
            lines: vec![format!("{}: {}", markup.bold(&line.0), markup.text(&line.1))],
            ..Page::new("Dice battles")
        })
    };
    moves.chain(statuses).chain(elements).map(article).collect()
}
