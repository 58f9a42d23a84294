//! What people ask of a battle, with their words still as they typed them.

use itertools::Itertools;
use ringside_engine::names::{Index, identity};
use ringside_engine::stored::GuildLibrary;
use ringside_engine::{Caller, Seat, Side, UserId};
use ringside_message::{MESSAGE_LIMIT, Markup};

use super::Hosted;
use super::language::{AUTOPILOT_OFF, AUTOPILOT_ON, MAX_STEPS, Reading, acts, phrases, read_act, steps};
use crate::battle::{Act, Cause, Input, Note, Obstacle, Phase, ReactionStance, Replay};
use crate::plugin::{Plugin, RulingRequest};
use crate::{Refusal, view};

pub const MAX_WORDS: usize = MESSAGE_LIMIT;

/// What a player or the referee asks of a battle, with the words still as they were typed.
#[derive(Debug, Clone)]
pub enum Order {
    Enter {
        fighter: String,
        side: Option<Side>,
    },
    Leave,
    /// The player makes one move, or several in a row.
    Act(String),
    /// A line of chat, which is [`Order::Act`] if all of it reads as the orders of the player who is to choose.
    Chat(String),
    /// The player posts role-play, with or without a move.
    Perform {
        action: Option<String>,
        words: String,
    },
    /// The player picks an offer from the panel of this version. With no offer, they pick Auto.
    Pick {
        version: u32,
        offer: Option<usize>,
    },
    /// The same from a private menu, by the offer's label.
    PickLabelled {
        version: u32,
        label: String,
    },
    /// Lets the window of this version go by.
    Pass(u32),
    /// With no skill, the stance is for all of the caller's reactions. With no stance, the default is restored.
    Stance {
        skill: Option<String>,
        stance: Option<ReactionStance>,
    },
    Autopilot(bool),
    /// An empty list of steps clears the preset.
    Preset {
        steps: String,
        fighter: Option<String>,
    },

    // The remaining orders are the referee's.
    /// In the lobby, this gives the bot more fighters to play. Once the battle has begun, it brings in a reinforcement.
    Fill {
        side: Option<Side>,
        team: String,
    },
    /// The same in the lobby, in place of those that the bot had on that side.
    Refill {
        side: Option<Side>,
        team: String,
    },
    /// Has Auto play for a player until they take their turns back.
    StandIn(UserId),
    Place {
        fighter: String,
        side: Option<Side>,
        cell: String,
    },
    Start,
    Administer(Note),
    Skip,
    Undo,
    ActFor(String),
    Rule(RulingRequest),
    End(Option<Side>),
}

impl Order {
    pub fn needs_library(&self) -> bool {
        self.names_entrants() || matches!(self, Self::Start)
    }

    pub fn names_entrants(&self) -> bool {
        matches!(self, Self::Enter { .. } | Self::Fill { .. } | Self::Refill { .. })
    }
}

fn check_words(words: &str) -> Result<(), Refusal> {
    if words.trim().is_empty() || words.chars().count() > MAX_WORDS {
        return Err(Refusal::WordsLength);
    }
    Ok(())
}

/// What an order that has been carried out has to say.
pub(super) struct Reply {
    /// The caller is told this, in plain text.
    answer: String,
    /// The thread is told this if the order came in the lobby, where there is no record yet to tell it from.
    lobby_news: Option<String>,
}

impl Reply {
    pub fn new(answer: impl Into<String>) -> Self {
        Self { answer: answer.into(), lobby_news: None }
    }

    fn done() -> Self {
        Self::new("Done.")
    }

    pub fn with_lobby_news(self, news: String) -> Self {
        Self { lobby_news: Some(news), ..self }
    }
}

pub(super) fn mention(caller: Caller) -> String {
    Markup::Markdown.person(caller.id)
}

pub(super) fn lobby_note(caller: Caller, note: &Note) -> String {
    view::note_text(Markup::Markdown, &mention(caller), note, |_| String::new())
}

impl<G: Plugin> Hosted<G> {
    pub(super) fn carry_out(
        &mut self,
        caller: Caller,
        order: Order,
        library: &GuildLibrary,
    ) -> Result<String, Refusal> {
        let was_in_lobby = self.is_in_lobby();
        let reply = self.dispatch(caller, order, library)?;
        self.play_queued_steps()?;
        if was_in_lobby && let Some(news) = reply.lobby_news {
            self.tell_lobby(news);
        }
        Ok(reply.answer)
    }

    pub(super) fn is_in_lobby(&self) -> bool {
        self.battle.settings.phase == Phase::Lobby
    }

    fn dispatch(&mut self, caller: Caller, order: Order, library: &GuildLibrary) -> Result<Reply, Refusal> {
        match order {
            Order::Enter { fighter, side } => self.enter(caller, &fighter, side, library),
            Order::Leave => self.leave(caller),
            Order::Act(text) if identity(&text) == identity(AUTOPILOT_ON) => self.set_autopilot(caller, true),
            Order::Act(text) if identity(&text) == identity(AUTOPILOT_OFF) => self.set_autopilot(caller, false),
            Order::Act(text) => self.act(caller, &text, Reading::Forgiving),
            Order::Chat(text) => self.act(caller, &text, Reading::Strict),
            Order::Perform { action, words } => self.perform(caller, action.as_deref(), words),
            Order::Pick { version, offer } => self.pick(caller, version, offer),
            Order::PickLabelled { version, label } => self.pick_labelled(caller, version, &label),
            Order::Pass(version) => self.pass(caller, version),
            Order::Stance { skill, stance } => self.set_stance(caller, skill.as_deref(), stance).map(Reply::new),
            Order::Autopilot(on) => self.set_autopilot(caller, on),
            Order::Preset { steps, fighter } => self.set_preset(caller, &steps, fighter.as_deref()).map(Reply::new),
            Order::Fill { side, team } if self.is_in_lobby() => self.fill(caller, side, &team, library, false),
            Order::Refill { side, team } => self.fill(caller, side, &team, library, true),
            Order::StandIn(player) => self.battle.stand_in(caller, player).map(|()| Reply::done()),
            Order::Fill { team, .. } => self.rule(caller, &RulingRequest::Reinforce { name: team }),
            Order::Place { fighter, side, cell } => self.place(caller, &fighter, side, &cell),
            Order::Start => self.battle.check_referee(caller).and_then(|()| self.start(library)),
            Order::Administer(note) => self.administer(caller, &note),
            Order::Skip => self.battle.move_for(caller, Input::Skip).map(|()| Reply::done()),
            Order::Undo => self.undo(caller),
            Order::ActFor(text) => self.act_for(caller, &text),
            Order::Rule(request) => self.rule(caller, &request),
            Order::End(winner) => self.end(caller, winner),
        }
    }

    fn administer(&mut self, caller: Caller, note: &Note) -> Result<Reply, Refusal> {
        if let Note::Say(words) = note {
            check_words(words)?;
        }
        let is_refought = *note == Note::Resume && self.battle.obstacle() == Some(&Obstacle::Diverges);
        self.battle.administer(caller, note.clone())?;
        if is_refought {
            self.skip_story();
        }
        Ok(Reply::done().with_lobby_news(lobby_note(caller, note)))
    }

    fn end(&mut self, caller: Caller, winner: Option<Side>) -> Result<Reply, Refusal> {
        self.battle.end(caller, winner)?;
        Ok(Reply::new("Ended.").with_lobby_news(format!("⚖️ {} closes the lobby.", mention(caller))))
    }

    fn set_autopilot(&mut self, caller: Caller, on: bool) -> Result<Reply, Refusal> {
        self.battle.set_autopilot(caller.id, on)?;
        Ok(Reply::new(if on { "Auto plays your turns until you take them back." } else { "Your turns are yours." }))
    }

    /// Reads a line of orders as its first act, and the steps that wait for their time.
    fn read_orders(
        &self,
        caller: Caller,
        text: &str,
        reading: Reading,
    ) -> Result<(Act<G::Choice>, Vec<String>), Refusal> {
        let (seat, replay) = self.battle.own_move(caller.id, None)?;
        let open = acts(replay, seat);
        // A label may have commas in it.
        let typed = if open.names().identical(text).is_some() { vec![text] } else { steps(text) };
        if typed.len() > MAX_STEPS {
            return Err(Refusal::TooManySteps);
        }
        let first = read_act(replay, seat, typed.first().unwrap_or(&""), reading)?;
        if typed.len() > 1 && replay.window().is_some() {
            return Err(Refusal::OneReaction);
        }
        let later = typed.iter().skip(1).map(|step| match open.get(step, reading) {
            Ok(_) => Ok((*step).to_owned()),
            Err(_) => phrases(replay, seat).get(step, reading).cloned().map_err(Refusal::NoSuchChoice),
        });
        Ok((first, later.try_collect()?))
    }

    fn act(&mut self, caller: Caller, text: &str, reading: Reading) -> Result<Reply, Refusal> {
        let (first, later) = self.read_orders(caller, text, reading)?;
        self.battle.act_then(caller.id, first, later)?;
        Ok(Reply::done())
    }

    /// Plays the later steps of a line, for as long as no other person has to choose.
    pub(super) fn play_queued_steps(&mut self) -> Result<(), Refusal> {
        self.battle.play_queued(|replay, seat, step| read_act(replay, seat, step, Reading::Forgiving))
    }

    fn pick(&mut self, caller: Caller, version: u32, offer: Option<usize>) -> Result<Reply, Refusal> {
        let (seat, replay) = self.battle.own_move(caller.id, Some(version))?;
        let act = match offer {
            Some(index) => {
                let offers = replay.game.offers(&replay.state, seat);
                Act::Choose(offers.into_iter().nth(index).ok_or(Refusal::Illegal)?.choice)
            }
            None => Act::Auto,
        };
        self.battle.act(caller.id, act)?;
        Ok(Reply::done())
    }

    fn pick_labelled(&mut self, caller: Caller, version: u32, label: &str) -> Result<Reply, Refusal> {
        let (seat, replay) = self.battle.own_move(caller.id, Some(version))?;
        let offers = replay.game.offers(&replay.state, seat);
        let place = offers.iter().position(|offer| offer.label == label).ok_or(Refusal::Illegal)?;
        self.pick(caller, version, Some(place))
    }

    fn undo(&mut self, caller: Caller) -> Result<Reply, Refusal> {
        let events = self.battle.past().map(|past| past.events.clone()).unwrap_or_default();
        self.battle.undo(caller)?;
        self.tell_undone(&events);
        Ok(Reply::done())
    }

    /// The action is read first, so that the words are not posted along with a move that is refused.
    fn perform(&mut self, caller: Caller, action: Option<&str>, words: String) -> Result<Reply, Refusal> {
        check_words(&words)?;
        let orders = action.map(|text| self.read_orders(caller, text, Reading::Forgiving)).transpose()?;
        self.battle.roleplay(caller.id, words)?;
        if let Some((first, later)) = orders {
            self.battle.act_then(caller.id, first, later)?;
        }
        Ok(Reply::done())
    }

    fn pass(&mut self, caller: Caller, version: u32) -> Result<Reply, Refusal> {
        let (seat, replay) = self.battle.own_move(caller.id, Some(version))?;
        self.battle.act(caller.id, Act::Choose(replay.game.pass(&replay.state, seat)))?;
        Ok(Reply::done())
    }

    fn act_for(&mut self, caller: Caller, text: &str) -> Result<Reply, Refusal> {
        self.battle.check_referee(caller)?;
        let replay = self.battle.live()?;
        let act = read_act(replay, replay.waiting().ok_or(Refusal::Over)?, text, Reading::Forgiving)?;
        self.battle.move_for(caller, |seat| act.input(seat, Cause::Referee))?;
        Ok(Reply::done())
    }

    fn rule(&mut self, caller: Caller, request: &RulingRequest) -> Result<Reply, Refusal> {
        self.battle.check_referee(caller)?;
        let Replay { game, state, .. } = self.battle.live()?;
        let requests = request.for_each_of(|unit| game.group(state, unit));
        let rulings: Vec<_> = requests.iter().map(|request| game.read_ruling(state, request)).try_collect()?;
        for ruling in rulings {
            if self.battle.settings.phase != Phase::Over {
                self.battle.rule(caller, ruling)?;
            }
        }
        Ok(Reply::done())
    }

    fn set_stance(
        &mut self,
        caller: Caller,
        typed: Option<&str>,
        stance: Option<ReactionStance>,
    ) -> Result<String, Refusal> {
        let replay = self.battle.live()?;
        self.battle.check_entered(caller.id)?;
        let mut skills = Vec::new();
        for seat in self.battle.seats_of(caller.id) {
            for skill in replay.game.reactions(seat) {
                skills.push((seat, skill));
            }
        }
        if let Some(typed) = typed {
            let names: Index<String> =
                skills.iter().map(|(_, skill)| skill).unique().map(|skill| (skill, skill.clone())).collect();
            let named = names.get(typed).map_err(Refusal::NoSuchReaction)?;
            skills.retain(|(_, skill)| skill == named);
        }
        if skills.is_empty() {
            return Err(Refusal::NoReactionSkills);
        }
        for (seat, skill) in &skills {
            self.battle.set_stance(*seat, skill, stance);
        }
        let what = match stance {
            Some(ReactionStance::Always) => "Used whenever it can be",
            Some(ReactionStance::Ask) => "You are pinged whenever it can be used",
            Some(ReactionStance::Never) => "Never used",
            None => "The panel offers it when it looks worth it",
        };
        Ok(format!("{}: {what}.", skills.iter().map(|(_, skill)| skill).unique().format(", ")))
    }

    /// Finds the seat that a typed name means, among those given.
    pub(super) fn seat_named(&self, seats: impl Iterator<Item = Seat>, typed: &str) -> Result<Seat, Refusal> {
        let seats = seats.map(|seat| (self.battle.record.name(seat), seat)).collect_vec();
        if seats.iter().filter(|(name, _)| identity(name) == identity(typed)).count() > 1 {
            return Err(Refusal::OnSeveralSides(typed.to_owned()));
        }
        Index::from_iter(seats).get(typed).copied().map_err(Refusal::NoSuchEntrant)
    }

    /// A player with several fighters need not name one if the steps fit only one of them.
    fn set_preset(&mut self, caller: Caller, text: &str, fighter: Option<&str>) -> Result<String, Refusal> {
        let replay = self.battle.live()?;
        self.battle.check_entered(caller.id)?;
        let own_seats = self.battle.seats_of(caller.id);
        let seats = match fighter {
            Some(name) => vec![self.seat_named(own_seats, name)?],
            None => own_seats.collect_vec(),
        };
        let typed = steps(text);
        if typed.len() > MAX_STEPS {
            return Err(Refusal::TooManySteps);
        }
        let read = |seat| {
            let phrases = phrases(replay, seat);
            let step = |typed: &&str| phrases.get(typed, Reading::Forgiving).cloned().map_err(Refusal::NoSuchStep);
            typed.iter().map(step).collect::<Result<Vec<_>, _>>().map(|steps| (seat, steps))
        };
        let (readings, refusals): (Vec<_>, Vec<_>) = seats.into_iter().map(read).partition_result();
        let answer = match &readings[..] {
            [] => return Err(refusals.into_iter().next().unwrap_or(Refusal::NotEntered)),
            _ if typed.is_empty() => "Your preset is cleared.".into(),
            [(seat, steps)] => format!(
                "Unless you choose otherwise, {} next plays: {}.",
                self.battle.record.name(*seat),
                steps.join("; ")
            ),
            _ => return Err(Refusal::AmbiguousPreset),
        };
        for (seat, steps) in readings {
            self.battle.set_preset(seat, steps);
        }
        Ok(answer)
    }
}
