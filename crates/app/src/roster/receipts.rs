//! The answers to a paste: a receipt with its fixes, or a reading that waits for a tap.

use itertools::Itertools;
use ringside_arena::setup::TEAM_SIZE;
use ringside_engine::names::identity;
use ringside_engine::{ItemId, UserId};
use ringside_message::{FIELD_LIMIT, Page, Post, Route, pack};
use ringside_roster::paste::{self, Decision, Fix, Paste, PasteResult};
use ringside_roster::route::RosterRoute;
use ringside_roster::view::receipt;
use serde::{Deserialize, Serialize};

use super::pastes;
use crate::forms::{self, FormKind};
use crate::visibility::Viewer;
use crate::{Error, Request, reports};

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
    /// The fighter that its first sheet is, whatever name that has.
    pub subject: Option<ItemId>,
    pub decisions: Vec<Decision>,
    /// Whether its answer is posted where others can read it.
    pub is_public: bool,
    /// Whether it was sent as the member's own sheet.
    #[serde(default)]
    pub is_own: bool,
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
        Self {
            text,
            author,
            saved: Vec::new(),
            subject: None,
            decisions: Vec::new(),
            is_public: false,
            is_own: false,
            fields: None,
        }
    }

    /// The text in the fields of a form, or nothing if it does not fit one.
    fn form_fields(&self) -> Vec<String> {
        let fields = self.fields.clone().unwrap_or_else(|| pack([self.text.clone()], FIELD_LIMIT.into()));
        if fields.len() <= TEAM_SIZE { fields } else { Vec::new() }
    }
}

/// Saves what reads well, and offers the fixes for the rest. It also returns the fighter that the paste added, if that
/// was its only one.
pub(super) async fn store(
    request: Request<'_>,
    paste: Paste,
    mut submission: Submission,
) -> Result<(Post, Option<ItemId>), Error> {
    let content = request.glossary()?.content;
    let secrets = secrets(request, &submission).await?;
    let own = submission.clone();
    let stored = request.transact(move |access| {
        let result = access.paste(paste, &own)?;
        Ok((Post::page(|markup| receipt::page(markup, content, &result, "Added")), result, access.receipt()?))
    });
    let (post, result, foot) = stored.await?;
    let added =
        result.accepted.iter().exactly_one().ok().filter(|only| only.before.is_none()).and_then(|only| only.fighter.id);
    let rows = receipt::fix_rows(&result.problems);
    let is_concealed = names_any(&post, &rows, &secrets);
    let foot = if submission.is_public { foot.in_public() } else { foot };
    submission.is_public &= !is_concealed;
    let post = if result.problems.is_empty() {
        if submission.fields.is_some() {
            forms::keep(request, FORM, Vec::new()).await?;
        }
        post
    } else {
        let is_refused = |name: &String| result.problems.iter().any(|problem| problem.fighter.as_ref() == Some(name));
        let accepted = result.accepted.iter().map(|accepted| accepted.fighter.name.clone());
        submission.saved.extend(accepted.filter(|name| !is_refused(name)));
        with_buttons(request, post, submission, rows).await?
    };
    Ok((concealed_if(is_concealed, request, foot.on(post)).await?, added))
}

/// The names of the fighters and teams that the sender sees, and that not all who read the answer may see.
pub(super) async fn secrets(request: Request<'_>, submission: &Submission) -> Result<Vec<String>, Error> {
    if !submission.is_public {
        return Ok(Vec::new());
    }
    request
        .transact(|access| {
            let public = Viewer::public(&access.settings);
            Ok(access.library()?.items.iter().filter(|item| !public.sees(item)).map(|item| item.name.clone()).collect())
        })
        .await
}

/// A receipt says nothing of a stored sheet without naming it. One that is too long to show may have any name in its file.
fn names_any(post: &Post, fixes: &[Vec<Fix>], names: &[String]) -> bool {
    let labels = fixes.iter().flatten().map(|fix| &fix.label);
    let text = identity(&post.page.iter().flat_map(|page| &page.lines).chain(labels).join("\n"));
    let letters = |text: &str| text.chars().filter(|c| c.is_alphanumeric()).collect::<String>();
    let text = letters(&text);
    names.iter().any(|name| !post.files.is_empty() || text.contains(&letters(&identity(name))))
}

pub(super) async fn concealed_if(is_concealed: bool, request: Request<'_>, post: Post) -> Result<Post, Error> {
    match post.page.as_ref().filter(|_| is_concealed) {
        Some(page) => reports::conceal(request, &page.title.clone(), post).await,
        None => Ok(post),
    }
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
    let result = preview(request, &Submission { text, ..submission.clone() }).await?;
    propose(request, submission.clone(), &result, fixes).await.map(Some)
}

pub(super) async fn preview(request: Request<'_>, submission: &Submission) -> Result<PasteResult, Error> {
    let (paste, submission) = (pastes::read(request, &submission.text).await?, submission.clone());
    request.transact(move |access| access.preview(paste, &submission)).await
}

/// Shows what a paste would do, with the buttons that do it.
pub(super) async fn propose(
    request: Request<'_>,
    mut submission: Submission,
    result: &PasteResult,
    fixes: Vec<Fix>,
) -> Result<Post, Error> {
    let content = request.glossary()?.content;
    let page = |markup| -> Page { receipt::proposal(markup, content, result) };
    let (post, rows) = (Post::page(page), vec![fixes]);
    let is_concealed = names_any(&post, &rows, &secrets(request, &submission).await?);
    submission.is_public &= !is_concealed;
    concealed_if(is_concealed, request, with_buttons(request, post, submission, rows).await?).await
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
