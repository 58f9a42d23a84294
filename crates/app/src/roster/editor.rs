//! Opens the team editor, and follows its taps and its form. All but Save change only the member's own drafts.

use ringside_arena::grid::Cell;
use ringside_arena::setup::{Rules, Setup, Switches};
use ringside_engine::odds::fresh_seed;
use ringside_engine::{ItemId, Side};
use ringside_message::Post;
use ringside_roster::editor::{Drafts, EditorError, TeamEditor};
use ringside_roster::roster::{NameHash, Roster, Spelling};
use ringside_roster::route::{EditorStep, RosterRoute};
use ringside_roster::view::editor::EditorCursor;
pub use ringside_roster::view::editor::Screen;

use super::{predictions, versions};
use crate::access::Access;
use crate::forms::{self, FormKind};
use crate::queue::Lane;
use crate::{Answer, Audience, Error, Request, matches, reports};

const FORM: FormKind = FormKind("stats");

impl Access<'_> {
    fn drafts(&self, id: ItemId) -> Result<(Roster, Drafts), Error> {
        let roster = self.members_roster()?;
        let drafts = Drafts::read(&roster, self.own_team(&roster, id)?, self.guild.team_drafts(self.caller().id, id)?);
        Ok((roster, drafts))
    }

    fn editor(&self, cursor: EditorCursor) -> Result<TeamEditor, Error> {
        let (roster, drafts) = self.drafts(cursor.0)?;
        Ok(TeamEditor::new(roster, drafts, cursor)?)
    }

    fn keep_drafts(&self, id: ItemId, editor: &TeamEditor) -> Result<(), Error> {
        Ok(self.guild.keep_team_drafts(self.caller().id, id, editor.drafts.stored(&editor.roster))?)
    }
}

/// With no opponent named, edits are tried against the one that the caller last asked about.
pub async fn open(
    request: Request<'_>,
    name: String,
    against: Option<String>,
    screen: Screen,
) -> Result<Answer, Error> {
    let editor = request.transact(move |access| {
        let roster = access.members_roster()?;
        let (id, team) = access.own_team_named(&roster, &name, Spelling::Forgiving)?;
        if let Some(against) = against {
            let teams = [roster.field(&team), roster.side(&against, &mut Vec::new())?];
            let setup = Setup { teams, switches: Switches::usual(Rules::Arena) };
            matches::remember(access, &roster.last_matches(&setup, fresh_seed())[..1])?;
        }
        let (roster, drafts) = access.drafts(id)?;
        Ok(TeamEditor::at_start(roster, drafts)?)
    });
    let editor = editor.await?;
    request.defer(Audience::Caller).await?;
    show(request, editor, screen).await
}

async fn report(request: Request<'_>, editor: TeamEditor, screen: Screen) -> Result<Post, Error> {
    let theme = request.theme().await?;
    request.queued(Lane::Odds, move || editor.report(screen, theme)).await
}

/// Fills in a reply that has been deferred, or else the message that was tapped.
async fn show(request: Request<'_>, editor: TeamEditor, screen: Screen) -> Result<Answer, Error> {
    let Post { menus, buttons, .. } = editor.controls(screen, None)?;
    request.responder.send(Answer::Acknowledge).await?;
    Ok(Answer::Revise(Post { menus, buttons, ..report(request, editor, screen).await? }))
}

/// Chooses the fighter that the next tap on the grid moves.
pub(super) async fn lift(request: Request<'_>, id: ItemId, fighter: NameHash) -> Result<Answer, Error> {
    let editor = request.transact(move |access| access.editor(EditorCursor::on(id, fighter))).await?;
    Ok(Answer::UpdateControls(editor.controls(Screen::Grid, None)?))
}

pub(super) async fn place(request: Request<'_>, id: ItemId, fighter: NameHash, cell: Cell) -> Result<Answer, Error> {
    let editor = request.transact(move |access| {
        let editor = access.editor(EditorCursor::on(id, fighter))?.place(cell)?;
        access.keep_drafts(id, &editor).map(|()| editor)
    });
    show(request, editor.await?, Screen::Grid).await
}

/// Makes the open draft the team. From the grid, it keeps the cells that it is shown on.
pub(super) async fn save(request: Request<'_>, id: ItemId, from: Screen) -> Result<Answer, Error> {
    let saved = request.transact(move |access| {
        let (roster, drafts) = access.drafts(id)?;
        let mut editor = TeamEditor::at_start(roster, drafts)?;
        if from == Screen::Grid {
            editor = editor.fix_cells()?;
        }
        access.save_team(&editor.roster, editor.drafts.current())?;
        editor.drafts.note_saved();
        access.keep_drafts(id, &editor)?;
        Ok((access.roster()?, access.receipt()?))
    });
    let (roster, receipt) = saved.await?;
    let post = Post { text: "Saved.".into(), ..versions::team(request, roster, id).await? };
    let share = request.share_button(&post).await?;
    Ok(Answer::Update(receipt.and(share).on(post)))
}

pub(super) async fn tap(
    request: Request<'_>,
    cursor: EditorCursor,
    step: EditorStep,
    fields: Vec<String>,
) -> Result<Answer, Error> {
    let load = async || request.transact(move |access| access.editor(cursor)).await;
    let screen = match step {
        EditorStep::Go => return Ok(Answer::UpdateControls(load().await?.controls(Screen::Builds, None)?)),
        EditorStep::Turn(page) => {
            return Ok(Answer::UpdateControls(load().await?.controls(Screen::Builds, Some(page))?));
        }
        EditorStep::Form => return Ok(Answer::Form(load().await?.form())),
        EditorStep::Mend => return forms::reopen(request, FORM, load().await?.form()).await,
        EditorStep::Show(screen) => return show(request, load().await?, screen).await,
        EditorStep::Save => return save(request, cursor.0, Screen::Builds).await,
        EditorStep::Details => {
            let post = predictions::why(request, load().await?.rematch()?, Side(0)).await?;
            return request.shareable(post).await;
        }
        EditorStep::Share => {
            let editor = load().await?;
            request.defer(Audience::Everyone).await?;
            return Ok(reports::shared(request.caller().id, report(request, editor, Screen::Compare).await?));
        }
        EditorStep::Make(_) | EditorStep::Stats | EditorStep::Reset | EditorStep::Undo => Screen::Builds,
        EditorStep::ResetAll | EditorStep::Open(_) | EditorStep::Copy | EditorStep::Discard => Screen::Compare,
    };
    let edited = request.transact(move |access| {
        let taken: Result<TeamEditor, EditorError> = access.editor(cursor)?.take(step, &fields);
        if let Ok(editor) = &taken {
            access.keep_drafts(cursor.0, editor)?;
        }
        if step == EditorStep::Stats {
            access.guild.keep_form(access.caller().id, FORM, if taken.is_err() { &fields } else { &[] })?;
        }
        Ok(taken)
    });
    match edited.await? {
        Ok(editor) => show(request, editor, screen).await,
        Err(why) if step == EditorStep::Stats => {
            Ok(Answer::Whisper(forms::mendable(&why.to_string(), RosterRoute::Editor(cursor, EditorStep::Mend))))
        }
        Err(why) => Err(why.into()),
    }
}
