//! Admit: whose jobs get a shared cluster? `docs/admit.md` describes the model.

mod model;
mod policies;
mod run;
mod search;
mod take_down;
mod view;

pub use model::FIELDS;
pub use take_down::take_down;
pub use view::picture::{AdmitPicture, SearchTree};

use super::Lab;

pub(super) const LAB: Lab = Lab {
    name: "admit",
    title: say!(const "Admit"),
    question: say!(const "Whose jobs get a shared cluster?"),
    command_help: say!(const "Admit two streams of jobs to one pool"),
    next_milestone: say!(const "Next round"),
    policies: policies::ALL,
};
