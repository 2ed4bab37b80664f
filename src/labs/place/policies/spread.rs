//! The dissertation's equation 4.2, which knows nothing of rules.

use super::{Decision, IDLE, Offer, Part, Reads, Role, Scoring, part};

pub struct Spread;

impl Scoring for Spread {
    const NAME: &str = "spread";
    const SUMMARY: crate::base::wording::Wording =
        say!(const "Takes the idlest node, blind to rules. See what breaks.");
    const READS: Reads = Reads::NoRules;
    const PICKS: &str = "pick the idlest";
    const PARTS: &[Part] = &[part(Role::HighestWins, "Idle %", IDLE)];
    type Score = [f64; 1];

    fn scorer(decision: &Decision) -> impl Fn(&Offer) -> Self::Score {
        |offer| [decision.percent_idle(offer)]
    }
}
