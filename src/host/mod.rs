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
                type $game = ringside_boss::Encounter;
                $work
            }
            Rules::Dice => {
                type $game = ringside_dice::Meeting;
                $work
            }
            Rules::Cards => {
                type $game = ringside_cards::Duel;
                $work
            }
        }
    };
}

mod bill;
mod dressing;
pub mod library;
mod news;
mod orders;
mod proof;
mod queries;
#[cfg(test)]
mod tests;

use std::time::{Duration, SystemTime};

pub use bill::{Bill, Match, arena};
pub use news::{Cue, Extra};
pub use orders::{MOST_WORDS, Order, timer};
pub use queries::Asking;
use ringside_engine::names::identity;
use ringside_engine::{Dice, Game, Rules};
use serde::{Deserialize, Serialize};

use self::news::Told;
use crate::glossary::Glossary;
use crate::referee::{Bout, Desk, Note, Pace, Phase, Record, Refusal, Stored, Time};
use crate::roster::{Caller, Kept, Roster, UserId};
use crate::store::{BattleId, Headline};
use crate::themes::Theme;
use crate::view::show::{Options, Show};
use crate::view::{Markup, Page, Post, ring};

/// A battle under any rules, from its lobby to its record.
pub trait Battle: Send {
    /// Returns what to tell the caller, in plain text.
    fn order(&mut self, caller: Caller, order: Order, roster: &Roster, now: Time) -> Result<String, Refusal>;
    /// Plays the bot's turns, or a timeout, if they are due.
    fn tick(&mut self, now: Time);
    fn befall(&mut self, mishap: Mishap, now: Time);
    /// All that its thread has yet to be told.
    fn news(&mut self, markup: Markup, now: Time) -> Vec<Cue>;
    /// Adds to a post the pictures and files that its cue calls for. It can take a second or two.
    fn dress(&self, cue: Cue, theme: &Theme) -> Post;
    /// Whether it was played to an end, and has yet to be settled.
    fn is_owing(&self) -> bool;
    /// What it changes of the things that the guild keeps, and the post that tells of that. They are to be stored in
    /// the same transaction as the battle, which is then no longer owing.
    fn settle(&mut self, roster: &Roster) -> (Vec<Kept>, Option<Cue>);
    /// When there is next something to do. None once it is over.
    fn alarm(&self) -> Option<Time>;
    fn desk(&self) -> &Desk;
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
    fn suggest(&self, caller: Caller, asking: Asking, typed: &str) -> Vec<String>;
    /// The whole of a finished battle again.
    fn retell(&self, markup: Markup, pace: Pace) -> Vec<Cue>;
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
pub enum Mishap {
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
    bout: Bout<G>,
    told: Told,
    /// News that is not in the record, such as the lobby's.
    pending: Vec<Cue>,
}

#[derive(Serialize, Deserialize)]
#[serde(bound = "")]
struct Saved<G: Game> {
    bout: Stored<G>,
    told: Told,
}

pub fn now() -> Time {
    Time(SystemTime::UNIX_EPOCH.elapsed().map_or(0, |since| since.as_millis() as u64))
}

pub fn sealed_dice() -> Dice {
    Dice::Sealed(rand::random())
}

/// Opens a lobby.
pub fn open(
    glossary: &Glossary,
    id: BattleId,
    options: &Options,
    dice: Dice,
    desk: Desk,
) -> Result<Box<dyn Battle>, Refusal> {
    with_game!(options.rules(), G => {
        let terms = G::terms(options).map_err(Refusal::Rules)?;
        Ok(Box::new(Hosted::<G>::lobby_of(G::content_in(glossary), id, options.rules(), terms, dice, desk)))
    })
}

/// Refuses options that [`open`] would.
pub fn check(options: &Options) -> Result<(), Refusal> {
    with_game!(options.rules(), G => G::terms(options).map(drop).map_err(Refusal::Rules))
}

/// Takes up a battle where [`Battle::save`] left it.
pub fn load(glossary: &Glossary, id: BattleId, rules: Rules, saved: &[u8]) -> serde_json::Result<Box<dyn Battle>> {
    with_game!(rules, G => {
        let Saved::<G> { bout, told } = serde_json::from_slice(saved)?;
        Ok(Box::new(Hosted { id, bout: Bout::restore(G::content_in(glossary), bout), told, pending: Vec::new() }))
    })
}

/// Whether a saved battle names a user, or has one of these sheets in it, alone or fused. A sheet is given by its rules
/// and the identity of its name.
pub fn involves(rules: Rules, saved: &[u8], user: UserId, sheets: &[(Rules, String)]) -> serde_json::Result<bool> {
    let own = sheets.iter().filter(|(own, _)| *own == rules || own.is_arena() && rules.is_arena());
    let is_one = |name: String| own.clone().any(|(_, key)| name == *key || name.split(" + ").any(|part| part == key));
    with_game!(rules, G => {
        let Stored { desk, record, .. } = serde_json::from_slice::<Saved<G>>(saved)?.bout;
        let is_entered = record.seats().any(|(seat, _)| is_one(identity(record.name(seat))));
        Ok(is_entered || desk.referee == user || record.people().any(|person| person == user))
    })
}

/// Plays an exported record again, and refuses it unless it comes to what it says.
pub fn verify(glossary: &Glossary, text: &str) -> Result<Box<dyn Battle>, proof::Flaw> {
    with_game!(proof::rules(text)?, G => Ok(Box::new(proof::verify::<G>(glossary, text)?)))
}

impl<G: Show> Hosted<G> {
    fn lobby_of(
        content: &'static G::Content,
        id: BattleId,
        rules: Rules,
        terms: G::Terms,
        dice: Dice,
        desk: Desk,
    ) -> Self {
        let (entries, teams, inputs, edition) = Default::default();
        let record = Record { rules, edition, terms, entries, teams, dice, inputs };
        Self { id, bout: Bout::new(content, desk, record), told: Told::default(), pending: Vec::new() }
    }
}

impl<G: Show> Battle for Hosted<G> {
    fn order(&mut self, caller: Caller, order: Order, roster: &Roster, now: Time) -> Result<String, Refusal> {
        let answer = self.carry_out(caller, order, roster)?;
        self.bout.desk.touched = now;
        Ok(answer)
    }

    fn tick(&mut self, now: Time) {
        let was_lobby = self.bout.desk.phase == Phase::Lobby;
        let ticked = self.bout.tick(now, |table, seat, step| orders::read_act(table, seat, step).ok());
        if ticked.is_err() || self.bout.is_orphaned() {
            self.bout.call_off(Note::Broken);
        }
        if was_lobby && self.bout.desk.phase == Phase::Over {
            self.tell_lobby("⏰ This lobby went unused, and has closed.".into());
        }
    }

    fn befall(&mut self, mishap: Mishap, now: Time) {
        match mishap {
            Mishap::Delay => self.bout.delayed(now),
            Mishap::Breakdown => self.bout.call_off(Note::Broken),
            Mishap::Stall => self.bout.stall(),
            Mishap::Loss => self.bout.abandon(),
        }
    }

    fn news(&mut self, markup: Markup, now: Time) -> Vec<Cue> {
        self.gather_news(markup, now)
    }

    fn dress(&self, cue: Cue, theme: &Theme) -> Post {
        self.dress_up(cue, theme)
    }

    fn is_owing(&self) -> bool {
        !self.told.payout
            && !self.bout.is_watched()
            && self.bout.table.as_ref().is_some_and(|table| table.past.outcome.is_some())
    }

    fn settle(&mut self, roster: &Roster) -> (Vec<Kept>, Option<Cue>) {
        self.told.payout = true;
        let (kept, lines) = self
            .bout
            .table
            .as_ref()
            .map(|table| table.game.settle(Markup::Discord, &table.state, roster))
            .unwrap_or_default();
        (kept, (!lines.is_empty()).then(|| Cue::text(lines.join("\n"))))
    }

    fn alarm(&self) -> Option<Time> {
        self.bout.alarm()
    }

    fn desk(&self) -> &Desk {
        &self.bout.desk
    }

    fn has_player(&self, user: UserId) -> bool {
        self.bout.seats_of(user).next().is_some()
    }

    fn headline(&self) -> Headline {
        let record = &self.bout.record;
        let outcome = self.bout.past().and_then(|past| past.outcome);
        let teams = record.sides().map(|side| record.title(side)).collect();
        Headline { rules: record.rules, teams, is_open: self.bout.desk.phase != Phase::Over, outcome }
    }

    fn title(&self) -> String {
        ring::title(&self.bout.record)
    }

    fn billing(&self, markup: Markup) -> String {
        ring::billing(markup, &self.bout.record)
    }

    fn lobby(&self) -> Post {
        ring::lobby(self.id, &self.bout)
    }

    fn prompt(&self) -> Option<(String, Vec<String>)> {
        let ((seat, _), table) = (self.bout.awaited()?, self.bout.live().ok()?);
        let offers = table.game.offers(&table.state, seat).into_iter().map(|offer| offer.label);
        let name = table.game.actor(&table.state, seat).unwrap_or_else(|| self.bout.record.name(seat).to_owned());
        Some((name, offers.collect()))
    }

    fn reactions(&self, caller: Caller, version: u32) -> Result<Post, Refusal> {
        let (seat, table) = self.bout.own_move(caller.id, Some(version))?;
        Ok(ring::reactions(self.id, version, table, seat))
    }

    fn status(&self, markup: Markup, unit: Option<&str>, viewer: Option<Caller>) -> Result<Page, Refusal> {
        let table = self.table()?;
        table
            .game
            .status(markup, &table.state, unit, viewer.is_some_and(|viewer| viewer.id == self.bout.desk.referee))
            .map_err(Refusal::Rules)
    }

    fn turn_order(&self, markup: Markup) -> Result<Page, Refusal> {
        self.bout.live().map(|table| table.game.turn_order(markup, &table.state))
    }

    fn suggest(&self, caller: Caller, asking: Asking, typed: &str) -> Vec<String> {
        self.suggestions(caller, asking, typed)
    }

    fn retell(&self, markup: Markup, pace: Pace) -> Vec<Cue> {
        self.whole_story(markup, pace)
    }

    fn events(&self) -> Vec<serde_json::Value> {
        self.bout.past().into_iter().flat_map(|past| &past.events).map(|event| serde_json::json!(event)).collect()
    }

    fn seal(&self) -> Option<String> {
        self.bout.record.dice.seal()
    }

    fn export(&self) -> Option<String> {
        proof::export(&self.bout)
    }

    fn save(self: Box<Self>) -> Vec<u8> {
        serde_json::to_vec(&Saved { bout: self.bout.into_stored(), told: self.told }).expect("a battle is plain data")
    }
}

/// A player has this long for each choice, unless the referee says otherwise.
pub const USUAL_TIMER: Duration = Duration::from_secs(60);
