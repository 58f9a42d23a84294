//! A week's pairings and results, as a captain pastes them.
//!
//! A slash command's option loses its line breaks, so the text is read as a stream of names and of the words that
//! join them.

use std::sync::LazyLock;

use itertools::Itertools;
use regex::Regex;
use ringside_arena::setup::Team;
use ringside_engine::names::{Index, Match, NotFound, identity};

use super::DrawError;
use crate::roster::{Remark, Remarks};

/// A team's name is looked for in runs of up to this many words.
const LONGEST_NAME: usize = 8;

#[derive(Debug, Clone, Copy, PartialEq)]
enum Token<'a> {
    /// A team's name, as its index among the candidates.
    Team(usize),
    Versus,
    /// A word or a score that says whether the team before it won. It holds `None` for a level score.
    Result(Option<bool>),
    /// `Won` follows the winner's name, as in `Dawn won`. `Winner` precedes it, as in `winner: Dawn`.
    Won,
    Winner,
    Bye,
    Word(&'a str),
}

/// One match or bye, or one team named alone.
#[derive(Debug, Clone, Copy)]
pub enum PairingItem {
    Match {
        teams: [usize; 2],
        winner: Option<usize>,
    },
    Bye(usize),
    Lone(usize),
    /// A place that nobody has.
    Empty,
}

/// A parser of pasted pairings, which matches their names to teams and notes the typos that it corrects.
pub struct PairingsReader<'a> {
    candidates: &'a [Team],
    names: Index<usize>,
    pub corrections: Remarks,
    /// The words beside matches and lists that were not read.
    pub unread: Vec<String>,
}

/// Marks that make a match of two teams, and mean nothing anywhere else.
const JOINERS: [char; 6] = ['-', '–', '—', '/', ':', '@'];

fn is_joiner(token: Token) -> bool {
    matches!(token, Token::Word(word) if word.chars().all(|c| JOINERS.contains(&c)))
}

/// Counts the byes of a line that has nothing else, such as `17. bye` or `bye vs bye`.
fn empty_places(tokens: &[Token]) -> Option<usize> {
    let is_filler = |token: &Token| {
        matches!(token, Token::Word(word) if !word.contains(char::is_alphabetic)) || *token == Token::Versus
    };
    let byes = tokens.iter().filter(|&&token| token == Token::Bye).count();
    (byes > 0 && byes + tokens.iter().filter(|token| is_filler(token)).count() == tokens.len()).then_some(byes)
}

fn keyword(word: &str) -> Token<'_> {
    let score = || word.split(['-', '–', ':']).map(|goals| goals.trim().parse::<u16>().ok()).collect_tuple();
    match &*identity(word.trim_end_matches(['.', ':', '!'])) {
        "vs" | "v" | "versus" | "against" | "x" | "×" | "⚔️" | "⚔" | "🆚" => Token::Versus,
        "beat" | "beats" | "def" | "defeated" | "defeats" | "won against" | "won vs" | ">" => Token::Result(Some(true)),
        "lost to" | "loses to" | "lost against" | "lost vs" | "<" => Token::Result(Some(false)),
        "won" | "wins" | "✅" | "🏆" => Token::Won,
        "winner" | "→" | "->" | "=>" => Token::Winner,
        "bye" => Token::Bye,
        _ => match score() {
            Some((Some(first), Some(second))) => Token::Result((first != second).then_some(first > second)),
            _ => Token::Word(word),
        },
    }
}

impl<'a> PairingsReader<'a> {
    pub fn new(candidates: &'a [Team]) -> Self {
        Self {
            names: candidates.iter().map(Team::title).zip(0..).collect(),
            candidates,
            corrections: Vec::new(),
            unread: Vec::new(),
        }
    }

    /// Names that are spelt right come first, so one may hold a word such as "vs".
    fn tokens<'t>(&self, line: &'t str) -> Vec<Token<'t>> {
        static WORD: LazyLock<Regex> = LazyLock::new(|| {
            Regex::new(r"(?i)\b\d{1,3} ?[-–] ?\d{1,3}\b|\b(?:won|lost|loses) (?:against|to|vs)\b|[-=]>|[<>,;|→]|[^\s<>,;|→()]+")
                .expect("a valid pattern")
        });
        let words = WORD.find_iter(line).collect_vec();
        let mut tokens = Vec::new();
        let mut at = 0;
        while at < words.len() {
            let name = |count: usize| {
                let run = &words[at..at + count];
                let typed = &line[run[0].start()..run[count - 1].end()];
                let has_letters = |word: &str| word.contains(char::is_alphanumeric);
                let team = *self.names.exact(typed)?;
                let is_tight = has_letters(run[0].as_str()) && has_letters(run[count - 1].as_str());
                (is_tight || identity(typed) == identity(&self.candidates[team].title()))
                    .then_some((Token::Team(team), count))
            };
            let longest = (1..=LONGEST_NAME.min(words.len() - at)).rev().find_map(name);
            if longest.is_none()
                && let Some((left, right)) = words[at].as_str().split_once(JOINERS)
                && let Some((&left, &right)) = self.names.exact(left).zip(self.names.exact(right))
            {
                tokens.extend([Token::Team(left), Token::Versus, Token::Team(right)]);
                at += 1;
                continue;
            }
            let (token, count) = longest.unwrap_or((keyword(words[at].as_str()), 1));
            tokens.push(token);
            at += count;
        }
        tokens
    }

    /// Finds the team at the start of some tokens, or with `backward` at their end. Returns it with the number of
    /// tokens that its name takes.
    fn team_in(&mut self, tokens: &[Token], backward: bool) -> Result<(usize, usize), NotFound> {
        let near = if backward {
            tokens.iter().rev().take(LONGEST_NAME).collect_vec()
        } else {
            tokens.iter().take(LONGEST_NAME).collect()
        };
        let is_mark = |token: &&&Token| matches!(token, Token::Word(word) if !word.contains(char::is_alphanumeric) && !word.contains([',', ';']));
        let marks = near.iter().take_while(is_mark).count();
        if let Some(&&Token::Team(team)) = near.get(marks) {
            return Ok((team, marks + 1));
        }
        let words = near.iter().map_while(|token| if let Token::Word(word) = token { Some(*word) } else { None });
        let words = words.take_while(|word| !word.contains([',', ';'])).collect_vec();
        let run =
            |count: usize| if backward { words[..count].iter().rev().join(" ") } else { words[..count].join(" ") };
        for count in 1..=words.len() {
            if let Match::Corrected(&team, known) = self.names.find(&run(count)) {
                self.corrections.push(Remark::Typo { typed: run(count), name: known.to_owned() });
                return Ok((team, count));
            }
        }
        Err(self.names.not_found(&run(words.len())))
    }

    pub fn line(&mut self, line: &str) -> Result<Vec<PairingItem>, DrawError> {
        let tokens = self.tokens(line);
        if let Some(result) = self.result_with_split_score(&tokens, line)? {
            return Ok(vec![result]);
        }
        if let Some(places) = empty_places(&tokens) {
            return Ok(vec![PairingItem::Empty; places]);
        }
        let mut items = Vec::new();
        let mut read = 0;
        for (at, &token) in tokens.iter().enumerate() {
            if at < read || matches!(token, Token::Team(_) | Token::Word(_)) && !is_joiner(token) {
                continue;
            }
            let left = self.team_in(&tokens[read..at], true);
            let right = self.team_in(&tokens[at + 1..], false);
            let is_bye = |place: Option<usize>| place.and_then(|place| tokens.get(place)) == Some(&Token::Bye);
            let lead = &tokens[read..at - left.as_ref().map_or(0, |left| left.1)];
            let (item, taken) = match (token, left, right, items.last_mut()) {
                (Token::Versus, Ok((team, _)), ..) if is_bye(Some(at + 1)) => (PairingItem::Bye(team), 1),
                (Token::Versus, _, Ok((team, taken)), _) if is_bye(at.checked_sub(1)) => {
                    (PairingItem::Bye(team), taken)
                }
                (Token::Bye, Ok((team, _)), ..) => (PairingItem::Bye(team), 0),
                (Token::Versus | Token::Word(_), Ok((team, _)), Ok((other, taken)), _) => {
                    (PairingItem::Match { teams: [team, other], winner: None }, taken)
                }
                (Token::Result(won), Ok((team, _)), Ok((other, taken)), _) => {
                    (PairingItem::Match { teams: [team, other], winner: Some(self.winner([team, other], won)?) }, taken)
                }
                // What follows a match says how it went.
                (Token::Result(won), Err(_), _, Some(PairingItem::Match { teams, winner })) if at <= read + 1 => {
                    *winner = Some(self.winner(*teams, won)?);
                    read = at + 1;
                    continue;
                }
                (Token::Won, Ok((team, _)), _, Some(PairingItem::Match { teams, winner })) if teams.contains(&team) => {
                    *winner = Some(usize::from(team == teams[1]));
                    read = at + 1;
                    continue;
                }
                (Token::Winner, _, Ok((team, taken)), Some(PairingItem::Match { teams, winner }))
                    if teams.contains(&team) =>
                {
                    *winner = Some(usize::from(team == teams[1]));
                    read = at + 1 + taken;
                    continue;
                }
                (Token::Versus | Token::Result(_), Ok(_), Err(name), _)
                | (Token::Versus | Token::Result(_), Err(name), Ok(_), _) => {
                    return Err(DrawError::Unknown(name));
                }
                (Token::Versus, Err(name), Err(other), _) if !name.typed.is_empty() && !other.typed.is_empty() => {
                    return Err(DrawError::Unknown(name));
                }
                _ => continue,
            };
            items.extend(self.list(lead)?);
            items.push(item);
            read = at + 1 + taken;
        }
        items.extend(self.list(&tokens[read..])?);
        Ok(items)
    }

    /// Reads `Dawn 2 Dusk 0`. A number in brackets is a seed, and no score.
    fn result_with_split_score(&self, tokens: &[Token], line: &str) -> Result<Option<PairingItem>, DrawError> {
        let is_separator = |token: Token| is_joiner(token) || matches!(token, Token::Versus | Token::Word("," | "|"));
        let tokens = tokens.iter().copied().filter(|&token| !is_separator(token)).collect_vec();
        let ([Token::Team(team), Token::Word(own), Token::Team(other), Token::Word(others)]
        | [Token::Team(team), Token::Word(own), Token::Word(others), Token::Team(other)]) = tokens[..]
        else {
            return Ok(None);
        };
        let (Ok(own), Ok(others), false) = (own.parse::<u16>(), others.parse::<u16>(), line.contains('(')) else {
            return Ok(None);
        };
        let winner = self.winner([team, other], (own != others).then_some(own > others))?;
        Ok(Some(PairingItem::Match { teams: [team, other], winner: Some(winner) }))
    }

    fn winner(&self, teams: [usize; 2], first_won: Option<bool>) -> Result<usize, DrawError> {
        let [first, second] = teams.map(|team| self.candidates[team].title());
        first_won.map(|first_won| usize::from(!first_won)).ok_or(DrawError::Level(first, second))
    }

    /// Reads names that have nothing but numbers and marks around them. Any other words make the text chat, unless
    /// commas make it a list.
    fn list(&mut self, tokens: &[Token]) -> Result<Vec<PairingItem>, DrawError> {
        let pieces = tokens.split(|token| matches!(token, Token::Word("," | ";" | "|")));
        let mut teams = Vec::new();
        let mut unread_pieces = Vec::new();
        for piece in pieces {
            let is_filler = |token: &Token| matches!(token, Token::Word(word) if !word.contains(char::is_alphabetic));
            let piece = piece.iter().copied().skip_while(is_filler).collect_vec();
            let named = piece.iter().filter_map(|token| if let Token::Team(team) = token { Some(*team) } else { None });
            if piece.iter().all(|token| matches!(token, Token::Team(_)) || is_filler(token)) {
                teams.extend(named);
                continue;
            }
            match self.team_in(&piece, false) {
                Ok((team, taken)) if taken == piece.len() => teams.push(team),
                Err(name) if named.count() == 0 => unread_pieces.push(Some(name)),
                _ => unread_pieces.push(None),
            }
        }
        match unread_pieces.into_iter().next() {
            Some(Some(name)) if teams.len() > 1 => Err(DrawError::Unknown(name)),
            Some(_) => {
                let words = tokens.iter().filter_map(|token| match *token {
                    Token::Team(team) => Some(self.candidates[team].title()),
                    Token::Word(word) => Some(word.to_owned()),
                    _ => None,
                });
                self.unread.push(words.collect_vec().join(" "));
                Ok(Vec::new())
            }
            None => Ok(teams.into_iter().map(PairingItem::Lone).collect()),
        }
    }
}
