//! Critical Path on a Processor (CPOP): the longest chain stays on one machine, so its data never travels.
//!
//! From Topcuoglu, Hariri and Wu, "Performance-Effective and Low-Complexity Task Scheduling for Heterogeneous
//! Computing".

use super::heft::{upward_rank, upward_rank_meaning};
use super::numbers::bare;
use super::ranking::{Line, RankedScheduling, Ranking, earliest_finish};
use crate::base::number::less;
use crate::base::wording::Wording;
use crate::base::words::first_of;
use crate::labs::Policy;
use crate::labs::plan::model::{Model, Order};
use crate::labs::plan::run::list::{Candidate, ListSchedule, Pick};
use crate::labs::plan::run::solver::Solver;
use crate::picture::step_table::{Cell, Column, Verdict};
use crate::scenario::MachineId;
use std::iter::successors;
use std::rc::Rc;

pub(super) const POLICY: Policy = Policy {
    name: "cpop",
    summary: say!(const "Keeps the critical path on one machine, and gives the other tasks their earliest finish. It ignores cost."),
    start: |cluster| Solver::start(cluster, Order::Ranked, begin),
};

const PSEUDOCODE: &[(Line, Wording)] = &[
    (Line::Rank, say!(const "give each task a priority: its upward rank plus its downward rank")),
    (
        Line::FindPath,
        say!(const "follow the highest priority from the beginning to the end: the critical path"),
    ),
    (Line::ChooseMachine, say!(const "choose the machine on which that path takes the least time")),
    (Line::Repeat, say!(const "while a task is unplaced, take the ready one of the highest priority")),
    (
        Line::PlaceCritical,
        say!(const "  if it is on the critical path, place it in the first gap on that machine"),
    ),
    (Line::Place, say!(const "  otherwise, place it in the gap where it finishes first")),
];

const MOST_NAMED: usize = 6;

struct Cpop {
    upward: Vec<f64>,
    downward: Vec<f64>,
    priorities: Vec<f64>,
    /// Rising levels.
    path: Vec<usize>,
    machine: MachineId,
    /// Those of the path that the machine may run.
    pinned: Vec<usize>,
}

fn begin(model: &Rc<Model>) -> RankedScheduling {
    let upward = model.upward_ranks();
    let downward = model.downward_ranks();
    let priorities = upward.iter().zip(&downward).map(|(up, down)| up + down).collect();
    // The first level has the highest upward rank.
    let path: Vec<usize> =
        successors(Some(0), |&task| Some(model.critical_successor(task, &upward)?.0)).collect();
    let machine = quickest_machine(model, &path);
    let pinned = path.iter().copied().filter(|&task| model.levels[task].admits(machine)).collect();
    let cpop = Cpop { upward, downward, priorities, path, machine, pinned };
    RankedScheduling::new(cpop, ListSchedule::filling_gaps(model))
}

/// Of the machines that may run the most tasks of the path, the first that takes the least time for them.
fn quickest_machine(model: &Model, path: &[usize]) -> MachineId {
    let offer = |machine: MachineId| {
        let times =
            path.iter().map(|&task| model.levels[task].seconds_on(machine)).filter(|time| time.is_finite());
        (machine, times.clone().count(), times.sum::<f64>())
    };
    let quickest = model.cluster.machines().map(offer).reduce(|best, next| {
        if next.1 > best.1 || (next.1 == best.1 && less(next.2, best.2)) { next } else { best }
    });
    quickest.expect("a task has a machine").0
}

impl Cpop {
    fn is_pinned(&self, task: usize) -> bool {
        self.pinned.binary_search(&task).is_ok()
    }
}

impl Ranking for Cpop {
    fn priorities(&self) -> &[f64] {
        &self.priorities
    }

    fn pick(&self, schedule: &ListSchedule, task: usize) -> Pick {
        let earliest = earliest_finish(schedule, task);
        let is_pin = |it: &Candidate| self.is_pinned(task) && it.placement.machine == self.machine;
        Pick { chosen: earliest.candidates.iter().position(is_pin).unwrap_or(earliest.chosen), ..earliest }
    }

    fn pseudocode(&self) -> &'static [(Line, Wording)] {
        PSEUDOCODE
    }

    fn title(&self) -> String {
        say!("Priorities and earliest finishes")
    }

    fn columns(&self) -> Vec<Column> {
        vec![
            Column::number(say!("Up")).meaning(upward_rank_meaning()),
            Column::number(say!("Down")).meaning(say!(
                "Downward rank: the longest way from the beginning to its start, in mean times and mean transfers"
            )),
            Column::number(say!("Priority")).meaning(say!("The sum of both ranks. A star marks the critical path")),
        ]
    }

    fn cells(&self, model: &Model, level: usize) -> Vec<Cell> {
        let task = model.cluster.task_name(model.levels[level].task);
        let [up, down, sum] =
            [&self.upward, &self.downward, &self.priorities].map(|ranks| bare(ranks[level]));
        let priority = if self.path.binary_search(&level).is_ok() {
            let working = say!("{task} is on the critical path: {up} + {down} = {sum}.", task, up, down, sum);
            Cell::new(format!("★ {sum}"), working).judged(Verdict::Decides)
        } else {
            Cell::new(sum.clone(), say!("Priority of {task}: {up} + {down} = {sum}.", task, up, down, sum))
        };
        vec![upward_rank(model, &self.upward, level), down.into(), priority]
    }

    fn opening(&self, model: &Model) -> (Line, String) {
        let names =
            self.path.iter().take(MOST_NAMED).map(|&task| model.cluster.task_name(model.levels[task].task));
        let path = first_of(names, self.path.len());
        let machine = model.cluster.machine_name(self.machine);
        let time = bare(self.pinned.iter().map(|&task| model.levels[task].seconds_on(self.machine)).sum());
        let sentence = if self.pinned.len() == self.path.len() {
            say!(
                "The critical path is {path}. It goes to {machine}, where it takes the least time: {time} s.",
                path,
                machine,
                time
            )
        } else {
            say!(
                "The critical path is {path}. No machine may run all of it, so {machine} takes what it may: {time} s.",
                path,
                machine,
                time
            )
        };
        (Line::ChooseMachine, sentence)
    }

    fn explain(&self, level: usize, task: &str, machine: &str, finish: &str) -> (Line, String) {
        let priority = bare(self.priorities[level]);
        if self.is_pinned(level) {
            let sentence = say!(
                "{task} is the ready task of the highest priority, {priority}. It goes to {machine} and finishes at {finish} s, because it is on the critical path.",
                task,
                priority,
                machine,
                finish
            );
            return (Line::PlaceCritical, sentence);
        }
        let sentence = say!(
            "{task} is the ready task of the highest priority, {priority}. It goes to {machine} and finishes at {finish} s, because it finishes no sooner anywhere else.",
            task,
            priority,
            machine,
            finish
        );
        (Line::Place, sentence)
    }
}
