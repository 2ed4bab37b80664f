//! The policies. Each says what it knows, whether it migrates, and which waiting task starts where.

mod affinity;
mod fcfs;
mod informed;
mod learning;
mod random;
mod reactive;
mod round_robin;
mod script;

use crate::labs::Policy;

pub(super) const ALL: &[Policy] = &[
    informed::POLICY,
    reactive::POLICY,
    learning::POLICY,
    affinity::POLICY,
    round_robin::POLICY,
    fcfs::POLICY,
    random::POLICY,
    script::POLICY,
];
