//! When the beam search may drop an inner node.

use super::Search;
use super::walk::{Child, Node};
use crate::base::number::{less, no_more};
use crate::labs::plan::front::Front;
use crate::scenario::Pruning;
use crate::schedule::Point;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Reason {
    /// Sound: more tasks never make a schedule faster or cheaper, so this point covers every leaf below.
    Covered { by: Point },
    /// Published: it is at least as slow as this, the largest makespan on the front under its parent.
    AsSlow(f64),
    /// Published: it is at least as dear as this, the largest cost on the front under its parent.
    AsDear(f64),
    /// Lower bounds: at no deadline can the remaining tasks be cheap enough to beat the front.
    Bounded,
}

pub fn reason(pruning: Pruning, front: &Front, parent: &Node, child: &Child) -> Option<Reason> {
    match pruning {
        Pruning::Off => None,
        Pruning::Sound => front.covering(child.point).map(|by| Reason::Covered { by }),
        Pruning::Published => published(parent.reached?, child),
    }
}

/// The lower bounds' verdict on a child of the current node, if they are switched on.
pub fn bounded(search: &mut Search, rank: usize) -> Option<Reason> {
    let (taps, bounds) = search.bounds.as_deref()?;
    let (model, front, depth) = (&search.model, &search.front, search.walk.depth() + 1);
    let may_beat = search.walk.peek(rank, |ledger| bounds.may_beat(model, taps, ledger, depth, front));
    (!may_beat).then_some(Reason::Bounded)
}

/// The paper's rule. It is not sound: a node that is too slow may still lead to the cheapest schedule,
/// and one that is too dear to the fastest.
fn published(reached: Ends, child: &Child) -> Option<Reason> {
    let (largest_makespan, largest_cost) = (reached.cheapest.makespan, reached.fastest.cost);
    if child.layer == 0 {
        None
    } else if no_more(largest_makespan, child.point.makespan) {
        Some(Reason::AsSlow(largest_makespan))
    } else {
        no_more(largest_cost, child.point.cost).then_some(Reason::AsDear(largest_cost))
    }
}

/// The two ends of the front of some leaves, which is all of it that the published rule looks at.
#[derive(Clone, Copy, Debug)]
pub struct Ends {
    fastest: Point,
    cheapest: Point,
}

impl Ends {
    pub fn of(leaf: Point) -> Self {
        Self { fastest: leaf, cheapest: leaf }
    }

    pub fn with(self, earlier: Option<Self>) -> Self {
        let Some(Self { fastest, cheapest }) = earlier else { return self };
        let keeps_fastest = less(fastest.makespan, self.fastest.makespan) || fastest.covers(self.fastest);
        let keeps_cheapest = less(cheapest.cost, self.cheapest.cost) || cheapest.covers(self.cheapest);
        Self {
            fastest: if keeps_fastest { fastest } else { self.fastest },
            cheapest: if keeps_cheapest { cheapest } else { self.cheapest },
        }
    }
}
