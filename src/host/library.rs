//! What a ruleset can say outside any battle: its manual, and who can enter.

use ringside_engine::names::Index;
use ringside_engine::{Rules, Side};

use crate::glossary::Glossary;
use crate::roster::{Kept, Roster, UserId};
use crate::view::show::{Article, GameView, Section};

/// With no rules named, the articles of all.
pub fn manual(glossary: &Glossary, roster: &Roster, rules: Option<Rules>, section: Section) -> Index<Article> {
    let mut articles = Index::default();
    for book in Rules::ALL.into_iter().filter(|&book| rules.is_none_or(|rules| rules == book)) {
        for mut article in with_game!(book, G => G::manual(G::content_in(glossary), roster)) {
            if article.section == section && articles.exact(&article.name).is_none() {
                articles.add(&article.name.clone(), std::mem::take(&mut article.aliases), article);
            }
        }
    }
    articles
}

pub fn entries(
    glossary: &Glossary,
    roster: &Roster,
    rules: Rules,
    user: UserId,
    side: Option<Side>,
    typed: &str,
) -> Vec<String> {
    with_game!(rules, G => G::entries(G::content_in(glossary), roster, user, side, typed))
}

pub fn read(glossary: &Glossary, rules: Rules, name: &str, text: &str) -> Result<Vec<Kept>, String> {
    with_game!(rules, G => G::read(G::content_in(glossary), name, text))
}
