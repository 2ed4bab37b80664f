//! Max-Min: long tasks first, each where it finishes soonest.

use crate::labs::Policy;
use crate::labs::plan::listing::{self, Desk, Offer, Rule, lowest};
use crate::labs::plan::model::Order;

pub const POLICY: Policy = Policy {
    name: "max-min",
    summary: say!(const "Places the task whose soonest finish is the latest, again and again. It ignores cost."),
    start: |cluster| listing::start(cluster, &RULE),
};

const RULE: Rule = Rule {
    order: Order::Listed,
    pseudocode: &[
        "while a task is unplaced",
        "  for each ready task, find the machine where it finishes first",
        "  place the task whose finish is the latest",
    ],
    title: "Each ready task on its best machine",
    reason: "its soonest finish is the latest of any ready task",
    decide,
};

fn decide(desk: &Desk) -> (Vec<Offer>, usize) {
    let offers: Vec<Offer> = desk.ready().map(|task| desk.earliest(task)).collect();
    let chosen = lowest(&offers, |offer| -offer.placement.finish);
    (offers, chosen)
}
