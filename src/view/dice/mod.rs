//! How dice battles are shown and played.

pub mod sheet;
mod story;

use std::ops::Range;

use itertools::Itertools;
use ringside_dice::character::{Character, Kin};
use ringside_dice::content::Content;
use ringside_dice::event::{Affinity, Event};
use ringside_dice::{Choice, Entrant, Form, Matchup, Ruling, State, Terms};
use ringside_engine::names::{Index, identity, ranked};
use ringside_engine::{Rules, Ruleset, Seat, Side};

use super::figures::{counted, typed_hp};
use super::picture::Drawing;
use super::picture::rollcall::{self, Row};
use super::show::{Article, Detail, GameView, Offer, Options, Shelf};
use super::{Markup, Page, badge, tale};
use crate::glossary::Glossary;
use crate::paste::character as paste;
use crate::roster::{Kept, Roster, UserId, items};

const CONSENT: &str = "to the death";
/// For a status whose turns the referee leaves open.
const USUAL_TURNS: u8 = 2;

/// Each with its owner.
pub fn characters(roster: &Roster) -> Index<(Character, UserId)> {
    roster.kept::<Character>(Rules::Dice).map(|entry| (entry.0.name.clone(), entry)).collect()
}

/// `Name`, or `Humakin + Kulgenki` for a fusion, and after either `to the death`.
fn entrant(roster: &Roster, text: &str, player: Option<UserId>) -> Result<Entrant, String> {
    let (characters, text) = (characters(roster), identity(text));
    let names =
        text.trim_end_matches([')', '!', '.']).strip_suffix(CONSENT).map(|names| names.trim_end_matches([' ', '(']));
    let find =
        |name: &str| characters.get(name).map_err(|name| format!("there is no character {name}. /dice add makes one"));
    let found: Vec<_> = names.unwrap_or(&text).split('+').map(find).try_collect()?;
    let at_stake =
        found.iter().filter(|(_, owner)| Some(*owner) == player).map(|(own, _)| own.name.clone()).collect_vec();
    let parts = found
        .into_iter()
        .map(|(character, _)| character.clone())
        .sorted_by_key(|part| part.kin == Kin::Kulgenki)
        .collect_vec();
    if parts.len() > 1 && parts.iter().map(|part| part.kin).ne([Kin::Humakin, Kin::Kulgenki]) {
        return Err("a fusion is one Humakin and one Kulgenki".into());
    }
    if names.is_some() && !(at_stake.contains(&parts[0].name) && parts[0].kin == Kin::Humakin) {
        return Err("only a Humakin can die, and only its owner can agree to that".into());
    }
    Ok(Entrant {
        name: parts.iter().map(|part| &part.name).join(" + "),
        parts,
        at_stake,
        consents_to_death: names.is_some(),
    })
}

/// Twins are told apart by their numbers.
fn seat_label(matchup: &Matchup, seat: Seat) -> String {
    let name = &matchup.form(seat).entrant.name;
    if matchup.forms[..seat.index()].iter().any(|form| form.entrant.name == *name) {
        format!("{name} ({})", seat.0 + 1)
    } else {
        name.clone()
    }
}

fn find_seat(matchup: &Matchup, typed: &str) -> Result<Seat, String> {
    let mut seats = Index::default();
    matchup.seats().for_each(|seat| seats.add(&seat_label(matchup, seat), [(seat.0 + 1).to_string()], seat));
    seats.get(typed).copied().map_err(|name| format!("there is no fighter {name}"))
}

fn status_named(matchup: &Matchup, typed: &str) -> Result<String, String> {
    let statuses: Index<_> =
        matchup.content.statuses.iter().map(|status| (&status.name, status.name.clone())).collect();
    statuses.get(typed).cloned().map_err(|name| format!("there is no status {name}"))
}

fn row(matchup: &Matchup, state: &State, seat: Seat) -> Row {
    let (form, fighter) = (matchup.form(seat), state.of(seat));
    let statuses =
        fighter.statuses.iter().map(|worn| format!("{} ({})", worn.status.name, counted(worn.turns, "turn")));
    Row {
        side: form.side,
        number: seat.index() + 1,
        name: seat_label(matchup, seat),
        vitals: Some(matchup.vitals(state, seat)),
        charge: None,
        is_acting: state.acting() == Some(seat),
        notes: format!("Level {} {} · {}", form.level, form.element, sheet::stats(&form.stats)),
        statuses: statuses.chain(fighter.fate.map(|fate| story::fate(fate).into())).join(", "),
    }
}

fn offer_of(matchup: &Matchup, state: &State, seat: Seat, choice: Choice) -> Offer<Choice> {
    let Choice::Use(place, targets) = &choice else {
        let spellings = ["pass", "wait", "end"].map(String::from).into();
        return Offer { choice, shelf: Shelf::Button, label: "Pass".into(), detail: String::new(), spellings };
    };
    let (own, names) =
        (matchup.form(seat).moves[*place], targets.iter().map(|&to| seat_label(matchup, to)).collect_vec());
    let affinities =
        targets.iter().filter(|_| own.is_attack()).filter_map(|&to| match matchup.sum(state, seat, own, to).affinity {
            Affinity::Plain => None,
            Affinity::Strong => Some("strong"),
            Affinity::Resisted => Some("resisted"),
        });
    Offer {
        shelf: Shelf::Menu(if own.is_attack() { "Attack" } else { "Heal or help" }),
        label: super::clip(&format!("{} → {}", own.name, names.join(", ")), super::OPTION_LIMIT),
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

impl GameView for Matchup {
    const INVITES_WORDS: bool = true;

    fn content_in(glossary: &Glossary) -> &'static Content {
        &glossary.books.dice
    }

    fn terms(options: &Options) -> Result<Terms, String> {
        let mut modes: Index<usize> = [("aggressor", 1)].into_iter().collect();
        modes.add("colosseum", ["coliseum"], 0);
        let (mut chosen, words) =
            ([false; 2], options.mode.split([' ', ',', '+']).filter(|word| !["", "and"].contains(word)));
        for word in words {
            chosen[*modes
                .get(word)
                .map_err(|_| format!("the dice modes are colosseum and aggressor, and not \"{word}\""))?] = true;
        }
        Ok(Terms {
            is_colosseum: chosen[0],
            has_aggressor: chosen[1],
            round_cap: options.round_cap(Terms::USUAL.round_cap)?,
        })
    }

    fn remarks(terms: &Terms) -> Vec<String> {
        let cap = (terms.round_cap != Terms::USUAL.round_cap).then(|| format!("round cap {}", terms.round_cap));
        [
            terms.is_colosseum.then(|| "Colosseum".into()),
            terms.has_aggressor.then(|| "the first on side 1 is the aggressor".into()),
            cap,
        ]
        .into_iter()
        .flatten()
        .collect()
    }

    fn title(entrant: &Entrant) -> String {
        entrant.name.clone() + if entrant.consents_to_death { ", to the death" } else { "" }
    }

    fn entrants(
        _: &Content,
        roster: &Roster,
        text: &str,
        player: Option<UserId>,
    ) -> Result<(Option<String>, Vec<Entrant>), String> {
        let names = items(text).into_iter().map(String::from).coalesce(|name, next| {
            if identity(&next) == CONSENT { Ok(format!("{name} {next}")) } else { Err((name, next)) }
        });
        Ok((None, names.map(|name| entrant(roster, &name, player)).try_collect()?))
    }

    fn entries(_: &Content, roster: &Roster, user: UserId, _: Option<Side>, typed: &str) -> Vec<String> {
        let (own, others): (Vec<_>, Vec<_>) = roster
            .kept::<Character>(Rules::Dice)
            .filter(|(own, _)| !own.is_dead)
            .partition(|&(_, owner)| owner == user);
        let of = |kin| own.iter().filter(move |(own, _)| own.kin == kin).map(|(own, _)| &own.name).take(5);
        let fusions = of(Kin::Humakin)
            .cartesian_product(of(Kin::Kulgenki))
            .map(|(humakin, kulgenki)| format!("{humakin} + {kulgenki}"));
        let mortal = of(Kin::Humakin).filter(|_| !typed.is_empty()).map(|name| format!("{name} {CONSENT}"));
        let name = |(character, _): &(Character, _)| character.name.clone();
        ranked(own.iter().map(name).chain(fusions).chain(mortal).chain(others.iter().map(name)), typed)
    }

    fn read(content: &Content, name: &str, text: &str) -> Result<Vec<Kept>, String> {
        let kept = |sheet: paste::Sheet| match sheet.character {
            Ok(character) => Ok(Kept::new(Rules::Dice, &character.name, UserId::KEYBOARD, &character)),
            Err(why) => Err(format!("{name}: line {}, {}: {why}", sheet.line, sheet.name)),
        };
        paste::read(content, text, &[], true)?.into_iter().map(kept).collect()
    }

    fn manual(content: &'static Content, _: &Roster) -> Vec<Article> {
        sheet::articles(content)
    }

    fn settle(&self, markup: Markup, state: &State, roster: &Roster) -> (Vec<Kept>, Vec<String>) {
        let paid = self.payouts(state).into_iter().filter_map(|payout| {
            let (before, owner) =
                roster.kept::<Character>(Rules::Dice).find(|(own, _)| identity(&own.name) == identity(&payout.name))?;
            let mut after = before.clone();
            let xp = payout.pay(&mut after);
            Some((Kept::new(Rules::Dice, &after.name, owner, &after), sheet::progress(markup, &before, &after, xp)))
        });
        let (kept, mut lines): (Vec<_>, Vec<_>) = paid.unzip();
        let stand_ins = self
            .forms
            .iter()
            .flat_map(|Form { entrant, .. }| entrant.parts.iter().filter(|part| !entrant.stakes(part)))
            .map(|part| &part.name)
            .join(", ");
        lines.extend(
            (!stand_ins.is_empty())
                .then(|| markup.small(&format!("Not entered by their owners, and so unchanged: {stand_ins}"))),
        );
        (kept, lines)
    }

    fn tell(markup: Markup, events: &[Event], part: Range<usize>, detail: Detail) -> Vec<String> {
        tale::tell(markup, story::lines(markup, events), part, detail)
    }

    fn last_block(events: &[Event], detail: Detail) -> Option<usize> {
        tale::last_block(&story::lines(Markup::Plain, events), detail)
    }

    fn scores(markup: Markup, events: &[Event]) -> Vec<String> {
        tale::last_bars(story::lines(markup, events))
    }

    fn key_moment(events: &[Event], rounds: Range<u16>) -> Option<String> {
        tale::key_moment(story::lines(Markup::Plain, events), rounds)
    }

    fn offers(&self, state: &State, seat: Seat) -> Vec<Offer<Choice>> {
        let mut offers =
            self.legal(state, seat).into_iter().map(|choice| offer_of(self, state, seat, choice)).collect_vec();
        // Words that leave the target open choose none.
        let vague = offers.iter().flat_map(|offer| offer.spellings.iter().unique().cloned()).duplicates().collect_vec();
        offers.iter_mut().for_each(|offer| offer.spellings.retain(|spelling| !vague.contains(spelling)));
        offers
    }

    fn phrases(&self, state: &State, seat: Seat) -> Vec<String> {
        let names = self.unit_names(state);
        self.form(seat).moves.iter().flat_map(|own| spellings(&own.name, names.iter())).chain(["Pass".into()]).collect()
    }

    fn unit_names(&self, _: &State) -> Vec<String> {
        self.seats().map(|seat| seat_label(self, seat)).collect()
    }

    fn effect_names(&self) -> Vec<String> {
        self.content.statuses.iter().map(|status| status.name.clone()).collect()
    }

    fn status(&self, markup: Markup, state: &State, unit: Option<&str>, _: bool) -> Result<Page, String> {
        let (mut page, named) =
            (Page::new(format!("Round {}", state.progress.round)), unit.map(|unit| find_seat(self, unit)).transpose()?);
        for seat in self.seats().filter(|&seat| named.is_none_or(|named| named == seat)) {
            page.lines.extend(row(self, state, seat).lines(markup));
            page.lines.extend(
                self.form(seat).moves.iter().filter(|_| named.is_some()).map(|own| sheet::move_line(markup, own)),
            );
        }
        Ok(page)
    }

    fn turn_order(&self, markup: Markup, state: &State) -> Page {
        let line = |&seat: &Seat| {
            let now = if state.acting() == Some(seat) { " ◀ now" } else { "" };
            format!("{} {}{now}", badge(self.form(seat).side), markup.text(&seat_label(self, seat)))
        };
        Page {
            lines: state.order.iter().filter(|&&seat| state.of(seat).fate.is_none()).map(line).collect(),
            ..Page::new("Turn order")
        }
    }

    fn set_hp(&self, state: &State, unit: &str, hp: &str) -> Result<Ruling, String> {
        let seat = find_seat(self, unit)?;
        Ok(Ruling::Hp { seat, hp: typed_hp(self.vitals(state, seat), hp)? })
    }

    fn add_effect(&self, _: &State, unit: &str, effect: &str, turns: Option<u8>) -> Result<Ruling, String> {
        Ok(Ruling::Add {
            seat: find_seat(self, unit)?,
            status: status_named(self, effect)?,
            turns: turns.unwrap_or(USUAL_TURNS),
        })
    }

    fn remove_effect(&self, _: &State, unit: &str, effect: &str) -> Result<Ruling, String> {
        Ok(Ruling::Remove { seat: find_seat(self, unit)?, status: status_named(self, effect)? })
    }

    fn award(&self, _: &State, _: &str, _: u8) -> Result<Ruling, String> {
        Err("experience for pages and journals is given with /dice award".into())
    }

    fn health(&self, state: &State) -> Vec<f64> {
        let sides = self.seats().chunk_by(|&seat| self.form(seat).side);
        let sums = sides.into_iter().map(|(_, seats)| {
            seats.map(|seat| self.vitals(state, seat)).fold((0, 0), |sum, own| (sum.0 + own.hp, sum.1 + own.max_hp))
        });
        sums.map(|(hp, most)| hp as f64 / most as f64).collect()
    }

    fn boards(&self, states: &[&State], chances: Option<&[f64]>) -> Vec<Drawing> {
        rollcall::draw(
            states
                .iter()
                .map(|state| (state.progress.round, self.seats().map(|seat| row(self, state, seat)).collect()))
                .collect(),
            chances,
        )
    }
}
