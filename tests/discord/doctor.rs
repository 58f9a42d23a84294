//! `ringside doctor`.

use std::fs;
use std::os::unix::fs::PermissionsExt;

use axum::http::StatusCode;

use crate::fake::{Glitch, Process, Server};
use crate::hosting::run;
use crate::with_samples;

/// The lines that ask for something to be mended, after checking that the exit code agrees.
async fn faults(bot: &Process, arguments: &[&str]) -> Vec<String> {
    let output = run(bot, &[&["doctor"], arguments].concat()).await;
    let said = String::from_utf8(output.stdout).unwrap();
    let faults = Vec::from_iter(said.lines().filter_map(|line| line.strip_prefix("FIX  ")).map(String::from));
    assert!(said.contains("ok   ") && output.status.success() == faults.is_empty(), "{said}");
    faults
}

#[track_caller]
fn assert_found(faults: &[String], expected: &[&str]) {
    let fits = faults.len() == expected.len() && faults.iter().zip(expected).all(|(fault, part)| fault.contains(part));
    assert!(fits, "{faults:#?}");
}

#[tokio::test]
async fn it_finds_each_fault_of_a_host_and_changes_nothing() {
    let (server, mut bot) = with_samples().await;
    assert_found(&faults(&bot, &[]).await, &[]);
    bot.kill();

    fs::create_dir_all(bot.path("patch/arena")).unwrap();
    fs::write(bot.path("patch/arena/patch.toml"), "skill = 3").unwrap();
    fs::write(bot.path("config.toml"), "data = 'patch'").unwrap();
    fs::set_permissions(bot.path("ringside-data"), fs::Permissions::from_mode(0o755)).unwrap();
    fs::write(bot.path("ringside-data/2.sqlite"), "").unwrap();
    server.world(|world| world.withheld = 1 << 35);
    let local = ["patch/arena/patch.toml", "chmod 700", "2.sqlite: the guild's file is damaged"];
    assert_found(
        &faults(&bot, &[]).await,
        &[&local[..], &["In Guild 1 (1) the bot lacks Create Public Threads."]].concat(),
    );
    server.world(|world| world.guilds.clear());
    assert_found(&faults(&bot, &[]).await, &[&local[..], &["Invite it with https://"]].concat());
    bot.environment.push(("DISCORD_TOKEN", "wrong".into()));
    assert_found(&faults(&bot, &[]).await, &[&local[..], &["Reset it on the Bot page"]].concat());
}

#[tokio::test]
async fn in_a_channel_it_reports_what_discord_does_differently_and_the_step_that_is_refused() {
    let (server, bot) = Server::new().await;
    assert_found(&faults(&bot, &["--channel", "10"]).await, &["assumes that a post that is sent again appears once"]);
    server.world(|world| world.honours_nonces = true);
    assert_found(&faults(&bot, &["--channel", "10"]).await, &[]);
    server.world(|world| world.traps.push(("threads", Glitch::Refused(StatusCode::FORBIDDEN, 50_013))));
    assert_found(&faults(&bot, &["--channel", "10"]).await, &["could not open a thread (403 Forbidden"]);
    assert!(!bot.path("ringside-data").exists());
}
