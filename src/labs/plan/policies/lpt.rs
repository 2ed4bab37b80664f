//! Longest Processing Time first (LPT).
//!
//! From Graham, "Bounds on Multiprocessing Timing Anomalies".

use super::numbers::bare;
use super::ranking::{Line, RankedScheduling, Ranking};
use crate::base::wording::Wording;
use crate::labs::Policy;
use crate::labs::plan::model::{Level, Model, Order};
use crate::labs::plan::run::list::ListSchedule;
use crate::labs::plan::run::solver::Solver;
use crate::picture::step_table::{Cell, Column};
use std::rc::Rc;

pub(super) const POLICY: Policy = Policy {
    name: "lpt",
    summary: say!(const "Takes the longest task first, each to the machine where it finishes first. It ignores cost."),
    start: |cluster| Solver::start(cluster, Order::Listed, begin),
};

const PSEUDOCODE: &[(Line, Wording)] = &[
    (Line::Rank, say!(const "find each task's length: its mean time over the machines that may run it")),
    (Line::Repeat, say!(const "while a task is unplaced, take the longest that is ready")),
    (Line::Place, say!(const "  add it to the machine where it finishes first")),
];

fn begin(model: &Rc<Model>) -> RankedScheduling {
    let lengths = model.levels.iter().map(Level::mean).collect();
    RankedScheduling::new(Lpt { lengths }, ListSchedule::new(model))
}

struct Lpt {
    lengths: Vec<f64>,
}

impl Ranking for Lpt {
    fn priorities(&self) -> &[f64] {
        &self.lengths
    }

    fn pseudocode(&self) -> &'static [(Line, Wording)] {
        PSEUDOCODE
    }

    fn title(&self) -> String {
        say!("Lengths and earliest finishes")
    }

    fn columns(&self) -> Vec<Column> {
        vec![Column::number(say!("Length")).meaning(say!("Its mean time over the machines that may run it"))]
    }

    fn cells(&self, _: &Model, task: usize) -> Vec<Cell> {
        vec![bare(self.lengths[task]).into()]
    }

    fn opening(&self, _: &Model) -> (Line, String) {
        (Line::Rank, say!("The tasks are lined up by their length, and none is placed yet."))
    }

    fn explain(&self, level: usize, task: &str, machine: &str, finish: &str) -> (Line, String) {
        let sentence = say!(
            "{task} is the longest ready task, at {length} s. It goes to {machine} and finishes at {finish} s, because it finishes no sooner anywhere else.",
            task,
            length = bare(self.lengths[level]),
            machine,
            finish
        );
        (Line::Place, sentence)
    }
}
