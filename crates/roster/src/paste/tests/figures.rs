//! Figures: their layouts, their units, and those that are too unlikely to count unasked.

use super::*;

#[test]
fn paired_labels_take_their_values_in_order() {
    for text in [
        "Crit Rate/Crit DMG: 31%/78%",
        "Crit Rate / DMG 31% / 78%",
        "CR/CD: 31/78",
        "Crit Rate & Crit DMG: 31%, 78%",
        "Crit Rate, Crit DMG\n31%, 78%",
        "31% Crit Rate, 78% Crit DMG",
    ] {
        let sheet = with(text).fighter.sheet;
        assert_eq!([sheet[Stat::CritRate].share, sheet[Stat::CritDmg].share], [0.31, 0.78], "{text}");
    }
    let sheet = with("Wind/Water Affinity: 9K/8K").fighter.sheet;
    assert_eq!([sheet[Stat::WindAffinity].flat, sheet[Stat::WaterAffinity].flat], [9e3, 8e3]);
    assert!(reading(&format!("{BASE}\nCrit Rate/DMG: 31%")).problems[0].message.contains("do not pair up"));
}

#[test]
fn a_flat_part_on_the_next_line_joins_its_percentage() {
    for text in [
        "Block Rate 47.2%\n+12,000\nAccuracy 30%",
        "Block Rate: 47.2% +\n12K\nAccuracy: 30%",
        "Block Rate\nAccuracy\n47.2%\n+ 12K\n30%",
    ] {
        let sheet = with(text).fighter.sheet;
        assert_eq!(
            [sheet[Stat::BlockRate], sheet[Stat::Accuracy]],
            [Pair { share: 0.472, flat: 12e3 }, Pair::share(0.3)],
            "{text}"
        );
    }
}

#[test]
fn a_unit_counts_in_any_language_and_in_a_label() {
    for hp in [
        "HP: 160万",
        "HP: 160 萬",
        "HP: 160w",
        "HP: 160만",
        "HP: 0.016亿",
        "HP: 1,6 Mio",
        "HP: 1.6kk",
        "HP: 1.6E+06",
        "HP (K): 1600",
        "HP: １６０００００",
        "HP: 1\u{202f}600\u{202f}000",
    ] {
        assert_reads_clean(&CLEAN.replace("HP: 1,600,000", hp));
    }
}

#[test]
fn figures_before_their_labels_are_read_on_one_line_and_refused_on_two() {
    let head = "Name: Ovrin\nClass: Guardian\nLevel: 114\n";
    assert_eq!(only(reading(&format!("{head}402K ATK 468K DEF 2.14M HP 331K SPD"))).fighter, with("").fighter);
    let problems = reading(&format!("{head}402K\nATK\n468K\nDEF\n2.14M\nHP\n331K\nSPD")).problems;
    assert!(problems.iter().any(|problem| problem.message.contains("\"402K\" stands above ATK")), "{problems:?}");
}

#[test]
fn an_unlikely_figure_is_refused_and_one_fix_gives_the_likely_one() {
    for (right, wrong, fix) in [
        ("ATK: 402K", "ATK: 402 mil", "ATK 402K"),
        ("ATK: 402K", "ATK: 402", "ATK 402K"),
        ("HP: 2.14M", "HP: 214M", "HP 2.14M"),
        ("HP: 2.14M", "HP: 21.4M", "HP 2.14M"),
        ("HP: 2.14M", "HP: 2.14K", "HP 2.14M"),
        ("HP: 2.14M", "HP: 2.14", "HP 2.14M"),
        ("HP: 2.14M", "HP: 2,140K", "HP 2140K"),
        ("SPD: 331K", "SPD: 33lK", "SPD 331K"),
        ("Effect RES: 7.82K", "Effect RES: 7.82M", "Effect RES 7.82K"),
        ("Crit Rate: 40.3%", "Crit Rate: 403%", "Crit Rate 40.3%"),
        ("Crit Rate: 40.3%", "Crit Rate: 0.403", "Crit Rate 40.3%"),
    ] {
        let clean = format!("{BASE}\nEffect RES: 7.82K\nCrit Rate: 40.3%");
        let text = clean.replace(right, wrong);
        let problems = reading(&text).problems;
        assert!(problems.len() == 1 && problems[0].message.contains(wrong.split_once(": ").unwrap().1), "{problems:?}");
        assert_eq!(only(reading(&fixed(&text, &[], fix))).fighter, only(reading(&clean)).fighter);
    }
    assert!(reading(&format!("{BASE}\nEffect RES: 782B")).problems[0].message.contains("782B"));
}

#[test]
fn an_update_far_from_the_stored_figure_counts_only_when_it_is_vouched_for() {
    let stored = [with("").fighter];
    let update = |text: &str| read(text, glossary()).complete(&stored);
    for text in ["Name: Ovrin ATK: 360", "Name: Ovrin\nATK: 4.2M", "Name: Ovrin ATK: +20K", "Name: Ovrin Level: 241"] {
        assert!(update(text).problems[0].message.contains("is far from the stored"), "{text}");
    }
    let atk = |text: &str| only(update(text)).fighter.sheet[Stat::Atk].flat;
    let after = |label| atk(&fixed("Name: Ovrin ATK: 360", &stored, label));
    assert_eq!([after("ATK 360K"), after("Keep ATK 360"), after("Leave ATK out")], [360e3, 360.0, 402e3]);
    assert_eq!(atk("Name: Ovrin Level: 149 ATK: 1.3M"), 1.3e6);
}

#[test]
fn a_label_with_two_values_offers_each() {
    let text = format!("{BASE}\nATK: 410K");
    let atk = |label| only(reading(&fixed(&text, &[], label))).fighter.sheet[Stat::Atk].flat;
    assert_eq!([atk("Keep ATK 402K"), atk("Keep ATK 410K")], [402e3, 410e3]);
}

#[test]
fn two_values_beside_one_label_are_refused_unless_they_are_the_same() {
    assert_eq!(only(reading(&BASE.replace("2.14M", "2.14M/2.14M"))).fighter, with("").fighter);
    assert_eq!(fixed(&BASE.replace("2.14M", "1.9M / 2.14M"), &[], "HP 2.14M"), BASE);
}

#[test]
fn the_second_tab_of_the_stat_screen_is_explained_and_nothing_of_it_counts() {
    let stored = [with("").fighter];
    for tab in [
        "Base\nATK 320K\nHP 1.5M\nGear\nATK 82K\nHP 640K",
        "Base\nATK 320K\nGems\nHP 1.5M",
        "基础\n攻击 30万\n装备\n攻击 8万\n宝石\n攻击 2万",
    ] {
        for text in [format!("Name: Ovrin\n{tab}"), tab.to_owned()] {
            let PasteResult { accepted, problems, .. } = read(&text, glossary()).complete(&stored);
            assert!(
                accepted.is_empty() && problems.len() == 1 && problems[0].message.contains("second tab"),
                "{text}: {problems:?}"
            );
        }
    }
}

#[test]
fn the_parts_of_a_chinese_or_korean_number_add_up() {
    for atk in ["30만 5천", "30万5千", "30万5", "30万5000"] {
        assert_eq!(only(reading(&BASE.replace("402K", atk))).fighter.sheet[Stat::Atk].flat, 305_000.0, "{atk}");
    }
}

#[test]
fn a_level_that_fits_none_of_the_stats_is_the_one_thing_asked_about() {
    let text = BASE.replace("114", "11");
    assert_eq!(reading(&text).problems.iter().map(|problem| problem.line).collect_vec(), [Line(3)]);
    assert_eq!(only(reading(&fixed(&text, &[], "Keep Level 11"))).fighter.level.get(), 11);
}
