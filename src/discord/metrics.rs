//! `/health` and `/metrics`, for whatever watches over the bot. They say nothing of any guild or user.

use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::extract::State;
use axum::http::{StatusCode, header};
use axum::response::IntoResponse;
use axum::routing::get;
use itertools::Itertools;
use prometheus::{
    Histogram, HistogramOpts, IntCounter, IntCounterVec, IntGauge, IntGaugeVec, Opts, Registry, TextEncoder,
};
use tokio::net::TcpListener;

use super::Bot;

const DEADLINE: Duration = Duration::from_secs(3);

/// What is counted as it happens. The rest is read when it is asked for.
pub struct Metrics {
    first_responses: Histogram,
    missed_deadlines: IntCounter,
    pub undecodable_events: IntCounter,
}

impl Metrics {
    pub fn new() -> Self {
        const VALID: &str = "its name and its buckets are constants";
        let first_responses = HistogramOpts::new("first_response_seconds", "Time to an interaction's first response");
        let counter = |name, help| IntCounter::new(name, help).expect(VALID);
        Self {
            first_responses: Histogram::with_opts(first_responses.buckets(vec![0.1, 0.25, 0.5, 1.0, 1.5, 2.0, 3.0]))
                .expect(VALID),
            missed_deadlines: counter("missed_deadlines_total", "First responses that failed or took over 3 seconds"),
            undecodable_events: counter("undecodable_events_total", "Events from Discord that could not be read"),
        }
    }

    pub fn note_first_response(&self, took: Duration, has_arrived: bool) {
        self.first_responses.observe(took.as_secs_f64());
        self.missed_deadlines.inc_by(u64::from(!has_arrived || took > DEADLINE));
    }
}

pub async fn serve(listener: TcpListener, bot: Arc<Bot>) {
    if let Ok(address) = listener.local_addr() {
        tracing::info!("serving /health and /metrics on {address}");
    }
    let routes = Router::new().route("/health", get(health)).route("/metrics", get(metrics)).with_state(bot);
    if let Err(why) = axum::serve(listener, routes).await {
        tracing::error!("the metrics are no longer served: {why}");
    }
}

async fn health(State(bot): State<Arc<Bot>>) -> (StatusCode, String) {
    let silent = bot.discord.gateway.shards.iter().filter(|shard| !shard.was_alive_lately()).map(|shard| shard.id);
    match silent.collect_vec() {
        none if none.is_empty() => (StatusCode::OK, "ok\n".into()),
        shards => {
            (StatusCode::SERVICE_UNAVAILABLE, format!("no answer from Discord on shard {}\n", shards.iter().join(", ")))
        }
    }
}

async fn metrics(State(bot): State<Arc<Bot>>) -> impl IntoResponse {
    let text = report(&bot).map_err(|why| (StatusCode::INTERNAL_SERVER_ERROR, why.to_string()));
    text.map(|text| ([(header::CONTENT_TYPE, prometheus::TEXT_FORMAT)], text))
}

fn report(bot: &Bot) -> prometheus::Result<String> {
    let up =
        IntGaugeVec::new(Opts::new("shard_up", "Whether Discord is answering the shard's heartbeats"), &["shard"])?;
    let sessions = IntCounterVec::new(Opts::new("shard_sessions_total", "Sessions started or resumed"), &["shard"])?;
    for shard in &bot.discord.gateway.shards {
        let label = [shard.id.to_string()];
        up.with_label_values(&label).set(shard.was_alive_lately().into());
        sessions.with_label_values(&label).inc_by(shard.sessions().into());
    }
    let workload = bot.app.workload();
    let queues = IntGaugeVec::new(Opts::new("queue_length", "Requests that are running or waiting"), &["queue"])?;
    for (queue, length) in workload.queues {
        queues.with_label_values(&[queue]).set(length as i64);
    }
    let battles = IntGauge::new("battles", "Battles and replays that are open or being told")?;
    battles.set(workload.threads as i64);

    let registry = Registry::new_custom(Some("ringside".into()), None)?;
    registry.register(Box::new(up))?;
    registry.register(Box::new(sessions))?;
    registry.register(Box::new(queues))?;
    registry.register(Box::new(battles))?;
    registry.register(Box::new(bot.metrics.first_responses.clone()))?;
    registry.register(Box::new(bot.metrics.missed_deadlines.clone()))?;
    registry.register(Box::new(bot.metrics.undecodable_events.clone()))?;
    TextEncoder::new().encode_to_string(&registry.gather())
}
