//! QTS, from Zhou, Wang and Ye, *Research of a novel cloud task scheduling algorithm*.

use crate::base::instant::earlier;
use crate::base::wording::Wording;
use crate::labs::Policy;
use crate::labs::queue::model::{Order, Scope};
use crate::labs::queue::run::{self, Line, Offer, Offers, Rules, best};

pub(super) const POLICY: Policy = Policy {
    name: "qts",
    summary: say!(const "The best predicted satisfaction wins, and waiting raises a priority."),
    start: |cluster| run::start(cluster, &RULES),
};

pub(super) const RULES: Rules = Rules {
    scope: Scope::TopClass,
    order: Order::AgedPriority,
    predicts: true,
    choose,
    ties: Offers::satisfy_alike,
    explain: |task, machine| {
        say!(
            "{task} goes to {machine}, as no pair in its priority class promises more satisfaction.",
            task,
            machine
        )
    },
    pseudocode: PSEUDOCODE,
};

const PSEUDOCODE: &[(Line, Wording)] = &[
    (Line::Loop, say!(const "  for each priority class, the highest first:")),
    (Line::Loop, say!(const "    while the class has tasks:")),
    (Line::Predict, say!(const "      predict each task's finish on each machine")),
    (Line::Send, say!(const "      send the pair with the best satisfaction, then finish")),
];

fn choose(offers: &Offers) -> Offer {
    best(offers.all(), |a, b| {
        if offers.satisfy_alike(a, b) { earlier(a.finish, b.finish) } else { a.satisfaction > b.satisfaction }
    })
}
