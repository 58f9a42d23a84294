//! Sheets in chat: in the paste channel, or anywhere with a mention of the bot.

use std::time::Duration;

use itertools::Itertools;
use ringside_engine::ItemId;
use ringside_engine::names::identity;
use ringside_message::Markup;
use ringside_roster::paste::{self, Fix, Paste, PasteResult};

use super::receipts::{self, Submission};
use super::recent::RecentSheet;
use super::{pastes, screenshots};
use crate::overhear::ChatMessage;
use crate::{Answer, Error, Request, help};

const TEXT_FILES: [&str; 5] = ["txt", "json", "csv", "tsv", "md"];
/// A sheet is stored this soon after its message, at the latest.
const STORING_TIME: Duration = Duration::from_secs(5);

/// Whatever is not a sheet, nor nearly one, is just chat and gets no answer.
pub async fn overhear(request: Request<'_>, message: &ChatMessage) -> Result<Answer, Error> {
    // One message is read at a time, so that a second half finds the first.
    let _turn = request.app.chat_turns.take((request.channel, request.caller().id)).await;
    let glossary = request.glossary()?;
    let recent = request.app.recent_sheets.get(request.channel, request.caller().id);
    let typed = message.text.clone();
    let unquoted = request.app.work(move || paste::without_quoted_sheets(&typed, glossary)).await?;
    let files = message
        .files
        .iter()
        .filter(|file| file.has_ending(&TEXT_FILES) || message.is_addressed && !file.is_picture)
        .collect_vec();
    let own_text = pastes::gather(request, unquoted.as_ref().unwrap_or(&message.text), &files).await?;
    // An edit cannot add a picture, so those that it has were read before.
    let pictures = message.files.iter().filter(|file| file.is_picture && !message.is_edit).collect_vec();
    let caption = Submission { is_public: true, ..Submission::new(own_text.clone(), request.caller().id) };
    if let Some(draft) = screenshots::take(request, &caption, &pictures, message.is_addressed).await? {
        return Ok(Answer::public(draft));
    }
    let earlier = earlier_part(request, message, recent.as_ref(), &own_text).await?;
    let text = if earlier.is_empty() { own_text } else { format!("{earlier}\n{own_text}") };
    let last_reading = recent.as_ref().filter(|recent| recent.message == message.id);
    if last_reading.is_some_and(|last| last.text == text) {
        return Ok(Answer::Nothing);
    }

    let paste = pastes::read(request, &text).await?;
    let in_public = |text| Submission { is_public: true, ..Submission::new(text, request.caller().id) };
    let subject = renamed_by_edit(request, last_reading, &paste).await;
    let submission = Submission { subject, ..in_public(text.clone()) };
    let remember = |added: Option<ItemId>| {
        let added = added.or(last_reading.and_then(|last| last.added));
        let sheet = RecentSheet { message: message.id, earlier, text, is_open: true, added };
        request.app.recent_sheets.set(request.channel, request.caller().id, sheet);
    };
    if paste.is_a_sheet() {
        if (message.is_edit || message.age > STORING_TIME) && last_reading.is_none() {
            let result = receipts::preview(request, &submission).await?;
            if is_outdated(request, &result, message, recent.as_ref()).await? {
                return confirm(request, submission, &result, "Save the older sheet").await;
            }
        }
        let (mut post, added) = receipts::store(request, paste, submission).await?;
        remember(added);
        if unquoted.is_some() {
            post.text = Markup::Markdown.small("The quoted sheet was left out.");
        }
        return Ok(Answer::public(post));
    }
    if unquoted.is_some() {
        let quoted = in_public(message.text.clone());
        let result = receipts::preview(request, &quoted).await?;
        return confirm(request, quoted, &result, "Save the quoted sheet").await;
    }
    if let Some(proposal) = receipts::propose_a_name(request, &submission, Some(request.member.name.clone())).await? {
        remember(None);
        return Ok(Answer::public(proposal));
    }
    request.app.recent_sheets.close(request.channel, request.caller().id);
    let is_meant_for_the_bot = message.is_addressed && (!files.is_empty() || message.text.contains(char::is_numeric));
    if paste.has_a_sheet_without_a_name() || is_meant_for_the_bot || !files.is_empty() && paste.is_refused_whole() {
        return Ok(Answer::public(receipts::store(request, paste, submission).await?.0));
    }
    Ok(if message.is_addressed && !message.is_edit {
        Answer::public(help::welcome(request.app))
    } else {
        Answer::Nothing
    })
}

/// The fighter that a message added, if an edit has left the message with one sheet and the fighter is still there.
async fn renamed_by_edit(request: Request<'_>, last_reading: Option<&RecentSheet>, paste: &Paste) -> Option<ItemId> {
    let added = last_reading?.added.filter(|_| paste.names().len() == 1)?;
    request.transact(move |access| access.own_item(added)).await.ok()?.id
}

/// The part of a sheet that the member's last message had, if this one goes on with it.
async fn earlier_part(
    request: Request<'_>,
    message: &ChatMessage,
    recent: Option<&RecentSheet>,
    text: &str,
) -> Result<String, Error> {
    let glossary = request.glossary()?;
    match recent.cloned() {
        Some(recent) if recent.message == message.id => Ok(recent.earlier),
        Some(recent) if !message.is_edit && recent.is_open => {
            let text = text.to_owned();
            let earlier = move || {
                paste::last_sheet(&recent.text, glossary)
                    .filter(|sheet| paste::continues(sheet, &text, glossary))
                    .unwrap_or_default()
                    .to_owned()
            };
            request.app.work(earlier).await
        }
        _ => Ok(String::new()),
    }
}

/// Whether any of an edited or forwarded message's fighters has been pasted again since its text was first sent. Stored
/// times are coarse, so the member's last sheet is looked at too.
async fn is_outdated(
    request: Request<'_>,
    result: &PasteResult,
    message: &ChatMessage,
    recent: Option<&RecentSheet>,
) -> Result<bool, Error> {
    let roster = request.roster().await?;
    let later = recent.filter(|recent| recent.message.0 > message.id.0).map(|recent| identity(&recent.text));
    let is_pasted_since = |name: &str| {
        roster.age(name) + STORING_TIME < message.age
            || later.as_ref().is_some_and(|text| text.contains(&identity(name)))
    };
    Ok(result.accepted.iter().any(|accepted| accepted.before.is_some() && is_pasted_since(&accepted.fighter.name)))
}

/// Asks before an old sheet replaces a newer one. One that would change nothing is only being talked about.
async fn confirm(
    request: Request<'_>,
    submission: Submission,
    result: &PasteResult,
    label: &str,
) -> Result<Answer, Error> {
    if result.accepted.iter().all(|accepted| accepted.before.as_ref() == Some(&accepted.fighter)) {
        return Ok(Answer::Nothing);
    }
    receipts::propose(request, submission, result, vec![Fix::confirm(label)]).await.map(Answer::public)
}
