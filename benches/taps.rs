//! What a tap costs as a battle grows: loading it, moving, telling the thread and saving it, without the store.

#[allow(dead_code)]
#[path = "../tests/common/mod.rs"]
mod common;

use std::time::{Duration, Instant};

use ringside_engine::{BattleId, BattleSeed, Caller, FightNumber, Seed};
use ringside_message::Markup;
use ringside_referee::battle::{BattleSettings, Note};
use ringside_referee::{MatchRequest, OptionValue, Options, Order, Time};
use ringside_roster::options;

const RUNS: usize = 21;

fn main() {
    let mut roster = common::sample_roster();
    // Nobody falls, so the battle lasts.
    roster.fighters.iter_mut().for_each(|fighter| fighter.sheet[ringside_arena::stat::Stat::Hp].flat *= 1_000.0);
    let options = Options::default().with(options::BATTLEFIELD.name, OptionValue::Switch(false));
    let request = MatchRequest { options, sides: vec!["Dawn".into(), "Dusk".into()] };
    let (game, library) = (common::plain_games().choose(&request.options).expect("a game"), roster.items().into());
    let matched = game.prepare(&library, &request, Caller::HOST).expect("a match");
    let seed = BattleSeed::Open(Seed(1), FightNumber(0));
    let mut battle = matched.stage(BattleId(0), seed, BattleSettings::untimed(), &[]).expect("a battle");
    battle.order(Caller::HOST, Order::Administer(Note::Pause), &library, Time(0)).expect("a pause");
    let tap = |saved: &[u8]| {
        let mut battle = game.resume(BattleId(0), saved).expect("it was saved");
        battle.order(Caller::HOST, Order::Administer(Note::Step), &library, Time(0)).expect("a step");
        battle.news(Markup::Markdown, Time(0));
        battle.save()
    };
    let mut saved = battle.save();
    println!("turn   stored      a tap");
    for turn in 1..=400 {
        if [8, 80, 400].contains(&turn) {
            let time = |_| {
                let began = Instant::now();
                tap(&saved);
                began.elapsed()
            };
            let mut times: [Duration; RUNS] = std::array::from_fn(time);
            times.sort();
            println!("{turn:>4}{:>6} KB{:>8.1} ms", saved.len() / 1000, times[RUNS / 2].as_secs_f64() * 1e3);
        }
        saved = tap(&saved);
    }
}
