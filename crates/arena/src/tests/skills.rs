//! The figures and rules of single class skills.

use super::content;
use crate::battle_sheet;
use crate::event::Motion;
use crate::scenario::{assert_near, cell, fight, fighter, rank};
use crate::stat::Stat;

fn amounts(skills: &[&str], rounds: u16, of: &str) -> Vec<f64> {
    fight([fighter("A", skills)], [fighter("B", &[])]).rounds(rounds).play().amounts(of)
}

#[test]
fn most_shields_are_cut_to_45_percent_in_pvp_void_bubble_to_56_and_gale_shield_not_at_all() {
    // The percentages are of DEF 100, or of max HP 1,000.
    for (skill, shield) in [
        ("Guardian Ring", 3.6),
        ("Desperate Protection", 6.12),
        ("Twin Radiance Shield", 6.32),
        ("Frost Protection", 4.03),
        ("Pure Protection", 6.3),
        ("Overload Protection", 10.8),
        ("Deathrattle", 21.6),
        ("Void Bubble", 21.28),
        ("Gale Shield", 40.0),
    ] {
        let wearer = fighter("A", &[skill, "Conjure", "Flame Wolf Summon"]).hp(1_000.0).amount(Stat::Def, 100.0);
        let log = fight([wearer], [fighter("B", &["Smite"]).amount(Stat::Atk, 700.0).spd(11_000.0)]).play();
        assert_near(log.shields(skill)[0], shield, 0.03);
    }
}

#[test]
fn veritas_pacts_lifesteal_is_cut_to_45_percent() {
    let log = fight([fighter("A", &["Dark Bullet", "Veritas Pact", "Soulfire Protection"])], [fighter("B", &[])]);
    // A tenth of 35.55 with the Pact's 14.28% bonus.
    assert_eq!(log.rounds(9).play().heals("Lifesteal"), [("A", 1.83)]);
}

#[test]
fn wind_blade_spiral_and_gale_plume_have_lacerations_of_their_own() {
    let first = |skill| {
        let setup = fight([fighter("A", &[skill, "Shove"])], [fighter("B", &[])]);
        setup.rounds(2).play().amounts("Laceration")[0]
    };
    assert_eq!(["Wind Blade Spiral", "Gale Plume"].map(first), [7.35, 7.54]);
}

#[test]
fn solaris_storms_last_hit_is_about_twice_the_others() {
    assert_eq!(amounts(&["Solaris Storm"], 1, "Solaris Storm"), [19.56, 19.56, 19.56, 39.73]);
}

#[test]
fn hexed_blast_adds_a_weaker_hit_for_each_debuff() {
    assert_eq!(amounts(&["Drag", "Hobble", "Hexed Blast"], 2, "Hexed Blast"), [49.24, 21.88, 21.88]);
}

#[test]
fn hunters_judgments_flat_part_is_on_curve_3() {
    let mut hunter = fighter("A", &["Hunter's Judgment"]).points(Stat::Atk, 1.0).skill_level(180);
    hunter.fighter.rank = rank("Master III");
    // 0.20826 of 85,925.
    assert_eq!(fight([hunter], [fighter("B", &[])]).rounds(2).play().points("Hunter's Judgment"), [17_894.0; 3]);
}

#[test]
fn soul_protection_turns_half_of_hp_into_a_shield_and_adds_a_flat_part_on_curve_34() {
    let wearer = fighter("A", &["Soul Protection"]).points(Stat::Hp, 2e6).skill_level(113);
    // 0.098 of 634,853.
    assert_eq!(fight([wearer], [fighter("B", &[])]).after_passes(0).units[0].vitals.shield, 1_000_000 + 62_215);
}

#[test]
fn a_stat_charm_gives_a_percentage_besides_its_points() {
    for (charm, stat, share) in [
        ("Insightful Eye", Stat::CritRate, 0.08),
        ("Mana Surge", Stat::CritRate, 0.08),
        ("Crit Mastery", Stat::CritDmg, 0.12),
        ("Block Mastery", Stat::BlockEfficiency, 0.168),
        ("Healing Mastery", Stat::HealingBoost, 0.42),
    ] {
        let wearer = fighter("A", &[charm]).fighter;
        assert_near(battle_sheet(content(), &wearer)[stat].share - wearer.sheet[stat].share, share, 1e-12);
    }
}

#[test]
fn rejuvenating_elixir_and_holy_restoration_heal_at_45_percent() {
    let first_heal = |skills: &[&str]| {
        let log =
            fight([fighter("A", skills)], [fighter("B", &["Smite"]).amount(Stat::Atk, 60_000.0)]).rounds(20).play();
        log.heals(skills[0])[0].1
    };
    assert_eq!(first_heal(&["Rejuvenating Elixir"]), 405.0);
    assert_eq!(first_heal(&["Holy Restoration", "Divine Wrath"]), 945.0);
}

#[test]
fn a_stack_of_zeal_is_a_tenth_of_scarlet_zeal_which_the_sixth_brings() {
    assert_eq!(amounts(&["Poke", "Scarlet Zeal"], 6, "Poke"), [100.68, 101.35, 102.03, 102.7, 103.38, 106.76]);
}

/// Whom a skill strikes first, after an opening hit of 100 on both enemies and a mark on the first.
fn first_victim(skills: &[&str], marked_hp: f64, other_hp: f64) -> String {
    let marked = fighter("Marked", &[]).hp(marked_hp).amount(Stat::Atk, 200.0).at(12, 12);
    let caster = fighter("A", &[&["Tremor", "Brand"], skills].concat());
    let log = fight([caster], [marked, fighter("Other", &[]).hp(other_hp)]).rounds(2).play();
    log.victims(skills[skills.len() - 1])[0].to_owned()
}

#[test]
fn ignition_strike_and_starfire_annihilation_prefer_a_clone_then_low_hp_then_a_mark() {
    for skill in ["Ignition Strike", "Starfire Annihilation"] {
        assert_eq!(first_victim(&["Decoy Clone", skill], 1_000.0, 100.0 / 0.6), "Clone");
        assert_eq!(first_victim(&[skill], 1_000.0, 100.0 / 0.6), "Other");
        assert_eq!(first_victim(&[skill], 1_000.0, 1_000.0), "Marked");
    }
}

#[test]
fn raging_maelstrom_knocks_enemies_towards_its_caster_and_a_blocked_step_is_a_collision() {
    let enemies = [fighter("Near", &[]), fighter("Behind", &[]).at(11, 12), fighter("Free", &[]).at(12, 12)];
    let log = fight([fighter("A", &["Raging Maelstrom"]).rooted()], enemies).rounds(2).play();
    assert_eq!(log.hits("Collision"), [("Near", 60.0), ("Behind", 60.0)]);
    assert_eq!(log.moves("Free"), [(Motion::Push, cell(12, 11))]);
}
