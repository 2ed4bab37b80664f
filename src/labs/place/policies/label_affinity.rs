//! The score of Altran's scheduler: affinity, plus idle resources, plus free slots.

use super::parts::{affinity, percent_met};
use crate::base::wording::Wording;
use crate::labs::place::model::{Offer, Reads};
use crate::labs::place::run::{Decision, Line, Part, PlacePolicy, Role, Scoring, best, differ};

pub(super) const POLICY: PlacePolicy = PlacePolicy::of::<LabelAffinity>();

struct LabelAffinity;

impl Scoring for LabelAffinity {
    const NAME: &str = "label-affinity";
    const SUMMARY: Wording = say!(const "Adds how well the labels match to how idle the node is.");
    const READS: Reads = Reads::Rules;
    const PSEUDOCODE: &[(Line, Wording)] = &[
        (Line::EachPod, say!(const "for each pod, by arrival:")),
        (Line::Filter, say!(const "  keep the nodes that meet its rules, have room and no taint against it")),
        (Line::Pend, say!(const "  if none is left, it is pending")),
        (Line::Pick, say!(const "  else pick the highest affinity + idle + slots")),
    ];
    const PARTS: &[Part] = &[
        Part {
            key: "score",
            role: Role::HighestWins,
            title: say!(const "Score"),
            meaning: say!(const "Affinity + idle + slots"),
            named: |value| say!("score {value}", value),
        },
        affinity(Role::Term),
        Part {
            key: "idle",
            role: Role::Term,
            title: say!(const "Idle"),
            meaning: say!(const "100 × (1 − the mean of the used shares of cores and memory)"),
            named: |value| say!("idle {value}", value),
        },
        Part {
            key: "slots",
            role: Role::Term,
            title: say!(const "Slots"),
            meaning: say!(const "1 − 100 × pods ÷ slots"),
            named: |value| say!("slots {value}", value),
        },
        percent_met(Role::Shown),
    ];
    type Score = [f64; 5];

    fn scorer(decision: &Decision) -> impl Fn(&Offer) -> Self::Score {
        let shares = decision.nodes.shares();
        move |offer| {
            let used = &shares[offer.node()];
            let score = offer.affinity + used.headroom();
            [score, offer.affinity, used.idle_score(), used.slot_score(), decision.percent_met(offer)]
        }
    }

    /// Adds two ready-made lists, and skips each block of nodes in which no sum leads.
    fn pick(decision: &Decision) -> Option<Offer> {
        const BLOCK: usize = 32;
        if !decision.is_free() {
            return best::<Self>(decision);
        }
        let mut leader = None;
        let mut to_beat = f64::NEG_INFINITY;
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
                    leader = Some(node);
                    to_beat = score;
                }
            }
        }
        let offers = decision.offers();
        Some(offers[offers.binary_search_by_key(&leader?, Offer::node).ok()?])
    }
}
