//! The opponent's best reply.

use super::*;

/// A fells anybody beside it before they act, and falls to any Poke. Each opponent is a team that stands in one cell.
fn against(opponents: Vec<Member>) -> Roster {
    let a = fighter("A", &["Jab"]).hp(50.0).rooted().spd(20_000.0);
    let mut roster = roster([a].into_iter().chain(opponents));
    for (fighter, column) in roster.fighters.iter().zip([9, 12, 12]) {
        let mut team = SavedTeam::new(&format!("Team {}", fighter.name), [&*fighter.name]);
        team.members[0].cell = Some(cell(column, 10));
        roster.teams.push(team);
    }
    roster
}

#[test]
fn a_formation_that_always_wins_is_shown_with_the_reply_that_always_beats_it() {
    let roster = against(vec![fighter("B", &["Poke"]).hp(50.0).rooted()]);
    let advice = advise(&roster, &request(Topic::Formation, "Team A", "Team B"));
    let best = advice.suggestions().next().unwrap();
    let reply = best.reply.as_ref().unwrap();
    assert_eq!((best.team.members[0].cell, best.wins.after, reply.wins), (Some(cell(12, 10)), 1.0, 0.0));
    assert_ne!(reply.after.members[0].cell, Some(cell(12, 10)));
    assert_eq!(advice.reply.map(|reply| (reply.wins, reply.steps)), Some((0.0, vec![])));
}

#[test]
fn the_worst_case_is_against_the_hardest_of_the_opponents() {
    let [weak, strong] = [("B", 50.0), ("C", 5_000.0)].map(|(name, hp)| fighter(name, &["Poke"]).hp(hp).rooted());
    let advice = advise(&against(vec![weak, strong]), &request(Topic::Formation, "Team A", "Team B | Team C"));
    let best = advice.suggestions().next().unwrap();
    let reply = best.reply.as_ref().unwrap();
    assert_eq!(best.by_opponent, [1.0, 0.0]);
    assert_eq!(((100.0 * best.wins.after).round(), reply.wins, reply.before.title()), (50.0, 0.0, "Team C".into()));
}

#[test]
fn a_build_is_answered_with_a_swap_that_the_opponent_owns() {
    // With Poke, A fells B in two turns. B is faster, and with a Poke of its own it would fell A in one.
    let a = owning(fighter("A", &[]).hp(50.0), &["Poke"]);
    let b = owning(fighter("B", &[]).hp(150.0).spd(20_000.0), &["Poke"]);
    let advice = advise(&roster([a, b]), &request(Topic::Build { assume: false }, "A", "B"));
    let best = advice.suggestions().next().unwrap();
    let reply = best.reply.as_ref().unwrap();
    assert_eq!((best.wins.after, reply.wins), (1.0, 0.0));
    assert!(reply.after.members[0].fighter.techniques.iter().any(|skill| skill.id == POKE));
}
