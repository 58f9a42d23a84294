//! A whole game in one file, to prove that a game needs no change anywhere else. It goes through a lobby, play, odds and a
//! replay, by the same use cases as any other game, on a chat service that is a list in memory.
//!
//! In Ladder, two runners take turns. A step climbs one rung. A leap climbs three or none, on the toss of a coin. The first
//! to the top wins.

mod server;

use ringside_app::{Audience, Member, battles, odds, open_store};
use ringside_engine::files::{ContentError, File};
use ringside_engine::stored::GuildLibrary;
use ringside_engine::{Caller, Outcome, Progress, Restored, Rolls, RulesId, Ruleset, Seat, Seed, Side, Sink, UserId};
use ringside_message::story::Line;
use ringside_message::{Markup, Page};
use ringside_referee::plugin::{
    Board, Controls, EntrantReader, Game, LineStory, Manual, OfferedChoice, Onlooker, PanelPlace, Party, Plugin,
    Rulings, SavedItems,
};
use ringside_referee::{
    GameFiles, GameOption, GameRegistration, Games, MatchRequest, OptionKind, OptionValue, Options, Order, Pace,
    Refusal,
};
use serde::{Deserialize, Serialize};

use self::server::{GUILD, Server};

// The game.

const RUNGS: GameOption = GameOption::new("rungs", "How high the ladder is", OptionKind::Number).usually("6");

struct Ladder {
    runners: Vec<String>,
    top: u32,
}

#[derive(Clone, Serialize, Deserialize)]
struct State {
    rolls: Rolls,
    rungs: [u32; 2],
    turns: u32,
    outcome: Option<Outcome>,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
enum Move {
    Step,
    Leap,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
struct Climbed {
    runner: String,
    rung: u32,
}

impl Ruleset for Ladder {
    type State = State;
    type Choice = Move;
    type Ruling = ();
    type Refusal = std::convert::Infallible;
    type Event = Climbed;

    fn start(&self, rolls: Rolls, _: &mut impl Sink<Climbed>) -> State {
        State { rolls, rungs: [0; 2], turns: 0, outcome: None }
    }

    fn waiting(&self, state: &State) -> impl Iterator<Item = Seat> {
        state.outcome.is_none().then_some(Seat(state.turns as u8 % 2)).into_iter()
    }

    fn legal(&self, _: &State, _: Seat) -> Vec<Move> {
        vec![Move::Step, Move::Leap]
    }

    fn pass(&self, _: &State, _: Seat) -> Move {
        Move::Step
    }

    fn choose(&self, _: &mut State, _: Seat) -> Move {
        Move::Leap
    }

    fn apply(
        &self,
        state: &mut State,
        seat: Seat,
        choice: Move,
        sink: &mut impl Sink<Climbed>,
    ) -> Result<(), Self::Refusal> {
        let rung = &mut state.rungs[seat.index()];
        *rung += if choice == Move::Step { 1 } else { 3 * u32::from(state.rolls.chance(0.5)) };
        state.turns += 1;
        sink.emit(&Climbed { runner: self.runners[seat.index()].clone(), rung: *rung });
        if *rung >= self.top {
            self.stop(state, Some(Side(seat.0)), sink);
        }
        Ok(())
    }

    fn rule(&self, _: &mut State, (): &(), _: &mut impl Sink<Climbed>) -> Result<(), Self::Refusal> {
        Ok(())
    }

    fn stop(&self, state: &mut State, winner: Option<Side>, _: &mut impl Sink<Climbed>) {
        state.outcome =
            Some(Outcome { winner, rounds: state.turns.div_ceil(2) as u16, turns: state.turns, timed_out: false });
    }

    fn reseed(&self, state: &mut State, rolls: Rolls) {
        state.rolls = rolls;
    }

    fn progress(&self, state: &State) -> Progress {
        Progress { round: (state.turns / 2 + 1) as u16, turn: state.turns }
    }

    fn outcome(&self, state: &State) -> Option<Outcome> {
        state.outcome
    }
}

impl Game for Ladder {
    type Content = ();
    type Terms = u32;
    type Entrant = String;
    type Position = State;
    type SetupError = std::convert::Infallible;

    fn edition((): &()) -> String {
        "1".into()
    }

    fn side_capacity(_: &u32, _: Side) -> usize {
        1
    }

    fn name(runner: &String) -> &str {
        runner
    }

    fn position(&self, state: &State) -> State {
        state.clone()
    }

    fn restore(&self, position: State) -> Option<Restored<State>> {
        Some(Restored { state: position, missing: Vec::new() })
    }

    fn set_up((): &(), &top: &u32, entrants: &[(Side, &String)]) -> Result<Self, Self::SetupError> {
        Ok(Self { runners: entrants.iter().map(|&(_, runner)| runner.clone()).collect(), top })
    }
}

impl EntrantReader for Ladder {
    fn read_side((): &(), _: &GuildLibrary, text: &str, _: Option<UserId>) -> Result<Party<String>, Refusal> {
        Ok(vec![text.trim().to_owned()].into())
    }

    fn suggest((): &(), _: &GuildLibrary, _: UserId, _: Option<Side>, _: &str) -> Vec<String> {
        vec!["Hare".into(), "Tortoise".into()]
    }
}

impl LineStory for Ladder {
    fn lines(markup: Markup, events: &[Climbed]) -> Vec<Line> {
        events
            .iter()
            .map(|Climbed { runner, rung }| Line::News(format!("{} is on rung {rung}.", markup.text(runner))))
            .collect()
    }
}

impl Controls for Ladder {
    fn offers(&self, _: &State, _: Seat) -> Vec<OfferedChoice<Move>> {
        let offer = |(choice, label): (Move, &str)| OfferedChoice {
            choice,
            shelf: PanelPlace::Button,
            label: label.into(),
            detail: String::new(),
            spellings: Vec::new(),
        };
        [(Move::Step, "Step"), (Move::Leap, "Leap")].map(offer).into()
    }
}

impl Board for Ladder {
    fn status(&self, _: Markup, state: &State, _: Option<&str>, _: Onlooker) -> Result<Page, Refusal> {
        Ok(Page::new(format!("Rungs {} and {}", state.rungs[0], state.rungs[1])))
    }

    fn turn_order(&self, _: Markup, _: &State) -> Page {
        Page::new("The runners take turns")
    }

    fn health(&self, state: &State) -> Vec<f64> {
        state.rungs.map(|rung| f64::from(rung.min(self.top)) / f64::from(self.top)).into()
    }
}

impl Rulings for Ladder {}
impl SavedItems for Ladder {}
impl Manual for Ladder {}

impl Plugin for Ladder {
    const FOLDER: &str = "ladder";
    const RULES: &[RulesId] = &[RulesId::new("ladder")];
    const OPTIONS: &[GameOption] = &[RUNGS];

    fn load(_: &[File], _: &[File]) -> Result<(), ContentError> {
        Ok(())
    }

    fn terms(options: &Options) -> Result<u32, Refusal> {
        Ok(options.number(RUNGS).unwrap_or(6))
    }
}

// A front end.

/// Every post that the bot has sent, with its channel.
const MEMBER: &Member =
    &Member { caller: Caller { id: UserId(7), is_manager: false }, name: String::new(), roles: Vec::new() };

fn server() -> Server {
    Server::new(Box::leak(Box::new(
        Games::load(&[GameRegistration::of::<Ladder>()], |_| GameFiles::default()).unwrap(),
    )))
}

fn rungs(count: u32) -> Options {
    Options::default().with(RUNGS.name, OptionValue::Number(count))
}

#[tokio::test]
async fn it_goes_from_a_lobby_through_play_to_a_replay_whose_record_verifies() {
    let server = server();
    let order = async |order| server.ask(MEMBER, async |request| battles::order(request, order).await).await;
    let lobby = server
        .ask(MEMBER, async |request| battles::open(request, rungs(2), Some("off".into()), Pace::Instant).await)
        .await;
    lobby.says("entries are open").says("Ladder");
    for runner in ["Hare", "Tortoise"] {
        order(Order::Enter { fighter: runner.into(), side: None }).await;
    }
    server.click(MEMBER, &lobby, "Start").await;

    server.click(MEMBER, &server.post("choose for **Hare**", 0).await, "Step").await;
    order(Order::Act("step".into())).await;
    server.post("choose for **Hare**", 1).await;
    server.post("Tortoise is on rung 1.", 0).await;
    order(Order::Act("step".into())).await;
    server.post("Victory", 0).await.says("Victory for 🔵 Hare in 2 rounds");

    let replay = server.ask(MEMBER, async |request| battles::replay(request, None, Pace::Fast).await).await;
    assert_eq!(server.post("rung", 0).await.text(), "Hare is on rung 1.\nTortoise is on rung 1.\nHare is on rung 2.");
    let (Audience::Caller, whisper) = &replay.posts[1] else { panic!("{replay:?}") };
    let record = String::from_utf8(whisper.files[0].bytes.clone()).unwrap();
    assert_eq!(server.app.games.verify(&record).unwrap().events().len(), 3);
    assert!(server.app.games.verify(&record.replacen("Step", "Leap", 1)).is_err());
}

#[tokio::test]
async fn its_odds_are_those_of_its_rules_and_lead_to_a_watched_win() {
    let server = server();
    let asked = MatchRequest { options: rungs(3), sides: vec!["Hare".into(), "Tortoise".into()] };
    let reply = server.ask(MEMBER, async |request| odds::odds(request, asked, Seed(1), Some(10_000), None).await).await;
    let Some((Audience::Everyone, post)) = reply.posts.last() else { panic!("{reply:?}") };
    // The first leap that lands wins, so the first runner has 1/2 + 1/8 + 1/32 + … = 2/3, give or take a point.
    let page = post.page.clone().unwrap();
    assert!(["66", "67", "68"].iter().any(|chance| page.lines[1].contains(&format!("wins **{chance}%**"))), "{page}");
    assert_eq!(page.title, "Ladder odds");

    server.click(MEMBER, &reply, "Watch a typical 🟥 win").await;
    server.post("Victory", 0).await.says("Victory for 🟥 Tortoise");
}

#[tokio::test]
async fn it_takes_its_own_options_and_no_others() {
    let foreign = Options::default().with("round_cap", OptionValue::Number(3));
    let reply = server().ask(MEMBER, async |request| battles::open(request, foreign, None, Pace::Fast).await).await;
    reply.says("the ladder rules have no option \"round cap\"");
}

#[tokio::test]
async fn it_keeps_its_battles_in_the_guilds_file() {
    let server = server();
    server.ask(MEMBER, async |request| battles::open(request, rungs(2), None, Pace::Fast).await).await;
    let store = open_store(server.home.path(), server.app.games);
    let rules = store.read(GUILD, |guild| guild.battle(guild.battle_ids()?[0])).unwrap().unwrap().0.rules;
    assert_eq!(rules.as_str(), "ladder");
}

#[test]
fn a_win_chance_plays_only_as_many_copies_as_its_rounds_allow() {
    // A leap gains 1.5 rungs on average, and a runner this far ahead always wins. That shows as half a copy short of sure.
    let chance = |rungs_left: u32| {
        let ladder = Ladder { runners: vec![String::new(); 2], top: 10_000 };
        let start = ladder.start(Rolls::new(Seed(0), ringside_engine::FightNumber(0)), &mut ());
        ringside_engine::odds::chances(&ladder, &State { rungs: [10_000 - rungs_left, 0], ..start }, 2, 10_000)[0]
    };
    assert_eq!([chance(30), chance(1_200)], [1.0 - 0.5 / 200.0, 1.0 - 0.5 / 16.0]);
}
