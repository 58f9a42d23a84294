//! What users can look up about a game.

use ringside_engine::names::{Index, NotFound};
use ringside_engine::stored::GuildLibrary;
use ringside_message::{Markup, Page};

use super::Game;
use crate::Refusal;

/// The parts of a manual, each named for the command that looks in it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Section {
    Desc,
    Item,
    Class,
    /// This section has one page, called "classes".
    Classes,
}

/// Where a user looks something up, and at what rank and level, for a game whose skills have those.
#[derive(Debug, Clone)]
pub struct Lookup {
    pub section: Section,
    pub rank: Option<String>,
    pub level: Option<u16>,
}

impl From<Section> for Lookup {
    fn from(section: Section) -> Self {
        Self { section, rank: None, level: None }
    }
}

/// A page that is written only if it is the one that was asked for.
pub type DrawPage = Box<dyn Fn(Markup) -> Page + Send>;

/// A page of a manual, with the names that find it.
pub struct Article {
    pub section: Section,
    pub name: String,
    pub aliases: Vec<String>,
    pub page: DrawPage,
}

impl Article {
    pub fn new(section: Section, name: &str, page: impl Fn(Markup) -> Page + Send + 'static) -> Self {
        Self { section, name: name.to_owned(), aliases: Vec::new(), page: Box::new(page) }
    }

    /// The pages of one section. Of two with the same name, the first is kept.
    pub fn index(articles: impl IntoIterator<Item = Self>, section: Section) -> Index<DrawPage> {
        let mut pages = Index::default();
        for article in articles {
            if article.section == section && pages.exact(&article.name).is_none() {
                pages.add(&article.name, article.aliases, article.page);
            }
        }
        pages
    }
}

/// A game's pages for `/desc`, `/item`, `/class` and `/classes`. A game without any needs no method.
pub trait Manual: Game {
    fn pages(_: &'static Self::Content, _: &GuildLibrary, _: &Lookup) -> Result<Index<DrawPage>, Refusal> {
        Ok(Index::default())
    }

    /// The refusal of a name that finds no page.
    fn missing(_: Section, name: NotFound) -> Refusal {
        Refusal::NoSuchArticle(name)
    }
}
