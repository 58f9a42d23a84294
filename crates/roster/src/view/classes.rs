//! The classes and their skills.

use itertools::Itertools;
use ringside_arena::content::{Class, Content, SkillKind};
use ringside_message::{Markup, Page};

pub fn all(markup: Markup, content: &Content) -> Page {
    let mut page = Page::new("Classes");
    let is_last = |class: &&Class| content.classes.iter().all(|next| next.after.as_ref() != Some(&class.name));
    let lines = content.classes.iter().filter(is_last).map(|last| {
        let line = content.class_line(&last.name).map(|class| class.name.as_str()).collect_vec();
        markup.text(&line.iter().rev().join(" → "))
    });
    page.line(lines.sorted().join("\n\n"));
    page.footer =
        "Each line runs from tier 1 up. /class lists a class's skills, and rules: boss has other classes.".into();
    page
}

pub fn one(markup: Markup, content: &Content, class: &Class) -> Page {
    let mut page = Page::new(format!("{}, tier {}", class.name, class.tier));
    for kind in [SkillKind::Technique, SkillKind::Charm] {
        let skills = content.skills.values().filter(|skill| skill.class == class.name && skill.kind() == kind);
        page.line(markup.bold(&format!("{}s", kind.word())));
        page.line(markup.text(&skills.map(|skill| skill.name()).sorted().join(", ")));
        page.gap();
    }
    let earlier = content.class_line(&class.name).skip(1).map(|class| &class.name).join(", ");
    let later = content.classes.iter().filter(|next| next.after.as_ref() == Some(&class.name));
    for (what, classes) in [("Keeps the skills of", earlier), ("Promotes to", later.map(|next| &next.name).join(", "))]
    {
        if !classes.is_empty() {
            page.line(markup.text(&format!("{what}: {classes}")));
        }
    }
    page.footer = "/desc describes a skill.".into();
    page
}
