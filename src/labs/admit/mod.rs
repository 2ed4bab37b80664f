//! Admit: whose jobs get a shared cluster? `docs/admit.md` describes the model.

mod events;
mod model;
mod policies;
mod round;
mod run;
mod search;
mod state;
mod take_down;
mod tally;
mod view;

pub use take_down::take_down;
pub use view::{AdmitPicture, JobRow, RoundTable, SearchTree};

use super::Lab;

pub const LAB: Lab = Lab {
    name: "admit",
    title: say!(const "Admit"),
    question: say!(const "Whose jobs get a shared cluster?"),
    next_milestone: say!(const "Next round"),
    policies: policies::ALL,
};
