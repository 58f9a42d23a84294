//! Hosts battles for the front ends. It joins the referee to a ruleset's view behind one trait, so
//! that Discord and the terminal deal in text and posts, and never name a ruleset's types.

mod dressing;
mod news;
mod orders;
mod proof;
mod queries;
#[cfg(test)]
mod tests;

use std::time::{Duration, SystemTime};

use serde::{Deserialize, Serialize};

pub use news::{Cue, Extra};
pub use orders::{Order, timer};
pub use queries::Asking;

use self::news::Told;
use crate::glossary::Glossary;
use crate::referee::{Bout, Desk, Entry, Pace, Phase, Record, Refusal, Stored, Time};
use crate::roster::{Caller, Roster, UserId};
use crate::rules::arena::setup::{Setup, Switches};
use crate::rules::arena::{Matchup, Terms};
use crate::rules::{Dice, Game, Rules, Side};
use crate::store::{BattleId, Headline};
use crate::view::show::Show;
use crate::view::{Markup, Page, Post, ring};

/// The one place where a ruleset is picked at run time.
macro_rules! with_game {
    ($rules:expr, $game:ident => $work:expr) => {
        match $rules {
            Rules::Arena | Rules::Duel => {
                type $game = Matchup;
                $work
            }
        }
    };
}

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
    fn dress(&self, cue: Cue) -> Post;
    /// When there is next something to do. None once it is over.
    fn alarm(&self) -> Option<Time>;
    fn desk(&self) -> &Desk;
    fn headline(&self) -> Headline;
    fn title(&self) -> String;
    fn billing(&self, markup: Markup) -> String;
    fn lobby(&self) -> Post;
    /// Whose choice it waits for, and what they can choose.
    fn prompt(&self) -> Option<(String, Vec<String>)>;
    fn status(&self, markup: Markup, unit: Option<&str>) -> Result<Page, Refusal>;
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
    Restart,
    /// Its thread takes no posts for now.
    Stall,
    /// Its thread is gone.
    Loss,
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
pub fn open(glossary: &Glossary, id: BattleId, switches: Switches, dice: Dice, desk: Desk) -> Box<dyn Battle> {
    with_game!(switches.rules, G => Box::new(Hosted::<G>::lobby_of(glossary, id, switches.rules, Terms { switches }, dice, desk)))
}

/// Starts a fight between two teams. The referee plays the sides that are named, and the bot the rest.
pub fn stage(
    glossary: &Glossary,
    id: BattleId,
    setup: Setup,
    dice: Dice,
    desk: Desk,
    played: &[Side],
) -> Result<Box<dyn Battle>, Refusal> {
    let Setup { teams, switches } = setup;
    let referee = Caller { id: desk.referee, is_manager: false };
    let mut hosted = Hosted::<Matchup>::lobby_of(glossary, id, switches.rules, Terms { switches }, dice, desk);
    let record = &mut hosted.bout.record;
    for (side, team) in Side::BOTH.into_iter().zip(teams) {
        let player = played.contains(&side).then_some(referee.id);
        record.teams.extend(team.name.map(|name| (side, name)));
        record.entries.extend(team.members.into_iter().map(|entrant| Entry { side, entrant, player }));
    }
    hosted.bout.start(referee)?;
    Ok(Box::new(hosted))
}

/// Plays a fight between two teams to its end, with the bot in every seat.
pub fn fought(glossary: &Glossary, setup: Setup, dice: Dice) -> Result<Box<dyn Battle>, Refusal> {
    let desk = Desk::new(UserId::KEYBOARD, Pace::Instant, None, Time(0));
    let mut battle = stage(glossary, BattleId(0), setup, dice, desk, &[])?;
    battle.tick(Time(0));
    Ok(battle)
}

/// Takes up a battle where [`Battle::save`] left it.
pub fn load(glossary: &Glossary, id: BattleId, rules: Rules, saved: &[u8]) -> serde_json::Result<Box<dyn Battle>> {
    with_game!(rules, G => {
        let Saved::<G> { bout, told } = serde_json::from_slice(saved)?;
        Ok(Box::new(Hosted { id, bout: Bout::restore(G::content_in(glossary), bout), told, pending: Vec::new() }))
    })
}

/// Plays an exported record again, and refuses it unless it comes to what it says.
pub fn verify(glossary: &Glossary, text: &str) -> Result<Box<dyn Battle>, proof::Flaw> {
    with_game!(proof::rules(text)?, G => Ok(Box::new(proof::verify::<G>(glossary, text)?)))
}

impl<G: Show> Hosted<G> {
    fn lobby_of(glossary: &Glossary, id: BattleId, rules: Rules, terms: G::Terms, dice: Dice, desk: Desk) -> Self {
        let (entries, teams, inputs, edition) = Default::default();
        let record = Record { rules, edition, terms, entries, teams, dice, inputs };
        Self { id, bout: Bout::new(G::content_in(glossary), desk, record), told: Told::default(), pending: Vec::new() }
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
            self.bout.abandon();
        }
        if was_lobby && self.bout.desk.phase == Phase::Over {
            self.tell_lobby("⏰ This lobby went unused, and has closed.".into());
        }
    }

    fn befall(&mut self, mishap: Mishap, now: Time) {
        match mishap {
            Mishap::Restart if self.bout.is_orphaned() => self.bout.abandon(),
            Mishap::Restart => self.bout.restarted(now),
            Mishap::Stall => self.bout.stall(),
            Mishap::Loss => self.bout.abandon(),
        }
    }

    fn news(&mut self, markup: Markup, now: Time) -> Vec<Cue> {
        self.gather_news(markup, now)
    }

    fn dress(&self, cue: Cue) -> Post {
        self.dress_up(cue)
    }

    fn alarm(&self) -> Option<Time> {
        self.bout.alarm()
    }

    fn desk(&self) -> &Desk {
        &self.bout.desk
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
        Some((self.bout.record.name(seat).to_owned(), offers.collect()))
    }

    fn status(&self, markup: Markup, unit: Option<&str>) -> Result<Page, Refusal> {
        let table = self.table()?;
        table.game.status(markup, &table.state, unit).map_err(Refusal::Rules)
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
