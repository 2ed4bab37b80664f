//! Minimum completion time: each task in turn goes where it finishes first.

use super::{Method, Order, Scope, same_finish};
use crate::labs::Policy;
use crate::labs::queue::offers::earliest;
use crate::labs::queue::run::start;

pub const POLICY: Policy = Policy {
    name: "mct",
    summary: say!(const "Each task in turn goes where it finishes first."),
    start: |cluster| start(cluster, &METHOD),
};

pub const METHOD: Method = Method {
    scope: Scope::NextTask,
    order: Order::Joined,
    predicts: true,
    choose: |offers| earliest(offers.of(0)),
    ties: same_finish,
    reason: "no machine finishes it sooner",
    pseudocode: &[
        "for each task, in order:",
        "  predict its finish on each machine",
        "  send it where that is earliest",
    ],
};
