//! All that decides a battle: its terms, entries, dice and inputs.

use std::time::Duration;

use itertools::Itertools;
use ringside_engine::{BattleSeed, Caveat, Outcome, RulesId, Seat, Side, UserId};
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use crate::Pace;
use crate::plugin::Game;

/// All that decides a battle: its terms, entries, dice and inputs.
#[derive(Serialize, Deserialize)]
#[serde(bound = "")]
pub struct Record<G: Game> {
    pub rules: RulesId,
    /// The edition identifies the engine and the content. Under another one, the inputs may lead elsewhere.
    pub edition: String,
    pub terms: G::Terms,
    /// The entries are in the order of their seats: grouped by side, and then any latecomers.
    pub entries: Vec<Entry<G::Entrant>>,
    /// The names of the sides that are saved teams.
    pub teams: Vec<(Side, String)>,
    pub dice: BattleSeed,
    pub inputs: Vec<LoggedInput<G>>,
    /// Where the battle stood when its rules last changed, if its inputs no longer lead there.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub carryover: Option<Carryover>,
}

/// The point from which a battle went on under new rules. What came before it cannot be played again or undone.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Carryover {
    /// How many inputs and events came before it.
    pub inputs: usize,
    pub events: usize,
    pub position: Box<RawValue>,
}

/// One seat of a battle: its side, its entrant, and who plays it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Entry<E> {
    pub side: Side,
    pub entrant: E,
    /// The bot plays a seat that has no player.
    pub player: Option<UserId>,
    /// The member whose name the entrant bears.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub named_after: Option<UserId>,
}

/// An input in a battle's record, with who gave it.
#[derive(Serialize, Deserialize)]
#[serde(bound = "")]
pub struct LoggedInput<G: Game> {
    /// An input from the bot or the clock has no user.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub by: Option<UserId>,
    pub input: Input<G>,
}

/// One step in a battle's record, such as a choice, a ruling or an undo.
#[derive(Serialize, Deserialize)]
#[serde(bound = "", rename_all = "snake_case")]
pub enum Input<G: Game> {
    Choice(Seat, G::Choice, Cause),
    /// The AI plays the rest of the seat's turn.
    Auto(Seat, Cause),
    Skip(Seat),
    Ruling(G::Ruling),
    /// A latecomer comes in. No undo goes back past that.
    Join(Seat),
    /// Takes back this many of the inputs that still stand.
    Undo(usize),
    End(Option<Side>),
    /// A note is part of the record, and changes nothing in the fight.
    Note(Note),
}

/// How a seat's move came to be made.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Cause {
    /// The seat is the bot's or on Auto, or there was nothing to choose.
    Bot,
    Player,
    Referee,
    Preset,
    Timeout,
}

/// Something that a battle's record notes without changing the fight, such as a pause or a player's words.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Note {
    Pause,
    Resume,
    Step,
    Pace(Pace),
    Timer(Option<Duration>),
    Say(String),
    /// A player's words, in character.
    Roleplay(Seat, String),
    TakeOver(Seat),
    Leave,
    Kick(UserId),
    Handover(UserId),
    /// Whether the player leaves their turns to the AI.
    Autopilot(bool),
    /// The seat's player has timed out twice, or the referee says that they are away.
    Absent(Seat),
    /// A later step of a line of orders that was not open when its time came, and why.
    Dropped(String, String),
    /// A step of a preset that was not open when its time came.
    Unplayable(String),
    /// The thread stopped taking posts.
    Stalled,
    Abandoned,
    /// The rules or the content changed, and the battle went on from where it stood.
    RulesChanged,
    /// They changed in a way that the battle cannot follow without its referee's word.
    Halted(Obstacle),
    /// The engine could not play on.
    Broken,
}

/// Why a battle cannot simply go on under new rules.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Obstacle {
    /// The content no longer has these things that are in play. The battle could go on without them.
    Missing(Vec<String>),
    /// Its position cannot be used, and its inputs now lead to another one. It could go on from there.
    Diverges,
    /// Its entrants cannot make a battle, for this reason.
    Setup(String),
}

/// The events and the outcome that a record led to. With these, it reads the same under any later edition.
#[derive(Serialize, Deserialize)]
#[serde(bound = "")]
pub struct PlayedEvents<G: Game> {
    /// The events of inputs that were undone are left out.
    pub events: Vec<G::Event>,
    /// For each input, how many of the events come before it.
    pub marks: Vec<usize>,
    pub caveats: Vec<Caveat>,
    pub outcome: Option<Outcome>,
}

impl<G: Game> Record<G> {
    /// Returns the battle's sides. Until the start, which sets the edition, empty sides are among them.
    pub fn sides(&self) -> impl Iterator<Item = Side> + use<G> {
        let has_started = !self.edition.is_empty();
        let count = match self.entries.iter().map(|entry| entry.side).max() {
            Some(last) if has_started => last.0 + 1,
            _ => G::sides(&self.terms),
        };
        (0..count).map(Side)
    }

    pub fn seats(&self) -> impl Iterator<Item = (Seat, &Entry<G::Entrant>)> {
        (0..).map(Seat).zip(&self.entries)
    }

    pub fn name(&self, seat: Seat) -> &str {
        self.entries.get(seat.index()).map_or("", |entry| G::name(&entry.entrant))
    }

    pub fn names(&self, side: Side) -> impl Iterator<Item = &str> {
        self.entries.iter().filter(move |entry| entry.side == side).map(|entry| G::name(&entry.entrant))
    }

    pub fn team(&self, side: Side) -> Option<&str> {
        self.teams.iter().find(|team| team.0 == side).map(|team| team.1.as_str())
    }

    /// Returns the name of the side's saved team, or else its fighters' names.
    pub fn title(&self, side: Side) -> String {
        self.team(side).map_or_else(|| self.names(side).join(", "), String::from)
    }

    /// How many of the inputs were played under earlier rules.
    pub fn carried_inputs(&self) -> usize {
        self.carryover.as_ref().map_or(0, |carryover| carryover.inputs)
    }

    /// The indices of the inputs that act on the fight and have not been undone, since any carryover.
    pub fn standing(&self) -> Vec<usize> {
        let mut standing = self.standing_before(self.inputs.len());
        standing.retain(|&index| index >= self.carried_inputs());
        standing
    }

    /// The indices of the inputs that stood when one was given, from the start.
    pub fn standing_before(&self, end: usize) -> Vec<usize> {
        let mut standing = Vec::new();
        for (index, LoggedInput { input, .. }) in self.inputs[..end].iter().enumerate() {
            match input {
                Input::Undo(count) => standing.truncate(standing.len().saturating_sub(*count)),
                Input::Note(_) => {}
                _ => standing.push(index),
            }
        }
        standing
    }

    /// Returns every place in which the record names a user.
    pub fn people_mut(&mut self) -> impl Iterator<Item = &mut UserId> {
        let players = self.entries.iter_mut().flat_map(|entry| [entry.player.as_mut(), entry.named_after.as_mut()]);
        let named = self.inputs.iter_mut().flat_map(|LoggedInput { by, input }| match input {
            Input::Note(Note::Kick(user) | Note::Handover(user)) => [by.as_mut(), Some(user)],
            _ => [by.as_mut(), None],
        });
        players.chain(named).flatten()
    }

    /// Returns whoever has changed the course of the fight as its referee, with repeats.
    pub fn rulers(&self) -> impl Iterator<Item = UserId> {
        let is_ruling = |logged: &&LoggedInput<G>| match logged.input {
            Input::Choice(.., cause) | Input::Auto(_, cause) => cause == Cause::Referee,
            Input::Skip(_) | Input::Ruling(_) | Input::Undo(_) | Input::End(_) => true,
            Input::Join(_) | Input::Note(_) => false,
        };
        self.inputs.iter().filter(is_ruling).filter_map(|logged| logged.by)
    }

    /// The version goes up with every change to the fight, so it tells an old panel from the newest.
    pub fn version(&self) -> u32 {
        let is_mere_note = |input: &Input<G>| matches!(input, Input::Note(note) if *note != Note::RulesChanged);
        self.inputs.iter().filter(|logged| !is_mere_note(&logged.input)).count() as u32
    }
}
