//! Where the fighters that nobody placed start in one world.

use itertools::Itertools;
use ringside_engine::Rolls;

use crate::content::Content;
use crate::setup::Team;

/// The subjects of the teams' rolls, given their fighters' names. Those of two teams are never the same.
pub fn subjects(names: &[Vec<String>; 2]) -> [String; 2] {
    let [first, mut second] = names.each_ref().map(|names| format!("formation {}", names.join("\n")));
    if first == second {
        second.push('\n');
    }
    [first, second]
}

/// A team takes one of the usual formations, or its mirror image. Fighters of one role take its places by lot.
pub fn draw(content: &Content, team: &mut Team, mut rolls: Rolls) {
    let formations = &content.tables.typical.formations;
    let formation = formations[rolls.below(formations.len())];
    let formation = if rolls.chance(0.5) { formation.map(|cell| cell.flipped()) } else { formation };
    let tickets = team.members.iter().map(|_| rolls.below(usize::from(u16::MAX))).collect_vec();
    let cells = team.cells_in(content, formation, |member| tickets[member]);
    for (member, cell) in team.members.iter_mut().zip(cells) {
        member.cell = Some(cell);
    }
}
