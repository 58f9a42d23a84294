//! Opens the team editor, and follows its taps and its form.

use ringside_arena::setup::{Rules, Switches};
use ringside_engine::odds::fresh_seed;
use ringside_message::Post;
use ringside_roster::editor::{EditorError, EditorReport, TeamEditor};
use ringside_roster::roster::{LastMatch, Spelling, written};
use ringside_roster::route::{EditorStep, RosterRoute};
use ringside_roster::view::editor::EditorCursor;

use super::predictions;
use crate::access::Access;
use crate::forms::{self, FormKind};
use crate::queue::Lane;
use crate::{Answer, Audience, Error, Request, reports};

const FORM: FormKind = FormKind("stats");

/// With no opponent named, edits are tried against the team's last one.
pub async fn open(request: Request<'_>, name: String, against: Option<String>) -> Result<Answer, Error> {
    let glossary = request.glossary()?;
    let editor = request.transact(move |access| {
        let roster = access.whole_roster()?;
        let (id, mut team) = access.own_team_named(&roster, &name, Spelling::Forgiving)?;
        if let Some(against) = against {
            let opponent = written(&roster.side(&against, &mut Vec::new())?);
            team.last_match = Some(LastMatch { opponent, switches: Switches::usual(Rules::Arena), seed: fresh_seed() });
            access.save_team(&team)?;
        }
        let cursor = EditorCursor::first(id, &team.members.first().ok_or(EditorError::TeamGone)?.name);
        Ok(TeamEditor::new(glossary, roster, team, cursor)?)
    });
    let editor = editor.await?;
    request.defer(Audience::Caller).await?;
    show(request, editor).await
}

/// Plays the editor's trial, and stores its odds like any others.
async fn report(request: Request<'_>, editor: TeamEditor) -> Result<EditorReport, Error> {
    let mut report = request.queued(Lane::Odds, move || editor.report()).await?;
    if let Some(prediction) = report.prediction.take() {
        request.transact(move |access| Ok(access.guild.save_prediction(&prediction)?)).await?;
    }
    Ok(report)
}

/// Fills in a reply or an update that has been deferred.
async fn show(request: Request<'_>, editor: TeamEditor) -> Result<Answer, Error> {
    let EditorReport { page, controls, .. } = report(request, editor).await?;
    Ok(Answer::Revise(Post { menus: controls.menus, buttons: controls.buttons, ..page }))
}

pub(super) async fn tap(
    request: Request<'_>,
    cursor: EditorCursor,
    step: EditorStep,
    fields: Vec<String>,
) -> Result<Answer, Error> {
    let glossary = request.glossary()?;
    let load = move |access: &Access| -> Result<TeamEditor, Error> {
        Ok(TeamEditor::new(glossary, access.whole_roster()?, access.own_team(cursor.0)?, cursor)?)
    };
    match step {
        EditorStep::Go => Ok(Answer::UpdateControls(request.transact(load).await?.controls(None))),
        EditorStep::Turn(page) => Ok(Answer::UpdateControls(request.transact(load).await?.controls(Some(page)))),
        EditorStep::Form => Ok(Answer::Form(request.transact(load).await?.form())),
        EditorStep::Mend => forms::reopen(request, FORM, request.transact(load).await?.form()).await,
        EditorStep::Details => predictions::details(request, request.transact(load).await?.rematch()?).await,
        EditorStep::Share => {
            let editor = request.transact(load).await?;
            request.defer(Audience::Everyone).await?;
            Ok(reports::shared(request.caller().id, report(request, editor).await?.page))
        }
        EditorStep::Make(_) | EditorStep::Stats | EditorStep::Reset | EditorStep::ResetAll => {
            let edited = request.transact(move |access| {
                let mut editor = load(access)?;
                let taken = editor.take(step, &fields);
                access.save_team(&editor.team)?;
                if step == EditorStep::Stats {
                    access.guild.keep_form(access.caller().id, FORM, if taken.is_err() { &fields } else { &[] })?;
                }
                Ok(taken.map(|()| editor))
            });
            match edited.await? {
                Ok(editor) => {
                    request.responder.send(Answer::Acknowledge).await?;
                    show(request, editor).await
                }
                Err(why) if step == EditorStep::Stats => Ok(Answer::Whisper(forms::mendable(
                    &why.to_string(),
                    RosterRoute::Editor(cursor, EditorStep::Mend),
                ))),
                Err(why) => Err(why.into()),
            }
        }
    }
}
