//! The sidebar, where the scenario is designed.

mod chips;
mod graph;
mod grid;
mod kind;
mod layout;
mod row;
mod settings;
mod sidebar;
mod text;

pub(super) use layout::{LabEditor, Layout, column};
pub(super) use row::Row;
pub(super) use settings::SettingsSection;
pub(super) use sidebar::Editor;
