//! Max-Min: the task that will finish last even on its best machine goes first.

use super::{Method, Order, Scope};
use crate::base::instant::{earlier, same_instant};
use crate::labs::Policy;
use crate::labs::queue::offers::{Offer, Offers, best, earliest};
use crate::labs::queue::run::start;

pub const POLICY: Policy = Policy {
    name: "max-min",
    summary: say!(const "Sends the task of the batch whose best finish is the latest."),
    start: |cluster| start(cluster, &METHOD),
};

const METHOD: Method = Method {
    scope: Scope::WholeBatch,
    order: Order::Joined,
    predicts: true,
    choose,
    ties: |offers, chosen, other| {
        same_instant(chosen.finish, other.finish)
            && same_instant(other.finish, earliest(offers.of(other.row)).finish)
    },
    reason: "it finishes soonest there, and no task's best finish is later",
    pseudocode: &[
        "while the batch has tasks:",
        "  find each task's earliest finish on any machine",
        "  send the task for which that is latest",
    ],
};

fn choose(offers: &Offers) -> Offer {
    let best_of_each = (0..offers.tasks.len()).map(|row| earliest(offers.of(row)));
    best(best_of_each, |a, b| earlier(b.finish, a.finish))
}
