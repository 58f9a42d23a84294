//! The draft of a sheet from pictures: what was read, what is missing and what looks doubtful.

use itertools::Itertools;
use ringside_arena::content::SkillKind;
use ringside_arena::fighter::{Fighter, SLOTS};
use ringside_arena::stat::Stat;
use ringside_message::figures::counted;
use ringside_message::{Field, Form, Markup, Menu, Page, Post, Route};
use ringside_referee::typed::MAX_NAME;

use super::sheet;
use crate::Glossary;
use crate::paste::{self, Accepted, PasteResult, stat_text};
use crate::route::{RosterRoute, ScreenshotStep};
use crate::screenshots::{Draft, IDENTITY_LABELS, Reading, Row, ShotKind};

/// More missing stats than these are only counted.
const MAX_NAMED: usize = 8;

/// Says why some pictures gave no sheet.
pub fn no_sheet(draft: &Draft) -> &'static str {
    if draft.shows(ShotKind::BySource) {
        "that tab gives each stat by its sources. Send the other one, which has the totals"
    } else {
        "I see no stats there. Send screenshots of the stat list, or of a profile card"
    }
}

/// The doubts, and what is missing.
pub fn remarks(markup: Markup, reading: &Reading) -> Vec<String> {
    let missing = match reading.missing.len() {
        0 => None,
        1..=MAX_NAMED => Some(reading.missing.join(", ")),
        count => Some(counted(count as u64, "other stat")),
    };
    let doubts = reading.doubts.iter().map(|doubt| format!("⚠️ {}.", doubt.message));
    let missing = missing.map(|missing| {
        format!("Not read: {missing}. A shot of those adds them. Otherwise they stay as they were, or are estimated.")
    });
    doubts.chain(missing).map(|line| markup.text(&line)).collect()
}

/// Whether the sheet lacks only what the form for its identity asks.
pub fn lacks_identity(glossary: &Glossary, draft: &Draft, preview: &PasteResult) -> bool {
    let text = paste::read(&draft.text(glossary), glossary);
    preview.accepted.is_empty()
        && (!text.gives("Name") || preview.problems.iter().any(|problem| problem.lacks(&IDENTITY_LABELS)))
}

/// The stored figure that a row would replace, if it was seen and is another.
fn changed_from(before: &Fighter, row: &Row) -> Option<String> {
    let stat = Stat::on_screen().find(|stat| stat.label() == row.label && !before.unseen.stats.contains(stat))?;
    let (old, new) =
        (stat_text(stat, before.sheet[stat]), stat_text(stat, paste::value(&row.value, stat.unit()).ok()?));
    (old != new).then_some(old)
}

fn page(markup: Markup, glossary: &Glossary, draft: &Draft, preview: &PasteResult) -> Page {
    let reading = draft.reading(glossary);
    let mut page = Page::new(format!("Read from {}", counted(draft.pictures() as u64, "picture")));
    match preview.accepted.first() {
        Some(Accepted { fighter, before, .. }) => {
            let verb = if before.is_some() { "Update" } else { "Add" };
            page.line(format!(
                "❓ {verb} {}, {}",
                markup.bold(&fighter.name),
                sheet::standing(glossary.content, fighter)
            ));
        }
        None if lacks_identity(glossary, draft, preview) => {
            let text = paste::read(&draft.text(glossary), glossary);
            let lacking = IDENTITY_LABELS
                .iter()
                .filter(|label| !text.gives(label))
                .map(|label| label.to_lowercase())
                .join(" and ");
            page.line(match text.names().first() {
                Some(name) => {
                    format!("❓ {} is new here. Tap **Whose is it?** and give the {lacking}.", markup.bold(name))
                }
                None => format!("❓ Whose is it? For a new fighter I need the {lacking}."),
            });
        }
        None => {}
    }
    let problems =
        preview.problems.iter().filter(|problem| problem.fighter.is_some() && !problem.lacks(&IDENTITY_LABELS));
    page.lines.extend(problems.map(|problem| markup.text(&format!("❌ {}.", problem.message))));
    page.lines.extend(remarks(markup, &reading));
    page.gap();
    let before = preview.accepted.first().and_then(|accepted| accepted.before.as_ref());
    for row in &reading.rows {
        let mark = if reading.doubts.iter().any(|doubt| doubt.label == Some(row.label)) { " ⚠️" } else { "" };
        let was = before.and_then(|before| changed_from(before, row)).map(|old| format!(" (was {old})"));
        page.line(format!("{} {}{}{mark}", row.label, markup.bold(&row.value), was.unwrap_or_default()));
    }
    for kind in SkillKind::BOTH {
        let names = draft.picked(glossary, kind).iter().map(|skill| skill.name()).join(", ");
        page.lines.extend((!names.is_empty()).then(|| markup.text(&format!("{}s: {names}", kind.word()))));
    }
    page.footer = "Nothing is saved yet. Check it against your screen.".into();
    page
}

/// `preview` is what the draft's text would do to the roster, and `route` gives the meaning of a control.
pub fn post(
    glossary: &Glossary,
    draft: &Draft,
    preview: &PasteResult,
    route: impl Fn(ScreenshotStep) -> RosterRoute,
) -> Post {
    let menu = |(kind, step): (SkillKind, ScreenshotStep)| {
        let Accepted { fighter, before, .. } = preview.accepted.first()?;
        let (picked, offers) = (draft.picked(glossary, kind), draft.offers(glossary, kind, fighter, before.as_ref())?);
        let taken =
            picked.iter().map(|skill| [skill.name().into(), format!("✅ {}", skill.name()), "Take it out".into()]);
        let open = offers.iter().map(|skill| [skill.name(), skill.name(), &skill.class].map(String::from));
        let prompt = match picked.len() {
            SLOTS => format!("Change the {}s", kind.word()),
            count => format!("Add {} {} of {SLOTS}, if you know it", kind.word(), count + 1),
        };
        Some(Menu::new(route(step), &prompt, taken.chain(open))).filter(|menu| !menu.options.is_empty())
    };
    let menus = SkillKind::BOTH.into_iter().zip([ScreenshotStep::Technique, ScreenshotStep::Charm]).filter_map(menu);
    let is_unknown = lacks_identity(glossary, draft, preview);
    let lacks_stats = preview.problems.iter().any(|problem| problem.lacks(&Stat::CORE.map(Stat::label)));
    let can_ask = IDENTITY_LABELS.iter().any(|label| !draft.is_typed(glossary, label));
    let buttons = [
        (!is_unknown && !lacks_stats).then(|| route(ScreenshotStep::Save).button("Save").highlighted(true)),
        can_ask.then(|| route(ScreenshotStep::Identify).button("Whose is it?").highlighted(is_unknown)),
        Some(route(ScreenshotStep::Correct).button("Correct it")),
    ];
    let post = Post { menus: menus.collect(), ..Post::page(|markup| page(markup, glossary, draft, preview)) };
    buttons.into_iter().flatten().fold(post, Post::and)
}

/// The form that asks for those of [`IDENTITY_LABELS`] that were not typed with the pictures.
pub fn identity_form(glossary: &Glossary, draft: &Draft, route: RosterRoute) -> Form {
    let hints = ["As in the game", "A new fighter needs it, as in Guardian", "A new fighter needs it, as in 114"];
    let asked = IDENTITY_LABELS.into_iter().zip(hints).zip(&draft.answers);
    let field = |((label, hint), answer): ((&str, &str), &String)| Field {
        text: answer.clone(),
        is_one_line: true,
        is_required: label == "Name",
        max_length: MAX_NAME as u16,
        ..Field::new(&label.to_lowercase(), label, hint)
    };
    Form::new(route, "Whose sheet is it?", asked.filter(|((label, _), _)| !draft.is_typed(glossary, label)).map(field))
}
