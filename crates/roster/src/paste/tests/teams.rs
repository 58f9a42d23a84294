//! `Team:` lines.

use super::*;
use crate::roster::SavedTeam;

fn sheet(name: &str) -> String {
    BASE.replace("Ovrin", name)
}

fn lineups(result: &PasteResult) -> Vec<String> {
    let lineup =
        |team: &SavedTeam| format!("{}: {}", team.name, team.members.iter().map(|member| &member.name).join(" "));
    result.teams.iter().map(|(_, team)| lineup(team)).collect()
}

fn against_samples(text: &str) -> PasteResult {
    let roster = sample_roster();
    read(text, glossary()).complete_from(&crate::paste::Known {
        fighters: &roster.fighters,
        teams: &roster.teams,
        ..Default::default()
    })
}

#[test]
fn a_team_line_heads_sheets_or_stands_in_them_or_lists_them() {
    let [ann, ben, cat] = ["Ann", "Ben", "Cat"].map(sheet);
    for text in [
        format!("Team: Red\n{ann}\n{ben}\n\nTeam: Blue\n{cat}"),
        format!("Team 1: Red\n{ann}\n{ben}\n\n**Team Blue:**\n{cat}"),
        format!("{ann}\nTeam: Red\n{ben}\nteam: red\n{cat}\nTeam: Blue").replace('\n', " "),
        format!("{ann}\n{ben}\n{cat}\nTeam: Red = Ann, ben\nTeam Blue: Cat"),
        "Team,Name,Class,Level,Rating\nRed,Ann,Sage,112,5M\nRed,Ben,Sage,112,5M\nBlue,Cat,Sage,112,5M".to_owned(),
    ] {
        let result = reading(&text);
        assert_eq!(
            (lineups(&result), result.problems, result.skipped),
            (vec!["Red: Ann Ben".into(), "Blue: Cat".into()], vec![], vec![]),
            "{text}"
        );
    }
    assert_eq!(lineups(&reading(&format!("{ann}\n{ben}\nTeam: Red"))), ["Red: Ann Ben"]);
}

#[test]
fn one_members_sheet_joins_a_saved_team_and_never_empties_it() {
    let dawn = &sample_roster().teams[0];
    assert_eq!(against_samples("Name: Brannock HP: 2.3M Team: dawn").teams[0].1.members, dawn.members);
    let fifth = against_samples(&format!("{BASE}\nTeam: Dawn"));
    assert!(
        fifth.accepted.len() == 1
            && fifth.teams.is_empty()
            && fifth.problems[0].message.contains("it would have 5 fighters")
    );
    assert_eq!(lineups(&against_samples("Team: Dawn = Brannock, Garrow")), ["Dawn: Brannock Garrow"]);
}

#[test]
fn a_team_waits_for_its_refused_fighter_and_is_saved_after_the_fix() {
    let text = format!("Team: Red\n{}\n{}", sheet("Ann"), sheet("Ben").replace("402K", "402"));
    let first = reading(&text);
    assert!(first.teams.is_empty() && first.problems[1].message.contains("the team Red is not saved"));
    let known = first.into_fighters();
    let second = read(&fixed(&text, &[], "ATK 402K"), glossary()).except(&["Ann".into()]).complete(&known);
    assert_eq!((lineups(&second), second.accepted.len()), (vec!["Red: Ann Ben".to_owned()], 1));
}
