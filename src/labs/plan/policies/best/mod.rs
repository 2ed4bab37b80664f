//! The tuned search. It packs the tasks under a sweep of deadlines for a first front, and then shares its
//! steps between polishing that front and proving it, until it is proven or both have had their share.

mod pack;
mod polish;
mod proof;
mod repack;
mod reroute;
mod setup;
mod sums;

pub use pack::Aim;
pub use setup::FEW_TASKS;

use crate::base::wording::Wording;
use crate::labs::Policy;
use crate::labs::plan::model::{Model, Order};
use crate::labs::plan::run::front::Front;
use crate::labs::plan::run::results::{Proof, Stage};
use crate::labs::plan::run::solver::{Method, Solver, State};
use crate::schedule::Point;
use polish::Polisher;
use proof::Prover;
use setup::{STEP_EFFORT, Setup};
use std::rc::Rc;

pub(super) const POLICY: Policy = Policy {
    name: "best",
    summary: say!(const "Exact where it can be, and near a lower bound where it cannot."),
    start: |cluster| Solver::start(cluster, Order::Ranked, TunedSearch::new),
};

#[derive(Clone, Copy, PartialEq)]
pub enum Line {
    EachDeadline,
    Pack,
    TakeTurns,
    Polish,
    Prove,
}

pub(crate) const PSEUDOCODE: [(Line, Wording); 5] = [
    (Line::EachDeadline, say!(const "Pack: for each of many deadlines")),
    (Line::Pack, say!(const "  give each task, longest first, to the cheapest machine that is in time")),
    (Line::TakeTurns, say!(const "Refine: until the front is proven, or the steps are spent, take turns to")),
    (Line::Polish, say!(const "  polish: move a few tasks of one point, and keep what helps")),
    (
        Line::Prove,
        say!(const "  prove: find the cheapest schedule that is faster than the last proven point"),
    ),
];

/// The exact search gives up after this many steps, or on a front that would fill the memory.
const PROOF_STEPS: u64 = 60_000;
const PROOF_STEPS_FOR_MANY_TASKS: u64 = 4_000;
const MOST_PROVEN_POINTS: usize = 250_000;
/// Polishing and the proof share each round of this many steps.
const ROUND: u64 = 8;
const FEWEST_QUICK_STEPS: usize = 4;
const MOST_QUICK_STEPS: usize = 500;

#[derive(Clone)]
pub struct TunedSearch {
    pub setup: Rc<Setup>,
    pub prover: Prover,
    pub latest: Option<Step>,
    packed: usize,
    polisher: Polisher,
    is_thinned: bool,
}

#[derive(Clone, Copy)]
pub enum Step {
    Packed(Aim, Point),
    /// For this deadline, or else for speed.
    Polished(Option<f64>),
    Searched,
}

impl Method for TunedSearch {
    fn step(&mut self, state: &mut State) {
        self.latest = Some(if let Some(&aim) = self.setup.aims.get(self.packed) {
            self.pack(aim, state)
        } else if self.may_prove(&state.front) && self.is_proofs_turn() {
            self.prover.step(&self.setup, state);
            Step::Searched
        } else {
            Step::Polished(self.polisher.step(&self.setup, state))
        });
        if !self.has_few_tasks() && state.front.solutions().len() > self.setup.most_points {
            state.front.thin(&self.setup.deadlines);
            self.is_thinned = true;
        }
        if self.is_exhausted() {
            state.finish(state.exhaustive_proof());
        } else if self.polisher.is_done && !self.may_prove(&state.front) {
            state.finish(Proof::Heuristic);
        }
    }

    fn effort(&self, _: &Model) -> usize {
        STEP_EFFORT
    }

    fn footprint(&self) -> usize {
        let model = &self.setup.model;
        100 * (model.levels.len() + model.tariffs.len())
    }
}

impl TunedSearch {
    fn new(model: &Rc<Model>) -> Self {
        let setup = Rc::new(Setup::new(model.clone()));
        let polisher = Polisher::new(&setup);
        let prover = Prover::new(&setup);
        Self { setup, packed: 0, polisher, prover, is_thinned: false, latest: None }
    }

    fn pack(&mut self, aim: Aim, state: &mut State) -> Step {
        let (point, machines) = pack::pack(&self.setup.model, &self.setup.bounds, aim);
        state.offer(point, &machines, Stage::Packing);
        self.packed += 1;
        state.status.ends_stage = self.packed == self.setup.aims.len();
        Step::Packed(aim, point)
    }

    /// The likelier the proof is to end, the more of a round it gets.
    fn is_proofs_turn(&self) -> bool {
        let share = match self.has_few_tasks() {
            true if self.setup.is_simple() => ROUND - 1,
            true => ROUND / 2,
            false => 1,
        };
        (self.prover.steps + self.polisher.steps) % ROUND < share || self.polisher.is_done
    }

    fn may_prove(&self, front: &Front) -> bool {
        !self.is_thinned
            && self.setup.model.fleet.is_simple()
            && self.prover.steps < self.proof_steps()
            && front.solutions().len() < MOST_PROVEN_POINTS
    }

    fn proof_steps(&self) -> u64 {
        if self.has_few_tasks() { PROOF_STEPS } else { PROOF_STEPS_FOR_MANY_TASKS }
    }

    pub(crate) fn has_few_tasks(&self) -> bool {
        self.setup.model.levels.len() <= FEW_TASKS
    }

    /// Whether the exact search has ended, and the front holds all that it found.
    pub(crate) fn is_exhausted(&self) -> bool {
        self.prover.is_done && !self.is_thinned
    }

    /// The run ends by this step, with a proof or without.
    pub fn most_steps(&self, front: &Front) -> u64 {
        let proof_steps = if self.may_prove(front) { self.proof_steps() } else { self.prover.steps };
        self.setup.aims.len() as u64 + self.polisher.most_steps + proof_steps
    }
}

/// The front after a few hundredths of a second of this search. The model must have a task.
pub(super) fn quick_front(model: Model) -> Front {
    let pairs = model.levels.len() * model.tariffs.len();
    let steps = (MOST_QUICK_STEPS * STEP_EFFORT / pairs).clamp(FEWEST_QUICK_STEPS, MOST_QUICK_STEPS);
    let mut state = State::new(model);
    let mut search = TunedSearch::new(&state.model);
    for _ in 0..steps {
        if !state.status.is_finished {
            search.step(&mut state);
        }
    }
    state.front
}
