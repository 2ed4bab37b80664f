//! Checks a schedule against its scenario.
//!
//! It shares no logic with any policy: it knows only the scenario's definitions of eligibility and run
//! time, and works out the rest again from the runs.

use super::{Run, Schedule};
use crate::base::number::{equal, less};
use crate::scenario::{Cluster, MachineId, TaskId};

#[derive(Clone, Debug, PartialEq)]
pub enum Violation {
    /// A task or machine that the scenario does not have.
    UnknownId,
    /// Each task must appear once, as a run or as unscheduled.
    Appearances {
        task: TaskId,
        count: usize,
    },
    /// It is listed as unscheduled, but some machine could run it.
    WronglyUnscheduled(TaskId),
    Ineligible(TaskId),
    /// It starts before 0, or does not last as long as the scenario says.
    WrongTimes(TaskId),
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

/// Everything that is wrong with a schedule in which machines run one task at a time.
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
    for left in &schedule.unscheduled {
        if cluster.machines().any(|machine| can_run(left.task, machine)) {
            violations.push(Violation::WronglyUnscheduled(left.task));
        }
    }
    for run in &schedule.runs {
        let lasts = |seconds| run.start >= 0.0 && equal(run.start + seconds, run.finish);
        if !can_run(run.task, run.machine) {
            violations.push(Violation::Ineligible(run.task));
        } else if !cluster.seconds(run.task, run.machine).is_some_and(lasts) {
            violations.push(Violation::WrongTimes(run.task));
        }
    }
    violations.extend(overlaps(&schedule.runs));
    violations.extend(wrong_totals(cluster, schedule));
    violations
}

fn overlaps(runs: &[Run]) -> Vec<Violation> {
    let mut runs = runs.to_vec();
    runs.sort_by(|a, b| {
        a.machine.cmp(&b.machine).then(a.start.total_cmp(&b.start)).then(a.finish.total_cmp(&b.finish))
    });
    runs.windows(2)
        .filter(|pair| pair[0].machine == pair[1].machine && less(pair[1].start, pair[0].finish))
        .map(|pair| Violation::Overlap {
            machine: pair[0].machine,
            first: pair[0].task,
            second: pair[1].task,
        })
        .collect()
}

fn wrong_totals(cluster: &Cluster, schedule: &Schedule) -> impl Iterator<Item = Violation> {
    let makespan = schedule.runs.iter().map(|run| run.finish).fold(0.0, f64::max);
    let mut busy = vec![0.0; cluster.machines().len()];
    for run in &schedule.runs {
        busy[run.machine.index()] += run.finish - run.start;
    }
    let cost = cluster
        .machines()
        .map(|machine| busy[machine.index()] / 3600.0 * cluster.machine(machine).price)
        .sum();
    let wrong_makespan =
        (!equal(makespan, schedule.point.makespan)).then_some(Violation::WrongMakespan { actual: makespan });
    wrong_makespan
        .into_iter()
        .chain((!equal(cost, schedule.point.cost)).then_some(Violation::WrongCost { actual: cost }))
}
