//! The labels of a template, with the shorthand that players write for them.

use std::sync::LazyLock;

use ringside_arena::content::SkillKind;
use ringside_arena::stat::Stat;
use ringside_engine::names::Index;

/// What a label in a pasted template stands for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Label {
    Name,
    Class,
    Rank,
    /// The fighter that a scouted one is filled in from.
    Like,
    Rival,
    Figure(Figure),
    /// A list of skills. With no kind, it may hold both Techniques and Charms.
    Skills(Option<SkillKind>),
    Owns,
    Fantomon,
}

impl Label {
    /// Whether the label is an everyday word, which counts as a label only with a colon or the like.
    pub fn is_common(self) -> bool {
        matches!(self, Self::Like | Self::Rival | Self::Owns)
    }
}

/// A label whose value is a number.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Figure {
    Level,
    Rating,
    Stat(Stat),
    /// The figure is on the game's screen, and counts for nothing in PvP.
    Unused,
}

pub const PVE_ROWS: [&str; 2] = ["PvE Bonus DMG", "PvE DMG RES"];

pub static LABELS: LazyLock<Index<Label>> = LazyLock::new(|| {
    let mut labels = Index::default();
    labels.add("Name", ["IGN", "Nickname", "Player Name", "Character Name"], Label::Name);
    labels.add("Class", ["Profession"], Label::Class);
    labels.add("Rank", ["Player Rank"], Label::Rank);
    labels.add("Level", ["Lv", "Lvl"], Label::Figure(Figure::Level));
    labels.add("Rating", ["Combat Rating", "Combat Power", "Power", "CP"], Label::Figure(Figure::Rating));
    labels.add("Techniques", ["Technique", "Techs", "Tech"], Label::Skills(Some(SkillKind::Technique)));
    labels.add("Charms", ["Charm"], Label::Skills(Some(SkillKind::Charm)));
    labels.add("Skills", ["Skill"], Label::Skills(None));
    labels.add("Owns", ["Owned", "Owned Skills", "Unequipped"], Label::Owns);
    labels.add("Like", ["Similar To"], Label::Like);
    labels.add("Rival", [""; 0], Label::Rival);
    labels.add("Fantomon", ["Pet", "Fanto"], Label::Fantomon);
    for stat in Stat::on_screen() {
        labels.add(stat.label(), spellings(stat.label(), shorthands(stat)), Label::Figure(Figure::Stat(stat)));
    }
    for (label, shorthands) in PVE_ROWS.into_iter().zip([["PvE DMG"], ["PvE RES"]]) {
        labels.add(label, spellings(label, &shorthands), Label::Figure(Figure::Unused));
    }
    labels.add("Resilience", [""; 0], Label::Figure(Figure::Unused));
    labels
});

fn shorthands(stat: Stat) -> &'static [&'static str] {
    match stat {
        Stat::Atk => &["Attack", "Att"],
        Stat::Def => &["Defense", "Defence"],
        Stat::Hp => &["Max HP", "Health"],
        Stat::Spd => &["Speed"],
        Stat::CritRate => &["Crit", "CR", "Crit Chance"],
        Stat::CritDmg => &["CDMG", "CD"],
        Stat::BlockRate => &["Block"],
        Stat::BlockEfficiency => &["Block Eff", "Block DMG RES"],
        Stat::Accuracy => &["Acc"],
        Stat::DmgRes => &["DR", "DMG Reduction"],
        Stat::HealingBoost => &["Heal Boost"],
        Stat::PvpBonus => &["PvP DMG", "PvP Bonus"],
        Stat::PvpRes => &["PvP RES"],
        Stat::EffectHit => &["EHR", "Effect Hit", "Base Effect Hit Rate"],
        Stat::EffectRes => &["Base Effect RES"],
        Stat::ElementalMastery => &["EM"],
        Stat::PhysicalMastery => &["PM"],
        _ => &[],
    }
}

/// Returns each name with its words written out or cut short, in every combination.
fn spellings(label: &str, shorthands: &[&str]) -> Vec<String> {
    const WORDS: [(&str, &[&str]); 6] = [
        ("DMG", &["Damage"]),
        ("RES", &["Resist", "Resistance"]),
        ("Crit", &["Critical"]),
        ("Elemental", &["Elem", "Element"]),
        ("Physical", &["Phys"]),
        ("Affinity", &["Aff"]),
    ];
    let names = shorthands.iter().chain([&label]).map(ToString::to_string).collect();
    WORDS.iter().fold(names, |names: Vec<String>, (word, others)| {
        let with_word = names.iter().filter(|name| name.contains(word));
        let respelt: Vec<_> = with_word.flat_map(|name| others.iter().map(|other| name.replace(word, other))).collect();
        [names, respelt].concat()
    })
}
