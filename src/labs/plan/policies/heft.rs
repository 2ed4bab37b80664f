//! Heterogeneous Earliest Finish Time (HEFT).
//!
//! From Topcuoglu, Hariri and Wu, "Performance-Effective and Low-Complexity Task Scheduling for Heterogeneous
//! Computing".

use super::numbers::bare;
use super::ranking::{Line, RankedScheduling, Ranking};
use crate::base::wording::Wording;
use crate::labs::Policy;
use crate::labs::plan::model::{Model, Order};
use crate::labs::plan::run::list::ListSchedule;
use crate::labs::plan::run::solver::Solver;
use crate::picture::step_table::{Cell, Column};
use std::rc::Rc;

pub(super) const POLICY: Policy = Policy {
    name: "heft",
    summary: say!(const "Takes tasks by upward rank, each to the machine where it finishes first. It ignores cost."),
    start: |cluster| Solver::start(cluster, Order::Ranked, begin),
};

const PSEUDOCODE: &[(Line, Wording)] = &[
    (
        Line::Rank,
        say!(const "rank each task: its mean time, plus the most that a successor's mean transfer and rank come to"),
    ),
    (Line::Repeat, say!(const "for each task, by falling rank")),
    (Line::Weigh, say!(const "  on each machine, find the first gap that holds it once its data is there")),
    (Line::Place, say!(const "  place it where it finishes first")),
];

fn begin(model: &Rc<Model>) -> RankedScheduling {
    RankedScheduling::new(Heft { ranks: model.upward_ranks() }, ListSchedule::filling_gaps(model))
}

struct Heft {
    ranks: Vec<f64>,
}

impl Ranking for Heft {
    fn priorities(&self) -> &[f64] {
        &self.ranks
    }

    fn pseudocode(&self) -> &'static [(Line, Wording)] {
        PSEUDOCODE
    }

    fn title(&self) -> String {
        say!("Ranks and earliest finishes")
    }

    fn columns(&self) -> Vec<Column> {
        vec![Column::number(say!("Rank")).meaning(upward_rank_meaning())]
    }

    fn cells(&self, model: &Model, task: usize) -> Vec<Cell> {
        vec![upward_rank(model, &self.ranks, task)]
    }

    fn opening(&self, model: &Model) -> (Line, String) {
        let task = model.cluster.task_name(model.levels[0].task);
        let sentence = say!(
            "Each task is ranked by the longest way from it to the end, in mean times. {task} is first, with {rank}.",
            task,
            rank = bare(self.ranks[0])
        );
        (Line::Rank, sentence)
    }

    fn explain(&self, level: usize, task: &str, machine: &str, finish: &str) -> (Line, String) {
        let sentence = say!(
            "{task} has the highest rank left, {rank}. It goes to {machine} and finishes at {finish} s, because it finishes no sooner anywhere else.",
            task,
            rank = bare(self.ranks[level]),
            machine,
            finish
        );
        (Line::Place, sentence)
    }
}

pub(super) fn upward_rank_meaning() -> String {
    say!("Upward rank: the longest way from its start to the end, in mean times and mean transfers")
}

pub(super) fn upward_rank(model: &Model, ranks: &[f64], level: usize) -> Cell {
    let name = |level: usize| model.cluster.task_name(model.levels[level].task);
    let rank = bare(ranks[level]);
    let working = match model.critical_successor(level, ranks) {
        None => {
            say!("Nothing waits for {task}, so its rank is its mean time, {rank}.", task = name(level), rank)
        }
        Some((successor, transfer)) => say!(
            "Rank of {task}: mean time {mean} + mean transfer {transfer} + rank of {successor} {rest} = {rank}.",
            task = name(level),
            mean = bare(model.levels[level].mean()),
            transfer = bare(transfer),
            successor = name(successor),
            rest = bare(ranks[successor]),
            rank
        ),
    };
    Cell::new(rank, working)
}
