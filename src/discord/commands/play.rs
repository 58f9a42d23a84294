//! What a player does in a battle, by command or by tapping.

use poise::serenity_prelude::{CreateActionRow, CreateInputText, CreateModal, InputTextStyle};
use ringside_engine::Side;

use crate::discord::call::{Audience, Call, Origin};
use crate::discord::{Context, Fault, complete, options};
use crate::host::{MAX_WORDS, Order, library};
use crate::referee::{Refusal, Stance};
use crate::store::BattleId;
use crate::view::route::{Route, Tap};
use crate::view::{MAX_OPTIONS, Markup, Menu, Post};

/// Gives an order to the battle of the call's thread, and tells the caller how it went.
pub async fn command(call: &Call<'_>, order: Order) -> Result<(), Fault> {
    let answer = call.order(None, order).await?;
    call.reply(Audience::Caller, &Post::text(Markup::Discord.text(&answer))).await
}

/// `value` is what was picked, if it is a menu.
pub async fn tap(call: &Call<'_>, id: BattleId, tap: Tap, value: String) -> Result<(), Fault> {
    let order = match tap {
        Tap::Join(side) => return offer_fighters(call, id, side).await,
        Tap::Status => return show_status(call, Some(id), None).await,
        Tap::Enter(side) => Order::Enter { fighter: format!("\"{}\"", value.replace('"', "")), side: Some(side) },
        Tap::Leave => Order::Leave,
        Tap::Start => Order::Start,
        Tap::React(version) => {
            let caller = call.caller;
            let panel = call.read_battle(Some(id), move |battle| Ok(battle.reactions(caller, version)?)).await?;
            return call.reply(Audience::Caller, &panel).await;
        }
        Tap::Pass(version) | Tap::Decline(version) => Order::Pass(version),
        Tap::Write => return ask_for_roleplay(call, id).await,
        Tap::Roleplay => Order::Perform { action: None, words: value },
        Tap::Stance => {
            let (word, skill) = value.split_once(' ').ok_or(Refusal::Illegal)?;
            Order::Stance {
                skill: Some(skill.into()),
                stance: Some(if word == "Always" { Stance::Always } else { Stance::Never }),
            }
        }
        Tap::Menu(version, _) | Tap::Reply(version) => {
            Order::Pick { version, offer: Some(value.parse().map_err(|_| Refusal::Illegal)?) }
        }
        Tap::Offer(version, offer) => Order::Pick { version, offer: Some(offer) },
        Tap::Auto(version) => Order::Pick { version, offer: None },
        Tap::Autopilot(on) => Order::Autopilot(on),
    };
    let answer = Post::text(Markup::Discord.text(&call.order(Some(id), order).await?));
    match tap {
        Tap::Enter(_) | Tap::Reply(_) | Tap::Decline(_) | Tap::Stance => call.update(&answer).await,
        Tap::Menu(..) | Tap::Offer(..) | Tap::Auto(_) | Tap::Pass(_) | Tap::Roleplay | Tap::Start => {
            call.acknowledge().await
        }
        _ => call.reply(Audience::Caller, &answer).await,
    }
}

/// A spectator is refused before they have written anything.
async fn ask_for_roleplay(call: &Call<'_>, id: BattleId) -> Result<(), Fault> {
    let user = call.caller.id;
    call.read_battle(Some(id), move |battle| Ok(battle.has_player(user).then_some(()).ok_or(Refusal::NotEntered)?))
        .await?;
    let field = CreateInputText::new(InputTextStyle::Paragraph, "What your character says and does", "words");
    let rows = vec![CreateActionRow::InputText(field.max_length(MAX_WORDS as u16))];
    call.ask(CreateModal::new(Route::Battle(id, Tap::Roleplay).id(), "Role-play").components(rows)).await
}

async fn offer_fighters(call: &Call<'_>, id: BattleId, side: Side) -> Result<(), Fault> {
    let (rules, route) =
        (call.read_battle(Some(id), |battle| Ok(battle.headline().rules)).await?, Route::Battle(id, Tap::Enter(side)));
    let names = library::entries(&call.bot.glossary, &call.roster().await?, rules, call.caller.id, Some(side), "");
    let text = match names.len() {
        0 => return Err(Fault::refused("there is nobody to enter as yet. /help says how to add somebody")),
        1..=MAX_OPTIONS => "Who do you enter as?",
        _ => "Who do you enter as? `/enter` reaches those that do not fit here.",
    };
    let menu = Menu::new(route, "A fighter", names.into_iter().map(|name| [name.clone(), name, String::new()]));
    call.reply(Audience::Caller, &Post { menus: vec![menu], ..Post::text(text) }).await
}

pub async fn show_status(call: &Call<'_>, id: Option<BattleId>, unit: Option<String>) -> Result<(), Fault> {
    let viewer = matches!(call.origin, Origin::Interaction(..)).then_some(call.caller);
    let post = call.read_battle(id, move |battle| {
        battle.status(Markup::Plain, unit.as_deref(), viewer)?;
        Ok(Post::page(|markup| battle.status(markup, unit.as_deref(), viewer).unwrap_or_default()))
    });
    call.reply(Audience::Caller, &post.await?).await
}

pub async fn show_turn_order(call: &Call<'_>) -> Result<(), Fault> {
    let page = call.read_battle(None, |battle| Ok(battle.turn_order(Markup::Discord)?)).await?;
    call.reply(Audience::Caller, &Post::page(|_| page.clone())).await
}

/// Enter the battle as a fighter
#[poise::command(slash_command, guild_only)]
pub async fn enter(
    context: Context<'_>,
    #[description = "A fighter, a Class/Groove, a character or a card, as the battle's rules have it"]
    #[rename = "as"]
    #[autocomplete = "complete::own_fighter"]
    fighter: String,
    #[description = "Its number (the emptiest)"]
    #[min = 1]
    #[max = 4]
    side: Option<u8>,
) -> Result<(), Fault> {
    command(&context.into(), Order::Enter { fighter, side: side.map(options::side) }).await
}

/// Leave the battle
#[poise::command(slash_command, guild_only)]
pub async fn leave(context: Context<'_>) -> Result<(), Fault> {
    command(&context.into(), Order::Leave).await
}

/// Make your move
#[poise::command(slash_command, guild_only)]
pub async fn act(
    context: Context<'_>,
    #[description = "Such as: Fireball at Garrow, move up 2, end, auto, auto on"]
    #[autocomplete = "complete::act"]
    #[max_length = 200]
    action: String,
    #[description = "Role-play to post with it"] say: Option<String>,
) -> Result<(), Fault> {
    command(
        &context.into(),
        say.map_or(Order::Act(action.clone()), |words| Order::Perform { action: Some(action), words }),
    )
    .await
}

/// Queue your next turn. With no actions, it clears your preset
#[poise::command(slash_command, guild_only)]
pub async fn preset(
    context: Context<'_>,
    #[description = "Such as: Valor Surge; Fireball at Garrow; end"]
    #[autocomplete = "complete::preset"]
    #[max_length = 600]
    actions: Option<String>,
    #[description = "If you play more than one"]
    #[autocomplete = "complete::entrant"]
    fighter: Option<String>,
) -> Result<(), Fault> {
    command(&context.into(), Order::Preset { steps: actions.unwrap_or_default(), fighter }).await
}

/// Show how everybody stands, or one unit in full
#[poise::command(slash_command, guild_only)]
pub async fn status(
    context: Context<'_>,
    #[description = "Its name or its number"]
    #[autocomplete = "complete::unit"]
    unit: Option<String>,
) -> Result<(), Fault> {
    show_status(&context.into(), None, unit).await
}

/// Show who acts next
#[poise::command(slash_command, guild_only)]
pub async fn turnorder(context: Context<'_>) -> Result<(), Fault> {
    show_turn_order(&context.into()).await
}
