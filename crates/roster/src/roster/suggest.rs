//! Autocomplete for sides.

use itertools::Itertools;
use ringside_arena::setup::TEAM_SIZE;
use ringside_engine::names::identity;
use ringside_referee::plugin::Suggestion;
use ringside_referee::typed::{SEPARATORS, continuations, list_item};

use super::side::MY_TEAM;
use super::{Roster, Sketch};

/// Returns the sides that complete what has been typed so far, best first. A phone sends the first at a tap, so a side
/// with a class and a rating in it stays as it was typed.
pub fn completions(roster: &Roster, typed: &str, with_teams: bool) -> Vec<String> {
    let has_sketch = !Sketch::find_all(roster.glossary, typed).is_empty();
    let is_mine = with_teams && typed.len() > 1 && MY_TEAM.starts_with(&identity(typed)) && roster.my_team().is_ok();
    let is_me = identity(typed) == "me" && roster.me().is_ok();
    let first = [(has_sketch || is_me).then_some(typed), is_mine.then_some(MY_TEAM)];
    first.into_iter().flatten().map(String::from).chain(named_completions(roster, typed, with_teams)).unique().collect()
}

fn named_completions(roster: &Roster, typed: &str, with_teams: bool) -> Vec<String> {
    if with_teams && !typed.contains(SEPARATORS) {
        let is_team = |name: &str| roster.teams.iter().any(|team| team.name == name);
        return roster
            .names()
            .suggest(typed)
            .map(|name| if is_team(name) { name.to_owned() } else { list_item(name) })
            .collect();
    }
    continuations(&roster.fighter_names(), typed, TEAM_SIZE)
}

/// Works like [`completions`], for several sides with `|` between them, or several saved teams with commas.
pub fn opponent_completions(roster: &Roster, typed: &str) -> Vec<String> {
    let (done, last) =
        typed.rsplit_once('|').map_or((String::new(), typed), |(done, last)| (format!("{done}| "), last));
    let teams = roster.team_names();
    let is_teams = last.split_once(',').is_some_and(|(first, _)| teams.exact(first).is_some());
    let sides = if is_teams { continuations(&teams, last, usize::MAX) } else { completions(roster, last, true) };
    sides.into_iter().map(|side| format!("{done}{side}")).collect()
}

/// Labels each side with the marks of its estimated fighters. A phone may send the label in place of the value, and
/// both are read the same.
pub fn marked(roster: &Roster, sides: impl IntoIterator<Item = String>) -> Vec<Suggestion> {
    let title = |name: &str| roster.sheet(name).map_or(name.to_owned(), |sheet| sheet.title());
    sides.into_iter().map(|side| Suggestion { label: side.split(", ").map(title).join(", "), value: side }).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::samples::tests::sample_roster;

    #[test]
    fn completion_offers_teams_first_and_nobody_twice() {
        let roster = sample_roster();
        assert_eq!(completions(&roster, "", true)[..3], ["Dawn", "Dusk", "Brannock"]);
        assert_eq!(completions(&roster, "Brannock,", true).len(), 7);
        assert_eq!(completions(&roster, "Ysolde, Sage 5M", true)[0], "Ysolde, Sage 5M");
    }
}
