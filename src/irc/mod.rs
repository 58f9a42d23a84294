//! The IRC front end: a channel's lines into requests, and posts into lines. It also shares a battle with Discord.
//!
//! A channel is a thread, and is a guild of its own unless the settings tie it to a Discord server. Its people, threads
//! and guilds have ids like Discord's, in a range that no id of Discord's reaches.

mod call;
mod commands;
mod connection;
mod people;
mod service;
mod session;
mod settings;
mod state;
mod text;

use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};

use regex::{Captures, Regex};
use ringside_app::{App, Error, Member, battles};
use ringside_engine::{ChannelId, GuildId, UserId};
use ringside_message::{MESSAGE_LIMIT, Markup, Post, clip};
use ringside_referee::Time;
use sha2::{Digest, Sha256};
use tokio::sync::{Mutex, watch};

pub use self::connection::run;
pub use self::service::Bridge;
pub use self::settings::{Settings, SettingsError};
use self::state::State;

const STATE_FILE: &str = "irc.json";
/// The first two bits of every id of IRC's. Discord's have a 0 there until the year 2084.
const ID_MARK: u64 = 0b10;
const ID_BITS: u32 = 62;

static MENTION: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"<@(\d+)>").expect("the pattern is sound"));

pub fn is_irc(id: impl Into<u64>) -> bool {
    id.into() >> ID_BITS == ID_MARK
}

fn id_of(name: &str) -> u64 {
    let hash = Sha256::digest(name).iter().take(8).fold(0, |hash, &byte| hash << 8 | u64::from(byte));
    ID_MARK << ID_BITS | hash >> (u64::BITS - ID_BITS)
}

fn own_thread(room: &str) -> ChannelId {
    ChannelId(id_of(&format!("thread {room}")))
}

fn mentions(markdown: &str) -> impl Iterator<Item = UserId> {
    MENTION.captures_iter(markdown).filter_map(|found| found[1].parse().ok().map(UserId))
}

/// A nick or a channel in the form that is compared. Only ASCII's letter cases are the same to every server.
fn fold(name: &str) -> String {
    name.to_ascii_lowercase()
}

/// Why a battle cannot be shared with IRC.
#[derive(Debug, thiserror::Error)]
pub enum ShareError {
    #[error("no IRC channel is tied to this server. The bot's host can tie one in its settings")]
    Untied,
    #[error("this server's IRC channel has a battle going on")]
    Taken,
}

/// The bot's presence on one IRC network.
pub struct Irc {
    settings: Settings,
    /// The connection and the posters wait for its changes.
    state: watch::Sender<State>,
    /// It is held while the file is written, so that the latest state is written last.
    file: Mutex<PathBuf>,
}

impl Irc {
    pub fn open(settings: &Settings, home: &Path) -> io::Result<Arc<Self>> {
        let file = home.join(STATE_FILE);
        let mut state = State::load(&file)?;
        let mut rooms = std::mem::take(&mut state.rooms);
        for name in settings.channels.iter().map(|name| fold(name)) {
            let room = rooms.remove(&name).unwrap_or_default();
            state.rooms.entry(name).or_insert(room);
        }
        let irc = Self { settings: settings.clone(), state: watch::Sender::new(State::default()), file: file.into() };
        state.rooms.iter_mut().filter(|(name, _)| !irc.is_tied(name)).for_each(|(_, room)| room.thread = None);
        irc.state.send_replace(state);
        Ok(irc.into())
    }

    fn change<T>(&self, change: impl FnOnce(&mut State) -> T) -> T {
        let mut result = None;
        self.state.send_modify(|state| result = Some(change(state)));
        result.expect("the change has been made")
    }

    /// A battle goes on without it, so a failure is only logged.
    async fn save(&self) {
        let file = self.file.lock().await;
        let (path, json) = (file.clone(), serde_json::to_vec(&*self.state.borrow()));
        if let Ok(Err(why)) = tokio::task::spawn_blocking(move || State::write(&path, &json?)).await {
            tracing::error!("cannot write {}: {why}", file.display());
        }
    }

    fn is_in(&self, room: &str) -> bool {
        self.state.borrow().rooms.get(room).is_some_and(|room| room.is_joined())
    }

    fn is_tied(&self, room: &str) -> bool {
        !is_irc(self.guild(room))
    }

    fn guild(&self, room: &str) -> GuildId {
        let tied = self.settings.guilds.iter().find(|(name, _)| fold(name) == room).map(|(_, &guild)| guild);
        tied.unwrap_or_else(|| GuildId(id_of(&format!("guild {room}"))))
    }

    fn rooms_of(&self, guild: GuildId) -> impl Iterator<Item = String> {
        self.settings.channels.iter().map(|name| fold(name)).filter(move |room| self.guild(room) == guild)
    }

    /// The thread of a channel's battle.
    fn thread(&self, room: &str) -> ChannelId {
        self.state.borrow().rooms.get(room).and_then(|room| room.thread).unwrap_or(own_thread(room))
    }

    fn room_of(&self, thread: ChannelId) -> Option<String> {
        self.settings.channels.iter().map(|name| fold(name)).find(|room| self.thread(room) == thread)
    }

    fn lines(&self, post: &Post, target: &str) -> Vec<String> {
        let state = self.state.borrow();
        text::lines(post, target, &|user| state.name(user).unwrap_or("a player").into(), Time::now())
    }

    /// Tells a thread's channel, if it has one, and waits until the lines have been written or the bot is out of it. So
    /// a battle never runs ahead of the flood limit. A post that has the number of the last is a retry.
    async fn tell(&self, thread: ChannelId, number: Option<i64>, post: &Post) {
        let Some(name) = self.room_of(thread) else { return };
        let (lines, told) = (self.lines(post, &name), number.map(|number| (thread, number)));
        if lines.is_empty() {
            return;
        }
        self.change(|state| {
            if let Some(room) = state.rooms.get_mut(&name).filter(|room| told.is_none() || room.last_told != told) {
                room.last_told = told;
                room.queue(lines);
            }
        });
        self.save().await;
        _ = self.state.subscribe().wait_for(|state| state.rooms.get(&name).is_none_or(|room| !room.is_behind())).await;
    }

    /// Returns whether a channel is free for a battle, and then also ends its tie to the thread of its last one.
    async fn release(&self, app: &Arc<App>, room: &str) -> Result<bool, Error> {
        let is_free = !battles::is_busy(app, self.guild(room), self.thread(room)).await?;
        if is_free {
            self.share(self.thread(room), None).await;
        }
        Ok(is_free)
    }

    /// One of a server's channels that has no battle.
    pub async fn free_room(&self, app: &Arc<App>, guild: GuildId) -> Result<String, Error> {
        let mut refusal = ShareError::Untied;
        for room in Vec::from_iter(self.rooms_of(guild)) {
            if self.release(app, &room).await? {
                return Ok(room);
            }
            refusal = ShareError::Taken;
        }
        Err(Error::refused(refusal))
    }

    /// A thread has a new battle, which it shares with this channel or with none.
    pub async fn share(&self, thread: ChannelId, room: Option<&str>) {
        if room.is_some() || self.room_of(thread).is_some() {
            self.change(|state| {
                for (name, own) in &mut state.rooms {
                    own.thread =
                        if room == Some(name) { Some(thread) } else { own.thread.filter(|&own| own != thread) };
                }
            });
            self.save().await;
        }
    }

    /// Tells a shared thread's channel of its lobby, whose own message is not in the thread.
    pub async fn announce(&self, thread: ChannelId, lobby: &Post) {
        let text =
            format!("{}\nIt is played here and on Discord. `!enter NAME` joins, and `!help` has the rest.", lobby.text);
        self.tell(thread, None, &Post { text, ..lobby.clone() }).await;
    }

    /// Remembers what Discord calls a member of a server that has a channel, for the story there.
    pub fn note_member(&self, guild: GuildId, Member { caller, name, .. }: &Member) {
        if self.rooms_of(guild).next().is_some() {
            self.state.send_if_modified(|state| {
                state.discord_names.insert(caller.id, name.clone());
                false
            });
        }
    }

    /// The same post with IRC's people by their nicks, since Discord has no mention for them.
    pub fn for_discord(&self, post: &Post) -> Post {
        let state = self.state.borrow();
        let person = |found: &Captures| match found[1].parse().ok().map(UserId).filter(|&user| is_irc(user)) {
            Some(user) => Markup::Markdown.text(&format!("{} (IRC)", state.name(user).unwrap_or("a player"))),
            None => found[0].to_owned(),
        };
        let mut post = post.clone();
        post.text = clip(&MENTION.replace_all(&post.text, person), MESSAGE_LIMIT);
        for line in post.page.iter_mut().flat_map(|page| &mut page.lines) {
            *line = MENTION.replace_all(line, person).into();
        }
        post.pings.retain(|&user| !is_irc(user));
        post
    }
}
