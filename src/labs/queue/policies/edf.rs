//! Earliest deadline first: dispatch as MCT does, and sort each queue by due time.

use super::mct;
use crate::labs::Policy;
use crate::labs::queue::model::Order;
use crate::labs::queue::run::{self, Rules};

pub(super) const POLICY: Policy = Policy {
    name: "edf",
    summary: say!(const "Sends tasks as MCT does; each machine starts what is due first."),
    start: |cluster| run::start(cluster, &RULES),
};

const RULES: Rules = Rules { order: Order::DueTime, ..mct::RULES };
