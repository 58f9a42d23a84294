//! Projects a tournament, from pairings in an option, a file or a form.

use ringside_engine::ReportId;
use ringside_engine::odds::{Effort, USUAL_TIME};
use ringside_message::{Field, Form};
use ringside_roster::bracket::{BracketTerms, MAX_BYTES, Tournament};
use ringside_roster::route::RosterRoute;
use ringside_roster::{InvalidSetup, view};

use crate::forms::{self, FormKind};
use crate::queue::Lane;
use crate::{Answer, Audience, Error, Request, Upload};

const FORM: FormKind = FormKind("pairings");

/// With neither pairings nor a file, it opens a form.
pub async fn bracket(
    request: Request<'_>,
    terms: BracketTerms,
    pairings: Option<String>,
    file: Option<Upload>,
) -> Result<Answer, Error> {
    terms.switches.check().map_err(InvalidSetup)?;
    request.transact(|access| access.admit()).await?;
    if pairings.is_none() && file.is_none() {
        return open_form(request, request.keep(terms).await?).await;
    }
    project(request, terms, forms::typed_and_attached(request, pairings, file, MAX_BYTES).await?).await
}

/// It holds the caller's last pairings, so that the week's results can be added as they come.
pub(super) async fn open_form(request: Request<'_>, terms: ReportId) -> Result<Answer, Error> {
    let field = Field::new("text", "The pairings in order, and any results", "Dawn vs Dusk\nFrost beat Gale");
    forms::reopen(request, FORM, Form::new(RosterRoute::Pairings(terms), "Bracket", [field])).await
}

pub(super) async fn take_form(request: Request<'_>, terms: ReportId, fields: Vec<String>) -> Result<Answer, Error> {
    let text = fields.concat();
    forms::keep(request, FORM, fields).await?;
    match project(request, request.kept(terms).await?, text).await {
        Err(Error::Refused(why)) => Ok(Answer::Whisper(forms::mendable(&why.to_string(), RosterRoute::Reopen(terms)))),
        done => done,
    }
}

async fn project(request: Request<'_>, terms: BracketTerms, text: String) -> Result<Answer, Error> {
    let content = request.glossary()?.content;
    let roster = request.members_roster().await?;
    let theme = request.theme().await?;
    let tournament = request.app.work(move || Tournament::read(content, &roster, &text, terms)).await??;
    let post = request.run_job(
        Lane::Study,
        Audience::Caller,
        Effort::new(terms.fights, Some(USUAL_TIME)),
        move |effort, _| Ok(view::bracket::post(&tournament.project(effort)?, theme)),
    );
    request.shareable(post.await?).await
}
