//! A fighter's legal choices, named for a menu and for typing.

use itertools::Itertools;
use ringside_engine::{Ruleset, Seat};
use ringside_message::{OPTION_LIMIT, clip};
use ringside_referee::plugin::{Controls, OfferedChoice, PanelPlace, Rulings};

use super::sheet;
use super::standing::seat_label;
use crate::event::Affinity;
use crate::{Choice, Matchup, State};

fn offer_of(matchup: &Matchup, state: &State, seat: Seat, choice: Choice) -> OfferedChoice<Choice> {
    let Choice::Use(place, targets) = &choice else {
        let spellings = ["pass", "wait", "end"].map(String::from).into();
        return OfferedChoice {
            choice,
            shelf: PanelPlace::Button,
            label: "Pass".into(),
            detail: String::new(),
            spellings,
        };
    };
    let own = &matchup.combatant(seat).moves[*place];
    let names = targets.iter().map(|&to| seat_label(matchup, to)).collect_vec();
    let attacked: &[Seat] = if own.is_attack() { targets } else { &[] };
    let affinities = attacked.iter().filter_map(|&to| match matchup.sum(state, seat, own, to).affinity {
        Affinity::Plain => None,
        Affinity::Strong => Some("strong"),
        Affinity::Resisted => Some("resisted"),
    });
    OfferedChoice {
        shelf: PanelPlace::Menu(if own.is_attack() { "Attack" } else { "Heal or help" }),
        label: clip(&format!("{} → {}", own.name, names.join(", ")), OPTION_LIMIT),
        detail: affinities.unique().map(String::from).chain([sheet::figures(own)]).join(" · "),
        spellings: spellings(&own.name, [names.join(" and ")].iter().chain(&names)),
        choice,
    }
}

fn spellings<'a>(name: &str, targets: impl Iterator<Item = &'a String>) -> Vec<String> {
    [name.to_owned()]
        .into_iter()
        .chain(targets.flat_map(|target| ["at ", "on "].map(|word| format!("{name} {word}{target}"))))
        .collect()
}

impl Controls for Matchup {
    const INVITES_ROLEPLAY: bool = true;
    const GIVES_HINTS: bool = true;

    fn forecast(&self, state: &State, seat: Seat, choice: &Choice) -> Option<String> {
        let Choice::Use(place, targets) = choice else { return None };
        let own = &self.combatant(seat).moves[*place];
        let size: f64 = targets.iter().map(|&to| self.mean_size(state, seat, own, to)).sum();
        (size > 0.0).then(|| format!("≈{size:.1} {}", if own.is_attack() { "damage" } else { "healing" }))
    }

    fn reason(&self, state: &State, seat: Seat, choice: &Choice) -> Option<String> {
        let Choice::Use(place, targets) = choice else { return Some("No move would gain anything.".into()) };
        let own = &self.combatant(seat).moves[*place];
        let later: f64 = targets.iter().map(|&to| self.worth(state, seat, own, to).from_status).sum();
        let status = own.status.as_ref().filter(|_| later > 0.0);
        let status = status.map(|rider| format!("≈{later:.1} HP from {} over the coming turns", rider.name));
        Some(format!(
            "It gains the most: {}.",
            self.forecast(state, seat, choice).into_iter().chain(status).join(", and ")
        ))
    }

    fn closed_choices(&self, _: &State, seat: Seat) -> Vec<(String, String)> {
        let combatant = self.combatant(seat);
        let unknown = self.content.moves.iter().filter(|own| !combatant.moves.contains(own));
        unknown.map(|own| (own.name.clone(), format!("is not one of {}'s moves", combatant.entrant.name))).collect()
    }

    fn offers(&self, state: &State, seat: Seat) -> Vec<OfferedChoice<Choice>> {
        let mut offers =
            self.legal(state, seat).into_iter().map(|choice| offer_of(self, state, seat, choice)).collect_vec();
        // Words that leave the target open choose none.
        let vague = offers.iter().flat_map(|offer| offer.spellings.iter().unique().cloned()).duplicates().collect_vec();
        for offer in &mut offers {
            offer.spellings.retain(|spelling| !vague.contains(spelling));
        }
        offers
    }

    fn phrases(&self, state: &State, seat: Seat) -> Vec<String> {
        let names = self.unit_names(state);
        self.combatant(seat)
            .moves
            .iter()
            .flat_map(|own| spellings(&own.name, names.iter()))
            .chain(["Pass".into()])
            .collect()
    }
}
