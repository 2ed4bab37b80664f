//! QTS, from Zhou, Wang and Ye, *Research of a novel cloud task scheduling algorithm*.

use super::{Method, Order, Scope};
use crate::base::instant::earlier;
use crate::labs::Policy;
use crate::labs::queue::offers::{Offer, Offers, best};
use crate::labs::queue::run::start;

pub const AGEING: Policy = Policy {
    name: "qts",
    summary: say!(const "The best predicted satisfaction wins, and waiting raises a priority."),
    start: |cluster| start(cluster, &METHOD),
};

pub const STATIC: Policy = Policy {
    name: "qts-static",
    summary: say!(const "QTS without ageing: a priority never changes, so a low one can starve."),
    start: |cluster| start(cluster, &Method { order: Order::Priority, ..METHOD }),
};

const METHOD: Method = Method {
    scope: Scope::TopClass,
    order: Order::AgedPriority,
    predicts: true,
    choose,
    ties: Offers::satisfy_alike,
    reason: "no pair in its priority class promises more satisfaction",
    pseudocode: &[
        "for each priority class, the highest first:",
        "  while the class has tasks:",
        "    predict each task's finish on each machine",
        "    send the pair with the best satisfaction, then finish",
    ],
};

fn choose(offers: &Offers) -> Offer {
    best(offers.all(), |a, b| {
        if offers.satisfy_alike(a, b) { earlier(a.finish, b.finish) } else { a.satisfaction > b.satisfaction }
    })
}
