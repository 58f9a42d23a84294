//! The form for the game's battle report, and how its figures compare with the simulated fights.

use itertools::Itertools;
use ringside_arena::setup::Setup;
use ringside_engine::{ItemId, Side};
use ringside_message::figures::{chance, counted, grouped, short};
use ringside_message::{Field, Form, Markup, Page, badge};

use crate::calibration::battle_report::{BattleReport, Figures, Placing, Subject};
use crate::route::{ReportStep, RosterRoute};

/// Each side's field has a line for each of its fighters, with any figures that it has had.
pub fn form(id: ItemId, setup: &Setup, report: &BattleReport) -> Form {
    let side = |side: Side| {
        let own = setup.fighters().enumerate().filter(|&(_, (own, _))| own == side);
        let mut lines = own.map(|(member, (_, fighter))| {
            let Figures { damage, healing } = report.fighters.get(member).copied().unwrap_or_default();
            let damage = damage.map(grouped).or(healing.map(|_| "?".into()));
            format!("{}: {}", fighter.name, damage.into_iter().chain(healing.map(grouped)).format(" "))
        });
        let label = format!("{} Damage, then healing (3.2M 150K)", badge(side));
        Field { text: lines.join("\n"), is_required: false, ..Field::new(&format!("side{}", side.0), &label, "") }
    };
    let text = report.rounds.map(|rounds| rounds.to_string()).unwrap_or_default();
    let rounds = Field { text, is_one_line: true, is_required: false, ..Field::new("rounds", "Rounds", "6") };
    Form::new(
        RosterRoute::BattleReport(id, ReportStep::Figures),
        "The game's battle report",
        [rounds, side(Side(0)), side(Side(1))],
    )
}

pub fn page(markup: Markup, setup: &Setup, placings: &[Placing], fights: u32) -> Page {
    let mut page = Page::new("The real fight among ours");
    let usual = placings.iter().filter(|placing| placing.is_usual()).count();
    page.line(markup.bold(&format!("{usual} of {} as we expected", counted(placings.len() as u64, "figure"))));
    let mut last_member = None;
    for placing in placings {
        let (member, verb, figure): (_, _, fn(f64) -> String) = match placing.subject {
            Subject::Rounds => (None, "Rounds:", grouped),
            Subject::Damage(member) => (Some(member), "dealt", short),
            Subject::Healing(member) => (Some(member), "healed", short),
        };
        if let Some((side, fighter)) =
            member.filter(|_| member != last_member).and_then(|member| setup.fighters().nth(member))
        {
            page.line(format!("{} {}", badge(side), markup.bold(&fighter.name)));
        }
        last_member = member;
        let (mark, rarity) = match placing.above {
            _ if placing.is_usual() => ("✅", None),
            above if above > 0.5 => ("🔺", Some(("more", above))),
            above => ("🔻", Some(("less", 1.0 - above))),
        };
        page.line(format!(
            "{mark} {verb} {} (usually {})",
            figure(placing.real),
            placing.usual.map(figure).iter().dedup().format("–")
        ));
        page.lines.extend(
            rarity.map(|(word, share)| markup.small(&format!("{word} than in {} of our fights", chance(share, 0)))),
        );
    }
    page.footer = format!(
        "Usually means in 4 of 5 of {}, so 1 figure in 5 is outside by luck.",
        counted(fights, "simulated fight")
    );
    page
}
