//! The dissertation's equation 4.2, which knows nothing of rules.

use super::parts::percent_idle;
use crate::base::wording::Wording;
use crate::labs::place::model::{Offer, Reads};
use crate::labs::place::run::{Decision, Line, Part, PlacePolicy, Role, Scoring};

pub(super) const POLICY: PlacePolicy = PlacePolicy::of::<Spread>();

struct Spread;

impl Scoring for Spread {
    const NAME: &str = "spread";
    const SUMMARY: Wording = say!(const "Takes the idlest node, blind to rules. See what breaks.");
    const READS: Reads = Reads::NoRules;
    const PSEUDOCODE: &[(Line, Wording)] = &[
        (Line::EachPod, say!(const "for each pod, by arrival:")),
        (Line::Filter, say!(const "  keep the nodes that have room and no taint against it")),
        (Line::Pend, say!(const "  if none is left, it is pending")),
        (Line::Pick, say!(const "  else pick the idlest")),
    ];
    const PARTS: &[Part] = &[percent_idle(Role::HighestWins)];
    type Score = [f64; 1];

    fn scorer(decision: &Decision) -> impl Fn(&Offer) -> Self::Score {
        |offer| [decision.percent_idle(offer)]
    }
}
