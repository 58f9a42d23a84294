//! A battle joined to its game's view, behind one trait that deals in text and posts.

mod anonymize;
mod completion;
mod entries;
mod export;
mod images;
mod language;
mod live;
mod news;
mod orders;
mod story;

pub use anonymize::{Forgotten, replace_name};
pub use completion::CompletionKind;
pub use export::{VerifyError, rules_of_record};
use itertools::Itertools;
pub use language::MAX_STEPS;
pub use news::{PostExtra, QueuedPost};
pub use orders::{MAX_WORDS, Order};
use ringside_engine::stored::{BattleSummary, GuildLibrary, SavedItem};
use ringside_engine::{BattleId, BattleSeed, Caller, ItemId, RulesId, Side, UserId};
use ringside_message::themes::Theme;
use ringside_message::{Markup, Page, Post};
use serde::{Deserialize, Serialize};

use self::news::PostedProgress;
use crate::battle::{Battle, BattleSettings, Note, Phase, Record, StoredBattle};
use crate::plugin::{Game, Onlooker, Party, Plugin};
use crate::{Pace, Refusal, Time, view};

const UNPAID: &str = "⭐ Nobody gains or loses anything, since this battle had rulings. Those count only from a \
    server manager, or from somebody with the role of `/settings referees`.";

/// A battle under any rules, from its lobby to its record.
pub trait HostedBattle: Send {
    /// Returns what to tell the caller, in plain text.
    fn order(&mut self, caller: Caller, order: Order, library: &GuildLibrary, now: Time) -> Result<String, Refusal>;
    /// Plays the bot's turns, or a timeout, if they are due.
    fn tick(&mut self, now: Time);
    fn interrupt(&mut self, interruption: Interruption, now: Time);
    /// Returns the posts that the battle's thread has yet to be sent.
    fn news(&mut self, markup: Markup, now: Time) -> Vec<QueuedPost>;
    /// Whether there is news that no order or tick has made, as after a change of rules.
    fn has_news(&self) -> bool;

    /// Notes that the guild trusts this user's rulings.
    fn trust(&mut self, user: UserId);

    /// Adds to a post the pictures and files that its `extra` calls for. It can take a second or two.
    fn attach_images(&self, queued_post: QueuedPost, theme: &Theme) -> Post;
    /// Returns whether the battle was played to an end, and has yet to pay out.
    fn needs_payout(&self) -> bool;
    /// Returns the guild's items that the battle changes, and the post that tells of that. They are to be stored in the
    /// same transaction as the battle, which is then no longer owing.
    fn pay_out(&mut self, library: &GuildLibrary) -> (Vec<SavedItem>, Option<QueuedPost>);
    /// Returns when there is next something to do, or `None` once the battle is over.
    fn alarm(&self) -> Option<Time>;
    fn settings(&self) -> &BattleSettings;
    fn has_player(&self, user: UserId) -> bool;
    fn headline(&self) -> BattleSummary;
    fn title(&self) -> String;
    /// Says who meets whom, and on what terms.
    fn line_up(&self, markup: Markup) -> String;
    fn lobby(&self) -> Post;
    /// The private menu from which the caller picks an entrant for a side.
    fn entry_menu(&self, caller: Caller, library: &GuildLibrary, side: Side) -> Result<Post, Refusal>;
    /// The menu that follows a pick in that one, if there is more to choose.
    fn next_entry_menu(&self, side: Side, picked: &str) -> Option<Post>;
    /// Opens an empty lobby on the terms of this finished battle, with the number and the referee of `fresh`.
    fn rematch(
        &self,
        caller: Caller,
        id: BattleId,
        seed: BattleSeed,
        fresh: BattleSettings,
    ) -> Result<Box<dyn HostedBattle>, Refusal>;
    /// The orders that enter a player's entrants in another battle, or with no player the bot's.
    fn same_entries(&self, player: Option<UserId>) -> Vec<Order>;
    fn prompt(&self) -> Option<Prompt>;
    /// What the AI would do in the caller's place, and why.
    fn hint(&self, caller: Caller) -> Result<Post, Refusal>;
    /// A player's private panel in the window of this version.
    fn reactions(&self, caller: Caller, version: u32) -> Result<Post, Refusal>;
    /// A page of all the choices of a player who is to choose, for the panel of this version.
    fn choices(&self, caller: Caller, version: u32, page: usize) -> Result<Post, Refusal>;
    /// Shows how the battle stands.
    fn status(&self, markup: Markup, unit: Option<&str>, onlooker: Onlooker) -> Result<Page, Refusal>;

    /// The guild's items that the battle holds copies of.
    fn items(&self) -> Vec<ItemId>;

    /// Refuses a caller from whom the game keeps something that the record has.
    fn check_record_reader(&self, library: &GuildLibrary, caller: Caller) -> Result<(), Refusal>;

    /// Whether any of it was played under rules that would now play it differently.
    fn is_of_earlier_rules(&self) -> bool;
    fn turn_order(&self, markup: Markup) -> Result<Page, Refusal>;
    /// Returns suggestions for autocomplete, best first.
    fn suggest(&self, caller: Caller, asking: CompletionKind, typed: &str) -> Vec<String>;
    /// Tells the whole of a finished battle again.
    fn retell(&self, markup: Markup, pace: Pace) -> Vec<QueuedPost>;
    /// One JSON object for each event.
    fn events(&self) -> Vec<serde_json::Value>;
    /// Returns the hash of the battle's seed, if that is sealed.
    fn seal(&self) -> Option<String>;
    /// The file that `ringside replay` verifies. It gives the seed away, so only a finished battle has one.
    fn export(&self) -> Option<String>;
    fn save(self: Box<Self>) -> Vec<u8>;
}

/// Whose choice a battle waits for, and what they can choose.
#[derive(Debug)]
pub struct Prompt {
    pub name: String,
    /// Each label, and whether its choice is [minor](crate::plugin::Controls::is_minor).
    pub choices: Vec<(String, bool)>,
}

/// What can happen to a battle from outside.
#[derive(Debug, Clone, Copy)]
pub enum Interruption {
    /// The players could not see or reach the battle for a while.
    Delay,
    /// The battle's thread takes no posts for now.
    Stall,
    /// The battle's thread may take posts again.
    Recovery,
    /// The battle's thread is gone.
    Loss,
    /// The engine panicked.
    Breakdown,
}

/// A battle of one game, with how much of it its thread has been told.
pub struct Hosted<G: Game> {
    id: BattleId,
    pub battle: Battle<G>,
    posted: PostedProgress,
    /// News that is not in the record, such as the lobby's.
    pending: Vec<QueuedPost>,
}

#[derive(Serialize, Deserialize)]
#[serde(bound = "")]
struct Saved<G: Game> {
    battle: StoredBattle<G>,
    told: PostedProgress,
}

impl<G: Plugin> Hosted<G> {
    fn new(id: BattleId, battle: Battle<G>, posted: PostedProgress) -> Self {
        Self { id, battle, posted, pending: Vec::new() }
    }

    /// Opens a lobby.
    pub fn open(
        content: &'static G::Content,
        id: BattleId,
        rules: RulesId,
        terms: G::Terms,
        seed: BattleSeed,
        settings: BattleSettings,
    ) -> Self {
        let record = Record {
            rules,
            edition: String::new(),
            terms,
            entries: Vec::new(),
            teams: Vec::new(),
            dice: seed,
            inputs: Vec::new(),
            carryover: None,
        };
        let mut hosted = Self::new(id, Battle::new(content, settings, record), PostedProgress::default());
        hosted
            .pending
            .extend(view::invitation(&hosted.battle.settings).map(|post| QueuedPost::new(post, PostExtra::None)));
        hosted
    }

    /// Fills its lobby with sides that the bot plays, and starts.
    pub fn start_with(&mut self, sides: &[Party<G::Entrant>]) -> Result<(), Refusal> {
        let referee = Caller { id: self.battle.settings.referee, is_manager: false };
        for (side, party) in (0..=u8::MAX).map(Side).zip(sides) {
            self.battle.fill(
                referee,
                side,
                Party { name: party.name.clone(), entrants: party.entrants.clone() },
                false,
            )?;
        }
        self.battle.start()
    }

    pub fn resume(content: &'static G::Content, id: BattleId, saved: &[u8]) -> serde_json::Result<Self> {
        let Saved::<G> { battle, told } = serde_json::from_slice(saved)?;
        Ok(Self::new(id, Battle::restore(content, battle), told))
    }
}

impl<G: Plugin> HostedBattle for Hosted<G> {
    fn order(&mut self, caller: Caller, order: Order, library: &GuildLibrary, now: Time) -> Result<String, Refusal> {
        let answer = self.carry_out(caller, order, library)?;
        self.battle.settings.touched = now;
        Ok(answer)
    }

    fn tick(&mut self, now: Time) {
        let was_lobby = self.battle.settings.phase == Phase::Lobby;
        let ticked = self
            .battle
            .tick(now, |replay, seat, step| language::read_act(replay, seat, step, language::Reading::Forgiving).ok())
            .and_then(|()| self.play_queued_steps());
        if ticked.is_err() {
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
            Interruption::Recovery => self.battle.recover(),
            Interruption::Loss => self.battle.abandon(),
        }
    }

    fn news(&mut self, markup: Markup, now: Time) -> Vec<QueuedPost> {
        self.gather_news(markup, now)
    }

    fn has_news(&self) -> bool {
        self.has_untold_inputs()
    }

    fn trust(&mut self, user: UserId) {
        let trusted = &mut self.battle.settings.trusted;
        if !trusted.contains(&user) {
            trusted.push(user);
        }
    }

    fn attach_images(&self, queued_post: QueuedPost, theme: &Theme) -> Post {
        self.with_images(queued_post, theme)
    }

    fn needs_payout(&self) -> bool {
        !self.posted.payout
            && !self.battle.is_watched()
            && self.battle.replay.as_ref().is_some_and(|replay| replay.past.outcome.is_some())
    }

    fn pay_out(&mut self, library: &GuildLibrary) -> (Vec<SavedItem>, Option<QueuedPost>) {
        self.posted.payout = true;
        let Some(replay) = &self.battle.replay else { return (Vec::new(), None) };
        let (items, lines) = replay.game.pay_out(Markup::Markdown, &replay.state, library);
        if !items.is_empty() && !self.battle.is_trusted() {
            return (Vec::new(), Some(QueuedPost::text(UNPAID)));
        }
        (items, (!lines.is_empty()).then(|| QueuedPost::text(lines.join("\n"))))
    }

    fn alarm(&self) -> Option<Time> {
        self.battle.alarm()
    }

    fn settings(&self) -> &BattleSettings {
        &self.battle.settings
    }

    fn choices(&self, caller: Caller, version: u32, page: usize) -> Result<Post, Refusal> {
        let (seat, replay) = self.battle.own_move(caller.id, Some(version))?;
        Ok(view::all_choices(self.id, version, replay, seat, page))
    }

    fn has_player(&self, user: UserId) -> bool {
        self.battle.seats_of(user).next().is_some()
    }

    fn headline(&self) -> BattleSummary {
        let record = &self.battle.record;
        let outcome = self.battle.past().and_then(|past| past.outcome);
        let teams = record.sides().map(|side| record.title(side)).collect();
        let boss = record.entries.iter().find(|entry| G::is_referee_only(&entry.entrant));
        BattleSummary {
            rules: record.rules.clone(),
            teams,
            is_open: self.battle.settings.phase != Phase::Over,
            outcome,
            players: record
                .entries
                .iter()
                .filter_map(|entry| Some((entry.player?, entry.side)))
                .sorted()
                .dedup()
                .collect(),
            boss: boss.map(|entry| (G::name(&entry.entrant).to_owned(), entry.side)),
        }
    }

    fn title(&self) -> String {
        view::title(&self.battle.record)
    }

    fn line_up(&self, markup: Markup) -> String {
        view::line_up(markup, &self.battle.record)
    }

    fn lobby(&self) -> Post {
        view::lobby(self.id, &self.battle)
    }

    fn entry_menu(&self, caller: Caller, library: &GuildLibrary, side: Side) -> Result<Post, Refusal> {
        self.first_menu(caller, library, side)
    }

    fn next_entry_menu(&self, side: Side, picked: &str) -> Option<Post> {
        G::next_menu(self.battle.content, picked).map(|menu| view::entry_menu(self.id, side, menu, false))
    }

    fn rematch(
        &self,
        caller: Caller,
        id: BattleId,
        seed: BattleSeed,
        fresh: BattleSettings,
    ) -> Result<Box<dyn HostedBattle>, Refusal> {
        Ok(Box::new(self.lobby_again(caller, id, seed, fresh)?))
    }

    fn same_entries(&self, player: Option<UserId>) -> Vec<Order> {
        self.entry_orders(player)
    }

    fn hint(&self, caller: Caller) -> Result<Post, Refusal> {
        let (seat, replay) = self.battle.own_move(caller.id, None)?;
        view::hint(self.id, self.battle.panel_version(), replay, seat).ok_or(Refusal::NoHint)
    }

    fn prompt(&self) -> Option<Prompt> {
        let (seat, _) = self.battle.awaited()?;
        let replay = self.battle.live().ok()?;
        let offers = replay.game.offers(&replay.state, seat).into_iter();
        let choices = offers.map(|offer| (offer.label, G::is_minor(&offer.choice))).collect();
        let name = replay.game.actor(&replay.state, seat).unwrap_or_else(|| self.battle.record.name(seat).to_owned());
        Some(Prompt { name, choices })
    }

    fn reactions(&self, caller: Caller, version: u32) -> Result<Post, Refusal> {
        let (seat, replay) = self.battle.own_move(caller.id, Some(version))?;
        Ok(view::reactions(self.id, version, replay, seat))
    }

    fn status(&self, markup: Markup, unit: Option<&str>, onlooker: Onlooker) -> Result<Page, Refusal> {
        let replay = self.replay()?;
        replay.game.status(markup, &replay.state, unit, onlooker)
    }

    fn items(&self) -> Vec<ItemId> {
        self.battle.record.entries.iter().flat_map(|entry| G::items_in(&entry.entrant)).collect()
    }

    fn check_record_reader(&self, library: &GuildLibrary, caller: Caller) -> Result<(), Refusal> {
        let Battle { content, record, .. } = &self.battle;
        record.entries.iter().try_for_each(|entry| G::check_use(content, library, caller, &entry.entrant))
    }

    fn is_of_earlier_rules(&self) -> bool {
        self.battle.is_of_earlier_rules()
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
        export::export(&self.battle)
    }

    fn save(self: Box<Self>) -> Vec<u8> {
        serde_json::to_vec(&Saved { battle: self.battle.into_stored(), told: self.posted })
            .expect("a battle is plain data")
    }
}
