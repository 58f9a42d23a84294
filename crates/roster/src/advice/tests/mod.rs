//! Each test plants what advice should find. While one fighter has ten times its ATK in HP, the governor leaves a hit
//! worth just its card.

mod builds;
mod replies;

use ringside_arena::content::SkillKind;
use ringside_arena::fighter::GameId;
use ringside_arena::scenario::{cell, content_with_props, fighter};
use ringside_arena::setup::{Member, Rules, SwitchChoices};
use ringside_arena::stat::Stat;
use ringside_engine::Side;
use ringside_message::Markup;

use super::*;
use crate::roster::{Roster, SavedTeam};
use crate::samples::tests::{glossary, sample_roster};
use crate::view;

const POKE: GameId = GameId(1);
const LOADOUT: Topic = Topic::Loadout { assume: false };

fn roster(members: impl IntoIterator<Item = Member>) -> Roster {
    Roster {
        fighters: members.into_iter().map(|member| member.fighter).collect(),
        ..Roster::empty(crate::samples::tests::glossary())
    }
}

/// Builds a roster whose first two fighters are the team "Us". They stand side by side in the front row, with the first
/// in the middle.
fn placed(members: impl IntoIterator<Item = Member>) -> Roster {
    let mut roster = roster(members);
    let mut team = SavedTeam::new("Us", roster.fighters[..2].iter().map(|fighter| &*fighter.name));
    team.members[0].cell = Some(cell(11, 10));
    team.members[1].cell = Some(cell(10, 10));
    roster.teams.push(team);
    roster
}

fn request(topic: Topic, team: &str, against: &str) -> AdviceRequest {
    let switches = SwitchChoices { battlefield: Some(false), round_cap: Some(20), ..SwitchChoices::default() };
    AdviceRequest {
        topic,
        team: team.into(),
        against: vec![against.into()],
        lock: String::new(),
        switches,
        seed: Seed(1),
    }
}

fn advise(roster: &Roster, request: &AdviceRequest) -> Advice {
    request
        .brief(content_with_props(), roster, &mut Vec::new())
        .unwrap()
        .advise(&Effort::new(3_000, None), &|_, _| ())
        .unwrap()
}

fn owning(mut member: Member, skills: &[&str]) -> Member {
    member.fighter.owned = fighter("", skills).fighter.skills().copied().collect();
    member
}

fn swaps(advice: &Advice) -> Vec<(usize, GameId, bool)> {
    let steps = advice.suggestions().flat_map(|finding| &finding.steps);
    let swap = |step: &Step| match *step {
        Step::Swap { member, skill, is_assumed, .. } => Some((member, skill.id, is_assumed)),
        _ => None,
    };
    steps.filter_map(swap).unique().collect()
}

/// Two of these fighters trade single hits that crit half the time, so either may win.
fn even(name: &str, skills: &[&str]) -> Member {
    fighter(name, skills).hp(1_200.0).share(Stat::CritRate, 0.5).rooted()
}

#[test]
fn an_owned_attack_is_found_for_a_fighter_that_cannot_reach_and_its_gain_is_the_whole_match() {
    let a = fighter("A", &["Jab"]).hp(300.0).rooted().spd(20_000.0);
    let b = fighter("B", &["Poke"]).hp(200.0).rooted();
    let roster = placed([fighter("Wall", &[]).hp(1.0).asleep(), owning(a, &["Poke", "Shove", "Rush"]), b]);
    let advice = advise(&roster, &request(LOADOUT, "Us", "B"));
    let best = advice.suggestions().find(|finding| matches!(finding.steps[0], Step::Swap { member: 1, .. })).unwrap();
    assert!(best.team.members[1].fighter.known(POKE).is_some() && swaps(&advice).contains(&(1, POKE, false)));
    assert_eq!((best.wins.before, best.wins.after, advice.metric), (0.0, 1.0, Metric::HpMargin));
}

#[test]
fn nothing_is_suggested_where_nothing_helps_whatever_the_seed() {
    let roster = roster([owning(even("A", &["Poke"]), &["Tickle", "Rush"]), even("B", &["Poke"]).spd(9_999.0)]);
    for seed in 0..5 {
        let advice = advise(&roster, &AdviceRequest { seed: Seed(seed), ..request(LOADOUT, "A", "B") });
        assert_eq!((advice.metric, advice.tried, swaps(&advice)), (Metric::Wins, 4, vec![]), "{seed}");
        assert!(advice.findings.iter().any(|finding| finding.wins.margin > 0.0 && !finding.wins.is_clear()));
    }
}

#[test]
fn a_match_that_is_lost_every_time_is_ranked_by_the_margin_of_hp() {
    // A has two turns, and each Poke takes a hundredth of B's HP.
    let a = owning(fighter("A", &[]).hp(200.0).spd(10_001.0), &["Poke", "Rush"]);
    let advice = advise(&roster([a, fighter("B", &["Poke"]).hp(10_000.0)]), &request(LOADOUT, "A", "B"));
    let gains = advice.suggestions().map(|finding| (finding.wins.after, (100.0 * finding.hp_margin.gain()).round()));
    assert_eq!((advice.metric, advice.hp_margin, gains.collect_vec()), (Metric::HpMargin, -1.0, vec![(0.0, 2.0)]));
}

#[test]
fn the_best_order_puts_a_push_after_the_hit_that_it_would_spoil() {
    let a = owning(fighter("A", &["Shove", "Jab"]).hp(50.0).rooted().spd(10_001.0), &["Jab"]);
    let advice = advise(&roster([a, fighter("B", &["Poke"]).hp(50.0)]), &request(LOADOUT, "A", "B"));
    let steps = advice.suggestions().flat_map(|finding| finding.steps.clone()).collect_vec();
    assert_eq!(steps, [Step::Reorder { member: 0, places: vec![1, 0] }]);
}

#[test]
fn gains_that_fit_together_are_measured_together() {
    let idle = |name| owning(fighter(name, &[]), &["Poke"]);
    let advice = advise(&roster([idle("A"), idle("B"), fighter("C", &["Poke"])]), &request(LOADOUT, "A, B", "C"));
    let single = advice.findings[0].hp_margin.gain();
    let both = advice.together.unwrap();
    assert!(both.steps.len() == 2 && both.hp_margin.gain() > 1.8 * single);
}

#[test]
fn an_unknown_skill_is_assumed_until_its_player_is_said_to_lack_it() {
    let mut roster = roster([fighter("A", &[]), fighter("B", &["Poke"])]);
    let attacks = |roster: &Roster| swaps(&advise(roster, &request(LOADOUT, "A", "B")));
    assert!(attacks(&roster).contains(&(0, POKE, true)));
    roster.lacked.push(("a".into(), POKE));
    assert!(attacks(&roster).iter().all(|swap| swap.1 != POKE));
}

#[test]
fn locked_fighters_and_slots_are_left_alone_however_they_are_named() {
    let roster = sample_roster();
    let touched = |lock: &str| {
        let request = AdviceRequest { lock: lock.into(), ..request(LOADOUT, "Brannock, Ysolde", "Garrow") };
        let brief = request.brief(glossary().content, &roster, &mut Vec::new())?;
        let SearchSpace::Loadout(choices) = &brief.space else { unreachable!() };
        let places = |runner: RaceEntry<Step>| match runner.candidate {
            Step::Swap { member, kind, place, .. } => vec![(member, kind as usize, place)],
            Step::Reorder { member, places } => {
                (0..4).filter(|&to| places[to] != to).map(|to| (member, 0, to)).collect()
            }
            _ => unreachable!(),
        };
        Ok::<_, AdviceError>(
            loadout::runners(&brief, choices, false).into_iter().flat_map(places).sorted().dedup().collect_vec(),
        )
    };
    let techniques = [2, 3].map(|place| (1, SkillKind::Technique as usize, place)).to_vec();
    for lock in ["Brannock, Ysolde: Charms, Ysolde: Technique 1, Lightning Chain", "ysolde t1; T2; charms; branock"] {
        assert_eq!(touched(lock), Ok(techniques.clone()), "{lock}");
    }
    assert!(matches!(touched("Brannock, Ysolde"), Err(AdviceError::NoFreeSlot)));
    assert!(matches!(touched("Garrow"), Err(AdviceError::Lock(_))));
}

#[test]
fn the_best_formation_takes_a_fighter_out_of_reach_and_moves_no_locked_one() {
    let a = fighter("A", &["Poke"]).hp(50.0).rooted();
    let b = fighter("B", &["Jab"]).hp(350.0).rooted().spd(20_000.0);
    let roster = placed([a, fighter("Still", &[]).asleep().hp(1.0).amount(Stat::Atk, 0.01), b]);
    let advice = advise(&roster, &AdviceRequest { lock: "Still".into(), ..request(Topic::Formation, "Us", "B") });
    let cells = |team: &Team| team.cells(content_with_props(), Side(0)).unwrap();
    let best = advice.suggestions().next().unwrap();
    let before = cells(&advice.brief.team);
    assert_eq!((best.wins.before, best.wins.after, cells(&best.team)[1]), (0.0, 1.0, before[1]));
    assert!(cells(&best.team)[0].distance(before[0].seen_by(Side(1))) > 1);
}

#[test]
fn the_best_four_of_a_large_roster_are_its_four_strongest_who_are_not_rivals() {
    let strong = [3, 7, 11, 14];
    let member = |number: i32| {
        fighter(&format!("F{number}"), &["Poke"]).amount(Stat::Atk, if strong.contains(&number) { 300.0 } else { 10.0 })
    };
    let mut rival = fighter("Rival", &["Poke"]).amount(Stat::Atk, 900.0);
    rival.fighter.listing.is_rival = true;
    let roster = roster((0..16).map(member).chain([rival, fighter("B", &["Poke"]).amount(Stat::Atk, 2_000.0)]));
    let best = |shortlist: Option<&str>, lock: &str| {
        let request = request(Topic::Lineup { shortlist: shortlist.map(String::from) }, "F0, F1", "B");
        let advice = advise(&roster, &AdviceRequest { lock: lock.into(), ..request });
        advice.findings[0].team.members.iter().map(|member| &member.fighter.name).sorted().join(" ")
    };
    assert_eq!(best(None, ""), "F11 F14 F3 F7");
    assert_eq!(best(Some("F2, F3, F4, F7, Rival"), "F1"), "F1 F3 F7 Rival");
}

#[test]
fn a_stat_is_worth_what_it_changes_and_one_that_plays_no_part_is_left_out() {
    // B has 105 HP and strikes second, so a tenth more ATK wins at once.
    let b = fighter("B", &["Poke"]).hp(105.0).amount(Stat::Atk, 10.0);
    let roster = roster([fighter("A", &["Poke"]).hp(5.0).spd(12_000.0), b]);
    let advice = advise(&roster, &request(Topic::Stats { fighter: None }, "A", "B"));
    let worth = |wanted| {
        let is_it = |finding: &&MeasuredChange| matches!(finding.steps[0], Step::Raise { stat, .. } if stat == wanted);
        advice.findings.iter().find(is_it).map(|finding| finding.wins.gain())
    };
    assert_eq!([Stat::Atk, Stat::HealingBoost].map(worth), [Some(1.0), None]);
}

#[test]
fn with_no_fighter_named_all_of_the_team_gain_the_stat() {
    // Two hits of 100 leave B standing, as do one of 100 and one of 110.
    let [a, c] = ["A", "C"].map(|name| fighter(name, &["Poke"]).hp(5.0).spd(12_000.0));
    let roster = roster([a, c, fighter("B", &["Quake", "Poke"]).hp(215.0).amount(Stat::Atk, 10.0)]);
    let switches = SwitchChoices { round_cap: Some(1), battlefield: Some(false), ..SwitchChoices::default() };
    let best = |fighter: Option<&str>| {
        let request = request(Topic::Stats { fighter: fighter.map(String::from) }, "A, C", "B");
        advise(&roster, &AdviceRequest { switches, ..request }).findings.remove(0)
    };
    assert_eq!((best(None).steps.len(), best(None).wins.gain()), (2, 1.0));
    assert_eq!((best(Some("A")).steps.len(), best(Some("A")).wins.gain()), (1, 0.0));
}

#[test]
fn a_stat_that_loses_the_match_is_called_a_loss_and_not_noise() {
    // B stuns A before it acts. With a tenth more SPD, A strikes first and falls to the answer.
    let b = fighter("B", &["Daze", "Echo"]).hp(10_000.0).amount(Stat::Atk, 1_000.0);
    let roster = roster([fighter("A", &["Poke"]).hp(50.0).spd(9_500.0), b]);
    let switches = SwitchChoices { round_cap: Some(1), battlefield: Some(false), ..SwitchChoices::default() };
    let advice = advise(&roster, &AdviceRequest { switches, ..request(Topic::Stats { fighter: None }, "A", "B") });
    let page = view::advice::page(Markup::Plain, &advice).to_string();
    assert!(
        page.contains("These make it worse:\nSPD +950: -99.0 ± 0.0") && !page.contains("Within the noise"),
        "{page}"
    );
}

#[test]
fn a_gain_is_shown_with_the_margin_that_it_is_judged_by() {
    // 9 of 100 fights turn to wins and 2 to losses: a gain of 0.07, with a standard error of 0.0326.
    let score = |win: bool| Score { win: win.into(), hp_margin: 0.0 };
    let before = (0..100).map(|fight| score(fight < 50)).collect_vec();
    let after = (0..100).map(|fight| score((2..59).contains(&fight))).collect_vec();
    let Comparison { wins, helps, hurts, .. } = Comparison::of(&before, &after);
    assert_eq!(((1e3 * wins.margin).round(), wins.is_clear(), helps, hurts), (84.0, false, false, false));
}

#[test]
fn several_opponents_count_equally_and_threads_change_nothing() {
    let [weak, strong] =
        [("Weak", 1.0), ("Strong", 1e4)].map(|(name, atk)| fighter(name, &["Poke"]).amount(Stat::Atk, atk));
    let roster = roster([owning(even("A", &["Poke"]), &["Daze"]), weak.hp(100.0), strong]);
    let on = |threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        let advice = pool.install(|| advise(&roster, &request(LOADOUT, "A", "Weak | Strong")));
        ((100.0 * advice.wins).round(), advice.findings.iter().map(|finding| finding.hp_margin).collect_vec())
    };
    assert!(on(1) == on(3) && on(1).0 == 50.0);
}

#[test]
fn a_request_that_cannot_be_met_names_its_cause() {
    let refusal = |request: AdviceRequest| request.brief(glossary().content, &sample_roster(), &mut Vec::new()).err();
    assert_eq!(
        refusal(AdviceRequest { against: vec![], ..request(LOADOUT, "Dawn", "") }),
        Some(AdviceError::NoOpponent)
    );
    assert_eq!(refusal(request(LOADOUT, "Dawn", &["Dusk"; 9].join(", "))), Some(AdviceError::Opponents(9)));

    assert!(matches!(
        refusal(request(Topic::Lineup { shortlist: None }, "Dawn", "Dusk")),
        Some(AdviceError::NoCandidates)
    ));
    let switches = SwitchChoices { rules: Some(Rules::Duel), ..SwitchChoices::default() };
    assert_eq!(
        refusal(AdviceRequest { switches, ..request(Topic::Formation, "Ysolde", "Garrow") }),
        Some(AdviceError::NoFormation)
    );
}
