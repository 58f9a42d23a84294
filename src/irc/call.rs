//! One line in a channel as a request.

use std::sync::Arc;

use async_trait::async_trait;
use ringside_app::{Answer, App, Audience, Error, Member, Request, Responder, Upload};
use ringside_engine::{Caller, ChannelId, MessageId, UserId};
use ringside_referee::Time;

use super::people::Source;
use super::state::AnswerLine;
use super::{Irc, commands, id_of, own_thread};

/// A longer answer goes to whoever asked, and not to the channel.
const MAX_PUBLIC_LINES: usize = 3;

/// One line from somebody in a channel.
pub struct Call {
    pub irc: Arc<Irc>,
    pub app: Arc<App>,
    /// The channel's folded name.
    pub room: String,
    pub member: Member,
    /// Whether the settings have them among the referees.
    pub is_listed: bool,
    pub text: String,
    id: u64,
}

impl Call {
    /// None for the chat of somebody who has never given a command, and so plays in no battle.
    pub fn new(
        irc: &Arc<Irc>,
        app: &Arc<App>,
        room: String,
        source: &Source,
        is_listed: bool,
        text: String,
    ) -> Option<Self> {
        let now = Time::now();
        let id: UserId = if text.starts_with('!') {
            irc.change(|state| {
                if state.people.find(source).is_none() && !state.people.called(&source.nick).is_empty() {
                    let text = format!(
                        "I take you for somebody new. If you were playing as {0}, ask the referee for: !ref vouch {0}",
                        source.nick
                    );
                    state.answer([AnswerLine { target: source.nick.clone(), is_notice: true, text }].into_iter());
                }
                state.people.meet(source, now)
            })
        } else {
            irc.state.borrow().people.find(source)?
        };
        // A channel that is tied to a server is its guest, whoever speaks there.
        let caller = Caller { id, is_manager: is_listed && !irc.is_tied(&room) };
        let member = Member { caller, name: source.nick.clone(), roles: Vec::new() };
        let id = id_of(&format!("line {} {} {text}", id.0, now.0));
        Some(Self { irc: Arc::clone(irc), app: Arc::clone(app), room, member, is_listed, text, id })
    }

    /// Its channel is the Discord thread, while a battle is shared with one.
    pub fn request(&self) -> Request<'_> {
        let (guild, channel) = (Some(self.irc.guild(&self.room)), self.irc.thread(&self.room));
        Request { app: &self.app, guild, channel, member: &self.member, responder: self }
    }

    /// The member, with a manager's rights for one order if it calls for those.
    pub fn manager_if(&self, has_rights: bool) -> Member {
        let mut member = self.member.clone();
        member.caller.is_manager |= has_rights;
        member
    }

    /// Odds take seconds, so later lines do not wait for them.
    pub async fn run(self) {
        let is_slow = commands::is_slow(&self.text);
        let task = tokio::spawn(async move { self.request().serve(commands::obey(&self)).await });
        if !is_slow {
            _ = task.await;
        }
    }
}

#[async_trait]
impl Responder for Call {
    fn id(&self) -> u64 {
        self.id
    }

    /// A nick may be somebody else's by the time that a notice reaches it, so no answer holds a secret.
    fn can_whisper(&self) -> bool {
        false
    }

    async fn defer(&self, _: Audience) -> Result<(), Error> {
        Ok(())
    }

    async fn send(&self, answer: Answer) -> Result<(), Error> {
        let (is_for_all, post) = match answer {
            Answer::Reply(audience, post) => (audience == Audience::Everyone || post.page.is_some(), post),
            Answer::Revise(post) => (true, post),
            Answer::Whisper(post) => (false, post),
            _ => return Ok(()),
        };
        let lines = self.irc.lines(&post, std::cmp::max_by_key(&self.room, &self.member.name, |name| name.len()));
        let is_notice = !is_for_all || lines.len() > MAX_PUBLIC_LINES;
        let target = if is_notice { &self.member.name } else { &self.room };
        let lines = lines.into_iter().map(|text| AnswerLine { target: target.clone(), is_notice, text });
        self.irc.change(|state| state.answer(lines));
        Ok(())
    }

    async fn download(&self, _: &Upload) -> Option<Vec<u8>> {
        None
    }

    fn check_thread(&self) -> Result<(), Error> {
        Ok(())
    }

    /// A channel is its own thread.
    async fn open_thread(&self, _: &str, _: bool) -> Result<(ChannelId, MessageId), Error> {
        Ok((own_thread(&self.room), MessageId(0)))
    }
}
