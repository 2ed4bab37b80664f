//! Checks a schedule against its scenario.
//!
//! It shares no logic with any policy: it knows only the scenario's definitions of eligibility, run
//! time and precedence, and works out the rest again from the runs.

use super::check_shared::{Breach, Room, Sharing, overfull};
use super::{Run, Schedule};
use crate::base::instant::{earlier, rounding, same_instant};
use crate::base::number::{equal, no_more};
use crate::scenario::{Bill, Cluster, CoreSharing, MachineId, Precedence, TaskId};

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
    /// It starts before its inputs have come from another machine.
    BeforeData(TaskId),
    /// The tasks that share a machine at this time take more of something than it has.
    Overfull {
        machine: MachineId,
        time: f64,
        resource: String,
    },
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

/// Everything that is wrong with a schedule of Plan's. A run begins with the transfer of its task's `size`.
pub fn check(cluster: &Cluster, schedule: &Schedule) -> Vec<Violation> {
    let cluster = &Cluster::new(cluster.scenario().clone()).for_plan();
    let listed =
        || schedule.runs.iter().map(|run| run.task).chain(schedule.unscheduled.iter().map(|left| left.task));
    if listed().any(|task| task.index() >= cluster.tasks().len())
        || schedule.runs.iter().any(|run| !cluster.has_machine(run.machine))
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
    let arrivals = arrivals(cluster, &schedule.runs);
    for (run, arrival) in schedule.runs.iter().zip(arrivals) {
        let ready = ready[cluster.task_row(run.task)];
        if !can_run(run.task, run.machine) {
            violations.push(Violation::Ineligible(run.task));
        } else if run.start < 0.0 || due_seconds(cluster, run).is_none() {
            violations.push(Violation::WrongTimes(run.task));
        } else if earlier(run.start, cluster.machine(run.machine).startup) {
            violations.push(Violation::BeforeBoot(run.task));
        } else if ready.is_infinite() || earlier(run.start, ready) {
            violations.push(Violation::BeforePredecessor(run.task));
        } else if earlier(run.start, arrival) {
            violations.push(Violation::BeforeData(run.task));
        }
    }
    let mut runs = schedule.runs.clone();
    runs.sort_by(|a, b| {
        a.machine.cmp(&b.machine).then(a.start.total_cmp(&b.start)).then(a.finish.total_cmp(&b.finish))
    });
    let by_machine: Vec<&[Run]> = runs.chunk_by(|a, b| a.machine == b.machine).collect();
    for runs in &by_machine {
        match cluster.scenario().plan.sharing {
            CoreSharing::None => violations.extend(overlaps(runs)),
            CoreSharing::Cores => violations.extend(crowding(cluster, runs)),
        }
    }
    violations.extend(wrong_totals(cluster, schedule, &by_machine));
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

/// By run: when the last of its inputs from other machines is there.
fn arrivals(cluster: &Cluster, runs: &[Run]) -> Vec<f64> {
    let mut run_of_task = vec![None; cluster.tasks().len()];
    runs.iter().for_each(|run| run_of_task[run.task.index()] = Some(run));
    let precedence = Precedence::new(cluster);
    let seconds =
        |size: f64, run: &Run| cluster.machine(run.machine).bandwidth.map_or(0.0, |rate| size / rate);
    let arrival = |run: &Run| {
        let inputs = precedence.inputs(cluster.task_row(run.task));
        let sent = inputs.filter_map(|(task, size)| Some((run_of_task[task.index()]?, size)));
        let from_afar = sent.filter(|(sender, _)| sender.machine != run.machine);
        from_afar
            .map(|(sender, size)| sender.finish + seconds(size, sender).max(seconds(size, run)))
            .fold(0.0, f64::max)
    };
    runs.iter().map(arrival).collect()
}

/// The runs are one machine's, by their start. Each is held against the one before it that ends last.
fn overlaps(runs: &[Run]) -> impl Iterator<Item = Violation> {
    let mut holder = runs[0];
    runs[1..].iter().filter_map(move |&run| {
        let first = holder;
        holder = if run.finish > holder.finish { run } else { holder };
        let overlap = Violation::Overlap { machine: run.machine, first: first.task, second: run.task };
        (earlier(run.start, first.finish) && earlier(first.start, run.finish)).then_some(overlap)
    })
}

fn crowding(cluster: &Cluster, runs: &[Run]) -> Option<Violation> {
    let room = Room::Resources { default_slots: None };
    let sharing = Sharing { room, eligibility: true, outages: false, precedence: true, durations: true };
    match overfull(cluster, runs[0].machine, runs, sharing)? {
        Breach::Overfull { machine, time, resource } => Some(Violation::Overfull { machine, time, resource }),
        _ => None,
    }
}

/// The seconds that a machine is paid for after its boot, and the rounding error that they may hold. The runs
/// are its own, by their start.
fn paid_seconds(cluster: &Cluster, runs: &[Run]) -> (f64, f64) {
    let settings = &cluster.scenario().plan;
    let end = runs.iter().map(|run| run.finish).fold(0.0, f64::max);
    if (settings.bill, settings.sharing) == (Bill::Busy, CoreSharing::None) {
        // The difference of two late instants has lost the digits that a short run needs.
        return (
            runs.iter().map(|run| due_seconds(cluster, run).unwrap_or(run.finish - run.start)).sum(),
            0.0,
        );
    }
    let mut idle = 0.0;
    let mut busy_until = runs[0].start;
    for run in runs.iter().filter(|_| settings.bill == Bill::Busy) {
        idle += (run.start - busy_until).max(0.0);
        busy_until = busy_until.max(run.finish);
    }
    (end - runs[0].start - idle, rounding(end) * runs.len() as f64)
}

/// A machine in use is billed for its boot and these seconds, no less than its minimum, in whole steps.
fn bill(cluster: &Cluster, machine: MachineId, paid: f64) -> f64 {
    let machine = cluster.machine(machine);
    let mut seconds = (machine.startup + paid).max(machine.min_billing);
    if (seconds / machine.billing).is_finite() {
        let steps = seconds / machine.billing;
        seconds = machine.billing * if equal(steps, steps.round()) { steps.round() } else { steps.ceil() };
    }
    seconds / 3600.0 * machine.price
}

fn wrong_totals(
    cluster: &Cluster,
    schedule: &Schedule,
    by_machine: &[&[Run]],
) -> impl Iterator<Item = Violation> {
    let makespan = schedule.runs.iter().map(|run| run.finish).fold(0.0, f64::max);
    let [least, cost, most] = [-1.0, 0.0, 1.0].map(|errors| {
        let of_machine = |runs: &&[Run]| {
            let (seconds, error) = paid_seconds(cluster, runs);
            bill(cluster, runs[0].machine, seconds + errors * error)
        };
        by_machine.iter().map(of_machine).sum::<f64>()
    });
    let claimed = schedule.point;
    let is_cost_right = no_more(least, claimed.cost) && no_more(claimed.cost, most);
    let wrong_makespan =
        (!equal(makespan, claimed.makespan)).then_some(Violation::WrongMakespan { actual: makespan });
    wrong_makespan.into_iter().chain((!is_cost_right).then_some(Violation::WrongCost { actual: cost }))
}
