//! How boss battles are shown and played.

mod entries;
pub mod manual;
mod offers;
mod standing;
mod story;
mod wording;

use std::ops::Range;

pub use entries::{MAX_BOSS_BYTES, bosses, check_name, check_size, read};
use itertools::Itertools;
use ringside_boss::content::Content;
use ringside_boss::event::{Event, UnitId};
use ringside_boss::notation::numeral;
use ringside_boss::{Choice, Entrant, FOES, HEROES, Matchup, Ruling, State, StateView, Terms};
use ringside_engine::names::Index;
use ringside_engine::{Rules, Seat, Side};

use super::figures::typed_hp;
use super::picture::{Drawing, rollcall};
use super::show::{Article, Detail, GameView, Offer, Options};
use super::{Markup, Page, tale};
use crate::glossary::Glossary;
use crate::roster::{Caller, Kept, Roster, UserId};

/// By its name or its number.
fn find(scene: StateView, typed: &str) -> Result<UnitId, String> {
    let mut units = Index::default();
    for unit in scene.present() {
        let is_only = scene.present().filter(|&other| scene.state[other].kit == scene.state[unit].kit).count() == 1;
        let shorthands = [
            Some((unit.0 + 1).to_string()),
            is_only.then(|| scene.kit(unit).name.clone()),
            (unit == scene.boss()).then(|| "boss".into()),
        ];
        units.add(&scene.name(unit), shorthands.into_iter().flatten(), unit);
    }
    units.get(typed).copied().map_err(|name| format!("there is no unit {name}"))
}

/// A status's name, and the level or the amount that follows it.
fn status(content: &Content, typed: &str) -> Result<(String, Option<u16>), String> {
    let mut names = Index::default();
    content.statuses.iter().for_each(|status| names.add(&status.name, &status.aliases, status.name.clone()));
    let (head, tail) = typed.trim().trim_end_matches('>').rsplit_once([' ', '<']).unwrap_or_default();
    let roman = (1..=10).find(|&level| {
        numeral(level).trim().eq_ignore_ascii_case(tail) || level == 1 && tail.eq_ignore_ascii_case("I")
    });
    let figure = tail.parse().ok().or(roman.map(u16::from)).filter(|_| !tail.is_empty());
    let name =
        names.get(if figure.is_some() { head } else { typed }).map_err(|name| format!("there is no status {name}"))?;
    Ok((name.clone(), figure))
}

impl GameView for Matchup {
    fn content_in(glossary: &Glossary) -> &'static Content {
        &glossary.books.boss
    }

    fn terms(options: &Options) -> Result<Terms, String> {
        Ok(Terms { round_cap: options.modeless()?.round_cap(Terms::USUAL.round_cap)? })
    }

    fn remarks(terms: &Terms) -> Vec<String> {
        Vec::from_iter((*terms != Terms::USUAL).then(|| format!("round cap {}", terms.round_cap)))
    }

    fn title(entrant: &Entrant) -> String {
        match entrant {
            Entrant::Hero(hero) if hero.name.starts_with(&hero.class) => format!("{}/{}", hero.name, hero.groove),
            Entrant::Hero(hero) => format!("{} the {}/{}", hero.name, hero.class, hero.groove),
            Entrant::Boss(boss) => boss.name.clone(),
        }
    }

    fn entrants(
        content: &Content,
        roster: &Roster,
        text: &str,
        _: Option<UserId>,
    ) -> Result<(Option<String>, Vec<Entrant>), String> {
        Ok((None, entries::side(content, roster, text)?))
    }

    fn check_use(content: &Content, roster: &Roster, caller: Caller, entrant: &Entrant) -> Result<(), String> {
        let owner = |boss: &str| entries::bosses(content, roster).exact(boss).and_then(|(_, owner)| *owner);
        match entrant {
            Entrant::Boss(boss) if boss.hide_hp && !caller.may_change(owner(&boss.name)) => {
                Err("that boss's HP is hidden, so only whoever added it or a server manager can field it".into())
            }
            _ => Ok(()),
        }
    }

    fn entries(content: &Content, roster: &Roster, _: UserId, side: Option<Side>, typed: &str) -> Vec<String> {
        entries::suggest(content, roster, side, typed)
    }

    fn read(content: &Content, name: &str, text: &str) -> Result<Vec<Kept>, String> {
        read(content, name, text).map(|boss| vec![Kept::new(Rules::Boss, &boss.name, UserId::KEYBOARD, &boss)])
    }

    fn manual(content: &'static Content, roster: &Roster) -> Vec<Article> {
        manual::articles(content, roster)
    }

    fn tell(markup: Markup, events: &[Event], part: Range<usize>, detail: Detail) -> Vec<String> {
        tale::tell(markup, story::lines(markup, events), part, detail)
    }

    fn last_block(events: &[Event], detail: Detail) -> Option<usize> {
        tale::last_block(&story::lines(Markup::Plain, events), detail)
    }

    fn scores(markup: Markup, events: &[Event]) -> Vec<String> {
        story::scores(markup, events)
    }

    fn key_moment(events: &[Event], rounds: Range<u16>) -> Option<String> {
        tale::key_moment(story::lines(Markup::Plain, events), rounds)
    }

    fn offers(&self, state: &State, seat: Seat) -> Vec<Offer<Choice>> {
        offers::offers(self.scene(state), seat)
    }

    fn actor(&self, state: &State, seat: Seat) -> Option<String> {
        let (scene, (unit, tp)) = (self.scene(state), state.acting()?);
        (scene.seat(unit) == seat && state.window().is_none()).then(|| format!("{} ({tp} TP)", scene.name(unit)))
    }

    fn occasion(&self, state: &State) -> String {
        offers::occasion(self.scene(state))
    }

    fn reactions(&self, seat: Seat) -> Vec<String> {
        let kits = if seat.index() < self.heroes {
            &self.kits[seat.index()..=seat.index()]
        } else {
            &self.kits[self.heroes..]
        };
        kits.iter()
            .flat_map(|kit| &kit.skills)
            .filter(|skill| skill.is_off_turn())
            .map(|skill| skill.name.clone())
            .collect()
    }

    fn phrases(&self, state: &State, seat: Seat) -> Vec<String> {
        offers::phrases(self.scene(state), seat)
    }

    fn unit_names(&self, state: &State) -> Vec<String> {
        self.scene(state).present().map(|unit| self.scene(state).name(unit)).collect()
    }

    fn effect_names(&self) -> Vec<String> {
        let statuses = self.content.statuses.iter();
        statuses.flat_map(|status| (1..=status.levels()).map(|level| status.name.clone() + &numeral(level))).collect()
    }

    fn status(&self, markup: Markup, state: &State, unit: Option<&str>, is_referee: bool) -> Result<Page, String> {
        let scene = self.scene(state);
        let unit = unit.map(|unit| find(scene, unit)).transpose()?;
        Ok(unit.map_or_else(
            || standing::overview(markup, scene, is_referee),
            |unit| standing::close_up(markup, scene, unit, is_referee),
        ))
    }

    fn turn_order(&self, markup: Markup, state: &State) -> Page {
        standing::turn_order(markup, self.scene(state))
    }

    fn set_hp(&self, state: &State, unit: &str, hp: &str) -> Result<Ruling, String> {
        let unit = find(self.scene(state), unit)?;
        Ok(Ruling::Hp { unit, hp: typed_hp(self.scene(state).true_vitals(unit), hp)? })
    }

    fn add_effect(&self, state: &State, unit: &str, effect: &str, turns: Option<u8>) -> Result<Ruling, String> {
        let (status, figure) = status(self.content, effect)?;
        Ok(Ruling::Add { unit: find(self.scene(state), unit)?, status, figure, turns })
    }

    fn remove_effect(&self, state: &State, unit: &str, effect: &str) -> Result<Ruling, String> {
        Ok(Ruling::Remove { unit: find(self.scene(state), unit)?, status: status(self.content, effect)?.0 })
    }

    fn award(&self, state: &State, unit: &str, points: u8) -> Result<Ruling, String> {
        Ok(Ruling::Award { unit: find(self.scene(state), unit)?, points })
    }

    fn reinforce(&self, name: &str) -> Result<Ruling, String> {
        let adds: Index<&String> = self.adds().map(|(_, kit)| (&kit.name, &kit.name)).collect();
        adds.get(name)
            .map(|&add| Ruling::Reinforce { add: add.clone() })
            .map_err(|name| format!("there is no add {name}"))
    }

    fn reinforcements(&self) -> Vec<String> {
        self.adds().map(|(_, kit)| kit.name.clone()).collect()
    }

    fn health(&self, state: &State) -> Vec<f64> {
        let share = |side| {
            let units = state
                .ids()
                .take(self.heroes + 1)
                .map(|unit| &state[unit])
                .filter(|unit| unit.side() == side)
                .collect_vec();
            units.iter().map(|unit| f64::from(unit.hp)).sum::<f64>()
                / units.iter().map(|unit| f64::from(unit.profile.max_hp)).sum::<f64>()
        };
        [HEROES, FOES].map(share).into()
    }

    fn boards(&self, states: &[&State], chances: Option<&[f64]>) -> Vec<Drawing> {
        rollcall::draw(
            states.iter().map(|state| (state.progress().round, standing::rows(self.scene(state)))).collect(),
            chances,
        )
    }
}
