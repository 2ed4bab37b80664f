//! The policies. Each is a `Rules`.

mod edf;
mod max_min;
mod mct;
mod min_min;
mod qts;
mod qts_static;
mod round_robin;

use crate::labs::Policy;

pub(super) const ALL: &[Policy] = &[
    qts::POLICY,
    qts_static::POLICY,
    round_robin::POLICY,
    min_min::POLICY,
    max_min::POLICY,
    mct::POLICY,
    edf::POLICY,
];
