//! The entries of the content files: classes, Techniques, Charms, creatures and Fantomons.

use std::collections::BTreeMap;
use std::sync::OnceLock;

use enumset::EnumSet;
use ringside_engine::{Fidelity, Side};
use serde::Deserialize;

use super::amount::{Curve, Flat, Percent, Share};
use super::condition::EffectFlag;
use super::effect::Effect;
use super::hit::{Hit, HitTargets};
use super::link::{CreatureId, Link, StatusId};
use super::priority::Priority;
use super::reach::Reach;
use super::scale::Measure;
use super::shape::Shape;
use super::status::{Bonus, StatBlock, Trigger};
use super::summary::chosen;
use crate::fighter::GameId;
use crate::grid::Heading;
use crate::stat::{Element, Stat};

/// A character class, with its tier and its place in a line of promotions.
#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Class {
    pub name: String,
    pub tier: u8,
    /// The class that it is promoted from.
    pub after: Option<String>,
    #[serde(default)]
    pub shorthand: Vec<String>,
}

/// An active skill: when it can be cast, how it is aimed, and the hits that it lands.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Technique {
    pub name: String,
    /// A creature's Techniques have no id.
    pub id: Option<GameId>,
    #[serde(default)]
    pub element: Element,
    #[serde(default)]
    pub cooldown: u8,
    #[serde(default)]
    pub opens: Opening,
    /// It can be cast only once a battle.
    #[serde(default)]
    pub once: bool,
    pub aim: Aim,
    #[serde(default)]
    pub priority: Priority,
    /// It can be cast under Taunt and Frenzy, though it is not aimed at enemies.
    #[serde(default)]
    pub defiant: bool,
    #[serde(default)]
    pub fidelity: Fidelity,
    #[serde(default, rename = "hit")]
    pub hits: Vec<Hit>,
    #[serde(skip)]
    summary: OnceLock<TechniqueSummary>,
    #[serde(skip)]
    reach: [OnceLock<Reach>; 4],
}

/// What kind of Technique one is, such as damaging or healing, as worked out from its hits.
#[derive(Debug, Clone, Copy)]
pub struct TechniqueSummary {
    /// It heals and does nothing else worth a cast, so it waits for someone to be hurt.
    pub healing: bool,

    /// The status that it spreads over its side.
    pub buff: Option<StatusId>,
    /// What conditions can ask about it, but for its element.
    pub flags: EnumSet<EffectFlag>,
    /// Whether the AI counts just the enemies, all of them, when it aims.
    pub weighs_enemies: bool,
    /// Whether it covers the cell that it is aimed at, whichever that is.
    pub covers_aim: bool,
}

impl TechniqueSummary {
    #[inline]
    pub fn is(&self, flag: EffectFlag) -> bool {
        self.flags.contains(flag)
    }
}

impl Technique {
    #[inline]
    pub fn summary(&self) -> &TechniqueSummary {
        self.summary.get_or_init(|| {
            let strikes = |hit: &Hit| hit.effects().filter(|effect| matches!(effect, Effect::Damage(_))).count();
            let strikes: usize = self.hits.iter().map(|hit| strikes(hit) * usize::from(hit.times)).sum();
            let effects = || self.hits.iter().flat_map(Hit::effects);
            let repeats = self.hits.iter().any(|hit| hit.pick.is_some());
            let summoning = effects().any(|effect| matches!(effect, Effect::Summon { .. } | Effect::Spirits { .. }));
            let flags = [
                (EffectFlag::Cast, true),
                (EffectFlag::Damaging, strikes > 0),
                (EffectFlag::Supportive, self.is_supportive()),
                (EffectFlag::Summoning, summoning),
                (EffectFlag::SingleHit, strikes == 1 && !repeats),
            ];
            TechniqueSummary {
                flags: chosen(flags).collect(),
                weighs_enemies: self
                    .aimed_hits()
                    .next()
                    .is_some_and(|hit| hit.to == HitTargets::Enemies && hit.when.is_empty()),

                covers_aim: self.covers_aim(),
                healing: self.is_supportive() && self.aimed_hits().any(leads_with_heal),
                buff: effects().find_map(|effect| match effect {
                    Effect::Grant(apply) if self.is_supportive() => Some(apply.status.id()),
                    _ => None,
                }),
            }
        })
    }

    fn covers_aim(&self) -> bool {
        let headings = |aim| Side::BOTH.map(|side| [false, true].map(|mirrored| Heading::towards(aim, side, mirrored)));
        self.aim.range.cells().all(|aim| {
            headings(aim).as_flattened().iter().all(|&heading| self.footprint(aim, heading).any(|cell| cell == aim))
        })
    }

    pub fn is_supportive(&self) -> bool {
        matches!(self.aim.side, AimSide::Allies | AimSide::Caster)
    }

    /// The hits whose targets the AI counts when it chooses an aim.
    pub fn aimed_hits(&self) -> impl Iterator<Item = &Hit> {
        self.hits.iter().filter(|hit| match self.aim.side {
            AimSide::Enemies => hit.to == HitTargets::Enemies,
            AimSide::Allies => hit.to.needs_area() && hit.to != HitTargets::Enemies,
            AimSide::Caster | AimSide::Nobody => false,
        })
    }

    #[inline]
    pub fn reach(&self, side: Side, mirrored: bool) -> &Reach {
        self.reach[2 * (side.index() % 2) + usize::from(mirrored)].get_or_init(|| Reach::new(self, side, mirrored))
    }
}

fn leads_with_heal(hit: &Hit) -> bool {
    matches!(hit.does.first(), Some(Effect::Heal(_)))
}

/// When a Technique can first be cast in a battle.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Opening {
    #[default]
    OnCooldown,
    /// Zero Initial CD.
    Ready,
    BeforeBattle,
}

/// A Technique's targeting rules: whom it is cast for, what it is pointed at, and how far.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Aim {
    #[serde(default)]
    pub side: AimSide,
    #[serde(default)]
    pub at: AimAt,
    /// Where the aim may be, from the caster. It is never turned.
    #[serde(default)]
    pub range: Shape,
    /// As a turn's last cast, it prefers a safe cell to a short walk.
    #[serde(default)]
    pub keeps_distance: bool,
    /// Its hits follow the unit that it was aimed at.
    #[serde(default)]
    pub follows: bool,
}

/// Whom a Technique is cast at or for.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum AimSide {
    #[default]
    Enemies,
    Allies,
    #[serde(rename = "self")]
    Caster,
    /// It places something, and needs no target.
    Nobody,
}

/// What has to be on the cell that a Technique is aimed at.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum AimAt {
    /// Any cell but a wall.
    #[default]
    Cell,
    Unit,
    /// A cell that the caster can stand on.
    FreeCell,
    /// A unit with a free cell beside it.
    UnitWithRoom,
}

/// A Charm as its file has it. Loading turns its bonuses and triggers into a passive status.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Charm {
    pub name: String,
    pub id: GameId,
    #[serde(default)]
    pub fidelity: Fidelity,
    /// These stats are added to the fighter's sheet.
    #[serde(default)]
    pub stats: StatBlock,
    pub(super) heals_become: Option<Link<StatusId>>,
    #[serde(default)]
    pub(super) bonus: Vec<Bonus>,
    #[serde(default)]
    pub(super) on: Vec<Trigger>,
    #[serde(skip)]
    pub passive: StatusId,
}

/// A summon, a Clone or an adult Fantomon.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Creature {
    pub name: String,
    /// The creature has these shares of its source's core stats. Of the other stats, it inherits those on the game's
    /// list.
    pub shares: BTreeMap<Stat, Share>,
    pub growth: Option<Growth>,
    pub movement: u8,
    /// The creature stays for this many turns, or by default until it falls.
    pub turns: Option<u8>,
    /// As a summon, it waits a whole interval for its first turn. By default it acts at once.
    #[serde(default)]
    pub waits: bool,
    /// It copies the enemy that it was aimed at, joins that side, and passes on its losses.
    #[serde(default)]
    pub clone: bool,
    #[serde(default)]
    pub holds: Vec<Link<StatusId>>,
    #[serde(default, rename = "technique")]
    pub techniques: Vec<Technique>,
    #[serde(skip)]
    core_shares: OnceLock<[f64; 4]>,
}

impl Creature {
    /// The share of each of its source's core stats that it takes.
    #[inline]
    pub fn core_shares(&self) -> &[f64; 4] {
        self.core_shares.get_or_init(|| Stat::CORE.map(|stat| self.shares.get(&stat).map_or(1.0, |share| share.get())))
    }
}

/// The one stat of a summon that grows with its skill's rank and level.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Growth {
    pub stat: Stat,
    /// This multiplies the creature's share of the stat.
    pub percent: Percent,
    pub flat: Flat,
}

/// A companion that a fighter can bring, with its support skill and any adult form.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Fantomon {
    pub name: String,
    pub id: GameId,
    #[serde(default)]
    pub shorthand: Vec<String>,
    #[serde(default)]
    pub fidelity: Fidelity,
    /// The passive status that its owner holds.
    pub support: Link<StatusId>,
    pub adult: Option<Adult>,
    /// The kinds of flat number in its skills and in its adult.
    #[serde(skip)]
    pub flats: Vec<(Curve, Measure)>,
}

/// A Fantomon's adult form, which comes onto the board once its Fantasmia gauge is full.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Adult {
    pub creature: Link<CreatureId>,
    /// This replaces the baby's support skill.
    pub support: Option<Link<StatusId>>,
    /// Where the gauge starts, and where the adult comes out.
    pub fantasmia: (u16, u16),
    /// It appears behind its owner, not in front.
    #[serde(default)]
    pub behind: bool,
}
