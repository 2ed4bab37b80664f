//! The sidebar, where the scenario is designed.

mod chips;
mod graph;
mod kind;
mod layout;
mod row;
mod settings;
mod sidebar;
mod table;
mod text;

pub(super) use layout::{LabEditor, Layout, column};
pub(super) use row::Row;
pub(super) use settings::SettingsSection;
pub(super) use sidebar::Editor;
