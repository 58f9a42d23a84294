//! What people ask of a battle, with their words still as they typed them.

use itertools::Itertools;
use ringside_engine::names::{Index, identity};
use ringside_engine::stored::GuildLibrary;
use ringside_engine::{Caller, Seat, Side};
use ringside_message::{Markup, badge};

use super::Hosted;
use crate::battle::{Act, Cause, Input, Note, Obstacle, Phase, ReactionStance, Replay};
use crate::plugin::{Party, Plugin, RulingRequest};
use crate::{Refusal, view};

pub const AUTO: &str = "Auto";
pub const AUTOPILOT_ON: &str = "Auto on";
pub const AUTOPILOT_OFF: &str = "Auto off";
pub const MAX_STEPS: usize = 8;
pub const MAX_WORDS: usize = 800;

/// What a player or the referee asks of a battle, with the words still as they were typed.
#[derive(Debug, Clone)]
pub enum Order {
    Enter {
        fighter: String,
        side: Option<Side>,
    },
    Leave,
    Act(String),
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
    /// In the lobby, this gives the bot a side to play. Once the battle has begun, it brings in a reinforcement.
    Fill {
        side: Option<Side>,
        team: String,
    },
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
        matches!(self, Self::Enter { .. } | Self::Fill { .. } | Self::Start)
    }
}

/// The acts that are open to a seat, by every way of typing them.
pub fn acts<G: Plugin>(replay: &Replay<G>, seat: Seat) -> Index<Act<G::Choice>> {
    let mut acts = Index::default();
    let mut taken = std::collections::HashSet::new();
    for offer in replay.game.offers(&replay.state, seat) {
        taken.insert(identity(&offer.label));
        let spellings = offer.spellings.iter().filter(|spelling| taken.insert(identity(spelling))).collect_vec();
        acts.add(&offer.label, spellings, Act::Choose(offer.choice));
    }
    acts.add(AUTO, [""; 0], Act::Auto);
    acts
}

pub fn read_act<G: Plugin>(replay: &Replay<G>, seat: Seat, text: &str) -> Result<Act<G::Choice>, Refusal> {
    acts(replay, seat).get(text).cloned().map_err(Refusal::NoSuchChoice)
}

pub fn steps(text: &str) -> impl Iterator<Item = &str> {
    text.split([';', ',', '\n']).flat_map(|part| part.split(" then ")).map(str::trim).filter(|step| !step.is_empty())
}

fn check_words(words: &str) -> Result<(), Refusal> {
    if words.trim().is_empty() || words.chars().count() > MAX_WORDS {
        return Err(Refusal::WordsLength);
    }
    Ok(())
}

/// What an order that has been carried out has to say.
struct Reply {
    /// The caller is told this, in plain text.
    answer: String,
    /// The thread is told this if the order came in the lobby, where there is no record yet to tell it from.
    lobby_news: Option<String>,
}

impl Reply {
    fn new(answer: impl Into<String>) -> Self {
        Self { answer: answer.into(), lobby_news: None }
    }

    fn done() -> Self {
        Self::new("Done.")
    }

    fn with_lobby_news(self, news: String) -> Self {
        Self { lobby_news: Some(news), ..self }
    }
}

fn mention(caller: Caller) -> String {
    Markup::Markdown.person(caller.id)
}

fn lobby_note(caller: Caller, note: &Note) -> String {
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
        if was_in_lobby && let Some(news) = reply.lobby_news {
            self.tell_lobby(news);
        }
        Ok(reply.answer)
    }

    fn is_in_lobby(&self) -> bool {
        self.battle.settings.phase == Phase::Lobby
    }

    fn dispatch(&mut self, caller: Caller, order: Order, library: &GuildLibrary) -> Result<Reply, Refusal> {
        match order {
            Order::Enter { fighter, side } => self.enter(caller, &fighter, side, library),
            Order::Leave => self.leave(caller),
            Order::Act(text) if identity(&text) == identity(AUTOPILOT_ON) => self.set_autopilot(caller, true),
            Order::Act(text) if identity(&text) == identity(AUTOPILOT_OFF) => self.set_autopilot(caller, false),
            Order::Act(text) => self.act(caller, &text),
            Order::Perform { action, words } => self.perform(caller, action.as_deref(), words),
            Order::Pick { version, offer } => self.pick(caller, version, offer),
            Order::Pass(version) => self.pass(caller, version),
            Order::Stance { skill, stance } => self.set_stance(caller, skill.as_deref(), stance).map(Reply::new),
            Order::Autopilot(on) => self.set_autopilot(caller, on),
            Order::Preset { steps, fighter } => self.set_preset(caller, &steps, fighter.as_deref()).map(Reply::new),
            Order::Fill { side, team } if self.is_in_lobby() => self.fill(caller, side, &team, library),
            Order::Fill { team, .. } => self.rule(caller, &RulingRequest::Reinforce { name: team }),
            Order::Place { fighter, side, cell } => self.place(caller, &fighter, side, &cell),
            Order::Start => self.start(caller, library),
            Order::Administer(note) => self.administer(caller, &note),
            Order::Skip => self.battle.move_for(caller, Input::Skip).map(|()| Reply::done()),
            Order::Undo => self.battle.undo(caller).map(|()| Reply::done()),
            Order::ActFor(text) => self.act_for(caller, &text),
            Order::Rule(request) => self.rule(caller, &request),
            Order::End(winner) => self.end(caller, winner),
        }
    }

    fn enter(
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
        G::check_entry(library, &entrant, Some(caller.id))?;
        let seat = self.battle.enter(caller, entrant, side)?;
        let entry = &self.battle.record.entries[seat.index()];
        let name = G::title(&entry.entrant);
        let news = format!("{} {} enters as {}.", badge(entry.side), mention(caller), Markup::Markdown.bold(&name));
        Ok(Reply::new(format!("You play {name} on side {}.", entry.side.0 + 1)).with_lobby_news(news))
    }

    fn leave(&mut self, caller: Caller) -> Result<Reply, Refusal> {
        let answer = if self.is_in_lobby() { "You have left." } else { "You have left, and the bot plays on for you." };
        self.battle.leave(caller.id)?;
        Ok(Reply::new(answer).with_lobby_news(lobby_note(caller, &Note::Leave)))
    }

    fn fill(
        &mut self,
        caller: Caller,
        side: Option<Side>,
        team: &str,
        library: &GuildLibrary,
    ) -> Result<Reply, Refusal> {
        self.battle.check_referee(caller)?;
        let Party { name, entrants } = G::read_side(self.battle.content, library, team, None)?;
        for entrant in &entrants {
            G::check_use(self.battle.content, library, caller, entrant)?;
            G::check_entry(library, entrant, None)?;
        }
        let names = Markup::Markdown.text(&entrants.iter().map(G::name).join(", "));
        let side = side.or(entrants.first().and_then(G::side_of)).ok_or(Refusal::NoSideNamed)?;
        self.battle.fill(caller, side, name, entrants)?;
        Ok(Reply::new("Added.").with_lobby_news(format!("{} The bot plays {names}.", badge(side))))
    }

    fn start(&mut self, caller: Caller, library: &GuildLibrary) -> Result<Reply, Refusal> {
        self.battle.check_referee(caller)?;
        self.battle.check_lobby()?;
        G::draw_unknowns(self.battle.content, library, &mut self.battle.record)?;
        self.battle.start(caller)?;
        Ok(Reply::new("Started.").with_lobby_news("🔔 The battle begins.".into()))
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

    fn read_own_act(&self, caller: Caller, text: &str) -> Result<Act<G::Choice>, Refusal> {
        let (seat, replay) = self.battle.own_move(caller.id, None)?;
        read_act(replay, seat, text)
    }

    fn act(&mut self, caller: Caller, text: &str) -> Result<Reply, Refusal> {
        let act = self.read_own_act(caller, text)?;
        self.battle.act(caller.id, act)?;
        Ok(Reply::done())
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

    /// The action is read first, so that the words are not posted along with a move that is refused.
    fn perform(&mut self, caller: Caller, action: Option<&str>, words: String) -> Result<Reply, Refusal> {
        check_words(&words)?;
        let act = action.map(|text| self.read_own_act(caller, text)).transpose()?;
        self.battle.roleplay(caller.id, words)?;
        if let Some(act) = act {
            self.battle.act(caller.id, act)?;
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
        let act = read_act(replay, replay.waiting().ok_or(Refusal::Over)?, text)?;
        self.battle.move_for(caller, |seat| act.input(seat, Cause::Referee))?;
        Ok(Reply::done())
    }

    fn rule(&mut self, caller: Caller, request: &RulingRequest) -> Result<Reply, Refusal> {
        self.battle.check_referee(caller)?;
        let Replay { game, state, .. } = self.battle.live()?;
        self.battle.rule(caller, game.read_ruling(state, request)?)?;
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
            Some(ReactionStance::Ask) => "You are asked whenever it can be used",
            Some(ReactionStance::Never) => "Never used",
            None => "You are asked when it looks worth it",
        };
        Ok(format!("{}: {what}.", skills.iter().map(|(_, skill)| skill).unique().format(", ")))
    }

    /// Finds the seat that a typed name means, among those given.
    fn seat_named(&self, seats: impl Iterator<Item = Seat>, typed: &str) -> Result<Seat, Refusal> {
        let seats = seats.map(|seat| (self.battle.record.name(seat), seat)).collect_vec();
        if seats.iter().filter(|(name, _)| identity(name) == identity(typed)).count() > 1 {
            return Err(Refusal::OnSeveralSides(typed.to_owned()));
        }
        Index::from_iter(seats).get(typed).copied().map_err(Refusal::NoSuchEntrant)
    }

    fn place(&mut self, caller: Caller, fighter: &str, side: Option<Side>, cell: &str) -> Result<Reply, Refusal> {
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

    /// A player with several fighters need not name one if the steps fit only one of them.
    fn set_preset(&mut self, caller: Caller, text: &str, fighter: Option<&str>) -> Result<String, Refusal> {
        let replay = self.battle.live()?;
        self.battle.check_entered(caller.id)?;
        let own_seats = self.battle.seats_of(caller.id);
        let seats = match fighter {
            Some(name) => vec![self.seat_named(own_seats, name)?],
            None => own_seats.collect_vec(),
        };
        let typed = steps(text).collect_vec();
        if typed.len() > MAX_STEPS {
            return Err(Refusal::TooManySteps);
        }
        let read = |seat| {
            let phrases = self.phrases(replay, seat);
            let step = |typed: &&str| phrases.get(typed).cloned().map_err(Refusal::NoSuchStep);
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

    pub(super) fn phrases(&self, replay: &Replay<G>, seat: Seat) -> Index<String> {
        let phrases = replay.game.phrases(&replay.state, seat).into_iter().chain([AUTO.into()]).unique();
        phrases.map(|phrase| (phrase.clone(), phrase)).collect()
    }
}
