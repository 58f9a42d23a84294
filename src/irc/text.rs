//! Posts as lines of IRC, and IRC's lines as plain text.

use std::sync::LazyLock;

use itertools::Itertools;
use regex::{Captures, Regex};
use ringside_engine::UserId;
use ringside_message::{Markup, Post};
use ringside_referee::Time;

const BOLD: char = '\x02';
const COLOUR: char = '\x03';
const RESET: char = '\x0f';
/// A line has 512 bytes as its readers get it. This many are for the bot's mask, the command and the line's end.
const ROOM: usize = 512 - 122;
/// Lines of a post share a line of IRC, since the flood limit counts lines.
const SEPARATOR: &str = " | ";
const MAX_CHOICES: usize = 14;
/// A post that names one of these slash commands names its `!` command on IRC.
const COMMANDS: [&str; 9] = ["act", "battle", "class", "desc", "enter", "odds", "preset", "ref", "status"];

/// The pieces of the Markdown that `Markup` writes. Whatever a user wrote is escaped in it, and so is the first kind.
static MARKDOWN: LazyLock<Regex> = LazyLock::new(|| {
    let pieces = r"\\(?<escaped>.)|<@(?<user>\d+)>|<t:(?<time>\d+):R>|</(?<command>[\w ]+):\d+>|`+(?<code>[^`]*)`*|\*\*|\*|~~|[🟢🟩⚪🟡🔴]";
    Regex::new(pieces).expect("the pattern is sound")
});

/// The `irc` crate's own stripping leaves a digit of a background such as `01`.
static FORMATTING: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"\x03(?:[0-9]{1,2}(?:,[0-9]{1,2})?)?|[\x02\x0f\x11\x16\x1d\x1e\x1f]").expect("the pattern is sound")
});

/// What somebody typed, without colours or control codes. None for a CTCP message, such as `/me`.
pub fn plain(text: &str) -> Option<String> {
    (!text.contains('\x01')).then(|| FORMATTING.replace_all(text, "").replace(char::is_control, " ").trim().to_owned())
}

/// The colours that a dot stands for in Markdown, by mIRC's numbers.
fn colours(dot: &str) -> &'static str {
    match dot {
        "🟢" => "03",
        "🟩" => "01,03",
        "⚪" => "00,01",
        "🟡" => "08,01",
        _ => "04",
    }
}

/// One line of Markdown with IRC's codes. A dot's colour goes to the next words in bold, which are a skill's name.
fn styled(line: &str, name_of: &dyn Fn(UserId) -> String, now: Time) -> String {
    let line = line.replace(char::is_control, " ").replace('\u{200b}', "");
    let (line, style) = match (line.strip_prefix("### "), line.strip_prefix("-# ")) {
        (Some(heading), _) => (heading, BOLD.to_string()),
        (_, Some(small)) => (small, format!("{COLOUR}14{BOLD}{BOLD}")),
        _ => (line.as_str(), String::new()),
    };
    let (mut tint, mut is_bold) = (None, false);
    let piece = |found: &Captures| {
        let number = |name: &str| found.name(name).and_then(|number| number.as_str().parse::<u64>().ok());
        if let Some(text) = found.name("escaped") {
            text.as_str().into()
        } else if let Some(user) = number("user") {
            name_of(UserId(user)).replace(char::is_control, " ")
        } else if let Some(seconds) = number("time") {
            match seconds.saturating_sub(now.0 / 1_000) {
                seconds @ ..120 => format!("in {seconds} s"),
                seconds => format!("in {} min", seconds / 60),
            }
        } else if let Some(command) = found.name("command") {
            format!("!{}", command.as_str())
        } else if let Some(code) = found.name("code").map(|code| code.as_str()) {
            let is_here = |command: &&str| COMMANDS.iter().any(|own| command.starts_with(own));
            code.strip_prefix('/').filter(is_here).map_or(code.into(), |command| format!("!{command}"))
        } else {
            match &found[0] {
                "**" => {
                    is_bold = !is_bold;
                    // The bold code also keeps a digit that follows from being read as a colour.
                    match (is_bold, tint) {
                        (true, Some(colours)) => format!("{COLOUR}{colours}{BOLD}"),
                        (false, Some(_)) => {
                            tint = None;
                            format!("{COLOUR}{BOLD}")
                        }
                        (_, None) => BOLD.into(),
                    }
                }
                "*" => "\x1d".into(),
                "~~" => "\x1e".into(),
                dot => {
                    tint = Some(colours(dot));
                    dot.into()
                }
            }
        }
    };
    let text = MARKDOWN.replace_all(line.trim(), piece);
    if style.is_empty() || text.is_empty() { text.into() } else { format!("{style}{text}{RESET}") }
}

/// The labels that a post's menus offer, to be typed.
pub fn choices(post: &Post) -> Option<String> {
    let labels = post.menus.iter().flat_map(|menu| &menu.options).map(|[_, label, _]| label.as_str());
    let names = labels.map(|label| label.split([':', '(', '→']).next().unwrap_or(label).trim());
    Some(names.unique().take(MAX_CHOICES).join(", ")).filter(|names| !names.is_empty())
}

/// A post's words in as few lines as fit a message to `target`. Its pictures and files are left out.
pub fn lines(post: &Post, target: &str, name_of: &dyn Fn(UserId) -> String, now: Time) -> Vec<String> {
    let page = post.page.iter().flat_map(|page| {
        let [title, footer] = [&page.title, &page.footer].map(|text| Markup::Markdown.text(text));
        [format!("### {title}")].into_iter().chain(page.lines.iter().cloned()).chain([footer])
    });
    let markdown = [post.text.clone()].into_iter().chain(page).join("\n");
    let limit = ROOM.saturating_sub(target.len()).max(64);
    let mut packed: Vec<String> = Vec::new();
    for line in markdown.lines().map(|line| styled(line, name_of, now)).filter(|line| !line.is_empty()) {
        match packed.last_mut() {
            Some(last) if last.len() + SEPARATOR.len() + line.len() <= limit => *last += &format!("{SEPARATOR}{line}"),
            _ => packed.extend(wrapped(&line, limit)),
        }
    }
    packed
}

/// Cuts a line between words, or else between characters, into parts of at most `limit` bytes.
fn wrapped(mut rest: &str, limit: usize) -> Vec<String> {
    let mut parts = Vec::new();
    while rest.len() > limit {
        let head = &rest[..rest.floor_char_boundary(limit)];
        let cut = head.rfind(' ').filter(|&cut| cut > 0).unwrap_or(head.len());
        parts.push(rest[..cut].to_owned());
        rest = rest[cut..].trim_start();
    }
    parts.extend((!rest.is_empty()).then(|| rest.to_owned()));
    parts
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use ringside_message::Tint;

    use super::*;

    fn told(text: String) -> Vec<String> {
        lines(&Post { text, ..Post::default() }, "#ring", &|user| format!("nick{}", user.0), Time(1_000))
    }

    #[test]
    fn a_skill_has_its_colour_and_a_mention_a_time_and_a_command_are_words() {
        let skill = Markup::Markdown.tinted(Tint::Red, "Ash unleashes **7th Form**");
        let expected = "🔴 Ash unleashes \x0304\x027th Form\x03\x02 | nick5, !ref end in 60 s";
        assert_eq!(told(format!("{skill}\n\n<@5>, `/ref end` <t:61:R>")), [expected]);
    }

    #[test]
    fn colours_are_taken_out_of_what_is_typed_and_ctcp_is_not_read() {
        assert_eq!(plain("\x0304,01!act\x0f \x02Hew\x07").as_deref(), Some("!act Hew"));
        assert_eq!(plain("\x01ACTION !act Hew\x01"), None);
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn a_users_text_arrives_as_it_is_with_no_control_code_in_lines_that_fit(
            text in r"(\x01|\x02|\x03|\r|\n|\x00|\*\*|~~|`|<@5>|### |-# |\\|/ref|🔴|字|[a-z ]){1,400}",
        ) {
            let lines = told(Markup::Markdown.text(&text));
            prop_assert!(lines.iter().all(|line| line.len() <= ROOM - 5 && !line.contains(char::is_control)));
            let visible = |text: &str| text.replace(|c: char| c.is_whitespace() || c.is_control(), "");
            prop_assert_eq!(visible(&lines.concat()), visible(&text));
        }
    }
}
