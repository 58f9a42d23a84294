//! `kill -9` at random moments. `RINGSIDE_KILLS` says how often.

use std::time::Duration;

use itertools::Itertools;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use regex::Regex;
use serde_json::{Value, json};

use crate::fake::{GENERAL, MANAGER, Server};
use crate::hosting::run;
use crate::{ANN, REF, assert_says, with_samples};

/// Gives Ysolde ever more HP, and notes the last that was confirmed.
async fn paste(server: &Server, confirmed: &mut u64) {
    for hp in *confirmed + 1.. {
        let text = format!("Name: Ysolde HP: {hp}");
        assert_says(&server.slash(ANN, GENERAL, "roster add", json!({ "text": text })).await, &["Ysolde"]);
        *confirmed = hp;
    }
}

#[derive(Default)]
struct Duels {
    threads: Vec<u64>,
    is_open: bool,
    tried: u32,
    confirmed: Vec<u32>,
}

impl Duels {
    /// Plays both sides of one duel after another. Each move goes with its number, in one order.
    async fn play(&mut self, server: &Server) {
        loop {
            if !self.is_open {
                let options = json!({ "rules": 1, "timer": "off", "round_cap": 10 });
                self.threads.push(server.thread_of(&server.slash(MANAGER, GENERAL, "battle open", options).await));
                self.is_open = true;
            }
            let (thread, number) = (*self.threads.last().unwrap(), self.tried + 1);
            let slash = async |path, options| server.slash(MANAGER, thread, path, options).await;
            self.tried = number;
            match slash("act", json!({ "action": "auto", "say": format!("Move {number}x") })).await.text() {
                text if text.contains("Done") => {
                    self.confirmed.push(number);
                    server.post(thread, 0, &format!("Move {number}x")).await;
                }
                text if text.contains("has not started") => {
                    slash("enter", json!({ "as": "Brannock", "side": 1 })).await;
                    slash("enter", json!({ "as": "Garrow", "side": 2 })).await;
                    slash("battle start", json!({})).await;
                }
                text if text.contains("is over") => self.is_open = false,
                text => panic!("{text}"),
            }
        }
    }
}

async fn stored_hp(server: &Server) -> u64 {
    let export = server.slash(REF, GENERAL, "roster export", json!({})).await;
    let fighters: Vec<Value> = serde_json::from_slice(&export.files[0].1).unwrap();
    fighters.iter().find(|fighter| fighter["name"] == "Ysolde").unwrap()["sheet"]["hp"].as_f64().unwrap() as u64
}

#[tokio::test]
async fn whatever_was_confirmed_survives_and_is_posted_once() {
    let kills = std::env::var("RINGSIDE_KILLS").map_or(6, |kills| kills.parse().unwrap());
    let ((server, mut bot), mut random) = (with_samples().await, ChaCha8Rng::seed_from_u64(9));
    // It widens the gap between a post's arrival and the bot's hearing of that.
    server.world(|world| world.latency = Duration::from_millis(30));
    let (first_hp, mut duels) = (stored_hp(&server).await, Duels::default());
    let (mut hp, mut done) = (first_hp, 0);
    while done < kills || duels.confirmed.is_empty() || hp == first_hp {
        let life = Duration::from_millis(random.random_range(0..1_500));
        _ = tokio::time::timeout(life, async { tokio::join!(paste(&server, &mut hp), duels.play(&server)) }).await;
        bot.kill();
        bot.launch().await;
        assert!((hp..=hp + 1).contains(&stored_hp(&server).await));
        done += 1;
    }

    let pattern = Regex::new(r"Move (\d+)x").unwrap();
    let told = |texts: Vec<String>| {
        pattern.captures_iter(&texts.concat()).map(|found| found[1].parse::<u32>().unwrap()).collect_vec()
    };
    let told = server.until(|world| {
        let told = told(duels.threads.iter().flat_map(|thread| world.shown(thread)).map(|sent| sent.text()).collect());
        duels.confirmed.iter().all(|number| told.contains(number)).then_some(told)
    });
    let told = told.await;
    assert!(told.is_sorted_by(|earlier, later| earlier < later), "{told:?}");
    assert!(run(&bot, &["backup", "copy"]).await.status.success());
    println!(
        "{done} kills, {} pastes, {} moves in {} duels",
        hp - first_hp,
        duels.confirmed.len(),
        duels.threads.len()
    );
}
