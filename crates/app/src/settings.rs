//! A guild's settings, which its managers change, and a member's own theme.

use itertools::Itertools;
use ringside_engine::names::Index;
use ringside_engine::{ChannelId, RoleId, RulesId};
use ringside_message::themes::Themes;
use ringside_message::{Markup, Page, Post};
pub use ringside_store::CampRole;
use ringside_store::Settings;

use crate::{Answer, Denial, Error, Request};

pub const MAX_CAMPS: usize = 20;

/// A change to one setting.
#[derive(Debug, Clone)]
pub enum Change {
    PasteChannel(Option<ChannelId>),
    Role(Option<RoleId>),
    Referees(Option<RoleId>),
    /// Adds a camp, or replaces the one of its role.
    Camp(CampRole),
    /// What is in the camp stays with its role, and nothing new goes there.
    NoCamp(RoleId),
    /// As it was typed.
    Theme(String),
    Rules {
        rules: RulesId,
        is_on: bool,
    },
}

pub async fn show(request: Request<'_>) -> Result<Answer, Error> {
    let settings = request.transact(|access| Ok(access.guild.settings()?)).await?;
    let theme = &request.app.themes.named(settings.theme.as_deref()).name;
    Ok(Answer::private(Post::page(|markup| page(markup, &settings, theme, request.app.chat.reads_messages()))))
}

pub async fn change(request: Request<'_>, change: Change) -> Result<Answer, Error> {
    if !request.caller().is_manager {
        return Err(Denial::NotManager.into());
    }
    let (themes, guild) = (request.app.themes, request.guild);
    let changed = request.transact(move |access| {
        let mut settings = access.guild.settings()?;
        match change {
            Change::PasteChannel(channel) => settings.paste_channel = channel,
            Change::Role(role) => settings.role = role,
            Change::Referees(role) => settings.referees = role,
            Change::Camp(camp) if Some(camp.role.0) == guild.map(u64::from) => {
                return Err(Denial::CampOfEverybody.into());
            }
            Change::Camp(camp) => match settings.camps.iter().position(|old| old.role == camp.role) {
                Some(place) => settings.camps[place] = camp,
                None if settings.camps.len() >= MAX_CAMPS => return Err(Denial::TooManyCamps.into()),
                None => settings.camps.push(camp),
            },
            Change::NoCamp(role) => settings.camps.retain(|camp| camp.role != role),
            Change::Theme(typed) => settings.theme = Some(theme_named(themes, &typed)?),
            Change::Rules { rules, is_on } => {
                settings.switched_off.retain(|other| *other != rules);
                if !is_on {
                    settings.switched_off.push(rules);
                }
            }
        }
        Ok(access.guild.save_settings(&settings)?)
    });
    changed.await?;
    show(request).await
}

fn theme_named(themes: &Themes, typed: &str) -> Result<String, Error> {
    let names: Index<String> = themes.0.iter().map(|theme| (&theme.name, theme.name.clone())).collect();
    Ok(names.look_up("theme", typed)?.clone())
}

/// Any member may have a theme of their own. With no name, they go back to the guild's.
pub async fn choose_own_theme(request: Request<'_>, typed: Option<String>) -> Result<Answer, Error> {
    let name = typed.map(|typed| theme_named(request.app.themes, &typed)).transpose()?;
    request.transact(move |access| Ok(access.guild.set_member_theme(access.caller().id, name.as_deref())?)).await?;
    let theme = Markup::Markdown.bold(&request.theme().await?.name);
    Ok(Answer::private(Post::text(format!("Your pictures, and those of the battles that you open, are in {theme}."))))
}

fn page(markup: Markup, settings: &Settings, theme: &str, reads_messages: bool) -> Page {
    let Settings { paste_channel, role, referees, switched_off, .. } = settings;
    let switched_off = if switched_off.is_empty() { "nothing".into() } else { switched_off.iter().join(", ") };
    let referees = referees.map(|role| format!(" and <@&{}>", role.0)).unwrap_or_default();
    let mut page = Page::new("Settings");
    page.line(format!("Theme: {}", markup.text(theme)));
    page.line(format!("Switched off: {switched_off}"));
    page.line(format!("Dice referees: server managers{referees}"));
    page.line(role.map_or("The whole server's sheets and teams are open to everybody.".into(), |role| {
        format!("The whole server's sheets and teams are open only to <@&{}> and to managers. Others see their own fighters.", role.0)
    }));
    for CampRole { role, captain, .. } in &settings.camps {
        let captain = captain.map_or("no captain".into(), |user| format!("captain {}", markup.person(user)));
        page.line(format!("Camp: <@&{}>, {captain}. What its members add is theirs alone.", role.0));
    }
    page.line(format!("Paste channel: {}", paste_channel.map_or("none".into(), |channel| format!("<#{}>", channel.0))));
    page.line(if reads_messages {
        "Typing in chat is on: templates in the paste channel are picked up, and `!` commands work in battle threads."
    } else {
        "Typing in chat is off, so nothing is picked up. Whoever hosts the bot can switch on its Message Content intent."
    });
    page
}
