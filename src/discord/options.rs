//! The fixed choices of the commands' options.

use poise::ChoiceParameter;
use ringside_arena::setup::SwitchChoices;
use ringside_engine::{Rules, Side};

use crate::bracket::Format;
use crate::referee::{Pace, Stance};
use crate::roster::ranking::SortKey;

/// In the order of [`Rules::ALL`].
#[derive(Debug, Clone, Copy, ChoiceParameter)]
pub enum RulesChoice {
    #[name = "arena"]
    Arena,
    #[name = "duel"]
    Duel,
    #[name = "boss"]
    Boss,
    #[name = "dice"]
    Dice,
    #[name = "cards"]
    Cards,
}

/// Those that a guild can switch off.
#[derive(Debug, Clone, Copy, ChoiceParameter)]
pub enum ExtraChoice {
    #[name = "boss"]
    Boss = Rules::Boss as isize,
    #[name = "dice"]
    Dice,
    #[name = "cards"]
    Cards,
}

/// Those that the roster's fighters play.
#[derive(Debug, Clone, Copy, ChoiceParameter)]
pub enum ArenaChoice {
    #[name = "arena"]
    Arena,
    #[name = "duel"]
    Duel,
}

#[derive(Debug, Clone, Copy, ChoiceParameter)]
pub enum StanceChoice {
    #[name = "always"]
    Always,
    #[name = "ask"]
    Ask,
    #[name = "never"]
    Never,
    #[name = "usual"]
    Usual,
}

impl From<StanceChoice> for Option<Stance> {
    fn from(choice: StanceChoice) -> Self {
        [Some(Stance::Always), Some(Stance::Ask), Some(Stance::Never), None][choice as usize]
    }
}

impl From<ArenaChoice> for Rules {
    fn from(choice: ArenaChoice) -> Self {
        Self::ALL[choice as usize]
    }
}

#[derive(Debug, Clone, Copy, PartialEq, ChoiceParameter)]
pub enum Switch {
    #[name = "on"]
    On,
    #[name = "off"]
    Off,
}

#[derive(Debug, Clone, Copy, ChoiceParameter)]
pub enum PaceChoice {
    #[name = "slow"]
    Slow,
    #[name = "fast"]
    Fast,
    #[name = "highlights"]
    Highlights,
    #[name = "instant"]
    Instant,
}

#[derive(Debug, Clone, Copy, PartialEq, ChoiceParameter)]
pub enum Whose {
    #[name = "own"]
    Own,
    #[name = "rivals"]
    Rivals,
}

#[derive(Debug, Clone, Copy, ChoiceParameter)]
pub enum SortChoice {
    #[name = "rating"]
    Rating,
    #[name = "level"]
    Level,
    #[name = "name"]
    Name,
    #[name = "oldest"]
    Oldest,
}

#[derive(Debug, Clone, Copy, ChoiceParameter)]
pub enum FormatChoice {
    #[name = "knockout"]
    Knockout,
    #[name = "round-robin"]
    RoundRobin,
}

impl From<FormatChoice> for Format {
    fn from(choice: FormatChoice) -> Self {
        match choice {
            FormatChoice::Knockout => Self::Knockout,
            FormatChoice::RoundRobin => Self::RoundRobin,
        }
    }
}

impl From<SortChoice> for SortKey {
    fn from(choice: SortChoice) -> Self {
        match choice {
            SortChoice::Rating => Self::Rating,
            SortChoice::Level => Self::Level,
            SortChoice::Name => Self::Name,
            SortChoice::Oldest => Self::Age,
        }
    }
}

impl From<RulesChoice> for Rules {
    fn from(choice: RulesChoice) -> Self {
        Self::ALL[choice as usize]
    }
}

impl From<PaceChoice> for Pace {
    fn from(choice: PaceChoice) -> Self {
        match choice {
            PaceChoice::Slow => Self::Slow,
            PaceChoice::Fast => Self::Fast,
            PaceChoice::Highlights => Self::Highlights,
            PaceChoice::Instant => Self::Instant,
        }
    }
}

/// Users count sides from 1.
pub fn side(number: u8) -> Side {
    Side(number.saturating_sub(1))
}

pub fn switches(
    rules: Option<impl Into<Rules>>,
    pets: Option<Switch>,
    battlefield: Option<Switch>,
    round_cap: Option<u16>,
    server_days: Option<u32>,
) -> SwitchChoices {
    let [pets, battlefield] = [pets, battlefield].map(|switch| switch.map(|switch| switch == Switch::On));
    SwitchChoices { rules: rules.map(Into::into), pets, battlefield, round_cap, server_days }
}
