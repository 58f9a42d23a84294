//! A battle's source of chance.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

/// This many fights in a row share a world. With more than one, the spread between worlds can be told from luck.
pub const FIGHTS_PER_WORLD: u32 = 4;

/// The number that a run's rolls come from. A user quotes it to get the same fights again.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Seed(pub u64);

/// Which of a seed's fights, counted from 0.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct FightNumber(pub u32);

impl FightNumber {
    /// Returns a world's first fight, for work that needs each of its fights in a world of its own.
    pub fn first_of_world(world: u32) -> Self {
        Self(world.wrapping_mul(FIGHTS_PER_WORLD))
    }
}

/// Where all of one battle's rolls come from.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum BattleSeed {
    /// Anybody can play the same fight again.
    Open(Seed, FightNumber),
    /// The seed is too long to guess, and is kept secret until the battle ends.
    Sealed(#[serde(with = "hex")] [u8; 32]),
}

impl BattleSeed {
    pub fn fresh_sealed() -> Self {
        Self::Sealed(rand::random())
    }

    /// Each undo goes on with a stream that nobody has seen.
    pub fn rolls(self, undos: u32) -> Rolls {
        let (mut generator, fight) = match self {
            Self::Open(seed, fight) => (ChaCha8Rng::seed_from_u64(seed.0), fight.0),
            Self::Sealed(seed) => (ChaCha8Rng::from_seed(seed), 0),
        };
        generator.set_stream(u64::from(undos) << 32 | u64::from(fight));
        Rolls(generator)
    }

    /// The number of the seed's world that this battle is fought in.
    pub fn world(self) -> u32 {
        if let Self::Open(_, fight) = self { fight.0 / FIGHTS_PER_WORLD } else { 0 }
    }

    /// The rolls that draw one subject of a world. They owe nothing to any other subject's, or to any fight's.
    pub fn world_rolls(self, world: u32, subject: &str) -> Rolls {
        let seed = match self {
            Self::Open(seed, _) => Sha256::new_with_prefix(seed.0.to_le_bytes()),
            Self::Sealed(seed) => Sha256::new_with_prefix(seed),
        };
        Rolls(ChaCha8Rng::from_seed(seed.chain_update(world.to_le_bytes()).chain_update(subject).finalize().into()))
    }

    /// A sealed seed in hexadecimal.
    pub fn secret(self) -> Option<String> {
        if let Self::Sealed(seed) = self { Some(hex::encode(seed)) } else { None }
    }

    /// Returns the SHA-256 of the text of [`Self::secret`], so that anybody can check it with a common tool.
    pub fn seal(self) -> Option<String> {
        self.secret().map(|secret| hex::encode(Sha256::digest(secret)))
    }
}

/// The generator that a battle's state owns. Its bits become rolls here and not in `rand`, whose
/// distributions may change between versions and would change every seed's fight.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(from = "StoredRolls", into = "StoredRolls")]
pub struct Rolls(ChaCha8Rng);

/// A generator's place in its stream.
#[derive(Serialize, Deserialize)]
struct StoredRolls {
    #[serde(with = "hex")]
    seed: [u8; 32],
    stream: u64,
    word: u64,
}

impl From<Rolls> for StoredRolls {
    fn from(Rolls(generator): Rolls) -> Self {
        Self { seed: generator.get_seed(), stream: generator.get_stream(), word: generator.get_word_pos() as u64 }
    }
}

impl From<StoredRolls> for Rolls {
    fn from(StoredRolls { seed, stream, word }: StoredRolls) -> Self {
        let mut generator = ChaCha8Rng::from_seed(seed);
        generator.set_stream(stream);
        generator.set_word_pos(word.into());
        Self(generator)
    }
}

impl Rolls {
    /// Each fight of a seed has a stream of its own, so any one can be played alone.
    pub fn new(seed: Seed, fight: FightNumber) -> Self {
        BattleSeed::Open(seed, fight).rolls(0)
    }

    /// How many rolls have been taken.
    pub fn taken(&self) -> u128 {
        self.0.get_word_pos()
    }

    /// True with this probability. A certainty either way uses no roll.
    #[inline]
    pub fn chance(&mut self, probability: f64) -> bool {
        const RANGE: f64 = (1u64 << 32) as f64;
        probability > 0.0 && (probability >= 1.0 || f64::from(self.0.next_u32()) < probability * RANGE)
    }

    /// A number from 0 up to, but not including, `count`.
    #[inline]
    pub fn below(&mut self, count: usize) -> usize {
        ((u64::from(self.0.next_u32()) * count as u64) >> 32) as usize
    }

    /// A number between 0 and 1, and neither of them.
    pub fn unit(&mut self) -> f64 {
        (f64::from(self.0.next_u32()) + 0.5) / (1u64 << 32) as f64
    }

    /// Draws from the standard normal distribution, by the Box-Muller transform.
    pub fn normal(&mut self) -> f64 {
        (-2.0 * libm::log(self.unit())).sqrt() * libm::cos(std::f64::consts::TAU * self.unit())
    }

    /// One of the items, each as likely as its weight.
    pub fn weighted<'a, T>(&mut self, items: &'a [(T, f64)]) -> Option<&'a T> {
        let mut left = self.unit() * items.iter().map(|(_, weight)| weight).sum::<f64>();
        let found = items.iter().find(|(_, weight)| {
            left -= weight;
            left < 0.0
        });
        found.or(items.last()).map(|(item, _)| item)
    }

    pub fn pick<I: Iterator + Clone>(&mut self, mut items: I) -> Option<I::Item> {
        match items.clone().count() {
            0 | 1 => items.next(),
            count => items.nth(self.below(count)),
        }
    }
}
