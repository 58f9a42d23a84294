//! The ways that a paste is handed to the bot: a form, an option, a file, someone's message, or a tap on a fix.

use itertools::Itertools;
use ringside_arena::setup::TEAM_SIZE;
use ringside_engine::{ItemId, ReportId, UserId};
use ringside_message::{Field, Form, Post};
use ringside_roster::paste::{self, Paste};
use ringside_roster::route::RosterRoute;

use super::receipts::{self, FORM, PendingPaste, Submission};
use super::screenshots;
use crate::queue::Lane;
use crate::{Answer, Audience, Denial, Error, Request, Upload, forms};

/// A paste that is longer waits its turn, as other heavy work does.
pub(super) const MAX_UNQUEUED_BYTES: usize = 16_000;
const WORKBOOKS: [&str; 4] = ["xlsx", "xls", "ods", "numbers"];

pub(super) fn form(route: RosterRoute, title: &str, fields: usize) -> Form {
    let field = |number| Field {
        is_required: number == 1,
        ..Field::new(&format!("sheet{number}"), &format!("Player Info {number}"), "Name: …\nClass: …\nLevel: …")
    };
    Form::new(route, title, (1..=fields).map(field))
}

/// An empty form, with a field for each fighter of a team.
pub fn blank_form() -> Form {
    form(RosterRoute::Paste, "Add to roster", TEAM_SIZE)
}

/// `subject` is the fighter whose sheet the form was opened on.
pub(super) async fn take_form(
    request: Request<'_>,
    subject: Option<ItemId>,
    fields: Vec<String>,
) -> Result<Answer, Error> {
    request.defer(Audience::Caller).await?;
    let submission = Submission { subject, ..Submission::new(String::new(), request.caller().id) };
    answer_form(request, submission, fields).await.map(Answer::private)
}

/// Stores a form's fields as the text of a submission. A refusal comes with a button that opens them again.
pub(super) async fn answer_form(
    request: Request<'_>,
    submission: Submission,
    mut fields: Vec<String>,
) -> Result<Post, Error> {
    fields.retain(|field| !field.trim().is_empty());
    // The form has closed, so its text is kept before anything can go wrong.
    forms::keep(request, FORM, fields.clone()).await?;
    match answer(request, Submission { text: fields.join("\n"), fields: Some(fields), ..submission }).await {
        Err(Error::Refused(why)) => Ok(forms::mendable(&why.to_string(), RosterRoute::Mend)),
        answered => answered,
    }
}

pub(super) async fn reopen_form(request: Request<'_>) -> Result<Answer, Error> {
    forms::reopen(request, FORM, blank_form()).await
}

/// Takes text and the files that came with it. Screenshots lead to a draft, and text alone is stored at once.
pub async fn take(request: Request<'_>, text: &str, files: &[Upload], author: UserId) -> Result<Answer, Error> {
    request.defer(Audience::Caller).await?;
    let (pictures, files): (Vec<_>, Vec<_>) = files.iter().partition(|file| file.is_picture);
    let text = gather(request, text, &files).await?;
    let submission = Submission::new(text, author);
    if let Some(draft) = screenshots::take(request, &submission, &pictures, true).await? {
        return Ok(Answer::private(draft));
    }
    answer(request, submission).await.map(Answer::private)
}

/// Stores a paste that was surely meant as one. If it has no name, it proposes one.
async fn answer(request: Request<'_>, submission: Submission) -> Result<Post, Error> {
    let paste = read(request, &submission.text).await?;
    if !paste.is_a_sheet()
        && let Some(proposal) = receipts::propose_a_name(request, &submission, None).await?
    {
        return Ok(proposal);
    }
    Ok(receipts::store(request, paste, submission).await?.0)
}

/// A tap on a fix reads the paste again with that change, and its receipt takes the place of the last.
pub(super) async fn fix(request: Request<'_>, user: UserId, id: ReportId, place: usize) -> Result<Answer, Error> {
    if user != request.caller().id {
        return Err(Denial::NotYourPaste.into());
    }
    let PendingPaste { mut submission, fixes } = request.kept(id).await?;
    let fix = fixes.get(place).ok_or(Denial::OldAnswer)?;
    let text = fix.apply(&submission.text).ok_or(Denial::OldAnswer)?;
    submission.decisions.extend(fix.decision.clone());
    request.responder.send(Answer::Acknowledge).await?;
    let paste = read(request, &text).await?;
    request.app.recent_sheets.note_fix(request.channel, user, &submission.text, &text);
    receipts::store(request, paste, Submission { text, fields: None, ..submission })
        .await
        .map(|(post, _)| Answer::Revise(post))
}

/// A message's text and then that of its files.
pub(super) async fn gather(request: Request<'_>, text: &str, files: &[&Upload]) -> Result<String, Error> {
    paste::check_size(files.iter().map(|file| file.size).sum()).map_err(Denial::Paste)?;
    if files.iter().any(|file| file.has_ending(&WORKBOOKS)) {
        return Err(Denial::Workbook.into());
    }
    let mut parts = if text.is_empty() { Vec::new() } else { vec![text.to_owned()] };
    for file in files {
        parts.push(request.download(file).await?);
    }
    Ok(parts.iter().join("\n"))
}

pub(super) async fn read(request: Request<'_>, text: &str) -> Result<Paste, Error> {
    let glossary = request.glossary()?;
    let is_long = text.len() > MAX_UNQUEUED_BYTES;
    let text = text.to_owned();
    let read = move || paste::read(&text, glossary);
    if is_long { request.queued(Lane::Paste, read).await } else { request.app.work(read).await }
}
