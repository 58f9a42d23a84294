//! A card at a level: how it is named, listed and drawn.

use std::sync::LazyLock;

use itertools::Itertools;
use regex::Regex;
use ringside_engine::Side;
use ringside_engine::names::{Index, identity, ranked};
use ringside_message::figures::{counted, grouped, percent};
use ringside_message::picture::{Area, Drawing, Style, WIDTH, colour};
use ringside_message::themes::Theme;
use ringside_message::{Markup, Page, Post};
use ringside_referee::Refusal;

use crate::content::{Attributes, Card, Content, Level};
use crate::power::battle_power;

/// A card of the collection at one level, ready to be named, listed or drawn.
#[derive(Clone, Copy)]
pub struct LeveledCard<'a> {
    pub content: &'a Content,
    pub card: &'a Card,
    pub level: Level,
}

/// A level may stand before the name or after it, as in `Lv. 30 Fog Hare` or `Fog Hare (30)`.
fn split(text: &str) -> (String, Option<u64>) {
    static LEVEL: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"(?i)(?:\b(?:level|lvl|lv|l)\.? ?)?(-?\d+)").expect("a valid pattern"));
    let level = LEVEL.captures(text).map(|found| found[1].parse().unwrap_or(0));
    (LEVEL.replace(text, "").trim().to_owned(), level)
}

pub fn suggest(content: &Content, typed: &str) -> Vec<String> {
    let (name, level) = split(typed);
    let level =
        level.and_then(|level| Level::try_from(level).ok()).map(|level| format!(" {level}")).unwrap_or_default();
    ranked(content.cards.iter().map(|card| &card.name), &name).into_iter().map(|name| name + &level).collect()
}

impl<'a> LeveledCard<'a> {
    pub fn read(content: &'a Content, text: &str) -> Result<Self, Refusal> {
        let (name, level) = split(text);
        let cards = content.cards.iter().map(|card| (&card.name, card)).collect::<Index<_>>();
        let card = cards.look_up("card", &name)?;
        Ok(Self { content, card, level: level.map_or(Ok(Level::USUAL), Level::try_from).map_err(Refusal::game)? })
    }

    pub fn caption(self) -> String {
        format!(
            "{} {} · {} · BP {}",
            self.card.rarity,
            self.card.style,
            self.level,
            grouped(battle_power(self.content, self.card, self.level))
        )
    }

    /// Returns each attribute's label, its figure and how that is written.
    fn attributes(self) -> [(&'static str, f64, String); 12] {
        let Attributes {
            hp,
            attack,
            defense,
            speed,
            accuracy,
            evasion,
            crit_rate,
            crit_damage,
            penetration,
            lifesteal,
            regeneration,
            volatility,
        } = self.content.attributes(self.card, self.level);
        let points =
            |label, figure: f64| (label, figure, if figure < 0.0 { figure.to_string() } else { grouped(figure) });
        let share = |label, figure| (label, figure, percent(figure));
        [
            points("HP", hp),
            points("Attack", attack),
            points("Defense", defense),
            points("Speed", speed),
            points("Accuracy", accuracy),
            points("Evasion", evasion),
            share("Critical Rate", crit_rate),
            share("Critical Damage", crit_damage),
            share("Penetration", penetration),
            share("Lifesteal", lifesteal),
            share("Regeneration", regeneration),
            share("Volatility", volatility),
        ]
    }
}

/// One card or two, as a page and as a picture.
pub fn post(cards: &[LeveledCard], theme: &Theme) -> Post {
    Post::page(|markup| page(markup, cards)).with(draw(cards).png("card", theme))
}

/// One card, or two side by side.
pub fn page(markup: Markup, cards: &[LeveledCard]) -> Page {
    let mut page = Page::new(if cards.len() == 1 { "Card" } else { "Two cards" });
    page.lines.extend(
        cards.iter().map(|shown| format!("{}: {}", markup.bold(&shown.card.name), markup.text(&shown.caption()))),
    );
    let columns = cards.iter().map(|shown| shown.attributes()).collect_vec();
    let row = |at: usize| {
        format!("{:<15}{}", columns[0][at].0, columns.iter().map(|column| format!("{:>10}", column[at].2)).format(""))
    };
    page.line(markup.block(&(0..columns.first().map_or(0, |column| column.len())).map(row).join("\n")));
    page.footer = "Battle Power is a guide, and no duel reads it.".into();
    page
}

/// `search` is part of a name, a style, or a whole rarity.
pub fn list(markup: Markup, content: &Content, search: &str) -> Page {
    let search = identity(search);
    let has = |text: &str, part: &str| identity(text).contains(part);
    let is_rarity = content.rarities.iter().any(|rarity| identity(&rarity.name) == search);
    let fits = |card: &&Card| {
        if is_rarity { identity(&card.rarity) == search } else { has(&card.name, &search) || has(&card.style, &search) }
    };
    let found = content.cards.iter().filter(fits).collect_vec();
    let mut page = Page::new(counted(found.len() as u64, "card"));
    for (rarity, cards) in &found.iter().chunk_by(|card| &card.rarity) {
        page.line(format!("{}: {}", markup.bold(rarity), markup.text(&cards.map(|card| &card.name).join(", "))));
    }
    if found.is_empty() {
        page.line(markup.text(&format!("Nearest: {}", suggest(content, &search).iter().take(3).format(", "))));
    }
    page.footer = format!("The styles are {}.", content.cards.iter().map(|card| &card.style).unique().format(", "));
    page
}

/// Draws one card or two. Of two, the higher of each attribute has the longer bar. One alone is measured against the
/// best of its rarity.
fn draw(cards: &[LeveledCard]) -> Drawing {
    const TOP: f64 = 270.0;
    const ROW: f64 = 42.0;
    let alt_text = |shown: &LeveledCard| {
        format!(
            "{}, {}: {}",
            shown.card.name,
            shown.caption(),
            shown.attributes().map(|(label, _, text)| format!("{label} {text}")).join(", ")
        )
    };
    let mut drawing = Drawing::new(TOP + 12.0 * ROW + 28.0, cards.iter().map(alt_text).join(". "));
    let peers = match *cards {
        [shown] => shown
            .content
            .cards
            .iter()
            .filter(|card| card.rarity == shown.card.rarity)
            .map(|card| LeveledCard { card, ..shown })
            .collect(),
        _ => cards.to_vec(),
    };
    let peers = peers.into_iter().map(LeveledCard::attributes).collect_vec();
    let width = (WIDTH - 12.0) / cards.len() as f64;
    for (side, shown) in (0..).map(Side).zip(cards) {
        let area = Area::new(6.0 + width * f64::from(side.0), 6.0, width, TOP + 12.0 * ROW + 16.0).inset(6.0);
        let x = area.centre().0;
        let rank = shown.content.rarity(shown.card).map_or(0, |(rank, _)| rank);
        drawing.rect(area, colour::of(side));
        drawing.rect(area.inset(5.0), colour::PANEL);
        // The crest gains a point with each rarity.
        drawing.star((x, 104.0), [78.0, 54.0], rank + 3, colour::GOLD);
        drawing.star((x, 104.0), [52.0, 52.0], 24, colour::of(side));
        for (line, word) in shown.card.rarity.split(' ').enumerate() {
            drawing.text(
                x,
                [114.0, 134.0][line.min(1)],
                word,
                Style::bold(if line == 0 { 34.0 } else { 15.0 }).centred(),
            );
        }
        drawing.text(x, 218.0, &shown.card.name, Style::bold(26.0).centred().within(area.width - 20.0));
        let power = format!("{} · BP {}", shown.level, grouped(battle_power(shown.content, shown.card, shown.level)));
        drawing.text(x, 252.0, &power, Style::muted(22.0).centred());
        for (at, (label, figure, text)) in shown.attributes().into_iter().enumerate() {
            let bar = Area::new(area.x + 14.0, TOP + ROW * at as f64, area.width - 28.0, ROW - 6.0);
            drawing.bar(
                bar,
                figure / peers.iter().map(|peer| peer[at].1).fold(f64::MIN_POSITIVE, f64::max),
                colour::of(side),
            );
            drawing.text(bar.x + 10.0, bar.y + 26.0, label, Style::plain(21.0));
            drawing.text(bar.x + bar.width - 10.0, bar.y + 26.0, &text, Style::bold(21.0).right());
        }
    }
    drawing
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tests::content;

    #[test]
    fn a_card_and_its_level_read_the_same_however_they_are_written() {
        let read = |text| {
            LeveledCard::read(content(), text)
                .map(|shown| format!("{} {}", shown.card.name, shown.level))
                .map_err(|why| why.to_string())
        };
        for text in ["Fog Hare 30", "fog hare lv.30", "Lv 30 Fog Hre", "Fog Hare, level 30", "FOG HARE (L30)"] {
            assert_eq!(
                LeveledCard::read(content(), text).map(|shown| (&*shown.card.name, shown.level.to_string())),
                Ok(("Fog Hare", "Lv 30".into())),
                "{text}"
            );
        }
        assert_eq!(
            [read("Fog Hare"), read("Fog Hare 101")],
            [Ok("Fog Hare Lv 50".into()), Err("a card's level runs from 1 to 100".into())]
        );
    }
}
