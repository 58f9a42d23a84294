//! Messages that fit Discord's limits.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::Markup;

pub const MESSAGE_LIMIT: usize = 2_000;
const BODY_LIMIT: usize = 4_096;
const TITLE_LIMIT: usize = 256;
const FOOTER_LIMIT: usize = 1_000;

/// A report. Only its body is marked up, and only its body may hold what users wrote.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Page {
    pub title: String,
    pub lines: Vec<String>,
    pub footer: String,
}

/// One message. The outbox stores those that have no page and no buttons.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Post {
    pub text: String,
    pub file: Option<Attachment>,
    #[serde(skip)]
    pub page: Option<Page>,
    #[serde(skip)]
    pub buttons: Vec<Vec<Button>>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Attachment {
    pub name: String,
    pub text: String,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Button {
    pub id: String,
    pub label: String,
    pub lit: bool,
}

impl Page {
    pub fn new(title: impl Into<String>) -> Self {
        Self { title: title.into(), ..Self::default() }
    }

    pub fn line(&mut self, line: impl Into<String>) {
        self.lines.push(line.into());
    }

    /// An empty line, if there is something for it to follow.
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

    /// A page that is too long shows its beginning, and comes whole as a file.
    pub fn page(draw: impl Fn(Markup) -> Page) -> Self {
        const CUT: &str = "… The attached file has the rest.";
        let mut page = draw(Markup::Discord);
        let mut file = None;
        if length(&page.body()) > BODY_LIMIT {
            let start = pack(page.lines, BODY_LIMIT - CUT.len() - 1).into_iter().next();
            page.lines = start.into_iter().chain([CUT.to_owned()]).collect();
            file = Some(Attachment { name: "whole.txt".into(), text: draw(Markup::Plain).to_string() });
        }
        (page.title, page.footer) = (clip(&page.title, TITLE_LIMIT), clip(&page.footer, FOOTER_LIMIT));
        Self { page: Some(page), file, ..Self::default() }
    }
}

/// In UTF-16 units, the strictest way that Discord may count.
pub fn length(text: &str) -> usize {
    text.encode_utf16().count()
}

/// Where the longest beginning of at most `limit` ends.
fn reach(text: &str, limit: usize) -> usize {
    let mut used = 0;
    let is_over = |c: char| {
        used += c.len_utf16();
        used > limit
    };
    text.find(is_over).unwrap_or(text.len())
}

pub fn clip(text: &str, limit: usize) -> String {
    if length(text) <= limit { text.to_owned() } else { format!("{}…", &text[..reach(text, limit - 1)]) }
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
                    let head = &rest[..reach(rest, limit)];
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
        assert!(post.file.unwrap().text.ends_with("line 999"));
    }
}
