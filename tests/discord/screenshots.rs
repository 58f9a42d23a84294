//! Pictures that are drawn here, sent to the real program. Those tests that need the models are ignored, and `.ci/run`
//! runs them with the models' folder in `RINGSIDE_OCR_MODELS`.

use std::fmt::Write;
use std::{env, fs};

use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::{Options, Tree};
use serde_json::{Value, json};

use crate::fake::{GENERAL, MANAGER, Server};
use crate::hosting::run;
use crate::{ANN, assert_says};

const ROWS: [(&str, &str); 9] = [
    ("ATK", "446,210"),
    ("DEF", "454K"),
    ("HP", "2.1M"),
    ("SPD", "339K"),
    ("Crit Rate", "43.1% + 9.32K"),
    ("Crit DMG", "64.2%"),
    ("PvP DMG RES", "9.6%"),
    ("Effect RES", "6.85K"),
    ("Dark Aegis", "9,020"),
];

/// A PNG with a label on the left and a value on the right of each row.
fn picture(rows: &[(&str, &str)], [paper, ink]: [&str; 2]) -> Vec<u8> {
    let mut svg = format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="720" height="1280" font-family="DejaVu Sans" font-size="26">
        <rect width="720" height="1280" fill="{paper}"/>"#
    );
    for ((label, value), y) in rows.iter().zip((300..).step_by(56)) {
        write!(svg, r#"<text x="70" y="{y}" fill="{ink}">{label}</text>"#).unwrap();
        write!(svg, r#"<text x="650" y="{y}" fill="{ink}" text-anchor="end">{value}</text>"#).unwrap();
    }
    let (mut options, mut pixels) = (Options::default(), Pixmap::new(720, 1_280).unwrap());
    options.fontdb_mut().load_font_data(dejavu::sans::regular().to_vec());
    resvg::render(&Tree::from_str(&(svg + "</svg>"), &options).unwrap(), Transform::identity(), &mut pixels.as_mut());
    pixels.encode_png().unwrap()
}

/// Two shots that overlap in three rows, one light and one dark.
fn shots() -> [Vec<u8>; 2] {
    [picture(&ROWS[..6], ["#f4eee0", "#432"]), picture(&ROWS[3..], ["#223", "#eef"])]
}

fn models() -> String {
    env::var("RINGSIDE_OCR_MODELS").expect("RINGSIDE_OCR_MODELS names the models' folder")
}

#[tokio::test]
#[ignore = "it needs the models"]
async fn the_bot_downloads_the_models_reads_two_shots_in_the_paste_channel_and_saves_on_a_tap() {
    let (server, bot) = Server::start().await;
    server.world(|world| world.models = Some(models().into()));
    server.slash(MANAGER, GENERAL, "settings paste", json!({ "channel": { "channel": GENERAL } })).await;
    let attachments = shots().map(|shot| server.attachment("shot.png", "image/png", shot));
    server.say_with(ANN, GENERAL, "Name: Vex Class: Guardian Level: 114", json!({ "attachments": attachments }));
    let draft = server.post(GENERAL, 0, "").await;
    for (label, value) in ROWS {
        assert_says(&draft, &[&format!("{label} **{value}**")]);
    }
    assert!(!draft.text().contains("⚠️"), "{}", draft.text());
    assert_says(&server.sequel(server.click(ANN, &draft, "Save").await).await, &["1 fighter added", "5 other stats"]);
    assert_eq!(fs::read_dir(bot.path("ringside-data/models")).unwrap().count(), 2);
}

#[tokio::test]
#[ignore = "it needs the models"]
async fn the_command_line_reads_pictures_with_or_without_a_file() {
    let (_server, mut bot) = Server::new().await;
    bot.environment.push(("RINGSIDE_OCR_MODELS", models()));
    let card = [&[("Guardian", ""), ("Level", "114"), ("Combat Rating", "7.8M")], &ROWS[..4]].concat();
    fs::write(bot.path("card.png"), picture(&card, ["white", "black"])).unwrap();
    fs::write(
        bot.path("list.png"),
        picture(&[&ROWS[..7], &[("Effect RES", "685K")], &ROWS[8..]].concat(), ["white", "black"]),
    )
    .unwrap();
    fs::write(bot.path("vex.txt"), "Name: Vex\nClass: Guardian\nLevel: 114").unwrap();
    let parse = async |arguments: &[&str]| -> Value {
        let output = run(&bot, &[&["parse", "--json"], arguments].concat()).await;
        assert!(output.status.success(), "{output:?}");
        serde_json::from_slice(&output.stdout).unwrap()
    };
    let (card, list) = tokio::join!(parse(&["--image", "card.png"]), parse(&["vex.txt", "--image", "list.png"]));
    let (rival, sheet) = (&card["fighters"][0], &list["fighters"][0]["sheet"]);
    assert_eq!(
        json!([rival["cls"], rival["level"], rival["rating"], card["doubts"]]),
        json!(["Guardian", 114, 7_800_000, []])
    );
    assert_eq!([&sheet["atk"], &sheet["cr"], &sheet["crv"]].map(Value::as_f64), [446_210.0, 0.431, 9_320.0].map(Some));
    assert_eq!(list["doubts"][0]["label"], "Effect RES");
}

#[tokio::test]
async fn with_no_models_or_with_the_feature_off_it_says_so_and_text_still_works() {
    let (server, mut bot) = Server::start().await;
    let add = async |file: Value, text: &str| {
        server.slash(ANN, GENERAL, "roster add", json!({ "text": text, "file": { "attachment": file } })).await
    };
    let shot = server.attachment("shot.png", "image/png", picture(&[], ["white", "black"]));
    let refusal = add(shot.clone(), "").await;
    assert_says(&refusal, &["I lack the models"]);
    assert!(!refusal.text().contains("127.0.0.1") && bot.log().contains("RINGSIDE_OCR_MODELS"));
    assert_says(&add(shot.clone(), "Name: Vex Class: Guardian Level: 114 Rating: 7M").await, &["1 fighter added"]);
    assert_says(&add(server.attachment("a.png", "image/png", "text".into()), "").await, &["PNG, JPEG or WebP"]);

    let (mut huge, downloads) = (shot.clone(), server.world(|world| world.downloads));
    huge["size"] = 20_000_001.into();
    assert_says(&add(huge, "").await, &["at most 20 MB"]);
    bot.kill();
    fs::write(bot.path("config.toml"), "ocr = false").unwrap();
    bot.launch().await;
    assert_says(&add(shot, "").await, &["switched off"]);
    assert_eq!(server.world(|world| world.downloads), downloads);
}
