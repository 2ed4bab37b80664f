//! Reads a scenario in two passes, text to tree and tree to model, so that all errors come at once.

pub mod input;
mod rules;
mod scenario;
pub mod syntax;
