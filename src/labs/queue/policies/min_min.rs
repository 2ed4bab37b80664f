//! Min-Min: the task that can finish first goes first.

use crate::base::wording::Wording;
use crate::labs::Policy;
use crate::labs::queue::model::{Order, Scope};
use crate::labs::queue::run::{self, Line, Offer, Offers, Rules, earliest};

pub(super) const POLICY: Policy = Policy {
    name: "min-min",
    summary: say!(const "Sends the task of the batch that can finish first."),
    start: |cluster| run::start(cluster, &RULES),
};

const RULES: Rules = Rules {
    scope: Scope::WholeBatch,
    order: Order::Joined,
    predicts: true,
    choose,
    ties: Offers::finish_alike,
    explain: |task, machine| {
        say!("{task} goes to {machine}, as no pair in the batch finishes sooner.", task, machine)
    },
    pseudocode: PSEUDOCODE,
};

const PSEUDOCODE: &[(Line, Wording)] = &[
    (Line::Loop, say!(const "  while the batch has tasks:")),
    (Line::Predict, say!(const "    predict each task's finish on each machine")),
    (Line::Send, say!(const "    send the pair with the earliest finish")),
];

fn choose(offers: &Offers) -> Offer {
    earliest(offers.all())
}
