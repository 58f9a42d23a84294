//! References between entries: names in the files, and indices once the content has loaded.

use std::sync::OnceLock;

use serde::Deserialize;

/// A status's index in the loaded content.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct StatusId(pub(super) u16);

/// The id that all versions of one status share, such as each skill's own Erosion.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Family(pub(super) u16);

/// A creature's index in the loaded content.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct CreatureId(pub(super) u16);

/// A reference to another content entry: a name in the file, resolved to an id on loading.
#[derive(Debug, Deserialize)]
#[serde(from = "String", bound = "")]
pub struct Link<Id> {
    pub name: String,
    id: OnceLock<Id>,
}

impl<Id> From<String> for Link<Id> {
    fn from(name: String) -> Self {
        Self { name, id: OnceLock::new() }
    }
}

impl<Id: Copy> Link<Id> {
    #[inline]
    pub fn id(&self) -> Id {
        *self.id.get().expect("content with an unbound link does not load")
    }

    pub(super) fn bind(&self, id: Id) {
        self.id.get_or_init(|| id);
    }
}
