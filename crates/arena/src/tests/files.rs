//! A host's own content files.

use ringside_engine::files::{ContentError, File};

use super::content;
use crate::content::{Card, Content};
use crate::fighter::GameId;
use crate::scenario::load_with;

fn load(path: &str, text: &str) -> Result<Content, ContentError> {
    load_with(&[File { path: path.into(), text: text.into() }])
}

const PATCH: &str = r#"
[[technique]]
name = "Edge Strike"
id = 10008
cooldown = 7
aim = { at = "unit", range = { diamond = 2 } }

[[technique.hit]]
does = [{ damage = { percent = 50 } }, { inflict = { status = "Stun", chance = 0.5 } }]
"#;

#[test]
fn an_entry_replaces_the_built_in_one_of_its_id_and_changes_the_hash() {
    let patched = load("patch.toml", PATCH).unwrap();
    let skill = &patched.skills[&GameId(10008)];
    assert!(matches!(&skill.card, Card::Technique(technique) if technique.cooldown == 7));
    assert_eq!((&*skill.class, patched.skills.len()), ("Warrior", content().skills.len()));
    assert_ne!(patched.hash, content().hash);
}

#[test]
fn the_manuals_example_adds_a_class_with_two_skills() {
    let example = include_str!("../../../../docs/content.md").split("```").find_map(|block| block.strip_prefix("toml"));
    let patched = load("hexer.toml", example.unwrap()).unwrap();
    assert_eq!(patched.skills.values().filter(|skill| skill.class == "Hexer").count(), 2);
}

#[test]
fn a_mistake_names_the_file_the_key_and_the_cause() {
    for (right, wrong, key, cause) in [
        ("cooldown", "cooldwn", "line 5, technique[0].cooldwn", "unknown field `cooldwn`"),
        ("\"Stun\"", "\"Stunn\"", "technique \"Edge Strike\"", "no status \"Stunn\""),
        ("chance = 0.5", "chance = 50", "technique[0].hit[0].does[1].inflict.chance", "such as 0.3 for 30%"),
        ("percent = 50", "percent = [1, 2]", "damage.percent", "six numbers"),
        ("diamond = 2", "diamond = 99", "technique \"Edge Strike\"", "10"),
        ("damage = { percent = 50 }", "push = { cells = 1, aside = true, inward = true }", "Edge Strike", "either"),
        ("id = 10008", "id = 1", "1", "needs a [class]"),
        ("[[technique.hit]]", "[[technique.hit]", "line 8", "]"),
    ] {
        let refusal = load("patch.toml", &PATCH.replace(right, wrong)).map(drop).unwrap_err().to_string();
        assert!(refusal.starts_with("patch.toml: ") && refusal.contains(key) && refusal.contains(cause), "{refusal}");
    }
}

#[test]
fn a_table_that_is_too_short_is_refused() {
    let refusal = load("tables/skill-ranks.csv", "rank,standard,steep,gentle,weight\n1,1,1,1,1\n")
        .map(drop)
        .unwrap_err()
        .to_string();
    assert!(refusal.starts_with("tables/skill-ranks.csv: "), "{refusal}");
}

#[test]
fn a_rule_that_its_status_cannot_carry_out_is_refused() {
    for (rule, cause) in [("saves_first", "needs a `lethal` trigger"), ("stops_debuff", "cannot be a passive")] {
        let status = format!("[[status]]\nname = \"Odd\"\nkind = \"passive\"\nrules = [\"{rule}\"]");
        let refusal = load("patch.toml", &status).map(drop).unwrap_err().to_string();
        assert!(refusal.contains("status \"Odd\"") && refusal.contains(cause), "{refusal}");
    }
}
