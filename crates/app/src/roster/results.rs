//! How matches really went in the game. A result is held against odds that its recorder was shown.

use std::time::Duration;

use itertools::Itertools;
use ringside_arena::setup::SwitchChoices;
use ringside_engine::stored::{ItemKind, SavedItem};
use ringside_engine::{ItemId, PredictionId, Side};
use ringside_message::{Markup, Post, Route};
use ringside_roster::calibration::RealResult;
use ringside_roster::calibration::export::without_models;
use ringside_roster::forecast::{OddsQuestion, fighter_ids};
use ringside_roster::route::{ReportStep, RosterRoute};
use ringside_roster::view::results::{self, NumberedResult};
use ringside_store::StoredPrediction;

use crate::access::Access;
use crate::{Answer, Denial, Error, Request};

/// A second result for the same sides within this time is asked about, since it is probably of the same match.
const SAME_MATCH: Duration = Duration::from_secs(24 * 60 * 60);
const MAX_CHOICES: usize = 5;

/// What becomes of a result that the same sides have just had.
#[derive(Clone, Copy)]
pub(super) enum Earlier {
    Ask,
    Keep,
    Replace(ItemId),
}

fn result_of(StoredPrediction { id, given_at, prediction, .. }: StoredPrediction, winner: Side) -> RealResult {
    RealResult { odds: id, given_at, prediction, winner, setup: None, report: None }
}

impl Access<'_> {
    /// The results that the member sees, the newest first.
    pub(super) fn results(&self) -> Result<Vec<(SavedItem, RealResult)>, Error> {
        self.admit()?;
        let items = self.guild.items_of_kind(&ItemKind::RESULT)?.into_iter().filter(|item| self.viewer.sees(item));
        let newest_first = items.sorted_by_key(|item| std::cmp::Reverse(item.id));
        Ok(newest_first.map(|item| item.read().map(|result| (item, result))).try_collect()?)
    }

    fn record_result(&self, id: PredictionId, winner: Side, earlier: Earlier) -> Result<Post, Error> {
        let results = self.results()?;
        let odds = self.prediction(id)?;
        if odds.prediction.is_what_if {
            return Err(Denial::WhatIf.into());
        }
        let library = self.library()?;
        let camps = odds.prediction.fighters.iter().flatten().filter_map(|&id| Some(library.get(id)?.camp));
        let camp = odds.asker.private_to.unwrap_or_else(|| self.camp_for(camps));
        let earlier_result = results.iter().map(|(_, result)| result).find(|result| result.odds == id);
        let setup = self.guild.question::<OddsQuestion>(id)?.map(|question| without_models(question.setup));
        let result = RealResult {
            setup: setup.or_else(|| earlier_result?.setup.clone()),
            report: earlier_result.and_then(|earlier| earlier.report.clone()),
            ..result_of(odds, winner)
        };
        let is_twin = |(item, other): &&(SavedItem, RealResult)| {
            let [won, lost] = other.fighters();
            // A side with no stored fighter is known only by its title.
            let is_known = |side: usize| {
                !result.prediction.fighters[side].is_empty()
                    || other.prediction.titles.contains(&result.prediction.titles[side])
            };
            item.age < SAME_MATCH
                && is_known(0)
                && is_known(1)
                && [[won, lost], [lost, won]].contains(&result.fighters())
        };
        let replaced = match (results.iter().find(|(_, other)| other.odds == id), earlier) {
            (Some((item, _)), _) => Some(item),
            (None, Earlier::Replace(old)) => results.iter().map(|(item, _)| item).find(|item| item.id == Some(old)),
            (None, Earlier::Ask) => match results.iter().find(is_twin) {
                Some((item, other)) => {
                    let own = item.id.filter(|_| self.may_change(item));
                    return Ok(results::same_match(&(item.name.clone(), other.clone()), own, &result));
                }
                None => None,
            },
            (None, Earlier::Keep) => None,
        };
        let new = SavedItem { camp, ..SavedItem::new(ItemKind::RESULT, "", self.caller().id, &result) };
        let item = match replaced {
            Some(old) if !self.may_change(old) => return Err(Denial::NotYourResult.into()),
            // It gets the titles of these odds, so it goes where they may be seen.
            Some(old) if old.read::<RealResult>()?.odds != id => {
                SavedItem { id: old.id, name: old.name.clone(), ..new }
            }
            Some(old) => SavedItem { body: new.body, ..old.clone() },
            None => SavedItem { name: self.guild.number_result()?.to_string(), ..new },
        };
        let has_sheets = result.setup.is_some();
        let line = results::line(Markup::Markdown, &(item.name.clone(), result));
        let report = RosterRoute::BattleReport(self.put(item)?, ReportStep::Form)
            .button("Add the battle report")
            .highlighted(true);
        let post = Post::text(format!("Recorded. `/result show` has them all.\n{line}"));
        Ok(self.receipt()?.on(if has_sheets { post.and(report) } else { post }))
    }
}

/// Records a result against the caller's own odds for its match. It asks if they asked for several kinds of odds, or have
/// only seen other people's in this channel.
pub async fn record(request: Request<'_>, winner: String, loser: String) -> Result<Answer, Error> {
    let (user, channel) = (request.caller().id, request.channel);
    let post = request.transact(move |access| {
        let teams = access.members_roster()?.setup([&winner, &loser], SwitchChoices::default())?.0.teams;
        let fighters = teams.each_ref().map(fighter_ids);
        let mut shown = access.guild.predictions_between(&fighters)?;
        shown.retain(|StoredPrediction { asker, .. }| {
            asker.user == user || asker.private_to.is_none() && asker.channel == channel
        });
        // Sketches have no ids, so only the titles tell one such match from another.
        let sketched = teams.iter().filter(|team| team.members.iter().any(|member| member.fighter.id.is_none()));
        shown.retain(|odds| sketched.clone().all(|team| odds.prediction.titles.contains(&team.title())));
        let what_ifs = shown.extract_if(.., |odds| odds.prediction.is_what_if).count();
        let is_own = shown.iter().any(|odds| odds.asker.user == user);
        shown.retain(|odds| !is_own || odds.asker.user == user);
        // Two teams can be builds of the same fighters, and then only their names tell the sides apart.
        let winner_in = |odds: &StoredPrediction| {
            let is_second = if fighters[0] == fighters[1] {
                odds.prediction.titles[1] == teams[0].title()
            } else {
                odds.prediction.fighters[1] == fighters[0]
            };
            Side(is_second.into())
        };
        let kind = |result: &RealResult| {
            (result.prediction.terms.clone(), result.prediction.titles.iter().sorted().join("\n"))
        };
        let latest =
            shown.into_iter().map(|odds| result_of(odds.clone(), winner_in(&odds))).unique_by(kind).collect_vec();
        let results = access.results()?;
        let result_for = |choice: &RealResult| results.iter().find(|(_, result)| result.odds == choice.odds);
        let open = latest.iter().filter(|choice| result_for(choice).is_none()).take(MAX_CHOICES).cloned().collect_vec();
        match (&open[..], latest.first().and_then(result_for)) {
            ([], Some((item, _))) => Err(Denial::HasResult(item.name.clone()).into()),
            ([], None) => Err(if what_ifs > 0 { Denial::WhatIf } else { Denial::NoOdds }.into()),
            ([only], _) if is_own && latest.len() == 1 => access.record_result(only.odds, only.winner, Earlier::Ask),
            _ => Ok(results::choices(&open)),
        }
    });
    Ok(Answer::private(post.await?))
}

/// The Real result button.
pub(super) async fn ask(request: Request<'_>, id: PredictionId) -> Result<Answer, Error> {
    let odds = request.transact(move |access| access.admit().and_then(|()| access.prediction(id))).await?;
    Ok(Answer::private(results::ask(id, &odds.prediction)))
}

pub(super) async fn tap(
    request: Request<'_>,
    id: PredictionId,
    winner: Side,
    earlier: Earlier,
) -> Result<Answer, Error> {
    if !Side::BOTH.contains(&winner) {
        return Err(Denial::UnknownRoute.into());
    }
    request.transact(move |access| access.record_result(id, winner, earlier)).await.map(Answer::Update)
}

pub async fn show(request: Request<'_>) -> Result<Answer, Error> {
    let results = request.transact(|access| access.results()).await?;
    let results: Vec<NumberedResult> = results.into_iter().map(|(item, result)| (item.name, result)).collect();
    request.shareable(Post::page(|markup| results::page(markup, &results))).await
}

pub async fn remove(request: Request<'_>, number: u64) -> Result<Answer, Error> {
    request
        .transact(move |access| {
            let found = access.results()?.into_iter().find(|(item, _)| item.name == number.to_string());
            let (item, _) = found.ok_or(Denial::NoSuchResult(number))?;
            access.remove(item.id.filter(|_| access.may_change(&item)).ok_or(Denial::NotYourResult)?)?;
            Ok(Answer::private(access.receipt()?.on(Post::text("Removed."))))
        })
        .await
}
