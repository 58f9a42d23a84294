//! What several members of one guild can see of each other's things, and do to them.

mod camps;
mod forgetting;
mod model;
mod names;
mod results;
mod screenshots;
#[path = "../server/mod.rs"]
mod server;
mod sheets;
mod undo;

use std::sync::LazyLock;

use include_dir::{Dir, include_dir};
use ringside_app::overhear::{self, ChatMessage};
use ringside_app::roster::{editor, fighters, pastes, teams};
use ringside_app::settings::{self, CampRole, Change};
use ringside_app::{Audience, Member, battles, forget, odds, open_store};
use ringside_engine::stored::{Camp, SavedItem};
use ringside_engine::{BattleNumber, Caller, ChannelId, FightNumber, MessageId, RoleId, Seed, UserId, files};
use ringside_referee::{GameFiles, GameRegistration, Games, MatchRequest, OptionValue, Options, Pace};
use ringside_roster::Arena;
use ringside_store::Store;

use self::server::{GUILD, Reply, Server};

const RED: RoleId = RoleId(11);
const BLUE: RoleId = RoleId(12);
/// The role of `/settings role`, where a test sets it.
const MEMBERS: RoleId = RoleId(13);

fn member(id: u64, roles: &[RoleId]) -> Member {
    Member { caller: Caller { id: UserId(id), is_manager: id == 1 }, name: format!("user{id}"), roles: roles.to_vec() }
}

/// Ann and Ben are in no camp, and the guest has no role at all.
static MANAGER: LazyLock<Member> = LazyLock::new(|| member(1, &[]));
static ANN: LazyLock<Member> = LazyLock::new(|| member(2, &[MEMBERS]));
static BEN: LazyLock<Member> = LazyLock::new(|| member(3, &[MEMBERS]));
static RED_CAPTAIN: LazyLock<Member> = LazyLock::new(|| member(4, &[MEMBERS, RED]));
static RED_PLAYER: LazyLock<Member> = LazyLock::new(|| member(5, &[MEMBERS, RED]));
static BLUE_PLAYER: LazyLock<Member> = LazyLock::new(|| member(6, &[BLUE]));
static GUEST: LazyLock<Member> = LazyLock::new(|| member(7, &[]));

/// A real sheet, which is known by its ATK in thousands.
fn sheet(name: &str, atk: u32) -> String {
    format!(
        "Name: {name}\nClass: Guardian\nLevel: 114\nATK: {atk},017 (sure)\nDEF: 460,000\nHP: 2,100,000\nSPD: 330,000\nTechniques: Heavy Impact, none, none, none\nCharms: none\nFantomon: none\n"
    )
}

/// A guild with a red camp and a blue one.
async fn server() -> Server {
    static DATA: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../data/arena");
    static GAMES: LazyLock<Games> = LazyLock::new(|| {
        let files = |_: &str| GameFiles { built_in: files::embedded(&DATA), overrides: Vec::new() };
        Games::load(&[GameRegistration::of::<Arena>()], files).unwrap()
    });
    let server = Server::new(&GAMES);
    server.set(Change::Camp(CampRole { role: RED, name: "Red".into(), captain: Some(RED_CAPTAIN.caller.id) })).await;
    server.set(Change::Camp(CampRole { role: BLUE, name: "Blue".into(), captain: None })).await;
    server
}

fn one_round(first: &str, second: &str) -> MatchRequest {
    MatchRequest {
        options: Options::default().with("round_cap", OptionValue::Number(1)),
        sides: vec![first.into(), second.into()],
    }
}

impl Reply {
    #[track_caller]
    fn omits(&self, words: &str) -> &Self {
        assert!(!self.text().contains(words), "{words:?} in:\n{}", self.text());
        self
    }

    fn is_private(&self) -> bool {
        self.posts.iter().all(|(audience, _)| *audience == Audience::Caller)
    }
}

impl Server {
    fn store(&self) -> Store {
        open_store(self.home.path(), self.app.games)
    }

    fn items(&self) -> Vec<SavedItem> {
        self.store().with(GUILD, |guild| guild.items()).unwrap()
    }

    fn names(&self) -> Vec<(String, Camp)> {
        self.items().into_iter().map(|item| (item.name, item.camp)).collect()
    }

    async fn set(&self, change: Change) {
        assert_eq!(self.ask(&MANAGER, async |request| settings::change(request, change).await).await.refusal, None);
    }

    async fn paste(&self, member: &Member, text: &str) -> Reply {
        self.paste_for(member, member, text).await
    }

    async fn paste_for(&self, member: &Member, author: &Member, text: &str) -> Reply {
        self.ask(member, async |request| pastes::take(request, text, &[], author.caller.id).await).await
    }

    /// A message that mentions the bot. One with an earlier id is an edit.
    async fn say(&self, member: &Member, id: u64, is_edit: bool, text: &str) -> Reply {
        let (text, files, age) = (text.into(), Vec::new(), Default::default());
        let message = ChatMessage { id: MessageId(id), text, files, is_addressed: true, is_edit, age };
        self.ask_in(ChannelId(2), true, member, async |request| overhear::hear(request, message).await).await
    }

    async fn show(&self, member: &Member, name: &str) -> Reply {
        self.ask(member, async |request| fighters::show(request, name).await).await
    }

    async fn export(&self, member: &Member) -> Reply {
        self.ask(member, async |request| fighters::export(request, fighters::ExportFormat::Json).await).await
    }

    async fn remove(&self, member: &Member, name: &str) -> Reply {
        self.ask(member, async |request| fighters::remove(request, name.into()).await).await
    }

    /// Moves a fighter by the buttons under its sheet.
    async fn move_to(&self, member: &Member, name: &str, camp: &str) -> Reply {
        let question = self.click(member, &self.show(member, name).await, "Who sees it").await;
        self.click(member, &question, camp).await
    }

    async fn set_team(&self, member: &Member, name: &str, fighters: &str) -> Reply {
        self.ask(member, async |request| teams::set(request, name, fighters.into()).await).await
    }

    async fn teams(&self, member: &Member) -> Reply {
        self.ask(member, async |request| teams::list(request).await).await
    }

    async fn edit_team(&self, member: &Member, name: &str) -> Reply {
        self.ask(member, async |request| editor::open(request, name.into(), None, editor::Screen::Builds).await).await
    }

    async fn odds(&self, member: &Member, sides: [&str; 2], audience: Option<Audience>) -> Reply {
        self.ask(member, async |request| {
            odds::odds(request, one_round(sides[0], sides[1]), Seed(1), Some(4), audience).await
        })
        .await
    }

    /// It returns once the battle is over.
    async fn watch(&self, member: &Member, [first, second]: [&str; 2]) -> Reply {
        let asked = one_round(first, second);
        let mut reply = self
            .ask(member, async |request| battles::watch(request, asked, Seed(1), FightNumber(0), Pace::Instant).await)
            .await;
        if reply.buttons().any(|button| button.label == "Watch it here") {
            reply = self.click(member, &reply, "Watch it here").await;
        }
        if reply.refusal.is_none() {
            self.post("1 round", 0).await;
        }
        reply
    }

    async fn replay(&self, member: &Member, number: u64) -> Reply {
        self.ask(member, async |request| battles::replay(request, Some(BattleNumber(number)), Pace::Instant).await)
            .await
    }

    async fn status(&self, member: &Member, is_chat: bool, unit: &str) -> Reply {
        self.ask_in(self.last_thread(), is_chat, member, async |request| {
            battles::status(request, None, Some(unit.into())).await
        })
        .await
    }

    async fn record(&self, member: &Member, winner: &str, loser: &str) -> Reply {
        self.ask(member, async |request| {
            ringside_app::roster::results::record(request, winner.into(), loser.into()).await
        })
        .await
    }

    async fn results(&self, member: &Member) -> Reply {
        self.ask(member, async |request| ringside_app::roster::results::show(request).await).await
    }

    async fn ask_to_forget(&self, member: &Member) -> Reply {
        self.ask(member, async |request| forget::ask(request, None, false).await).await
    }

    async fn forget(&self, member: &Member) -> Reply {
        self.click(member, &self.ask_to_forget(member).await, "Delete for good").await
    }
}
