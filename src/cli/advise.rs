//! `ringside advise`.

use std::io::Write;

use itertools::Itertools;
use ringside_arena::content::Content;
use ringside_arena::fighter::Equipped;
use ringside_arena::setup::Team;
use ringside_engine::Side;
use ringside_message::Markup;
use ringside_roster::advice::{Advice, AdviceRequest, CONFIDENCE, MeasuredChange, Reply, Step, Topic};
use ringside_roster::{options, view};
use serde_json::{Value, json};

use super::args::{AdviceArgs, Advise, SwapArgs};
use super::jobs::run_job;
use super::{Failure, Terminal, note};

pub fn advise(terminal: &Terminal, asked: &Advise, out: &mut dyn Write) -> Result<(), Failure> {
    let (AdviceArgs { side, against, lock, study }, topic, without) = match asked {
        Advise::Build(SwapArgs { asked, assume, without }) => (asked, Topic::Build { assume: *assume }, &without[..]),
        Advise::Loadout(SwapArgs { asked, assume, without }) => {
            (asked, Topic::Loadout { assume: *assume }, &without[..])
        }
        Advise::Formation(asked) => (asked, Topic::Formation, &[][..]),
        Advise::Lineup { asked, shortlist } => (asked, Topic::Lineup { shortlist: shortlist.clone() }, &[][..]),
        Advise::Stats { asked, fighter } => (asked, Topic::Stats { fighter: fighter.clone() }, &[][..]),
    };
    let glossary = terminal.glossary()?;
    let mut roster = terminal.roster(&study.source)?;
    for text in without {
        options::leave_out(glossary, &mut roster, text)?;
    }
    let request = AdviceRequest {
        topic,
        team: side.clone(),
        against: against.clone(),
        lock: lock.join(", "),
        switches: options::switches(&terminal.options),
        seed: study.seed.or_fresh(),
    };
    let mut corrections = Vec::new();
    let brief = request.brief(glossary.content, &roster, &mut corrections)?;
    note(view::odds::correction_notes(&corrections));
    let (advice, seconds) =
        run_job(study.threads, study.effort(request.topic.usual_fights()), |effort| brief.advise(effort, &|_, _| ()))?;
    if study.output.json {
        Ok(writeln!(out, "{:#}", report(&advice, seconds))?)
    } else {
        Ok(writeln!(out, "{}", view::advice::page(Markup::Plain, &advice))?)
    }
}

fn report(advice: &Advice, seconds: f64) -> Value {
    let brief = &advice.brief;

    let reply = |reply: &Reply| json!({ "opponent": reply.before.title(), "changes": changes(brief.content, &reply.steps, [&reply.before, &reply.after]), "wins": reply.wins });
    let finding = |finding: &MeasuredChange| {
        json!({
            "changes": changes(brief.content, &finding.steps, [&brief.team, &finding.team]),
            "helps": finding.helps,
            "hurts": finding.hurts,
            "wins": finding.wins,
            "hpMargin": finding.hp_margin,
            "winsByOpponent": finding.by_opponent,
            "why": view::advice::why(&finding.reasons),
            "reply": finding.reply.as_ref().map(reply),
        })
    };
    json!({
        "team": brief.team.title(),
        "opponents": brief.opponents.iter().map(Team::title).collect_vec(),
        "wins": advice.wins,
        "hpMargin": advice.hp_margin,
        "winsByOpponent": advice.by_opponent,
        "reply": advice.reply.as_ref().map(reply),
        "confidence": CONFIDENCE,
        "rankedBy": advice.metric,
        "findings": advice.findings.iter().map(finding).collect_vec(),
        "together": advice.together.as_ref().map(finding),
        "tried": advice.tried,
        "measured": advice.measured,
        "fights": advice.played,
        "seed": brief.seed,
        "seconds": seconds,
        "cutShort": advice.time_limit_hit.is_some(),
        "caveats": advice.caveats.iter().map(ToString::to_string).collect_vec(),
    })
}

fn changes(content: &Content, steps: &[Step], teams: [&Team; 2]) -> Vec<Value> {
    steps.iter().map(|step| change(content, step, teams)).collect()
}

fn change(content: &Content, step: &Step, [before, after]: [&Team; 2]) -> Value {
    let name = |skill: &Equipped| content.skills.get(&skill.id).map(|skill| skill.name());
    let fighter = |member: usize| &before.members[member].fighter;
    let mut change = match step {
        &Step::Swap { member, kind, place, skill, is_assumed } => json!({
            "type": "swap", "fighter": fighter(member).name, "kind": kind, "slot": place + 1,
            "from": fighter(member).loadout(kind).get(place).and_then(name), "to": name(&skill),
            "rank": skill.rank.to_string(), "level": skill.level, "assumed": is_assumed,
        }),
        &Step::Reorder { member, .. } => json!({
            "type": "order", "fighter": fighter(member).name,
            "techniques": after.members[member].fighter.techniques.iter().map(name).collect_vec(),
        }),
        &Step::Fantomon { member, pet } => json!({
            "type": "fantomon", "fighter": fighter(member).name,
            "from": fighter(member).pet.map(|old| view::advice::skill_name(content, old.id)),
            "to": view::advice::skill_name(content, pet.id), "assumed": true,
        }),
        Step::Place(_) | Step::Lineup(_) => json!({
            "type": if step.cells().is_some() { "formation" } else { "lineup" },
            "fighters": after.members.iter().map(|member| &member.fighter.name).collect_vec(),
            "cells": after.cells(content, Side(0)).ok(),
        }),
        &Step::Raise { member, stat, by } => {
            json!({ "type": "stat", "fighter": fighter(member).name, "stat": stat.label(), "by": by })
        }
    };
    change["text"] = view::advice::step(Markup::Plain, content, step, [before, after]).into();
    change
}
