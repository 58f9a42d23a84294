//! Where the fighters that nobody placed start in one world.

use itertools::Itertools;
use ringside_engine::BattleSeed;
use ringside_engine::names::identity;

use crate::content::Content;
use crate::setup::Team;

/// Each team takes one of the usual formations, or its mirror image. Fighters of one role take its places by lot.
pub fn draw(content: &Content, teams: &mut [Team; 2], dice: BattleSeed) {
    let [first, mut second] =
        teams.each_ref().map(|team| team.members.iter().map(|member| identity(&member.fighter.name)).join("\n"));
    if first == second {
        second.push('\n');
    }
    for (team, names) in teams.iter_mut().zip([first, second]).filter(|(team, _)| !team.is_placed()) {
        let formations = &content.tables.typical.formations;
        let mut rolls = dice.world_rolls(dice.world(), &format!("formation {names}"));
        let formation = formations[rolls.below(formations.len())];
        let formation = if rolls.chance(0.5) { formation.map(|cell| cell.flipped()) } else { formation };
        let tickets = team.members.iter().map(|_| rolls.below(usize::from(u16::MAX))).collect_vec();
        let cells = team.cells_in(content, formation, |member| tickets[member]);
        for (member, cell) in team.members.iter_mut().zip(cells) {
            member.cell = Some(cell);
        }
    }
}
