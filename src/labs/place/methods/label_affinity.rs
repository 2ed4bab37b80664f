//! The score of Altran's scheduler: affinity, plus idle resources, plus free slots.

use super::{AFFINITY, Decision, Offer, Part, RULES_MET, Reads, Role, Scoring, part};

pub struct LabelAffinity;

impl Scoring for LabelAffinity {
    const NAME: &str = "label-affinity";
    const SUMMARY: &str = "Adds how well the labels match to how idle the node is.";
    const READS: Reads = Reads::Rules;
    const PICKS: &str = "pick the highest affinity + idle + slots";
    const PARTS: &[Part] = &[
        part(Role::HighestWins, "Score", "Affinity + idle + slots"),
        part(Role::Term, "Affinity", AFFINITY),
        part(Role::Term, "Idle", "100 × (1 − the mean of the used shares of cores and memory)"),
        part(Role::Term, "Slots", "1 − 100 × pods ÷ slots"),
        part(Role::Shown, "Met %", RULES_MET),
    ];
    type Score = [f64; 5];

    fn scorer(decision: &Decision) -> impl Fn(&Offer) -> Self::Score {
        let shares = decision.nodes.shares();
        move |offer| {
            let used = &shares[offer.node()];
            let idle = 100.0 * (1.0 - (used.cores + used.memory) / 2.0);
            let slots = 1.0 - 100.0 * used.slots;
            [offer.affinity + idle + slots, offer.affinity, idle, slots, decision.percent_met(offer)]
        }
    }
}
