//! What a server manager has chosen.

use super::{ChannelId, Guild, StoreError};

impl Guild<'_> {
    /// Where a pasted template is picked up by itself.
    pub fn paste_channel(&self) -> Result<Option<ChannelId>, StoreError> {
        Ok(self.0.query_one("SELECT paste_channel FROM settings", [], |row| row.get(0))?)
    }

    pub fn set_paste_channel(&self, channel: Option<ChannelId>) -> Result<(), StoreError> {
        self.0.execute("UPDATE settings SET paste_channel = ?1", [channel])?;
        Ok(())
    }
}
