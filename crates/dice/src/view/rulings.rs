//! Reads what a referee types.

use ringside_engine::names::{Index, UnknownName};
use ringside_referee::Refusal;
use ringside_referee::plugin::{NamedStatus, RulingRequest, Rulings};
use ringside_referee::typed::typed_hp;

use super::standing::{find_seat, seat_label};
use crate::{Matchup, Ruling, State};

/// A status lasts this many turns if the referee leaves that open.
const USUAL_TURNS: u8 = 2;

/// The error for an award in mid-fight.
#[derive(Debug, thiserror::Error)]
#[error("experience for pages and journals is given with /dice award")]
struct AwardInBattle;

fn status_named(matchup: &Matchup, typed: &str) -> Result<String, UnknownName> {
    let statuses: Index<_> =
        matchup.content.statuses.iter().map(|status| (&status.name, status.name.clone())).collect();
    Ok(statuses.look_up("status", typed)?.clone())
}

impl Rulings for Matchup {
    fn read_ruling(&self, state: &State, request: &RulingRequest) -> Result<Ruling, Refusal> {
        match request {
            RulingRequest::Hp { unit, hp } => {
                let seat = find_seat(self, unit)?;
                Ok(Ruling::Hp { seat, hp: typed_hp(self.vitals(state, seat), hp)? })
            }
            RulingRequest::AddEffect { unit, effect, turns } => {
                let named = NamedStatus::read(effect, turns.is_some(), status_named(self, effect))?;
                let (seat, turns) = (find_seat(self, unit)?, turns.unwrap_or(USUAL_TURNS));
                Ok(match named {
                    NamedStatus::Known(status) => Ruling::Add { seat, status, turns },
                    NamedStatus::Own(status) => Ruling::Mark { seat, status, turns },
                })
            }
            RulingRequest::RemoveEffect { unit, effect } => {
                let seat = find_seat(self, unit)?;
                let marks: Index<_> = state.of(seat).marks.iter().map(|(name, _)| (name, name.clone())).collect();
                Ok(Ruling::Remove {
                    seat,
                    status: marks.exact(effect).cloned().map_or_else(|| status_named(self, effect), Ok)?,
                })
            }
            RulingRequest::Award { .. } => Err(Refusal::game(AwardInBattle)),
            RulingRequest::Reinforce { .. } => Err(request.unsupported()),
        }
    }

    fn unit_names(&self, _: &State) -> Vec<String> {
        self.seats().map(|seat| seat_label(self, seat)).collect()
    }

    fn effect_names(&self) -> Vec<String> {
        self.content.statuses.iter().map(|status| status.name.clone()).collect()
    }
}
