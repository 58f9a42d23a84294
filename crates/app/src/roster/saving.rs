//! Sets a paste against the sheets that its sender may see, and keeps what they may keep.

use itertools::Itertools;
use ringside_arena::fighter::Fighter;
use ringside_arena::setup::TEAM_SIZE;
use ringside_engine::ItemId;
use ringside_engine::names::identity;
use ringside_engine::stored::{Camp, GuildLibrary, ItemKind, SavedItem};
use ringside_roster::paste::{Accepted, Known, Paste, PasteResult, Problem};

use super::receipts::Submission;
use crate::access::Access;
use crate::{Denial, Error};

const LEADERBOARD: &str = "the new fighters of this file count as rivals, so no lineup offers them. For your own, tap This is me \
    under /roster show, or paste the name with Rival: no";

impl Access<'_> {
    /// What a paste would do to the roster. Nothing is kept.
    pub(super) fn preview(&self, paste: Paste, submission: &Submission) -> Result<PasteResult, Error> {
        let library = self.library()?;
        let mut roster = self.roster_of(&library)?;
        let mut remark = None;
        if let Some((subject, name)) = submission.subject.zip(paste.names().into_iter().next()) {
            let own_name = self.own_item(subject)?.name;
            remark = (own_name != name).then(|| (subject, format!("it was called {own_name}")));
            roster.fighters.retain(|other| other.id == Some(subject) || identity(&other.name) != identity(&name));
            for fighter in roster.fighters.iter_mut().filter(|fighter| fighter.id == Some(subject)) {
                fighter.name.clone_from(&name);
            }
        }
        let ids = |is_meant: &dyn Fn(&SavedItem) -> bool| {
            library.of_kind(ItemKind::FIGHTER).filter(|item| is_meant(item)).filter_map(|item| item.id).collect_vec()
        };
        let mut result = paste.except(&submission.saved).complete_from(&Known {
            fighters: &roster.fighters,
            teams: &roster.teams,
            locked: &ids(&|item| !self.may_change(item)),
            private: &ids(&|item| item.camp != Camp::Server),
            nearest: &ids(&|item| item.camp == Camp::Member(self.caller().id)),
            decisions: &submission.decisions,
        });
        if let Some((subject, remark)) = remark
            && let Some(renamed) = result.accepted.iter_mut().find(|accepted| accepted.fighter.id == Some(subject))
        {
            renamed.notes.warnings.push(remark);
        }
        // A roster JSON of many players that does not say whose they are is a leaderboard.
        if result.accepted.len() > TEAM_SIZE {
            let mut unclaimed = result.accepted.iter_mut().filter(|accepted| accepted.is_unclaimed).peekable();
            if let Some(first) = unclaimed.peek_mut() {
                first.notes.warnings.push(LEADERBOARD.to_owned());
            }
            for accepted in unclaimed {
                accepted.fighter.listing.is_rival = true;
            }
        }
        if let ([own @ Accepted { before: None, .. }], true) = (&mut result.accepted[..], submission.is_own) {
            own.fighter.listing.is_rival = false;
        }
        Ok(result)
    }

    /// Keeps each fighter and team that reads well and that the member may change.
    pub(super) fn paste(&self, paste: Paste, submission: &Submission) -> Result<PasteResult, Error> {
        let mut result = self.preview(paste, submission)?;
        let mut library = self.library()?;
        for mut accepted in std::mem::take(&mut result.accepted) {
            match self.save_fighter(&library, &accepted, submission) {
                Ok(id) => {
                    // A later sheet may be like this one.
                    if accepted.fighter.id.replace(id).is_none() {
                        library.items.insert(0, self.item(id)?);
                    }
                    result.accepted.push(accepted);
                }
                Err(Error::Refused(why)) => result.problems.push(accepted.refused(why)),
                Err(fault) => return Err(fault),
            }
        }
        if let ([Accepted { fighter: Fighter { id: Some(id), .. }, .. }], true) =
            (&result.accepted[..], submission.is_own)
        {
            self.guild.set_player(self.caller().id, *id)?;
        }
        self.save_teams(&mut result)?;
        Ok(result)
    }

    fn save_fighter(
        &self,
        library: &GuildLibrary,
        accepted: &Accepted,
        submission: &Submission,
    ) -> Result<ItemId, Error> {
        let Accepted { fighter, before, .. } = accepted;
        let user = self.caller().id;
        let body = Fighter { id: None, ..fighter.clone() };
        let sheet =
            SavedItem { added_by: user, ..SavedItem::new(ItemKind::FIGHTER, &fighter.name, submission.author, &body) };
        let camp_of = |name: &str| {
            library.of_kind(ItemKind::FIGHTER).find(|item| identity(&item.name) == identity(name)).map(|item| item.camp)
        };
        let model = fighter.unseen.like.as_deref().and_then(camp_of).filter(|&camp| camp != Camp::Server);
        let Some(id) = fighter.id else {
            let camp = self.camp_for(model);
            // A sheet that is kept apart from a namesake has to be nearer than it. It is then its sender's own.
            let is_shadowed = camp_of(&fighter.name).is_some_and(|namesake| namesake <= camp);
            let camp = if is_shadowed { Camp::Member(user) } else { camp };
            return self.add(SavedItem {
                camp,
                owner: if camp == Camp::Member(user) { user } else { sheet.owner },
                ..sheet
            });
        };
        let mut item = self.updated(library, id, sheet)?;
        if model.is_some_and(|camp| camp != item.camp) && item.camp != Camp::Member(user) {
            return Err(Denial::PrivateModel.into());
        }
        // Only a player's first real sheet makes a fighter theirs, where somebody else had estimated it.
        let is_first_sheet = before.as_ref().is_some_and(Fighter::is_scouted) && !fighter.is_scouted();
        if is_first_sheet && submission.author != user && !matches!(item.camp, Camp::Member(_)) {
            item.owner = submission.author;
        }
        self.put(item)
    }

    fn save_teams(&self, result: &mut PasteResult) -> Result<(), Error> {
        if result.teams.is_empty() {
            return Ok(());
        }
        let roster = self.roster()?;
        let turned_away = result.problems.iter().filter_map(|problem| problem.fighter.clone()).collect_vec();
        for (line, team) in std::mem::take(&mut result.teams) {
            let saved = if team.members.iter().any(|member| turned_away.contains(&member.name)) {
                Err(Denial::TeamMemberRefused.into())
            } else {
                self.admit().and_then(|()| self.save_team(&roster, &team))
            };
            match saved {
                Ok(_) => result.teams.push((line, team)),
                Err(Error::Refused(why)) => {
                    result.problems.push(Problem::new(line, format!("the team {} is not saved: {why}", team.name)))
                }
                Err(fault) => return Err(fault),
            }
        }
        Ok(())
    }
}
