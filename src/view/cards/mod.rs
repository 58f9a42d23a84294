//! How card duels are shown.

pub mod face;

use std::ops::Range;

use face::LeveledCard;
use itertools::Itertools;
use ringside_cards::content::{Content, Level};
use ringside_cards::event::Event;
use ringside_cards::{Choice, Entrant, Matchup, Ruling, State, Terms};
use ringside_engine::names::Index;
use ringside_engine::{Seat, Side};

use super::figures::{counted, typed_hp};
use super::picture::Drawing;
use super::picture::rollcall::{self, Row};
use super::show::{Article, Detail, GameView, Offer, Options, Section};
use super::tale::{self, Line};
use super::{Markup, Page, badge};
use crate::glossary::Glossary;
use crate::paste::grouped;
use crate::roster::{Roster, UserId};

const NO_STATUSES: &str = "a card duel has no statuses";

fn lines(markup: Markup, events: &[Event]) -> Vec<Line> {
    let names = events
        .iter()
        .take(2)
        .filter_map(|event| if let Event::Appear { name, .. } = event { Some(name) } else { None })
        .collect_vec();
    let name = |side: Side| names.get(side.index()).map_or(String::new(), |name| markup.text(name));
    let points = |points: u64| grouped(points as f64);
    let line = |event: &Event| match *event {
        Event::Round { round } => Line::Round(round),
        Event::Standing { side, vitals } => Line::bar(markup, side, &name(side), Some(vitals)),
        Event::Strike { side, regenerated, damage, is_critical, stolen, .. } => {
            let verb = if is_critical { "💥 crits" } else { "hits" };
            let parts = [
                (regenerated > 0).then(|| format!("regenerates {}", points(regenerated))),
                Some(damage.map_or("misses".into(), |damage| format!("{verb} for {}", markup.bold(&points(damage))))),
                (stolen > 0).then(|| format!("steals {}", points(stolen))),
            ];
            let text = format!("{} {} {}", badge(side), name(side), parts.into_iter().flatten().format(", "));
            if is_critical { Line::News(text) } else { Line::beat(text) }
        }
        Event::Fall { side } => Line::News(format!("💀 {} falls.", name(side))),
        Event::Ruled { side, vitals } => Line::News(format!("{} has {} HP.", name(side), points(vitals.hp))),
        Event::Appear { .. } | Event::End(_) => Line::Silent,
    };
    events.iter().map(line).collect()
}

fn dealt(matchup: &Matchup, side: Side) -> Option<LeveledCard<'_>> {
    let Entrant { card, level } = &matchup.entrants[side.index()];
    matchup.content.cards.iter().find(|own| own.name == *card).map(|card| LeveledCard {
        content: matchup.content,
        card,
        level: *level,
    })
}

fn row(matchup: &Matchup, state: &State, side: Side) -> Row {
    Row {
        side,
        number: side.index() + 1,
        name: matchup.entrants[side.index()].card.clone(),
        vitals: Some(matchup.vitals(state, side)),
        charge: None,
        is_acting: false,
        notes: dealt(matchup, side).map(LeveledCard::caption).unwrap_or_default(),
        statuses: String::new(),
    }
}

fn find_side(matchup: &Matchup, typed: &str) -> Result<Side, String> {
    let mut sides = Index::default();
    Side::BOTH
        .into_iter()
        .for_each(|side| sides.add(&matchup.entrants[side.index()].card, [(side.0 + 1).to_string()], side));
    sides.get(typed).copied().map_err(|name| format!("there is no card {name} here. 1 and 2 name them too"))
}

impl GameView for Matchup {
    fn content_in(glossary: &Glossary) -> &'static Content {
        &glossary.books.cards
    }

    fn terms(options: &Options) -> Result<Terms, String> {
        Ok(Terms { round_cap: options.modeless()?.round_cap(Terms::USUAL.round_cap)? })
    }

    fn remarks(terms: &Terms) -> Vec<String> {
        Vec::from_iter((*terms != Terms::USUAL).then(|| format!("round cap {}", terms.round_cap)))
    }

    fn title(entrant: &Entrant) -> String {
        format!("{} {}", entrant.card, entrant.level)
    }

    fn entrants(
        content: &Content,
        _: &Roster,
        text: &str,
        _: Option<UserId>,
    ) -> Result<(Option<String>, Vec<Entrant>), String> {
        LeveledCard::read(content, text)
            .map(|LeveledCard { card, level, .. }| (None, vec![Entrant { card: card.name.clone(), level }]))
    }

    fn entries(content: &Content, _: &Roster, _: UserId, _: Option<Side>, typed: &str) -> Vec<String> {
        face::suggest(content, typed)
    }

    fn manual(content: &'static Content, _: &Roster) -> Vec<Article> {
        let article = |card: &'static ringside_cards::content::Card| {
            Article::new(Section::Desc, &card.name, move |markup| {
                face::page(markup, &[LeveledCard { content, card, level: Level::USUAL }])
            })
        };
        content.cards.iter().map(article).collect()
    }

    fn tell(markup: Markup, events: &[Event], part: Range<usize>, detail: Detail) -> Vec<String> {
        tale::tell(markup, lines(markup, events), part, detail)
    }

    fn last_block(events: &[Event], detail: Detail) -> Option<usize> {
        tale::last_block(&lines(Markup::Plain, events), detail)
    }

    fn scores(markup: Markup, events: &[Event]) -> Vec<String> {
        let score = |own: Side| {
            let [mut dealt, mut healed, mut crits, mut misses] = [0; 4];
            for event in events {
                if let &Event::Strike { side, regenerated, damage, is_critical, taken, stolen } = event
                    && side == own
                {
                    (dealt, healed) = (dealt + taken, healed + regenerated + stolen);
                    (crits, misses) = (crits + u64::from(is_critical), misses + u64::from(damage.is_none()));
                }
            }
            format!(
                "dealt {}, healed {}, {}, {misses} missed",
                grouped(dealt as f64),
                grouped(healed as f64),
                counted(crits, "critical")
            )
        };
        tale::last_bars(lines(markup, events))
            .into_iter()
            .zip(Side::BOTH)
            .map(|(bar, side)| format!("{bar} · {}", score(side)))
            .collect()
    }

    fn key_moment(events: &[Event], rounds: Range<u16>) -> Option<String> {
        tale::key_moment(lines(Markup::Plain, events), rounds)
    }

    fn offers(&self, _: &State, _: Seat) -> Vec<Offer<Choice>> {
        Vec::new()
    }

    fn phrases(&self, _: &State, _: Seat) -> Vec<String> {
        Vec::new()
    }

    fn unit_names(&self, _: &State) -> Vec<String> {
        self.entrants.iter().map(|entrant| entrant.card.clone()).collect()
    }

    fn effect_names(&self) -> Vec<String> {
        Vec::new()
    }

    fn status(&self, markup: Markup, state: &State, unit: Option<&str>, _: bool) -> Result<Page, String> {
        Ok(match unit.map(|unit| find_side(self, unit)).transpose()? {
            Some(side) => face::page(markup, dealt(self, side).as_slice()),
            None => Page {
                lines: Side::BOTH.into_iter().flat_map(|side| row(self, state, side).lines(markup)).collect(),
                ..Page::new(format!("Round {}", state.progress.round))
            },
        })
    }

    fn turn_order(&self, markup: Markup, state: &State) -> Page {
        let (side, footer) = (state.next.0, "Who goes first is drawn each round, by Speed.".into());
        Page {
            lines: vec![format!("{} {} is next.", badge(side), markup.text(&self.entrants[side.index()].card))],
            footer,
            ..Page::new("Turn order")
        }
    }

    fn set_hp(&self, state: &State, unit: &str, hp: &str) -> Result<Ruling, String> {
        let side = find_side(self, unit)?;
        Ok(Ruling { side, hp: typed_hp(self.vitals(state, side), hp)? })
    }

    fn add_effect(&self, _: &State, _: &str, _: &str, _: Option<u8>) -> Result<Ruling, String> {
        Err(NO_STATUSES.into())
    }

    fn remove_effect(&self, _: &State, _: &str, _: &str) -> Result<Ruling, String> {
        Err(NO_STATUSES.into())
    }

    fn health(&self, state: &State) -> Vec<f64> {
        Side::BOTH.map(|side| self.share(state, side)).into()
    }

    fn boards(&self, states: &[&State], chances: Option<&[f64]>) -> Vec<Drawing> {
        rollcall::draw(
            states
                .iter()
                .map(|state| (state.progress.round, Side::BOTH.map(|side| row(self, state, side)).into()))
                .collect(),
            chances,
        )
    }
}
