//! What autocomplete can ask of a battle.

use itertools::Itertools;

use super::Hosted;
use super::orders::{AUTOPILOT, acts, steps};
use crate::names::Index;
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
}

fn ranked(names: impl IntoIterator<Item = impl AsRef<str>>, typed: &str) -> Vec<String> {
    names.into_iter().map(|name| (name, ())).collect::<Index<()>>().suggest(typed).map(String::from).collect()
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
            (Asking::Act, Ok(table)) => {
                let may_move = bout.own_move(caller.id, None).is_ok() || bout.check_referee(caller).is_ok();
                let acts = table.waiting().filter(|_| may_move).map(|seat| acts(table, seat)).unwrap_or_default();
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
