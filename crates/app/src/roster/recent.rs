//! Each member's last sheet in chat, for as long as a second message may go on with it.

use std::collections::HashMap;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use ringside_engine::{ChannelId, ItemId, MessageId, UserId};

const LIFETIME: Duration = Duration::from_secs(5 * 60);

/// A member's last message with a sheet in it.
#[derive(Debug, Clone)]
pub(super) struct RecentSheet {
    pub message: MessageId,
    /// What earlier messages had of the sheet that this one goes on with.
    pub earlier: String,
    /// The whole text that was read, those earlier parts included.
    pub text: String,
    /// Whether the member has said nothing else since.
    pub is_open: bool,
    /// The fighter that the message added, if it had only that one. An edit of the name renames it.
    pub added: Option<ItemId>,
}

type Sheets = HashMap<(ChannelId, UserId), (Instant, RecentSheet)>;

/// These are kept only in memory. After a restart, a second half is asked about like any sheet with no name.
#[derive(Default)]
pub(crate) struct RecentSheets(Mutex<Sheets>);

impl RecentSheets {
    fn live(&self) -> MutexGuard<'_, Sheets> {
        let mut sheets = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        sheets.retain(|_, (since, _)| since.elapsed() < LIFETIME);
        sheets
    }

    pub(super) fn get(&self, channel: ChannelId, user: UserId) -> Option<RecentSheet> {
        self.live().get(&(channel, user)).map(|(_, sheet)| sheet.clone())
    }

    pub(super) fn set(&self, channel: ChannelId, user: UserId, sheet: RecentSheet) {
        if sheet.text.len() <= super::pastes::MAX_UNQUEUED_BYTES {
            self.live().insert((channel, user), (Instant::now(), sheet));
        } else {
            self.live().remove(&(channel, user));
        }
    }

    pub(super) fn close(&self, channel: ChannelId, user: UserId) {
        if let Some((_, sheet)) = self.live().get_mut(&(channel, user)) {
            sheet.is_open = false;
        }
    }

    /// A second half then goes on with the sheet as it was put right.
    pub(super) fn note_fix(&self, channel: ChannelId, user: UserId, before: &str, after: &str) {
        if let Some((_, sheet)) = self.live().get_mut(&(channel, user))
            && sheet.text == before
        {
            after.clone_into(&mut sheet.text);
        }
    }
}
