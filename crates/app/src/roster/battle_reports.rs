//! What real results teach: the game's battle report beside the simulated fights, and the export of all results.

use ringside_arena::setup::Setup;
use ringside_arena::worlds::Worlds;
use ringside_engine::odds::{Effort, QUICK_FIGHTS, USUAL_TIME};
use ringside_engine::stored::{ItemKind, SavedItem};
use ringside_engine::{ItemId, Seed};
use ringside_message::figures::counted;
use ringside_message::{Attachment, Post, Route};
use ringside_roster::calibration::RealResult;
use ringside_roster::calibration::battle_report::BattleReport;
use ringside_roster::calibration::export::ResultsFile;
use ringside_roster::forecast::{FightError, OddsQuestion};
use ringside_roster::route::{ReportStep, RosterRoute};
use ringside_roster::view::battle_report as view;

use crate::access::Access;
use crate::forms::{self, FormKind};
use crate::queue::Lane;
use crate::{Answer, Audience, Denial, Error, Request};

const FORM: FormKind = FormKind("battle report");
/// The same report always meets the same fights.
const SEED: Seed = Seed(1);

impl Access<'_> {
    /// A result that the member may change, with its sheets if they may read those.
    fn own_result(&self, id: ItemId) -> Result<(SavedItem, RealResult, Setup), Error> {
        let item = Some(self.item(id)?).filter(|item| item.kind == ItemKind::RESULT).ok_or(Denial::ItemGone)?;
        if !self.may_change(&item) {
            return Err(Denial::NotYourResult.into());
        }
        let result: RealResult = item.read()?;
        let setup = result.setup.clone().ok_or(Denial::NoSheets)?;
        self.check_sheets(&setup)?;
        Ok((item, result, setup))
    }
}

pub(super) async fn tap(
    request: Request<'_>,
    id: ItemId,
    step: ReportStep,
    fields: Vec<String>,
) -> Result<Answer, Error> {
    let (_, result, setup) = request.transact(move |access| access.own_result(id)).await?;
    let form = view::form(id, &setup, &result.report.unwrap_or_default());
    match step {
        ReportStep::Form => return Ok(Answer::Form(form)),
        ReportStep::Mend => return forms::reopen(request, FORM, form).await,
        ReportStep::Figures => {}
    }
    let field = |place: usize| fields.get(place).map_or("", String::as_str);
    let report = match BattleReport::read(&setup, field(0), [field(1), field(2)]) {
        Ok(report) => report,
        Err(why) => {
            forms::keep(request, FORM, fields).await?;
            return Ok(Answer::private(forms::mendable(
                &why.to_string(),
                RosterRoute::BattleReport(id, ReportStep::Mend),
            )));
        }
    };
    let kept = report.clone();
    let saved = request.transact(move |access| {
        let (item, result, _) = access.own_result(id)?;
        let body = SavedItem::new(ItemKind::RESULT, "", item.owner, &RealResult { report: Some(kept), ..result }).body;
        access.put(SavedItem { body, ..item })?;
        access.guild.keep_form(access.caller().id, FORM, &[])?;
        access.roster()
    });
    let roster = saved.await?;
    let job =
        request.run_job(Lane::Odds, Audience::Caller, Effort::new(QUICK_FIGHTS, Some(USUAL_TIME)), move |effort, _| {
            let worlds =
                Worlds::new(&roster.estimator(roster.glossary.content), setup.clone()).map_err(FightError::from)?;
            let odds = worlds.scores(SEED, QUICK_FIGHTS, effort).map_err(FightError::from)?;
            let placings = report.among(&setup, &worlds, &odds.collected);
            Ok(Post::page(|markup| view::page(markup, &setup, &placings, odds.fights)))
        });
    let post = job.await?;
    let share = request.share_button(&post).await?;
    Ok(Answer::private(post.and(RosterRoute::BattleReport(id, ReportStep::Form).button("Correct it")).and(share)))
}

/// The file has only the results whose every sheet the caller may read.
pub async fn export(request: Request<'_>) -> Result<Answer, Error> {
    request.defer(Audience::Caller).await?;
    let found = request.transact(|access| {
        let results = access.results()?;
        let count = results.len();
        let mut readable = Vec::new();
        for (_, result) in results {
            // A result from an earlier version has no copy, but its odds may still have theirs.
            let asked = access.guild.question::<OddsQuestion>(result.odds)?.map(|question| question.setup);
            match result.setup.clone().or(asked).map(|setup| access.check_sheets(&setup).map(|()| setup)) {
                Some(Ok(setup)) => readable.push(RealResult { setup: Some(setup), ..result }),
                None | Some(Err(Error::Refused(_))) => {}
                Some(Err(fault)) => return Err(fault),
            }
        }
        Ok((ResultsFile::new(readable), count))
    });
    let (file, count) = found.await?;
    if file.results.is_empty() {
        return Err(Denial::NothingToExport.into());
    }
    let mut text = format!(
        "{} with the sheets, under no names. `ringside check results.json` plays them under today's rules.",
        counted(file.results.len() as u64, "result")
    );
    if count > file.results.len() {
        text += &format!(
            " Left out: {}, with a sheet that is gone or not open to you, or for lack of room.",
            count - file.results.len()
        );
    }
    Ok(Answer::private(Post::text(text).with(Attachment::text("results.json", serde_json::to_string(&file)?))))
}
