//! Long text on its way in. A form closes as it is sent, so one that had a refusal is kept for a button to open again.

use ringside_message::{Form, Post, Route};
use ringside_referee::Receipt;
pub use ringside_store::FormKind;

use crate::{Answer, Audience, Denial, Error, Request, Upload, help};

pub(crate) const FIX: &str = "Fix it";

/// Opens a form with the caller's kept text of this kind in it.
pub async fn reopen(request: Request<'_>, kind: FormKind, form: Form) -> Result<Answer, Error> {
    let texts = request.transact(move |access| Ok(access.guild.kept_form(access.caller().id, kind)?)).await?;
    Ok(Answer::Form(form.filled(texts)))
}

pub(crate) async fn keep(request: Request<'_>, kind: FormKind, fields: Vec<String>) -> Result<(), Error> {
    request.transact(move |access| Ok(access.guild.keep_form(access.caller().id, kind, &fields)?)).await
}

/// Answers a form with its receipt, and with a button to `reopen` it if any of it was refused.
pub async fn answer(
    request: Request<'_>,
    kind: FormKind,
    fields: Vec<String>,
    reopen: impl Route,
    taken: Result<Receipt, Error>,
) -> Result<Answer, Error> {
    let (post, kept) = match taken {
        Ok(Receipt { post, has_refusal: false }) => (post, Vec::new()),
        Ok(Receipt { post, has_refusal: true }) => (post.and(reopen.button(FIX)), fields),
        Err(Error::Refused(why)) => (mendable(&why.to_string(), reopen), fields),
        Err(fault) => return Err(fault),
    };
    keep(request, kind, kept).await?;
    Ok(Answer::private(post))
}

/// The refusal of a form that has been kept.
pub(crate) fn mendable(why: &str, reopen: impl Route) -> Post {
    help::refusal(why).and(reopen.button(FIX))
}

/// A file's text and then an option's. With a file, it defers a private reply.
pub async fn typed_and_attached(
    request: Request<'_>,
    text: Option<String>,
    file: Option<Upload>,
    max_bytes: usize,
) -> Result<String, Error> {
    let text = text.unwrap_or_default();
    let Some(file) = file else { return Ok(text) };
    if file.size > max_bytes {
        return Err(Denial::FileTooLong(max_bytes).into());
    }
    request.defer(Audience::Caller).await?;
    Ok(format!("{}\n{text}", request.download(&file).await?))
}
