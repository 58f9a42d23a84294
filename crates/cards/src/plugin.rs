//! Card duels as a game that the referee hosts.

use ringside_engine::files::{ContentError, File};
use ringside_engine::names::Index;
use ringside_engine::stored::GuildLibrary;
use ringside_engine::{RulesId, Side, UserId};
use ringside_message::Markup;
use ringside_referee::plugin::{
    Article, Controls, DrawPage, EntrantReader, EntryMenu, Lookup, Manual, MenuRequest, Party, Plugin, SavedItems,
    Section,
};
use ringside_referee::{GameOption, Options, Refusal, round_cap_remark};

use crate::content::{Card, Content, Level};
use crate::view::face::{self, LeveledCard};
use crate::view::matches;
use crate::{Entrant, Matchup, Terms};

pub const RULES: RulesId = RulesId::new("cards");

impl Plugin for Matchup {
    const FOLDER: &str = "cards";
    const RULES: &[RulesId] = &[RULES];
    const OPTIONS: &[GameOption] = &[GameOption::ROUND_CAP];
    const LOBBY_HELP: &str = "One card a side, and the duel plays itself. Join offers cards of like Battle Power.";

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

    fn menu(content: &Content, request: &MenuRequest<Entrant>) -> EntryMenu {
        let rival =
            request.entries.iter().find(|entry| entry.side != request.side).map(|entry| Self::title(&entry.entrant));
        let rival = rival.and_then(|rival| LeveledCard::read(content, &rival).ok());
        let option = |card: LeveledCard| {
            let title = format!("{} {}", card.card.name, card.level);
            [title.clone(), title, card.caption()]
        };
        let question = match rival {
            Some(rival) => format!("These are about as strong as {}, {}.", rival.card.name, rival.caption()),
            None => "These are about as strong as each other.".into(),
        };
        let options = matches::like(content, rival).into_iter().map(option).collect();
        EntryMenu {
            question: format!("{} `/enter` takes any card.", Markup::Markdown.text(&question)),
            prompt: "A card",
            options,
        }
    }

    fn spelling(entrant: &Entrant, _: bool) -> String {
        Self::title(entrant)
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
