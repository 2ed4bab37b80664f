//! Colocate: which neighbours slow each other down? `docs/colocate.md` describes the model.

mod foresight;
mod history;
mod host;
mod matrix;
mod migration;
mod model;
mod monitor;
mod policies;
mod queue;
mod record;
mod run;
mod show;
mod world;

pub use show::{ColocatePicture, Remembered, Table, TableRow};

use super::Lab;

pub const LAB: Lab = Lab {
    name: "colocate",
    title: say!(const "Colocate"),
    question: say!(const "Which neighbours slow each other down?"),
    next_milestone: say!(const "Next migration"),
    policies: policies::ALL,
};
