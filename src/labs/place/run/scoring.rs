//! The shape of every policy: it scores each node that may take the pod, and the best score wins.

use super::decision::Decision;
use super::step::Line;
use crate::base::number::TOLERANCE;
use crate::base::wording::Wording;
use crate::labs::place::model::{Offer, Reads};

/// A trait, so that each policy's loop over the nodes is compiled for its own score.
pub(crate) trait Scoring: Sized {
    const NAME: &str;
    const SUMMARY: Wording;
    const READS: Reads;
    const PSEUDOCODE: &[(Line, Wording)];
    /// Nodes are compared on the parts that decide, in this order. A tie goes to the earlier node.
    const PARTS: &[Part];

    /// A number for each of the `PARTS`.
    type Score: AsRef<[f64]> + Copy;

    fn scorer(decision: &Decision) -> impl Fn(&Offer) -> Self::Score;

    /// A policy may have a quicker way to the same node.
    fn pick(decision: &Decision) -> Option<Offer> {
        best::<Self>(decision)
    }
}

/// One number of a score.
pub(crate) struct Part {
    /// Its name for scripts.
    pub key: &'static str,
    pub role: Role,
    pub title: Wording,
    pub meaning: Wording,
    /// Names a value of it in a sentence.
    pub named: fn(String) -> String,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Role {
    HighestWins,
    LowestWins,
    /// A term of the score.
    Term,
    Shown,
}

/// A `Scoring` as a value.
#[derive(Clone, Copy)]
pub(crate) struct Method {
    pub name: &'static str,
    pub reads: Reads,
    pub pseudocode: &'static [(Line, Wording)],
    pub parts: &'static [Part],
    pub pick: fn(&Decision) -> Option<Offer>,
    /// For each node that can take the pod.
    pub scores: fn(&Decision) -> Vec<Scored>,
}

pub(crate) struct Scored {
    pub node: usize,
    pub parts: Vec<f64>,
}

impl Method {
    pub(crate) const fn of<S: Scoring>() -> Self {
        Self {
            name: S::NAME,
            reads: S::READS,
            pseudocode: S::PSEUDOCODE,
            parts: S::PARTS,
            pick: S::pick,
            scores: scores::<S>,
        }
    }

    /// Roughly what one step costs, in plain looks at a node.
    pub(crate) fn step_cost(&self, nodes: usize) -> u64 {
        (nodes as u64 + 100) * if self.reads == Reads::Everything { 6 } else { 1 }
    }
}

pub(crate) fn best<S: Scoring>(decision: &Decision) -> Option<Offer> {
    let score = S::scorer(decision);
    let mut offers = decision.offers().iter();
    let mut best = offers.find(|offer| decision.passes(offer))?;
    let mut to_beat = score(best);
    for offer in offers {
        // Scoring is cheaper than checking for room, and few nodes get past it.
        let own = score(offer);
        if beats(S::PARTS, own.as_ref(), to_beat.as_ref()) && decision.passes(offer) {
            best = offer;
            to_beat = own;
        }
    }
    Some(*best)
}

fn scores<S: Scoring>(decision: &Decision) -> Vec<Scored> {
    let score = S::scorer(decision);
    let scored = |offer: &Offer| Scored { node: offer.node(), parts: score(offer).as_ref().to_vec() };
    decision.candidates().map(scored).collect()
}

#[inline(always)]
pub(crate) fn beats(parts: &[Part], own: &[f64], other: &[f64]) -> bool {
    for index in 0..parts.len() {
        if parts[index].decides() && differ(own[index], other[index]) {
            return (own[index] > other[index]) == (parts[index].role == Role::HighestWins);
        }
    }
    false
}

impl Part {
    #[inline(always)]
    pub(crate) fn decides(&self) -> bool {
        matches!(self.role, Role::HighestWins | Role::LowestWins)
    }
}

/// Scores pass through 0, where a relative tolerance alone would let rounding break a tie.
#[inline(always)]
pub(crate) fn differ(a: f64, b: f64) -> bool {
    (a - b).abs() > 1e-12 && (a - b).abs() > TOLERANCE * a.abs().max(b.abs())
}
