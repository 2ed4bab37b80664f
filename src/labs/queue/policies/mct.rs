//! Minimum completion time: each task in turn goes where it finishes first.

use crate::base::wording::Wording;
use crate::labs::Policy;
use crate::labs::queue::model::{Order, Scope};
use crate::labs::queue::run::{self, Line, Offer, Offers, Rules, earliest};

pub(super) const POLICY: Policy = Policy {
    name: "mct",
    summary: say!(const "Each task in turn goes where it finishes first."),
    start: |cluster| run::start(cluster, &RULES),
};

pub(super) const RULES: Rules = Rules {
    scope: Scope::NextTask,
    order: Order::Joined,
    predicts: true,
    choose,
    ties: Offers::finish_alike,
    explain: |task, machine| {
        say!("{task} goes to {machine}, as no machine finishes it sooner.", task, machine)
    },
    pseudocode: PSEUDOCODE,
};

const PSEUDOCODE: &[(Line, Wording)] = &[
    (Line::Loop, say!(const "  for each task, in order:")),
    (Line::Predict, say!(const "    predict its finish on each machine")),
    (Line::Send, say!(const "    send it where that is earliest")),
];

fn choose(offers: &Offers) -> Offer {
    earliest(offers.of_next_task())
}
