//! The text of a picture, as it was recognised and before anything is made of it.

use serde::{Deserialize, Serialize};

/// All the text that was found in one picture.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Scan {
    /// The picture's, in pixels.
    pub width: u32,
    pub boxes: Vec<TextBox>,
}

/// A few words on one line.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct TextBox {
    pub text: String,
    /// What a second look at a number made of it, if that was something else.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub other_reading: Option<String>,
    /// The probability of its least certain character.
    pub confidence: f32,
    pub area: Rect,
}

/// A part of a picture, in pixels from its top left corner.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Rect {
    pub left: f32,
    pub top: f32,
    pub right: f32,
    pub bottom: f32,
}

impl Rect {
    pub fn width(self) -> f32 {
        self.right - self.left
    }

    pub fn height(self) -> f32 {
        self.bottom - self.top
    }

    /// The height at which its middle lies.
    pub fn middle(self) -> f32 {
        (self.top + self.bottom) / 2.0
    }

    pub fn union(self, other: Self) -> Self {
        Self {
            left: self.left.min(other.left),
            top: self.top.min(other.top),
            right: self.right.max(other.right),
            bottom: self.bottom.max(other.bottom),
        }
    }

    /// The same with a margin to the left and right, and one above and below.
    pub fn grown(self, across: f32, down: f32) -> Self {
        Self { left: self.left - across, top: self.top - down, right: self.right + across, bottom: self.bottom + down }
    }
}
