//! Hosts battles for the front ends. It joins the referee to a ruleset's view behind one trait, so
//! that Discord and the terminal deal in text and posts, and never name a ruleset's types.

/// The one place where a ruleset is picked at run time.
macro_rules! with_game {
    ($rules:expr, $game:ident => $work:expr) => {
        match $rules {
            Rules::Arena | Rules::Duel => {
                type $game = ringside_arena::Matchup;
                $work
            }
            Rules::Boss => {
                type $game = ringside_boss::Matchup;
                $work
            }
            Rules::Dice => {
                type $game = ringside_dice::Matchup;
                $work
            }
            Rules::Cards => {
                type $game = ringside_cards::Matchup;
                $work
            }
        }
    };
}

mod images;
pub mod library;
mod news;
mod orders;
mod proof;
mod queries;
mod request;
#[cfg(test)]
mod tests;

use std::time::{Duration, SystemTime};

pub use news::{Extra, QueuedPost};
pub use orders::{MAX_WORDS, Order, timer};
pub use queries::CompletionKind;
pub use request::{Match, MatchRequest, arena};
use ringside_engine::names::identity;
use ringside_engine::{BattleSeed, Game, Rules};
use serde::{Deserialize, Serialize};

use self::news::PostedProgress;
use crate::glossary::Glossary;
use crate::referee::{Battle, BattleSettings, Note, Pace, Phase, Record, Refusal, Stored, Time};
use crate::roster::{Caller, Kept, Roster, UserId};
use crate::store::{BattleId, Headline};
use crate::themes::Theme;
use crate::view::show::{GameView, Options};
use crate::view::{Markup, Page, Post, ring};

/// A battle under any rules, from its lobby to its record.
pub trait HostedBattle: Send {
    /// Returns what to tell the caller, in plain text.
    fn order(&mut self, caller: Caller, order: Order, roster: &Roster, now: Time) -> Result<String, Refusal>;
    /// Plays the bot's turns, or a timeout, if they are due.
    fn tick(&mut self, now: Time);
    fn interrupt(&mut self, interruption: Interruption, now: Time);
    /// All that its thread has yet to be told.
    fn news(&mut self, markup: Markup, now: Time) -> Vec<QueuedPost>;
    /// Adds to a post the pictures and files that its `extra` calls for. It can take a second or two.
    fn attach_images(&self, queued_post: QueuedPost, theme: &Theme) -> Post;
    /// Whether it was played to an end, and has yet to be settled.
    fn is_owing(&self) -> bool;
    /// What it changes of the things that the guild keeps, and the post that tells of that. They are to be stored in
    /// the same transaction as the battle, which is then no longer owing.
    fn settle(&mut self, roster: &Roster) -> (Vec<Kept>, Option<QueuedPost>);
    /// When there is next something to do. None once it is over.
    fn alarm(&self) -> Option<Time>;
    fn settings(&self) -> &BattleSettings;
    fn has_player(&self, user: UserId) -> bool;
    fn headline(&self) -> Headline;
    fn title(&self) -> String;
    fn billing(&self, markup: Markup) -> String;
    fn lobby(&self) -> Post;
    /// Whose choice it waits for, and what they can choose.
    fn prompt(&self) -> Option<(String, Vec<String>)>;
    /// A player's private panel in the window of this version.
    fn reactions(&self, caller: Caller, version: u32) -> Result<Post, Refusal>;
    /// `viewer` is who alone will see it, if anybody.
    fn status(&self, markup: Markup, unit: Option<&str>, viewer: Option<Caller>) -> Result<Page, Refusal>;
    fn turn_order(&self, markup: Markup) -> Result<Page, Refusal>;
    /// For autocomplete, best first.
    fn suggest(&self, caller: Caller, asking: CompletionKind, typed: &str) -> Vec<String>;
    /// The whole of a finished battle again.
    fn retell(&self, markup: Markup, pace: Pace) -> Vec<QueuedPost>;
    /// One JSON object for each event.
    fn events(&self) -> Vec<serde_json::Value>;
    /// The hash of its seed, if that is sealed.
    fn seal(&self) -> Option<String>;
    /// The file that `ringside replay` verifies. It gives the seed away, so only a finished battle has one.
    fn export(&self) -> Option<String>;
    fn save(self: Box<Self>) -> Vec<u8>;
}

/// What can happen to a battle from outside.
#[derive(Debug, Clone, Copy)]
pub enum Interruption {
    /// Its players could not see it or could not reach it for a while.
    Delay,
    /// Its thread takes no posts for now.
    Stall,
    /// Its thread is gone.
    Loss,
    /// The engine panicked.
    Breakdown,
}

struct Hosted<G: Game> {
    id: BattleId,
    battle: Battle<G>,
    told: PostedProgress,
    /// News that is not in the record, such as the lobby's.
    pending: Vec<QueuedPost>,
}

#[derive(Serialize, Deserialize)]
#[serde(bound = "")]
struct Saved<G: Game> {
    #[serde(rename = "bout")]
    battle: Stored<G>,
    told: PostedProgress,
}

pub fn now() -> Time {
    Time(SystemTime::UNIX_EPOCH.elapsed().map_or(0, |since| since.as_millis() as u64))
}

pub fn sealed_dice() -> BattleSeed {
    BattleSeed::Sealed(rand::random())
}

/// Opens a lobby.
pub fn open(
    glossary: &Glossary,
    id: BattleId,
    options: &Options,
    dice: BattleSeed,
    settings: BattleSettings,
) -> Result<Box<dyn HostedBattle>, Refusal> {
    with_game!(options.rules(), G => {
        let terms = G::terms(options).map_err(Refusal::Rules)?;
        Ok(Box::new(Hosted::<G>::lobby_of(G::content_in(glossary), id, options.rules(), terms, dice, settings)))
    })
}

/// Refuses options that [`open`] would.
pub fn check(options: &Options) -> Result<(), Refusal> {
    with_game!(options.rules(), G => G::terms(options).map(drop).map_err(Refusal::Rules))
}

/// Takes up a battle where [`HostedBattle::save`] left it.
pub fn load(
    glossary: &Glossary,
    id: BattleId,
    rules: Rules,
    saved: &[u8],
) -> serde_json::Result<Box<dyn HostedBattle>> {
    with_game!(rules, G => {
        let Saved::<G> { battle, told } = serde_json::from_slice(saved)?;
        Ok(Box::new(Hosted { id, battle: Battle::restore(G::content_in(glossary), battle), told, pending: Vec::new() }))
    })
}

/// Whether a saved battle names a user, or has one of these sheets in it, alone or fused. A sheet is given by its rules
/// and the identity of its name.
pub fn involves(rules: Rules, saved: &[u8], user: UserId, sheets: &[(Rules, String)]) -> serde_json::Result<bool> {
    let own = sheets.iter().filter(|(own, _)| *own == rules || own.is_arena() && rules.is_arena());
    let is_one = |name: String| own.clone().any(|(_, key)| name == *key || name.split(" + ").any(|part| part == key));
    with_game!(rules, G => {
        let Stored { settings, record, .. } = serde_json::from_slice::<Saved<G>>(saved)?.battle;
        let is_entered = record.seats().any(|(seat, _)| is_one(identity(record.name(seat))));
        Ok(is_entered || settings.referee == user || record.people().any(|person| person == user))
    })
}

/// Plays an exported record again, and refuses it unless it comes to what it says.
pub fn verify(glossary: &Glossary, text: &str) -> Result<Box<dyn HostedBattle>, proof::VerifyError> {
    with_game!(proof::rules(text)?, G => Ok(Box::new(proof::verify::<G>(glossary, text)?)))
}

impl<G: GameView> Hosted<G> {
    fn lobby_of(
        content: &'static G::Content,
        id: BattleId,
        rules: Rules,
        terms: G::Terms,
        dice: BattleSeed,
        settings: BattleSettings,
    ) -> Self {
        let (entries, teams, inputs, edition) = Default::default();
        let record = Record { rules, edition, terms, entries, teams, dice, inputs };
        Self {
            id,
            battle: Battle::new(content, settings, record),
            told: PostedProgress::default(),
            pending: Vec::new(),
        }
    }
}

impl<G: GameView> HostedBattle for Hosted<G> {
    fn order(&mut self, caller: Caller, order: Order, roster: &Roster, now: Time) -> Result<String, Refusal> {
        let answer = self.carry_out(caller, order, roster)?;
        self.battle.settings.touched = now;
        Ok(answer)
    }

    fn tick(&mut self, now: Time) {
        let was_lobby = self.battle.settings.phase == Phase::Lobby;
        let ticked = self.battle.tick(now, |replay, seat, step| orders::read_act(replay, seat, step).ok());
        if ticked.is_err() || self.battle.is_orphaned() {
            self.battle.call_off(Note::Broken);
        }
        if was_lobby && self.battle.settings.phase == Phase::Over {
            self.tell_lobby("⏰ This lobby went unused, and has closed.".into());
        }
    }

    fn interrupt(&mut self, interruption: Interruption, now: Time) {
        match interruption {
            Interruption::Delay => self.battle.delayed(now),
            Interruption::Breakdown => self.battle.call_off(Note::Broken),
            Interruption::Stall => self.battle.stall(),
            Interruption::Loss => self.battle.abandon(),
        }
    }

    fn news(&mut self, markup: Markup, now: Time) -> Vec<QueuedPost> {
        self.gather_news(markup, now)
    }

    fn attach_images(&self, queued_post: QueuedPost, theme: &Theme) -> Post {
        self.with_images(queued_post, theme)
    }

    fn is_owing(&self) -> bool {
        !self.told.payout
            && !self.battle.is_watched()
            && self.battle.replay.as_ref().is_some_and(|replay| replay.past.outcome.is_some())
    }

    fn settle(&mut self, roster: &Roster) -> (Vec<Kept>, Option<QueuedPost>) {
        self.told.payout = true;
        let (kept, lines) = self
            .battle
            .replay
            .as_ref()
            .map(|replay| replay.game.settle(Markup::Discord, &replay.state, roster))
            .unwrap_or_default();
        (kept, (!lines.is_empty()).then(|| QueuedPost::text(lines.join("\n"))))
    }

    fn alarm(&self) -> Option<Time> {
        self.battle.alarm()
    }

    fn settings(&self) -> &BattleSettings {
        &self.battle.settings
    }

    fn has_player(&self, user: UserId) -> bool {
        self.battle.seats_of(user).next().is_some()
    }

    fn headline(&self) -> Headline {
        let record = &self.battle.record;
        let outcome = self.battle.past().and_then(|past| past.outcome);
        let teams = record.sides().map(|side| record.title(side)).collect();
        Headline { rules: record.rules, teams, is_open: self.battle.settings.phase != Phase::Over, outcome }
    }

    fn title(&self) -> String {
        ring::title(&self.battle.record)
    }

    fn billing(&self, markup: Markup) -> String {
        ring::billing(markup, &self.battle.record)
    }

    fn lobby(&self) -> Post {
        ring::lobby(self.id, &self.battle)
    }

    fn prompt(&self) -> Option<(String, Vec<String>)> {
        let ((seat, _), replay) = (self.battle.awaited()?, self.battle.live().ok()?);
        let offers = replay.game.offers(&replay.state, seat).into_iter().map(|offer| offer.label);
        let name = replay.game.actor(&replay.state, seat).unwrap_or_else(|| self.battle.record.name(seat).to_owned());
        Some((name, offers.collect()))
    }

    fn reactions(&self, caller: Caller, version: u32) -> Result<Post, Refusal> {
        let (seat, replay) = self.battle.own_move(caller.id, Some(version))?;
        Ok(ring::reactions(self.id, version, replay, seat))
    }

    fn status(&self, markup: Markup, unit: Option<&str>, viewer: Option<Caller>) -> Result<Page, Refusal> {
        let replay = self.replay()?;
        replay
            .game
            .status(markup, &replay.state, unit, viewer.is_some_and(|viewer| viewer.id == self.battle.settings.referee))
            .map_err(Refusal::Rules)
    }

    fn turn_order(&self, markup: Markup) -> Result<Page, Refusal> {
        self.battle.live().map(|replay| replay.game.turn_order(markup, &replay.state))
    }

    fn suggest(&self, caller: Caller, asking: CompletionKind, typed: &str) -> Vec<String> {
        self.suggestions(caller, asking, typed)
    }

    fn retell(&self, markup: Markup, pace: Pace) -> Vec<QueuedPost> {
        self.whole_story(markup, pace)
    }

    fn events(&self) -> Vec<serde_json::Value> {
        self.battle.past().into_iter().flat_map(|past| &past.events).map(|event| serde_json::json!(event)).collect()
    }

    fn seal(&self) -> Option<String> {
        self.battle.record.dice.seal()
    }

    fn export(&self) -> Option<String> {
        proof::export(&self.battle)
    }

    fn save(self: Box<Self>) -> Vec<u8> {
        serde_json::to_vec(&Saved { battle: self.battle.into_stored(), told: self.told })
            .expect("a battle is plain data")
    }
}

/// A player has this long for each choice, unless the referee says otherwise.
pub const USUAL_TIMER: Duration = Duration::from_secs(60);
