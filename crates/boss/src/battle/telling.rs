//! The events that only the story needs: a foe's lines, a skill's flavour, and the causes of a surprising hit.
//!
//! They do not count as work, so a fight goes the same whether or not anybody listens.

use super::action::Action;
use super::{Battle, Use};
use crate::content::{Aura, Rule};
use crate::event::{Cause, Event, UnitId};
use crate::notation::{Aspect, Force, Stat, Style};

/// A hit is explained if its user's and its target's condition have changed it by this factor, up or down.
const SURPRISE: f64 = 1.3;

fn changes(aura: &Aura, aspect: Aspect, style: Style) -> bool {
    let share = if aspect == Aspect::Atk { aura.dealt } else { aura.taken };
    share != 0.0 || [None, Some(style)].iter().any(|&style| aura.stats.contains(&Stat::Of(aspect, style)))
}

impl Battle<'_> {
    pub(super) fn cry(&mut self, unit: UnitId, words: &str) {
        if !words.is_empty() && self.sink.listens() {
            self.sink.emit(&Event::Cry { unit, words: words.to_owned() });
        }
    }

    /// Tells a skill's wind-up, or else its flavour if it is used for the first time.
    pub(super) fn introduce(&mut self, chosen: &Use) {
        let skill = self.skill(chosen.unit, chosen.skill);
        if skill.delay > 0 && !skill.windup.is_empty() {
            return self.cry(chosen.unit, &skill.windup);
        }
        let (kit, bit) = (self.state[chosen.unit].kit, 1_u64.checked_shl(chosen.skill.into()).unwrap_or(0));
        let introduced = &mut self.state.introduced;
        introduced.resize(introduced.len().max(kit + 1), 0);
        let is_new = introduced[kit] & bit != bit;
        introduced[kit] |= bit;
        if is_new && !skill.flavour.is_empty() && self.sink.listens() {
            self.sink.emit(&Event::Flavour { words: skill.flavour.clone() });
        }
    }

    /// Names what makes an attack much stronger or weaker than it would be between the same two at the start.
    pub(super) fn explain(&mut self, action: &Action, to: UnitId) {
        let (view, by) = (self.matchup.view(self.state), action.chosen.unit);
        let Some(Force::Attack(style)) = view.force(action).filter(|_| self.sink.listens()) else { return };
        let ends = [(by, Aspect::Atk), (to, Aspect::Def)];
        let [attack, defence] = ends.map(|(unit, aspect)| {
            view.state[unit].profile.stats[aspect][style as usize]
                / f64::from(view.kit(unit).stats.of(aspect)[style as usize])
        });
        let factor = attack / defence * view.state[by].profile.dealt * view.state[to].profile.taken;
        if factor < SURPRISE && factor > 1.0 / SURPRISE {
            return;
        }
        let causes = ends.into_iter().flat_map(|(unit, aspect)| {
            let holds = move |aura: &Aura| {
                aura.condition.iter().all(|need| view.holds(unit, need)) && changes(aura, aspect, style)
            };
            let passives = view.kit(unit).skills.iter().filter(move |skill| holds(&skill.aura));
            let statuses = view.state[unit].statuses.iter().filter(move |active| {
                let status = view.matchup.status(active.status);
                holds(&status.aura) || aspect == Aspect::Atk && status.rule == Some(Rule::Multiplier)
            });
            let names = passives.map(|skill| skill.name.clone()).chain(statuses.map(move |active| view.label(active)));
            names.map(Some).chain(view.state[unit].is_down().then_some(None)).map(move |name| Cause { unit, name })
        });
        self.sink.emit(&Event::Why { by, percent: (100.0 * factor).round() as u32, causes: causes.collect() });
    }
}
