//! Who fights, from where, and under which switches.

use itertools::Itertools;
use ringside_engine::Side;
use serde::{Deserialize, Serialize};

use super::content::{Content, SkillKind};
use super::fighter::{Fighter, GameId};
use super::grid::Cell;

pub const TEAM_SIZE: usize = 4;
pub const MAX_ROUND_CAP: u16 = 500;

/// Which of the game's two kinds of match is fought.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Rules {
    /// Team Challenge: up to four a side, on the grid.
    #[default]
    Arena,
    /// One against one, without position.
    Duel,
}

/// The two teams of a fight, and the switches that it is fought under.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Setup {
    pub teams: [Team; 2],
    pub switches: Switches,
}

/// The fighters of one side.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Team {
    /// A saved team has one.
    pub name: Option<String>,
    pub members: Vec<Member>,
}

/// A fighter in a team, with its starting cell.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Member {
    pub fighter: Fighter,
    /// Where it starts, as a cell of Team 1's box. Team 2's cells are the mirror image.
    pub cell: Option<Cell>,
    /// Whether its team has changed it from the pasted sheet.
    pub is_edited: bool,
    /// The sheet that `fighter` was edited from. Worlds are drawn from that one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub before_edits: Option<Box<Fighter>>,
    pub lot: TieBreak,
}

/// A fighter's tie-breaker. Among fighters of equal SPD, the one with the lower lot goes first.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct TieBreak(pub u8);

impl From<Fighter> for Member {
    fn from(fighter: Fighter) -> Self {
        Self { fighter, cell: None, is_edited: false, before_edits: None, lot: TieBreak::default() }
    }
}

impl Member {
    /// Its sheet without any edits.
    pub fn pasted(&self) -> &Fighter {
        self.before_edits.as_deref().unwrap_or(&self.fighter)
    }

    /// Its build, to be changed while the pasted sheet is remembered.
    pub fn build_mut(&mut self) -> &mut Fighter {
        self.before_edits.get_or_insert_with(|| Box::new(self.fighter.clone()));
        &mut self.fighter
    }

    /// Its name, marked if it is estimated or edited.
    pub fn title(&self) -> String {
        self.fighter.title() + if self.is_edited { " ✎" } else { "" }
    }
}

/// The options that a fight runs under, such as its rules, its round cap and whether Fantomons take part.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Switches {
    pub rules: Rules,
    pub pets: bool,
    /// Beauty of Balance I and Swift Resolution. The governor is always on.
    pub battlefield: bool,
    pub round_cap: u16,
    pub server_days: u32,
}

/// The switches that a user set, with none for those that were left alone.
#[derive(Debug, Clone, Copy, Default, Serialize, Deserialize)]
pub struct SwitchChoices {
    pub rules: Option<Rules>,
    pub pets: Option<bool>,
    pub battlefield: Option<bool>,
    pub round_cap: Option<u16>,
    pub server_days: Option<u32>,
}

impl SwitchChoices {
    /// What was left alone is as in `before`, unless the rules are others.
    pub fn over(self, before: Switches) -> Switches {
        let usual = self.rules.filter(|&rules| rules != before.rules).map_or(before, Switches::usual);
        Switches {
            rules: usual.rules,
            pets: self.pets.unwrap_or(usual.pets),
            battlefield: self.battlefield.unwrap_or(usual.battlefield),
            round_cap: self.round_cap.unwrap_or(usual.round_cap),
            server_days: self.server_days.unwrap_or(usual.server_days),
        }
    }
}

impl From<Switches> for SwitchChoices {
    fn from(Switches { rules, pets, battlefield, round_cap, server_days }: Switches) -> Self {
        Self {
            rules: Some(rules),
            pets: Some(pets),
            battlefield: Some(battlefield),
            round_cap: Some(round_cap),
            server_days: Some(server_days),
        }
    }
}

impl From<SwitchChoices> for Switches {
    fn from(chosen: SwitchChoices) -> Self {
        chosen.over(Self::usual(Rules::default()))
    }
}

impl Switches {
    pub fn check(self) -> Result<(), SetupError> {
        match self {
            Self { rules: Rules::Duel, pets: true, .. } => Err(SetupError::PetsInDuel),
            Self { round_cap: 1..=MAX_ROUND_CAP, .. } => Ok(()),
            _ => Err(SetupError::RoundCap),
        }
    }

    pub fn usual(rules: Rules) -> Self {
        let arena = rules == Rules::Arena;
        Self { rules, pets: arena, battlefield: arena, round_cap: if arena { 100 } else { 15 }, server_days: 150 }
    }
}

/// Why a setup cannot be fought.
#[derive(Debug, Clone, PartialEq)]
pub enum SetupError {
    TeamSize(usize),
    NotADuel,
    PetsInDuel,
    RoundCap,
    OutsideBox(Cell),
    SharedCell(Cell),
    UnknownSkill { fighter: String, kind: SkillKind, id: GameId },
    UnknownFantomon { fighter: String, id: GameId },
}

impl Setup {
    /// What can be told without the content.
    pub fn check(&self) -> Result<(), SetupError> {
        if self.switches.rules == Rules::Duel && self.teams.iter().any(|team| team.members.len() != 1) {
            return Err(SetupError::NotADuel);
        }
        self.switches.check()
    }

    /// In the order of their units' ids.
    pub fn members(&self) -> impl Iterator<Item = (Side, &Member)> {
        let sides = Side::BOTH.into_iter().zip(&self.teams);
        sides.flat_map(|(side, team)| team.members.iter().map(move |member| (side, member)))
    }

    pub fn fighters(&self) -> impl Iterator<Item = (Side, &Fighter)> {
        self.members().map(|(side, member)| (side, &member.fighter))
    }
}

impl Team {
    /// Its name, or else its fighters'.
    pub fn title(&self) -> String {
        self.name.clone().unwrap_or_else(|| self.members.iter().map(|member| member.fighter.title()).join(", "))
    }

    pub fn is_placed(&self) -> bool {
        self.members.iter().all(|member| member.cell.is_some())
    }

    /// Each member's starting cell on this side. Those without one are shown in the first of the usual formations.
    pub fn cells(&self, content: &Content, side: Side) -> Result<Vec<Cell>, SetupError> {
        if !(1..=TEAM_SIZE).contains(&self.members.len()) {
            return Err(SetupError::TeamSize(self.members.len()));
        }
        let stage = &content.tables.stage;
        let mut chosen = Vec::new();
        for cell in self.members.iter().filter_map(|member| member.cell) {
            if !stage.in_box(cell) {
                return Err(SetupError::OutsideBox(cell));
            }
            if chosen.contains(&cell) {
                return Err(SetupError::SharedCell(cell));
            }
            chosen.push(cell);
        }
        let cells = if self.is_placed() {
            chosen
        } else {
            self.cells_in(content, content.tables.typical.formations[0], |member| member)
        };
        Ok(cells.into_iter().map(|cell| cell.seen_by(side)).collect())
    }

    /// Members without a cell take the formation's free ones from the front, by their roles and then by `tie_break`.
    pub(super) fn cells_in(
        &self,
        content: &Content,
        formation: [Cell; TEAM_SIZE],
        tie_break: impl Fn(usize) -> usize,
    ) -> Vec<Cell> {
        let mut cells = self.members.iter().map(|member| member.cell).collect_vec();
        let role = |&member: &usize| (content.line_of(&self.members[member].fighter.class), tie_break(member));
        let unplaced = cells.iter().positions(Option::is_none).sorted_by_cached_key(role);
        let free = formation.into_iter().filter(|&cell| !cells.contains(&Some(cell))).collect_vec();
        for (member, cell) in unplaced.zip(free) {
            cells[member] = Some(cell);
        }
        cells.into_iter().flatten().collect()
    }
}
