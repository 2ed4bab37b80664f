//! Heterogeneous Earliest Finish Time (HEFT). This one appends to a machine, and never fills an earlier gap.

use crate::labs::Policy;
use crate::labs::plan::listing::{self, Desk, Offer, Rule, lowest};
use crate::labs::plan::model::Order;

pub const POLICY: Policy = Policy {
    name: "heft",
    summary: say!(const "Takes tasks by upward rank, each to the machine where it finishes first. It ignores cost."),
    start: |cluster| listing::start(cluster, &RULE),
};

const RULE: Rule = Rule {
    order: Order::Ranked,
    pseudocode: &[
        "rank each task: its mean time, plus the highest rank that waits for it",
        "for each task, by falling rank",
        "  place it on the machine where it finishes first",
    ],
    title: "The next task on each machine",
    reason: "it has the highest rank left, and finishes no sooner anywhere else",
    decide,
};

fn decide(desk: &Desk) -> (Vec<Offer>, usize) {
    let offers = desk.offers(desk.next());
    let chosen = lowest(&offers, |offer| offer.placement.finish);
    (offers, chosen)
}
