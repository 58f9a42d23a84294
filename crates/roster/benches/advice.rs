//! How far advice lifts teams that are outmatched: the search of whole builds, against single swaps made again and again.
//!
//! The teams are drawn from the real sheets of `data/arena/tables/typical.toml`. Every result is measured on fights of a
//! seed that no search has seen.

use std::time::Instant;

use itertools::Itertools;
use ringside_arena::content::RealSheet;
use ringside_arena::fighter::{Equipped, Fighter, Pet};
use ringside_arena::scenario::content;
use ringside_arena::setup::{Member, Rules, Setup, SwitchChoices, Switches, TEAM_SIZE, Team};
use ringside_arena::stat::{Notation, Pair};
use ringside_arena::worlds::Worlds;
use ringside_engine::odds::{Effort, STUDY_FIGHTS, USUAL_TIME};
use ringside_engine::{FightNumber, Rolls, Seed, Side};
use ringside_roster::advice::{Advice, AdviceRequest, Topic};
use ringside_roster::roster::Roster;

const MATCHES: usize = 6;
const ROUNDS: usize = 4;
const BUILD: Topic = Topic::Build { assume: false };
/// An outmatched team wins under this share, and has between these shares of its opponents' rating.
const HOPELESS: f64 = 0.01;
const RATING: std::ops::Range<f64> = 0.8..0.9;

fn fighter(real: &RealSheet, name: &str) -> Fighter {
    let equipped = |&(id, rank)| Equipped { id, rank, level: real.skill_level };
    let mut sheet = Fighter::blank_sheet();
    for (&stat, &value) in &real.stats {
        sheet[stat] = if stat.unit() == Notation::Points { Pair::flat(value) } else { Pair::share(value) };
    }
    Fighter {
        class: real.class.clone(),
        level: real.level,
        rank: real.rank,
        sheet,
        bases: content().tables.bases(real.rank, real.level),
        techniques: real.techniques.iter().map(equipped).collect(),
        charms: real.charms.iter().map(equipped).collect(),
        pet: real.fantomon.map(|id| Pet::usual(&content().fantomons[&id], real.level)),
        ..Fighter::blank(name)
    }
}

/// The first four fighters' share of the wins against the others.
fn wins(roster: &Roster) -> f64 {
    let team = |first: usize| Team {
        name: None,
        members: roster.fighters[first..][..TEAM_SIZE].iter().cloned().map(Member::from).collect(),
    };
    let setup = Setup { teams: [0, TEAM_SIZE].map(team), switches: Switches::usual(Rules::Arena) };
    let worlds = Worlds::new(&roster.estimator(content()), setup).expect("a legal match");
    worlds.wins(Seed(999), Some(2_000), &Effort::new(2_000, None)).expect("nothing stops it").share(Side(0))
}

fn outmatched() -> impl Iterator<Item = Roster> {
    let mut rolls = Rolls::new(Seed(18), FightNumber(0));
    let draw = move || {
        let mut left =
            content().tables.typical.sheets.iter().filter(|sheet| !sheet.techniques.is_empty()).collect_vec();
        (0..2 * TEAM_SIZE).map(|_| left.swap_remove(rolls.below(left.len()))).collect_vec()
    };
    let rating = |sheets: &[&RealSheet]| sheets.iter().map(|sheet| sheet.rating as f64).sum::<f64>();
    let weaker = std::iter::repeat_with(draw)
        .filter(move |sheets| RATING.contains(&(rating(&sheets[..TEAM_SIZE]) / rating(&sheets[TEAM_SIZE..]))));
    let glossary = &*Box::leak(Box::new(ringside_roster::Glossary::new(content())));
    let rosters = weaker.map(move |sheets| Roster {
        fighters: sheets.iter().zip('A'..).map(|(sheet, name)| fighter(sheet, &name.to_string())).collect(),
        ..Roster::empty(glossary)
    });
    rosters.filter(|roster| wins(roster) < HOPELESS)
}

fn advise(roster: &Roster, topic: Topic, lock: &str, fights: u32) -> Advice {
    let against = vec!["E, F, G, H".into()];
    let request = AdviceRequest {
        topic,
        team: "A, B, C, D".into(),
        against,
        lock: lock.into(),
        switches: SwitchChoices::default(),
        seed: Seed(1),
    };
    let brief = request.brief(content(), roster, &mut Vec::new()).expect("a request that can be met");
    brief.advise(&Effort::new(fights, Some(USUAL_TIME)), &|_, _| ()).expect("nothing stops it")
}

/// The roster once all that some advice suggests is done.
fn following(roster: &Roster, advice: &Advice) -> Roster {
    let mut fighters = roster.fighters.clone();
    if let Some(best) = advice.together.as_ref().or(advice.suggestions().next()) {
        fighters.splice(..TEAM_SIZE, best.team.members.iter().map(|member| member.fighter.clone()));
    }
    Roster { fighters, ..Roster::empty(roster.glossary) }
}

fn main() {
    let columns = ["as it is", "1 round", "4 rounds", "skills", "build", "its few", "at worst", "changes", "seconds"];
    println!("{}", columns.map(|title| format!("{title:>10}")).concat());
    let row = |figures: &[f64]| println!("{}", figures.iter().map(|figure| format!("{figure:>10.1}")).join(""));
    let mut sums = columns.map(|_| 0.0);
    for roster in outmatched().take(MATCHES) {
        let swap =
            |roster: &Roster| following(roster, &advise(roster, Topic::Loadout { assume: false }, "", STUDY_FIGHTS));
        let once = swap(&roster);
        let repeated = (2..ROUNDS).fold(swap(&once), |roster, _| swap(&roster));
        // This one has the swaps' own choices and their number of fights.
        let locks = roster.fighters[..TEAM_SIZE]
            .iter()
            .filter(|own| own.pet.is_some())
            .map(|own| format!("{}: Fantomon", own.name))
            .join(", ");
        let skills = following(&roster, &advise(&roster, BUILD, &locks, ROUNDS as u32 * STUDY_FIGHTS));
        let began = Instant::now();
        let advice = advise(&roster, BUILD, "", BUILD.usual_fights());
        let seconds = began.elapsed().as_secs_f64();
        let best = advice.suggestions().next();
        let few = advice.suggestions().find(|rung| rung.steps.len() <= 3).map_or(advice.wins, |rung| rung.wins.after);
        let worst = best.and_then(|best| best.reply.as_ref()).map_or(0.0, |reply| reply.wins);
        let shares = [&roster, &once, &repeated, &skills, &following(&roster, &advice)].map(wins);
        let mut figures = shares.into_iter().chain([few, worst]).map(|share| 100.0 * share).collect_vec();
        figures.extend([best.map_or(0.0, |best| best.steps.len() as f64), seconds]);
        row(&figures);
        sums.iter_mut().zip(figures).for_each(|(sum, figure)| *sum += figure);
    }
    println!("The means:");
    row(&sums.map(|sum| sum / MATCHES as f64));
}
