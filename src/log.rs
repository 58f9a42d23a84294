//! The log, on standard error.

use tracing::Level;
use tracing_subscriber::filter::filter_fn;
use tracing_subscriber::prelude::*;
use tracing_subscriber::{EnvFilter, fmt};

/// Whatever `RUST_LOG` asks for, the libraries log only their warnings: in more detail they would quote the token.
pub fn start() {
    let asked = EnvFilter::try_from_default_env().unwrap_or_else(|_| EnvFilter::new("warn,ringside=info"));
    let safe = filter_fn(|entry| *entry.level() <= Level::WARN || entry.target().starts_with("ringside"));
    let lines = fmt::layer().with_writer(std::io::stderr).with_ansi(false);
    _ = tracing_subscriber::registry().with(asked).with(safe).with(lines).try_init();
    // As part of the log, a panic has its guild and its battle beside it.
    std::panic::set_hook(Box::new(|panic| tracing::error!("{panic}")));
}
