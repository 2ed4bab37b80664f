//! Greedy: by value per resource.

use super::{Rules, fill};
use crate::labs::Policy;
use crate::labs::admit::model::{JobId, Model};
use crate::labs::admit::run;

pub const POLICY: Policy = Policy {
    name: "greedy",
    summary: say!(const "Whatever fits, starting with the most value for its share of the pool."),
    start: |cluster| run::start(cluster, &RULES),
};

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
