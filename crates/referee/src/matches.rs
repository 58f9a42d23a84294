//! A match whose sides are all known beforehand, for odds or to be staged at once.

use itertools::Itertools;
use ringside_engine::odds::{Odds, QUICK_FIGHTS};
use ringside_engine::stored::GuildLibrary;
use ringside_engine::{BattleId, BattleSeed, Caller, ItemId, RulesId, Seed, Side};
use serde::{Deserialize, Serialize};

use crate::battle::BattleSettings;
use crate::hosted::Hosted;
use crate::odds::{OddsReport, OddsRun, PlainOdds, odds_title};
use crate::plugin::{Party, Plugin};
use crate::typed::items;
use crate::{HostedBattle, Options, Refusal, Time};

/// A request for a match, with its sides still in the user's words.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct MatchRequest {
    pub options: Options,
    pub sides: Vec<String>,
}

/// A match whose sides are known, under any rules. It can be staged as a battle or asked for its odds.
pub trait Match: Send + Sync {
    /// Starts the match as a battle. The referee plays the sides in `played`, and the bot the rest.
    fn stage(
        &self,
        id: BattleId,
        seed: BattleSeed,
        settings: BattleSettings,
        played: &[Side],
    ) -> Result<Box<dyn HostedBattle>, Refusal>;

    /// Works out the odds on the current rayon pool.
    fn odds(&self, run: OddsRun) -> Result<Box<dyn OddsReport>, Refusal>;

    /// What the user should know of how their words were read, in plain text.
    fn notes(&self) -> Vec<String> {
        Vec::new()
    }

    /// The guild's items whose secrets the match's odds would tell of.
    fn items(&self) -> Vec<ItemId> {
        Vec::new()
    }

    /// Returns each saved team in the match, with the value that is to be stored as the asker's last match with it.
    fn last_matches(&self, _: Seed) -> Vec<(ItemId, serde_json::Value)> {
        Vec::new()
    }

    /// Plays the match to its end, with the bot in every seat.
    fn play_to_end(&self, seed: BattleSeed) -> Result<Box<dyn HostedBattle>, Refusal> {
        let mut battle = self.stage(BattleId(0), seed, BattleSettings::untimed(), &[])?;
        battle.tick(Time(0));
        Ok(battle)
    }
}

/// A match of which everything is known, so that all its fights have the same entrants.
pub struct KnownMatch<G: Plugin> {
    content: &'static G::Content,
    rules: RulesId,
    terms: G::Terms,
    sides: Vec<Party<G::Entrant>>,
    game: G,
}

impl<G: Plugin> KnownMatch<G> {
    pub fn read(
        content: &'static G::Content,
        library: &GuildLibrary,
        request: &MatchRequest,
        caller: Caller,
    ) -> Result<Self, Refusal> {
        // Any of the sides can be several, with `|` between them.
        let texts = request.sides.iter().flat_map(|sides| sides.split('|')).collect_vec();
        if let Some(empty) = texts.iter().position(|side| items(side).is_empty()) {
            return Err(Refusal::SideEmpty(empty as u8 + 1));
        }
        let sides: Vec<_> = texts.iter().map(|text| G::read_side(content, library, text, None)).try_collect()?;
        for entrant in sides.iter().flat_map(|side| &side.entrants) {
            G::check_use(content, library, caller, entrant)?;
        }
        Self::new(content, request.options.rules_of::<G>(), G::terms(&request.options)?, sides)
    }

    /// The sides go through a lobby, which refuses what it would refuse of anybody.
    pub fn new(
        content: &'static G::Content,
        rules: RulesId,
        terms: G::Terms,
        sides: Vec<Party<G::Entrant>>,
    ) -> Result<Self, Refusal> {
        let seed = BattleSeed::Sealed([0; 32]);
        let settings = BattleSettings::untimed();
        let mut trial = Hosted::<G>::open(content, BattleId(0), rules.clone(), terms.clone(), seed, settings);
        trial.start_with(&sides)?;
        let game = trial.battle.replay.ok_or(Refusal::NotStarted)?.game;
        Ok(Self { content, rules, terms, sides, game })
    }

    fn titles(&self) -> Vec<String> {
        let title =
            |side: &Party<_>| side.name.clone().unwrap_or_else(|| side.entrants.iter().map(G::title).join(", "));
        self.sides.iter().map(title).collect()
    }
}

impl<G: Plugin> Match for KnownMatch<G> {
    fn stage(
        &self,
        id: BattleId,
        seed: BattleSeed,
        settings: BattleSettings,
        played: &[Side],
    ) -> Result<Box<dyn HostedBattle>, Refusal> {
        let referee = settings.referee;
        let mut hosted = Hosted::<G>::open(self.content, id, self.rules.clone(), self.terms.clone(), seed, settings);
        hosted.start_with(&self.sides)?;
        for entry in hosted.battle.record.entries.iter_mut().filter(|entry| played.contains(&entry.side)) {
            entry.player = Some(referee);
        }
        Ok(Box::new(hosted))
    }

    fn odds(&self, run: OddsRun) -> Result<Box<dyn OddsReport>, Refusal> {
        let title = odds_title(&self.rules);
        let sides = self.titles();
        let draft = |odds: &Odds<()>| run.show_draft(&title, &sides, odds);
        // The first batch of each is always played, so the second set cannot be left without fights.
        let simple = self.game.with_simple_play();
        let simple_fights = Some(run.fights.map_or(QUICK_FIGHTS, |fights| fights.min(QUICK_FIGHTS)));
        let odds = Odds::with_drafts(&self.game, run.seed, run.fights, run.effort, draft)?;
        let simple = simple.map(|game| Odds::of(&game, run.seed, simple_fights, run.effort)).transpose()?;
        Ok(Box::new(PlainOdds {
            simple,
            title,
            sides,
            odds,
            remarks: G::remarks(&self.terms),
            time_limit_hit: run.effort.time_limit_hit(),
        }))
    }
}
