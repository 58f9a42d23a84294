//! Which skills a unit can use now, on whom, and with what.

use arrayvec::ArrayVec;
use itertools::Itertools;
use ringside_engine::Seat;

use super::{Boost, Choice, StateView, UnitSet, Use};
use crate::content::{Effect, Kind, Only, Rule, Skill, SpendTarget};
use crate::event::UnitId;
use crate::notation::{Among, Targets};

pub(super) const MAX_SIGILS: usize = 6;
const MAX_BOOSTS: usize = 12;

/// The rule that keeps a unit from using a skill.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Hindrance {
    OffTurnOnly,
    OwnTurnOnly,
    OnceATurn,
    OneLimitBreak,
    Cooldown(u8),
    Exhausted,
    /// A gauge is too low, or the Groove's is for a Limit Break.
    Gauge,
    Tp {
        needs: i64,
        has: i64,
    },
    /// One of the skill's own conditions fails, or it has no target.
    Conditions,
}

impl StateView<'_> {
    /// Returns `None` if there is a way to use the skill now.
    pub fn hindrance(self, unit: UnitId, place: u8) -> Option<Hindrance> {
        let mut is_open = false;
        self.for_each_use(unit, place, &mut |_| is_open = true);
        let (skill, own) = (self.skill(unit, place), &self.state[unit]);
        let turn = self.state.turn.as_ref().filter(|turn| turn.unit == unit && self.state.window().is_none());
        let plain = Use { unit, skill: place, targets: UnitSet(0), boost: None, with: None };
        let has = self.state.acting().map_or(0, |(_, tp)| tp);
        let is_short = skill.cost.iter().any(|cost| own.gauge(cost.gauge.gauge()) < Some(cost.needs));
        Some(match (turn, own.cooldowns[usize::from(place)]) {
            _ if is_open => return None,
            (Some(_), _) if skill.is_off_turn() => Hindrance::OffTurnOnly,
            (None, _) if !skill.is_off_turn() => Hindrance::OwnTurnOnly,
            (Some(turn), _) if turn.spent.contains(&place) => Hindrance::OnceATurn,
            (Some(turn), _) if skill.kind == Kind::Limit && turn.used_limit => Hindrance::OneLimitBreak,
            (_, turns @ 1..) => Hindrance::Cooldown(turns),
            _ if skill.exhaust && own.has(Rule::Exhaust) => Hindrance::Exhausted,
            _ if is_short || self.boosts(unit, skill).is_empty() => Hindrance::Gauge,
            (Some(_), _) if self.tp(&plain) > has => Hindrance::Tp { needs: self.tp(&plain).into(), has: has.into() },
            _ => Hindrance::Conditions,
        })
    }

    /// Returns the units that may interrupt or react, or else the unit whose turn it is.
    pub fn choosers(self) -> impl Iterator<Item = UnitId> {
        let acting = if self.state.window().is_none() { self.state.acting() } else { None };
        self.state.deciding.iter().chain(acting.map(|(unit, _)| unit))
    }

    /// Returns a seat's legal choices. In a window, the best come first.
    pub fn legal(self, seat: Seat) -> Vec<Choice> {
        let mut uses = self.uses_of(seat);
        if self.state.window().is_some() {
            uses.sort_by(|a, b| self.worth(b).total_cmp(&self.worth(a)));
        }
        let mut choices = uses.into_iter().map(Choice::Use).collect_vec();
        if self.choosers().any(|unit| self.seat(unit) == seat) {
            choices.push(Choice::Pass);
        }
        choices
    }

    pub(super) fn uses_of(self, seat: Seat) -> Vec<Use> {
        let mut uses = Vec::new();
        for unit in self.choosers().filter(|&unit| self.seat(unit) == seat) {
            for skill in 0..self.kit(unit).skills.len() as u8 {
                self.for_each_use(unit, skill, &mut |way| uses.push(way));
            }
        }
        uses
    }

    pub(super) fn allows(self, chosen: &Use) -> bool {
        let mut is_open = false;
        if usize::from(chosen.skill) < self.kit(chosen.unit).skills.len() {
            self.for_each_use(chosen.unit, chosen.skill, &mut |way| is_open |= way == *chosen);
        }
        is_open
    }

    /// Calls `found` with every way in which a unit can use a skill now.
    pub(super) fn for_each_use(self, unit: UnitId, place: u8, found: &mut dyn FnMut(Use)) {
        let skill = self.skill(unit, place);
        let Some(reach) = self.reachable_units(unit, place, skill) else { return };
        if !self.is_ready(unit, place, skill) {
            return;
        }
        let tp = self.state.acting().map_or(0, |(_, tp)| tp);
        let boosts = self.boosts(unit, skill);
        for targets in self.target_sets(unit, skill, reach) {
            for (with, &boost) in self.resource_choices(unit, skill, targets).into_iter().cartesian_product(&boosts) {
                let way = Use { unit, skill: place, targets, boost, with };
                if self.tp(&way) <= tp {
                    found(way);
                }
            }
        }
    }

    /// Returns the units that a skill may choose among at this moment, or `None` if it cannot be used now.
    fn reachable_units(self, unit: UnitId, place: u8, skill: &Skill) -> Option<UnitSet> {
        match &self.state.turn {
            _ if skill.is_off_turn() => self.off_turn_targets(unit, skill),
            Some(turn) if turn.unit == unit && turn.has_begun && self.state.action.is_none() => {
                let is_open = if skill.kind == Kind::Limit { !turn.used_limit } else { !skill.is_passive() };
                (is_open && !turn.spent.contains(&place)).then(|| self.state.ids().collect())
            }
            _ => None,
        }
    }

    fn is_ready(self, unit: UnitId, place: u8, skill: &Skill) -> bool {
        let own = &self.state[unit];
        // Nobody can take a blow for another while Downed, or take one blow twice.
        let is_no_cover = || own.is_down() || self.pending().is_some_and(|(cast, _)| cast.targets.contains(unit));
        let is_barred = skill.exhaust && own.has(Rule::Exhaust)
            || skill.delay > 0 && own.delay.is_some()
            || skill.only == Some(Only::Downed) && own.is_down()
            || skill.has(&Effect::Intercept) && is_no_cover()
            || own.cooldowns[usize::from(place)] > 0;
        own.can_act()
            && !is_barred
            && skill.cost.iter().all(|cost| own.gauge(cost.gauge.gauge()) >= Some(cost.needs))
            && skill.needs.iter().all(|need| self.holds(unit, need))
    }

    pub(super) fn target_sets(self, unit: UnitId, skill: &Skill, reach: UnitSet) -> Vec<UnitSet> {
        let Targets::Some { count, among, not_self } = skill.target else { return vec![UnitSet::from_iter([unit])] };
        let fits = |&other: &UnitId| {
            let target = &self.state[other];
            let is_ally = self.state[other].side() == self.state[unit].side();
            let is_kind = match skill.only {
                Some(Only::Downed) => target.is_down() && target.is_hero,
                Some(Only::Distaff) => {
                    target.can_be_reached() && self.state[unit].distaves.iter().any(|distaff| distaff.beside == other)
                }
                None => target.can_be_reached(),
            };
            is_kind && !(not_self && other == unit) && (among == Among::Anybody || is_ally == (among == Among::Allies))
        };
        let all: UnitSet = reach.iter().filter(fits).collect();
        match count.map(usize::from).filter(|&count| count < all.iter().count()) {
            Some(1) => all.iter().map(|one| UnitSet::from_iter([one])).collect(),
            Some(count) => all.iter().combinations(count).map(UnitSet::from_iter).collect(),
            None if all == UnitSet(0) => Vec::new(),
            None => vec![all],
        }
    }

    /// Returns the callcards, sigils or parts that a skill can be used with. A skill that takes none has the single
    /// entry `None`.
    fn resource_choices(self, unit: UnitId, skill: &Skill, targets: UnitSet) -> ArrayVec<Option<u8>, MAX_BOOSTS> {
        let own = &self.state[unit];
        if skill.card {
            let is_first = |&at: &usize| own.hand[..at].iter().all(|earlier| earlier.callcard != own.hand[at].callcard);
            (0..own.hand.len()).filter(is_first).map(|at| Some(at as u8)).collect()
        } else if skill.has(&Effect::Sketch) {
            if own.sigils.len() >= MAX_SIGILS {
                return ArrayVec::new();
            }
            let shown = targets.iter().take(1).flat_map(|target| self.state[target].shown);
            (0..).zip(shown).filter_map(|(part, sigil)| sigil.map(|_| Some(part))).collect()
        } else if skill.has(&Effect::Write) || skill.has(&Effect::Inscribe) {
            let cast = match self.pending() {
                Some((cast, _)) if skill.has(&Effect::Write) => Some(self.skill(cast.unit, cast.skill)),
                _ => None,
            };
            let is_first = |&at: &usize| own.sigils[..at].iter().all(|earlier| earlier.0 != own.sigils[at].0);
            let fits = |&at: &usize| cast.is_none_or(|cast| own.sigils[at].0.fits(cast));
            (0..own.sigils.len()).filter(is_first).filter(fits).map(|at| Some(at as u8)).collect()
        } else {
            [None].into_iter().collect()
        }
    }

    /// Returns the boosts that a skill can be used with, where `None` is no boost. A Limit Break needs one from the
    /// Groove.
    fn boosts(self, unit: UnitId, skill: &Skill) -> ArrayVec<Option<Boost>, MAX_BOOSTS> {
        let own = &self.state[unit];
        let groove = self.kit(unit).groove;
        let charge = groove.and_then(|groove| own.gauge(groove.gauge.gauge())).unwrap_or(0);
        let spends = groove.map_or(&[][..], |groove| &groove.spend);
        let fits = |fits| match fits {
            SpendTarget::Limit => skill.kind == Kind::Limit,
            SpendTarget::Attack => skill.kind == Kind::Action && skill.is_attack(),
            SpendTarget::Power => skill.kind == Kind::Action && skill.power.is_some(),
        };
        let open = (0..).zip(spends).filter(|(_, spend)| {
            let is_outbid = spends
                .iter()
                .any(|other| spend.all && other.on == spend.on && (spend.needs + 1..=charge).contains(&other.needs));
            fits(spend.on) && spend.needs <= charge && !is_outbid
        });
        let mut boosts = ArrayVec::new();
        if skill.kind != Kind::Limit {
            boosts.push(None);
        }
        if skill.overdraw.is_some() && !own.has(Rule::Exhaust) {
            boosts.push(Some(Boost::Exhaust));
        }
        let room = boosts.remaining_capacity();
        boosts.extend(open.map(|(at, _)| Some(Boost::Groove(at))).take(room));
        boosts
    }
}
