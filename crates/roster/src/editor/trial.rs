//! Plays a saved team and its drafts against one opponent, on the same fights of the same worlds.

use itertools::Itertools;
use ringside_engine::Side;
use ringside_engine::odds::spread::Spread;
use ringside_engine::odds::{Effort, Odds, QUICK_FIGHTS, Shift, USUAL_TIME};

use super::{Drafts, EditorError};
use crate::forecast::OddsQuestion;
use crate::roster::{Roster, SavedTeam};

/// How a team and its drafts fare against its last opponent.
pub struct EditTrial {
    /// It has the open draft as its first side.
    pub question: OddsQuestion,
    pub fights: u32,
    /// The win chance of the saved team.
    pub saved: Spread,
    /// How each draft moves that chance.
    pub drafts: Vec<Shift>,
    /// How the last edit moved the open draft's chance, if there has just been one.
    pub last_edit: Option<Shift>,
}

impl EditTrial {
    /// Plays on the present rayon pool.
    pub(super) fn play(roster: &Roster, drafts: &Drafts, is_just_edited: bool) -> Result<Self, EditorError> {
        let question = roster.rematch(drafts.current()).ok_or(EditorError::NoOpponent)??;
        let before_edit = drafts.before_edit.as_ref().filter(|_| is_just_edited);
        let mut teams: Vec<&SavedTeam> = Vec::new();
        for team in [&drafts.saved].into_iter().chain(&drafts.teams).chain(before_edit) {
            if teams.iter().all(|earlier| !earlier.is_same_as(team)) {
                teams.push(team);
            }
        }
        let effort = Effort::new(teams.len() as u32 * QUICK_FIGHTS, Some(USUAL_TIME));
        let estimator = roster.estimator(roster.glossary.content);
        let play = |team: &&SavedTeam| {
            let mut own = question.clone();
            own.setup.teams[0] = roster.field(team);
            own.wins(&own.worlds(&estimator)?, &effort)
        };
        let played: Vec<Odds<()>> = teams.iter().map(play).try_collect()?;
        let odds = |team: &SavedTeam| &played[teams.iter().position(|own| own.is_same_as(team)).unwrap_or(0)];
        let (saved, open) = (odds(&drafts.saved), odds(drafts.current()));
        Ok(Self {
            fights: open.fights,
            saved: saved.spread(Side(0)),
            drafts: drafts.teams.iter().map(|team| odds(team).shift_from(saved)).collect(),
            last_edit: before_edit.map(|before| open.shift_from(odds(before))),
            question: question.answered(open),
        })
    }
}
