//! One shard's serenity client, on a runtime of its own.
//!
//! serenity has no way to stop a task that hangs in a handshake, and one that woke up later would be a second copy of
//! the shard. Shutting down its runtime ends all of its tasks and closes its socket.

use std::sync::Arc;
use std::time::Duration;

use poise::serenity_prelude::{self as serenity, ConnectionStage, Context, Event, ShardManager, ShardMessenger};
use tokio::runtime::Runtime;
use tokio::sync::mpsc;
use tokio::task::JoinHandle;

use super::Gateway;
use crate::discord::login::ServeError;

/// A runtime that can be dropped by an async task.
struct Detachable(Option<Runtime>);

impl Drop for Detachable {
    fn drop(&mut self) {
        if let Some(runtime) = self.0.take() {
            runtime.shutdown_background();
        }
    }
}

struct Forwarder(mpsc::UnboundedSender<(Context, Event)>);

#[serenity::async_trait]
impl serenity::RawEventHandler for Forwarder {
    async fn raw_event(&self, context: Context, event: Event) {
        _ = self.0.send((context, event));
    }
}

/// A connection to the gateway, which ends as it is dropped. serenity resumes it by itself where it can.
pub struct Connection {
    pub manager: Arc<ShardManager>,
    pub events: mpsc::UnboundedReceiver<(Context, Event)>,
    /// It ends if Discord refuses the token or the intents.
    pub client: JoinHandle<serenity::Result<()>>,
    _runtime: Detachable,
}

impl Connection {
    pub async fn open(gateway: &Gateway, shard: u32) -> Result<Self, ServeError> {
        let runtime = tokio::runtime::Builder::new_multi_thread().worker_threads(1).enable_all().build()?;
        let (handle, runtime) = (runtime.handle().clone(), Detachable(Some(runtime)));
        // serenity's client answers only autocomplete with it.
        let http = gateway.endpoint.http(gateway.endpoint.web()?).ratelimiter_disabled(true).build();
        let mut no_cache = serenity::Settings::default();
        (no_cache.cache_guilds, no_cache.cache_channels, no_cache.cache_users) = (false, false, false);
        let (forward, events) = mpsc::unbounded_channel();
        let builder = serenity::ClientBuilder::new_with_http(http, gateway.intents)
            .cache_settings(no_cache)
            .raw_event_handler(Forwarder(forward));
        let mut client = handle.spawn(builder.into_future()).await.map_err(|_| ServeError::Watchdog)??;
        // If the builder's own look-up fails, it falls back to the real gateway.
        client.ws_url.lock().await.clone_from(&gateway.url);
        let (manager, total) = (Arc::clone(&client.shard_manager), gateway.range.total);
        let client = handle.spawn(async move { client.start_shard(shard, total).await });
        Ok(Self { manager, events, client, _runtime: runtime })
    }
}

/// Returns the way into a shard's socket and its latency, if serenity takes it to be connected.
async fn runner(manager: &ShardManager) -> Option<(ShardMessenger, Option<Duration>)> {
    let runners = manager.runners.lock().await;
    let runner = runners.values().find(|runner| runner.stage == ConnectionStage::Connected)?;
    Some((runner.runner_tx.clone(), runner.latency))
}

/// Sends a heartbeat, and returns whether Discord answers it in time. serenity shows an answer only as a new latency.
pub async fn answers_heartbeat(manager: &ShardManager, patience: Duration) -> bool {
    const POLL: Duration = Duration::from_millis(50);
    let Some((socket, before)) = runner(manager).await else { return false };
    socket.websocket_message(String::from(r#"{"op":1,"d":null}"#).into());
    let answered = async {
        while !matches!(runner(manager).await, Some((_, latency @ Some(_))) if latency != before) {
            tokio::time::sleep(POLL).await;
        }
    };
    tokio::time::timeout(patience, answered).await.is_ok()
}
