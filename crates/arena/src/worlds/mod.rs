//! A match with all that is not known about it. A world is one draw of that: the fighters' unseen figures, the
//! formation of a side that nobody placed, and who goes first at equal SPD.
//!
//! Each draw follows from the seed, the world's number and a fighter's name. So a fighter is the same in one world
//! whomever it meets, whatever is edited, and in whatever order the names were typed.

mod edits;
mod fights;
mod formation;
mod unknowns;

use std::sync::{Arc, Mutex, PoisonError};

use arrayvec::ArrayVec;
use itertools::Itertools;
use ringside_engine::names::identity;
use ringside_engine::{BattleSeed, FightNumber, Side, UncertainMatch};
pub use unknowns::{StatGroup, Unknown};

use crate::Matchup;

use crate::estimate::{Estimator, Guess, draw_details};
use crate::event::UnitId;
use crate::fight::Planner;
use crate::fighter::Fighter;
use crate::setup::{Member, Rules, Setup, SetupError, TEAM_SIZE, TieBreak};

/// Every way that one match may really be.
#[derive(Debug)]
pub struct Worlds {
    /// This matchup has the central estimates, and each team in the order of its roles.
    central: Matchup,
    /// There is one entry for each member, in the order of the units.
    members: Vec<MemberSource>,
    /// The subjects of the teams' formations.
    formations: [String; 2],
    has_unknowns: bool,
    last_tickets: Mutex<Option<(BattleSeed, Tickets)>>,
}

/// A number for each member. The lower one goes first at equal SPD.
type Tickets = ArrayVec<f64, { 2 * TEAM_SIZE }>;

/// What all worlds have in common about one member.
#[derive(Debug)]
struct MemberSource {
    guess: Option<Arc<Guess>>,

    /// The subjects of its rolls.
    sheet: String,
    lot: String,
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
        let central = Matchup::planned_by(planner, content, setup)?;
        let teams = &central.setup().teams;
        let names =
            teams.each_ref().map(|team| team.members.iter().map(|member| identity(&member.fighter.name)).collect_vec());
        let members = central.setup().members().zip(names.iter().flatten()).map(|((side, member), name)| {
            let is_twin = side != Side(0) && names[0].contains(name);

            MemberSource {
                guess: estimator.guess(member.pasted()),
                sheet: format!("sheet {}", identity(&member.pasted().name)),
                lot: format!("{} {name}", if is_twin { "twin's lot" } else { "lot" }),
            }
        });
        let (members, formations) = (members.collect(), formation::subjects(&names));
        let has_unknowns = unknowns::list(&central).next().is_some();
        Ok(Self { central, members, formations, has_unknowns, last_tickets: Mutex::default() })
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
        for (member, source) in members.zip(&self.members) {
            let draw = |fighter: &mut Fighter| {
                let mut rolls = dice.world_rolls(dice.world(), &source.sheet);
                if let Some(guess) = &source.guess {
                    guess.draw(fighter, &mut rolls, dice.world_rolls(dice.world(), "typical"));
                }
                draw_details(content, fighter, &mut rolls);
            };
            match member.before_edits.take() {
                Some(pasted) => {
                    let mut drawn = (*pasted).clone();
                    draw(&mut drawn);
                    member.fighter = edits::carry_over(&pasted, &member.fighter, drawn);
                }
                None => draw(&mut member.fighter),
            }
        }
        if setup.switches.rules == Rules::Arena {
            for (team, subject) in setup.teams.iter_mut().zip(&self.formations).filter(|(team, _)| !team.is_placed()) {
                formation::draw(content, team, dice.world_rolls(dice.world(), subject));
            }
        }
        self.draw_lots(&mut setup, dice);
        setup
    }

    /// Every second world has the lots of the one before in reverse, which evens out a tie in fewer fights.
    fn draw_lots(&self, setup: &mut Setup, dice: BattleSeed) {
        let sign = if dice.world() % 2 == 1 { -1.0 } else { 1.0 };
        let tickets = self.tickets(dice).into_iter().map(|ticket| sign * ticket).collect::<Tickets>();
        for (member, own) in setup.teams.iter_mut().flat_map(|team| &mut team.members).zip(&tickets) {
            member.lot = TieBreak(tickets.iter().filter(|&other| other < own).count() as u8);
        }
    }

    /// Worlds are mostly played in order, so the second of a pair finds the tickets that the first drew.
    fn tickets(&self, dice: BattleSeed) -> Tickets {
        let pair = dice.world() / 2;
        let key = match dice {
            BattleSeed::Open(seed, _) => BattleSeed::Open(seed, FightNumber(pair)),
            sealed => sealed,
        };
        let last = || self.last_tickets.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, tickets)) = last().take_if(|(known, _)| *known == key) {
            return tickets;
        }
        let tickets: Tickets = self.members.iter().map(|source| dice.world_rolls(pair, &source.lot).unit()).collect();
        *last() = Some((key, tickets.clone()));
        tickets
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
        let world = self.central.variant(self.draw(dice));
        play(&world.expect("a world has only the content's own skills and cells, besides those of the central match"))
    }
}
