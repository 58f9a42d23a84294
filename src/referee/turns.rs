//! Whose move it is, and what happens as time passes: the bot's turns, timeouts and expiry.

use std::time::Duration;

use ringside_engine::{Game, Seat};

use super::{Bout, Cause, Input, Note, Pace, Phase, Refusal, Table, Time};
use crate::roster::UserId;

/// A lobby closes after this long without a change, or after the turn timer if that is longer.
const LOBBY_LIFE: Duration = Duration::from_secs(60 * 60);
/// A battle that waits this long for a person ends.
const BATTLE_LIFE: Duration = Duration::from_secs(30 * 24 * 60 * 60);
/// A player with a preset has this long to change their mind.
const PRESET_GRACE: Duration = Duration::from_secs(15);
/// After a delay that was not theirs, a player gets up to this much of their time back.
const DELAY_GRACE: Duration = Duration::from_secs(60);
const FAST_TURNS: usize = 3;

/// What a person can do with a seat's move.
#[derive(Debug, Clone, PartialEq)]
pub enum Act<C> {
    Choose(C),
    /// Leaves the rest of this turn to the AI.
    Auto,
}

impl<C> Act<C> {
    pub fn input<G: Game<Choice = C>>(self, seat: Seat, cause: Cause) -> Input<G> {
        match self {
            Self::Choose(choice) => Input::Choice(seat, choice, cause),
            Self::Auto => Input::Auto(seat, cause),
        }
    }
}

impl<G: Game> Bout<G> {
    /// Whoever makes this seat's choices, if it is not the bot.
    pub(super) fn player(&self, seat: Seat) -> Option<UserId> {
        self.record.entries.get(seat.index())?.player.filter(|player| !self.desk.autopilots.contains(player))
    }

    /// A waiting seat's move, if it takes no person. Nobody is asked to make the only choice that there is.
    fn automatic(&self, table: &Table<G>, seat: Seat) -> Option<Input<G>> {
        let is_handed =
            table.window().is_none() && self.desk.handed == Some((seat, table.game.progress(&table.state).turn));
        let legal = self.player(seat).filter(|_| !is_handed).map(|_| table.game.legal(&table.state, seat));
        match legal {
            Some(legal) if legal.len() > 1 => {
                Some(Input::Choice(seat, self.standing_choice(table, seat, legal)?, Cause::Bot))
            }
            _ => Some(Input::Auto(seat, Cause::Bot)),
        }
    }

    fn next_automatic(&self, table: &Table<G>) -> Option<Input<G>> {
        table.game.waiting(&table.state).find_map(|seat| self.automatic(table, seat))
    }

    /// The people whom the battle waits for, once all that takes nobody has been played.
    pub fn all_awaited(&self) -> Vec<(Seat, UserId)> {
        let table =
            self.live().ok().filter(|table| self.desk.phase == Phase::Running && self.next_automatic(table).is_none());
        let seats = table.into_iter().flat_map(|table| table.game.waiting(&table.state));
        seats.filter_map(|seat| Some((seat, self.player(seat)?))).collect()
    }

    pub fn awaited(&self) -> Option<(Seat, UserId)> {
        self.all_awaited().into_iter().next()
    }

    /// What the newest panel is for. In a window, one player's pass leaves it good for the others.
    pub fn panel_version(&self) -> u32 {
        let window = self.table.as_ref().and_then(Table::window);
        self.desk
            .asked
            .filter(|_| window.is_some() && window == self.desk.window)
            .unwrap_or_else(|| self.record.version())
    }

    /// The seat that a player may move now. `version` is that of the panel, if they used one.
    pub fn own_move(&self, player: UserId, version: Option<u32>) -> Result<(Seat, &Table<G>), Refusal> {
        let table = self.live()?;
        let seat = table.game.waiting(&table.state).find(|&seat| self.seats_of(player).any(|own| own == seat));
        match seat {
            _ if version.is_some_and(|version| version != self.panel_version()) => Err(Refusal::Stale),
            None if table.window().is_some() => Err(Refusal::NoReaction),
            None => Err(Refusal::NotYourTurn),
            Some(_) if self.desk.phase == Phase::Paused => Err(Refusal::Paused),
            Some(seat) => Ok((seat, table)),
        }
    }

    pub fn act(&mut self, player: UserId, act: Act<G::Choice>) -> Result<(), Refusal> {
        let (seat, window) = self.own_move(player, None).map(|(seat, table)| (seat, table.window()))?;
        self.log(Some(player), act.input(seat, Cause::Player))?;
        self.desk.presets.retain(|preset| preset.0 != seat || window.is_some());
        if window.is_none() || self.table.as_ref().and_then(Table::window) != window {
            self.desk.due = None;
        }
        Ok(())
    }

    /// For the player's seat that is to move, or else their first.
    pub fn roleplay(&mut self, player: UserId, words: String) -> Result<(), Refusal> {
        let seat = self.own_move(player, None).ok().map(|(seat, _)| seat).or(self.seats_of(player).next());
        self.note(player, Note::Roleplay(seat.ok_or(Refusal::NotEntered)?, words))
    }

    pub fn set_autopilot(&mut self, player: UserId, on: bool) -> Result<(), Refusal> {
        self.seats_of(player).next().ok_or(Refusal::NotEntered)?;
        if self.desk.autopilots.contains(&player) != on {
            self.note(player, Note::Autopilot(on))?;
            self.desk.autopilots.retain(|&other| other != player);
            self.desk.autopilots.extend(on.then_some(player));
        }
        Ok(())
    }

    pub fn preset(&self, seat: Seat) -> Option<&[String]> {
        self.desk.presets.iter().find(|preset| preset.0 == seat).map(|preset| &preset.1[..])
    }

    /// No steps clear it.
    pub fn set_preset(&mut self, seat: Seat, steps: Vec<String>) {
        self.desk.presets.retain(|preset| preset.0 != seat);
        self.desk.presets.extend((!steps.is_empty()).then_some((seat, steps)));
    }

    /// Starts the clock of whoever has to choose, if they have not been asked yet. True if so.
    pub fn ask(&mut self, now: Time) -> bool {
        let awaited = self.awaited();
        let version = awaited.map(|_| self.panel_version());
        self.desk.window = awaited.and(self.table.as_ref()).and_then(Table::window);
        if std::mem::replace(&mut self.desk.asked, version) == version {
            return false;
        }
        self.desk.due = self.time_to_choose().map(|time| now.after(time));
        awaited.is_some()
    }

    /// None if nobody has to, or if there is no hurry.
    fn time_to_choose(&self) -> Option<Duration> {
        let grace = self.preset(self.awaited()?.0).map(|_| PRESET_GRACE);
        if self.desk.window.is_some() {
            Some(self.window_time())
        } else {
            self.desk.timer.into_iter().chain(grace).min()
        }
    }

    /// Whoever has been asked to choose could not see that, or could not answer, until now.
    pub fn delayed(&mut self, now: Time) {
        if let Some(time) = self.desk.asked.and(self.time_to_choose()) {
            self.desk.due = self.desk.due.map(|due| now.after(time.min(DELAY_GRACE)).max(due));
        }
    }

    /// When [`Self::tick`] next has something to do. It may be in the past.
    pub fn alarm(&self) -> Option<Time> {
        let Self { desk, .. } = self;
        match desk.phase {
            Phase::Over => None,
            Phase::Lobby => Some(desk.touched.after(LOBBY_LIFE.max(desk.timer.unwrap_or_default()))),
            Phase::Running if desk.asked.is_none() => Some(desk.due.unwrap_or(Time(0))),
            Phase::Running | Phase::Paused => {
                Some(desk.due.filter(|_| desk.phase == Phase::Running).unwrap_or(desk.touched.after(BATTLE_LIFE)))
            }
        }
    }

    /// Does what is due. `read` makes an act of one step of a preset.
    pub fn tick(
        &mut self,
        now: Time,
        read: impl Fn(&Table<G>, Seat, &str) -> Option<Act<G::Choice>>,
    ) -> Result<(), Refusal> {
        if self.alarm().is_none_or(|alarm| now < alarm) {
            return Ok(());
        }
        match (self.desk.phase, self.awaited()) {
            (Phase::Running, None) => self.play_bots()?,
            (Phase::Running, Some(_)) if self.desk.asked.is_none() => return Ok(()),
            (Phase::Running, Some(_)) if self.desk.window.is_some() => self.close_window()?,
            (Phase::Running, Some((seat, _))) if self.desk.due.is_some() => self.time_out(seat, read)?,
            _ => self.abandon(),
        }
        self.desk.due = Some(now.after(self.desk.pace.wait()));
        self.desk.asked = None;
        Ok(())
    }

    /// One helping at the pace. It never runs into the next round, unless the pace is instant.
    fn play_bots(&mut self) -> Result<(), Refusal> {
        let round = |table: &Table<G>| table.game.progress(&table.state).round;
        let (first_round, pace) = (round(self.live()?), self.desk.pace);
        let most = match pace {
            Pace::Slow => 1,
            Pace::Fast => FAST_TURNS,
            Pace::Highlights | Pace::Instant => usize::MAX,
        };
        let mut turns = 0;
        while let Some(table) =
            self.live().ok().filter(|table| turns < most && (pace == Pace::Instant || round(table) == first_round))
        {
            let (turn, Some(input)) = (table.game.progress(&table.state).turn, self.next_automatic(table)) else {
                break;
            };
            self.log(None, input)?;
            turns += usize::from(self.live().is_ok_and(|table| table.game.progress(&table.state).turn != turn));
        }
        Ok(())
    }

    /// The preset, and then the AI for whatever is left of the turn.
    fn time_out(
        &mut self,
        seat: Seat,
        read: impl Fn(&Table<G>, Seat, &str) -> Option<Act<G::Choice>>,
    ) -> Result<(), Refusal> {
        let turn = |table: &Table<G>| table.game.progress(&table.state).turn;
        let (first_turn, steps) = (turn(self.live()?), self.preset(seat).map(<[_]>::to_vec));
        self.set_preset(seat, Vec::new());
        let cause = if steps.is_some() { Cause::Preset } else { Cause::Timeout };
        let mut steps = steps.unwrap_or_default().into_iter();
        loop {
            self.settle_windows(first_turn)?;
            let Some(table) = self.live().ok().filter(|table| turn(table) == first_turn) else { return Ok(()) };
            if table.window().is_some() {
                // Somebody has to be asked, so the rest is played when they have answered.
                self.desk.handed = Some((seat, first_turn)).filter(|_| steps.len() == 0);
                self.set_preset(seat, steps.collect());
                return Ok(());
            }
            let step = steps.next();
            let is_last = step.is_none();
            let input = match step {
                None => Input::Auto(seat, cause),
                Some(step) => {
                    read(table, seat, &step).map_or(Input::Note(Note::Unplayable(step)), |act| act.input(seat, cause))
                }
            };
            self.log(None, input)?;
            if is_last {
                return Ok(());
            }
        }
    }

    /// Plays the reactions in a turn that take no person.
    fn settle_windows(&mut self, turn: u32) -> Result<(), Refusal> {
        let is_open = |table: &&Table<G>| table.window().is_some() && table.game.progress(&table.state).turn == turn;
        while let Some(input) = self.live().ok().filter(is_open).and_then(|table| self.next_automatic(table)) {
            self.log(None, input)?;
        }
        Ok(())
    }
}
