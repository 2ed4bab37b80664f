//! Round robin: the machines take turns.

use crate::labs::Policy;
use crate::labs::plan::listing::{self, Desk, Offer, Rule};
use crate::labs::plan::model::Order;

pub const POLICY: Policy = Policy {
    name: "round-robin",
    summary: say!(const "Deals the tasks to the machines in turn. It ignores both time and cost."),
    start: |cluster| listing::start(cluster, &RULE),
};

const RULE: Rule = Rule {
    order: Order::Listed,
    pseudocode: &["for each task", "  place it on the next machine in turn that may run it"],
    title: "The next task on each machine",
    reason: "that machine is the next in turn that may run it",
    decide,
};

fn decide(desk: &Desk) -> (Vec<Offer>, usize) {
    let offers = desk.offers(desk.next());
    let is_after_the_last = |offer: &Offer| Some(offer.placement.machine) > desk.last_machine();
    let chosen = offers.iter().position(is_after_the_last).unwrap_or(0);
    (offers, chosen)
}
