//! Takes what a forgotten member's fighters have left in other people's teams, estimates and odds out of them.

use ringside_arena::fighter::Fighter;
use ringside_engine::ItemId;
use ringside_engine::names::identity;
use ringside_engine::stored::Prediction;
use ringside_referee::replace_name;

use super::items::{FighterKey, StoredMember, TeamBody};
use crate::calibration::RealResult;
use crate::sheet_call::SheetCall;

pub(crate) const ALIAS: &str = "Anonymous";

/// The fighters that are forgotten. One that has had several names comes once with each.
pub struct ForgottenFighters(pub Vec<(ItemId, String)>);

impl ForgottenFighters {
    fn has(&self, id: ItemId) -> bool {
        self.0.iter().any(|(own, _)| *own == id)
    }

    /// Returns a team's body with a gap in place of each of them, or `None` if it has none of them.
    pub fn redact_team(&self, body: &str) -> Option<String> {
        let mut team: TeamBody = serde_json::from_str(body).ok()?;
        let is_gone = |member: &&mut StoredMember| matches!(member.fighter, Some(FighterKey::Id(id)) if self.has(id));
        let gap = StoredMember { fighter: None, cell: None, edits: Default::default() };
        let gaps = team.members.iter_mut().filter(is_gone).map(|member| *member = gap.clone()).count();
        serde_json::to_string(&team).ok().filter(|_| gaps > 0)
    }

    /// Returns the body of an estimate that was like one of them, without that one's name.
    pub fn redact_estimate(&self, body: &str) -> Option<String> {
        let mut fighter: Fighter = serde_json::from_str(body).ok()?;
        fighter.unseen.like.take_if(|like| self.0.iter().any(|(_, name)| identity(name) == identity(like)))?;
        fighter.unseen.lent.clear();
        serde_json::to_string(&fighter).ok()
    }

    /// Returns whether any of them was in the match.
    pub fn redact_prediction(&self, Prediction { fighters, titles, .. }: &mut Prediction) -> bool {
        for (side, title) in fighters.iter().zip(titles) {
            for (_, name) in self.0.iter().filter(|(id, _)| side.contains(id)) {
                *title = replace_name(title, name, ALIAS);
            }
        }
        fighters.iter().flatten().any(|&id| self.has(id))
    }

    /// Returns the body of a card that asks for sheets, without their names.
    pub fn redact_sheet_call(&self, body: &str) -> Option<String> {
        let mut call: SheetCall = serde_json::from_str(body).ok()?;
        let is_gone = |listed: &mut String| self.0.iter().any(|(_, name)| identity(name) == identity(listed));
        let gone = call.names.extract_if(.., is_gone).count();
        serde_json::to_string(&call).ok().filter(|_| gone > 0)
    }

    /// A result of theirs loses its copy of the sheets, and its battle report.
    pub fn redact_result(&self, body: &str) -> Option<String> {
        let mut result: RealResult = serde_json::from_str(body).ok()?;
        let is_redacted = self.redact_prediction(&mut result.prediction);
        is_redacted.then(|| serde_json::to_string(&RealResult { setup: None, report: None, ..result }).ok())?
    }
}
