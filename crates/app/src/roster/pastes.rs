//! The ways that a paste comes in: a form, an option, a file or someone's message.

use itertools::Itertools;
use ringside_arena::setup::TEAM_SIZE;
use ringside_engine::UserId;
use ringside_message::{Field, Form, Post};
use ringside_referee::Receipt;
use ringside_roster::paste::{self, Paste};
use ringside_roster::route::RosterRoute;
use ringside_roster::view::receipt;

use crate::forms::{self, FormKind};
use crate::{Answer, Audience, Denial, Error, Request, Upload, help};

const FORM: FormKind = FormKind("paste");

pub(super) fn form(title: &str, fields: usize) -> Form {
    let field = |number| Field {
        is_required: number == 1,
        ..Field::new(&format!("sheet{number}"), &format!("Player Info {number}"), "Name: …\nClass: …\nLevel: …")
    };
    Form::new(RosterRoute::Paste, title, (1..=fields).map(field))
}

/// An empty form, with a field for each fighter of a team.
pub fn blank_form() -> Form {
    form("Add to roster", TEAM_SIZE)
}

pub(super) async fn take_form(request: Request<'_>, mut fields: Vec<String>) -> Result<Answer, Error> {
    request.defer(Audience::Caller).await?;
    fields.retain(|field| !field.trim().is_empty());
    let taken = store(request, read(request, fields.join("\n")).await?, request.caller().id).await;
    forms::answer(request, FORM, fields, RosterRoute::Mend, taken).await
}

pub(super) async fn reopen_form(request: Request<'_>) -> Result<Answer, Error> {
    forms::reopen(request, FORM, blank_form()).await
}

/// Takes text and the text files that came with it. A picture gets an explanation.
pub async fn take(request: Request<'_>, text: &str, files: &[Upload], author: UserId) -> Result<Answer, Error> {
    request.defer(Audience::Caller).await?;
    let (pictures, files): (Vec<_>, Vec<_>) = files.iter().partition(|file| file.is_picture);
    let paste = gather(request, text, &files).await?;
    if !pictures.is_empty() && !paste.is_a_sheet() {
        return Ok(Answer::private(Post::text(help::SCREENSHOT)));
    }
    Ok(Answer::private(store(request, paste, author).await?.post))
}

/// Takes a message in the paste channel. Whatever is not a sheet is just chat, and gets no answer.
pub(crate) async fn overhear(request: Request<'_>, text: &str, files: &[Upload]) -> Result<Answer, Error> {
    let is_text = |file: &&Upload| [".txt", ".json"].iter().any(|ending| file.name.ends_with(ending));
    let files = files.iter().filter(is_text).collect_vec();
    let paste = gather(request, text, &files).await?;
    if !paste.is_a_sheet() {
        return Ok(Answer::Nothing);
    }
    Ok(Answer::public(store(request, paste, request.caller().id).await?.post))
}

async fn gather(request: Request<'_>, text: &str, files: &[&Upload]) -> Result<Paste, Error> {
    paste::check_size(files.iter().map(|file| file.size).sum()).map_err(Denial::Paste)?;
    let mut parts = if text.is_empty() { Vec::new() } else { vec![text.to_owned()] };
    for file in files {
        parts.push(request.download(file).await?);
    }
    read(request, parts.join("\n")).await
}

async fn read(request: Request<'_>, text: String) -> Result<Paste, Error> {
    let glossary = request.glossary()?;
    request.app.work(move || paste::read(&text, glossary)).await
}

async fn store(request: Request<'_>, paste: Paste, author: UserId) -> Result<Receipt, Error> {
    let content = request.glossary()?.content;
    request
        .transact(move |access| {
            let reading = access.paste(paste, author)?;
            let post = Post::page(|markup| receipt::page(markup, content, &reading, "Added"));
            Ok(Receipt { post, has_refusal: !reading.problems.is_empty() })
        })
        .await
}
