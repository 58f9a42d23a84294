//! The protocol of one connection: registering, joining, following who comes and goes, and handing on what they say.

use std::collections::VecDeque;
use std::io;
use std::sync::Arc;

use base64::prelude::{BASE64_STANDARD, Engine};
use irc::proto::{CapSubCommand, Command, Message, Prefix, Response};
use itertools::Itertools;
use ringside_app::{App, guilds};
use ringside_referee::Time;
use tokio::sync::mpsc;

use super::call::Call;
use super::people::Source;
use super::state::State;
use super::{Irc, fold, text};

const ACCOUNT_TAG: &str = "account-tag";
const SASL: &str = "sasl";
/// SASL's answer goes in parts of this many bytes. A shorter one ends it.
const SASL_PART: usize = 400;
/// A flood of commands past this many is not read.
const MAX_WAITING_CALLS: usize = 64;

pub struct Session {
    irc: Arc<Irc>,
    app: Arc<App>,
    /// What the protocol has to send.
    pub pending: VecDeque<Command>,
    pub is_registered: bool,
    pub awaits_pong: bool,
    nick: String,
    /// The capabilities that the server has listed so far.
    offered: Vec<String>,
    has_accounts: bool,
    /// Commands are carried out in the order in which they were typed.
    calls: mpsc::Sender<Call>,
}

fn source(message: &Message) -> Source {
    let Some(Prefix::Nickname(nick, user, host)) = &message.prefix else { return Source::default() };
    let account = message.tags.iter().flatten().find(|tag| tag.0 == "account").and_then(|tag| tag.1.clone());
    Source { nick: nick.clone(), address: format!("{user}@{host}"), account }
}

fn capability(subcommand: CapSubCommand, argument: Option<String>) -> Command {
    Command::CAP(None, subcommand, None, argument)
}

impl Session {
    pub fn new(irc: &Arc<Irc>, app: &Arc<App>) -> Self {
        let nick = irc.settings.nick.clone();
        let greeting = [
            capability(CapSubCommand::LS, Some("302".into())),
            Command::NICK(nick.clone()),
            Command::USER("ringside".into(), "0".into(), "Ringside, a referee of battles".into()),
        ];
        let (calls, mut waiting) = mpsc::channel::<Call>(MAX_WAITING_CALLS);
        tokio::spawn(async move {
            while let Some(call) = waiting.recv().await {
                call.run().await;
            }
        });
        Self {
            irc: Arc::clone(irc),
            app: Arc::clone(app),
            pending: greeting.into(),
            is_registered: false,
            awaits_pong: false,
            nick,
            offered: Vec::new(),
            has_accounts: false,
            calls,
        }
    }

    /// Asks for a sign of life, and joins the channels that the bot is not in.
    pub fn beat(&mut self) {
        self.irc.change(|state| state.wants_ping = true);
        let is_out = |name: &&String| self.is_registered && !self.irc.is_in(&fold(name));
        let joins =
            self.irc.settings.channels.iter().filter(is_out).map(|name| Command::JOIN(name.clone(), None, None));
        self.pending.extend(joins.collect_vec());
    }

    /// An error ends the connection.
    pub async fn receive(&mut self, message: Message) -> io::Result<()> {
        let source = source(&message);
        match message.command {
            Command::PING(token, _) => self.pending.push_front(Command::PONG(token, None)),
            Command::PONG(..) => {
                self.awaits_pong = false;
                let has_news = self.irc.state.borrow().in_flight() > 0;
                self.irc.change(State::note_pong);
                if has_news {
                    self.irc.save().await;
                }
            }
            Command::ERROR(why) => return Err(io::Error::other(why)),
            Command::CAP(_, subcommand, first, second) => self.negotiate(subcommand, first, second)?,
            Command::AUTHENTICATE(_) => self.authenticate(),
            Command::Response(response, arguments) => self.take_response(response, &arguments)?,
            Command::JOIN(channel, ..) => self.note_join(&fold(&channel), &source.nick),
            Command::PART(channel, _) => self.note_exit(Some(&fold(&channel)), &source.nick).await,
            Command::KICK(channel, nick, _) => self.note_exit(Some(&fold(&channel)), &nick).await,
            Command::QUIT(_) => self.note_exit(None, &source.nick).await,
            Command::NICK(nick) => self.note_rename(&source, nick).await,
            Command::PRIVMSG(target, text) => {
                if let Some(text) = text::plain(&text).filter(|_| self.irc.is_in(&fold(&target))) {
                    let name = if self.has_accounts { source.account.as_deref() } else { Some(source.nick.as_str()) };
                    let is_listed =
                        self.irc.settings.lists_as_referee(name, &format!("{}!{}", source.nick, source.address));
                    if let Some(call) = Call::new(&self.irc, &self.app, fold(&target), &source, is_listed, text) {
                        _ = self.calls.try_send(call);
                    }
                }
            }
            _ => {}
        }
        Ok(())
    }

    /// A list that goes on in another line has a `*` before it.
    fn negotiate(
        &mut self,
        subcommand: CapSubCommand,
        first: Option<String>,
        second: Option<String>,
    ) -> io::Result<()> {
        let goes_on = first.as_deref() == Some("*") && second.is_some();
        let list = second.or(first).unwrap_or_default();
        let names = list.split(' ').filter_map(|name| name.split('=').next()).map(String::from).collect_vec();
        let wants_sasl = self.irc.settings.sasl.is_some();
        let next = match subcommand {
            CapSubCommand::LS => {
                self.offered.extend(names);
                let wanted =
                    self.offered.iter().filter(|name| *name == ACCOUNT_TAG || *name == SASL && wants_sasl).join(" ");
                match wanted.contains(SASL) == wants_sasl {
                    _ if goes_on => return Ok(()),
                    false => return Err(io::Error::other("the server has no SASL")),
                    true if wanted.is_empty() => capability(CapSubCommand::END, None),
                    true => capability(CapSubCommand::REQ, Some(wanted)),
                }
            }
            CapSubCommand::ACK => {
                self.has_accounts = names.iter().any(|name| name == ACCOUNT_TAG);
                if wants_sasl { Command::AUTHENTICATE("PLAIN".into()) } else { capability(CapSubCommand::END, None) }
            }
            CapSubCommand::NAK => return Err(io::Error::other(format!("the server has refused {list}"))),
            _ => return Ok(()),
        };
        self.pending.push_back(next);
        Ok(())
    }

    fn authenticate(&mut self) {
        let Some(sasl) = &self.irc.settings.sasl else { return };
        let answer = BASE64_STANDARD.encode(format!("\0{}\0{}", sasl.account, sasl.password));
        let part = |start: usize| &answer[start..answer.len().min(start + SASL_PART)];
        let parts =
            (0..=answer.len()).step_by(SASL_PART).map(part).map(|part| if part.is_empty() { "+" } else { part });
        self.pending.extend(parts.map(|part| Command::AUTHENTICATE(part.into())));
    }

    fn take_response(&mut self, response: Response, arguments: &[String]) -> io::Result<()> {
        match (response, arguments) {
            (Response::RPL_SASLSUCCESS, _) => self.pending.push_back(capability(CapSubCommand::END, None)),
            (Response::ERR_SASLFAIL | Response::ERR_NICKLOCKED, _) => {
                return Err(io::Error::other("the SASL account or password is wrong"));
            }
            (Response::ERR_NICKNAMEINUSE, _) if !self.is_registered => {
                self.nick.push('_');
                self.pending.push_back(Command::NICK(self.nick.clone()));
            }
            (Response::ERR_ERRONEOUSNICKNAME, _) => {
                return Err(io::Error::other(format!("the server does not take the nick {}", self.nick)));
            }
            (Response::RPL_WELCOME, [nick, ..]) => {
                (self.is_registered, self.nick) = (true, nick.clone());
                self.beat();
            }
            (Response::RPL_NAMREPLY, [.., channel, nicks]) => self.irc.change(|state| {
                let nicks = nicks.split(' ').map(|nick| fold(nick.trim_start_matches(['~', '&', '@', '%', '+'])));
                state.rooms.entry(fold(channel)).and_modify(|room| room.nicks.extend(nicks));
            }),
            (_, [_, details @ ..]) if response.is_error() && response != Response::ERR_NOMOTD => {
                tracing::warn!("IRC says: {}", details.join(" "));
            }
            _ => {}
        }
        Ok(())
    }

    fn is_own(&self, nick: &str) -> bool {
        fold(nick) == fold(&self.nick)
    }

    fn note_join(&self, channel: &str, nick: &str) {
        let is_own = self.is_own(nick);
        self.irc.change(|state| {
            state.rooms.entry(channel.into()).and_modify(|room| _ = room.nicks.insert(fold(nick)));
            state.connections += u32::from(is_own);
        });
        if is_own {
            tracing::info!(channel, "joined on IRC");
            let (app, guild) = (Arc::clone(&self.app), self.irc.guild(channel));
            tokio::spawn(async move { guilds::resume(&app, guild).await });
        }
    }

    /// With no channel, they have quit. Whoever shares no channel with the bot any more is out of its sight.
    async fn note_exit(&self, channel: Option<&str>, nick: &str) {
        let is_known = self.irc.change(|state| {
            for (_, room) in state.rooms.iter_mut().filter(|(name, _)| channel.is_none_or(|channel| channel == *name)) {
                if self.is_own(nick) {
                    room.leave();
                }
                room.nicks.remove(&fold(nick));
            }
            if state.rooms.values().all(|room| !room.nicks.contains(&fold(nick))) {
                state.people.lose(nick, Time::now());
            }
            !state.people.called(nick).is_empty()
        });
        if is_known {
            self.irc.save().await;
        }
    }

    async fn note_rename(&mut self, source: &Source, nick: String) {
        let is_known = self.irc.change(|state| {
            for room in state.rooms.values_mut() {
                if room.nicks.remove(&fold(&source.nick)) {
                    room.nicks.insert(fold(&nick));
                }
            }
            state.people.rename(source, &nick);
            !state.people.called(&nick).is_empty()
        });
        if self.is_own(&source.nick) {
            self.nick = nick;
        } else if is_known {
            self.irc.save().await;
        }
    }
}
