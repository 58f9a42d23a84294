//! The games that the program has. This is the one place where a game is picked at run time.

use std::any::Any;
use std::time::Duration;

use itertools::Itertools;
use ringside_engine::files::{ContentError, File};
use ringside_engine::names::{Index, NotFound};
use ringside_engine::stored::GuildLibrary;
use ringside_engine::{BattleId, BattleSeed, Caller, RulesId, UserId};

use crate::battle::BattleSettings;
use crate::hosted::{self, Hosted};
use crate::plugin::{DrawPage, FileItems, Lookup, Plugin, Samples, Section, Suggestion};
use crate::{Forgotten, GameOption, HostedBattle, Match, MatchRequest, OptionScope, Options, Refusal, VerifyError};

/// A game in the program's list, with all that is known of it before its content is loaded.
#[derive(Debug, Clone, Copy)]
pub struct GameRegistration {
    pub folder: &'static str,
    pub rules: &'static [RulesId],
    pub options: &'static [GameOption],
    pub is_optional: bool,
    samples: &'static str,
    load: Load,
}

/// Loads a game from its files and its samples.
type Load = fn(&GameFiles, &'static str) -> Result<Box<dyn AnyGame>, ContentError>;

/// The files of one folder of content.
#[derive(Debug, Default)]
pub struct GameFiles {
    pub built_in: Vec<File>,
    /// These are the host's own files, whose entries replace or add to the built-in ones.
    pub overrides: Vec<File>,
}

/// A mistake in the content of a folder.
#[derive(Debug, thiserror::Error)]
#[error("{folder}/{cause}")]
pub struct LoadError {
    pub folder: &'static str,
    pub cause: ContentError,
}

impl GameRegistration {
    pub const fn of<G: Plugin>() -> Self {
        Self {
            folder: G::FOLDER,
            rules: G::RULES,
            options: G::OPTIONS,
            is_optional: G::IS_OPTIONAL,
            samples: "",
            load: Loaded::<G>::load,
        }
    }

    /// Gives the game the text that its [`samples`](crate::plugin::Collection::samples) are read from.
    pub const fn with_samples(self, samples: &'static str) -> Self {
        Self { samples, ..self }
    }

    /// All the rules of some games, in order.
    pub fn rules_of(games: &[Self]) -> Vec<RulesId> {
        games.iter().flat_map(|game| game.rules).cloned().collect()
    }

    /// The options of some games that a command of this scope offers, each name once.
    pub fn options_of(games: &[Self], scope: OptionScope) -> Vec<GameOption> {
        let offered = games.iter().flat_map(|game| game.options).filter(|option| option.scope <= scope);
        offered.unique_by(|option| option.name).copied().collect()
    }
}

/// A game with its content loaded, behind an interface that names none of its types. See [`Plugin`] for the methods.
pub trait AnyGame: Send + Sync {
    fn content(&self) -> &'static dyn Any;

    /// Refuses the same options as [`Self::open`].
    fn check(&self, options: &Options) -> Result<(), Refusal>;

    /// Opens a lobby.
    fn open(
        &self,
        id: BattleId,
        options: &Options,
        seed: BattleSeed,
        settings: BattleSettings,
    ) -> Result<Box<dyn HostedBattle>, Refusal>;

    /// Takes up a battle where [`HostedBattle::save`] left it.
    fn resume(&self, id: BattleId, saved: &[u8]) -> serde_json::Result<Box<dyn HostedBattle>>;

    /// Returns a saved battle without what is forgotten, or `None` if it has none of that.
    fn anonymize(&self, saved: &[u8], forgotten: Forgotten) -> serde_json::Result<Option<Vec<u8>>>;

    fn edition(&self) -> String;
    fn usual_timer(&self) -> Option<Duration>;

    fn verify(&self, record: &str) -> Result<Box<dyn HostedBattle>, VerifyError>;
    fn prepare(
        &self,
        library: &GuildLibrary,
        request: &MatchRequest,
        caller: Caller,
    ) -> Result<Box<dyn Match>, Refusal>;
    fn suggest(&self, library: &GuildLibrary, user: UserId, typed: &str) -> Vec<String>;
    fn suggest_side(&self, library: &GuildLibrary, user: UserId, typed: &str) -> Vec<Suggestion>;
    fn read_file(&self, name: &str, bytes: &[u8]) -> Result<FileItems, Refusal>;
    fn samples(&self, library: &GuildLibrary) -> Option<Samples>;
    fn pages(&self, library: &GuildLibrary, lookup: &Lookup) -> Result<Index<DrawPage>, Refusal>;
    fn missing(&self, section: Section, name: NotFound) -> Refusal;
}

/// All of the program's games, loaded. The first is the one that users get if they name no rules.
pub struct Games(Vec<(GameRegistration, Box<dyn AnyGame>)>);

impl Games {
    /// Loads each game from the files that `files` gives for its folder. The content is leaked, since it lives as long
    /// as the program.
    pub fn load(games: &[GameRegistration], files: impl Fn(&str) -> GameFiles) -> Result<Self, LoadError> {
        let load = |game: &GameRegistration| match (game.load)(&files(game.folder), game.samples) {
            Ok(loaded) => Ok((*game, loaded)),
            Err(cause) => Err(LoadError { folder: game.folder, cause }),
        };
        games.iter().map(load).try_collect().map(Self)
    }

    pub fn all(&self) -> impl Iterator<Item = &dyn AnyGame> {
        self.0.iter().map(|(_, game)| &**game)
    }

    pub fn all_rules(&self) -> impl Iterator<Item = &RulesId> {
        self.0.iter().flat_map(|(game, _)| game.rules)
    }

    /// The rules that were named, or else the usual ones.
    pub fn rules(&self, named: Option<&RulesId>) -> RulesId {
        named.unwrap_or(&self.0[0].0.rules[0]).clone()
    }

    pub fn get(&self, rules: &RulesId) -> Result<&dyn AnyGame, Refusal> {
        self.find(rules).map(|(_, game)| &**game)
    }

    fn find(&self, rules: &RulesId) -> Result<&(GameRegistration, Box<dyn AnyGame>), Refusal> {
        self.0.iter().find(|(game, _)| game.rules.contains(rules)).ok_or_else(|| Refusal::NoSuchRules(rules.clone()))
    }

    /// The game that some options choose, unless it refuses them.
    pub fn choose(&self, options: &Options) -> Result<&dyn AnyGame, Refusal> {
        let rules = self.rules(options.rules.as_ref());
        let (chosen, game) = self.find(&rules)?;
        if let Some(name) = options.values.keys().find(|&name| chosen.options.iter().all(|option| option.name != name))
        {
            return Err(Refusal::ForeignOption { option: name.replace('_', " "), rules });
        }
        game.check(options)?;
        Ok(&**game)
    }

    /// One game's content, for the commands that are that game's own.
    pub fn content<G: Plugin>(&self) -> Result<&'static G::Content, Refusal> {
        let rules = &G::RULES[0];
        self.get(rules)?.content().downcast_ref().ok_or_else(|| Refusal::NoSuchRules(rules.clone()))
    }

    /// Plays an exported record again, and refuses it unless it comes to what it says.
    pub fn verify(&self, record: &str) -> Result<Box<dyn HostedBattle>, VerifyError> {
        self.get(&hosted::rules_of_record(record)?).map_err(VerifyError::Rules)?.verify(record)
    }
}

struct Loaded<G: Plugin> {
    content: &'static G::Content,
    samples: &'static str,
}

impl<G: Plugin> Loaded<G> {
    fn load(files: &GameFiles, samples: &'static str) -> Result<Box<dyn AnyGame>, ContentError> {
        let content = Box::leak(Box::new(G::load(&files.built_in, &files.overrides)?));
        Ok(Box::new(Self { content, samples }))
    }
}

impl<G: Plugin> AnyGame for Loaded<G> {
    fn content(&self) -> &'static dyn Any {
        self.content
    }

    fn check(&self, options: &Options) -> Result<(), Refusal> {
        G::terms(options).map(drop)
    }

    fn open(
        &self,
        id: BattleId,
        options: &Options,
        seed: BattleSeed,
        settings: BattleSettings,
    ) -> Result<Box<dyn HostedBattle>, Refusal> {
        let rules = options.rules_of::<G>();
        let terms = G::terms(options)?;
        if settings.challenge.is_some() && !G::HAS_DUELS {
            return Err(Refusal::NoDuels(rules));
        }
        Ok(Box::new(Hosted::<G>::open(self.content, id, rules, terms, seed, settings)))
    }

    fn resume(&self, id: BattleId, saved: &[u8]) -> serde_json::Result<Box<dyn HostedBattle>> {
        Ok(Box::new(Hosted::<G>::resume(self.content, id, saved)?))
    }

    fn anonymize(&self, saved: &[u8], forgotten: Forgotten) -> serde_json::Result<Option<Vec<u8>>> {
        Hosted::<G>::anonymize(saved, forgotten)
    }

    fn edition(&self) -> String {
        G::edition(self.content)
    }

    fn usual_timer(&self) -> Option<Duration> {
        G::USUAL_TIMER
    }

    fn verify(&self, record: &str) -> Result<Box<dyn HostedBattle>, VerifyError> {
        Ok(Box::new(Hosted::<G>::verify(self.content, record)?))
    }

    fn prepare(
        &self,
        library: &GuildLibrary,
        request: &MatchRequest,
        caller: Caller,
    ) -> Result<Box<dyn Match>, Refusal> {
        G::prepare(self.content, library, request, caller)
    }

    fn suggest(&self, library: &GuildLibrary, user: UserId, typed: &str) -> Vec<String> {
        G::suggest(self.content, library, user, None, typed)
    }

    fn suggest_side(&self, library: &GuildLibrary, user: UserId, typed: &str) -> Vec<Suggestion> {
        G::suggest_side(self.content, library, user, typed)
    }

    fn read_file(&self, name: &str, bytes: &[u8]) -> Result<FileItems, Refusal> {
        G::read_file(self.content, name, bytes)
    }

    fn samples(&self, library: &GuildLibrary) -> Option<Samples> {
        G::samples(self.content, library, self.samples)
    }

    fn pages(&self, library: &GuildLibrary, lookup: &Lookup) -> Result<Index<DrawPage>, Refusal> {
        G::pages(self.content, library, lookup)
    }

    fn missing(&self, section: Section, name: NotFound) -> Refusal {
        G::missing(section, name)
    }
}
