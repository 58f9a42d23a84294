//! Skills and effects in plain text, made from their data so that the two cannot disagree.

use itertools::Itertools;
use ringside_message::figures::{capitalized, counted, percent};
use ringside_message::{Markup, Tint};

use crate::content::{
    Apply, Aura, Callcard, Condition, Count, Effect, Kind, Moment, Only, Skill, Trigger, TriggerEvent, Value,
};
use crate::notation::{Aspect, Style, Targets, numeral};

pub fn tag(skill: &Skill) -> &'static str {
    match skill.kind {
        Kind::Action => "",
        Kind::Support | Kind::Mechanic => "[S] ",
        Kind::Interrupt => "[I] ",
        Kind::Reaction => "[R] ",
        Kind::Limit => "[LB] ",
    }
}

/// The colour that the book gives a skill of this kind.
pub fn tint(skill: &Skill) -> Option<Tint> {
    match skill.kind {
        Kind::Action => None,
        Kind::Support => Some(Tint::Green),
        Kind::Mechanic => Some(Tint::ReverseGreen),
        Kind::Interrupt => Some(Tint::White),
        Kind::Reaction => Some(Tint::Yellow),
        Kind::Limit => Some(Tint::Red),
    }
}

/// Writes a skill's accuracy and power, as in `[75%], R30`.
pub fn figures(skill: &Skill) -> Option<String> {
    let hits = if skill.hits > 1 { format!(" ×{}", skill.hits) } else { String::new() };
    let parts =
        [skill.accuracy.map(|accuracy| accuracy.to_string()), skill.power.map(|power| format!("{power}{hits}"))];
    parts.into_iter().flatten().reduce(|accuracy, power| format!("{accuracy}, {power}"))
}

/// Writes a skill's targets and TP, as in `(1E, 1 TP)`. A Limit Break's TP depends on the Groove, and is left out.
pub fn price(skill: &Skill) -> Option<String> {
    let tp = if skill.kind == Kind::Action { format!(", {} TP", skill.tp) } else { String::new() };
    (!skill.is_passive()).then(|| format!("({}{tp})", skill.target))
}

pub fn ratings(card: &Callcard) -> String {
    let [selfless, dangerous, tactical] = card.ratings;
    format!("S{selfless} D{dangerous} T{tactical}")
}

pub fn stats(markup: Markup, figure: impl Fn(Aspect, Style) -> f64) -> String {
    let row = |style: Style| {
        format!("{} {}", style.letter(), Aspect::ALL.map(|aspect| format!("{:>4.0}", figure(aspect, style))).join(" "))
    };
    let head = format!("  {}", Aspect::ALL.map(|aspect| format!("{:>4}", aspect.label())).join(" "));
    markup.block(&[head].into_iter().chain(Style::ALL.map(row)).join("\n"))
}

fn value(value: Value, show: impl Fn(f64) -> String) -> String {
    let (base, per, of) = match value {
        Value::Flat(flat) => return show(flat),
        Value::Counted { base, per, of } => (base, per, of),
    };
    let each = match of {
        Count::Size => "for each HP",
        Count::Spent => "for each point spent",
        Count::Peril => "as the user and the party near defeat",
        Count::Selfless => "for each Selfless",
        Count::Dangerous => "for each Dangerous",
        Count::Tactical => "for each Tactical",
        Count::Distaves => "for each distaff deployed",
    };
    let most = if of == Count::Peril { "up to " } else { "" };
    if base == 0.0 {
        format!("{most}{} {each}", show(per))
    } else {
        format!("{} plus {most}{} {each}", show(base), show(per))
    }
}

fn number(of: Value) -> String {
    value(of, |number| number.to_string())
}

fn status(apply: &Apply) -> String {
    let size = match (apply.level, apply.amount) {
        (_, Some(amount)) => format!("<{}>", number(amount)),
        (Some(Value::Flat(level)), _) => numeral(level as u8),
        (Some(level), _) => format!(" at level {}", number(level)),
        (None, None) => String::new(),
    };
    let lasts = apply.turns.map(|turns| counted(turns, "turn")).or(apply.ticks.map(|ticks| counted(ticks, "tick")));
    let chance = apply.chance.map(|chance| format!(" ({} chance)", percent(chance)));
    format!(
        "{}{size}{}{}",
        apply.status,
        lasts.map(|lasts| format!(" for {lasts}")).unwrap_or_default(),
        chance.unwrap_or_default()
    )
}

/// Words an effect as what its subject does or undergoes.
fn effect(effect: &Effect) -> String {
    match effect {
        Effect::Apply(apply) => format!("gets {}", status(apply)),
        Effect::Remove(status) => format!("loses {status}"),
        Effect::Cure => "loses every ailment".into(),
        Effect::Dispel => "loses every boon but a Limit Mode".into(),
        Effect::Gain { gauge, by: Value::Flat(by) } if *by < 0.0 => format!("loses {} {gauge}", -by),
        Effect::Gain { gauge, by: Value::Flat(by) } => format!("gains {by} {gauge}"),
        Effect::Gain { gauge, by } => format!("gains {gauge} ({})", number(*by)),
        Effect::Ct(Value::Flat(by)) if *by < 0.0 => format!("loses {} CT", -by),
        Effect::Ct(Value::Flat(by)) => format!("gains {by} CT"),
        Effect::Ct(by) => format!("gains CT ({})", number(*by)),
        Effect::Tp(points) => format!("gains {points} TP"),
        Effect::Recover(share) => format!("recovers {} of its HP", percent(*share)),
        Effect::Pay(share) => format!("pays {} of its HP", percent(*share)),
        Effect::Revive(share) => format!("gets up with {} of its HP", percent(*share)),
        Effect::Lose(size) => format!("takes F{size}"),
        Effect::Draw { cards, rank: 0 } => format!("draws {}", counted(*cards, "callcard")),
        Effect::Draw { cards, rank } => format!("draws {} of rank {rank} or more", counted(*cards, "callcard")),
        Effect::Discard => "discards its hand".into(),
        Effect::Deploy(apply) => format!("gets a distaff that gives {}", status(apply)),
        Effect::Reapply => "gets the boons of its distaves again".into(),
        Effect::Recall(_) => "calls its distaves back".into(),
        Effect::Sketch => "has a power or an accuracy copied as a sigil: the last that it used outside a Limit Break, or else its first skill's".into(),
        Effect::Inscribe => "has a sigil written over its next skill that has such a part".into(),
        Effect::Study => "writes its sigils down, which makes them safe".into(),
        Effect::Write => "has a sigil written over the skill that it is using".into(),
        Effect::Dodge => "avoids the attack".into(),
        Effect::Intercept => "has the user take the attack in its place".into(),
        Effect::Weaken(share) => format!("has its attack weakened by {}", value(*share, percent)),
        Effect::Cancel => "has its skill cancelled".into(),
        Effect::CancelDelay => "cancels its Delay".into(),
        Effect::Summon(add) => format!("summons {add}"),
    }
}

pub fn effects(subject: &str, effects: &[Effect]) -> Option<String> {
    (!effects.is_empty()).then(|| format!("{subject} {}.", effects.iter().map(effect).format(" and ")))
}

fn condition(condition: &Condition) -> String {
    match condition {
        Condition::Exhausted => "while Exhausted".into(),
        Condition::NotExhausted => "while not Exhausted".into(),
        Condition::Delayed => "during a Delay".into(),
        Condition::Follows(skills) => format!("right after {}", skills.join(" or ")),
        Condition::NoLimit => "if no Limit Break was used".into(),
        Condition::Resourceful => "if a class resource was gained or spent".into(),
        Condition::SigilsOver(most) => format!("with more than {most} sigils not written down"),
        Condition::Phase(phase) => format!("from phase {phase}"),
    }
}

pub fn trigger(trigger: &Trigger) -> String {
    let event = match trigger.event {
        TriggerEvent::Start => "As the battle starts".into(),
        TriggerEvent::Every(1) => "Every tick".into(),
        TriggerEvent::Every(ticks) => format!("Every {ticks} ticks"),
        TriggerEvent::TurnStart => "As its turn starts".into(),
        TriggerEvent::TurnEnd => "As its turn ends".into(),
        TriggerEvent::Hit => "On a hit".into(),
        TriggerEvent::Kill => "On a kill".into(),
        TriggerEvent::Hurt => "When hurt".into(),
        TriggerEvent::Heal => "On healing".into(),
        TriggerEvent::Support => "On a support or healing skill".into(),
        TriggerEvent::TeamHurt => "When it or an ally is hurt".into(),
        TriggerEvent::TeamDown => "When it or an ally is Downed".into(),
    };
    let chance = trigger.chance.map(|chance| format!("with a chance of {}", value(chance, percent)));
    let when = [event].into_iter().chain(trigger.condition.as_ref().map(condition)).chain(chance).join(", ");
    effects(&format!("{when}, it"), &trigger.does).unwrap_or_default()
}

pub fn aura(aura: &Aura) -> Vec<String> {
    let signed = |share: &f64| format!("{}{}", if *share > 0.0 { "+" } else { "" }, percent(*share));
    let stats = (!aura.stats.is_empty())
        .then(|| format!("{} {}", aura.stats.iter().format(" and "), aura.by.iter().map(signed).format(" / ")));
    let shares = [("damage dealt", aura.dealt), ("damage taken", aura.taken), ("healing", aura.healing)];
    let shares =
        shares.iter().filter(|(_, share)| *share != 0.0).map(|(what, share)| format!("{what} {}", signed(share)));
    let tp = (aura.tp > 0).then(|| format!("TP +{}", aura.tp));
    let figures = stats.into_iter().chain(shares).chain(tp).join(", ");
    let when = aura.condition.as_ref().map(|need| format!(" {}", condition(need))).unwrap_or_default();
    let mut sentences = Vec::new();
    if !figures.is_empty() {
        sentences.push(format!("{}{when}.", capitalized(&figures)));
    }
    sentences.extend(aura.on.iter().map(trigger));
    sentences
}

/// A skill's rules text, a sentence at a time.
pub fn rules(skill: &Skill) -> Vec<String> {
    let moment = |moment: &Moment| match moment {
        Moment::TurnStart => "another unit's turn starts",
        Moment::Cast => "anybody else uses a skill",
        Moment::Threatened => "an attack is aimed at the user",
        Moment::AllyThreatened => "an attack is aimed at an ally",
        Moment::Hurt => "an attack has hurt the user",
        Moment::AllyHurt => "an attack has hurt an ally",
    };
    let cost = skill.cost.as_ref().map(|cost| match cost.all {
        true => format!("Spends all {}, at least {}.", cost.gauge, cost.needs),
        false => format!("Costs {} {}.", cost.needs, cost.gauge),
    });
    let sentences = [
        (!skill.text.is_empty()).then(|| skill.text.clone()),
        (!skill.when.is_empty()).then(|| format!("When {}.", skill.when.iter().map(moment).format(", or "))),
        cost,
        skill.card.then(|| "Spends a callcard.".into()),
        skill.exhaust.then(|| "Exhausts.".into()),
        (skill.delay > 0).then(|| format!("Delay {}.", skill.delay)),
        skill.bonus.map(|bonus| format!("Power +{}.", number(bonus))),
        effects(if skill.target == Targets::User { "The user" } else { "The target" }, &skill.does),
        effects("The user", &skill.own),
        skill.overdraw.map(|scale| format!("May Exhaust for {scale}x power.")),
        skill.only.map(|only| {
            format!("Only on {}.", if only == Only::Downed { "the Downed" } else { "allies with a distaff" })
        }),
        (!skill.needs.is_empty()).then(|| format!("Only {}.", skill.needs.iter().map(condition).format(" and "))),
        (skill.cooldown == 1).then(|| "Once a turn cycle.".into()),
        (skill.cooldown > 1).then(|| format!("Once in {} turn cycles.", skill.cooldown)),
    ];
    sentences.into_iter().flatten().chain(aura(&skill.aura)).collect()
}
