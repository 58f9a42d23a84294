//! A setup with its names, ranks and curves resolved once, ready to be fought many times.

use std::sync::Arc;

use itertools::Itertools;
use ringside_engine::{Caveat, Fidelity, Outcome, Progress, Restored, Rolls, Ruleset, Seat, Side, Sink};

use super::content::{Accuracy, Card, Content, Curve, Measure, Scale, Skill, SkillKind};
use super::event::{Event, UnitId};
use super::fight::{Choice, Fight, FightConfig, Planner, Position, Refusal, Ruling, ScaleId, State, Unit};
use super::fighter::{Equipped, Fighter, Form};
use super::governor::governor;
use super::grid::Cell;
use super::setup::{Setup, SetupError};
use super::stat::Stats;

/// A setup with its names, ranks and curves resolved, ready to be fought many times.
#[derive(Debug)]
pub struct Matchup {
    config: Arc<FightConfig>,
    fighters: Vec<Unit>,
    titles: Vec<String>,
    /// The fighters in the order that settles ties in SPD.
    by_lot: Vec<UnitId>,
    setup: Setup,
    caveats: Vec<Caveat>,
}

/// A fighter's sheet with the permanent stats of its Charms, as a fight begins with it.
pub fn battle_sheet(content: &Content, fighter: &Fighter) -> Stats {
    let mut sheet = fighter.sheet;
    for equipped in &fighter.charms {
        if let Some(skill @ Skill { card: Card::Charm(charm), .. }) = content.skills.get(&equipped.id) {
            let scale = skill.scale(&content.tables, fighter.rank, equipped);
            for (stat, amount) in &charm.stats.amounts {
                sheet[*stat] += scale.stat(*stat, amount);
            }
        }
    }
    sheet
}

impl Matchup {
    pub fn new(content: &'static Content, setup: Setup) -> Result<Self, SetupError> {
        Self::planned_by(Planner::Fast, content, setup)
    }

    pub fn planned_by(planner: Planner, content: &'static Content, setup: Setup) -> Result<Self, SetupError> {
        let switches = setup.switches;
        setup.check()?;
        let mut scales = Vec::new();
        if let Some((_, first)) = setup.fighters().next() {
            scales.push(referee_scale(content, first));
        }
        let mut builder =
            Builder { content, pets: switches.pets, scales, caveats: Vec::new(), accuracy: Accuracy::Stated };
        let mut fighters = Vec::new();
        for (team, side) in setup.teams.iter().zip(Side::BOTH) {
            for (member, cell) in team.members.iter().zip(team.cells(content, side)?) {
                fighters.push(builder.unit(&member.fighter, UnitId(fighters.len() as u8), side, cell)?);
            }
        }
        let governor = governor(&content.tables, &setup, &fighters.iter().map(Unit::profile).collect_vec());
        let config = Arc::new(FightConfig { content, switches, governor, planner, scales: builder.scales });
        let titles = setup.fighters().map(|(_, fighter)| fighter.title()).collect();
        let lots = fighters.iter().zip(setup.members()).sorted_by_key(|(_, (_, member))| member.lot);
        let by_lot = lots.map(|(unit, _)| unit.id).collect();
        Ok(Self { config, fighters, titles, by_lot, setup, caveats: builder.caveats })
    }

    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    pub fn content(&self) -> &'static Content {
        self.config.content
    }

    /// Takes up a fight of this matchup where it stood, perhaps under other content than it began with.
    pub fn restore(&self, position: Position) -> Option<Restored<State>> {
        position.restore(Arc::clone(&self.config), &self.setup, &self.fighters)
    }

    pub fn governor(&self) -> f64 {
        self.config.governor
    }

    /// Each entry of this fight that is not exact, once, and each fighter whose levels the tables do not cover.
    pub fn caveats(&self) -> &[Caveat] {
        &self.caveats
    }
}

/// A status that a referee adds is as strong as an average skill of the first fighter.
fn referee_scale(content: &Content, fighter: &Fighter) -> Scale {
    Scale::new(&content.tables, fighter.rank, fighter.mean_rank(), fighter.level, Curve::Skill(1))
}

struct Builder {
    content: &'static Content,
    pets: bool,
    scales: Vec<Scale>,
    caveats: Vec<Caveat>,
    /// This is the worst accuracy among the present fighter's flat numbers, leaving out estimates that an entry's grade
    /// admits.
    accuracy: Accuracy,
}

impl Builder {
    fn unit(&mut self, fighter: &Fighter, id: UnitId, side: Side, cell: Cell) -> Result<Unit, SetupError> {
        let content = self.content;
        let speed_scale = content.tables.rank(fighter.rank).speed_scale;
        let mut unit = Unit::new(id, side, cell, battle_sheet(content, fighter), fighter.bases, speed_scale);
        for (kind, loadout) in [(SkillKind::Technique, &fighter.techniques), (SkillKind::Charm, &fighter.charms)] {
            for equipped in loadout {
                let (skill, scale) = self.skill(fighter, kind, equipped)?;
                match &skill.card {
                    _ if matches!(skill.fidelity(), Fidelity::Missing(_)) => {}
                    Card::Technique(technique) => unit.learn(technique, scale),
                    Card::Charm(charm) => unit.passives.push((content.status(charm.passive), scale)),
                }
            }
        }
        if self.pets
            && let Some(pet) = fighter.pet
        {
            let unknown = || SetupError::UnknownFantomon { fighter: fighter.name.clone(), id: pet.id };
            let fantomon = content.fantomons.get(&pet.id).ok_or_else(unknown)?;
            let scale = pet.scale(&content.tables, fighter.rank);
            let scale = self.note(&fantomon.name, &fantomon.fidelity, &fantomon.flats, scale);
            let adult = if pet.form == Form::Adult { fantomon.adult.as_ref() } else { None };
            let support = adult.and_then(|adult| adult.support.as_ref()).unwrap_or(&fantomon.support);
            unit.passives.push((content.status(support.id()), scale));
            if let Some(adult) = adult {
                unit.set_adult_fantomon(adult, scale);
            }
        }
        self.note_levels(fighter);
        Ok(unit)
    }

    fn skill(
        &mut self,
        fighter: &Fighter,
        kind: SkillKind,
        equipped: &Equipped,
    ) -> Result<(&'static Skill, ScaleId), SetupError> {
        let unknown = || SetupError::UnknownSkill { fighter: fighter.name.clone(), kind, id: equipped.id };
        let skill = self.content.skills.get(&equipped.id).filter(|skill| skill.kind() == kind).ok_or_else(unknown)?;
        let scale = skill.scale(&self.content.tables, fighter.rank, equipped);
        Ok((skill, self.note(skill.name(), skill.fidelity(), &skill.flats, scale)))
    }

    fn note(&mut self, name: &str, fidelity: &Fidelity, flats: &[(Curve, Measure)], scale: Scale) -> ScaleId {
        let is_exact = *fidelity == Fidelity::Exact;
        if !is_exact && self.caveats.iter().all(|caveat| caveat.name != name) {
            self.caveats.push(Caveat { name: name.to_owned(), fidelity: fidelity.clone() });
        }
        let accuracy = scale.accuracy(flats);
        if is_exact || accuracy == Accuracy::PastTables {
            self.accuracy = self.accuracy.max(accuracy);
        }
        self.scales.push(scale);
        ScaleId(self.scales.len() as u8 - 1)
    }

    /// Adds at most one caveat about a fighter's levels. Its name says enough alone, since most reports show only
    /// names.
    fn note_levels(&mut self, fighter: &Fighter) {
        let tables = &self.content.tables;
        let (subject, reason) = match std::mem::replace(&mut self.accuracy, Accuracy::Stated) {
            _ if tables.is_past_bases(fighter.rank, fighter.level) => {
                ("level (past the tables)", "the last known bases stand in")
            }
            Accuracy::PastTables => ("skill level (past the tables)", "the last known flat numbers stand in"),
            Accuracy::Estimated => ("skill level (outside the tables)", "some flat numbers are estimated"),
            Accuracy::Stated => return,
        };
        let reason = format!("at that level, {reason} for {}", tables.rank(fighter.rank).name);
        let caveat = Caveat { name: format!("{}'s {subject}", fighter.name), fidelity: Fidelity::Approximate(reason) };
        if !self.caveats.contains(&caveat) {
            self.caveats.push(caveat);
        }
    }
}

impl Ruleset for Matchup {
    type State = State;
    type Choice = Choice;
    type Ruling = Ruling;
    type Refusal = Refusal;
    type Event = Event;

    fn start(&self, rolls: Rolls, sink: &mut impl Sink<Event>) -> State {
        let mut state = State::new(Arc::clone(&self.config), rolls);
        Fight::new(&mut state, sink).open(self.fighters.iter().zip(&self.titles), &self.by_lot);
        state
    }

    fn waiting(&self, state: &State) -> impl Iterator<Item = Seat> {
        state.acting_unit().map(|unit| Seat(unit.0)).into_iter()
    }

    fn legal(&self, state: &State, seat: Seat) -> Vec<Choice> {
        if state.acting_unit() == Some(UnitId(seat.0)) { state.legal() } else { Vec::new() }
    }

    fn pass(&self, state: &State, seat: Seat) -> Choice {
        Choice::EndTurn { stand: state[UnitId(seat.0)].cell }
    }

    fn choose(&self, state: &mut State, _: Seat) -> Choice {
        state.choose()
    }

    fn apply(&self, state: &mut State, seat: Seat, choice: Choice, sink: &mut impl Sink<Event>) -> Result<(), Refusal> {
        state.check(UnitId(seat.0), choice)?;
        Fight::new(state, sink).play(choice);
        Ok(())
    }

    fn rule(&self, state: &mut State, ruling: &Ruling, sink: &mut impl Sink<Event>) -> Result<(), Refusal> {
        Fight::new(state, sink).rule(ruling)
    }

    fn stop(&self, state: &mut State, winner: Option<Side>, sink: &mut impl Sink<Event>) {
        Fight::new(state, sink).conclude(winner, false);
    }

    fn reseed(&self, state: &mut State, rolls: Rolls) {
        state.rolls = rolls;
    }

    fn progress(&self, state: &State) -> Progress {
        state.progress()
    }

    fn outcome(&self, state: &State) -> Option<Outcome> {
        state.outcome
    }

    fn play_out(&self, mut state: State, sink: &mut impl Sink<Event>) -> Outcome {
        Fight::new(&mut state, sink).play_out()
    }
}
