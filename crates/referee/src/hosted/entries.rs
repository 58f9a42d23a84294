//! The orders and menus by which a battle gets its entrants.

use itertools::Itertools;
use ringside_engine::stored::GuildLibrary;
use ringside_engine::{BattleId, BattleSeed, Caller, Side, UserId};
use ringside_message::{Markup, Post, badge};

use super::orders::{Reply, lobby_note, mention};
use super::{Hosted, Order, PostExtra, QueuedPost};
use crate::battle::{BattleSettings, Entry, Note, Phase};
use crate::plugin::{MenuRequest, Party, Plugin};
use crate::{Refusal, view};

impl<G: Plugin> Hosted<G> {
    pub(super) fn first_menu(&self, caller: Caller, library: &GuildLibrary, side: Side) -> Result<Post, Refusal> {
        let battle = &self.battle;
        let side = battle.side_for(caller.id, Some(side))?.unwrap_or(side);
        let menu =
            G::menu(battle.content, &MenuRequest { library, user: caller.id, side, entries: &battle.record.entries });
        if menu.options.is_empty() {
            return Err(Refusal::NobodyToEnter);
        }
        let may_fill =
            self.is_in_lobby() && battle.settings.challenge.is_none() && battle.settings.referee == caller.id;
        Ok(view::entry_menu(self.id, side, menu, may_fill))
    }

    /// An empty lobby on the same terms as this finished battle. It is for its referee to open, or for either duellist
    /// of a challenge, who is then the challenger.
    pub(super) fn lobby_again(
        &self,
        caller: Caller,
        id: BattleId,
        seed: BattleSeed,
        fresh: BattleSettings,
    ) -> Result<Self, Refusal> {
        let BattleSettings { referee, phase, pace, timer, challenge, .. } = self.battle.settings;
        let has_played = self.battle.seats_of(caller.id).next().is_some();
        match challenge {
            _ if phase != Phase::Over => return Err(Refusal::NotInRematch),
            Some(_) if has_played => {}
            None if caller.may_change([referee]) => {}
            None if has_played => return Err(Refusal::RematchNotOpen),
            _ => return Err(Refusal::NotInRematch),
        }
        let challenge =
            challenge.map(|[first, second]| if first == caller.id { [first, second] } else { [second, first] });
        let settings = BattleSettings { pace, timer, challenge, rematch_of: Some(self.id), ..fresh };
        let record = &self.battle.record;
        Ok(Self::open(self.battle.content, id, record.rules.clone(), record.terms.clone(), seed, settings))
    }

    /// The orders that enter a player's entrants again, or with no player the bot's.
    pub(super) fn entry_orders(&self, player: Option<UserId>) -> Vec<Order> {
        let entries = self.battle.record.entries.iter().filter(|entry| entry.player == player);
        let order = |entry: &Entry<G::Entrant>| {
            // A name that was its player's is taken afresh, so that it can still be forgotten with them.
            let text = G::spelling(&entry.entrant, entry.named_after.is_none());
            match player {
                Some(_) => Order::Enter { fighter: text, side: Some(entry.side) },
                None => Order::Fill { side: Some(entry.side), team: text },
            }
        };
        entries.map(order).collect()
    }

    pub(super) fn enter(
        &mut self,
        caller: Caller,
        fighter: &str,
        side: Option<Side>,
        library: &GuildLibrary,
    ) -> Result<Reply, Refusal> {
        let Party { entrants, .. } = G::read_side(self.battle.content, library, fighter, Some(caller.id))?;
        let entrant = entrants.into_iter().exactly_one().map_err(|_| Refusal::SeveralEntrants)?;
        if self.is_in_lobby() {
            G::check_use(self.battle.content, library, caller, &entrant)?;
        }
        G::check_entry(&self.battle.record.terms, library, &entrant, Some(caller.id))?;
        let seat = self.battle.enter(caller, &library.viewer_name, entrant, side)?;
        self.pending.push(QueuedPost::new(Post::default(), PostExtra::Invite(caller.id)));
        let entry = &self.battle.record.entries[seat.index()];
        let name = G::title(&entry.entrant);
        let news = format!("{} {} enters as {}.", badge(entry.side), mention(caller), Markup::Markdown.bold(&name));
        let reply = Reply::new(format!("You play {name} on side {}.", entry.side.0 + 1)).with_lobby_news(news);
        if self.battle.is_ready_to_start() {
            self.start(library)?;
        } else if !self.is_in_lobby() {
            self.pending.push(QueuedPost::new(Post::default(), PostExtra::Lobby));
        }
        Ok(reply)
    }

    pub(super) fn leave(&mut self, caller: Caller) -> Result<Reply, Refusal> {
        let answer = if self.is_in_lobby() { "You have left." } else { "You have left, and the bot plays on for you." };
        self.battle.leave(caller.id)?;
        Ok(Reply::new(answer).with_lobby_news(lobby_note(caller, &Note::Leave)))
    }

    pub(super) fn fill(
        &mut self,
        caller: Caller,
        side: Option<Side>,
        team: &str,
        library: &GuildLibrary,
        replaces: bool,
    ) -> Result<Reply, Refusal> {
        self.battle.check_referee(caller)?;
        let Party { name, entrants } = G::read_side(self.battle.content, library, team, None)?;
        for entrant in &entrants {
            G::check_use(self.battle.content, library, caller, entrant)?;
            G::check_entry(&self.battle.record.terms, library, entrant, None)?;
        }
        let names = Markup::Markdown.text(&entrants.iter().map(G::name).join(", "));
        let side = side.or(entrants.first().and_then(G::side_of)).ok_or(Refusal::NoSideNamed)?;
        self.battle.fill(caller, side, Party { name, entrants }, replaces)?;
        Ok(Reply::new(if replaces { "Replaced." } else { "Added." })
            .with_lobby_news(format!("{} The bot plays {names}.", badge(side))))
    }

    pub(super) fn start(&mut self, library: &GuildLibrary) -> Result<Reply, Refusal> {
        self.battle.check_lobby()?;
        G::draw_unknowns(self.battle.content, library, &mut self.battle.record)?;
        self.battle.start()?;
        Ok(Reply::new("Started.").with_lobby_news("🔔 The battle begins.".into()))
    }

    pub(super) fn place(
        &mut self,
        caller: Caller,
        fighter: &str,
        side: Option<Side>,
        cell: &str,
    ) -> Result<Reply, Refusal> {
        self.battle.check_referee(caller)?;
        self.battle.check_lobby()?;
        let seats = self.battle.record.seats().filter(|(_, entry)| side.is_none_or(|side| side == entry.side));
        let seat = self.seat_named(seats.map(|(seat, _)| seat), fighter)?;
        let (before, rest) = self.battle.record.entries.split_at_mut(seat.index());
        let (entry, after) = rest.split_first_mut().ok_or(Refusal::NotEntered)?;
        let mates = before.iter_mut().chain(after).filter(|mate| mate.side == entry.side).map(|mate| &mut mate.entrant);
        G::place(self.battle.content, entry.side, &mut entry.entrant, mates.collect(), cell)?;
        let placing = Markup::Markdown.text(&format!("has {} start at {}.", G::name(&entry.entrant), cell.trim()));
        Ok(Reply::new("Placed.").with_lobby_news(format!("⚖️ {} {placing}", mention(caller))))
    }
}
