//! The beam search of the AI textbooks: level by level, keeping only the best few nodes of each.

use crate::base::problem::Problem;
use crate::base::wording::Wording;
use crate::base::words::grouped;
use crate::labs::plan::model::{Level, Model, Order};
use crate::labs::plan::run::partial::{PartialSchedule, Placement};
use crate::labs::plan::run::results::{Proof, Stage};
use crate::labs::plan::run::solver::{Method, Solver, State};
use crate::labs::plan::run::tree::first_in_order;
use crate::labs::{LabRun, Policy};
use crate::scenario::{Cluster, MachineId};
use std::rc::Rc;

pub(super) const POLICY: Policy = Policy {
    name: "level-beam",
    summary: say!(const "Goes through the tree level by level, and keeps only the best few nodes of each."),
    start,
};

#[derive(Clone, Copy, PartialEq)]
pub enum Line {
    Begin,
    EachLevel,
    Extend,
    Keep,
    Offer,
}

pub const PSEUDOCODE: [(Line, Wording); 5] = [
    (Line::Begin, say!(const "the beam holds the empty schedule")),
    (Line::EachLevel, say!(const "for each task")),
    (Line::Extend, say!(const "  extend each node of the beam by the task on each machine")),
    (
        Line::Keep,
        say!(const "  order these by Pareto layer and preference; keep the first few, and drop the rest"),
    ),
    (Line::Offer, say!(const "offer the schedules in the beam to the front")),
];

/// Each node holds all tasks and machines, so the width times their number is what the beam takes.
const MOST_ENTRIES: usize = 1_000_000;
/// So many of the dropped nodes are put in order too, to be shown.
pub const MOST_SHOWN: usize = 30;

#[derive(Clone)]
pub struct LevelBeam {
    pub beam: Rc<[Node]>,
    pub latest: Option<Rc<Cut>>,
    has_dropped: bool,
}

#[derive(Clone)]
pub struct Node {
    pub machines: Vec<MachineId>,
    partial: PartialSchedule,
}

/// What a step did with the nodes of its level.
pub struct Cut {
    pub parents: Rc<[Node]>,
    /// In order: the kept ones, then the first of the dropped.
    pub children: Vec<Child>,
    pub count: usize,
}

#[derive(Clone, Copy)]
pub struct Child {
    pub parent: usize,
    pub placement: Placement,
    pub layer: u32,
}

impl Method for LevelBeam {
    fn step(&mut self, state: &mut State) {
        let model = state.model.clone();
        let level = &model.levels[self.beam[0].machines.len()];
        let width = model.settings().beam_width as usize;

        let all = self.extend(&model, level);
        let points = all.iter().map(|child| child.placement.point);
        let order = first_in_order(points, model.settings().preference, width.saturating_add(MOST_SHOWN));
        let children: Vec<Child> =
            order.into_iter().map(|(index, layer)| Child { layer, ..all[index] }).collect();
        let kept =
            children.iter().take(width).map(|child| self.beam[child.parent].with(level, &child.placement));
        let kept: Rc<[Node]> = kept.collect();

        state.counters.visited += kept.len() as u64;
        state.counters.pruned += (all.len() - kept.len()) as u64;
        self.has_dropped |= kept.len() < all.len();
        let parents = std::mem::replace(&mut self.beam, kept);
        self.latest = Some(Rc::new(Cut { parents, children, count: all.len() }));

        if self.beam[0].machines.len() == model.levels.len() {
            self.beam
                .iter()
                .for_each(|node| state.offer(node.partial.point, &node.machines, Stage::Baseline));
            state.finish(if self.has_dropped { Proof::Capped } else { state.exhaustive_proof() });
        }
    }

    fn effort(&self, model: &Model) -> usize {
        widest_beam(model) * (model.levels.len() + 20 * model.widest)
    }

    fn footprint(&self) -> usize {
        let node = &self.beam[0];
        2 * self.beam.len() * (size_of::<Node>() + node.partial.footprint() + size_of_val(&node.machines[..]))
    }
}

impl LevelBeam {
    fn new(model: &Model) -> Self {
        let root = Node { machines: Vec::new(), partial: PartialSchedule::new(model) };
        Self { beam: [root].into(), latest: None, has_dropped: false }
    }

    fn extend(&self, model: &Model, level: &Level) -> Vec<Child> {
        let nodes = self.beam.iter().enumerate();
        let children = nodes.flat_map(|(parent, node)| {
            node.partial.options(model, level).map(move |placement| Child { parent, placement, layer: 0 })
        });
        children.collect()
    }
}

impl Node {
    fn with(&self, level: &Level, placement: &Placement) -> Self {
        let mut child = self.clone();
        child.partial.place(level, placement);
        child.machines.push(placement.machine);
        child
    }
}

fn start(cluster: Cluster) -> Result<Box<dyn LabRun>, Problem> {
    let model = Model::new(cluster, Order::Listed)?;
    let most = (MOST_ENTRIES / (model.levels.len() + model.tariffs.len()).max(1)).max(1);
    if widest_beam(&model) > most {
        let cause = say!(
            "a beam of {width} nodes is too large for so many tasks and machines",
            width = grouped(model.settings().beam_width)
        );
        return Err(Problem::new("plan.beam_width", cause, say!("Use {most} or less", most = grouped(most))));
    }
    let method = (!model.levels.is_empty()).then(|| LevelBeam::new(&model));
    Ok(Box::new(Solver { state: State::new(model), method }))
}

/// The width, unless the tree has fewer leaves.
fn widest_beam(model: &Model) -> usize {
    let leaves = model.widest.saturating_pow(model.levels.len() as u32);
    leaves.min(model.settings().beam_width as usize)
}
