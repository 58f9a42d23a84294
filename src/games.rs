//! The list of games. The commands' choices of rules, their options and the folders of content all follow from it.

use ringside_referee::GameRegistration;

/// As a team captain might collect them from chat, slips and all.
pub const SAMPLE_FIGHTERS: &str = include_str!("../data/samples.txt");
pub const SAMPLE_CHARACTERS: &str = include_str!("../data/characters.txt");

/// The game that advice and brackets are for.
pub const ARENA: GameRegistration = GameRegistration::of::<ringside_roster::Arena>().with_samples(SAMPLE_FIGHTERS);

/// Discord sends a choice of rules as its place in this order, so a new game goes last.
pub const GAMES: &[GameRegistration] = &[
    ARENA,
    GameRegistration::of::<ringside_boss::Matchup>(),
    GameRegistration::of::<ringside_dice::Matchup>().with_samples(SAMPLE_CHARACTERS),
    GameRegistration::of::<ringside_cards::Matchup>(),
];
