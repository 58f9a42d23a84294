//! Battles on IRC. The tests that need a real server, `ngircd` on loopback, are ignored, and `.ci/run` runs them.

use std::fs;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use itertools::Itertools;
use serde_json::json;
use tempfile::TempDir;
use tokio::io::{AsyncBufReadExt, AsyncWriteExt, BufReader};
use tokio::net::{TcpListener, TcpStream};

use crate::fake::{GENERAL, MANAGER, Process, ROLE, Server};
use crate::{ANN, REF, assert_says, eventually, pinged};

const PATIENCE: Duration = Duration::from_secs(120);

/// It also listens for TLS, on the second port.
struct Ircd {
    folder: TempDir,
    ports: [u16; 2],
    child: Option<Child>,
}

impl Ircd {
    async fn start() -> Self {
        let listeners = [(); 2].map(|()| std::net::TcpListener::bind("127.0.0.1:0").unwrap());
        let (folder, ports) =
            (TempDir::new().unwrap(), listeners.map(|listener| listener.local_addr().unwrap().port()));
        let keys = rcgen::generate_simple_self_signed(["127.0.0.1".into()]).unwrap();
        fs::write(folder.path().join("cert.pem"), keys.cert.pem()).unwrap();
        fs::write(folder.path().join("key.pem"), keys.signing_key.serialize_pem()).unwrap();
        let (home, [plain, tls]) = (folder.path().display(), ports);
        let settings = format!(
            "[Global]\nName=irc.test\nInfo=Test\nListen=127.0.0.1\nPorts={plain}\nMotdPhrase=Hello\n\
             [Limits]\nMaxConnectionsIP=0\nMaxPenaltyTime=0\n[Options]\nDNS=no\nIdent=no\nPAM=no\n\
             [SSL]\nCertFile={home}/cert.pem\nKeyFile={home}/key.pem\nPorts={tls}\n"
        );
        fs::write(folder.path().join("ngircd.conf"), settings).unwrap();
        let mut ircd = Self { folder, ports, child: None };
        ircd.launch().await;
        ircd
    }

    async fn launch(&mut self) {
        let mut command = Command::new("ngircd");
        command.args(["--nodaemon", "--config"]).arg(self.folder.path().join("ngircd.conf")).stdout(Stdio::null());
        self.child = Some(command.spawn().expect("ngircd is on the PATH"));
        eventually(async || TcpStream::connect(("127.0.0.1", self.ports[0])).await.is_ok()).await;
    }

    fn kill(&mut self) {
        if let Some(mut child) = self.child.take() {
            _ = child.kill();
            _ = child.wait();
        }
    }

    fn configure(&self, bot: &Process, more: &str) {
        let (port, certificate) = (self.ports[1], self.folder.path().join("cert.pem"));
        let settings = format!(
            "[irc]\nserver = '127.0.0.1'\nport = {port}\ncertificate = {certificate:?}\nchannels = ['#Ring']\npace_ms = 10\n{more}"
        );
        fs::write(bot.path("config.toml"), settings).unwrap();
    }

    /// Returns once the bot is in the channel too.
    async fn join(&self, nick: &str) -> Client {
        let stream = TcpStream::connect(("127.0.0.1", self.ports[0])).await.unwrap();
        let mut client = Client { stream: BufReader::new(stream), heard: Vec::new() };
        client.send(&format!("NICK {nick}\r\nUSER {nick} 0 * :A player")).await;
        client.hear(" 001 ").await;
        client.send("JOIN #ring").await;
        client.hear("Ringside").await;
        client
    }
}

impl Drop for Ircd {
    fn drop(&mut self) {
        self.kill();
    }
}

struct Client {
    stream: BufReader<TcpStream>,
    /// Every line so far, without its bold codes.
    heard: Vec<String>,
}

impl Client {
    async fn send(&mut self, line: &str) {
        self.stream.write_all(format!("{line}\r\n").as_bytes()).await.unwrap();
    }

    async fn next(&mut self) -> String {
        let mut line = String::new();
        let read = tokio::time::timeout(PATIENCE, self.stream.read_line(&mut line)).await;
        assert!(matches!(read, Ok(Ok(1..=512))), "{read:?} after {:#?}", self.heard);
        self.heard.push(line.replace('\x02', ""));
        self.heard.last().unwrap().clone()
    }

    async fn hear(&mut self, text: &str) -> String {
        loop {
            let line = self.next().await;
            if line.contains(text) {
                return line;
            }
        }
    }

    async fn ask(&mut self, text: &str, answer: &str) -> String {
        self.send(&format!("PRIVMSG #ring :{text}")).await;
        self.hear(answer).await
    }
}

#[tokio::test]
#[ignore = "skipped without the IRC server ngircd"]
async fn a_boss_battle_with_a_player_on_each_side_goes_on_through_restarts_of_the_server_and_of_the_bot() {
    let (mut ircd, (server, mut bot)) = (Ircd::start().await, Server::new().await);
    ircd.configure(&bot, "guilds = { '#ring' = 1 }\nreferees = ['ash']");
    bot.launch().await;
    let mut ash = ircd.join("ash").await;
    server
        .slash(ANN, GENERAL, "roster add", json!({ "text": "Name: Hush Class: Guardian Level: 113 Rating: 7M" }))
        .await;
    server.slash(MANAGER, GENERAL, "settings role", json!({ "role": { "role": ROLE } })).await;
    ash.ask("!odds duel Hush vs Hush", "⚠️").await;

    let options = json!({ "rules": 2, "timer": "off", "irc": true });
    let thread = server.thread_of(&server.slash(REF, GENERAL, "battle open", options.clone()).await);
    assert_says(&server.slash(REF, GENERAL, "battle open", options).await, &["has a battle going on"]);
    ash.hear("here and on Discord").await;
    ash.ask("!enter Scion", "ash enters as").await;
    server.slash(ANN, thread, "enter", json!({ "as": "Bouncer" })).await;
    server.slash(REF, thread, "ref add", json!({ "team": "Scarecrow King" })).await;
    server.slash(REF, thread, "battle start", json!({})).await;
    server.slash(ANN, thread, "boss react", json!({ "stance": 2 })).await;
    ash.send("PRIVMSG #ring :!stance never").await;
    // Waits for Ash's turn, and plays Ann's meanwhile.
    let until_turn = async |ash: &mut Client| loop {
        let line = ash.hear("choose for").await;
        if line.contains("ash, choose") {
            break;
        }
        server.slash(ANN, thread, "act", json!({ "action": "fight boss; end" })).await;
    };
    until_turn(&mut ash).await;
    ash.send("PRIVMSG #ring :draw cut king; end").await;
    until_turn(&mut ash).await;

    // The server goes down in Ash's turn, for longer than the timer.
    assert!(ash.heard.iter().any(|line| line.contains("Never used")));
    ash.ask("!ref say @everyone <@22> \x0304**hi**", "@everyone <@22> **hi**").await;
    ash.ask("!to", "Scarecrow King").await;
    ircd.kill();
    server.slash(REF, thread, "ref timer", json!({ "timer": "3s" })).await;
    server.slash(REF, thread, "ref say", json!({ "text": "One\r\nQUIT \x01VERSION\x01" })).await;
    tokio::time::sleep(Duration::from_secs(5)).await;
    server.slash(REF, thread, "ref timer", json!({ "timer": "off" })).await;
    server.post(thread, 0, "timer to off").await;
    bot.kill();
    ircd.launch().await;
    let before = std::mem::take(&mut ash.heard);
    let (mut ash, ()) = tokio::join!(ircd.join("ash"), async {
        tokio::time::sleep(Duration::from_secs(2)).await;
        bot.launch().await;
    });
    ash.hear("One  QUIT  VERSION").await;
    ash.send("NICK ash2").await;
    ash.ask("!act snap shot king", "▸ Snap Shot").await;
    ash.ask("!ref hp boss = 0", "Only the referee").await;
    server.slash(REF, thread, "ref hp", json!({ "unit": "boss", "hp": "0" })).await;
    ash.hear("Victory for 🔵").await;
    ash.hear("ash2: 1 won").await;

    let (on_irc, posts) = ([before, ash.heard].concat().concat(), server.posts(thread));
    let on_discord = posts.iter().map(|post| post.text().replace("**", "")).join("\n");
    for part in ["The barley parts", "▸ Draw Cut", "▸ Snap Shot", "Victory for"] {
        assert_eq!([&on_irc, &on_discord].map(|story| story.matches(part).count()), [1, 1], "{part}: {on_irc}");
    }
    assert_eq!(on_irc.matches("▸ Fight").count(), on_discord.matches("▸ Fight").count(), "{on_irc}");
    assert!(
        !on_discord.contains("Time is up") && !on_discord.contains("@everyone") && on_discord.contains("ash (IRC)")
    );
    let sent = server.world(|world| world.at(thread).cloned().collect_vec());
    assert!(sent.iter().filter(|post| post.edit_of.is_none()).flat_map(pinged).all(|user| user == ANN));
}

#[tokio::test]
#[ignore = "skipped without the IRC server ngircd"]
async fn every_game_runs_with_no_token_and_a_nick_that_is_taken_later_gets_no_seat_without_the_referees_word() {
    let (ircd, (_server, mut bot)) = (Ircd::start().await, Server::new().await);
    ircd.configure(&bot, "");
    bot.environment.retain(|(name, _)| *name != "DISCORD_TOKEN");
    bot.spawn();
    let (mut referee, mut ash) = (ircd.join("ref").await, ircd.join("ash").await);
    assert!(ash.ask("!class Scion", "Draw Cut").await.contains("NOTICE ash"));
    assert!(ash.ask("!roll 1d2+40", "ash rolls 4").await.contains("PRIVMSG #"));
    ash.ask("!odds cards Fog Hare vs Pit Boar", "wins").await;
    for (rules, own, other) in
        [("cards", "Fog Hare", "Pit Boar"), ("dice", "Tamsin", "Brine"), ("duel", "Brannock", "Garrow")]
    {
        referee.ask(&format!("!battle open {rules} timer=off"), "entries are open").await;
        ash.ask(&format!("!enter {own} side 1"), "ash enters as").await;
        referee.ask(&format!("!ref add {other} side 2"), "The bot plays").await;
        referee.ask("!battle start", "The battle begins").await;
        if rules == "duel" {
            ash.hear("ash, choose").await;
            ash.send("QUIT").await;
            referee.hear("QUIT").await;
            ash = ircd.join("ash").await;
            ash.ask("!act end", "!ref vouch ash").await;
            ash.hear("⚠️").await;
            ash.ask("!ref vouch ash", "Only the referee").await;
            referee.ask("!ref vouch ash", "has their place back").await;
        }
        if rules != "cards" {
            ash.ask("!act auto on", "leaves their turns").await;
            referee.send(&format!("PRIVMSG #ring :!ref hp {other} 0")).await;
        }
        referee.hear("📊").await;
        ash.hear("📊").await;
        // The last line is out a moment before the channel is free.
        tokio::time::sleep(Duration::from_millis(500)).await;
    }
}

/// The test is the server here, with the lines of the IRCv3 specifications.
#[tokio::test]
async fn it_logs_in_by_sasl_and_an_account_is_a_referee_under_any_nick_while_its_nick_is_not() {
    let (listener, (_server, mut bot)) = (TcpListener::bind("127.0.0.1:0").await.unwrap(), Server::new().await);
    let port = listener.local_addr().unwrap().port();
    let settings = format!(
        "[irc]\nserver = '127.0.0.1'\nport = {port}\ntls = false\nchannels = ['#ring']\nreferees = ['Ann']\npace_ms = 0\n\
         sasl = {{ account = 'jilles', password = 'sesame' }}"
    );
    fs::write(bot.path("config.toml"), settings).unwrap();
    bot.launch().await;
    let mut line = Client { stream: BufReader::new(listener.accept().await.unwrap().0), heard: Vec::new() };
    for (heard, said) in [
        ("USER", ":s CAP * LS * :multi-prefix sasl=PLAIN,EXTERNAL\r\n:s CAP * LS :account-tag"),
        ("CAP REQ :sasl account-tag", ":s CAP Ringside ACK :sasl account-tag"),
        ("AUTHENTICATE PLAIN", "AUTHENTICATE +"),
        ("AUTHENTICATE AGppbGxlcwBzZXNhbWU=", ":s 903 Ringside :SASL authentication successful"),
        ("CAP END", ":s 433 * Ringside :Nickname is already in use"),
        ("NICK Ringside_", ":s 001 Ringside_ :Welcome"),
        ("JOIN #ring", ":Ringside_!r@h JOIN #ring\r\n:ben!b@h PRIVMSG #ring :!battle open boss"),
        ("entries are open", ":ann!x@h PRIVMSG #ring :!ref end"),
        ("NOTICE ann :⚠️ Only the referee", "@account=ann :phone!a@h PRIVMSG #ring :!ref end"),
    ] {
        line.hear(heard).await;
        line.send(said).await;
    }
    line.hear("phone closes the lobby").await;
    assert!(!bot.log().contains("sesame"));
}
