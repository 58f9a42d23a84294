//! Card duels as a game that the referee hosts.

use ringside_engine::files::{ContentError, File};
use ringside_engine::names::Index;
use ringside_engine::stored::GuildLibrary;
use ringside_engine::{RulesId, Side, UserId};
use ringside_referee::plugin::{
    Article, Controls, DrawPage, EntrantReader, Lookup, Manual, Party, Plugin, SavedItems, Section,
};
use ringside_referee::{GameOption, Options, Refusal, round_cap_remark};

use crate::content::{Card, Content, Level};
use crate::view::face::{self, LeveledCard};
use crate::{Entrant, Matchup, Terms};

pub const RULES: RulesId = RulesId::new("cards");

impl Plugin for Matchup {
    const FOLDER: &str = "cards";
    const RULES: &[RulesId] = &[RULES];
    const OPTIONS: &[GameOption] = &[GameOption::ROUND_CAP];

    fn load(built_in: &[File], overrides: &[File]) -> Result<Content, ContentError> {
        Content::load(built_in, overrides)
    }

    fn terms(options: &Options) -> Result<Terms, Refusal> {
        Ok(Terms { round_cap: options.round_cap().unwrap_or(Terms::USUAL.round_cap) })
    }

    fn remarks(terms: &Terms) -> Vec<String> {
        Vec::from_iter(round_cap_remark(terms.round_cap, Terms::USUAL.round_cap))
    }
}

impl EntrantReader for Matchup {
    fn read_side(
        content: &Content,
        _: &GuildLibrary,
        text: &str,
        _: Option<UserId>,
    ) -> Result<Party<Entrant>, Refusal> {
        let LeveledCard { card, level, .. } = LeveledCard::read(content, text)?;
        Ok(vec![Entrant { card: card.name.clone(), level }].into())
    }

    fn suggest(content: &Content, _: &GuildLibrary, _: UserId, _: Option<Side>, typed: &str) -> Vec<String> {
        face::suggest(content, typed)
    }

    fn title(entrant: &Entrant) -> String {
        format!("{} {}", entrant.card, entrant.level)
    }
}

impl Manual for Matchup {
    fn pages(content: &'static Content, _: &GuildLibrary, lookup: &Lookup) -> Result<Index<DrawPage>, Refusal> {
        let article = |card: &'static Card| {
            let card = LeveledCard { content, card, level: Level::USUAL };
            Article::new(Section::Desc, &card.card.name, move |markup| face::page(markup, &[card]))
        };
        Ok(Article::index(content.cards.iter().map(article), lookup.section))
    }
}

impl Controls for Matchup {}

impl SavedItems for Matchup {}
