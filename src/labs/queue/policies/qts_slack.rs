//! QTS with our own ageing: dispatch as QTS does, and raise a task's priority as its slack runs out.

use super::qts;
use crate::labs::Policy;
use crate::labs::queue::model::Order;
use crate::labs::queue::run::{self, Rules};

pub(super) const POLICY: Policy = Policy {
    name: "qts-slack",
    summary: say!(const "QTS, but a priority rises before the deadline, as the slack runs out."),
    start: |cluster| run::start(cluster, &RULES),
};

const RULES: Rules = Rules { order: Order::SlackPriority, ..qts::RULES };
