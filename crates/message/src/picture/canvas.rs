//! The shapes that pictures are made of, written as SVG.

use std::fmt::Write;

use ringside_engine::Side;

use super::render::text_width;
use crate::figures::rounded_percent;

pub const WIDTH: f64 = 800.0;

/// Each colour is an XML entity, which a theme defines as the drawing is rendered.
pub mod colour {
    use ringside_engine::Side;

    use crate::themes::Theme;

    pub const PAPER: &str = "&paper;";
    pub const PANEL: &str = "&panel;";
    pub const WALL: &str = "&wall;";
    pub const INK: &str = "&ink;";
    pub const MUTED: &str = "&muted;";
    pub const HEALTH: &str = "&health;";
    pub const FIRE: &str = "&fire;";
    pub const GOLD: &str = "&gold;";
    /// This is gold at a fifth of its opacity.
    pub const FAINT_GOLD: &str = "&gold;33";
    const SIDES: [&str; 4] = ["&first;", "&second;", "&third;", "&fourth;"];

    pub fn of(side: Side) -> &'static str {
        SIDES[side.index() % SIDES.len()]
    }

    pub(in crate::picture) fn entities(theme: &Theme) -> String {
        let &Theme { paper, panel, wall, ink, muted, health, fire, gold, sides, .. } = theme;
        let names = [PAPER, PANEL, WALL, INK, MUTED, HEALTH, FIRE, GOLD].into_iter().chain(SIDES);
        let colours = names.zip([paper, panel, wall, ink, muted, health, fire, gold].into_iter().chain(sides));
        colours.map(|(name, colour)| format!(r#"<!ENTITY {} "{colour}">"#, name.trim_matches(['&', ';']))).collect()
    }
}

/// A rectangle in a picture.
#[derive(Debug, Clone, Copy)]
pub struct Area {
    pub x: f64,
    pub y: f64,
    pub width: f64,
    pub height: f64,
}

impl Area {
    pub fn new(x: f64, y: f64, width: f64, height: f64) -> Self {
        Self { x, y, width, height }
    }

    pub fn inset(self, by: f64) -> Self {
        Self::new(self.x + by, self.y + by, self.width - 2.0 * by, self.height - 2.0 * by)
    }

    /// Returns a share of the area's width, from its left edge.
    pub fn part(self, share: f64) -> Self {
        Self { width: self.width * share.clamp(0.0, 1.0), ..self }
    }

    pub fn centre(self) -> (f64, f64) {
        (self.x + self.width / 2.0, self.y + self.height / 2.0)
    }
}

/// How a piece of text is drawn: its size, weight, colour, alignment and greatest width.
#[derive(Debug, Clone, Copy)]
pub struct Style {
    size: f64,
    bold: bool,
    ink: &'static str,
    anchor: &'static str,
    room: f64,
}

impl Style {
    pub fn plain(size: f64) -> Self {
        Self { size, bold: false, ink: colour::INK, anchor: "start", room: WIDTH }
    }

    pub fn bold(size: f64) -> Self {
        Self { bold: true, ..Self::plain(size) }
    }

    pub fn muted(size: f64) -> Self {
        Self::plain(size).ink(colour::MUTED)
    }

    pub fn ink(self, ink: &'static str) -> Self {
        Self { ink, ..self }
    }

    pub fn centred(self) -> Self {
        Self { anchor: "middle", ..self }
    }

    pub fn right(self) -> Self {
        Self { anchor: "end", ..self }
    }

    /// Longer text is cut short.
    pub fn within(self, room: f64) -> Self {
        Self { room, ..self }
    }
}

/// An SVG picture that is being drawn, with its alt text.
#[derive(Debug)]
pub struct Drawing {
    pub(super) body: String,
    pub(super) height: f64,
    pub(super) alt: String,
}

impl Drawing {
    pub fn new(height: f64, alt: String) -> Self {
        let mut drawing = Self { body: String::new(), height, alt };
        drawing.add(format_args!(r#"<rect width="{WIDTH}" height="{height}" fill="{}"/>"#, colour::PAPER));
        drawing
    }

    fn add(&mut self, element: std::fmt::Arguments) {
        _ = self.body.write_fmt(element);
    }

    pub fn rect(&mut self, Area { x, y, width, height }: Area, fill: &str) {
        // The renderer logs a warning for a sliver.
        if width >= 0.1 {
            self.add(format_args!(r#"<rect x="{x}" y="{y}" width="{width}" height="{height}" rx="3" fill="{fill}"/>"#));
        }
    }

    pub fn bar(&mut self, area: Area, share: f64, fill: &str) {
        self.rect(area, colour::WALL);
        self.rect(area.part(share), fill);
    }

    /// Draws two sides' shares from either end of a bar, with the caption between them.
    pub fn split_bar(&mut self, area: Area, shares: [f64; 2], caption: &str) {
        let second = area.part(shares[1]);
        let (middle, y) = area.centre();
        self.bar(area, shares[0], colour::of(Side(0)));
        self.rect(Area { x: area.x + area.width - second.width, ..second }, colour::of(Side(1)));
        let [first, second] = shares.map(|share| rounded_percent(share, 0));
        self.text(area.x + 12.0, y + 8.0, &format!("● {first}"), Style::bold(24.0));
        self.text(area.x + area.width - 12.0, y + 8.0, &format!("{second} ■"), Style::bold(24.0).right());
        self.text(middle, y + 7.0, caption, Style::plain(20.0).centred());
    }

    pub fn line(&mut self, points: &[(f64, f64)], ink: &str, width: f64, dashed: bool) {
        let points: Vec<_> = points.iter().map(|(x, y)| format!("{x},{y}")).collect();
        let dashes = if dashed { "10 7" } else { "none" };
        self.add(format_args!(
            r#"<polyline points="{}" fill="none" stroke="{ink}" stroke-width="{width}" stroke-dasharray="{dashes}" stroke-linejoin="round"/>"#,
            points.join(" ")
        ));
    }

    pub fn hatch(&mut self, area: Area) {
        let Area { x, y, width, height } = area;
        self.add(format_args!(r#"<g opacity="0.45">"#));
        for diagonal in (1..6).map(|third| f64::from(third) / 3.0) {
            let near = (diagonal - 1.0).max(0.0);
            let far = diagonal.min(1.0);
            self.line(
                &[(x + near * width, y + far * height), (x + far * width, y + near * height)],
                colour::GOLD,
                3.0,
                false,
            );
        }
        self.add(format_args!("</g>"));
    }

    /// Draws a flame that fills its cell, so that it shows from under a token too.
    pub fn flame(&mut self, Area { x, y, width, .. }: Area) {
        let outline = "M4 96 V52 L18 14 L32 50 L50 4 L68 50 L82 14 L96 52 V96 Z";
        let scale = width / 100.0;
        let fill = colour::FIRE;
        self.add(format_args!(
            r#"<path d="{outline}" transform="translate({x} {y}) scale({scale})" fill="{fill}" opacity="0.8"/>"#
        ));
    }

    /// Draws a star whose points are at the first radius, with one of them at the top, and whose dips are at the
    /// second.
    pub fn star(&mut self, (x, y): (f64, f64), radii: [f64; 2], points: usize, fill: &str) {
        let corner = |at: usize| {
            let (sin, cos) = (std::f64::consts::PI * at as f64 / points as f64).sin_cos();
            format!("{},{} ", x + radii[at % 2] * sin, y - radii[at % 2] * cos)
        };
        self.add(format_args!(
            r#"<polygon points="{}" fill="{fill}"/>"#,
            (0..2 * points).map(corner).collect::<String>()
        ));
    }

    /// Draws a side's shape, which is a circle, a square, a diamond or a star.
    pub fn shape(&mut self, (x, y): (f64, f64), radius: f64, side: Side, fill: &str) {
        match side.0 {
            0 => self.add(format_args!(r#"<circle cx="{x}" cy="{y}" r="{radius}" fill="{fill}"/>"#)),
            1 => self.rect(Area::new(x, y, 0.0, 0.0).inset(-0.92 * radius), fill),
            2 => self.star((x, y), [1.2 * radius; 2], 2, fill),
            _ => self.star((x, y), [1.2 * radius, 0.8 * radius], 5, fill),
        }
    }

    pub fn token(&mut self, centre: (f64, f64), radius: f64, side: Side, number: &str) {
        self.shape(centre, radius, side, colour::of(side));
        self.text(centre.0, centre.1 + 0.43 * radius, number, Style::bold(1.2 * radius).centred());
    }

    pub fn hollow_token(&mut self, centre: (f64, f64), radius: f64, side: Side, number: &str) {
        self.shape(centre, radius, side, colour::of(side));
        self.shape(centre, 0.8 * radius, side, colour::PAPER);
        self.text(centre.0, centre.1 + 0.33 * radius, number, Style::plain(0.9 * radius).centred());
    }

    pub fn fallen_token(&mut self, (x, y): (f64, f64), radius: f64, side: Side, number: &str) {
        self.shape((x, y), radius, side, colour::WALL);
        self.text(x, y + 0.4 * radius, number, Style::muted(1.1 * radius).centred());
        self.line(
            &[(x - 0.7 * radius, y + 0.7 * radius), (x + 0.7 * radius, y - 0.7 * radius)],
            colour::of(side),
            3.0,
            false,
        );
    }

    /// Draws a name that a user gave. If the font cannot draw it, the number stands in.
    pub fn name(&mut self, x: f64, y: f64, (name, number): (&str, usize), style: Style) {
        let drawable = text_width(name, style.bold).is_some();
        self.text(x, y, &if drawable { name.to_owned() } else { format!("No. {number}") }, style);
    }

    /// Text that the font cannot draw is left out.
    pub fn text(&mut self, x: f64, y: f64, text: &str, Style { size, bold, ink, anchor, room }: Style) {
        let cuts = text.char_indices().rev().map(|(end, _)| format!("{}…", text[..end].trim_end()));
        let mut widths =
            [text.to_owned()].into_iter().chain(cuts).map_while(|text| Some((text_width(&text, bold)?, text)));
        let Some((_, text)) = widths.find(|(width, _)| width * size <= room) else { return };
        let text = text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
        let weight = if bold { 700 } else { 400 };
        self.add(format_args!(
            r#"<text x="{x}" y="{y}" font-size="{size}" font-weight="{weight}" fill="{ink}" text-anchor="{anchor}">{text}</text>"#
        ));
    }
}
