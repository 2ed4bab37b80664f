//! The dissertation's Algorithm 2: labels decide, and idleness only breaks a tie.

use super::parts::{affinity, percent_idle, percent_met};
use crate::base::wording::Wording;
use crate::labs::place::model::{Offer, Reads};
use crate::labs::place::run::{Decision, Line, Part, PlacePolicy, Role, Scoring};

pub(super) const POLICY: PlacePolicy = PlacePolicy::of::<LabelFirst>();

struct LabelFirst;

impl Scoring for LabelFirst {
    const NAME: &str = "label-first";
    const SUMMARY: Wording = say!(const "Meets the most rules; affinity and then idleness only break a tie.");
    const READS: Reads = Reads::Rules;
    const PSEUDOCODE: &[(Line, Wording)] = &[
        (Line::EachPod, say!(const "for each pod, by arrival:")),
        (Line::Filter, say!(const "  keep the nodes that meet its rules, have room and no taint against it")),
        (Line::Pend, say!(const "  if none is left, it is pending")),
        (
            Line::Pick,
            say!(const "  else pick the most rules met, then the highest affinity, then the idlest"),
        ),
    ];
    const PARTS: &[Part] =
        &[percent_met(Role::HighestWins), affinity(Role::HighestWins), percent_idle(Role::HighestWins)];
    type Score = [f64; 3];

    fn scorer(decision: &Decision) -> impl Fn(&Offer) -> Self::Score {
        |offer| [decision.percent_met(offer), offer.affinity, decision.percent_idle(offer)]
    }
}
