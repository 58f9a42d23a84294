mod estimates;
mod worlds;

use ringside_arena::details::{FirstFall, Measure};
use ringside_arena::event::UnitId;
use ringside_arena::scenario::{UNIT, content_with_props, fight, fighter};
use ringside_arena::setup::{Member, SwitchChoices};
use ringside_engine::UncertainMatch;

use super::*;
use crate::paste;
use crate::roster::Roster;
use crate::samples::tests::{glossary, sample_roster, sample_worlds};

fn props() -> Estimator {
    Estimator::new(content_with_props(), [])
}

fn forecast(setup: Setup, fights: Option<u32>) -> MatchForecast {
    let question = OddsQuestion::new(setup.rounds(100), Seed(1), fights);
    question.forecast(question.worlds(&props()).unwrap(), &question.effort(None), |_, _| ()).unwrap()
}

fn between(roster: &Roster, sides: [&str; 2]) -> Setup {
    roster.setup(sides, SwitchChoices::default()).unwrap().0
}

/// When two of these fighters meet, the one that goes first wins.
fn duellist(name: &str, row: i8) -> Member {
    fighter(name, &["Poke"]).hp(50.0).at(11, row)
}

#[test]
fn a_match_that_a_tie_in_speed_decides_is_even_and_hangs_on_the_tie() {
    let MatchForecast { odds, key_unknowns, .. } = forecast(fight([duellist("A", 10)], [duellist("B", 11)]), Some(800));
    let (low, high) = odds.spread(Side(0)).range();
    assert_eq!((odds.share(Side(0)), key_unknowns), (0.5, vec![Unknown::Tie(UnitId(0), UnitId(1))]));
    assert!(low < 0.01 && high > 0.99, "{low} to {high}");
}

#[test]
fn digits_that_the_screen_cut_off_decide_a_near_tie_by_how_they_may_fall() {
    // 402K is 402,000 to 402,999, so it is above 402,250 three times in four.
    let mut cut = duellist("A", 10).spd(402_000.0);
    cut.fighter.unseen.digits.push(Stat::Spd);
    let MatchForecast { odds, key_unknowns, .. } =
        forecast(fight([cut], [duellist("B", 11).spd(402_250.0)]), Some(8_000));
    assert_eq!(((20.0 * odds.share(Side(0))).round(), key_unknowns), (15.0, vec![Unknown::Digits(UnitId(0))]));
}

#[test]
fn a_mirror_match_is_within_sampling_error_of_even() {
    let odds = forecast(between(&sample_roster(), ["Dawn", "Dawn"]), Some(1_600)).odds;
    let (low, high) = odds.spread(Side(0)).interval();
    assert!((odds.share(Side(0)) - odds.share(Side(1))).abs() / 2.0 < 0.8 * (high - low), "{low} to {high}");
}

#[test]
fn the_order_in_which_names_are_typed_changes_nothing() {
    let roster = sample_roster();
    let odds = |order: [usize; 8]| {
        let names = order.map(|place| &*roster.fighters[place].name);
        forecast(between(&roster, [&names[..4].join(","), &names[4..].join(",")]), Some(40)).odds
    };
    assert_eq!(odds([0, 1, 2, 3, 4, 5, 6, 7]), odds([2, 0, 3, 1, 7, 6, 5, 4]));
}

#[test]
fn a_short_sheet_is_a_match_for_the_whole_one_that_it_was_cut_from() {
    let mut roster = sample_roster();
    let short = roster.fighters[..4].iter().map(|whole| {
        let template = paste::filled_template(glossary().content, whole).replace("Name: ", "Name: Short ");
        let is_secondary =
            |line: &&str| Stat::on_screen().skip(4).any(|stat| line.starts_with(&format!("{}:", stat.label())));
        template.lines().filter(|line| !is_secondary(line)).join("\n")
    });
    let short = paste::read(&short.collect_vec().join("\n"), glossary()).complete(&[]).into_fighters();
    let names = short.iter().map(|fighter| &fighter.name).join(",");
    roster.fighters.extend(short);
    let (low, high) = forecast(between(&roster, ["Dawn", &names]), Some(400)).odds.spread(Side(0)).range();
    assert!(low < 0.5 && 0.5 < high && high - low > 0.2, "{low} to {high}");
}

#[test]
fn without_a_number_of_fights_it_stops_when_the_chance_is_known_to_about_a_point() {
    let lopsided = forecast(fight([duellist("A", 10)], [duellist("B", 11).asleep()]), None).odds;
    // Wilson's interval for no loss in n fights is 3.84 / (n + 3.84) wide. That is 2.5 points at 150.
    assert_eq!((lopsided.share(Side(0)), lopsided.fights), (1.0, 256));

    let gambler = |name, row| duellist(name, row).hp(1_200.0).share(Stat::CritRate, 0.5);
    let open = forecast(fight([gambler("A", 10)], [gambler("B", 11).spd(9_999.0)]), None).odds;
    // 1.96 standard errors are 1.25 points after so many fights, and a batch has 256.
    let needed = 1.96 * 1.96 * open.share(Side(0)) * open.share(Side(1)) / (0.0125 * 0.0125);
    assert!(
        needed > 3_000.0 && (-50.0..300.0).contains(&(f64::from(open.fights) - needed)),
        "{} for {needed}",
        open.fights
    );
}

#[test]
fn drafts_are_the_first_fights_of_the_answer() {
    let question = OddsQuestion::new(between(&sample_roster(), ["Dawn", "Dusk"]), Seed(1), Some(70));
    let mut drafts = Vec::new();
    let note = |_: &Setup, odds: &Odds<Tally>| drafts.push((odds.fights, odds.turns));
    question.forecast(question.worlds(&props()).unwrap(), &question.effort(None), note).unwrap();
    let alone = [16, 32, 64].map(|fights| (fights, forecast(question.setup.clone(), Some(fights)).odds.turns));
    assert_eq!(drafts, alone);
}

#[test]
fn a_typical_win_is_still_a_win_when_its_own_fight_no_longer_is() {
    let mut question = OddsQuestion::new(fight([duellist("A", 10)], [duellist("B", 11)]).rounds(100), Seed(1), Some(8));
    let worlds = question.worlds(&props()).unwrap();
    let winner = |fight| worlds.fight(Seed(1), fight, &mut ()).winner;
    let lost = (0..8).map(FightNumber).find(|&fight| winner(fight) == Some(Side(1))).unwrap();
    assert_eq!(question.like_typical_win(&worlds, lost), None);
    question.typical_wins[0] = Some(lost);
    assert!(
        matches!(question.like_typical_win(&worlds, lost), Some(BattleSeed::Open(_, found)) if winner(found) == Some(Side(0)))
    );
}

#[test]
fn an_estimate_can_be_played_a_tenth_weaker_and_a_tenth_stronger() {
    // The first hit is worth 100, and whoever is hit second falls.
    let mut rival = duellist("B", 11).hp(95.0).spd(5_000.0);
    rival.fighter.unseen.stats.push(Stat::HealingBoost);
    let swings = OddsQuestion::new(fight([duellist("A", 10)], [rival]), Seed(0), Some(3)).swings(&props()).unwrap();
    assert_eq!(
        swings.iter().map(|swing| (swing.side, swing.weaker, swing.stronger)).collect_vec(),
        [(Side(1), 1.0, 0.0)]
    );
}

#[test]
fn details_have_the_damage_by_skill_the_first_fall_and_the_length() {
    // Three turns make a round, and A has them all. B falls to the fourth hit and C to the seventh.
    let victims = [fighter("B", &[]).hp(350.0).asleep().at(11, 11), fighter("C", &[]).hp(250.0).asleep().at(13, 14)];
    let question = OddsQuestion::new(fight([fighter("A", &["Poke"]).at(11, 10)], victims), Seed(0), Some(2));
    let details = question.details(&question.worlds(&props()).unwrap(), &question.effort(None)).unwrap().collected;
    let skills: Vec<_> =
        details.skills(UnitId(0), Measure::Dealt).map(|(skill, damage)| (skill, damage as f64 / UNIT)).collect();
    assert_eq!(skills, [("Poke", 2.0 * 600.0)]);
    let falls = [1, 2].map(|unit| details.first_fall(UnitId(unit), Side(1)));
    assert_eq!(falls, [Some(FirstFall { fights: 2, mean_round: 2.0, side_wins: 0.0 }), None]);
    assert_eq!(Vec::from_iter(details.lengths), [((3, Some(Side(0))), 2)]);
}

#[test]
fn any_number_of_threads_gives_the_same_odds() {
    let matchup = sample_worlds();
    let on = |threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| matchup.odds(Seed(5), Some(90), &Effort::new(90, None), &mut |_| ()))
    };
    assert_eq!(on(1), on(7));
}

#[test]
fn the_odds_count_the_fights_that_can_be_played_one_by_one() {
    let matchup = sample_worlds();
    let odds = matchup.odds(Seed(5), Some(30), &Effort::new(30, None), &mut |_| ()).unwrap();
    let play = |fight| matchup.fight(Seed(5), fight, &mut ());
    let outcomes = (0..30).map(FightNumber).map(play).collect_vec();
    let wins = outcomes.iter().filter(|outcome| outcome.winner == Some(Side(0)));
    let lengths = wins.map(|win| win.turns).sorted().collect_vec();
    assert_eq!(odds.share(Side(0)), lengths.len() as f64 / 30.0);
    assert_eq!(odds.turns, outcomes.iter().map(|outcome| u64::from(outcome.turns)).sum::<u64>());

    let typical = play(odds.typical_win(Side(0)).unwrap());
    assert_eq!((typical.winner, typical.turns), (Some(Side(0)), lengths[(lengths.len() - 1) / 2]));
}
