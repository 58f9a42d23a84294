//! What a player or a referee does in a battle, by command or by tapping.

use itertools::Itertools;
use ringside_engine::{BattleId, Side, UserId};
use ringside_message::{Field, Form, Markup, Post};
use ringside_referee::battle::Note;
use ringside_referee::plugin::Onlooker;
use ringside_referee::typed::{Dice, Rolled, list_item};
use ringside_referee::{BattleTap, HostedBattle, MAX_WORDS, Order, Refusal};

use super::rematch::rematch;
use super::transaction;
use crate::matches::or_samples;
use crate::visibility::Viewer;
use crate::{Answer, Error, Request};

/// Gives an order to the battle of the request's thread, and tells the caller how it went.
pub async fn order(request: Request<'_>, order: Order) -> Result<Answer, Error> {
    let answer = request.give_order(None, order).await?;
    Ok(Answer::private(Post::text(Markup::Markdown.text(&answer))))
}

/// Shows the caller the reactions that they can make now.
pub async fn reactions(request: Request<'_>) -> Result<Answer, Error> {
    let caller = request.caller();
    let post = request.read_battle(None, move |battle| {
        let version = battle.settings().window.and(battle.settings().asked).ok_or(Refusal::NoReaction)?;
        Ok(battle.reactions(caller, version)?)
    });
    let post = post.await?;
    if request.responder.can_whisper() {
        return Ok(Answer::private(post));
    }
    // In chat a menu would stay in the thread after its chance has gone.
    let labels = post.menus.iter().take(1).flat_map(|menu| &menu.options).map(|[_, label, _]| label).join(", ");
    Ok(Answer::public(Post::text(format!(
        "`!react` with one of these, or `!pass`: {}",
        Markup::Markdown.text(&labels)
    ))))
}

/// The referee of the thread's battle.
pub async fn referee(request: Request<'_>) -> Result<UserId, Error> {
    request.read_battle(None, |battle| Ok(battle.settings().referee)).await
}

/// The first of some users who plays in the thread's battle or referees it. Only its referee or a manager may ask.
pub async fn first_in_battle(request: Request<'_>, users: Vec<UserId>) -> Result<Option<UserId>, Error> {
    let caller = request.caller();
    let find = move |battle: &dyn HostedBattle| {
        let referee = battle.settings().referee;
        if !caller.may_change([referee]) {
            return Err(Refusal::NotReferee.into());
        }
        Ok(users.into_iter().find(|&user| battle.has_player(user) || user == referee))
    };
    request.read_battle(None, find).await
}

/// Rolls dice for everybody to see.
pub fn roll(request: Request<'_>, dice: &str) -> Result<Answer, Error> {
    let Rolled { total, working } = Dice::read(dice).map_err(Error::refused)?.roll();
    let who = Markup::Markdown.person(request.caller().id);
    Ok(Answer::public(Post::text(format!("🎲 {who} rolls **{total}**\n-# {}", working.trim()))))
}

/// `value` is what was picked, if it is a menu.
pub async fn tap(request: Request<'_>, id: BattleId, tap: BattleTap, value: String) -> Result<Answer, Error> {
    let caller = request.caller();
    let order = match tap {
        BattleTap::Join(side) => return offer_entrants(request, id, side).await,
        BattleTap::Status => return status(request, Some(id), None).await,
        BattleTap::Write => return ask_for_roleplay(request, id).await,
        BattleTap::React(version) => {
            return request
                .read_battle(Some(id), move |battle| Ok(Answer::private(battle.reactions(caller, version)?)))
                .await;
        }
        BattleTap::Choices(version, page) => {
            let post = request.read_battle(Some(id), move |battle| Ok(battle.choices(caller, version, page)?)).await?;
            return Ok(if page == 0 { Answer::private(post) } else { Answer::Update(post) });
        }
        BattleTap::Hint => return hint(request, Some(id)).await,
        BattleTap::Rematch => return rematch(request, id).await,
        BattleTap::Enter(side) => {
            let fighter = list_item(&value);
            match request.read_battle(Some(id), move |battle| Ok(battle.next_entry_menu(side, &value))).await? {
                Some(menu) => return Ok(Answer::Update(menu)),
                None => Order::Enter { fighter, side: Some(side) },
            }
        }
        BattleTap::Fill(side) => Order::Fill { side: Some(side), team: list_item(&value) },
        BattleTap::CallOff => Order::End(None),
        BattleTap::Leave => Order::Leave,
        BattleTap::Start => Order::Start,
        BattleTap::Resume => Order::Administer(Note::Resume),
        BattleTap::Pass(version) | BattleTap::Decline(version) => Order::Pass(version),
        BattleTap::Roleplay => Order::Perform { action: None, words: value },
        BattleTap::Stance => {
            let (stance, skill) = value.split_once(' ').ok_or(Refusal::Illegal)?;
            Order::Stance { skill: Some(skill.into()), stance: Some(stance.parse().map_err(|_| Refusal::Illegal)?) }
        }
        BattleTap::Listed(version, _) | BattleTap::Reply(version) => Order::PickLabelled { version, label: value },
        BattleTap::Menu(version, _) => {
            Order::Pick { version, offer: Some(value.parse().map_err(|_| Refusal::Illegal)?) }
        }
        BattleTap::Offer(version, offer) | BattleTap::Follow(version, offer) => {
            Order::Pick { version, offer: Some(offer) }
        }
        BattleTap::Auto(version) => Order::Pick { version, offer: None },
        BattleTap::Autopilot(on) => Order::Autopilot(on),
    };
    let answer = Post::text(Markup::Markdown.text(&request.give_order(Some(id), order).await?));
    Ok(match tap {
        BattleTap::Enter(_)
        | BattleTap::Fill(_)
        | BattleTap::Follow(..)
        | BattleTap::Listed(..)
        | BattleTap::Reply(_)
        | BattleTap::Decline(_)
        | BattleTap::Stance => Answer::Update(answer),
        BattleTap::Menu(..)
        | BattleTap::Offer(..)
        | BattleTap::Auto(_)
        | BattleTap::Pass(_)
        | BattleTap::Roleplay
        | BattleTap::Start => Answer::Acknowledge,
        _ => Answer::private(answer),
    })
}

/// A spectator is refused before they have written anything.
async fn ask_for_roleplay(request: Request<'_>, id: BattleId) -> Result<Answer, Error> {
    let user = request.caller().id;
    if !request.read_battle(Some(id), move |battle| Ok(battle.has_player(user))).await? {
        return Err(Refusal::NotEntered.into());
    }
    let field = Field { max_length: MAX_WORDS as u16, ..Field::new("words", "What your character says and does", "") };
    Ok(Answer::Form(Form::new(BattleTap::Roleplay.route(id), "Role-play", [field])))
}

async fn offer_entrants(request: Request<'_>, id: BattleId, side: Side) -> Result<Answer, Error> {
    let (games, caller, library) = (request.app.games, request.caller(), request.library().await?);
    let menu = request.read_battle(Some(id), move |battle| {
        let library = or_samples(games.get(&battle.headline().rules)?, library);
        Ok(battle.entry_menu(caller, &library, side)?)
    });
    menu.await.map(Answer::private)
}

/// Shows what the AI would do in the caller's place. With no id, it is the battle of the request's thread.
pub async fn hint(request: Request<'_>, id: Option<BattleId>) -> Result<Answer, Error> {
    let caller = request.caller();
    request.read_battle(id, move |battle| Ok(Answer::private(battle.hint(caller)?))).await
}

/// With no id, it is the battle of the request's thread. Asked in chat, it shows only what everybody may see.
pub async fn status(request: Request<'_>, id: Option<BattleId>, unit: Option<String>) -> Result<Answer, Error> {
    let (games, channel, is_private) = (request.app.games, request.channel, request.responder.can_whisper());
    let post = request.transact(move |access| {
        let battle = transaction::load(games, access.guild, transaction::locate(access.guild, channel, id)?)?;
        let viewer = if is_private { access.viewer.clone() } else { Viewer::public(&access.settings) };
        let onlooker = Onlooker {
            is_referee: is_private && access.caller().id == battle.settings().referee,
            closed_items: &access.closed_to(&viewer, battle.items())?,
        };
        battle.status(Markup::Plain, unit.as_deref(), onlooker)?;
        Ok(Post::page(|markup| battle.status(markup, unit.as_deref(), onlooker).unwrap_or_default()))
    });
    Ok(Answer::private(post.await?))
}

pub async fn turn_order(request: Request<'_>) -> Result<Answer, Error> {
    let page = request.read_battle(None, |battle| Ok(battle.turn_order(Markup::Markdown)?)).await?;
    Ok(Answer::private(Post::page(|_| page.clone())))
}
