//! The order of turns, the rolls, and what they do.

use std::cmp::Reverse;

use itertools::Itertools;
use ringside_engine::{Outcome, Seat, Side, Sink, Vitals};
use serde::{Deserialize, Serialize};

use crate::Matchup;
use crate::content::{Move, Style};
use crate::event::{Affinity, DamageTerms, Event, Fate, StatusOutcome};
use crate::state::{ActiveStatus, State};

/// A d100 up to this is a critical hit, whatever the accuracy.
pub(super) const CRITICAL: u8 = 5;
/// A status lands on a d100 from this to this plus its chance.
const LOWEST_STATUS_ROLL: u8 = 4;
const MAX_MARKS: usize = 5;

/// What a fighter does on its turn.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Choice {
    /// The place of a move among the fighter's.
    Use(usize, Vec<Seat>),
    Pass,
}

/// A referee's direct change to a fighter's HP or statuses.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Ruling {
    Hp {
        seat: Seat,
        hp: u64,
    },
    Add {
        seat: Seat,
        status: String,
        turns: u8,
    },
    /// Adds a status of the referee's own.
    Mark {
        seat: Seat,
        status: String,
        turns: u8,
    },
    Remove {
        seat: Seat,
        status: String,
    },
}

/// Why a choice or a ruling is not allowed in a dice battle.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Refusal {
    Illegal,
    AboveMaxHp,
    Status,
}

impl Matchup {
    pub fn vitals(&self, state: &State, seat: Seat) -> Vitals {
        Vitals { hp: state.of(seat).hp.max(0) as u64, max_hp: self.combatant(seat).stats.hp.into(), shield: 0 }
    }

    /// Returns a choice for each move and each combination of as many targets as it can have.
    pub(super) fn moves(&self, state: &State, seat: Seat) -> Vec<Choice> {
        let ways = |(place, own): (usize, &Move)| {
            let fits = |&other: &Seat| {
                state.of(other).fate.is_none()
                    && (self.combatant(other).side != self.combatant(seat).side) == own.is_attack()
            };
            let targets = self.seats().filter(fits).collect_vec();
            let count = targets.len().min(own.targets.unwrap_or(1).into());
            targets.into_iter().combinations(count).map(move |targets| Choice::Use(place, targets))
        };
        self.combatant(seat).moves.iter().enumerate().flat_map(ways).collect()
    }

    pub fn accuracy(&self, state: &State, seat: Seat, own: &Move) -> u8 {
        (i16::from(own.accuracy.unwrap_or(100)) + state.of(seat).bonus(|status| status.accuracy))
            .clamp(CRITICAL.into(), 100) as u8
    }

    /// Returns the terms of a move's damage for its lowest roll, without a critical.
    pub fn sum(&self, state: &State, by: Seat, own: &Move, to: Seat) -> DamageTerms {
        let user = self.combatant(by);
        let target = self.combatant(to);
        let element = self.content.element(&own.element);
        let modifier = if own.style == Style::Physical { user.stats.physical } else { user.stats.magic };
        DamageTerms {
            roll: own.roll[0],
            range: own.roll,
            modifier: modifier + state.of(by).bonus(|status| status.modifier),
            defense: target.stats.defense + state.of(to).bonus(|status| status.defense),
            is_critical: false,
            affinity: match element {
                Some(element) if element.strong.contains(&target.element) => Affinity::Strong,
                Some(element) if element.resisted.contains(&target.element) => Affinity::Resisted,
                _ => Affinity::Plain,
            },
            minimum: user.level.div_ceil(5).into(),
        }
    }
}

/// A dice battle's state together with the sink for its events, for as long as it is being changed.
pub(super) struct Fight<'a> {
    matchup: &'a Matchup,
    state: &'a mut State,
    sink: &'a mut dyn Sink<Event>,
}

impl<'a> Fight<'a> {
    pub fn new(matchup: &'a Matchup, state: &'a mut State, sink: &'a mut dyn Sink<Event>) -> Self {
        Self { matchup, state, sink }
    }

    fn emit(&mut self, event: Event) {
        self.sink.emit(&event);
    }

    fn vitals(&self, seat: Seat) -> Vitals {
        self.matchup.vitals(self.state, seat)
    }

    /// Sets the order of turns and begins the first. Of two with equal speed, the earlier to enter rolls a d20, and
    /// goes first on an odd one. Of more, each rolls and the odds go before the evens, until none are level.
    pub fn open(&mut self) {
        let matchup = self.matchup;
        let is_aggressor = |seat| matchup.terms.has_aggressor && seat == Seat(0);
        let mut ranks = matchup
            .seats()
            .map(|seat| (is_aggressor(seat), matchup.combatant(seat).stats.speed, Vec::new()))
            .collect_vec();
        let mut d20s = vec![Vec::new(); ranks.len()];
        while let Some(tie) = ranks.iter().duplicates().next() {
            let tied = ranks.iter().positions(|rank| rank == tie).collect_vec();
            let rollers = if tied.len() == 2 { &tied[..1] } else { &tied };
            for &roller in rollers {
                let d20 = self.state.roll_die([1, 20]);
                d20s[roller].push(d20);
                ranks[roller].2.push(d20 % 2 == 1);
                if let [_, other] = tied[..] {
                    ranks[other].2.push(d20.is_multiple_of(2));
                }
            }
        }
        self.state.order.sort_by_key(|seat| Reverse(ranks[seat.index()].clone()));
        for seat in self.state.order.clone() {
            let combatant = matchup.combatant(seat);
            let (is_aggressor, speed, _) = ranks[seat.index()];
            self.emit(Event::Appear {
                seat,
                name: combatant.entrant.name.clone(),
                side: combatant.side,
                speed,
                d20s: d20s[seat.index()].clone(),
                is_aggressor,
                vitals: self.vitals(seat),
            });
        }
        self.next_turn();
    }

    pub fn play(&mut self, seat: Seat, choice: Choice) {
        let Choice::Use(place, targets) = choice else {
            self.emit(Event::Skip { seat, status: None });
            return self.next_turn();
        };
        let own = &self.matchup.combatant(seat).moves[place];
        self.emit(Event::Use { seat, name: own.name.clone(), element: own.element.clone() });
        for to in targets {
            if own.is_attack() { self.attack(seat, own, to) } else { self.help(seat, own, to) }
        }
        self.next_turn();
    }

    fn attack(&mut self, by: Seat, own: &Move, to: Seat) {
        let d100 = self.state.roll_die([1, 100]);
        let accuracy = self.matchup.accuracy(self.state, by, own);
        let sum = (d100 <= accuracy).then(|| DamageTerms {
            roll: self.state.roll_die(own.roll),
            is_critical: d100 <= CRITICAL,
            ..self.matchup.sum(self.state, by, own, to)
        });
        self.state.fighters[to.index()].hp -= sum.map_or(0, |sum| i32::from(sum.damage()));
        self.emit(Event::Attack { to, d100, accuracy, sum, vitals: self.vitals(to) });
        self.check_fall(to);
        if sum.is_some()
            && let Some(rider) = &own.status
        {
            let window = rider.chance.map(|chance| LOWEST_STATUS_ROLL.saturating_add(chance));
            if window.is_none_or(|top| (LOWEST_STATUS_ROLL..=top).contains(&d100)) {
                self.give_status(to, &rider.name, rider.turns, window);
            }
        }
    }

    fn help(&mut self, by: Seat, own: &Move, to: Seat) {
        if own.style == Style::Heal {
            let roll = self.state.roll_die(own.roll);
            let modifier = self.matchup.sum(self.state, by, own, to).modifier;
            self.change_hp(to, (i32::from(roll) + i32::from(modifier)).max(0));
            self.emit(Event::Heal { to, roll, range: own.roll, modifier, vitals: self.vitals(to) });
        }
        if let Some(rider) = &own.status {
            self.give_status(to, &rider.name, rider.turns, None);
        }
    }

    fn change_hp(&mut self, seat: Seat, by: i32) {
        let hp = &mut self.state.fighters[seat.index()].hp;
        *hp = (*hp + by).min(self.matchup.combatant(seat).stats.hp.into());
    }

    fn give_status(&mut self, to: Seat, name: &str, turns: u8, window: Option<u8>) {
        let Some(status) = self.matchup.content.status(name) else { return };
        let fighter = &mut self.state.fighters[to.index()];
        if fighter.fate.is_some() {
            return;
        }
        let landing = fighter.landing(name);
        if landing == StatusOutcome::Lands {
            fighter.statuses.push(ActiveStatus { status, turns, is_running: false });
        }
        self.emit(Event::Status { to, status: name.to_owned(), turns, window, landing });
    }

    /// A Humakin dies at minus half its max HP, and only if its owner has agreed.
    fn check_fall(&mut self, seat: Seat) {
        let combatant = self.matchup.combatant(seat);
        let fighter = &mut self.state.fighters[seat.index()];
        if fighter.hp > 0 || fighter.fate.is_some() {
            return;
        }
        let fate = match combatant.is_humakin() {
            true if combatant.entrant.consents_to_death && -2 * fighter.hp >= combatant.stats.hp.into() => Fate::Dies,
            true => Fate::Unconscious,
            false => Fate::Fades,
        };
        fighter.fate = Some(fate);
        fighter.statuses.clear();
        fighter.marks.clear();
        self.emit(Event::Fall { seat, fate });
    }

    fn next_turn(&mut self) {
        while !self.is_decided() {
            if let Some(seat) = self.state.acting() {
                self.wear_off(seat);
            }
            self.state.place += 1;
            if self.state.place >= self.state.order.len() {
                if self.state.progress.round == self.matchup.terms.round_cap {
                    return self.conclude(None, true);
                }
                if self.state.progress.round > 0 {
                    self.report_standings();
                }
                self.state.place = 0;
                self.state.progress.round += 1;
                self.emit(Event::Round { round: self.state.progress.round });
            }
            let seat = self.state.order[self.state.place];
            if self.state.of(seat).fate.is_none() && self.begin_turn(seat) {
                return;
            }
        }
    }

    /// Begins a fighter's turn. Returns false if the fighter loses it.
    fn begin_turn(&mut self, seat: Seat) -> bool {
        self.state.progress.turn += 1;
        self.emit(Event::Turn { seat });
        for active in &mut self.state.fighters[seat.index()].statuses {
            active.is_running = true;
        }
        let statuses = self.state.of(seat).statuses.iter().map(|active| active.status).collect_vec();
        for status in statuses.iter().filter(|status| status.hp != 0) {
            let size =
                (u32::from(status.hp.unsigned_abs()) * u32::from(self.matchup.combatant(seat).stats.hp)).div_ceil(100);
            let by = size.cast_signed() * i32::from(status.hp.signum());
            self.change_hp(seat, by);
            self.emit(Event::Tick { seat, status: status.name.clone(), by, vitals: self.vitals(seat) });
        }
        self.check_fall(seat);
        let stun = self
            .state
            .of(seat)
            .statuses
            .iter()
            .find(|active| active.status.stuns)
            .map(|active| active.status.name.clone());
        let can_act = stun.is_none() && self.state.of(seat).fate.is_none();
        if stun.is_some() {
            self.emit(Event::Skip { seat, status: stun });
        }
        can_act
    }

    fn wear_off(&mut self, seat: Seat) {
        let statuses = &mut self.state.fighters[seat.index()].statuses;
        for active in statuses.iter_mut().filter(|active| active.is_running) {
            active.turns = active.turns.saturating_sub(1);
        }
        for active in statuses.extract_if(.., |active| active.turns == 0).collect_vec() {
            self.emit(Event::Recover { seat, status: active.status.name.clone() });
        }
        let marks = &mut self.state.fighters[seat.index()].marks;
        marks.iter_mut().for_each(|(_, turns)| *turns = turns.saturating_sub(1));
        for (status, _) in marks.extract_if(.., |(_, turns)| *turns == 0).collect_vec() {
            self.emit(Event::Recover { seat, status });
        }
    }

    fn is_decided(&mut self) -> bool {
        let standing = self.matchup.seats().filter(|&seat| self.state.of(seat).fate.is_none());
        if let Ok(winner) = standing.map(|seat| self.matchup.combatant(seat).side).dedup().at_most_one().map_err(drop) {
            self.conclude(winner, false);
        }
        self.state.outcome.is_some()
    }

    pub fn conclude(&mut self, winner: Option<Side>, timed_out: bool) {
        let outcome = Outcome { winner, rounds: self.state.progress.round, turns: self.state.progress.turn, timed_out };
        self.state.outcome = Some(outcome);
        self.report_standings();
        self.emit(Event::End(outcome));
    }

    fn report_standings(&mut self) {
        for seat in self.matchup.seats() {
            self.emit(Event::Standing { seat, vitals: self.vitals(seat) });
        }
    }

    pub fn rule(&mut self, ruling: &Ruling) -> Result<(), Refusal> {
        let (Ruling::Hp { seat, .. }
        | Ruling::Add { seat, .. }
        | Ruling::Mark { seat, .. }
        | Ruling::Remove { seat, .. }) = *ruling;
        let fighter = self.state.fighters.get_mut(seat.index()).ok_or(Refusal::Illegal)?;
        match ruling {
            &Ruling::Hp { hp, .. } => {
                fighter.hp = u16::try_from(hp)
                    .ok()
                    .filter(|&hp| hp <= self.matchup.combatant(seat).stats.hp)
                    .ok_or(Refusal::AboveMaxHp)?
                    .into();
                if hp > 0 {
                    fighter.fate = None;
                }
                self.emit(Event::Ruled { seat, vitals: self.vitals(seat) });
                self.check_fall(seat);
            }
            Ruling::Add { status, turns, .. }
                if fighter.fate.is_none() && fighter.landing(status) == StatusOutcome::Lands =>
            {
                self.give_status(seat, status, *turns, None);
            }
            Ruling::Mark { status, turns, .. } if fighter.fate.is_none() && fighter.marks.len() < MAX_MARKS => {
                fighter.marks.retain(|(name, _)| name != status);
                fighter.marks.push((status.clone(), *turns));
                let (status, landing) = (status.clone(), StatusOutcome::Lands);
                self.emit(Event::Status { to: seat, status, turns: *turns, window: None, landing });
            }
            Ruling::Remove { status, .. }
                if fighter.landing(status) == StatusOutcome::HasIt
                    || fighter.marks.iter().any(|(name, _)| name == status) =>
            {
                fighter.marks.retain(|(name, _)| name != status);
                fighter.statuses.retain(|active| active.status.name != *status);
                self.emit(Event::Recover { seat, status: status.clone() });
            }
            _ => return Err(Refusal::Status),
        }
        if !self.is_decided() && self.state.acting().is_some_and(|acting| self.state.of(acting).fate.is_some()) {
            self.next_turn();
        }
        Ok(())
    }
}
