//! Earliest deadline first: dispatch as MCT does, and sort each queue by due time.

use super::{Method, Order, mct};
use crate::labs::Policy;
use crate::labs::queue::run::start;

pub const POLICY: Policy = Policy {
    name: "edf",
    summary: say!(const "Sends tasks as MCT does; each machine starts what is due first."),
    start: |cluster| start(cluster, &Method { order: Order::DueTime, ..mct::METHOD }),
};
