//! Estimates of what nobody has seen of a fighter, borrowed from similar real sheets.
//!
//! A [`Sample`] is a real sheet in [`figures`] that compare across levels. [`Norms`] fits what is typical of a rank, a
//! level, a class line and a rating, and keeps how each sample departs from that. A [`Guess`] is what one fighter may
//! be, given what was seen: it has a centre, and each world draws from it.

mod figures;
mod guess;
mod loadout;
mod norms;
mod regression;
mod sample;
mod small_unknowns;

use std::collections::HashMap;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

pub use guess::Guess;
use itertools::Itertools;
pub use norms::Norms;
use ringside_engine::names::identity;
pub use small_unknowns::{could_be_cut, draw_details, is_cut};

use self::sample::Sample;
use super::content::Content;
use super::fighter::{Fighter, GameId};
use super::rank::Level;

/// Ratings whose logarithms are this far apart still say much about each other's levels.
const RATING_SPAN: f64 = 0.35;
/// A game server's players are of about one level, so a guild's own sheet counts as this many from elsewhere.
const NEIGHBOUR_WEIGHT: f64 = 10.0;
const MAX_NEIGHBOURS: usize = 40;

/// The built-in real sheets together with a server's own whole ones.
#[derive(Debug)]
pub struct Estimator {
    pub content: &'static Content,
    own_sheets: Vec<Fighter>,
    /// The norms are fitted when the first fighter needs them, since whole sheets never do.
    norms: OnceLock<Norms>,
    /// The last guess under each name, since advice and brackets meet the same fighters in thousands of matches.
    guesses: Mutex<HashMap<String, Guessed>>,
}

type Guessed = (Fighter, Option<Arc<Guess>>);

impl Estimator {
    /// `readable` must be only the sheets that whoever gets the answer may read.
    pub fn new<'a>(content: &'static Content, readable: impl IntoIterator<Item = &'a Fighter>) -> Self {
        let whole = readable.into_iter().filter(|fighter| Sample::is_whole(fighter));
        let own_sheets = whole.sorted_by_cached_key(|fighter| identity(&fighter.name)).cloned().collect();
        Self { content, own_sheets, norms: OnceLock::new(), guesses: Mutex::default() }
    }

    fn norms(&self) -> &Norms {
        let content = self.content;
        let built_in = self.content.norms();
        if self.own_sheets.is_empty() {
            return built_in;
        }
        self.norms.get_or_init(|| {
            let own = self.own_sheets.iter().map(|fighter| Sample::of(content, built_in, fighter));
            let own = own.filter(|sample| built_in.is_plausible(sample));
            Norms::fit(content, Sample::built_in(content).chain(own).collect())
        })
    }

    /// Returns `None` if nothing that other sheets could tell is unseen.
    pub fn guess(&self, fighter: &Fighter) -> Option<Arc<Guess>> {
        let mut guesses = self.guesses.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, guess)) = guesses.get(&fighter.name).filter(|(known, _)| known == fighter) {
            return guess.clone();
        }
        // The centre of an estimate that is `like` another fighter is that fighter, already scaled.
        let model = if fighter.unseen.like.is_some() { Some(fighter) } else { None };
        let guess = self.guess_like(fighter, model).map(Arc::new);
        guesses.insert(fighter.name.clone(), (fighter.clone(), guess.clone()));
        guess
    }

    fn guess_like(&self, fighter: &Fighter, model: Option<&Fighter>) -> Option<Guess> {
        let has_gaps = fighter.is_estimated() || fighter.skills().any(|skill| fighter.unseen.has_level_of(skill.id));
        has_gaps.then(|| Guess::new(self.content, self.norms(), fighter, model))
    }

    /// Puts a central estimate in each unseen figure. With a `model`, they are that fighter's, scaled.
    pub fn fill_in(&self, fighter: &mut Fighter, model: Option<&Fighter>) {
        fighter.unseen.lent = model.map(lent_by).unwrap_or_default();
        // Without a rating of its own it is taken to be as strong as its model, by the core stats of both.
        let mut model = model.cloned();
        if fighter.listing.rating.is_none()
            && let Some(model) = &mut model
        {
            for &stat in &fighter.unseen.stats {
                fighter.sheet[stat] = model.sheet[stat];
            }
            model.listing.rating = None;
        }
        if let Some(guess) = self.guess_like(fighter, model.as_ref()) {
            guess.centre(fighter);
        }
    }

    /// Whether any whole sheet shows the skills that players of this class equip.
    pub fn knows_skills_of(&self, class: &str) -> bool {
        let line = self.content.line_of(class);
        let tier = self.content.tier_of(class);
        self.norms().whole().any(|sample| (sample.line, sample.tier) == (line, tier))
    }

    /// Whether the pasted rating is several times those of the players of about its rank and level, or a fraction of them.
    pub fn is_rating_odd(&self, fighter: &Fighter) -> bool {
        let progression = sample::Progression::of(self.content, fighter.rank, fighter.level);
        let is_odd =
            |rating| self.norms().has_peers(progression) && self.norms().is_rating_odd(progression, rating as f64);
        fighter.listing.rating.is_some_and(is_odd)
    }

    /// Whether there are real sheets or cards of about this fighter's rank and level.
    pub fn knows_peers_of(&self, fighter: &Fighter) -> bool {
        self.norms().has_peers(sample::Progression::of(self.content, fighter.rank, fighter.level))
    }
}

/// A model's own guesses are not lent, since they are no surer for having been copied.
fn lent_by(model: &Fighter) -> Vec<GameId> {
    let Fighter { unseen, pet, .. } = model;
    let seen = model.seen_skills().map(|skill| skill.id);
    let seen_pet = if unseen.pet { None } else { pet.map(|pet| pet.id) };
    seen.chain(seen_pet).chain(unseen.lent.iter().copied()).unique().collect()
}

impl Content {
    fn norms(&self) -> &Norms {
        self.tables.typical.norms.get_or_init(|| Norms::fit(self, Sample::built_in(self).collect()))
    }

    /// The median level of the players of a class's tier and of about a rating, among the built-in sheets and
    /// `neighbours`. Returns `None` if none of them is of that tier.
    pub fn likely_level(&self, class: &str, rating: f64, neighbours: &[Fighter]) -> Option<Level> {
        let tier = self.tier_of(class);
        let likeness = |other: f64| libm::exp(-0.5 * libm::pow(libm::log(other / rating) / RATING_SPAN, 2.0));
        let built_in = self.tables.typical.sheets.iter().filter(|sheet| self.tier_of(&sheet.class) == tier);
        let near = neighbours.iter().filter(|fighter| self.tier_of(&fighter.class) == tier).take(MAX_NEIGHBOURS);
        let votes = built_in
            .map(|sheet| (sheet.level, likeness(sheet.rating as f64)))
            .chain(near.map(|fighter| (fighter.level, NEIGHBOUR_WEIGHT * likeness(self.rating(fighter)))))
            .sorted_by_key(|&(level, _)| level)
            .collect_vec();
        let mut left = votes.iter().map(|(_, weight)| weight).sum::<f64>() / 2.0;
        let median = votes.into_iter().find(|(_, weight)| {
            left -= weight;
            left <= 0.0
        });
        median.map(|(level, _)| level)
    }

    /// The pasted rating, or else the one at which its core stats would be typical.
    pub fn rating(&self, fighter: &Fighter) -> f64 {
        self.norms().rating(self, fighter)
    }
}
