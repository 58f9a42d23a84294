//! `/desc`: a skill, a status or a Fantomon, in words and numbers that come from its data.

mod conditions;
mod diagram;
mod effects;
mod statuses;
#[cfg(test)]
mod tests;

use std::sync::LazyLock;

use itertools::Itertools;
use regex::Regex;
use ringside_arena::content::EffectFlag;
use ringside_arena::content::{
    AimAt, AimSide, Card, Content, Creature, Curve, Fantomon, Measure, Opening, Scale, Skill, Status, StatusKind,
    Technique,
};
use ringside_arena::rank::{Level, Quality, SkillRank};
use ringside_arena::stat::{Pair, Stat};
use ringside_engine::Fidelity;
use ringside_message::figures::{capitalized, counted, percent};
use ringside_message::{Markup, Page};

use crate::glossary::Topic;

/// The skill rank and level that a card's numbers are worked out for. The owner's rank is the usual one for the level.
#[derive(Debug, Clone, Copy)]
pub struct Grade {
    pub rank: SkillRank,
    pub level: Level,
}

impl Grade {
    /// A rank or a level that is left out is like that of a strong player's skills.
    pub fn or_usual(rank: Option<SkillRank>, level: Option<Level>) -> Self {
        Self { rank: rank.unwrap_or(Quality::Immortal.first_rank()), level: level.unwrap_or(Level::TYPICAL) }
    }
}

/// The writer of one `/desc` page. A status or creature that the text names is explained after it.
struct Writer<'a> {
    content: &'a Content,
    markup: Markup,
    scale: Scale<'a>,
    page: Page,
    statuses: Vec<&'a Status>,
    creatures: Vec<&'a Creature>,
}

pub fn page(markup: Markup, content: &Content, topic: &Topic, Grade { rank, level }: Grade) -> Page {
    let owner = content.tables.usual_rank(level);
    let (title, rank, curve) = match topic {
        Topic::Skill(skill) => (skill.name(), rank, Curve::Skill(skill.tier)),
        Topic::Fantomon(fantomon) => (&*fantomon.name, rank.quality().first_rank(), Curve::Fantomon),
        Topic::Status(versions) => (versions[0].label(), rank, Curve::Skill(1)),
    };
    let scale_on = |curve| Scale::new(&content.tables, owner, rank, level, curve);
    let mut writer =
        Writer { content, markup, scale: scale_on(curve), page: Page::new(title), statuses: vec![], creatures: vec![] };
    let fidelity = match topic {
        Topic::Skill(skill) => Some(writer.skill(skill)),
        Topic::Fantomon(fantomon) => Some(writer.fantomon(fantomon)),
        Topic::Status(versions) => {
            for status in versions {
                writer.scale = scale_on(content.usual_curve(status));
                writer.statuses.push(status);
                writer.explain_status(status, &status.name);
            }
            None
        }
    };
    writer.explain_mentions(if let Topic::Status(versions) = topic { versions.len() } else { 0 });
    let mut page = writer.page;
    page.gap();
    if let Some(fidelity) = fidelity {
        page.line(fidelity_line(markup, fidelity));
    }
    let grade = if let Topic::Fantomon(_) = topic { rank.quality().to_string() } else { rank.to_string() };
    let owner = &content.tables.rank(owner).name;
    page.footer =
        format!("At {grade}, Lv {level}, for a player of {owner}, before DEF, the governor and the battlefield.");
    page
}

/// What a skill or a Fantomon does, in one line of plain text. It begins with what matters most, since a menu cuts it.
pub fn gist(content: &Content, topic: &Topic, grade: Grade) -> String {
    /// A hit's flat part, and the word that only says that resistances count.
    static FILLER: LazyLock<Regex> = LazyLock::new(|| Regex::new(r" \+ [\d,]+| base\b").expect("a valid pattern"));
    let (headings, cooldown) = match topic {
        Topic::Skill(skill) if matches!(skill.fidelity(), Fidelity::Missing(_)) => {
            return "Missing, so it does not act".into();
        }
        Topic::Skill(Skill { card: Card::Technique(technique), .. }) => (2, format!("CD {}. ", technique.cooldown)),
        Topic::Skill(_) => (1, String::new()),
        Topic::Fantomon(_) | Topic::Status(_) => (2, String::new()),
    };
    let lines = page(Markup::Plain, content, topic, grade).lines;
    // The last line is the fidelity, and only a diagram has line breaks.
    let sentences =
        lines.iter().dropping_back(1).filter(|line| !line.is_empty() && !line.contains('\n')).skip(headings);
    let text = sentences.filter(|line| !line.starts_with("It rests while")).join(" ");
    cooldown + &FILLER.replace_all(&text, "")
}

fn fidelity_line(markup: Markup, fidelity: &Fidelity) -> String {
    let reason = fidelity.reason().unwrap_or("everything that it does rests on stated figures");
    format!("{}: {}.", markup.bold(&capitalized(fidelity.word())), markup.text(reason))
}

impl<'a> Writer<'a> {
    fn sentence(&mut self, text: &str) {
        self.page.line(self.markup.text(&format!("{}.", capitalized(text))));
    }

    fn skill(&mut self, skill: &'a Skill) -> &'a Fidelity {
        self.page.line(self.markup.text(&format!("{} {}, tier {}", skill.class, skill.kind().word(), skill.tier)));
        match &skill.card {
            _ if matches!(skill.fidelity(), Fidelity::Missing(_)) => {}
            Card::Technique(technique) => {
                self.technique(technique);
                if let Some(drawing) = diagram::draw(technique) {
                    self.page.line(self.markup.block(&drawing));
                }
            }
            Card::Charm(charm) => {
                self.page.gap();
                if !charm.stats.amounts.is_empty() {
                    self.sentence(&format!("always: {}", self.stats(&charm.stats)));
                }
                self.explain_behaviour(self.content.status(charm.passive));
            }
        }
        skill.fidelity()
    }

    fn technique(&mut self, technique: &'a Technique) {
        let element = technique.summary().is(EffectFlag::Damaging).then(|| format!("{:?}", technique.element));
        let cooldown = match (technique.cooldown, technique.opens) {
            (0, Opening::OnCooldown) | (_, Opening::Ready) if technique.once => "once a battle".to_owned(),
            (_, Opening::BeforeBattle) if technique.once => "cast only before the battle".to_owned(),
            (turns, _) if technique.once => format!("once a battle, after {}", counted(turns, "turn")),
            (0, Opening::OnCooldown | Opening::Ready) => "no cooldown".to_owned(),
            (turns, Opening::OnCooldown) => format!("cooldown {turns}"),
            (turns, Opening::Ready) => format!("cooldown {turns}, ready at the start"),
            (turns, Opening::BeforeBattle) => format!("cooldown {turns}, cast once before the battle"),
        };
        let target = match (technique.aim.at, technique.aim.side) {
            (AimAt::Cell, _) => "a cell",
            (AimAt::FreeCell, _) => "a free cell",
            (_, AimSide::Allies) => "an ally",
            _ => "an enemy",
        };
        let range = &technique.aim.range;
        let aim = (range.extent() > 0).then(|| format!("aimed at {target} {}", conditions::range(range)));
        let defiant = technique.defiant.then(|| "usable under Taunt and Frenzy".to_owned());
        let facts = [element, Some(cooldown), aim, defiant].into_iter().flatten().join(" · ");
        self.page.line(capitalized(&facts));
        for hit in &technique.hits {
            let text = self.hit(hit, effects::Referents::casting(technique));
            self.sentence(&text);
        }
    }

    fn fantomon(&mut self, fantomon: &'a Fantomon) -> &'a Fidelity {
        let support = self.content.status(fantomon.support.id());
        self.page.line("Fantomon");
        self.explain_status(support, &format!("Support skill: {}", support.label()));
        self.page.gap();
        match &fantomon.adult {
            None => self.sentence("it has no adult form"),
            Some(adult) => {
                if let Some(own) = &adult.support {
                    let own = self.content.status(own.id());
                    self.explain_status(own, &format!("An adult's support skill: {}", own.label()));
                    self.page.gap();
                }
                let (start, full) = adult.fantasmia;
                let place = if adult.behind { "behind" } else { "in front of" };
                self.sentence(&format!(
                    "an adult's Fantasmia starts at {start}. It gains 50 as its owner's turn ends, and 6 for each 1% of \
                     HP that its owner loses. At {full} it materializes {place} its owner, and stays until it falls"
                ));
                self.creatures.push(self.content.creature(adult.creature.id()));
            }
        }
        &fantomon.fidelity
    }

    /// Explanations may name more things, which join the queue.
    fn explain_mentions(&mut self, mut statuses: usize) {
        let mut creatures = 0;
        loop {
            if let Some(&creature) = self.creatures.get(creatures) {
                self.explain_creature(creature);
                creatures += 1;
            } else if let Some(&status) = self.statuses.get(statuses) {
                let is_plain_shield = status.kind == StatusKind::Shield && status.triggers.is_empty();
                if !is_plain_shield || !status.summary.changes.is_empty() {
                    self.explain_status(status, statuses::name(self.content, status));
                }
                statuses += 1;
            } else {
                return;
            }
        }
    }

    fn explain_creature(&mut self, creature: &'a Creature) {
        self.page.gap();
        self.page.line(self.markup.bold(&creature.name));
        let mut adults = self.content.fantomons.values().flat_map(|fantomon| &fantomon.adult);
        let is_adult = adults.any(|adult| adult.creature.name == creature.name);
        let shares = Stat::CORE.into_iter().map(|stat| {
            let share = creature.shares.get(&stat).map_or(1.0, |share| share.get());
            match creature.growth.as_ref().filter(|growth| growth.stat == stat) {
                None if is_adult => {
                    let size = Pair { share, flat: share * self.scale.adult_bonus(stat) };
                    format!("{} {}", stat.label(), effects::amount(size, ""))
                }
                None => format!("{} {}", stat.label(), percent(share)),
                Some(growth) => {
                    let mut size = self.scale.pair(&growth.percent, &growth.flat, Measure::Stat(stat));
                    size.share *= share;
                    format!("{} {}", stat.label(), effects::amount(size, ""))
                }
            }
        });
        let source = if creature.clone { "the enemy that it copies" } else { "its owner" };
        self.sentence(&format!("from {source}: {}", shares.format(", ")));
        let life = creature.turns.map(|turns| format!("lasts {}", counted(turns, "turn")));
        let wait = creature.waits.then(|| "does not act at once".to_owned());
        let link = creature.clone.then(|| "never acts, and what it loses that enemy loses too".to_owned());
        let holds = creature.holds.iter().map(|held| format!("has {}", self.mention(held.id()))).collect_vec();
        let facts = [Some(format!("Movement {}", creature.movement)), life, wait, link];
        self.sentence(&facts.into_iter().flatten().chain(holds).join(", "));
        for technique in &creature.techniques {
            self.page.line(format!("⚔️ {}", self.markup.bold(&technique.name)));
            self.technique(technique);
        }
    }
}
