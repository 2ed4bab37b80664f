//! Sufferage: the task that would lose most by missing its best machine goes first.
//!
//! From Maheswaran, Ali, Siegel, Hensgen and Freund, "Dynamic Mapping of a Class of Independent Tasks onto
//! Heterogeneous Computing Systems".

use crate::base::number::less;
use crate::labs::Policy;
use crate::labs::plan::listing::{self, Desk, Offer, Rule, lowest};
use crate::labs::plan::model::Order;

pub const POLICY: Policy = Policy {
    name: "sufferage",
    summary: say!(const "Places the task that would lose most on its second-best machine. It ignores cost."),
    start: |cluster| listing::start(cluster, &RULE),
};

const RULE: Rule = Rule {
    order: Order::Listed,
    pseudocode: &[
        "while a task is unplaced",
        "  for each ready task, find its earliest finish and its second earliest",
        "  place the task with the widest gap between the two",
    ],
    title: "Each ready task on its best machine",
    reason: "no ready task would lose more on its second-best machine",
    decide,
};

fn decide(desk: &Desk) -> (Vec<Offer>, usize) {
    let offers: Vec<Offer> = desk.ready().map(|task| desk.earliest(task)).collect();
    let chosen = lowest(&offers, |offer| -sufferage(desk, offer));
    (offers, chosen)
}

/// Infinite for a task that has no second machine.
fn sufferage(desk: &Desk, best: &Offer) -> f64 {
    let others = desk.offers(best.level).into_iter().map(|offer| offer.placement);
    let others = others.filter(|other| other.machine != best.placement.machine);
    let (first, second) =
        (best.placement.finish, others.map(|other| other.finish).fold(f64::INFINITY, f64::min));
    if less(first, second) { second - first } else { 0.0 }
}
