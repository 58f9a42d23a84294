//! A fighter that is known only by class and rating, as in `Guardian 7.8M`. No guild stores one: its name says it all.

use std::fmt;
use std::ops::Range;
use std::sync::LazyLock;

use regex::{Captures, Regex};
use ringside_arena::fighter::Fighter;
use ringside_arena::rank::Level;
use ringside_message::figures::short;
use ringside_referee::typed::{points, quoted};

use super::Roster;
use crate::{Glossary, paste};

const MIN_RATING: f64 = 1e3;
const MAX_RATING: f64 = 1e11;

const CLASS: &str = r"≈?(?<class>\p{L}+)";
const RATING: &str = r"(?<rating>\d+(?:[.,]\d+)*(?: ?(?:million|mil|mio|kk|[kmbw])\b| ?[万萬만亿])?)";
/// What may follow: a level, and the number that tells two of a kind apart.
const TAIL: &str = r"(?:\s*\(?(?:level|lvl|lv|l)\.? ?(?<after>\d{1,3})\b\)?)?(?: \(\d\))?";

static CLASS_FIRST: LazyLock<Regex> = LazyLock::new(|| {
    let level = r"(?:(?:(?:level|lvl|lv|l)\.? ?)?(?<before>\d{1,3})\s+)?";
    Regex::new(&format!(r"(?i){CLASS}[\s:(]*{level}{RATING}\)?{TAIL}")).expect("a valid pattern")
});
static RATING_FIRST: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(&format!(r"(?i){RATING}\s+{CLASS}{TAIL}")).expect("a valid pattern"));

/// A class and a rating, with the level if that is known.
#[derive(Debug, Clone, PartialEq)]
pub struct Sketch {
    class: String,
    rating: f64,
    pub level: Option<Level>,
}

/// Why something that begins with a class is no fighter.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
pub enum SketchError {
    #[error("{} needs its whole rating, as in Guardian 7.8M", quoted(.0))]
    Rating(String),
    #[error("I know too few players of that tier to guess a level, so give one, as in {0} Lv 60")]
    Level(String),
    #[error("{0}: {1}")]
    Sheet(String, String),
}

/// A sketch as it was found in some text.
pub type FoundSketch = (Range<usize>, Result<Sketch, SketchError>);

impl Sketch {
    /// All that it takes to estimate a fighter again, without its name.
    pub fn of(glossary: &Glossary, fighter: &Fighter) -> Self {
        let rating = glossary.content.rating(fighter).clamp(MIN_RATING, MAX_RATING);
        Self { class: fighter.class.clone(), rating, level: Some(fighter.level) }
    }

    /// Finds each class with a figure beside it. A small whole number is no rating, but a score or part of a name.
    pub fn find_all(glossary: &Glossary, text: &str) -> Vec<FoundSketch> {
        let found = |pattern: &Regex| -> Vec<_> {
            pattern
                .captures_iter(text)
                .filter_map(|found| Some((found.get(0)?.range(), Self::read(glossary, &found)?)))
                .collect()
        };
        let reversed = found(&RATING_FIRST);
        let is_reversed =
            reversed.first().is_some_and(|(at, first)| text[..at.start].trim().is_empty() && first.is_ok());
        if is_reversed { reversed } else { found(&CLASS_FIRST) }
    }

    /// Reads text that has nothing but sketches, and the words that join a list.
    pub(super) fn read_all(glossary: &Glossary, text: &str) -> Option<Result<Vec<Self>, SketchError>> {
        let found = Self::find_all(glossary, text);
        let starts = found.iter().map(|(at, _)| at.start).chain([text.len()]);
        let ends = [0].into_iter().chain(found.iter().map(|(at, _)| at.end));
        let is_whole = !found.is_empty() && ends.zip(starts).all(|(end, start)| Self::is_joiner(&text[end..start]));
        is_whole.then(|| found.into_iter().map(|(_, sketch)| sketch).collect())
    }

    /// Whether this is all that may stand between two sketches of one team.
    pub fn is_joiner(text: &str) -> bool {
        let word = text.trim_matches(|c: char| c.is_whitespace() || ",;，、+&/|\"".contains(c));
        word.is_empty() || word.eq_ignore_ascii_case("and")
    }

    fn read(glossary: &Glossary, found: &Captures) -> Option<Result<Self, SketchError>> {
        let class = glossary.classes.find_short(&found["class"]).value()?.name.clone();
        if found["rating"].parse::<f64>().is_ok_and(|rating| rating < MIN_RATING && !found["rating"].contains('.')) {
            return None;
        }
        let Some(rating) = points(&found["rating"], MAX_RATING).ok().filter(|&rating| rating >= MIN_RATING) else {
            return Some(Err(SketchError::Rating(found[0].to_owned())));
        };
        let level = found
            .name("before")
            .or(found.name("after"))
            .map(|level| level.as_str().parse::<u64>().ok()?.try_into().ok());
        match level {
            Some(None) => Some(Err(SketchError::Sheet(found[0].to_owned(), "there is no such level".into()))),
            level => Some(Ok(Self { class, rating, level: level.flatten() })),
        }
    }

    fn rating_text(&self) -> String {
        let text = short(self.rating);
        let (digits, unit) = text.split_at(text.len() - 1);
        let digits = if digits.contains('.') { digits.trim_end_matches('0').trim_end_matches('.') } else { digits };
        format!("{digits}{unit}")
    }
}

impl fmt::Display for Sketch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.class, self.rating_text())?;
        self.level.map_or(Ok(()), |level| write!(f, " Lv {level}"))
    }
}

impl Roster {
    /// Estimates a sketch as a pasted class, level and rating would be. `beside` is its side so far, in which no name
    /// may come twice.
    pub(crate) fn estimate(&self, sketch: &Sketch, beside: &[Fighter]) -> Result<Fighter, SketchError> {
        let Sketch { class, rating, level } = sketch;
        let level = level.or_else(|| self.glossary.content.likely_level(class, *rating, &self.fighters));
        let level = level.ok_or_else(|| SketchError::Level(sketch.to_string()))?;
        let sheet = format!("Name: Sketch\nClass: {class}\nLevel: {level}\nRating: {} (sure)", sketch.rating_text());
        let mut read = paste::read(&sheet, self.glossary).complete(&[]);
        let Some(accepted) = read.accepted.pop() else {
            let why = read.problems.pop().map(|problem| problem.message).unwrap_or_default();
            return Err(SketchError::Sheet(sketch.to_string(), why));
        };
        let mut names = [sketch.to_string()].into_iter().chain((2..).map(|number| format!("{sketch} ({number})")));
        let name = names.find(|name| beside.iter().all(|other| other.name != *name)).unwrap_or_default();
        Ok(Fighter { name, ..accepted.fighter })
    }

    /// The fighter of a name that [`Self::estimate`] gave.
    pub(super) fn sketch_named(&self, name: &str) -> Option<Fighter> {
        let [sketch] = Sketch::read_all(self.glossary, name)?.ok()?.try_into().ok()?;
        Some(Fighter { name: name.to_owned(), ..self.estimate(&sketch, &[]).ok()? })
    }
}
