//! The `[irc]` section of the settings.

use std::collections::BTreeMap;
use std::path::PathBuf;

use ringside_engine::GuildId;
use serde::Deserialize;
use wildmatch::WildMatch;

use super::fold;

const TLS_PORT: u16 = 6_697;
const PLAIN_PORT: u16 = 6_667;

/// It has no `Debug`, so that the password cannot reach a log.
#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Settings {
    pub server: String,
    port: Option<u16>,
    #[serde(default = "Settings::usual_tls")]
    pub tls: bool,
    /// A PEM file with one more certificate to trust.
    pub certificate: Option<PathBuf>,
    #[serde(default = "Settings::usual_nick")]
    pub nick: String,
    pub channels: Vec<String>,
    #[serde(default)]
    referees: Vec<String>,
    pub sasl: Option<Sasl>,
    /// The Discord server that each of some channels is tied to.
    #[serde(default)]
    pub guilds: BTreeMap<String, GuildId>,
    /// After a first burst, it sends a line this often.
    #[serde(default = "Settings::usual_pace")]
    pub pace_ms: u64,
}

#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Sasl {
    pub account: String,
    pub password: String,
}

/// What is wrong with the section.
#[derive(Debug, thiserror::Error)]
pub enum SettingsError {
    #[error("`channels` needs at least one, each beginning with # or & and without spaces or commas")]
    Channels,
    #[error("`guilds` has {0}, which is not among `channels`")]
    Untied(String),
    #[error("`nick` has to be one word")]
    Nick,
    #[error("without `tls`, the `sasl` password would cross the network in the clear")]
    ClearPassword,
}

impl Settings {
    fn usual_tls() -> bool {
        true
    }

    fn usual_nick() -> String {
        "Ringside".into()
    }

    fn usual_pace() -> u64 {
        1_000
    }

    pub fn port(&self) -> u16 {
        self.port.unwrap_or(if self.tls { TLS_PORT } else { PLAIN_PORT })
    }

    pub fn check(&self) -> Result<(), SettingsError> {
        let is_word =
            |text: &str| !text.is_empty() && !text.contains(|c: char| c.is_whitespace() || c.is_control() || c == ',');
        let is_loopback =
            self.server == "localhost" || self.server.parse().is_ok_and(|ip: std::net::IpAddr| ip.is_loopback());
        if self.channels.is_empty() || !self.channels.iter().all(|name| is_word(name) && name.starts_with(['#', '&'])) {
            return Err(SettingsError::Channels);
        }
        match self.guilds.keys().find(|tied| self.channels.iter().all(|name| fold(name) != fold(tied))) {
            Some(tied) => Err(SettingsError::Untied(tied.clone())),
            None if !is_word(&self.nick) => Err(SettingsError::Nick),
            None if self.sasl.is_some() && !self.tls && !is_loopback => Err(SettingsError::ClearPassword),
            None => Ok(()),
        }
    }

    /// An entry with `!` or `@` is a mask. Any other is an account, or a nick where the network has no accounts.
    /// `name` is the account or the nick accordingly.
    pub fn lists_as_referee(&self, name: Option<&str>, mask: &str) -> bool {
        self.referees.iter().map(|entry| fold(entry)).any(|entry| {
            if entry.contains(['!', '@']) {
                WildMatch::new(&entry).matches(&fold(mask))
            } else {
                name.is_some_and(|name| fold(name) == entry)
            }
        })
    }
}
