//! What a message in a chat may be when it is not a plain sheet: a quote, a second half, or a near miss.

use itertools::Itertools;
use ringside_arena::fighter::Fighter;
use ringside_engine::names::{Index, identity};
use ringside_referee::typed::MAX_NAME;

use super::draft::Draft;
use super::write::name_line;
use super::{Excerpt, Fix, Line, text};
use crate::glossary::Glossary;

/// Each guess reads the text again, so they are made only for text as short as a message.
const MAX_GUESSED_BYTES: usize = 16_000;
/// A fighter's name is looked for at the start of this many lines.
const NAME_LINES: usize = 4;
const MAX_GUESSES: usize = 4;

fn drafts(text: &str, glossary: &Glossary) -> Vec<Draft> {
    if text.len() > MAX_GUESSED_BYTES {
        return Vec::new();
    }
    text::read(text, glossary).map(|contents| contents.drafts).unwrap_or_default()
}

/// A message with its quoted lines emptied, if they have a sheet in them. The other lines keep their numbers.
pub fn without_quoted_sheets(message: &str, glossary: &Glossary) -> Option<String> {
    let mut is_rest_quoted = false;
    let (own, quoted): (Vec<_>, Vec<_>) = message
        .lines()
        .map(|line| {
            is_rest_quoted |= line.starts_with(">>> ");
            if is_rest_quoted || line.trim_start().starts_with('>') { ("", line) } else { (line, "") }
        })
        .unzip();
    drafts(&quoted.join("\n"), glossary).iter().any(Draft::is_named).then(|| own.join("\n"))
}

/// The text from the last fighter's name on, which a later message may go on with.
pub fn last_sheet<'a>(text: &'a str, glossary: &Glossary) -> Option<&'a str> {
    let name = drafts(text, glossary).pop().filter(|draft| !draft.is_json)?.typed_name?;
    let line_start = text.get(..name.offset)?.rfind('\n').map_or(0, |end| end + 1);
    Some(&text[line_start..])
}

/// Whether a message is more of a sheet: it adds to it from its first line on, and contradicts none of it. An unknown
/// first line may be another fighter's name, and a skill's name alone may be talk.
pub fn continues(sheet: &str, message: &str, glossary: &Glossary) -> bool {
    let message = message.trim();
    let joined = format!("{sheet}\n{message}");
    if joined.len() > MAX_GUESSED_BYTES || !message.contains(|c: char| c.is_numeric() || ":：,\n".contains(c)) {
        return false;
    }
    let Ok(contents) = text::read(&joined, glossary) else { return false };
    let is_start_skipped = contents.skipped.iter().any(|part| {
        part.offset > sheet.len()
            && !joined[sheet.len()..part.offset].contains(char::is_alphanumeric)
            && !part.text.contains([':', '：'])
    });
    let before = drafts(sheet, glossary);
    let same_sheet = before.last().zip(contents.drafts.get(before.len().saturating_sub(1)));
    !is_start_skipped
        && same_sheet.is_some_and(|(before, joined)| joined.facts() > before.facts() && !joined.has_conflicts())
}

/// The ways to make a sheet of a message that has no `Name:`, likeliest first. `own` are the names of the sender's
/// fighters among `readable`, and `sender` is what the chat calls them.
pub fn near_misses(
    message: &str,
    readable: &[Fighter],
    own: &[String],
    sender: Option<&str>,
    glossary: &Glossary,
) -> Vec<Fix> {
    let names: Index<&str> = readable.iter().map(|fighter| (&fighter.name, fighter.name.as_str())).collect();
    let lines = message.lines().filter(|line| !line.trim().is_empty()).take(NAME_LINES);
    if let Some(fix) = lines.into_iter().find_map(|line| named_at_line_start(message, line, &names, glossary)) {
        return vec![fix];
    }
    let Some(draft) = drafts(&format!("Name: Unnamed\n{message}"), glossary).into_iter().next() else {
        return Vec::new();
    };
    let is_question = message.trim_end().ends_with('?') && draft.facts() <= 2;
    if !draft.says_anything() || draft.abandoned || is_question {
        return Vec::new();
    }
    let is_of_class = |name: &&String| {
        readable
            .iter()
            .any(|fighter| fighter.name == **name && draft.class.as_ref().is_none_or(|class| *class == fighter.class))
    };
    let (likely, others): (Vec<_>, Vec<_>) = own.iter().partition(is_of_class);
    // The sender's name serves for a new fighter, and never for somebody else's.
    let new_name = sender.filter(|name| draft.class.is_some() && names.exact(name).is_none());
    let candidates =
        likely.into_iter().map(String::as_str).chain(new_name).chain(others.into_iter().map(String::as_str));
    let start = Excerpt { line: Line(1), offset: 0, text: String::new() };
    let fix = |name: &str| Fix::new(format!("Save as {name}"), &start, format!("{}\n", name_line(name)));
    candidates.unique_by(|name| identity(name)).take(MAX_GUESSES).map(fix).collect()
}

/// Reads `Brannock hp 1.7m`, or a new fighter's name alone above its sheet.
fn named_at_line_start(message: &str, line: &str, names: &Index<&str>, glossary: &Glossary) -> Option<Fix> {
    const LABEL: &str = "Name: ";
    let offset = line.as_ptr().addr() - message.as_ptr().addr();
    let draft = drafts(&format!("{LABEL}{}", &message[offset..]), glossary).into_iter().next()?;
    let typed = draft
        .typed_name
        .as_ref()
        .filter(|typed| typed.line == Line(1) && !typed.text.is_empty() && draft.says_anything())?;
    let words = draft.name.split(' ').collect_vec();
    // Chat may come before a known name, as in "update for Brannock".
    let known = (0..words.len()).find_map(|first| names.find(&words[first..].join(" ")).value().copied());
    let next_line = message[offset + line.len()..].trim_start();
    let is_above_sheet = || {
        let is_label = drafts(&format!("{LABEL}Unnamed\n{line}"), glossary).first().is_none_or(Draft::says_anything);
        let below = drafts(&format!("{LABEL}Unnamed\n{}", next_line.lines().next().unwrap_or_default()), glossary);
        !is_label && (typed.text.len() < line.trim().len() || below.first().is_some_and(Draft::says_anything))
    };
    let at =
        Excerpt { line: typed.line, offset: offset + typed.offset.checked_sub(LABEL.len())?, text: typed.text.clone() };
    // With no labels for them, the name and the class run together: `Cyra destroyer lv 112 atk 300k`.
    if let Some((class, name)) = words.split_last()
        && (1..=2).contains(&name.len())
        && draft.class.is_none()
        && draft.level.is_some()
        && glossary.classes.find_short(class).value().is_some()
    {
        let name = name.join(" ");
        let name = name.trim_end_matches([',', ':', ';']);
        return Some(Fix::new(format!("Save as {name}"), &at, format!("{} Class: {class}", name_line(name))));
    }
    let is_new = draft.class.is_some() && words.len() <= 2 && typed.text.len() <= MAX_NAME && is_above_sheet();
    let name = known.or(is_new.then_some(draft.name.as_str()))?;
    Some(Fix::new(format!("Save as {name}"), &at, name_line(name)))
}
