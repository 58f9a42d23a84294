//! Sheets in chat: in the paste channel, or anywhere with a mention of the bot.

use std::time::Duration;

use itertools::Itertools;
use ringside_message::{Markup, Post};
use ringside_roster::paste::{self, Fix, PasteResult};

use super::pastes;
use super::receipts::{self, Submission};
use super::recent::RecentSheet;
use crate::overhear::ChatMessage;
use crate::{Answer, Error, Request, help};

const TEXT_FILES: [&str; 5] = ["txt", "json", "csv", "tsv", "md"];
/// A sheet is stored this soon after its message, at the latest.
const STORING_TIME: Duration = Duration::from_secs(10);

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
    let earlier = earlier_part(request, message, recent.as_ref(), &own_text).await?;
    let text = if earlier.is_empty() { own_text } else { format!("{earlier}\n{own_text}") };
    let last_reading = recent.filter(|recent| recent.message == message.id);
    if last_reading.as_ref().is_some_and(|last| last.text == text) {
        return Ok(Answer::Nothing);
    }

    let paste = pastes::read(request, &text).await?;
    let submission = Submission::new(text.clone(), request.caller().id);
    let remember = || {
        request.app.recent_sheets.set(
            request.channel,
            request.caller().id,
            RecentSheet { message: message.id, earlier, text },
        )
    };
    if paste.is_a_sheet() {
        if let Some(age) = message.edited_after
            && last_reading.is_none()
        {
            let result = receipts::preview(request, &submission.text).await?;
            if is_outdated(request, &result, age).await? {
                return confirm(request, submission, &result, "Save the edited sheet").await;
            }
        }
        remember();
        let mut post = receipts::store(request, paste, submission).await?;
        if unquoted.is_some() {
            post.text = Markup::Markdown.small("The quoted sheet was left out.");
        }
        return Ok(Answer::public(post));
    }
    if unquoted.is_some() {
        let quoted = Submission::new(message.text.clone(), request.caller().id);
        let result = receipts::preview(request, &quoted.text).await?;
        return confirm(request, quoted, &result, "Save the quoted sheet").await;
    }
    if let Some(proposal) = receipts::propose_a_name(request, &submission, Some(message.author_name.clone())).await? {
        remember();
        return Ok(Answer::public(proposal));
    }
    if paste.has_a_sheet_without_a_name() || !files.is_empty() && (message.is_addressed || paste.is_refused_whole()) {
        return receipts::store(request, paste, submission).await.map(Answer::public);
    }
    let has_picture = message.files.iter().any(|file| file.is_picture);
    Ok(if has_picture && message.is_addressed { Answer::public(Post::text(help::SCREENSHOT)) } else { Answer::Nothing })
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
        Some(recent) if message.edited_after.is_none() => {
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

/// Whether any of a message's fighters has been pasted again since it was sent, `age` ago.
async fn is_outdated(request: Request<'_>, result: &PasteResult, age: Duration) -> Result<bool, Error> {
    let roster = request.roster().await?;
    let mut known = result.accepted.iter().filter(|accepted| accepted.before.is_some());
    Ok(known.any(|accepted| roster.age(&accepted.fighter.name) + STORING_TIME < age))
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
