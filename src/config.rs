//! Settings from the config file and the environment, and the content that they point to.

use std::net::SocketAddr;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

use itertools::Itertools;
use ringside_app::backups::Schedule;
use ringside_engine::GuildId;
use ringside_engine::files::File;
use ringside_ocr::Models;
use ringside_referee::LoadError;
use ringside_referee::typed::decode;
use serde::Deserialize;

use crate::content::{Content, folders};
use crate::irc;

const USUAL_FILE: &str = "config.toml";
const USUAL_HOME: &str = "ringside-data";

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
struct Keys {
    token: Option<String>,
    home: Option<PathBuf>,
    data: Option<PathBuf>,
    message_content: Option<bool>,
    api_url: Option<String>,
    shards: Option<Shards>,
    metrics: Option<SocketAddr>,
    backups: Option<Schedule>,
    irc: Option<irc::Settings>,
    ocr: Option<bool>,
    ocr_models: Option<PathBuf>,
    ocr_hub: Option<String>,
}

/// Which of Discord's shards this process runs, with both ends included.
#[derive(Debug, Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Shards {
    pub first: u32,
    pub last: u32,
    pub total: u32,
}

impl Shards {
    /// By Discord's formula.
    pub fn shard_of(self, guild: GuildId) -> u32 {
        ((guild.0 >> 22) % u64::from(self.total)) as u32
    }

    pub fn serves(self, guild: GuildId) -> bool {
        (self.first..=self.last).contains(&self.shard_of(guild))
    }
}

/// The bot's settings, from the config file and the environment.
/// It has no `Debug`, so that the token cannot reach a log.
pub struct Config {
    pub token: Option<String>,
    /// The folder of the guild databases.
    pub home: PathBuf,
    pub api: Api,
    /// Whether to ask for that intent. By default, the switch in Discord's portal decides.
    pub message_content: Option<bool>,
    /// By default, all those that Discord recommends.
    pub shards: Option<Shards>,
    /// Where `/health` and `/metrics` are served.
    pub metrics: Option<SocketAddr>,
    pub backups: Option<Schedule>,
    pub irc: Option<irc::Settings>,
    data: Option<PathBuf>,
    reads_pictures: bool,
    /// The host's own folder of models. With none, they come from the hub.
    ocr_models: Option<PathBuf>,
    ocr_hub: String,
}

/// Where requests for Discord go.
pub enum Api {
    Discord,
    /// A base URL that does its own rate limiting.
    Relay(String),
    /// An HTTPS proxy, and its certificate's file.
    Proxy(String, PathBuf),
}

/// Why the settings, or the content that they point to, could not be loaded.
#[derive(Debug, thiserror::Error)]
pub enum ConfigError {
    #[error("cannot read {}: {cause}", path.display())]
    Unreadable { path: PathBuf, cause: io::Error },
    #[error("{}: line {line}: {cause}", path.display())]
    Mistake { path: PathBuf, line: usize, cause: String },
    #[error("{}: shards count from 0, so make first ≤ last < total", .0.display())]
    Shards(PathBuf),
    #[error("{}: [irc]: {}", .0.display(), .1)]
    Irc(PathBuf, irc::SettingsError),
    #[error("{}: content belongs in one of the data folder's folders: {}", .0.display(), folders().join(", "))]
    Misplaced(PathBuf),
    #[error("{}/{cause}", folder.display())]
    Content { folder: PathBuf, cause: LoadError },
}

pub fn read_text(path: &Path) -> Result<String, ConfigError> {
    fs::read(path).map(|bytes| decode(&bytes)).map_err(|cause| ConfigError::Unreadable { path: path.into(), cause })
}

fn variable(name: &str) -> Option<String> {
    env::var(name).ok().and_then(filled)
}

fn filled(text: String) -> Option<String> {
    let text = text.trim();
    if text.is_empty() { None } else { Some(text.to_owned()) }
}

impl Config {
    /// A file that is named has to exist. The usual one need not.
    pub fn load(named: Option<&Path>) -> Result<Self, ConfigError> {
        let path = named.unwrap_or(Path::new(USUAL_FILE));
        let text = if named.is_some() || path.exists() { read_text(path)? } else { String::new() };
        // The parser's own report quotes the line, which may hold the token.
        let keys: Keys = toml::from_str(&text).map_err(|why| {
            let before = why.span().and_then(|span| text.get(..span.start)).unwrap_or_default();
            ConfigError::Mistake {
                path: path.into(),
                line: before.matches('\n').count() + 1,
                cause: why.message().into(),
            }
        })?;
        if keys.shards.is_some_and(|Shards { first, last, total }| first > last || last >= total) {
            return Err(ConfigError::Shards(path.into()));
        }
        keys.irc.iter().try_for_each(irc::Settings::check).map_err(|why| ConfigError::Irc(path.into(), why))?;
        let beside = |relative: PathBuf| path.parent().unwrap_or(Path::new("")).join(relative);
        Ok(Self {
            token: variable("DISCORD_TOKEN").or(keys.token.and_then(filled)),
            home: variable("RINGSIDE_HOME").map(PathBuf::from).or(keys.home.map(beside)).unwrap_or(USUAL_HOME.into()),
            data: keys.data.map(beside),
            irc: keys.irc.map(|mut irc| {
                irc.certificate = irc.certificate.map(beside);
                irc
            }),
            reads_pictures: keys.ocr.unwrap_or(true),
            ocr_models: variable("RINGSIDE_OCR_MODELS").map(PathBuf::from).or(keys.ocr_models.map(beside)),
            ocr_hub: variable("RINGSIDE_OCR_HUB").or(keys.ocr_hub.and_then(filled)).unwrap_or(ringside_ocr::HUB.into()),
            message_content: keys.message_content,
            shards: keys.shards,
            metrics: keys.metrics,
            backups: keys.backups.map(|schedule| Schedule { folder: beside(schedule.folder), ..schedule }),
            api: match (variable("DISCORD_API_URL").or(keys.api_url.and_then(filled)), variable("DISCORD_API_CA")) {
                (None, _) => Api::Discord,
                (Some(url), None) => Api::Relay(url),
                (Some(url), Some(certificate)) => Api::Proxy(url, certificate.into()),
            },
        })
    }

    /// Where the models that read pictures are. None if that is switched off.
    pub fn models(&self) -> Option<Models> {
        let cache = || Models::cached(self.home.join("models"), self.ocr_hub.clone());
        self.reads_pictures.then(|| self.ocr_models.clone().map_or_else(cache, Models::in_folder))
    }

    /// The built-in content, with the data folder's on top. It lives as long as the program.
    pub fn content(&self) -> Result<&'static Content, ConfigError> {
        let overrides = self.data.as_deref().map_or(Ok(Vec::new()), content_files)?;
        let folder = self.data.clone().unwrap_or("data".into());
        Ok(Box::leak(Box::new(Content::load(&overrides).map_err(|cause| ConfigError::Content { folder, cause })?)))
    }
}

/// The content files of a host's data folder, each with its game's folder.
fn content_files(data: &Path) -> Result<Vec<(&'static str, File)>, ConfigError> {
    let is_shown =
        |entry: &walkdir::DirEntry| entry.depth() == 0 || !entry.file_name().to_string_lossy().starts_with('.');
    let mut files = Vec::new();
    for entry in walkdir::WalkDir::new(data).follow_links(true).sort_by_file_name().into_iter().filter_entry(is_shown) {
        let path =
            entry.map_err(|cause| ConfigError::Unreadable { path: data.into(), cause: cause.into() })?.into_path();
        if path.extension().is_some_and(|extension| extension == "toml" || extension == "csv") {
            let within = |folder| Some((folder, path.strip_prefix(data.join(folder)).ok()?));
            let (folder, below) = folders().find_map(within).ok_or_else(|| ConfigError::Misplaced(path.clone()))?;
            let below = below.iter().map(|part| part.to_string_lossy()).join("/");
            files.push((folder, File { path: below, text: read_text(&path)? }));
        }
    }
    Ok(files)
}
