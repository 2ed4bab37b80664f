//! From the scenario's tasks to levels.

use super::fleet::{Fleet, Measures};
use super::graph::Graph;
use super::level::Level;
use crate::base::order::Orderable;
use crate::base::problem::Problem;
use crate::base::words::{grouped, quoted};
use crate::scenario::{Cluster, MachineId, TaskId};
use crate::schedule::bill::transfer_seconds;
use crate::schedule::{self, Unscheduled};
use std::rc::Rc;

/// Each input of a task is looked at for each machine that the task is tried on.
const MOST_INPUTS: u64 = 250_000;

pub(super) fn check_inputs(cluster: &Cluster, graph: &Graph) -> Result<(), Problem> {
    let inputs: u64 =
        cluster.tasks().flat_map(|task| graph.inputs(task)).map(|(ids, _)| ids.len() as u64).sum();
    if inputs <= MOST_INPUTS {
        return Ok(());
    }
    let [inputs, most] = [inputs, MOST_INPUTS].map(grouped);
    let cause =
        say!("with every copy counted, {inputs} inputs are more than Plan's limit of {most}", inputs, most);
    Err(Problem::new(
        say!("the scenario"),
        cause,
        say!("Use fewer copies, or \"after\" in place of \"inputs\""),
    ))
}

/// On shared machines a task is worth only its share of the price.
pub(super) fn order_choices_by_share(cluster: &Cluster, fleet: &Fleet, levels: &mut [Level]) {
    for copies in levels.chunk_by_mut(|a, b| Rc::ptr_eq(&a.choices, &b.choices)) {
        let first = &copies[0];
        let cost = |kind: MachineId| {
            cluster.machine(kind).price * first.seconds_on(kind) * fleet.share(first, kind.index(), 0)
        };
        let mut choices = first.choices.to_vec();
        choices.order_by(|&a, &b| cost(a).total_cmp(&cost(b)));
        let choices: Rc<[MachineId]> = choices.into();
        copies.iter_mut().for_each(|level| level.choices = choices.clone());
    }
}

/// The tasks that can run, each after those that it waits for, and the others with their reasons.
pub(super) fn runnable(
    cluster: &Cluster,
    graph: &Graph,
    measures: &Measures,
) -> (Vec<Level>, Vec<Unscheduled>) {
    let mut levels = Vec::new();
    let mut unscheduled = Vec::new();
    // For each gate, a task behind it that cannot run.
    let mut blockers: Vec<Option<TaskId>> = vec![None; graph.gate_count()];
    let order = graph.in_order(|_| 0);
    for copies in order.chunk_by(|&a, &b| cluster.task_row(a) == cluster.task_row(b)) {
        let waits = graph.waits(copies[0]);
        let times = times(cluster, copies[0]).and_then(|times| {
            let blocker = waits.iter().find_map(|&gate| blockers[gate as usize]);
            let name = blocker.map(|task| quoted(&cluster.task_name(task)));
            name.map_or(Ok(times), |name| Err(say!("it waits for {name}, which cannot run", name).into()))
        });
        let inputs: Rc<[_]> = graph.inputs(copies[0]).into();
        let demand = measures.demand(cluster.task(copies[0]));
        for &task in copies {
            let gates = graph.gates(task);
            match times.clone() {
                Ok((seconds, choices)) => {
                    let (waits, inputs, demand) = (waits.clone(), inputs.clone(), demand.clone());
                    levels.push(Level { task, seconds, choices, waits, gates, tail: 0.0, inputs, demand })
                }
                Err(reason) => {
                    gates.iter().for_each(|&gate| _ = blockers[gate as usize].get_or_insert(task));
                    unscheduled.push(Unscheduled { task, reason });
                }
            }
        }
    }
    unscheduled.order_by_key(|left| left.task);
    (levels, unscheduled)
}

type Times = (Rc<[f64]>, Rc<[MachineId]>);

/// A level's seconds and choices, or why the task has none.
fn times(cluster: &Cluster, task: TaskId) -> Result<Times, Rc<str>> {
    if cluster.task(task).is_service() {
        return Err(say!("it has no work, times or phases, so it is a service that never finishes").into());
    }
    let seconds_on = |machine| {
        let running = cluster.seconds(task, machine).filter(|_| cluster.obstacle(task, machine).is_none());
        running.map_or(f64::INFINITY, |running| running + transfer_seconds(cluster, task, machine))
    };
    let seconds: Rc<[f64]> = cluster.machines().map(seconds_on).collect();
    let eligible = cluster.machines().zip(seconds.iter()).filter(|(_, seconds)| seconds.is_finite());
    let mut costs: Vec<(f64, MachineId)> = eligible
        .map(|(machine, &seconds)| (schedule::cost(cluster.machine(machine).price, seconds), machine))
        .collect();
    if costs.is_empty() {
        return Err(cluster.why_nowhere(task).into());
    }
    costs.order_by(|a, b| a.0.total_cmp(&b.0));
    Ok((seconds, costs.iter().map(|&(_, machine)| machine).collect()))
}
