//! Every entry of the content does something.

use itertools::Itertools;
use ringside_engine::Fidelity;

use super::{content, known_entries};
use crate::content::SkillKind;
use crate::event::Event;
use crate::fighter::{Equipped, Form};
use crate::rank::Quality;
use crate::scenario::{Log, fight, fighter, level};
use crate::setup::{Member, Setup};
use crate::stat::Stat;

/// Between them, these builds meet every condition that a Charm waits for.
const BUILDS: &[&[&str]] = &[
    &["Edge Strike", "Leap Attack", "Guardian Ring", "Heart of Challenge", "Counter Blade"],
    &["Fireball", "Ice Spike", "Tempest Sphere", "Flickering Stars"],
    &["Meteoric Flames", "Aqua Vortex", "Blast Spirit", "Lightning Chain"],
    &["Dark Bullet", "Healing Touch", "Flame Wolf Summon", "Weakening Hex"],
    &["Conjure", "Heavy Impact", "Lunarwater Threads", "Valor Surge"],
    &["Heavy Impact"],
    &["Lion Combo", "Wind Blade Spiral", "Cyclone", "Tempest Call", "Sharp Feathers"],
    &["Radiant Spiritblade", "Charged Slash", "Rejuvenating Elixir", "Conjure"],
    &["Conjure", "Flame Wolf Summon"],
];

/// Gives a fighter a level's real proportions, so that flat parts count.
fn realistic(mut member: Member, hp: f64) -> Member {
    let fighter = &mut member.fighter;
    fighter.level = level(110);
    fighter.bases = content().tables.bases(fighter.rank, level(110));
    for skill in fighter.techniques.iter_mut().chain(&mut fighter.charms) {
        *skill = Equipped { rank: Quality::Mythic.first_rank(), level: level(110), ..*skill };
    }
    let core = [(Stat::Atk, 4e5), (Stat::Def, 3e5), (Stat::Hp, hp), (Stat::Spd, 3e5), (Stat::EffectHit, 1e4)];
    let member = core.into_iter().fold(member, |member, (stat, points)| member.points(stat, points));
    member.share(Stat::CritRate, 0.4).share(Stat::BlockRate, 0.4)
}

/// The governor is 1 in each, whatever the first fighter equips.
fn melee(first: Member, hp: f64) -> Setup {
    let allies =
        [first, fighter("Ally", &["Lion Combo", "Healing Touch", "Stonechief Summon"]), fighter("Frail", &["Poke"])];
    let enemies = [
        fighter("Brute", &["Stunning Strike", "Doom Blade", "Guardian Ring", "Wind Blade Slash", "Counter Blade"]),
        fighter("Hexer", &["Weakening Hex", "Frosty Nova", "Fireball", "Valor Surge"]),
        fighter("Archer", &["Diving Gale", "Flickering Stars", "Flame Wolf Summon"]).at(13, 14),
    ];
    let hps = [hp, 4e6, 6e5];
    let sized = |members: [Member; 3], hps: [f64; 3]| {
        members.into_iter().zip(hps).map(|(member, hp)| realistic(member, hp)).collect_vec()
    };
    fight(sized(allies, hps), sized(enemies, [8e6, 4e6, 1e6])).rounds(25)
}

/// What a fight comes to. Casts and statuses are left out, since they are only a means.
fn upshot(log: Log) -> Vec<Event> {
    let is_means = |event: &Event| matches!(event, Event::Cast { .. } | Event::Status { .. } | Event::Cooldowns { .. });
    log.events.into_iter().filter(|event| !is_means(event)).collect()
}

fn differs(with: &Member, without: &Member) -> bool {
    [2e6, 8e6].into_iter().any(|hp| {
        let [with, without] = [with, without].map(|member| melee(member.clone(), hp).matchup());
        assert_eq!(with.governor(), without.governor());
        (0..6).any(|fight| upshot(Log::of(&with, fight)) != upshot(Log::of(&without, fight)))
    })
}

#[test]
fn every_skill_that_is_not_missing_changes_some_fight() {
    let acting = content().skills.values().filter(|skill| !matches!(skill.fidelity(), Fidelity::Missing(_)));
    let idle = acting.filter(|skill| {
        !BUILDS.iter().any(|&build| {
            let room = usize::from(skill.kind() == SkillKind::Technique);
            let build =
                build.iter().copied().filter(|&other| other != skill.name()).skip(room * usize::from(build.len() > 3));
            let build = build.collect_vec();
            differs(&fighter("A", &[&[skill.name()], &build[..]].concat()), &fighter("A", &build))
        })
    });
    assert_eq!(idle.map(|skill| skill.name()).collect_vec(), [""; 0]);
}

#[test]
fn every_fantomon_changes_some_fight_as_a_baby_and_more_as_an_adult() {
    for pet in content().fantomons.values() {
        let owners = || BUILDS.iter().map(|build| fighter("A", build));
        let with = |owner: &Member, form| owner.clone().pet(&pet.name, form);
        assert!(owners().any(|owner| differs(&with(&owner, Form::Baby), &owner)), "{}", pet.name);
        let grows = owners().any(|owner| differs(&with(&owner, Form::Adult), &with(&owner, Form::Baby)));
        assert_eq!(grows, pet.adult.is_some(), "{}", pet.name);
    }
}

#[test]
fn no_known_technique_charm_or_fantomon_is_lost() {
    for id in known_entries::TECHNIQUES {
        assert_eq!(known_entries::skill(id).kind(), SkillKind::Technique, "{id}");
    }
    for id in known_entries::CHARMS {
        assert_eq!(known_entries::skill(id).kind(), SkillKind::Charm, "{id}");
    }
    for id in known_entries::FANTOMONS {
        assert_eq!(known_entries::fantomon(id).id.0, id);
    }
}

#[test]
fn only_three_summons_are_missing_among_the_known_skills() {
    let missing = known_entries::skills().filter(|skill| matches!(skill.fidelity(), Fidelity::Missing(_)));
    assert_eq!(
        missing.map(|skill| skill.name()).sorted().collect_vec(),
        ["Flora Summon", "Guardian Totem", "Wraithguard Summon"]
    );
}
