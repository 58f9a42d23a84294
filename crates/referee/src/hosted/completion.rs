//! What autocomplete can ask of a battle.

use itertools::Itertools;
use ringside_engine::names::ranked;
use ringside_engine::{Caller, Seat};
use ringside_message::MAX_OPTIONS;

use super::Hosted;
use super::language::{AUTOPILOT_OFF, AUTOPILOT_ON, acts, phrases, steps};
use crate::Refusal;
use crate::battle::{Act, Replay};
use crate::plugin::Plugin;

/// The kind of value that autocomplete wants a battle to suggest.
#[derive(Debug, Clone, Copy)]
pub enum CompletionKind {
    Act,
    Preset,
    /// The name of somebody who has entered is wanted.
    Entrant,
    Unit,
    Effect,
    /// The caller's skills that are used in windows.
    Reaction,
    Reinforcement,
}

impl<G: Plugin> Hosted<G> {
    /// Returns the replay of a battle that has started, even if it is over.
    pub(super) fn replay(&self) -> Result<&Replay<G>, Refusal> {
        match &self.battle.replay {
            Some(replay) => Ok(replay),
            None if self.battle.past().is_some_and(|past| past.outcome.is_some()) => Err(Refusal::OnlyStory),
            None => self.battle.live(),
        }
    }

    pub(super) fn suggestions(&self, caller: Caller, asking: CompletionKind, typed: &str) -> Vec<String> {
        let battle = &self.battle;
        match (asking, battle.live()) {
            (CompletionKind::Entrant, _) => {
                ranked(battle.record.seats().map(|(seat, _)| battle.record.name(seat)).unique(), typed)
            }
            (_, Err(_)) => Vec::new(),
            // A secret boss's statuses and adds are among these.
            (CompletionKind::Effect | CompletionKind::Reinforcement, _) if battle.check_referee(caller).is_err() => {
                Vec::new()
            }
            (CompletionKind::Unit, Ok(replay)) => ranked(replay.game.unit_names(&replay.state), typed),
            (CompletionKind::Effect, Ok(replay)) => ranked(replay.game.effect_names(), typed),
            (CompletionKind::Reinforcement, Ok(replay)) => ranked(replay.game.reinforcements(), typed),
            (CompletionKind::Reaction, Ok(replay)) => {
                ranked(battle.seats_of(caller.id).flat_map(|seat| replay.game.reactions(seat)).unique(), typed)
            }
            // A line of several steps is completed as a preset is.
            (CompletionKind::Act, Ok(replay)) if !typed.contains(';') => {
                let seat = match battle.own_move(caller.id, None) {
                    Ok((seat, _)) => Some(seat),
                    Err(_) if battle.check_referee(caller).is_ok() => replay.waiting(),
                    Err(_) => None,
                };
                let mut names = seat.map(|seat| suggest_acts(replay, seat, typed)).unwrap_or_default();
                if battle.seats_of(caller.id).next().is_some() {
                    let switch =
                        if battle.settings.autopilots.contains(&caller.id) { AUTOPILOT_OFF } else { AUTOPILOT_ON };
                    names.insert(names.len().min(MAX_OPTIONS - 1), switch.into());
                }
                names
            }
            (CompletionKind::Act | CompletionKind::Preset, Ok(replay)) => {
                let mut done = steps(typed);
                let partial = if typed.trim_end().ends_with([';', ',']) { "" } else { done.pop().unwrap_or_default() };
                let phrases = battle.seats_of(caller.id).map(|seat| phrases(replay, seat)).collect_vec();
                let phrases = phrases.iter().flat_map(|phrases| phrases.names().suggest("")).unique();
                ranked(phrases, partial).iter().map(|step| done.iter().copied().chain([&**step]).join("; ")).collect()
            }
        }
    }
}

fn suggest_acts<G: Plugin>(replay: &Replay<G>, seat: Seat, typed: &str) -> Vec<String> {
    let open = acts(replay, seat);
    let acts = open.names();
    let mut names = acts.suggest(typed).map(String::from).collect_vec();
    if typed.trim().is_empty() {
        // A menu's worth of minor choices would push the others out of sight.
        names.sort_by_cached_key(|name| matches!(acts.exact(name), Some(Act::Choose(choice)) if G::is_minor(choice)));
    }
    names
}
