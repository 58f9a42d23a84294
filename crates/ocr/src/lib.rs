//! Pictures into lines of text, by PP-OCRv6 small. One model finds the lines, and another reads each.

mod detect;
mod models;
mod network;
mod picture;
mod recognize;

use ringside_engine::scan::Scan;

pub use self::models::{HUB, ModelError, Models};
use self::network::Network;
pub use self::picture::{MAX_BYTES, MAX_PICTURES, PictureError, check_count, check_header, check_sizes};
use self::recognize::Recognizer;

/// Why a picture was not read.
#[derive(Debug, thiserror::Error)]
pub enum OcrError {
    #[error(transparent)]
    Picture(#[from] PictureError),
    #[error(transparent)]
    Model(#[from] ModelError),
}

/// The two models in memory. It is made for one request and dropped after it.
pub struct Reader {
    detector: Network,
    recognizer: Recognizer,
}

impl Reader {
    /// The models have to be in their folder, as they are after [`Models::fetch`].
    pub fn load(models: &Models) -> Result<Self, ModelError> {
        Ok(Self {
            detector: Network::load(models.read(&models::DETECTOR)?)?,
            recognizer: Recognizer::new(Network::load(models.read(&models::RECOGNIZER)?)?)?,
        })
    }

    /// Reads a PNG, JPEG or WebP file, with one core.
    pub fn read(&self, file: &[u8]) -> Result<Scan, OcrError> {
        let picture = picture::decode(file)?;
        let lines = detect::lines(&self.detector, &picture)?;
        Ok(Scan { width: picture.width(), boxes: self.recognizer.read_all(&picture, lines)? })
    }
}
