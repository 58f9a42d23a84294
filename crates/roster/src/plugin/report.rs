//! The arena's odds as a post, as text and as JSON.

use itertools::Itertools;
use ringside_arena::details::{Details, Measure};
use ringside_arena::estimate::Estimator;
use ringside_arena::event::UnitId;
use ringside_arena::setup::{Member, Setup};
use ringside_arena::worlds::Worlds;
use ringside_engine::odds::{Effort, Odds, Shift};
use ringside_engine::{FightNumber, PredictionId, Side};
use ringside_message::themes::Theme;
use ringside_message::{Button, Markup, Post, Route};
use ringside_referee::Refusal;
use ringside_referee::odds::{OddsButtons, OddsReport, shares_json};
use serde_json::{Value, json};

use crate::forecast::{FightError, MatchForecast, OddsQuestion};
use crate::route::RosterRoute;
use crate::view;

/// An arena match's odds, with what it takes to say more about them.
pub struct ArenaOdds {
    /// The question, with its number of fights set to the number that were played.
    pub question: OddsQuestion,
    pub forecast: MatchForecast,
    pub estimator: Estimator,
    /// The old sheets, with their ages in days.
    pub stale: Vec<(String, u64)>,
    /// The setup before the command's edits, if it made any.
    pub unedited: Option<Setup>,
    pub wants_details: bool,
    pub edition: String,
}

impl ArenaOdds {
    /// Returns what the command's edits did, measured on the same fights.
    fn shift(&self, effort: &Effort) -> Result<Option<Shift>, FightError> {
        let Some(unedited) = self.unedited.clone() else { return Ok(None) };
        let before = self.question.wins(&Worlds::new(&self.estimator, unedited)?, effort)?;
        Ok(Some(self.forecast.odds.shift_from(&before)))
    }

    fn details(&self, effort: &Effort) -> Result<Option<Odds<Details>>, FightError> {
        self.wants_details.then(|| self.question.details(&self.forecast.worlds, effort)).transpose()
    }
}

impl OddsReport for ArenaOdds {
    fn post(&self, theme: &Theme) -> Post {
        let picture = view::picture::teams::odds(self.forecast.worlds.central().setup(), &self.forecast.odds);
        Post::page(|markup| view::odds::summary(markup, &self.forecast, &self.stale)).with(picture.png("odds", theme))
    }

    fn text(&self, effort: &Effort) -> Result<String, Refusal> {
        let markup = Markup::Plain;
        let setup = self.forecast.worlds.central().setup();
        let parts = [
            self.shift(effort)?
                .map(|shift| format!("With the edits, the first side's wins go {}", view::odds::shift(markup, shift))),
            Some(view::odds::page(markup, &self.forecast, &self.stale).to_string()),
            self.details(effort)?.map(|details| view::details::page(markup, setup, &details).to_string()),
        ];
        Ok(parts.into_iter().flatten().join("\n\n"))
    }

    fn json(&self, effort: &Effort) -> Result<Value, Refusal> {
        let mut report = summary(&self.forecast, &self.question.setup);
        report["estimates"] = json!(self.question.swings(&self.estimator)?);
        report["edit"] = json!(self.shift(effort)?);
        report["stale"] = self.stale.iter().map(|(name, days)| json!({ "name": name, "days": days })).collect();
        if let Some(details) = self.details(effort)? {
            add_details(&mut report, units(&self.forecast.worlds, &self.question.setup), &details);
            report["why"] =
                json!(view::why::lines(Markup::Plain, self.forecast.worlds.central().setup(), &details, Side(0)));
        }
        Ok(report)
    }

    fn buttons(&self) -> OddsButtons {
        let odds = &self.forecast.odds;
        let favourite = Side(u8::from(odds.share(Side(1)) > odds.share(Side(0))));
        let fight = self.question.typical_wins[favourite.index()];
        let prediction = self.question.prediction(odds.share(Side(0)), self.edition.clone());
        let is_real = !prediction.is_what_if;
        let buttons = Box::new(move |id, is_private| buttons(id, fight, is_private, is_real));
        OddsButtons::Prediction(Box::new(prediction), json!(self.question), buttons)
    }
}

/// Watch shows a typical win of the favourite's. A thread is public, so under private odds it is told in private.
fn buttons(id: PredictionId, fight: Option<FightNumber>, is_private: bool, is_real: bool) -> Vec<Vec<Button>> {
    let watch = if is_private { RosterRoute::Read } else { RosterRoute::Watch };
    let buttons = [
        Some(RosterRoute::Details(id).button("Why")),
        Some(RosterRoute::Improve(id).button("Improve").highlighted(true)),
        fight.map(|fight| watch(id, fight).button("Watch")),
        is_real.then(|| RosterRoute::Result(id, None).button("Real result")),
    ];
    vec![buttons.into_iter().flatten().collect()]
}

/// Returns the members in the order in which they were named.
fn units<'a>(worlds: &Worlds, asked: &'a Setup) -> Vec<(UnitId, Side, &'a Member)> {
    asked
        .members()
        .filter_map(|(side, member)| Some((worlds.unit(side, &member.fighter.name)?, side, member)))
        .collect()
}

fn summary(MatchForecast { worlds, odds, key_unknowns, .. }: &MatchForecast, asked: &Setup) -> Value {
    let matchup = worlds.central();
    let fighters = units(worlds, asked).into_iter().map(|(unit, side, member)| {
        let score = odds.collected.scores()[unit.index()];
        json!({
            "name": member.fighter.name,
            "side": side,
            "estimated": member.fighter.is_estimated(),
            "edited": member.is_edited,
            "survival": odds.mean(score.survived as f64),
            "damage": odds.mean(score.damage as f64),
            "healing": odds.mean(score.healing as f64),
        })
    });
    let mut report = shares_json(odds, Side::BOTH.len());
    report["governor"] = json!(matchup.governor());
    report["hangsOn"] = key_unknowns.iter().map(|&unknown| view::unknowns::name(matchup.setup(), unknown)).collect();
    report["fighters"] = fighters.collect();
    report["caveats"] = matchup.caveats().iter().map(ToString::to_string).collect();
    report
}

fn add_details(report: &mut Value, units: Vec<(UnitId, Side, &Member)>, odds: &Odds<Details>) {
    for (place, (unit, side, _)) in units.into_iter().enumerate() {
        let fighter = &mut report["fighters"][place];
        let fall = odds.collected.first_fall(unit, side);
        fighter["skills"] = odds
            .collected
            .skills(unit, Measure::Dealt)
            .map(|(skill, damage)| (skill, odds.mean(damage as f64)))
            .collect();
        fighter["fallsFirst"] = json!(fall.as_ref().map_or(0.0, |fall| odds.mean(fall.fights.into())));
        fighter["fallsFirstRound"] = json!(fall.map(|fall| fall.mean_round));
    }
    let lengths = odds.collected.lengths.iter();
    report["lengths"] = lengths
        .map(|((rounds, winner), fights)| json!({ "rounds": rounds, "winner": winner, "fights": fights }))
        .collect();
}
