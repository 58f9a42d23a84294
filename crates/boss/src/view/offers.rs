//! A unit's legal choices, named for a menu and for typing.

use itertools::Itertools;
use ringside_engine::Seat;
use ringside_message::figures::counted;
use ringside_message::{MAX_OPTIONS, OPTION_LIMIT, clip};
use ringside_referee::plugin::{Controls, END_TURN, OfferedChoice, PanelPlace};

use super::{hint, wording};
use crate::battle::legal::Hindrance;
use crate::content::{Kind, Skill};
use crate::notation::Targets;
use crate::{Choice, Matchup, State, StateView, Use};

fn shelf(skill: &Skill, chosen: &Use) -> &'static str {
    if skill.kind == Kind::Limit || chosen.boost.is_some() {
        "Limit Break or boost"
    } else if skill.is_attack() {
        "Attack"
    } else {
        "Other skills"
    }
}

/// `Skill`, `Skill at Target`, and each of those `with` what is added to it.
fn spellings(skill: &str, targets: &[String], extras: &[String]) -> Vec<String> {
    let aimed = targets.iter().flat_map(|target| ["at ", "on ", ""].map(|word| format!("{skill} {word}{target}")));
    let plain = [skill.to_owned()].into_iter().chain(aimed).collect_vec();
    let added = plain
        .iter()
        .cartesian_product(extras)
        .flat_map(|(phrase, extra)| [format!("{phrase} with {extra}"), format!("{phrase} {extra}")]);
    added.chain(plain.clone()).collect()
}

/// Boosted uses come last, so a bare name never spends a gauge that it need not.
fn offers(view: StateView, seat: Seat) -> Vec<OfferedChoice<Choice>> {
    let legal = view.legal(seat);
    let uses = legal
        .iter()
        .filter_map(|choice| if let Choice::Use(chosen) = choice { Some((chosen, view.worth(chosen))) } else { None });
    let key = |chosen: &Use| (chosen.boost.is_some(), chosen.unit, chosen.skill);
    let uses = uses
        .sorted_by(|a, b| key(a.0).cmp(&key(b.0)).then(b.1.total_cmp(&a.1)))
        .map(|(chosen, _)| chosen)
        .collect_vec();
    let shelf_of = |chosen: &Use| shelf(view.skill(chosen.unit, chosen.skill), chosen);
    let mut offers = Vec::new();
    for (_, ways) in &uses.iter().chunk_by(|chosen| key(chosen)) {
        for (rank, &chosen) in ways.enumerate() {
            let skill = view.skill(chosen.unit, chosen.skill);
            let extras = view.extras(chosen);
            let neighbours = uses.iter().filter(|other| shelf_of(other) == shelf_of(chosen));
            let has_room = neighbours.clone().count() <= MAX_OPTIONS
                || rank < MAX_OPTIONS / neighbours.map(|other| key(other)).dedup().count();
            let is_aimed = matches!(skill.target, Targets::Some { count: Some(_), .. });
            let targets =
                if is_aimed { chosen.targets.iter().map(|unit| view.name(unit)).collect_vec() } else { Vec::new() };
            let parts = [
                (view.state.window().is_some() && view.is_add(chosen.unit))
                    .then(|| format!("{}:", view.name(chosen.unit))),
                Some(skill.name.clone()),
                (!extras.is_empty()).then(|| format!("({})", extras.join(" + "))),
                is_aimed.then(|| format!("→ {}", targets.join(" + "))),
            ];
            let numbers = chosen.targets.iter().map(|unit| (unit.0 + 1).to_string());
            let mut names = [targets.join(" and ")].into_iter().chain(targets).chain(numbers).collect_vec();
            names.extend(chosen.targets.iter().filter_map(|unit| view.kit(unit).class).map(String::from));
            if chosen.targets.contains(view.boss()) {
                names.push("boss".into());
            }
            offers.push(OfferedChoice {
                choice: Choice::Use(*chosen),
                shelf: if has_room { PanelPlace::Menu(shelf_of(chosen)) } else { PanelPlace::Hidden },
                label: clip(&parts.into_iter().flatten().join(" "), OPTION_LIMIT),
                detail: detail(view, chosen),
                spellings: spellings(&skill.name, &names, &extras),
            });
        }
    }
    let label = if view.state.window().is_some() { "Pass" } else { END_TURN[0] };
    let pass = OfferedChoice {
        choice: Choice::Pass,
        shelf: PanelPlace::Button,
        label: label.into(),
        detail: String::new(),
        spellings: END_TURN.map(String::from).into(),
    };
    if legal.contains(&Choice::Pass) {
        offers.push(pass);
    }
    offers.into_iter().unique_by(|offer| offer.label.clone()).collect()
}

/// Describes a use in one line. The price comes first, since a menu cuts a long line short.
fn detail(view: StateView, chosen: &Use) -> String {
    let skill = view.skill(chosen.unit, chosen.skill);
    let card = view.chosen_card(chosen).map(|card| wording::ratings(&view.matchup.content.callcards[card.callcard]));
    let tp = (!skill.is_off_turn()).then(|| format!("{} TP", view.tp(chosen)));
    let rules = wording::rules(skill).join(" ");
    let rules = (!rules.is_empty()).then_some(rules);
    let cooldown = (skill.cooldown > 1).then(|| format!("cooldown {}", skill.cooldown));
    [tp, cooldown, card, rules.or(wording::figures(skill))].into_iter().flatten().join(" · ")
}

fn phrases(view: StateView, seat: Seat) -> Vec<String> {
    let Some(unit) = view.state.ids().find(|&unit| view.seat(unit) == seat) else { return Vec::new() };
    let classes = view.present().filter_map(|unit| view.kit(unit).class).chain(["boss"]).map(String::from);
    let names = view.present().map(|unit| view.name(unit)).chain(classes).unique().collect_vec();
    let spends = view.kit(unit).groove.into_iter().flat_map(|groove| &groove.spend).map(|spend| spend.name.clone());
    let extras = spends.chain(["Exhaust".into()]).collect_vec();
    let skills = view.kit(unit).skills.iter().filter(|skill| !skill.is_passive() && !skill.is_off_turn()).collect_vec();
    let aimed = skills.iter().flat_map(|skill| spellings(&skill.name, &names, &extras).into_iter().rev());
    skills.iter().map(|skill| skill.name.clone()).chain(END_TURN.map(String::from)).chain(aimed).collect()
}

fn closed_choices(view: StateView, seat: Seat) -> Vec<(String, String)> {
    let rule = |hindrance| match hindrance {
        Hindrance::OffTurnOnly => "is a reaction, so you are asked when it can be used".to_owned(),
        Hindrance::OwnTurnOnly => "can be used only in your own turn".to_owned(),
        Hindrance::OnceATurn => "can be used only once a turn".to_owned(),
        Hindrance::OneLimitBreak => "is a Limit Break, and a turn has only one".to_owned(),
        Hindrance::Cooldown(turns) => format!("is on cooldown for {}", counted(turns, "turn")),
        Hindrance::Exhausted => "cannot be used while you have Exhaust".to_owned(),
        Hindrance::Gauge => "needs more of its gauge than you have. /status shows that".to_owned(),
        Hindrance::Tp { needs, has } => format!("costs {needs} TP, and you have {has}"),
        Hindrance::Conditions => "has no target, or needs something that is not there. /desc has its rules".to_owned(),
    };
    let units = view.choosers().filter(|&unit| view.seat(unit) == seat);
    let skills =
        units.flat_map(|unit| (0..).zip(&view.kit(unit).skills).map(move |(place, skill)| (unit, place, skill)));
    let usable = skills.filter(|(.., skill)| !skill.is_passive());
    usable.filter_map(|(unit, place, skill)| Some((skill.name.clone(), rule(view.hindrance(unit, place)?)))).collect()
}

fn occasion(view: StateView) -> String {
    let Some((cast, has_landed)) = view.pending() else {
        return view
            .state
            .acting()
            .map(|(unit, _)| format!("{} is about to act.", view.name(unit)))
            .unwrap_or_default();
    };
    let skill = view.skill(cast.unit, cast.skill);
    let targets = cast.targets.iter().map(|unit| view.name(unit)).join(", ");
    let figures = wording::figures(skill).map(|figures| format!(" ({figures})")).unwrap_or_default();
    format!(
        "{}'s {}{figures} {} {targets}.",
        view.name(cast.unit),
        skill.name,
        if has_landed { "has reached" } else { "is aimed at" }
    )
}

impl Controls for Matchup {
    const GIVES_HINTS: bool = true;

    fn forecast(&self, state: &State, _: Seat, choice: &Choice) -> Option<String> {
        if let Choice::Use(chosen) = choice { hint::forecast(self.view(state), chosen) } else { None }
    }

    fn reason(&self, state: &State, seat: Seat, choice: &Choice) -> Option<String> {
        Some(hint::reason(self.view(state), seat, choice))
    }

    fn offers(&self, state: &State, seat: Seat) -> Vec<OfferedChoice<Choice>> {
        offers(self.view(state), seat)
    }

    fn phrases(&self, state: &State, seat: Seat) -> Vec<String> {
        phrases(self.view(state), seat)
    }

    fn closed_choices(&self, state: &State, seat: Seat) -> Vec<(String, String)> {
        closed_choices(self.view(state), seat)
    }

    fn actor(&self, state: &State, seat: Seat) -> Option<String> {
        let view = self.view(state);
        let (unit, tp) = state.acting()?;
        (view.seat(unit) == seat && state.window().is_none()).then(|| format!("{} ({tp} TP)", view.name(unit)))
    }

    fn occasion(&self, state: &State) -> String {
        occasion(self.view(state))
    }

    fn reactions(&self, seat: Seat) -> Vec<String> {
        self.kits
            .iter()
            .filter(|kit| kit.seat == seat)
            .flat_map(|kit| &kit.skills)
            .filter(|skill| skill.is_off_turn())
            .map(|skill| skill.name.clone())
            .collect()
    }
}
