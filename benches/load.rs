//! The bot under load, against the tests' fake Discord with its rate limits on. It reads `/proc`, so it needs Linux.
//!
//! 10,000 servers on four shards each have a roster. 200 of them always have a battle: 150 are watched, and in 50 two people play.
//! Meanwhile the servers ask for odds in turn. `RINGSIDE_SECONDS` says for how long.

#[expect(dead_code, unused_imports, reason = "the tests use the rest")]
#[path = "../tests/discord/fake/mod.rs"]
mod fake;

use std::fs;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use itertools::Itertools;
use serde_json::{Value, json};
use tokio::task::JoinSet;
use tokio::time::sleep;

use self::fake::{GENERAL, Sent, Server};

const GUILDS: u64 = 10_000;
const SHARDS: u64 = 4;
const WATCHED: usize = 150;
const PLAYED: usize = 50;
const BETWEEN_ODDS: Duration = Duration::from_millis(500);
/// Before a player taps.
const THOUGHT: Duration = Duration::from_secs(3);
const SAMPLES: &str = include_str!("../data/samples.txt");
const SIDES: [&str; 2] = ["Brannock, Ysolde, Halvard, Pemberly", "Garrow, Nerys, Tamsin, Quillon"];

/// Each interaction's id, and when it was sent.
#[derive(Clone, Default)]
struct Stopwatch(Arc<Mutex<Vec<(u64, Instant)>>>);

impl Stopwatch {
    fn time(&self, send: impl FnOnce() -> u64) -> u64 {
        let (began, id) = (Instant::now(), send());
        self.0.lock().unwrap().push((id, began));
        id
    }

    async fn slash(&self, server: &Server, (user, channel): (u64, u64), path: &str, options: Value) -> Sent {
        server.reply(self.time(|| server.type_in(user, channel, path, options))).await
    }
}

/// The first post after a message that has one of these texts. It looks seldom, to leave the cores to the bot.
async fn next(server: &Server, thread: u64, after: u64, texts: &[&str]) -> Sent {
    loop {
        let fits = |sent: &&Sent| texts.iter().any(|text| sent.text().contains(text));
        match server
            .world(|world| world.at(thread).rev().take_while(|sent| sent.id > after).filter(fits).last().cloned())
        {
            Some(post) => return post,
            None => sleep(Duration::from_millis(500)).await,
        }
    }
}

async fn watch(server: Server, clock: Stopwatch) {
    loop {
        let reply = clock.slash(&server, (1, GENERAL), "battle watch", json!({ "a": SIDES[0], "b": SIDES[1] })).await;
        next(&server, server.thread_of(&reply), 0, &["Victory", "draw"]).await;
    }
}

async fn play(server: Server, clock: Stopwatch) {
    loop {
        let thread = server.thread_of(&clock.slash(&server, (1, GENERAL), "battle open", json!({})).await);
        for (side, team) in (1..).zip(SIDES) {
            clock.slash(&server, (1, thread), "ref add", json!({ "team": team, "side": side })).await;
            clock.slash(&server, (side, thread), "enter", json!({ "as": team.split(',').next() })).await;
        }
        clock.slash(&server, (1, thread), "battle start", json!({})).await;
        let mut seen = 0;
        loop {
            let post = next(&server, thread, seen, &["choose for", "Victory", "draw"]).await;
            let Some(player) = [1, 2].into_iter().find(|user| post.text().contains(&format!("<@{user}>, choose")))
            else {
                break;
            };
            sleep(THOUGHT).await;
            clock.time(|| {
                server.send(player, thread, 3, json!({ "custom_id": post.control("Auto"), "component_type": 2 }))
            });
            seen = post.id;
        }
    }
}

fn quantiles(mut times: Vec<Duration>) -> [Duration; 3] {
    times.sort();
    [50, 99, 100].map(|percent| times[(times.len() * percent).div_ceil(100) - 1])
}

#[tokio::main(flavor = "current_thread")]
async fn main() {
    let seconds = std::env::var("RINGSIDE_SECONDS").map_or(300, |seconds| seconds.parse().unwrap());
    let (server, mut bot) = Server::start().await;
    assert!(server.add_message(1, 1, SAMPLES).await.text().contains("8 fighters added"));
    bot.terminate().await;
    // These ids go to the shards in turn.
    let guilds = (1..=GUILDS).map(|number| server.other(number << 22)).collect_vec();
    for guild in &guilds {
        fs::copy(bot.path("ringside-data/1.sqlite"), bot.path(&format!("ringside-data/{}.sqlite", guild.guild)))
            .unwrap();
    }
    server.world(|world| (world.buckets, world.latency) = (Some(Default::default()), Duration::from_millis(50)));
    server.world(|world| world.shards = SHARDS);
    bot.launch().await;

    let (clock, mut users) = (Stopwatch::default(), JoinSet::new());
    for (number, guild) in guilds.iter().take(WATCHED + PLAYED).cloned().enumerate() {
        match number / SHARDS as usize % (1 + WATCHED / PLAYED) {
            0 => users.spawn(play(guild, clock.clone())),
            _ => users.spawn(watch(guild, clock.clone())),
        };
        sleep(Duration::from_millis(100)).await;
    }
    let (began, mut odds, mut files) = (Instant::now(), Vec::new(), 0);
    for guild in guilds.iter().rev().cycle().take_while(|_| began.elapsed().as_secs() < seconds) {
        odds.push(clock.time(|| guild.type_in(3, GENERAL, "odds", json!({ "a": SIDES[0], "b": SIDES[1] }))));
        files = files.max(fs::read_dir(format!("/proc/{}/fd", bot.id())).unwrap().count());
        sleep(BETWEEN_ODDS).await;
    }
    assert!(users.try_join_next().is_none(), "a battle has failed");
    users.abort_all();
    let ended = Instant::now();
    let mut answers = Vec::new();
    for &id in &odds {
        let answer = server.reply(id).await;
        answers.push((answer.at - server.world(|world| world.asked_at[&answer.place]), answer));
    }

    let status = fs::read_to_string(format!("/proc/{}/status", bot.id())).unwrap();
    let peak: u64 =
        status.split("VmHWM:").nth(1).and_then(|rest| rest.split_whitespace().next()?.parse().ok()).unwrap();
    server.world(|world| {
        let wait = |(id, sent): &(u64, Instant)| {
            world.responses.get(&format!("token{id}")).map_or(Duration::MAX, |first| first.1.at - *sent)
        };
        let waits = clock.0.lock().unwrap().iter().map(wait).collect_vec();
        let (count, [median, most, slowest]) = (waits.len(), quantiles(waits));
        println!("{count} interactions acknowledged: median {median:.0?}, 99% {most:.0?}, slowest {slowest:.0?}");

        let refused = answers.iter().filter(|(_, answer)| answer.is_refusal()).count();
        let [usual, long, longest] = quantiles(answers.iter().map(|&(wait, _)| wait).collect());
        println!("{} odds, {refused} refused: median {usual:.1?}, 99% {long:.1?}, slowest {longest:.1?}", odds.len());
        let fights = |(_, answer): &(_, Sent)| {
            let footer = answer.body["embeds"][0]["footer"]["text"].as_str()?;
            footer.split(" fights").next()?.rsplit(' ').next()?.replace(',', "").parse::<u32>().ok()
        };
        let fights = answers.iter().filter_map(fights).sorted().collect_vec();
        println!("fights behind an answer: fewest {:?}, median {:?}", fights.first(), fights.get(fights.len() / 2));

        let times = |thread| world.at(thread).map(|sent| sent.at).filter(|at| (began..ended).contains(at));
        let gaps = world.threads.iter().flat_map(|thread| times(thread).tuple_windows().map(|(one, next)| next - one));
        let ([usual, long, longest], posts) = (quantiles(gaps.collect()), world.threads.iter().flat_map(times).count());
        println!(
            "{} battles, {:.1} posts a second, {} answers of 429",
            world.threads.len(),
            posts as f64 / seconds as f64,
            world.too_many
        );
        println!("between a battle's posts: median {usual:.1?}, 99% {long:.1?}, longest {longest:.1?}");
        println!("peak memory {} MB, at most {files} open files", peak / 1_024);
        assert!(
            slowest < Duration::from_secs(3) && most < Duration::from_millis(250) && peak < 400 * 1_024 && refused == 0,
            "a target is missed"
        );
        assert!(longest < Duration::from_secs(60), "a battle has fallen behind");
    });
}
