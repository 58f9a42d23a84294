//! One shard's watchdog, and what it knows of the line.

use std::sync::atomic::{AtomicU32, Ordering};
use std::time::{Duration, Instant};

use poise::serenity_prelude::{Event, ShardManager};
use tokio::sync::{Notify, mpsc, watch};
use tokio::time::{sleep, timeout};

use super::connection::{Connection, answers_heartbeat};
use super::{Delivery, Gateway};
use crate::discord::login::ServeError;

const BETWEEN_HEARTBEATS: Duration = Duration::from_secs(10);
/// However many timers ask for one. Discord closes a connection that sends more than 120 events in a minute.
const SHORTEST_BETWEEN_HEARTBEATS: Duration = Duration::from_secs(1);
const HEARTBEAT_PATIENCE: Duration = Duration::from_secs(3);
/// A connection is given up after this long with no answer. The time doubles for as long as new ones give none either,
/// since Discord resets the token of a bot that starts 1,000 sessions in a day.
const FIRST_PATIENCE: Duration = Duration::from_secs(25);
const LONGEST_PATIENCE: Duration = Duration::from_secs(150);

/// One of Discord's shards, and the state of its connection.
pub struct Shard {
    pub id: u32,
    /// When the latest heartbeat that Discord has answered was sent.
    proof: watch::Sender<Option<Instant>>,
    proof_wanted: Notify,
    sessions: AtomicU32,
}

impl Shard {
    pub(super) fn new(id: u32) -> Self {
        Self { id, proof: watch::Sender::new(None), proof_wanted: Notify::new(), sessions: AtomicU32::new(0) }
    }

    /// Whether Discord answers a heartbeat that is sent from now on. All that it sent before has then arrived.
    pub async fn is_alive(&self) -> bool {
        let (asked, mut proof) = (Some(Instant::now()), self.proof.subscribe());
        self.proof_wanted.notify_one();
        let proven = proof.wait_for(|&sent| sent >= asked);
        timeout(2 * (SHORTEST_BETWEEN_HEARTBEATS + HEARTBEAT_PATIENCE), proven).await.is_ok()
    }

    pub fn was_alive_lately(&self) -> bool {
        self.proof.borrow().is_some_and(|sent| sent.elapsed() < BETWEEN_HEARTBEATS + 2 * HEARTBEAT_PATIENCE)
    }

    /// How many sessions have started or been resumed. It changes after every gap in which a tap may have gone unheard.
    pub fn sessions(&self) -> u32 {
        self.sessions.load(Ordering::Relaxed)
    }

    pub(super) async fn keep_connected(
        &self,
        gateway: &Gateway,
        events: &mpsc::UnboundedSender<Delivery>,
    ) -> ServeError {
        let mut patience = FIRST_PATIENCE;
        loop {
            gateway.session_starts.lock().await.tick().await;
            let mut connection = match Connection::open(gateway, self.id).await {
                Ok(connection) => connection,
                Err(why) => return why,
            };
            let manager = &connection.manager;
            let forward = async {
                while let Some((context, event)) = connection.events.recv().await {
                    if matches!(event, Event::Ready(_) | Event::Resumed(_)) {
                        self.sessions.fetch_add(1, Ordering::Relaxed);
                    }
                    _ = events.send(Delivery { event, context, manager: manager.clone() });
                }
            };
            tokio::select! {
                Ok(Err(refusal)) = &mut connection.client => return refusal.into(),
                () = forward => tracing::warn!(shard = self.id, "the connection has ended, so I am connecting afresh"),
                () = self.watch(manager, &mut patience) => {
                    let seconds = patience.as_secs();
                    tracing::warn!(shard = self.id, "Discord has not answered for {seconds} seconds, so I am connecting afresh");
                }
            }
            patience = LONGEST_PATIENCE.min(2 * patience);
        }
    }

    /// Sends heartbeats, and returns once none has been answered for `patience`.
    async fn watch(&self, manager: &ShardManager, patience: &mut Duration) {
        let mut last_answer = Instant::now();
        while last_answer.elapsed() < *patience {
            let sent = Instant::now();
            let is_answered = answers_heartbeat(manager, HEARTBEAT_PATIENCE).await;
            if is_answered {
                (last_answer, *patience) = (sent, FIRST_PATIENCE);
                self.proof.send_replace(Some(sent));
            }
            sleep(SHORTEST_BETWEEN_HEARTBEATS).await;
            if is_answered {
                _ = timeout(BETWEEN_HEARTBEATS - SHORTEST_BETWEEN_HEARTBEATS, self.proof_wanted.notified()).await;
            }
        }
    }
}
