//! Reads what a referee types: a unit, a status or an add.

use ringside_engine::names::{Index, UnknownName, identity};
use ringside_referee::Refusal;
use ringside_referee::plugin::{NamedStatus, RulingRequest, Rulings};
use ringside_referee::typed::typed_hp;

use crate::battle::USUAL_TURNS;
use crate::event::UnitId;
use crate::notation::numeral;
use crate::{Matchup, Ruling, State, StateView};

/// A unit by its name or its number.
pub fn find(view: StateView, typed: &str) -> Result<UnitId, Refusal> {
    let mut units = Index::default();
    for unit in view.present() {
        let is_only = view.present().filter(|&other| view.state[other].kit == view.state[unit].kit).count() == 1;
        let is_taken = |class: &&str| {
            view.present()
                .any(|other| other != unit && (view.kit(other).class == Some(class) || view.name(other) == *class))
        };
        let shorthands = [
            view.kit(unit).class.filter(|class| !is_taken(class)).map(String::from),
            Some((unit.0 + 1).to_string()),
            is_only.then(|| view.kit(unit).name.clone()),
            (unit == view.boss()).then(|| "boss".into()),
        ];
        units.add(&view.name(unit), shorthands.into_iter().flatten(), unit);
    }
    Ok(*units.look_up_short("unit", typed)?)
}

/// A status's name, and the level or the amount that follows it.
fn status(matchup: &Matchup, typed: &str) -> Result<(String, Option<u16>), UnknownName> {
    let mut names = Index::default();
    for status in matchup.statuses() {
        names.add(&status.name, &status.aliases, status.name.clone());
    }
    let (head, tail) = typed.trim().trim_end_matches('>').rsplit_once([' ', '<']).unwrap_or_default();
    let roman = (1..=10).find(|&level| {
        numeral(level).trim().eq_ignore_ascii_case(tail) || level == 1 && tail.eq_ignore_ascii_case("I")
    });
    let figure = if tail.is_empty() { None } else { tail.parse().ok().or(roman.map(u16::from)) };
    let name = names.look_up("status", if figure.is_some() { head } else { typed })?;
    Ok((name.clone(), figure))
}

impl Rulings for Matchup {
    fn read_ruling(&self, state: &State, request: &RulingRequest) -> Result<Ruling, Refusal> {
        let view = self.view(state);
        Ok(match request {
            RulingRequest::Hp { unit, hp } => {
                let unit = find(view, unit)?;
                Ruling::Hp { unit, hp: typed_hp(view.true_vitals(unit), hp)? }
            }
            RulingRequest::AddEffect { unit, effect, turns } => {
                let unit = find(view, unit)?;
                match NamedStatus::read(effect, turns.is_some(), status(self, effect))? {
                    NamedStatus::Known((status, figure)) => Ruling::Add { unit, status, figure, turns: *turns },
                    NamedStatus::Own(status) => Ruling::Mark { unit, status, turns: turns.unwrap_or(USUAL_TURNS) },
                }
            }
            RulingRequest::RemoveEffect { unit, effect } => {
                let unit = find(view, unit)?;
                let marks: Index<_> = state[unit].marks.iter().map(|(name, _)| (name, name.clone())).collect();
                let status =
                    marks.exact(effect).cloned().map_or_else(|| status(self, effect).map(|known| known.0), Ok)?;
                Ruling::Remove { unit, status }
            }
            RulingRequest::Award { unit, points } => Ruling::Award { unit: find(view, unit)?, points: *points },
            RulingRequest::Reinforce { name } => {
                let adds: Index<String> = self.adds().map(|(_, kit)| (&kit.name, kit.name.clone())).collect();
                Ruling::Reinforce { add: adds.look_up("add", name)?.clone() }
            }
        })
    }

    fn unit_names(&self, state: &State) -> Vec<String> {
        self.view(state).present().map(|unit| self.view(state).name(unit)).collect()
    }

    /// The heroes who are Downed are left out.
    fn group(&self, state: &State, typed: &str) -> Vec<String> {
        let is_party = ["all heroes", "heroes", "all", "party", "the party"].contains(&&*identity(typed));
        let view = self.view(state);
        let heroes = view.present().filter(|&unit| is_party && state[unit].is_hero && !state[unit].is_down());
        heroes.map(|unit| view.name(unit)).collect()
    }

    fn effect_names(&self) -> Vec<String> {
        let statuses = self.content.statuses.iter().chain(self.boss.status.iter());
        statuses.flat_map(|status| (1..=status.levels()).map(|level| status.name.clone() + &numeral(level))).collect()
    }

    fn reinforcements(&self) -> Vec<String> {
        self.adds().map(|(_, kit)| kit.name.clone()).collect()
    }
}
