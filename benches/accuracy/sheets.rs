//! The real sheets, and the templates that show more or less of one.

use std::collections::{BTreeMap, HashMap};

use itertools::Itertools;
use serde::Deserialize;

use super::CORE;

/// The ranks of the whole sheets, from the seventh on.
const RANKS: [&str; 6] = ["Expert I", "Expert II", "Expert III", "Champion I", "Champion II", "Champion III"];
/// Each quality's first skill rank.
const QUALITIES: [(u8, &str); 6] =
    [(1, "Rare"), (3, "Epic"), (6, "Legendary"), (10, "Mythic"), (16, "Divine"), (24, "Immortal")];
/// No percentage is this large as a share, and no stat in points is this small but 0.
const LEAST_POINTS: f64 = 20.0;

#[derive(Deserialize)]
pub struct Sheet {
    class: String,
    level: u16,
    pub rank: u8,
    pub rating: u64,
    skill_level: u16,
    fantomon: Option<u32>,
    #[serde(default)]
    techniques: Vec<(u32, u8)>,
    #[serde(default)]
    charms: Vec<(u32, u8)>,
    pub stats: BTreeMap<String, f64>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Shown {
    Whole,
    CoreAndSkillNames,
    Rating,
}

impl Sheet {
    pub fn is_whole(&self) -> bool {
        !self.techniques.is_empty()
    }

    /// `names` are those of the skills and Fantomons.
    pub fn template(&self, name: char, shown: Shown, names: &HashMap<u32, String>) -> String {
        let mut lines = vec![format!("Name: {name}\nClass: {}\nLevel: {}", self.class, self.level)];
        if shown != Shown::CoreAndSkillNames {
            lines.push(format!("Rating: {}", self.rating));
        }
        if shown == Shown::Whole {
            lines.push(format!("Rank: {}", RANKS[usize::from(self.rank) - 7]));
            lines.push(format!("Fantomon: {}", self.fantomon.map_or("none", |id| &names[&id])));
        }
        if shown != Shown::Rating {
            let stats = self.stats.iter().filter(|(key, _)| shown == Shown::Whole || CORE.contains(&key.as_str()));
            lines.extend(stats.map(|(key, &value)| format!("{}: {}", key.replace('_', " "), stat_text(value))));
            for (heading, skills) in [("Techniques", &self.techniques), ("Charms", &self.charms)] {
                let grade = |rank| {
                    if shown == Shown::Whole {
                        format!(", {}, Lv {}", rank_text(rank), self.skill_level)
                    } else {
                        String::new()
                    }
                };
                lines.push(format!(
                    "{heading}:\n{}",
                    skills.iter().map(|&(id, rank)| names[&id].clone() + &grade(rank)).format("\n")
                ));
            }
        }
        lines.join("\n") + "\n\n"
    }
}

fn stat_text(value: f64) -> String {
    if value == 0.0 || value >= LEAST_POINTS { value.to_string() } else { format!("{:.2}%", 100.0 * value) }
}

fn rank_text(rank: u8) -> String {
    let (first, quality) = QUALITIES.into_iter().rfind(|&(first, _)| first <= rank).expect("a rank from 1");
    format!("{quality} +{}", rank - first)
}
