//! Fills one node before it opens the next, so that fewer are paid for.

use super::{AFFINITY, Decision, IDLE, Offer, Part, RULES_MET, Reads, Role, Scoring, part};

pub struct BinPack;

impl Scoring for BinPack {
    const NAME: &str = "bin-pack";
    const SUMMARY: crate::base::wording::Wording =
        say!(const "Takes the highest affinity, then the fullest node, to use few nodes.");
    const READS: Reads = Reads::Rules;
    const PICKS: &str = "pick the highest affinity, then the fullest";
    const PARTS: &[Part] = &[
        part(Role::HighestWins, "Affinity", AFFINITY),
        part(Role::LowestWins, "Idle %", IDLE),
        part(Role::Shown, "Met %", RULES_MET),
    ];
    type Score = [f64; 3];

    fn scorer(decision: &Decision) -> impl Fn(&Offer) -> Self::Score {
        |offer| [offer.affinity, decision.percent_idle(offer), decision.percent_met(offer)]
    }
}
