//! The few kinds of formatting that views use, and the escaping that keeps users' text as text.

use itertools::Itertools;
use ringside_engine::{Side, UserId};

/// Whether text is formatted with Discord's Markdown or left plain.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Markup {
    Markdown,
    Plain,
}

/// A colour that a rule book gives to some words.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Tint {
    Green,
    /// Black on green.
    ReverseGreen,
    White,
    Yellow,
    Red,
}

impl Markup {
    /// Any text on one line, shown as it is.
    pub fn text(self, text: &str) -> String {
        let text = text.replace(char::is_control, " ");
        if self == Self::Plain {
            return text;
        }
        let mut escaped = String::with_capacity(text.len());
        for (at, c) in text.char_indices() {
            let before = &text[..at];
            let after = &text[at + c.len_utf8()..];
            let is_live = match c {
                '\\' | '*' | '_' | '~' | '`' | '|' | '<' | '>' | '#' | '[' | ']' => true,
                // These characters can begin an emoji or a link.
                ':' | '/' => after.starts_with(|next: char| !next.is_whitespace() && next != '"'),
                // A dash, or a number with a full stop, can begin a list.
                '-' => before.trim().is_empty(),
                '.' => after.starts_with(' ') && before.trim().chars().all(|c| c.is_ascii_digit()),
                _ => false,
            };
            if is_live {
                escaped.push('\\');
            }
            escaped.push(c);
            // A backslash does not stop a mention, and a zero-width space does.
            if c == '@' {
                escaped.push('\u{200b}');
            }
        }
        escaped
    }

    pub fn bold(self, text: &str) -> String {
        self.strong(&self.text(text))
    }

    /// Bold, for text that is escaped already.
    pub fn strong(self, text: &str) -> String {
        self.wrap("**", text, "**")
    }

    pub fn quote(self, text: &str) -> String {
        format!("> {}", self.text(text))
    }

    pub fn italic(self, text: &str) -> String {
        self.wrap("*", &self.text(text.trim()), "*")
    }

    pub fn struck(self, text: &str) -> String {
        self.wrap("~~", &self.text(text.trim()), "~~")
    }

    /// Gives a colour to text that is escaped already. Markdown has no colours, so a dot stands before the text.
    pub fn tinted(self, tint: Tint, text: &str) -> String {
        let dot = match tint {
            Tint::Green => '🟢',
            Tint::ReverseGreen => '🟩',
            Tint::White => '⚪',
            Tint::Yellow => '🟡',
            Tint::Red => '🔴',
        };
        format!("{dot} {text}")
    }

    pub fn heading(self, text: &str) -> String {
        self.wrap("### ", &self.text(text), "")
    }

    pub fn small(self, text: &str) -> String {
        self.wrap("-# ", &self.text(text), "")
    }

    /// Mentions a user. The mention shows their name, and pings nobody unless the post allows it.
    pub fn person(self, user: UserId) -> String {
        match (self, user) {
            (_, UserId::ANONYMOUS) => "A former member".into(),
            (Self::Markdown, _) => format!("<@{}>", user.0),
            (Self::Plain, UserId::KEYBOARD) => "The referee".into(),
            (Self::Plain, _) => format!("User {}", user.0),
        }
    }

    /// Lines that are already marked up, in small print.
    pub fn aside(self, lines: &str) -> String {
        lines.lines().map(|line| self.wrap("-# ", line, "")).join("\n")
    }

    /// Nothing can be escaped in fixed-width text, so this is not for anything that a user wrote.
    pub fn mono(self, text: &str) -> String {
        self.wrap("`", text, "`")
    }

    /// Several lines of [`Self::mono`].
    pub fn block(self, lines: &str) -> String {
        self.wrap("```\n", lines, "\n```")
    }

    fn wrap(self, open: &str, text: &str, close: &str) -> String {
        if self == Self::Markdown { format!("{open}{text}{close}") } else { text.to_owned() }
    }
}

/// Returns a side's emoji. The sides' emoji differ in shape as well as in colour.
pub fn badge(side: Side) -> &'static str {
    ["🔵", "🟥", "🔶", "💚"][side.index() % 4]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn formatting_mentions_and_links_in_a_name_are_dead() {
        for (name, shown) in [
            ("**a**_b_||c||", r"\*\*a\*\*\_b\_\|\|c\|\|"),
            ("@everyone <@1>", "@\u{200b}everyone \\<@\u{200b}1\\>"),
            ("[a](http://b)", r"\[a\](http\:\/\/b)"),
            ("- a-b `c`\\", r"\- a-b \`c\`\\"),
            ("1. :x:\n# y", r"1\. \:x: \# y"),
        ] {
            assert_eq!(Markup::Markdown.text(name), shown);
        }
    }

    #[test]
    fn a_terminal_gets_no_escapes_and_no_control_codes() {
        assert_eq!(Markup::Plain.bold("*a*\u{1b}[2J"), "*a* [2J");
    }
}
