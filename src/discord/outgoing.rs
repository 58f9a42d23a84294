//! A [`Post`] as each of serenity's builders.

use poise::serenity_prelude::{
    ButtonStyle, CreateActionRow, CreateAllowedMentions, CreateAttachment, CreateButton, CreateEmbed,
    CreateEmbedFooter, CreateInteractionResponseFollowup, CreateInteractionResponseMessage, CreateMessage,
    EditInteractionResponse,
};

use crate::view::{Button, Post, clip};

const COLOUR: u32 = 0xd9_a4_41;
const LABEL_LIMIT: usize = 80;

/// The builders have these methods in common, and no trait.
macro_rules! filled {
    ($builder:ty, $post:expr) => {
        <$builder>::new()
            .content(&$post.text)
            .embeds(embeds($post))
            .components(components($post))
            .allowed_mentions(CreateAllowedMentions::new())
    };
}

pub fn response(post: &Post) -> CreateInteractionResponseMessage {
    filled!(CreateInteractionResponseMessage, post).add_files(files(post))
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

fn files(post: &Post) -> impl Iterator<Item = CreateAttachment> {
    post.file.iter().map(|file| CreateAttachment::bytes(file.text.as_bytes(), &file.name))
}

fn embeds(post: &Post) -> Vec<CreateEmbed> {
    let embeds = post.page.iter().map(|page| {
        let embed = CreateEmbed::new().colour(COLOUR).title(&page.title).description(page.body());
        if page.footer.is_empty() { embed } else { embed.footer(CreateEmbedFooter::new(&page.footer)) }
    });
    embeds.collect()
}

fn components(post: &Post) -> Vec<CreateActionRow> {
    let button = |Button { id, label, lit }: &Button| {
        let style = if *lit { ButtonStyle::Primary } else { ButtonStyle::Secondary };
        CreateButton::new(id).label(clip(label, LABEL_LIMIT)).style(style)
    };
    let rows = post.buttons.iter().filter(|row| !row.is_empty());
    rows.map(|row| CreateActionRow::Buttons(row.iter().map(button).collect())).collect()
}
