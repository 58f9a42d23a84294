use super::*;
use crate::rules::Seed;
use crate::rules::arena::stat::Stat;
use crate::rules::arena::tests::scenario::{fight, fighter};
use crate::samples::tests::sample_matchup;

const PACES: [Pace; 4] = [Pace::Slow, Pace::Fast, Pace::Highlights, Pace::Instant];

fn texts(record: &Record, pace: Pace) -> Vec<String> {
    cues(record, pace).into_iter().map(|cue| cue.post.text).collect()
}

#[test]
fn a_turn_tells_who_did_what_to_whom() {
    // 1% of a fighter's ATK is 10M here. A block halves, and Rebound is 28.4% of DEF.
    let guard = fighter("Bo", &["Rebound"]).hp(60.0).share(Stat::BlockRate, 1.0).amount(Stat::Def, 100.0);
    let setup = fight([fighter("Al", &["Drag", "Jab"]).at(11, 8).hp(1_000.0)], [guard.asleep()]);
    let text = transcript(&Record::play(&setup.matchup(), Seed(1), FightNumber(0)));
    let first = "Round 1\n🔵 Al\n✨ Drag: Bo ▼ Slow 2\n👣 walks 2 cells\n⚔️ Jab: Bo −250M (blocked) → 58%\n↳ Bo's Rebound: Al −284M → 97%\n";
    assert!(text.contains(first), "{text}");
    assert!(
        text.contains("🟥 ██░░░░░░░░  17% Bo\n") && text.contains("💀 Bo falls\n\n🏆 Victory for 🔵 Al in 2 rounds"),
        "{text}"
    );
}

#[test]
fn slow_and_fast_tell_the_same_lines_and_every_pace_the_same_end() {
    let record = Record::play(&sample_matchup(), Seed(1), FightNumber(0));
    let [slow, fast, highlights, instant] = PACES.map(|pace| texts(&record, pace));
    let lines =
        |texts: &[String]| texts.iter().flat_map(|text| text.lines()).filter(|line| !line.is_empty()).join("\n");
    assert_eq!(lines(&slow), lines(&fast));
    assert!(fast.len() < slow.len() && [&slow, &fast, &highlights].iter().all(|texts| texts.last() == instant.last()));
    // One for each round, one before the battle, and the summary.
    assert_eq!((highlights.len(), instant.len()), (usize::from(record.outcome.rounds) + 2, 1));
}

#[test]
fn the_longest_and_most_awkward_names_stay_within_a_message_and_lose_no_line() {
    let mut setup = sample_matchup().setup().clone();
    for (member, mark) in setup.teams.iter_mut().flat_map(|team| &mut team.members).zip("*_~`|<>#".chars()) {
        member.fighter.name = format!("@everyone{}", mark.to_string().repeat(31));
    }
    let record = Record::play(&setup.matchup(), Seed(1), FightNumber(0));
    for text in PACES.into_iter().flat_map(|pace| texts(&record, pace)) {
        assert!(length(&text) <= MESSAGE_LIMIT && !text.ends_with('…') && !text.contains("@everyone"), "{text}");
    }
}

#[test]
fn two_fighters_of_one_name_are_told_apart() {
    let setup = fight([fighter("Al", &["Jab"])], [fighter("Al", &[])]);
    assert!(transcript(&Record::play(&setup.matchup(), Seed(1), FightNumber(0))).contains("Jab: Al (2) −1.00B"));
}
