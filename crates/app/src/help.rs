//! What a newcomer needs to be told.

use ringside_message::figures::capitalized;
use ringside_message::{Button, Markup, Menu, Page, Post, Route, RouteMenu};
use ringside_roster::route::RosterRoute;
use serde::{Deserialize, Serialize};

use crate::route::AppRoute;
use crate::{Answer, App};

pub(crate) const ORDERS: &str = "**In your turn, just type your move:**\n`Hew Warden; Point Blank boss; end`\n\
    `!act …` does the same, forgives typos, and says why a move is refused.\n\
    `!react Skill` or `!pass` answers a chance to react.\n\
    `!hint` says what Auto would do in a boss or dice battle, and why.\n\
    `!preset …` queues your next turn.\n\
    `!act auto on` leaves your turns to Auto, and `!back` takes them again.\n\
    `!enter Name`, `!leave`, `!status`, `!to`, `!desc Skill`, `!class Name`, `!roll 2d6+3`\n\
    If I do not answer, mention me in place of the `!`.";

/// `why` is plain text.
pub(crate) fn refusal(why: &str) -> Post {
    Post::text(format!("⚠️ {}.", Markup::Markdown.text(&capitalized(why))))
}

/// A page of the help.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum HelpTopic {
    Start,
    Sheets,
    Planning,
    Battles,
    Privacy,
}

/// Each topic with its title and its text. A command in braces becomes one that can be tapped.
const TOPICS: [(HelpTopic, &str, &str); 5] = [
    (
        HelpTopic::Start,
        "Ringside",
        "{roster add} saves fighters\n\
         {odds} says who wins, and why\n\
         {advise build} finds what to change\n\
         {bracket} follows a tournament\n\
         {battle open} starts a played battle\n\
         {desc} explains a skill\n\n\
         A side can be `me`, `my team`, `bra,yso` or `Guardian 7.8M, Destroyer 6M`.",
    ),
    (
        HelpTopic::Sheets,
        "Sheets and scouting",
        "Send screenshots of your stat list or of a rival's profile card: attach them to {roster add}, or mention me with them.\n\n\
         Or {roster template} hands out a blank sheet. Fill it in from the game's Player Info, and paste it into {roster add}. \
         Paste a name again to update it.\n\n\
         For a sheet in chat, long-press the message and choose Apps, Add to roster.\n\n\
         A rival needs only a class and a rating. The rest is estimated, and marked ≈.\n\n\
         {roster list} and {roster show} show what is saved.",
    ),
    (
        HelpTopic::Planning,
        "Planning a match",
        "{team set} saves a team. {team edit} and {team place} try builds and cells on a draft.\n\n\
         Under {odds}, tap Why, Improve or Watch. \"62% (40 to 81)\" means that the true chance is probably between 40% and \
         81%. Fuller sheets narrow it.\n\n\
         After the match, tap Real result. {result show} says how the odds have held.",
    ),
    (
        HelpTopic::Battles,
        "Battles and other games",
        "{battle watch} tells one fight in a thread.\n\n\
         {battle open} makes you the referee of a battle that players enter and fight turn by turn. `/ref` has the \
         referee's tools, and {status} shows how things stand.\n\n\
         {battle challenge} invites one member to a duel.\n\n\
         All take `rules:`, as {odds} does. For `boss` see {boss list}, for `dice` {dice template}, and for `cards` {cards list}.",
    ),
    (
        HelpTopic::Privacy,
        "Your data",
        "Each receipt says who sees the thing, and has Undo.\n\n\
         A manager can keep a role's sheets to itself with {settings camp}.\n\n\
         {roster export} downloads the fighters, and {roster forget} deletes your data.",
    ),
];

fn with_commands(app: &App, text: &str) -> String {
    let parts = text.split(['{', '}']).enumerate();
    parts.map(|(place, part)| if place % 2 == 1 { app.chat.command(part) } else { part.to_owned() }).collect()
}

fn first_steps() -> Vec<Button> {
    vec![
        RosterRoute::OwnSheet(None).button("Add my sheet").highlighted(true),
        AppRoute::SampleOdds.button("Try the sample odds"),
        AppRoute::OpenLobby(None).button("Start a battle"),
    ]
}

/// What the bot says on joining a guild, and when it is mentioned.
pub fn welcome(app: &App) -> Post {
    let text = "👋 I am Ringside. I give the odds between Sword x Staff teams, say why you win or lose, and referee battles.\n\
        Start with a button, or see {help}.";
    Post { buttons: vec![first_steps()], ..Post::text(with_commands(app, text)) }
}

pub fn help(app: &App) -> Answer {
    Answer::private(page(app, HelpTopic::Start))
}

pub(crate) fn page(app: &App, topic: HelpTopic) -> Post {
    let (_, title, text) = TOPICS.into_iter().find(|&(own, ..)| own == topic).unwrap_or(TOPICS[0]);
    let page = Page {
        title: title.into(),
        lines: vec![with_commands(app, text)],
        footer: "An unofficial fan tool for Sword x Staff.".into(),
    };
    let others = TOPICS.into_iter().filter(|&(own, ..)| own != topic);
    let options = others.map(|(topic, title, _)| [AppRoute::Help(topic).id(), title.into(), String::new()]);
    let menus = vec![Menu::new(RouteMenu { menu: 0 }, "More about…", options)];
    let buttons = vec![first_steps(), vec![RosterRoute::AskForSheets.button("Ask my guild for sheets")]];
    Post { page: Some(page), menus, buttons, ..Post::default() }
}
