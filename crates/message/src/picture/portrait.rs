//! A picture that a user brings, made small enough to keep.

use std::io::Cursor;

use image::codecs::jpeg::JpegEncoder;
use image::{ImageError, ImageReader, Limits};
use serde::{Deserialize, Serialize};

use crate::Attachment;

const SIDE: u32 = 320;
const QUALITY: u8 = 80;
const MAX_SIDE: u32 = 5_000;

/// A small JPEG. It is encoded afresh, so nothing is left of the original's metadata.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Portrait(#[serde(with = "hex")] Vec<u8>);

/// Why a file makes no portrait.
#[derive(Debug, thiserror::Error)]
#[error("a portrait is a PNG, JPEG or WebP picture of at most {MAX_SIDE} pixels a side and {} MB", Portrait::MAX_BYTES / 1_000_000)]
pub struct PortraitError;

impl From<ImageError> for PortraitError {
    fn from(_: ImageError) -> Self {
        Self
    }
}

impl Portrait {
    /// The file that it is made from may have this many bytes.
    pub const MAX_BYTES: usize = 8_000_000;

    pub fn of(file: &[u8]) -> Result<Self, PortraitError> {
        let mut reader = ImageReader::new(Cursor::new(file)).with_guessed_format().map_err(ImageError::from)?;
        let mut limits = Limits::default();
        (limits.max_image_width, limits.max_image_height) = (Some(MAX_SIDE), Some(MAX_SIDE));
        reader.limits(limits);
        let mut bytes = Vec::new();
        JpegEncoder::new_with_quality(&mut bytes, QUALITY)
            .encode_image(&reader.decode()?.thumbnail(SIDE, SIDE).to_rgb8())?;
        Ok(Self(bytes))
    }

    pub fn attachment(&self, subject: &str) -> Attachment {
        Attachment {
            name: "portrait.jpg".into(),
            bytes: self.0.clone(),
            alt: Some(format!("A portrait of {subject}.")),
        }
    }
}

#[cfg(test)]
mod tests {
    use image::{ImageFormat, RgbImage};

    use super::*;

    fn png(width: u32, height: u32) -> Vec<u8> {
        let mut file = Cursor::new(Vec::new());
        RgbImage::new(width, height).write_to(&mut file, ImageFormat::Png).unwrap();
        file.into_inner()
    }

    #[test]
    fn a_portrait_keeps_its_shape_and_a_file_past_the_limits_is_refused() {
        let small = image::load_from_memory(&Portrait::of(&png(640, 160)).unwrap().0).unwrap();
        assert_eq!((small.width(), small.height()), (320, 80));
        assert!(Portrait::of(&png(5_001, 1)).is_err() && Portrait::of(b"name = 1").is_err());
    }
}
