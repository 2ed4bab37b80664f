//! Each node in turn, whatever the rules say.

use crate::base::wording::Wording;
use crate::labs::place::model::{Offer, Reads};
use crate::labs::place::run::{Decision, Line, Part, PlacePolicy, Role, Scoring};

pub(super) const POLICY: PlacePolicy = PlacePolicy::of::<RoundRobin>();

struct RoundRobin;

impl Scoring for RoundRobin {
    const NAME: &str = "round-robin";
    const SUMMARY: Wording = say!(const "Takes each node in turn, blind to rules. See what breaks.");
    const READS: Reads = Reads::NoRules;
    const PSEUDOCODE: &[(Line, Wording)] = &[
        (Line::EachPod, say!(const "for each pod, by arrival:")),
        (Line::Filter, say!(const "  keep the nodes that have room and no taint against it")),
        (Line::Pend, say!(const "  if none is left, it is pending")),
        (Line::Pick, say!(const "  else pick the first after the node that was picked last")),
    ];
    const PARTS: &[Part] = &[Part {
        key: "turn",
        role: Role::LowestWins,
        title: say!(const "Turn"),
        meaning: say!(const "How many nodes on from the last pick it is"),
        named: |value| say!("turn {value}", value),
    }];
    type Score = [f64; 1];

    fn scorer(decision: &Decision) -> impl Fn(&Offer) -> Self::Score {
        let count = decision.model.node_count();
        let next = decision.nodes.next_in_turn;
        move |offer| {
            let lap = if offer.node() < next { count } else { 0 };
            [(offer.node() + lap - next + 1) as f64]
        }
    }
}
