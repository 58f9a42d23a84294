//! What autocomplete can ask of a battle.

use itertools::Itertools;
use ringside_engine::names::ranked;

use super::Hosted;
use super::orders::{AUTOPILOT, acts, steps};
use crate::referee::{Refusal, Table};
use crate::roster::Caller;
use crate::view::show::Show;

#[derive(Debug, Clone, Copy)]
pub enum Asking {
    Act,
    Preset,
    /// Who has entered.
    Entrant,
    Unit,
    Effect,
    /// The caller's skills that are used in windows.
    Reaction,
    Reinforcement,
}

impl<G: Show> Hosted<G> {
    /// A finished battle has one too.
    pub(super) fn table(&self) -> Result<&Table<G>, Refusal> {
        self.bout.table.as_ref().ok_or_else(|| self.bout.live().err().unwrap_or(Refusal::Over))
    }

    pub(super) fn suggestions(&self, caller: Caller, asking: Asking, typed: &str) -> Vec<String> {
        let bout = &self.bout;
        match (asking, bout.live()) {
            (Asking::Entrant, _) => ranked(bout.record.seats().map(|(seat, _)| bout.record.name(seat)).unique(), typed),
            (_, Err(_)) => Vec::new(),
            (Asking::Unit, Ok(table)) => ranked(table.game.unit_names(&table.state), typed),
            (Asking::Effect, Ok(table)) => ranked(table.game.effect_names(), typed),
            (Asking::Reinforcement, Ok(table)) => ranked(table.game.reinforcements(), typed),
            (Asking::Reaction, Ok(table)) => {
                ranked(bout.seats_of(caller.id).flat_map(|seat| table.game.reactions(seat)).unique(), typed)
            }
            (Asking::Act, Ok(table)) => {
                let own = bout.own_move(caller.id, None).ok().map(|(seat, _)| seat);
                let acts = own
                    .or(table.waiting().filter(|_| bout.check_referee(caller).is_ok()))
                    .map(|seat| acts(table, seat))
                    .unwrap_or_default();
                let switch = AUTOPILOT[usize::from(!bout.desk.autopilots.contains(&caller.id))];
                let switch = bout.seats_of(caller.id).next().map(|_| switch);
                // A menu's worth of walks would push these out of sight.
                let mut names = acts.suggest(typed).map(String::from).collect_vec();
                if typed.trim().is_empty() {
                    names.sort_by_key(|name| name.starts_with("Move"));
                }
                switch.into_iter().for_each(|switch| names.insert(names.len().min(24), switch.into()));
                names
            }
            (Asking::Preset, Ok(table)) => {
                let mut done = steps(typed).collect_vec();
                let partial = if typed.trim_end().ends_with([';', ',']) { "" } else { done.pop().unwrap_or_default() };
                let phrases = bout.seats_of(caller.id).map(|seat| self.phrases(table, seat)).collect_vec();
                let phrases = phrases.iter().flat_map(|phrases| phrases.suggest("")).unique();
                ranked(phrases, partial).iter().map(|step| done.iter().copied().chain([&**step]).join("; ")).collect()
            }
        }
    }
}
