//! How well `ringside parse` reads screenshots, and how fast: `cargo bench --bench screens -- FOLDER`.
//!
//! The folder has pictures and an `expected.json`, a list of `{name, cls, level, width, images, sheet}`. `sheet` has
//! what the pictures show, under a roster JSON's keys, with `aff.Wind` for `aff`'s `Wind`.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::Instant;
use std::{env, fs};

use itertools::Itertools;
use serde::Deserialize;
use serde_json::Value;

/// The keys whose labels do not begin with an element.
const LABELS: [(&str, &str); 21] = [
    ("atk", "ATK"),
    ("def", "DEF"),
    ("hp", "HP"),
    ("spd", "SPD"),
    ("cr", "Crit Rate"),
    ("cd", "Crit DMG"),
    ("critres", "Crit RES"),
    ("blockrate", "Block Rate"),
    ("blockeff", "Block Efficiency"),
    ("blockavoid", "Accuracy"),
    ("boost", "DMG Boost"),
    ("dmgres", "DMG RES"),
    ("cureadd", "Healing Boost"),
    ("pvpadd", "PvP Bonus DMG"),
    ("pvpres", "PvP DMG RES"),
    ("erate", "Effect Hit Rate"),
    ("edodge", "Effect RES"),
    ("mast", "Elemental Mastery"),
    ("eres", "Elemental RES"),
    ("kfm", "Physical Mastery"),
    ("kfr", "Physical RES"),
];

#[derive(Deserialize)]
struct Expected {
    name: String,
    cls: String,
    level: u16,
    width: u32,
    images: Vec<String>,
    sheet: BTreeMap<String, f64>,
}

#[derive(Default)]
struct Tally {
    figures: usize,
    right: u32,
    wrong: u32,
    /// These are wrong and have no doubt, of their own or about their picture.
    unflagged: u32,
    doubts: usize,
}

fn label(key: &str) -> String {
    match key.split_once('.') {
        Some((kind, element)) => format!("{element} {}", if kind == "aff" { "Affinity" } else { "Aegis" }),
        None => LABELS.iter().find(|(own, _)| *own == key).unwrap().1.into(),
    }
}

fn parse(folder: &Path, Expected { name, cls, level, images, .. }: &Expected) -> Value {
    let head = tempfile::NamedTempFile::new().unwrap();
    fs::write(&head, format!("Name: {name}\nClass: {cls}\nLevel: {level}")).unwrap();
    let images = images.iter().flat_map(|image| ["--image".into(), folder.join(image)]);
    let command = ["ringside", "parse", "--json"].map(PathBuf::from).into_iter().chain([head.path().into()]);
    let mut out = Vec::new();
    ringside::run(command.chain(images), &mut out);
    serde_json::from_slice(&out).unwrap_or_default()
}

impl Tally {
    fn add(&mut self, expected: &Expected, report: &Value) {
        let list = |key: &str| report[key].as_array().into_iter().flatten();
        self.doubts += list("doubts").filter(|doubt| doubt["label"].is_string()).count();
        self.figures += expected.sheet.len();
        for (key, &figure) in &expected.sheet {
            let (name, label) = (&expected.name, label(key));
            let read = report.pointer(&format!("/fighters/0/sheet/{}", key.replace('.', "/"))).and_then(Value::as_f64);
            match read.filter(|_| !list("missing").contains(&Value::from(label.as_str()))) {
                None => eprintln!("{name}: {label} is not read"),
                Some(read) if (read - figure).abs() <= 1e-9 * figure => self.right += 1,
                Some(read) => {
                    eprintln!("{name}: {label} is {figure}, and was read as {read}");
                    self.wrong += 1;
                    self.unflagged +=
                        u32::from(!list("doubts").any(|doubt| doubt["label"].is_null() || doubt["label"] == label));
                }
            }
        }
    }
}

fn main() {
    let Some(folder) = env::args().skip(1).find(|argument| !argument.starts_with('-')).map(PathBuf::from) else {
        return println!("This needs a folder of pictures.");
    };
    let sheets: Vec<Expected> = serde_json::from_slice(&fs::read(folder.join("expected.json")).unwrap()).unwrap();
    let (mut tallies, mut times) = (BTreeMap::<_, Tally>::new(), Vec::new());
    for expected in &sheets {
        let began = Instant::now();
        let report = parse(&folder, expected);
        times.push(began.elapsed() / expected.images.len() as u32);
        tallies
            .entry(if expected.width < 720 { "Under 720" } else { "720 and more" })
            .or_default()
            .add(expected, &report);
    }
    println!(
        "| Width | Figures | Right | Wrong | Wrong with no doubt | Doubts about figures |\n|---|---|---|---|---|---|"
    );
    for (width, Tally { figures, right, wrong, unflagged, doubts }) in tallies {
        println!("| {width} | {figures} | {right} | {wrong} | {unflagged} | {doubts} |");
    }
    times.sort();
    println!(
        "A picture takes {:.1?} on one thread, and at most {:.1?}.",
        times[times.len() / 2],
        times[times.len() - 1]
    );
}
