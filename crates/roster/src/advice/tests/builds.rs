//! The search of whole builds.

use std::cell::Cell;

use ringside_arena::change::Slot;

use super::*;

const BUILD: Topic = Topic::Build { assume: false };

/// A stands at the back and cannot move. Jab alone does not reach B, and Goad alone only makes it come.
fn out_of_reach() -> Roster {
    let a = owning(fighter("A", &[]).rooted(), &["Jab", "Goad", "Tickle", "Rush"]);
    let wall = owning(fighter("Wall", &[]).asleep(), &["Rush"]);
    let mut roster = placed([a, wall, fighter("B", &[]).hp(100.0), fighter("C", &[]).hp(100.0)]);
    roster.teams[0].members[0].cell = Some(cell(11, 7));
    roster
}

#[test]
fn two_changes_that_help_only_together_are_found_and_nothing_is_added_to_them() {
    let roster = out_of_reach();
    assert_eq!(advise(&roster, &request(LOADOUT, "Us", "B, C")).suggestions().count(), 0);
    for seed in 0..3 {
        let brief = AdviceRequest { seed: Seed(seed), ..request(BUILD, "Us", "B, C") }.brief(
            content_with_props(),
            &roster,
            &mut Vec::new(),
        );
        let advice = brief.unwrap().advise(&Effort::new(12_000, None), &|_, _| ()).unwrap();
        let [best] = advice.suggestions().collect_array().expect("one suggestion");
        let names = best.team.members[0].fighter.skills().map(|skill| content_with_props().skills[&skill.id].name());
        assert_eq!((names.sorted().collect_vec(), best.steps.len()), (vec!["Goad", "Jab"], 2), "{seed}");
        assert_eq!((best.wins.before, best.wins.after), (0.0, 1.0));
    }
}

#[test]
fn no_build_is_suggested_where_none_helps_whatever_the_seed() {
    let roster = roster([owning(even("A", &["Poke"]), &["Tickle", "Rush"]), even("B", &["Poke"]).spd(9_999.0)]);
    for seed in 0..5 {
        let advice = advise(&roster, &AdviceRequest { seed: Seed(seed), ..request(BUILD, "A", "B") });
        assert_eq!(advice.suggestions().count(), 0, "{seed}");
    }
}

#[test]
fn the_ladder_has_one_change_a_few_and_all_with_the_best_first_and_says_why() {
    // Each fighter's Poke takes as much off B, who outlasts them all.
    let idle = |name| owning(fighter(name, &[]), &["Poke"]);
    let roster = roster(["A", "C", "D", "E"].map(idle).into_iter().chain([fighter("B", &[]).hp(100_000.0)]));
    let brief = request(BUILD, "A, C, D, E", "B").brief(content_with_props(), &roster, &mut Vec::new()).unwrap();
    let most_drafted = Cell::new(0);
    let draft = |_: &AdviceSetup, best: BestSoFar| most_drafted.set(most_drafted.get().max(best.steps.len()));
    let advice = brief.advise(&Effort::new(6_000, None), &draft).unwrap();
    assert_eq!(advice.suggestions().map(|rung| rung.steps.len()).collect_vec(), [4, 3, 1]);
    assert_eq!(most_drafted.get(), 4);
    let single = advice.suggestions().last().unwrap();
    let name = single.team.members.iter().find(|member| !member.fighter.techniques.is_empty()).unwrap().title();
    assert_eq!(
        single.reasons,
        [Reason { fact: Fact::Deals(name), before: 0.0, after: roster.fighters[0].sheet[Stat::Atk].flat }]
    );
}

#[test]
fn a_build_keeps_to_what_is_owned_and_leaves_what_is_locked() {
    let mut roster = sample_roster();
    let spare = glossary()
        .content
        .skills_of("Guardian", SkillKind::Charm)
        .find(|skill| roster.fighters[0].known(skill.id).is_none());
    let spare = roster.fighters[0].equipping(spare.unwrap().id);
    roster.fighters[0].owned = vec![spare];
    let lock = "Ysolde: Techniques, Ysolde: Charms, Halvard, Pemberly: Fantomon".into();
    let brief = AdviceRequest { lock, ..request(BUILD, "Dawn", "Dusk") }
        .brief(glossary().content, &roster, &mut Vec::new())
        .unwrap();
    let singles = build::singles(&brief, brief.space.swaps()).into_iter().map(|runner| runner.candidate).collect_vec();
    let of = |name: &str| {
        let place = brief.team.members.iter().position(|member| member.fighter.name == name);
        singles.iter().filter(move |step| step.locus().map(|(member, _)| member) == place)
    };
    let is_fantomon = |step: &Step| step.locus().is_some_and(|(_, slot)| slot == Some(Slot::Fantomon));
    assert_eq!(brief.locks.describe(&brief.team).skip(1).collect_vec(), ["Halvard", "Pemberly (Fantomon)"]);
    // The spare Charm in each of four slots, and the 23 other orders.
    assert_eq!((of("Brannock").count(), of("Brannock").filter_map(Step::assumed).count()), (4 + 23, 0));
    assert!(of("Ysolde").next().is_some() && of("Ysolde").all(is_fantomon));
    assert!(of("Halvard").next().is_none() && of("Pemberly").next().is_some() && !of("Pemberly").any(is_fantomon));
}

#[test]
fn threads_change_no_build() {
    let on = |threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        let brief = request(BUILD, "Ysolde", "Garrow").brief(glossary().content, &sample_roster(), &mut Vec::new());
        let advice = pool.install(|| brief.unwrap().advise(&Effort::new(1_500, None), &|_, _| ())).unwrap();
        advice.findings.into_iter().map(|finding| (finding.steps, finding.hp_margin)).collect_vec()
    };
    assert!(on(1) == on(3) && !on(1).is_empty());
}
