//! The tuned search. It packs the tasks under a sweep of deadlines for a first front, and then shares its
//! steps between polishing that front and proving it, until it is proven or both have had their share.

mod account;
mod gap;
mod pack;
mod polish;
mod proof;
mod repack;
mod reroute;
mod setup;
mod sums;

pub use gap::Gap;

use super::front::Front;
use super::model::{Model, Order};
use super::solver::{self, Account, Board, Method};
use super::{Proof, Stage};
use crate::base::words::grouped;
use crate::labs::Policy;
use crate::schedule::Point;
use polish::Polisher;
use proof::Prover;
use setup::{FEW_TASKS, Setup};
use std::rc::Rc;

pub const POLICY: Policy = Policy {
    name: "best",
    summary: say!(const "Exact where it can be, and near a lower bound where it cannot."),
    start: |cluster| Ok(solver::start(Model::new(cluster, Order::Ranked)?, Search::new)),
};

/// About how many times a step looks at a task on a machine.
const STEP_EFFORT: usize = 40_000;
/// The exact search gives up after this many steps, or on a front that would fill the memory.
const PROOF_STEPS: u64 = 60_000;
const PROOF_STEPS_FOR_MANY_TASKS: u64 = 4_000;
const MOST_PROVEN_POINTS: usize = 250_000;

#[derive(Clone)]
struct Search {
    setup: Rc<Setup>,
    packed: usize,
    polisher: Polisher,
    prover: Prover,
    is_thinned: bool,
    latest: Option<Move>,
}

/// What a step did.
#[derive(Clone, Copy)]
enum Move {
    Packed(pack::Aim, Point),
    /// For this deadline, or else for speed.
    Polished(Option<f64>),
    Searched,
}

impl Search {
    fn new(model: &Rc<Model>) -> Self {
        let setup = Rc::new(Setup::new(model.clone()));
        let (polisher, prover) = (Polisher::new(&setup), Prover::new(&setup));
        Self { setup, packed: 0, polisher, prover, is_thinned: false, latest: None }
    }

    fn has_few_tasks(&self) -> bool {
        self.setup.model.levels.len() <= FEW_TASKS
    }

    fn is_proven(&self) -> bool {
        self.prover.is_done && !self.is_thinned
    }

    fn proof_steps(&self) -> u64 {
        if self.has_few_tasks() { PROOF_STEPS } else { PROOF_STEPS_FOR_MANY_TASKS }
    }

    fn may_prove(&self, front: &Front) -> bool {
        !self.is_thinned
            && self.prover.steps < self.proof_steps()
            && front.solutions().len() < MOST_PROVEN_POINTS
    }

    /// Of every eight steps, how many go to the proof: the more, the likelier it is to end.
    fn proof_share(&self) -> u64 {
        match self.has_few_tasks() {
            true if self.setup.is_simple() => 7,
            true => 4,
            false => 1,
        }
    }

    fn refine(&mut self, board: &mut Board) -> Move {
        let is_proofs_turn = (self.prover.steps + self.polisher.steps) % 8 < self.proof_share();
        if self.may_prove(&board.front) && (is_proofs_turn || self.polisher.is_done) {
            self.prover.step(&self.setup, board);
            Move::Searched
        } else {
            Move::Polished(self.polisher.step(&self.setup, board))
        }
    }
}

impl Method for Search {
    const STAGES: &[&str] = &["Pack", "Refine"];

    fn step(&mut self, board: &mut Board) {
        let aim = self.setup.aims.get(self.packed);
        self.latest = Some(match aim {
            Some(&aim) => {
                let (point, machines) = pack::pack(&self.setup.model, &self.setup.bounds, aim);
                board.offer(point, &machines, Stage::Packing);
                self.packed += 1;
                board.status.ends_stage = self.packed == self.setup.aims.len();
                Move::Packed(aim, point)
            }
            None => self.refine(board),
        });
        if !self.has_few_tasks() && board.front.solutions().len() > self.setup.most_points {
            board.front.thin(&self.setup.deadlines);
            self.is_thinned = true;
        }
        if self.is_proven() {
            board.finish(Proof::of_exhausting(&board.model));
        } else if self.polisher.is_done && !self.may_prove(&board.front) {
            board.finish(Proof::Heuristic);
        }
    }

    fn effort(&self, _: &Model) -> usize {
        STEP_EFFORT
    }

    fn footprint(&self) -> usize {
        let model = &self.setup.model;
        100 * (model.levels.len() + model.tariffs.len())
    }

    fn account(&self, board: &Board) -> Account {
        account::write(self, board)
    }

    fn gap(&self, board: &Board) -> Option<Gap> {
        Gap::new(&self.setup, &board.front).filter(|_| board.proof != Proof::Proven)
    }

    fn note(&self) -> Option<String> {
        let most = grouped(self.setup.most_points);
        (!self.has_few_tasks() && !self.is_proven()).then(|| {
            format!("With more than {FEW_TASKS} tasks, the front is thinned to at most {most} points.")
        })
    }
}

/// The front after a few hundredths of a second of this search. The model must have a task.
pub fn quick_front(model: Model) -> Front {
    let steps = (500 * STEP_EFFORT / (model.levels.len() * model.tariffs.len())).clamp(4, 500);
    let mut board = Board::new(Rc::new(model));
    let mut search = Search::new(&board.model);
    for _ in 0..steps {
        if !board.status.is_finished {
            search.step(&mut board);
        }
    }
    board.front
}
