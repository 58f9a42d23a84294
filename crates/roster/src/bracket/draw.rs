//! Who is in a tournament, whom each meets first, and which matches are finished.

use itertools::Itertools;
use ringside_arena::setup::{Rules, Team};
use ringside_engine::names::{NotFound, identity};

use super::meetings::Pair;
use super::pairings::{PairingItem, PairingsReader};
use super::{Entrant, Format, MAX_TEAMS, knockout};
use crate::roster::{Remarks, Roster};

/// This limit leaves room for every result of the largest round robin.
pub const MAX_BYTES: usize = 200_000;

/// A tournament's teams, their first pairings, and the results so far.
pub struct BracketDraw {
    pub format: Format,
    /// The teams are in the order in which they were first named.
    pub teams: Vec<Team>,
    /// A knockout's first round, two lines to a match. An empty line is a bye.
    pub(super) lines: Vec<Option<Entrant>>,
    /// Each result has its winner first.
    pub(super) results: Vec<Pair>,
    /// How many results were given.
    pub finished: usize,
    pub corrections: Remarks,
    /// The pasted lines that name no team, and the other words that were not read.
    pub skipped: Vec<String>,
}

/// Why pasted pairings do not make a tournament.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
pub enum DrawError {
    #[error("pairings are at most {} KB", MAX_BYTES / 1000)]
    TooLong,
    #[error("there is no saved team {0}")]
    Unknown(NotFound),
    #[error("a bracket has 2 to {MAX_TEAMS} saved teams, and this names {0}. Write a match as: Dawn vs Dusk")]
    Size(usize),
    #[error("a first round has at most {} matches and byes", MAX_TEAMS / 2)]
    Byes,
    #[error("{0} cannot meet itself")]
    Itself(String),
    #[error("{0} and {1} could be a match or two byes. Write \"{0} vs {1}\", or \"bye\" after each")]
    MatchOrByes(String, String),
    #[error("{0} is in the first round twice. For a round robin, choose that format")]
    Twice(String),
    #[error("{0} against {1} has a level score, and a match needs a winner")]
    Level(String, String),
    #[error("{0} beating {1} cannot stand with the other results")]
    Impossible(String, String),
}

impl BracketDraw {
    /// In a duel, a fighter counts as a team too.
    pub fn read(text: &str, format: Format, rules: Rules, roster: &Roster) -> Result<Self, DrawError> {
        if text.len() > MAX_BYTES {
            return Err(DrawError::TooLong);
        }
        let duellists = if rules == Rules::Duel { &roster.fighters[..] } else { &[] };
        let duellists = duellists
            .iter()
            .map(|fighter| Team { name: Some(fighter.name.clone()), members: vec![fighter.clone().into()] });
        let teams = roster.teams.iter().map(|team| roster.field(team));
        let candidates = teams.chain(duellists).unique_by(|team| identity(&team.title())).collect_vec();
        let mut reader = PairingsReader::new(&candidates);
        let mut lines = Vec::new();
        let mut skipped = Vec::new();
        for line in text.lines().map(str::trim).filter(|line| !line.is_empty()) {
            let found = reader.line(line)?;
            let unread = std::mem::take(&mut reader.unread);
            if found.is_empty() {
                skipped.push(line.to_owned());
            } else {
                skipped.extend(unread.into_iter().filter(|words| !words.is_empty()));
            }
            lines.push(found);
        }
        let items = pair_within_lines(lines, format, &candidates)?;
        let corrections = reader.corrections.into_iter().unique().collect();
        let mut draw = Self {
            format,
            teams: Vec::new(),
            lines: Vec::new(),
            results: Vec::new(),
            finished: 0,
            corrections,
            skipped,
        };
        draw.place_teams(&candidates, &items)?;
        draw.corrections.extend(draw.teams.iter().filter_map(|team| roster.saved(team)?.shortfall()));
        Ok(draw)
    }

    pub(super) fn entrants(&self) -> impl Iterator<Item = Entrant> + Clone + use<> {
        (0..self.teams.len()).map(Entrant)
    }

    pub(super) fn winner(&self, [team, other]: Pair) -> Option<Entrant> {
        self.results.iter().find(|&&result| result == [team, other] || result == [other, team]).map(|result| result[0])
    }

    /// The lines of a knockout's first round, as places among the teams.
    pub fn lines(&self) -> impl Iterator<Item = Option<usize>> {
        self.lines.iter().map(|line| line.map(|team| team.0))
    }

    /// A match of two new teams is one of the first round. Names alone pair off in order, unless the first round is
    /// written as matches, among which a name alone has a bye.
    fn place_teams(&mut self, candidates: &[Team], items: &[PairingItem]) -> Result<(), DrawError> {
        let mut order = Vec::new();
        let title = |team: usize| candidates[team].title();
        let is_list = is_list(items);
        for &item in items {
            let (teams, is_result) = match item {
                PairingItem::Match { teams: [team, other], .. } if team == other => {
                    return Err(DrawError::Itself(title(team)));
                }
                PairingItem::Match { teams, winner } => (teams.to_vec(), winner.is_some()),
                PairingItem::Bye(team) | PairingItem::Lone(team) => (vec![team], false),
            };
            let (known, new): (Vec<_>, Vec<_>) = teams.iter().partition(|team| order.contains(*team));
            let is_later = new.is_empty() && (is_result || !is_list);
            if let Some(&&twice) = known.first()
                && self.format == Format::Knockout
                && !is_later
            {
                return Err(DrawError::Twice(title(twice)));
            }
            let is_paired = is_list && matches!(item, PairingItem::Lone(_));
            if !is_paired {
                self.lines.resize(self.lines.len().next_multiple_of(2), None);
            }
            for &team in new {
                self.lines.push(Some(Entrant(order.len())));
                order.push(team);
            }
            if !is_paired {
                self.lines.resize(self.lines.len().next_multiple_of(2), None);
            }
            if let PairingItem::Match { teams, winner: Some(winner) } = item {
                let place = |team| Entrant(order.iter().position(|&known| known == team).unwrap_or(0));
                self.results.push([teams[winner], teams[1 - winner]].map(place));
            }
        }
        if !(2..=MAX_TEAMS).contains(&order.len()) {
            return Err(DrawError::Size(order.len()));
        }
        self.teams = order.into_iter().map(|team| candidates[team].clone()).collect();
        self.results = self.results.iter().copied().unique_by(|pair| pair.map(|team| team.0)).collect();
        self.finished = self.results.len();
        let results = match self.format {
            Format::Knockout if self.lines.len() > MAX_TEAMS => return Err(DrawError::Byes),
            Format::Knockout => knockout::implied_results(self),
            Format::RoundRobin => {
                let clash = self.results.iter().find(|&&result| self.winner(result) != Some(result[0]));
                clash.map_or(Ok(self.results.clone()), |&clash| Err(clash))
            }
        };
        let title = |team: Entrant| self.teams[team.0].title();
        self.results = results.map_err(|[winner, loser]| DrawError::Impossible(title(winner), title(loser)))?;
        Ok(())
    }
}

/// Whether the teams are only listed, with no first round written as matches.
fn is_list(items: &[PairingItem]) -> bool {
    matches!(items, [PairingItem::Lone(_), PairingItem::Lone(_), ..])
        && items.iter().all(|item| !matches!(item, PairingItem::Match { winner: None, .. }))
}

/// Among a knockout's matches, two names on a line of their own are one more, whatever stands between them. Other
/// names side by side could be matches or byes.
fn pair_within_lines(
    lines: Vec<Vec<PairingItem>>,
    format: Format,
    candidates: &[Team],
) -> Result<Vec<PairingItem>, DrawError> {
    let all = lines.concat();
    if format != Format::Knockout || is_list(&all) {
        return Ok(all);
    }
    let mut items = Vec::new();
    for line in lines {
        if let [PairingItem::Lone(team), PairingItem::Lone(other)] = line[..] {
            items.push(PairingItem::Match { teams: [team, other], winner: None });
            continue;
        }
        for neighbours in line.windows(2) {
            if let &[PairingItem::Lone(team), PairingItem::Lone(other)] = neighbours {
                return Err(DrawError::MatchOrByes(candidates[team].title(), candidates[other].title()));
            }
        }
        items.extend(line);
    }
    Ok(items)
}
