//! What the IRC front end knows, and the part of it that outlives a restart.

use std::collections::{BTreeMap, HashMap, HashSet, VecDeque};
use std::io::Write;
use std::path::Path;
use std::{fs, io};

use ringside_engine::{ChannelId, UserId};
use serde::{Deserialize, Serialize};

use super::people::People;

/// While the bot is away, a channel keeps this many of the latest lines of its story.
const MAX_UNSENT: usize = 200;
/// Answers past this many waiting lines are dropped, since nobody would wait for them.
const MAX_ANSWERS: usize = 60;

/// What is kept of one channel.
#[derive(Default, Serialize, Deserialize)]
pub struct Room {
    /// The Discord thread whose battle it shares.
    pub thread: Option<ChannelId>,
    /// The thread and the number of the last post that it was told, by which a retry is known.
    pub last_told: Option<(ChannelId, i64)>,
    /// The lines of story that the server has yet to confirm.
    unsent: VecDeque<String>,
    /// How many of those have been written to this connection, and how many a `PING` that is under way will confirm.
    #[serde(skip)]
    written: usize,
    #[serde(skip)]
    confirming: usize,
    /// The folded nicks of those who are in it. It is empty unless the bot is one.
    #[serde(skip)]
    pub nicks: HashSet<String>,
}

/// A line that is for one moment only.
pub struct AnswerLine {
    pub target: String,
    pub is_notice: bool,
    pub text: String,
}

#[derive(Default, Serialize, Deserialize)]
pub struct State {
    pub people: People,
    /// By the channels' folded names.
    pub rooms: BTreeMap<String, Room>,
    #[serde(skip)]
    pub answers: VecDeque<AnswerLine>,
    /// What Discord calls those members of a tied server who have made a request since the bot started.
    #[serde(skip)]
    pub discord_names: HashMap<UserId, String>,
    #[serde(skip)]
    pub connections: u32,
    /// How many `PING`s have been answered, and whether one is wanted.
    #[serde(skip)]
    pub pongs: u64,
    #[serde(skip)]
    pub wants_ping: bool,
}

impl Room {
    pub fn is_joined(&self) -> bool {
        !self.nicks.is_empty()
    }

    /// Whether there are lines that can be written now.
    pub fn is_behind(&self) -> bool {
        self.is_joined() && self.written < self.unsent.len()
    }

    pub fn queue(&mut self, lines: Vec<String>) {
        self.unsent.extend(lines);
        if !self.is_joined() {
            self.unsent.drain(..self.unsent.len().saturating_sub(MAX_UNSENT));
        }
    }

    /// The bot is out of the channel. What was not confirmed is sent again when it is back.
    pub fn leave(&mut self) {
        (self.written, self.confirming, self.nicks) = (0, 0, HashSet::new());
    }
}

impl State {
    pub fn load(path: &Path) -> io::Result<Self> {
        match fs::read(path) {
            Err(why) if why.kind() == io::ErrorKind::NotFound => Ok(Self::default()),
            bytes => Ok(serde_json::from_slice(&bytes?)?),
        }
    }

    /// No reader finds half of the file.
    pub fn write(path: &Path, json: &[u8]) -> io::Result<()> {
        let mut file = tempfile::NamedTempFile::new_in(path.parent().unwrap_or(path))?;
        file.write_all(json)?;
        file.as_file().sync_data()?;
        file.persist(path)?;
        Ok(())
    }

    pub fn answer(&mut self, lines: impl Iterator<Item = AnswerLine>) {
        if self.answers.len() < MAX_ANSWERS {
            self.answers.extend(lines);
        }
    }

    pub fn name(&self, user: UserId) -> Option<&str> {
        self.people.nick(user).or(self.discord_names.get(&user).map(String::as_str))
    }

    /// The next line of story, with its channel. Channels take turns.
    pub fn next_of_story(&mut self) -> Option<(String, String)> {
        let (name, room) =
            self.rooms.iter_mut().filter(|(_, room)| room.is_behind()).min_by_key(|(_, room)| room.written)?;
        room.written += 1;
        Some((name.clone(), room.unsent[room.written - 1].clone()))
    }

    /// How many lines have been written and not confirmed.
    pub fn in_flight(&self) -> usize {
        self.rooms.values().map(|room| room.written).sum()
    }

    /// A server answers in order, so the `PONG` to this `PING` confirms all that has been written before it.
    pub fn note_ping(&mut self) {
        self.wants_ping = false;
        self.rooms.values_mut().for_each(|room| room.confirming = room.written);
    }

    pub fn note_pong(&mut self) {
        self.pongs += 1;
        for room in self.rooms.values_mut() {
            room.unsent.drain(..room.confirming);
            room.written -= std::mem::take(&mut room.confirming);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_was_not_confirmed_is_sent_again_after_a_restart() {
        let (mut state, join) = (State::default(), |state: &mut State| {
            state.rooms.entry("#ring".into()).or_default().nicks.insert("ringside".into());
        });
        join(&mut state);
        state.rooms.get_mut("#ring").unwrap().queue(["a", "b", "c"].map(String::from).into());
        state.next_of_story();
        state.note_ping();
        state.next_of_story();
        state.note_pong();
        let mut state: State = serde_json::from_slice(&serde_json::to_vec(&state).unwrap()).unwrap();
        assert_eq!(state.next_of_story(), None);
        join(&mut state);
        assert_eq!(Vec::from_iter(std::iter::from_fn(|| Some(state.next_of_story()?.1))), ["b", "c"]);
    }
}
