//! Real results, and how well the odds have held.

use ringside_engine::Side;
use ringside_engine::stored::Prediction;
use ringside_message::figures::{chance, counted, rounded_percent};
use ringside_message::{Markup, Page, Post, Route, badge};

use crate::calibration::{Calibration, RealMatch};
use crate::route::RosterRoute;

const MAX_LISTED: usize = 10;
/// With fewer results than this, chance swamps whatever they say.
const ENOUGH_RESULTS: u32 = 20;

pub fn ask(prediction: &Prediction) -> Post {
    let sides = Side::BOTH.into_iter().zip(&prediction.titles);
    let buttons = sides
        .map(|(side, title)| RosterRoute::Result(prediction.id, Some(side)).button(format!("{} {title}", badge(side))));
    Post { buttons: vec![buttons.collect()], ..Post::text("Who won this match in the game?") }
}

/// Describes a prediction's result. Returns `None` while the prediction has no result.
pub fn line(markup: Markup, prediction: &Prediction) -> Option<String> {
    let real_match = RealMatch::of(prediction)?;
    let [winner, loser] =
        [real_match.winner.index(), 1 - real_match.winner.index()].map(|side| &prediction.titles[side]);
    Some(format!(
        "{} {} {} beat {}, and was given {} <t:{}:R>",
        if real_match.is_upset() { "❌" } else { "✅" },
        markup.mono(&format!("#{}", prediction.id.0)),
        markup.bold(winner),
        markup.text(loser),
        chance(real_match.winners_chance(), 0),
        prediction.given_at,
    ))
}

/// `results` come newest first.
pub fn page(markup: Markup, results: &[Prediction]) -> Page {
    let mut page = Page::new("How the odds have held");
    let real_matches: Vec<_> = results.iter().filter_map(RealMatch::of).collect();
    if real_matches.is_empty() {
        page.line("No result yet. Ask `/odds` before a match, and afterwards tap Real result or use `/result record`.");
        return page;
    }
    let record =
        |of: &Calibration| format!("won {} of {}, where the odds expected {:.1}", of.won, of.matches, of.expected);
    let all = Calibration::of(real_matches.iter().copied());
    page.line(markup.bold(&format!("The favourite {}", record(&all))));
    for ((from, to), band) in Calibration::by_band(&real_matches) {
        page.line(format!("At {} to {}: {}", rounded_percent(from, 0), rounded_percent(to, 0), record(&band)));
    }
    page.line(format!("Brier score {:.3}: 0 is perfect, and always saying 50% scores 0.250.", all.brier));
    page.gap();
    page.line(markup.bold("Latest results"));
    page.lines.extend(results.iter().take(MAX_LISTED).filter_map(|result| line(markup, result)));
    if all.matches < ENOUGH_RESULTS {
        page.footer = format!(
            "{} cannot say much, since luck swamps any fewer than {ENOUGH_RESULTS}.",
            counted(all.matches, "result")
        );
    }
    page
}
