//! The pictures of teams and of brackets.

pub mod bracket;
pub mod teams;

pub mod skills;
