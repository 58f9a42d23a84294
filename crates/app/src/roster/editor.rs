//! Opens the team editor, and follows its taps and its form.

use ringside_arena::setup::{Rules, Setup, Switches};
use ringside_engine::odds::fresh_seed;
use ringside_message::Post;
use ringside_roster::editor::{EditorError, EditorReport, TeamEditor};
use ringside_roster::roster::Spelling;
use ringside_roster::route::{EditorStep, RosterRoute};
use ringside_roster::view::editor::EditorCursor;

use super::predictions;
use crate::access::Access;
use crate::forms::{self, FormKind};
use crate::queue::Lane;
use crate::{Answer, Audience, Denial, Error, Request, matches, reports};

const FORM: FormKind = FormKind("stats");

/// With no opponent named, edits are tried against the one that the caller last asked about.
pub async fn open(request: Request<'_>, name: String, against: Option<String>) -> Result<Answer, Error> {
    let glossary = request.glossary()?;
    let editor = request.transact(move |access| {
        let roster = access.members_roster()?;
        let (id, team) = access.own_team_named(&roster, &name, Spelling::Forgiving)?;
        if let Some(against) = against {
            let teams = [roster.field(&team), roster.side(&against, &mut Vec::new())?];
            let setup = Setup { teams, switches: Switches::usual(Rules::Arena) };
            matches::remember(access, &roster.last_matches(&setup, fresh_seed())[..1])?;
        }
        let roster = access.roster()?;
        let team = access.own_team(&roster, id)?;
        let cursor = EditorCursor::first(id, &team.members.first().ok_or(EditorError::TeamGone)?.name);
        Ok(TeamEditor::new(glossary, roster, team, cursor)?)
    });
    let editor = editor.await?;
    request.defer(Audience::Caller).await?;
    show(request, editor).await
}

async fn report(request: Request<'_>, editor: TeamEditor) -> Result<EditorReport, Error> {
    request.queued(Lane::Odds, move || editor.report()).await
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
        let roster = access.members_roster()?;
        let team = access.own_team(&roster, cursor.0)?;
        Ok(TeamEditor::new(glossary, roster, team, cursor)?)
    };
    match step {
        EditorStep::Go => Ok(Answer::UpdateControls(request.transact(load).await?.controls(None))),
        EditorStep::Turn(page) => Ok(Answer::UpdateControls(request.transact(load).await?.controls(Some(page)))),
        EditorStep::Form => Ok(Answer::Form(request.transact(load).await?.form())),
        EditorStep::Mend => forms::reopen(request, FORM, request.transact(load).await?.form()).await,
        EditorStep::Details => predictions::details(request, request.transact(load).await?.rematch()?, "").await,
        EditorStep::Undo => {
            let undone = request.transact(move |access| {
                load(access)?;
                access.undo(access.guild.versions(cursor.0)?.first().ok_or(Denial::TooOldToUndo)?.change.id)?;
                load(access)
            });
            let editor = undone.await?;
            request.responder.send(Answer::Acknowledge).await?;
            show(request, editor).await
        }
        EditorStep::Share => {
            let editor = request.transact(load).await?;
            request.defer(Audience::Everyone).await?;
            Ok(reports::shared(request.caller().id, report(request, editor).await?.page))
        }
        EditorStep::Make(_) | EditorStep::Stats | EditorStep::Reset | EditorStep::ResetAll => {
            let edited = request.transact(move |access| {
                let mut editor = load(access)?;
                let taken = editor.take(step, &fields);
                access.save_team(&editor.roster, &editor.team)?;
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
