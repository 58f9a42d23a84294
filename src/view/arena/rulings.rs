//! Reads what a referee types: a status, or a cell.

use itertools::Itertools;
use ringside_arena::content::{Content, Status};
use ringside_arena::grid::Cell;
use ringside_arena::setup::Member;
use ringside_engine::Side;
use ringside_engine::names::Index;

/// A label alone, such as Erosion, means its first version.
pub fn effects(content: &Content) -> Index<&Status> {
    let mut effects = Index::default();
    for (label, versions) in
        &content.statuses.iter().filter(|status| status.can_be_ruled()).chunk_by(|status| status.label())
    {
        versions.enumerate().for_each(|(at, status)| effects.add(&status.name, (at == 0).then_some(label), status));
    }
    effects
}

pub fn effect<'a>(content: &'a Content, typed: &str) -> Result<&'a Status, String> {
    effects(content).get(typed).copied().map_err(|name| format!("there is no status {name}"))
}

/// The cell is as the board shows it. Whoever had it goes back to a usual cell.
pub fn place(
    content: &Content,
    side: Side,
    member: &mut Member,
    others: Vec<&mut Member>,
    text: &str,
) -> Result<(), String> {
    let stage = &content.tables.stage;
    let numbers = text.split(|c: char| !c.is_ascii_digit()).filter(|digits| !digits.is_empty()).map(str::parse);
    let cell = numbers
        .collect::<Result<Vec<i8>, _>>()
        .ok()
        .and_then(|numbers| Cell::try_from(<[i8; 2]>::try_from(numbers).ok()?).ok());
    let cell = cell.map(|cell| cell.seen_by(side)).filter(|&cell| stage.in_box(cell)).ok_or_else(|| {
        let [corner, opposite] = stage.deployment.map(|cell| cell.seen_by(side));
        format!("a starting cell is a column and a row, for this side between {corner} and {opposite}")
    })?;
    others.into_iter().filter(|other| other.cell == Some(cell)).for_each(|other| other.cell = None);
    member.cell = Some(cell);
    Ok(())
}
