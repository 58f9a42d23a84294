//! A whole game in one file, to prove that a game needs no change anywhere else. It goes through a lobby, play, odds and a
//! replay, by the same use cases as any other game, on a chat service that is a list in memory.
//!
//! In Ladder, two runners take turns. A step climbs one rung. A leap climbs three or none, on the toss of a coin. The first
//! to the top wins.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use async_trait::async_trait;
use ringside_app::{
    Answer, App, Audience, ChatError, ChatService, Error, Member, Request, Responder, Upload, battles, odds,
    open_store, route,
};
use ringside_engine::files::{ContentError, File};
use ringside_engine::stored::GuildLibrary;
use ringside_engine::{
    Caller, ChannelId, GuildId, MessageId, Outcome, Progress, Rolls, RulesId, Ruleset, Seat, Seed, Side, Sink, UserId,
};
use ringside_message::story::Line;
use ringside_message::themes::Themes;
use ringside_message::{Markup, Page, Post};
use ringside_referee::plugin::{
    Board, Controls, EntrantReader, Game, LineStory, Manual, OfferedChoice, PanelPlace, Party, Plugin, Rulings,
    SavedItems,
};
use ringside_referee::{
    GameFiles, GameOption, GameRegistration, Games, MatchRequest, OptionKind, OptionValue, Options, Order, Pace,
    Refusal,
};
use serde::{Deserialize, Serialize};
use tempfile::TempDir;
use tokio::sync::watch;

// The game.

const RUNGS: GameOption = GameOption::new("rungs", "How high the ladder is", OptionKind::Number).usually("6");

struct Ladder {
    runners: Vec<String>,
    top: u32,
}

#[derive(Clone)]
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
    fn status(&self, _: Markup, state: &State, _: Option<&str>, _: bool) -> Result<Page, Refusal> {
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

const GENERAL: ChannelId = ChannelId(1);

/// Every post that the bot has sent, with its channel.
#[derive(Default)]
struct Chat(watch::Sender<Vec<(ChannelId, Post)>>);

#[async_trait]
impl ChatService for Chat {
    async fn send(&self, channel: ChannelId, number: i64, post: &Post) -> Result<MessageId, ChatError> {
        self.0.send_modify(|posts| posts.push((channel, post.clone())));
        Ok(MessageId(number as u64))
    }

    async fn sent_after(&self, _: ChannelId, _: MessageId) -> Result<Option<MessageId>, ChatError> {
        Ok(None)
    }

    async fn edit(&self, _: ChannelId, _: MessageId, _: &Post) -> Result<(), ChatError> {
        Ok(())
    }

    async fn remove_controls(&self, _: ChannelId, _: MessageId) -> Result<(), ChatError> {
        Ok(())
    }

    async fn reply(&self, _: ChannelId, _: MessageId, _: &Post) -> Result<(), ChatError> {
        Ok(())
    }

    async fn hears(&self, _: GuildId) -> bool {
        true
    }

    fn connections(&self) -> u32 {
        0
    }

    fn reads_messages(&self) -> bool {
        false
    }
}

struct Server {
    app: Arc<App>,
    chat: Arc<Chat>,
    member: Member,
    /// What was said while a request was still being carried out.
    revisions: Mutex<Vec<Post>>,
    threads: Mutex<Vec<ChannelId>>,
    _home: TempDir,
}

#[async_trait]
impl Responder for Server {
    fn id(&self) -> u64 {
        0
    }

    fn can_whisper(&self) -> bool {
        true
    }

    async fn defer(&self, _: Audience) -> Result<(), Error> {
        Ok(())
    }

    async fn send(&self, answer: Answer) -> Result<(), Error> {
        if let Answer::Revise(post) = answer {
            self.revisions.lock().unwrap().push(post);
        }
        Ok(())
    }

    async fn download(&self, _: &Upload) -> Option<Vec<u8>> {
        None
    }

    fn check_thread(&self) -> Result<(), Error> {
        Ok(())
    }

    async fn open_thread(&self, _: &str, _: bool) -> Result<(ChannelId, MessageId), Error> {
        let mut threads = self.threads.lock().unwrap();
        let thread = ChannelId(100 + threads.len() as u64);
        threads.push(thread);
        Ok((thread, MessageId(0)))
    }
}

impl Server {
    fn new() -> Self {
        let games =
            Box::leak(Box::new(Games::load(&[GameRegistration::of::<Ladder>()], |_| GameFiles::default()).unwrap()));
        let colours = File { path: String::new(), text: include_str!("../../../data/themes/themes.toml").into() };
        let themes = Box::leak(Box::new(Themes::load(&[colours], &[]).unwrap()));
        let (home, chat) = (TempDir::new().unwrap(), Arc::new(Chat::default()));
        Self {
            app: App::new(games, themes, open_store(home.path(), games), chat.clone()),
            chat,
            member: Member { caller: Caller { id: UserId(7), is_manager: false }, roles: Vec::new() },
            revisions: Mutex::default(),
            threads: Mutex::default(),
            _home: home,
        }
    }

    fn request(&self) -> Request<'_> {
        Request { app: &self.app, guild: Some(GuildId(1)), channel: GENERAL, member: &self.member, responder: self }
    }

    fn announcement(&self) -> Post {
        self.revisions.lock().unwrap().last().unwrap().clone()
    }

    /// Waits for the latest thread's post of this number, counted from 0, among those that hold some text.
    async fn post(&self, text: &str, number: usize) -> Post {
        let thread = *self.threads.lock().unwrap().last().unwrap();
        let find = |posts: &[(ChannelId, Post)]| {
            posts.iter().filter(|(channel, post)| *channel == thread && post.text.contains(text)).nth(number).cloned()
        };
        let mut posts = self.chat.0.subscribe();
        // The limit is only there to end a test that has failed.
        let posts = tokio::time::timeout(Duration::from_secs(120), posts.wait_for(|posts| find(posts).is_some())).await;
        find(&posts.expect(text).unwrap()).unwrap().1
    }

    async fn click(&self, post: &Post, label: &str) -> Answer {
        let button = post.buttons.iter().flatten().find(|button| button.label.starts_with(label)).expect(label);
        route::follow(self.request(), &button.id, Vec::new()).await.unwrap()
    }
}

fn rungs(count: u32) -> Options {
    Options::default().with(RUNGS.name, OptionValue::Number(count))
}

#[tokio::test]
async fn it_goes_from_a_lobby_through_play_to_a_replay_whose_record_verifies() {
    let server = Server::new();
    let order = async |order| battles::order(server.request(), order).await.unwrap();
    battles::open(server.request(), rungs(2), Some("off".into()), Pace::Instant).await.unwrap();
    let lobby = server.announcement();
    assert!(lobby.text.contains("entries are open") && lobby.text.contains("Ladder"), "{}", lobby.text);
    for runner in ["Hare", "Tortoise"] {
        order(Order::Enter { fighter: runner.into(), side: None }).await;
    }
    server.click(&lobby, "Start").await;

    server.click(&server.post("choose for **Hare**", 0).await, "Step").await;
    order(Order::Act("step".into())).await;
    assert!(server.post("choose for **Hare**", 1).await.text.contains("Tortoise is on rung 1."));
    order(Order::Act("step".into())).await;
    assert!(server.post("Victory", 0).await.text.contains("Victory for 🔵 Hare in 2 rounds"));

    battles::replay(server.request(), None, Pace::Fast).await.unwrap();
    let story = server.post("rung", 0).await;
    assert_eq!(story.text, "Hare is on rung 1.\nTortoise is on rung 1.\nHare is on rung 2.");
    let record = String::from_utf8(server.announcement().files[0].bytes.clone()).unwrap();
    assert_eq!(server.app.games.verify(&record).unwrap().events().len(), 3);
    assert!(server.app.games.verify(&record.replacen("Step", "Leap", 1)).is_err());
}

#[tokio::test]
async fn its_odds_are_those_of_its_rules_and_lead_to_a_watched_win() {
    let server = Server::new();
    let asked = MatchRequest { options: rungs(3), sides: vec!["Hare".into(), "Tortoise".into()] };
    let answer = odds::odds(server.request(), asked, Seed(1), Some(10_000), Audience::Everyone).await.unwrap();
    let Answer::Reply(Audience::Everyone, post) = answer else { panic!("{answer:?}") };
    // The first leap that lands wins, so the first runner has 1/2 + 1/8 + 1/32 + … = 2/3, give or take a point.
    let page = post.page.clone().unwrap();
    assert!(["66", "67", "68"].iter().any(|chance| page.lines[1].contains(&format!("wins **{chance}%**"))), "{page}");
    assert_eq!(page.title, "Ladder odds");

    server.click(&post, "Watch a typical 🟥 win").await;
    assert!(server.post("Victory", 0).await.text.contains("Victory for 🟥 Tortoise"));
}

#[tokio::test]
async fn it_takes_its_own_options_and_no_others() {
    let server = Server::new();
    let foreign = Options::default().with("round_cap", OptionValue::Number(3));
    let refusal = battles::open(server.request(), foreign, None, Pace::Fast).await.unwrap_err();
    assert!(refusal.to_string().starts_with("the ladder rules have no option \"round cap\""), "{refusal}");
}
