//! Cuts a line into fields: a label with its value, or a stretch with no label.
//!
//! A line is usually one field. Where the line breaks are gone, as in a slash command's option, each label starts
//! another. A label's word is often something else, so it counts only where its section and its neighbours agree.

use super::{Head, Meaning, class_at, detail_at, head_at, name_at, rank_at};
use crate::glossary::Glossary;
use crate::paste::label::{FILLERS, Figure, Label, ListKind, OTHER_OWNERS};
use crate::paste::number::{leading_values, value_length};
use crate::paste::token::{Run, Token};
use ringside_referee::typed::MAX_NAME;

/// A label that is none of a sheet's has at most this many words.
const MAX_FOREIGN_WORDS: usize = 8;

/// A label with its value, or a stretch with no label.
#[derive(Debug)]
pub struct Field<'t> {
    pub head: Option<Head<'t>>,
    pub body: &'t [Token<'t>],
    /// The field's whole line, and the place in it where the next field begins.
    pub line: &'t [Token<'t>],
    pub end: usize,
}

/// What has been read before a field, as far as that decides what its words are.
#[derive(Clone, Copy)]
pub struct Context<'t> {
    pub glossary: &'t Glossary,
    /// The list that is open.
    pub list: Option<ListKind>,
    /// Whether the fighter has its own level, so that another one is a skill's.
    pub has_level: bool,
    /// Whether the line so far has a field of a sheet, so that the rest of it is not chat.
    pub is_in_sheet_line: bool,
    pub next_line: &'t [Token<'t>],
}

/// The field that begins at a place in a line. It has at least one token.
pub fn next_field<'t>(line: &'t [Token<'t>], start: usize, context: Context<'t>) -> Field<'t> {
    let cutter = Cutter { line, context };
    let mut first = start + lead_in(&line[start..], start == 0);
    let has_filler = line.get(first).is_some_and(|word| word.is_one_of(&FILLERS));
    if has_filler && head_at(&line[first + 1..], context.glossary).is_some_and(|head| head.is_marked) {
        first += 1;
    }
    if let Some(field) = cutter.value_first(first) {
        return field;
    }
    if let Some(head) = cutter.opening_head(start, first) {
        let is_sure = head.is_marked || context.is_in_sheet_line;
        let from = first + head.tokens.len();
        let end = cutter.body_end(Some(&head), from, from);
        let field = Field { head: Some(head), body: &line[from..end], line, end };
        if is_sure || !field.is_chat() {
            return field;
        }
    }
    let end = cutter.body_end(None, start, (first + 1).min(line.len()));
    Field { head: None, body: &line[start..end], line, end }
}

/// How many tokens are bullets, quote marks or a line's number.
fn lead_in(tokens: &[Token], opens_line: bool) -> usize {
    let marks = |tokens: &[Token]| tokens.iter().take_while(|token| !token.is_content()).count();
    let lead = marks(tokens);
    let is_numbered = opens_line && tokens.get(lead).is_some_and(Token::is_number) && tokens.has_mark(lead + 1, ".)");
    if is_numbered { lead + 1 + marks(&tokens[lead + 1..]) } else { lead }
}

impl<'t> Field<'t> {
    /// Whether a figure's label with no colon goes on as a sentence does: `hp 2m is low`.
    fn is_chat(&self) -> bool {
        let rest = leading_values(self.body).1;
        let is_figure = self.head.as_ref().is_some_and(|head| head.figure().is_some());
        is_figure
            && self.end == self.line.len()
            && !rest.has_mark(0, "([")
            && rest.iter().filter(|token| token.is_word()).count() > 1
    }

    /// The value with every symbol that it was typed with, as a fighter's name needs it. Only the formatting that
    /// wraps it or its label is left off.
    pub fn verbatim(&self) -> &'t str {
        let source = self.line[0].source;
        let head = self.head.as_ref().map_or(&[][..], |head| head.tokens);
        let body_start = self.end - self.body.len();
        let end_of = |place: usize| place.checked_sub(1).map_or(0, |last| self.line[last].end());
        let next = self.line.get(self.end);
        let mut text = source.text[end_of(body_start)..next.map_or(source.text.len(), Token::start)].trim();
        let label = &source.text[end_of(body_start - head.len())..end_of(body_start)];
        for mark in ["**", "__", "```", "`", "*", "\""] {
            if label.matches(mark).count() % 2 == 1 {
                text = text.strip_prefix(mark).or(text.strip_suffix(mark)).unwrap_or(text).trim();
            }
        }
        if next.is_some() {
            // What stands alone before the next label is that label's bullet or formatting.
            while let Some((name, last)) = text.rsplit_once(char::is_whitespace)
                && last.chars().all(|c| "*_`-•>|/(".contains(c))
            {
                text = name.trim_end();
            }
            text = text.trim_end_matches([',', ';', ':', '，', '|', '\t']);
        }
        if self.line[0].is_mark("|") {
            text = text.trim_end_matches('|').trim_end();
        }
        let wrappers = [("**", "**"), ("`", "`"), ("\"", "\""), ("“", "”")];
        wrappers.iter().find_map(|(open, close)| text.strip_prefix(open)?.strip_suffix(close)).unwrap_or(text)
    }
}

struct Cutter<'t> {
    line: &'t [Token<'t>],
    context: Context<'t>,
}

impl<'t> Cutter<'t> {
    /// Reads `402K ATK`. In `ATK 402K DEF 468K` the first label has already taken the value.
    fn value_first(&self, first: usize) -> Option<Field<'t>> {
        let line = self.line;
        let length = value_length(&line[first..]).filter(|&length| length > 1 || line[first].text().len() > 2)?;
        let head = head_at(&line[first + length..], self.context.glossary).filter(|head| !head.is_marked)?;
        let end = first + length + head.tokens.len();
        let goes_on_alike = end == line.len() || line[end].is_number();
        let is_stat = matches!(head.figure(), Some(Figure::Stat(_) | Figure::Rating));
        (is_stat && goes_on_alike).then(|| Field { head: Some(head), body: &line[first..first + length], line, end })
    }

    /// The head that a field begins with, after its lead-in.
    fn opening_head(&self, start: usize, first: usize) -> Option<Head<'t>> {
        let tokens = &self.line[first..];
        let list = self.context.list;
        if let Some(head) = self.team_with_name(tokens).filter(|_| start == 0) {
            return Some(head);
        }
        if let Some(mut head) = self.head(tokens) {
            head.is_marked |= start == 0 && head.is_set_off();
            let rest = &tokens[head.tokens.len()..];
            if (self.suits(&head, rest) || rest.is_empty() && may_stand_alone(&head))
                && !list.is_some_and(|list| self.is_part_of_list(list, first, first, &head))
            {
                return Some(head);
            }
        }
        let head = self.foreign_opening(tokens, start == 0)?;
        if list.is_some_and(|list| self.is_part_of_list(list, first, first, &head)) { None } else { Some(head) }
    }

    /// `Team Dawn: ...` has the team's name before its colon.
    fn team_with_name(&self, tokens: &'t [Token<'t>]) -> Option<Head<'t>> {
        let colon = tokens.iter().take(5).position(|token| token.is_mark(":"))?;
        let is_label = |length: usize| self.context.glossary.labels.exact(tokens[1..length].typed()).is_some();
        let is_team = tokens[0].is_one_of(&["team"]) && colon > 1 && !is_label(colon);
        is_team.then(|| Head { is_marked: true, ..Head::new(Meaning::Label(Label::Team), tokens, 1) })
    }

    /// A known label, or one that the word before it gives to something else: `Guild Name`.
    fn head(&self, tokens: &'t [Token<'t>]) -> Option<Head<'t>> {
        let glossary = self.context.glossary;
        let own = head_at(tokens, glossary);
        if tokens.first()?.is_one_of(&OTHER_OWNERS)
            && own.as_ref().is_none_or(|own| own.words.len() == 1)
            && let Some(owned) = head_at(&tokens[1..], glossary)
            && matches!(owned.label(), Some(Label::Name | Label::Rank | Label::Figure(_)))
        {
            return Some(Head::new(Meaning::Foreign, tokens, 1 + owned.words.len()));
        }
        own
    }

    /// Words and a colon that are not a sheet's label. If they end in one, it may only have chat before it.
    fn foreign_opening(&self, tokens: &'t [Token<'t>], opens_line: bool) -> Option<Head<'t>> {
        let words = tokens.iter().take(MAX_FOREIGN_WORDS).take_while(|token| token.is_word()).count();
        if words == 0 || !tokens.has_mark(words, ":=") {
            return None;
        }
        let ends_in_label = |place: &usize| {
            !tokens[place - 1].touches(&tokens[*place])
                && self.head(&tokens[*place..]).is_some_and(|head| head.is_marked)
        };
        let is_alone = || opens_line && !tokens[words + 1..].iter().any(|token| token.is_mark(":="));
        let is_foreign = match (1..words).find(ends_in_label) {
            Some(1) => {
                is_alone() && !tokens[0].is_one_of(&FILLERS) && class_at(tokens, false, self.context.glossary).is_none()
            }
            Some(_) => false,
            None => true,
        };
        is_foreign.then(|| Head::new(Meaning::Foreign, tokens, words))
    }

    /// Whether what follows a head makes it a label. A colon does, if the label is spelt right.
    fn suits(&self, head: &Head<'t>, rest: &'t [Token<'t>]) -> bool {
        let glossary = self.context.glossary;
        if head.is_marked && head.corrected_to.is_none() && head.meaning != Meaning::Ambiguous {
            return true;
        }
        let has_value = !leading_values(&rest[..rest.len().min(4)]).0.is_empty();
        let has_entry = |list| {
            let rest = &rest[lead_in(rest, true)..];
            name_at(rest, list, head.is_marked, glossary).is_some()
                || detail_at(rest, false, glossary).is_some_and(|detail| detail.tokens[0].is_word())
        };
        match head.meaning {
            Meaning::Label(Label::Name) => self.is_followed_by_sheet(rest),
            Meaning::Label(Label::Class) => class_at(rest, true, glossary).is_some(),
            Meaning::Label(Label::Rank) => rank_at(rest, glossary).is_some_and(|rank| rank.value.is_ok()),
            Meaning::Label(Label::List(ListKind::Owns) | Label::Like | Label::Rival | Label::Team) => false,
            Meaning::Label(Label::List(list)) => has_entry(list),
            Meaning::Label(Label::PetDetail) => has_value || has_entry(ListKind::Fantomon),
            // Labels may also come one after another, with all their values behind them.
            Meaning::Label(Label::Figure(_)) => {
                has_value || head_at(rest, glossary).is_some_and(|next| next.figure().is_some() && !next.is_marked)
            }
            Meaning::Paired(_) | Meaning::Ambiguous | Meaning::Foreign => has_value,
        }
    }

    /// A misspelt or bare `Name` starts a sheet only if the class comes next, which does not happen in chat.
    fn is_followed_by_sheet(&self, rest: &'t [Token<'t>]) -> bool {
        let is_class = |tokens: &'t [Token<'t>]| {
            head_at(tokens, self.context.glossary).is_some_and(|head| head.label() == Some(Label::Class))
        };
        let next_line = self.context.next_line;
        let is_class_below = rest.len() <= MAX_FOREIGN_WORDS && is_class(&next_line[lead_in(next_line, true)..]);
        !rest.is_empty()
            && (is_class_below || (1..rest.len().min(MAX_FOREIGN_WORDS)).any(|place| is_class(&rest[place..])))
    }

    /// Whether a head that was found at a place is really an entry of a list, or a detail of one.
    fn is_part_of_list(&self, list: ListKind, start: usize, place: usize, head: &Head<'t>) -> bool {
        let Context { glossary, has_level, .. } = self.context;
        let tokens = &self.line[place..];
        let rest = &tokens[head.tokens.len()..];
        let is_detail = || detail_at(tokens, false, glossary).is_some();
        match head.meaning {
            Meaning::Label(Label::Figure(Figure::Level)) if is_detail() => {
                let opens_line = !self.line[..place].iter().rev().any(Token::is_content);
                let is_attached = !opens_line && self.line[place - 1].is_mark(",([");
                let is_the_players =
                    !has_level && !is_attached && (head.is_marked || opens_line && tokens[0].is_one_of(&["level"]));
                return !is_the_players;
            }
            Meaning::Label(Label::Rank) if is_detail() => return true,
            // `Banana Cannon: Divine +2` is an entry, though not a known one.
            Meaning::Foreign
                if is_detail() || detail_at(rest, false, glossary).is_some_and(|detail| detail.tokens[0].is_word()) =>
            {
                return true;
            }
            _ => {}
        }
        // A label that is spelt right and has its value is no typo of a name: `Elemental Mastery 7,829`.
        let is_plain_label = head.corrected_to.is_none() && head.meaning != Meaning::Foreign;
        let is_level =
            detail_at(rest, false, glossary).is_some() && rest[0].whole_number().is_none_or(|number| number <= 400);
        let forgives = !is_plain_label || !head.is_marked && (is_level || value_length(rest).is_none());
        let covers = |from: usize| {
            name_at(&self.line[from..], list, forgives, glossary)
                .is_some_and(|name| from + name.tokens.len() >= place + head.words.len())
        };
        (start.max(place.saturating_sub(3))..=place).any(covers)
    }

    /// Where the next field begins, which is at `least` or later. The body begins at `start`.
    fn body_end(&self, head: Option<&Head<'t>>, start: usize, least: usize) -> usize {
        let line = self.line;
        let label = head.and_then(Head::label);
        let list = match label {
            Some(Label::List(list)) => Some(list),
            Some(Label::PetDetail) => Some(ListKind::Fantomon),
            _ if head.is_none() => self.context.list,
            _ => None,
        };
        let is_name = matches!(label, Some(Label::Name | Label::Like | Label::Team));
        let is_unread = head.is_none_or(|head| head.meaning == Meaning::Foreign) && list.is_none();
        let quote_end = if is_name { self.quote_end(start) } else { start };
        // After words that mean nothing, only a colon makes a label: the line is probably chat.
        let mut is_chat = false;
        let mut place = start;
        while place < line.len() {
            let tokens = &line[place..];
            let is_glued =
                place > start && line[place - 1].is_word() && line[place - 1].touches(&tokens[0]) && list.is_none();
            if !tokens[0].is_word() || is_glued || place < quote_end {
                place += 1;
                continue;
            }
            if place >= least
                && let Some(next) = self.later_head(tokens, is_name)
            {
                let rest = &tokens[next.tokens.len()..];
                let is_in_column = place == start
                    && rest.is_empty()
                    && head.is_some_and(|head| head.figure().is_some())
                    && next.figure().is_some();
                let counts = match () {
                    // A name has a word, so the first one is a label only in a template that was sent unfilled.
                    () if is_name && place == start => {
                        next.is_marked && next.words.len() == 1 && next.label().is_some()
                    }
                    () if is_name && !next.is_marked => next.corrected_to.is_none() && self.suits(&next, rest),
                    // The `Lv` of `Level: Lv 114` is part of the value.
                    () if place == start && !next.is_marked && next.label() == label => false,
                    () => {
                        (next.is_marked || !is_chat)
                            && (self.suits(&next, rest) || is_in_column || rest.is_empty() && next.is_marked)
                    }
                };
                if counts && !list.is_some_and(|list| self.is_part_of_list(list, start, place, &next)) {
                    return place;
                }
            }
            let known = if is_unread && !is_chat { self.known_words(tokens) } else { None };
            is_chat |= is_unread && known.is_none();
            place += known.unwrap_or(1);
        }
        line.len()
    }

    /// A head in the middle of a line. A word with a colon is one, but in a name only with a space after it.
    fn later_head(&self, tokens: &'t [Token<'t>], is_in_name: bool) -> Option<Head<'t>> {
        let is_foreign =
            tokens.has_mark(1, ":") && tokens.get(2).is_some_and(|next| !is_in_name || !tokens[1].touches(next));
        let is_last_of_name =
            || is_in_name && !tokens[0].is_one_of(&OTHER_OWNERS) && !tokens[2..].iter().any(|token| token.is_mark(":"));
        match self.head(tokens) {
            None if is_foreign && !is_last_of_name() => Some(Head::new(Meaning::Foreign, tokens, 1)),
            head => head,
        }
    }

    /// How many tokens are a class, a rank or a filler, which mean something with no label.
    fn known_words(&self, tokens: &'t [Token<'t>]) -> Option<usize> {
        let glossary = self.context.glossary;
        if tokens[0].is_one_of(&FILLERS) {
            return Some(1);
        }
        let class = class_at(tokens, false, glossary).map(|class| class.tokens.len());
        class.or_else(|| rank_at(tokens, glossary).filter(|rank| rank.value.is_ok()).map(|rank| rank.tokens.len()))
    }

    /// The place after a name in quotes, none of whose words is a label.
    fn quote_end(&self, start: usize) -> usize {
        let last = &self.line[start - 1];
        let text = &last.source.text[last.end()..];
        let Some(quoted) = text.trim_start().strip_prefix(['"', '“']) else { return start };
        let Some((close, _)) = quoted.char_indices().take(2 * MAX_NAME).find(|(_, c)| ['"', '”'].contains(c)) else {
            return start;
        };
        let close = last.source.text.len() - quoted.len() + close;
        self.line.partition_point(|token| token.start() < close)
    }
}

/// Whether a label that is alone on its line waits for the next one. An everyday word needs its colon for that.
fn may_stand_alone(head: &Head) -> bool {
    match head.meaning {
        Meaning::Label(Label::Name | Label::Like | Label::Rival | Label::Team | Label::List(ListKind::Owns))
        | Meaning::Foreign => head.is_marked,
        _ => true,
    }
}
