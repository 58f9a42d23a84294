//! Boss battles as a game that the referee hosts.

use ringside_engine::files::{ContentError, File};
use ringside_engine::stored::{ItemBody, ItemKind, SavedItem};
use ringside_engine::{ItemId, RulesId, Side, UserId};
use ringside_referee::plugin::{FileItems, Game, Plugin, SavedItems};
use ringside_referee::typed::decode;
use ringside_referee::{GameOption, Options, Refusal, round_cap_remark};

use crate::content::{Content, Foe};
use crate::event::Event;
use crate::{Entrant, Matchup, Terms, bosses};

pub const RULES: RulesId = RulesId::new("boss");
/// A guild's own bosses are stored as items of this kind.
pub const ITEM_KIND: ItemKind = ItemKind::new("boss");

impl ItemBody for Foe {
    const KIND: ItemKind = ITEM_KIND;

    fn identify(&mut self, id: Option<ItemId>, name: &str) {
        self.id = id;
        name.clone_into(&mut self.name);
    }
}

impl Plugin for Matchup {
    const FOLDER: &str = "boss";
    const RULES: &[RulesId] = &[RULES];
    const OPTIONS: &[GameOption] = &[GameOption::ROUND_CAP];
    const HAS_DUELS: bool = false;
    const LOBBY_HELP: &str = "Up to eight heroes fight one boss. Join picks your class, and then the Groove that charges your Limit Breaks. \
        The referee chooses the boss, and starts.";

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

impl SavedItems for Matchup {
    fn read_file(content: &'static Content, name: &str, bytes: &[u8]) -> Result<FileItems, Refusal> {
        let boss = bosses::read(content, name, &decode(bytes))?;
        Ok(vec![SavedItem::new(ITEM_KIND, &boss.name, UserId::KEYBOARD, &boss)].into())
    }

    fn items_in(entrant: &Entrant) -> Vec<ItemId> {
        match entrant {
            Entrant::Boss(boss) => Vec::from_iter(boss.id),
            Entrant::Hero(_) => Vec::new(),
        }
    }

    fn anonymize(entrant: &mut Entrant, _: &[ItemId], alias: &mut dyn FnMut() -> String) -> Vec<(String, String)> {
        let (name, alias) = (Self::name(entrant).to_owned(), alias());
        match entrant {
            Entrant::Boss(boss) => **boss = Foe::blank(&alias),
            Entrant::Hero(hero) => hero.name.clone_from(&alias),
        }
        vec![(name, alias)]
    }

    fn redact(event: &mut Event) {
        if let Event::Cry { words, .. } | Event::Flavour { words } = event {
            words.clear();
        }
    }

    fn newcomer(event: &mut Event) -> Option<(Side, &mut String)> {
        if let Event::Appear { side, name, .. } = event { Some((*side, name)) } else { None }
    }
}
