//! Round robin: the machines take turns.

use crate::base::wording::Wording;
use crate::labs::Policy;
use crate::labs::queue::model::{Order, Scope};
use crate::labs::queue::run::{self, Line, Offer, Offers, Rules};

pub(super) const POLICY: Policy = Policy {
    name: "round-robin",
    summary: say!(const "The machines take turns, however busy they are."),
    start: |cluster| run::start(cluster, &RULES),
};

const RULES: Rules = Rules {
    scope: Scope::NextTask,
    order: Order::Joined,
    predicts: false,
    choose,
    ties: |_, _, _| false,
    explain: |task, machine| {
        say!("{task} goes to {machine}, as that is the next machine in turn that can run it.", task, machine)
    },
    pseudocode: PSEUDOCODE,
};

const PSEUDOCODE: &[(Line, Wording)] = &[
    (Line::Loop, say!(const "  for each task, in order:")),
    (Line::Send, say!(const "    send it to the next machine in turn that can run it")),
];

fn choose(offers: &Offers) -> Offer {
    let further_on = offers.of_next_task().find(|offer| Some(offer.machine) > offers.previous);
    further_on.or_else(|| offers.of_next_task().next()).expect("the task has an eligible machine")
}
