//! The drawer in which a user writes a policy.

mod code_box;
mod panel;

pub use panel::ScriptPanel;
