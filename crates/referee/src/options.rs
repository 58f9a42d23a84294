//! The options of a match. Each game declares its own, and the front ends build their commands from those.

use std::collections::BTreeMap;

use ringside_engine::RulesId;
use serde::{Deserialize, Serialize};

use crate::plugin::Plugin;

pub const MAX_ROUND_CAP: u16 = 500;

/// An option that a game takes. Where several games have one of a name, users are shown the first game's.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct GameOption {
    /// The name is in snake case. The command line has it with hyphens.
    pub name: &'static str,
    pub about: &'static str,
    /// This says in words what holds if the option is left out.
    pub usual: Option<&'static str>,
    pub kind: OptionKind,
    pub scope: OptionScope,
}

/// The values that an option takes.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum OptionKind {
    /// On or off.
    Switch,
    /// The option is on if it is given at all.
    Flag,
    Number,
    /// A number from 1 to [`MAX_ROUND_CAP`].
    Rounds,
    /// Any text is taken, and these words are suggested.
    Words(&'static [&'static str]),
    /// One of these words.
    OneOf(&'static [&'static str]),
    /// Text that can be given many times, in this pattern.
    List(&'static str),
}

/// Which commands offer an option. Each scope has fewer than the one before.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum OptionScope {
    /// Every command that plays fights offers the option, on any front end.
    Everywhere,
    /// Only the command line's commands offer the option.
    Terminal,
    /// Only the command line's commands that are about one match offer the option.
    TerminalMatch,
    /// Only `ringside odds` offers the option.
    TerminalOdds,
}

impl GameOption {
    pub const ROUND_CAP: Self = Self::new("round_cap", "When time runs out", OptionKind::Rounds);

    pub const fn new(name: &'static str, about: &'static str, kind: OptionKind) -> Self {
        Self { name, about, usual: None, kind, scope: OptionScope::Everywhere }
    }

    pub const fn usually(self, usual: &'static str) -> Self {
        Self { usual: Some(usual), ..self }
    }

    pub const fn only_in(self, scope: OptionScope) -> Self {
        Self { scope, ..self }
    }
}

/// What a user gave for an option.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum OptionValue {
    Switch(bool),
    Number(u32),
    Text(String),
    List(Vec<String>),
}

/// The rules and the options that a user chose for a match.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Options {
    /// With no rules named, the usual rules of the first game apply.
    pub rules: Option<RulesId>,
    /// The values are keyed by the options' names.
    pub values: BTreeMap<String, OptionValue>,
}

impl Options {
    pub fn under(rules: RulesId) -> Self {
        Self { rules: Some(rules), ..Self::default() }
    }

    pub fn with(mut self, name: &str, value: OptionValue) -> Self {
        self.values.insert(name.to_owned(), value);
        self
    }

    /// The rules that were chosen, or else the game's usual ones.
    pub fn rules_of<G: Plugin>(&self) -> RulesId {
        self.rules.as_ref().unwrap_or(&G::RULES[0]).clone()
    }

    pub fn switch(&self, option: GameOption) -> Option<bool> {
        if let OptionValue::Switch(is_on) = self.values.get(option.name)? { Some(*is_on) } else { None }
    }

    pub fn number(&self, option: GameOption) -> Option<u32> {
        if let OptionValue::Number(number) = self.values.get(option.name)? { Some(*number) } else { None }
    }

    pub fn text(&self, option: GameOption) -> Option<&str> {
        if let OptionValue::Text(text) = self.values.get(option.name)? { Some(text) } else { None }
    }

    pub fn list(&self, option: GameOption) -> &[String] {
        if let Some(OptionValue::List(texts)) = self.values.get(option.name) { texts } else { &[] }
    }

    pub fn round_cap(&self) -> Option<u16> {
        self.number(GameOption::ROUND_CAP).map(|rounds| rounds.clamp(1, MAX_ROUND_CAP.into()) as u16)
    }
}

/// The remark on a round cap, if it is not the usual one.
pub fn round_cap_remark(round_cap: u16, usual: u16) -> Option<String> {
    (round_cap != usual).then(|| format!("round cap {round_cap}"))
}
