//! Who is doing what to whom: the context that hits, triggers and conditions pass along.

use enumset::EnumSet;

use super::held::ActiveStatus;
use super::{ScaleId, Serial, State};
pub use crate::content::EffectFlag;
use crate::content::{Status, Technique};
use crate::event::UnitId;
use crate::grid::{Cell, Heading};
use crate::stat::Element;

/// Who is doing what to whom, as hits, triggers and conditions pass it along.
#[derive(Debug, Clone, Copy)]
pub struct EffectContext {
    /// Whose stats and side count: the caster, or whoever applied the status that acts.
    pub actor: UnitId,
    /// The caster, or the holder of the status that acts.
    pub holder: UnitId,
    pub other: Option<UnitId>,
    pub aim: Cell,
    pub heading: Heading,
    pub scale: ScaleId,
    /// Events credit this skill or status.
    pub label: &'static str,
    /// It is among the flags too, as is what kind of Technique it is.
    pub element: Element,

    /// The status that acts, or that an event is about.
    pub status: Option<&'static Status>,
    /// The serial and the stacks of the held status that acts. No status has the default serial.
    pub held: Serial,
    pub stacks: u8,
    pub flags: EnumSet<EffectFlag>,
    pub amount: f64,
    /// The shares of max HP before and after a loss.
    pub hp_fell: (f64, f64),
    /// Where the other unit's move began.
    pub origin: Option<Cell>,
    /// This number tells one cast, or one firing of a trigger, from the next.
    pub serial: Serial,
    /// How many triggers led here.
    pub depth: u8,
}

/// Whom a condition or a count is about.
#[derive(Debug, Clone, Copy)]
#[repr(align(8))]
pub struct Parties {
    pub actor: UnitId,
    pub holder: UnitId,
    pub other: Option<UnitId>,
    /// The stacks of the status that acts.
    pub stacks: u8,
}

impl ActiveStatus {
    /// The parties from this status's point of view.
    #[inline]
    pub fn parties(&self, holder: UnitId, other: Option<UnitId>) -> Parties {
        Parties { actor: self.creator, holder, other, stacks: self.stacks }
    }
}

impl EffectContext {
    pub fn is(&self, wanted: EffectFlag) -> bool {
        self.flags.contains(wanted)
    }

    pub fn with_amount(self, amount: f64) -> Self {
        Self { amount, ..self }
    }

    pub fn about(self, status: &'static Status) -> Self {
        Self { status: Some(status), ..self }
    }

    #[inline]
    pub fn parties(&self) -> Parties {
        Parties { actor: self.actor, holder: self.holder, other: self.other, stacks: self.stacks }
    }

    #[inline]
    pub fn set_element(&mut self, element: Element) {
        self.element = element;
        self.flags = (self.flags - EffectFlag::ELEMENTS) | EffectFlag::from(element);
    }

    #[inline]
    pub fn with_technique(self, technique: &Technique) -> Self {
        Self { flags: self.flags | technique.summary().flags, ..self }
    }
}

impl State {
    /// Returns the context in which a unit acts by itself, with no skill or trigger behind it.
    #[inline]
    pub(super) fn context(&self, unit: UnitId) -> EffectContext {
        EffectContext {
            actor: unit,
            holder: unit,
            other: None,
            aim: self[unit].cell,
            heading: Heading::default(),
            scale: ScaleId::default(),
            label: "",
            element: Element::Physical,

            status: None,
            held: Serial::default(),
            stacks: 0,
            flags: EffectFlag::Physical.into(),
            amount: 0.0,
            hp_fell: (0.0, 0.0),
            origin: None,
            serial: self.serial,

            depth: 0,
        }
    }
}
