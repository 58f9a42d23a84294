//! A battle with its people and its clock, and what its referee can do.
//!
//! A [`Record`] is all that decides a battle, and a [`Replay`] is that record played out. A [`Battle`] adds the people
//! and the clock.

mod lobby;
mod queued;
mod record;
mod replay;
mod stored;
mod turns;
mod windows;

use std::time::Duration;

pub use queued::QueuedSteps;
pub use record::{Carryover, Cause, Entry, Input, LoggedInput, Note, Obstacle, PlayedEvents, Record};
pub use replay::Replay;
use ringside_engine::{BattleId, BattleNumber, Caller, Seat, Side, UserId};
use serde::{Deserialize, Serialize};
pub use stored::StoredBattle;
pub use turns::Act;
pub use windows::ReactionStance;

use self::stored::Dormant;
use crate::plugin::Game;
use crate::{Pace, Refusal, Time};

/// Far more than the longest battle needs, and few enough to replay in a moment.
const MAX_INPUTS: usize = 20_000;

/// Whether a battle is in its lobby, running, paused or over.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Phase {
    Lobby,
    Running,
    Paused,
    Over,
}

/// How a battle is being run. None of it decides the result.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct BattleSettings {
    pub number: BattleNumber,
    pub referee: UserId,
    /// The guild trusts these users with its members' progress, and they have had a hand in the battle.
    pub trusted: Vec<UserId>,
    pub phase: Phase,
    pub pace: Pace,
    /// How long a player has for each choice.
    pub timer: Option<Duration>,
    /// When the bot next moves, or a player's time runs out.
    pub due: Option<Time>,
    /// When a person last did something.
    pub touched: Time,
    /// The record's version for which a player has been asked to choose.
    pub asked: Option<u32>,
    pub autopilots: Vec<UserId>,
    pub presets: Vec<(Seat, Vec<String>)>,
    /// The window in which players have been asked to react.
    pub window: Option<u32>,
    /// What seats do about their reactions, by the skills' names.
    pub stances: Vec<(Seat, String, ReactionStance)>,
    /// The seat and the turn that a person has left to the AI, which goes on with it after any window.
    pub handed: Option<(Seat, u32)>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub queued: Option<QueuedSteps>,
    /// The seats whose last turn ran out of time.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub timed_out: Vec<Seat>,
    /// The challenger and the challenged, if the battle is a duel of theirs. Nobody referees that.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub challenge: Option<[UserId; 2]>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rematch_of: Option<BattleId>,
}

impl BattleSettings {
    pub fn new(referee: UserId, pace: Pace, timer: Option<Duration>, now: Time) -> Self {
        Self {
            number: BattleNumber(0),
            referee,
            trusted: Vec::new(),
            phase: Phase::Lobby,
            pace,
            timer,
            due: None,
            touched: now,
            asked: None,
            autopilots: Vec::new(),
            presets: Vec::new(),
            window: None,
            stances: Vec::new(),
            handed: None,
            queued: None,
            timed_out: Vec::new(),
            challenge: None,
            rematch_of: None,
        }
    }

    /// Returns the settings for a battle that no chat shows, and in which nobody is ever timed out.
    pub fn untimed() -> Self {
        Self::new(UserId::KEYBOARD, Pace::Instant, None, Time(0))
    }
}

/// A refereed battle of one game: how it is being run, its record, and the state that the record leads to.
pub struct Battle<G: Game> {
    pub content: &'static G::Content,
    pub settings: BattleSettings,
    pub record: Record<G>,
    /// There is no replay in the lobby, or while the battle is dormant.
    pub replay: Option<Replay<G>>,
    dormant: Option<Dormant<G>>,
}

impl<G: Game> Battle<G> {
    pub fn new(content: &'static G::Content, settings: BattleSettings, record: Record<G>) -> Self {
        Self { content, settings, record, replay: None, dormant: None }
    }

    /// Returns the events and the outcome so far, or `None` if the battle never started.
    pub fn past(&self) -> Option<&PlayedEvents<G>> {
        self.replay.as_ref().map(|replay| &replay.past).or(self.dormant.as_ref().map(|dormant| &dormant.past))
    }

    pub fn is_watched(&self) -> bool {
        self.record.dice.seal().is_none()
    }

    pub fn has_players(&self) -> bool {
        self.record.entries.iter().any(|entry| entry.player.is_some())
    }

    /// Whether no referee has changed the course of the fight, but for those whom the guild trusts.
    pub fn is_trusted(&self) -> bool {
        self.record.rulers().all(|ruler| self.settings.trusted.contains(&ruler))
    }

    /// The replay of a battle that is under way.
    pub fn live(&self) -> Result<&Replay<G>, Refusal> {
        match self.settings.phase {
            Phase::Lobby => Err(Refusal::NotStarted),
            Phase::Running | Phase::Paused => self.replay.as_ref().ok_or(Refusal::RulesChanged),
            Phase::Over => Err(Refusal::Over),
        }
    }

    /// Plays an input and records it.
    fn log(&mut self, by: Option<UserId>, input: Input<G>) -> Result<(), Refusal> {
        if self.dormant.is_some() && self.settings.phase != Phase::Over {
            return self.log_while_halted(by, input);
        }
        self.live()?.check(&input)?;
        if self.record.inputs.len() >= MAX_INPUTS && by.is_some() && !matches!(input, Input::End(_)) {
            return Err(Refusal::RecordFull);
        }
        let replay = self.replay.as_mut().ok_or(Refusal::Over)?;
        let turn = replay.game.progress(&replay.state).turn;
        let is_turn = replay.window().is_none();
        replay.take(&self.record, &input)?;
        match input {
            Input::Auto(seat, Cause::Player | Cause::Preset | Cause::Timeout) if is_turn => {
                self.settings.handed = Some((seat, turn))
            }
            Input::Undo(_) => {
                self.settings.handed = None;
                self.settings.queued = None;
                self.settings.window = None;
            }
            _ => {}
        }
        let is_over = replay.past.outcome.is_some();
        let is_undo = matches!(input, Input::Undo(_));
        self.record.inputs.push(LoggedInput { by, input });
        if is_undo {
            *replay = replay.rewound(self.content, &self.record)?.follow(&self.record, |_, _| Ok(()))?;
        } else if is_over {
            self.settings.phase = Phase::Over;
        }
        Ok(())
    }

    fn note(&mut self, by: UserId, note: Note) -> Result<(), Refusal> {
        self.log(Some(by), Input::Note(note))
    }

    pub fn check_referee(&self, caller: Caller) -> Result<(), Refusal> {
        match self.settings.phase {
            Phase::Over => Err(Refusal::Over),
            _ if self.settings.challenge.is_some() && !caller.is_manager => Err(Refusal::NoReferee),
            _ if caller.may_change([self.settings.referee]) => Ok(()),
            _ => Err(Refusal::NotReferee),
        }
    }

    /// Changes how the battle is run. In the lobby there is no record yet to note it in.
    pub fn administer(&mut self, caller: Caller, note: Note) -> Result<(), Refusal> {
        // A challenge that the bot has had to pause needs somebody to go on with it.
        if note != Note::Resume || self.duellists_side(caller.id).is_none() {
            self.check_referee(caller)?;
        }
        if note == Note::Resume && self.dormant.is_some() {
            self.go_on_regardless()?;
        }
        match (&note, self.settings.phase) {
            (Note::Pause | Note::Resume | Note::Step, Phase::Lobby) => return Err(Refusal::NotStarted),
            (Note::Pause, Phase::Paused) => return Err(Refusal::Paused),
            (Note::Resume | Note::Step, Phase::Running) => return Err(Refusal::NotPaused),
            (Note::Kick(player), _) if self.seats_of(*player).next().is_none() => return Err(Refusal::NotPlaying),
            (_, Phase::Lobby) => {}
            _ => self.note(caller.id, note.clone())?,
        }
        match note {
            Note::Pause => self.settings.phase = Phase::Paused,
            Note::Resume => self.run_again(),
            Note::Step => self.move_for(caller, |seat| Input::Auto(seat, Cause::Referee))?,
            Note::Pace(pace) => self.settings.pace = pace,
            Note::Timer(timer) => {
                self.settings.timer = timer;
                self.settings.asked = None;
            }
            Note::Kick(player) => self.unseat(player),
            Note::Handover(referee) => self.settings.referee = referee,
            _ => {}
        }
        Ok(())
    }

    /// Whoever has to choose is asked afresh, with their whole time.
    fn run_again(&mut self) {
        self.settings.phase = Phase::Running;
        self.settings.asked = None;
        self.settings.due = None;
    }

    /// The referee makes the waiting seat's move.
    pub fn move_for(&mut self, caller: Caller, input: impl FnOnce(Seat) -> Input<G>) -> Result<(), Refusal> {
        self.check_referee(caller)?;
        let seat = self.live()?.waiting().ok_or(Refusal::Over)?;
        self.log(Some(caller.id), input(seat))
    }

    pub fn rule(&mut self, caller: Caller, ruling: G::Ruling) -> Result<(), Refusal> {
        self.check_referee(caller)?;
        self.log(Some(caller.id), Input::Ruling(ruling))
    }

    /// Where people play, an undo goes back to before the last thing that one of them did, or the bot's turns since
    /// would be played again at once. Otherwise, and while paused, it goes back one step.
    pub fn undo(&mut self, caller: Caller) -> Result<(), Refusal> {
        self.check_referee(caller)?;
        let standing = self.record.standing();
        if standing.is_empty() {
            return Err(self.live().err().unwrap_or(Refusal::NothingToUndo));
        }
        let is_played =
            self.settings.phase == Phase::Running && self.record.seats().any(|(seat, _)| self.player(seat).is_some());
        let is_bots = |&&index: &&usize| {
            matches!(self.record.inputs[index].input, Input::Auto(_, Cause::Bot) | Input::Choice(_, _, Cause::Bot))
        };
        let bots = standing.iter().rev().take_while(is_bots).count();
        let count = if is_played && bots < standing.len() { bots + 1 } else { 1 };
        if matches!(self.record.inputs[standing[standing.len() - count]].input, Input::Join(_)) {
            return Err(Refusal::UndoPastJoin);
        }
        self.log(Some(caller.id), Input::Undo(count))
    }

    /// Ends the battle at the referee's word. A lobby just closes, and a player who ends a challenge gives it up.
    pub fn end(&mut self, caller: Caller, mut winner: Option<Side>) -> Result<(), Refusal> {
        match self.duellists_side(caller.id).filter(|_| self.settings.phase != Phase::Over) {
            Some(Side(own)) => winner = (self.settings.phase == Phase::Running).then_some(Side(1 - own)),
            None => self.check_referee(caller)?,
        }
        if let Some(side) = winner {
            self.check_side(side)?;
        }
        if self.past().is_some() {
            self.log(Some(caller.id), Input::End(winner))?;
        }
        self.settings.phase = Phase::Over;
        Ok(())
    }

    /// Ends the battle with no winner, since nobody is there to go on with it.
    pub fn abandon(&mut self) {
        self.call_off(Note::Abandoned);
    }

    pub fn call_off(&mut self, why: Note) {
        _ = self.log(None, Input::Note(why)).and_then(|()| self.log(None, Input::End(None)));
        self.settings.phase = Phase::Over;
    }

    /// Pauses the battle because its thread takes no posts.
    pub fn stall(&mut self) {
        if self.settings.phase == Phase::Running && self.log(None, Input::Note(Note::Stalled)).is_ok() {
            self.settings.phase = Phase::Paused;
        }
    }

    /// Goes on after a stall. A battle that anybody has touched since, or that its referee had paused, stays paused.
    pub fn recover(&mut self) {
        let has_stalled =
            matches!(self.record.inputs.last(), Some(LoggedInput { input: Input::Note(Note::Stalled), .. }));
        if has_stalled && self.log(None, Input::Note(Note::Resume)).is_ok() {
            self.run_again();
        }
    }
}
