//! Lays out a lab's panels: one has the stage, as many as fit stand beside it, and tabs reach the rest.

mod buttons;
mod divider;
mod lone;
mod panel;
mod seating;
mod view;

pub use buttons::PanelButtons;
pub use divider::Divider;
pub use lone::LonePanel;
pub use panel::Panel;
pub use view::{Stage, Staging};
