//! Each node in turn, whatever the rules say.

use super::{Decision, Offer, Part, Reads, Role, Scoring, part};

pub struct RoundRobin;

impl Scoring for RoundRobin {
    const NAME: &str = "round-robin";
    const SUMMARY: crate::base::wording::Wording =
        say!(const "Takes each node in turn, blind to rules. See what breaks.");
    const READS: Reads = Reads::NoRules;
    const PICKS: &str = "pick the first after the node that was picked last";
    const PARTS: &[Part] = &[part(Role::LowestWins, "Turn", "How many nodes on from the last pick it is")];
    type Score = [f64; 1];

    fn scorer(decision: &Decision) -> impl Fn(&Offer) -> Self::Score {
        let (count, next) = (decision.model.node_count(), decision.nodes.next_in_turn);
        move |offer| {
            let lap = if offer.node() < next { count } else { 0 };
            [(offer.node() + lap - next + 1) as f64]
        }
    }
}
