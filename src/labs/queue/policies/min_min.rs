//! Min-Min: the task that can finish first goes first.

use super::{Method, Order, Scope, same_finish};
use crate::labs::Policy;
use crate::labs::queue::offers::earliest;
use crate::labs::queue::run::start;

pub const POLICY: Policy = Policy {
    name: "min-min",
    summary: say!(const "Sends the task of the batch that can finish first."),
    start: |cluster| start(cluster, &METHOD),
};

const METHOD: Method = Method {
    scope: Scope::WholeBatch,
    order: Order::Joined,
    predicts: true,
    choose: |offers| earliest(offers.all()),
    ties: same_finish,
    reason: "no pair in the batch finishes sooner",
    pseudocode: &[
        "while the batch has tasks:",
        "  predict each task's finish on each machine",
        "  send the pair with the earliest finish",
    ],
};
