//! Puts a chronicle into words.

use itertools::Itertools;
use ringside_arena::event::{Change, Motion, Role, Roll, Vitals};
use ringside_message::figures::{counted, gauge, hp_percent, percent, short};
use ringside_message::{Markup, badge, length};

use super::chronicle::{ActorId, Beat, Chronicle, Deed, Mark, Round, Turn};

/// How many of a round's hardest hits are highlights.
const BIG_HITS: usize = 3;
/// This limit leaves room in a post for the heading and the win chance.
const HIGHLIGHTS_LIMIT: usize = 1_800;

/// The writer that puts a chronicle into words.
pub struct Narrator<'a> {
    pub chronicle: &'a Chronicle<'a>,
    pub markup: Markup,
}

impl Narrator<'_> {
    fn name(&self, id: ActorId) -> String {
        self.markup.text(&self.chronicle.actor(id).name)
    }

    fn badged(&self, id: ActorId) -> String {
        let actor = self.chronicle.actor(id);
        format!("{} {}", badge(actor.side), self.markup.bold(&actor.name))
    }

    /// A round's heading gives the battlefield's scales where they differ from those of the round before.
    pub fn heading(&self, round: &Round) -> String {
        let heading = if round.number == 0 { "Before the battle".into() } else { format!("Round {}", round.number) };
        let heading = self.markup.heading(&heading);
        let (damage, healing, true) = round.scales else { return heading };
        let scales = format!("Swift Resolution: damage at {}, healing at {}", percent(damage), percent(healing));
        format!("{heading}\n{}", self.markup.small(&scales))
    }

    pub fn standings(&self, round: &Round) -> String {
        round.standings.iter().map(|&(id, vitals)| self.standing(id, vitals)).join("\n")
    }

    pub fn standing(&self, id: ActorId, vitals: Vitals) -> String {
        gauge(self.markup, self.chronicle.actor(id).side, &self.name(id), vitals)
    }

    /// Returns `None` if there is nothing to tell.
    pub fn turn(&self, turn: &Turn) -> Option<String> {
        let lines = turn.beats.iter().map(|beat| self.beat(beat, turn.actor)).join("\n");
        let is_ruling = turn.is_under_way && matches!(turn.beats.first(), Some(Beat::Ruled(..)));
        if is_ruling {
            return Some(lines);
        }
        match turn.actor {
            Some(actor) if lines.is_empty() => turn.may_be_idle.then(|| format!("{} waits", self.badged(actor))),
            Some(actor) => Some(format!("{}\n{lines}", self.badged(actor))),
            None => Some(lines),
        }
    }

    /// Tells the hardest hits and what befell the fighters, in the order that they came. The longest lines give way
    /// until the round fits one post.
    pub fn highlights(&self, round: &Round) -> String {
        let beats = || round.turns.iter().flat_map(|turn| &turn.beats).enumerate();
        let role = |id: &ActorId| self.chronicle.actor(*id).role;
        let hits = beats().map(|(at, beat)| (beat.deed().map_or(0, |deed| self.chronicle.harm(deed)), at));
        let hardest = hits.filter(|&(damage, _)| damage > 0).k_largest(BIG_HITS).map(|(_, at)| at).collect_vec();
        let notable = beats().filter(|(at, beat)| match beat {
            Beat::Deed(deed) => hardest.contains(at) || (round.number == 0 && deed.is_cast),
            Beat::Appear(id) => role(id) == Role::Fantomon,
            Beat::Fall(id) | Beat::Skip(id, _) | Beat::Saved(id, _) => role(id) == Role::Fighter,
            Beat::Revive(..) | Beat::Ruled(..) => true,
            Beat::Walk(..) | Beat::Fade(_) => false,
        });
        let tell = |(_, beat): (_, &Beat)| match beat {
            Beat::Deed(deed) => format!("{} · {}", self.badged(deed.by), self.deed(deed)),
            _ => self.beat(beat, None),
        };
        let mut lines = notable.map(tell).collect_vec();
        let room = HIGHLIGHTS_LIMIT.saturating_sub(length(&self.standings(round)));
        while lines.iter().map(|line| length(line) + 1).sum::<usize>() > room {
            if let Some(longest) = lines.iter().position_max_by_key(|line| line.len()) {
                lines.remove(longest);
            }
        }
        lines.join("\n")
    }

    /// The acting unit's name is left out, since the turn's heading already gives it.
    fn beat(&self, beat: &Beat, acting: Option<ActorId>) -> String {
        let subject = |id: ActorId| if acting == Some(id) { String::new() } else { format!("{} ", self.name(id)) };
        let text = |text| self.markup.text(text);
        match *beat {
            Beat::Deed(ref deed) if !deed.is_cast => {
                let owner = if acting == Some(deed.by) { String::new() } else { format!("{}'s ", self.name(deed.by)) };
                self.markup.aside(&format!("↳ {owner}{}", self.deed(deed)))
            }
            Beat::Deed(ref deed) if acting != Some(deed.by) => {
                format!("{} · {}", self.badged(deed.by), self.deed(deed))
            }
            Beat::Deed(ref deed) => format!("{} {}", if deed.is_attack() { "⚔️" } else { "✨" }, self.deed(deed)),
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
            Beat::Ruled(id, Change::Gains(status)) => format!("{} gets {}", self.badged(id), text(status)),
            Beat::Ruled(id, Change::Loses(status)) => format!("{} loses {}", self.badged(id), text(status)),
            Beat::Fade(id) => format!("💨 {} fades", self.name(id)),
            Beat::Revive(by, id, skill) => {
                format!("🌟 {}'s {} revives {}", self.name(by), text(skill), self.badged(id))
            }
        }
    }

    /// Units to which the skill did the same are named together.
    fn deed(&self, deed: &Deed) -> String {
        let skill = if deed.is_cast { self.markup.bold(deed.skill) } else { self.markup.text(deed.skill) };
        let marks = deed.marks.iter().map(|(to, mark)| (self.mark(mark), *to)).collect_vec();
        let echoes = |(words, _): &(String, _)| *words == format!("▲ {}", self.markup.text(deed.skill));
        let groups = marks.iter().map(|(words, _)| words).unique().map(|words| {
            let names = marks.iter().filter(|(same, _)| same == words).map(|&(_, to)| self.name(to)).join(", ");
            match marks[..] {
                _ if marks.iter().all(echoes) => format!("on {names}"),
                [(_, only)] if only == deed.by && !deed.is_attack() => words.clone(),
                _ => format!("{names} {words}"),
            }
        });
        let mut parts = groups.collect_vec();
        if deed.fires > 0 {
            parts.push(format!("sets {} alight", counted(deed.fires, "cell")));
        }
        if deed.spirits > 0 {
            parts.push(format!("leaves {}", counted(deed.spirits, "Blast Spirit")));
        }
        match &parts[..] {
            [] => skill,
            [only] => format!("{skill}: {only}"),
            several => format!("{skill}\n• {}", several.join("\n• ")),
        }
    }

    fn mark(&self, mark: &Mark) -> String {
        let amount = |sign: &str, amount: u128| (amount > 0).then(|| format!("{sign}{}", short(amount as f64)));
        let rolls = match rolls(mark) {
            rolls if rolls.is_empty() => None,
            rolls if mark.damage > 0 => Some(format!("({rolls})")),
            rolls => Some(rolls),
        };
        let left = mark.vitals.map(|vitals| format!("→ {}", hp_percent(vitals)));
        let hp = [amount("−", mark.damage), rolls, amount("+", mark.healed), left].into_iter().flatten().join(" ");
        let statuses = mark.gained.iter().map(|&(status, stacks, harmful)| {
            let stacks = if stacks > 1 { format!(" ×{stacks}") } else { String::new() };
            format!("{} {}{stacks}", if harmful { "▼" } else { "▲" }, self.markup.text(status))
        });
        let moved = mark.moved.map(|motion| match motion {
            Motion::Push => "knocked back",
            Motion::Pull => "pulled in",
            Motion::Leap | Motion::Walk => "leaps",
        });
        let tempo = (mark.tempo != 0.0).then(|| {
            format!("acts {} {}", percent(mark.tempo.abs()), if mark.tempo > 0.0 { "sooner" } else { "later" })
        });
        let rest = [
            amount("pays ", mark.paid).map(|paid| paid + " HP"),
            amount("🛡️ ", mark.shield),
            (!mark.lost.is_empty())
                .then(|| format!("{} removed", self.markup.text(&mark.lost.iter().unique().join(" and ")))),
            (!mark.stopped.is_empty())
                .then(|| format!("stops {}", self.markup.text(&mark.stopped.iter().unique().join(" and ")))),
            moved.map(String::from),
            tempo,
            (mark.cooldowns > 0).then(|| format!("cooldowns −{}", mark.cooldowns)),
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
fn rolls(mark: &Mark) -> String {
    let hits = mark.rolls.len();
    let kinds = [(Roll::Crit, "crit"), (Roll::Block, "blocked"), (Roll::Miss, "missed"), (Roll::Dodge, "dodged")];
    let kinds =
        kinds.into_iter().filter_map(|(roll, word)| match mark.rolls.iter().filter(|&&was| was == roll).count() {
            0 => None,
            _ if hits == 1 => Some(word.to_owned()),
            count => Some(format!("{count} {word}")),
        });
    let mut parts = Vec::new();
    if hits > 1 {
        parts.push(format!("{hits} hits"));
    }
    parts.extend(kinds);
    match mark.absorbed {
        0 => {}
        all if all == mark.damage => parts.push("shielded".to_owned()),
        part => parts.push(format!("{} shielded", short(part as f64))),
    }
    if mark.rolls.contains(&Roll::Immune) {
        parts.push("immune".to_owned());
    }
    if hits == 1 && mark.damage == 0 && matches!(mark.rolls[0], Roll::Plain | Roll::True) {
        parts.push("unhurt".to_owned());
    }
    parts.join(", ")
}
