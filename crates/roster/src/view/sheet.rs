//! One fighter's sheet.

use std::time::Duration;

use itertools::Itertools;
use ringside_arena::battle_sheet;
use ringside_arena::content::Content;
use ringside_arena::factors::Factors;
use ringside_arena::fighter::Fighter;
use ringside_arena::stat::{Notation, Pair, Stat};
use ringside_arena::unseen::{Detail, Unseen};
use ringside_message::figures::{ago, counted, short};
use ringside_message::{Markup, Page};

use crate::paste::{Parts, pet_parts, skill_parts, stat_text};

pub fn standing(content: &Content, fighter: &Fighter) -> String {
    let rival = if fighter.listing.is_rival { ", a rival" } else { "" };
    let mark = if fighter.unseen.has(Detail::Rank) { "≈" } else { "" };
    format!("Lv {} {}, {mark}{}{rival}", fighter.level, fighter.class, content.tables.rank(fighter.rank).name)
}

/// What an estimate rests on and what it guesses, in plain text.
pub fn estimate(fighter: &Fighter) -> Option<String> {
    let Unseen { like, stats, skills, pet, .. } = &fighter.unseen;
    let source = like.clone().unwrap_or_else(|| "similar players".to_owned());
    let rating = match fighter.listing.rating {
        Some(rating) if fighter.is_scouted() => format!(" at a rating of {}", short(rating as f64)),
        _ => String::new(),
    };
    let (core, others): (Vec<&Stat>, Vec<_>) = stats.iter().partition(|stat| Stat::CORE.contains(stat));
    let mut guesses =
        core.into_iter().map(|&stat| format!("{} {}", stat.label(), short(fighter.sheet[stat].flat))).collect_vec();
    if !others.is_empty() {
        guesses.push(counted(others.len() as u64, "secondary stat"));
    }
    if !skills.is_empty() {
        guesses.push(counted(skills.len() as u64, "skill"));
    }
    if *pet {
        guesses.push("the Fantomon".to_owned());
    }
    (!guesses.is_empty()).then(|| format!("Estimated from {source}{rating}: {}", guesses.join(", ")))
}

pub fn page(markup: Markup, content: &Content, fighter: &Fighter, age: Duration) -> Page {
    let mut page = Page::new("Player Info");
    page.line(format!("{}, {}", markup.bold(&fighter.title()), standing(content, fighter)));
    page.line(markup.text(&format!("Rating {} · pasted {}", rating(content, fighter), ago(age))));
    if let Some(line) = estimate(fighter) {
        page.line(markup.text(&line));
    }
    page.line(markup.block(&table(content, fighter)));
    let lists = [("Techniques", &fighter.techniques[..]), ("Charms", &fighter.charms), ("Also owns", &fighter.owned)];
    for (heading, skills) in lists.into_iter().filter(|(_, skills)| !skills.is_empty()) {
        page.line(markup.bold(heading));
        page.lines
            .extend(skills.iter().map(|skill| markup.text(&marked(&skill_parts(content, &fighter.unseen, skill)))));
    }
    page.line(markup.bold("Fantomon"));
    page.line(markup.text(&marked(&pet_parts(content, &fighter.unseen, fighter.pet))));
    let legend = if fighter.is_estimated() {
        " ≈ is the middle of an estimate, which odds draw afresh many times."
    } else {
        ""
    };
    page.footer =
        format!("In a fight, Charms add their permanent stats, and a rate's points count as a percentage.{legend}");
    page
}

/// Joins the parts of a line, with `≈` on each unseen part. A guessed skill or Fantomon has one mark for its whole
/// line.
pub fn marked(parts: &Parts) -> String {
    let is_guess = parts.first().is_some_and(|name| name.1);
    let mark = |place: usize, is_unseen: bool| if is_unseen && (place == 0 || !is_guess) { "≈" } else { "" };
    parts.iter().enumerate().map(|(place, (text, is_unseen))| format!("{}{text}", mark(place, *is_unseen))).join(", ")
}

/// Writes a fighter's rating in plain text. A rating that is worked out from the stats is marked.
pub fn rating(content: &Content, fighter: &Fighter) -> String {
    format!("{}{}", if fighter.listing.rating.is_some() { "" } else { "~" }, short(content.rating(fighter)))
}

/// The table of stats is narrow enough for a phone. The second column is filled only where it differs.
fn table(content: &Content, fighter: &Fighter) -> String {
    let sheet = battle_sheet(content, fighter);
    let factors = Factors::new(&sheet, &fighter.bases);
    let in_fight = |stat| match stat {
        Stat::Atk | Stat::Def | Stat::Hp | Stat::Spd => Pair::flat(factors.core(stat)),
        Stat::CritRate | Stat::CritRes | Stat::BlockRate | Stat::Accuracy => Pair::share(factors.share(stat)),
        Stat::HealingBoost | Stat::HealingReceived => Pair::share(factors.share(stat)),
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
        let is_guess = fighter.unseen.stats.contains(&stat);
        // An estimate is not known to a hundredth of a point.
        let rough =
            |pair: Pair| if is_guess { Pair { share: (100.0 * pair.share).round() / 100.0, ..pair } } else { pair };
        let [pasted, fought] = [fighter.sheet[stat], in_fight(stat)].map(|pair| text(stat, rough(pair)));
        let fought = if fought == pasted { String::new() } else { fought };
        (stat.label(), if is_guess { format!("≈{pasted}") } else { pasted }, fought)
    });
    let row = |(label, pasted, fought): (&str, String, String)| {
        let room = 24usize.saturating_sub(label.len()).max(pasted.chars().count() + 1);
        format!("{label}{pasted:>room$} {fought:>8}").trim_end().to_owned()
    };
    [("", "Sheet".to_owned(), "In fight".to_owned())].into_iter().chain(rows).map(row).join("\n")
}
