//! A [`Post`] as each of serenity's builders.

use poise::serenity_prelude::{
    ButtonStyle, CreateActionRow, CreateAllowedMentions, CreateAttachment, CreateButton, CreateEmbed,
    CreateEmbedFooter, CreateInteractionResponseFollowup, CreateInteractionResponseMessage, CreateMessage,
    CreateSelectMenu, CreateSelectMenuKind, CreateSelectMenuOption, EditInteractionResponse, EditMessage,
};

use crate::view::{Button, Menu, Post, clip};

const COLOUR: u32 = 0xd9_a4_41;
const LABEL_LIMIT: usize = 80;

/// The builders have these methods in common, and no trait.
macro_rules! filled {
    ($builder:ty, $post:expr) => {
        <$builder>::new().content(&$post.text).embeds(embeds($post)).components(components($post)).allowed_mentions(
            CreateAllowedMentions::new().users($post.ping.iter().chain(&$post.more_pings).map(|user| user.0)),
        )
    };
}

pub fn response(post: &Post) -> CreateInteractionResponseMessage {
    filled!(CreateInteractionResponseMessage, post).add_files(files(post))
}

/// It leaves the rest of the message as it is.
pub fn controls(post: &Post) -> CreateInteractionResponseMessage {
    CreateInteractionResponseMessage::new().components(components(post)).allowed_mentions(CreateAllowedMentions::new())
}

pub fn follow_up(post: &Post) -> CreateInteractionResponseFollowup {
    filled!(CreateInteractionResponseFollowup, post).add_files(files(post))
}

pub fn edit(post: &Post) -> EditInteractionResponse {
    files(post).fold(filled!(EditInteractionResponse, post), EditInteractionResponse::new_attachment)
}

pub fn message(post: &Post) -> CreateMessage {
    filled!(CreateMessage, post).add_files(files(post))
}

pub fn revision(post: &Post) -> EditMessage {
    filled!(EditMessage, post)
}

fn files(post: &Post) -> impl Iterator<Item = CreateAttachment> {
    post.files.iter().map(|file| {
        file.alt.iter().fold(CreateAttachment::bytes(&*file.bytes, &file.name), CreateAttachment::description)
    })
}

fn embeds(post: &Post) -> Vec<CreateEmbed> {
    let embeds = post.page.iter().map(|page| {
        let embed = CreateEmbed::new().colour(COLOUR).title(&page.title).description(page.body());
        let picture = post.files.iter().find(|file| file.alt.is_some());
        let embed = picture.map(|picture| &picture.name).into_iter().fold(embed, CreateEmbed::attachment);
        if page.footer.is_empty() { embed } else { embed.footer(CreateEmbedFooter::new(&page.footer)) }
    });
    embeds.collect()
}

fn components(post: &Post) -> Vec<CreateActionRow> {
    let menus = post.menus.iter().map(|Menu { id, prompt, options, chosen }| {
        let option = |[value, label, detail]: &[String; 3]| {
            let option = CreateSelectMenuOption::new(label, value).default_selection(chosen.as_ref() == Some(value));
            if detail.is_empty() { option } else { option.description(detail) }
        };
        let kind = CreateSelectMenuKind::String { options: options.iter().map(option).collect() };
        CreateActionRow::SelectMenu(CreateSelectMenu::new(id, kind).placeholder(prompt))
    });
    let button = |Button { id, label, lit }: &Button| {
        let style = if *lit { ButtonStyle::Primary } else { ButtonStyle::Secondary };
        CreateButton::new(id).label(clip(label, LABEL_LIMIT)).style(style)
    };
    let rows = post.buttons.iter().filter(|row| !row.is_empty());
    menus.chain(rows.map(|row| CreateActionRow::Buttons(row.iter().map(button).collect()))).collect()
}
