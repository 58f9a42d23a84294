//! The roster, and one fighter's sheet.

use itertools::Itertools;

use super::figures::{counted, short};
use super::{Markup, Page};
use crate::paste::{pet_text, skill_text, stat_text};
use crate::rules::arena::battle_sheet;
use crate::rules::arena::content::Content;
use crate::rules::arena::fighter::Fighter;
use crate::rules::arena::formula::Profile;
use crate::rules::arena::stat::{Notation, Pair, Stat, Stats};

pub fn standing(content: &Content, fighter: &Fighter) -> String {
    format!("Lv {} {}, {}", fighter.level, fighter.class, content.tables.rank(fighter.rank).name)
}

pub fn list(markup: Markup, content: &Content, fighters: &[Fighter]) -> Page {
    let mut page = Page::new(format!("Roster: {}", counted(fighters.len() as u64, "fighter")));
    for fighter in fighters {
        let rating =
            fighter.listing.rating.map(|rating| format!(", rated {}", short(rating as f64))).unwrap_or_default();
        page.line(format!("{}: {}{rating}", markup.bold(&fighter.name), standing(content, fighter)));
    }
    if fighters.is_empty() {
        page.line("Nobody yet. `/roster template` hands out a blank sheet, and `/roster add` takes it filled in.");
    }
    page
}

pub fn page(markup: Markup, content: &Content, fighter: &Fighter) -> Page {
    let mut page = Page::new("Player Info");
    page.line(format!("{}, {}", markup.bold(&fighter.name), standing(content, fighter)));
    page.line(markup.block(&table(content, fighter)));
    for (kind, loadout) in [("Techniques", &fighter.techniques), ("Charms", &fighter.charms)] {
        page.line(markup.bold(kind));
        page.lines.extend(loadout.iter().map(|skill| markup.text(&skill_text(content, skill))));
        page.lines.extend(loadout.is_empty().then(|| "none".to_owned()));
    }
    page.line(markup.bold("Fantomon"));
    page.line(markup.text(&pet_text(content, fighter.pet)));
    page.footer = "In a fight, Charms add their permanent stats, and a rate's points count as a percentage.".into();
    page
}

/// Narrow enough for a phone. The second column is filled only where it differs.
fn table(content: &Content, fighter: &Fighter) -> String {
    let (sheet, none) = (battle_sheet(content, fighter), Stats::default());
    let profile = Profile::new(&sheet, &none, &fighter.bases);
    let in_fight = |stat| match stat {
        Stat::Atk | Stat::Def | Stat::Hp | Stat::Spd => Pair::flat(profile.core(stat)),
        Stat::CritRate | Stat::CritRes | Stat::BlockRate | Stat::Accuracy => Pair::share(profile.rate(stat)),
        Stat::HealingBoost | Stat::HealingReceived => Pair::share(profile.rate(stat)),
        _ => sheet[stat],
    };
    let text = |stat: Stat, pair: Pair| match stat.unit() {
        Notation::Points => short(pair.flat),
        _ if pair.flat >= 0.5 => format!("{}+{}", stat_text(stat, Pair::share(pair.share)), short(pair.flat)),
        _ => stat_text(stat, pair),
    };
    let shown = sheet.iter().map(|(stat, _)| stat);
    let shown = shown.filter(|&stat| Stat::on_screen().contains(&stat) || sheet[stat] != fighter.sheet[stat]);
    let rows = shown.map(|stat| {
        let (pasted, fought) = (text(stat, fighter.sheet[stat]), text(stat, in_fight(stat)));
        let fought = if fought == pasted { String::new() } else { fought };
        (stat.label(), pasted, fought)
    });
    let row = |(label, pasted, fought): (&str, String, String)| {
        let room = 24usize.saturating_sub(label.len()).max(pasted.len() + 1);
        format!("{label}{pasted:>room$} {fought:>8}").trim_end().to_owned()
    };
    [("", "Pasted".to_owned(), "In fight".to_owned())].into_iter().chain(rows).map(row).join("\n")
}
