//! The score of Altran's scheduler: affinity, plus idle resources, plus free slots.

use super::{AFFINITY, Decision, Offer, Part, RULES_MET, Reads, Role, Scoring, best, differ, part};
use crate::labs::place::nodes::Shares;

pub struct LabelAffinity;

fn idle(used: &Shares) -> f64 {
    100.0 * (1.0 - (used.cores + used.memory) / 2.0)
}

fn slots(used: &Shares) -> f64 {
    1.0 - 100.0 * used.slots
}

/// The part of the score that is the same for every pod.
pub fn headroom(used: &Shares) -> f64 {
    idle(used) + slots(used)
}

impl Scoring for LabelAffinity {
    const NAME: &str = "label-affinity";
    const SUMMARY: crate::base::wording::Wording =
        say!(const "Adds how well the labels match to how idle the node is.");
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
            [
                offer.affinity + headroom(used),
                offer.affinity,
                idle(used),
                slots(used),
                decision.percent_met(offer),
            ]
        }
    }

    /// Adds two ready-made lists, and skips each block of nodes in which no sum leads.
    fn pick(decision: &Decision) -> Option<Offer> {
        const BLOCK: usize = 32;
        if !decision.model.is_free(decision.pod) {
            return best::<Self>(decision);
        }
        let (mut leader, mut to_beat) = (None, f64::NEG_INFINITY);
        let blocks = decision.profile.affinities.chunks(BLOCK).zip(decision.nodes.headroom().chunks(BLOCK));
        for (block, (affinities, headroom)) in blocks.enumerate() {
            let scores = affinities.iter().zip(headroom).map(|(affinity, headroom)| affinity + headroom);
            // Without an early exit the compiler compares several at once.
            if !scores.clone().fold(false, |leads, score| leads | (score > to_beat)) {
                continue;
            }
            for (node, score) in (block * BLOCK..).zip(scores) {
                if score > to_beat && (leader.is_none() || differ(score, to_beat)) && decision.can_take(node)
                {
                    (leader, to_beat) = (Some(node), score);
                }
            }
        }
        let offers = decision.offers();
        Some(offers[offers.binary_search_by_key(&leader?, Offer::node).ok()?])
    }
}
