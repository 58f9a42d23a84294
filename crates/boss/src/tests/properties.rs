use itertools::Itertools;
use proptest::prelude::*;
use ringside_engine::{FightNumber, Rolls, Ruleset, Seed};
use ringside_referee::plugin::Game;

use super::scenario::{content, matchup};
use crate::event::Event;

proptest! {
    #![proptest_config(ProptestConfig { cases: 60, rng_seed: proptest::test_runner::RngSeed::Fixed(7), failure_persistence: None, ..ProptestConfig::default() })]

    /// Half of the choices are the bot's, and half are any that are legal. The replay is stored and restored on its way.
    #[test]
    fn any_party_making_any_legal_choices_comes_to_an_end_that_replays(
        heroes in prop::collection::vec((0..8usize, 0..9usize), 1..=8),
        boss in 0..4usize,
        seed: u64,
    ) {
        let party = heroes.iter().map(|&(class, groove)| format!("{}/{}", content().classes[class].name, &content().grooves[groove].name[..1])).collect_vec();
        let game = matchup(&party.iter().map(|hero| &**hero).collect_vec(), content().bosses[boss].clone());
        let (rolls, mut whims) = (Rolls::new(Seed(seed), FightNumber(0)), Rolls::new(Seed(seed), FightNumber(1)));
        let (mut events, mut choices) = (Vec::new(), Vec::new());
        let mut state = game.start(rolls.clone(), &mut events);
        while game.outcome(&state).is_none() {
            let seat = whims.pick(game.waiting(&state).collect_vec().into_iter()).unwrap();
            let legal = game.legal(&state, seat);
            let choice = if whims.chance(0.5) { game.choose(&mut state.clone(), seat) } else { legal[whims.below(legal.len())] };
            prop_assert!(legal.contains(&choice) && game.apply(&mut state, seat, choice, &mut events).is_ok());
            prop_assert!(state.ids().all(|unit| state[unit].hp <= state[unit].profile.max_hp));
            choices.push((seat, choice));
        }
        let mut again = Vec::new();
        let mut state = game.start(rolls.clone(), &mut again);
        for (step, (seat, choice)) in choices.into_iter().enumerate() {
            if step % 7 == 0 {
                let json = serde_json::to_string(&game.position(&state)).unwrap();
                state = game.restore(serde_json::from_str(&json).unwrap()).unwrap().state;
            }
            game.apply(&mut state, seat, choice, &mut again).unwrap();
        }
        prop_assert_eq!(&again, &events);
        prop_assert_eq!(serde_json::from_str::<Vec<Event>>(&serde_json::to_string(&events).unwrap()).unwrap(), events);
        prop_assert_eq!(game.play(rolls.clone(), &mut ()), game.play(rolls, &mut Vec::new()));
    }
}
