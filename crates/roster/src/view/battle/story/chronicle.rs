//! Sorts a fight's events into rounds, turns and skill uses. A skill use is all that one skill did in one
//! action, so sixteen bolts on three targets come to one skill use with three impacts.

use std::collections::HashMap;
use std::ops::Range;

use ringside_arena::event::{Change, Event, Motion, Role, Roll, UnitId, Vitals};
use ringside_engine::Side;

/// A unit's number in a chronicle. Unlike a unit's id, it is never used again.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct ActorId(usize);

/// A fighter or a creature as the story names it.
pub struct Actor {
    /// No two fighters have the same name.
    pub name: String,
    pub side: Side,
    pub role: Role,
    /// The fighter that it is, or that it belongs to.
    pub owner: ActorId,
}

/// A fight's events sorted into rounds, turns and skill uses, ready to be put into words.
#[derive(Default)]
pub struct Chronicle<'a> {
    actors: Vec<Actor>,
    on_board: HashMap<UnitId, ActorId>,
    pub rounds: Vec<Round<'a>>,
}

/// One round of a chronicle: its turns, and how the fighters stand at its end.
#[derive(Default)]
pub struct Round<'a> {
    pub number: u16,
    /// Whether the round begins in this chronicle.
    pub is_new: bool,
    /// The battlefield's scales on damage and on healing, and whether they differ from the last round's.
    pub scales: (f64, f64, bool),
    pub turns: Vec<Turn<'a>>,
    /// Each fighter's HP and shield as the round ends.
    pub standings: Vec<(ActorId, Vitals)>,
}

/// One turn of a chronicle: whose it is, and what happened in it.
#[derive(Default)]
pub struct Turn<'a> {
    /// Whose turn it is. This is `None` before the battle and between turns.
    pub actor: Option<ActorId>,
    pub beats: Vec<Beat<'a>>,
    /// Whether the turn began before this chronicle.
    pub is_under_way: bool,
    /// Whether an empty list of beats means that the turn passed with nothing done.
    pub may_be_idle: bool,
    /// Where the beats of the present action begin.
    action_start: usize,
}

/// One thing that the story tells within a turn, such as a skill, a walk or a fall.
pub enum Beat<'a> {
    SkillUse(SkillUse<'a>),
    Walk(ActorId, u8),
    Skip(ActorId, &'a str),
    Appear(ActorId),
    Saved(ActorId, &'a str),
    Fall(ActorId),
    Fade(ActorId),
    Revive(ActorId, ActorId, &'a str),
    Ruled(ActorId, &'a Change),
}

impl<'a> Beat<'a> {
    pub fn skill_use(&self) -> Option<&SkillUse<'a>> {
        if let Self::SkillUse(skill_use) = self { Some(skill_use) } else { None }
    }
}

/// All that one skill did in one action, unit by unit.
pub struct SkillUse<'a> {
    pub by: ActorId,
    pub skill: &'a str,
    /// Whether it is a Technique being cast, and not something that was set off.
    pub is_cast: bool,
    /// Whether it landed before the Technique that set it off.
    pub is_ahead: bool,
    pub impacts: Vec<(ActorId, Impact<'a>)>,
    pub fires: u32,
    pub spirits: u32,
}

/// What a skill use did to one unit.
#[derive(Default)]
pub struct Impact<'a> {
    pub rolls: Vec<Roll>,
    pub damage: u128,
    pub absorbed: u128,
    pub healed: u128,
    pub shield: u128,
    pub paid: u128,
    /// Each status that the unit gained has its label, its stacks, and whether it is harmful.
    pub gained: Vec<(&'a str, u8, bool)>,
    pub lost: Vec<&'a str>,
    /// The statuses that the skill kept from landing.
    pub stopped: Vec<&'a str>,
    pub moved: Option<Motion>,
    pub tempo: f64,
    pub cooldowns: u8,
    /// The unit's HP and shield afterwards. Only the action's last impact on that HP has them, since skill uses overlap
    /// in time.
    pub vitals: Option<Vitals>,
}

impl<'a> Chronicle<'a> {
    /// The events before `part` only say who is who, and which round and turn it begins in.
    pub fn new(events: &'a [Event], part: Range<usize>) -> Self {
        let mut chronicle = Self::default();
        for event in &events[..part.start] {
            chronicle.record(event);
        }
        let ends_turn = |at: usize| matches!(events.get(at), Some(Event::Turn { .. } | Event::Round { .. }));
        let under_way = chronicle.rounds.pop().map(|mut round| {
            let turn = round.turns.pop().unwrap_or_default();
            let may_be_idle = turn.beats.is_empty() && !ends_turn(part.start);
            let turn = Turn { actor: turn.actor, is_under_way: true, may_be_idle, ..Turn::default() };
            Round { is_new: false, turns: vec![turn], standings: Vec::new(), ..round }
        });
        chronicle.rounds = under_way.into_iter().collect();
        for event in &events[part.clone()] {
            chronicle.record(event);
        }
        if let Some(last) = chronicle.turn() {
            last.may_be_idle &= ends_turn(part.end);
        }
        chronicle
    }

    /// The damage that a skill use did to fighters.
    pub fn damage_to_fighters(&self, skill_use: &SkillUse) -> u128 {
        skill_use
            .impacts
            .iter()
            .filter(|(to, _)| self.actor(*to).role == Role::Fighter)
            .map(|(_, impact)| impact.damage)
            .sum()
    }

    pub fn actor(&self, id: ActorId) -> &Actor {
        &self.actors[id.0]
    }

    fn id(&self, unit: &UnitId) -> Option<ActorId> {
        self.on_board.get(unit).copied()
    }

    fn turn(&mut self) -> Option<&mut Turn<'a>> {
        self.rounds.last_mut()?.turns.last_mut()
    }

    fn push_beat(&mut self, beat: Beat<'a>) -> Option<()> {
        self.turn()?.beats.push(beat);
        Some(())
    }

    fn skill_use(&mut self, by: &UnitId, skill: &'a str) -> Option<&mut SkillUse<'a>> {
        let by = self.id(by)?;
        let turn = self.turn()?;
        if !turn.skill_uses().any(|skill_use| (skill_use.by, skill_use.skill) == (by, skill)) {
            turn.beats.push(Beat::SkillUse(SkillUse::new(by, skill, false)));
        }
        turn.skill_uses().find(|skill_use| (skill_use.by, skill_use.skill) == (by, skill))
    }

    fn impact(&mut self, by: &UnitId, skill: &'a str, to: &UnitId) -> Option<&mut Impact<'a>> {
        let to = self.id(to)?;
        Some(self.skill_use(by, skill)?.impact(to))
    }

    fn set_vitals(&mut self, unit: &UnitId, vitals: Vitals) -> Option<()> {
        let unit = self.id(unit)?;
        let impacts = self.turn()?.skill_uses().flat_map(|skill_use| &mut skill_use.impacts);
        let impacts = impacts
            .filter(|(to, impact)| *to == unit && (impact.damage > impact.absorbed || impact.healed > 0))
            .map(|(_, impact)| impact);
        let last = impacts.reduce(|earlier, later| {
            earlier.vitals = None;
            later
        });
        last?.vitals = Some(vitals);
        Some(())
    }

    /// Records an event. Returns `None` for an event that has no place, such as a fighter's appearing before the first
    /// round.
    fn record(&mut self, event: &'a Event) -> Option<()> {
        match event {
            Event::Appear { unit, name, side, role, owner, .. } => {
                let name = match self.id(owner) {
                    Some(owner) if *role != Role::Fighter => format!("{}'s {name}", self.actor(owner).name),
                    _ if self.actors.iter().any(|actor| actor.name == *name) => format!("{name} (2)"),
                    _ => name.to_string(),
                };
                let id = ActorId(self.actors.len());
                let owner =
                    self.id(owner).filter(|_| *role != Role::Fighter).map_or(id, |owner| self.actor(owner).owner);
                self.actors.push(Actor { name, side: *side, role: *role, owner });
                self.on_board.insert(*unit, id);
                self.push_beat(Beat::Appear(id))?;
            }
            &Event::Round { round, damage, healing } => {
                let turns = vec![Turn::default()];
                let differ = self.rounds.last().is_some_and(|last| (last.scales.0, last.scales.1) != (damage, healing));
                let scales = (damage, healing, differ);
                self.rounds.push(Round { number: round, is_new: true, scales, turns, standings: Vec::new() });
            }
            Event::Standing { unit, vitals } => {
                let id = self.id(unit).filter(|&id| self.actor(id).role == Role::Fighter)?;
                self.rounds.last_mut()?.standings.push((id, *vitals));
            }
            Event::Turn { unit, .. } => {
                let actor = self.id(unit);
                self.rounds.last_mut()?.turns.push(Turn { actor, may_be_idle: true, ..Turn::default() });
            }
            Event::Cast { unit, skill, .. } => {
                let by = self.id(unit)?;
                let turn = self.turn()?;
                turn.action_start = turn.beats.len();
                turn.beats.push(Beat::SkillUse(SkillUse::new(by, skill, true)));
            }
            Event::Move { unit, from, to, motion: Motion::Walk, .. } => {
                let unit = self.id(unit)?;
                let turn = self.turn()?;
                turn.action_start = turn.beats.len();
                turn.beats.push(Beat::Walk(unit, from.distance(*to)));
            }
            Event::Move { unit, motion, by, skill, .. } => self.impact(by, skill, unit)?.moved = Some(*motion),
            Event::Damage { by, to, skill, roll, amount, absorbed, vitals, .. } => {
                let caster = self.id(by)?;
                self.turn()?.land_cast(caster, skill);
                let impact = self.impact(by, skill, to)?;
                impact.rolls.push(*roll);
                impact.damage += u128::from(*amount);
                impact.absorbed += u128::from(*absorbed);
                self.set_vitals(to, *vitals)?;
            }
            Event::Heal { by, to, skill, amount, vitals } => {
                self.impact(by, skill, to)?.healed += u128::from(*amount);
                self.set_vitals(to, *vitals)?;
            }
            Event::Shield { by, to, skill, amount } => self.impact(by, skill, to)?.shield += u128::from(*amount),
            Event::Pay { unit, skill, amount } => self.impact(unit, skill, unit)?.paid += u128::from(*amount),
            Event::Status { quiet: true, .. } | Event::End(_) => {}
            Event::Status { by, to, skill, status, stacks, harmful, .. } => {
                let gained = &mut self.impact(by, skill, to)?.gained;
                gained.retain(|(known, ..)| known != status);
                gained.push((status, *stacks, *harmful));
            }
            Event::Dispel { by, to, skill, status } => self.impact(by, skill, to)?.lost.push(status),
            Event::Warded { unit, skill, status } => self.impact(unit, skill, unit)?.stopped.push(status),
            Event::Tempo { by, to, skill, share } => self.impact(by, skill, to)?.tempo += share,
            Event::Cooldowns { unit, skill, by } => self.impact(unit, skill, unit)?.cooldowns = *by,
            Event::Ground { by, skill, spirit: true, .. } => self.skill_use(by, skill)?.spirits += 1,
            Event::Ground { by, skill, .. } => self.skill_use(by, skill)?.fires += 1,
            Event::Skip { unit, status } => self.push_beat(Beat::Skip(self.id(unit)?, status))?,
            Event::Saved { unit, skill } => self.push_beat(Beat::Saved(self.id(unit)?, skill))?,
            Event::Ruled { unit, change } => self.push_beat(Beat::Ruled(self.id(unit)?, change))?,
            Event::Fall { unit } => self.push_beat(Beat::Fall(self.id(unit)?))?,
            Event::Fade { unit } => self.push_beat(Beat::Fade(self.id(unit)?))?,
            Event::Revive { by, unit, skill } => self.push_beat(Beat::Revive(self.id(by)?, self.id(unit)?, skill))?,
        }
        Some(())
    }
}

impl<'a> Turn<'a> {
    /// A Technique is told where its first hit lands, and so after any strike that its casting set off.
    fn land_cast(&mut self, by: ActorId, skill: &str) {
        let Some((Beat::SkillUse(cast), others)) = self.beats[self.action_start..].split_first() else { return };
        let is_first_hit = cast.is_cast && (cast.by, cast.skill) == (by, skill) && !cast.is_attack();
        if is_first_hit && others.iter().filter_map(Beat::skill_use).any(SkillUse::is_attack) {
            for earlier in self.skill_uses().skip(1) {
                earlier.is_ahead = true;
            }
            self.beats[self.action_start..].rotate_left(1);
        }
    }

    /// Returns the skill uses of the present action.
    fn skill_uses(&mut self) -> impl Iterator<Item = &mut SkillUse<'a>> {
        self.beats[self.action_start..]
            .iter_mut()
            .filter_map(|beat| if let Beat::SkillUse(skill_use) = beat { Some(skill_use) } else { None })
    }
}

impl<'a> SkillUse<'a> {
    fn new(by: ActorId, skill: &'a str, is_cast: bool) -> Self {
        Self { by, skill, is_cast, is_ahead: false, impacts: Vec::new(), fires: 0, spirits: 0 }
    }

    fn impact(&mut self, to: ActorId) -> &mut Impact<'a> {
        let index = self.impacts.iter().position(|&(known, _)| known == to).unwrap_or_else(|| {
            self.impacts.push((to, Impact::default()));
            self.impacts.len() - 1
        });
        &mut self.impacts[index].1
    }

    pub fn is_attack(&self) -> bool {
        self.impacts.iter().any(|(_, impact)| !impact.rolls.is_empty())
    }
}
