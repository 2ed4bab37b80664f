//! The exact search over machines, orders and starts. It gives the tasks machines depth first, and for each whole
//! allotment that its bounds cannot rule out, it searches the starts.
//!
//! Where the starts slide (see `cases.rs`), it also tries every order without waiting. It returns to those
//! allotments for as long as the front changes, since they may beat a new point.

mod allotment;
mod cases;
mod eager;
mod simplex;
mod timing;

use super::build::Builder;
use super::setup::{FEW_TASKS, STEP_EFFORT, Setup};
use crate::labs::plan::run::results::Stage;
use crate::labs::plan::run::solver::State;
use crate::scenario::MachineId;
use crate::schedule::Point;
use allotment::{Allotment, Facts};
use cases::Cases;
use eager::EagerOrders;
use std::rc::Rc;

/// Where order cannot matter, it has only machines to choose, and so can take on more tasks.
const MOST_TASKS_IN_ONE_ORDER: usize = 200;

#[derive(Clone)]
pub struct OrderProver {
    /// `None` if there are too many tasks to try.
    facts: Option<Rc<Facts>>,
    /// No schedule is faster or cheaper.
    ideal: Point,
    allotment: Allotment,
    /// The node at index k chooses a machine for task k.
    path: Vec<Node>,
    cases: Cases,
    eager: Option<EagerOrders>,
    /// `None` before the search. It is 0 during the tree, and then counts the returns to the sliding allotments.
    pass: Option<usize>,
    /// How many schedules had been reported when this pass began.
    began_at: u64,
    /// The allotments that slid in this pass, and those of the pass before that are still to come.
    sliding: Vec<Rc<[MachineId]>>,
    returning: Vec<Rc<[MachineId]>>,
    pub ending: Option<Ending>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Ending {
    Proven,
    /// No schedule beats a point, but some that wait lie between the points.
    Sliding,
    /// There are too many tasks, or rounding errors got in the way.
    Unproven,
}

#[derive(Clone)]
struct Node {
    machines: Vec<MachineId>,
    tried: usize,
}

impl OrderProver {
    pub(super) fn new(setup: &Setup) -> Self {
        let model = &setup.model;
        let most = if model.order_can_matter { FEW_TASKS } else { MOST_TASKS_IN_ONE_ORDER };
        Self {
            facts: (model.levels.len() <= most).then(|| Rc::new(Facts::new(model))),
            ideal: Point {
                makespan: setup.bounds.makespan,
                cost: setup.bounds.least_cost(model, f64::INFINITY),
            },
            allotment: Allotment::new(model),
            path: Vec::new(),
            cases: Cases::default(),
            eager: None,
            pass: None,
            began_at: 0,
            sliding: Vec::new(),
            returning: Vec::new(),
            ending: None,
        }
    }

    pub(super) fn step(&mut self, setup: &Setup, builder: &mut Builder, state: &mut State) {
        let Some(facts) = self.facts.clone() else {
            self.ending = Some(Ending::Unproven);
            return;
        };
        builder.effort = 0;
        while builder.effort < STEP_EFFORT && self.ending.is_none() {
            if !self.cases.is_done() {
                self.cases.step(&self.allotment, builder, state);
                if self.cases.is_done() && self.cases.has_slid {
                    self.sliding.push(self.allotment.machines[..].into());
                    self.eager = (self.pass == Some(0)).then(|| EagerOrders::new(&setup.model));
                }
            } else if let Some(eager) = &mut self.eager {
                builder.effort += eager::EFFORT + setup.model.levels.len();
                if !eager.step(&facts, &self.allotment, state) {
                    self.eager = None;
                }
            } else if !self.path.is_empty() {
                self.visit_next(setup, &facts, builder, state);
            } else if let Some(machines) = self.returning.pop() {
                self.allotment = Allotment::new(&setup.model);
                machines.iter().for_each(|&machine| self.allotment.push(machine));
                if self.allotment.may_gain(&setup.model, &facts, &state.front, &mut builder.effort) {
                    self.cases.begin(&setup.model, &facts, &self.allotment);
                }
            } else {
                self.begin_pass(setup, &facts, state);
            }
        }
    }

    /// From then on, any point that polishing adds would call for another pass.
    pub(super) fn is_settling(&self) -> bool {
        self.pass > Some(0)
    }

    /// A point that is as good as the bounds needs no search.
    pub(super) fn look_at(&mut self, state: &State) {
        if state.front.covering(self.ideal).is_some() {
            self.ending = Some(Ending::Proven);
        }
    }

    fn begin_pass(&mut self, setup: &Setup, facts: &Facts, state: &State) {
        let has_changed = state.front.solutions().iter().any(|solution| solution.step > self.began_at);
        self.began_at = state.counters.schedules;
        self.pass = Some(self.pass.map_or(0, |pass| pass + 1));
        match self.pass {
            Some(0) => self.open(setup, facts),
            _ if self.cases.has_doubt => self.ending = Some(Ending::Unproven),
            _ if self.sliding.is_empty() => self.ending = Some(Ending::Proven),
            _ if !has_changed => self.ending = Some(Ending::Sliding),
            _ => self.returning = std::mem::take(&mut self.sliding),
        }
    }

    fn visit_next(&mut self, setup: &Setup, facts: &Facts, builder: &mut Builder, state: &mut State) {
        let model = &setup.model;
        let depth = self.path.len() - 1;
        while self.allotment.machines.len() > depth {
            self.allotment.pop();
        }
        let node = &mut self.path[depth];
        let Some(&machine) = node.machines.get(node.tried) else {
            self.path.pop();
            return;
        };
        node.tried += 1;
        state.counters.visited += 1;
        self.allotment.push(machine);
        if !self.allotment.may_gain(model, facts, &state.front, &mut builder.effort) {
            state.counters.pruned += 1;
        } else if depth + 1 < model.levels.len() {
            builder.effort += model.levels[depth + 1].choices.len();
            self.open(setup, facts);
        } else if model.order_can_matter {
            self.cases.begin(model, facts, &self.allotment);
            builder.effort += 20 * model.levels.len();
        } else {
            state.offer(model.point(&self.allotment.machines), &self.allotment.machines, Stage::Proof);
            builder.effort += 20 * model.levels.len() + 4 * model.tariffs.len();
        }
    }

    /// Lists the machines that the next task must try.
    fn open(&mut self, setup: &Setup, facts: &Facts) {
        let Setup { model, symmetry, .. } = setup;
        let Allotment { machines: earlier, in_use, .. } = &self.allotment;
        let depth = earlier.len();
        let is_needed = |&&kind: &&MachineId| {
            let is_spare = || {
                symmetry.skips_unused(kind, model.levels.len() - depth, |other| in_use[other.index()] == 0)
            };
            setup.is_worthwhile[kind.index()] && (in_use[kind.index()] > 0 || !is_spare())
        };
        let copies = |&kind: &MachineId| {
            let further = if model.cluster.is_elastic(kind) { in_use[kind.index()] } else { 0 };
            (0..=further).map(move |copy| model.cluster.copy_of(kind, copy))
        };
        // Copies of a task go to machines of rising rank; any other way only changes their places.
        let rank = |machine: MachineId| (symmetry.ranks[model.cluster.kind(machine).index()], machine);
        let is_in_order =
            |&machine: &MachineId| !facts.is_copy[depth] || rank(machine) >= rank(earlier[depth - 1]);
        let machines =
            model.levels[depth].choices.iter().filter(is_needed).flat_map(copies).filter(is_in_order);
        self.path.push(Node { machines: machines.collect(), tried: 0 });
    }

    /// The share of the ways to give the tasks machines that this pass is through.
    pub fn progress(&self) -> f64 {
        let through = |below: f64, node: &Node| {
            (node.tried.max(1) as f64 - 1.0 + below) / node.machines.len().max(1) as f64
        };
        self.path.iter().rev().fold(0.0, through)
    }

    pub(super) fn footprint(&self) -> usize {
        16 * self.sliding.len()
            + self.cases.footprint()
            + self.path.iter().map(|node| 100 + size_of_val(&node.machines[..])).sum::<usize>()
    }
}
