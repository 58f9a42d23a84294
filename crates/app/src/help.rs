//! What a newcomer needs to be told.

use ringside_message::figures::capitalized;
use ringside_message::{Markup, Page, Post};

use crate::Answer;

pub(crate) const SCREENSHOT: &str = "I can't read pictures, but your phone can. Open the screenshot, then press and hold \
    its text (iPhone) or tap Lens (Android), select all and copy. Paste that into `/roster add` under your \
    `Name:`, `Class:` and `Level:` lines. It is fine if all the labels come first and all the values after them.";

/// `why` is plain text.
pub(crate) fn refusal(why: &str) -> Post {
    Post::text(format!("⚠️ {}.", Markup::Markdown.text(&capitalized(why))))
}

pub fn help() -> Answer {
    Answer::private(Post::page(|_| page()))
}

fn page() -> Page {
    let mut page = Page::new("Ringside");
    page.line(
        "**Try it now**\n\
         Until this server has fighters, `/odds a:Dawn b:Dusk` and `/battle watch a:Dawn b:Dusk` play the samples.\n\n\
         **1. Add fighters**\n\
         `/roster template` hands out a blank sheet. Fill it in from the game's Player Info and paste it into \
         `/roster add`. If a teammate posted theirs in chat, long-press the message and choose Apps, Add to roster. \
         Paste a name again to update it.\n\n\
         **2. Ask the odds**\n\
         `/odds` takes two sides. A side is up to four fighters with commas between them, or a team saved with \
         `/team set`. Choose `rules: duel` for one against one. \"62% (40 to 81)\" means that the true chance is \
         probably between 40% and 81%. Fuller sheets and `/team place` narrow it.\n\n\
         **3. Plan**\n\
         Scout a rival with just `Name:`, `Class:`, `Level:` and `Rating:`. `/team edit` tries builds, `/team place` \
         sets the formation, and `/advise` finds the skills, formation, lineup and stats that win. `/bracket` projects \
         a tournament, and `/result` keeps track of how the odds have held.\n\n\
         **4. Watch**\n\
         `/battle watch` tells one fight in a thread, as do the buttons under the odds.\n\n\
         **5. Play**\n\
         `/battle open` makes you the referee of a battle that players enter and fight turn by turn. \
         `/ref` has the referee's tools, and `/status` and `/turnorder` show how things stand.\n\n\
         **Other games**\n\
         `/odds`, `/battle watch` and `/battle open` take `rules:`. For `boss`, see `/classes rules:boss` and \
         `/boss list`, and `/enter` as a Class/Groove. For `dice`, start with `/dice template`. For `cards`, \
         `/cards list`.\n\n\
         **Look things up**\n\
         `/desc` describes a skill, status or Fantomon, and says where Ringside has to approximate. `/class`, \
         `/classes`, `/roster show` and `/battle history` show the rest. Each receipt has Undo, and says who sees the thing. `/roster forget` deletes your data.",
    );
    page.footer = "An unofficial fan tool for Sword x Staff.".into();
    page
}
