//! Pictures that the bot draws itself. A side has a shape as well as a colour, and all that a picture says is in its
//! alt text too.

mod canvas;
pub mod chart;
mod portrait;
mod render;
pub mod rollcall;

pub use canvas::{Area, Drawing, Style, WIDTH, colour};
pub use portrait::{Portrait, PortraitError};
pub use render::animation;
