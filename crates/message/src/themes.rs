//! The colours that pictures are drawn in. No battle reads them.

use ringside_engine::files::{ContentError, File, OverrideByName};
use serde::Deserialize;

/// A colour as its red, green and blue bytes.
#[derive(Debug, Clone, Copy, PartialEq, Deserialize)]
#[serde(try_from = "String")]
pub struct Colour([u8; 3]);

/// The error for text that is not a colour.
#[derive(Debug, thiserror::Error)]
#[error("a colour is written as #1b1e26")]
pub struct NotAColour;

impl TryFrom<String> for Colour {
    type Error = NotAColour;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let channels = text.strip_prefix('#').and_then(|digits| hex::FromHex::from_hex(digits).ok());
        channels.map(Self).ok_or(NotAColour)
    }
}

impl std::fmt::Display for Colour {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "#{}", hex::encode(self.0))
    }
}

/// A named palette that pictures are drawn in.
#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Theme {
    pub name: String,
    pub paper: Colour,
    pub panel: Colour,
    pub wall: Colour,
    pub ink: Colour,
    pub muted: Colour,
    pub health: Colour,
    pub fire: Colour,
    pub gold: Colour,
    pub sides: [Colour; 4],
}

/// All the palettes that a guild can choose from.
#[derive(Debug)]
pub struct Themes(pub Vec<Theme>);

impl Themes {
    pub fn load(built_in: &[File], overrides: &[File]) -> Result<Self, ContentError> {
        #[derive(Deserialize)]
        #[serde(deny_unknown_fields)]
        struct Page {
            theme: Vec<Theme>,
        }
        let pages: Vec<Page> = built_in.iter().chain(overrides).map(File::toml).collect::<Result<_, _>>()?;
        Ok(Self(pages.into_iter().flat_map(|page| page.theme).override_by_name(|theme| &theme.name)))
    }

    /// Returns the theme of a name, or the first theme if there is none of that name any more.
    pub fn named(&self, name: Option<&str>) -> &Theme {
        self.0.iter().find(|theme| Some(&*theme.name) == name).unwrap_or(&self.0[0])
    }
}

#[cfg(test)]
pub(crate) mod tests {
    use super::*;

    pub fn built_in() -> Themes {
        static FILES: include_dir::Dir = include_dir::include_dir!("$CARGO_MANIFEST_DIR/../../data/themes");
        Themes::load(&ringside_engine::files::embedded(&FILES), &[]).unwrap()
    }

    /// As WCAG 2 defines it.
    fn contrast(a: Colour, b: Colour) -> f64 {
        let linear = |channel: u8| {
            Some(f64::from(channel) / 255.0)
                .map(|c| if c <= 0.04045 { c / 12.92 } else { ((c + 0.055) / 1.055).powf(2.4) })
                .unwrap()
        };
        let [a, b] = [a, b].map(|colour| {
            0.05 + colour.0.into_iter().zip([0.2126, 0.7152, 0.0722]).map(|(c, weight)| weight * linear(c)).sum::<f64>()
        });
        a.max(b) / a.min(b)
    }

    #[test]
    fn there_are_at_least_twelve_and_text_can_be_read_in_each() {
        let themes = built_in().0;
        assert!(themes.len() >= 12);
        for Theme { name, paper, panel, wall, ink, muted, sides, .. } in themes {
            assert!(
                [paper, panel, wall].iter().all(|&ground| contrast(ink, ground).min(contrast(muted, ground)) >= 4.5),
                "{name}"
            );
            assert!(sides.iter().all(|&side| contrast(ink, side) >= 3.0), "{name}");
        }
    }
}
