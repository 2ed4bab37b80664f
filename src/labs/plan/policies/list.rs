//! List scheduling: no machine waits while there is a task that it could start.
//!
//! From Graham, "Bounds on Multiprocessing Timing Anomalies".

use super::rule::{Line, Rule};
use crate::base::number::{less, no_more};
use crate::labs::Policy;
use crate::labs::plan::model::Order;
use crate::labs::plan::run::list::{Candidate, ListSchedule, Pick};
use crate::labs::plan::run::solver::Solver;
use crate::scenario::MachineId;

pub(super) const POLICY: Policy = Policy {
    name: "list",
    summary: say!(const "Whenever a machine is free, it takes the first ready task in the list. It ignores speed and cost."),
    start: |cluster| Solver::start(cluster, Order::Listed, |model| RULE.begin(model)),
};

const RULE: Rule = Rule {
    pseudocode: &[
        (Line::Repeat, say!(const "while a task is unplaced")),
        (Line::Weigh, say!(const "  wait until a machine is free and a task is ready for it")),
        (Line::Place, say!(const "  that machine takes the first such task in the list")),
    ],
    pick,
    title: say!(const "Each machine's next task"),
    sentence,
};

fn pick(schedule: &ListSchedule) -> Pick {
    let ListSchedule { model, partial, .. } = schedule;
    let list: Vec<usize> = schedule.ready_tasks().collect();
    let machines = model.cluster.machines().flat_map(|kind| partial.copies(model, kind));
    let candidates = machines.filter_map(|machine| first_to_start(schedule, &list, machine));
    Pick::lowest(candidates, |candidate| candidate.placement.start)
}

/// The first of the tasks that the machine can start soonest.
fn first_to_start(schedule: &ListSchedule, list: &[usize], machine: MachineId) -> Option<Candidate> {
    let soonest = soonest_start(schedule, machine);
    let mut first: Option<Candidate> = None;
    for &task in list.iter().filter(|&&task| schedule.model.levels[task].admits(machine)) {
        let candidate = schedule.on_machine(task, machine, 0.0);
        if first.is_none_or(|first| less(candidate.placement.start, first.placement.start)) {
            first = Some(candidate);
        }
        if no_more(candidate.placement.start, soonest) {
            break;
        }
    }
    first
}

/// No task can start before this, so the rest of the list need not be read once one does.
fn soonest_start(schedule: &ListSchedule, machine: MachineId) -> f64 {
    let ListSchedule { model, partial, .. } = schedule;
    let now = schedule.placed.last().map_or(0.0, |&(task, _)| schedule.starts[task]);
    if model.fleet.shares_cores { now } else { now.max(partial.load(model, machine).free) }
}

fn sentence(task: &str, machine: &str, finish: &str) -> String {
    say!(
        "{machine} is the first machine that is free for a ready task. It takes {task}, the first such in the list, which finishes at {finish}.",
        task,
        machine,
        finish
    )
}
