//! Private answers, and the Share button that shows one to the channel.

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::Fault;
use super::call::{Audience, Call};
use crate::roster::UserId;
use crate::store::ReportId;
use crate::view::route::Route;
use crate::view::{Button, Markup, Post};

impl Call<'_> {
    /// Keeps something for the caller's buttons.
    pub async fn keep(&self, report: impl Serialize + Send + 'static) -> Result<ReportId, Fault> {
        self.keep_for(self.caller.id, report).await
    }

    pub async fn keep_for(&self, user: UserId, report: impl Serialize + Send + 'static) -> Result<ReportId, Fault> {
        self.stored(move |guild| Ok(guild.keep_report(user, &report)?)).await
    }

    pub async fn kept<R: DeserializeOwned + Send + 'static>(&self, id: ReportId) -> Result<R, Fault> {
        self.kept_by(self.caller.id, id).await
    }

    pub async fn kept_by<R: DeserializeOwned + Send + 'static>(&self, user: UserId, id: ReportId) -> Result<R, Fault> {
        let report = self.stored(move |guild| Ok(guild.report(id, user)?)).await?;
        report.ok_or_else(|| Fault::refused("that answer is too old for its buttons, so ask for it again"))
    }

    /// Keeps a post, so that what is shared is what the caller saw.
    pub async fn share_button(&self, post: &Post) -> Result<Button, Fault> {
        Ok(Route::Share(self.keep(post.clone()).await?).button("Share"))
    }

    /// Answers the caller alone, with a Share button.
    pub async fn reply_privately(&self, post: Post) -> Result<(), Fault> {
        let share = self.share_button(&post).await?;
        self.reply(Audience::Caller, &post.and(share)).await
    }
}

pub fn shared(user: UserId, post: Post) -> Post {
    Post { text: Markup::Discord.aside(&format!("Shared by {}", Markup::Discord.person(user))), ..post }
}

pub async fn share(call: &Call<'_>, id: ReportId) -> Result<(), Fault> {
    let post = call.kept(id).await?;
    call.defer(Audience::Everyone).await?;
    call.reply(Audience::Everyone, &shared(call.caller.id, post)).await
}
