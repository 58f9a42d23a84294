//! Posts and forms in the shapes that Discord takes.

use poise::serenity_prelude::{
    ButtonStyle, CreateActionRow, CreateAllowedMentions, CreateAttachment, CreateButton, CreateEmbed,
    CreateEmbedFooter, CreateInputText, CreateMessage, CreateModal, CreateSelectMenu, CreateSelectMenuKind,
    CreateSelectMenuOption, EditAttachments, EditMessage, InputTextStyle, MessageFlags,
};
use ringside_app::Audience;
use ringside_message::{Attachment, Button, Field, Form, Menu, Post, clip};
use serde_json::{Value, json};

const COLOUR: u32 = 0xd9_a4_41;
const LABEL_LIMIT: usize = 80;

/// What an answer to an interaction holds. serenity's builders for those cannot leave a message's files alone.
pub struct Body<'a> {
    pub json: Value,
    pub files: &'a [Attachment],
}

impl<'a> Body<'a> {
    /// As an edit, it replaces all of a message, its files too.
    pub fn of(post: &'a Post) -> Self {
        let attachment = |(id, file): (usize, &Attachment)| match &file.alt {
            Some(alt) => json!({ "id": id, "filename": file.name, "description": alt }),
            None => json!({ "id": id, "filename": file.name }),
        };
        let json = json!({
            "content": post.text,
            "embeds": embeds(post),
            "components": components(post),
            "allowed_mentions": mentions(post),
            "attachments": Value::from_iter(post.files.iter().enumerate().map(attachment)),
        });
        Self { json, files: &post.files }
    }

    /// An edit that leaves the rest of the message as it is.
    pub fn controls(post: &Post) -> Self {
        Self::bare(json!({ "components": components(post), "allowed_mentions": CreateAllowedMentions::new() }))
    }

    pub fn bare(json: Value) -> Self {
        Self { json, files: &[] }
    }

    /// Only a new message has a say in who sees it.
    pub fn shown_to(mut self, audience: Audience) -> Self {
        let flags = if audience == Audience::Caller { MessageFlags::EPHEMERAL } else { MessageFlags::empty() };
        self.json["flags"] = flags.bits().into();
        self
    }
}

pub fn message(post: &Post) -> CreateMessage {
    let message = CreateMessage::new().content(&post.text).embeds(embeds(post)).components(components(post));
    message.allowed_mentions(mentions(post)).add_files(files(post))
}

pub fn revision(post: &Post) -> EditMessage {
    let edit = EditMessage::new().content(&post.text).embeds(embeds(post)).components(components(post));
    edit.allowed_mentions(mentions(post)).attachments(files(post).fold(EditAttachments::new(), EditAttachments::add))
}

fn mentions(post: &Post) -> CreateAllowedMentions {
    CreateAllowedMentions::new().users(post.pings.iter().map(|user| user.0))
}

pub fn modal(form: &Form) -> CreateModal {
    let row = |field: &Field| {
        let style = if field.is_one_line { InputTextStyle::Short } else { InputTextStyle::Paragraph };
        let mut input = CreateInputText::new(style, &field.label, &field.name)
            .max_length(field.max_length)
            .required(field.is_required);
        if !field.hint.is_empty() {
            input = input.placeholder(&field.hint);
        }
        if !field.text.is_empty() {
            input = input.value(&field.text);
        }
        CreateActionRow::InputText(input)
    };
    CreateModal::new(&form.id, &form.title).components(form.fields.iter().map(row).collect())
}

fn files(post: &Post) -> impl Iterator<Item = CreateAttachment> {
    post.files.iter().map(|file| {
        let attachment = CreateAttachment::bytes(&*file.bytes, &file.name);
        if let Some(alt) = &file.alt { attachment.description(alt) } else { attachment }
    })
}

fn embeds(post: &Post) -> Vec<CreateEmbed> {
    let Some(page) = &post.page else { return Vec::new() };
    let mut embed = CreateEmbed::new().colour(COLOUR).title(&page.title).description(page.body());
    if let Some(picture) = post.files.iter().find(|file| file.alt.is_some()) {
        embed = embed.attachment(&picture.name);
    }
    if !page.footer.is_empty() {
        embed = embed.footer(CreateEmbedFooter::new(&page.footer));
    }
    vec![embed]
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
