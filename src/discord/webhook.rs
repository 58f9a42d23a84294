//! The requests that an interaction's token allows.

use std::time::Duration;

use poise::serenity_prelude::{InteractionId, MessageId, Route};
use reqwest::multipart::{Form, Part};
use reqwest::{Method, RequestBuilder};
use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::api_error::{ApiError, ErrorCode, retry};
use super::client::{Identified, fetch, with_json};
use super::outgoing::Body;
use super::service::Discord;

/// A first response that has no file to upload is sent again after this long, which leaves time before the deadline.
const FIRST_RESPONSE_TIMEOUT: Duration = Duration::from_secs(1);

/// The kinds of first response, by Discord's numbers.
#[derive(Debug, Clone, Copy)]
pub enum FirstResponse {
    Message = 4,
    /// Shows that the bot is "thinking", in a message that is filled in later.
    Defer = 5,
    /// Shows nothing, and leaves the tapped message to be edited later.
    Acknowledge = 6,
    Update = 7,
    Form = 9,
}

/// A message that an interaction's token can change.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Target {
    /// That of the first response, or the tapped one if that response made none.
    Original,
    FollowUp(MessageId),
}

/// The means to answer one interaction, for 15 minutes.
#[derive(Clone, Copy)]
pub struct Webhook<'a> {
    pub discord: &'a Discord,
    pub id: InteractionId,
    pub token: &'a str,
}

impl Webhook<'_> {
    pub async fn respond(self, kind: FirstResponse, Body { json, files }: Body<'_>) -> Result<(), ApiError> {
        let body = Body { json: json!({ "type": kind as u8, "data": json }), files };
        let route = Route::InteractionResponse { interaction_id: self.id, token: self.token };
        let request = || {
            let request = self.request(Method::POST, route, &body);
            fetch::<IgnoredAny>(if files.is_empty() { request.timeout(FIRST_RESPONSE_TIMEOUT) } else { request })
        };
        done_if(ErrorCode::ALREADY_ANSWERED, retry(ApiError::is_passing, request).await)
    }

    pub async fn edit(self, target: Target, body: Body<'_>) -> Result<MessageId, ApiError> {
        let request = || fetch(self.request(Method::PATCH, self.route(target), &body));
        retry(ApiError::is_passing, request).await.map(|Identified { id }| id)
    }

    pub async fn delete(self, target: Target) -> Result<(), ApiError> {
        let request = || fetch(self.discord.client.unlimited(Method::DELETE, self.route(target)));
        done_if(ErrorCode::UNKNOWN_MESSAGE, retry(ApiError::is_passing, request).await)
    }

    /// A follow-up has no nonce, so it is sent again only if it cannot have arrived.
    pub async fn follow_up(self, body: Body<'_>) -> Result<MessageId, ApiError> {
        let route = Route::WebhookFollowupMessages { application_id: self.discord.application, token: self.token };
        let request = || fetch(self.request(Method::POST, route, &body));
        retry(ApiError::was_turned_away, request).await.map(|Identified { id }| id)
    }

    fn route(&self, target: Target) -> Route<'_> {
        let (application_id, token) = (self.discord.application, self.token);
        match target {
            Target::Original => Route::WebhookOriginalInteractionResponse { application_id, token },
            Target::FollowUp(message_id) => Route::WebhookFollowupMessage { application_id, token, message_id },
        }
    }

    fn request(self, method: Method, route: Route, Body { json, files }: &Body) -> RequestBuilder {
        let request = self.discord.client.unlimited(method, route);
        if files.is_empty() {
            return with_json(request, json);
        }
        let mut form = Form::new().text("payload_json", json.to_string());
        for (id, file) in files.iter().enumerate() {
            form = form.part(format!("files[{id}]"), Part::bytes(file.bytes.clone()).file_name(file.name.clone()));
        }
        request.multipart(form)
    }
}

/// This error means that an earlier try did arrive.
fn done_if(code: ErrorCode, result: Result<IgnoredAny, ApiError>) -> Result<(), ApiError> {
    result.map(drop).or_else(|why| if why.is(code) { Ok(()) } else { Err(why) })
}
