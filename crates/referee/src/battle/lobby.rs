//! Entries: who plays which seat, before the start and after it.

use itertools::Itertools;
use ringside_engine::names::identity;
use ringside_engine::{Caller, Seat, Side, UserId};

use super::{Battle, Entry, Input, Note, Phase, Record, Replay};
use crate::Refusal;
use crate::plugin::{Game, Party};

impl<G: Game> Battle<G> {
    pub fn seats_of(&self, player: UserId) -> impl Iterator<Item = Seat> {
        self.record.seats().filter(move |(_, entry)| entry.player == Some(player)).map(|(seat, _)| seat)
    }

    /// The sides that can be entered, which in a challenge are two.
    pub fn sides(&self) -> impl Iterator<Item = Side> {
        self.record.sides().take(self.settings.challenge.map_or(usize::MAX, |duellists| duellists.len()))
    }

    /// A user's side, if the battle is a challenge of theirs.
    pub fn duellists_side(&self, user: UserId) -> Option<Side> {
        self.settings.challenge?.iter().position(|&duellist| duellist == user).map(|place| Side(place as u8))
    }

    /// The side on which a user enters: their own in a challenge, and otherwise any that they have asked for.
    pub fn side_for(&self, user: UserId, asked: Option<Side>) -> Result<Option<Side>, Refusal> {
        match self.settings.challenge {
            Some(_) => self.duellists_side(user).map(Some).ok_or(Refusal::NotChallenged),
            None => Ok(asked),
        }
    }

    /// The side that a latecomer can join now.
    pub fn open_side(&self) -> Option<Side> {
        let has_room = |&side: &Side| self.record.names(side).count() < G::side_capacity(&self.record.terms, side);
        G::LATECOMERS_SIDE.filter(has_room).filter(|_| self.live().is_ok() && !self.is_watched())
    }

    pub(super) fn check_side(&self, side: Side) -> Result<(), Refusal> {
        let sides = self.record.sides().count() as u8;
        if side.0 < sides { Ok(()) } else { Err(Refusal::NoSuchSide(sides)) }
    }

    pub(crate) fn check_entered(&self, player: UserId) -> Result<(), Refusal> {
        if self.seats_of(player).next().is_none() {
            return Err(Refusal::NotEntered);
        }
        Ok(())
    }

    pub fn check_lobby(&self) -> Result<(), Refusal> {
        match self.settings.phase {
            Phase::Lobby => Ok(()),
            Phase::Running | Phase::Paused => Err(Refusal::Started),
            Phase::Over => Err(Refusal::Over),
        }
    }

    /// Entering as a fighter that the bot plays takes it over, in the lobby or in mid-fight. With
    /// no side named, a new fighter goes to the emptiest. A player's first may take `player_name`. Returns its seat.
    pub fn enter(
        &mut self,
        caller: Caller,
        player_name: &str,
        mut entrant: G::Entrant,
        side: Option<Side>,
    ) -> Result<Seat, Refusal> {
        if self.is_watched() {
            return Err(Refusal::Watched);
        }
        if G::is_referee_only(&entrant) {
            self.check_referee(caller)?;
        }
        let player = caller.id;
        let side = self.side_for(player, side)?.or(G::side_of(&entrant));
        if self.settings.challenge.is_some() && self.settings.phase == Phase::Lobby {
            self.unseat(player);
        }
        let is_free =
            |entry: &Entry<_>| G::HAS_CHOICES && entry.player.is_none() && side.is_none_or(|side| side == entry.side);
        let free = self.record.seats().find(|(_, entry)| is_free(entry) && Self::is_same(&entry.entrant, &entrant));
        if let Some((seat, _)) = free {
            if self.settings.phase == Phase::Lobby {
                G::claim(&mut self.record.entries[seat.index()].entrant, entrant);
            } else {
                self.note(player, Note::TakeOver(seat))?;
            }
            self.record.entries[seat.index()].player = Some(player);
            return Ok(seat);
        }
        let is_late = self.check_lobby() == Err(Refusal::Started);
        if !is_late {
            self.check_lobby()?;
        } else if side.is_none() || side != G::LATECOMERS_SIDE {
            return Err(Refusal::NoLatecomers);
        }
        let emptiest = self.record.sides().min_by_key(|&side| self.record.names(side).count());
        let side = side.or(emptiest).unwrap_or(Side(0));
        let is_named = self.seats_of(player).next().is_none() && G::name_after(&mut entrant, player_name);
        let seat = self.seat(Entry { side, entrant, player: Some(player), named_after: is_named.then_some(player) })?;
        if is_late {
            self.log(Some(player), Input::Join(seat)).inspect_err(|_| _ = self.record.entries.pop())?;
        }
        Ok(seat)
    }

    /// Gives the bot these fighters on a side, beside any that it had there or in their place.
    pub fn fill(
        &mut self,
        caller: Caller,
        side: Side,
        Party { name: team, entrants }: Party<G::Entrant>,
        replaces: bool,
    ) -> Result<(), Refusal> {
        self.check_referee(caller)?;
        self.check_lobby()?;
        let entries_before = self.record.entries.clone();
        let teams_before = self.record.teams.clone();
        self.record.entries.retain(|entry| !replaces || entry.side != side || entry.player.is_some());
        let is_whole_side = self.record.names(side).next().is_none();
        for entrant in entrants {
            if let Err(why) = self.seat(Entry { side, entrant, player: None, named_after: None }) {
                self.record.entries = entries_before;
                self.record.teams = teams_before;
                return Err(why);
            }
        }
        if is_whole_side && let Some(team) = team {
            self.record.teams.push((side, team));
        }
        Ok(())
    }

    fn is_same(a: &G::Entrant, b: &G::Entrant) -> bool {
        identity(G::name(a)) == identity(G::name(b))
    }

    fn seat(&mut self, mut entry: Entry<G::Entrant>) -> Result<Seat, Refusal> {
        self.check_side(entry.side)?;
        let name = G::name(&entry.entrant).to_owned();
        if let Some(own) = G::side_of(&entry.entrant).filter(|&own| own != entry.side) {
            return Err(Refusal::WrongSide(name, own.0 + 1));
        }
        let room = G::side_capacity(&self.record.terms, entry.side);
        let mates = self.record.entries.iter().filter(|mate| mate.side == entry.side).collect_vec();
        let is_free = |entrant: &G::Entrant| mates.iter().all(|mate| !Self::is_same(&mate.entrant, entrant));
        if !is_free(&entry.entrant) {
            let twin = (2..).map_while(|number| G::twin(&entry.entrant, number)).find(is_free);
            entry.entrant = twin.ok_or(Refusal::Entered(name))?;
        }
        if self.record.entries.len() >= G::MAX_ENTRANTS {
            return Err(Refusal::Full(G::MAX_ENTRANTS));
        }
        if mates.len() >= room {
            return Err(Refusal::SideFull(room));
        }
        self.record.teams.retain(|team| team.0 != entry.side);
        let is_late = self.settings.phase != Phase::Lobby;
        let place = self.record.entries.partition_point(|earlier| is_late || earlier.side <= entry.side);
        self.record.entries.insert(place, entry);
        Ok(Seat(place as u8))
    }

    pub fn leave(&mut self, player: UserId) -> Result<(), Refusal> {
        self.check_entered(player)?;
        if self.settings.phase != Phase::Lobby {
            self.note(player, Note::Leave)?;
        }
        self.unseat(player);
        Ok(())
    }

    /// Once the fight has begun the fighters stay, and the bot plays them.
    pub(super) fn unseat(&mut self, player: UserId) {
        let seats = self.seats_of(player).collect_vec();
        self.settings.presets.retain(|(seat, _)| !seats.contains(seat));
        self.settings.stances.retain(|(seat, ..)| !seats.contains(seat));
        self.settings.autopilots.retain(|&other| other != player);
        if self.settings.phase == Phase::Lobby {
            let gone = self.record.entries.extract_if(.., |entry| entry.player == Some(player)).collect_vec();
            self.record.teams.retain(|team| gone.iter().all(|entry| entry.side != team.0));
        } else {
            for seat in seats {
                self.record.entries[seat.index()].player = None;
            }
        }
    }

    /// Whether it is a challenge in which both have chosen.
    pub fn is_ready_to_start(&self) -> bool {
        self.settings.phase == Phase::Lobby && self.settings.challenge.is_some() && self.record.entries.len() == 2
    }

    pub fn start(&mut self) -> Result<(), Refusal> {
        self.check_lobby()?;
        let (taken, empty): (Vec<_>, Vec<_>) =
            self.record.sides().partition(|&side| self.record.names(side).next().is_some());
        if taken.len() < 2
            && let Some(empty) = empty.first()
        {
            return Err(Refusal::SideEmpty(empty.0 + 1));
        }
        // Sides are renumbered so that an empty one leaves no gap.
        let Record { entries, teams, .. } = &mut self.record;
        for side in entries.iter_mut().map(|entry| &mut entry.side).chain(teams.iter_mut().map(|team| &mut team.0)) {
            *side = Side(taken.partition_point(|earlier| earlier < side) as u8);
        }
        let replay = Replay::of(self.content, &self.record)?;
        self.record.edition = G::edition(self.content);
        self.settings.phase = if replay.past.outcome.is_some() { Phase::Over } else { Phase::Running };
        self.replay = Some(replay);
        self.settings.due = None;
        Ok(())
    }
}
