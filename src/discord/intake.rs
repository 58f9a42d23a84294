//! The ways that a paste comes in: a form, an option, a file or someone's message.

use poise::serenity_prelude::{Attachment, CreateActionRow, CreateInputText, CreateModal, InputTextStyle, Message};
use ringside_arena::setup::TEAM_SIZE;

use super::Fault;
use super::call::{Audience, Call};
use crate::paste::{self, Paste};
use crate::roster::UserId;
use crate::store::FormKind;
use crate::view::route::Route;
use crate::view::{Post, help, receipt};

pub const FIELD_LIMIT: u16 = 4_000;
const FIX: &str = "Fix it";

/// Its fields start with `texts` in them.
pub fn form(title: &str, fields: usize, texts: &[String]) -> CreateModal {
    let field = |index: usize| {
        let field = CreateInputText::new(
            InputTextStyle::Paragraph,
            format!("Player Info {}", index + 1),
            format!("sheet{}", index + 1),
        );
        let field = field.placeholder("Name: …\nClass: …\nLevel: …").max_length(FIELD_LIMIT).required(index == 0);
        CreateActionRow::InputText(texts.get(index).into_iter().fold(field, CreateInputText::value))
    };
    CreateModal::new(Route::Paste.id(), title).components((0..fields).map(field).collect())
}

pub async fn take_form(call: &Call<'_>, mut fields: Vec<String>) -> Result<(), Fault> {
    call.defer(Audience::Caller).await?;
    fields.retain(|field| !field.trim().is_empty());
    let taken = store(call, read(call, fields.join("\n")).await?, call.caller.id).await;
    answer_form(call, FormKind::Paste, fields, Route::Mend, taken).await
}

/// The reply to some pasted sheets, and whether any of them was refused.
pub struct Receipt {
    pub post: Post,
    pub has_refusal: bool,
}

/// A form closes as it is sent, so one that had a refusal is kept for a button to open again.
pub async fn answer_form(
    call: &Call<'_>,
    kind: FormKind,
    fields: Vec<String>,
    reopen: Route,
    taken: Result<Receipt, Fault>,
) -> Result<(), Fault> {
    let (post, kept) = match taken {
        Ok(Receipt { post, has_refusal: false }) => (post, Vec::new()),
        Ok(Receipt { post, has_refusal: true }) => (post.and(reopen.button(FIX)), fields),
        Err(Fault::Refused(why)) => (mendable(&why, reopen), fields),
        Err(fault) => return Err(fault),
    };
    let user = call.caller.id;
    call.stored(move |guild| Ok(guild.keep_form(user, kind, &kept)?)).await?;
    call.reply(Audience::Caller, &post).await
}

/// The refusal of a form that has been kept.
pub fn mendable(why: &str, reopen: Route) -> Post {
    Post::text(help::refusal(why)).and(reopen.button(FIX))
}

pub async fn reopen_form(call: &Call<'_>) -> Result<(), Fault> {
    let user = call.caller.id;
    let fields = call.stored(move |guild| Ok(guild.kept_form(user, FormKind::Paste)?)).await?;
    call.ask(form("Add to roster", TEAM_SIZE, &fields)).await
}

/// Takes text and the text files that came with it. A picture gets an explanation.
pub async fn take(call: &Call<'_>, text: &str, files: &[Attachment], author: UserId) -> Result<(), Fault> {
    call.defer(Audience::Caller).await?;
    let is_picture = |file: &&Attachment| file.content_type.as_ref().is_some_and(|kind| kind.starts_with("image/"));
    let (pictures, files): (Vec<_>, Vec<_>) = files.iter().partition(is_picture);
    let paste = gather(call, text, &files).await?;
    let post = if pictures.is_empty() || paste.is_a_sheet() {
        store(call, paste, author).await?.post
    } else {
        Post::text(help::SCREENSHOT)
    };
    call.reply(Audience::Caller, &post).await
}

/// A message in the paste channel. Whatever is not a sheet is just chat, and gets no answer.
pub async fn overhear(call: &Call<'_>, message: &Message) -> Result<(), Fault> {
    let is_text = |file: &&Attachment| [".txt", ".json"].iter().any(|ending| file.filename.ends_with(ending));
    match gather(call, &message.content, &Vec::from_iter(message.attachments.iter().filter(is_text))).await {
        Ok(paste) if paste.is_a_sheet() => {
            call.reply(Audience::Everyone, &store(call, paste, call.caller.id).await?.post).await
        }
        paste => paste.map(drop),
    }
}

async fn gather(call: &Call<'_>, text: &str, files: &[&Attachment]) -> Result<Paste, Fault> {
    let size = files.iter().map(|file| file.size as usize).sum();
    paste::check_size(size).map_err(|problem| Fault::refused(problem.message))?;
    let mut parts = Vec::from_iter((!text.is_empty()).then(|| text.to_owned()));
    for file in files {
        parts.push(download(call, file).await?);
    }
    read(call, parts.join("\n")).await
}

/// A form of one field, which starts with the caller's last text of that kind. It takes a title, a label and a hint.
pub async fn ask_for_text(
    call: &Call<'_>,
    route: Route,
    kind: FormKind,
    [title, label, hint]: [&str; 3],
) -> Result<(), Fault> {
    let user = call.caller.id;
    let last = call.stored(move |guild| Ok(guild.kept_form(user, kind)?)).await?;
    let field =
        CreateInputText::new(InputTextStyle::Paragraph, label, "text").placeholder(hint).max_length(FIELD_LIMIT);
    let field = CreateActionRow::InputText(last.into_iter().fold(field, CreateInputText::value));
    call.ask(CreateModal::new(route.id(), title).components(vec![field])).await
}

impl Call<'_> {
    /// A file's text and then an option's. With a file, it defers a private reply.
    pub async fn typed_and_attached(
        &self,
        text: Option<String>,
        file: Option<Attachment>,
        most_bytes: usize,
    ) -> Result<String, Fault> {
        let Some(file) = file else { return Ok(text.unwrap_or_default()) };
        if file.size as usize > most_bytes {
            return Err(Fault::refused(format!("that file can have at most {} KB", most_bytes / 1000)));
        }
        self.defer(Audience::Caller).await?;
        Ok(format!("{}\n{}", download(self, &file).await?, text.unwrap_or_default()))
    }
}

/// The caller has checked its size.
pub async fn download(call: &Call<'_>, file: &Attachment) -> Result<String, Fault> {
    let bytes = async { call.bot.wire.web.get(&file.url).send().await?.error_for_status()?.bytes().await };
    let failed = |_| Fault::refused(format!("I could not download {}. Try again", file.filename));
    Ok(paste::decode(&bytes.await.map_err(failed)?))
}

async fn read(call: &Call<'_>, text: String) -> Result<Paste, Fault> {
    call.bot.work(move |bot| paste::read(&text, &bot.glossary)).await
}

async fn store(call: &Call<'_>, paste: Paste, author: UserId) -> Result<Receipt, Fault> {
    let (viewer, content) = (call.viewer(), call.bot.glossary.content);
    call.stored(move |guild| {
        let reading = guild.paste(paste, &viewer, author)?;
        let post = Post::page(|markup| receipt::page(markup, content, &reading, "Added"));
        Ok(Receipt { post, has_refusal: !reading.problems.is_empty() })
    })
    .await
}
