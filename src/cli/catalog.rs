//! `ringside catalog`.

use std::io::Write;

use itertools::Itertools;
use ringside_arena::content::{Card, Content};
use ringside_arena::fighter::GameId;
use serde::Serialize;

use super::Failure;
use super::args::Output;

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
