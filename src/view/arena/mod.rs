//! How arena battles and duels are shown and played.

mod board;
mod offers;
mod rulings;
mod status;
mod story;

use std::ops::Range;

use itertools::Itertools;
use ringside_arena::content::Content;
use ringside_arena::event::{Event, Role, UnitId};
use ringside_arena::setup::{Member, Switches};
use ringside_arena::worlds::Worlds;
use ringside_arena::{Choice, Matchup, Ruling, Snapshot, State, Terms, UnitSnapshot};
use ringside_engine::names::{Index, Match, ranked};
use ringside_engine::{Seat, Side};

use super::figures::typed_hp;
use super::picture::Drawing;
use super::show::{Detail, GameView, Offer, Options};
use super::{Markup, Page, odds};
use crate::glossary::Glossary;
use crate::referee::Record;
use crate::roster::{Roster, UserId};

/// A moment of a fight, with its units' names.
struct Scene<'a> {
    matchup: &'a Matchup,
    sight: Snapshot,
}

impl<'a> Scene<'a> {
    fn new(matchup: &'a Matchup, state: &State) -> Self {
        Self { matchup, sight: state.sight() }
    }

    /// What the board shows on a unit's token.
    fn number(unit: UnitId) -> usize {
        unit.index() + 1
    }

    fn name(&self, id: UnitId) -> String {
        if let Some(UnitSnapshot { creature: Some(creature), owner, .. }) = self.sight.unit(id) {
            return format!("{}'s {creature}", self.name(*owner));
        }
        let names =
            self.matchup.setup().fighters().map(|(_, fighter)| fighter.title()).take(id.index() + 1).collect_vec();
        match names.split_last() {
            Some((name, earlier)) if earlier.contains(name) => format!("{name} (2)"),
            _ => names.last().cloned().unwrap_or_default(),
        }
    }

    /// Twins, such as two wolves, are told apart by their numbers.
    fn label(&self, unit: &UnitSnapshot) -> String {
        if unit.role == Role::Fighter {
            self.name(unit.id)
        } else {
            format!("{} #{}", self.name(unit.id), Self::number(unit.id))
        }
    }

    /// By its name or its number.
    fn find(&self, typed: &str) -> Result<&UnitSnapshot, String> {
        let mut units = Index::default();
        for unit in &self.sight.units {
            units.add(&self.label(unit), [Self::number(unit.id).to_string(), self.name(unit.id)], unit);
        }
        match units.find(typed) {
            Match::Exact(&unit) | Match::Corrected(&unit, _) => Ok(unit),
            _ => Err(format!("there is no unit {}", units.not_found(typed))),
        }
    }
}

impl GameView for Matchup {
    fn content_in(glossary: &Glossary) -> &'static Content {
        glossary.content
    }

    fn terms(options: &Options) -> Result<Terms, String> {
        let switches = Switches::from(options.modeless()?.switches);
        switches.check().map(|()| Terms { switches }).map_err(|why| why.to_string())
    }

    fn remarks(terms: &Terms) -> Vec<String> {
        odds::unusual(terms.switches).collect()
    }

    fn title(member: &Member) -> String {
        member.title()
    }

    fn is_estimated(member: &Member) -> bool {
        member.fighter.is_estimated()
    }

    fn entrants(
        _: &Content,
        roster: &Roster,
        text: &str,
        _: Option<UserId>,
    ) -> Result<(Option<String>, Vec<Member>), String> {
        roster.side(text, &mut Vec::new()).map(|team| (team.name, team.members)).map_err(|why| why.to_string())
    }

    fn draw_unknowns(content: &'static Content, roster: &Roster, record: &mut Record<Self>) {
        let entrants = record.entries.iter().map(|entry| (entry.side, &entry.entrant)).collect_vec();
        // A match that cannot be played is left for the start to refuse.
        let Ok(worlds) = Worlds::new(&roster.estimator(content), record.terms.setup(&entrants)) else { return };
        for (side, drawn) in worlds.draw(record.dice).members() {
            let mut entries = record.entries.iter_mut().filter(|entry| entry.side == side);
            if let Some(entry) = entries.find(|entry| entry.entrant.fighter.name == drawn.fighter.name) {
                entry.entrant = drawn.clone();
            }
        }
    }

    fn entries(_: &Content, roster: &Roster, _: UserId, _: Option<Side>, typed: &str) -> Vec<String> {
        ranked(&roster.nearest, typed)
    }

    fn place(
        content: &Content,
        side: Side,
        member: &mut Member,
        others: Vec<&mut Member>,
        text: &str,
    ) -> Result<(), String> {
        rulings::place(content, side, member, others, text)
    }

    fn tell(markup: Markup, events: &[Event], part: Range<usize>, detail: Detail) -> Vec<String> {
        story::tell(markup, events, part, detail)
    }

    fn last_block(events: &[Event], detail: Detail) -> Option<usize> {
        if detail == Detail::Highlights {
            return events.iter().rposition(|event| matches!(event, Event::Round { .. }));
        }
        let mut starts = events
            .iter()
            .enumerate()
            .rev()
            .filter(|(_, event)| matches!(event, Event::Turn { .. } | Event::Round { .. }));
        match (starts.next()?, starts.next()) {
            (_, Some((round, Event::Round { .. }))) => Some(round),
            ((turn, _), _) => Some(turn),
        }
    }

    fn scores(markup: Markup, events: &[Event]) -> Vec<String> {
        story::scores(markup, events)
    }

    fn key_moment(events: &[Event], rounds: Range<u16>) -> Option<String> {
        story::key_moment(events, rounds)
    }

    fn offers(&self, state: &State, seat: Seat) -> Vec<Offer<Choice>> {
        Scene::new(self, state).offers(state, seat)
    }

    fn phrases(&self, state: &State, seat: Seat) -> Vec<String> {
        Scene::new(self, state).phrases(seat)
    }

    fn unit_names(&self, state: &State) -> Vec<String> {
        let scene = Scene::new(self, state);
        scene.sight.units.iter().map(|unit| scene.label(unit)).collect()
    }

    fn effect_names(&self) -> Vec<String> {
        rulings::effects(self.content()).suggest("").map(String::from).collect()
    }

    fn status(&self, markup: Markup, state: &State, unit: Option<&str>, _: bool) -> Result<Page, String> {
        let scene = Scene::new(self, state);
        unit.map_or(Ok(scene.overview(markup)), |unit| Ok(scene.close_up(markup, scene.find(unit)?)))
    }

    fn turn_order(&self, markup: Markup, state: &State) -> Page {
        Scene::new(self, state).turn_order(markup)
    }

    fn set_hp(&self, state: &State, unit: &str, hp: &str) -> Result<Ruling, String> {
        let scene = Scene::new(self, state);
        let unit = scene.find(unit)?;
        Ok(Ruling::Hp { unit: unit.id, hp: typed_hp(unit.vitals, hp)? })
    }

    fn add_effect(&self, state: &State, unit: &str, effect: &str, turns: Option<u8>) -> Result<Ruling, String> {
        let unit = Scene::new(self, state).find(unit)?.id;
        Ok(Ruling::Add { unit, status: rulings::effect(self.content(), effect)?.name.clone(), turns })
    }

    fn remove_effect(&self, state: &State, unit: &str, effect: &str) -> Result<Ruling, String> {
        let unit = Scene::new(self, state).find(unit)?.id;
        let is_shield = effect.trim().eq_ignore_ascii_case("Shield");
        let label = if is_shield { "Shield" } else { rulings::effect(self.content(), effect)?.label() };
        Ok(Ruling::Remove { unit, status: label.to_owned() })
    }

    fn health(&self, state: &State) -> Vec<f64> {
        let sight = state.sight();
        let share = |side| {
            let fighters = sight.units.iter().filter(|unit| unit.side == side && unit.role == Role::Fighter);
            let (hp, most) = fighters
                .fold((0.0, 0.0), |sum, unit| (sum.0 + unit.vitals.hp as f64, sum.1 + unit.vitals.max_hp as f64));
            hp / most
        };
        Side::BOTH.map(share).into()
    }

    fn boards(&self, states: &[&State], chances: Option<&[f64]>) -> Vec<Drawing> {
        board::draw(&states.iter().map(|state| Scene::new(self, state)).collect_vec(), chances)
    }
}
