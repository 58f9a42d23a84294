//! Of two teams here the one with the higher number always wins, and equals are even.

use ringside_arena::scenario::{content_with_props, fight, fighter};
use ringside_arena::setup::{Rules, Team};
use ringside_arena::stat::Stat;

use super::*;
use crate::roster::{Roster, SavedTeam};

const TEAMS: [(&str, u8); 7] =
    [("Ash", 1), ("Birch Grove", 2), ("Cedar", 3), ("Team 4", 4), ("Rock vs Roll", 1), ("Twin", 1), ("Willow", 1)];

fn roster(teams: &[(&str, u8)]) -> Roster {
    let fighter = |&(name, power): &(&str, u8)| {
        fighter(name, &["Poke"]).hp(50.0).amount(Stat::Hp, 100.0 * f64::from(power).powi(2)).fighter
    };
    let saved = teams.iter().map(|&(name, _)| SavedTeam::new(name, [name]));
    Roster {
        fighters: teams.iter().map(fighter).collect(),
        teams: saved.collect(),
        ..Roster::empty(crate::samples::tests::glossary())
    }
}

fn read(text: &str, format: Format) -> Result<BracketDraw, DrawError> {
    BracketDraw::read(text, format, Rules::Arena, &roster(&TEAMS))
}

/// The first round, and the results that were locked or follow from them.
fn shape(text: &str) -> (String, String) {
    let draw = read(text, Format::Knockout).unwrap_or_else(|why| panic!("{text}: {why}"));
    let initial = |team: Entrant| draw.teams[team.0].title().remove(0);
    let results = draw.results.iter().map(|result| String::from_iter(result.map(initial))).join(" ");
    (draw.lines.iter().map(|line| line.map_or('-', initial)).collect(), results)
}

fn project(draw: BracketDraw) -> BracketForecast {
    let switches = fight([], []).rounds(100).switches;
    Tournament { estimator: Estimator::new(content_with_props(), []), draw, switches, seed: Seed(1) }
        .project(&Effort::new(6_000, None))
        .unwrap()
}

/// Returns each team's chances, rounded to the nearest 5%.
fn chances(text: &str, format: Format) -> Vec<Vec<f64>> {
    let rounded = |chances: Vec<f64>| chances.into_iter().map(|chance| (20.0 * chance).round() / 20.0).collect();
    project(read(text, format).unwrap()).chances.into_iter().map(rounded).collect()
}

#[test]
fn pairings_read_the_same_however_they_are_written() {
    for text in [
        "Ash vs Birch Grove\nCedar vs Team 4",
        "Ash vs Birch Grove Cedar vs Team 4",
        "ASH v. birch grove; cedar VS team4",
        "Here is the draw, good luck Ash!\n\n**Round 1**\n1. Ash vs Brich Grove\r\n2) **Cedar** x **Team 4**\nwe can beat them",
        "Match 1: Ash 🆚 Birch Grove\nMatch 2: Cedar versus Team 4",
        "Ash\nBirch Grove\nCeder\nTeam 4",
        "Ash, Birch Grove, Cedar, Team 4",
        "Ash - Birch Grove\nCedar - Team 4",
    ] {
        assert_eq!(shape(text), ("ABCT".into(), String::new()), "{text}");
    }
    assert_eq!(shape("Rock vs Roll vs Ash").0, "RA");
}

#[test]
fn two_names_on_a_line_among_matches_are_a_match_and_never_two_byes() {
    for second in
        ["Cedar - Team 4", "Cedar – Taem 4", "Cedar / Team 4", "Cedar: Team 4", "Cedar\tTeam 4", "| Cedar | Team 4 |"]
    {
        assert_eq!(shape(&format!("Ash vs Birch Grove\n{second}")).0, "ABCT", "{second}");
    }
    assert_eq!([shape("Ash vs Birch Grove Cedar - Twin").0, shape("Ash vs Birch Grove\nCedar-Twin").0], ["ABCT"; 2]);
    let unclear = read("Ash vs Birch Grove, Cedar, Twin", Format::Knockout).err();
    assert_eq!(unclear, Some(DrawError::MatchOrByes("Cedar".into(), "Twin".into())));
}

#[test]
fn words_beside_a_match_are_listed_as_not_read() {
    assert_eq!(
        read("Ash vs Cedar (Cedar forfeits)\ngood luck", Format::Knockout).unwrap().skipped,
        ["Cedar forfeits", "good luck"]
    );
}

#[test]
fn a_result_reads_the_same_however_it_is_written() {
    for result in [
        "Ash lost to Cedar",
        "Ash < Cedar",
        "Ash 1-2 Cedar",
        "Ash 0 - 3 Cedar",
        "Ash vs Cedar 1-2",
        "Ash - Cedar 1-2",
        "Ash 1 Cedar 2",
        "Ash vs Cedar: Cedar won",
        "Ash vs Cedar (winner: Cedar)",
        "Ash vs Cedar -> Cedar",
        "Ash vs Cedar\nCedar beat Ash",
    ] {
        assert_eq!(shape(&format!("{result}\nTwin vs Willow")), ("ACTW".into(), "CA".into()), "{result}");
    }
}

#[test]
fn a_team_without_an_opponent_has_a_bye() {
    for text in
        ["Cedar vs bye\nAsh vs Twin", "Cedar (bye)\nAsh vs Twin", "Cedar\nAsh vs Twin", "BYE vs Cedar, Ash vs Twin"]
    {
        assert_eq!(shape(text).0, "C-AT", "{text}");
    }
    assert_eq!(chances("Ash, Twin, Cedar", Format::Knockout), [[0.5, 0.0], [0.5, 0.0], [1.0, 1.0]]);
}

#[test]
fn a_mistake_names_its_cause() {
    let refusal = |text| read(text, Format::Knockout).err().map(|why| why.to_string()).unwrap_or_default();
    for (text, cause) in [
        ("Ash vs Sycamore", "no saved team \"Sycamore\""),
        ("Oak vs Elm\nAsh vs Cedar", "no saved team \"Oak\""),
        ("Ash, Oak, Cedar", "no saved team \"Oak\""),
        ("hello", "this names 0"),
        ("Ash vs ash", "cannot meet itself"),
        ("Ash vs Cedar\nAsh vs Twin", "Ash is in the first round twice"),
        ("Ash 1-1 Cedar", "level score"),
        ("Ash beat Cedar\nCedar beat Ash", "Cedar beating Ash cannot stand"),
        ("Ash beat Cedar\nTwin vs Willow\nCedar beat Twin", "Cedar beating Twin cannot stand"),
        ("Ash vs Cedar\nTwin vs Willow\nAsh beat Twin\nAsh beat Willow", "Ash beating Willow cannot stand"),
    ] {
        assert!(refusal(text).contains(cause), "{text}: {}", refusal(text));
    }
}

#[test]
fn a_knockouts_chances_multiply_through_its_rounds() {
    assert_eq!(chances("Ash vs Twin, Willow vs Rock vs Roll", Format::Knockout), [[0.5, 0.25]; 4]);
    let expected = [[0.0, 0.0], [1.0, 1.0], [0.5, 0.0], [0.5, 0.0]];
    assert_eq!(chances("Ash vs Cedar, Twin vs Willow", Format::Knockout), expected);
}

#[test]
fn a_finished_match_stands_against_the_odds_and_settles_those_before_it() {
    // Between equals the lot decides, and a team keeps its lot. So of the three that are left, each wins a third.
    let upset = project(read("Ash beat Cedar, Twin vs Willow", Format::Knockout).unwrap()).chances.concat();
    let expected = [1.0, 1.0 / 3.0, 0.0, 0.0, 0.5, 1.0 / 3.0, 0.5, 1.0 / 3.0];
    assert!(upset.iter().zip(expected).all(|(chance, expected)| (chance - expected).abs() < 0.05), "{upset:?}");
    let over =
        project(read("Ash vs Cedar, Twin vs Team 4, Twin beat Ash, Cedar beat Team 4", Format::Knockout).unwrap());
    assert_eq!((over.played, over.margin), (0, 0.0));
    assert_eq!(over.chances, [[1.0, 0.0], [0.0, 0.0], [1.0, 1.0], [0.0, 0.0]]);
    assert_eq!(over.is_certain, [[true; 2]; 4]);
}

#[test]
fn the_margin_has_what_is_not_known_in_it_and_only_a_bye_is_certain() {
    let [known, tied] = ["Cedar vs bye, Ash vs Team 4", "Cedar vs bye, Ash vs Twin"]
        .map(|text| project(read(text, Format::Knockout).unwrap()));
    // A chance that is 0 or 1 by a lot has a standard deviation of a half.
    assert!(known.margin < 0.02 && tied.margin >= 0.5, "{} and {}", known.margin, tied.margin);
    assert_eq!(known.is_certain, [[true, false], [false, false], [false, false]]);
}

#[test]
fn a_round_robin_counts_wins_and_shares_a_tie() {
    let outlook = project(read("Ash, Birch Grove, Cedar", Format::RoundRobin).unwrap());
    assert_eq!((&outlook.mean_wins, &outlook.stages), (&Some(vec![0.0, 1.0, 2.0]), &vec![2, 1]));
    assert_eq!(outlook.ranking().collect_vec(), [2, 1, 0]);
    // With the upset, each has one win.
    assert_eq!(chances("Ash vs Birch Grove\nAsh beat Cedar", Format::RoundRobin), [[0.65, 0.35]; 3]);
}

#[test]
fn the_games_256_places_fill_each_round_and_one_more_is_refused() {
    let names = (1..=257).map(|number| format!("Squad {number}")).collect_vec();
    let roster =
        roster(&names.iter().zip([1, 2, 1].into_iter().cycle()).map(|(name, power)| (&**name, power)).collect_vec());
    let draw = |count: usize| BracketDraw::read(&names[..count].join("\n"), Format::Knockout, Rules::Arena, &roster);
    assert_eq!(draw(257).err(), Some(DrawError::Size(257)));
    let outlook = project(draw(256).unwrap());
    let filled = (0..8).map(|stage| outlook.chances.iter().map(|own| own[stage]).sum::<f64>().round() as usize);
    assert!(
        outlook.stages == [128, 64, 32, 16, 8, 4, 2, 1] && filled.eq(outlook.stages.clone()) && outlook.played <= 6_000
    );
    assert_eq!(outlook.thirds.unwrap().iter().sum::<f64>().round(), 1.0);
}

#[test]
fn the_losers_of_the_semi_finals_meet_for_third() {
    let thirds =
        |text| project(read(text, Format::Knockout).unwrap()).thirds.unwrap().into_iter().map(f64::round).collect_vec();
    assert_eq!(thirds("Ash vs Team 4, Birch Grove vs Cedar"), [0.0, 0.0, 1.0, 0.0]);
    assert_eq!(thirds("Ash lost to Team 4, Birch Grove lost to Cedar, Ash beat Birch Grove"), [1.0, 0.0, 0.0, 0.0]);
    assert_eq!(thirds("Ash vs Cedar, Team 4 vs bye"), [1.0, 0.0, 0.0]);
}

#[test]
fn a_bye_on_a_line_is_an_empty_place() {
    assert_eq!(shape("1. Ash\n2. bye\n3. Cedar\n4. Twin").0, "A-CT");
    assert_eq!(shape("Ash vs Cedar\nbye vs bye\nTwin vs Willow").0, "AC--TW");
}

#[test]
fn teams_by_class_and_rating_read_the_same_however_they_are_pasted() {
    let teams = |text: &str| {
        let draw = read(text, Format::Knockout).unwrap_or_else(|why| panic!("{text}: {why}"));
        let team = |team: &Team| {
            format!("{}={}", team.title(), team.members.iter().map(|member| &member.fighter.name).join("+"))
        };
        (draw.teams.iter().map(team).join(" "), draw.lines.len(), draw.skipped)
    };
    let expected = ("Iron Pact=Guardian 7.8M+Destroyer 6M Gale=Conqueror 6.6M".to_owned(), 2, vec![]);
    for text in [
        "Iron Pact: Guardian 7.8M, Destroyer 6M\nGale: Conqueror 6.6M",
        "1. **Iron Pact** - guardian 7,8M / destroyer 6.0M\n\n2. Gale (Conqueror 6.6M)",
        "Iron Pact\tGuardian 7.8M\tDestroyer 6M\nGale\tConqueror 6.6M",
        "Iron Pact: Guardian 7.8M, Destroyer 6M Gale: Conqueror 6.6M",
        "\"Iron Pact\",\"Guardian 7.8M\",\"Destroyer 6M\"\n\"Gale\",\"Conqueror 6.6M\"",
        "Iron Pact: Guardian 7.8M, Destroyer 6M vs Gale: Conqueror 6.6M",
        "Gale = Conqueror 6.6M\nIron Pact = Guardian 7.8M Destroyer 6M\nIron Pact vs Gale",
    ] {
        assert_eq!(teams(text), expected, "{text}");
    }
    assert_eq!(teams("Ash vs Guardian 7M").0, "Ash=Ash Team 1=Guardian 7M");
    assert_eq!(teams("Frost: Guardian 7M, seen on Monday\nGale: Guardian 6M").0, "Frost=Guardian 7M Gale=Guardian 6M");
    let misspelt = read("Frost: Guardian 7M, Zzz 6.6M, Destroyer 6M\nAsh", Format::Knockout);
    assert_eq!(misspelt.err(), Some(DrawError::NoClass("Zzz 6.6M".into())));
}

#[test]
fn a_saved_bracket_takes_only_open_matches_and_a_path_follows_it() {
    let roster = roster(&TEAMS);
    let terms = BracketTerms {
        format: Format::Knockout,
        switches: fight([], []).rounds(100).switches,
        seed: Seed(1),
        fights: 600,
    };
    let mut saved =
        SavedBracket::new(&roster, &read("Ash vs Cedar, Birch Grove vs Team 4", Format::Knockout).unwrap(), terms);
    let [ash, cedar, birch, four] = [0, 1, 2, 3].map(Entrant);
    assert_eq!(
        [saved.record([ash, birch]), saved.record([cedar, ash]), saved.record([ash, cedar])],
        [Err(DrawError::NotOpen), Ok(()), Err(DrawError::NotOpen)]
    );
    let path = project(saved.tournament(&roster).unwrap().draw).path(cedar, &Effort::new(100, None)).unwrap();
    let [Leg { teams: Some(2), opponents, .. }] = &path.legs[..] else { panic!("Cedar has only the final left") };
    assert_eq!((opponents[0].0, opponents[0].2, path.field()), (four, 0.0, vec![four]));
    saved.record([four, birch]).unwrap();
    assert_eq!(saved.outline().unwrap().open_matches(), [[cedar, four], [ash, birch]]);
}
