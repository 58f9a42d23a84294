//! Sets a paste's drafts against the fighters and teams that are already known.

use itertools::Itertools;
use ringside_arena::content::Content;
use ringside_arena::estimate::Estimator;
use ringside_arena::fighter::Fighter;
use ringside_engine::ItemId;
use ringside_engine::names::{Index, Match, identity, plain_spelling};

use super::draft::Draft;
use super::teams::Lineups;
use super::{Accepted, Correction, Decision, Fix, Line, Paste, PasteError, PasteResult, Problem, Verdict, remarks};
use crate::roster::SavedTeam;

/// What a paste is set against. It has only what the member who pastes may see.
#[derive(Debug, Clone, Copy, Default)]
pub struct Known<'a> {
    pub fighters: &'a [Fighter],
    pub teams: &'a [SavedTeam],
    /// The member may not change these fighters.
    pub locked: &'a [ItemId],
    /// These fighters lend nothing to an estimate, since people who may not see them may come to see that.
    pub private: &'a [ItemId],
    /// These fighters are the member's alone, so there is no nearer camp for a namesake.
    pub nearest: &'a [ItemId],
    pub decisions: &'a [Decision],
}

impl Paste {
    /// A name among `fighters` is an update, and needs to give only what has changed.
    pub fn complete(self, fighters: &[Fighter]) -> PasteResult {
        self.complete_from(&Known { fighters, ..Known::default() })
    }

    pub fn complete_from(self, known: &Known) -> PasteResult {
        let Known { fighters: readable, teams, .. } = *known;
        let contents = match self.contents {
            Ok(contents) => contents,
            Err(problem) => return PasteResult { problems: vec![problem], ..PasteResult::default() },
        };
        let mut result = PasteResult { skipped: contents.skipped, ..PasteResult::default() };
        if contents.drafts.is_empty() && contents.teams.is_empty() {
            let why = if contents.is_garbled { PasteError::Encoding } else { PasteError::NoFighter };
            result.problems.push(Problem::new(Line(1), why));
        }
        let mut names: Index<String> = readable.iter().map(|fighter| (&fighter.name, fighter.name.clone())).collect();
        let readable_names: Index<&str> =
            readable.iter().map(|fighter| (&fighter.name, fighter.name.as_str())).collect();
        let mut sheets = Vec::new();
        for mut draft in contents.drafts {
            respell(&mut draft, &names);
            let name = draft.name.clone();
            let is_kept =
                self.saved.contains(&identity(&name)) || result.add(self.content, draft, known, &readable_names);
            if is_kept && names.exact(&name).is_none_or(|known| identity(known) != identity(&name)) {
                names.add(&name, [""; 0], name.clone());
            }
            sheets.push(is_kept.then_some(name));
        }
        result.estimate(self.content, known);
        if !contents.teams.is_empty() {
            let pasted = sheets.iter().flatten().map(String::as_str);
            let fighters =
                readable.iter().map(|fighter| fighter.name.as_str()).chain(pasted).unique_by(|name| identity(name));
            let fighters = fighters.map(|name| (name, name)).collect();
            Lineups { sheets: &sheets, fighters, teams }.add_to(&contents.teams, &mut result);
        }
        result
    }
}

/// `Zoe` is the known `Zoë`, and `O'Rell` the known `O’Rell`: one keyboard writes what another cannot.
fn respell(draft: &mut Draft, names: &Index<String>) {
    let Some(known) = names.exact(&draft.name) else { return };
    if identity(known) != identity(&draft.name)
        && plain_spelling(known) == plain_spelling(&draft.name)
        && !draft.is_json
    {
        let from = std::mem::replace(&mut draft.name, known.clone());
        draft.notes.corrections.push(Correction { line: draft.line, from, to: known.clone() });
    }
}

/// An update to a misspelt name is refused as a new fighter that lacks its class. This offers the known name.
fn known_name_fixes(draft: &Draft, names: &Index<&str>) -> Vec<Fix> {
    let Some(at) =
        draft.typed_name.as_ref().filter(|_| draft.class.is_none() && draft.like.is_none() && !draft.is_json)
    else {
        return Vec::new();
    };
    let likely = match names.find_short(&draft.name) {
        Match::Exact(&name) | Match::Corrected(&name, _) => vec![name],
        Match::Ambiguous(names) => names,
        Match::Unknown => Vec::from_iter(names.resembling(&draft.name).copied()),
    };
    likely.into_iter().map(|name| Fix::new(format!("Update {name}"), at, name)).collect()
}

impl PasteResult {
    /// Returns whether the draft was accepted.
    fn add(
        &mut self,
        content: &'static Content,
        mut draft: Draft,
        known: &Known,
        readable_names: &Index<&str>,
    ) -> bool {
        self.has_pve_rows |= draft.has_pve_rows;
        if !draft.is_named() && !draft.abandoned {
            draft.abandon_only_for(PasteError::NoName);
        }
        if draft.name.contains(char::REPLACEMENT_CHARACTER) && !draft.is_json {
            draft.abandon_only_for(PasteError::Encoding);
        }
        let name = draft.name.clone();
        let key = identity(&name);
        let place = self.accepted.iter().position(|earlier| identity(&earlier.fighter.name) == key);
        let stored = known.fighters.iter().find(|stored| identity(&stored.name) == key);
        let stored = stored.filter(|_| known.verdict(&name) != Some(Verdict::KeepApart));
        if let Some(objection) = stored.and_then(|stored| known.objection(content, &draft, stored)) {
            self.problems.push(objection);
            return false;
        }
        let before = place.map(|place| &self.accepted[place].fighter).or(stored);
        let mut name_fixes = if before.is_none() { known_name_fixes(&draft, readable_names) } else { Vec::new() };
        let pasted = self.accepted.iter().map(|earlier| &earlier.fighter);
        match (draft.complete(content, before, pasted.chain(known.fighters)), place) {
            (Ok(accepted), None) => self.accepted.push(accepted),
            (Ok(Accepted { fighter, mut notes, has_estimates, .. }), Some(place)) => {
                let earlier = &mut self.accepted[place];
                earlier.fighter = fighter;
                earlier.has_estimates = has_estimates;
                earlier.notes.corrections.append(&mut notes.corrections);
                earlier.notes.assumptions.append(&mut notes.assumptions);
                earlier.notes.warnings = notes.warnings;
                earlier.notes.warnings.push("the name comes twice in this paste, and the later values count".into());
            }
            (Err(problems), _) => {
                for mut problem in
                    problems.into_iter().sorted_by_key(|problem| (problem.is_about("missing"), problem.line))
                {
                    if problem.is_about("missing") {
                        problem.fixes.append(&mut name_fixes);
                    }
                    problem.fighter = if name.is_empty() { None } else { Some(name.clone()) };
                    self.problems.push(problem);
                }
                return false;
            }
        }
        true
    }

    /// Estimates the fighters in the order of the paste, so that a fighter can be like one that was estimated before
    /// it.
    fn estimate(&mut self, content: &'static Content, Known { fighters: models, private, .. }: &Known) {
        let models = *models;
        let pasted = self.accepted.iter().map(|accepted| &accepted.fighter);
        let may_lend = |fighter: &&Fighter| fighter.id.is_none_or(|id| !private.contains(&id));
        let estimator =
            Estimator::new(content, pasted.chain(models).filter(may_lend).unique_by(|fighter| identity(&fighter.name)));
        for place in 0..self.accepted.len() {
            let (earlier, rest) = self.accepted.split_at_mut(place);
            let Accepted { fighter, before, notes, has_estimates, .. } = &mut rest[0];
            if !*has_estimates {
                let mut known = earlier.iter().map(|earlier| &earlier.fighter).chain(models);
                let is_named = |like: &str| known.find(|model| identity(&model.name) == identity(like));
                let model = fighter.unseen.like.as_deref().map(is_named).and_then(|model| model.or(before.as_ref()));
                estimator.fill_in(fighter, model);
            }
            notes.assumptions.extend(remarks::assumptions(content, fighter, before.as_ref()));
            notes.warnings.extend(remarks::sheet_warnings(content, fighter));
            if let Some(before) = before {
                notes.warnings.extend(remarks::lost_skills(content, fighter, before));
            }
            notes.warnings.extend(remarks::estimate_warnings(&estimator, fighter));
        }
    }
}
