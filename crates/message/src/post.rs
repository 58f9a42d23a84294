//! Messages that fit Discord's limits.

use std::fmt;

use ringside_engine::UserId;
use serde::{Deserialize, Serialize};

use crate::{Button, Markup, Menu};

pub const MESSAGE_LIMIT: usize = 2_000;
const ROW_LIMIT: usize = 5;
pub const BODY_LIMIT: usize = 4_096;
const TITLE_LIMIT: usize = 256;
const FOOTER_LIMIT: usize = 1_000;

/// A report with a title, a body and a footer. Only its body is marked up, and only its body may hold what users wrote.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Page {
    pub title: String,
    pub lines: Vec<String>,
    pub footer: String,
}

/// One message for a front end to send, with its menus, buttons and files.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Post {
    pub text: String,
    /// The only users whom it may ping.
    pub pings: Vec<UserId>,
    pub menus: Vec<Menu>,
    pub buttons: Vec<Vec<Button>>,
    pub page: Option<Page>,
    /// A picture among them goes into the page, if there is one.
    pub files: Vec<Attachment>,
}

/// A file that goes with a post.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Attachment {
    pub name: String,
    #[serde(with = "hex")]
    pub bytes: Vec<u8>,
    /// Only a picture has alt text.
    pub alt: Option<String>,
}

impl Attachment {
    pub fn text(name: &str, text: String) -> Self {
        Self { name: name.into(), bytes: text.into_bytes(), alt: None }
    }
}

impl Page {
    pub fn new(title: impl Into<String>) -> Self {
        Self { title: title.into(), ..Self::default() }
    }

    pub fn line(&mut self, line: impl Into<String>) {
        self.lines.push(line.into());
    }

    /// Adds an empty line, if there is something for it to follow.
    pub fn gap(&mut self) {
        if self.lines.last().is_some_and(|last| !last.is_empty()) {
            self.line("");
        }
    }

    pub fn body(&self) -> String {
        self.lines.join("\n")
    }
}

impl fmt::Display for Page {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", [&*self.title, &self.body(), &self.footer].join("\n\n").trim())
    }
}

impl Post {
    pub fn text(text: impl AsRef<str>) -> Self {
        Self { text: clip(text.as_ref(), MESSAGE_LIMIT), ..Self::default() }
    }

    pub fn with(mut self, file: impl Into<Option<Attachment>>) -> Self {
        self.files.extend(file.into());
        self
    }

    /// Puts a button at the end of the last row, or on a row of its own if that is full.
    pub fn and(mut self, button: Button) -> Self {
        match self.buttons.last_mut().filter(|row| row.len() < ROW_LIMIT) {
            Some(row) => row.push(button),
            None => self.buttons.push(vec![button]),
        }
        self
    }

    /// A page that is too long shows its beginning, and comes whole as a file.
    pub fn page(draw: impl Fn(Markup) -> Page) -> Self {
        const CUT: &str = "… The attached file has the rest.";
        let mut page = draw(Markup::Markdown);
        let mut files = Vec::new();
        if length(&page.body()) > BODY_LIMIT {
            let start = pack(page.lines, BODY_LIMIT - CUT.len() - 1).into_iter().next();
            page.lines = start.into_iter().chain([CUT.to_owned()]).collect();
            files.push(Attachment::text("whole.txt", draw(Markup::Plain).to_string()));
        }
        page.title = clip(&page.title, TITLE_LIMIT);
        page.footer = clip(&page.footer, FOOTER_LIMIT);
        Self { page: Some(page), files, ..Self::default() }
    }
}

/// Returns a text's length in UTF-16 units, which is the strictest way that Discord may count.
pub fn length(text: &str) -> usize {
    text.encode_utf16().count()
}

/// Returns the byte offset at which the longest prefix of at most `limit` UTF-16 units ends.
fn prefix_end(text: &str, limit: usize) -> usize {
    let mut used = 0;
    let is_over = |c: char| {
        used += c.len_utf16();
        used > limit
    };
    text.find(is_over).unwrap_or(text.len())
}

pub fn clip(text: &str, limit: usize) -> String {
    if length(text) <= limit { text.to_owned() } else { format!("{}…", &text[..prefix_end(text, limit - 1)]) }
}

/// Joins blocks with line breaks into as few texts of at most `limit` as keeps each block whole.
/// A block that cannot be whole is cut between lines, or else between words.
pub fn pack(blocks: impl IntoIterator<Item = String>, limit: usize) -> Vec<String> {
    let mut packed: Vec<String> = Vec::new();
    for block in blocks {
        let mut rest = block.as_str();
        match packed.last_mut() {
            Some(last) if length(last) + 1 + length(rest) <= limit => *last += &format!("\n{rest}"),
            _ => {
                while length(rest) > limit {
                    let head = &rest[..prefix_end(rest, limit)];
                    let cut = head.rfind('\n').or(head.rfind(' ')).filter(|&cut| cut > 0).unwrap_or(head.len());
                    packed.push(rest[..cut].to_owned());
                    rest = rest[cut..].trim_start();
                }
                packed.push(rest.to_owned());
            }
        }
    }
    packed
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn packing_keeps_blocks_whole_where_it_can_and_loses_nothing() {
        let blocks = ["ab", "cd", "e\nf", "ghi jkl mn", "🔥🔥🔥🔥"].map(String::from);
        assert_eq!(pack(blocks, 6), ["ab\ncd", "e\nf", "ghi", "jkl mn", "🔥🔥🔥", "🔥"]);
    }

    #[test]
    fn a_page_past_the_limit_comes_whole_as_a_file() {
        let lines = || (0..1000).map(|line| format!("line {line}")).collect();
        let post = Post::page(|_| Page { lines: lines(), ..Page::new("Long") });
        assert!(length(&post.page.unwrap().body()) <= BODY_LIMIT);
        assert!(post.files[0].bytes.ends_with(b"line 999"));
    }
}
