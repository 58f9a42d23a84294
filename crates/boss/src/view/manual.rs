//! The pages of `/desc`, `/item`, `/class`, `/classes` and `/boss`.

use itertools::Itertools;
use ringside_engine::UserId;
use ringside_engine::names::Index;
use ringside_engine::stored::GuildLibrary;
use ringside_message::figures::counted;
use ringside_message::{Markup, Page};
use ringside_referee::Refusal;
use ringside_referee::plugin::{Article, DrawPage, Lookup, Manual, Section};

use super::wording;
use crate::content::{Class, Content, Foe, Groove, Skill, SpendTarget, Stats, Status};
use crate::{Matchup, USUAL_PARTY};

/// Writes a skill's card, as in `Name (Skillset): [75%], R30. Flavour. Rules. (1E, 1 TP)`.
fn card(markup: Markup, skill: &Skill, skillset: Option<&str>) -> String {
    let name = markup.bold(&format!("{}{}", wording::tag(skill), skill.name));
    let name = wording::tint(skill).map_or(name.clone(), |tint| markup.tinted(tint, &name));
    let skillset = skillset.map(|skillset| markup.text(&format!(" ({skillset})")));
    let flavour = (skillset.is_some() && !skill.flavour.is_empty()).then(|| markup.italic(&skill.flavour));
    let figures = wording::figures(skill).map(|figures| markup.text(&format!("{figures}.")));
    let rules = wording::rules(skill).into_iter().chain(wording::price(skill)).map(|sentence| markup.text(&sentence));
    format!("{name}{}: {}", skillset.unwrap_or_default(), figures.into_iter().chain(flavour).chain(rules).format(" "))
}

/// Makes a page of the lines that are not empty. The title must not hold what users wrote.
fn page(title: &str, lines: impl IntoIterator<Item = String>) -> Page {
    Page { lines: lines.into_iter().filter(|line| !line.is_empty()).collect(), ..Page::new(title) }
}

fn stats(markup: Markup, stats: &Stats, shows_hp: bool) -> [String; 2] {
    let hp = if shows_hp { stats.hp.to_string() } else { "hidden".into() };
    [
        format!("HP {hp} · Speed {} · {} TP", stats.speed, stats.tp),
        wording::stats(markup, |aspect, style| stats.of(aspect)[style as usize].into()),
    ]
}

fn status(markup: Markup, status: &Status) -> Vec<String> {
    let spills = (!status.spills.is_empty()).then(|| {
        format!(
            "Levels above III spill over into {}.",
            status.spills.iter().map(|spill| &spill.status).format(", then ")
        )
    });
    let kind = format!(
        "{}, with {}.",
        if status.ailment { "An ailment" } else { "A status" },
        counted(status.levels(), "level")
    );
    [kind, status.text.clone()]
        .into_iter()
        .chain(wording::aura(&status.aura))
        .chain(spills)
        .map(|line| markup.text(&line))
        .collect()
}

fn groove(markup: Markup, content: &Content, groove: &Groove) -> Page {
    let gauge = content.gauge(groove.gauge.gauge());
    let start = if gauge.start > 0 { format!(", and starts at {}", gauge.start) } else { String::new() };
    let spends = groove.spend.iter().map(|spend| {
        let what = match spend.on {
            SpendTarget::Limit => "a Limit Break",
            SpendTarget::Attack => "an attack",
            SpendTarget::Power => "a skill",
        };
        let terms = [
            spend.scale.map(|scale| format!("at {scale}x power")),
            spend.aim.map(|aim| format!("at {aim}x accuracy")),
            spend.tp.map(|tp| format!("for {tp} TP")),
            spend.breaks.then(|| "which breaks the gauge for the battle".into()),
        ];
        let price = if spend.all {
            format!("From {}, all {}", spend.needs, gauge.name)
        } else {
            format!("{} {}", spend.needs, gauge.name)
        };
        format!("{price}: {what} {}.", terms.into_iter().flatten().format(", "))
    });
    let lines = [groove.text.clone(), format!("{} goes up to {}{start}.", gauge.name, gauge.max)];
    let lines =
        lines.into_iter().chain(groove.on.iter().map(wording::trigger)).chain(spends).map(|line| markup.text(&line));
    page(&groove.name, lines.chain(groove.skill.iter().map(|skill| card(markup, skill, None))))
}

fn class(markup: Markup, class: &Class) -> Page {
    let skills = class.skill.iter().map(|skill| card(markup, skill, None));
    let lines = [markup.text(&class.text)].into_iter().chain(stats(markup, &class.stats, true)).chain(skills);
    Page {
        footer: format!("/enter as: {}/H-Groove", class.name),
        ..page(&format!("{} ({})", class.name, class.skillset), lines)
    }
}

fn classes(markup: Markup, content: &Content) -> Page {
    let classes = content.classes.iter().map(|class| (&class.name, &class.text));
    let lines = classes.chain(content.grooves.iter().map(|groove| (&groove.name, &groove.text)));
    let footer = "/class has a class's skills, and /desc a Groove's figures. Enter as Class/Groove.".into();
    Page {
        footer,
        ..page("Classes and Grooves", lines.map(|(name, text)| format!("{}: {}", markup.bold(name), markup.text(text))))
    }
}

pub fn boss(markup: Markup, boss: &Foe, shows_hp: bool) -> Page {
    let foe = |foe: &Foe| {
        let head = [markup.heading(&foe.name), markup.text(&foe.text)];
        head.into_iter()
            .chain(stats(markup, &foe.stats, shows_hp))
            .chain(foe.skill.iter().map(|skill| card(markup, skill, None)))
            .collect_vec()
    };
    let escort =
        (!boss.escort.is_empty()).then(|| markup.text(&format!("It starts with {}.", boss.escort.iter().format(", "))));
    let phases = (2..).zip(&boss.phase).map(|(number, phase)| {
        let does = wording::effects("It", &phase.does).unwrap_or_default();
        format!(
            "{}: {}",
            markup.bold(&format!("Phase {number}, at {:.0}% HP", 100.0 * phase.at)),
            markup.text(&format!("{}. {does}", phase.name))
        )
    });
    let statuses =
        boss.status.iter().map(|own| format!("{}: {}", markup.bold(&own.name), status(markup, own).join(" ")));
    let lines = foe(boss).into_iter().chain(escort).chain(phases).chain(statuses).chain(boss.add.iter().flat_map(foe));
    let hidden = if boss.hide_hp { " Its HP is hidden from the players." } else { "" };
    Page { footer: scaling() + hidden, ..page("Boss", lines) }
}

pub fn bosses(markup: Markup, bosses: &Index<(Foe, Option<UserId>)>) -> Page {
    let line = |(boss, owner): &(Foe, Option<UserId>)| {
        format!(
            "{}{}: {}",
            markup.bold(&boss.name),
            if boss.is_secret { " (secret)" } else { "" },
            owner.map_or(markup.text(&boss.text), |owner| format!("added by {}", markup.person(owner)))
        )
    };
    Page { footer: "/boss show has the rest.".into(), ..page("Bosses", bosses.values().map(line)) }
}

fn scaling() -> String {
    format!("These figures are for {USUAL_PARTY} heroes, and follow the party's size.")
}

impl Manual for Matchup {
    fn pages(content: &'static Content, library: &GuildLibrary, lookup: &Lookup) -> Result<Index<DrawPage>, Refusal> {
        Ok(Article::index(articles(content, library), lookup.section))
    }
}

fn articles(content: &'static Content, library: &GuildLibrary) -> Vec<Article> {
    let mut skills = Vec::new();
    skills.extend(content.common.iter().map(|skill| (skill.clone(), "Everybody".to_owned())));
    skills.extend(
        content
            .classes
            .iter()
            .flat_map(|class| class.skill.iter().map(|skill| (skill.clone(), class.skillset.clone()))),
    );
    skills.extend(
        content.grooves.iter().flat_map(|groove| groove.skill.iter().map(|skill| (skill.clone(), groove.name.clone()))),
    );
    let of_heroes = skills.len();
    let bosses = crate::bosses::all(content, library);
    for (boss, _) in bosses.values() {
        skills.extend(
            [boss]
                .into_iter()
                .chain(&boss.add)
                .flat_map(|foe| foe.skill.iter().map(|skill| (skill.clone(), foe.name.clone()))),
        );
    }
    let text = |section, name: &'static String, title: String, text: String| {
        Article::new(section, name, move |markup| page(&title, [markup.text(&text)]))
    };
    let skills = skills.into_iter().enumerate().map(|(at, (skill, skillset))| {
        Article::new(Section::Desc, &skill.name.clone(), move |markup| {
            let namesake = content.status_named(&skill.name).map(|id| status(markup, content.status(id)));
            let lines = [card(markup, &skill, Some(&skillset))].into_iter().chain(namesake.into_iter().flatten());
            Page { footer: if at < of_heroes { String::new() } else { scaling() }, ..page("Skill", lines) }
        })
    });
    let statuses = content.statuses.iter().map(|own| Article {
        aliases: own.aliases.clone(),
        ..Article::new(Section::Desc, &own.name, move |markup| page(&own.name, status(markup, own)))
    });
    let foes_statuses = bosses.values().flat_map(|(boss, _)| boss.status.clone()).map(|own| {
        Article::new(Section::Desc, &own.name.clone(), move |markup| {
            page("Status", [markup.bold(&own.name)].into_iter().chain(status(markup, &own)))
        })
    });
    let grooves = content.grooves.iter().map(|own| Article {
        aliases: vec![own.gauge.name.clone()],
        ..Article::new(Section::Desc, &own.name, move |markup| groove(markup, content, own))
    });
    let class_pages = content.classes.iter().map(|own| Article {
        aliases: vec![own.skillset.clone()],
        ..Article::new(Section::Class, &own.name, move |markup| class(markup, own))
    });
    let notes = content.notes.iter().map(|note| text(Section::Desc, &note.name, note.name.clone(), note.text.clone()));
    let items = content.gauges.iter().filter(|gauge| gauge.item).map(|gauge| {
        text(
            Section::Item,
            &gauge.name,
            gauge.name.clone(),
            format!("{} A hero holds up to {}.", gauge.text, gauge.max),
        )
    });
    let callcards = content.callcards.iter().map(|card| {
        let [selfless, dangerous, tactical] = card.ratings;
        let ratings =
            format!("Callcard, {}: Selfless {selfless}, Dangerous {dangerous}, Tactical {tactical}.", card.rarity().0);
        text(Section::Item, &card.name, card.name.clone(), format!("{ratings} {}", card.text))
    });
    let all = Article::new(Section::Classes, "classes", move |markup| classes(markup, content));
    skills
        .chain(statuses)
        .chain(foes_statuses)
        .chain(grooves)
        .chain(notes)
        .chain(class_pages)
        .chain(items)
        .chain(callcards)
        .chain([all])
        .collect()
}
