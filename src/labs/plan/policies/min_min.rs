//! Min-Min: short tasks first, each where it finishes soonest.

use crate::labs::Policy;
use crate::labs::plan::listing::{self, Desk, Offer, Rule, lowest};
use crate::labs::plan::model::Order;

pub const POLICY: Policy = Policy {
    name: "min-min",
    summary: say!(const "Places the task that can finish soonest, again and again. It ignores cost."),
    start: |cluster| listing::start(cluster, &RULE),
};

const RULE: Rule = Rule {
    order: Order::Listed,
    pseudocode: &[
        "while a task is unplaced",
        "  for each ready task, find the machine where it finishes first",
        "  place the task whose finish is the earliest",
    ],
    title: "Each ready task on its best machine",
    reason: "no ready task can finish sooner",
    decide,
};

fn decide(desk: &Desk) -> (Vec<Offer>, usize) {
    let offers: Vec<Offer> = desk.ready().map(|task| desk.earliest(task)).collect();
    let chosen = lowest(&offers, |offer| offer.placement.finish);
    (offers, chosen)
}
