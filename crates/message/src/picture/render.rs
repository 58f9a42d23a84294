//! Drawings into PNG and GIF files, with a font that is built in.

use std::sync::LazyLock;

use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::{Options, Tree};
use skrifa::instance::{LocationRef, Size};
use skrifa::{FontRef, MetadataProvider};

use super::{Drawing, WIDTH, colour};
use crate::themes::Theme;
use crate::{Attachment, clip};

const ALT_LIMIT: usize = 1_024;
const ANIMATION_SCALE: f32 = 0.6;
/// A frame is shown for this many hundredths of a second.
const FRAME_TIME: u16 = 70;
const LAST_FRAME_TIME: u16 = 400;

fn font(bold: bool) -> &'static [u8] {
    if bold { dejavu::sans::bold() } else { dejavu::sans::regular() }
}

/// Returns a text's width in ems, or `None` if the font lacks any of its characters.
pub(super) fn text_width(text: &str, bold: bool) -> Option<f64> {
    let font = FontRef::new(font(bold)).ok()?;
    let glyphs = font.charmap();
    let metrics = font.glyph_metrics(Size::new(1000.0), LocationRef::default());
    let advance = |c: char| {
        if c.is_control() {
            return None;
        }
        Some(f64::from(metrics.advance_width(glyphs.map(c)?)?) / 1000.0)
    };
    text.chars().map(advance).sum()
}

impl Drawing {
    fn pixels(&self, scale: f32, theme: &Theme) -> Option<Pixmap> {
        static OPTIONS: LazyLock<Options> = LazyLock::new(|| {
            let mut options = Options { font_family: "DejaVu Sans".into(), ..Options::default() };
            for bold in [false, true] {
                options.fontdb_mut().load_font_data(font(bold).to_vec());
            }
            options
        });
        let svg = format!(
            r#"<!DOCTYPE svg [{}]><svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{}">{}</svg>"#,
            colour::entities(theme),
            self.height,
            self.body
        );
        let mut pixels = Pixmap::new((WIDTH as f32 * scale) as u32, (self.height as f32 * scale) as u32)?;
        resvg::render(&Tree::from_str(&svg, &OPTIONS).ok()?, Transform::from_scale(scale, scale), &mut pixels.as_mut());
        Some(pixels)
    }

    /// A message does without a picture that cannot be made.
    pub fn png(&self, name: &str, theme: &Theme) -> Option<Attachment> {
        let bytes = self.pixels(1.0, theme)?.encode_png().ok()?;
        Some(Attachment { name: format!("{name}.png"), bytes, alt: Some(clip(&self.alt, ALT_LIMIT)) })
    }
}

/// Makes a looping GIF of frames, which have to be all of one size.
pub fn animation(name: &str, frames: &[Drawing], theme: &Theme, alt: &str) -> Option<Attachment> {
    use rayon::prelude::*;
    let quantize = |drawing: &Drawing| {
        let mut pixels = drawing.pixels(ANIMATION_SCALE, theme)?;
        let width = pixels.width() as u16;
        let height = pixels.height() as u16;
        Some(gif::Frame { delay: FRAME_TIME, ..gif::Frame::from_rgba_speed(width, height, pixels.data_mut(), 20) })
    };
    let mut frames: Vec<_> = frames.par_iter().map(quantize).collect::<Option<_>>()?;
    frames.last_mut()?.delay = LAST_FRAME_TIME;
    let mut encoder = gif::Encoder::new(Vec::new(), frames[0].width, frames[0].height, &[]).ok()?;
    encoder.set_repeat(gif::Repeat::Infinite).ok()?;
    for frame in &frames {
        encoder.write_frame(frame).ok()?;
    }
    Some(Attachment { name: format!("{name}.gif"), bytes: encoder.into_inner().ok()?, alt: Some(clip(alt, ALT_LIMIT)) })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::picture::Style;
    use crate::themes::tests::built_in;

    fn named(name: &str) -> Drawing {
        let mut drawing = Drawing::new(40.0, String::new());
        drawing.name(0.0, 30.0, (name, 7), Style::bold(20.0).within(200.0));
        drawing
    }

    fn pixels(name: &str) -> Pixmap {
        named(name).pixels(1.0, built_in().named(None)).unwrap()
    }

    #[test]
    fn a_name_that_the_font_cannot_draw_gives_way_to_its_number() {
        assert!(pixels("剣士 Ann") == pixels("No. 7") && pixels("Žofie Иван") != pixels("No. 7"));
    }

    #[test]
    fn a_theme_sets_the_colours() {
        let corner = |theme| named("").pixels(1.0, built_in().named(Some(theme))).unwrap().pixel(0, 0).unwrap();
        let channels = ["Midnight", "Parchment"].map(corner).map(|pixel| [pixel.red(), pixel.green(), pixel.blue()]);
        assert_eq!(channels, [[0x1b, 0x1e, 0x26], [0xf3, 0xe8, 0xcf]]);
    }

    #[test]
    fn markup_in_a_name_is_drawn_as_text() {
        assert!(pixels("</text>&") != pixels(""));
    }

    #[test]
    fn a_long_name_stays_within_its_room() {
        let (long, blank) = (pixels(&"W".repeat(40)), pixels(""));
        let inked = |x| (0..40).any(|y| long.pixel(x, y) != blank.pixel(x, y));
        assert!((150..200).any(inked) && !(201..800).any(inked));
    }
}
