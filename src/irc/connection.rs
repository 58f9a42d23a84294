//! The line to the server: connecting again with back-off, and writing no faster than the flood limit.

use std::io;
use std::sync::Arc;
use std::time::Duration;

use backon::{BackoffBuilder, ExponentialBuilder};
use futures_util::StreamExt;
use irc::proto::{Command, Message};
use ringside_app::App;
use ringside_referee::Time;
use tokio::io::{AsyncRead, AsyncWrite, AsyncWriteExt};
use tokio::net::TcpStream;
use tokio::time::{Instant, sleep, sleep_until, timeout};
use tokio_rustls::TlsConnector;
use tokio_rustls::rustls::crypto::ring;
use tokio_rustls::rustls::pki_types::pem::PemObject;
use tokio_rustls::rustls::pki_types::{CertificateDer, ServerName};
use tokio_rustls::rustls::{ClientConfig, RootCertStore};
use tokio_util::codec::{AnyDelimiterCodec, FramedRead};

use super::Irc;
use super::session::Session;
use super::settings::Settings;
use super::state::Room;

const CONNECT_TIME: Duration = Duration::from_secs(20);
const LONGEST_BACKOFF: Duration = Duration::from_secs(120);
/// It asks for a sign of life this often, and gives the line up if the last one has not come by then.
const HEARTBEAT: Duration = Duration::from_secs(45);
/// A server takes this many lines at once, by RFC 1459's flood control.
const BURST: u32 = 5;
/// At most this many lines are said twice after a broken connection.
const MAX_IN_FLIGHT: usize = 5;
/// A line with IRCv3's tags has at most this many bytes.
const MAX_LINE: usize = 8_191 + 512;

trait Stream: AsyncRead + AsyncWrite + Send + Unpin {}

impl<T: AsyncRead + AsyncWrite + Send + Unpin> Stream for T {}

async fn connect(settings: &Settings) -> io::Result<Box<dyn Stream>> {
    let stream = TcpStream::connect((settings.server.as_str(), settings.port())).await?;
    if !settings.tls {
        return Ok(Box::new(stream));
    }
    let mut roots = RootCertStore { roots: webpki_roots::TLS_SERVER_ROOTS.into() };
    if let Some(path) = &settings.certificate {
        roots.add(CertificateDer::from_pem_file(path).map_err(io::Error::other)?).map_err(io::Error::other)?;
    }
    #[expect(deprecated, reason = "rustls has no other way to use ring, and its other provider is a second C library")]
    let provider = ring::default_provider();
    let config = ClientConfig::builder_with_provider(provider.into()).with_safe_default_protocol_versions();
    let config = config.map_err(io::Error::other)?.with_root_certificates(roots).with_no_client_auth();
    let name = ServerName::try_from(settings.server.clone()).map_err(io::Error::other)?;
    Ok(Box::new(TlsConnector::from(Arc::new(config)).connect(name, stream).await?))
}

/// Keeps the bot connected for as long as it runs.
pub async fn run(irc: Arc<Irc>, app: Arc<App>) {
    let backoff = ExponentialBuilder::new().with_max_delay(LONGEST_BACKOFF).with_jitter().without_max_times();
    let mut pauses = backoff.build();
    loop {
        let began = Instant::now();
        let Err(why) = converse(&irc, &app).await;
        tracing::warn!("no connection to IRC: {why}");
        irc.change(|state| {
            state.rooms.values_mut().for_each(Room::leave);
            state.answers.clear();
            state.people.note_outage(Time::now());
        });
        irc.save().await;
        if began.elapsed() > LONGEST_BACKOFF {
            pauses = backoff.build();
        }
        sleep(pauses.next().unwrap_or(LONGEST_BACKOFF)).await;
    }
}

/// Returns when the connection has ended.
async fn converse(irc: &Arc<Irc>, app: &Arc<App>) -> io::Result<std::convert::Infallible> {
    let (reader, mut writer) = tokio::io::split(timeout(CONNECT_TIME, connect(&irc.settings)).await??);
    let mut lines = FramedRead::new(reader, AnyDelimiterCodec::new_with_max_length(b"\n".into(), Vec::new(), MAX_LINE));
    let (mut session, mut changes) = (Session::new(irc, app), irc.state.subscribe());
    let pace = Duration::from_millis(irc.settings.pace_ms);
    // Each line moves this on by the pace, and it may be up to a burst ahead of the time.
    let (mut flood_clock, mut heartbeat) = (Instant::now(), Instant::now() + HEARTBEAT);
    let (mut has_heard, mut is_answers_turn) = (false, true);
    loop {
        let is_held = flood_clock > Instant::now() + pace * (BURST - 1);
        if !is_held && let Some(command) = next_command(irc, &mut session, &mut is_answers_turn) {
            timeout(HEARTBEAT, writer.write_all(Message::from(command).to_string().as_bytes())).await??;
            timeout(HEARTBEAT, writer.flush()).await??;
            flood_clock = flood_clock.max(Instant::now()) + pace;
            continue;
        }
        tokio::select! {
            line = lines.next() => {
                let line = line.ok_or(io::ErrorKind::UnexpectedEof)?.map_err(io::Error::other)?;
                has_heard = true;
                if let Ok(message) = String::from_utf8_lossy(&line).trim_end_matches('\r').parse() {
                    session.receive(message).await?;
                }
            }
            _ = changes.changed() => {}
            () = sleep(pace / 4), if is_held => {}
            () = sleep_until(heartbeat) => {
                if !std::mem::take(&mut has_heard) {
                    return Err(io::ErrorKind::TimedOut.into());
                }
                heartbeat = Instant::now() + HEARTBEAT;
                session.beat();
            }
        }
    }
}

/// The protocol comes first. Answers and the story take turns, and a `PING` confirms the story every few lines.
fn next_command(irc: &Irc, session: &mut Session, is_answers_turn: &mut bool) -> Option<Command> {
    if let Some(command) = session.pending.pop_front() {
        return Some(command);
    }
    let mut next = None;
    irc.state.send_if_modified(|state| {
        let has_story = state.rooms.values().any(Room::is_behind);
        let is_ping_due = state.wants_ping || state.in_flight() >= if has_story { MAX_IN_FLIGHT } else { 1 };
        *is_answers_turn = !*is_answers_turn;
        next = if !session.is_registered {
            None
        } else if is_ping_due && !session.awaits_pong {
            session.awaits_pong = true;
            state.note_ping();
            Some(Command::PING("ringside".into(), None))
        } else if let Some(line) = state.answers.pop_front_if(|_| *is_answers_turn || !has_story) {
            Some(if line.is_notice {
                Command::NOTICE(line.target, line.text)
            } else {
                Command::PRIVMSG(line.target, line.text)
            })
        } else {
            state.next_of_story().map(|(channel, text)| Command::PRIVMSG(channel, text))
        };
        next.is_some()
    });
    next
}
