//! The real bot, in a process and a folder of its own.

use std::fs::{self, File};
use std::path::PathBuf;
use std::process::{Child, Command, ExitStatus};
use std::time::Duration;

use tempfile::TempDir;

use super::Fake;

pub const TOKEN: &str = "Rm9v.YmFy.c2VjcmV0";

pub struct Process {
    fake: Fake,
    folder: TempDir,
    pub environment: Vec<(&'static str, String)>,
    /// What the shell does before it becomes the bot.
    pub prelude: &'static str,
    child: Option<Child>,
}

impl Drop for Process {
    fn drop(&mut self) {
        self.kill();
        if std::thread::panicking() {
            eprintln!("{}", self.log());
        }
    }
}

impl Process {
    /// It goes through the proxy, so that its rate limiter is on.
    pub fn new(fake: &Fake) -> Self {
        let (folder, (url, certificate)) = (TempDir::new().unwrap(), fake.world(|world| world.proxy.clone()));
        fs::write(folder.path().join("proxy.pem"), certificate).unwrap();
        let environment = vec![
            ("DISCORD_TOKEN", TOKEN.into()),
            ("DISCORD_API_URL", url),
            ("DISCORD_API_CA", "proxy.pem".into()),
            ("RINGSIDE_OCR_HUB", fake.world(|world| format!("{}/models", world.url))),
        ];
        Self { fake: fake.clone(), folder, environment, prelude: "", child: None }
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut shell = Command::new("/bin/sh");
        shell
            .args(["-c", &format!("{}\nexec \"$@\"", self.prelude), "sh", env!("CARGO_BIN_EXE_ringside")])
            .args(arguments);
        shell.env_clear().envs(self.environment.clone()).current_dir(&self.folder);
        shell
    }

    pub fn spawn(&mut self) {
        self.child = Some(self.command(&["serve"]).stderr(File::create(self.path("log")).unwrap()).spawn().unwrap());
    }

    /// Returns once as many shards have connected as Discord advises.
    pub async fn launch(&mut self) {
        let before = self.fake.world(|world| world.connections);
        self.spawn();
        self.fake.until(|world| (world.connections >= before + world.shards as usize).then_some(())).await;
    }

    pub fn id(&self) -> u32 {
        self.child.as_ref().unwrap().id()
    }

    pub fn log(&self) -> String {
        fs::read_to_string(self.path("log")).unwrap_or_default()
    }

    pub fn kill(&mut self) {
        if let Some(mut child) = self.child.take() {
            child.kill().and_then(|()| child.wait()).unwrap();
        }
    }

    pub async fn terminate(&mut self) -> ExitStatus {
        Command::new("/bin/sh").args(["-c", &format!("kill -TERM {}", self.id())]).status().unwrap();
        loop {
            match self.child.as_mut().unwrap().try_wait().unwrap() {
                Some(status) => return status,
                None => tokio::time::sleep(Duration::from_millis(20)).await,
            }
        }
    }
}
