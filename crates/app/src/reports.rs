//! What is kept for an answer's buttons, and the Share button that shows a private answer to the channel.

use ringside_engine::{PredictionId, ReportId, UserId};
use ringside_message::{Button, Markup, Post, Route};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::route::AppRoute;
use crate::{Answer, Audience, Denial, Error, Request};

/// The owner of what is kept for the buttons under a public answer.
pub const ANYBODY: UserId = UserId::KEYBOARD;

impl Request<'_> {
    /// Keeps something for the caller's buttons.
    pub(crate) async fn keep(self, report: impl Serialize + Send + 'static) -> Result<ReportId, Error> {
        self.keep_for(self.caller().id, report).await
    }

    pub(crate) async fn keep_for(
        self,
        user: UserId,
        report: impl Serialize + Send + 'static,
    ) -> Result<ReportId, Error> {
        self.transact(move |access| Ok(access.guild.keep_report(user, &report)?)).await
    }

    pub(crate) async fn kept<R: DeserializeOwned + Send + 'static>(self, id: ReportId) -> Result<R, Error> {
        self.kept_by(self.caller().id, id).await
    }

    pub(crate) async fn kept_by<R: DeserializeOwned + Send + 'static>(
        self,
        user: UserId,
        id: ReportId,
    ) -> Result<R, Error> {
        self.transact(move |access| Ok(access.guild.report(id, user)?.ok_or(Denial::OldAnswer)?)).await
    }

    /// Keeps a post, so that what is shared is what the caller saw.
    pub(crate) async fn share_button(self, post: &Post) -> Result<Button, Error> {
        Ok(AppRoute::Share(self.keep(post.clone()).await?).button("Share"))
    }

    /// An answer to the caller alone, with a Share button.
    pub async fn shareable(self, post: Post) -> Result<Answer, Error> {
        let share = self.share_button(&post).await?;
        Ok(Answer::private(post.and(share)))
    }
}

pub fn shared(user: UserId, post: Post) -> Answer {
    let markup = Markup::Markdown;
    Answer::public(Post { text: markup.aside(&format!("Shared by {}", markup.person(user))), ..post })
}

/// `odds` are those that the post gives, if it gives any.
pub async fn share(request: Request<'_>, id: ReportId, odds: Option<PredictionId>) -> Result<Answer, Error> {
    let post = request.kept(id).await?;
    if let Some(odds) = odds {
        request.transact(move |access| Ok(access.guild.publish_prediction(odds)?)).await?;
    }
    request.defer(Audience::Everyone).await?;
    Ok(shared(request.caller().id, post))
}

/// Stands in a channel for a post that is for the caller alone.
pub async fn conceal(request: Request<'_>, heading: &str, post: Post) -> Result<Post, Error> {
    let reveal = AppRoute::Reveal(request.caller().id, request.keep(post).await?).button("Show me").highlighted(true);
    Ok(Post::text(format!("🔒 {heading}\n-# The rest names sheets that not everybody here may see.")).and(reveal))
}

pub async fn reveal(request: Request<'_>, user: UserId, id: ReportId) -> Result<Answer, Error> {
    if user != request.caller().id {
        return Err(Denial::NotYourPaste.into());
    }
    request.kept(id).await.map(Answer::private)
}
