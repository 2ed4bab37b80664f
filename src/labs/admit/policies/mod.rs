//! The policies. Each is a `Rules`.

pub(super) mod fcfs;
pub(super) mod greedy;
mod knapsack;
pub(super) mod priority;
mod script;
mod two_stream;

use crate::labs::Policy;

pub(super) const ALL: &[Policy] =
    &[two_stream::POLICY, knapsack::POLICY, greedy::POLICY, priority::POLICY, fcfs::POLICY, script::POLICY];
