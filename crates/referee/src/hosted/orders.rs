//! What people ask of a battle, with their words still as they typed them.

use itertools::Itertools;
use ringside_engine::names::{Index, identity};
use ringside_engine::stored::Library;
use ringside_engine::{Caller, Seat, Side};
use ringside_message::{Markup, badge};

use super::Hosted;
use crate::battle::{Act, Cause, Input, Note, Phase, Replay, Stance};
use crate::plugin::{Party, Plugin, RulingRequest};
use crate::{Refusal, view};

pub const AUTO: &str = "Auto";
pub const AUTOPILOT: [&str; 2] = ["Auto off", "Auto on"];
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
    /// Role-play, with a move or without.
    Perform {
        action: Option<String>,
        words: String,
    },
    /// From the panel of this version: one of its offers, or else Auto.
    Pick {
        version: u32,
        offer: Option<usize>,
    },
    /// Lets the window of this version go by.
    Pass(u32),
    /// With no skill, for all of the caller's. With no stance, the usual.
    Stance {
        skill: Option<String>,
        stance: Option<Stance>,
    },
    Autopilot(bool),
    /// No steps clear it.
    Preset {
        steps: String,
        fighter: Option<String>,
    },

    // The referee's.
    /// Once the battle has begun, it brings somebody in.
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
    let (mut acts, mut taken) = (Index::default(), std::collections::HashSet::new());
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

impl<G: Plugin> Hosted<G> {
    pub(super) fn carry_out(&mut self, caller: Caller, order: Order, library: &Library) -> Result<String, Refusal> {
        if self.battle.is_orphaned() {
            self.battle.abandon();
            return Ok("This battle cannot go on, since its rules or content changed.".into());
        }
        let (battle, who) = (&mut self.battle, Markup::Markdown.person(caller.id));
        let in_lobby = battle.settings.phase == Phase::Lobby;
        let mut lobby_news = None;
        let answer = match order {
            Order::Enter { fighter, side } => {
                let Party { entrants, .. } = G::read_side(battle.content, library, &fighter, Some(caller.id))?;
                let entrant = entrants.into_iter().exactly_one().map_err(|_| Refusal::SeveralEntrants)?;
                if in_lobby {
                    G::check_use(battle.content, library, caller, &entrant)?;
                }
                let seat = battle.enter(caller, entrant, side)?;
                let (name, side) =
                    (G::title(&battle.record.entries[seat.index()].entrant), battle.record.entries[seat.index()].side);
                lobby_news = Some(format!("{} {who} enters as {}.", badge(side), Markup::Markdown.bold(&name)));
                format!("You play {name} on side {}.", side.0 + 1)
            }
            Order::Leave => {
                battle.leave(caller.id)?;
                lobby_news = Some(view::note_text(Markup::Markdown, &who, &Note::Leave, |_| String::new()));
                if in_lobby { "You have left." } else { "You have left, and the bot plays on for you." }.into()
            }
            Order::Fill { side, team } if in_lobby => {
                battle.check_referee(caller)?;
                let Party { name, entrants } = G::read_side(battle.content, library, &team, None)?;
                entrants.iter().try_for_each(|entrant| G::check_use(battle.content, library, caller, entrant))?;
                let names = Markup::Markdown.text(&entrants.iter().map(G::name).join(", "));
                let side = side.or(entrants.first().and_then(G::side_of)).ok_or(Refusal::NoSideNamed)?;
                battle.fill(caller, side, name, entrants)?;
                lobby_news = Some(format!("{} The bot plays {names}.", badge(side)));
                "Added.".into()
            }
            Order::Place { fighter, side, cell } => {
                let name = self.place(caller, &fighter, side, &cell)?;
                lobby_news = Some(format!(
                    "⚖️ {who} {}",
                    Markup::Markdown.text(&format!("has {name} start at {}.", cell.trim()))
                ));
                "Placed.".into()
            }
            Order::Start => {
                battle.check_referee(caller)?;
                battle.check_lobby()?;
                G::draw_unknowns(battle.content, library, &mut battle.record)?;
                battle.start(caller)?;
                lobby_news = Some("🔔 The battle begins.".into());
                "Started.".into()
            }
            Order::Administer(Note::Say(words)) | Order::Perform { words, .. }
                if words.trim().is_empty() || words.chars().count() > MAX_WORDS =>
            {
                return Err(Refusal::WordsLength);
            }
            Order::Administer(note) => {
                battle.administer(caller, note.clone())?;
                lobby_news = Some(view::note_text(Markup::Markdown, &who, &note, |_| String::new()));
                "Done.".into()
            }
            Order::End(winner) => {
                battle.end(caller, winner)?;
                lobby_news = Some(format!("⚖️ {who} closes the lobby."));
                "Ended.".into()
            }
            Order::Preset { steps, fighter } => self.preset(caller, &steps, fighter.as_deref())?,
            Order::Stance { skill, stance } => self.set_stance(caller, skill.as_deref(), stance)?,
            order => self.play(caller, order)?,
        };
        lobby_news.filter(|_| in_lobby).into_iter().for_each(|news| self.tell_lobby(news));
        Ok(answer)
    }

    /// The orders that act on the fight itself.
    fn play(&mut self, caller: Caller, order: Order) -> Result<String, Refusal> {
        let battle = &mut self.battle;
        let switch = |text: &str| AUTOPILOT.iter().position(|words| identity(words) == identity(text));
        let refereed = |battle: &crate::battle::Battle<G>| battle.check_referee(caller).and(battle.live().map(drop));
        match order {
            Order::Act(text) if switch(&text).is_some() => {
                return self.play(caller, Order::Autopilot(switch(&text) == Some(1)));
            }
            Order::Autopilot(on) => {
                battle.set_autopilot(caller.id, on)?;
                return Ok(if on {
                    "Auto plays your turns until you take them back."
                } else {
                    "Your turns are yours."
                }
                .into());
            }
            Order::Act(text) => {
                let (seat, replay) = battle.own_move(caller.id, None)?;
                battle.act(caller.id, read_act(replay, seat, &text)?)?;
            }
            Order::Pick { version, offer } => {
                let (seat, replay) = battle.own_move(caller.id, Some(version))?;
                let chosen = |at| {
                    replay.game.offers(&replay.state, seat).into_iter().nth(at).map(|offer| Act::Choose(offer.choice))
                };
                battle.act(caller.id, offer.map_or(Some(Act::Auto), chosen).ok_or(Refusal::Illegal)?)?;
            }
            Order::Perform { action, words } => {
                let act = action
                    .map(|text| {
                        battle.own_move(caller.id, None).and_then(|(seat, replay)| read_act(replay, seat, &text))
                    })
                    .transpose()?;
                battle.roleplay(caller.id, words)?;
                act.into_iter().try_for_each(|act| battle.act(caller.id, act))?;
            }
            Order::Pass(version) => {
                let (seat, replay) = battle.own_move(caller.id, Some(version))?;
                battle.act(caller.id, Act::Choose(replay.game.pass(&replay.state, seat)))?;
            }
            Order::Skip => battle.move_for(caller, Input::Skip)?,
            Order::Undo => battle.undo(caller)?,
            Order::ActFor(text) => {
                refereed(battle)?;
                let replay = battle.live()?;
                let act = read_act(replay, replay.waiting().ok_or(Refusal::Over)?, &text)?;
                battle.move_for(caller, |seat| act.input(seat, Cause::Referee))?;
            }
            Order::Fill { team, .. } => return self.play(caller, Order::Rule(RulingRequest::Reinforce { name: team })),
            Order::Rule(request) => {
                refereed(battle)?;
                let Replay { game, state, .. } = battle.live()?;
                battle.rule(caller, game.read_ruling(state, &request)?)?;
            }
            _ => return Err(Refusal::Illegal),
        }
        Ok("Done.".into())
    }

    fn set_stance(&mut self, caller: Caller, typed: Option<&str>, stance: Option<Stance>) -> Result<String, Refusal> {
        let (replay, seats) = (self.battle.live()?, self.battle.seats_of(caller.id).collect_vec());
        seats.first().ok_or(Refusal::NotEntered)?;
        let mut skills = seats
            .into_iter()
            .flat_map(|seat| replay.game.reactions(seat).into_iter().map(move |skill| (seat, skill)))
            .collect_vec();
        if let Some(typed) = typed {
            let names: Index<String> =
                skills.iter().map(|(_, skill)| skill).unique().map(|skill| (skill, skill.clone())).collect();
            let named = names.get(typed).map_err(Refusal::NoSuchReaction)?;
            skills.retain(|(_, skill)| skill == named);
        }
        skills.first().ok_or(Refusal::NoReactionSkills)?;
        skills.iter().for_each(|(seat, skill)| self.battle.set_stance(*seat, skill, stance));
        let what = match stance {
            Some(Stance::Always) => "Used whenever it can be",
            Some(Stance::Ask) => "You are asked whenever it can be used",
            Some(Stance::Never) => "Never used",
            None => "You are asked when it looks worth it",
        };
        Ok(format!("{}: {what}.", skills.iter().map(|(_, skill)| skill).unique().format(", ")))
    }

    /// Among some seats, the one that a name means.
    fn seat_named(&self, seats: impl Iterator<Item = Seat>, typed: &str) -> Result<Seat, Refusal> {
        let seats = seats.map(|seat| (self.battle.record.name(seat), seat)).collect_vec();
        if seats.iter().filter(|(name, _)| identity(name) == identity(typed)).count() > 1 {
            return Err(Refusal::OnSeveralSides(typed.to_owned()));
        }
        Index::from_iter(seats).get(typed).copied().map_err(Refusal::NoSuchEntrant)
    }

    fn place(&mut self, caller: Caller, fighter: &str, side: Option<Side>, cell: &str) -> Result<String, Refusal> {
        self.battle.check_referee(caller)?;
        self.battle.check_lobby()?;
        let seats = self.battle.record.seats().filter(|(_, entry)| side.is_none_or(|side| side == entry.side));
        let seat = self.seat_named(seats.map(|(seat, _)| seat), fighter)?;
        let (before, rest) = self.battle.record.entries.split_at_mut(seat.index());
        let (entry, after) = rest.split_first_mut().ok_or(Refusal::NotEntered)?;
        let mates = before.iter_mut().chain(after).filter(|mate| mate.side == entry.side).map(|mate| &mut mate.entrant);
        G::place(self.battle.content, entry.side, &mut entry.entrant, mates.collect(), cell)?;
        Ok(G::name(&entry.entrant).to_owned())
    }

    /// A player with several fighters need not name one whose Techniques the steps are.
    fn preset(&mut self, caller: Caller, text: &str, fighter: Option<&str>) -> Result<String, Refusal> {
        let replay = self.battle.live()?;
        let own = || self.battle.seats_of(caller.id);
        own().next().ok_or(Refusal::NotEntered)?;
        let seats =
            fighter.map_or(Ok(own().collect_vec()), |name| self.seat_named(own(), name).map(|seat| vec![seat]))?;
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
        readings.into_iter().for_each(|(seat, steps)| self.battle.set_preset(seat, steps));
        Ok(answer)
    }

    pub(super) fn phrases(&self, replay: &Replay<G>, seat: Seat) -> Index<String> {
        let phrases = replay.game.phrases(&replay.state, seat).into_iter().chain([AUTO.into()]).unique();
        phrases.map(|phrase| (phrase.clone(), phrase)).collect()
    }
}
