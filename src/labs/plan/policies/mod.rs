//! Plan's policies. Each has a `POLICY`, its pseudocode, and either a list [`rule`] or a `Method` of its own.

mod aco;
pub(super) mod best;
mod brute_force;
pub(super) mod description;
mod heft;
mod max_min;
mod min_min;
mod nsga2;
pub(super) mod numbers;
mod round_robin;
pub(super) mod rule;
pub(super) mod staged;
mod sufferage;
mod waves;

use crate::labs::Policy;

pub(super) const ALL: &[Policy] = &[
    staged::POLICY,
    best::POLICY,
    brute_force::POLICY,
    round_robin::POLICY,
    min_min::POLICY,
    max_min::POLICY,
    aco::POLICY,
    nsga2::POLICY,
    heft::POLICY,
    waves::POLICY,
    sufferage::POLICY,
];
