//! Max-Min: the task that will finish last even on its best machine goes first.

use crate::base::instant::earlier;
use crate::base::wording::Wording;
use crate::labs::Policy;
use crate::labs::queue::model::{Order, Scope};
use crate::labs::queue::run::{self, Line, Offer, Offers, Rules, best, earliest};

pub(super) const POLICY: Policy = Policy {
    name: "max-min",
    summary: say!(const "Sends the task of the batch whose best finish is the latest."),
    start: |cluster| run::start(cluster, &RULES),
};

const RULES: Rules = Rules {
    scope: Scope::WholeBatch,
    order: Order::Joined,
    predicts: true,
    choose,
    ties: |offers, chosen, other| {
        offers.finish_alike(chosen, other) && offers.finish_alike(other, &earliest(offers.of(other.row)))
    },
    explain: |task, machine| {
        say!(
            "{task} goes to {machine}, as it finishes soonest there, and no task's best finish is later.",
            task,
            machine
        )
    },
    pseudocode: PSEUDOCODE,
};

const PSEUDOCODE: &[(Line, Wording)] = &[
    (Line::Loop, say!(const "  while the batch has tasks:")),
    (Line::Predict, say!(const "    find each task's earliest finish on any machine")),
    (Line::Send, say!(const "    send the task for which that is latest")),
];

fn choose(offers: &Offers) -> Offer {
    let earliest_of_each = (0..offers.tasks.len()).map(|row| earliest(offers.of(row)));
    best(earliest_of_each, |a, b| earlier(b.finish, a.finish))
}
