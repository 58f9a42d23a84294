//! Stats, elements, and the bases that turn points into rates.

use std::ops::{AddAssign, BitOr, BitOrAssign, Mul};

use enum_map::{Enum, EnumMap};
use serde::{Deserialize, Serialize};

/// The most points that a sheet may have of a stat.
pub const MAX_POINTS: f64 = 1e12;
/// A percentage on a sheet may be at most 10,000%.
pub const MAX_SHARE: f64 = 100.0;

/// The element of a Technique or of its damage.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Element {
    #[default]
    Physical,
    Wind,
    Water,
    Fire,
    Light,
    Dark,
}

impl Element {
    pub const MAGICAL: [Self; 5] = [Self::Wind, Self::Water, Self::Fire, Self::Light, Self::Dark];

    /// The element's Affinity and Aegis. Physical hits have neither, and use the means.
    #[inline(always)]
    pub fn stats(self) -> Option<(Stat, Stat)> {
        use Stat::*;
        const STATS: [(Stat, Stat); 5] = [
            (WindAffinity, WindAegis),
            (WaterAffinity, WaterAegis),
            (FireAffinity, FireAegis),
            (LightAffinity, LightAegis),
            (DarkAffinity, DarkAegis),
        ];
        STATS.get((self as usize).wrapping_sub(Self::Wind as usize)).copied()
    }
}

/// Declares [`Stat`] together with each stat's name for players.
macro_rules! stats {
    ($($stat:ident $label:literal,)*) => {
        /// Everything that a sheet, a skill or a status can give a unit.
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Enum, Serialize, Deserialize)]
        #[serde(rename_all = "snake_case")]
        pub enum Stat { $($stat,)* }

        impl Stat {
            pub fn label(self) -> &'static str {
                match self { $(Self::$stat => $label,)* }
            }
        }
    };
}

stats! {
    Atk "ATK",
    Def "DEF",
    Hp "HP",
    Spd "SPD",
    CritRate "Crit Rate",
    CritDmg "Crit DMG",
    CritRes "Crit RES",
    BlockRate "Block Rate",
    BlockEfficiency "Block Efficiency",
    Accuracy "Accuracy",
    DmgBoost "DMG Boost",
    DmgRes "DMG RES",
    HealingBoost "Healing Boost",
    PvpBonus "PvP Bonus DMG",
    PvpRes "PvP DMG RES",
    EffectHit "Effect Hit Rate",
    EffectRes "Effect RES",
    ElementalMastery "Elemental Mastery",
    ElementalRes "Elemental RES",
    PhysicalMastery "Physical Mastery",
    PhysicalRes "Physical RES",
    WindAffinity "Wind Affinity",
    WaterAffinity "Water Affinity",
    FireAffinity "Fire Affinity",
    LightAffinity "Light Affinity",
    DarkAffinity "Dark Affinity",
    WindAegis "Wind Aegis",
    WaterAegis "Water Aegis",
    FireAegis "Fire Aegis",
    LightAegis "Light Aegis",
    DarkAegis "Dark Aegis",
    Movement "Movement",
    HealingReceived "Healing Received",
    FinalHealing "final healing",
    Dodge "Dodge chance",
    Blind "chance to miss",
    DamageDealt "damage dealt",
    DamageReduction "damage reduction",
    DamageTaken "damage taken",
    IgnoreDef "DEF ignored",
    FinalDamage "final damage",
    FinalDamageOnFighters "final damage on fighters",
    TargetHpDamage "damage from the target's max HP",
    MissingHpStep "missing-HP step",
    MissingHpGain "damage for each missing-HP step",
    MissingHpLimit "most damage from missing HP",
    FinalCut "damage prevented",
    TechniqueReduction "Technique damage reduction",
    ReductionBoost "strength of damage reduction",
    WaterDamageTaken "Water damage taken",
    DefShieldBoost "size of DEF shields",
    Lifesteal "Lifesteal",
    Leeched "Lifesteal for attackers",
    Steadfast "chance to ignore a forced move",
}

impl Stat {
    pub const CORE: [Self; 4] = [Self::Atk, Self::Def, Self::Hp, Self::Spd];

    /// The rows of the game's Character Stats screen that matter in PvP, in its order.
    pub fn on_screen() -> impl Iterator<Item = Self> {
        (0..=Self::DarkAegis.into_usize()).map(Self::from_usize)
    }

    /// How the screen prints it.
    pub fn unit(self) -> Notation {
        use Stat::*;
        match self {
            CritRate | CritDmg | CritRes | BlockRate | BlockEfficiency | Accuracy => Notation::Both,
            _ if self <= Spd || (EffectHit..=Movement).contains(&self) => Notation::Points,
            _ => Notation::Percent,
        }
    }
}

/// How a stat's value is written: as points, as a percentage, or as both.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Notation {
    Points,
    Percent,
    /// `30.5% + 12,000`
    Both,
}

/// A share (0.28 for 28%) and its flat partner, which is how most of the game's figures come.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Pair {
    pub share: f64,
    pub flat: f64,
}

impl Pair {
    pub const fn share(share: f64) -> Self {
        Self { share, flat: 0.0 }
    }

    pub const fn flat(flat: f64) -> Self {
        Self { share: 0.0, flat }
    }
}

impl AddAssign for Pair {
    fn add_assign(&mut self, other: Self) {
        self.share += other.share;
        self.flat += other.flat;
    }
}

impl Mul<f64> for Pair {
    type Output = Self;

    fn mul(self, factor: f64) -> Self {
        Self { share: self.share * factor, flat: self.flat * factor }
    }
}

pub type Stats = EnumMap<Stat, Pair>;

/// A set of stats, held as one bit for each.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct StatSet(u64);

impl StatSet {
    pub const ALL: Self = Self((1 << Stat::LENGTH) - 1);

    pub const fn of(mut stats: &[Stat]) -> Self {
        let mut bits = 0;
        while let [stat, rest @ ..] = stats {
            bits |= 1 << *stat as u8;
            stats = rest;
        }
        Self(bits)
    }

    #[inline]
    pub fn contains(self, stat: Stat) -> bool {
        self.0 >> stat as u8 & 1 == 1
    }

    #[inline]
    pub fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline]
    pub fn iter(self) -> impl Iterator<Item = Stat> {
        super::bits::bits(self.0).map(Stat::from_usize)
    }
}

impl BitOr for StatSet {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for StatSet {
    #[inline]
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

impl FromIterator<Stat> for StatSet {
    fn from_iter<I: IntoIterator<Item = Stat>>(stats: I) -> Self {
        Self(stats.into_iter().fold(0, |bits, stat| bits | 1 << stat as u8))
    }
}

/// Stores only the stats that are not zero, so that a sheet still opens when stats are added.
pub mod sparse {
    use std::collections::BTreeMap;

    use serde::{Deserialize, Deserializer, Serializer};

    use super::{Pair, Stat, Stats};

    pub fn serialize<S: Serializer>(stats: &Stats, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(stats.iter().filter(|&(_, &pair)| pair != Pair::default()))
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Stats, D::Error> {
        let stored = BTreeMap::<Stat, Pair>::deserialize(deserializer)?;
        Ok(Stats::from_fn(|stat| stored.get(&stat).copied().unwrap_or_default()))
    }
}

/// The divisors that a character's level and rank set.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Bases {
    pub mastery: f64,
    pub affinity: f64,
    pub value: f64,
    pub effect: f64,
    /// The per-rank PvP scaler, in ten-thousandths above 1.
    pub pvp_scale: f64,
    /// The class scaler, in ten-thousandths above 1.
    pub class_scale: f64,
}

impl Bases {
    /// Returns the four bases that are not PvP scalers.
    pub fn divisors(&self) -> [f64; 4] {
        [self.mastery, self.affinity, self.value, self.effect]
    }

    pub fn pvp_scaler(&self) -> f64 {
        1.0 + self.pvp_scale / 10_000.0
    }

    pub fn class_scaler(&self) -> f64 {
        1.0 + self.class_scale / 10_000.0
    }
}
