//! A match with all that is not known about it. A world is one draw of that: the fighters' unseen figures, the
//! formation of a side that nobody placed, and who goes first at equal SPD.
//!
//! Each draw follows from the seed, the world's number and a fighter's name. So a fighter is the same in one world
//! whomever it meets, whatever is edited, and in whatever order the names were typed.

mod edits;
mod fights;
mod formation;
mod unknowns;

use std::sync::Arc;

use itertools::Itertools;
use ringside_engine::names::identity;
use ringside_engine::{BattleSeed, Side, UncertainMatch};
pub use unknowns::{StatGroup, Unknown};

use crate::Matchup;
use crate::estimate::{Estimator, Guess, draw_details};
use crate::event::UnitId;
use crate::fight::Planner;
use crate::fighter::Fighter;
use crate::setup::{Member, Rules, Setup, SetupError, TieBreak};

/// Every way that one match may really be.
#[derive(Debug)]
pub struct Worlds {
    /// This matchup has the central estimates, and each team in the order of its roles.
    central: Matchup,
    planner: Planner,
    /// There is one entry for each member, in the order of the units.
    guesses: Vec<Option<Arc<Guess>>>,
    has_unknowns: bool,
}

impl Worlds {
    pub fn new(estimator: &Estimator, setup: Setup) -> Result<Self, SetupError> {
        Self::planned_by(Planner::Fast, estimator, setup)
    }

    pub fn planned_by(planner: Planner, estimator: &Estimator, mut setup: Setup) -> Result<Self, SetupError> {
        let content = estimator.content;
        for team in &mut setup.teams {
            team.members.sort_by_cached_key(|Member { fighter, .. }| {
                (content.line_of(&fighter.class), identity(&fighter.name))
            });
        }
        let guesses = setup.members().map(|(_, member)| estimator.guess(member.pasted())).collect();
        let central = Matchup::planned_by(planner, content, setup)?;
        let has_unknowns = !unknowns::list(&central).is_empty();
        Ok(Self { central, planner, guesses, has_unknowns })
    }

    pub fn central(&self) -> &Matchup {
        &self.central
    }

    /// The units are in the order of their roles, whatever order they were given in.
    pub fn unit(&self, side: Side, name: &str) -> Option<UnitId> {
        let place = self.central.setup().fighters().position(|(own, fighter)| own == side && fighter.name == name);
        place.map(|place| UnitId(place as u8))
    }

    /// The world that a battle with these dice is fought in. Nothing in it is left to be drawn.
    pub fn draw(&self, dice: BattleSeed) -> Setup {
        let content = self.central.content();
        let mut setup = self.central.setup().clone();
        let members = setup.teams.iter_mut().flat_map(|team| &mut team.members);
        for (member, guess) in members.zip(&self.guesses) {
            let mut drawn = member.pasted().clone();
            let mut rolls = dice.world_rolls(dice.world(), &label("sheet", &drawn));
            if let Some(guess) = guess {
                guess.draw(&mut drawn, &mut rolls, dice.world_rolls(dice.world(), "typical"));
            }
            draw_details(content, &mut drawn, &mut rolls);
            member.fighter = match member.before_edits.take() {
                Some(pasted) => edits::carry_over(&pasted, &member.fighter, drawn),
                None => drawn,
            };
        }
        if setup.switches.rules == Rules::Arena {
            formation::draw(content, &mut setup.teams, dice);
        }
        draw_lots(&mut setup, dice);
        setup
    }
}

impl UncertainMatch for Worlds {
    type Rules = Matchup;

    fn has_unknowns(&self) -> bool {
        self.has_unknowns
    }

    fn in_world<T>(&self, dice: BattleSeed, play: impl FnOnce(&Matchup) -> T) -> T {
        if !self.has_unknowns {
            return play(&self.central);
        }
        let world = Matchup::planned_by(self.planner, self.central.content(), self.draw(dice));
        play(&world.expect("a world has only the content's own skills and cells, besides those of the central match"))
    }
}

fn label(subject: &str, fighter: &Fighter) -> String {
    format!("{subject} {}", identity(&fighter.name))
}

/// Every second world has the lots of the one before in reverse, which evens out a tie in fewer fights.
fn draw_lots(setup: &mut Setup, dice: BattleSeed) {
    let is_reversed = dice.world() % 2 == 1;
    let names = setup.teams[0].members.iter().map(|member| identity(&member.fighter.name)).collect_vec();
    let tickets = setup.fighters().map(|(side, fighter)| {
        let is_twin = side != Side(0) && names.contains(&identity(&fighter.name));
        let ticket =
            dice.world_rolls(dice.world() / 2, &label(if is_twin { "twin's lot" } else { "lot" }, fighter)).unit();
        if is_reversed { -ticket } else { ticket }
    });
    let tickets = tickets.collect_vec();
    for (member, own) in setup.teams.iter_mut().flat_map(|team| &mut team.members).zip(&tickets) {
        member.lot = TieBreak(tickets.iter().filter(|&other| other < own).count() as u8);
    }
}
