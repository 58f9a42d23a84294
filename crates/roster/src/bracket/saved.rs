//! A bracket as a guild keeps it. It follows its teams as their sheets change, and outlives them.

use itertools::Itertools;
use ringside_arena::setup::Team;
use ringside_engine::ItemId;
use ringside_referee::Refusal;
use serde::{Deserialize, Serialize};

use super::meetings::Pair;
use super::{BracketDraw, BracketTerms, DrawError, Entrant, Tournament};
use crate::roster::{ALIAS, Remark, Roster, SideError, SideKey, Sketch};

/// The body of a bracket's item.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct SavedBracket {
    pub terms: BracketTerms,
    entries: Vec<Entry>,
    lines: Vec<Option<Entrant>>,
    /// The results in the order in which they were given, each with its winner first.
    results: Vec<Pair>,
    /// The team of whoever made the bracket, which its picture marks.
    pub own: Option<Entrant>,
}

/// One of a saved bracket's teams.
#[derive(Debug, Clone, Serialize, Deserialize)]
struct Entry {
    name: String,
    side: SideKey,
    /// Its classes, ratings and levels as a side, which plays for it if it is gone.
    stand_in: String,
}

impl SavedBracket {
    pub fn new(roster: &Roster, draw: &BracketDraw, terms: BracketTerms) -> Self {
        let entry = |team: &Team| Entry {
            name: team.title(),
            side: roster.key_of(team),
            stand_in: team.members.iter().map(|member| Sketch::of(roster.glossary, &member.fighter)).join(", "),
        };
        let entries = draw.teams.iter().map(entry).collect();
        Self { terms, entries, lines: draw.lines.clone(), results: draw.given.clone(), own: draw.own(roster) }
    }

    /// The draw with its teams' names alone, which is enough to tell its matches.
    pub fn outline(&self) -> Result<BracketDraw, DrawError> {
        let teams =
            self.entries.iter().map(|entry| Team { name: Some(entry.name.clone()), members: Vec::new() }).collect();
        let (lines, given) = (self.lines.clone(), self.results.clone());
        let mut draw = BracketDraw { teams, lines, given, ..BracketDraw::empty(self.terms.format) };
        draw.settle()?;
        Ok(draw)
    }

    /// The tournament with its teams as they are now.
    pub fn tournament(&self, roster: &Roster) -> Result<Tournament, Refusal> {
        let mut draw = self.outline().map_err(Refusal::game)?;
        for (team, entry) in draw.teams.iter_mut().zip(&self.entries) {
            *team = entry.field(roster, &mut draw.corrections)?;
        }
        let BracketTerms { switches, seed, .. } = self.terms;
        Ok(Tournament { estimator: roster.estimator(roster.glossary.content), draw, switches, seed })
    }

    /// Records the result of a match that is open.
    pub fn record(&mut self, result @ [winner, loser]: Pair) -> Result<(), DrawError> {
        if self.outline()?.open_matches().into_iter().all(|open| open != result && open != [loser, winner]) {
            return Err(DrawError::NotOpen);
        }
        self.results.push(result);
        Ok(())
    }

    pub fn take_back(&mut self) {
        self.results.pop();
    }

    pub fn has_results_of(&self, other: &Self) -> bool {
        self.results == other.results
    }

    /// Returns a bracket's body without the names of some teams or duellists, or `None` if it has none of them.
    pub fn redact(body: &str, gone: &[ItemId]) -> Option<String> {
        let mut bracket: Self = serde_json::from_str(body).ok()?;
        let entries = (1..).zip(&mut bracket.entries).filter(|(_, entry)| gone.iter().any(|&id| entry.side.has(id)));
        let redacted = entries.map(|(number, entry)| entry.name = format!("{ALIAS} {number}")).count();
        serde_json::to_string(&bracket).ok().filter(|_| redacted > 0)
    }
}

impl Entry {
    fn field(&self, roster: &Roster, remarks: &mut Vec<Remark>) -> Result<Team, SideError> {
        let team = match roster.side_of(&self.side).filter(|team| !team.members.is_empty()) {
            Some(team) => team,
            None => {
                remarks.push(Remark::StandIn(self.name.clone()));
                roster.fighters_named(&self.stand_in, &mut Vec::new())?
            }
        };
        remarks.extend(roster.saved(&team).and_then(|saved| saved.shortfall()));
        Ok(Team { name: team.name.or(Some(self.name.clone())), ..team })
    }
}

impl BracketDraw {
    /// The viewer's own team, if it is in the draw.
    pub fn own(&self, roster: &Roster) -> Option<Entrant> {
        let own = roster.my_team().ok().map(|team| team.title());
        let named = self.entrants().find(|team| Some(self.teams[team.0].title()) == own);
        named.or_else(|| roster.me().ok().and(self.entrants().find(|team| roster.is_mine(&self.teams[team.0]))))
    }
}
