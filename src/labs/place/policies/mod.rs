//! The policies. Each only scores a node; `Decision` has already ruled out those that cannot take the pod.

pub use label_affinity::headroom;

use super::decision::Decision;
use super::offers::Offer;
use super::placing::Placing;
use crate::base::number::TOLERANCE;
use crate::labs::Policy;

/// Place also keeps the list as `METHODS`, to run a rival beside the chosen policy.
macro_rules! policies {
    ($($file:ident::$scoring:ident),* $(,)?) => {
        $(mod $file;)*
        pub const ALL: &[Policy] = &[$(Policy {
            name: $file::$scoring::NAME,
            summary: $file::$scoring::SUMMARY,
            start: |cluster| Ok(Box::new(Placing::new(cluster, Method::of::<$file::$scoring>())?)),
        }),*];
        pub const METHODS: &[Method] = &[$(Method::of::<$file::$scoring>()),*];
    };
}

policies![
    label_affinity::LabelAffinity,
    label_first::LabelFirst,
    bin_pack::BinPack,
    kubernetes::Kubernetes,
    spread::Spread,
    round_robin::RoundRobin,
];

trait Scoring: Sized {
    const NAME: &str;
    const SUMMARY: crate::base::wording::Wording;
    const READS: Reads;
    /// Its line of the pseudocode.
    const PICKS: &str;
    /// Nodes are compared on the parts that decide, in this order. A tie goes to the earlier node.
    const PARTS: &[Part];

    /// Gives a number for each of the `PARTS`.
    fn scorer(decision: &Decision) -> impl Fn(&Offer) -> Self::Score;

    type Score: AsRef<[f64]> + Copy;

    /// A policy may have a quicker way to the same node.
    fn pick(decision: &Decision) -> Option<Offer> {
        best::<Self>(decision)
    }
}

/// How much of what a pod asks for a policy looks at. Every policy honours room and taints.
#[derive(Clone, Copy, PartialEq)]
pub enum Reads {
    NoRules,
    /// Label rules, and what is required of neighbours.
    Rules,
    /// Also what is preferred of neighbours.
    Everything,
}

pub struct Part {
    pub title: &'static str,
    pub meaning: &'static str,
    pub role: Role,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    HighestWins,
    LowestWins,
    /// A term of the score.
    Term,
    Shown,
}

const fn part(role: Role, title: &'static str, meaning: &'static str) -> Part {
    Part { title, meaning, role }
}

const AFFINITY: &str = "The sum of weight × strength over the rules that hold";
const RULES_MET: &str = "The percentage of the pod's rules that hold";
const IDLE: &str = "The mean free percentage of the node's cores, memory and gpu";

/// A policy as a value.
#[derive(Clone, Copy)]
pub struct Method {
    pub name: &'static str,
    pub reads: Reads,
    pub picks: &'static str,
    pub parts: &'static [Part],
    pub pick: fn(&Decision) -> Option<Offer>,
    /// Each node that can take the pod, with the parts of its score.
    pub scores: fn(&Decision) -> Vec<Scored>,
}

pub type Scored = (usize, Vec<f64>);

impl Method {
    /// Roughly what one step costs, in plain looks at a node.
    pub fn step_cost(&self, nodes: usize) -> u64 {
        (nodes as u64 + 100) * if self.reads == Reads::Everything { 6 } else { 1 }
    }

    const fn of<S: Scoring>() -> Self {
        Self {
            name: S::NAME,
            reads: S::READS,
            picks: S::PICKS,
            parts: S::PARTS,
            pick: S::pick,
            scores: scores::<S>,
        }
    }
}

fn best<S: Scoring>(decision: &Decision) -> Option<Offer> {
    let score = S::scorer(decision);
    let mut offers = decision.offers().iter();
    let mut best = offers.find(|offer| decision.passes(offer))?;
    let mut to_beat = score(best);
    for offer in offers {
        // Scoring is cheaper than checking for room, and few nodes get past it.
        let own = score(offer);
        if beats(S::PARTS, own.as_ref(), to_beat.as_ref()) && decision.passes(offer) {
            (best, to_beat) = (offer, own);
        }
    }
    Some(*best)
}

fn scores<S: Scoring>(decision: &Decision) -> Vec<Scored> {
    let score = S::scorer(decision);
    decision.candidates().map(|offer| (offer.node(), score(offer).as_ref().to_vec())).collect()
}

#[inline(always)]
pub fn beats(parts: &[Part], own: &[f64], other: &[f64]) -> bool {
    for index in 0..parts.len() {
        if parts[index].decides() && differ(own[index], other[index]) {
            return (own[index] > other[index]) == (parts[index].role == Role::HighestWins);
        }
    }
    false
}

impl Part {
    #[inline(always)]
    pub fn decides(&self) -> bool {
        matches!(self.role, Role::HighestWins | Role::LowestWins)
    }
}

/// Scores pass through 0, where a relative tolerance alone would let rounding break a tie.
#[inline(always)]
pub fn differ(a: f64, b: f64) -> bool {
    (a - b).abs() > 1e-12 && (a - b).abs() > TOLERANCE * a.abs().max(b.abs())
}
