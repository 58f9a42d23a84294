//! A file as pixels, within limits that are checked before anything is decoded.

use std::io::Cursor;

use image::{DynamicImage, ImageDecoder, ImageReader, RgbImage};

/// One request may bring this many.
pub const MAX_PICTURES: usize = 6;
/// Those of one request may have this many together.
pub const MAX_BYTES: usize = 20_000_000;
/// A phone's photo of another screen has 12 million.
const MAX_PIXELS: u64 = 13_000_000;
/// A long screenshot of the whole list is about five times as high as it is wide.
const MAX_ASPECT: u32 = 8;

/// Why a file is not read as a picture.
#[derive(Debug, Clone, Copy, PartialEq, thiserror::Error)]
pub enum PictureError {
    #[error("I read at most {MAX_PICTURES} pictures at once")]
    TooMany,
    #[error("pictures have at most {} MB together", MAX_BYTES / 1_000_000)]
    TooManyBytes,
    #[error("a picture has at most {} million pixels, and is at most {MAX_ASPECT} times as long as it is wide", MAX_PIXELS / 1_000_000)]
    TooManyPixels,
    #[error("a picture has to be a whole PNG, JPEG or WebP file")]
    Unreadable,
}

pub fn check_count(pictures: usize) -> Result<(), PictureError> {
    if pictures > MAX_PICTURES { Err(PictureError::TooMany) } else { Ok(()) }
}

/// Refuses files by their number and their sizes in bytes, so that none has to be fetched.
pub fn check_sizes(sizes: &[usize]) -> Result<(), PictureError> {
    check_count(sizes.len())?;
    if sizes.iter().sum::<usize>() > MAX_BYTES { Err(PictureError::TooManyBytes) } else { Ok(()) }
}

/// Refuses a file by what its header says.
pub fn check_header(file: &[u8]) -> Result<(), PictureError> {
    open(file).map(drop)
}

fn open(file: &[u8]) -> Result<impl ImageDecoder, PictureError> {
    check_sizes(&[file.len()])?;
    let reader = ImageReader::new(Cursor::new(file)).with_guessed_format().map_err(|_| PictureError::Unreadable)?;
    let decoder = reader.into_decoder().map_err(|why| match why {
        image::ImageError::Limits(_) => PictureError::TooManyPixels,
        _ => PictureError::Unreadable,
    })?;
    let (width, height) = decoder.dimensions();
    if u64::from(width) * u64::from(height) > MAX_PIXELS || width.max(height) > MAX_ASPECT * width.min(height) {
        return Err(PictureError::TooManyPixels);
    }
    Ok(decoder)
}

/// A photo comes out the right way up.
pub fn decode(file: &[u8]) -> Result<RgbImage, PictureError> {
    let mut decoder = open(file)?;
    let orientation = decoder.orientation().map_err(|_| PictureError::Unreadable)?;
    let decoded = DynamicImage::from_decoder(decoder).map_err(|_| PictureError::Unreadable)?;
    let mut picture = DynamicImage::from(decoded.into_rgb8());
    picture.apply_orientation(orientation);
    Ok(picture.into_rgb8())
}

#[cfg(test)]
mod tests {
    use image::{GrayImage, ImageFormat};

    use super::*;

    fn png(width: u32, height: u32) -> Vec<u8> {
        let mut file = Cursor::new(Vec::new());
        GrayImage::new(width, height).write_to(&mut file, ImageFormat::Png).unwrap();
        file.into_inner()
    }

    #[test]
    fn too_many_pixels_are_refused_by_the_header_alone() {
        assert_eq!(check_header(&png(4_000, 3_300)[..200]), Err(PictureError::TooManyPixels));
        assert_eq!(check_header(&png(10, 81)), Err(PictureError::TooManyPixels));
        assert_eq!(decode(&png(10, 80)).unwrap().dimensions(), (10, 80));
    }

    #[test]
    fn text_and_half_a_picture_are_unreadable() {
        let whole = png(300, 300);
        for file in [b"Name: Vex", &whole[..whole.len() / 2], &[]] {
            assert_eq!(decode(file), Err(PictureError::Unreadable));
        }
    }

    #[test]
    fn the_limits_on_count_and_bytes_are_inclusive() {
        assert_eq!(check_sizes(&[MAX_BYTES / MAX_PICTURES; MAX_PICTURES]), Ok(()));
        assert_eq!(check_sizes(&[1; MAX_PICTURES + 1]), Err(PictureError::TooMany));
        assert_eq!(check_sizes(&[1, MAX_BYTES]), Err(PictureError::TooManyBytes));
    }
}
