//! The grammar of a line: which of its words are labels, names and details. Nothing here changes a draft.

mod detail;
mod field;
mod head;
mod name;

pub use detail::{Detail, DetailValue, detail_at, skill_rank};
pub use field::{Context, Field, next_field};
pub use head::{Head, Meaning, head_at};
pub use name::{FoundName, Named, class_at, name_at, rank_at};
