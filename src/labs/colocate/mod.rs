//! Colocate: which neighbours slow each other down? `docs/colocate.md` describes the model.

mod model;
mod policies;
mod run;
mod view;

pub use model::FIELDS;
pub use view::{ColocatePicture, Remembered};

use super::Lab;

pub(super) const LAB: Lab = Lab {
    name: "colocate",
    title: say!(const "Colocate"),
    question: say!(const "Which neighbours slow each other down?"),
    command_help: say!(const "Run tasks beside neighbours that slow them down"),
    next_milestone: say!(const "Next migration"),
    policies: policies::ALL,
};
