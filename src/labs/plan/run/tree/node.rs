//! The nodes of the tree, and what becomes of them.

use crate::base::number::less;
use crate::labs::plan::run::partial::Undo;
use crate::labs::plan::run::results::Stage;
use crate::scenario::MachineId;
use crate::schedule::Point;

/// A child's rank is its place in the order of search.
pub const FIRST: usize = 0;
pub const SECOND: usize = 1;

/// A node on the path.
#[derive(Clone, Debug)]
pub struct Node {
    /// How many children it has in all.
    pub(super) choices: usize,
    /// Only those within the stage's width, in order.
    pub children: Vec<Child>,
    /// The rank of the child that the search is at or under.
    pub current: Option<usize>,
    /// How often the path to here takes another child than the first.
    pub discrepancies: usize,
    /// The leaves reached under this node in this pass.
    pub reached: Option<Ends>,
    /// The highest rank on the path to here.
    pub(super) highest_rank: usize,
    /// The share of the whole tree's leaves that lie under each child.
    pub(super) share_per_child: f64,
    /// The way back to its parent.
    pub(super) undo: Option<Undo>,
}

impl Node {
    pub(crate) fn next_waiting(&self) -> Option<usize> {
        Some(self.current.map_or(FIRST, |rank| rank + 1)).filter(|&rank| rank < self.children.len())
    }

    pub(crate) fn has_second_child(&self) -> bool {
        self.choices > SECOND
    }

    pub(crate) fn current_child(&self) -> Option<&Child> {
        self.current.map(|rank| &self.children[rank])
    }

    /// The first stage that can reach a child. Its path alone says so, which is why the search need not
    /// remember the schedules that it has reported.
    pub(super) fn first_stage_to(&self, rank: usize) -> Stage {
        match (self.highest_rank.max(rank), self.discrepancies + usize::from(rank != FIRST)) {
            (FIRST, _) => Stage::Greedy,
            (SECOND, 1) => Stage::Lds,
            (highest_rank, _) => Stage::Beam(highest_rank + 1),
        }
    }
}

/// A node's task on one machine.
#[derive(Clone, Copy, Debug)]
pub struct Child {
    pub machine: MachineId,
    pub seconds: f64,
    /// The partial schedule with the task there.
    pub point: Point,
    /// Its Pareto layer among its siblings, from 0.
    pub layer: u32,
    pub fate: Fate,
    /// The step that settled its fate.
    pub step: Option<u64>,
}

impl Child {
    pub(super) fn new(machine: MachineId, seconds: f64, point: Point) -> Self {
        Self { machine, seconds, point, layer: 0, fate: Fate::Waiting, step: None }
    }

    /// Among its siblings.
    pub fn is_undominated(&self) -> bool {
        self.layer == 0
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fate {
    Waiting,
    Opened,
    /// LDS found it already opened by Greedy.
    Greedy,
    Pruned(Reason),
    Schedule(Verdict),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Verdict {
    Joins {
        overtakes: usize,
    },
    Covered {
        by: Point,
    },
    /// It lies within an earlier stage, so it is not reported again.
    Repeat,
}

/// Why a node is pruned.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Reason {
    /// Sound: more tasks never make a schedule faster or cheaper, so this point covers every leaf below.
    Covered { by: Point },
    /// Published: it is at least as slow as this, the slowest point on the front under its parent.
    AsSlow(Point),
    /// Published: it is at least as dear as this, the dearest point on the front under its parent.
    AsDear(Point),
    /// Lower bounds: at no deadline can the remaining tasks be cheap enough to beat the front.
    Bounded,
}

impl Reason {
    /// The schedule that the node lost to, where it was a single one.
    pub(crate) fn rival(self) -> Option<Point> {
        match self {
            Self::Covered { by } | Self::AsSlow(by) | Self::AsDear(by) => Some(by),
            Self::Bounded => None,
        }
    }
}

/// A child with all that lies below it.
pub struct Branch {
    pub child: Child,
    pub below: Vec<Branch>,
}

/// The two ends of the front of some leaves, which is all of it that the published rule looks at.
#[derive(Clone, Copy, Debug)]
pub struct Ends {
    pub fastest: Point,
    pub cheapest: Point,
}

impl Ends {
    pub(super) fn of(leaf: Point) -> Self {
        Self { fastest: leaf, cheapest: leaf }
    }

    pub(super) fn with(self, earlier: Option<Self>) -> Self {
        let Some(Self { fastest, cheapest }) = earlier else { return self };
        let keeps_fastest = less(fastest.makespan, self.fastest.makespan) || fastest.covers(self.fastest);
        let keeps_cheapest = less(cheapest.cost, self.cheapest.cost) || cheapest.covers(self.cheapest);
        Self {
            fastest: if keeps_fastest { fastest } else { self.fastest },
            cheapest: if keeps_cheapest { cheapest } else { self.cheapest },
        }
    }
}
