//! What an onlooker can see of a fight at one moment.

use itertools::Itertools;
use ringside_engine::Side;

use super::State;
use super::unit::Unit;
use crate::content::{Status, StatusGroup, StatusKind};
use crate::event::{Role, UnitId, Vitals};
use crate::grid::Cell;
use crate::stat::Stat;

/// A snapshot shows the order of this many coming turns.
const FORECAST: usize = 10;

/// A snapshot of what an onlooker can see of a fight, for views to draw.
#[derive(Debug)]
pub struct Snapshot {
    pub round: u16,
    /// The fighters, fallen or not, and then the creatures on the board.
    pub units: Vec<UnitSnapshot>,
    pub acting: Option<UnitId>,
    /// These units take the next turns, if nobody's SPD changes.
    pub order: Vec<UnitId>,
    /// A duel has no field.
    pub field: Option<Field>,
}

/// The board's terrain in a snapshot: walls, fires, Blast Spirits and the area of the last cast.
#[derive(Debug)]
pub struct Field {
    pub walls: Vec<Cell>,
    pub fires: Vec<Cell>,
    pub spirits: Vec<Cell>,
    /// The last Technique that was cast, and the cells that it covered.
    pub last_cast: Option<(&'static str, Vec<Cell>)>,
}

/// One unit as a snapshot of the fight shows it.
#[derive(Debug)]
pub struct UnitSnapshot {
    pub id: UnitId,
    /// A creature's own name. A fighter's is in the setup.
    pub creature: Option<&'static str>,
    pub owner: UnitId,
    /// For a Clone, the fighter whose stats it copies, or whose creature's.
    pub model: Option<UnitId>,
    pub side: Side,
    pub role: Role,
    pub cell: Cell,
    pub vitals: Vitals,
    /// The core stats are in the order of [`Stat::CORE`].
    pub core: [f64; 4],
    pub statuses: Vec<StatusSnapshot>,
    /// Each Technique comes with the number of the unit's turns until it is ready, or `None` if it is used up.
    pub cooldowns: Vec<(&'static str, Option<u16>)>,
    /// The gauge and its size, while an adult Fantomon waits to come out.
    pub fantasmia: Option<(u16, u16)>,
}

/// One of a unit's statuses as a snapshot of the fight shows it.
#[derive(Debug)]
pub struct StatusSnapshot {
    pub status: &'static Status,
    pub stacks: u8,
    pub turns_left: Option<u16>,
}

impl Snapshot {
    pub fn unit(&self, id: UnitId) -> Option<&UnitSnapshot> {
        self.units.iter().find(|unit| unit.id == id)
    }
}

impl State {
    pub fn snapshot(&self) -> Snapshot {
        let field = self.has_grid().then(|| Field {
            walls: self.content().tables.stage.walls.clone(),
            fires: self.ground_cells(false),
            spirits: self.ground_cells(true),
            last_cast: self.last_cast.map(|cast| {
                let area = cast.technique.footprint(cast.aim - cast.from, cast.heading).map(|cell| cast.from + cell);
                (cast.technique.name.as_str(), area.unique().collect())
            }),
        });
        let units = (self.fighters | self.living).map(|unit| self.unit_snapshot(&self[unit])).collect();
        Snapshot { round: self.round, units, acting: self.acting_unit(), order: self.turn_order(), field }
    }

    fn unit_snapshot(&self, unit: &Unit) -> UnitSnapshot {
        let shown = unit
            .held
            .of(StatusGroup::All)
            .filter(|held| !matches!(held.status.kind, StatusKind::Passive | StatusKind::Shield));
        let statuses = shown.filter(|held| !held.status.quiet || held.stacks > 1).map(|held| {
            let now = if held.status.summary.counts_creators_turns { self[held.creator].turns } else { unit.turns };
            StatusSnapshot {
                status: held.status,
                stacks: held.stacks,
                turns_left: held.until_turn.map(|end| end.saturating_sub(now)),
            }
        });
        let next_turn = unit.turns + u16::from(self.acting_unit() != Some(unit.id));
        let cooldowns = unit.slots.iter().map(|slot| {
            let ready_in = if slot.is_spent { None } else { Some(slot.ready_on.saturating_sub(next_turn)) };
            (slot.technique.name.as_str(), ready_in)
        });
        UnitSnapshot {
            id: unit.id,
            creature: unit.creature,
            owner: unit.owner,
            model: unit.link.map(|link| self[link].owner),
            side: unit.side,
            role: unit.role,
            cell: unit.cell,
            vitals: unit.vitals(),
            core: Stat::CORE.map(|stat| self.current_stat(unit.id, stat)),
            statuses: statuses.collect(),
            cooldowns: cooldowns.collect(),
            fantasmia: unit
                .gauge
                .filter(|gauge| !gauge.out)
                .map(|gauge| (gauge.fantasmia as u16, gauge.adult.fantasmia.1)),
        }
    }

    fn turn_order(&self) -> Vec<UnitId> {
        if self.outcome.is_some() {
            return Vec::new();
        }
        let turns = (self.living - self.clones).flat_map(|id| {
            let unit = &self[id];
            let (first, place) =
                if self.acting_unit() == Some(id) { (self.now + self.interval(id), self.serial) } else { unit.due };
            let life = unit.last_turn.map_or(FORECAST, |last| last.saturating_sub(unit.turns).into());
            (0..life.min(FORECAST)).map(move |turn| (first + turn as f64 * self.interval(id), place, id))
        });
        turns.sorted_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1))).take(FORECAST).map(|turn| turn.2).collect()
    }
}
