//! How entries become a battle.

use std::error::Error;

use ringside_engine::{Caveat, RecordValue, Restored, Ruleset, Side};
use serde::Serialize;
use serde::de::DeserializeOwned;

/// A ruleset that can be put together from entries, one seat for each.
pub trait Game: Ruleset<Refusal: Error + Send + Sync + 'static> + Sized + 'static {
    type Content: Send + Sync + 'static;
    /// What is fixed before anybody enters.
    type Terms: RecordValue;
    type Entrant: RecordValue;
    /// Why some entrants cannot make a battle.
    type SetupError: Error + Send + Sync + 'static;

    /// A state in the form in which it is stored. It names the content's entries, and holds none of their indices.
    type Position: Serialize + DeserializeOwned;

    /// The edition changes whenever a record would play out differently.
    fn edition(content: &Self::Content) -> String;

    /// The most sides that there can be. A battle needs two.
    fn sides(_: &Self::Terms) -> u8 {
        2
    }

    /// How many entrants fit on a side.
    fn side_capacity(terms: &Self::Terms, side: Side) -> usize;

    /// This many entrants fit on all sides together.
    const MAX_ENTRANTS: usize = usize::MAX;

    /// In a game without choices, a player has no seat to take over and no turn to wait for.
    const HAS_CHOICES: bool = true;

    /// The side that newcomers can join in mid-fight, if there is one. See [`Self::with_latecomer`].
    const LATECOMERS_SIDE: Option<Side> = None;

    fn name(entrant: &Self::Entrant) -> &str;

    /// Gives an entrant that has no name of its own the name of its player. Returns whether it has taken that.
    fn name_after(_: &mut Self::Entrant, _player: &str) -> bool {
        false
    }

    /// Updates a seated entrant that the bot was to play, when a player enters as it in the lobby.
    fn claim(_seated: &mut Self::Entrant, _entered: Self::Entrant) {}

    /// Returns the side that an entrant has to be on, if it cannot be on any other.
    fn side_of(_: &Self::Entrant) -> Option<Side> {
        None
    }

    /// Returns whether only the referee may play an entrant.
    fn is_referee_only(_: &Self::Entrant) -> bool {
        false
    }

    /// Returns a numbered copy of an entrant under a name of its own, if the game allows several of one kind.
    fn twin(_: &Self::Entrant, _number: usize) -> Option<Self::Entrant> {
        None
    }

    /// Sets a battle up. The entrants are grouped by side, in the order of their seats.
    fn set_up(
        content: &'static Self::Content,
        terms: &Self::Terms,
        entrants: &[(Side, &Self::Entrant)],
    ) -> Result<Self, Self::SetupError>;

    /// The same battle with one more entrant, who has the next seat. States of this one have to stay readable by it.
    fn with_latecomer(&self, _: &Self::Entrant) -> Option<Self> {
        None
    }

    /// Brings the last seat's entrant into a state from before it had joined. A refusal changes nothing.
    fn admit(&self, _: &mut Self::State, _: &mut Vec<Self::Event>) -> Result<(), Self::Refusal> {
        Ok(())
    }

    /// The same battle with an AI that plays the first side as a beginner would, if the odds are to show that too.
    fn with_simple_play(&self) -> Option<Self> {
        None
    }

    fn position(&self, state: &Self::State) -> Self::Position;

    /// Under the content that it was played with, a position goes on exactly as its state would. Returns `None` if it
    /// cannot go on at all under this content.
    fn restore(&self, position: Self::Position) -> Option<Restored<Self::State>>;

    /// What in this battle may not act as it does in the game that the rules come from.
    fn caveats(&self) -> &[Caveat] {
        &[]
    }
}
