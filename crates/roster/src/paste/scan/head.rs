//! Recognises a label at one place of a line, with its slot, its unit and its separator.

use itertools::Itertools;
use ringside_arena::content::SkillKind;
use ringside_engine::names::Match;

use crate::glossary::Glossary;
use crate::paste::label::{Figure, Label, ListKind};
use crate::paste::number::{is_unit, value_length};
use crate::paste::token::{Run, Token};

/// These may stand between the words of a label, as in `Crit. Rate`.
const JOINERS: &str = ".-";
/// The most labels that can share one line of values, as the five Affinities do.
const MAX_PAIRED: usize = 5;
const MAX_SLOT: u64 = 8;

/// What the words of a head stand for.
#[derive(Debug, Clone, PartialEq)]
pub enum Meaning {
    Label(Label),
    /// Several figures, whose values follow in the same order: `Crit Rate/DMG: 31%/78%`.
    Paired(Vec<Figure>),
    /// It is equally near to several labels.
    Ambiguous,
    /// It is written like a label, and is none of a sheet's.
    Foreign,
}

/// A label as it stands in a paste.
#[derive(Debug, Clone)]
pub struct Head<'t> {
    pub meaning: Meaning,
    pub words: &'t [Token<'t>],
    /// The words and all that comes between them and the value.
    pub tokens: &'t [Token<'t>],
    /// The label that the words are a typo or a short name of.
    pub corrected_to: Option<&'t str>,
    /// Whether a colon or the like follows, so that it is surely meant as a label.
    pub is_marked: bool,
    /// The slot's number, such as the 2 of `Charm 2:`.
    pub slot: Option<usize>,
    /// The unit that its values leave out, such as the K of `ATK (K)`.
    pub unit: Option<&'t Token<'t>>,
    /// Any other words in brackets after the label.
    pub remark: &'t [Token<'t>],
}

impl<'t> Head<'t> {
    /// Reads what follows the first `words` tokens.
    pub(super) fn new(meaning: Meaning, tokens: &'t [Token<'t>], words: usize) -> Self {
        let mut head = Self {
            meaning,
            words: &tokens[..words],
            tokens,
            corrected_to: None,
            is_marked: false,
            slot: None,
            unit: None,
            remark: &[],
        };
        let mut end = words;
        if matches!(head.label(), Some(Label::List(ListKind::Skills(_)))) {
            let place = end + usize::from(tokens.has_mark(end, "#"));
            let slot = tokens.get(place).and_then(Token::whole_number).filter(|slot| (1..=MAX_SLOT).contains(slot));
            // With a point or a bracket it is the first number of the list.
            if let Some(slot) = slot
                && !tokens.has_mark(place + 1, ".)")
            {
                head.slot = Some(slot as usize);
                end = place + 1;
            }
        }
        match &tokens[end..] {
            [percent, ..] if percent.is_mark("%") => {
                head.unit = Some(percent);
                end += 1;
            }
            [open, inside, close, rest @ ..]
                if open.is_mark("([") && close.is_mark(")]") && (rest.is_empty() || rest.has_mark(0, ":=")) =>
            {
                if is_unit(inside) {
                    head.unit = Some(inside);
                } else {
                    head.remark = &tokens[end..end + 3];
                }
                end += 3;
            }
            [point, ..] if point.is_mark(".") && tokens[end - 1].touches(point) => end += 1,
            _ => {}
        }
        head.is_marked = tokens.has_mark(end, ":=");
        let first_separator = end;
        while tokens.has_mark(end, ":=\t|,;→>") || is_dash(tokens, end) {
            // A name may begin with a mark: `Name: -dash-`.
            let is_of_name = matches!(head.label(), Some(Label::Name | Label::Like | Label::Team))
                && end > first_separator
                && !tokens[end - 1].touches(&tokens[end]);
            if is_of_name
                && !tokens.has_mark(end, "\t")
                && tokens.get(end + 1).is_none_or(|next| tokens[end].touches(next))
            {
                break;
            }
            end += 1;
        }
        let links = tokens[end..].iter().take(2).take_while(|token| token.is_one_of(&["is", "now", "to"])).count();
        if head.figure().is_some() && value_length(&tokens[end + links..]).is_some() {
            end += links;
        }
        head.tokens = &tokens[..end];
        head
    }

    pub fn label(&self) -> Option<Label> {
        match self.meaning {
            Meaning::Label(label) => Some(label),
            _ => None,
        }
    }

    pub fn figure(&self) -> Option<Figure> {
        match self.meaning {
            Meaning::Label(Label::Figure(figure)) => Some(figure),
            _ => None,
        }
    }

    /// Whether a tab, a bar or a dash follows. At the start of a line that is as good as a colon.
    pub(super) fn is_set_off(&self) -> bool {
        self.tokens[self.words.len()..].iter().any(|token| token.is_mark("\t|-→"))
    }

    pub fn take(&self) {
        self.tokens.take();
        self.remark.release();
    }
}

/// A dash is a minus sign if it leans on the number after it and not on the label.
fn is_dash(tokens: &[Token], place: usize) -> bool {
    if !tokens.has_mark(place, "-") {
        return false;
    }
    let leans_on_number = tokens.get(place + 1).is_some_and(|next| next.is_number() && tokens[place].touches(next));
    !leans_on_number || tokens[place - 1].is_word() && tokens[place - 1].touches(&tokens[place])
}

/// The longest label that the tokens begin with. Whether it is meant as one depends on its neighbours.
pub fn head_at<'t>(tokens: &'t [Token<'t>], glossary: &'t Glossary) -> Option<Head<'t>> {
    if let Some(head) = short_slot_at(tokens).or_else(|| paired_at(tokens, glossary)) {
        return Some(head);
    }
    tokens.phrase_lengths(JOINERS).into_iter().find_map(|length| {
        match glossary.labels.exact(tokens[..length].typed()) {
            Some(&label) => Some(Head::new(Meaning::Label(label), tokens, length)),
            // A misspelt label is looked for only where words end, which keeps chat cheap.
            None if tokens.get(length).is_some_and(Token::is_word) => None,
            None => misspelt(tokens, length, glossary),
        }
    })
}

/// Reads `T1:` and `C2:`, which are the first Technique and the second Charm.
fn short_slot_at<'t>(tokens: &'t [Token<'t>]) -> Option<Head<'t>> {
    let letter = tokens.first().filter(|letter| letter.is_one_of(&["t", "c"]))?;
    let kind = if letter.is_one_of(&["t"]) { SkillKind::Technique } else { SkillKind::Charm };
    Some(Head::new(Meaning::Label(Label::List(ListKind::Skills(Some(kind)))), tokens, 1))
        .filter(|head| head.slot.is_some() && head.is_marked)
}

fn misspelt<'t>(tokens: &'t [Token<'t>], length: usize, glossary: &'t Glossary) -> Option<Head<'t>> {
    let labels = &glossary.labels;
    let words = &tokens[..length];
    let has_figure = tokens.has_mark(length, ":=") && value_length(&tokens[length + 1..]).is_some();
    let found = match labels.find(words.typed()) {
        Match::Unknown if has_figure => match labels.find_short(words.typed()) {
            stat @ Match::Corrected(Label::Figure(Figure::Stat(_)), _) => stat,
            _ => return None,
        },
        found => found,
    };
    let (meaning, corrected_to) = match found {
        Match::Corrected(&label, name) => (Meaning::Label(label), Some(name)),
        Match::Ambiguous(_) => (Meaning::Ambiguous, None),
        Match::Exact(_) | Match::Unknown => return None,
    };
    // "I Attack" is the end of a rank and then a label, and "Elemental Mystery" is a Charm.
    let means_the_same =
        |words: &[Token]| labels.exact(words.typed()).is_some_and(|&label| meaning == Meaning::Label(label));
    let has_stray_word = length > 1 && (means_the_same(&words[1..]) || means_the_same(&words[..length - 1]));
    if has_stray_word || glossary.skills.exact(words.typed()).is_some() {
        return None;
    }
    Some(Head { corrected_to, ..Head::new(meaning, tokens, length) })
}

/// Reads labels with slashes between them. A part may leave out the words that it shares with the first or the last.
fn paired_at<'t>(tokens: &'t [Token<'t>], glossary: &Glossary) -> Option<Head<'t>> {
    let mut parts = Vec::new();
    let mut end = 0;
    loop {
        let length = *tokens[end..].phrase_lengths("").first()?;
        parts.push(&tokens[end..end + length]);
        end += length;
        if parts.len() == MAX_PAIRED || !tokens.has_mark(end, "/&+") {
            break;
        }
        end += 1;
    }
    let &[first, .., last] = &parts[..] else { return None };
    let figure = |part: &&[Token]| {
        let with_start = (1..first.len()).map(|shared| format!("{} {}", first[..shared].typed(), part.typed()));
        let with_end = (1..last.len()).map(|own| format!("{} {}", part.typed(), last[own..].typed()));
        let spellings = with_start.chain([part.typed().to_owned()]).chain(with_end).collect_vec();
        let exact = spellings.iter().find_map(|spelling| glossary.labels.exact(spelling));
        match exact {
            Some(&Label::Figure(figure)) => Some(figure),
            _ => None,
        }
    };
    let figures: Vec<_> = parts.iter().map(figure).collect::<Option<_>>()?;
    Some(Head::new(Meaning::Paired(figures), tokens, end))
}
