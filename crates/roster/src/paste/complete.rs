//! Completes a draft. A gap is filled from the stored sheet if that shows the figure, and is otherwise marked as unseen.

use itertools::Itertools;
use ringside_arena::content::{Content, SkillKind};
use ringside_arena::fighter::{Fighter, Listing};
use ringside_arena::rank::{Level, Rank};
use ringside_arena::stat::Stat;
use ringside_arena::unseen::{Detail, Unseen};

use super::doubts::doubts;
use super::draft::Draft;
use super::{Accepted, Problem};

impl Draft {
    /// `stored` is the known fighter of this name, and `models` are those that it can be like.
    pub fn complete<'a>(
        mut self,
        content: &'static Content,
        stored: Option<&Fighter>,
        models: impl Iterator<Item = &'a Fighter>,
    ) -> Result<Accepted, Vec<Problem>> {
        // A partial update does not respell the name.
        if let Some(stored) = stored
            && self.class.is_none()
        {
            self.name.clone_from(&stored.name);
        }
        // An export's estimates must not replace what has been seen since.
        if stored.is_some() {
            self.drop_exported_estimates();
        }
        self.abandoned |= self.is_past_saving();
        let model = if self.abandoned { None } else { self.find_model(stored, models) };
        if self.abandoned {
            return Err(self.problems);
        }
        let known = stored.or(model);
        let class = self.class.take().or(known.map(|known| known.class.clone()));
        let level = self.level.or(known.map(|known| known.level));
        self.check_needs(class.is_some(), level.is_some(), known.is_some());
        let (Some(class), Some(level)) = (class, level) else { return Err(self.problems) };
        if self.is_checked {
            self.problems.extend(doubts(content, &self, &class, level, stored));
        }
        let rank = self.fill_rank(content, &class, level, stored, model);
        let unchanged = stored.filter(|stored| (stored.level, stored.rank) == (level, rank));
        let bases = self.bases.filter(|bases| !content.are_of_a_later_band(bases, rank, level));
        let listed = stored.map_or(Listing { is_rival: self.is_scouted(), ..Listing::default() }, |old| old.listing);
        let mut fighter = Fighter {
            id: stored.and_then(|stored| stored.id),
            name: self.name.clone(),
            class,
            level,
            rank,
            listing: Listing {
                player_id: self.listing.player_id.or(listed.player_id),
                rating: self.listing.rating.or(listed.rating),
                place: self.listing.place.or(listed.place),
                is_rival: self.is_rival.unwrap_or(listed.is_rival),
            },
            sheet: self.fill_sheet(stored),
            bases: bases.or(unchanged.map(|stored| stored.bases)).unwrap_or(content.tables.bases(rank, level)),
            techniques: self.fill_loadout(content, SkillKind::Technique, level, stored),
            charms: self.fill_loadout(content, SkillKind::Charm, level, stored),
            pet: self.fill_pet(level, stored),
            gaps: Default::default(),
            owned: Vec::new(),
            unseen: Unseen::default(),
        };
        fighter.owned = self.fill_owned(content, &fighter, stored);
        self.check_rating(fighter.listing.rating);
        if self.is_refused() {
            return Err(self.problems);
        }
        let has_estimates = self.unseen.is_empty();
        let is_unclaimed = stored.is_none() && self.is_json && self.is_rival.is_none();
        fighter.unseen = self.unseen.with(self.exported_unseen).of(&fighter);
        Ok(Accepted {
            line: self.line,
            fighter,
            before: stored.cloned(),
            notes: self.notes,
            is_unclaimed,
            has_estimates,
        })
    }

    fn check_needs(&mut self, has_class: bool, has_level: bool, is_known: bool) {
        let can_estimate = is_known || self.listing.rating.is_some();
        let core = Stat::CORE.map(|stat| (stat.label(), self.sheet[stat].is_some() || can_estimate));
        let needed = [("Class", has_class), ("Level", has_level)].into_iter().chain(core);
        let missing = needed.filter(|(label, given)| !given && !self.problems.iter().any(|why| why.is_about(label)));
        let missing = missing.map(|(label, _)| label).join(", ");
        if !missing.is_empty() {
            let needs =
                "A new fighter needs class, level, and either four core stats or a Rating to estimate them from";
            self.refuse(Problem::new(self.line, format!("missing: {missing}. {needs}")));
        }
    }

    /// A rank that was never seen follows the class and the level as those change.
    fn fill_rank(
        &mut self,
        content: &Content,
        class: &str,
        level: Level,
        stored: Option<&Fighter>,
        model: Option<&Fighter>,
    ) -> Rank {
        let seen = stored.filter(|stored| !stored.unseen.has(Detail::Rank));
        self.rank.or(seen.map(|stored| stored.rank)).unwrap_or_else(|| {
            self.unseen.details.push(Detail::Rank);
            let peer = model.filter(|model| model.level == level);
            peer.map_or_else(|| content.likely_rank(class, level), |peer| peer.rank)
        })
    }
}

impl Problem {
    /// Whether it says that a new fighter is missing any of these.
    pub fn lacks(&self, labels: &[&str]) -> bool {
        let missing = self.message.strip_prefix("missing: ").and_then(|rest| rest.split('.').next());
        missing.is_some_and(|missing| labels.iter().any(|label| missing.contains(label)))
    }

    /// A value that was refused is not reported as missing too.
    pub(super) fn is_about(&self, label: &str) -> bool {
        self.message.starts_with(label) || self.message.starts_with(&format!("there is no {}", label.to_lowercase()))
    }
}
