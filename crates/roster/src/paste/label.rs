//! The labels of a template, with the other words that players write for them.

use itertools::Itertools;
use ringside_arena::content::{Content, NameKind, SkillKind};
use ringside_arena::stat::Stat;
use ringside_engine::names::Index;

use crate::glossary::other_names;

/// What a label in a paste stands for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Label {
    Name,
    Class,
    Rank,
    /// The fighter that a scouted one is filled in from.
    Like,
    Rival,
    Team,
    Figure(Figure),
    List(ListKind),
    /// More about the Fantomon, as in `Pet Level: 101`.
    PetDetail,
}

/// What the list under a heading holds.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ListKind {
    /// Equipped skills. With no kind, they may be both Techniques and Charms.
    Skills(Option<SkillKind>),
    Owns,
    Fantomon,
}

/// A label whose value is a number.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Figure {
    Level,
    Rating,
    Stat(Stat),
    /// A row of the game's stat screen that counts for nothing in PvP.
    PveOnly,
    /// A figure of the game that is no part of a sheet, and could be taken for one.
    Unrelated,
}

impl Figure {
    pub fn label(self) -> &'static str {
        match self {
            Self::Level => "Level",
            Self::Rating => "Rating",
            Self::Stat(stat) => stat.label(),
            Self::PveOnly | Self::Unrelated => "it",
        }
    }
}

pub const PVE_ROWS: [&str; 2] = ["PvE Bonus DMG", "PvE DMG RES"];

/// After one of these words a label is about something other than the fighter, as in `Guild Name` or `Base ATK`.
pub const OTHER_OWNERS: [&str; 26] = [
    "guild",
    "clan",
    "alliance",
    "server",
    "discord",
    "user",
    "real",
    "team",
    "arena",
    "season",
    "vip",
    "gear",
    "weapon",
    "armor",
    "equipment",
    "relic",
    "gem",
    "mount",
    "companion",
    "skill",
    "pet",
    "fantomon",
    "base",
    "enemy",
    "boss",
    "class",
];
/// These words before a label leave its meaning as it is.
pub const FILLERS: [&str; 12] =
    ["oops", "sorry", "actually", "my", "equipped", "and", "also", "total", "current", "final", "new", "now"];

/// Each label but the stats has its name first, and then its other spellings.
const LABELS: [(Label, &[&str]); 17] = [
    (
        Label::Name,
        &[
            "Name",
            "IGN",
            "Nickname",
            "Nick",
            "Player",
            "Player Name",
            "Character",
            "Character Name",
            "Char Name",
            "In Game Name",
            "Fighter",
            "Member",
            "Username",
        ],
    ),
    (Label::Class, &["Class", "Profession", "Job", "Class Name"]),
    (Label::Rank, &["Rank", "Player Rank"]),
    (Label::Figure(Figure::Level), &["Level", "Lv", "Lvl", "Player Level", "Player Lv", "Character Level"]),
    (Label::Figure(Figure::Rating), &["Rating", "Combat Rating", "Combat Power", "Power", "CP"]),
    (
        Label::List(ListKind::Skills(Some(SkillKind::Technique))),
        &["Techniques", "Technique", "Techs", "Tech", "Actives", "Active", "Active Skills", "Active Skill"],
    ),
    (
        Label::List(ListKind::Skills(Some(SkillKind::Charm))),
        &["Charms", "Charm", "Passives", "Passive", "Passive Skills", "Passive Skill"],
    ),
    (Label::List(ListKind::Skills(None)), &["Skills", "Skill", "Abilities", "Loadout", "Equipped Skills"]),
    (Label::List(ListKind::Owns), &["Owns", "Owned", "Owned Skills", "Unequipped"]),
    (Label::List(ListKind::Fantomon), &["Fantomon", "Fantomons", "Pet", "Pets", "Fanto"]),
    (Label::Like, &["Like", "Similar To"]),
    (Label::Rival, &["Rival"]),
    (Label::Team, &["Team", "Team Name", "Squad"]),
    (Label::Figure(Figure::PveOnly), &["Resilience"]),
    (Label::Figure(Figure::Unrelated), &["Class Level", "Class Lv", "Class Lvl", "职业等级"]),
    (Label::Figure(Figure::Unrelated), &["Likes"]),
    (Label::Figure(Figure::Unrelated), &["Healing Received"]),
];

pub fn labels(content: &'static Content) -> Index<Label> {
    let mut labels = Index::default();
    let mut add = |name: &str, others: Vec<String>, label| {
        labels.add(name, other_names(content, NameKind::Term, name, &others), label)
    };
    for (label, names) in LABELS {
        add(names[0], names[1..].iter().map(ToString::to_string).collect(), label);
    }
    for stat in Stat::on_screen() {
        add(stat.label(), spellings(stat.label(), shorthands(stat)), Label::Figure(Figure::Stat(stat)));
    }
    for (label, shorthands) in
        PVE_ROWS.into_iter().zip([["PvE DMG", "PvE DMG Boost"], ["PvE RES", "PvE DMG Reduction"]])
    {
        add(label, spellings(label, &shorthands), Label::Figure(Figure::PveOnly));
    }
    let details = ["Name", "Level", "Lv", "Lvl", "Quality", "Rarity", "Rank", "Form", "Stage", "Species"];
    let pet_details =
        ["Fantomon", "Pet"].iter().cartesian_product(details).map(|(pet, detail)| format!("{pet} {detail}"));
    add("Fantomon Level", pet_details.collect(), Label::PetDetail);
    labels
}

fn shorthands(stat: Stat) -> &'static [&'static str] {
    match stat {
        Stat::Atk => &["Attack", "Att", "Attack Power"],
        Stat::Def => &["Defense", "Defence"],
        Stat::Hp => &["Max HP", "Health", "Max Health", "Hit Points"],
        Stat::Spd => &["Speed"],
        Stat::CritRate => &["Crit", "CR", "Crit Chance", "Crit Hit Rate"],
        Stat::CritDmg => &["CDMG", "CD", "Crit Hit DMG"],
        Stat::BlockRate => &["Block", "Block Chance"],
        Stat::BlockEfficiency => &["Block Eff", "Block DMG RES"],
        Stat::Accuracy => &["Acc", "Precision"],
        Stat::DmgBoost => &["Bonus DMG"],
        Stat::DmgRes => &["DR", "DMG Reduction"],
        Stat::HealingBoost => &["Heal Boost", "Healing"],
        Stat::PvpBonus => &["PvP DMG", "PvP Boost", "PvP DMG Boost"],
        Stat::PvpRes => &["PvP RES", "PvP DR", "PvP DMG Reduction"],
        Stat::EffectHit => &["EHR", "Effect Hit", "Base Effect Hit Rate"],
        Stat::EffectRes => &["Base Effect RES"],
        Stat::ElementalMastery => &["EM"],
        Stat::PhysicalMastery => &["PM"],
        _ => &[],
    }
}

/// Returns each name with its words written out or cut short, in every combination.
fn spellings(label: &str, shorthands: &[&str]) -> Vec<String> {
    const WORDS: [(&str, &[&str]); 8] = [
        ("DMG", &["Damage"]),
        ("RES", &["Resist", "Resistance"]),
        ("Boost", &["Bonus", "Increase"]),
        ("Crit", &["Critical"]),
        ("Effect", &["Eff"]),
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
