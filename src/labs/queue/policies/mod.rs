//! The policies. Those that dispatch are each a `Rules`; those in `line` share one line.

mod edf;
mod line;
mod max_min;
mod mct;
mod min_min;
mod qts;
mod qts_slack;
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
    qts_slack::POLICY,
    line::fcfs::POLICY,
    line::sjf::POLICY,
    line::srtf::POLICY,
    line::priority::POLICY,
    line::time_slice::POLICY,
    line::mlfq::POLICY,
    line::easy::POLICY,
    line::conservative::POLICY,
    line::drf::POLICY,
    line::script::POLICY,
];
