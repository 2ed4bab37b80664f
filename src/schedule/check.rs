//! Checks a schedule against its scenario.
//!
//! It shares no logic with any policy: it knows only the scenario's definitions of eligibility, run
//! time and precedence, and works out the rest again from the runs.

use super::{Run, Schedule};
use crate::base::instant::{earlier, same_instant};
use crate::base::number::equal;
use crate::scenario::{Cluster, MachineId, Precedence, TaskId};

#[derive(Clone, Debug, PartialEq)]
pub enum Violation {
    /// A task or machine that the scenario does not have.
    UnknownId,
    /// Each task must appear once, as a run or as unscheduled.
    Appearances {
        task: TaskId,
        count: usize,
    },
    /// It is listed as unscheduled, but some machine could run it, and it waits for no unscheduled task.
    WronglyUnscheduled(TaskId),
    Ineligible(TaskId),
    /// It starts before 0, or does not last as long as the scenario says.
    WrongTimes(TaskId),
    /// It starts before its machine has booted.
    BeforeBoot(TaskId),
    /// It starts before a task that it waits for is done.
    BeforePredecessor(TaskId),
    Overlap {
        machine: MachineId,
        first: TaskId,
        second: TaskId,
    },
    WrongMakespan {
        actual: f64,
    },
    WrongCost {
        actual: f64,
    },
}

/// Everything that is wrong with a schedule in which machines run one task at a time. A run begins
/// with the transfer of its task's input.
pub fn check(cluster: &Cluster, schedule: &Schedule) -> Vec<Violation> {
    let listed =
        || schedule.runs.iter().map(|run| run.task).chain(schedule.unscheduled.iter().map(|left| left.task));
    if listed().any(|task| task.index() >= cluster.tasks().len())
        || schedule.runs.iter().any(|run| run.machine.index() >= cluster.machines().len())
    {
        return vec![Violation::UnknownId];
    }
    let mut appearances = vec![0; cluster.tasks().len()];
    listed().for_each(|task| appearances[task.index()] += 1);
    let miscounted = cluster.tasks().zip(appearances).filter(|&(_, count)| count != 1);
    let mut violations: Vec<_> =
        miscounted.map(|(task, count)| Violation::Appearances { task, count }).collect();

    let can_run =
        |task, machine| cluster.obstacle(task, machine).is_none() && cluster.seconds(task, machine).is_some();
    let ready = ready_times(cluster, &schedule.runs);
    for left in schedule.unscheduled.iter().filter(|left| ready[cluster.task_row(left.task)].is_finite()) {
        if cluster.machines().any(|machine| can_run(left.task, machine)) {
            violations.push(Violation::WronglyUnscheduled(left.task));
        }
    }
    for run in &schedule.runs {
        let ready = ready[cluster.task_row(run.task)];
        if !can_run(run.task, run.machine) {
            violations.push(Violation::Ineligible(run.task));
        } else if run.start < 0.0 || due_seconds(cluster, run).is_none() {
            violations.push(Violation::WrongTimes(run.task));
        } else if earlier(run.start, cluster.machine(run.machine).startup) {
            violations.push(Violation::BeforeBoot(run.task));
        } else if ready.is_infinite() || earlier(run.start, ready) {
            violations.push(Violation::BeforePredecessor(run.task));
        }
    }
    violations.extend(overlaps(&schedule.runs));
    violations.extend(wrong_totals(cluster, schedule));
    violations
}

/// The run's length by the scenario, if it does last that long.
fn due_seconds(cluster: &Cluster, run: &Run) -> Option<f64> {
    let bandwidth = cluster.machine(run.machine).bandwidth.unwrap_or(f64::INFINITY);
    let seconds = cluster.task(run.task).size / bandwidth + cluster.seconds(run.task, run.machine)?;
    same_instant(run.start + seconds, run.finish).then_some(seconds)
}

/// By row: when all that it waits for is done. Infinite if some of that never runs.
fn ready_times(cluster: &Cluster, runs: &[Run]) -> Vec<f64> {
    let mut done_at = vec![f64::INFINITY; cluster.tasks().len()];
    runs.iter().for_each(|run| done_at[run.task.index()] = run.finish);
    let precedence = Precedence::new(cluster);
    let ready_at = |row| precedence.predecessors(row).map(|task| done_at[task.index()]).fold(0.0, f64::max);
    (0..cluster.scenario().tasks.len()).map(ready_at).collect()
}

/// A machine in use is billed for its boot and its runs, in whole steps.
fn bill(cluster: &Cluster, machine: MachineId, running: f64) -> f64 {
    let machine = cluster.machine(machine);
    let mut seconds = machine.startup + running;
    if (seconds / machine.billing).is_finite() {
        let steps = seconds / machine.billing;
        seconds = machine.billing * if equal(steps, steps.round()) { steps.round() } else { steps.ceil() };
    }
    seconds / 3600.0 * machine.price
}

fn overlaps(runs: &[Run]) -> Vec<Violation> {
    let mut runs = runs.to_vec();
    runs.sort_by(|a, b| {
        a.machine.cmp(&b.machine).then(a.start.total_cmp(&b.start)).then(a.finish.total_cmp(&b.finish))
    });
    runs.windows(2)
        .filter(|pair| pair[0].machine == pair[1].machine && earlier(pair[1].start, pair[0].finish))
        .map(|pair| Violation::Overlap {
            machine: pair[0].machine,
            first: pair[0].task,
            second: pair[1].task,
        })
        .collect()
}

fn wrong_totals(cluster: &Cluster, schedule: &Schedule) -> impl Iterator<Item = Violation> {
    let makespan = schedule.runs.iter().map(|run| run.finish).fold(0.0, f64::max);
    let mut busy = vec![None; cluster.machines().len()];
    for run in &schedule.runs {
        // The difference of two late instants has lost the digits that a short run needs.
        *busy[run.machine.index()].get_or_insert(0.0) +=
            due_seconds(cluster, run).unwrap_or(run.finish - run.start);
    }
    let cost =
        cluster.machines().filter_map(|machine| Some(bill(cluster, machine, busy[machine.index()]?))).sum();
    let wrong_makespan =
        (!equal(makespan, schedule.point.makespan)).then_some(Violation::WrongMakespan { actual: makespan });
    wrong_makespan
        .into_iter()
        .chain((!equal(cost, schedule.point.cost)).then_some(Violation::WrongCost { actual: cost }))
}
