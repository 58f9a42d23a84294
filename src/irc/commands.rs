//! The `!` commands that stand in for slash commands. The rest are those of a Discord thread.

use ringside_app::overhear::{self, ChatMessage, first_word, split_side};
use ringside_app::{Answer, Error, Request, battles, odds};
use ringside_engine::odds::fresh_seed;
use ringside_engine::{MessageId, Side, UserId};
use ringside_message::{Markup, Post};
use ringside_referee::battle::{Note, ReactionStance};
use ringside_referee::plugin::RulingRequest;
use ringside_referee::{
    GameRegistration, MatchRequest, OptionKind, OptionScope, OptionValue, Options, Order, Pace, Time, read_timer,
};

use super::call::Call;
use super::fold;
use crate::games::GAMES;

const HELP: &str = "**A battle:** `!battle open boss`, `!enter Scion`, `!ref add Scarecrow King`, `!battle start`. The others are arena, duel, dice and cards.\n\
    **Your turn:** type `Fight boss; end`, or `!act …`. `!hint`, `!react Skill`, `!pass`, `!stance ask`, `!preset …`, `!leave`, `!back`\n\
    **Looking up:** `!status`, `!to`, `!desc Skill`, `!class Name`, `!classes`, `!roll 2d6+3`, `!odds boss Scion, Bouncer vs Kiln Warden`. `!ref` lists the referee's orders.";

/// Why a command cannot be read.
#[derive(Debug, thiserror::Error)]
enum Mistake {
    #[error("write it as: {0}")]
    Usage(&'static str),
    #[error(
        "the referee's orders are: add NAME [side N], place NAME = CELL, hp UNIT = 50%, effect UNIT = STATUS [N turns], \
         remove UNIT = STATUS, award UNIT [= N], say WORDS, act STEP, pause, resume, step, skip, undo, timer 5m, pace slow, \
         auto NICK, kick NICK, handover NICK, vouch NICK [EARLIER NICK], end [side N]"
    )]
    Orders,
    #[error("\"{0}\" is no option, or has no such value. Options are written as in timer=5m")]
    Option(String),
    #[error("I know nobody called {0}. They can type !help to be known")]
    Stranger(String),
    #[error("no earlier player without an account was called {0}")]
    NoEarlier(String),
    #[error(
        "this channel has a battle already. Its referee can close it with !ref end, and so can anybody once they have been gone for 10 minutes"
    )]
    Taken,
    #[error("that command is only on Discord. !help lists those that work here")]
    OnlyOnDiscord,
}

impl From<Mistake> for Error {
    fn from(why: Mistake) -> Self {
        Self::refused(why)
    }
}

pub fn is_slow(text: &str) -> bool {
    first_word(text).0 == "!odds"
}

pub async fn obey(call: &Call) -> Result<Answer, Error> {
    let request = call.request();
    let Some(command) = call.text.strip_prefix('!') else {
        let (text, age) = (call.text.clone(), Default::default());
        let message =
            ChatMessage { id: MessageId(0), text, files: Vec::new(), is_addressed: false, is_edit: false, age };
        return overhear::hear(request, message).await;
    };
    // A refusal would only add to a flood.
    if request.count().is_err() {
        return Ok(Answer::Nothing);
    }
    // A seat that this may take is of no use without the record of whose it is.
    call.irc.save().await;
    let (word, rest) = first_word(command);
    match &*word {
        "help" => Ok(Answer::private(Post::text(HELP))),
        "battle" => battle(call, rest).await,
        "start" => give(call, Order::Start).await,
        "odds" => odds::odds(request, read_match(call, rest)?.0, fresh_seed(), None, None).await,
        "dice" | "boss" | "cards" | "roster" | "team" => Err(Mistake::OnlyOnDiscord.into()),
        "stance" => battles::order(request, read_stance(rest)?).await,
        "ref" if first_word(rest).0 == "vouch" => vouch(call, first_word(rest).1).await,
        "ref" => give(call, read_ruling(call, rest)?).await,
        _ => Ok(overhear::obey(request, command, true).await?.unwrap_or(Answer::Nothing)),
    }
}

/// A listed referee can run the channel's battle as a manager would, but reads a server's things as its guest.
async fn give(call: &Call, order: Order) -> Result<Answer, Error> {
    let may_end = matches!(order, Order::End(None)) && is_abandoned(call).await?;
    let member = call.manager_if(call.is_listed && !order.needs_library() || may_end);
    battles::order(Request { member: &member, ..call.request() }, order).await.map(|_| Answer::Nothing)
}

/// Whether the battle's referee has long been gone from IRC. Anybody may then end it, or it would block the channel.
async fn is_abandoned(call: &Call) -> Result<bool, Error> {
    let referee = battles::referee(call.request()).await?;
    let state = call.irc.state.borrow();
    let is_here = |nick: &str| state.rooms.values().any(|room| room.nicks.contains(nick));
    Ok(state.people.is_long_gone(referee, is_here, Time::now()))
}

async fn battle(call: &Call, text: &str) -> Result<Answer, Error> {
    let (word, rest) = first_word(text);
    if matches!(&*word, "open" | "watch") && !call.irc.release(&call.app, &call.room).await? {
        return Err(Mistake::Taken.into());
    }
    let request = call.request();
    match &*word {
        "open" => {
            let (Terms { options, timer, pace }, rest) = read_terms(call, rest)?;
            if !rest.is_empty() {
                return Err(Mistake::Usage("!battle open [arena, duel, boss, dice or cards] [timer=5m]").into());
            }
            battles::open(request, options, timer, pace).await?;
            Ok(Answer::public(Post::text(
                "`!enter NAME` joins, the referee's `!battle start` begins, and `!help` has the rest.",
            )))
        }
        "watch" => {
            let (asked, pace) = read_match(call, rest)?;
            battles::watch(request, asked, fresh_seed(), Default::default(), pace).await
        }
        "start" => give(call, Order::Start).await,
        "history" => battles::history(request).await,
        _ => Err(Mistake::Usage("!battle open, start, watch or history").into()),
    }
}

/// What comes with a battle or a match, besides its sides.
#[derive(Default)]
struct Terms {
    options: Options,
    timer: Option<String>,
    pace: Pace,
}

/// Takes the rules from a text's first word and each `option=value` from anywhere in it, and returns the other words.
fn read_terms(call: &Call, text: &str) -> Result<(Terms, String), Mistake> {
    let (mut terms, mut rest) = (Terms::default(), Vec::new());
    let (first, after) = first_word(text);
    terms.options.rules = call.app.games.all_rules().find(|rules| rules.as_str() == first).cloned();
    let offered = GameRegistration::options_of(GAMES, OptionScope::Everywhere);
    for word in if terms.options.rules.is_some() { after } else { text }.split_whitespace() {
        let Some((name, value)) = word.split_once('=').map(|(name, value)| (name.to_lowercase(), value.to_lowercase()))
        else {
            rest.push(word);
            continue;
        };
        let wrong = || Mistake::Option(word.into());
        match (&*name, offered.iter().find(|option| option.name == name).map(|option| option.kind)) {
            ("timer", _) => terms.timer = Some(value),
            ("pace", _) => terms.pace = value.parse().map_err(|_| wrong())?,
            (_, kind) => {
                let value = match kind.ok_or_else(wrong)? {
                    OptionKind::Switch | OptionKind::Flag if value == "on" || value == "off" => {
                        OptionValue::Switch(value == "on")
                    }
                    OptionKind::Number => OptionValue::Number(value.parse().map_err(|_| wrong())?),
                    OptionKind::Rounds => {
                        let rounds =
                            value.parse().ok().filter(|rounds| (1..=ringside_referee::MAX_ROUND_CAP).contains(rounds));
                        OptionValue::Number(rounds.ok_or_else(wrong)?.into())
                    }
                    OptionKind::Words(_) | OptionKind::OneOf(_) => OptionValue::Text(value),
                    _ => return Err(wrong()),
                };
                terms.options.values.insert(name, value);
            }
        }
    }
    Ok((terms, rest.join(" ")))
}

fn read_match(call: &Call, text: &str) -> Result<(MatchRequest, Pace), Mistake> {
    let (Terms { options, pace, .. }, rest) = read_terms(call, text)?;
    let words = Vec::from_iter(rest.split(' '));
    let sides = Vec::from_iter(
        words.split(|word| word.trim_end_matches('.').eq_ignore_ascii_case("vs")).map(|side| side.join(" ")),
    );
    if sides.len() < 2 {
        return Err(Mistake::Usage("[rules] SIDE vs SIDE"));
    }
    Ok((MatchRequest { options, sides }, pace))
}

fn read_stance(text: &str) -> Result<Order, Mistake> {
    let (word, skill) = first_word(text);
    let stance = match &*word {
        "always" => Some(ReactionStance::Always),
        "ask" => Some(ReactionStance::Ask),
        "never" => Some(ReactionStance::Never),
        "usual" => None,
        _ => return Err(Mistake::Usage("!stance always, ask, never or usual [SKILL]")),
    };
    Ok(Order::Stance { skill: (!skill.is_empty()).then(|| skill.into()), stance })
}

/// Somebody on IRC, or in the thread on Discord.
fn person(call: &Call, name: &str) -> Result<UserId, Mistake> {
    let state = call.irc.state.borrow();
    let on_discord = state.discord_names.iter().find(|(_, own)| fold(own) == fold(name)).map(|(&id, _)| id);
    state.people.called(name).first().copied().or(on_discord).ok_or_else(|| Mistake::Stranger(name.into()))
}

fn read_ruling(call: &Call, text: &str) -> Result<Order, Error> {
    let (word, rest) = first_word(text);
    // Without an equals sign, the value is the last word.
    let pair = rest
        .split_once('=')
        .or(rest.rsplit_once(' '))
        .map(|(unit, value)| (unit.trim().to_owned(), value.trim().to_owned()));
    let pair = || pair.clone().ok_or(Mistake::Orders);
    Ok(match &*word {
        "add" => {
            let (team, side) = split_side(rest);
            Order::Fill { side, team: team.into() }
        }
        "place" => pair().map(|(fighter, cell)| Order::Place { fighter, side: None, cell })?,
        "hp" => pair().map(|(unit, hp)| Order::Rule(RulingRequest::Hp { unit, hp }))?,
        "effect" => {
            let (unit, effect) = pair()?;
            let timed =
                effect.strip_suffix(" turns").or(effect.strip_suffix(" turn")).and_then(|rest| rest.rsplit_once(' '));
            let timed = timed
                .and_then(|(name, turns)| Some((name, turns.parse().ok().filter(|turns| (1..100).contains(turns))?)));
            let (effect, turns) = timed.map_or((effect.as_str(), None), |(name, turns)| (name, Some(turns)));
            Order::Rule(RulingRequest::AddEffect { unit, effect: effect.into(), turns })
        }
        "remove" => pair().map(|(unit, effect)| Order::Rule(RulingRequest::RemoveEffect { unit, effect }))?,
        "award" => {
            let (unit, points) = rest.split_once('=').unwrap_or((rest, "1"));
            let points = points.trim().parse().ok().filter(|points| (1..=6).contains(points)).ok_or(Mistake::Orders)?;
            Order::Rule(RulingRequest::Award { unit: unit.trim().into(), points })
        }
        "say" => Order::Administer(Note::Say(rest.into())),
        "act" => Order::ActFor(rest.into()),
        "pause" => Order::Administer(Note::Pause),
        "resume" => Order::Administer(Note::Resume),
        "step" => Order::Administer(Note::Step),
        "skip" => Order::Skip,
        "undo" => Order::Undo,
        "timer" => Order::Administer(Note::Timer(read_timer(rest)?)),
        "pace" => Order::Administer(Note::Pace(rest.to_lowercase().parse().map_err(|_| Mistake::Orders)?)),
        "auto" => Order::StandIn(person(call, rest)?),
        "kick" => Order::Administer(Note::Kick(person(call, rest)?)),
        "handover" => Order::Administer(Note::Handover(person(call, rest)?)),
        "end" if rest.is_empty() => Order::End(None),
        "end" => {
            let number = rest.trim_start_matches("side ").parse::<u8>().ok().and_then(|number| number.checked_sub(1));
            Order::End(Some(Side(number.ok_or(Mistake::Orders)?)))
        }
        _ => return Err(Mistake::Orders.into()),
    })
}

/// The referee's word that whoever has a nick now is the player who had it, or another, before.
async fn vouch(call: &Call, text: &str) -> Result<Answer, Error> {
    let (nick, earlier_nick) = text.split_once(' ').unwrap_or((text, text));
    let newcomer = person(call, nick)?;
    let mut earlier = call.irc.state.borrow().people.called(earlier_nick.trim());
    earlier.retain(|&id| id != newcomer);
    let member = call.manager_if(call.is_listed);
    let earlier = battles::first_in_battle(Request { member: &member, ..call.request() }, earlier).await?;
    if !earlier.is_some_and(|earlier| call.irc.change(|state| state.people.vouch(newcomer, earlier))) {
        return Err(Mistake::NoEarlier(earlier_nick.into()).into());
    }
    call.irc.save().await;
    Ok(Answer::public(Post::text(format!("{} has their place back.", Markup::Markdown.text(nick)))))
}
