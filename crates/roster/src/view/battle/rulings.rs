//! Reads what a referee types: a status, or a cell.

use itertools::Itertools;
use ringside_arena::content::{Content, Status};
use ringside_arena::grid::Cell;
use ringside_arena::setup::Member;
use ringside_arena::{Ruling, State};
use ringside_engine::Side;
use ringside_engine::names::Index;
use ringside_referee::Refusal;
use ringside_referee::plugin::{RulingRequest, Rulings};
use ringside_referee::typed::typed_hp;

use super::BattleView;
use crate::Arena;

/// A label alone, such as Erosion, means its first version.
fn effects(content: &Content) -> Index<&Status> {
    let mut effects = Index::default();
    for (label, versions) in
        &content.statuses.iter().filter(|status| status.can_be_ruled()).chunk_by(|status| status.label())
    {
        for (at, status) in versions.enumerate() {
            effects.add(&status.name, (at == 0).then_some(label), status);
        }
    }
    effects
}

fn effect<'a>(content: &'a Content, typed: &str) -> Result<&'a Status, Refusal> {
    Ok(*effects(content).look_up("status", typed)?)
}

impl Rulings for Arena {
    fn read_ruling(&self, state: &State, request: &RulingRequest) -> Result<Ruling, Refusal> {
        let view = BattleView::new(&self.0, state);
        let content = self.0.content();
        match request {
            RulingRequest::Hp { unit, hp } => {
                let unit = view.find(unit)?;
                Ok(Ruling::Hp { unit: unit.id, hp: typed_hp(unit.vitals, hp)? })
            }
            RulingRequest::AddEffect { unit, effect: typed, turns } => Ok(Ruling::Add {
                unit: view.find(unit)?.id,
                status: effect(content, typed)?.name.clone(),
                turns: *turns,
            }),
            RulingRequest::RemoveEffect { unit, effect: typed } => {
                let unit = view.find(unit)?.id;
                let is_shield = typed.trim().eq_ignore_ascii_case("Shield");
                let label = if is_shield { "Shield" } else { effect(content, typed)?.label() };
                Ok(Ruling::Remove { unit, status: label.to_owned() })
            }
            RulingRequest::Award { .. } | RulingRequest::Reinforce { .. } => Err(request.unsupported()),
        }
    }

    fn unit_names(&self, state: &State) -> Vec<String> {
        let view = BattleView::new(&self.0, state);
        view.snapshot.units.iter().map(|unit| view.label(unit)).collect()
    }

    fn effect_names(&self) -> Vec<String> {
        effects(self.0.content()).suggest("").map(String::from).collect()
    }
}

/// The error for a starting cell that is not in a side's box, with the corners of that box.
#[derive(Debug, thiserror::Error)]
#[error("a starting cell is a column and a row, for this side between {} and {}", .0[0], .0[1])]
struct OutsideBox([Cell; 2]);

/// Gives a member the starting cell that was typed, which is read as the board shows it. Whoever had that cell goes
/// back to a usual one.
pub fn place(
    content: &Content,
    side: Side,
    member: &mut Member,
    others: Vec<&mut Member>,
    text: &str,
) -> Result<(), Refusal> {
    let stage = &content.tables.stage;
    let numbers = text.split(|c: char| !c.is_ascii_digit()).filter(|digits| !digits.is_empty()).map(str::parse);
    let cell = numbers
        .collect::<Result<Vec<i8>, _>>()
        .ok()
        .and_then(|numbers| Cell::try_from(<[i8; 2]>::try_from(numbers).ok()?).ok());
    let cell = cell
        .map(|cell| cell.seen_by(side))
        .filter(|&cell| stage.in_box(cell))
        .ok_or_else(|| Refusal::game(OutsideBox(stage.deployment.map(|cell| cell.seen_by(side)))))?;
    for other in others {
        if other.cell == Some(cell) {
            other.cell = None;
        }
    }
    member.cell = Some(cell);
    Ok(())
}
