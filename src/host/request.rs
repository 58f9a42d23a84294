//! A match whose sides are all known beforehand, for odds or to be staged at once.

use itertools::Itertools;
use ringside_arena::setup::Setup;
use ringside_arena::worlds::Worlds;
use ringside_arena::{Matchup, Terms};
use ringside_engine::odds::{Effort, Odds};
use ringside_engine::{BattleSeed, Rules, Seed, Side};
use serde::{Deserialize, Serialize};

use super::{Hosted, HostedBattle};
use crate::forecast::Unanswered;
use crate::glossary::Glossary;
use crate::referee::{BattleSettings, Pace, Refusal, Time};
use crate::roster::{Caller, Roster, UserId, items};
use crate::store::BattleId;
use crate::view::show::{GameView, Options};

/// A request for a match, with its sides still in the user's words.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct MatchRequest {
    pub options: Options,
    pub sides: Vec<String>,
}

/// A match whose sides are known, under any rules. It can be staged as a battle or asked for its odds.
pub trait Match: Send + Sync {
    /// Starts it. The referee plays the sides that are named, and the bot the rest.
    fn stage(
        &self,
        id: BattleId,
        dice: BattleSeed,
        settings: BattleSettings,
        played: &[Side],
    ) -> Result<Box<dyn HostedBattle>, Refusal>;
    /// `draft` sees the odds as they sharpen.
    fn odds(
        &self,
        seed: Seed,
        fights: Option<u32>,
        effort: &Effort,
        draft: &mut dyn FnMut(&Odds<()>),
    ) -> Result<Odds<()>, Unanswered>;
    fn titles(&self) -> Vec<String>;
    /// The terms that differ from the usual ones.
    fn remarks(&self) -> Vec<String>;

    /// Plays it to its end, with the bot in every seat.
    fn fought(&self, dice: BattleSeed) -> Result<Box<dyn HostedBattle>, Refusal> {
        let mut battle =
            self.stage(BattleId(0), dice, BattleSettings::new(UserId::KEYBOARD, Pace::Instant, None, Time(0)), &[])?;
        battle.tick(Time(0));
        Ok(battle)
    }
}

/// A side's name if it has one, and its entrants.
type Party<G> = (Option<String>, Vec<<G as ringside_engine::Game>::Entrant>);

struct PreparedMatch<G: GameView> {
    content: &'static G::Content,
    rules: Rules,
    terms: G::Terms,
    sides: Vec<Party<G>>,
    game: G,
}

impl MatchRequest {
    /// The second can be several sides, with `|` between them.
    pub fn between(first: &str, others: &str, options: Options) -> Self {
        Self { options, sides: [first].into_iter().chain(others.split('|')).map(String::from).collect() }
    }

    pub fn read(&self, glossary: &Glossary, roster: &Roster, caller: Caller) -> Result<Box<dyn Match>, Refusal> {
        if let Some(empty) = self.sides.iter().position(|side| items(side).is_empty()) {
            return Err(Refusal::rules(format!("side {} has nobody on it", empty + 1)));
        }
        with_game!(self.options.rules(), G => {
            let (content, terms) = (G::content_in(glossary), G::terms(&self.options).map_err(Refusal::Rules)?);
            let sides = self.sides.iter().map(|text| G::entrants(content, roster, text, None));
            let sides: Vec<_> = sides.try_collect().map_err(Refusal::Rules)?;
            for entrant in sides.iter().flat_map(|(_, entrants)| entrants) {
                G::check_use(content, roster, caller, entrant).map_err(Refusal::Rules)?;
            }
            PreparedMatch::<G>::boxed(content, self.options.rules(), terms, sides)
        })
    }
}

/// The match in the world of these dice, which it is then to be staged with.
pub fn arena(worlds: &Worlds, dice: BattleSeed) -> Result<Box<dyn Match>, Refusal> {
    let Setup { teams, switches } = worlds.draw(dice);
    let sides = teams.map(|team| (team.name, team.members));
    PreparedMatch::<Matchup>::boxed(worlds.central().content(), switches.rules, Terms { switches }, sides.into())
}

impl<G: GameView> PreparedMatch<G> {
    /// The sides go through a lobby, which refuses what it would refuse of anybody.
    fn boxed(
        content: &'static G::Content,
        rules: Rules,
        terms: G::Terms,
        sides: Vec<Party<G>>,
    ) -> Result<Box<dyn Match>, Refusal> {
        let settings = BattleSettings::new(UserId::KEYBOARD, Pace::Instant, None, Time(0));
        let lobby = Hosted::lobby_of(content, BattleId(0), rules, terms.clone(), BattleSeed::Sealed([0; 32]), settings);
        let game = Self::seated(lobby, &sides)?.battle.replay.ok_or(Refusal::NotStarted)?.game;
        Ok(Box::new(Self { content, rules, terms, sides, game }))
    }

    fn seated(mut hosted: Hosted<G>, sides: &[Party<G>]) -> Result<Hosted<G>, Refusal> {
        let referee = Caller { id: hosted.battle.settings.referee, is_manager: false };
        for (side, (name, entrants)) in (0..=u8::MAX).map(Side).zip(sides) {
            hosted.battle.fill(referee, side, name.clone(), entrants.clone())?;
        }
        hosted.battle.start(referee).map(|()| hosted)
    }
}

impl<G: GameView> Match for PreparedMatch<G> {
    fn stage(
        &self,
        id: BattleId,
        dice: BattleSeed,
        settings: BattleSettings,
        played: &[Side],
    ) -> Result<Box<dyn HostedBattle>, Refusal> {
        let referee = settings.referee;
        let mut hosted = Self::seated(
            Hosted::lobby_of(self.content, id, self.rules, self.terms.clone(), dice, settings),
            &self.sides,
        )?;
        hosted
            .battle
            .record
            .entries
            .iter_mut()
            .for_each(|entry| entry.player = played.contains(&entry.side).then_some(referee));
        Ok(Box::new(hosted))
    }

    fn odds(
        &self,
        seed: Seed,
        fights: Option<u32>,
        effort: &Effort,
        draft: &mut dyn FnMut(&Odds<()>),
    ) -> Result<Odds<()>, Unanswered> {
        Ok(Odds::with_drafts(&self.game, seed, fights, effort, draft)?)
    }

    fn titles(&self) -> Vec<String> {
        self.sides
            .iter()
            .map(|(name, entrants)| name.clone().unwrap_or_else(|| entrants.iter().map(G::title).join(", ")))
            .collect()
    }

    fn remarks(&self) -> Vec<String> {
        G::remarks(&self.terms)
    }
}
