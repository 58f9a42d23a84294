//! Private answers, and the Share button that shows one to the channel.

use super::Fault;
use super::call::{Audience, Call};
use crate::roster::UserId;
use crate::store::ReportId;
use crate::view::route::Route;
use crate::view::{Button, Markup, Post};

impl Call<'_> {
    /// Keeps a post, so that what is shared is what the caller saw.
    pub async fn share_button(&self, post: &Post) -> Result<Button, Fault> {
        let (user, post) = (self.caller.id, post.clone());
        let id = self.stored(move |guild| Ok(guild.keep_report(user, &post)?)).await?;
        Ok(Route::Share(id).button("Share"))
    }

    /// Answers the caller alone, with a Share button.
    pub async fn confide(&self, post: Post) -> Result<(), Fault> {
        let share = self.share_button(&post).await?;
        self.reply(Audience::Caller, &post.and(share)).await
    }
}

pub fn shared(user: UserId, post: Post) -> Post {
    Post { text: Markup::Discord.aside(&format!("Shared by {}", Markup::Discord.person(user))), ..post }
}

pub async fn share(call: &Call<'_>, id: ReportId) -> Result<(), Fault> {
    let user = call.caller.id;
    let post = call.stored(move |guild| Ok(guild.report(id, user)?)).await?;
    let post = post.ok_or_else(|| Fault::refused("that answer is too old to share, so ask for it again"))?;
    call.defer(Audience::Everyone).await?;
    call.reply(Audience::Everyone, &shared(user, post)).await
}
