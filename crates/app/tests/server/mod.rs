//! A guild in memory, whose members call the use cases as a front end would.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use async_trait::async_trait;
use itertools::Itertools;
use ringside_app::{
    Answer, App, Audience, ChatError, ChatService, Error, Member, Ocr, ReadPicture, Request, Responder, Upload,
    open_store, route,
};
use ringside_engine::files::File;
use ringside_engine::{ChannelId, GuildId, MessageId};
use ringside_message::themes::Themes;
use ringside_message::{Button, Form, Post};
use ringside_ocr::OcrError;
use ringside_referee::Games;
use tempfile::TempDir;
use tokio::sync::watch;

pub const GUILD: GuildId = GuildId(1);
pub const GENERAL: ChannelId = ChannelId(1);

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

    async fn edit(&self, channel: ChannelId, _: MessageId, post: &Post) -> Result<(), ChatError> {
        self.0.send_modify(|posts| posts.push((channel, post.clone())));
        Ok(())
    }

    async fn delete(&self, _: ChannelId, _: MessageId) -> Result<(), ChatError> {
        Ok(())
    }

    async fn reply(&self, _: ChannelId, _: MessageId, _: &Post) -> Result<(), ChatError> {
        Ok(())
    }

    async fn hears(&self, _: GuildId) -> bool {
        true
    }

    fn connections(&self, _: GuildId) -> u32 {
        0
    }

    fn reads_messages(&self) -> bool {
        false
    }
}

/// Reads a "picture" that is the JSON of its text boxes.
struct Recorded;

#[async_trait]
impl Ocr for Recorded {
    async fn prepare(&self, _: &[Vec<u8>]) -> Result<(), OcrError> {
        Ok(())
    }

    fn load(&self) -> Result<ReadPicture, OcrError> {
        Ok(Box::new(|file| Ok(serde_json::from_slice(file).unwrap())))
    }
}

pub struct Server {
    pub app: Arc<App>,
    pub home: TempDir,
    chat: Arc<Chat>,
    last_thread: AtomicU64,
}

/// All that one request was answered with.
#[derive(Debug, Default)]
pub struct Reply {
    /// Each post comes with who can see it.
    pub posts: Vec<(Audience, Post)>,
    pub form: Option<Form>,
    pub refusal: Option<String>,
}

struct Recorder<'a> {
    server: &'a Server,
    is_chat: bool,
    deferred: Mutex<Audience>,
    reply: Mutex<Reply>,
}

#[async_trait]
impl Responder for Recorder<'_> {
    fn id(&self) -> u64 {
        0
    }

    fn can_whisper(&self) -> bool {
        !self.is_chat
    }

    async fn defer(&self, audience: Audience) -> Result<(), Error> {
        *self.deferred.lock().unwrap() = audience;
        Ok(())
    }

    async fn send(&self, answer: Answer) -> Result<(), Error> {
        let mut reply = self.reply.lock().unwrap();
        let (audience, post) = match answer {
            Answer::Reply(audience, post) => (audience, post),
            Answer::Revise(post) => (*self.deferred.lock().unwrap(), post),
            Answer::Update(post) | Answer::UpdateControls(post) | Answer::Whisper(post) => (Audience::Caller, post),
            Answer::Form(form) => {
                reply.form = Some(form);
                return Ok(());
            }
            Answer::Progress(_) | Answer::Acknowledge | Answer::Nothing => return Ok(()),
        };
        reply.posts.push((if self.is_chat { Audience::Everyone } else { audience }, post));
        Ok(())
    }

    /// An upload has its bytes in place of an address.
    async fn download(&self, upload: &Upload) -> Option<Vec<u8>> {
        Some(upload.url.clone().into())
    }

    fn check_thread(&self) -> Result<(), Error> {
        Ok(())
    }

    async fn open_thread(&self, _: &str, _: bool) -> Result<(ChannelId, MessageId), Error> {
        Ok((ChannelId(self.server.last_thread.fetch_add(1, Ordering::SeqCst) + 1), MessageId(0)))
    }
}

/// A post's words, with those of its buttons and its text files.
pub fn words(post: &Post) -> String {
    let files =
        post.files.iter().filter(|file| file.alt.is_none()).map(|file| String::from_utf8_lossy(&file.bytes).into());
    let labels = post.buttons.iter().flatten().map(|button| format!("[{}]", button.label));
    [post.text.clone()]
        .into_iter()
        .chain(post.page.as_ref().map(ToString::to_string))
        .chain(labels)
        .chain(files)
        .join("\n")
}

impl Reply {
    pub fn text(&self) -> String {
        let fields = self.form.iter().flat_map(|form| &form.fields).map(|field| field.text.clone());
        self.posts.iter().map(|(_, post)| words(post)).chain(fields).chain(self.refusal.clone()).join("\n")
    }

    pub fn buttons(&self) -> impl Iterator<Item = &Button> {
        self.posts.iter().flat_map(|(_, post)| post.buttons.iter().flatten())
    }

    #[track_caller]
    pub fn says(&self, words: &str) -> &Self {
        assert!(self.text().contains(words), "no {words:?} in:\n{}", self.text());
        self
    }
}

impl Server {
    pub fn new(games: &'static Games) -> Self {
        let colours = File { path: String::new(), text: include_str!("../../../../data/themes/themes.toml").into() };
        let themes = Box::leak(Box::new(Themes::load(&[colours], &[]).unwrap()));
        let (home, chat) = (TempDir::new().unwrap(), Arc::new(Chat::default()));
        let app = App::new(games, themes, open_store(home.path(), games), chat.clone(), Some(Arc::new(Recorded)));
        Self { app, home, chat, last_thread: 100.into() }
    }

    pub fn last_thread(&self) -> ChannelId {
        ChannelId(self.last_thread.load(Ordering::SeqCst))
    }

    /// A command in the main channel.
    pub async fn ask(&self, member: &Member, use_case: impl AsyncFnOnce(Request) -> Result<Answer, Error>) -> Reply {
        self.ask_in(GENERAL, false, member, use_case).await
    }

    /// A fault that is no refusal fails the test.
    pub async fn ask_in(
        &self,
        channel: ChannelId,
        is_chat: bool,
        member: &Member,
        use_case: impl AsyncFnOnce(Request) -> Result<Answer, Error>,
    ) -> Reply {
        let responder = Recorder { server: self, is_chat, deferred: Audience::Caller.into(), reply: Mutex::default() };
        let request = Request { app: &self.app, guild: Some(GUILD), channel, member, responder: &responder };
        match use_case(request).await {
            Ok(answer) => responder.send(answer).await.unwrap(),
            Err(Error::Refused(why)) => responder.reply.lock().unwrap().refusal = Some(why.to_string()),
            Err(fault) => panic!("{fault}"),
        }
        responder.reply.into_inner().unwrap()
    }

    /// `values` are a form's fields.
    pub async fn follow(&self, member: &Member, id: &str, values: &[&str]) -> Reply {
        self.ask(member, async |request| {
            route::follow(request, id, values.iter().map(|&value| value.into()).collect()).await
        })
        .await
    }

    pub async fn click(&self, member: &Member, reply: &Reply, label: &str) -> Reply {
        let button = reply.buttons().find(|button| button.label.contains(label));
        self.follow(member, &button.unwrap_or_else(|| panic!("no [{label}] in:\n{}", reply.text())).id, &[]).await
    }

    /// Waits for the latest thread's post or edit of this number, counted from 0, among those that hold some text.
    pub async fn post(&self, text: &str, number: usize) -> Reply {
        let thread = self.last_thread();
        let find = |posts: &[(ChannelId, Post)]| {
            posts.iter().filter(|(channel, post)| *channel == thread && post.text.contains(text)).nth(number).cloned()
        };
        let mut posts = self.chat.0.subscribe();
        // The limit is only there to end a test that has failed.
        let posts = tokio::time::timeout(Duration::from_secs(120), posts.wait_for(|posts| find(posts).is_some())).await;
        Reply { posts: vec![(Audience::Everyone, find(&posts.expect(text).unwrap()).unwrap().1)], ..Reply::default() }
    }
}
