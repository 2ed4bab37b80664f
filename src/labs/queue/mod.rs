//! Queue: who goes next when work keeps arriving? `docs/queue.md` describes the model.

mod batch;
mod forecast;
pub mod formulas;
mod history;
mod line;
mod metrics;
mod model;
mod offers;
mod picture;
mod policies;
mod room;
mod run;
mod station;
mod stepper;

pub use picture::{Cell, Emphasis, QueuePicture, QueueView, Table, TableRow, Ticket};

use super::Lab;

pub const LAB: Lab = Lab {
    name: "queue",
    title: say!(const "Queue"),
    question: say!(const "Who goes next when work keeps arriving?"),
    next_milestone: say!(const "Next dispatch"),
    policies: policies::ALL,
};
