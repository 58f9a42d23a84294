//! What is said before data is deleted, and after.

use itertools::Itertools;

use super::figures::counted;
use super::route::Route;
use super::{Markup, Post};
use crate::roster::UserId;
use crate::store::BattleId;

pub const ALL_GONE: &str = "Deleted. I keep nothing of this server now. What I have posted stays in Discord.";

/// What was deleted when a member asked to be forgotten, and what has to wait.
pub struct Forgotten {
    /// Fighters, characters and bosses.
    pub sheets: usize,
    pub battles: usize,
    /// The battles that go only at their end, since they are under way.
    pub open: Vec<BattleId>,
}

/// No user means the whole guild.
pub fn question(user: Option<UserId>) -> Post {
    let (what, route) = match user {
        None => (
            "**all** of this server's fighters, teams, characters, bosses, results, battles and settings".into(),
            Route::ForgetAll,
        ),
        Some(user) => {
            let what = format!(
                "the fighters that {} wrote, their teams, characters and bosses, the odds and results of those \
                 fighters, and the battles that they or those fighters were in",
                Markup::Discord.person(user)
            );
            (what, Route::Forget(user))
        }
    };
    let text = format!("This deletes {what}. It cannot be undone. `/roster export` saves the fighters first.");
    Post::text(text).and(route.button("Delete for good"))
}

pub fn receipt(Forgotten { sheets, battles, open }: &Forgotten) -> Post {
    let mut text = format!(
        "Deleted, with {} and {}. What I have posted stays in Discord.",
        counted(*sheets as u64, "sheet"),
        counted(*battles as u64, "battle")
    );
    if !open.is_empty() {
        text += &format!(
            "\nWhat is in a battle under way goes with the end of battle {}.",
            open.iter().map(|id| id.0).format(", ")
        );
    }
    Post::text(text)
}
