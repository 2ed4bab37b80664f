//! The dissertation's Algorithm 2: labels decide, and idleness only breaks a tie.

use super::{AFFINITY, Decision, IDLE, Offer, Part, RULES_MET, Reads, Role, Scoring, part};

pub struct LabelFirst;

impl Scoring for LabelFirst {
    const NAME: &str = "label-first";
    const SUMMARY: crate::base::wording::Wording =
        say!(const "Meets the most rules; affinity and then idleness only break a tie.");
    const READS: Reads = Reads::Rules;
    const PICKS: &str = "pick the most rules met, then the highest affinity, then the idlest";
    const PARTS: &[Part] = &[
        part(Role::HighestWins, "Met %", RULES_MET),
        part(Role::HighestWins, "Affinity", AFFINITY),
        part(Role::HighestWins, "Idle %", IDLE),
    ];
    type Score = [f64; 3];

    fn scorer(decision: &Decision) -> impl Fn(&Offer) -> Self::Score {
        |offer| [decision.percent_met(offer), offer.affinity, decision.percent_idle(offer)]
    }
}
