//! Plan's policies. Each has a `POLICY`, its pseudocode, and a list [`rule`], a [`ranking`] or a `Method` of its own.

mod aco;
pub(super) mod best;
pub(super) mod best_first;
mod brute_force;
mod cpop;
pub(super) mod description;
mod heft;
pub(super) mod level_beam;
mod list;
mod lpt;
mod max_min;
mod min_min;
mod nsga2;
pub(super) mod numbers;
pub(super) mod ranking;
mod round_robin;
pub(super) mod rule;
mod script;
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
    cpop::POLICY,
    list::POLICY,
    lpt::POLICY,
    level_beam::POLICY,
    best_first::POLICY,
    script::POLICY,
];
