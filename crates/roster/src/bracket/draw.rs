//! Who is in a tournament, whom each meets first, and which matches are finished.

use std::collections::BTreeSet;

use itertools::Itertools;
use ringside_arena::setup::{Rules, TEAM_SIZE, Team};
use ringside_engine::names::{NotFound, identity};

use super::inline::InlineTeams;
use super::meetings::Pair;
use super::pairings::{PairingItem, PairingsReader};
use super::{Entrant, Format, MAX_LEAGUE_TEAMS, MAX_TEAMS, knockout, league};
use crate::roster::{Remarks, Roster, SketchError};

/// This limit leaves room for every result of the largest round robin.
pub const MAX_BYTES: usize = 200_000;

/// A tournament's teams, their first pairings, and the results so far.
pub struct BracketDraw {
    pub format: Format,
    /// The teams are in the order in which they were first named.
    pub teams: Vec<Team>,
    /// A knockout's first round, two lines to a match. An empty line is a bye.
    pub(super) lines: Vec<Option<Entrant>>,
    /// The results that were given, in order, each with its winner first.
    pub(super) given: Vec<Pair>,
    /// The same, with all that follow from them.
    pub(super) results: BTreeSet<Pair>,
    pub corrections: Remarks,
    /// The pasted lines that name no team, and the other words that were not read.
    pub skipped: Vec<String>,
}

/// Why pasted pairings do not make a tournament.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
pub enum DrawError {
    #[error("pairings are at most {} KB", MAX_BYTES / 1000)]
    TooLong,
    #[error(
        "there is no saved team {0}. A team can also be given by its fighters, as in Frost: Guardian 7.8M, Destroyer 6.1M"
    )]
    Unknown(NotFound),
    #[error(
        "a knockout has 2 to {MAX_TEAMS} teams and a round robin at most {MAX_LEAGUE_TEAMS}, and this names {0}. Write a match as: Dawn vs Dusk"
    )]
    Size(usize),
    #[error("a knockout has at most {MAX_TEAMS} places, with its byes")]
    Places,
    #[error(transparent)]
    Sketch(#[from] SketchError),
    #[error("{0} has {1} fighters, and a team has at most {TEAM_SIZE}. Put each team on a line, or its name before it")]
    TeamSize(String, usize),
    #[error("\"{0}\" is not a class with its rating. /classes lists the classes")]
    NoClass(String),
    #[error("{0} is given twice, with different fighters")]
    Redefined(String),
    #[error("that match is not open. It may have its result already")]
    NotOpen,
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
        let known = teams.chain(duellists).collect_vec();
        let mut inline = InlineTeams::new(roster, &known);
        let texts = text.lines().map(str::trim).filter(|line| !line.is_empty());
        let texts: Vec<_> = texts.map(|line| inline.take_from(line).map(|rest| (line, rest))).try_collect()?;
        let candidates = inline.teams.into_iter().chain(known).unique_by(|team| identity(&team.title())).collect_vec();
        let mut reader = PairingsReader::new(&candidates);
        let mut lines = Vec::new();
        let mut skipped = Vec::new();
        for (line, (rest, defined)) in &texts {
            let mut found = reader.line(rest)?;
            // A remark beside a team's fighters does not make the line chat.
            if found.is_empty() {
                found.extend(defined.iter().copied().map(PairingItem::Lone));
            }
            let unread = std::mem::take(&mut reader.unread);
            if found.is_empty() {
                skipped.push((*line).to_owned());
            } else {
                skipped.extend(unread.into_iter().filter(|words| !words.is_empty()));
            }
            lines.push((found, !defined.is_empty()));
        }
        let lines = without_definitions(lines);
        let items = pair_within_lines(lines, format, &candidates)?;
        let corrections = reader.corrections.into_iter().chain(inline.remarks).unique().collect();
        let mut draw = Self { corrections, skipped, ..Self::empty(format) };
        draw.place_teams(&candidates, &items)?;
        draw.corrections.extend(draw.teams.iter().filter_map(|team| roster.saved(team)?.shortfall()));
        Ok(draw)
    }

    pub(super) fn empty(format: Format) -> Self {
        let (teams, lines, given, results, corrections, skipped) = Default::default();
        Self { format, teams, lines, given, results, corrections, skipped }
    }

    pub fn entrants(&self) -> impl Iterator<Item = Entrant> + Clone + use<> {
        (0..self.teams.len()).map(Entrant)
    }

    /// How many results were given.
    pub fn finished(&self) -> usize {
        self.given.len()
    }

    pub(super) fn winner(&self, [team, other]: Pair) -> Option<Entrant> {
        [[team, other], [other, team]].into_iter().find(|result| self.results.contains(result)).map(|result| result[0])
    }

    /// The matches that can be played now.
    pub fn open_matches(&self) -> Vec<Pair> {
        let matches = if self.format == Format::Knockout { knockout::known_matches(self) } else { league::pairs(self) };
        matches.into_iter().filter(|&pair| self.winner(pair).is_none()).collect()
    }

    /// The match for third place, once its teams are known.
    pub fn match_for_third(&self) -> Option<Pair> {
        knockout::match_for_third(self, &self.results).filter(|_| self.format == Format::Knockout)
    }

    /// The result that was given last.
    pub fn last_result(&self) -> Option<Pair> {
        self.given.last().copied()
    }

    /// Works out the results that follow from the given ones.
    pub(super) fn settle(&mut self) -> Result<(), DrawError> {
        let results = match self.format {
            Format::Knockout => knockout::implied_results(self),
            Format::RoundRobin => {
                self.given.iter().try_fold(BTreeSet::new(), |mut results, &result @ [winner, loser]| {
                    results.insert(result);
                    if results.contains(&[loser, winner]) { Err(result) } else { Ok(results) }
                })
            }
        };
        let title = |team: Entrant| self.teams[team.0].title();
        self.results = results.map_err(|[winner, loser]| DrawError::Impossible(title(winner), title(loser)))?;
        Ok(())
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
                PairingItem::Empty => {
                    self.lines.push(None);
                    continue;
                }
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
                self.given.push([teams[winner], teams[1 - winner]].map(place));
            }
        }
        let most = if self.format == Format::Knockout { MAX_TEAMS } else { MAX_LEAGUE_TEAMS };
        if !(2..=most).contains(&order.len()) {
            return Err(DrawError::Size(order.len()));
        }
        if self.lines.len() > MAX_TEAMS {
            return Err(DrawError::Places);
        }
        self.teams = order.into_iter().map(|team| candidates[team].clone()).collect();
        self.given = self.given.iter().copied().unique().collect();
        self.settle()
    }
}

/// Where the first round is written as matches, a line that only defines teams gives no place to those that have one
/// elsewhere. Each line comes with whether it defines a team.
fn without_definitions(lines: Vec<(Vec<PairingItem>, bool)>) -> Vec<Vec<PairingItem>> {
    let placed = |(items, defines): &(Vec<PairingItem>, bool)| {
        let teams = items.iter().flat_map(|item| match *item {
            PairingItem::Match { teams, winner: None } => teams.to_vec(),
            PairingItem::Bye(team) => vec![team],
            PairingItem::Lone(team) if !defines => vec![team],
            _ => Vec::new(),
        });
        teams.collect_vec()
    };
    let mut placed: BTreeSet<usize> = lines.iter().flat_map(placed).collect();
    if !placed.is_empty() && !is_list(&lines.iter().flat_map(|(items, _)| items).copied().collect_vec()) {
        let items = lines.iter().flat_map(|(items, _)| items);
        placed.extend(
            items
                .filter_map(|item| if let PairingItem::Match { teams, .. } = item { Some(teams) } else { None })
                .flatten(),
        );
    }
    let kept = |(mut items, defines): (Vec<PairingItem>, bool)| {
        items.retain(|item| !(defines && matches!(item, PairingItem::Lone(team) if placed.contains(team))));
        items
    };
    lines.into_iter().map(kept).collect()
}

/// Whether the teams are only listed, with no first round written as matches.
fn is_list(items: &[PairingItem]) -> bool {
    matches!(items, [PairingItem::Lone(_) | PairingItem::Empty, PairingItem::Lone(_) | PairingItem::Empty, ..])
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
