//! Round robin: the machines take turns.

use super::{Method, Order, Scope};
use crate::labs::Policy;
use crate::labs::queue::offers::{Offer, Offers};
use crate::labs::queue::run::start;

pub const POLICY: Policy = Policy {
    name: "round-robin",
    summary: say!(const "The machines take turns, however busy they are."),
    start: |cluster| start(cluster, &METHOD),
};

const METHOD: Method = Method {
    scope: Scope::NextTask,
    order: Order::Joined,
    predicts: false,
    choose,
    ties: |_, _, _| false,
    reason: "that is the next machine in turn that can run it",
    pseudocode: &["for each task, in order:", "  send it to the next machine in turn that can run it"],
};

fn choose(offers: &Offers) -> Offer {
    let further_on = offers.of(0).find(|offer| Some(offer.machine) > offers.previous);
    further_on.or_else(|| offers.of(0).next()).expect("the task has an eligible machine")
}
