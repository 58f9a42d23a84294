//! Statuses. A Charm, a Fantomon's support skill and a creature's passive are statuses too, held
//! from the first moment, so the engine has one way to run them all.

use std::collections::BTreeMap;

use enumset::{EnumSet, EnumSetType};
use serde::Deserialize;

use super::amount::{Amount, Flat, Percent, Share};
use super::condition::{Conditions, EffectFlag, Reading, Scaling};
use super::hit::Hit;
use super::link::{Family, Link, StatusId};
use super::summary::StatusSummary;
use super::{one, yes};
use crate::stat::{Stat, StatSet};

/// A status has at most this many triggers.
pub const MAX_TRIGGERS: usize = 4;

/// The stats that a status, a bonus or a Charm gives, with the amount of each.
#[derive(Debug, Default, Deserialize)]
#[serde(from = "BTreeMap<Stat, Amount>")]
pub struct StatBlock {
    pub amounts: Vec<(Stat, Amount)>,
    pub touched: StatSet,
}

impl From<BTreeMap<Stat, Amount>> for StatBlock {
    fn from(amounts: BTreeMap<Stat, Amount>) -> Self {
        Self { touched: amounts.keys().copied().collect(), amounts: amounts.into_iter().collect() }
    }
}

/// The definition of a buff, a debuff, a shield or a passive: how long it lasts, how it stacks and what it does.
#[derive(Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Status {
    /// `Erosion (Dark Bullet)` is shown as `Erosion`, and belongs to that family.
    pub name: String,
    #[serde(default)]
    pub kind: StatusKind,
    /// The status lasts this many turns, or has no limit by default.
    pub turns: Option<u8>,
    #[serde(default)]
    pub counted: DurationClock,
    /// It also ends after this many global rounds.
    pub rounds: Option<u8>,
    /// A unit holds at most this many stacks over the whole family, or one by default.
    pub stacks: Option<u8>,
    #[serde(default)]
    pub reapply: Reapply,
    #[serde(default = "yes")]
    pub dispellable: bool,
    /// Bookkeeping that a story of the fight leaves out.
    #[serde(default)]
    pub quiet: bool,
    #[serde(default)]
    pub rules: Vec<Rule>,
    /// Each stack gives these stats.
    #[serde(default)]
    pub stats: StatBlock,
    /// The status adds this many cells of Movement.
    #[serde(default)]
    pub movement: i8,
    /// A bonus sized once, when it lands, from the same stat of whoever applied it.
    pub lends: Option<CasterStatBonus>,
    /// Its stats do not count while the holder has this stronger status.
    pub outranked_by: Option<Link<Family>>,
    /// It lands more often on a unit that has another status.
    pub eased_by: Option<(Link<Family>, Share)>,
    pub redirect: Option<Redirect>,
    pub ward: Option<Ward>,
    /// Heals on the holder become this shield.
    pub heals_become: Option<Link<StatusId>>,
    #[serde(default, rename = "bonus")]
    pub bonuses: Vec<Bonus>,
    #[serde(default, rename = "on")]
    pub triggers: Vec<Trigger>,
    #[serde(skip)]
    pub summary: StatusSummary,
}

impl Status {
    /// The name that players see.
    #[inline]
    pub fn label(&self) -> &str {
        &self.summary.label
    }

    /// What its triggers are credited to. A shield goes by the skill that raised it.
    #[inline]
    pub fn source(&self) -> &str {
        &self.summary.source
    }

    #[inline]
    pub fn is_harmful(&self) -> bool {
        matches!(self.kind, StatusKind::Debuff | StatusKind::Ailment)
    }

    /// An adult Fantomon cannot be given such a status.
    pub fn boosts_stats(&self) -> bool {
        self.kind == StatusKind::Buff && !(self.summary.changes.is_empty() && self.bonuses.is_empty())
    }
}

/// The category of a status, such as buff, debuff or shield.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum StatusKind {
    Buff,
    Debuff,
    /// Hard control, which is harder to land.
    Ailment,
    Shield,
    /// Neither good nor bad, so nothing dispels it.
    #[default]
    Plain,
    /// The status is part of its unit, and outlasts even a fall.
    Passive,
}

/// Whose turns a status counts, and at which end of them it is checked.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum DurationClock {
    #[default]
    HolderEnd,
    HolderStart,
    CreatorEnd,
    CreatorStart,
    /// It ends with the Technique during which it landed.
    Cast,
}

/// What happens when a status lands on a unit that already holds it.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Reapply {
    /// There is one copy. It counts from now, gains a stack if it can, and keeps the stronger numbers.
    #[default]
    Refresh,
    /// Each caster's skill has a copy of its own, which is refreshed when it lands again.
    Separate,
    /// Each caster's skill has a copy of its own, and landing again adds the turns that were left to the new duration.
    Extend,
    Never,
}

/// A rule of the game that a status switches on for its holder.
#[derive(Debug, EnumSetType, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Rule {
    CannotMove,
    CannotCast,
    CannotBeMoved,
    CooldownsStop,
    Taunt,
    Frenzy,
    Fear,
    Stealth,
    ShadowForm,
    Marked,
    /// The holder's Techniques deal Doom DMG.
    Doom,
    /// The holder's Blast Spirits seek their targets.
    GuidesSpirits,
    /// The status goes when whoever applied it falls.
    EndsWithCreator,
    /// The status is silent while the holder's Fantomon is materialized.
    RestsWhileAdultIsOut,
    /// The status's death save goes before every other.
    SavesFirst,
    /// The next debuff or ailment that would land on the holder does not, and the status ends.
    StopsDebuff,
}

/// A stat bonus that is sized once, as its status lands, from the same stat of whoever applied it.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields, expecting = "struct Loan")]
pub struct CasterStatBonus {
    pub stat: Stat,
    pub percent: Percent,
    pub flat: Flat,
    /// The game's second flat curve, which halves from Paragon up.
    #[serde(default)]
    pub tapers: bool,
}

/// The part of a status that sends some of the holder's damage to whoever applied it.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Redirect {
    pub share: Share,
    /// Damage reduction on the redirected part.
    pub percent: Percent,
    /// The reduction on the redirected part grows by the guard's lead in DEF.
    #[serde(default)]
    pub def_lead: bool,
    #[serde(default)]
    pub techniques_only: bool,
}

/// Damage reduction on the first hit `over` a share of max HP, which spends the status.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Ward {
    pub over: Share,
    pub percent: Percent,
    pub flat: Flat,
}

/// Stats that depend on the moment, and so are worked out hit by hit.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Bonus {
    pub stats: StatBlock,
    #[serde(default)]
    pub when: Conditions,
    pub scale: Option<Scaling>,
    /// It goes to the allied fighters this near to the holder. Two of the same do not add up.
    pub aura: Option<u8>,
    /// While it applies, it counts as a buff on the holder.
    #[serde(default)]
    pub buff: bool,
    #[serde(skip)]
    pub reads: EnumSet<Reading>,
}

/// A status's reaction to an event: when it fires, how often it may, and the hits that follow.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Trigger {
    pub event: TriggerEvent,
    #[serde(default)]
    pub when: Conditions,
    /// Only every nth event counts.
    #[serde(default = "one")]
    pub every: u8,
    /// For `lost_hp`: it counts each time that the losses add up to this share of max HP.
    pub every_hp: Option<Share>,
    /// The sum of losses for `every_hp` starts again with each turn.
    #[serde(default)]
    pub in_one_turn: bool,
    #[serde(default = "Share::whole")]
    pub chance: Share,
    /// This multiplies the chance.
    pub scale: Option<Scaling>,
    /// `[n, turns]` lets it fire at most n times in that many of the holder's turns.
    pub limit: Option<(u8, u8)>,
    pub per_battle: Option<u8>,
    #[serde(default)]
    pub counterattack: bool,
    /// Its hits set off Charms, as a Technique's do.
    #[serde(default)]
    pub as_technique: bool,
    #[serde(rename = "hit")]
    pub hits: Vec<Hit>,
    /// Whether it deals damage or heals, which a Stunned or Frozen unit's Charms cannot.
    #[serde(skip)]
    pub needs_cast: bool,
    /// Whether it has to keep count of its events or its firings.
    #[serde(skip)]
    pub is_counted: bool,
    /// Whether the event's flags and its chance alone decide that it fires.
    #[serde(skip)]
    pub is_plain: bool,
    /// Whether it matters which way its hits face.
    #[serde(skip)]
    pub needs_heading: bool,
    /// The flags that its hits start with.
    #[serde(skip)]
    pub flags: EnumSet<EffectFlag>,
    /// Its place among its status's triggers.
    #[serde(skip)]
    pub place: u8,
}

/// When a trigger can fire, from its holder's point of view.
#[derive(Debug, EnumSetType, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum TriggerEvent {
    /// The fight's first moment.
    Setup,
    BeforeBattle,
    TurnStart,
    /// Another allied unit's turn starts. Of the copies of one status that could answer, only the newest does.
    AllyTurnStart,
    TurnEnd,
    Cast,
    CastDone,
    /// One of its Technique's hits dealt damage.
    Hit,
    /// One hit of a Technique damaged it, and that hit's statuses have yet to land.
    Struck,
    /// It took one hit of a Technique, statuses and all.
    Hurt,
    /// A Technique that damaged it has finished.
    Attacked,
    /// One of its Techniques healed someone. The amount is the overheal.
    Healed,
    LostHp,
    /// An allied fighter, or the holder, lost HP.
    AllyLostHp,
    /// It would fall. If the trigger fires, it stays at 1 HP.
    Lethal,
    /// An allied fighter, or the holder, would fall, and no save of its own has kept it standing.
    AllyLethal,
    /// It felled an enemy. The amount is the overkill.
    Kill,
    AllyFell,
    /// It is a summon or Fantomon, and falls or fades.
    Leaving,
    Summoned,
    SummonGone,
    SummonTurnEnd,
    /// It put a status on someone.
    Applied,
    /// This status landed.
    Gained,
    /// This status ended. The amount is what it held or tallied.
    Ended,
    /// It lost some other status.
    Lost,
    /// It spent stacks. The amount is how many.
    Spent,
    /// It is about to walk in its own turn.
    SettingOff,
    /// It walked or leapt.
    Moved,
    /// It changed cell, for any reason.
    Displaced,
    EnemyMoved,
    EnemyCast,
    EnemyTurnEnd,
}

impl TriggerEvent {
    pub const COUNT: usize = EnumSet::<Self>::variant_count() as usize;
}
