//! A fighter's legal choices, named for a menu and for typing.

use std::collections::HashMap;

use itertools::Itertools;
use ringside_arena::content::Technique;
use ringside_arena::event::{Event, Role, UnitId};
use ringside_arena::fighter::Equipped;
use ringside_arena::grid::{Cell, Offset};
use ringside_arena::{Choice, State, UnitSnapshot};
use ringside_engine::{FightNumber, Rolls, Ruleset, Seat, Seed};
use ringside_message::clip;
use ringside_message::figures::{counted, short};
use ringside_referee::plugin::{Controls, END_TURN, OfferedChoice, PanelPlace};

use super::BattleView;
use crate::Arena;
use crate::glossary::Topic;
use crate::view::description::{Grade, gist};

/// With this many aims each, four Techniques fit one menu.
const AIMS_ON_MENU: usize = 6;
/// This limit leaves room for a remark within the 100 characters of a menu's option.
const LABEL_LIMIT: usize = 80;
const TRIAL_CASTS: u32 = 24;
const RETREAT: &str = "move away";

fn cast_spellings(skill: &str, target: &str) -> [String; 3] {
    [format!("{skill} at {target}"), format!("{skill} on {target}"), format!("{skill} {target}")]
}

fn walk_spellings(unit: &str) -> [String; 3] {
    [format!("move toward {unit}"), format!("move to {unit}"), format!("move {unit}")]
}

/// Names a direction as the board is drawn, with Team 1 at the bottom.
fn direction(Offset { x, y }: Offset) -> String {
    let legs = [(y, "up", "down"), (x, "right", "left")].into_iter().filter(|leg| leg.0 != 0);
    legs.map(|(steps, ahead, back)| format!("{} {}", if steps > 0 { ahead } else { back }, steps.abs())).join(", ")
}

impl BattleView<'_> {
    fn offers(&self, state: &State, seat: Seat) -> Vec<OfferedChoice<Choice>> {
        let Some(own) = self.snapshot.unit(UnitId(seat.0)) else { return Vec::new() };
        let legal = self.matchup.legal(state, seat);
        let (mut offers, mut gists) = (Vec::new(), HashMap::new());
        for &choice in &legal {
            let (Choice::Cast { slot, stand, .. }, Some((technique, reached))) = (choice, state.preview(choice)) else {
                continue;
            };
            let earlier = offers.iter().filter(
                |offer: &&OfferedChoice<_>| matches!(offer.choice, Choice::Cast { slot: same, .. } if same == slot),
            );
            let skill = &technique.name;
            let names = reached.iter().map(|&unit| self.name(unit)).collect_vec();
            let label = if names.is_empty() {
                skill.clone()
            } else {
                clip(&format!("{skill} → {}", names.join(", ")), LABEL_LIMIT)
            };
            let walk = (self.snapshot.field.is_some() && stand != own.cell).then(|| format!("Walk to {stand}. "));
            let gist = gists.entry(slot).or_insert_with(|| self.gist(seat, technique).unwrap_or_default());
            let is_twin = earlier.clone().any(|offer| offer.label == label);
            let targets = names.into_iter().chain(reached.iter().map(|&unit| Self::number(unit).to_string()));
            offers.push(OfferedChoice {
                choice,
                shelf: if earlier.count() < AIMS_ON_MENU {
                    PanelPlace::Menu("Cast a Technique")
                } else {
                    PanelPlace::Hidden
                },
                label: if is_twin { format!("{label} from {stand}") } else { label },
                detail: walk.unwrap_or_default() + gist,
                spellings: [skill.clone()]
                    .into_iter()
                    .chain(targets.flat_map(|target| cast_spellings(skill, &target)))
                    .collect(),
            });
        }
        let cells =
            legal.iter().filter_map(|choice| if let Choice::Walk { stand } = choice { Some(*stand) } else { None });
        offers.extend(self.walks(own, &cells.collect_vec()));
        offers.extend(legal.iter().filter(|choice| matches!(choice, Choice::EndTurn { .. })).map(|&choice| {
            OfferedChoice {
                choice,
                shelf: PanelPlace::Button,
                label: END_TURN[0].into(),
                detail: String::new(),
                spellings: END_TURN.map(String::from).into(),
            }
        }));
        offers.into_iter().unique_by(|offer| offer.label.clone()).collect()
    }

    /// What a fighter's Technique does, at its own rank.
    fn gist(&self, seat: Seat, technique: &Technique) -> Option<String> {
        let (content, id) = (self.matchup.content(), technique.id?);
        let Equipped { rank, level, .. } = self.matchup.setup().fighters().nth(seat.index())?.1.known(id)?;
        Some(gist(content, &Topic::Skill(content.skills.get(&id)?), Grade { rank, level }))
    }

    fn closed_choices(&self, state: &State, seat: Seat) -> Vec<(String, String)> {
        let previews = self.matchup.legal(state, seat).into_iter().filter_map(|choice| state.preview(choice));
        let open = previews.map(|(technique, _)| &*technique.name).collect_vec();
        let rule = |ready_in| match ready_in {
            None => "can be cast only once a battle".into(),
            Some(0) => "has no target now, or cannot be cast in this turn".into(),
            Some(turns) => format!("is ready in {}", counted(turns, "turn")),
        };
        let skills = self.snapshot.unit(UnitId(seat.0)).into_iter().flat_map(|own| &own.cooldowns);
        let closed = skills.filter(|(skill, _)| !open.contains(skill));
        closed.map(|&(skill, ready_in)| (skill.to_owned(), rule(ready_in))).collect()
    }

    /// A menu cannot hold every walk, so walks with a purpose come first, and then the straight ones.
    fn walks(&self, own: &UnitSnapshot, cells: &[Cell]) -> Vec<OfferedChoice<Choice>> {
        let others = || self.snapshot.units.iter().filter(|unit| unit.id != own.id && unit.vitals.hp > 0);
        let gap = |cell: Cell| others().filter(|unit| unit.side != own.side).map(|unit| cell.distance(unit.cell)).min();
        let nearest =
            |unit: &UnitSnapshot| [own.cell].iter().chain(cells).copied().min_by_key(|cell| cell.distance(unit.cell));
        let safest = cells.iter().rev().chain([&own.cell]).copied().max_by_key(|&cell| gap(cell));
        let offers = cells.iter().map(|&cell| {
            let goals = others().filter(|unit| nearest(unit) == Some(cell)).collect_vec();
            let fighters =
                goals.iter().filter(|unit| unit.role == Role::Fighter).map(|unit| self.name(unit.id)).join(", ");
            let purpose = match (fighters.is_empty(), safest == Some(cell)) {
                (false, _) => Some(format!("toward {fighters}")),
                (true, true) => Some("away from the enemy".into()),
                (true, false) => None,
            };
            let step = cell - own.cell;
            let way = direction(cell - own.cell);
            let spellings = goals.iter().flat_map(|unit| walk_spellings(&self.name(unit.id)));
            let mut spellings =
                spellings.chain([format!("move {cell}"), format!("move to {cell}"), way.clone()]).collect_vec();
            if safest == Some(cell) {
                spellings.push(RETREAT.into());
            }
            let offer = OfferedChoice {
                choice: Choice::Walk { stand: cell },
                shelf: PanelPlace::Menu("Move"),
                label: format!("Move {way}"),
                detail: format!("To {cell}, {}", purpose.clone().unwrap_or(counted(step.steps(), "step"))),
                spellings,
            };
            ((purpose.is_none(), step.x != 0 && step.y != 0), offer)
        });
        offers.sorted_by_key(|&(order, _)| order).map(|(_, offer)| offer).collect()
    }

    fn phrases(&self, seat: Seat) -> Vec<String> {
        let skills =
            self.snapshot.unit(UnitId(seat.0)).into_iter().flat_map(|own| &own.cooldowns).map(|&(skill, _)| skill);
        let names = self.snapshot.units.iter().map(|unit| self.name(unit.id)).collect_vec();
        let aimed = skills.clone().cartesian_product(&names).flat_map(|(skill, target)| cast_spellings(skill, target));
        let mut phrases = skills.map(String::from).chain(END_TURN.map(String::from)).chain(aimed).collect_vec();
        if self.snapshot.field.is_some() {
            phrases.extend(names.iter().flat_map(|name| walk_spellings(name)));
            phrases.push(RETREAT.into());
        }
        phrases
    }
}

impl Controls for Arena {
    fn offers(&self, state: &State, seat: Seat) -> Vec<OfferedChoice<Choice>> {
        BattleView::new(&self.0, state).offers(state, seat)
    }

    /// The mean of a few casts on rolls of their own, which give away nothing of the real ones.
    fn forecast(&self, state: &State, seat: Seat, choice: &Choice) -> Option<String> {
        let (technique, _) = state.preview(*choice)?;
        let (mut damage, mut healing) = (0.0, 0.0);
        for trial in 0..TRIAL_CASTS {
            let (mut copy, mut events) = (state.clone(), Vec::new());
            self.0.reseed(&mut copy, Rolls::new(Seed(0), FightNumber(trial)));
            self.0.apply(&mut copy, seat, *choice, &mut events).ok()?;
            for event in events.iter().take_while(|event| !matches!(event, Event::Turn { .. })) {
                match event {
                    Event::Damage { skill, amount, .. } if **skill == *technique.name => damage += *amount as f64,
                    Event::Heal { skill, amount, .. } if **skill == *technique.name => healing += *amount as f64,
                    _ => {}
                }
            }
        }
        let parts = [(damage, "damage"), (healing, "healing")].into_iter().filter(|&(sum, _)| sum > 0.0);
        let parts = parts.map(|(sum, what)| format!("≈{} {what}", short(sum / f64::from(TRIAL_CASTS))));
        parts.reduce(|first, second| format!("{first}, {second}"))
    }

    fn phrases(&self, state: &State, seat: Seat) -> Vec<String> {
        BattleView::new(&self.0, state).phrases(seat)
    }

    fn closed_choices(&self, state: &State, seat: Seat) -> Vec<(String, String)> {
        BattleView::new(&self.0, state).closed_choices(state, seat)
    }

    fn is_minor(choice: &Choice) -> bool {
        matches!(choice, Choice::Walk { .. })
    }
}
