//! What one picture shows of a fighter.

use itertools::Itertools;
use ringside_arena::fighter::SLOTS;
use ringside_arena::stat::{Notation, Stat};
use ringside_engine::names::{Match, identity};
use ringside_engine::scan::Scan;
use serde::{Deserialize, Serialize};

use super::figure::{agree, amount, tidy};
use super::layout::{self, Piece};
use crate::Glossary;
use crate::paste::{Figure, Label};

/// A number is clear if both looks agree, and each character is at least this likely.
const CLEAR_CONFIDENCE: f32 = 0.8;
/// Talk or a meme may have two stats in it.
const MIN_STATS: usize = 3;
/// In a narrower picture, or in lower text, a point is often lost.
pub const MIN_WIDTH: u32 = 700;
const MIN_TEXT_HEIGHT: f32 = 22.0;
/// On real cards the rating is 12 to 21 times ATK, and HP under 8 times.
const RATING_PER_ATK: std::ops::Range<f64> = 9.0..30.0;

/// Which of the game's screens a picture is.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ShotKind {
    /// A part of the stat list, which only its own player can open.
    List,
    /// A profile card or the character page, with at most the core stats.
    Card,
    /// The tab that repeats each label for each source. Its numbers are parts, and not totals.
    BySource,
    Other,
}

/// One value in one picture.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Sighting {
    /// As a template has it.
    pub label: String,
    pub value: String,
    pub is_clear: bool,
    /// Whether it is the first or the last row of a list that goes on, and so may be cut through.
    pub is_at_edge: bool,
}

/// What was made out in one picture. It has nothing else of the picture.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Shot {
    pub kind: ShotKind,
    pub(super) width: u32,
    pub(super) has_small_text: bool,
    pub(super) sightings: Vec<Sighting>,
    /// The levels on a card's row of skill icons: the Techniques' and then the Charms'. It is empty unless all were read.
    pub(super) skill_levels: Vec<u16>,
}

impl Sighting {
    fn new(label: &str, value: impl Into<String>, is_clear: bool) -> Self {
        Self { label: label.into(), value: value.into(), is_clear, is_at_edge: false }
    }

    fn of_number(figure: Figure, piece: &Piece) -> Option<Self> {
        let notation = match figure {
            Figure::Stat(stat) => stat.unit(),
            Figure::Level | Figure::Rating => Notation::Points,
            Figure::PveOnly | Figure::Unrelated => return None,
        };
        let [first, second] = [&piece.text, &piece.second_look].map(|text| tidy(text, notation));
        let is_clear = first == second && piece.confidence >= CLEAR_CONFIDENCE;
        Some(Self::new(figure.label(), first.or(second)?, is_clear))
    }

    fn stat(&self) -> Option<Stat> {
        Stat::on_screen().find(|stat| stat.label() == self.label)
    }
}

/// The figure that some words label, and whether they are spelt right. A row's icon may have been read as a letter.
fn figure_named(glossary: &Glossary, words: &str) -> Option<(Figure, bool)> {
    let without_icon = words.chars().skip(1).collect::<String>();
    // Players' shorthands of two letters are on no screen, and a clock's "PM" is.
    let is_word = |words: &&str| {
        let letters = identity(words).replace(|c: char| !c.is_alphanumeric(), "");
        letters.len() > 2 || ["hp", "lv", "cp"].contains(&&*letters)
    };
    let spellings = [words, &without_icon].into_iter().filter(is_word);
    let exact = spellings.clone().find_map(|words| Some((glossary.labels.exact(words)?, true)));
    let found = exact.or_else(|| {
        match spellings.map(|words| glossary.labels.find(words)).find(|found| *found != Match::Unknown)? {
            Match::Corrected(label, _) => Some((label, false)),
            _ => None,
        }
    });
    if let Some((&Label::Figure(figure), is_exact)) = found { Some((figure, is_exact)) } else { None }
}

/// A player's name may be a shorthand for a class, so it takes only a class's own name, in any language.
fn class_named(glossary: &Glossary, words: &str) -> Option<&'static str> {
    let class = glossary.classes.exact(words)?;
    (!words.is_ascii() || identity(words) == identity(&class.name)).then_some(&class.name)
}

/// A numeral's strokes are also read as `l`, `1` or `|`.
fn rank_named(glossary: &Glossary, text: &str) -> Option<&'static str> {
    let text = identity(text);
    let text = text.strip_prefix("rank ").unwrap_or(text.as_str());
    let title = text.trim_end_matches(['i', 'l', '1', '|', 'v', 'x', ' ']);
    let (title, numeral) = text.split_once(' ').unwrap_or((title, &text[title.len()..]));
    let numeral = numeral.replace(['l', '1', '|'], "i").replace(' ', "");
    let ranks = glossary.ranks.exact(title).filter(|_| title.len() > 1)?;
    let &(_, rank) = ranks.iter().find(|(own, _)| own.eq_ignore_ascii_case(&numeral))?;
    Some(&glossary.content.tables.rank(rank).name)
}

/// A class may stand on one line with a level, as in `Templar Class Level 300`. Returns it and the words after it.
fn split_class<'a>(glossary: &Glossary, words: &'a str) -> (Option<&'static str>, &'a str) {
    let (first, rest) = words.split_once(' ').unwrap_or((words, ""));
    let is_level = matches!(figure_named(glossary, rest), Some((Figure::Level | Figure::Unrelated, true)));
    match class_named(glossary, first) {
        Some(class) if rest.is_empty() || is_level => (Some(class), rest),
        _ if glossary.labels.exact(first) == Some(&Label::Class) => (class_named(glossary, rest), words),
        _ => (None, words),
    }
}

/// A label with its value, before it is known whose the value is.
struct Labelled<'a> {
    figure: Figure,
    is_exact: bool,
    label: &'a Piece,
    value: &'a Piece,
}

impl Shot {
    pub fn read(scan: &Scan, glossary: &Glossary) -> Self {
        let pieces = layout::pieces(scan);
        let figure = |piece: &Piece| figure_named(glossary, split_class(glossary, &piece.text).1);
        let labels = pieces.iter().positions(|piece| !piece.is_number && figure(piece).is_some()).collect_vec();
        let pairs = layout::pair(&pieces, &labels);
        let rows = pairs.iter().filter_map(|&(label, value)| {
            let (figure, is_exact) = figure(&pieces[label])?;
            Some(Labelled { figure, is_exact, label: &pieces[label], value: &pieces[value] })
        });
        let (levels, rows): (Vec<_>, Vec<_>) = rows.partition(|row| row.figure == Figure::Level);

        let is_list = rows.iter().any(|row| matches!(row.figure, Figure::Stat(stat) if !Stat::CORE.contains(&stat)));
        let mut sightings = figures(&rows, is_list);
        let (level, skill_levels) = read_levels(&levels);
        sightings.extend(level);
        if !is_list {
            let classes = pieces.iter().filter_map(|piece| split_class(glossary, &piece.text).0);
            sightings.extend(classes.map(|class| Sighting::new("Class", class, true)));
            let ranks =
                scan.boxes.iter().filter_map(|found| Some((rank_named(glossary, &found.text)?, found.confidence)));
            sightings
                .extend(ranks.map(|(rank, confidence)| Sighting::new("Rank", rank, confidence >= CLEAR_CONFIDENCE)));
            let free = pieces.iter().enumerate().filter(|(place, _)| pairs.iter().all(|(_, value)| value != place));
            sightings.extend(unlabelled_rating(&sightings, free.map(|(_, piece)| piece)));
        }
        let heights = rows.iter().map(|row| row.value.area.height()).sorted_by(f32::total_cmp).collect_vec();
        Self {
            kind: kind(&sightings, is_list),
            width: scan.width,
            has_small_text: heights.get(heights.len() / 2).is_some_and(|&height| height < MIN_TEXT_HEIGHT),
            sightings,
            skill_levels,
        }
    }

    pub fn has_a_sheet(&self) -> bool {
        matches!(self.kind, ShotKind::List | ShotKind::Card)
    }
}

fn figures(rows: &[Labelled], is_list: bool) -> Vec<Sighting> {
    let ends = [Stat::on_screen().next(), Stat::on_screen().last()].map(|stat| stat.map(Figure::Stat));
    let outer_lines = [rows.first(), rows.last()].map(|row| row.map(|row| row.label.line));
    let sighting = |row: &Labelled| {
        let is_at_edge = is_list && outer_lines.contains(&Some(row.label.line)) && !ends.contains(&Some(row.figure));
        let sighting = Sighting::of_number(row.figure, row.value)?;
        // Half a label says that the value is cut too.
        Some(Sighting { is_at_edge, is_clear: sighting.is_clear && (row.is_exact || !is_at_edge), ..sighting })
    };
    rows.iter().filter_map(sighting).collect()
}

/// Returns the player's level and the skills' levels. Levels that share a line are on a row of icons. A lone `Lv.` may
/// be a Fantomon's, so it counts only where no level is written out, and is not clear.
fn read_levels(levels: &[Labelled]) -> (Vec<Sighting>, Vec<u16>) {
    let is_on_icon = |row: &&Labelled| levels.iter().filter(|other| other.label.line == row.label.line).count() > 1;
    let (on_icons, lone): (Vec<_>, Vec<_>) = levels.iter().partition(is_on_icon);
    let (short, written): (Vec<_>, Vec<_>) = lone.into_iter().partition(|row| identity(&row.label.text).contains("lv"));
    let read = |row: &&Labelled| Sighting::of_number(Figure::Level, row.value);
    let mut own = written.iter().filter_map(read).collect_vec();
    if own.is_empty() {
        own.extend(short.iter().find_map(read).map(|level| Sighting { is_clear: false, ..level }));
    }
    let skill_levels = on_icons.iter().filter_map(|row| read(row).filter(|level| level.is_clear)?.value.parse().ok());
    (own, Some(skill_levels.collect_vec()).filter(|levels| levels.len() == 2 * SLOTS).unwrap_or_default())
}

/// A card may mark its rating with only an icon. It is then the one number that is of a rating's size.
fn unlabelled_rating<'a>(known: &[Sighting], free: impl Iterator<Item = &'a Piece>) -> Option<Sighting> {
    let under = |label: &str| known.iter().find(|sighting| sighting.label == label);
    let atk = amount(&under(Stat::Atk.label()).filter(|_| under(Figure::Rating.label()).is_none())?.value)?.flat;
    let fits =
        |rating: &Sighting| amount(&rating.value).is_some_and(|rating| RATING_PER_ATK.contains(&(rating.flat / atk)));
    let rating = free.filter_map(|piece| Sighting::of_number(Figure::Rating, piece)).filter(fits).exactly_one().ok()?;
    Some(Sighting { is_clear: false, ..rating })
}

fn kind(sightings: &[Sighting], is_list: bool) -> ShotKind {
    let stats =
        sightings.iter().filter(|sighting| sighting.stat().is_some()).into_group_map_by(|sighting| &sighting.label);
    let repeated = stats.values().filter(|same| same.iter().any(|other| !agree(&other.value, &same[0].value))).count();
    let has = |label: &&str| sightings.iter().any(|sighting| sighting.label == *label);
    match stats.len() {
        _ if repeated > 1 => ShotKind::BySource,
        MIN_STATS.. if is_list => ShotKind::List,
        MIN_STATS.. => ShotKind::Card,
        _ if ["Class", "Level", "Rating"].iter().all(has) => ShotKind::Card,
        _ => ShotKind::Other,
    }
}
