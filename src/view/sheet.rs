//! One fighter's sheet.

use std::time::Duration;

use itertools::Itertools;

use super::figures::{ago, counted, short};
use super::{Markup, Page};
use crate::paste::{pet_text, skill_text, stat_text};
use crate::rules::arena::battle_sheet;
use crate::rules::arena::content::Content;
use crate::rules::arena::fighter::{Estimate, Fighter};
use crate::rules::arena::formula::Profile;
use crate::rules::arena::stat::{Notation, Pair, Stat};

pub fn standing(content: &Content, fighter: &Fighter) -> String {
    let rival = if fighter.listing.is_rival { ", a rival" } else { "" };
    format!("Lv {} {}, {}{rival}", fighter.level, fighter.class, content.tables.rank(fighter.rank).name)
}

/// What an estimate rests on and what it guesses, in plain text.
pub fn estimate(content: &Content, fighter: &Fighter) -> Option<String> {
    let Estimate { like, stats, skills, pet } = fighter.estimate.as_ref()?;
    let source = like.clone().unwrap_or_else(|| format!("a typical {}", fighter.class));
    let rating = fighter.listing.rating.map(|rating| format!(" at a rating of {}", short(rating as f64)));
    let (core, others): (Vec<&Stat>, Vec<_>) = stats.iter().partition(|stat| Stat::CORE.contains(stat));
    let guesses = (core.into_iter().map(|&stat| format!("{} {}", stat.label(), short(fighter.sheet[stat].flat))))
        .chain((!others.is_empty()).then(|| counted(others.len() as u64, "secondary stat")))
        .chain(skills.iter().filter_map(|id| content.skills.get(id)).map(|skill| skill.name().to_owned()))
        .chain(fighter.pet.filter(|_| *pet).and_then(|pet| content.fantomons.get(&pet.id)).map(|pet| pet.name.clone()))
        .join(", ");
    Some(format!(
        "Estimated from {source}{}: {}",
        rating.unwrap_or_default(),
        if guesses.is_empty() { "nothing" } else { &guesses }
    ))
}

pub fn page(markup: Markup, content: &Content, fighter: &Fighter, age: Duration) -> Page {
    let mut page = Page::new("Player Info");
    page.line(format!("{}, {}", markup.bold(&fighter.title()), standing(content, fighter)));
    page.line(markup.text(&format!("Rating {} · pasted {}", rating(content, fighter), ago(age))));
    page.lines.extend(estimate(content, fighter).map(|line| markup.text(&line)));
    page.line(markup.block(&table(content, fighter)));
    let guessed = fighter.estimate.clone().unwrap_or_default();
    let marked = |is_guess, text: String| markup.text(&format!("{}{text}", if is_guess { "≈" } else { "" }));
    let lists = [("Techniques", &fighter.techniques[..]), ("Charms", &fighter.charms), ("Also owns", &fighter.owned)];
    for (heading, skills) in lists.into_iter().filter(|(_, skills)| !skills.is_empty()) {
        page.line(markup.bold(heading));
        page.lines
            .extend(skills.iter().map(|skill| marked(guessed.skills.contains(&skill.id), skill_text(content, skill))));
    }
    page.line(markup.bold("Fantomon"));
    page.line(marked(guessed.pet, pet_text(content, fighter.pet)));
    page.footer = "In a fight, Charms add their permanent stats, and a rate's points count as a percentage.".into();
    page
}

/// In plain text. One that is worked out from the stats is marked.
pub fn rating(content: &Content, fighter: &Fighter) -> String {
    format!("{}{}", if fighter.listing.rating.is_some() { "" } else { "~" }, short(content.rating(fighter)))
}

/// Narrow enough for a phone. The second column is filled only where it differs.
fn table(content: &Content, fighter: &Fighter) -> String {
    let sheet = battle_sheet(content, fighter);
    let profile = Profile::new(&sheet, &sheet, &fighter.bases);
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
        let is_guess = fighter.estimate.as_ref().is_some_and(|estimate| estimate.stats.contains(&stat));
        (stat.label(), if is_guess { format!("≈{pasted}") } else { pasted }, fought)
    });
    let row = |(label, pasted, fought): (&str, String, String)| {
        let room = 24usize.saturating_sub(label.len()).max(pasted.chars().count() + 1);
        format!("{label}{pasted:>room$} {fought:>8}").trim_end().to_owned()
    };
    [("", "Pasted".to_owned(), "In fight".to_owned())].into_iter().chain(rows).map(row).join("\n")
}
