//! Whose move it is, and what happens as time passes: the bot's turns, timeouts and expiry.

use std::time::Duration;

use ringside_engine::{Caller, Seat, UserId};

use super::{Battle, Cause, Input, Note, Phase, Replay};
use crate::plugin::Game;
use crate::{Pace, Refusal, Time};

/// A lobby closes after this long without a change, or after the turn timer if that is longer.
const LOBBY_LIFE: Duration = Duration::from_secs(60 * 60);
const UNTIMED_LOBBY_LIFE: Duration = Duration::from_secs(24 * 60 * 60);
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

impl<G: Game> Battle<G> {
    /// Returns the person who makes this seat's choices, or `None` if the bot does.
    pub(super) fn player(&self, seat: Seat) -> Option<UserId> {
        self.record.entries.get(seat.index())?.player.filter(|player| !self.settings.autopilots.contains(player))
    }

    /// Returns a waiting seat's move if no person has to make it. Nobody is asked to make the only choice that there
    /// is.
    fn automatic_input(&self, replay: &Replay<G>, seat: Seat) -> Option<Input<G>> {
        let is_handed =
            replay.window().is_none() && self.settings.handed == Some((seat, replay.game.progress(&replay.state).turn));
        if self.player(seat).is_some() && !is_handed {
            let legal = replay.game.legal(&replay.state, seat);
            if legal.len() > 1 {
                return Some(Input::Choice(seat, self.choice_by_stance(replay, seat, legal)?, Cause::Bot));
            }
        }
        Some(Input::Auto(seat, Cause::Bot))
    }

    fn next_automatic_input(&self, replay: &Replay<G>) -> Option<Input<G>> {
        replay.game.waiting(&replay.state).find_map(|seat| self.automatic_input(replay, seat))
    }

    /// Returns the people whom the battle waits for. There are none while an automatic move is still to be played.
    pub fn all_awaited(&self) -> Vec<(Seat, UserId)> {
        let Ok(replay) = self.live() else { return Vec::new() };
        if self.settings.phase != Phase::Running || self.next_automatic_input(replay).is_some() {
            return Vec::new();
        }
        let seats = replay.game.waiting(&replay.state);
        seats.filter_map(|seat| Some((seat, self.player(seat)?))).collect()
    }

    pub fn awaited(&self) -> Option<(Seat, UserId)> {
        self.all_awaited().into_iter().next()
    }

    /// Returns the record's version that the newest panel is for. In a window, one player's answer leaves the panel good
    /// for the others.
    pub fn panel_version(&self) -> u32 {
        let window = self.replay.as_ref().and_then(Replay::window);
        match self.settings.asked {
            Some(version) if window.is_some() && window == self.settings.window => version,
            _ => self.record.version(),
        }
    }

    /// The seat that a player may move now. `version` is that of the panel, if they used one.
    pub fn own_move(&self, player: UserId, version: Option<u32>) -> Result<(Seat, &Replay<G>), Refusal> {
        let replay = self.live()?;
        let seat = replay.game.waiting(&replay.state).find(|&seat| self.seats_of(player).any(|own| own == seat));
        match seat {
            _ if version.is_some_and(|version| version != self.panel_version()) => Err(Refusal::Stale),
            None if replay.window().is_some() => Err(Refusal::NoReaction),
            None => Err(Refusal::NotYourTurn),
            Some(_) if self.settings.phase == Phase::Paused => Err(Refusal::Paused),
            Some(seat) => Ok((seat, replay)),
        }
    }

    pub fn act(&mut self, player: UserId, act: Act<G::Choice>) -> Result<(), Refusal> {
        let (seat, replay) = self.own_move(player, None)?;
        let window = replay.window();
        let turn = replay.game.progress(&replay.state).turn;
        self.log(Some(player), act.input(seat, Cause::Player))?;
        self.settle_windows(turn)?;
        self.settings.timed_out.retain(|&other| other != seat);
        self.settings.presets.retain(|preset| preset.0 != seat || window.is_some());
        if window.is_none() || self.replay.as_ref().and_then(Replay::window) != window {
            self.settings.due = None;
        }
        Ok(())
    }

    /// Records role-play for the player's seat that is to move, or else for their first seat.
    pub fn roleplay(&mut self, player: UserId, words: String) -> Result<(), Refusal> {
        let seat = self.own_move(player, None).ok().map(|(seat, _)| seat).or(self.seats_of(player).next());
        self.note(player, Note::Roleplay(seat.ok_or(Refusal::NotEntered)?, words))
    }

    pub fn set_autopilot(&mut self, player: UserId, on: bool) -> Result<(), Refusal> {
        self.check_entered(player)?;
        if self.settings.autopilots.contains(&player) != on {
            self.note(player, Note::Autopilot(on))?;
            self.switch_autopilot(player, on);
        }
        Ok(())
    }

    fn switch_autopilot(&mut self, player: UserId, on: bool) {
        self.settings.autopilots.retain(|&other| other != player);
        self.settings.autopilots.extend(on.then_some(player));
    }

    /// A player who misses two turns in a row is left to Auto, so that the others need not wait again.
    fn count_timeout(&mut self, seat: Seat) -> Result<(), Refusal> {
        if self.settings.timed_out.contains(&seat) && self.settings.phase == Phase::Running {
            return self.note_absence(None, seat);
        }
        self.settings.timed_out.push(seat);
        Ok(())
    }

    /// The referee leaves a player to Auto.
    pub fn stand_in(&mut self, caller: Caller, player: UserId) -> Result<(), Refusal> {
        self.check_referee(caller)?;
        let seat = self.seats_of(player).next().ok_or(Refusal::NotPlaying)?;
        self.note_absence(Some(caller.id), seat)
    }

    fn note_absence(&mut self, by: Option<UserId>, seat: Seat) -> Result<(), Refusal> {
        let Some(player) = self.player(seat) else { return Ok(()) };
        self.log(by, Input::Note(Note::Absent(seat)))?;
        self.settings.timed_out.retain(|&other| other != seat);
        self.switch_autopilot(player, true);
        Ok(())
    }

    pub fn preset(&self, seat: Seat) -> Option<&[String]> {
        self.settings.presets.iter().find(|preset| preset.0 == seat).map(|preset| &preset.1[..])
    }

    /// An empty list of steps clears the preset.
    pub fn set_preset(&mut self, seat: Seat, steps: Vec<String>) {
        self.settings.presets.retain(|preset| preset.0 != seat);
        if !steps.is_empty() {
            self.settings.presets.push((seat, steps));
        }
    }

    /// Starts the clock of whoever has to choose, unless they have been asked already. Returns whether somebody is
    /// newly asked.
    pub fn ask(&mut self, now: Time) -> bool {
        let awaited = self.awaited();
        let version = awaited.map(|_| self.panel_version());
        self.settings.window = awaited.and(self.replay.as_ref()).and_then(Replay::window);
        if self.settings.asked == version {
            return false;
        }
        self.settings.asked = version;
        self.settings.due = self.time_to_choose().map(|time| now.after(time));
        awaited.is_some()
    }

    /// Returns how long the awaited player has to choose, or `None` if nobody is awaited or there is no time limit.
    fn time_to_choose(&self) -> Option<Duration> {
        let grace = self.preset(self.awaited()?.0).map(|_| PRESET_GRACE);
        if self.settings.window.is_some() {
            Some(self.window_time())
        } else {
            self.settings.timer.into_iter().chain(grace).min()
        }
    }

    /// Gives time back to whoever has been asked to choose, since they could not see that or could not answer until
    /// now.
    pub fn delayed(&mut self, now: Time) {
        if let Some(time) = self.settings.asked.and(self.time_to_choose()) {
            self.settings.due = self.settings.due.map(|due| now.after(time.min(DELAY_GRACE)).max(due));
        }
    }

    /// When [`Self::tick`] next has something to do. It may be in the past.
    pub fn alarm(&self) -> Option<Time> {
        let settings = &self.settings;
        match settings.phase {
            Phase::Over => None,
            Phase::Lobby => {
                Some(settings.touched.after(settings.timer.map_or(UNTIMED_LOBBY_LIFE, |timer| timer.max(LOBBY_LIFE))))
            }
            Phase::Running if settings.asked.is_none() => Some(settings.due.unwrap_or(Time(0))),
            Phase::Running => Some(settings.due.unwrap_or(settings.touched.after(BATTLE_LIFE))),
            Phase::Paused => Some(settings.touched.after(BATTLE_LIFE)),
        }
    }

    /// Does what is due. `read` makes an act of one step of a preset.
    pub fn tick(
        &mut self,
        now: Time,
        read: impl Fn(&Replay<G>, Seat, &str) -> Option<Act<G::Choice>>,
    ) -> Result<(), Refusal> {
        if self.alarm().is_none_or(|alarm| now < alarm) {
            return Ok(());
        }
        match (self.settings.phase, self.awaited()) {
            (Phase::Running, None) => self.play_bot_turns()?,
            (Phase::Running, Some(_)) if self.settings.asked.is_none() => return Ok(()),
            (Phase::Running, Some(_)) if self.settings.window.is_some() => self.close_window()?,
            (Phase::Running, Some((seat, _))) if self.settings.due.is_some() => {
                let is_missed = self.preset(seat).is_none();
                self.time_out(seat, read)?;
                if is_missed {
                    self.count_timeout(seat)?;
                }
            }
            _ => self.abandon(),
        }
        self.settings.due = Some(now.after(self.settings.pace.wait()));
        self.settings.asked = None;
        Ok(())
    }

    /// Plays as many turns as one post of the pace holds. It never runs into the next round, unless the pace is instant.
    fn play_bot_turns(&mut self) -> Result<(), Refusal> {
        let round = |replay: &Replay<G>| replay.game.progress(&replay.state).round;
        let first_round = round(self.live()?);
        let pace = self.settings.pace;
        let most = match pace {
            Pace::Slow => 1,
            Pace::Fast => FAST_TURNS,
            Pace::Highlights | Pace::Instant => usize::MAX,
        };
        let mut turns = 0;
        while turns < most
            && let Ok(replay) = self.live()
        {
            if pace != Pace::Instant && round(replay) != first_round {
                break;
            }
            let turn = replay.game.progress(&replay.state).turn;
            let Some(input) = self.next_automatic_input(replay) else { break };
            self.log(None, input)?;
            if self.live().is_ok_and(|replay| replay.game.progress(&replay.state).turn != turn) {
                turns += 1;
            }
        }
        Ok(())
    }

    /// Plays the seat's preset, and then lets the AI play whatever is left of the turn.
    fn time_out(
        &mut self,
        seat: Seat,
        read: impl Fn(&Replay<G>, Seat, &str) -> Option<Act<G::Choice>>,
    ) -> Result<(), Refusal> {
        let turn = |replay: &Replay<G>| replay.game.progress(&replay.state).turn;
        let first_turn = turn(self.live()?);
        let steps = self.preset(seat).map(<[_]>::to_vec);
        self.set_preset(seat, Vec::new());
        let cause = if steps.is_some() { Cause::Preset } else { Cause::Timeout };
        let mut steps = steps.unwrap_or_default().into_iter();
        loop {
            self.settle_windows(first_turn)?;
            let Some(replay) = self.live().ok().filter(|replay| turn(replay) == first_turn) else { return Ok(()) };
            if replay.window().is_some() {
                // Somebody has to be asked, so the rest is played when they have answered.
                self.settings.handed = if steps.len() == 0 { Some((seat, first_turn)) } else { None };
                self.set_preset(seat, steps.collect());
                return Ok(());
            }
            let step = steps.next();
            let is_last = step.is_none();
            let input = match step {
                None => Input::Auto(seat, cause),
                Some(step) => {
                    read(replay, seat, &step).map_or(Input::Note(Note::Unplayable(step)), |act| act.input(seat, cause))
                }
            };
            self.log(None, input)?;
            if is_last {
                return Ok(());
            }
        }
    }

    /// Plays the reactions in a turn that take no person.
    pub(super) fn settle_windows(&mut self, turn: u32) -> Result<(), Refusal> {
        let is_open =
            |replay: &&Replay<G>| replay.window().is_some() && replay.game.progress(&replay.state).turn == turn;
        while let Some(input) = self.live().ok().filter(is_open).and_then(|replay| self.next_automatic_input(replay)) {
            self.log(None, input)?;
        }
        Ok(())
    }
}
