//! QTS without ageing: dispatch as QTS does, and sort each queue by priorities that never change.

use super::qts;
use crate::labs::Policy;
use crate::labs::queue::model::Order;
use crate::labs::queue::run::{self, Rules};

pub(super) const POLICY: Policy = Policy {
    name: "qts-static",
    summary: say!(const "QTS without ageing: a priority never changes, so a low one can starve."),
    start: |cluster| run::start(cluster, &RULES),
};

const RULES: Rules = Rules { order: Order::Priority, ..qts::RULES };
