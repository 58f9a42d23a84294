//! Ringside's command line, with a content folder from which sheets can be left out.

use std::collections::HashMap;
use std::fs;
use std::process::ExitCode;

use serde_json::Value;
use tempfile::TempDir;

use super::sheets::{Sheet, Shown};

const TYPICAL: &str = include_str!("../../data/arena/tables/typical.toml");

pub struct Program {
    pub sheets: Vec<Sheet>,
    names: HashMap<u32, String>,
    typical: toml::Table,
    folder: TempDir,
}

fn json(args: impl IntoIterator<Item = String>) -> Value {
    let mut out = Vec::new();
    assert_eq!(
        ringside::run(["ringside".into()].into_iter().chain(args).chain(["--json".into()]), &mut out),
        ExitCode::SUCCESS
    );
    serde_json::from_slice(&out).expect("JSON")
}

impl Program {
    pub fn new() -> Self {
        let (typical, folder): (toml::Table, _) = (TYPICAL.parse().expect("TOML"), TempDir::new().expect("a folder"));
        fs::create_dir_all(folder.path().join("data/arena/tables")).expect("a folder");
        fs::write(folder.path().join("config.toml"), "data = 'data'").expect("a file");
        let catalog = json(["catalog".into()]);
        let name = |entry: &Value| Some((entry["id"].as_u64()? as u32, entry["name"].as_str()?.to_owned()));
        let names = catalog.as_array().into_iter().flatten().filter_map(name).collect();
        Self { sheets: typical["sheet"].clone().try_into().expect("sheets"), names, typical, folder }
    }

    pub fn leave_out(&self, places: &[usize]) {
        let mut typical = self.typical.clone();
        let sheets = self.typical["sheet"].as_array().into_iter().flatten().enumerate();
        typical["sheet"] = sheets
            .filter(|(place, _)| !places.contains(place))
            .map(|(_, sheet)| sheet.clone())
            .collect::<Vec<_>>()
            .into();
        fs::write(self.folder.path().join("data/arena/tables/typical.toml"), typical.to_string()).expect("a file");
    }

    pub fn template(&self, place: usize, name: char, shown: Shown) -> String {
        self.sheets[place].template(name, shown, &self.names)
    }

    /// The paste's file comes at the end of the line.
    pub fn run(&self, line: &str, paste: &str) -> Value {
        let [config, file] =
            ["config.toml", "paste.txt"].map(|name| self.folder.path().join(name).display().to_string());
        fs::write(&file, paste).expect("a file");
        json(["--config".into(), config].into_iter().chain(line.split(' ').map(String::from)).chain([file]))
    }
}
