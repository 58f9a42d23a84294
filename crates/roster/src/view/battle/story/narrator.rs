//! Puts a chronicle into words.

use itertools::Itertools;
use ringside_arena::event::{Change, Motion, Role, Roll, Vitals};
use ringside_message::figures::{ROW_NAME, counted, gauge, hp_percent, percent, short};
use ringside_message::{Markup, badge, clip};

use super::chronicle::{ActorId, Beat, Chronicle, Impact, Round, SkillUse, Turn};

/// The writer that puts a chronicle into words.
pub struct Narrator<'a> {
    pub chronicle: &'a Chronicle<'a>,
    pub markup: Markup,
}

impl Narrator<'_> {
    fn name(&self, id: ActorId) -> String {
        self.markup.text(&self.chronicle.actor(id).name)
    }

    fn name_with_badge(&self, id: ActorId) -> String {
        let actor = self.chronicle.actor(id);
        format!("{} {}", badge(actor.side), self.markup.bold(&actor.name))
    }

    pub fn title(&self, round: &Round) -> String {
        self.markup.heading(&if round.number == 0 {
            "Before the battle".into()
        } else {
            format!("Round {}", round.number)
        })
    }

    /// A round's heading gives the battlefield's scales where they differ from those of the round before.
    pub fn heading(&self, round: &Round) -> String {
        let heading = self.title(round);
        let (damage, healing, true) = round.scales else { return heading };
        let scales = format!("Swift Resolution: damage at {}, healing at {}", percent(damage), percent(healing));
        format!("{heading}\n{}", self.markup.small(&scales))
    }

    pub fn standings(&self, round: &Round) -> String {
        round.standings.iter().map(|&(id, vitals)| self.standing(id, vitals)).join("\n")
    }

    pub fn standing(&self, id: ActorId, vitals: Vitals) -> String {
        let actor = self.chronicle.actor(id);
        // A shield or a skull after the name takes some of its room.
        let room = match vitals {
            _ if self.markup == Markup::Plain => usize::MAX,
            Vitals { hp: 0, .. } => ROW_NAME - 2,
            Vitals { shield: 1.., .. } => ROW_NAME - 6,
            _ => ROW_NAME,
        };
        gauge(self.markup, actor.side, &self.markup.text(&clip(&actor.name, room)), vitals)
    }

    /// Returns `None` if there is nothing to tell.
    pub fn turn(&self, turn: &Turn) -> Option<String> {
        let lines = turn.beats.iter().map(|beat| self.beat(beat, turn.actor)).join("\n");
        let is_ruling = turn.is_under_way && matches!(turn.beats.first(), Some(Beat::Ruled(..)));
        if is_ruling {
            return Some(lines);
        }
        match turn.actor {
            Some(actor) if lines.is_empty() => {
                turn.may_be_idle.then(|| format!("{} waits", self.name_with_badge(actor)))
            }
            Some(actor) => Some(format!("{}\n{lines}", self.name_with_badge(actor))),
            None => Some(lines),
        }
    }

    /// The acting unit's name is left out, since the turn's heading already gives it.
    pub fn beat(&self, beat: &Beat, acting: Option<ActorId>) -> String {
        let subject = |id: ActorId| if acting == Some(id) { String::new() } else { format!("{} ", self.name(id)) };
        let text = |text| self.markup.text(text);
        match *beat {
            Beat::SkillUse(ref skill_use) if !skill_use.is_cast => {
                let owner = if acting == Some(skill_use.by) {
                    String::new()
                } else {
                    format!("{}'s ", self.name(skill_use.by))
                };
                let lead = if skill_use.is_ahead { "First," } else { "↳" };
                self.markup.aside(&format!("{lead} {owner}{}", self.skill_use(skill_use)))
            }
            Beat::SkillUse(ref skill_use) if acting != Some(skill_use.by) => {
                format!("{} · {}", self.name_with_badge(skill_use.by), self.skill_use(skill_use))
            }
            Beat::SkillUse(ref skill_use) => {
                format!("{} {}", if skill_use.is_attack() { "⚔️" } else { "✨" }, self.skill_use(skill_use))
            }
            Beat::Walk(id, cells) => format!("👣 {}walks {}", subject(id), counted(cells, "cell")),
            Beat::Skip(id, status) => format!("💫 {}loses the turn: {}", subject(id), text(status)),
            Beat::Appear(id) if self.chronicle.actor(id).role == Role::Fantomon => {
                format!("🐾 {} materializes", self.name(id))
            }
            Beat::Appear(id) => format!("🌀 {} appears", self.name(id)),
            Beat::Saved(id, skill) => format!("❤️‍🩹 {} is saved by {}", self.name(id), text(skill)),
            Beat::Fall(id) if self.chronicle.actor(id).role == Role::Fighter => {
                format!("💀 {}", self.markup.bold(&format!("{} falls", self.chronicle.actor(id).name)))
            }
            Beat::Fall(id) => format!("💨 {} falls", self.name(id)),
            Beat::Ruled(id, Change::Hp(vitals)) => self.standing(id, *vitals),
            Beat::Ruled(id, Change::Gains(status)) => format!("{} gets {}", self.name_with_badge(id), text(status)),
            Beat::Ruled(id, Change::Loses(status)) => format!("{} loses {}", self.name_with_badge(id), text(status)),
            Beat::Fade(id) => format!("💨 {} fades", self.name(id)),
            Beat::Revive(by, id, skill) => {
                format!("🌟 {}'s {} revives {}", self.name(by), text(skill), self.name_with_badge(id))
            }
        }
    }

    /// Units to which the skill did the same are named together.
    fn skill_use(&self, skill_use: &SkillUse) -> String {
        let skill =
            if skill_use.is_cast { self.markup.bold(skill_use.skill) } else { self.markup.text(skill_use.skill) };
        let impacts = skill_use.impacts.iter().map(|(to, impact)| (self.impact(impact), *to)).collect_vec();
        let repeats_skill_name =
            |(words, _): &(String, _)| *words == format!("▲ {}", self.markup.text(skill_use.skill));
        let groups = impacts.iter().map(|(words, _)| words).unique().map(|words| {
            let names = impacts.iter().filter(|(same, _)| same == words).map(|&(_, to)| self.name(to)).join(", ");
            match impacts[..] {
                _ if impacts.iter().all(repeats_skill_name) => format!("on {names}"),
                [(_, only)] if only == skill_use.by && !skill_use.is_attack() => words.clone(),
                _ => format!("{names} {words}"),
            }
        });
        let mut parts = groups.collect_vec();
        if skill_use.fires > 0 {
            parts.push(format!("sets {} alight", counted(skill_use.fires, "cell")));
        }
        if skill_use.spirits > 0 {
            parts.push(format!("leaves {}", counted(skill_use.spirits, "Blast Spirit")));
        }
        match &parts[..] {
            [] => skill,
            [only] => format!("{skill}: {only}"),
            several => format!("{skill}\n• {}", several.join("\n• ")),
        }
    }

    fn impact(&self, impact: &Impact) -> String {
        let amount = |sign: &str, amount: u128| (amount > 0).then(|| format!("{sign}{}", short(amount as f64)));
        let rolls = match rolls(impact) {
            rolls if rolls.is_empty() => None,
            rolls if impact.damage > 0 => Some(format!("({rolls})")),
            rolls => Some(rolls),
        };
        let left = impact.vitals.map(|vitals| format!("→ {}", hp_percent(vitals)));
        let hp = [amount("−", impact.damage), rolls, amount("+", impact.healed), left].into_iter().flatten().join(" ");
        let statuses = impact.gained.iter().map(|&(status, stacks, harmful)| {
            let stacks = if stacks > 1 { format!(" ×{stacks}") } else { String::new() };
            format!("{} {}{stacks}", if harmful { "▼" } else { "▲" }, self.markup.text(status))
        });
        let moved = impact.moved.map(|motion| match motion {
            Motion::Push => "knocked back",
            Motion::Pull => "pulled in",
            Motion::Leap | Motion::Walk => "leaps",
        });
        let tempo = (impact.tempo != 0.0).then(|| {
            format!("acts {} {}", percent(impact.tempo.abs()), if impact.tempo > 0.0 { "sooner" } else { "later" })
        });
        let rest = [
            amount("pays ", impact.paid).map(|paid| paid + " HP"),
            amount("🛡️ ", impact.shield),
            (!impact.lost.is_empty())
                .then(|| format!("{} removed", self.markup.text(&impact.lost.iter().unique().join(" and ")))),
            (!impact.stopped.is_empty())
                .then(|| format!("stops {}", self.markup.text(&impact.stopped.iter().unique().join(" and ")))),
            moved.map(String::from),
            tempo,
            (impact.cooldowns > 0).then(|| format!("cooldowns −{}", impact.cooldowns)),
        ];
        let mut parts = Vec::new();
        if !hp.is_empty() {
            parts.push(hp);
        }
        parts.extend(statuses);
        parts.extend(rest.into_iter().flatten());
        parts.join(", ")
    }
}

/// Says how many hits there were, and which of them were not plain hits.
fn rolls(impact: &Impact) -> String {
    let hits = impact.rolls.len();
    let kinds = [(Roll::Crit, "crit"), (Roll::Block, "blocked"), (Roll::Miss, "missed"), (Roll::Dodge, "dodged")];
    let kinds =
        kinds.into_iter().filter_map(|(roll, word)| match impact.rolls.iter().filter(|&&was| was == roll).count() {
            0 => None,
            _ if hits == 1 => Some(word.to_owned()),
            count => Some(format!("{count} {word}")),
        });
    let mut parts = Vec::new();
    if hits > 1 {
        parts.push(format!("{hits} hits"));
    }
    parts.extend(kinds);
    match impact.absorbed {
        0 => {}
        all if all == impact.damage => parts.push("shielded".to_owned()),
        part => parts.push(format!("{} shielded", short(part as f64))),
    }
    if impact.rolls.contains(&Roll::Immune) {
        parts.push("immune".to_owned());
    }
    if hits == 1 && impact.damage == 0 && matches!(impact.rolls[0], Roll::Plain | Roll::True) {
        parts.push("unhurt".to_owned());
    }
    parts.join(", ")
}
