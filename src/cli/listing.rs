//! `ringside parse` and `ringside catalog`.

use std::io::Write;
use std::path::Path;

use itertools::Itertools;
use ringside_arena::content::{Card, Content};
use ringside_arena::fighter::GameId;
use ringside_message::Markup;
use ringside_roster::paste::{Accepted, Notes, filled_template, published};
use ringside_roster::view::receipt;
use ringside_roster::{Glossary, paste};
use serde::Serialize;
use serde_json::json;

use super::args::Output;
use super::source::read_input;
use super::{CliError, Failure};

pub fn parse(glossary: &Glossary, file: &Path, format: Output, out: &mut dyn Write) -> Result<(), Failure> {
    let content = glossary.content;
    let reading = paste::read_bytes(&read_input(file, paste::MAX_BYTES)?, glossary).complete(&[]);
    let accepted = || reading.accepted.iter();
    if format.json {
        let notes = |list: fn(&Notes) -> &[String]| {
            let each = |Accepted { fighter, notes, .. }: &Accepted| {
                list(notes).iter().map(|message| json!({ "fighter": fighter.name, "message": message })).collect_vec()
            };
            accepted().flat_map(each).collect_vec()
        };
        let report = json!({
            "fighters": accepted().map(|accepted| published(content, &accepted.fighter)).collect_vec(),
            "corrections": accepted().flat_map(|accepted| &accepted.notes.corrections).collect_vec(),
            "assumptions": notes(|notes| &notes.assumptions),
            "warnings": notes(|notes| &notes.warnings),
            "problems": reading.problems,
            "skipped": reading.skipped.iter().map(|part| json!({ "line": part.line, "text": part.text })).collect_vec(),
            "teams": reading.teams.iter().map(|(_, team)| json!({ "name": team.name, "fighters": team.members.iter().map(|member| &member.name).collect_vec() })).collect_vec(),
        });
        writeln!(out, "{report:#}")?;
    } else {
        for accepted in accepted() {
            writeln!(out, "{}\n", filled_template(content, &accepted.fighter))?;
        }
        writeln!(out, "{}", receipt::page(Markup::Plain, content, &reading, "Read"))?;
    }
    reading.problems.first().map_or(Ok(()), |first| Err(CliError::Paste(first.clone()).into()))
}

#[derive(Serialize)]
struct Entry<'a> {
    id: GameId,
    name: &'a str,
    kind: String,
    class: Option<&'a str>,
    tier: Option<u8>,
    cooldown: Option<u8>,
    fidelity: &'a str,
    note: &'a str,
}

pub fn catalog(content: &Content, format: Output, out: &mut dyn Write) -> Result<(), Failure> {
    let skills = content.skills.values().sorted_by_key(|skill| (skill.tier, &skill.class)).map(|skill| Entry {
        id: skill.id,
        name: skill.name(),
        kind: skill.kind().word().to_lowercase(),
        class: Some(&skill.class),
        tier: Some(skill.tier),
        cooldown: if let Card::Technique(technique) = &skill.card { Some(technique.cooldown) } else { None },
        fidelity: skill.fidelity().word(),
        note: skill.fidelity().reason().unwrap_or_default(),
    });
    let fantomons = content.fantomons.values().map(|pet| Entry {
        id: pet.id,
        name: &pet.name,
        kind: "fantomon".into(),
        class: None,
        tier: None,
        cooldown: None,
        fidelity: pet.fidelity.word(),
        note: pet.fidelity.reason().unwrap_or_default(),
    });
    let entries = skills.chain(fantomons).collect_vec();
    if format.json {
        return Ok(writeln!(out, "{}", serde_json::to_string_pretty(&entries)?)?);
    }
    for Entry { id, name, kind, class, fidelity, note, .. } in &entries {
        let line =
            format!("{:>5}  {name:<24} {kind:<10} {:<12} {fidelity:<12} {note}", id.0, class.unwrap_or_default());
        writeln!(out, "{}", line.trim_end())?;
    }
    let counts = entries.iter().map(|entry| entry.fidelity).sorted().dedup_with_count();
    Ok(writeln!(out, "\n{}", counts.map(|(count, fidelity)| format!("{count} {fidelity}")).format(", "))?)
}
