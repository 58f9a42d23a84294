//! A scenario for each rule, titled as the rule, with numbers worked from the book and the data.

mod classes;
mod core;
mod files;
mod grooves;
mod properties;
mod scenario;
mod statuses;
