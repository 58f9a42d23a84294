//! A sheet from screenshots. It is a draft until its sender saves it, and is then a paste like any other.

use std::collections::HashMap;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use itertools::Itertools;
use ringside_engine::names::identity;
use ringside_engine::scan::Scan;
use ringside_engine::{ChannelId, ReportId, UserId};
use ringside_message::Post;
use ringside_ocr::MAX_PICTURES;
use ringside_roster::roster::Roster;
use ringside_roster::route::{RosterRoute, ScreenshotStep};
use ringside_roster::screenshots::{Draft, IDENTITY_LABELS, Shot, ShotKind};
use ringside_roster::view::screenshots as view;
use serde::{Deserialize, Serialize};

use super::pastes;
use super::receipts::{self, Submission};
use crate::{Answer, Denial, Error, Request, Upload};

/// A picture that comes this soon after another may be more of the same list.
const FOLLOW_UP_TIME: Duration = Duration::from_secs(600);
/// Chat may have any picture in it, but a screenshot is one of these.
const SCREENSHOT_FILES: [&str; 4] = ["png", "jpg", "jpeg", "webp"];

/// What is kept for the controls under a draft.
#[derive(Clone, Serialize, Deserialize)]
struct KeptDraft {
    draft: Draft,
    author: UserId,
    is_public: bool,
}

type LatestDrafts = HashMap<(ChannelId, UserId), (Instant, ReportId)>;

/// Each member's latest draft in a channel, for as long as it is unsaved and more pictures may follow.
#[derive(Default)]
pub struct OpenDrafts(Mutex<LatestDrafts>);

impl OpenDrafts {
    fn fresh(&self) -> MutexGuard<'_, LatestDrafts> {
        let mut drafts = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        drafts.retain(|_, (made, _)| made.elapsed() < FOLLOW_UP_TIME);
        drafts
    }
}

fn place(request: Request<'_>) -> (ChannelId, UserId) {
    (request.channel, request.caller().id)
}

/// Reads the pictures that came with some text, and returns their draft. With `None`, the text is to be taken alone.
/// `is_for_the_bot` is false where the pictures may be mere chat.
pub(super) async fn take(
    request: Request<'_>,
    caption: &Submission,
    pictures: &[&Upload],
    is_for_the_bot: bool,
) -> Result<Option<Post>, Error> {
    let pictures =
        pictures.iter().copied().filter(|file| is_for_the_bot || file.has_ending(&SCREENSHOT_FILES)).collect_vec();
    if pictures.is_empty() || !is_for_the_bot && request.app.ocr.is_none() {
        return Ok(None);
    }
    let (glossary, typed) = (request.glossary()?, pastes::read(request, &caption.text).await?);
    if !typed.is_extensible() && typed.is_a_sheet() || caption.text.len() > pastes::MAX_UNQUEUED_BYTES {
        return Ok(None);
    }
    let scans = match request.scan(&pictures).await {
        // A typed sheet is not lost for the sake of a picture beside it.
        Err(Error::Refused(_)) if typed.is_a_sheet() => return Ok(None),
        scans => scans?,
    };
    let mut draft = Draft::new(glossary, &caption.text, scans.iter().map(|scan| Shot::read(scan, glossary)).collect());
    if !draft.has_a_sheet() {
        let deserves_a_word = is_for_the_bot || draft.shows(ShotKind::BySource);
        return if deserves_a_word && !typed.is_a_sheet() {
            Err(Denial::NoStats(view::no_sheet(&draft)).into())
        } else {
            Ok(None)
        };
    }
    if !typed.gives("Name") {
        draft.answers[0] = likely_name(&request.roster().await?, &draft, &scans, caption).unwrap_or_default();
    }
    if let Some(earlier) = latest_draft(request).await
        // What came in private is not shown in public along with a later picture.
        && earlier.author == caption.author
        && (earlier.is_public || !caption.is_public)
        && let Some(whole) = earlier.draft.continued_by(&draft).filter(|whole| whole.pictures() <= MAX_PICTURES)
    {
        draft = whole;
    }
    show(request, KeptDraft { draft, author: caption.author, is_public: caption.is_public }).await.map(Some)
}

async fn latest_draft(request: Request<'_>) -> Option<KeptDraft> {
    let id = request.app.open_drafts.fresh().get(&place(request)).map(|&(_, id)| id)?;
    request.kept(id).await.ok()
}

/// A caption may be just a known fighter's name. Otherwise a stat list is its sender's own. A card may be anybody's, and
/// is taken for a name that is both on it and known, or both on it and in the caption.
fn likely_name(roster: &Roster, draft: &Draft, scans: &[Scan], caption: &Submission) -> Option<String> {
    let words = identity(&caption.text);
    if let Some(named) = roster.fighters.iter().find(|fighter| identity(&fighter.name) == words) {
        return Some(named.name.clone());
    }
    let texts = scans.iter().flat_map(|scan| &scan.boxes).map(|found| identity(&found.text)).collect_vec();
    let on_card = roster.fighters.iter().filter(|fighter| texts.contains(&identity(&fighter.name))).exactly_one().ok();
    if draft.shows(ShotKind::Card) && texts.contains(&words) {
        return Some(caption.text.trim().into());
    }
    let own = roster.fighter_of(caption.author).filter(|_| draft.shows(ShotKind::List));
    on_card.filter(|_| draft.shows(ShotKind::Card)).or(own).map(|fighter| fighter.name.clone())
}

impl KeptDraft {
    fn submission(&self, text: String) -> Submission {
        Submission { is_public: self.is_public, ..Submission::new(text, self.author) }
    }
}

async fn show(request: Request<'_>, mut kept: KeptDraft) -> Result<Post, Error> {
    let (glossary, user) = (request.glossary()?, request.caller().id);
    let submission = kept.submission(kept.draft.text(glossary));
    let preview = receipts::preview(request, &submission).await?;
    let secrets = receipts::secrets(request, &submission).await?;
    let is_concealed = preview.names().any(|name| secrets.iter().any(|secret| identity(secret) == identity(name)));
    kept.is_public &= !is_concealed;
    let id = request.keep(kept.clone()).await?;
    request.app.open_drafts.fresh().insert(place(request), (Instant::now(), id));
    let draw = move || view::post(glossary, &kept.draft, &preview, |step| RosterRoute::Screenshot(user, id, step));
    receipts::concealed_if(is_concealed, request, request.app.work(draw).await?).await
}

/// `values` are what was picked in a menu, or the fields of a form.
pub(super) async fn tap(
    request: Request<'_>,
    user: UserId,
    id: ReportId,
    step: ScreenshotStep,
    values: Vec<String>,
) -> Result<Answer, Error> {
    if user != request.caller().id {
        return Err(Denial::NotYourPaste.into());
    }
    let (glossary, route) = (request.glossary()?, RosterRoute::Screenshot(user, id, step));
    let mut kept: KeptDraft = request.kept(id).await?;
    if let Some(latest) = latest_draft(request).await.filter(|latest| latest.is_public || !kept.is_public) {
        kept.draft.catch_up(latest.draft);
    }
    match step {
        ScreenshotStep::Identify if values.is_empty() => {
            return Ok(Answer::Form(view::identity_form(glossary, &kept.draft, route)));
        }
        ScreenshotStep::Correct if values.is_empty() => {
            let text = kept.draft.text(glossary);
            let text = if pastes::read(request, &text).await?.gives("Name") { text } else { format!("Name: \n{text}") };
            return Ok(Answer::Form(pastes::form(route, "Correct it, and submit to save", 1).filled([text])));
        }
        ScreenshotStep::Save => return save(request, &kept, vec![kept.draft.text(glossary)]).await,
        ScreenshotStep::Correct => return save(request, &kept, values).await,
        ScreenshotStep::Identify => {
            let mut values = values.into_iter();
            let answer = |label| if kept.draft.is_typed(glossary, label) { None } else { values.next() };
            let answers = IDENTITY_LABELS.map(answer).map(Option::unwrap_or_default);
            kept.draft.identify(answers);
        }
        ScreenshotStep::Technique | ScreenshotStep::Charm => {
            kept.draft.toggle(glossary, glossary.skills.identical(&values.concat()).ok_or(Denial::OldAnswer)?);
        }
    }
    request.responder.send(Answer::Acknowledge).await?;
    show(request, kept).await.map(Answer::Revise)
}

/// The receipt takes the place of the draft.
async fn save(request: Request<'_>, kept: &KeptDraft, fields: Vec<String>) -> Result<Answer, Error> {
    request.responder.send(Answer::Acknowledge).await?;
    request.app.open_drafts.fresh().remove(&place(request));
    pastes::answer_form(request, kept.submission(String::new()), fields).await.map(Answer::Revise)
}
