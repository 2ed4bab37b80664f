//! Greedy: by value per resource.

use super::{Rules, fill};
use crate::labs::admit::model::{JobId, Model};

pub static RULES: Rules = Rules {
    title: "Greedy",
    manner: "By value per resource",
    pseudocode: &[
        "size of a job = the sum of its shares of the pool",
        "for each waiting job, by falling value ÷ size:",
        "  if it fits the free resources, start it",
    ],
    has_two_queues: false,
    round: |state| state.admit_by(choose, 2),
};

pub fn choose(model: &Model, waiting: &[JobId], room: &[f64]) -> Vec<JobId> {
    fill(model, waiting, room, |job| model.density_ranks[model.jobs[job].kind])
}
