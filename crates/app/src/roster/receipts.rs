//! The answers to a paste: a receipt with its fixes, or a reading that waits for a tap.

use itertools::Itertools;
use ringside_arena::setup::TEAM_SIZE;
use ringside_engine::UserId;
use ringside_message::{FIELD_LIMIT, Page, Post, Route, pack};
use ringside_roster::paste::{self, Fix, Paste, PasteResult};
use ringside_roster::route::RosterRoute;
use ringside_roster::view::receipt;
use serde::{Deserialize, Serialize};

use super::pastes;
use crate::forms::{self, FormKind};
use crate::{Error, Request};

pub(super) const FORM: FormKind = FormKind("paste");
/// A longer paste is not kept for fixes. It is a file, which is better put right where it came from.
const MAX_KEPT_BYTES: usize = 256_000;

/// A paste's text, and who wrote it.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(super) struct Submission {
    pub text: String,
    pub author: UserId,
    /// The fighters of it that have been saved already.
    pub saved: Vec<String>,
    /// The text as a form had it, if it came in one.
    #[serde(skip)]
    pub fields: Option<Vec<String>>,
}

/// What is kept for the buttons under a paste.
#[derive(Serialize, Deserialize)]
pub(super) struct PendingPaste {
    pub submission: Submission,
    pub fixes: Vec<Fix>,
}

impl Submission {
    pub fn new(text: String, author: UserId) -> Self {
        Self { text, author, saved: Vec::new(), fields: None }
    }

    /// The text in the fields of a form, or nothing if it does not fit one.
    fn form_fields(&self) -> Vec<String> {
        let fields = self.fields.clone().unwrap_or_else(|| pack([self.text.clone()], FIELD_LIMIT.into()));
        if fields.len() <= TEAM_SIZE { fields } else { Vec::new() }
    }
}

/// Saves what reads well, and offers the fixes for the rest.
pub(super) async fn store(request: Request<'_>, paste: Paste, mut submission: Submission) -> Result<Post, Error> {
    let content = request.glossary()?.content;
    let paste = paste.except(&submission.saved);
    let author = submission.author;
    let (post, result) = request
        .transact(move |access| {
            let result = access.paste(paste, author)?;
            Ok((Post::page(|markup| receipt::page(markup, content, &result, "Added")), result))
        })
        .await?;
    if result.problems.is_empty() {
        if submission.fields.is_some() {
            forms::keep(request, FORM, Vec::new()).await?;
        }
        return Ok(post);
    }
    let is_refused = |name: &String| result.problems.iter().any(|problem| problem.fighter.as_ref() == Some(name));
    submission
        .saved
        .extend(result.accepted.iter().map(|accepted| accepted.fighter.name.clone()).filter(|name| !is_refused(name)));
    with_buttons(request, post, submission, receipt::fix_rows(&result.problems)).await
}

/// Offers the likely names for a sheet that has none, with the reading under the first. Returns `None` if it is chat.
/// `sender` is what the chat calls whoever sent it.
pub(super) async fn propose_a_name(
    request: Request<'_>,
    submission: &Submission,
    sender: Option<String>,
) -> Result<Option<Post>, Error> {
    let glossary = request.glossary()?;
    let text = submission.text.clone();
    // Chat with no figure and no label costs no look at the roster.
    if !text.contains(|c: char| c.is_numeric() || ":：".contains(c)) {
        return Ok(None);
    }
    let is_own = submission.author == request.caller().id;
    let (readable, own) = request.transact(|access| Ok((access.roster()?.fighters, access.own_fighters()?))).await?;
    let guess =
        move || paste::near_misses(&text, &readable, if is_own { &own } else { &[] }, sender.as_deref(), glossary);
    let fixes = request.app.work(guess).await?;
    let Some(text) = fixes.first().and_then(|fix| fix.apply(&submission.text)) else { return Ok(None) };
    let result = preview(request, &text).await?;
    propose(request, submission.clone(), &result, fixes).await.map(Some)
}

pub(super) async fn preview(request: Request<'_>, text: &str) -> Result<PasteResult, Error> {
    let paste = pastes::read(request, text).await?;
    request.transact(move |access| access.preview(paste)).await
}

/// Shows what a paste would do, with the buttons that do it.
pub(super) async fn propose(
    request: Request<'_>,
    submission: Submission,
    result: &PasteResult,
    fixes: Vec<Fix>,
) -> Result<Post, Error> {
    let content = request.glossary()?.content;
    let page = |markup| -> Page { receipt::proposal(markup, content, result) };
    with_buttons(request, Post::page(page), submission, vec![fixes]).await
}

async fn with_buttons(
    request: Request<'_>,
    mut post: Post,
    submission: Submission,
    rows: Vec<Vec<Fix>>,
) -> Result<Post, Error> {
    let fields = submission.form_fields();
    if !rows.is_empty() && submission.text.len() <= MAX_KEPT_BYTES {
        let id = request.keep(PendingPaste { submission, fixes: rows.concat() }).await?;
        let mut place = 0;
        for row in rows {
            let buttons = row
                .iter()
                .zip(place..)
                .map(|(fix, place)| RosterRoute::FixPaste(request.caller().id, id, place).button(&fix.label));
            post.buttons
                .push(buttons.enumerate().map(|(column, button)| button.highlighted(column == 0)).collect_vec());
            place += row.len();
        }
    }
    if !fields.is_empty() {
        post.buttons.push(vec![RosterRoute::Mend.button(forms::FIX)]);
        forms::keep(request, FORM, fields).await?;
    }
    Ok(post)
}
