//! What a lab shows a script. `prelude.py` reads the lists that are written here.

use crate::scenario::{Cluster, Labels, Machine, MachineId, TaskId};
use beamlab_python::Value;
use std::borrow::Cow;

pub type Pair = (TaskId, MachineId);

/// A lab's state at one decision.
pub trait Scene {
    fn cluster(&self) -> &Cluster;
    fn now(&self) -> f64;
    fn task(&self, task: TaskId) -> TaskNow;
    fn machine(&self, machine: MachineId) -> MachineNow;

    /// What would come of the task going to the machine now. A script may ask this of any task and machine
    /// that it has seen, such as a task that is running elsewhere.
    fn outlook(&self, pair: Pair) -> Outlook;

    /// A machine as the scenario gives it, under the name of this copy.
    fn entry(&self, machine: MachineId) -> (String, Cow<'_, Machine>) {
        (self.cluster().machine_name(machine), Cow::Borrowed(self.cluster().machine(machine)))
    }
}

#[derive(Clone, Copy, PartialEq)]
pub struct TaskNow {
    pub waited: f64,
    /// Plan's upward rank.
    pub rank: Option<f64>,
}

#[derive(Clone, PartialEq)]
pub struct MachineNow {
    pub free_cores: f64,
    /// Infinite where it is unlimited.
    pub free_memory: f64,
    pub tasks: Vec<TaskId>,
    /// In Plan.
    pub free_at: Option<f64>,
}

impl MachineNow {
    /// A machine on which these tasks run.
    pub fn holding(cluster: &Cluster, machine: &Machine, tasks: impl Iterator<Item = TaskId>) -> Self {
        let tasks: Vec<TaskId> = tasks.collect();
        let rows = || tasks.iter().map(|&task| cluster.task(task));
        Self {
            free_cores: rows().fold(machine.cores, |free, row| free - row.cores),
            free_memory: rows().fold(machine.memory.unwrap_or(f64::INFINITY), |free, row| free - row.memory),
            tasks,
            free_at: None,
        }
    }
}

/// What never ends, or cannot run there, takes an infinite time.
#[derive(Clone, Copy)]
pub struct Outlook {
    pub duration: f64,
    pub finish: f64,
    pub cost: f64,
    /// In Colocate: the time beside its neighbours over the time alone.
    pub slowdown: Option<f64>,
}

impl Outlook {
    /// The functions that a script may call, in the order of `figures`.
    pub(super) const FUNCTIONS: [&str; 4] = ["duration", "finish", "cost", "slowdown"];

    /// For a task that starts at `now`, and is paid for by the second.
    pub fn starting(now: f64, duration: f64, price_an_hour: f64) -> Self {
        let cost = if price_an_hour == 0.0 { 0.0 } else { duration * price_an_hour / 3600.0 };
        Self { duration, finish: now + duration, cost, slowdown: None }
    }

    pub(super) fn figures(self) -> [Value; 4] {
        [Some(self.duration), Some(self.finish), Some(self.cost), self.slowdown].map(number)
    }
}

pub(super) fn id(id: u32) -> Value {
    Value::Whole(id.into())
}

fn number(number: impl Into<Option<f64>>) -> Value {
    number.into().map_or(Value::None, Value::Number)
}

fn labels(labels: &Labels) -> Value {
    Value::Labels(labels.iter().map(|(key, value)| (key.clone(), value.clone())).collect())
}

/// The arguments of `Task`.
pub(super) fn new_task(cluster: &Cluster, task: TaskId) -> Value {
    let row = cluster.task(task);
    let mean_time = || row.times.values().fold(0.0, |sum, time| sum + time) / row.times.len().max(1) as f64;
    let work = row.total_work().unwrap_or_else(mean_time);
    Value::List(vec![
        id(task.0),
        Value::Text(cluster.task_name(task)),
        number(work),
        number(row.cores),
        number(row.memory),
        number(row.arrival),
        number(row.deadline),
        id(row.priority),
        number(row.value),
        Value::Text(row.kind.clone()),
        labels(&row.labels),
        number(row.estimate.unwrap_or(work)),
    ])
}

/// The arguments of `Machine`.
pub(super) fn new_machine(scene: &dyn Scene, machine: MachineId) -> Value {
    let (name, row) = scene.entry(machine);
    Value::List(vec![
        id(machine.0),
        Value::Text(name),
        number(row.speed),
        number(row.price),
        number(row.cores),
        number(row.memory.unwrap_or(f64::INFINITY)),
        labels(&row.labels),
    ])
}

pub(super) fn task_change(task: TaskId, now: TaskNow) -> Value {
    Value::List(vec![id(task.0), number(now.waited), number(now.rank)])
}

pub(super) fn machine_change(machine: MachineId, now: &MachineNow) -> Value {
    let tasks = Value::List(now.tasks.iter().map(|task| id(task.0)).collect());
    Value::List(vec![
        id(machine.0),
        number(now.free_cores),
        number(now.free_memory),
        tasks,
        number(now.free_at),
    ])
}
