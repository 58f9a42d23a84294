//! The referee flow, as its people meet it. The battle is saved and loaded between any two steps.

mod arena;
mod boss;
#[path = "../common/mod.rs"]
mod common;
mod dice;
mod night;
mod typing;
mod updates;
mod watched;

use std::sync::LazyLock;
use std::time::Duration;

use itertools::Itertools;
use ringside_arena::estimate::Estimator;
use ringside_arena::scenario::{fight, fighter, props};
use ringside_arena::setup::{Setup, SwitchChoices};
use ringside_arena::stat::Stat;
use ringside_arena::worlds::Worlds;
use ringside_engine::stored::GuildLibrary;
use ringside_engine::{
    BattleId, BattleSeed, Caller, FightNumber, Rolls, RulesId, Ruleset, Seed, Side, UncertainMatch, UserId,
};
use ringside_message::{MESSAGE_LIMIT, Markup, Post, length};
use ringside_referee::battle::{BattleSettings, Note};
use ringside_referee::plugin::{Onlooker, RulingRequest};
use ringside_referee::{
    Games, HostedBattle, Interruption, Match, OptionValue, Options, Order, Pace, QueuedPost, Refusal, Time, USUAL_TIMER,
};
use ringside_roster::roster::Roster;
use ringside_roster::{Arena, Glossary, in_world, options, samples};

const REF: Caller = Caller { id: UserId(1), is_manager: false };
const ANN: Caller = Caller { id: UserId(2), is_manager: false };
const BEN: Caller = Caller { id: UserId(3), is_manager: false };
const MANAGER: Caller = Caller { id: UserId(4), is_manager: true };
const OPEN: BattleSeed = BattleSeed::Open(Seed(1), FightNumber(0));

/// The games, with the props of the arena's scenarios.
fn games() -> &'static Games {
    static GAMES: LazyLock<Games> = LazyLock::new(|| common::load_games(&props().map(|file| ("arena", file))));
    &GAMES
}

fn glossary() -> &'static Glossary {
    games().content::<Arena>().unwrap()
}

fn sample_setup() -> Setup {
    common::sample_roster().setup(samples::TEAMS, SwitchChoices::default()).unwrap().0
}

fn staged(setup: Setup) -> Box<dyn Match> {
    in_world(glossary(), &Worlds::new(&Estimator::new(glossary().content, []), setup).unwrap(), OPEN).unwrap()
}

/// A thread, and what has been posted in it.
struct Thread {
    games: &'static Games,
    saved: Vec<u8>,
    now: Time,
    queued_posts: Vec<QueuedPost>,
    library: GuildLibrary,
    rules: RulesId,
}

impl Thread {
    fn of(battle: Box<dyn HostedBattle>) -> Self {
        let fighters = [
            fighter("Al", &["Jab", "Drag"]).hp(1_000.0).spd(10_002.0),
            fighter("Bo", &["Poke", "Heavy Impact"]).hp(1_000.0).spd(10_001.0),
            fighter("Cy", &["Poke"]).hp(1_000.0).share(Stat::CritRate, 0.5),
        ];
        let mut roster = Roster { fighters: fighters.map(|member| member.fighter).into(), ..Roster::empty(glossary()) };
        // By its role, Cy stands behind Bo.
        roster.fighters[2].class = "Sage".into();
        let mut thread = Self {
            games: games(),
            saved: Vec::new(),
            now: Time(0),
            queued_posts: Vec::new(),
            library: roster.items().into(),
            rules: battle.headline().rules,
        };
        thread.commit(battle);
        thread
    }

    fn open(options: &Options, seed: u8) -> Self {
        let settings = BattleSettings::new(REF.id, Pace::Fast, Some(USUAL_TIMER), Time(0));
        let game = games().choose(options).unwrap();
        Self::of(game.open(BattleId(1), options, BattleSeed::Sealed([seed; 32]), settings).unwrap())
    }

    fn lobby() -> Self {
        Self::open(&Options::default().with(options::BATTLEFIELD.name, OptionValue::Switch(false)), 7)
    }

    /// Ann's Al against Ben's Bo and the bot's Cy, who act in that order.
    fn started() -> Self {
        let mut thread = Self::lobby();
        thread.must(ANN, enter("Al", 0));
        thread.must(BEN, enter("Bo", 1));
        thread.must(REF, Order::Fill { side: Some(Side(1)), team: "Cy".into() });
        thread.must(REF, Order::Start);
        thread
    }

    fn watched(setup: Setup, pace: Pace) -> Self {
        Self::of(staged(setup).stage(BattleId(1), OPEN, BattleSettings::new(REF.id, pace, None, Time(0)), &[]).unwrap())
    }

    fn battle(&self) -> Box<dyn HostedBattle> {
        self.games.get(&self.rules).unwrap().resume(BattleId(1), &self.saved).unwrap()
    }

    /// Returns the text that it adds to the thread.
    fn commit(&mut self, mut battle: Box<dyn HostedBattle>) -> String {
        let news = battle.news(Markup::Markdown, self.now);
        self.saved = battle.save();
        self.queued_posts.extend(news.clone());
        news.into_iter().map(|queued_post| queued_post.post.text).join("\n")
    }

    fn order(&mut self, caller: Caller, order: Order) -> Result<String, Refusal> {
        let mut battle = self.battle();
        battle.order(caller, order, &self.library, self.now).map(|_| self.commit(battle))
    }

    #[track_caller]
    fn must(&mut self, caller: Caller, order: Order) -> String {
        self.order(caller, order).unwrap()
    }

    /// Lets time pass until the battle's next alarm.
    fn wait(&mut self) -> String {
        let mut battle = self.battle();
        self.now = self.now.max(battle.alarm().expect("it is not over"));
        battle.tick(self.now);
        self.commit(battle)
    }

    fn finish(mut self) -> Self {
        while self.battle().alarm().is_some() {
            self.wait();
        }
        self
    }

    fn status(&self, unit: &str) -> String {
        self.battle().status(Markup::Plain, Some(unit), Onlooker::default()).unwrap().body()
    }

    fn pings(&self) -> Vec<UserId> {
        self.queued_posts.iter().filter_map(|queued_post| queued_post.post.pings.first().copied()).collect()
    }

    /// The messages as a reader would find them now, after all edits.
    fn shown(&self) -> Vec<&Post> {
        let (mut shown, mut panel) = (Vec::new(), None);
        for queued in &self.queued_posts {
            let place = panel.filter(|_| queued.replaces_panel).unwrap_or_else(|| {
                shown.push(&queued.post);
                shown.len() - 1
            });
            shown[place] = &queued.post;
            if queued.is_panel() {
                panel = Some(place);
            }
        }
        shown.retain(|post| **post != Post::default());
        shown
    }

    fn texts(&self) -> Vec<&str> {
        self.shown().into_iter().map(|post| post.text.as_str()).collect()
    }
}

fn enter(fighter: &str, side: u8) -> Order {
    Order::Enter { fighter: fighter.into(), side: Some(Side(side)) }
}

fn join(entrant: &str) -> Order {
    Order::Enter { fighter: entrant.into(), side: None }
}

fn act(text: &str) -> Order {
    Order::Act(text.into())
}

fn hp(unit: &str, hp: &str) -> Order {
    Order::Rule(RulingRequest::Hp { unit: unit.into(), hp: hp.into() })
}
