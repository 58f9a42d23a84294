//! Statuses in words, and with them Charms and support skills, which are statuses to the engine.

use itertools::Itertools;
use ringside_arena::content::{
    Bonus, Content, DurationClock, Measure, Reapply, Rule, Share, StatBlock, Status, StatusId, StatusKind, Trigger,
    TriggerEvent,
};
use ringside_arena::stat::{Element, Pair, Stat};
use ringside_message::figures;
use ringside_message::figures::{counted, grouped, percent};

use super::Writer;
use super::conditions::{clauses, scaling};
use super::effects::{Referents, amount};

/// A status is called by its label alone, unless one skill has several statuses of that label.
pub fn name<'a>(content: &Content, status: &'a Status) -> &'a str {
    let is_skill = |name: &str| content.skills.values().any(|skill| skill.name() == name);
    let is_version = status.name.split_once(" (").is_some_and(|(_, rest)| is_skill(rest.trim_end_matches(')')));
    if is_version { status.label() } else { &status.name }
}

impl<'a> Writer<'a> {
    /// Names a status, and has it explained later.
    pub(super) fn mention(&mut self, id: StatusId) -> &'a str {
        let status = self.content.status(id);
        if self.statuses.iter().all(|known| known.summary.id != id) {
            self.statuses.push(status);
        }
        name(self.content, status)
    }

    pub(super) fn explain_status(&mut self, status: &'a Status, heading: &str) {
        let kind =
            matches!(status.kind, StatusKind::Buff | StatusKind::Debuff | StatusKind::Ailment | StatusKind::Shield);
        let turns = status.turns.map(|turns| match status.counted {
            _ if turns == 0 => "until the turn ends".into(),
            DurationClock::CreatorEnd | DurationClock::CreatorStart => {
                format!("{} of its giver", counted(turns, "turn"))
            }
            _ => counted(turns, "turn"),
        });
        let terms = [
            kind.then(|| format!("{:?}", status.kind).to_lowercase()),
            turns,
            (status.counted == DurationClock::Cast).then(|| "until the Technique ends".into()),
            status.rounds.map(|rounds| format!("at most {}", counted(rounds, "round"))),
            status.stacks.map(|stacks| format!("up to {stacks} stacks")),
            (status.reapply == Reapply::Extend).then(|| "its turns add up".into()),
            (kind && !status.dispellable).then(|| "cannot be dispelled".into()),
        ];
        let terms = terms.into_iter().flatten().join(", ");
        self.page.gap();
        let heading = self.markup.bold(heading);
        self.page.line(if terms.is_empty() { heading } else { format!("{heading} ({terms})") });
        let lines = self.page.lines.len();
        self.explain_behaviour(status);
        if self.page.lines.len() == lines && status.kind != StatusKind::Shield {
            self.sentence("it does nothing by itself, and other effects may look for it");
        }
    }

    pub(super) fn explain_behaviour(&mut self, status: &'a Status) {
        let (actor, own) =
            if status.kind == StatusKind::Passive { ("the owner", "the owner") } else { ("its giver", "the holder") };
        let referents = Referents {
            actor,
            own,
            other: "the other unit",
            aim: own,
            amount: "that amount",
            element: Element::Physical,
        };
        let each = if status.stacks.is_some() { " for each stack" } else { "" };
        let mut sentences = status.rules.iter().map(|&rule| rule_text(rule).to_owned()).collect_vec();
        if !status.stats.amounts.is_empty() {
            sentences.push(format!("{}{each}", self.stats(&status.stats)));
        }
        if status.movement != 0 {
            sentences.push(format!("Movement {:+}", status.movement));
        }
        sentences.extend(status.lends.iter().map(|loan| {
            let size = self.scale.pair(&loan.percent, &loan.flat, Measure::CasterStatBonus { tapers: loan.tapers });
            format!(
                "{0} rises by {1}",
                loan.stat.label(),
                amount(size, &format!(" of the caster's {}", loan.stat.label()))
            )
        }));
        sentences.extend(status.outranked_by.iter().map(|stronger| format!("it gives way to {}", stronger.name)));
        sentences.extend(
            status.eased_by.iter().map(|(by, share)| {
                format!("it lands {} more often on a unit that is {}", percent(share.get()), by.name)
            }),
        );
        sentences.extend(status.redirect.iter().map(|redirect| {
            let share = percent(redirect.share.get());
            let cut = percent(self.scale.share(&redirect.percent));
            let damage = if redirect.techniques_only { "Technique damage" } else { "damage" };
            let lead = if redirect.def_lead { " plus its lead in DEF" } else { "" };
            format!("{actor} takes {share} of the holder's {damage}, with {cut} damage reduction{lead}")
        }));
        sentences.extend(status.ward.iter().map(|ward| {
            let size = amount(self.scale.pair(&ward.percent, &ward.flat, Measure::Stat(Stat::DamageReduction)), "");
            format!(
                "the first hit over {} of max HP meets {size} damage reduction, which ends it",
                percent(ward.over.get())
            )
        }));
        if status.heals_become.is_some() {
            sentences.push(format!("heals on {own} become a shield"));
        }
        sentences.extend(status.bonuses.iter().map(|bonus| self.bonus(bonus, each, referents)));
        sentences.extend(status.triggers.iter().map(|trigger| self.trigger(trigger, referents)).collect_vec());
        for sentence in &sentences {
            self.sentence(sentence);
        }
    }

    pub(super) fn stats(&self, stats: &StatBlock) -> String {
        let change = |Pair { share, flat }| {
            let sign = |number: f64| if number < 0.0 { '−' } else { '+' };
            let mut parts = Vec::new();
            if share != 0.0 {
                parts.push(format!("{}{}", sign(share), percent(share.abs())));
            }
            if flat != 0.0 {
                parts.push(format!("{}{}", sign(flat), grouped(flat.abs())));
            }
            parts.join(" ")
        };
        stats
            .amounts
            .iter()
            .map(|(stat, size)| format!("{} {}", stat.label(), change(self.scale.stat(*stat, size))))
            .join(", ")
    }

    fn bonus(&self, bonus: &Bonus, each: &str, referents: Referents) -> String {
        let aura = bonus.aura.map(|reach| format!("for allied fighters within {reach}"));
        let when = (!bonus.when.is_empty()).then(|| format!("if {}", clauses(&bonus.when, referents)));
        let scale = bonus.scale.as_ref().map(|by| scaling(by, referents));
        [format!("{}{each}", self.stats(&bonus.stats))].into_iter().chain(aura).chain(scale).chain(when).join(", ")
    }

    fn trigger(&mut self, trigger: &'a Trigger, referents: Referents) -> String {
        let (when, other, amount) = trigger_words(trigger.event);
        let referents =
            Referents { other, amount, aim: if other.is_empty() { referents.own } else { other }, ..referents };
        let span = if trigger.in_one_turn { " in one turn" } else { "" };
        let terms = [
            Some(when.replace("{}", referents.own)),
            (!trigger.when.is_empty()).then(|| format!("if {}", clauses(&trigger.when, referents))),
            trigger.every_hp.map(|step| format!("for each {} of max HP lost{span}", percent(step.get()))),
            (trigger.every > 1).then(|| format!("once in every {} times", trigger.every)),
            (trigger.chance != Share::whole()).then(|| format!("{} of the time", percent(trigger.chance.get()))),
            trigger.scale.as_ref().map(|by| scaling(by, referents)),
            trigger
                .limit
                .map(|(times, turns)| format!("at most {} in {}", figures::times(times), counted(turns, "turn"))),
            trigger.per_battle.map(|times| format!("{} a battle", figures::times(times))),
        ];
        let hits = trigger.hits.iter().map(|hit| self.hit(hit, referents)).join(". Then ");
        format!("{} → {hits}", terms.into_iter().flatten().join(", "))
    }
}

/// Returns the words for when a trigger fires, for the other unit in it, and for its amount.
fn trigger_words(event: TriggerEvent) -> (&'static str, &'static str, &'static str) {
    const AMOUNT: &str = "that amount";
    match event {
        TriggerEvent::Setup => ("from the first moment", "", AMOUNT),
        TriggerEvent::BeforeBattle => ("before the battle", "", AMOUNT),
        TriggerEvent::TurnStart => ("as {}'s turn starts", "", AMOUNT),
        TriggerEvent::AllyTurnStart => ("as an ally's turn starts (only the newest copy counts)", "that ally", AMOUNT),
        TriggerEvent::TurnEnd => ("as {}'s turn ends", "", AMOUNT),
        TriggerEvent::Cast => ("when {} casts a Technique", "the main target", AMOUNT),
        TriggerEvent::CastDone => ("after {} casts a Technique", "the main target", AMOUNT),
        TriggerEvent::Hit => ("on each hit of {}'s Techniques", "the target", "the damage"),
        TriggerEvent::Struck | TriggerEvent::Hurt => {
            ("on each hit that {} takes from a Technique", "the attacker", "the damage")
        }
        TriggerEvent::Attacked => ("after a Technique damages {}", "the attacker", "the damage"),
        TriggerEvent::Healed => ("when {}'s Technique heals", "the healed unit", "the overheal"),
        TriggerEvent::LostHp => ("when {} loses HP", "the attacker", "the loss"),
        TriggerEvent::AllyLostHp => ("when {} or an allied fighter loses HP", "that fighter", "the loss"),
        TriggerEvent::Lethal => ("when {} would fall, it stays at 1 HP", "the attacker", "the overkill"),
        TriggerEvent::AllyLethal => {
            ("when {} or an allied fighter would fall, it stays at 1 HP", "that fighter", "the overkill")
        }
        TriggerEvent::Kill => ("when {} fells a unit", "the fallen unit", "the overkill"),
        TriggerEvent::AllyFell => ("when an allied fighter falls", "that fighter", AMOUNT),
        TriggerEvent::Leaving => ("when {} falls or fades", "", AMOUNT),
        TriggerEvent::Summoned => ("when {} summons a creature", "the summon", AMOUNT),
        TriggerEvent::SummonGone => ("when {}'s summon falls or fades", "the summon", AMOUNT),
        TriggerEvent::SummonTurnEnd => ("as the turn of {}'s summon ends", "the summon", AMOUNT),
        TriggerEvent::Applied => ("when {} applies a status", "the target", AMOUNT),
        TriggerEvent::Gained => ("when it lands", "", AMOUNT),
        TriggerEvent::Ended => ("when it ends", "", "what it held"),
        TriggerEvent::Lost => ("when {} loses a status", "", AMOUNT),
        TriggerEvent::Spent => ("when {} spends stacks", "", AMOUNT),
        TriggerEvent::SettingOff => ("as {} sets off to walk", "", AMOUNT),
        TriggerEvent::Moved => ("when {} walks or leaps", "", AMOUNT),
        TriggerEvent::Displaced => ("when {} changes cell", "", AMOUNT),
        TriggerEvent::EnemyMoved => ("when an enemy walks or leaps", "that enemy", AMOUNT),
        TriggerEvent::EnemyCast => ("when an enemy casts a Technique", "that enemy", AMOUNT),
        TriggerEvent::EnemyTurnEnd => ("as an enemy's turn ends", "that enemy", AMOUNT),
    }
}

fn rule_text(rule: Rule) -> &'static str {
    match rule {
        Rule::CannotMove => "the holder cannot move",
        Rule::CannotCast => "the holder cannot cast",
        Rule::CannotBeMoved => "the holder cannot be pushed or pulled",
        Rule::CooldownsStop => "its cooldowns stand still",
        Rule::Taunt => "the holder closes on its taunter, aims only at it, and cannot help its own side",
        Rule::Frenzy => "the holder attacks a random unit in range, friend or foe, and cannot help its own side",
        Rule::Fear => "the holder counts whoever frightened it as half a target",
        Rule::Stealth => "the holder is not aimed at while an ally is visible, though areas still catch it",
        Rule::ShadowForm => "the holder takes no damage, is not healed and is not aimed at",
        Rule::Marked => "enemies aim at the holder first",
        Rule::Doom => "the holder's Techniques deal double damage to shields and summons",
        Rule::GuidesSpirits => "Blast Spirits fly to where they catch the most enemies",
        Rule::EndsWithCreator => "it ends if its giver falls",
        Rule::RestsWhileAdultIsOut => "it rests while the adult is materialized",
        Rule::SavesFirst => "it goes before any other death save",
        Rule::StopsDebuff => "it stops the next debuff or ailment, which ends it",
    }
}
