//! Admit: whose jobs get a shared cluster? `docs/admit.md` describes the model.

mod events;
mod history;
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

use super::{Lab, Policy};
use policies::{fcfs, greedy, knapsack, priority, two_stream};

pub const LAB: Lab = Lab {
    name: "admit",
    title: "Admit",
    question: "Whose jobs get a shared cluster?",
    next_milestone: "Next round",
    policies: &[
        Policy {
            name: "two-stream",
            summary: "The most valuable set that fits; a stream that is far ahead may evict the other.",
            start: |cluster| run::start(cluster, &two_stream::RULES),
        },
        Policy {
            name: "knapsack",
            summary: "The most valuable set of waiting jobs that fits, from one queue and with no eviction.",
            start: |cluster| run::start(cluster, &knapsack::RULES),
        },
        Policy {
            name: "greedy",
            summary: "Whatever fits, starting with the most value for its share of the pool.",
            start: |cluster| run::start(cluster, &greedy::RULES),
        },
        Policy {
            name: "priority",
            summary: "Whatever fits, starting with the most valuable job.",
            start: |cluster| run::start(cluster, &priority::RULES),
        },
        Policy {
            name: "fcfs",
            summary: "First come, first served: a job that does not fit holds up all behind it.",
            start: |cluster| run::start(cluster, &fcfs::RULES),
        },
    ],
};
