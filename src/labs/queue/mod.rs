//! Queue: who goes next when work keeps arriving? `docs/queue.md` describes the model.

mod model;
mod policies;
mod run;
mod view;

pub use model::FIELDS;
pub use model::formulas;
pub use view::picture::{MachineQueue, QueueEntry, QueueGroup, QueuePicture};

use super::Lab;

pub(super) const LAB: Lab = Lab {
    name: "queue",
    title: say!(const "Queue"),
    question: say!(const "Who goes next when work keeps arriving?"),
    command_help: say!(const "Dispatch tasks with deadlines and priorities as they arrive"),
    next_milestone: say!(const "Next dispatch"),
    policies: policies::ALL,
};
