//! A match's odds as a game reports them, and the parts of that report that all games share.

use std::time::Duration;

use itertools::Itertools;
use ringside_engine::odds::spread::Spread;
use ringside_engine::odds::{Effort, Odds};
use ringside_engine::stored::Prediction;
use ringside_engine::{Caveat, Fidelity, FightNumber, PredictionId, RulesId, Seed, Side};
use ringside_message::figures::{bar, capitalized, chance, counted};
use ringside_message::themes::Theme;
use ringside_message::{Button, Markup, Page, Post, badge};
use serde_json::{Value, json};

use crate::Refusal;

/// Which fights some odds are to rest on, and who watches them sharpen.
#[derive(Clone, Copy)]
pub struct OddsRun<'a> {
    pub seed: Seed,
    /// With no number given, fights are played until the odds are sharp enough.
    pub fights: Option<u32>,
    pub effort: &'a Effort,
    pub drafts: Option<&'a dyn Fn(Post)>,
}

impl OddsRun<'_> {
    /// Shows what stands in for the answer while more fights are played.
    pub fn show_draft<C>(&self, title: &str, sides: &[String], odds: &Odds<C>) {
        let Some(show) = self.drafts else { return };
        show(Post::page(|markup| {
            let mut page = shares(markup, title, sides, odds, []);
            page.line("⏳ Sharpening…");
            page
        }));
    }
}

/// A match's odds, in each of the forms that the front ends show.
pub trait OddsReport: Send + Sync {
    fn post(&self, theme: &Theme) -> Post;

    /// Writes the report for a terminal. It may play more fights, for what the command's options ask.
    fn text(&self, effort: &Effort) -> Result<String, Refusal>;

    /// Gives the same report as [`Self::text`], in JSON.
    fn json(&self, effort: &Effort) -> Result<Value, Refusal>;

    fn buttons(&self) -> OddsButtons;
}

/// Makes the rows of buttons under a stored prediction, for a post that is private or not.
pub type PredictionButtons = Box<dyn Fn(PredictionId, bool) -> Vec<Vec<Button>> + Send + Sync>;

/// The buttons under some odds, and what has to be stored for them.
pub enum OddsButtons {
    /// There is one button to watch each of these wins. The request is kept, and is read again at the tap.
    TypicalWins(Vec<(Side, FightNumber)>),
    /// The game makes its own buttons, which lead to a stored prediction. The JSON is all that it needs to play the same
    /// fights again.
    Prediction(Box<Prediction>, Value, PredictionButtons),
}

/// The report of a game that has nothing to add to who wins how often.
pub(crate) struct PlainOdds {
    pub title: String,
    pub sides: Vec<String>,
    pub odds: Odds<()>,
    /// The odds if the first side plays as beginners do, for a game that tells the two apart.
    pub simple: Option<Odds<()>>,
    pub remarks: Vec<String>,
    pub time_limit_hit: Option<Duration>,
}

impl PlainOdds {
    fn page(&self, markup: Markup) -> Page {
        let remarks = self.remarks.iter().cloned().chain(hurried(self.time_limit_hit));
        let mut page = shares(markup, &self.title, &self.sides, &self.odds, remarks);
        if let Some(simple) = &self.simple {
            page.lines[1] += " with careful play";
            let bar = markup.mono(&bar(simple.share(Side(0))));
            page.lines.insert(2, format!("{bar} wins {} with simple play", headline(markup, simple.spread(Side(0)))));
            page.line(
                markup
                    .small("Careful play is Auto's. Simple play always takes the strongest attack, and never reacts."),
            );
        }
        page
    }
}

impl OddsReport for PlainOdds {
    fn post(&self, _: &Theme) -> Post {
        Post::page(|markup| self.page(markup))
    }

    fn text(&self, _: &Effort) -> Result<String, Refusal> {
        Ok(self.page(Markup::Plain).to_string())
    }

    fn json(&self, _: &Effort) -> Result<Value, Refusal> {
        let mut report = shares_json(&self.odds, self.sides.len());
        report["caveats"] = json!([]);
        if let Some(simple) = &self.simple {
            report["simpleWins"] = json!(simple.share(Side(0)));
        }
        Ok(report)
    }

    fn buttons(&self) -> OddsButtons {
        let sides = (0..self.sides.len() as u8).map(Side);
        OddsButtons::TypicalWins(sides.filter_map(|side| Some((side, self.odds.typical_win(side)?))).collect())
    }
}

pub fn odds_title(rules: &RulesId) -> String {
    format!("{} odds", capitalized(rules.as_str()))
}

/// The ends of the range in whole points, rounded outward, and short of certainty.
pub fn range_ends(spread: Spread) -> [f64; 2] {
    let (low, high) = spread.range();
    [(100.0 * low).floor(), (100.0 * high).ceil()].map(|end| end.clamp(1.0, 99.0))
}

/// Writes a chance with its range, as in `62% (40 to 81)`.
pub fn headline(markup: Markup, spread: Spread) -> String {
    let chance = markup.bold(&chance(spread.chance, 0));
    match range_ends(spread) {
        [99.0, _] => format!("{chance} or more"),
        [_, 1.0] => format!("{chance} or less"),
        [low, high] => format!("{chance} ({low} to {high})"),
    }
}

/// Makes the page that odds have under any rules. `remarks` end the footer.
pub fn shares<C>(
    markup: Markup,
    title: &str,
    titles: &[String],
    odds: &Odds<C>,
    remarks: impl IntoIterator<Item = String>,
) -> Page {
    let mut page = Page::new(title);
    for (side, title) in (0..).map(Side).zip(titles) {
        page.line(format!("{} {}", badge(side), markup.bold(title)));
        page.line(format!("{} wins {}", markup.mono(&bar(odds.share(side))), headline(markup, odds.spread(side))));
    }
    let facts = [
        (odds.draws() > 0.0).then(|| format!("Draws {}", chance(odds.draws(), 0))),
        Some(format!("{:.1} rounds on average", odds.mean_rounds())),
        (odds.timed_out > 0).then(|| format!("{} go to the round cap", chance(odds.mean(odds.timed_out.into()), 0))),
    ];
    page.line(facts.into_iter().flatten().join(" · "));
    let method = [counted(odds.fights, "fight"), format!("seed {}", odds.seed.0)];
    page.footer = method.into_iter().chain(remarks).join(" · ");
    page
}

/// The remark on an answer that a time limit cut short.
pub fn hurried(limit: Option<Duration>) -> Option<String> {
    limit.map(|limit| format!("cut short to answer in about {}", counted(limit.as_secs().max(1), "second")))
}

/// Lists the caveats by name alone, since `/desc` and `ringside catalog` have the reasons.
pub fn caveat_lines(caveats: &[Caveat]) -> Vec<String> {
    let (missing, approximate): (Vec<_>, Vec<_>) =
        caveats.iter().partition(|caveat| matches!(caveat.fidelity, Fidelity::Missing(_)));
    let kinds = [("Missing, so it does not act", missing), ("Approximate", approximate)];
    let kinds = kinds.into_iter().filter(|(_, caveats)| !caveats.is_empty());
    kinds.map(|(kind, caveats)| format!("{kind}: {}", caveats.iter().map(|caveat| &caveat.name).format(", "))).collect()
}

/// The keys that odds have under any rules.
pub fn shares_json<C>(odds: &Odds<C>, sides: usize) -> Value {
    let sides = || (0..sides as u8).map(Side);
    let (low, high) = odds.spread(Side(0)).range();
    json!({
        "fights": odds.fights,
        "seed": odds.seed,
        "wins": sides().map(|side| odds.share(side)).collect_vec(),
        "intervals": sides().map(|side| odds.spread(side).interval()).collect_vec(),
        "range": ([(100.0 * low).floor() / 100.0, (100.0 * high).ceil() / 100.0]),
        "draws": odds.draws(),
        "turns": odds.turns,
        "meanRounds": odds.mean_rounds(),
        "typicalWins": sides().map(|side| odds.typical_win(side)).collect_vec(),
    })
}
