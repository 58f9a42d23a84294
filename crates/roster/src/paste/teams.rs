//! The `Team:` lines of a paste, and the teams that they make.

use itertools::Itertools;
use ringside_arena::setup::TEAM_SIZE;
use ringside_engine::names::{Index, Match, identity};
use ringside_referee::typed::{MAX_NAME, items, tidy_name};

use super::scan::Field;
use super::token::Run;
use super::{Excerpt, Fix, PasteResult, Problem};
use crate::roster::{SavedMember, SavedTeam};

/// What a `Team:` line says, and where it stands among the sheets.
pub struct TeamLine {
    name: Excerpt,
    /// The fighters that it lists. With none, it is about the sheets around it.
    members: Vec<Excerpt>,
    /// The place of the sheet that it is in or follows, if any.
    sheet: Option<usize>,
    /// The place of the first sheet that begins after it.
    next_sheet: usize,
    /// Whether it is a cell of a table, which is about its own row alone.
    is_cell: bool,
}

impl TeamLine {
    /// Reads `Team: Dawn`, `Team: Dawn = Ann, Ben` or `Team Dawn: Ann, Ben`. Returns `None` if it is blank.
    pub fn read(field: &Field, sheet: Option<usize>, sheets_before: usize) -> Option<Self> {
        let source = field.line[0].source;
        let text = field.verbatim();
        let split = [":", "：", "=", " - ", " – ", " (", "（"]
            .iter()
            .filter_map(|mark| text.split_once(mark))
            .min_by_key(|(name, _)| name.len());
        let (mut name, listed) = split.unwrap_or((text, &text[text.len()..]));
        let mut members = items(listed.trim_end_matches([')', '）']));
        match members[..] {
            // `Team 1: Dawn` numbers the team that it names.
            [only] if name.trim().chars().count() == 1 => (name, members) = (only, Vec::new()),
            [] if items(name).len() > 1 => (name, members) = (&name[..0], items(name)),
            _ => {}
        }
        if name.trim().is_empty() && members.is_empty() {
            return None;
        }
        field.body.take();
        let members = members.into_iter().map(|member| source.excerpt_of(member)).collect();
        Some(Self {
            name: source.excerpt_of(name.trim()),
            members,
            sheet,
            next_sheet: sheets_before + usize::from(sheet.is_some()),
            is_cell: false,
        })
    }

    /// The team in a table's row.
    pub fn of_sheet(name: Excerpt, sheet: usize) -> Self {
        Self { name, members: Vec::new(), sheet: Some(sheet), next_sheet: sheet + 1, is_cell: true }
    }

    pub fn lists_members(&self) -> bool {
        !self.members.is_empty()
    }
}

/// The fighters and teams that a paste's teams are made from.
pub struct Lineups<'a> {
    /// For each sheet of the paste, its fighter's name, or `None` if it was refused.
    pub sheets: &'a [Option<String>],
    pub fighters: Index<&'a str>,
    pub teams: &'a [SavedTeam],
}

impl Lineups<'_> {
    /// Adds the teams that some lines make to a result, or else the reasons why not.
    pub fn add_to(&self, lines: &[TeamLine], result: &mut PasteResult) {
        let headings = lines.iter().filter(|line| !line.lists_members()).collect_vec();
        let by_name = lines.iter().into_group_map_by(|line| identity(&line.name.text));
        for same_name in by_name.into_values().sorted_by_key(|lines| lines[0].name.offset) {
            let first = &same_name[0].name;
            match self.team(&same_name, &headings) {
                Ok(team) => result.teams.push((first.line, team)),
                Err(problem) => result.problems.push(problem),
            }
        }
    }

    fn team(&self, lines: &[&TeamLine], headings: &[&TeamLine]) -> Result<SavedTeam, Problem> {
        let at = &lines[0].name;
        let name = tidy_name(&at.text);
        let refuse = |why: String| Problem::new(at.line, format!("the team {name} is not saved: {why}"));
        if !(1..=MAX_NAME).contains(&name.chars().count()) {
            let why =
                format!("a team needs a name of 1 to {MAX_NAME} characters, as in \"Team: Dawn = Brannock, Ysolde\"");
            let named =
                lines[0].members.first().filter(|_| name.is_empty()).map(|first| format!("{}'s team", first.text));
            return Err(Problem::new(at.line, why)
                .with_fixes(named.map(|name| Fix::new(format!("Call it {name}"), at, format!("{name} = ")))));
        }
        let mut names = Vec::new();
        for line in lines {
            for member in &line.members {
                names.push(self.member(member)?);
            }
            for sheet in self.sheets_of(line, headings) {
                names.push(sheet.as_deref().ok_or_else(|| refuse("one of its fighters was refused".to_owned()))?);
            }
        }
        let names = names.into_iter().unique().collect_vec();
        let old = self.teams.iter().find(|old| identity(&old.name) == identity(&name));
        // One member's own sheet joins the team, and does not empty it of the others.
        let replaces = names.len() >= TEAM_SIZE || lines.iter().any(|line| line.lists_members());
        let kept =
            old.filter(|_| !replaces).into_iter().flat_map(|old| &old.members).map(|member| member.name.as_str());
        let names = kept.chain(names).unique_by(|name| identity(name)).collect_vec();
        match names.len() {
            0 => return Err(refuse("no sheet goes with it".to_owned()).with_fixes([Fix::skip(at)])),
            count if count > TEAM_SIZE => {
                let why = format!(
                    "it would have {count} fighters, and a team has {TEAM_SIZE}. List them, as in \"Team: {name} = {}\"",
                    names[..TEAM_SIZE].join(", ")
                );
                return Err(refuse(why).with_fixes([Fix::skip(at)]));
            }
            _ => {}
        }
        let member = |name: &str| {
            let kept = old.and_then(|old| old.members.iter().find(|member| identity(&member.name) == identity(name)));
            SavedMember { name: name.to_owned(), ..kept.cloned().unwrap_or_else(|| SavedMember::new(name)) }
        };
        let name = old.map_or(name.clone(), |old| old.name.clone());
        let old = old.cloned().unwrap_or_default();
        let absent = if replaces { Vec::new() } else { old.absent.clone() };
        Ok(SavedTeam { name, members: names.into_iter().map(member).collect(), absent, ..old })
    }

    /// A misspelt member is asked about, since nothing else on the line vouches for the guess.
    fn member(&self, at: &Excerpt) -> Result<&str, Problem> {
        match self.fighters.find(&at.text) {
            Match::Exact(name) => Ok(name),
            _ => Err(Problem::unknown("fighter", at, self.fighters.not_found(&at.text))),
        }
    }

    /// If the first `Team:` comes before any sheet, each is a heading over the sheets after it. Otherwise each belongs
    /// to its own sheet, but a single one at the end is about them all.
    fn sheets_of(&self, line: &TeamLine, headings: &[&TeamLine]) -> &[Option<String>] {
        let all = self.sheets.len();
        let sheets = match line.sheet {
            _ if line.lists_members() => 0..0,
            _ if headings[0].sheet.is_none() && !line.is_cell => {
                let later = headings.partition_point(|other| other.name.offset <= line.name.offset);
                line.next_sheet..headings.get(later).map_or(all, |next| next.next_sheet)
            }
            _ if headings.len() == 1 && line.next_sheet == all && all <= TEAM_SIZE && !line.is_cell => 0..all,
            Some(sheet) => sheet..sheet + 1,
            None => 0..0,
        };
        self.sheets.get(sheets).unwrap_or_default()
    }
}
