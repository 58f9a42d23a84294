//! Prints a picture's text boxes as JSON, which is how the recorded ones of the tests are made:
//! `cargo run --release -p ringside-ocr --example scan MODELS PICTURE`.

use std::error::Error;
use std::{env, fs};

use itertools::Itertools;
use ringside_ocr::{Models, Reader};

fn main() -> Result<(), Box<dyn Error>> {
    let (models, picture) = env::args().skip(1).collect_tuple().ok_or("give the models' folder and a picture")?;
    let scan = Reader::load(&Models::in_folder(models.into()))?.read(&fs::read(picture)?)?;
    println!("{}", serde_json::to_string(&scan)?);
    Ok(())
}
