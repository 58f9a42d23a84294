//! Real results, and how well the odds have held.

use ringside_engine::stored::Prediction;
use ringside_engine::{ItemId, PredictionId, Side};
use ringside_message::figures::{chance, counted, rounded_percent};
use ringside_message::{Markup, Page, Post, Route, badge, clip};

use crate::calibration::{Calibration, RealMatch, RealResult};
use crate::route::RosterRoute;

const MAX_LISTED: usize = 10;
/// With fewer results than this, chance swamps whatever they say.
const ENOUGH_RESULTS: usize = 20;

/// A result with the number that users know it by.
pub type NumberedResult = (String, RealResult);

pub fn ask(id: PredictionId, prediction: &Prediction) -> Post {
    let sides = Side::BOTH.into_iter().zip(&prediction.titles);
    let buttons =
        sides.map(|(side, title)| RosterRoute::Result(id, Some(side)).button(format!("{} {title}", badge(side))));
    Post { buttons: vec![buttons.collect()], ..Post::text("Who won this match in the game?") }
}

/// Asks which of some odds a result is to be held against. Each comes as the result that it would make.
pub fn choices(choices: &[RealResult]) -> Post {
    let markup = Markup::Markdown;
    let mut lines = vec!["Which odds were for the real match?".to_owned()];
    let mut buttons = Vec::new();
    for (number, result) in (1..).zip(choices) {
        let Prediction { titles, terms, .. } = &result.prediction;
        let chance = chance(RealMatch::of(result).winners_chance(), 0);
        let terms = if terms.is_empty() { String::new() } else { format!(" ({terms})") };
        let text = format!("{chance} for {}{terms}", clip(&titles[result.winner.index()], 60));
        lines.push(format!("{number}. {} <t:{}:R>", markup.text(&text), result.given_at));
        buttons.push(RosterRoute::Result(result.odds, Some(result.winner)).button(format!("{number}: {chance}")));
    }
    Post { buttons: vec![buttons], ..Post::text(lines.join("\n")) }
}

/// Asks about a result when its match has just had one. `earlier_id` is given if the user may take that one back.
pub fn same_match(earlier: &NumberedResult, earlier_id: Option<ItemId>, new: &RealResult) -> Post {
    let (odds, winner) = (new.odds, new.winner);
    let is_opposite = earlier.1.fighters() != new.fighters();
    let mut text = format!("These sides already have a result:\n{}\n", line(Markup::Markdown, earlier));
    text += match (is_opposite, earlier_id) {
        (false, _) => "If yours is of that match, it is counted already.",
        (true, Some(_)) => "Was that wrong, or did they meet again?",
        (true, None) => "If that is wrong, whoever recorded it or a server manager can change it.",
    };
    let correction =
        earlier_id.filter(|_| is_opposite).map(|id| RosterRoute::Correct(id, odds, winner).button("Correct it"));
    let buttons = correction.into_iter().chain([RosterRoute::Rematch(odds, winner).button("They met again")]);
    Post { buttons: vec![buttons.collect()], ..Post::text(text) }
}

pub fn line(markup: Markup, (number, result): &NumberedResult) -> String {
    let real_match = RealMatch::of(result);
    let [winner, loser] =
        [result.winner.index(), 1 - result.winner.index()].map(|side| &result.prediction.titles[side]);
    format!(
        "{} {} {} beat {}, and was given {} <t:{}:R>",
        if real_match.is_upset() { "❌" } else { "✅" },
        markup.mono(&format!("#{number}")),
        markup.bold(winner),
        markup.text(loser),
        chance(real_match.winners_chance(), 0),
        result.given_at,
    )
}

/// How often the favourite won, in all and in each band of its chance.
pub(super) fn calibration_lines(markup: Markup, real_matches: &[RealMatch]) -> Vec<String> {
    let record =
        |of: &Calibration| format!("won {} of {}, where the odds expected {:.1}", of.won, of.matches, of.expected);
    let all = Calibration::of(real_matches.iter().copied());
    let bands = Calibration::by_band(real_matches).map(|((from, to), band)| {
        format!("At {} to {}: {}", rounded_percent(from, 0), rounded_percent(to, 0), record(&band))
    });
    let score = format!("Brier score {:.3}: 0 is perfect, and always saying 50% scores 0.250.", all.brier);
    [markup.bold(&format!("The favourite {}", record(&all)))].into_iter().chain(bands).chain([score]).collect()
}

/// `results` come newest first.
pub fn page(markup: Markup, results: &[NumberedResult]) -> Page {
    let mut page = Page::new("How the odds have held");
    let real_matches: Vec<_> = results.iter().map(|(_, result)| RealMatch::of(result)).collect();
    if real_matches.is_empty() {
        page.line("No result yet. Ask `/odds` before a match, and afterwards tap Real result or use `/result record`.");
        return page;
    }
    page.lines.extend(calibration_lines(markup, &real_matches));
    page.gap();
    page.line(markup.bold("Latest results"));
    page.lines.extend(results.iter().take(MAX_LISTED).map(|result| line(markup, result)));
    if results.len() < ENOUGH_RESULTS {
        page.footer = format!(
            "{} cannot say much, since luck swamps any fewer than {ENOUGH_RESULTS}.",
            counted(results.len() as u64, "result")
        );
    }
    page
}
