//! Fills one node before it opens the next, so that fewer are paid for.

use super::parts::{affinity, percent_idle, percent_met};
use crate::base::wording::Wording;
use crate::labs::place::model::{Offer, Reads};
use crate::labs::place::run::{Decision, Line, Part, PlacePolicy, Role, Scoring};

pub(super) const POLICY: PlacePolicy = PlacePolicy::of::<BinPack>();

struct BinPack;

impl Scoring for BinPack {
    const NAME: &str = "bin-pack";
    const SUMMARY: Wording =
        say!(const "Takes the highest affinity, then the fullest node, to use few nodes.");
    const READS: Reads = Reads::Rules;
    const PSEUDOCODE: &[(Line, Wording)] = &[
        (Line::EachPod, say!(const "for each pod, by arrival:")),
        (Line::Filter, say!(const "  keep the nodes that meet its rules, have room and no taint against it")),
        (Line::Pend, say!(const "  if none is left, it is pending")),
        (Line::Pick, say!(const "  else pick the highest affinity, then the fullest")),
    ];
    const PARTS: &[Part] =
        &[affinity(Role::HighestWins), percent_idle(Role::LowestWins), percent_met(Role::Shown)];
    type Score = [f64; 3];

    fn scorer(decision: &Decision) -> impl Fn(&Offer) -> Self::Score {
        |offer| [offer.affinity, decision.percent_idle(offer), decision.percent_met(offer)]
    }
}
