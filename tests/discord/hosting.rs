//! Starting, stopping, logs, backups and shards.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::process::Output;

use axum::http::StatusCode;
use serde_json::json;

use crate::fake::{GENERAL, Glitch, Process, Server, TOKEN};
use crate::{ANN, REF, assert_says, duel, eventually, with_samples};

/// The fake has to go on answering meanwhile.
pub async fn run(bot: &Process, arguments: &[&str]) -> Output {
    let mut command = bot.command(arguments);
    tokio::task::spawn_blocking(move || command.output().unwrap()).await.unwrap()
}

#[tokio::test]
async fn what_keeps_the_bot_from_starting_is_one_line_that_says_what_to_do() {
    let (server, _) = Server::new().await;
    server.world(|world| world.has_intent = false);
    for (variable, config, advice) in [
        (("DISCORD_TOKEN", " "), "", "Set DISCORD_TOKEN"),
        (("DISCORD_TOKEN", "c2VjcmV0"), "", "Reset it on the Bot page"),
        (("DISCORD_TOKEN", "c2VjcmV0\nmore"), "", "Reset it on the Bot page"),
        (("RINGSIDE_HOME", "proxy.pem/data"), "", "Set RINGSIDE_HOME"),
        (("RINGSIDE_HOME", "/proc"), "", "Set RINGSIDE_HOME"),
        (("RUST_LOG", "info"), "message_content = true", "Switch it on in the portal"),
        (("RUST_LOG", "info"), "tokn = \"c2VjcmV0\"", "line 1: unknown field `tokn`, expected one of `token`"),
        (("RUST_LOG", "info"), "shards = { first = 0, last = 2, total = 2 }", "last < total"),
        (("RUST_LOG", "info"), "backups = { folder = '/proc' }", "Set the `folder` of `backups`"),
        (("RUST_LOG", "info"), "backups = { folder = 'copies', keep_days = 0 }", "nonzero"),
    ] {
        let mut bot = Process::new(&server);
        bot.environment.push((variable.0, variable.1.into()));
        fs::write(bot.path("config.toml"), config).unwrap();
        let Output { status, stderr, .. } = run(&bot, &["serve"]).await;
        let said = String::from_utf8(stderr).unwrap();
        assert!(status.code() == Some(1) && said.lines().count() == 1, "{said}");
        assert!(said.contains(advice) && !said.contains("c2VjcmV0"), "{said}");
    }
}

#[tokio::test]
async fn a_new_server_tries_the_samples_and_the_log_has_the_link_and_the_ids_but_never_the_token() {
    let (server, mut bot) = Server::new().await;
    bot.environment.push(("RUST_LOG", "trace".into()));
    bot.launch().await;
    let slash = async |path, options| server.slash(ANN, GENERAL, path, options).await;
    assert_says(&slash("help", json!({})).await, &["</odds:"]);
    assert_eq!(server.suggestions(ANN, "odds", "a").await, 2 + 8);
    let samples = json!({ "a": "Dawn", "b": "Dusk", "fights": 5 });
    assert_says(&slash("odds", samples.clone()).await, &["sample fighters", "**Dawn**"]);
    assert_says(&slash("odds", json!({ "a": "Me", "b": "Dusk" })).await, &["only the samples"]);
    slash("battle watch", json!({ "a": "Brannock", "b": "Garrow", "pace": 3 })).await;
    slash("roster add", json!({ "text": "Name: Vex Class: Guardian Level: 113 Rating: 7M" })).await;
    assert!(slash("odds", samples).await.is_refusal());

    let log = bot.log();
    assert!(log.contains("authorize?client_id=900&scope=bot+applications.commands&permissions=309237763072"), "{log}");
    assert!(log.lines().any(|line| line.contains("guild=1") && line.contains("battle=1")), "{log}");
    assert!(!log.contains(TOKEN) && !log.contains(&hex::encode(TOKEN)));
}

#[tokio::test]
async fn sigterm_answers_what_it_has_begun_and_the_battle_goes_on_afterwards() {
    let (server, mut bot) = with_samples().await;
    let thread = duel(&server, "off").await;
    let panel = server.post(thread, 0, "choose for").await;
    let odds = server.type_in(
        ANN,
        GENERAL,
        "advise loadout",
        json!({ "team": "Ysolde", "against": "Nerys", "fights": 1_000_000 }),
    );
    server.until(|world| world.responses.get(&format!("token{odds}")).map(drop)).await;
    assert!(bot.terminate().await.success());
    assert_says(&server.reply(odds).await, &["I am restarting"]);

    bot.launch().await;
    server.slash(REF, thread, "ref say", json!({ "text": "Welcome back" })).await;
    server.post(thread, panel.id, "Welcome back").await;
}

#[tokio::test]
async fn a_backup_of_a_running_bot_restores_a_damaged_guild_while_the_others_carry_on() {
    let (server, mut bot) = with_samples().await;
    let (other, thread) = (server.other(2), duel(&server, "off").await);
    let scouted = async |rating: u32| {
        let text = format!("Name: Vex Class: Guardian Level: 113 Rating: {rating}M");
        assert_says(&other.slash(ANN, GENERAL, "roster add", json!({ "text": text })).await, &["≈Vex"]);
    };
    scouted(1).await;
    let (backup, ()) = tokio::join!(run(&bot, &["backup", "copy"]), async {
        for rating in 2..9 {
            scouted(rating).await;
        }
    });
    assert_eq!(String::from_utf8(backup.stdout).unwrap(), "Copied 2 servers to copy.\n");
    assert_eq!(run(&bot, &["backup", "copy"]).await.status.code(), Some(1));

    bot.kill();
    let files = ["", "-wal", "-shm"].map(|end| bot.path(&format!("ringside-data/1.sqlite{end}")));
    let replace = |bytes: Vec<u8>| {
        files.iter().for_each(|file| _ = fs::remove_file(file));
        fs::write(&files[0], bytes).unwrap();
    };
    replace(vec![7; 9_000]);
    bot.launch().await;
    assert_says(&server.slash(ANN, GENERAL, "roster list", json!({})).await, &["data is damaged", "restore a backup"]);
    scouted(9).await;
    let partial = run(&bot, &["backup", "partial"]).await;
    assert!(partial.status.code() == Some(1) && String::from_utf8(partial.stderr).unwrap().starts_with("1.sqlite: "));
    assert_eq!(
        Vec::from_iter(bot.path("partial").read_dir().unwrap().map(|file| file.unwrap().file_name())),
        ["2.sqlite"]
    );

    bot.kill();
    replace(fs::read(bot.path("copy/1.sqlite")).unwrap());
    bot.launch().await;
    assert_says(&server.slash(ANN, GENERAL, "roster list", json!({})).await, &["8 fighters"]);
    assert_says(&server.slash(REF, thread, "ref skip", json!({})).await, &["Done"]);
}

#[tokio::test]
async fn two_processes_share_a_folder_and_a_proxy_and_each_plays_only_its_own_guilds() {
    let (server, folder) = Server::new().await;
    let guilds = [2 << 22, 3 << 22].map(|guild| server.other(guild));
    let mut bots = [0, 1].map(|shard| {
        let (mut bot, url, home) =
            (Process::new(&server), server.world(|world| world.url.clone()), folder.path("data"));
        let config =
            format!("api_url = {url:?}\nhome = {home:?}\nshards = {{ first = {shard}, last = {shard}, total = 2 }}");
        fs::write(bot.path("config.toml"), config).unwrap();
        bot.environment.truncate(1);
        bot
    });
    let mut threads = Vec::new();
    for (bot, guild) in bots.iter_mut().zip(&guilds) {
        bot.launch().await;
        threads.push(guild.thread_of(&guild.slash(REF, GENERAL, "battle open", json!({})).await));
    }
    // As it starts again, the first finds the second's file with a post waiting in it.
    server.world(|world| world.hang_on = Some("Second".into()));
    for text in ["Second", "Waiting"] {
        guilds[1].slash(REF, threads[1], "ref say", json!({ "text": text })).await;
    }
    server.post(threads[1], 0, "Second").await;
    bots.iter_mut().for_each(Process::kill);
    bots[0].launch().await;
    guilds[0].slash(REF, threads[0], "ref say", json!({ "text": "First" })).await;
    server.post(threads[0], 0, "First").await;
    assert_eq!(server.posts(threads[1]).len(), 1);
    bots[1].launch().await;
    server.post(threads[1], 0, "Waiting").await;
    assert_eq!(server.posts(threads[1]).len(), 2);
    assert!(guilds.iter().all(|guild| !folder.path(&format!("data/{}.left", guild.guild)).exists()));
}

#[tokio::test]
async fn a_start_that_discord_refuses_names_the_real_cause_and_a_passing_fault_is_tried_again() {
    let (server, mut bot) = Server::new().await;
    for (request, glitch, advice) in [
        ("oauth2", Glitch::Fails, "a fault on its side"),
        ("oauth2", Glitch::TooMany, "is limiting this bot"),
        ("commands", Glitch::Refused(StatusCode::BAD_REQUEST, 50_035), "refused to register the commands"),
    ] {
        server.world(|world| world.traps = vec![(request, glitch); 5]);
        let said = String::from_utf8(run(&bot, &["serve"]).await.stderr).unwrap();
        assert!(said.contains(advice) && !said.contains("cannot be reached"), "{said}");
    }
    server.world(|world| world.traps = vec![("oauth2", Glitch::Fails), ("commands", Glitch::FailsLate)]);
    bot.launch().await;
    assert!(!server.slash(ANN, GENERAL, "help", json!({})).await.is_refusal());
}

#[tokio::test]
async fn a_daily_backup_replaces_the_old_ones_but_not_those_of_a_damaged_server_and_both_folders_are_private() {
    let (_server, mut bot) = with_samples().await;
    bot.kill();
    let old = [
        "2020-01-01/1.sqlite",
        "2020-01-02/2.sqlite",
        "2020-01-03/3.sqlite",
        "1999-notes/1.sqlite",
        "2999-01-01/1.sqlite",
    ];
    let old = old.map(|file| bot.path("copies").join(file));
    for file in &old {
        fs::create_dir_all(file.parent().unwrap()).and_then(|()| fs::write(file, "")).unwrap();
    }
    fs::write(bot.path("ringside-data/2.sqlite"), [7; 9_000]).unwrap();
    fs::set_permissions(bot.path("ringside-data"), fs::Permissions::from_mode(0o755)).unwrap();
    fs::write(bot.path("config.toml"), "backups = { folder = 'copies', keep_days = 3 }").unwrap();
    bot.launch().await;
    eventually(async || [0, 2].iter().all(|&gone| !old[gone].parent().unwrap().exists())).await;
    assert_eq!(old.each_ref().map(|file| file.exists()), [false, true, false, true, true]);

    let days = bot.path("copies").read_dir().unwrap().map(|day| day.unwrap().path());
    let today = days.into_iter().find(|day| !old.iter().any(|file| file.starts_with(day))).unwrap();
    bot.environment.push(("RINGSIDE_HOME", today.to_str().unwrap().into()));
    assert!(run(&bot, &["odds", "Brannock", "Garrow", "--guild", "1", "--fights", "1"]).await.status.success());
    for folder in ["ringside-data", "copies"] {
        assert_eq!(bot.path(folder).metadata().unwrap().permissions().mode() & 0o777, 0o700);
    }
}
