//! What a machine is busy with, and what it charges for that.

use super::Run;
use crate::base::number::{TOLERANCE, less, no_more};
use crate::base::order::Orderable;
use crate::scenario::{Bill, Cluster, CoreSharing, MachineId, Precedence, TaskId};

/// The time that it takes to send a task's input to a machine.
pub(crate) fn transfer_seconds(cluster: &Cluster, task: TaskId, machine: MachineId) -> f64 {
    cluster.machine(machine).bandwidth.map_or(0.0, |bandwidth| cluster.task(task).size / bandwidth)
}

/// Busy time, rounded up to whole billing steps. A rounding error in a sum never buys another step.
pub(crate) fn billed_seconds(busy: f64, billing: f64) -> f64 {
    // A step within the tolerance changes nothing, and dividing by it could overflow.
    if billing <= TOLERANCE * busy || billing == 0.0 {
        return busy;
    }
    let steps = (busy / billing).ceil();
    billing * if no_more(busy / billing, steps - 1.0) { steps - 1.0 } else { steps }
}

/// The seconds that a machine is paid for, by what it does in them.
#[derive(Clone, Copy, Debug, Default)]
pub struct Lease {
    pub boots_at: f64,
    /// When its last task ends.
    pub ends_at: f64,
    pub boot: f64,
    /// It receives a task's `size`, and runs nothing.
    pub transfer: f64,
    /// It runs at least one task.
    pub running: f64,
    /// The gaps between its tasks, if it is rented.
    pub waiting: f64,
    /// What the minimum and the billing step add.
    pub rounding: f64,
}

impl Lease {
    /// The runs are all those of the machine, in any order.
    pub fn new(cluster: &Cluster, machine: MachineId, runs: &[Run]) -> Self {
        let Some(first) = runs.iter().map(|run| run.start).reduce(f64::min) else { return Self::default() };
        let entry = cluster.machine(machine);
        let settings = &cluster.scenario().plan;
        let ends_at = runs.iter().map(|run| run.finish).fold(0.0, f64::max);
        let sending = |run: &Run| transfer_seconds(cluster, run.task, machine);
        let (running, transfer) = if settings.sharing == CoreSharing::Cores {
            let running = union(runs.iter().map(|run| (run.start + sending(run), run.finish)).collect());
            (running, excess(union(runs.iter().map(|run| (run.start, run.finish)).collect()), running))
        } else {
            let running = runs.iter().filter_map(|run| cluster.seconds(run.task, machine));
            (running.sum(), runs.iter().map(sending).sum())
        };
        let is_rented = settings.bill == Bill::Rented;
        let waiting = if is_rented { excess(ends_at, first + running + transfer) } else { 0.0 };
        let boot = entry.startup;
        let used = boot + transfer + running + waiting;
        let rounding = excess(billed_seconds(used.max(entry.min_billing), entry.billing), used);
        let boots_at = if is_rented { excess(first, boot) } else { 0.0 };
        Self { boots_at, ends_at, boot, transfer, running, waiting, rounding }
    }
}

/// A difference that is no rounding error, or else 0.
fn excess(whole: f64, part: f64) -> f64 {
    if less(part, whole) { whole - part } else { 0.0 }
}

/// The time that at least one of the spans covers.
fn union(mut spans: Vec<(f64, f64)>) -> f64 {
    spans.order_by(|a, b| a.0.total_cmp(&b.0));
    let mut covered_until = 0.0;
    let added = |(start, finish): (f64, f64)| {
        let from = start.max(covered_until);
        covered_until = finish.max(from);
        covered_until - from
    };
    spans.into_iter().map(added).sum()
}

/// Some of a task's `inputs`, on their way from another machine.
#[derive(Clone, Copy, Debug)]
pub struct Flight {
    /// Indices of runs.
    pub from: usize,
    pub to: usize,
    /// MB.
    pub size: f64,
    pub start: f64,
    pub finish: f64,
}

/// Those that take any time, in the order of the runs that wait for them.
pub fn flights(cluster: &Cluster, runs: &[Run]) -> Vec<Flight> {
    let precedence = Precedence::new(cluster);
    let mut run_of_task = vec![None; cluster.tasks().len()];
    runs.iter().enumerate().for_each(|(index, run)| run_of_task[run.task.index()] = Some(index));
    let bandwidth = |run: usize| cluster.machine(runs[run].machine).bandwidth.unwrap_or(f64::INFINITY);
    let mut flights = Vec::new();
    for (to, run) in runs.iter().enumerate() {
        flights.extend(precedence.inputs(cluster.task_row(run.task)).filter_map(|(sender, size)| {
            let from = run_of_task[sender.index()].filter(|&from| runs[from].machine != run.machine)?;
            let (start, seconds) = (runs[from].finish, size / bandwidth(from).min(bandwidth(to)));
            (seconds > 0.0).then_some(Flight { from, to, size, start, finish: start + seconds })
        }));
    }
    flights
}
