//! The arena's pages for `/desc`, `/class` and `/classes`.

use ringside_arena::rank::Level;
use ringside_engine::names::{Index, NotFound, UnknownName};
use ringside_engine::stored::GuildLibrary;
use ringside_referee::Refusal;
use ringside_referee::plugin::{Article, DrawPage, Lookup, Manual, Section};

use super::Arena;
use crate::view::classes;
use crate::view::description::{self, Grade};
use crate::{Glossary, paste};

/// The error for `/item` under the arena's rules.
#[derive(Debug, thiserror::Error)]
#[error("the arena and duel rules have no items. /desc describes skills, statuses and Fantomons")]
struct NoItems;

impl Manual for Arena {
    fn pages(glossary: &'static Glossary, _: &GuildLibrary, lookup: &Lookup) -> Result<Index<DrawPage>, Refusal> {
        let content = glossary.content;
        Ok(match lookup.section {
            Section::Desc => {
                let grade = grade(glossary, lookup)?;
                glossary.topics.map(|topic| -> DrawPage {
                    let topic = topic.clone();
                    Box::new(move |markup| description::page(markup, content, &topic, grade))
                })
            }
            Section::Class => glossary
                .classes
                .map(|&class| -> DrawPage { Box::new(move |markup| classes::one(markup, content, class)) }),
            Section::Classes => {
                let all = Article::new(Section::Classes, "classes", |markup| classes::all(markup, content));
                Article::index([all], Section::Classes)
            }
            Section::Item => Index::default(),
        })
    }

    fn missing(section: Section, name: NotFound) -> Refusal {
        match section {
            Section::Desc => UnknownName { noun: "skill, status or Fantomon", name }.into(),
            Section::Class | Section::Classes => UnknownName { noun: "class", name }.into(),
            Section::Item => Refusal::game(NoItems),
        }
    }
}

fn grade(glossary: &Glossary, lookup: &Lookup) -> Result<Grade, Refusal> {
    let rank = lookup.rank.as_ref().map(|rank| paste::skill_rank(rank, glossary)).transpose().map_err(Refusal::game)?;
    let level = lookup.level.map(|level| Level::try_from(u64::from(level))).transpose().map_err(Refusal::game)?;
    Ok(Grade::or_usual(rank, level))
}
