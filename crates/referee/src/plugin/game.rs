//! How entries become a battle.

use std::error::Error;

use ringside_engine::{Caveat, Recorded, Ruleset, Side};

/// A ruleset that can be put together from entries, one seat for each.
pub trait Game: Ruleset<Refusal: Error + Send + Sync + 'static> + Sized + 'static {
    type Content: Send + Sync + 'static;
    /// What is fixed before anybody enters.
    type Terms: Recorded;
    type Entrant: Recorded;
    /// Why some entrants cannot make a battle.
    type Objection: Error + Send + Sync + 'static;

    /// It changes whenever a record would play out differently.
    fn edition(content: &Self::Content) -> String;

    /// The most sides that there can be. A battle needs two.
    fn sides(_: &Self::Terms) -> u8 {
        2
    }

    /// How many entrants fit on a side.
    fn room(terms: &Self::Terms, side: Side) -> usize;

    /// How many fit on all sides together.
    const MAX_ENTRANTS: usize = usize::MAX;

    /// Without any, a player has no seat to take over and no turn to wait for.
    const HAS_CHOICES: bool = true;

    fn name(entrant: &Self::Entrant) -> &str;

    /// In the lobby, a player has entered as one that the bot was to play.
    fn claim(_seated: &mut Self::Entrant, _entered: Self::Entrant) {}

    /// The only side that it can be on, if there is such a one.
    fn side_of(_: &Self::Entrant) -> Option<Side> {
        None
    }

    /// Whether only the referee may play it.
    fn is_referees(_: &Self::Entrant) -> bool {
        false
    }

    /// A second or later one like it under a name of its own, if there can be several.
    fn twin(_: &Self::Entrant, _number: usize) -> Option<Self::Entrant> {
        None
    }

    /// The entrants come side by side, in the order of their seats.
    fn convene(
        content: &'static Self::Content,
        terms: &Self::Terms,
        entrants: &[(Side, &Self::Entrant)],
    ) -> Result<Self, Self::Objection>;

    /// What in this battle may not act as it does in the game that the rules come from.
    fn caveats(&self) -> &[Caveat] {
        &[]
    }
}
